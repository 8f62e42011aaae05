#include "verify/ir/float_intrinsics.h"

#include "verify/ir/library.h"

static const char CONSTRAINED[] = "experimental.constrained.";

static const PairRoutine *pair_of(const Node *node) {
    const char *name = value_name(LLVMGetCalledValue(node->value)) + strlen("llvm.");
    g_autofree char *plain = g_strndup(name, strcspn(name, "."));
    return pair_routine_find(plain, &(unsigned){0});
}

// Each member of the result is an operation on the one operand.
static Value run_pair(Run *run, const Node *node) {
    Value result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < 2; i++) {
        Node member = *node;
        member.shape = program_shape(run->program, LLVMStructGetTypeAtIndex(node->shape->type, i));
        member.operation = operation_find(pair_of(node)->operations[i]);
        memcpy(result.lanes + node->shape->fields[i].first, run_arithmetic(run, &member).lanes,
               member.shape->count * sizeof(Lane));
    }
    return result;
}

// The LangRef fixes no order for the multiplications. A routine has its own, which is the model's,
// but a backend may expand a constant power as it likes.
static bool has_open_order(const Node *node) {
    enum { HALF = 16, LONGEST_WITH_ONE_ORDER = 3 };
    LLVMValueRef exponent = LLVMIsAConstantInt(LLVMGetOperand(node->value, 1));
    if (node->shape->widths[0] == HALF)
        return true;
    return exponent && (LLVMConstIntGetSExtValue(exponent) < -1 ||
                        LLVMConstIntGetSExtValue(exponent) > LONGEST_WITH_ONE_ORDER);
}

// The text of a metadata operand, or "" for any other.
static const char *operand_text(Arena *arena, const Node *node, unsigned index) {
    unsigned length = 0;
    const char *text = LLVMGetMDString(LLVMGetOperand(node->value, index), &length);
    return arena_printf(arena, "%.*s", (int)length, text ? text : "");
}

static Value run_constrained(Run *run, const Node *node) {
    assume(run, "floats round to nearest even, and the exceptions that constrained operations "
                "raise are not compared");
    return run_arithmetic(run, node);
}

static Value run_constrained_compare(Run *run, const Node *node) {
    // In the order of LLVMRealPredicate, from its second.
    static const char *const PREDICATES[] = {"oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                             "uno", "ueq", "ugt", "uge", "ult", "ule", "une"};
    assume(run, "the exceptions that constrained comparisons raise are not compared");
    const char *text = operand_text(run->arena, node, 2);
    unsigned index = 0;
    while (index + 1 < G_N_ELEMENTS(PREDICATES) && !g_str_equal(PREDICATES[index], text))
        index++;
    return run_with_predicate(run, node, LLVMRealOEQ + index);
}

static bool decode_constrained(Function *function, Node *node, const char *name) {
    bool compares = g_str_has_prefix(name, "fcmp");
    node->operation = operation_find(compares                     ? "fcmp"
                                     : g_str_equal(name, "trunc") ? "ftrunc"
                                                                  : name);
    node->handler = compares ? run_constrained_compare : run_constrained;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(node->value); i++) {
        const char *text = operand_text(function->arena, node, i);
        if (g_str_has_prefix(text, "round.") && !g_str_equal(text, "round.dynamic") &&
            !g_str_equal(text, "round.tonearest"))
            node->problem = "a rounding mode other than to nearest even";
    }
    return node->operation;
}

bool decode_float_intrinsic(Function *function, Node *node, const char *name) {
    if (node->shape->problem)
        return false;
    if (g_str_has_suffix(name, "powi") && has_open_order(node))
        node->flags |= FLAG_RELAXED;
    if (g_str_has_prefix(name, CONSTRAINED))
        return decode_constrained(function, node, name + strlen(CONSTRAINED));
    const PairRoutine *pair = pair_routine_find(name, &(unsigned){0});
    if (!pair)
        return false;
    node->handler = run_pair;
    node->operation = operation_find(pair->operations[0]);
    g_hash_table_add(function->operations, (void *)operation_find(pair->operations[1]));
    return true;
}
