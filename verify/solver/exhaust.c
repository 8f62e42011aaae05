#include "verify/solver/exhaust.h"

#include "verify/term/tape.h"

enum { MAX_BITS = 24, STEPS_PER_CONFLICT = 8000, TRIALS_PER_LOOK_AT_CLOCK = 1024 };

static bool is_input(Term node) {
    return node->op != OP_CONST && node->op <= OP_APPLY;
}

// Each input, or slice of one, becomes bits of its own in `counter`. That allows more values than
// they can really take together, and never fewer. Returns how many bits that needs.
static unsigned assign_bits(Term a, Term b, Term counter, GHashTable *done) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    terms_append(stack, a);
    terms_append(stack, b);
    unsigned bits = 0;
    while (stack->len) {
        Term node = g_ptr_array_remove_index(stack, stack->len - 1);
        if (!g_hash_table_add(seen, (gpointer)node))
            continue;
        bool is_part =
            node->op == OP_SLICE && is_input(node->args[0]) && node->args[0]->width > MAX_BITS;
        if (is_part || is_input(node)) {
            if ((bits += node->width) > MAX_BITS)
                break;
            term_map_set(done, node, t_slice(counter, bits - node->width, node->width));
            continue;
        }
        for (unsigned i = 0; i < node->count; i++)
            terms_append(stack, node->args[i]);
    }
    return bits;
}

bool trials_prove_equal(Term a, Term b, Effort effort) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Term counter = term_placeholder(a->owner, UINT_MAX, MAX_BITS);
    unsigned bits = assign_bits(a, b, counter, done);
    if (bits > MAX_BITS)
        return false;
    Term sides[] = {term_replace(a, done), term_replace(b, done)};
    g_autoptr(Tape) tape = tape_new(sides, 2);
    if ((uint64_t)tape->nodes->len << bits > (uint64_t)effort.conflicts * STEPS_PER_CONFLICT)
        return false;
    g_autoptr(Inputs) inputs = inputs_new(0);
    size_t first = tape_index(tape, sides[0]), second = tape_index(tape, sides[1]);
    for (uint32_t trial = 0; !(trial >> bits); trial++) {
        inputs_set_key(inputs, (InputKey)counter->value, trial);
        tape_run(tape, inputs);
        if (tape->values[first] != tape->values[second] ||
            (trial % TRIALS_PER_LOOK_AT_CLOCK == 0 && effort_is_spent(effort)))
            return false;
    }
    return true;
}
