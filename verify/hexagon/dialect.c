#include "verify/hexagon/dialect.h"

#include "verify/hexagon/frame_address.h"
#include "verify/hexagon/hvx/convention.h"
#include "verify/hexagon/hvx/intrinsics.h"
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
    if (g_str_has_prefix(name, "hexagon.V6."))
        return hvx_intrinsic_decode(function, node, name + strlen("hexagon.V6."));
    if (g_str_has_prefix(name, "hexagon."))
        return intrinsic_decode(function, node, name + strlen("hexagon."));
    return varargs_decode(function, node, name) || frame_address_decode(function, node, name) ||
           named_decode(function, node, name);
}

// The scalar unit's NaN is all ones, and HVX's has a clear sign.
static bool gives_positive_nan(const Function *function, const Node *node) {
    static const char *const IN_HVX[] = {"fadd",  "fsub",    "fmul", "fmuladd",
                                         "fpext", "fptrunc", NULL};
    const Convention *convention = hex_convention_of(function);
    const Field *field = node->shape->fields;
    return convention->has_hvx && field->is_float && strstr(convention->features, "+hvx-ieee-fp") &&
           hvx_passing(convention, field) == HVX_IN_VECTORS &&
           g_strv_contains(IN_HVX, node->operation->name);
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
    own.dialect.mixes_own_lanes = hvx_mixes_own_lanes;
    own.dialect.gives_positive_nan = gives_positive_nan;
    own.dialect.add_locals = add_locals;
    own.dialect.enter = enter;
    own.dialect.checks_every_access = true;
    return arena_copy(arena, &own, sizeof own);
}
