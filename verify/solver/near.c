#include "verify/solver/near.h"

struct Near {
    const GPtrArray *conditions;
    Tape *known, *drawn;
    const Inputs *model; // that `known` has the values of
};

Near *near_new(const GPtrArray *conditions) {
    Near near = {conditions, tape_new((const Term *)conditions->pdata, conditions->len),
                 tape_new((const Term *)conditions->pdata, conditions->len), NULL};
    return g_memdup2(&near, sizeof near);
}

void near_free(Near *near) {
    tape_free(near->known);
    tape_free(near->drawn);
    g_free(near);
}

// Only what makes a term differ from the model's is followed. Returns whether any input is set.
static bool restore(const Near *near, Term root, bool *is_done, Inputs *inputs) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    bool has_set = false;
    for (terms_append(stack, root); stack->len;) {
        Term node = g_ptr_array_steal_index(stack, stack->len - 1);
        size_t index = tape_index(near->known, node);
        Bits value = near->known->values[index];
        if (is_done[index] || !node->width || value == near->drawn->values[index])
            continue;
        is_done[index] = true;
        bool is_byte = node->op == OP_READ && node->args[0]->op == OP_MEMORY_VAR;
        if (is_byte || node->op == OP_VAR) {
            inputs_set_key(inputs,
                           is_byte
                               ? input_key_at((InputKey)node->args[0]->value,
                                              (Bits[]){tape_value(near->known, node->args[1])}, 1)
                               : (InputKey)node->value,
                           value);
            has_set = true;
        }
        for (unsigned i = 0; i < node->count; i++)
            if (node->op != OP_ITE || !i || (i == 1) == tape_value(near->known, node->args[0]))
                terms_append(stack, node->args[i]);
    }
    return has_set;
}

bool near_repair(Near *near, const Inputs *model, Inputs *inputs) {
    enum { MAX_REPAIRS = 8 };
    if (near->model != model)
        tape_run(near->known, near->model = model);
    for (unsigned turn = 0; turn < MAX_REPAIRS; turn++) {
        g_autoptr(Arena) arena = arena_new();
        bool *is_done = ARENA_NEW(arena, bool, near->known->nodes->len);
        bool has_set = false, holds = true;
        tape_run(near->drawn, inputs);
        for (guint i = 0; i < near->conditions->len; i++) {
            if (tape_value(near->drawn, term_at(near->conditions, i)))
                continue;
            has_set |= restore(near, term_at(near->conditions, i), is_done, inputs);
            holds = false;
        }
        if (!has_set)
            return holds;
    }
    return false;
}

void spread_pointers(const GPtrArray *nodes, Inputs *inputs, unsigned seed) {
    enum { SPACING = 0x1000, PLACES = 0x10000 };
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        if (node->op == OP_VAR && node->mode == HINT_POINTER)
            inputs_set_key(inputs, (InputKey)node->value,
                           INPUTS_HEAP_START +
                               bits_mix(seed, (InputKey)node->value) % PLACES * SPACING);
    }
}
