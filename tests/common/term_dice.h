// Random terms, built step by step, each step with its meaning in Z3 written apart from the
// term layer's own translation.
#pragma once

#include "verify/term/node.h"

#include <z3.h>

// How many cases to run: `-m thorough` asks for many more.
static inline unsigned scaled(unsigned count) {
    return g_test_thorough() ? 30 * count : count;
}

typedef struct TermStep TermStep;

typedef enum Form {
    FORM_SAME,     // all operands have one width
    FORM_ITE,      // a condition, then two of one width
    FORM_CONCAT,   // any two widths
    FORM_SLICE,    // `low` and `width`
    FORM_RESIZE,   // `width`
    FORM_FLOAT,    // all operands are floats of one width
    FORM_FLOAT_TO, // a float, and any `width`
    FORM_TO_FLOAT, // any operand, and a float's `width`
    FORM_REFORMAT, // a float, and a float's `width`
} Form;

typedef struct TermOperation {
    const char *name;
    Form form;
    unsigned count, weight;
    // One of these builds it.
    Term (*unary)(Term);
    Term (*binary)(Term, Term);
    Term (*other)(const TermStep *step);
    // One of these gives its meaning: a bit-vector, a Boolean or a float.
    Z3_ast (*z3_unary)(Z3_context, Z3_ast);
    Z3_ast (*z3_binary)(Z3_context, Z3_ast, Z3_ast);
    Z3_ast (*z3_rounded)(Z3_context, Z3_ast, Z3_ast, Z3_ast);
    Z3_ast (*z3_other)(Z3_context, const TermStep *, const Z3_ast *);
} TermOperation;

struct TermStep {
    const TermOperation *operation;
    Term args[3];
    unsigned low, width, mode;
};

extern const TermOperation term_operations[];
extern const unsigned term_operation_count;

Term step_build(const TermStep *step);
// What the step must give when its operands are `args`, which are bit-vectors.
Z3_ast step_in_z3(Z3_context z3, const TermStep *step, const Z3_ast *args);

typedef struct TermDice {
    Terms *terms;
    GRand *random;
    GPtrArray *pool; // the terms so far; operands come from here
    unsigned width;  // the one that most terms have
    bool has_floats;
    uint64_t favourites; // a mask of operations, so that related ones meet
} TermDice;

// Without `width`, the seed picks one.
TermDice *term_dice_new(uint32_t seed, unsigned width, bool has_floats);
void term_dice_free(TermDice *dice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TermDice, term_dice_free)

unsigned term_dice_roll(TermDice *dice, unsigned sides);
Term term_dice_operand(TermDice *dice, unsigned width);
TermStep term_dice_step(TermDice *dice);
// Builds a step and adds the result to the pool.
Term term_dice_take(TermDice *dice, const TermStep *step);
