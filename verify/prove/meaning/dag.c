// Walks a tree: its leaves, names and complex patterns. The tables give the nodes their meaning.
#include "verify/prove/meaning/machine.h"

static const char *const SYMBOLS[] = {"ISD::TargetGlobalAddress",
                                      "ISD::TargetGlobalTLSAddress",
                                      "ISD::TargetExternalSymbol",
                                      "ISD::TargetBlockAddress",
                                      "ISD::TargetConstantPool",
                                      "ISD::TargetJumpTable",
                                      "ISD::BasicBlock",
                                      "ISD::MCSymbol",
                                      "ISD::GlobalAddress",
                                      "ISD::GlobalTLSAddress",
                                      "ISD::ExternalSymbol",
                                      "ISD::BlockAddress",
                                      "ISD::ConstantPool",
                                      "ISD::JumpTable",
                                      NULL};

// These hold a mask or address spaces beside their operands, so two of them need not agree.
static const char *const WITH_HIDDEN_OPERANDS[] = {"ISD::VECTOR_SHUFFLE", "ISD::ADDRSPACECAST",
                                                   NULL};

PatternRun pattern_run_of(RuleRun *rule_run, const PatternNode *root, const Instruction *defined) {
    Side *side = defined ? &rule_run->machine : &rule_run->source;
    return (PatternRun){.rule_run = rule_run,
                        root,
                        defined,
                        side,
                        defined && rule_run->unread_favours_rule ? &rule_run->pattern_chooser
                                                                 : &side->chooser,
                        arena_table(rule_run->arena, g_str_hash, g_str_equal),
                        arena_table(rule_run->arena, NULL, NULL)};
}

// The instruction may do anything there, the right thing included.
static void leave_open(PatternRun *pattern, Term where) {
    RuleRun *rule_run = pattern->rule_run;
    Term is_wrong = rule_run_open(rule_run, pattern->defined, where, 1);
    rule_run->matches = t_and(rule_run->matches, t_or(t_not(where), is_wrong));
}

// Such a predicate describes the instruction's field, and not just what the Pattern covers.
static bool is_operand_type(const Instruction *instruction, const char *label) {
    bool found = false;
    for (unsigned i = 0; i < instruction->input_count; i++)
        found |= g_str_equal(record_label(instruction->inputs[i].record), label);
    return found;
}

void pattern_require(PatternRun *pattern, Term condition, const char *label) {
    RuleRun *rule_run = pattern->rule_run;
    if (!pattern->defined) {
        rule_run->matches = t_and(rule_run->matches, condition);
        return;
    }
    if (pattern->undoes_transform || !is_operand_type(pattern->defined, label))
        leave_open(pattern, t_not(condition));
    rule_run_violation(rule_run, "operand", t_not(condition), NULL,
                       "an operand of %s is outside its %s", pattern->defined->name, label);
}

void pattern_undefined_if(PatternRun *pattern, Term condition) {
    RuleRun *rule_run = pattern->rule_run;
    if (!pattern->defined) {
        rule_run->undefined = t_or(rule_run->undefined, condition);
        return;
    }
    leave_open(pattern, condition);
    rule_run_violation(rule_run, "trap", condition, NULL, "%s is undefined on its operands",
                       pattern->defined->name);
}

NodeValue *pattern_settle(PatternRun *pattern, const NodeValue *value) {
    NodeValue *settled = value_in_form(value, value->form);
    settled->lanes = ARENA_NEW(pattern->rule_run->arena, Lane, type_lane_count(value->type));
    for (unsigned i = 0; i < type_lane_count(value->type); i++) {
        Lane lane = value->lanes[i];
        Term open =
            rule_run_open(pattern->rule_run, pattern->defined, lane.poison, value->type.bits);
        settled->lanes[i] = lane_of(t_ite(lane.poison, open, lane.bits));
    }
    return settled;
}

Term pattern_any_extend(PatternRun *pattern, Term bits, unsigned width) {
    if (width <= t_width(bits))
        return t_zext(bits, width);
    Terms *terms = t_owner(bits);
    unsigned added = width - t_width(bits);
    Term high = choose(pattern->chooser, t_bool(terms, true), t_const(terms, added, 0));
    Guess signs = {high, t_sext(t_sign(bits), added)};
    if (pattern->chooser == &pattern->rule_run->source.chooser)
        g_array_append_val(pattern->rule_run->second_guesses, signs);
    return t_concat(high, bits);
}

