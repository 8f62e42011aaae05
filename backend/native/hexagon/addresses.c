// The addresses of symbols: static, position-independent and thread-local.
#include "backend/native/hexagon/hexagon.h"

static DagValue *relocated(Dag *d, const OutputSymbol *symbol, const char *relocation) {
    return symbol_leaf(d, symbol_relocated(d->c, symbol, relocation), 0);
}

static DagValue *from_here(Dag *d, const OutputSymbol *symbol) {
    return named(d, "ADD_PC", POINTER, relocated(d, symbol, "@PCREL"), NULL);
}

// These name their instructions, since only some fields can take such a relocation, and no offset
// may be folded into one.
static DagValue *in_table(Dag *d, const char *instruction, const OutputSymbol *symbol,
                          const char *relocation) {
    DagValue *table = from_here(d, symbol_external(d->c, "_GLOBAL_OFFSET_TABLE_"));
    return named(d, instruction, POINTER, table, relocated(d, symbol, relocation));
}

static DagValue *thread_local_address(Dag *d, const OutputSymbol *symbol) {
    LLVMThreadLocalMode model = LLVMGetThreadLocalMode(symbol->global);
    bool is_pic = d->c->flags->pic;
    if (is_pic && model != LLVMInitialExecTLSModel && model != LLVMLocalExecTLSModel) {
        set_register(d, 0, in_table(d, "ADD_I", symbol, "@GDGOT"));
        hexagon_call(d, relocated(d, symbol, "@GDPLT"), UNIT(0));
        return get_register(d, POINTER, 0);
    }
    DagValue *thread = named(d, "READ_UGP", POINTER, NULL, NULL);
    if (model == LLVMLocalExecTLSModel || (!is_pic && !LLVMIsDeclaration(symbol->global)))
        return named(d, "ADD_I", POINTER, thread, relocated(d, symbol, "@TPREL"));
    DagValue *offset = is_pic
                           ? in_table(d, "LOADW", symbol, "@IEGOT")
                           : named(d, "LOADW_ABSOLUTE", POINTER, relocated(d, symbol, "@IE"), NULL);
    return binary(d, OP_ADD, thread, offset);
}

DagValue *hexagon_address_of(Dag *d, const OutputSymbol *symbol) {
    if (symbol->global && LLVMIsAGlobalVariable(symbol->global) &&
        LLVMIsThreadLocal(symbol->global))
        return thread_local_address(d, symbol);
    if (!d->c->flags->pic)
        return symbol_leaf(d, symbol, 0);
    return symbol->is_local ? from_here(d, symbol) : in_table(d, "LOADW", symbol, "@GOT");
}
