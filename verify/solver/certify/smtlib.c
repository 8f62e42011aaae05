// A term of one bit is a Bool, and any other a bit-vector. An input memory is an array. Any other
// memory is a function from the address to the byte, as the standard has no arrays for a copy.
#include "verify/solver/certify/smtlib.h"

// $0 is the first operand in its own sort, $v0 the same as a bit-vector, and $f0 as a float. $w is
// the result's width, $e what it adds to the operand's, and $F its format as a float.
static const char *const BIT_VECTORS[OP_COUNT] = {
    [OP_NOT] = "(bvnot $v0)",
    [OP_AND] = "(bvand $v0 $v1)",
    [OP_OR] = "(bvor $v0 $v1)",
    [OP_XOR] = "(bvxor $v0 $v1)",
    [OP_NEG] = "(bvneg $v0)",
    [OP_ADD] = "(bvadd $v0 $v1)",
    [OP_SUB] = "(bvsub $v0 $v1)",
    [OP_MUL] = "(bvmul $v0 $v1)",
    [OP_UDIV] = "(bvudiv $v0 $v1)",
    [OP_UREM] = "(bvurem $v0 $v1)",
    [OP_SDIV] = "(bvsdiv $v0 $v1)",
    [OP_SREM] = "(bvsrem $v0 $v1)",
    [OP_SHL] = "(bvshl $v0 $v1)",
    [OP_LSHR] = "(bvlshr $v0 $v1)",
    [OP_ASHR] = "(bvashr $v0 $v1)",
    [OP_CONCAT] = "(concat $v1 $v0)",
    [OP_ZEXT] = "((_ zero_extend $e) $v0)",
    [OP_SEXT] = "((_ sign_extend $e) $v0)",
    [OP_ITE] = "(ite $0 $v1 $v2)",
};
static const char *const CONDITIONS[OP_COUNT] = {
    [OP_NOT] = "(not $0)",        [OP_AND] = "(and $0 $1)",      [OP_OR] = "(or $0 $1)",
    [OP_XOR] = "(xor $0 $1)",     [OP_ITE] = "(ite $0 $1 $2)",   [OP_EQ] = "(= $0 $1)",
    [OP_ULT] = "(bvult $v0 $v1)", [OP_SLT] = "(bvslt $v0 $v1)",  [OP_FEQ] = "(fp.eq $f0 $f1)",
    [OP_FLT] = "(fp.lt $f0 $f1)", [OP_FLE] = "(fp.leq $f0 $f1)", [OP_IS_NAN] = "(fp.isNaN $f0)",
};
static const char *const FLOATS[OP_COUNT] = {
    [OP_FADD] = "(fp.add RNE $f0 $f1)",          [OP_FSUB] = "(fp.sub RNE $f0 $f1)",
    [OP_FMUL] = "(fp.mul RNE $f0 $f1)",          [OP_FDIV] = "(fp.div RNE $f0 $f1)",
    [OP_FMA] = "(fp.fma RNE $f0 $f1 $f2)",       [OP_FSQRT] = "(fp.sqrt RNE $f0)",
    [OP_FROUND] = "(fp.roundToIntegral $r $f0)", [OP_FRESIZE] = "((_ to_fp $F) RNE $f0)",
    [OP_FROM_INT] = "((_ to_fp$u $F) RNE $v0)",
};
// The byte at address `a`.
static const char *const MEMORIES[OP_COUNT] = {
    [OP_MEMORY_FILLED] = "$0",
    [OP_MEMORY_MOVED] = "($0 (bvsub a $1))",
    [OP_ITE] = "(ite $0 ($1 a) ($2 a))",
    [OP_COPY] = "(ite (bvult (bvsub a $1) $2) ($3 (bvadd $4 (bvsub a $1))) ($0 a))",
};
static const char *const ROUNDINGS[] = {[ROUND_EVEN] = "RNE",
                                        [ROUND_AWAY] = "RNA",
                                        [ROUND_UP] = "RTP",
                                        [ROUND_DOWN] = "RTN",
                                        [ROUND_ZERO] = "RTZ"};

