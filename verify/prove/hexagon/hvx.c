// HVX's instructions for the prover, a lane at a time.
#include "verify/hexagon/hvx/form.h"
#include "verify/hexagon/hvx/qfloat.h"
#include "verify/prove/hexagon/operands.h"
#include "verify/prove/meaning/machine.h"

enum { WORD_BYTES = 4 };

// The model makes a vector access in pieces. They are joined again, as the DAG has one access.
typedef struct VectorBus {
    Bus scalar;
    Term address;    // of the whole vector
    unsigned done;   // bytes
    NodeValue *data; // that is stored
} VectorBus;

// If the source's only access is as long, any other address is a fault. The source's can then stand
// for the machine's, which makes the bytes of the two sides the same terms.
static Term likely_address(const Execution *execution, Term when, Term address, bool stores) {
    RuleRun *rule_run = execution->rule_run;
    const GArray *accesses = rule_run->source.memory_accesses;
    if (execution->side == &rule_run->source || accesses->len != 1 || t_is_const(address))
        return address;
    const MemoryAccess *own = &g_array_index(accesses, MemoryAccess, 0);
    if (own->bytes != rule_run->vector_bytes || t_width(own->address) != t_width(address))
        return address;
    rule_run_violation(rule_run, "access", t_and(when, t_ne(address, own->address)), address,
                       "the code %s another vector than the source, at",
                       stores ? "writes" : "reads");
    return own->address;
}

static Term load_piece(HexBus *bus, Term when, Term address, unsigned bytes) {
    VectorBus *own = (VectorBus *)bus;
    const Execution *execution = own->scalar.execution;
    if (!own->done) {
        own->address = likely_address(execution, when, address, false);
        MemoryAccess whole = {.when = when, .address = own->address, .bytes = bus->vector_bytes};
        g_array_append_val(execution->side->memory_accesses, whole);
    }
    Lane loaded[sizeof(uint64_t)];
    for (unsigned i = 0; i < bytes; i++)
        loaded[i] =
            side_byte(execution->rule_run, execution->side, t_offset(own->address, own->done++));
    return lanes_slice(loaded, 0, 8 * bytes).bits;
}

static void store_piece(HexBus *bus, Term when, Term address, Term value) {
    VectorBus *own = (VectorBus *)bus;
    const Execution *execution = own->scalar.execution;
    if (!own->done) {
        own->data = value_blank(bus->terms, (Type){TYPE_INTEGER, 8, bus->vector_bytes, false});
        MemoryAccess whole = {.when = when,
                              .address = likely_address(execution, when, address, true),
                              .bytes = bus->vector_bytes,
                              .stored = own->data};
        g_array_append_val(execution->side->memory_accesses, whole);
    }
    for (unsigned low = 0; low < t_width(value); low += 8)
        own->data->lanes[own->done++] = lane_of(t_slice(value, low, 8));
}

// A masked store needs its page even if it stores nothing. That is noted as a store of no bytes.
static void reach(HexBus *bus, Term when, Term address, const Term *enabled) {
    if (!enabled)
        return;
    Execution *execution = ((Bus *)bus)->execution;
    RuleRun *rule_run = execution->rule_run;
    bus->store = hexagon_bus(execution).bus.store;
    MemoryAccess mark = {.when = t_like(when, 0),
                         .address = address,
                         .stored = value_scalar(address, FORM_REGISTER),
                         .is_part = true};
    g_array_append_val(execution->side->memory_accesses, mark);
    Term is_written = t_like(when, 0);
    FOR_EACH (MemoryAccess, own, rule_run->source.memory_accesses) {
        Term start = t_and(t_zext(own->address, 32), t_like(address, -(Bits)bus->vector_bytes));
        if (own->stored)
            is_written =
                t_or(is_written, t_and(own->bytes ? own->when : when, t_eq(start, address)));
    }
    if (execution->side != &rule_run->source)
        rule_run_doubt(rule_run, t_and(when, t_not(is_written)),
                       "whether the page of a masked store can be written");
}

