#include "verify/hexagon/hvx/intrinsics.h"

#include "verify/hexagon/isa/meaning.h"
#include "verify/term/node.h"

enum { WORD = 32 };

HvxOperands hvx_operands(const HvxIntrinsic *intrinsic, Arena *arena, const Value *arguments) {
    HvxOperands operands = {0};
    for (unsigned i = 0; i < intrinsic->argument_count; i++) {
        int index = intrinsic->operands[i];
        if (index < 0)
            continue;
        Value value = arguments[i];
        Term *lanes = ARENA_NEW(arena, Term, value.shape->count);
        for (unsigned k = 0; k < value.shape->count; k++)
            lanes[k] = value.lanes[k].bits;
        unsigned width = intrinsic->form->operands[index].width;
        if (width)
            operands.scalars[index] = t_zext(lanes[0], width);
        else
            operands.vectors[index] = vector_of(arena, lanes, value.shape->count);
    }
    return operands;
}

// The lanes of all results, in the order of the syntax.
static Term *run_form(const HvxIntrinsic *intrinsic, const Shape *shape, const Value *arguments,
                      HexBus *bus, Arena *arena) {
    const HexForm *form = intrinsic->form;
    HvxOperands operands = hvx_operands(intrinsic, arena, arguments);
    hvx_form_run(form, &operands, bus, arena);
    Term *lanes = ARENA_NEW(arena, Term, shape->count);
    const Field *field = shape->fields;
    for (unsigned i = 0; i < form->operand_count; i++) {
        for (unsigned k = 0; form->operands[i].written && k < field->count; k++)
            lanes[field->first + k] = operands.vectors[i]
                                          ? vector_lane(operands.vectors[i], k, field->width)
                                          : operands.scalars[i];
        field += form->operands[i].written;
    }
    return lanes;
}

// `poisons` has that of each variable.
static Term poison_of(Term part, GHashTable *poisons, Term none) {
    Term poison = t_is_const(part) ? none : term_map_get(poisons, part);
    if (poison)
        return poison;
    poison = none;
    for (unsigned i = 0; i < part->count; i++)
        poison = t_or(poison, poison_of(part->args[i], poisons, none));
    term_map_set(poisons, part, poison);
    return poison;
}

// A lane is poison if one that it is made from is. A second run, on variables, shows which those
// are. Constants stay, so that a permutation's controls pick as they do in the first.
static void spread_poison(Run *run, const HvxIntrinsic *intrinsic, const Value *arguments,
                          Value result) {
    g_autoptr(Terms) terms = terms_new(NULL);
    Arena *arena = terms_arena(terms);
    GHashTable *poisons = arena_table(arena, NULL, NULL);
    Value stand_ins[MAX_HEX_OPERANDS];
    for (unsigned i = 0, count = 0; i < intrinsic->argument_count; i++) {
        stand_ins[i] = value_new(terms, arguments[i].shape);
        for (unsigned k = 0; k < arguments[i].shape->count; k++) {
            Lane lane = arguments[i].lanes[k];
            Term *bits = &stand_ins[i].lanes[k].bits;
            if (t_is_const(lane.bits) && t_is_false(lane.poison)) {
                *bits = t_const(terms, t_width(lane.bits), t_value(lane.bits));
                continue;
            }
            *bits =
                t_var(terms, arena_printf(arena, "%u", count++), t_width(lane.bits), HINT_NOISE);
            term_map_set(poisons, *bits, lane.poison);
        }
    }
    HexBus bus = {.terms = terms, .vector_bytes = intrinsic->vector_bytes};
    const Term *lanes = run_form(intrinsic, result.shape, stand_ins, &bus, arena);
    for (unsigned i = 0; i < result.shape->count; i++)
        result.lanes[i].poison = poison_of(lanes[i], poisons, t_bool(run->terms, false));
}

static bool is_moved(const HvxIntrinsic *intrinsic, const Value *arguments, Term bits) {
    for (unsigned i = 0; i < intrinsic->argument_count; i++)
        for (unsigned k = 0; k < arguments[i].shape->count; k++)
            if (arguments[i].lanes[k].bits == bits)
                return true;
    return false;
}

