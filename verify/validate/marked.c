#include "verify/validate/marked.h"

#include "backend/llvm/api.h"
#include "backend/module.h"
#include "verify/hexagon/inline/constraints.h"

static Result *validate_marked(const Unit *unit, LLVMValueRef function, const char *location) {
    g_auto(LLVMModuleRef) module = module_isolate(function);
    if (!unit->target->mark_assembly(module))
        return NULL;
    g_auto(Compiled) compiled = validate_compile(unit->backend, &unit->options->flags, module,
                                                 validate_compile_seconds(unit->options, module));
    g_autoptr(Unit) marked =
        compiled.status == COMPILE_OK
            ? unit_new(unit->validator, unit->backend, module, compiled.output, unit->options, NULL)
            : NULL;
    if (marked)
        unit_forget_backend(marked);
    return marked
               ? unit_validate(marked, LLVMGetNamedFunction(module, value_name(function)), location)
               : NULL;
}

Result *check_with_marks(const Unit *unit, LLVMValueRef function, Result *plain) {
    if (!unit->backend || !unit->target->mark_assembly || plain->verdict == VERDICT_REFUTED ||
        !function_has_assembly(function, ""))
        return plain;
    g_autoptr(Result) marked = validate_marked(unit, function, plain->location);
    // The first check is of the very code that is shipped, so it stands unless it has no model.
    if (!marked || (marked->verdict != VERDICT_REFUTED && plain->verdict != VERDICT_UNSUPPORTED))
        return plain;
    marked->seconds += plain->seconds;
    struct_unref(plain);
    return g_steal_pointer(&marked);
}
