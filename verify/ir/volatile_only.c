// Memory that a function reads only with volatile loads. That it is dereferenceable, or a global,
// does not let a backend load it early. A run does not see the loads on paths that it does not
// take, so this goes by the uses of the pointer.
#include "verify/ir/run.h"

enum { MAX_DEPTH = 16 };

typedef struct Use {
    uint32_t offset, bytes;
} Use;

typedef struct Search {
    const Function *function;
    uint32_t size;
    GArray *plain, *volatiles; // of Use
    GHashTable *seen;
} Search;

static bool add_constant_offset(const Program *program, LLVMValueRef step, uint32_t *offset) {
    LLVMTypeRef type = LLVMGetGEPSourceElementType(step);
    for (int i = 1; i < LLVMGetNumOperands(step); i++) {
        LLVMValueRef index = LLVMGetOperand(step, i);
        if (!LLVMIsAConstantInt(index) || LLVMGetIntTypeWidth(LLVMTypeOf(index)) > 64)
            return false;
        uint64_t number = LLVMConstIntGetSExtValue(index), within = 0;
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            type = type_member(program->layout, type, number, &within);
        } else {
            type = i > 1 ? LLVMGetElementType(type) : type;
            within = number * LLVMABISizeOfType(program->layout, type);
        }
        *offset += within;
    }
    return true;
}

static void note_use(Search *search, LLVMValueRef user, const uint32_t *offset, bool is_own) {
    bool stores = LLVMIsAStoreInst(user);
    LLVMTypeRef type = LLVMTypeOf(stores ? LLVMGetOperand(user, 0) : user);
    Use use = {0, search->size};
    if (offset)
        use = (Use){*offset, LLVMStoreSizeOfType(search->function->program->layout, type)};
    // A plain store there lets the machine code load too, but only where it is made.
    if (LLVMGetVolatile(user) ? is_own : !stores)
        g_array_append_val(LLVMGetVolatile(user) ? search->volatiles : search->plain, use);
}

// `offset` is NULL if it is not a constant.
static void follow(Search *search, LLVMValueRef pointer, const uint32_t *offset, unsigned depth) {
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_instruction = LLVMIsAInstruction(user);
        if (is_instruction
                ? LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)) != search->function->value
                : !LLVMIsAConstantExpr(user))
            continue;
        LLVMOpcode opcode =
            is_instruction ? LLVMGetInstructionOpcode(user) : LLVMGetConstOpcode(user);
        uint32_t moved = offset ? *offset : 0;
        bool merges = opcode == LLVMSelect || opcode == LLVMPHI;
        if (opcode == LLVMLoad || opcode == LLVMStore) {
            note_use(search, user, offset, LLVMGetOperand(user, opcode == LLVMStore) == pointer);
        } else if (depth < MAX_DEPTH && (merges || opcode == LLVMGetElementPtr)) {
            bool is_known =
                offset && !merges && add_constant_offset(search->function->program, user, &moved);
            if (is_known || g_hash_table_add(search->seen, user))
                follow(search, user, is_known ? &moved : NULL, depth + 1);
        } else if (opcode != LLVMICmp && (!is_call_site(user) || LLVMIsAIntrinsicInst(user))) {
            g_array_append_val(search->plain, ((Use){0, search->size}));
        }
    }
}

void volatile_reserve(Run *run, LLVMValueRef pointer, Term address, uint32_t size) {
    if (!run->function->has_volatile || !run->program->dialect->checks_every_access)
        return;
    g_autoptr(GArray) plain = g_array_new(false, false, sizeof(Use));
    g_autoptr(GArray) volatiles = g_array_new(false, false, sizeof(Use));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    follow(&(Search){run->function, size, plain, volatiles, seen}, pointer, &(uint32_t){0}, 0);
    FOR_EACH (Use, use, volatiles) {
        bool is_mixed = use->offset >= size;
        FOR_EACH (Use, other, plain)
            is_mixed |= use->offset - other->offset < other->bytes ||
                        other->offset - use->offset < use->bytes;
        VolatileRange range = {path_condition(run->path), address, t_offset(address, use->offset),
                               t_like(address, use->bytes), LLVMIsAGlobalValue(pointer)};
        if (!is_mixed)
            g_array_append_val(run->behaviour->volatile_ranges, range);
    }
}