// What a register keeps where a predicate fails. The n-th on each side is the same.
static Term kept_bits(HexBus *bus, G_GNUC_UNUSED const char *what, unsigned width) {
    const Execution *execution = ((Bus *)bus)->execution;
    const char *name =
        arena_printf(execution->rule_run->arena, "kept%u.%u", width, execution->side->kept_count++);
    return t_var(bus->terms, name, width, HINT_NOISE);
}

static Type register_type(const RuleRun *rule_run, SlotKind kind, unsigned lane_bits) {
    unsigned bytes = rule_run->vector_bytes * (kind == SLOT_VECTOR_PAIR ? 2 : 1);
    return kind == SLOT_VECTOR_PREDICATE
               ? (Type){TYPE_INTEGER, 1, bytes, false}
               : (Type){TYPE_INTEGER, lane_bits, 8 * bytes / lane_bits, false};
}

// In the lanes that it has, if those are whole bytes.
static const NodeValue *vector_input(Execution *execution, unsigned input, SlotKind kind) {
    const NodeValue *value = execution->inputs[input];
    unsigned bits = value->type.bits;
    execution_needs(execution, input, false);
    return register_content(
        execution->rule_run, value,
        register_type(execution->rule_run, kind, bits == 16 || bits == 32 ? bits : 8), NULL);
}

static const Vector *vector_from(Arena *arena, const NodeValue *value) {
    Term *lanes = ARENA_NEW(arena, Term, value->type.lanes);
    for (unsigned i = 0; i < value->type.lanes; i++)
        lanes[i] = value->lanes[i].bits;
    return vector_of(arena, lanes, value->type.lanes);
}

// In the widest lanes that are each made of one term, so that none is cut up and joined again.
static const NodeValue *value_from(RuleRun *rule_run, const Vector *vector, SlotKind kind) {
    unsigned bytes = WORD_BYTES;
    for (unsigned i = 1; i < vector->count; i++) {
        Cell cell = vector->cells[i], before = vector->cells[i - 1];
        while (i % bytes && (cell.whole != before.whole || cell.low != before.low + 8))
            bytes /= 2;
    }
    NodeValue *value = value_blank(rule_run->terms, register_type(rule_run, kind, 8 * bytes));
    for (unsigned i = 0; i < value->type.lanes; i++)
        value->lanes[i] = lane_of(vector_lane(vector, i, value->type.bits));
    return value;
}

// TableGen's offset counts bytes, and the form's counts vectors. A frame index takes any offset.
static void scale_offset(const HexForm *form, HvxOperands *operands, unsigned vector_bytes) {
    for (unsigned i = 1; i < form->operand_count; i++) {
        Term *offset = &operands->scalars[i], *base = offset - 1;
        if (!form->operands[i].immediate)
            continue;
        if (form->operands[i - 1].written) {
            *offset = t_ashr(*offset, t_like(*offset, bits_trailing_zeros(vector_bytes)));
        } else {
            *base = t_add(*base, *offset);
            *offset = t_like(*offset, 0);
        }
    }
}

static bool has_qfloat(const HexForm *form) {
    return strstr(form->syntax, ".qf");
}

// See docs/hvx.md. A refutation must stand whichever way the chip rounds.
static QfloatMode qfloat_mode(const RuleRun *rule_run) {
    if (!rule_run->unread_favours_rule)
        return QFLOAT_OPAQUE;
    return terms_inputs(rule_run->terms) ? QFLOAT_NEAR : QFLOAT_AS_IEEE;
}

static bool has_length(Execution *execution) {
    if (!execution->rule_run->vector_bytes)
        rule_run_refuse(execution->rule_run, "%s in a rule that does not fix HVX's length",
                        execution->instruction->name);
    return !rule_run_stopped(execution->rule_run);
}

// Whether the rule does nothing but give an intrinsic's arguments, in order, to its namesake.
static bool only_names_instruction(const Variant *variant) {
    const PatternNode *source = variant->source, *result = variant->result;
    bool is_so = source->kind == NODE_INTRINSIC && result->kind == NODE_INSTRUCTION &&
                 source->instruction &&
                 source->instruction->record == result->instruction->record &&
                 source->child_count == result->child_count;
    for (unsigned i = 0; is_so && i < source->child_count; i++) {
        const PatternNode *given = source->children[i], *taken = result->children[i];
        is_so = (given->kind == NODE_VALUE || node_is_constant(given)) &&
                taken->kind == NODE_VALUE && node_find(source, taken->name) == given;
    }
    return is_so;
}

