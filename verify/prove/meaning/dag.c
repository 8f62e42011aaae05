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

Frame frame_over(Scene *scene, const Node *root, const Instruction *defined) {
    Side *side = defined ? &scene->machine : &scene->source;
    return (Frame){.scene = scene,
                   root,
                   defined,
                   side,
                   defined && scene->unread_favours_rule ? &scene->pattern_chooser : &side->chooser,
                   arena_table(scene->arena, g_str_hash, g_str_equal),
                   arena_table(scene->arena, NULL, NULL)};
}

// The instruction may do anything there, the right thing included.
static void leave_open(Frame *frame, Term where) {
    Scene *scene = frame->scene;
    Term is_wrong = scene_open(scene, frame->defined, where, 1);
    scene->matches = t_and(scene->matches, t_or(t_not(where), is_wrong));
}

// Such a predicate describes the instruction's field, and not just what the Pattern covers.
static bool is_operand_type(const Instruction *instruction, const char *label) {
    bool found = false;
    for (unsigned i = 0; i < instruction->input_count; i++)
        found |= g_str_equal(record_label(instruction->inputs[i].record), label);
    return found;
}

void frame_require(Frame *frame, Term condition, const char *label) {
    Scene *scene = frame->scene;
    if (!frame->defined) {
        scene->matches = t_and(scene->matches, condition);
        return;
    }
    if (frame->undoes_transform || !is_operand_type(frame->defined, label))
        leave_open(frame, t_not(condition));
    scene_fault(scene, "operand", t_not(condition), NULL, "an operand of %s is outside its %s",
                frame->defined->name, label);
}

void frame_undefined_if(Frame *frame, Term condition) {
    Scene *scene = frame->scene;
    if (!frame->defined) {
        scene->undefined = t_or(scene->undefined, condition);
        return;
    }
    leave_open(frame, condition);
    scene_fault(scene, "trap", condition, NULL, "%s is undefined on its operands",
                frame->defined->name);
}

Value *frame_settle(Frame *frame, const Value *value) {
    Value *settled = value_in_form(value, value->form);
    settled->lanes = ARENA_NEW(frame->scene->arena, Lane, type_lane_count(value->type));
    for (unsigned i = 0; i < type_lane_count(value->type); i++) {
        Lane lane = value->lanes[i];
        Term open = scene_open(frame->scene, frame->defined, lane.poison, value->type.bits);
        settled->lanes[i] = lane_of(t_ite(lane.poison, open, lane.bits));
    }
    return settled;
}

Term frame_any_extend(Frame *frame, Term bits, unsigned width) {
    if (width <= t_width(bits))
        return t_zext(bits, width);
    Terms *terms = t_owner(bits);
    unsigned added = width - t_width(bits);
    Term high = choose(frame->chooser, t_bool(terms, true), t_const(terms, added, 0));
    Guess signs = {high, t_sext(t_sign(bits), added)};
    if (frame->chooser == &frame->scene->source.chooser)
        g_array_append_val(frame->scene->second_guesses, signs);
    return t_concat(high, bits);
}

bool node_is_symbol(const Node *node) {
    return node->kind == NODE_OPERATION && g_strv_contains(SYMBOLS, node->opcode);
}

bool node_is_frame_index(const Node *node) {
    return node_is(node, "ISD::FrameIndex") || node_is(node, "ISD::TargetFrameIndex");
}

static Form leaf_form(const Node *node) {
    if (node_is_frame_index(node))
        return FORM_FRAME;
    if (node_is(node, "ISD::Constant") || node_is(node, "ISD::ConstantFP"))
        return FORM_CONSTANT;
    if (node->kind == NODE_OPERATION)
        return FORM_IMMEDIATE;
    // An Operand as a leaf is there to pass on what the lowering made, which may be either.
    return record_is(node->record, "Operand") ? FORM_CONSTANT : FORM_REGISTER;
}

Type leaf_type(const Node *node) {
    return node->type.kind == TYPE_OTHER ? type_integer(32) : node->type;
}

const char *leaf_input_name(const Scene *scene, const char *name, unsigned lane) {
    return arena_printf(scene->arena, "%s.%u", name, lane);
}

bool leaf_is_number(const Scene *scene, const Leaf *leaf) {
    const ComplexMeaning *complex = complex_meaning(scene->theory->target, leaf->node);
    return node_is_constant(leaf->node) ||
           (complex && complex->form == FORM_IMMEDIATE && !complex->is_symbol);
}

static Value *new_leaf(Frame *frame, const Node *node, Form form) {
    Scene *scene = frame->scene;
    Type type = leaf_type(node);
    if (frame->defined)
        return (Value *)scene_refuse(scene, "the Pattern of %s has a leaf that is no operand",
                                     frame->defined->name);
    const char *name = node->name ? arena_printf(scene->arena, "$%s", node->name)
                                  : arena_printf(scene->arena, "leaf %u", scene->leaves->len + 1);
    Value *value = value_blank(scene->terms, type);
    value->form = form;
    for (unsigned i = 0; i < type_lane_count(type); i++)
        value->lanes[i] = lane_of(t_var(scene->terms, leaf_input_name(scene, name, i), type.bits,
                                        type_is_float(type) ? HINT_FLOAT : HINT_INTEGER));
    g_array_append_val(scene->leaves, ((Leaf){node, name, value}));
    return value;
}

