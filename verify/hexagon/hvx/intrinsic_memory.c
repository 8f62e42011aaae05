// The llvm.hexagon.V6 intrinsics that load, store, gather and scatter.
#include "verify/hexagon/hvx/intrinsics.h"
#include "verify/hexagon/isa/meaning.h"

typedef struct AccessRun {
    HexBus bus;
    Run *run;
    const Node *node;
    LLVMValueRef pointer; // that the current accesses go through
    Term origin;
    Value data;         // the vector that is stored
    Term loaded_poison; // of all that a gather or a scatter has loaded so far
    Term *poisons;      // of each byte that is loaded, in order
    unsigned loaded_bytes;
    Term first_address; // of a whole vector that is stored; NULL for a gather or a scatter
} AccessRun;

static const Shape *bytes_shape(const Run *run, unsigned bytes) {
    LLVMContextRef context = LLVMGetModuleContext(run->program->module);
    return program_shape(run->program, LLVMVectorType(LLVMInt8TypeInContext(context), bytes));
}

static Site site_of(const AccessRun *own, Term when, Term address, unsigned bytes) {
    return (Site){
        own->node->value, own->pointer, {address, t_like(when, 0), own->origin}, when, bytes};
}

static Term load(HexBus *bus, Term when, Term address, unsigned bytes) {
    AccessRun *own = (AccessRun *)bus;
    Site site = site_of(own, when, address, bytes);
    Value value = memory_read_at(own->run, &site, bytes_shape(own->run, bytes));
    for (unsigned i = 0; i < bytes; i++) {
        own->poisons[own->loaded_bytes++] = t_and(when, value.lanes[i].poison);
        own->loaded_poison = t_or(own->loaded_poison, own->poisons[own->loaded_bytes - 1]);
        note_address_use(own->run, value.lanes[i].origin);
    }
    return lanes_slice(value.lanes, 0, 8 * bytes).bits;
}

static Term stored_poison(const AccessRun *own, Term address) {
    Term offset = own->first_address ? t_sub(address, own->first_address) : NULL;
    if (offset && t_is_const(offset))
        return lanes_slice(own->data.lanes, 8 * t_value(offset), 8).poison;
    Term poison = own->loaded_poison;
    for (unsigned i = 0; own->data.lanes && i < own->data.shape->count; i++)
        poison = t_or(poison, own->data.lanes[i].poison);
    return poison;
}

static void store(HexBus *bus, Term when, Term address, Term bits) {
    AccessRun *own = (AccessRun *)bus;
    unsigned bytes = t_width(bits) / 8;
    Value value = value_new(bus->terms, bytes_shape(own->run, bytes));
    for (unsigned i = 0; i < bytes; i++)
        value.lanes[i] =
            lane_poisoned(t_slice(bits, 8 * i, 8), stored_poison(own, t_offset(address, i)));
    Site site = site_of(own, when, address, bytes);
    memory_write_at(own->run, &site, value);
}

// Permits the page of a masked store to the machine code, by a write of no bytes.
static void reach(HexBus *bus, Term when, Term address, const Term *enabled) {
    if (!enabled)
        return;
    Run *run = ((AccessRun *)bus)->run;
    Access access = {.when = t_and(path_condition(run->path), when),
                     .address = address,
                     .length = t_like(address, 0),
                     .epoch = run->path->calls,
                     .alignment = 1,
                     .writes = true,
                     .is_permit = true};
    g_array_append_val(run->behaviour->accesses, access);
}

static Term unknown(HexBus *bus, G_GNUC_UNUSED const char *what, unsigned width) {
    return t_const(bus->terms, width, 0);
}

static void note_assumption(HexBus *bus, const char *assumption) {
    assume(((AccessRun *)bus)->run, assumption);
}

static void go_through(AccessRun *own, const Value *arguments, unsigned index) {
    LLVMValueRef pointer = LLVMGetOperand(own->node->value, index);
    bool is_pointer = LLVMGetTypeKind(LLVMTypeOf(pointer)) == LLVMPointerTypeKind;
    own->pointer = is_pointer ? pointer : own->node->value;
    own->origin = arguments[index].lanes[0].origin;
}

static void store_gathered(AccessRun *own, Term address, const Vector *gathered, Arena *arena) {
    const HexForm *form = hvx_form_named("vS32b_new_ai");
    HvxOperands operands = {0};
    operands.scalars[hex_operand_index(form, "Rt")] = address;
    operands.scalars[hex_operand_index(form, "s")] = t_like(address, 0);
    operands.vectors[hex_operand_index(form, "Os")] = gathered;
    hvx_form_run(form, &operands, &own->bus, arena);
}