// The two sides of such a rule agree whatever the instruction computes, so it need not be run.
static void give_any_results(Execution *execution) {
    RuleRun *rule_run = execution->rule_run;
    const PatternNode *source = rule_run->variant->source;
    for (unsigned i = 0; i < MIN(execution->instruction->output_count, source->result_count); i++) {
        NodeValue *value = value_blank(rule_run->terms, source->types[i]);
        for (unsigned k = 0; k < type_lane_count(value->type); k++)
            value->lanes[k] =
                lane_of(t_var(rule_run->terms, arena_printf(rule_run->arena, "result %u.%u", i, k),
                              value->type.bits, HINT_NOISE));
        execution->outputs[i] = register_image(rule_run, value);
    }
}

bool hvx_is_opaque(const Instruction *instruction) {
    Record record = instruction->record;
    bool is_so = g_str_has_prefix(instruction->name, "V6_") && instruction->output_count &&
                 !json_array_size(json_object_get(record, "Pattern")) &&
                 !record_integer(record, "mayLoad", 0) && !record_integer(record, "mayStore", 0);
    for (unsigned i = 0; i < instruction->input_count; i++)
        is_so &= record_is(instruction->inputs[i].record, "RegisterClass");
    return is_so;
}

void hvx_run_opaque(Execution *execution) {
    if (!only_names_instruction(execution->rule_run->variant)) {
        rule_run_refuse(execution->rule_run, "%s", execution->instruction->name);
        return;
    }
    for (unsigned i = 0; i < execution->instruction->input_count; i++)
        execution_needs(execution, i, false);
    rule_run_assume(execution->rule_run, "%s is a function of its operands",
                    execution->instruction->name);
    give_any_results(execution);
}

bool hvx_stands_alone(const HexForm *form) {
    return !strstr(form->syntax, "tmp") && !strstr(form->syntax, "scatter_release");
}

void hvx_run(Execution *execution, const Layout *layout) {
    RuleRun *rule_run = execution->rule_run;
    const Instruction *instruction = execution->instruction;
    const HexForm *form = layout->form;
    HvxOperands operands = {0};
    for (unsigned i = 0; i < instruction->input_count && has_length(execution); i++) {
        int index = layout->inputs[i];
        SlotKind kind = form->meaning->operands[index]->kind;
        const NodeValue *value = slot_is_hvx(kind) ? vector_input(execution, i, kind) : NULL;
        if (value)
            operands.vectors[index] = vector_from(rule_run->arena, value);
        else if (!slot_is_hvx(kind))
            operands.scalars[index] = hexagon_scalar_operand(execution, layout, i);
    }
    if (!has_length(execution))
        return;
    if (!form->meaning->loads && !form->meaning->stores && !terms_inputs(rule_run->terms) &&
        only_names_instruction(rule_run->variant)) {
        give_any_results(execution);
        return;
    }
    VectorBus own = {.scalar = hexagon_bus(execution)};
    HexBus *bus = &own.scalar.bus;
    bus->unknown = kept_bits;
    bus->qfloat = qfloat_mode(rule_run);
    if (has_qfloat(form))
        rule_run->inexact = QFLOAT_DOUBT;
    if (strstr(form->syntax, "vmem")) {
        scale_offset(form, &operands, rule_run->vector_bytes);
        bus->load = load_piece;
        bus->store = store_piece;
        bus->reach = reach;
    }
    hvx_form_run(form, &operands, bus, rule_run->arena);
    for (unsigned i = 0; i < instruction->output_count; i++) {
        int index = layout->outputs[i];
        SlotKind kind = form->meaning->operands[index]->kind;
        execution->outputs[i] = slot_is_hvx(kind)
                                    ? value_from(rule_run, operands.vectors[index], kind)
                                    : value_scalar(operands.scalars[index], FORM_REGISTER);
    }
}