typedef struct Writer {
    Script *script;
    GString *text;
    GHashTable *functions; // a function's key and sorts to its number, plus one
    bool keeps_names;
} Writer;

#define PUT(...) g_string_append_printf(w->text, __VA_ARGS__)

static const char *name_of(const Writer *w, Term term) {
    return g_hash_table_lookup(w->script->names, term);
}

static void append_constant(GString *text, unsigned width, Bits value) {
    unsigned digit = width % 4 ? 1 : 4;
    g_string_append(text, digit == 1 ? "#b" : "#x");
    for (unsigned low = width; low; low -= digit)
        g_string_append_c(text, "0123456789abcdef"[value >> (low - digit) & bits_mask(digit)]);
}

static void append_sort(GString *text, unsigned width) {
    g_string_append_printf(text, width == 1 ? "Bool" : "(_ BitVec %u)", width);
}

static void put_format(Writer *w, unsigned width) {
    PUT("%u %u", width - float_fraction_bits(width) - 1, float_fraction_bits(width) + 1);
    w->script->logic = "ALL";
}

static void put_operand(Writer *w, Term operand, char sort) {
    if (sort == 'f') {
        PUT("((_ to_fp ");
        put_format(w, operand->width);
        PUT(") %s)", name_of(w, operand));
    } else if (sort == 'v' && operand->width == 1) {
        PUT("(ite %s #b1 #b0)", name_of(w, operand));
    } else {
        g_string_append(w->text, name_of(w, operand));
    }
}

static void put(Writer *w, Term node, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        if (*at != '$') {
            g_string_append_c(w->text, *at);
            continue;
        }
        char key = *++at;
        if (key == 'w' || key == 'e')
            PUT("%u", node->width - (key == 'e' ? node->args[0]->width : 0));
        else if (key == 'F')
            put_format(w, node->width);
        else if (key == 'r')
            PUT("%s", ROUNDINGS[node->mode]);
        else if (key == 'u')
            PUT("%s", node->mode ? "" : "_unsigned");
        else
            put_operand(w, node->args[(g_ascii_isdigit(key) ? key : *++at) - '0'], key);
    }
}

static void put_slice(Writer *w, Term whole, unsigned low, unsigned width) {
    PUT("((_ extract %u %u) ", low + width - 1, low);
    put_operand(w, whole, 'v');
    PUT(")");
}

static void close_brackets(Writer *w, unsigned count) {
    while (count--)
        g_string_append_c(w->text, ')');
}

static void put_reversal(Writer *w, Term node) {
    unsigned unit = MAX((unsigned)node->value, 1), count = node->width / unit;
    for (unsigned i = 0; i < count; i++) {
        PUT("%s", i + 1 < count ? " (concat " : " ");
        put_slice(w, node->args[0], i * unit, unit);
    }
    close_brackets(w, count - 1);
}

// The zeros above the highest one, or the number of ones.
static void put_count(Writer *w, Term node) {
    unsigned width = node->width, narrow = bits_length(width);
    bool is_clz = node->op == OP_CLZ;
    PUT("((_ zero_extend %u) ", width - narrow);
    for (unsigned i = 0; i < width; i++) {
        PUT(is_clz ? "(ite (= #b1 " : "(bvadd ((_ zero_extend %u) ", narrow - 1);
        put_slice(w, node->args[0], width - 1 - i, 1);
        PUT(is_clz ? ") (_ bv%u %u) " : ") ", i, narrow);
    }
    PUT("(_ bv%u %u)", is_clz ? width : 0, narrow);
    close_brackets(w, width + 1);
}

