// Names for the assembler.
#include "backend/native/compilation.h"

#include <inttypes.h>

static const OutputSymbol *keep(Compilation *c, OutputSymbol symbol) {
    return arena_copy(c->arena, &symbol, sizeof symbol);
}

static const OutputSymbol *intern(Compilation *c, OutputSymbol symbol) {
    const OutputSymbol *found = g_hash_table_lookup(c->named_symbols, symbol.name);
    if (!found) {
        symbol.name = arena_printf(c->arena, "%s", symbol.name);
        found = keep(c, symbol);
        g_hash_table_insert(c->named_symbols, (void *)found->name, (void *)found);
    }
    return found;
}

const OutputSymbol *symbol_fresh(Compilation *c, SymbolKind kind, const char *stem) {
    // No global's name gives a second dot here.
    const char *name = arena_printf(c->arena, ".L.%s%u", stem, c->label_count++);
    return keep(c, (OutputSymbol){kind, name, .is_local = true});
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

static const OutputSymbol *describe(Compilation *c, LLVMValueRef global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    bool is_pooled = linkage == LLVMPrivateLinkage && LLVMIsAGlobalVariable(global) &&
                     LLVMIsGlobalConstant(global);
    bool is_local =
        linkage == LLVMPrivateLinkage || linkage == LLVMInternalLinkage ||
        (LLVMGetVisibility(global) != LLVMDefaultVisibility && linkage != LLVMExternalWeakLinkage);
    return keep(c, (OutputSymbol){is_pooled ? SYMBOL_POOL : SYMBOL_GLOBAL, spell(c, global), global,
                                  is_local});
}

const OutputSymbol *symbol_of_block(Compilation *c, LLVMBasicBlockRef block) {
    return symbol_of(c, LLVMBasicBlockAsValue(block));
}

const OutputSymbol *symbol_of(Compilation *c, LLVMValueRef value) {
    if (LLVMIsABlockAddress(value))
        return symbol_of_block(c, LLVMGetBlockAddressBasicBlock(value));
    const OutputSymbol *symbol = g_hash_table_lookup(c->symbols, value);
    if (!symbol) {
        symbol = LLVMValueIsBasicBlock(value) ? symbol_fresh(c, SYMBOL_LABEL, "address")
                                              : describe(c, value);
        g_hash_table_insert(c->symbols, value, (void *)symbol);
    }
    return symbol;
}

const OutputSymbol *symbol_external(Compilation *c, const char *name) {
    return intern(c, (OutputSymbol){SYMBOL_EXTERNAL, .name = name});
}

const OutputSymbol *symbol_relocated(Compilation *c, const OutputSymbol *symbol,
                                     const char *relocation) {
    OutputSymbol relocated = *symbol;
    relocated.name = arena_printf(c->scratch, "%s%s", symbol->name, relocation);
    return intern(c, relocated);
}

const OutputSymbol *symbol_of_pooled(Compilation *c, uint64_t bits) {
    const char *name = arena_printf(c->scratch, ".L.constant%" PRIx64, bits);
    if (!g_hash_table_contains(c->named_symbols, name))
        g_string_append_printf(c->constants, "\t.p2align 3\n%s:\n\t.quad %#" PRIx64 "\n", name,
                               bits);
    return intern(c, (OutputSymbol){SYMBOL_POOL, name, .is_local = true});
}

const OutputSymbol *symbol_of_pooled_vector(Compilation *c, const uint8_t *bytes, unsigned size) {
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, size);
    const char *name = arena_printf(c->scratch, ".L.vector%.32s", digest);
    if (!g_hash_table_contains(c->named_symbols, name)) {
        g_string_append_printf(c->constants, "\t.balign %u\n%s:\n\t.byte ", size, name);
        for (unsigned i = 0; i < size; i++)
            g_string_append_printf(c->constants, "%u%c", bytes[i], i + 1 < size ? ',' : '\n');
    }
    return intern(c, (OutputSymbol){SYMBOL_POOL, name, .is_local = true});
}