const ComplexMeaning *complex_meaning(const ProveTarget *target, const Node *node) {
    for (const ComplexMeaning *row = target->complex_patterns; row && row->function; row++)
        if (g_strcmp0(row->function, node->opcode) == 0 && !node->child_count && !node->type.lanes)
            return row;
    return NULL;
}

static const Value *unread_yield(Frame *frame, const Node *complex, const Value *matched,
                                 unsigned part, Type type) {
    Scene *scene = frame->scene;
    const char *text = arena_printf(scene->arena, "the ComplexPattern %s", complex->opcode);
    Value *yield = value_blank(scene->terms, type_has_values(type) ? type : type_integer(32));
    for (unsigned i = 0; i < type_lane_count(yield->type); i++)
        yield->lanes[i] = lane_of(scene_unread(scene, text, NULL, NULL, yield->type.bits));
    yield->form = FORM_CONSTANT;
    yield->complex = complex;
    yield->part = part;
    yield->matched = matched;
    frame_require(frame, scene_unread(scene, text, NULL, NULL, 1), text);
    return yield;
}

static const Value *match_complex(Frame *frame, const Node *node) {
    Scene *scene = frame->scene;
    const ComplexMeaning *meaning = complex_meaning(scene->theory->target, node);
    Value *value = new_leaf(frame, node, FORM_REGISTER);
    if (meaning) {
        Term *bits = &value->lanes[0].bits;
        *bits = t_and(*bits, t_like(*bits, -(Bits)meaning->alignment));
        value->yield =
            value_scalar(meaning->narrow ? meaning->narrow(scene, bits) : *bits, meaning->form);
        scene_assume(scene, "%s matches what its table says", meaning->function);
        return value;
    }
    value->yield = unread_yield(frame, node, value, 0, node->type);
    for (unsigned i = 0; i < node->child_count; i++) {
        const Node *child = node->children[i];
        if (child->name && g_hash_table_contains(frame->names, child->name))
            return scene_refuse(scene, "two complex patterns that yield one name");
        if (child->name)
            g_hash_table_insert(frame->names, (void *)child->name,
                                (void *)unread_yield(frame, node, value, i, child->type));
    }
    return value;
}

// In a definition, the operands must be just what the same ComplexPattern yielded.
static const Value *redo_complex(Frame *frame, const Node *node) {
    const Value *matched = NULL;
    for (unsigned i = 0; i < MAX(node->child_count, 1); i++) {
        const char *name = node->child_count ? node->children[i]->name : node->name;
        const Value *given = name ? g_hash_table_lookup(frame->names, name) : NULL;
        if (!given || !given->complex || given->part != i || (i && given->matched != matched) ||
            g_strcmp0(given->complex->opcode, node->opcode) != 0 ||
            given->complex->child_count != node->child_count ||
            !type_equal(given->matched->type, node->type))
            return scene_refuse(frame->scene, "the ComplexPattern %s", node->opcode);
        matched = given->matched;
    }
    return matched;
}

// The same function of the same operands, on both sides.
static const Value *run_opaque(const Use *use) {
    Scene *scene = use->frame->scene;
    const Node *node = use->node;
    bool is_pure =
        node->kind == NODE_INTRINSIC
            ? node_has_property(node, "IntrNoMem") && !node_has_property(node, "IntrHasSideEffects")
            : !node_has_property(node, "SDNPHasChain") && !node_has_property(node, "SDNPInGlue") &&
                  !node_has_property(node, "SDNPOptInGlue") &&
                  !node_has_property(node, "SDNPOutGlue");
    g_autoptr(GString) name = g_string_new(node->opcode);
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    for (unsigned i = 0; i < node->child_count; i++) {
        const Node *child = node->children[i];
        const Value *in = use->in[i] ? scene_freeze(scene, use->in[i]) : NULL;
        g_string_append_printf(name, " %s", child->kind == NODE_CONDITION ? child->opcode : "");
        g_string_append(name, type_name(in ? in->type : child->operand_type).text);
        for (unsigned j = 0; in && j < type_lane_count(in->type); j++)
            g_ptr_array_add(arguments, (void *)in->lanes[j].bits);
    }
    if (!is_pure || g_strv_contains(WITH_HIDDEN_OPERANDS, node->opcode) ||
        node->result_count != 1 || arguments->len > MAX_APPLY_ARGUMENTS)
        return scene_refuse(scene, "%s", node->opcode);
    scene->opaque = scene->opaque ? scene->opaque : node->opcode;
    scene_assume(scene, "%s is a function of its operands", node->opcode);
    Value *value = value_blank(scene->terms, node->type);
    for (unsigned i = 0; i < type_lane_count(node->type); i++) {
        const char *lane =
            arena_printf(scene->arena, "%s: %s %u", name->str, type_name(node->type).text, i);
        value->lanes[i] =
            lane_of(arguments->len ? t_apply(scene->terms, lane, NULL, node->type.bits,
                                             (const Term *)arguments->pdata, arguments->len)
                                   : t_var(scene->terms, lane, node->type.bits, HINT_INTEGER));
    }
    return value;
}

