#include "verify/solver/certify/integers.h"

#include <gmp.h>

enum { HALF = 32 };

// $0 is the first operand, $s0 the same with its sign, and $f0 the same as a factor. $M is 2 to the
// result's width, $L to the first operand's, and $K to the lowest bit of a slice or to a shift's
// amount. Z3 does far better with cases than with a modulus, and with inequalities than with =.
#define WRAPPED(value)                                                                             \
    ("(let ((x " value ")) (ite (< x 0) (ite (< x (- $M)) (mod x $M) (+ x $M)) (ite (< x $M) x "   \
     "(ite (< x (* 2 $M)) (- x $M) (mod x $M)))))")
#define MAGNITUDES "(let ((a (ite (< $s0 0) (- $L $0) $0)) (b (ite (< $s1 0) (- $L $1) $1))) "
// NOLINTBEGIN(bugprone-suspicious-missing-comma): long patterns take several lines.
static const char *const NUMBERS[OP_COUNT] = {
    [OP_NOT] = "(- $M 1 $0)",
    [OP_NEG] = "(ite (<= $0 0) 0 (- $M $0))",
    [OP_ADD] = "(let ((x (+ $0 $1))) (ite (< x $M) x (- x $M)))",
    [OP_SUB] = "(let ((x (- $0 $1))) (ite (< x 0) (+ x $M) x))",
    [OP_MUL] = WRAPPED("(* $f0 $f1)"),
    [OP_UDIV] = "(ite (= $1 0) (- $M 1) (div $0 $1))",
    [OP_UREM] = "(- $0 (* $1 (div $0 $1)))",
    [OP_SDIV] = (MAGNITUDES "(let ((q (ite (= b 0) (- $M 1) (div a b)))) (ite (or (<= q 0) (= (< "
                            "$s0 0) (< $s1 0))) q (- $M q))))"),
    [OP_SREM] =
        MAGNITUDES "(let ((r (- a (* b (div a b))))) (ite (or (<= r 0) (<= 0 $s0)) r (- $M r))))",
    [OP_CONCAT] = "(+ $0 (* $L $1))",
    [OP_SLICE] = "(mod (div $0 $K) $M)",
    [OP_ZEXT] = "$0",
    [OP_SEXT] = "(ite (< $s0 0) (+ $0 (- $M $L)) $0)",
    [OP_ITE] = "(ite (= $0 1) $1 $2)",
    [OP_EQ] = "(ite (or (< $0 $1) (< $1 $0)) 0 1)",
    [OP_ULT] = "(ite (< $0 $1) 1 0)",
    [OP_SLT] = "(ite (< $s0 $s1) 1 0)",
};
// NOLINTEND(bugprone-suspicious-missing-comma)
static const char *const BITS[OP_COUNT] = {
    [OP_NOT] = "(ite (= $0 1) 0 1)",
    [OP_AND] = "(ite (= $0 1) $1 0)",
    [OP_OR] = "(ite (= $0 1) 1 $1)",
    [OP_XOR] = "(ite (= $0 $1) 0 1)",
};
static const char *const CONSTANT_SHIFTS[OP_COUNT] = {
    [OP_SHL] = WRAPPED("(* $0 $K)"),
    [OP_LSHR] = "(div $0 $K)",
    [OP_ASHR] = "(let ((x (div $s0 $K))) (ite (< x 0) (+ x $M) x))",
};

static const char *name_of(const Script *script, Term term) {
    return g_hash_table_lookup(script->names, term);
}

// Appends `value` times 2 to the `exponent`.
static void append_number(GString *text, Bits value, unsigned exponent) {
    char digits[2 * MAX_WIDTH];
    mpz_t number;
    mpz_init(number);
    mpz_import(number, 1, -1, sizeof value, 0, 0, &value);
    mpz_mul_2exp(number, number, exponent);
    g_string_append(text, mpz_get_str(digits, 10, number));
    mpz_clear(number);
}

static void put(Script *script, Term node, const char *pattern);

// Only a factor's low bits count, so it may be read with a sign or without. A wide one is written
// as the sum of its halves, so that products come apart into the same smaller ones.
static void put_operand(Script *script, Term operand, char form) {
    if (form == 'f' && (operand->op == OP_SEXT || t_is_const(operand))) {
        put_operand(script, t_is_const(operand) ? operand : operand->args[0], 's');
        return;
    }
    operand = form == 'f' && operand->op == OP_ZEXT ? operand->args[0] : operand;
    Term alone = &(TermNode){.width = form == 's' ? operand->width - 1 : HALF, OPERANDS(operand)};
    if (form == 's')
        put(script, alone, "(ite (< $0 $M) $0 (- $0 $L))");
    else if (form == 'f' && operand->width > HALF)
        put(script, alone, "(+ (mod $0 $M) (* $M (div $0 $M)))");
    else
        g_string_append(script->text, name_of(script, operand));
}

static void put(Script *script, Term node, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        char key = *at == '$' ? *++at : 0;
        if (!key)
            g_string_append_c(script->text, *at);
        else if (key == 'M' || key == 'L')
            append_number(script->text, 1, (key == 'M' ? node : node->args[0])->width);
        else if (key == 'K')
            append_number(
                script->text, 1,
                (unsigned)MIN((node->op == OP_SLICE ? node : node->args[1])->value, MAX_WIDTH));
        else
            put_operand(script, node->args[(g_ascii_isdigit(key) ? key : *++at) - '0'], key);
    }
}

static const char *pattern_of(Term node) {
    if (node->width == 1 && BITS[node->op])
        return BITS[node->op];
    if (CONSTANT_SHIFTS[node->op])
        return t_is_const(node->args[1]) ? CONSTANT_SHIFTS[node->op] : NULL;
    if (node->op == OP_SLICE && node->value + node->width == node->args[0]->width)
        return "(div $0 $K)";
    if (node->op == OP_SLICE && !node->value)
        return "(mod $0 $M)";
    return NUMBERS[node->op];
}

static void define(Script *script, Term node) {
    GString *name = g_string_new(t_is_const(node) ? "" : "n");
    append_number(name, t_is_const(node) ? node->value : script->nodes->len, 0);
    g_hash_table_insert(script->names, (void *)node, g_string_free(name, false));
    if (t_is_const(node) || !node->width)
        return;
    terms_append(script->nodes, node);
    const char *pattern = pattern_of(node);
    Term alone = &(TermNode){.width = node->width, OPERANDS(node)};
    put(script, alone,
        pattern ? "(define-fun $0 () Int "
                : "(declare-const $0 Int)\n(assert (and (<= 0 $0) (< $0 $M))");
    put(script, node, pattern ? pattern : "");
    g_string_append(script->text, ")\n");
}

Script *script_in_integers(Term condition) {
    Script *script = script_empty("QF_NIA");
    g_autoptr(GPtrArray) nodes = terms_in_order(&condition, 1);
    for (guint i = 0; i < nodes->len; i++)
        define(script, term_at(nodes, i));
    g_string_append_printf(script->text, "(assert (= %s 1))\n", name_of(script, condition));
    return script;
}
