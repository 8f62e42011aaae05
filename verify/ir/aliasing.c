// The promises that two accesses do not overlap: TBAA tags and noalias pointers. A backend uses
// them to reorder accesses between two calls, so only pairs within one epoch are looked at.
#include "verify/ir/run.h"

enum { MAX_TYPE_STEPS = 64, MAX_POINTER_STEPS = 256 };

// A place inside a TBAA type. A type's node is its name, then each member and its offset; a scalar
// has its parent as its one member.
typedef struct Subobject {
    LLVMValueRef type;
    uint64_t offset;
} Subobject;

static bool descend(Subobject *at) {
    int count = LLVMGetNumOperands(at->type), chosen = 0;
    uint64_t start = 0;
    for (int i = 1; i < count; i += 2) {
        LLVMValueRef offset = i + 1 < count ? LLVMGetOperand(at->type, i + 1) : NULL;
        uint64_t here = LLVMIsAConstantInt(offset) ? constant_bits(offset) : 0;
        if (LLVMIsAMDNode(LLVMGetOperand(at->type, i)) && here <= at->offset) {
            chosen = i;
            start = here;
        }
    }
    if (chosen)
        *at = (Subobject){LLVMGetOperand(at->type, chosen), at->offset - start};
    return chosen;
}

// Descends to the root. Returns whether `other` was on the way.
static bool passes(Subobject *from, Subobject other) {
    bool met = false;
    unsigned steps = 0;
    do
        met |= from->type == other.type && from->offset == other.offset;
    while (steps++ < MAX_TYPE_STEPS && descend(from));
    return met;
}

static bool read_tag(LLVMValueRef instruction, Subobject *base) {
    LLVMValueRef tag = LLVMIsACallInst(instruction) ? NULL : metadata_find(instruction, "tbaa");
    if (!tag || LLVMGetNumOperands(tag) < 3 || !LLVMIsAMDNode(LLVMGetOperand(tag, 0)))
        return false;
    *base = (Subobject){LLVMGetOperand(tag, 0), constant_bits(LLVMGetOperand(tag, 2))};
    // The newer format starts a type with its parent, and has no model.
    return LLVMGetNumOperands(base->type) && LLVMIsAMDString(LLVMGetOperand(base->type, 0));
}

static bool types_differ(LLVMValueRef first, LLVMValueRef second) {
    Subobject a, b;
    if (!read_tag(first, &a) || !read_tag(second, &b))
        return false;
    Subobject root_a = a, root_b = b;
    return !passes(&root_a, b) && !passes(&root_b, a) && root_a.type == root_b.type;
}

static bool derives_pointer(LLVMValueRef value) {
    return LLVMIsAGetElementPtrInst(value) || LLVMIsAPHINode(value) || LLVMIsASelectInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

// The one value that `pointer` is derived from, or NULL.
static LLVMValueRef base_of(LLVMValueRef pointer) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, pointer);
    LLVMValueRef base = NULL;
    for (guint i = 0; i < found->len; i++) {
        LLVMValueRef value = found->pdata[i];
        if (i > MAX_POINTER_STEPS || (base && !derives_pointer(value)))
            return NULL;
        if (!derives_pointer(value))
            base = value;
        for (int k = 0; value != base && k < LLVMGetNumOperands(value); k++) {
            LLVMValueRef used = LLVMGetOperand(value, k);
            if (LLVMTypeOf(used) == LLVMTypeOf(value) && !g_ptr_array_find(found, used, NULL))
                g_ptr_array_add(found, used);
        }
    }
    return base;
}

static bool may_be_copied(LLVMValueRef pointer) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_ptr_array_add(found, pointer);
    for (guint i = 0; i < found->len; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(found->pdata[i]); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            bool only_accesses =
                LLVMIsALoadInst(user) || LLVMIsAICmpInst(user) || LLVMIsAMemIntrinsic(user) ||
                LLVMIsAReturnInst(user) ||
                (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != found->pdata[i]);
            if (i > MAX_POINTER_STEPS || (!only_accesses && !derives_pointer(user)))
                return true;
            if (!only_accesses && !g_ptr_array_find(found, user, NULL))
                g_ptr_array_add(found, user);
        }
    }
    return false;
}

static bool is_noalias(LLVMValueRef base) {
    if (LLVMIsACallInst(base))
        return attribute_find(result_of(base), "noalias");
    LLVMValueRef function = LLVMIsAArgument(base) ? LLVMGetParamParent(base) : NULL;
    for (unsigned i = 0; function && i < LLVMCountParams(function); i++)
        if (LLVMGetParam(function, i) == base)
            return attribute_find(parameter_of(function, i), "noalias");
    return false;
}

static bool excludes(LLVMValueRef base, LLVMValueRef other) {
    return is_noalias(base) && (LLVMIsAArgument(other) || LLVMIsAGlobalValue(other) ||
                                is_noalias(other) || !may_be_copied(base));
}

static bool cannot_overlap(const Access *a, const Access *b) {
    if (types_differ(a->instruction, b->instruction))
        return true;
    LLVMValueRef base_a = base_of(a->pointer), base_b = base_of(b->pointer);
    return base_a && base_b && base_a != base_b &&
           (excludes(base_a, base_b) || excludes(base_b, base_a));
}

static bool has_scopes(const Access *a, const Access *b) {
    return metadata_find(a->instruction, "alias.scope") && metadata_find(b->instruction, "noalias");
}

bool ir_alias_conflicts(const Behaviour *behaviour, GArray *conditions) {
    bool is_scoped = false;
    const Access *accesses = (const Access *)(void *)behaviour->accesses->data;
    for (guint i = 0; i < behaviour->accesses->len; i++) {
        for (guint k = 0; k < i; k++) {
            const Access *a = &accesses[i], *b = &accesses[k];
            if (a->epoch != b->epoch || !(a->writes || b->writes) || a->is_permit || b->is_permit ||
                !a->instruction || !b->instruction ||
                (a->object && b->object && a->object != b->object))
                continue;
            Term overlap = range_overlaps(a->address, a->length, b->address, b->length);
            if (t_is_false(overlap))
                continue;
            Condition conflict = {t_and(overlap, t_and(a->when, b->when)), a->epoch,
                                  "accesses that overlap against TBAA or noalias"};
            if (cannot_overlap(a, b))
                g_array_append_val(conditions, conflict);
            is_scoped |= has_scopes(a, b) || has_scopes(b, a);
        }
    }
    return is_scoped;
}
