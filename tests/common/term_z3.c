#include "tests/common/term_z3.h"

typedef Z3_ast (*Binary)(Z3_context, Z3_ast, Z3_ast);

static Z3_ast concat_above(Z3_context z3, Z3_ast low, Z3_ast high) {
    return Z3_mk_concat(z3, high, low);
}

// Each applies to all operands, from the left.
static const Binary binaries[OP_COUNT] = {
    [OP_AND] = Z3_mk_bvand,   [OP_XOR] = Z3_mk_bvxor,   [OP_CONCAT] = concat_above,
    [OP_MUL] = Z3_mk_bvmul,   [OP_UDIV] = Z3_mk_bvudiv, [OP_UREM] = Z3_mk_bvurem,
    [OP_SDIV] = Z3_mk_bvsdiv, [OP_SREM] = Z3_mk_bvsrem, [OP_SHL] = Z3_mk_bvshl,
    [OP_LSHR] = Z3_mk_bvlshr, [OP_ASHR] = Z3_mk_bvashr,
};
static const Binary comparisons[OP_COUNT] = {
    [OP_EQ] = Z3_mk_eq, [OP_ULT] = Z3_mk_bvult, [OP_SLT] = Z3_mk_bvslt};

Z3_ast z3_constant(Z3_context z3, unsigned width, Bits value) {
    bool bits[MAX_WIDTH];
    if (width <= 64)
        return Z3_mk_unsigned_int64(z3, (uint64_t)(value & bits_mask(width)),
                                    Z3_mk_bv_sort(z3, width));
    for (unsigned i = 0; i < width; i++)
        bits[i] = value >> i & 1;
    return Z3_mk_bv_numeral(z3, width, bits);
}

Z3_ast z3_is_set(Z3_context z3, Z3_ast bit) {
    return Z3_mk_eq(z3, bit, z3_constant(z3, 1, 1));
}

Bits z3_value(Z3_context z3, Z3_model model, Z3_ast expression) {
    Z3_ast numeral = NULL;
    Bits value = 0;
    if (Z3_model_eval(z3, model, expression, true, &numeral) && Z3_is_numeral_ast(z3, numeral)) {
        for (const char *digit = Z3_get_numeral_string(z3, numeral); *digit; digit++)
            value = value * 10 + (unsigned)(*digit - '0');
    }
    return value;
}

static Z3_ast bit_at(Z3_context z3, Z3_ast a, unsigned index) {
    return Z3_mk_extract(z3, index, index, a);
}

static Z3_ast widened(Z3_context z3, Z3_ast a, unsigned from, unsigned width) {
    return from < width ? Z3_mk_zero_ext(z3, width - from, a) : Z3_mk_extract(z3, width - 1, 0, a);
}

static Z3_ast uninterpreted(Z3_context z3, Bits key, unsigned width, const Z3_ast *args,
                            unsigned count) {
    Z3_sort sorts[MAX_APPLY_ARGUMENTS];
    for (unsigned i = 0; i < count; i++)
        sorts[i] = Z3_get_sort(z3, args[i]);
    Z3_symbol name = Z3_mk_string_symbol(z3, bits_hex(key, 64).text);
    return Z3_mk_app(z3, Z3_mk_func_decl(z3, name, count, sorts, Z3_mk_bv_sort(z3, width)), count,
                     args);
}

static Z3_ast table_byte(Z3_context z3, Term table, Z3_ast address) {
    const uint8_t *bytes = table->data;
    Z3_ast byte = z3_constant(z3, 8, 0);
    for (uint32_t i = 0; i < (uint32_t)(table->value >> 32); i++) {
        if (bytes[i])
            byte = Z3_mk_ite(z3, Z3_mk_eq(z3, address, z3_constant(z3, 32, table->value + i)),
                             z3_constant(z3, 8, bytes[i]), byte);
    }
    return byte;
}

static Z3_ast sum(Z3_context z3, Term node, const Z3_ast *args) {
    Z3_ast total = z3_constant(z3, node->width, node->value);
    for (unsigned i = 0; i < node->count; i += 2) {
        Z3_ast part = widened(z3, args[i], node->args[i]->width, node->width);
        total = Z3_mk_bvadd(
            z3, total,
            Z3_mk_bvmul(z3, z3_constant(z3, node->width, node->args[i + 1]->value), part));
    }
    return total;
}

static Z3_ast bit_by_bit(Z3_context z3, Term node, Z3_ast a) {
    unsigned from = node->args[0]->width, width = node->width;
    Z3_ast result = z3_constant(z3, width, node->op == OP_CLZ ? from : 0);
    for (unsigned i = 0; i < from; i++) {
        Z3_ast bit = bit_at(z3, a, i);
        if (node->op == OP_CLZ)
            result =
                Z3_mk_ite(z3, z3_is_set(z3, bit), z3_constant(z3, width, from - 1 - i), result);
        else if (node->op == OP_POPCOUNT)
            result = Z3_mk_bvadd(z3, result, widened(z3, bit, 1, width));
        else
            result = i ? Z3_mk_concat(z3, result, bit) : bit;
    }
    return result;
}

static Z3_sort float_sort(Z3_context z3, unsigned width) {
    unsigned precision = float_fraction_bits(width) + 1;
    return Z3_mk_fpa_sort(z3, width - precision, precision);
}

