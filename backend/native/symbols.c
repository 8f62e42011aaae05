// Names for the assembler.
#include "backend/native/compilation.h"

#include <inttypes.h>

static const Symbol *keep(Compilation *c, Symbol symbol) {
    return arena_copy(c->arena, &symbol, sizeof symbol);
}

static const Symbol *intern(Compilation *c, Symbol symbol) {
    const Symbol *found = g_hash_table_lookup(c->named_symbols, symbol.name);
    if (!found) {
        symbol.name = arena_printf(c->arena, "%s", symbol.name);
        found = keep(c, symbol);
        g_hash_table_insert(c->named_symbols, (void *)found->name, (void *)found);
    }
    return found;
}

const Symbol *symbol_fresh(Compilation *c, SymbolKind kind, const char *stem) {
    // No global's name gives a second dot here.
    const char *name = arena_printf(c->arena, ".L.%s%u", stem, c->label_count++);
    return keep(c, (Symbol){kind, name, .is_local = true});
}

// Names are quoted, since a global may be called r0 or sp.
static const char *spell(Compilation *c, LLVMValueRef global) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(global, &length);
    if (!length)
        return arena_printf(c->arena, "__unnamed_%u", ++c->label_count);
    bool is_verbatim = name[0] == '\1';
    for (size_t i = is_verbatim; i < length; i++)
        if (strchr("\"\\@", name[i]) || g_ascii_iscntrl(name[i]))
            compilation_decline(c, "a name with a quote, a backslash, an @ or a control character");
    bool is_private = LLVMGetLinkage(global) == LLVMPrivateLinkage && !is_verbatim;
    return arena_printf(c->arena, "\"%s%s\"", is_private ? ".L_" : "", name + is_verbatim);
}

static const Symbol *describe(Compilation *c, LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    bool is_pooled = linkage == LLVMPrivateLinkage && LLVMIsAGlobalVariable(global) &&
                     LLVMIsGlobalConstant(global);
    bool is_local =
        linkage == LLVMPrivateLinkage || linkage == LLVMInternalLinkage ||
        (LLVMGetVisibility(global) != LLVMDefaultVisibility && linkage != LLVMExternalWeakLinkage);
    return keep(
        c, (Symbol){is_pooled ? SYMBOL_POOL : SYMBOL_GLOBAL, spell(c, global), global, is_local});
}

const Symbol *symbol_of_block(Compilation *c, LLVMBasicBlockRef block) {
    return symbol_of(c, LLVMBasicBlockAsValue(block));
}

const Symbol *symbol_of(Compilation *c, LLVMValueRef value) {
    if (LLVMIsABlockAddress(value))
        return symbol_of_block(c, LLVMGetBlockAddressBasicBlock(value));
    const Symbol *symbol = g_hash_table_lookup(c->symbols, value);
    if (!symbol) {
        symbol = LLVMValueIsBasicBlock(value) ? symbol_fresh(c, SYMBOL_LABEL, "address")
                                              : describe(c, value);
        g_hash_table_insert(c->symbols, value, (void *)symbol);
    }
    return symbol;
}

const Symbol *symbol_external(Compilation *c, const char *name) {
    return intern(c, (Symbol){SYMBOL_EXTERNAL, .name = name});
}

const Symbol *symbol_relocated(Compilation *c, const Symbol *symbol, const char *relocation) {
    Symbol relocated = *symbol;
    relocated.name = arena_printf(c->scratch, "%s%s", symbol->name, relocation);
    return intern(c, relocated);
}

const Symbol *symbol_of_pooled(Compilation *c, uint64_t bits) {
    const char *name = arena_printf(c->scratch, ".L.constant%" PRIx64, bits);
    if (!g_hash_table_contains(c->named_symbols, name))
        g_string_append_printf(c->constants, "\t.p2align 3\n%s:\n\t.quad %#" PRIx64 "\n", name,
                               bits);
    return intern(c, (Symbol){SYMBOL_POOL, name, .is_local = true});
}
