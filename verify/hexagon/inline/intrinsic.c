#include "verify/hexagon/inline/intrinsic.h"

#include "verify/hexagon/inline/prototype.h"
#include "verify/hexagon/isa/meaning.h"

// What other threads, devices and caches can tell of an instruction. A locked access reaches only
// what its pointer does.
static const struct UnseenEffect {
    const char *mnemonic;
    bool reads, writes;
} UNSEEN_EFFECTS[] = {
    {"_locked(", true, true},   {"dcinva(", true, true},    {"dccleaninva(", true, true},
    {"dccleana(", true, false}, {"l2fetch(", false, false},
};

static const struct UnseenEffect *unseen_effect(const HexMeaning *meaning) {
    for (size_t i = 0; i < G_N_ELEMENTS(UNSEEN_EFFECTS); i++)
        if (strstr(meaning->syntax, UNSEEN_EFFECTS[i].mnemonic))
            return &UNSEEN_EFFECTS[i];
    return NULL;
}

bool has_unseen_effect(const HexMeaning *meaning) {
    return unseen_effect(meaning);
}

static Term argument_term(const Intrinsic *intrinsic, const Term *inputs, unsigned index) {
    const HexOperand *operand = &intrinsic->form->operands[intrinsic->arguments[index]];
    if (operand->immediate)
        return t_like(inputs[index], constant_bits(intrinsic->fragment.inputs[index].value));
    return t_zext(inputs[index], operand->width);
}

// The circ intrinsics set no CS register, so their buffer must be one that its alignment bounds.
static void forbid_start_register(HexBus *bus, Term modifier) {
    enum { LENGTH_BITS = 17, K_AT = 24, K_BITS = 4, LEAST_LENGTH = 4 };
    Term length = t_slice(modifier, 0, LENGTH_BITS);
    bus->fault(bus,
               t_and(t_is_zero(t_slice(modifier, K_AT, K_BITS)),
                     t_uge(length, t_like(length, LEAST_LENGTH))),
               "a circular access that needs the start of its buffer, and has none");
}

static unsigned loaded_width(const HexForm *form) {
    return 8 << form->meaning->operands[hex_operand_index(form, "s")]->scale;
}

static void execute(const Fragment *fragment, const Term *inputs, Term *outputs, HexBus *bus) {
    const Intrinsic *intrinsic = (const Intrinsic *)fragment;
    const HexForm *form = intrinsic->form;
    Term operands[MAX_HEX_OPERANDS] = {0}, registers[HEX_REGISTER_COUNT] = {0};
    for (int i = 0; i < (int)fragment->input_count; i++)
        if (i != intrinsic->start_argument && i != intrinsic->target_argument)
            operands[intrinsic->arguments[i]] = argument_term(intrinsic, inputs, i);
    if (intrinsic->start_argument >= 0) {
        registers[HEX_CS0] = inputs[intrinsic->start_argument];
    } else if (strstr(form->syntax, ":circ")) {
        registers[HEX_CS0] = t_const(bus->terms, POINTER_WIDTH, 0);
        forbid_start_register(bus, operands[hex_operand_index(form, "Mu")]);
    }
    hex_form_run(form, operands, registers, bus);
    int target = intrinsic->target_argument;
    if (target >= 0)
        bus->store(bus, t_bool(bus->terms, true), inputs[target],
                   t_zext(operands[intrinsic->arguments[target]], loaded_width(form)));
    // A predicate is passed as a word.
    for (unsigned i = 0; i < fragment->output_count; i++) {
        Term result = operands[intrinsic->results[i]];
        outputs[i] = t_zext(result, MAX(t_width(result), 32));
    }
}

static Value run_instruction(Run *run, const Node *node) {
    const Fragment *fragment = node->detail;
    Lane inputs[MAX_HEX_OPERANDS];
    for (unsigned i = 0; i < fragment->input_count; i++)
        inputs[i] = scalar_operand(run, node, i);
    Value result = value_new(run->terms, node->shape);
    fragment_run(fragment, run, node, inputs, result.lanes);
    return node->shape->count ? result : no_value(node);
}