static Value run_intrinsic(Run *run, const Node *node) {
    const HvxIntrinsic *intrinsic = node->detail;
    Value arguments[MAX_HEX_OPERANDS], result = value_new(run->terms, node->shape);
    Term has_origin = t_bool(run->terms, false);
    bool has_poison = false;
    for (unsigned i = 0; i < intrinsic->argument_count; i++) {
        arguments[i] = operand(run, node, i);
        for (unsigned k = 0; k < arguments[i].shape->count; k++) {
            Lane lane = arguments[i].lanes[k];
            has_poison |= !t_is_false(lane.poison);
            if (t_is(lane.origin, 0))
                continue;
            note_address_use(run, lane.origin);
            has_origin = t_or(has_origin, t_not(t_is_zero(lane.origin)));
        }
    }
    g_autoptr(Arena) arena = arena_new();
    HexBus bus = {.terms = run->terms,
                  .vector_bytes = intrinsic->vector_bytes,
                  .qfloat = run->setting->refuting ? QFLOAT_AS_IEEE : QFLOAT_OPAQUE};
    const Term *lanes = run_form(intrinsic, node->shape, arguments, &bus, arena);
    for (unsigned i = 0; i < node->shape->count; i++) {
        result.lanes[i] = lane_of(lanes[i]);
        result.lanes[i].origin =
            t_ite(has_origin, t_like(lanes[i], ORIGIN_ANY), result.lanes[i].origin);
    }
    if (has_poison)
        spread_poison(run, intrinsic, arguments, result);
    for (unsigned i = 0; i < node->shape->count; i++)
        if (t_has_undef(lanes[i]) && !is_moved(intrinsic, arguments, lanes[i]))
            result.lanes[i] = lane_mixed(run, result.lanes[i]);
    return result;
}

bool hvx_mixes_own_lanes(const Node *node) {
    return node->handler == run_intrinsic;
}

// Masks of different lengths share a register, with one bit or several for a lane. A lane whose
// bits differ is no value of its type.
static Value run_mask_cast(Run *run, const Node *node) {
    Value from = operand(run, node, 0), result = value_new(run->terms, node->shape);
    unsigned count = node->shape->count, share = MAX(from.shape->count / count, 1);
    for (unsigned i = 0; i < count; i++) {
        const Lane *bits = &from.lanes[i * from.shape->count / count];
        result.lanes[i] = bits[0];
        for (unsigned k = 1; k < share; k++)
            result.lanes[i].poison = t_or(t_or(result.lanes[i].poison, bits[k].poison),
                                          t_xor(bits[0].bits, bits[k].bits));
    }
    return result;
}

// The high words of the products, and then the low ones. The name has the factors' signs.
static Value run_product_parts(Run *run, const Node *node) {
    const char *signs = node->detail;
    Value a = operand(run, node, 0), b = operand(run, node, 1);
    Value result = value_new(run->terms, node->shape);
    for (unsigned i = 0, count = a.shape->count; i < count; i++) {
        Term product = t_mul(t_extend(a.lanes[i].bits, 2 * WORD, signs[0] == 's'),
                             t_extend(b.lanes[i].bits, 2 * WORD, signs[1] == 's'));
        Term poison = t_or(a.lanes[i].poison, b.lanes[i].poison);
        result.lanes[i] = lane_poisoned(t_slice(product, WORD, WORD), poison);
        result.lanes[count + i] = lane_poisoned(t_slice(product, 0, WORD), poison);
    }
    return result;
}

static const Shape *argument_shape(Function *function, const Node *node, unsigned index) {
    return program_shape(function->program, LLVMTypeOf(LLVMGetOperand(node->value, index)));
}

static bool decode_without_form(Function *function, Node *node, const char *name) {
    const Shape *from = argument_shape(function, node, 0);
    if (g_str_equal(name, "pred_typecast")) {
        node->handler = run_mask_cast;
        return from->widths[0] == 1 && node->shape->widths[0] == 1 &&
               !(MAX(from->count, node->shape->count) % MIN(from->count, node->shape->count));
    }
    node->handler = run_product_parts;
    node->detail = arena_printf(function->arena, "%s", name + strlen("vmpy"));
    return from->widths[0] == WORD;
}

