#include "tests/common/term_dice.h"

#include "verify/term/draw.h"
#include "verify/term/ieee.h"

unsigned term_dice_roll(TermDice *dice, unsigned sides) {
    return g_rand_int(dice->random) % sides;
}

static bool one_in(TermDice *dice, unsigned sides) {
    return !term_dice_roll(dice, sides);
}

TermDice *term_dice_new(uint32_t seed, unsigned width, bool has_floats) {
    static const unsigned widths[] = {1, 2, 3, 4, 4, 6, 8, 8, 16, 32, 32, 64, 127, 128};
    TermDice *dice = g_new(TermDice, 1);
    *dice = (TermDice){terms_new(NULL), g_rand_new_with_seed(seed), g_ptr_array_new(),
                       .has_floats = has_floats};
    dice->width = width        ? width
                  : has_floats ? 16U << term_dice_roll(dice, 3)
                               : widths[term_dice_roll(dice, G_N_ELEMENTS(widths))];
    dice->favourites = one_in(dice, 4) ? UINT64_MAX : bits_mix(seed, 1) & bits_mix(seed, 2);
    return dice;
}

void term_dice_free(TermDice *dice) {
    terms_free(dice->terms);
    g_rand_free(dice->random);
    g_ptr_array_unref(dice->pool);
    g_free(dice);
}

static Term constant(TermDice *dice, unsigned width) {
    static const double numbers[] = {0, -0.0, 1, -1, 2, 0.25, 3, 0x1p-127, 0x1p127, 0x1p15};
    bool is_float = dice->has_floats && (width == 16 || width == 32 || width == 64);
    if (is_float && one_in(dice, 2))
        return t_const(dice->terms, width,
                       float_encode(numbers[term_dice_roll(dice, G_N_ELEMENTS(numbers))], width));
    return t_const(dice->terms, width,
                   draw_value(SIMPLE_SEEDS + g_rand_int(dice->random), 0, width,
                              is_float ? HINT_FLOAT : HINT_INTEGER));
}

static Term variable(TermDice *dice, unsigned width) {
    g_autofree char *name = g_strdup_printf("%c%u", 'x' + term_dice_roll(dice, 3), width);
    return t_var(dice->terms, name, width, dice->has_floats ? HINT_FLOAT : HINT_INTEGER);
}

// A recent term or a part of one, or NULL.
static Term recent(TermDice *dice) {
    unsigned count = dice->pool->len;
    if (!count)
        return NULL;
    Term a = term_at(dice->pool,
                     count - 1 - term_dice_roll(dice, one_in(dice, 3) ? count : MIN(count, 3)));
    while (a->count && one_in(dice, 5)) {
        Term part = a->args[term_dice_roll(dice, a->count)];
        a = part->width ? part : a;
    }
    return a;
}

Term term_dice_operand(TermDice *dice, unsigned width) {
    if (one_in(dice, 6))
        return constant(dice, width);
    for (unsigned tries = term_dice_roll(dice, 6); tries > 0; tries--) {
        Term a = recent(dice);
        if (a && a->width == width)
            return a;
        if (a && one_in(dice, 4))
            return (one_in(dice, 2) ? t_zext : t_sext)(a, width);
    }
    return variable(dice, width);
}

static unsigned any_width(TermDice *dice) {
    Term a = recent(dice);
    if (a && one_in(dice, 2))
        return a->width;
    if (one_in(dice, 4))
        return one_in(dice, 2) ? MIN(2 * dice->width, MAX_WIDTH) : (dice->width + 1) / 2;
    return one_in(dice, 5) ? 1 + term_dice_roll(dice, dice->width) : dice->width;
}

static unsigned float_width(TermDice *dice) {
    unsigned width = any_width(dice);
    bool fits = width == 16 || width == 32 || width == 64;
    return fits ? width : 16U << term_dice_roll(dice, 3);
}

static const TermOperation *pick_operation(TermDice *dice) {
    for (;;) {
        unsigned index = term_dice_roll(dice, term_operation_count);
        const TermOperation *operation = &term_operations[index];
        bool is_float = operation->form >= FORM_FLOAT;
        if (term_dice_roll(dice, 4) < operation->weight &&
            (dice->favourites >> index & 1 || one_in(dice, 16)) &&
            (is_float == dice->has_floats || (!is_float && one_in(dice, 4))))
            return operation;
    }
}

TermStep term_dice_step(TermDice *dice) {
    TermStep step = {pick_operation(dice), .mode = term_dice_roll(dice, ROUND_ZERO + 1)};
    Form form = step.operation->form;
    unsigned width =
        form >= FORM_FLOAT && form != FORM_TO_FLOAT ? float_width(dice) : any_width(dice);
    if (form == FORM_CONCAT)
        width = MIN(width, MAX_WIDTH / 2);
    for (unsigned i = 0; i < step.operation->count; i++)
        step.args[i] = term_dice_operand(dice, form == FORM_ITE && i == 0 ? 1 : width);
    step.width = form == FORM_TO_FLOAT   ? float_width(dice)
                 : form == FORM_REFORMAT ? 16U << term_dice_roll(dice, 3)
                                         : any_width(dice);
    if (form == FORM_ITE && one_in(dice, 8))
        step.args[0] = t_eq(step.args[1], step.args[2]);
    if (form == FORM_SLICE) {
        step.width = 1 + (step.width - 1) % width;
        step.low = term_dice_roll(dice, width - step.width + 1);
    }
    if (form == FORM_CONCAT && width > 1 && one_in(dice, 2)) { // neighbours, which may fuse
        unsigned cut = 1 + term_dice_roll(dice, width - 1);
        step.args[1] = t_slice(step.args[one_in(dice, 4)], 0, cut);
        step.args[0] = t_slice(step.args[0], cut, width - cut);
    }
    return step;
}

Term term_dice_take(TermDice *dice, const TermStep *step) {
    Term result = step_build(step);
    if (!t_is_const(result))
        terms_append(dice->pool, result);
    return result;
}