// The standard leaves a conversion that is out of range open. Ours saturates, and a NaN gives 0.
// Each limit is a power of two, or one less, so the comparisons are made between doubles.
static void put_to_integer(Writer *w, Term node) {
    unsigned width = node->width, magnitude = width - node->mode;
    Bits limit = (Bits)(1023 + magnitude) << 52;
    put(w, node, "(let ((x ((_ to_fp 11 53) RNE $f0))) (ite (fp.isNaN x) (_ bv0 $w)");
    for (unsigned is_low = 0; is_low < 2; is_low++) {
        PUT(" (ite (%s x ((_ to_fp 11 53) ", is_low ? "fp.leq" : "fp.geq");
        append_constant(w->text, 64, !is_low ? limit : node->mode ? limit | bits_sign_bit(64) : 0);
        PUT(")) ");
        append_constant(w->text, width, is_low ? ~bits_mask(magnitude) : bits_mask(magnitude));
    }
    put(w, node,
        node->mode ? " ((_ fp.to_sbv $w) RTZ $f0)))))" : " ((_ fp.to_ubv $w) RTZ $f0)))))");
}

static void put_load(Writer *w, Term node) {
    unsigned bytes = node->width / 8;
    for (unsigned i = bytes; --i;) {
        put(w, node, "(concat ($0 (bvadd $1 ");
        PUT("#x%08x)) ", i);
    }
    put(w, node, "($0 $1)");
    close_brackets(w, bytes - 1);
}

static void put_store(Writer *w, Term node) {
    unsigned bytes = node->args[2]->width / 8;
    for (unsigned i = 0; i < bytes; i++) {
        PUT("(ite (= a (bvadd %s #x%08x)) ", name_of(w, node->args[1]), i);
        put_slice(w, node->args[2], 8 * i, 8);
        PUT(" ");
    }
    put(w, node, "($0 a)");
    close_brackets(w, bytes);
}

// The byte at offset `i`, which is `first` plus a number of so many bits.
static void put_entries(Writer *w, Term table, uint64_t first, unsigned bits) {
    bool is_beyond = first >= (uint32_t)(table->value >> 32);
    if (is_beyond || !bits) {
        PUT(" #x%02x", is_beyond ? 0 : ((const uint8_t *)table->data)[first]);
        return;
    }
    PUT(" (ite (= ((_ extract %u %u) i) #b0)", bits - 1, bits - 1);
    put_entries(w, table, first, bits - 1);
    put_entries(w, table, first + ((uint64_t)1 << (bits - 1)), bits - 1);
    PUT(")");
}

static void define_memory(Writer *w, Term node) {
    const char *name = name_of(w, node);
    bool is_input = node->op == OP_MEMORY_VAR || node->op == OP_MEMORY_UNDEF;
    if (is_input) {
        PUT("(declare-const %s.bytes (Array (_ BitVec 32) (_ BitVec 8)))\n", name);
        w->script->logic = "ALL";
    }
    PUT("(define-fun %s ((a (_ BitVec 32))) (_ BitVec 8) ", name);
    if (is_input) {
        PUT("(select %s.bytes a)", name);
    } else if (node->op == OP_STORE) {
        put_store(w, node);
    } else if (node->op == OP_MEMORY_TABLE) {
        PUT("(let ((i (bvsub a #x%08x)))", (uint32_t)node->value);
        put_entries(w, node, 0, 32);
        PUT(")");
    } else {
        put(w, node, MEMORIES[node->op]);
    }
    PUT(")\n");
}

static void declare(Writer *w, Term node) {
    PUT("(declare-const %s ", name_of(w, node));
    append_sort(w->text, node->width);
    PUT(")\n");
}

// The standard has no way from a float to its bits, so they are an unknown that gives the float.
static void define_float(Writer *w, Term node) {
    const char *name = name_of(w, node);
    declare(w, node);
    PUT("(assert (let ((x ");
    put(w, node, FLOATS[node->op]);
    PUT(")) (ite (fp.isNaN x) (= %s (bvnot (_ bv0 %u))) (= x ", name, node->width);
    put_operand(w, node, 'f');
    PUT("))))\n");
}

