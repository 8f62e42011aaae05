// A RAT writes whole dwords, by their index and under a mask, so its terms never look like those of
// the IR's store. Where a few samples say that they are one store, the IR's address is used
// instead, and that they are one is left for the solver to prove apart from everything else.
#include "verify/r600/kernel.h"

enum { SAMPLES = 4, FIRST_SEED = 101, MAX_STORE_BYTES = 256 };

typedef struct Sampled {
    const Access *access;
    uint32_t addresses[SAMPLES];
} Sampled;

struct Recogniser {
    Trace *trace;
    Inputs *inputs[SAMPLES];
    GArray *stores; // of Sampled
};

static void free_inputs(void *inputs) {
    inputs_free(inputs);
}

static void sample(const Recogniser *r, Term term, uint32_t *values) {
    for (unsigned i = 0; i < SAMPLES; i++)
        values[i] = t_evaluate(term, r->inputs[i]);
}

Recogniser *recogniser_new(Trace *trace) {
    Recogniser *r = ARENA_NEW(trace->arena, Recogniser, 1);
    *r = (Recogniser){.trace = trace, .stores = arena_array(trace->arena, sizeof(Sampled))};
    for (unsigned i = 0; i < SAMPLES; i++)
        r->inputs[i] = arena_own(trace->arena, inputs_new(FIRST_SEED + i), free_inputs);
    FOR_EACH (Access, access, trace->source->accesses) {
        if (!access->writes || access->object || access->is_permit || !t_is_const(access->length) ||
            t_value(access->length) > MAX_STORE_BYTES || t_has_choice(access->address))
            continue;
        Sampled store = {.access = access};
        sample(r, access->address, store.addresses);
        g_array_append_val(r->stores, store);
    }
    return r;
}

// Samples need not be aligned, as the IR's store must be.
static bool matches(const Sampled *store, unsigned offset, unsigned bytes,
                    const uint32_t *addresses, const uint32_t *masks) {
    for (unsigned i = 0; i < SAMPLES; i++) {
        uint32_t address = store->addresses[i] + offset;
        uint32_t mask = (uint32_t)bits_mask(8 * bytes)
                        << (bytes == DWORD ? 0 : 8 * (address % DWORD));
        bool is_aligned = store->addresses[i] % store->access->alignment == 0;
        if ((is_aligned || bytes == DWORD) &&
            ((address & -DWORD) != addresses[i] || mask != masks[i]))
            return false;
    }
    return true;
}

static void note_guess(Trace *trace, Term plain, unsigned bytes, Term address, Term mask,
                       Term value) {
    Term shift = layout_shift(trace->layout, trace->terms);
    plain = t_sub(plain, shift);
    address = t_sub(address, shift);
    Term is_right = t_eq(plain, address);
    if (bytes < DWORD) {
        Term within = t_and(plain, t_like(plain, DWORD - 1));
        Term covered = t_shl(t_like(plain, bits_mask(8 * bytes)), t_mul(within, t_like(plain, 8)));
        is_right = t_and(t_and(t_eq(t_xor(plain, within), address), t_eq(mask, covered)),
                         t_eq(t_and(value, mask), value));
    }
    trace_fault(trace, t_not(is_right), CLAUSE_GUESS, "a store was taken for one of the IR's");
}

Term recognise(Recogniser *r, Term address, Term mask, Term value, unsigned *bytes) {
    uint32_t addresses[SAMPLES], masks[SAMPLES];
    sample(r, address, addresses);
    sample(r, mask, masks);
    *bytes = t_is(mask, UINT32_MAX) ? DWORD : 1;
    for (unsigned i = 0; *bytes < DWORD && i < SAMPLES; i++)
        *bytes = MAX(*bytes, __builtin_popcount(masks[i]) == 16 ? 2U : 1U);
    FOR_EACH (Sampled, store, r->stores) {
        const Access *access = store->access;
        if (access->epoch != r->trace->path->calls || access->alignment < *bytes)
            continue;
        for (unsigned offset = 0; offset + *bytes <= t_value(access->length); offset += *bytes) {
            if (!matches(store, offset, *bytes, addresses, masks))
                continue;
            Term plain = t_offset(access->address, offset);
            note_guess(r->trace, plain, *bytes, address, mask, value);
            return plain;
        }
    }
    return NULL;
}
