#include "verify/term/node.h"

static const char *const names[OP_COUNT] = {
    [OP_CHOICE] = "choice",
    [OP_READ] = "read",
    [OP_NOT] = "not",
    [OP_AND] = "and",
    [OP_XOR] = "xor",
    [OP_CONCAT] = "concat",
    [OP_SLICE] = "slice",
    [OP_FILL] = "fill",
    [OP_REVERSE] = "reverse",
    [OP_SUM] = "sum",
    [OP_MUL] = "mul",
    [OP_UDIV] = "udiv",
    [OP_UREM] = "urem",
    [OP_SDIV] = "sdiv",
    [OP_SREM] = "srem",
    [OP_SHL] = "shl",
    [OP_LSHR] = "lshr",
    [OP_ASHR] = "ashr",
    [OP_CLZ] = "clz",
    [OP_POPCOUNT] = "popcount",
    [OP_EQ] = "eq",
    [OP_ULT] = "ult",
    [OP_SLT] = "slt",
    [OP_ITE] = "ite",
    [OP_FADD] = "fadd",
    [OP_FMUL] = "fmul",
    [OP_FDIV] = "fdiv",
    [OP_FMA] = "fma",
    [OP_FSQRT] = "fsqrt",
    [OP_FROUND] = "fround",
    [OP_FRESIZE] = "fresize",
    [OP_FROM_INT] = "from_int",
    [OP_TO_INT] = "to_int",
    [OP_MEMORY_UNDEF] = "undef",
    [OP_MEMORY_FILLED] = "filled",
    [OP_MEMORY_TABLE] = "table",
    [OP_STORE] = "store",
    [OP_MEMORY_MOVED] = "moved",
    [OP_COPY] = "copy",
};

// Appends the term if it is a constant or has a name, and else the number of its line.
static void print_operand(GString *text, Term term) {
    if (term->op == OP_CONST)
        g_string_append(text, bits_hex(term->value, term->width).text);
    else if (term->op == OP_VAR || term->op == OP_MEMORY_VAR)
        g_string_append(text, term->data);
    else
        g_string_append_printf(text, "%%%u", term->id);
}

static void print_node(GString *text, Term node) {
    const char *name =
        node->op == OP_APPLY ? ((const NamedSymbol *)node->data)->name : names[node->op];
    g_string_append_printf(text, "%%%u:%u = %s", node->id, node->width, name);
    if (node->mode)
        g_string_append_printf(text, ".%u", node->mode);
    for (unsigned i = 0; i < node->count; i++) {
        g_string_append(text, node->op == OP_SUM && i % 2 ? "*" : " ");
        print_operand(text, node->args[i]);
    }
    if (node->op == OP_SLICE)
        g_string_append_printf(text, " from %u", (unsigned)node->value);
    if (node->op == OP_SUM)
        g_string_append_printf(text, " %s", bits_hex(node->value, node->width).text);
    g_string_append_c(text, '\n');
}

char *t_print(Term a) {
    g_autoptr(GPtrArray) order = terms_in_order(&a, 1);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < order->len; i++) {
        Term node = term_at(order, i);
        if (names[node->op] || node->op == OP_APPLY)
            print_node(text, node);
    }
    print_operand(text, a);
    return g_string_free(text, false);
}
