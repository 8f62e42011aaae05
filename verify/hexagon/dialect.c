#include "verify/hexagon/dialect.h"

#include "verify/hexagon/frame_address.h"
#include "verify/hexagon/inline/assembly.h"
#include "verify/hexagon/inline/intrinsic.h"
#include "verify/hexagon/named_registers.h"
#include "verify/hexagon/varargs.h"

enum { SPACE_COUNT = 256 };

typedef struct HexDialect {
    Dialect dialect;
    Convention *convention;
} HexDialect;

Convention *hex_convention_of(const Function *function) {
    return ((const HexDialect *)function->program->dialect)->convention;
}

static bool decode_intrinsic(Function *function, Node *node, const char *name) {
    if (g_str_equal(name, "addrspacecast")) {
        node->handler = run_bitcast;
        return true;
    }
    if (g_str_has_prefix(name, "hexagon."))
        return intrinsic_decode(function, node, name + strlen("hexagon."));
    return varargs_decode(function, node, name) || frame_address_decode(function, node, name) ||
           named_decode(function, node, name);
}

static void add_locals(Function *function) {
    varargs_add_areas(function);
    named_find(function);
}

static void enter(Run *run) {
    varargs_save_registers(run);
    named_enter(run);
}

const Dialect *hex_dialect_new(Convention *convention) {
    Arena *arena = convention->program->arena;
    HexDialect own = {*convention->program->dialect, convention};
    // Every address space is the one memory.
    Space *spaces = ARENA_NEW(arena, Space, SPACE_COUNT);
    for (unsigned i = 0; i < SPACE_COUNT; i++)
        spaces[i].exists = true;
    own.dialect.spaces = spaces;
    own.dialect.space_count = SPACE_COUNT;
    own.dialect.decode_intrinsic = decode_intrinsic;
    own.dialect.decode_assembly = assembly_decode;
    own.dialect.add_locals = add_locals;
    own.dialect.enter = enter;
    own.dialect.checks_every_access = true;
    return arena_copy(arena, &own, sizeof own);
}