// Z3 leaves a conversion that is out of range unspecified, so the limits are compared as doubles.
static Z3_ast to_integer(Z3_context z3, Term node, Z3_ast x) {
    unsigned width = node->width;
    Z3_ast zero = z3_constant(z3, width, 0), toward_zero = Z3_mk_fpa_rtz(z3);
    Z3_sort wide = float_sort(z3, 64);
    Z3_ast exact = Z3_mk_fpa_to_fp_float(z3, toward_zero, x, wide);
    double limit = 2 * (double)bits_sign_bit(width) / (node->mode ? 2 : 1);
    Z3_ast result = (node->mode ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv)(z3, toward_zero, x, width);
    result = Z3_mk_ite(z3, Z3_mk_fpa_geq(z3, exact, Z3_mk_fpa_numeral_double(z3, limit, wide)),
                       z3_constant(z3, width, bits_mask(width - node->mode)), result);
    result = Z3_mk_ite(
        z3, Z3_mk_fpa_leq(z3, exact, Z3_mk_fpa_numeral_double(z3, node->mode ? -limit : 0, wide)),
        node->mode ? z3_constant(z3, width, bits_sign_bit(width)) : zero, result);
    return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, x), zero, result);
}

static Z3_ast float_result(Z3_context z3, Term node, const Z3_ast *x) {
    static Z3_ast (*const roundings[])(Z3_context) = {
        [ROUND_EVEN] = Z3_mk_fpa_rne, [ROUND_AWAY] = Z3_mk_fpa_rna, [ROUND_UP] = Z3_mk_fpa_rtp,
        [ROUND_DOWN] = Z3_mk_fpa_rtn, [ROUND_ZERO] = Z3_mk_fpa_rtz,
    };
    Z3_ast even = Z3_mk_fpa_rne(z3);
    switch (node->op) {
    case OP_FADD:
        return Z3_mk_fpa_add(z3, even, x[0], x[1]);
    case OP_FMUL:
        return Z3_mk_fpa_mul(z3, even, x[0], x[1]);
    case OP_FDIV:
        return Z3_mk_fpa_div(z3, even, x[0], x[1]);
    case OP_FMA:
        return Z3_mk_fpa_fma(z3, even, x[0], x[1], x[2]);
    case OP_FSQRT:
        return Z3_mk_fpa_sqrt(z3, even, x[0]);
    case OP_FROUND:
        return Z3_mk_fpa_round_to_integral(z3, roundings[node->mode](z3), x[0]);
    case OP_FRESIZE:
        return Z3_mk_fpa_to_fp_float(z3, even, x[0], float_sort(z3, node->width));
    default:
        return (node->mode ? Z3_mk_fpa_to_fp_signed
                           : Z3_mk_fpa_to_fp_unsigned)(z3, even, x[0], float_sort(z3, node->width));
    }
}

static Z3_ast float_operation(Z3_context z3, Term node, const Z3_ast *args) {
    Z3_ast x[3] = {args[0]};
    for (unsigned i = 0; i < node->count && node->op != OP_FROM_INT; i++)
        x[i] = Z3_mk_fpa_to_fp_bv(z3, args[i], float_sort(z3, node->args[i]->width));
    if (node->op == OP_TO_INT)
        return to_integer(z3, node, x[0]);
    Z3_ast result = float_result(z3, node, x);
    return Z3_mk_ite(z3, Z3_mk_fpa_is_nan(z3, result), z3_constant(z3, node->width, ~(Bits)0),
                     Z3_mk_fpa_to_ieee_bv(z3, result));
}

Z3_ast z3_operation(Z3_context z3, Term node, const Z3_ast *args) {
    if (!node->width)
        return NULL;
    if (comparisons[node->op])
        return Z3_mk_ite(z3, comparisons[node->op](z3, args[0], args[1]), z3_constant(z3, 1, 1),
                         z3_constant(z3, 1, 0));
    if (binaries[node->op]) {
        Z3_ast result = args[0];
        for (unsigned i = 1; i < node->count; i++)
            result = binaries[node->op](z3, result, args[i]);
        return result;
    }
    switch (node->op) {
    case OP_CONST:
        return z3_constant(z3, node->width, node->value);
    case OP_VAR:
    case OP_CHOICE:
    case OP_APPLY:
        return uninterpreted(z3, node->value, node->width, args, node->count);
    case OP_READ:
        if (node->args[0]->op == OP_MEMORY_TABLE)
            return table_byte(z3, node->args[0], args[1]);
        return uninterpreted(z3, node->args[0]->value, 8, args + 1, 1);
    case OP_NOT:
        return Z3_mk_bvnot(z3, args[0]);
    case OP_SLICE:
        return Z3_mk_extract(z3, (unsigned)node->value + node->width - 1, (unsigned)node->value,
                             args[0]);
    case OP_FILL:
        return Z3_mk_repeat(z3, node->width, args[0]);
    case OP_SUM:
        return sum(z3, node, args);
    case OP_REVERSE:
    case OP_CLZ:
    case OP_POPCOUNT:
        return bit_by_bit(z3, node, args[0]);
    case OP_ITE:
        return Z3_mk_ite(z3, z3_is_set(z3, args[0]), args[1], args[2]);
    default:
        return float_operation(z3, node, args);
    }
}

Z3_ast z3_translate(Z3_context z3, Term root, GHashTable *done) {
    g_autoptr(GPtrArray) order = terms_in_order(&root, 1);
    for (guint i = 0; i < order->len; i++) {
        Term node = term_at(order, i);
        if (g_hash_table_contains(done, node))
            continue;
        Z3_ast args[MAX_OPERANDS] = {NULL};
        for (unsigned j = 0; j < node->count; j++)
            args[j] = g_hash_table_lookup(done, node->args[j]);
        g_hash_table_insert(done, (gpointer)node, z3_operation(z3, node, args));
    }
    return g_hash_table_lookup(done, root);
}
