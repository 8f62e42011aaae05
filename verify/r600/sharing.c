// What keeps work-items from harming each other: whole atomic operations, and a part of the LDS for
// each one's allocas.
#include "verify/ir/attributes.h"
#include "verify/r600/kernel.h"

void add_doubt(Trace *trace, Term when, unsigned epoch, const char *what) {
    if (!t_is_false(when))
        g_array_append_val(trace->doubts, ((Condition){when, epoch, what}));
}

bool access_is_update(const Access *access) {
    LLVMValueRef instruction = access->instruction;
    if (!LLVMIsAAtomicRMWInst(instruction))
        return LLVMIsAAtomicCmpXchgInst(instruction);
    return LLVMGetAtomicRMWBinOp(instruction) != LLVMAtomicRMWBinOpXchg ||
           LLVMGetFirstUse(instruction);
}

static bool is_atomic(const Access *access) {
    LLVMValueRef instruction = access->instruction;
    return (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction) ||
            LLVMIsAAtomicRMWInst(instruction)) &&
           LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
}

static bool is_shared(const Trace *trace, const Access *access) {
    return access->epoch == trace->path->calls && access->instruction && !access->is_permit &&
           !(access->object && LLVMIsAAllocaInst(access->object->value));
}

Term breaks_atomic(const Trace *trace, Term address, unsigned bytes, bool writes) {
    Term length = t_like(address, bytes), breaks = t_bool(trace->terms, false);
    FOR_EACH (Access, access, trace->source->accesses) {
        if (!is_shared(trace, access) || access->writes != writes)
            continue;
        if (access_is_update(access) ||
            (is_atomic(access) && t_value(access->length) > bytes && bytes < DWORD))
            breaks = t_or(breaks,
                          t_and(access->when,
                                range_overlaps(address, length, access->address, access->length)));
    }
    FOR_EACH (Access, access, trace->source->accesses) {
        if (t_is_false(breaks) || !is_shared(trace, access) || access->writes != writes ||
            access_is_update(access))
            continue;
        // A narrow load may be widened to its dword.
        Term allows = (writes ? range_inside : range_overlaps)(address, length, access->address,
                                                               access->length);
        if (!is_atomic(access) || t_value(access->length) <= bytes)
            breaks = t_and(breaks, t_not(t_and(access->when, allows)));
    }
    return breaks;
}

Term stands_for_update(const Trace *trace, Term address) {
    Term stands = t_bool(trace->terms, false), is_own = stands;
    FOR_EACH (Access, access, trace->source->accesses) {
        if (!is_shared(trace, access) || !access->writes || !access_is_update(access))
            continue;
        Term meets = address ? t_and(access->when, range_overlaps(address, t_like(address, DWORD),
                                                                  access->address, access->length))
                             : access->when;
        if (!LLVMIsAAtomicCmpXchgInst(access->instruction) || !t_is(access->length, DWORD))
            stands = t_or(stands, meets);
        else if (address == access->address)
            is_own = t_or(is_own, access->when);
    }
    return t_and(stands, t_not(is_own));
}

// Addresses that lie within one step of each other rule out this many shifts at most: the steps of
// the reserved range and of the stack, and two more for each of those and for address 0. The code's
// first stray access counts as one more address.
void check_spread(Trace *trace) {
    enum { RULED_OUT = ((RESERVED_BYTES + STACK_BYTES) >> SHIFT_STEP_BITS) + 3 * 2 };
    g_autoptr(GHashTable) steps = g_hash_table_new(NULL, NULL);
    FOR_EACH (Access, access, trace->source->accesses) {
        uint32_t offset = t_anchor(access->address) & bits_mask(SHIFT_STEP_BITS);
        if (!access->object && t_anchor(access->address) - RESERVED_START >= RESERVED_BYTES)
            g_hash_table_add(steps, (void *)t_offset(access->address, -(int64_t)offset));
    }
    if (RULED_OUT * (g_hash_table_size(steps) + 1) >= 1U << (DWORD_BITS - SHIFT_STEP_BITS))
        add_doubt(trace, t_bool(trace->terms, true), 0,
                  "global memory is accessed at more than 214 unrelated addresses");
}

static uint32_t largest_group(LLVMValueRef function) {
    g_autofree char *range = attribute_text(function, "amdgpu-flat-work-group-size");
    const char *comma = range ? strchr(range, ',') : NULL;
    uint64_t most = comma ? g_ascii_strtoull(comma + 1, NULL, 10) : 0;
    return most ? MIN(most, MAX_GROUP_SIZE) : MAX_GROUP_SIZE;
}

// It differs for any two work-items of a group, and is less than the group's size.
static Term item_number(const Kernel *kernel, Terms *terms) {
    Term ids[DIMENSIONS], sizes[DIMENSIONS];
    for (unsigned i = 0; i < DIMENSIONS; i++) {
        ids[i] = launch_value(kernel, terms, LAUNCH_LOCAL_ID, i);
        sizes[i] = launch_value(kernel, terms, LAUNCH_LOCAL_SIZE, i);
    }
    return t_add(t_add(t_mul(t_mul(sizes[1], sizes[2]), ids[0]), t_mul(ids[1], sizes[2])), ids[2]);
}

// For work-item 0 or 1 of two, with zeros for every other input.
static uint32_t sample_offset(const ScratchAccess *access, unsigned item) {
    g_autoptr(Inputs) inputs = inputs_new(0);
    inputs_set(inputs, LAUNCH_NAMES[LAUNCH_LOCAL_SIZE][DIMENSIONS - 1], 2);
    inputs_set(inputs, LAUNCH_NAMES[LAUNCH_LOCAL_ID][DIMENSIONS - 1], item);
    return t_evaluate(access->offset, inputs);
}

static int by_first_offset(const void *a, const void *b) {
    uint32_t x = sample_offset(a, 0), y = sample_offset(b, 0);
    return (x > y) - (x < y);
}

// Samples suggest arrays that have an element for each work-item. They are kept apart here, and it
// is left to prove that each access stays in its own element.
void check_scratch(Trace *trace, const Kernel *kernel, GArray *accesses) {
    uint64_t start = 0, end = kernel->variables_end, stride = 0;
    g_array_sort(accesses, by_first_offset);
    FOR_EACH (ScratchAccess, access, accesses) {
        uint32_t first = sample_offset(access, 0);
        if (first >= end) {
            stride = (uint32_t)(sample_offset(access, 1) - first);
            start = (end + access->bytes - 1) & -(uint64_t)access->bytes;
            start = first - start < stride ? start : first;
            end = start + stride * largest_group(kernel->function);
        }
        Term offset = access->offset, is_own = t_bool(trace->terms, false);
        if (stride >= access->bytes && end <= kernel->code->resources.lds_bytes) {
            Term element = t_mul(item_number(kernel, trace->terms), t_like(offset, stride));
            is_own = t_ule(t_sub(offset, t_offset(element, start)),
                           t_like(offset, stride - access->bytes));
        }
        Condition gap = {t_and(access->when, t_not(is_own)), access->epoch,
                         "how work-items share the LDS that an alloca was moved to"};
        g_array_append_val(trace->gaps, gap);
    }
}
