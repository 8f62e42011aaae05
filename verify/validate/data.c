// Checks the globals that no function of a module names. Other modules may still use them.
#include "support/clock.h"
#include "verify/validate/certified.h"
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

// These globals become sections of function addresses. The second kind is run from its end.
typedef struct StartupList {
    const char *global, *forward, *backward;
} StartupList;

static const StartupList LISTS[] = {{"llvm.global_ctors", ".init_array", ".ctors"},
                                    {"llvm.global_dtors", ".fini_array", ".dtors"}};

enum { LAST_PRIORITY = 65535 };

// -1 if the section is not one of the list's.
static int64_t priority_of(const StartupList *list, const char *section) {
    bool is_forward = g_str_has_prefix(section, list->forward);
    if (!is_forward && !g_str_has_prefix(section, list->backward))
        return -1;
    const char *suffix = section + strlen(is_forward ? list->forward : list->backward);
    if (*suffix != '.')
        return *suffix ? -1 : LAST_PRIORITY;
    uint32_t number = g_ascii_strtoull(suffix + 1, NULL, 10);
    return is_forward ? number : LAST_PRIORITY - number;
}

// The object's entries, but for those in globals that the IR itself puts in these sections.
static GPtrArray *find_entries(const Program *program, const StartupList *list) {
    GPtrArray *entries = g_ptr_array_new();
    FOR_EACH (Reference, reference, program->image->references) {
        if (priority_of(list, image_section_at(program->image, reference->place)->name) < 0)
            continue;
        const Symbol *holder = image_symbol_at(program->image, reference->place);
        if (!holder || !program_lookup(program, holder->name))
            g_ptr_array_add(entries, (void *)reference);
    }
    return entries;
}

static bool take_entry(const Image *image, const StartupList *list, GPtrArray *entries,
                       LLVMValueRef function, int64_t priority) {
    const Symbol *symbol = image_symbol(image, symbol_name(function));
    for (guint i = 0; symbol && i < entries->len; i++) {
        const Reference *entry = entries->pdata[i];
        if (entry->stored == symbol->address && entry->bytes == 4 &&
            priority_of(list, image_section_at(image, entry->place)->name) == priority)
            return g_ptr_array_remove_index(entries, i);
    }
    return false;
}

// Whether something other than the list may have put an entry there.
static bool has_other_entries(const Program *program, const StartupList *list) {
    size_t length = 0;
    LLVMGetModuleInlineAsm(program->module, &length);
    bool found = length;
    for (LLVMValueRef global = LLVMGetFirstGlobal(program->module); global;
         global = LLVMGetNextGlobal(global))
        found |= LLVMGetSection(global) && priority_of(list, LLVMGetSection(global)) >= 0 &&
                 !image_symbol(program->image, symbol_name(global));
    return found;
}

static const char *check_list(Function *holder, const StartupList *list) {
    const Program *program = holder->program;
    g_autoptr(GPtrArray) found = find_entries(program, list);
    LLVMValueRef global = LLVMGetNamedGlobal(program->module, list->global);
    LLVMValueRef entries = global ? LLVMGetInitializer(global) : NULL;
    for (int k = 0; entries && k < LLVMGetNumOperands(entries); k++) {
        LLVMValueRef entry = LLVMGetOperand(entries, k),
                     priority = LLVMGetAggregateElement(entry, 0),
                     function = LLVMGetAggregateElement(entry, 1),
                     key = LLVMGetAggregateElement(entry, 2);
        // A null function ends the list, and one whose key is defined elsewhere is left to there.
        if (LLVMIsNull(function))
            break;
        if (key && LLVMIsAGlobalValue(key) && !is_defined_here(key))
            continue;
        if (!LLVMIsAGlobalValue(function) || !LLVMIsAConstantInt(priority) ||
            LLVMGetLinkage(function) == LLVMPrivateLinkage) {
            holder->problem = "a constructor or destructor that has no symbol";
            return NULL;
        }
        if (!take_entry(program->image, list, found, function,
                        MIN(LLVMConstIntGetZExtValue(priority), LAST_PRIORITY)))
            return arena_printf(holder->arena, "@%s of @%s is missing from %s, at its priority",
                                value_name(function), list->global, list->forward);
    }
    if (!found->len || has_other_entries(program, list))
        return NULL;
    return arena_printf(holder->arena, "%s has an entry that @%s has not", list->forward,
                        list->global);
}

static bool holds_data(LLVMValueRef global) {
    return is_defined_here(global) && !g_str_has_prefix(value_name(global), "llvm.") &&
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
    holder->certificate = certificate_new(arena, unit->options->certifier);
    const char *wrong = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS) && unit->program->image->regions && !wrong; i++)
        wrong = check_list(holder, &LISTS[i]);
    for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(unit->program->module); alias && !wrong;
         alias = LLVMGetNextGlobalAlias(alias))
        wrong = ir_check_alias(holder, alias);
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
    if (result->verdict == VERDICT_PROVED)
        certificate_check(holder->certificate, start + unit->options->timeout_seconds);
    result_certify(result, holder->certificate);
    result_time(result, start);
    return result;
}