static Value run_event(Run *run, const Node *node) {
    const Intrinsic *intrinsic = node->detail;
    const struct UnseenEffect *effect = unseen_effect(intrinsic->form->meaning);
    const HexMeaning *meaning = intrinsic->form->meaning;
    if (run->function->has_atomics && (meaning->loads || meaning->stores)) {
        note_condition(run, run->behaviour->gaps, t_bool(run->terms, true),
                       "a locked intrinsic beside atomic operations");
        g_clear_pointer(&run->path, path_free);
        return no_value(node);
    }
    Event event = inline_event_new(run, node, value_name(LLVMGetCalledValue(node->value)));
    event.effects = effects_of_call(run, &event);
    event.effects.reads = effect->reads ? event.effects.reads : reach_nothing(run);
    event.effects.writes = effect->writes ? event.effects.writes : reach_nothing(run);
    event.effects.frees = t_bool(run->terms, false);
    if (node->shape->count && meaning->stores) {
        Lane *stored = &event.result.lanes[0];
        stored->bits = t_zext(t_sext(t_slice(stored->bits, 0, 1), 8), node->shape->widths[0]);
    }
    return inline_event_note(run, &event);
}

const Intrinsic *intrinsic_of(const Function *function, const Event *event) {
    const Node *node = g_hash_table_lookup(function->nodes, event->holder);
    return node && node->handler == run_event ? node->detail : NULL;
}

// Returns how many arguments there are.
static unsigned map_operands(Intrinsic *intrinsic, const Prototype *prototype) {
    const HexForm *form = intrinsic->form;
    g_auto(GStrv) names = g_strsplit(prototype->arguments, " ", 0);
    unsigned count = 0;
    for (; names[count]; count++) {
        bool is_target = names[count][0] == '*';
        intrinsic->arguments[count] = hex_operand_index(form, names[count] + is_target);
        if (is_target)
            intrinsic->target_argument = count;
        if (g_str_equal(names[count], "CS"))
            intrinsic->start_argument = count;
    }
    int target = intrinsic->target_argument;
    for (int i = 0; i < (int)form->operand_count; i++)
        if (form->operands[i].written && (target < 0 || intrinsic->arguments[target] != i))
            intrinsic->results[intrinsic->fragment.output_count++] = i;
    return count;
}

static bool has_types_of_form(Intrinsic *intrinsic, Function *function, const Node *node) {
    Fragment *fragment = &intrinsic->fragment;
    const HexOperand *operands = intrinsic->form->operands;
    bool matches = LLVMGetNumArgOperands(node->value) == fragment->input_count &&
                   node->shape->count == fragment->output_count;
    for (int i = 0; matches && i < (int)fragment->input_count; i++) {
        LLVMValueRef argument = LLVMGetOperand(node->value, i);
        const Shape *shape = program_shape(function->program, LLVMTypeOf(argument));
        bool is_address = i == intrinsic->start_argument || i == intrinsic->target_argument;
        if (!is_address && intrinsic->arguments[i] < 0)
            return false;
        unsigned width = is_address ? 32 : MAX(operands[intrinsic->arguments[i]].width, 32);
        fragment->inputs[i] = (struct FragmentInput){width, argument};
        matches = shape->count == 1 && shape->widths[0] == width;
    }
    for (unsigned i = 0; matches && i < fragment->output_count; i++)
        matches = node->shape->widths[i] == MAX(operands[intrinsic->results[i]].width, 32);
    return matches;
}

static bool has_good_immediates(const Intrinsic *intrinsic) {
    for (unsigned i = 0; i < intrinsic->fragment.input_count; i++) {
        int index = intrinsic->arguments[i];
        LLVMValueRef argument = intrinsic->fragment.inputs[i].value;
        if (index >= 0 && intrinsic->form->operands[index].immediate &&
            !(LLVMIsAConstantInt(argument) &&
              hex_immediate_fits(intrinsic->form, index, (int32_t)constant_bits(argument))))
            return false;
    }
    return true;
}

bool intrinsic_decode(Function *function, Node *node, const char *name) {
    const Prototype *prototype = prototype_find(name);
    const HexForm *form = prototype ? hex_form(prototype->syntax) : NULL;
    if (!form)
        return false;
    Intrinsic *intrinsic = ARENA_NEW(function->arena, Intrinsic, 1);
    *intrinsic = (Intrinsic){
        .fragment.execute = execute, .form = form, .start_argument = -1, .target_argument = -1};
    intrinsic->fragment.input_count = map_operands(intrinsic, prototype);
    if (!has_types_of_form(intrinsic, function, node))
        return false;
    node->detail = intrinsic;
    node->handler = has_unseen_effect(form->meaning) ? run_event : run_instruction;
    function->has_inline_events |= node->handler == run_event;
    if (has_good_immediates(intrinsic))
        return fragment_analyse(&intrinsic->fragment, function->arena);
    node->problem = "an intrinsic's operand that is out of range";
    function->misuses_intrinsic = true;
    return true;
}