bool node_is_symbol(const PatternNode *node) {
    return node->kind == NODE_OPERATION && g_strv_contains(SYMBOLS, node->opcode);
}

bool node_is_frame_index(const PatternNode *node) {
    return node_is(node, "ISD::FrameIndex") || node_is(node, "ISD::TargetFrameIndex");
}

static OperandForm leaf_form(const PatternNode *node) {
    if (node_is_frame_index(node))
        return FORM_FRAME;
    if (node_is(node, "ISD::Constant") || node_is(node, "ISD::ConstantFP"))
        return FORM_CONSTANT;
    if (node->kind == NODE_OPERATION)
        return FORM_IMMEDIATE;
    // An Operand as a leaf is there to pass on what the lowering made, which may be either.
    return record_is(node->record, "Operand") ? FORM_CONSTANT : FORM_REGISTER;
}

Type leaf_type(const PatternNode *node) {
    return node->type.kind == TYPE_OTHER ? type_integer(32) : node->type;
}

const char *leaf_input_name(const RuleRun *rule_run, const char *name, unsigned lane) {
    return arena_printf(rule_run->arena, "%s.%u", name, lane);
}

bool leaf_is_number(const RuleRun *rule_run, const Leaf *leaf) {
    const ComplexMeaning *complex = complex_meaning(rule_run->rule_context->target, leaf->node);
    return node_is_constant(leaf->node) ||
           (complex && complex->form == FORM_IMMEDIATE && !complex->is_symbol);
}

static NodeValue *new_leaf(PatternRun *pattern, const PatternNode *node, OperandForm form) {
    RuleRun *rule_run = pattern->rule_run;
    Type type = leaf_type(node);
    if (pattern->defined)
        return (NodeValue *)rule_run_refuse(
            rule_run, "the Pattern of %s has a leaf that is no operand", pattern->defined->name);
    const char *name = node->name
                           ? arena_printf(rule_run->arena, "$%s", node->name)
                           : arena_printf(rule_run->arena, "leaf %u", rule_run->leaves->len + 1);
    NodeValue *value = value_blank(rule_run->terms, type);
    value->form = form;
    for (unsigned i = 0; i < type_lane_count(type); i++)
        value->lanes[i] =
            lane_of(t_var(rule_run->terms, leaf_input_name(rule_run, name, i), type.bits,
                          type_is_float(type) ? HINT_FLOAT : HINT_INTEGER));
    g_array_append_val(rule_run->leaves, ((Leaf){node, name, value}));
    return value;
}

const ComplexMeaning *complex_meaning(const ProveTarget *target, const PatternNode *node) {
    for (const ComplexMeaning *row = target->complex_patterns; row && row->function; row++)
        if (g_strcmp0(row->function, node->opcode) == 0 && !node->child_count && !node->type.lanes)
            return row;
    return NULL;
}

static const NodeValue *unread_yield(PatternRun *pattern, const PatternNode *complex,
                                     const NodeValue *matched, unsigned part, Type type) {
    RuleRun *rule_run = pattern->rule_run;
    const char *text = arena_printf(rule_run->arena, "the ComplexPattern %s", complex->opcode);
    NodeValue *yield =
        value_blank(rule_run->terms, type_has_values(type) ? type : type_integer(32));
    for (unsigned i = 0; i < type_lane_count(yield->type); i++)
        yield->lanes[i] = lane_of(rule_run_unread(rule_run, text, NULL, NULL, yield->type.bits));
    yield->form = FORM_CONSTANT;
    yield->complex = complex;
    yield->part = part;
    yield->matched = matched;
    pattern_require(pattern, rule_run_unread(rule_run, text, NULL, NULL, 1), text);
    return yield;
}

static const NodeValue *match_complex(PatternRun *pattern, const PatternNode *node) {
    RuleRun *rule_run = pattern->rule_run;
    const ComplexMeaning *meaning = complex_meaning(rule_run->rule_context->target, node);
    NodeValue *value = new_leaf(pattern, node, FORM_REGISTER);
    if (meaning) {
        Term *bits = &value->lanes[0].bits;
        *bits = t_and(*bits, t_like(*bits, -(Bits)meaning->alignment));
        value->yield =
            value_scalar(meaning->narrow ? meaning->narrow(rule_run, bits) : *bits, meaning->form);
        rule_run_assume(rule_run, "%s matches what its table says", meaning->function);
        return value;
    }
    value->yield = unread_yield(pattern, node, value, 0, node->type);
    for (unsigned i = 0; i < node->child_count; i++) {
        const PatternNode *child = node->children[i];
        if (child->name && g_hash_table_contains(pattern->names, child->name))
            return rule_run_refuse(rule_run, "two complex patterns that yield one name");
        if (child->name)
            g_hash_table_insert(pattern->names, (void *)child->name,
                                (void *)unread_yield(pattern, node, value, i, child->type));
    }
    return value;
}

