// Checks the globals that no function of a module names. Other modules may still use them.
#include "support/clock.h"
#include "verify/validate/check.h"

// Whether an instruction uses `value`, at once or by way of constants and initialisers.
static bool is_named(LLVMValueRef value, GHashTable *seen) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_hash_table_remove_all(seen);
    g_ptr_array_add(pending, value);
    while (pending->len) {
        LLVMValueRef used = g_ptr_array_steal_index_fast(pending, pending->len - 1);
        for (LLVMUseRef use = LLVMGetFirstUse(used); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);
            if (LLVMIsAInstruction(user))
                return true;
            if (!LLVMIsAFunction(user) && g_hash_table_add(seen, user))
                g_ptr_array_add(pending, user);
        }
    }
    return false;
}

static bool is_listed(const Image *image, const char *const *sections, const Symbol *function) {
    bool found = false;
    FOR_EACH (Reference, reference, image->references) {
        const char *name = image_section_at(image, reference->place)->name;
        found |= function && reference->value == function->address && reference->bytes == 4 &&
                 (g_str_has_prefix(name, sections[0]) || g_str_has_prefix(name, sections[1]));
    }
    return found;
}

// These globals become sections of function addresses.
static const char *find_lost_constructor(const Unit *unit, Arena *arena) {
    static const char *const LISTS[][3] = {{"llvm.global_ctors", ".init_array", ".ctors"},
                                           {"llvm.global_dtors", ".fini_array", ".dtors"}};
    const Image *image = unit->program->image;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS) && image->regions; i++) {
        LLVMValueRef list = LLVMGetNamedGlobal(unit->program->module, LISTS[i][0]);
        LLVMValueRef entries = list ? LLVMGetInitializer(list) : NULL;
        for (int k = 0; entries && k < LLVMGetNumOperands(entries); k++) {
            LLVMValueRef entry = LLVMGetOperand(entries, k),
                         function = LLVMGetAggregateElement(entry, 1);
            LLVMValueRef key = LLVMGetAggregateElement(entry, 2);
            // A null function ends the list, and one whose key is defined elsewhere is left to
            // there.
            if (LLVMIsNull(function))
                break;
            if (LLVMIsAFunction(function) &&
                !(key && LLVMIsAGlobalValue(key) && LLVMIsDeclaration(key)) &&
                !is_listed(image, LISTS[i] + 1, image_symbol(image, symbol_name(function))))
                return arena_printf(arena, "@%s of @%s is missing from %s", value_name(function),
                                    LISTS[i][0], LISTS[i][1]);
        }
    }
    return NULL;
}

static bool holds_data(LLVMValueRef global) {
    return !LLVMIsDeclaration(global) && LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage &&
           !g_str_has_prefix(value_name(global), "llvm.") &&
           g_strcmp0(LLVMGetSection(global), "llvm.metadata") != 0;
}

// Nobody can reach one that is local and has no symbol, and one with no contents needs none.
static bool may_be_dropped(LLVMValueRef global) {
    return LLVMGetLinkage(global) == LLVMPrivateLinkage ||
           LLVMGetLinkage(global) == LLVMInternalLinkage || LLVMIsUndef(LLVMGetInitializer(global));
}

Result *unit_validate_data(Unit *unit, const char *location) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    double start = clock_seconds();
    Function *holder = function_without_body(arena, unit->program);
    const char *wrong = find_lost_constructor(unit, arena);
    for (LLVMValueRef global = LLVMGetFirstGlobal(unit->program->module); global;
         global = LLVMGetNextGlobal(global)) {
        if (!holds_data(global) || is_named(global, seen))
            continue;
        const Object *object = program_global(unit->program, global);
        if (object)
            g_ptr_array_add(holder->globals, (void *)object);
        else if (!may_be_dropped(global))
            holder->problem = arena_printf(arena, "@%s, which has no symbol in the object file",
                                           value_name(global));
    }
    for (guint i = 0, count = holder->globals->len; i < count && !wrong; i++)
        wrong = ir_check_global(holder, holder->globals->pdata[i]);
    if (!holder->globals->len && !wrong && !holder->problem)
        return NULL;
    Result *result = result_new(WHOLE_MODULE, location,
                                wrong             ? VERDICT_REFUTED
                                : holder->problem ? VERDICT_UNSUPPORTED
                                                  : VERDICT_PROVED);
    if (wrong) {
        text_set(&result->reason, wrong);
        text_set(&result->signature, WRONG_DATA);
    } else if (holder->problem) {
        text_format(&result->reason, "no model for %s", holder->problem);
    }
    result_time(result, start);
    return result;
}