// The vector that was loaded, and then the pointer's next value. Where the predicate fails, the
// vector is undef.
static Value access_result(const AccessRun *own, const HexForm *form, const HvxOperands *operands,
                           Term when) {
    const Shape *shape = own->node->shape;
    Value result = value_new(own->bus.terms, shape);
    for (const Field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (field->is_pointer) {
            result.lanes[field->first] = (Lane){operands->scalars[hex_operand_index(form, "Rx")],
                                                t_like(when, 0), own->origin};
            continue;
        }
        for (unsigned i = 0, bytes = field->width / 8; i < field->count; i++) {
            Lane lane = lane_of(
                vector_lane(operands->vectors[hex_operand_index(form, "Vd")], i, field->width));
            for (unsigned k = 0; k < bytes; k++)
                lane.poison = t_or(lane.poison, own->poisons[i * bytes + k]);
            result.lanes[i] =
                t_is_true(when) ? lane : lane_ite(when, lane, undef_lane(own->run, field->width));
        }
    }
    return result;
}

static Value run_access(Run *run, const Node *node) {
    const HvxIntrinsic *intrinsic = node->detail;
    const HexForm *form = intrinsic->form;
    g_autoptr(Arena) arena = arena_new();
    Term when = t_bool(run->terms, true), poisons[MAX_VECTOR_BYTES];
    AccessRun own = {.bus = {run->terms, load, store, .unknown = unknown, .assume = note_assumption,
                             .vector_bytes = intrinsic->vector_bytes, .reach = reach},
                     .run = run,
                     .node = node,
                     .loaded_poison = t_not(when),
                     .poisons = poisons};
    Value arguments[MAX_HEX_OPERANDS];
    unsigned count = intrinsic->argument_count;
    g_assert(count);
    int base = MAX(hex_operand_index(form, "Rt"), hex_operand_index(form, "Rx"));
    int data = MAX(hex_operand_index(form, "Vs"), hex_operand_index(form, "Vw"));
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = operand(run, node, i);
        bool is_data = data >= 0 && intrinsic->operands[i] == data;
        for (unsigned k = 0; k < arguments[i].shape->count; k++) {
            if (is_data)
                note_address_use(run, arguments[i].lanes[k].origin);
            else
                undefined_if_indefinite(run, arguments[i].lanes[k],
                                        "an address or a mask that is poison or undef");
        }
        own.data = is_data ? arguments[i] : own.data;
        if (intrinsic->operands[i] == base)
            go_through(&own, arguments, i);
    }
    HvxOperands operands = hvx_operands(intrinsic, arena, arguments);
    int offset = hex_operand_index(form, "s"), predicate = hex_operand_index(form, "Pv");
    Term address = operands.scalars[base], given = offset >= 0 ? operands.scalars[offset] : NULL;
    if (offset >= 0)
        operands.scalars[offset] =
            t_sdiv(given ? given : t_like(address, 0), t_like(address, intrinsic->vector_bytes));
    address = given && !form->operands[base].written ? t_add(address, given) : address;
    if (strstr(form->syntax, "vmem"))
        own.first_address = strstr(form->syntax, "vmemu")
                                ? address
                                : t_and(address, t_like(address, -(Bits)intrinsic->vector_bytes));
    if (predicate >= 0)
        when = t_xor(t_slice(operands.scalars[predicate], 0, 1),
                     t_like(when, strchr(form->syntax, '!') != NULL));
    hvx_form_run(form, &operands, &own.bus, arena);
    if (operands.gathered) {
        go_through(&own, arguments, 0);
        store_gathered(&own, arguments[0].lanes[0].bits, operands.gathered, arena);
    }
    return node->shape->count ? access_result(&own, form, &operands, when) : no_value(node);
}

// The arguments are the operands that are read, in the order of the syntax. A gather first takes
// the place for its result, and a masked store has no offset.
bool hvx_decode_access(HvxIntrinsic *intrinsic, Node *node) {
    const HexForm *form = intrinsic->form;
    if (strstr(form->syntax, "vgather"))
        intrinsic->operands[intrinsic->argument_count++] = -1;
    for (unsigned i = 0; i < form->operand_count; i++)
        if (form->operands[i].read && !(form->operands[i].immediate && strstr(form->syntax, "Qv")))
            intrinsic->operands[intrinsic->argument_count++] = (int)i;
    node->handler = run_access;
    return true;
}