typedef struct Pseudo {
    const char *name;
    unsigned input_count;
    const NodeValue *(*run)(Execution *execution, const struct Pseudo *pseudo);
    SlotKind kind;      // of its result
    unsigned lane_bits; // likewise
    bool variant;
} Pseudo;

static const NodeValue *filled(RuleRun *rule_run, const Pseudo *pseudo, Term bits) {
    NodeValue *value =
        value_blank(rule_run->terms, register_type(rule_run, pseudo->kind, pseudo->lane_bits));
    for (unsigned i = 0; i < value->type.lanes; i++)
        value->lanes[i] = lane_of(t_zext(bits, value->type.bits));
    return value;
}

// Ones for a variant, else zeros.
static const NodeValue *uniform(Execution *execution, const Pseudo *pseudo) {
    return filled(execution->rule_run, pseudo, t_bool(execution->rule_run->terms, pseudo->variant));
}

// Of an immediate for a variant, else of a register.
static const NodeValue *splat(Execution *execution, const Pseudo *pseudo) {
    const NodeValue *value = execution->inputs[0];
    execution_needs(execution, 0, pseudo->variant);
    if (!pseudo->variant || !value->lanes || value->type.lanes)
        value = register_content(execution->rule_run, value, type_integer(32), NULL);
    return value ? filled(execution->rule_run, pseudo, t_sext(value_bits(value), 32)) : NULL;
}

static const NodeValue *selection(Execution *execution, const Pseudo *pseudo) {
    execution_needs(execution, 0, false);
    const NodeValue *given = execution->inputs[0];
    const NodeValue *condition =
        given->form == FORM_CONSTANT
            ? given
            : register_content(execution->rule_run, given, type_integer(1), NULL);
    const NodeValue *then = vector_input(execution, 1, pseudo->kind);
    const NodeValue *otherwise = vector_input(execution, 2, pseudo->kind);
    if (rule_run_stopped(execution->rule_run))
        return NULL;
    NodeValue *value = value_recast(otherwise, then->type);
    for (unsigned i = 0; i < value->type.lanes; i++)
        value->lanes[i] =
            lane_ite(t_slice(condition->lanes[0].bits, 0, 1), then->lanes[i], value->lanes[i]);
    return value;
}

static const Pseudo PSEUDOS[] = {
    {"PS_qtrue", 0, uniform, SLOT_VECTOR_PREDICATE, 1, true},
    {"PS_qfalse", 0, uniform, SLOT_VECTOR_PREDICATE, 1, false},
    {"PS_vdd0", 0, uniform, SLOT_VECTOR_PAIR, 32, false},
    {"PS_vsplatib", 1, splat, SLOT_VECTOR, 8, true},
    {"PS_vsplatih", 1, splat, SLOT_VECTOR, 16, true},
    {"PS_vsplatiw", 1, splat, SLOT_VECTOR, 32, true},
    {"PS_vsplatrb", 1, splat, SLOT_VECTOR, 8, false},
    {"PS_vsplatrh", 1, splat, SLOT_VECTOR, 16, false},
    {"PS_vsplatrw", 1, splat, SLOT_VECTOR, 32, false},
    {"PS_vselect", 3, selection, SLOT_VECTOR, 0, false},
    {"PS_wselect", 3, selection, SLOT_VECTOR_PAIR, 0, false},
};

static const Pseudo *pseudo_of(const Instruction *instruction) {
    for (size_t i = 0; i < G_N_ELEMENTS(PSEUDOS); i++)
        if (g_str_equal(PSEUDOS[i].name, instruction->name) &&
            PSEUDOS[i].input_count == instruction->input_count)
            return &PSEUDOS[i];
    return NULL;
}

bool hvx_is_pseudo(const Instruction *instruction) {
    return pseudo_of(instruction);
}

void hvx_run_pseudo(Execution *execution) {
    const Pseudo *pseudo = pseudo_of(execution->instruction);
    if (has_length(execution))
        execution->outputs[0] = pseudo->run(execution, pseudo);
}