// In a definition, the operands must be just what the same ComplexPattern yielded.
static const NodeValue *redo_complex(PatternRun *pattern, const PatternNode *node) {
    const NodeValue *matched = NULL;
    for (unsigned i = 0; i < MAX(node->child_count, 1); i++) {
        const char *name = node->child_count ? node->children[i]->name : node->name;
        const NodeValue *given = name ? g_hash_table_lookup(pattern->names, name) : NULL;
        if (!given || !given->complex || given->part != i || (i && given->matched != matched) ||
            g_strcmp0(given->complex->opcode, node->opcode) != 0 ||
            given->complex->child_count != node->child_count ||
            !type_equal(given->matched->type, node->type))
            return rule_run_refuse(pattern->rule_run, "the ComplexPattern %s", node->opcode);
        matched = given->matched;
    }
    return matched;
}

// The same function of the same operands, on both sides.
static const NodeValue *run_opaque(const Use *use) {
    RuleRun *rule_run = use->pattern->rule_run;
    const PatternNode *node = use->node;
    bool is_pure =
        node->kind == NODE_INTRINSIC
            ? node_has_property(node, "IntrNoMem") && !node_has_property(node, "IntrHasSideEffects")
            : !node_has_property(node, "SDNPHasChain") && !node_has_property(node, "SDNPInGlue") &&
                  !node_has_property(node, "SDNPOptInGlue") &&
                  !node_has_property(node, "SDNPOutGlue");
    g_autoptr(GString) name = g_string_new(node->opcode);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (unsigned i = 0; i < node->child_count; i++) {
        const PatternNode *child = node->children[i];
        const NodeValue *in = use->in[i] ? rule_run_freeze(rule_run, use->in[i]) : NULL;
        g_string_append_printf(name, " %s", child->kind == NODE_CONDITION ? child->opcode : "");
        g_string_append(name, type_name(in ? in->type : child->operand_type).text);
        for (unsigned j = 0; in && j < type_lane_count(in->type); j++)
            g_ptr_array_add(arguments, (void *)in->lanes[j].bits);
    }
    if (!is_pure || g_strv_contains(WITH_HIDDEN_OPERANDS, node->opcode) ||
        node->result_count != 1 || arguments->len > MAX_APPLY_ARGUMENTS)
        return rule_run_refuse(rule_run, "%s", node->opcode);
    rule_run->opaque = rule_run->opaque ? rule_run->opaque : node->opcode;
    rule_run_assume(rule_run, "%s is a function of its operands", node->opcode);
    NodeValue *value = value_blank(rule_run->terms, node->type);
    for (unsigned i = 0; i < type_lane_count(node->type); i++) {
        const char *lane =
            arena_printf(rule_run->arena, "%s: %s %u", name->str, type_name(node->type).text, i);
        value->lanes[i] =
            lane_of(arguments->len ? t_apply(rule_run->terms, lane, NULL, node->type.bits,
                                             (const Term *)arguments->pdata, arguments->len)
                                   : t_var(rule_run->terms, lane, node->type.bits, HINT_INTEGER));
    }
    return value;
}

const NodeMeaning *meaning_of_node(const ProveTarget *target, const PatternNode *node) {
    const NodeMeaning *tables[] = {target->nodes, ARITHMETIC_NODES, STRUCTURAL_NODES};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const NodeMeaning *row = tables[i]; row && row->opcode; row++)
            if ((node->kind == NODE_OPERATION || node->kind == NODE_INTRINSIC) &&
                g_str_equal(node->opcode, row->opcode) &&
                (row->arity == node->child_count || row->arity == ANY_ARITY))
                return row;
    return NULL;
}

