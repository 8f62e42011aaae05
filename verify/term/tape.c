#include "verify/term/tape.h"

Tape *tape_new(const Term *roots, size_t count) {
    Tape *tape = g_new(Tape, 1);
    tape->nodes = terms_in_order(roots, count);
    tape->values = g_new0(Bits, tape->nodes->len);
    tape->places = g_hash_table_new(NULL, NULL);
    tape->operands = g_array_new(false, false, sizeof(uint32_t));
    for (guint i = 0; i < tape->nodes->len; i++) {
        Term node = term_at(tape->nodes, i);
        g_hash_table_insert(tape->places, (gpointer)node, GUINT_TO_POINTER(i + 1));
        for (unsigned j = 0; j < node->count; j++) {
            uint32_t index = tape_index(tape, node->args[j]);
            g_array_append_val(tape->operands, index);
        }
        if (node->op == OP_CONST)
            tape->values[i] = node->value;
    }
    return tape;
}

void tape_free(Tape *tape) {
    if (!tape)
        return;
    g_ptr_array_unref(tape->nodes);
    g_free(tape->values);
    g_hash_table_unref(tape->places);
    g_array_unref(tape->operands);
    g_free(tape);
}

size_t tape_index(const Tape *tape, Term node) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(tape->places, node));
    g_assert(place);
    return place - 1;
}

void tape_run(Tape *tape, const Inputs *inputs) {
    Bits values[MAX_OPERANDS];
    for (guint i = 0, next = 0; i < tape->nodes->len; i++) {
        Term node = term_at(tape->nodes, i);
        if (node->op == OP_CONST)
            continue;
        for (unsigned j = 0; j < node->count; j++)
            values[j] = tape->values[g_array_index(tape->operands, uint32_t, next++)];
        tape->values[i] = node_meaning(node, values, inputs);
    }
}

Bits t_evaluate(Term a, const Inputs *inputs) {
    if (t_is_const(a))
        return a->value;
    Tape *tape = tape_new(&a, 1);
    tape_run(tape, inputs);
    Bits value = tape_value(tape, a);
    tape_free(tape);
    return value;
}