static bool suits(const Field *field, SlotKind kind, unsigned vector_bytes) {
    if (!slot_is_hvx(kind))
        return field->count == 1;
    if (kind == SLOT_VECTOR_PREDICATE)
        return field->width == 1 && field->count == vector_bytes;
    return field->width >= 8 && field->bytes == (kind == SLOT_VECTOR_PAIR ? 2 : 1) * vector_bytes;
}

// The arguments are the operands that are read, in the order of the syntax.
static bool map_operands(HvxIntrinsic *intrinsic, const Node *node) {
    const HexForm *form = intrinsic->form;
    unsigned results = 0;
    for (unsigned i = 0; i < form->operand_count; i++) {
        if (form->operands[i].read)
            intrinsic->operands[intrinsic->argument_count++] = (int)i;
        if (!form->operands[i].written)
            continue;
        if (results == node->shape->field_count ||
            !suits(&node->shape->fields[results], form->meaning->operands[i]->kind,
                   intrinsic->vector_bytes))
            return false;
        results++;
    }
    return results == node->shape->field_count && !meaning_find(form->meaning, STATEMENT_GUARD);
}

static bool has_types_of_form(const HvxIntrinsic *intrinsic, Function *function, Node *node) {
    if (LLVMGetNumArgOperands(node->value) != intrinsic->argument_count)
        return false;
    for (unsigned i = 0; i < intrinsic->argument_count; i++) {
        int index = intrinsic->operands[i];
        if (index < 0)
            continue;
        const Slot *slot = intrinsic->form->meaning->operands[index];
        const Shape *shape = argument_shape(function, node, i);
        if (shape->field_count != 1 || !suits(shape->fields, slot->kind, intrinsic->vector_bytes))
            return false;
        if (slot->kind != SLOT_IMMEDIATE)
            continue;
        // An access counts bytes, where its instruction counts vectors.
        LLVMValueRef argument = LLVMGetOperand(node->value, i);
        int32_t unit = slot->name[0] == 's' ? (int32_t)intrinsic->vector_bytes : 1;
        int32_t value = LLVMIsAConstantInt(argument) ? (int32_t)constant_bits(argument) : 0;
        // LLVM puts a long distance to align by in a register.
        if (LLVMIsAConstantInt(argument) && value % unit == 0 &&
            (hex_immediate_fits(intrinsic->form, index, value / unit) ||
             strstr(intrinsic->form->syntax, "align(")))
            continue;
        node->problem = "an intrinsic's operand that is out of range";
        function->misuses_intrinsic = true;
    }
    return true;
}

bool hvx_intrinsic_decode(Function *function, Node *node, const char *name) {
    static const char *const ALIASES[][2] = {{"vmaskedstoreq", "vS32b_qpred_ai"},
                                             {"vmaskedstorenq", "vS32b_nqpred_ai"},
                                             {"vmaskedstorentq", "vS32b_nt_qpred_ai"},
                                             {"vmaskedstorentnq", "vS32b_nt_nqpred_ai"}};
    bool is_long = g_str_has_suffix(name, ".128B");
    g_autofree char *opcode =
        g_strdelimit(g_strndup(name, strlen(name) - (is_long ? strlen(".128B") : 0)), ".", '_');
    if (node->shape->problem)
        return false;
    if (g_str_equal(opcode, "pred_typecast") || g_str_has_suffix(opcode, "_parts"))
        return decode_without_form(function, node, opcode);
    HvxIntrinsic *intrinsic = ARENA_NEW(function->arena, HvxIntrinsic, 1);
    intrinsic->vector_bytes = is_long ? MAX_VECTOR_BYTES : MAX_VECTOR_BYTES / 2;
    intrinsic->form = hvx_form_named(opcode);
    for (size_t i = 0; i < G_N_ELEMENTS(ALIASES); i++)
        if (g_str_equal(opcode, ALIASES[i][0]))
            intrinsic->form = hvx_form_named(ALIASES[i][1]);
    if (!intrinsic->form)
        return false;
    node->detail = intrinsic;
    node->handler = run_intrinsic;
    const HexMeaning *meaning = intrinsic->form->meaning;
    return (meaning->loads || meaning->stores ? hvx_decode_access(intrinsic, node)
                                              : map_operands(intrinsic, node)) &&
           has_types_of_form(intrinsic, function, node);
}
