#include "verify/validate/marked.h"

#include "backend/llvm/api.h"
#include "backend/module.h"
#include "verify/hexagon/inline/assembly.h"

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

static bool holds(const Result *result) {
    return result->verdict == VERDICT_PROVED || result->verdict == VERDICT_BOUNDED;
}

// Whether the second check, which may be NULL, goes as far as the first.
static bool covers(const Result *marked, const Result *plain) {
    return marked && holds(marked) &&
           (marked->verdict == VERDICT_PROVED ||
            (plain->verdict == VERDICT_BOUNDED && marked->unroll >= plain->unroll));
}

static void join_certificates(Result *plain, const Result *marked) {
    if (!plain->certified)
        return;
    plain->certified = marked->certified;
    text_set(&plain->uncertified, marked->uncertified);
    for (guint i = 0; marked->queries && i < marked->queries->len; i++)
        texts_add(&plain->queries, marked->queries->pdata[i]);
    if (!plain->certified)
        g_clear_pointer(&plain->queries, g_ptr_array_unref);
}

static Result *unplaced(const Unit *unit, const Result *plain, const Result *marked) {
    Result *result = result_new(plain->name, plain->location, VERDICT_UNKNOWN);
    text_format(&result->reason,
                "no fault, but side effects and barriers of inline assembly are not checked: %s",
                marked          ? or_empty(marked->reason)
                : unit->backend ? "the function could not be compiled with labels around it"
                                : "nothing shows where it lies in an object built elsewhere");
    result->tested = true;
    result->seconds = plain->seconds + (marked ? marked->seconds : 0);
    return result;
}

Result *check_with_marks(const Unit *unit, LLVMValueRef function, Result *first) {
    if (!unit->target->mark_assembly || first->verdict == VERDICT_REFUTED || first->disagreement ||
        !function_has_assembly(function, ""))
        return first;
    g_autoptr(Result) plain = first;
    g_autoptr(Result) marked =
        unit->backend ? validate_marked(unit, function, plain->location) : NULL;
    bool is_needed = holds(plain) && assembly_needs_marks(unit->program, function);
    // The first check is of the very code that is shipped, so it stands as far as it goes.
    if (marked && (marked->verdict == VERDICT_REFUTED || marked->disagreement ||
                   plain->verdict == VERDICT_UNSUPPORTED ||
                   (is_needed && holds(marked) && !covers(marked, plain)))) {
        marked->seconds += plain->seconds;
        return g_steal_pointer(&marked);
    }
    if (is_needed && !covers(marked, plain))
        return unplaced(unit, plain, marked);
    if (is_needed)
        join_certificates(plain, marked);
    return g_steal_pointer(&plain);
}
