#include "verify/ir/arith.h"

const Operation *operation_find(const char *name) {
    const Operation *tables[] = {INTEGER_OPERATIONS, FLOAT_OPERATIONS};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const Operation *operation = tables[i]; operation->name; operation++)
            if (g_str_equal(operation->name, name))
                return operation;
    return NULL;
}

void arith_poison_if(Arith *arith, Term condition) {
    arith->poison = t_or(arith->poison, condition);
}

Term arith_apply(Arith *arith, const Operation *operation) {
    arith->poison = arith->undefined = t_bool(t_owner(arith->in[0]), false);
    arith->overflow = NULL;
    g_assert(operation->arity <= G_N_ELEMENTS(arith->in));
    for (unsigned i = 0; i < operation_float_operands(operation); i++) {
        arith_poison_if(arith, float_flags_poison(arith->in[i], arith->flags));
        if (!operation->is_bitwise)
            arith->in[i] = denormal_operand(arith, arith->in[i]);
        arith->in[i] = float_flags_sign(arith->chooser, arith->in[i], arith->flags);
    }
    Term result = operation->meaning(arith, operation);
    if (!(operation->domain & TO_FLOAT))
        return result;
    arith_poison_if(arith, float_flags_poison(result, arith->flags));
    if (!operation->is_bitwise)
        result = denormal_result(arith, result);
    return float_flags_sign(arith->chooser, result, arith->flags);
}

void arith_list_floats(const Arith *arith, const Operation *operation, Term result,
                       GPtrArray *floats) {
    if (operation->is_bitwise)
        return;
    for (unsigned i = 0; i < operation_float_operands(operation); i++)
        g_ptr_array_add(floats, (void *)arith->in[i]);
    if (operation->domain & TO_FLOAT)
        g_ptr_array_add(floats, (void *)result);
    if (g_str_equal(operation->name, "fmuladd"))
        g_ptr_array_add(floats, (void *)t_fmul(arith->in[0], arith->in[1]));
}