static void define_application(Writer *w, Term node) {
    g_autoptr(GString) sorts = g_string_new("(");
    for (unsigned i = 0; i < node->count; i++)
        append_sort(g_string_append(sorts, i ? " " : ""), node->args[i]->width);
    append_sort(g_string_append(sorts, ") "), node->width);
    char *key = g_strconcat(bits_hex(node->value, 64).text, sorts->str, NULL);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(w->functions, key));
    if (!number)
        PUT("(declare-fun f%u %s)\n", number = g_hash_table_size(w->functions) + 1, sorts->str);
    g_hash_table_insert(w->functions, key, GUINT_TO_POINTER(number));
    w->script->logic = "ALL";
    PUT("(define-fun %s () ", name_of(w, node));
    append_sort(w->text, node->width);
    PUT(node->count ? " (f%u" : " f%u", number);
    for (unsigned i = 0; i < node->count; i++)
        PUT(" %s", name_of(w, node->args[i]));
    PUT(node->count ? "))\n" : ")\n");
}

static void put_bit_vector(Writer *w, Term node) {
    if (BIT_VECTORS[node->op])
        put(w, node, BIT_VECTORS[node->op]);
    else if (node->op == OP_SLICE)
        put_slice(w, node->args[0], (unsigned)node->value, node->width);
    else if (node->op == OP_REVERSE)
        put_reversal(w, node);
    else if (node->op == OP_CLZ || node->op == OP_POPCOUNT)
        put_count(w, node);
    else if (node->op == OP_TO_INT)
        put_to_integer(w, node);
    else if (node->op == OP_READ)
        put_load(w, node);
    else
        g_assert_not_reached();
}

static void define_value(Writer *w, Term node) {
    PUT("(define-fun %s () ", name_of(w, node));
    append_sort(w->text, node->width);
    PUT(" ");
    if (node->width > 1) {
        put_bit_vector(w, node);
    } else if (CONDITIONS[node->op]) {
        put(w, node, CONDITIONS[node->op]);
    } else {
        PUT("(= #b1 ");
        put_bit_vector(w, node);
        PUT(")");
    }
    PUT(")\n");
}

// A constant is its own name.
static char *new_name(const Writer *w, Term node) {
    GString *name = g_string_new(NULL);
    if (node->op == OP_CONST && node->width == 1)
        g_string_append(name, node->value ? "true" : "false");
    else if (node->op == OP_CONST)
        append_constant(name, node->width, node->value);
    else
        g_string_printf(name, "t%u", w->script->nodes->len);
    if (w->keeps_names && (node->op == OP_VAR || node->op == OP_MEMORY_VAR)) {
        g_string_append_printf(name, ".%s", (const char *)node->data);
        g_strcanon(name->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".%$", '_');
    }
    return g_string_free(name, false);
}

static void define(Writer *w, Term node) {
    g_hash_table_insert(w->script->names, (void *)node, new_name(w, node));
    if (node->op == OP_CONST)
        return;
    terms_append(w->script->nodes, node);
    if (!node->width)
        define_memory(w, node);
    else if (node->op == OP_VAR || node->op == OP_CHOICE)
        declare(w, node);
    else if (node->op == OP_APPLY)
        define_application(w, node);
    else if (FLOATS[node->op])
        define_float(w, node);
    else
        define_value(w, node);
}

Script *script_empty(const char *logic) {
    Script script = {g_string_new(NULL), logic, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                     g_ptr_array_new()};
    return g_memdup2(&script, sizeof script);
}

Script *script_new(const Term *conditions, unsigned count, bool keeps_names) {
    Script *script = script_empty("QF_BV");
    g_autoptr(GHashTable) functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Writer *w = &(Writer){script, script->text, functions, keeps_names};
    g_autoptr(GPtrArray) nodes = terms_in_order(conditions, count);
    for (guint i = 0; i < nodes->len; i++)
        define(w, term_at(nodes, i));
    PUT(count > 1 ? "(assert (or" : count ? "(assert" : "(assert false");
    for (unsigned i = 0; i < count; i++)
        PUT(" %s", name_of(w, conditions[i]));
    PUT(count > 1 ? "))\n" : ")\n");
    return script;
}

void script_free(Script *script) {
    if (!script)
        return;
    g_string_free(script->text, true);
    g_hash_table_unref(script->names);
    g_ptr_array_unref(script->nodes);
    g_free(script);
}