static const NodeValue *run_operation(Use *use) {
    PatternRun *pattern = use->pattern;
    const PatternNode *node = use->node;
    const ProveTarget *target = pattern->rule_run->rule_context->target;
    use->in = ARENA_NEW(pattern->rule_run->arena, const NodeValue *, node->child_count);
    for (unsigned i = 0; i < node->child_count; i++) {
        use->in[i] = pattern_run(pattern, node->children[i]);
        if (!node->children[i]->result_count)
            rule_run_refuse(pattern->rule_run, "an operand that has no value");
    }
    if (rule_run_stopped(pattern->rule_run))
        return NULL;
    if (node->access)
        return access_run(use);
    if (node->instruction && !pattern->defined && target_models(target, node->instruction))
        return intrinsic_run(use);
    use->meaning = meaning_of_node(target, node);
    return use->meaning ? use_apply(use) : run_opaque(use);
}

static const NodeValue *run_leaf(PatternRun *pattern, const PatternNode *node,
                                 const NodeValue *bound) {
    RuleRun *rule_run = pattern->rule_run;
    if (node->kind == NODE_COMPLEX && pattern->defined)
        return redo_complex(pattern, node);
    if (node->kind == NODE_COMPLEX)
        return bound && bound->yield && node_find(pattern->root, node->name)->record == node->record
                   ? bound
                   : match_complex(pattern, node);
    if (record_is(node->record, "Register"))
        return rule_run_refuse(rule_run, "a physical register in a source");
    return bound ? bound : new_leaf(pattern, node, leaf_form(node));
}

bool node_is_leaf(const PatternNode *node) {
    return node->kind == NODE_VALUE || node->kind == NODE_COMPLEX || node_is_symbol(node) ||
           node_is_frame_index(node) || (node_is_constant(node) && node->kind != NODE_INTEGER);
}

// Two nodes of one name are one node.
static void bind(PatternRun *pattern, const PatternNode *node, const NodeValue *value,
                 const NodeValue *bound) {
    if (!bound)
        g_hash_table_insert(pattern->names, (void *)node->name, (void *)value);
    if (!bound || bound == value || (pattern->defined && node->kind == NODE_COMPLEX))
        return;
    if (!node_is_leaf(node) && node->kind != NODE_INTEGER && pattern->defined)
        rule_run_refuse(pattern->rule_run, "an operand of %s that names a whole tree",
                        pattern->defined->name);
    else if (!type_equal(bound->type, value->type))
        rule_run_refuse(pattern->rule_run, "a name with two types");
    else if (t_has_choice(value->lanes[0].bits) || t_has_choice(bound->lanes[0].bits))
        rule_run_refuse(pattern->rule_run, "a name that is given twice to a value with open bits");
    for (unsigned i = 0; !rule_run_stopped(pattern->rule_run) && i < type_lane_count(value->type);
         i++)
        pattern_require(pattern, t_eq(value->lanes[i].bits, bound->lanes[i].bits), "Pattern");
}

static const NodeValue *run_node(Use *use) {
    PatternRun *pattern = use->pattern;
    const PatternNode *node = use->node;
    const NodeValue *bound = node->name ? g_hash_table_lookup(pattern->names, node->name) : NULL;
    const NodeValue *value;
    if (node->kind == NODE_INTEGER)
        value = value_scalar(
            t_const(pattern->rule_run->terms, node->type.bits, (SignedBits)node->integer),
            FORM_CONSTANT);
    else
        value = node_is_leaf(node) ? run_leaf(pattern, node, bound) : run_operation(use);
    if (value && node->name)
        bind(pattern, node, value, bound);
    return value;
}

const NodeValue *pattern_run(PatternRun *pattern, const PatternNode *node) {
    RuleRun *rule_run = pattern->rule_run;
    bool is_value = node->kind != NODE_TYPE && node->kind != NODE_CONDITION;
    for (unsigned i = 0; is_value && i < node->result_count; i++)
        if (!type_has_values(i || !node_is_leaf(node) ? node->types[i] : leaf_type(node)))
            rule_run_refuse(rule_run, "the type %s", type_name(node->types[i]).text);
    if (rule_run_stopped(rule_run))
        return NULL;
    // A tree that the result takes as an operand is selected by other rules, which settle its open
    // bits as they please.
    Chooser *chooser = pattern->chooser;
    if (!pattern->defined && node->name && node_find(rule_run->variant->result, node->name))
        pattern->chooser = &rule_run->machine.chooser;
    Use use = {.pattern = pattern, .node = node};
    const NodeValue *value = is_value ? run_node(&use) : NULL;
    g_hash_table_insert(pattern->nodes, (void *)node, (void *)value);
    if (!rule_run_stopped(rule_run))
        value = checks_apply(&use, value);
    pattern->chooser = chooser;
    return rule_run_stopped(rule_run) ? NULL : value;
}