const NodeMeaning *meaning_of_node(const ProveTarget *target, const Node *node) {
    const NodeMeaning *tables[] = {target->nodes, ARITHMETIC_NODES, STRUCTURAL_NODES};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const NodeMeaning *row = tables[i]; row && row->opcode; row++)
            if ((node->kind == NODE_OPERATION || node->kind == NODE_INTRINSIC) &&
                g_str_equal(node->opcode, row->opcode) &&
                (row->arity == node->child_count || row->arity == ANY_ARITY))
                return row;
    return NULL;
}

static const Value *run_operation(Use *use) {
    Frame *frame = use->frame;
    const Node *node = use->node;
    const ProveTarget *target = frame->scene->theory->target;
    use->in = ARENA_NEW(frame->scene->arena, const Value *, node->child_count);
    for (unsigned i = 0; i < node->child_count; i++) {
        use->in[i] = frame_run(frame, node->children[i]);
        if (!node->children[i]->result_count)
            scene_refuse(frame->scene, "an operand that has no value");
    }
    if (scene_stopped(frame->scene))
        return NULL;
    if (node->access)
        return access_run(use);
    if (node->instruction && !frame->defined && target_models(target, node->instruction))
        return intrinsic_run(use);
    use->meaning = meaning_of_node(target, node);
    return use->meaning ? use_apply(use) : run_opaque(use);
}

static const Value *run_leaf(Frame *frame, const Node *node, const Value *bound) {
    Scene *scene = frame->scene;
    if (node->kind == NODE_COMPLEX && frame->defined)
        return redo_complex(frame, node);
    if (node->kind == NODE_COMPLEX)
        return bound && bound->yield && node_find(frame->root, node->name)->record == node->record
                   ? bound
                   : match_complex(frame, node);
    if (record_is(node->record, "Register"))
        return scene_refuse(scene, "a physical register in a source");
    return bound ? bound : new_leaf(frame, node, leaf_form(node));
}

bool node_is_leaf(const Node *node) {
    return node->kind == NODE_VALUE || node->kind == NODE_COMPLEX || node_is_symbol(node) ||
           node_is_frame_index(node) || (node_is_constant(node) && node->kind != NODE_INTEGER);
}

// Two nodes of one name are one node.
static void bind(Frame *frame, const Node *node, const Value *value, const Value *bound) {
    if (!bound)
        g_hash_table_insert(frame->names, (void *)node->name, (void *)value);
    if (!bound || bound == value || (frame->defined && node->kind == NODE_COMPLEX))
        return;
    if (!node_is_leaf(node) && node->kind != NODE_INTEGER && frame->defined)
        scene_refuse(frame->scene, "an operand of %s that names a whole tree",
                     frame->defined->name);
    else if (!type_equal(bound->type, value->type))
        scene_refuse(frame->scene, "a name with two types");
    else if (t_has_choice(value->lanes[0].bits) || t_has_choice(bound->lanes[0].bits))
        scene_refuse(frame->scene, "a name that is given twice to a value with open bits");
    for (unsigned i = 0; !scene_stopped(frame->scene) && i < type_lane_count(value->type); i++)
        frame_require(frame, t_eq(value->lanes[i].bits, bound->lanes[i].bits), "Pattern");
}

static const Value *run_node(Use *use) {
    Frame *frame = use->frame;
    const Node *node = use->node;
    const Value *bound = node->name ? g_hash_table_lookup(frame->names, node->name) : NULL;
    const Value *value;
    if (node->kind == NODE_INTEGER)
        value =
            value_scalar(t_const(frame->scene->terms, node->type.bits, (SignedBits)node->integer),
                         FORM_CONSTANT);
    else
        value = node_is_leaf(node) ? run_leaf(frame, node, bound) : run_operation(use);
    if (value && node->name)
        bind(frame, node, value, bound);
    return value;
}

const Value *frame_run(Frame *frame, const Node *node) {
    Scene *scene = frame->scene;
    bool is_value = node->kind != NODE_TYPE && node->kind != NODE_CONDITION;
    for (unsigned i = 0; is_value && i < node->result_count; i++)
        if (!type_has_values(i || !node_is_leaf(node) ? node->types[i] : leaf_type(node)))
            scene_refuse(scene, "the type %s", type_name(node->types[i]).text);
    if (scene_stopped(scene))
        return NULL;
    // A tree that the result takes as an operand is selected by other rules, which settle its open
    // bits as they please.
    Chooser *chooser = frame->chooser;
    if (!frame->defined && node->name && node_find(scene->variant->result, node->name))
        frame->chooser = &scene->machine.chooser;
    Use use = {.frame = frame, .node = node};
    const Value *value = is_value ? run_node(&use) : NULL;
    g_hash_table_insert(frame->nodes, (void *)node, (void *)value);
    if (!scene_stopped(scene))
        value = checks_apply(&use, value);
    frame->chooser = chooser;
    return scene_stopped(scene) ? NULL : value;
}
