// Circuits against the term evaluator, on random terms.
#include "tests/common/term_dice.h"
#include "verify/solver/sat/floats.h"
#include "verify/solver/sat/lemmas.h"
#include "verify/term/draw.h"

#include <math.h>

enum { STEPS = 14 };

static TermDice *random_terms(uint32_t seed, unsigned width, bool has_floats) {
    TermDice *dice = term_dice_new(seed, width, has_floats);
    while (dice->pool->len < STEPS) {
        TermStep step = term_dice_step(dice);
        term_dice_take(dice, &step);
    }
    return dice;
}

// A new circuit holds a simulation, so no solver is needed to see its values.
static void test_circuits(void) {
    for (uint32_t seed = 0; seed < scaled(500); seed++) {
        g_autoptr(TermDice) dice = random_terms(seed, 0, seed % 3 == 0);
        g_autoptr(Inputs) inputs = inputs_new(seed);
        g_autoptr(Blaster) blaster = blaster_new(inputs, false);
        for (guint i = 0; i < dice->pool->len; i++) {
            Term term = term_at(dice->pool, i);
            g_assert_true(blast(blaster, term, INFINITY));
            if (word_value(blasted(blaster, term)) != t_evaluate(term, inputs))
                g_error("seed %u: a wrong circuit for\n%s", seed, t_print(term));
        }
        for (guint i = 0; i < blaster->atoms->len; i++) {
            const Atom *atom = blaster->atoms->pdata[i];
            if (atom_cost(atom) && atom_cost(atom) < 20000)
                g_assert_true(word_value(atom_definition(atom)) == word_value(atom->result));
        }
    }
}

// An operand near the one before makes sums cancel and quotients tie.
static Bits float_operand(uint64_t seed, unsigned index, unsigned width, Bits before) {
    Bits drawn = draw_value(SIMPLE_SEEDS + seed, index, width, HINT_FLOAT);
    if (index && bits_mix(seed, index) % 3 == 0)
        drawn = before ^ (drawn & (bits_sign_bit(width) | bits_mask(seed % width)));
    return drawn & bits_mask(width);
}

// On constants every gate folds.
static void test_floats(void) {
    g_autoptr(Circuit) circuit = circuit_new();
    g_autoptr(Terms) terms = terms_new(NULL);
    for (uint64_t seed = 0; seed < scaled(40000); seed++) {
        uint64_t dice = bits_mix(seed, 0);
        TermNode node = {.op = OP_FADD + dice % (OP_TO_INT - OP_FADD + 1), .count = 1};
        unsigned from = 16U << dice / 16 % 3, any = 1 + dice / 64 % MAX_WIDTH;
        node.width = node.op == OP_TO_INT ? any : node.op == OP_FRESIZE ? 16U << any % 3 : from;
        node.mode = (dice >> 32) % (node.op == OP_FROUND ? ROUND_ZERO + 1 : 2);
        node.count = node.op == OP_FMA ? 3 : node.op < OP_FMA ? 2 : 1;
        from = node.op == OP_FROM_INT ? any : from;
        Bits values[3] = {0};
        Term args[3];
        Word words[3];
        for (unsigned i = 0; i < node.count; i++) {
            Bits before = i == 2 ? t_value(t_fmul(args[0], args[1])) : values[0];
            values[i] = float_operand(seed, i, from, before);
            args[i] = t_const(terms, from, values[i]);
            words[i] = word_constant(circuit, from, values[i]);
        }
        node.args = args;
        if (word_value(word_float_operation(&node, words)) != node_meaning(&node, values, NULL))
            g_error("operation %u.%u to %u bits is wrong on %s %s %s", node.op, node.mode,
                    node.width, bits_hex(values[0], from).text, bits_hex(values[1], from).text,
                    bits_hex(values[2], from).text);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/solver/circuits", test_circuits);
    g_test_add_func("/solver/floats", test_floats);
    return g_test_run();
}
