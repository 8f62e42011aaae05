// Checks that a symbol links as its global value does: who can name it, what may take its place,
// and in which section it lies.
#include "verify/ir/behaviour.h"

#include <elf.h>
#include <llvm-c/Comdat.h>

static const char *const LINKAGE_NAMES[] = {[LINKAGE_LOCAL] = "local",
                                            [LINKAGE_GLOBAL] = "global",
                                            [LINKAGE_WEAK] = "weak",
                                            [LINKAGE_COMMON] = "common"};

static const unsigned VISIBILITIES[] = {[LLVMDefaultVisibility] = STV_DEFAULT,
                                        [LLVMHiddenVisibility] = STV_HIDDEN,
                                        [LLVMProtectedVisibility] = STV_PROTECTED};

static Linkage linkage_of(LLVMValueRef global) {
    switch (LLVMGetLinkage(global)) {
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage:
        return LINKAGE_LOCAL;
    case LLVMExternalLinkage:
    case LLVMAvailableExternallyLinkage:
    case LLVMAppendingLinkage:
        return LINKAGE_GLOBAL;
    case LLVMCommonLinkage:
        return LINKAGE_COMMON;
    default:
        return LINKAGE_WEAK;
    }
}

// Two functions may share an address only if that of one does not matter.
static LLVMValueRef find_same_function(const Program *program, LLVMValueRef function,
                                       const Symbol *own) {
    // One that cannot be called may have no code.
    if (!own->size || LLVMGetUnnamedAddress(function) != LLVMNoUnnamedAddr)
        return NULL;
    for (LLVMValueRef other = LLVMGetFirstFunction(program->module); other;
         other = LLVMGetNextFunction(other)) {
        const Symbol *symbol = program_definition(program, other);
        if (other != function && symbol && symbol->size && symbol->address == own->address &&
            is_defined_here(other) && LLVMGetUnnamedAddress(other) == LLVMNoUnnamedAddr)
            return other;
    }
    return NULL;
}

static const char *check_code(Function *function, LLVMValueRef global, const Symbol *own) {
    const char *name = value_name(global);
    if (symbol_is_misaligned(own, MAX(LLVMGetAlignment(global), 1)))
        return arena_printf(function->arena, "@%s is not aligned to %u", name,
                            LLVMGetAlignment(global));
    if (!own->section->executable && !LLVMGetSection(global))
        return arena_printf(function->arena, "@%s is in %s, which cannot be executed", name,
                            own->section->name);
    LLVMValueRef other =
        global == function->value ? find_same_function(function->program, global, own) : NULL;
    return other ? arena_printf(function->arena, "@%s has the address of @%s", name,
                                value_name(other))
                 : NULL;
}

// The backend sorts small data into sections by size.
static bool is_in_its_section(LLVMValueRef global, const Section *section) {
    const char *asked = LLVMGetSection(global);
    return !asked || !*asked || g_str_equal(asked, section->name) || strstr(asked, ".sdata") ||
           strstr(asked, ".sbss") || strstr(asked, ".scommon");
}

const char *ir_check_symbol(Function *function, LLVMValueRef global) {
    const Program *program = function->program;
    Arena *arena = function->arena;
    const char *name = value_name(global);
    const Symbol *symbol = image_symbol(program->image, symbol_name(global));
    const Symbol *own = symbol_definition(symbol);
    Linkage linkage = linkage_of(global);
    bool is_defined = is_defined_here(global), has_bytes = own && own->section;
    if (!program->image->regions)
        return NULL;
    if (is_defined && !has_bytes)
        return LLVMIsAGlobalAlias(global) && linkage != LINKAGE_LOCAL
                   ? arena_printf(arena, "the object file does not define the alias @%s", name)
                   : NULL;
    // Module-level assembly may define or bind a symbol.
    size_t length = 0;
    const char *assembly = LLVMGetModuleInlineAsm(program->module, &length);
    if (!symbol || !symbol->linkage || (length && strstr(assembly, symbol_name(global))))
        return NULL;
    // Assembly that is written for one check seldom says who else may name its symbols.
    bool is_unstated = !program->image->is_compiled && is_defined;
    if (symbol->linkage != linkage &&
        !(is_unstated && symbol->linkage <= LINKAGE_GLOBAL && linkage <= LINKAGE_GLOBAL) &&
        (is_defined || !has_bytes || symbol->linkage == LINKAGE_LOCAL))
        return arena_printf(arena, "@%s is a %s symbol, and must be a %s one", name,
                            LINKAGE_NAMES[symbol->linkage], LINKAGE_NAMES[linkage]);
    if (!is_defined)
        return NULL;
    if (!is_unstated && linkage != LINKAGE_LOCAL &&
        symbol->visibility != VISIBILITIES[LLVMGetVisibility(global)])
        return arena_printf(arena, "@%s has another visibility in the object file", name);
    if (LLVMIsAGlobalAlias(global) || linkage == LINKAGE_COMMON)
        return NULL;
    // A spare copy of a weak or a local symbol does no harm.
    if (own->section->grouped ? !LLVMGetComdat(global) && linkage != LINKAGE_WEAK
                              : LLVMGetComdat(global) && linkage == LINKAGE_GLOBAL)
        return arena_printf(arena, "@%s is %sin a comdat in the object file", name,
                            own->section->grouped ? "" : "not ");
    if (!is_in_its_section(global, own->section))
        return arena_printf(arena, "@%s is in %s, and must be in %s", name, own->section->name,
                            LLVMGetSection(global));
    return LLVMIsAFunction(global) ? check_code(function, global, own) : NULL;
}
