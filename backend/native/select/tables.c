// From the rules' trees to the selector's tables.
#include "backend/native/select/tables.h"
#include "support/error.h"

enum { UNIT_BITS = 32 };

static const struct Leaf {
    const char *node;
    PatternKind kind;
    DagOp op;
    int64_t number;
} LEAVES[] = {
    {"ISD::TargetConstant", PATTERN_OPERATION, OP_CONSTANT, 0},
    {"ISD::TargetGlobalAddress", PATTERN_OPERATION, OP_SYMBOL, SYMBOL_GLOBAL},
    {"ISD::TargetExternalSymbol", PATTERN_OPERATION, OP_SYMBOL, SYMBOL_EXTERNAL},
    {"ISD::TargetConstantPool", PATTERN_OPERATION, OP_SYMBOL, SYMBOL_POOL},
    {"immAllOnesV", PATTERN_UNIFORM, OP_SPLAT, -1},
    {"immAllZerosV", PATTERN_UNIFORM, OP_SPLAT, 0},
};

// By Relation. On integers, an ordered relation drops its O.
static const char *const CONDITIONS[] = {"",       "SETOEQ", "SETOGT", "SETOGE", "SETOLT",
                                         "SETOLE", "SETONE", "SETO",   "SETUO",  "SETUEQ",
                                         "SETUGT", "SETUGE", "SETULT", "SETULE", "SETUNE"};

typedef struct Compiler {
    Selector *s;
    Selection *selection;
    const char *problem;
    const char *block_name; // of the pattern's block operand
} Compiler;

static void *refuse(Compiler *c, const char *kind, const char *what) {
    c->problem = c->problem ? c->problem : arena_printf(c->s->arena, "%s %s", kind, what);
    return NULL;
}

static void check_code(Compiler *c, const CxxCode *code, const char *label) {
    const Step *step = selector_unreadable_step(c->s, code);
    if (step)
        refuse(c, arena_printf(c->s->arena, "`%s` in", step->text), label);
}

// A target's own nodes are known without their namespace.
static void read_operation(Compiler *c, const PatternNode *node, Pattern *p) {
    for (size_t i = 0; i < G_N_ELEMENTS(LEAVES); i++) {
        if (node_is(node, LEAVES[i].node)) {
            p->kind = LEAVES[i].kind;
            p->op = LEAVES[i].op;
            p->number = LEAVES[i].number;
            return;
        }
    }
    const char *name = node->opcode, *scope = strstr(name, "::");
    name = scope && scope != name + strlen("ISD") ? scope + strlen("::") : name;
    p->kind = PATTERN_OPERATION;
    while (p->op < OP_PHI && !g_str_equal(OP_INFO[p->op].node, name))
        p->op++;
    const AccessPattern *access = node->access;
    if (p->op == OP_PHI ||
        (access && 8 * access->alignment > MIN(type_size(access->memory_type), I64)))
        refuse(c, "the node", node->opcode);
    p->memory_mode = access ? mode_of_type(access->memory_type) : 0;
    for (size_t i = 0; access && i < json_array_size(access->spaces); i++) {
        uint64_t space = json_integer_value(json_array_get(access->spaces, i));
        if (space >= SPACE_LIMIT)
            refuse(c, "an address space", "above 63");
        p->spaces |= (uint64_t)1 << space % SPACE_LIMIT;
    }
}

static void read_complex(Compiler *c, const PatternNode *node, Pattern *p) {
    const ComplexPattern *row = c->s->target->complex_patterns;
    while (row->function && !g_str_equal(row->function, node->opcode))
        row++;
    if (!row->function || node->child_count)
        refuse(c, "the ComplexPattern", node->opcode);
    p->kind = PATTERN_COMPLEX;
    p->number = row->ops;
}

static Relation read_relation(Compiler *c, const char *name, bool on_floats) {
    for (Relation relation = EQUAL; relation < G_N_ELEMENTS(CONDITIONS); relation++) {
        const char *own = CONDITIONS[relation];
        if (on_floats || relation & UNSIGNED
                ? g_str_equal(own, name)
                : g_str_equal(own + strlen("SETO"), name + strlen("SET")))
            return relation;
    }
    refuse(c, "the condition", name);
    return 0;
}

static unsigned index_of_name(const Selection *selection, const char *name) {
    unsigned index = 0;
    while (index < selection->node_count && g_strcmp0(selection->nodes[index]->name, name) != 0)
        index++;
    return index;
}

static const Pattern *read_pattern(Compiler *c, const PatternNode *node, bool is_address) {
    Selection *selection = c->selection;
    if (selection->node_count == MAX_PATTERN_NODES)
        return refuse(c, "a source of", "so many nodes");
    Pattern *p = ARENA_NEW(c->s->arena, Pattern, 1);
    *p = (Pattern){.mode = node->result_count ? mode_of_type(node->type) : 0,
                   .index = selection->node_count,
                   .is_address = is_address,
                   .node = node};
    p->same_as = node->name ? index_of_name(selection, node->name) : p->index;
    selection->nodes[selection->node_count++] = node;
    if (node->kind == NODE_INTEGER) {
        p->kind = PATTERN_NUMBER;
        p->number = sign_extended(node->integer, MAX(mode_bits(p->mode), 1));
    } else if (node->kind == NODE_COMPLEX) {
        read_complex(c, node, p);
    } else if (node->kind == NODE_OPERATION && node->result_count < 2) {
        read_operation(c, node, p);
    } else if (node->kind != NODE_VALUE || record_is(node->record, "Register")) {
        refuse(c, "the node", record_label(node->record));
    }
    selection->complexity +=
        (p->kind == PATTERN_ANY ? 0 : 3) + (p->kind == PATTERN_NUMBER) + node->check_count;
    for (unsigned i = 0; i < node->check_count; i++)
        check_code(c, node->checks[i].code, node->checks[i].label);
    for (unsigned i = 0; i < node->child_count && !c->problem; i++) {
        const PatternNode *child = node->children[i];
        if (child->kind == NODE_CONDITION)
            p->number = read_relation(c, child->opcode, type_is_float(node->children[0]->type));
        else if (child->kind == NODE_TYPE)
            p->number = child->operand_type.bits;
        else if ((p->op == OP_BR || p->op == OP_BRCOND) && i + 1 == node->child_count)
            c->block_name = child->name;
        else if (p->child_count < MAX_INPUTS)
            p->children[p->child_count++] = read_pattern(
                c, child, node->access ? i == node->access->address_child : is_address);
    }
    return p;
}

static const Recipe *read_recipe(Compiler *c, const PatternNode *node, bool in_register);

static void read_instruction(Compiler *c, const PatternNode *node, Recipe *r) {
    const char *name = node->instruction->name;
    if (g_str_equal(name, "EXTRACT_SUBREG")) {
        r->kind = RECIPE_PART;
        r->number = record_integer(node->children[1]->record, "Offset", 0) / UNIT_BITS;
        r->children[0] = read_recipe(c, node->children[0], true);
        return;
    }
    r->kind = RECIPE_INSTRUCTION;
    const Opcode *opcode = r->opcode = g_hash_table_lookup(c->s->opcodes, name);
    if (!opcode || opcode->output_count > 1 ||
        node->child_count != opcode->count - opcode->output_count) {
        refuse(c, "the instruction", name);
        return;
    }
    c->selection->instruction_count++;
    for (unsigned i = 0; i < node->child_count; i++)
        r->children[i] =
            read_recipe(c, node->children[i], opcode->classes[opcode->output_count + i]);
}

static const Recipe *read_recipe(Compiler *c, const PatternNode *node, bool in_register) {
    Selection *selection = c->selection;
    Recipe *r = ARENA_NEW(c->s->arena, Recipe, 1);
    if (node->kind == NODE_INSTRUCTION && in_register) {
        read_instruction(c, node, r);
    } else if (node->kind == NODE_VALUE && g_strcmp0(node->name, c->block_name) == 0) {
        r->kind = RECIPE_BLOCK;
    } else if (node->kind == NODE_VALUE) {
        r->number = index_of_name(selection, node->name);
        if (r->number == selection->node_count)
            return refuse(c, "a condition or a type as the operand", node->name);
        const PatternNode *source = selection->nodes[r->number];
        // A frame slot stands in for a register.
        if (in_register && source->kind != NODE_COMPLEX && !r->number)
            refuse(c, "a result that holds", "its own source");
        if (!in_register && (source->kind == NODE_VALUE || source->child_count))
            refuse(c, "a register as the immediate", node->name);
        selection->in_registers |= (uint32_t)in_register << r->number;
    } else if (node->kind == NODE_INTEGER && !in_register) {
        *r = (Recipe){RECIPE_NUMBER, .number = node->integer};
    } else if (node->kind == NODE_TRANSFORM && !in_register) {
        check_code(c, node->transform, record_label(node->record));
        *r = (Recipe){RECIPE_TRANSFORM, .transform = node->transform,
                      .children = {read_recipe(c, node->children[0], false)}};
    } else {
        refuse(c, "an operand that is not", in_register ? "a register" : "an immediate");
    }
    return r;
}

static bool comes_before(const Selection *a, const Selection *b) {
    return a->complexity != b->complexity ? a->complexity > b->complexity
                                          : a->instruction_count < b->instruction_count;
}

static void file_under(Selector *s, DagOp op, Selection *selection) {
    const Pattern *p = selection->pattern;
    unsigned index = selector_mode_index(s, p->child_count ? p->children[0]->mode : p->mode);
    Selections *list =
        &s->table[op][p->kind == PATTERN_UNIFORM ? selector_mode_index(s, I32) : index];
    LIST_ADD(s->arena, *list, selection);
    for (unsigned i = list->count - 1; i && comes_before(selection, list->items[i - 1]); i--) {
        list->items[i] = list->items[i - 1];
        list->items[i - 1] = selection;
    }
}

static const char *add_variant(Selector *s, Selection model, const Variant *variant) {
    Selection *selection = arena_copy(s->arena, &model, sizeof model);
    Compiler c = {s, .selection = selection};
    const Pattern *p = selection->pattern = read_pattern(&c, variant->source, false);
    if (!p)
        return c.problem;
    if (!c.problem && (p->kind == PATTERN_ANY || p->kind == PATTERN_NUMBER))
        refuse(&c, "a source that is", "a bare value");
    if (!c.problem)
        selection->recipe = read_recipe(&c, variant->result, true);
    FOR_EACH (CxxCheck, check, model.conditions)
        check_code(&c, check->code, check->label);
    for (DagOp op = 0; op < OP_COUNT && !c.problem; op++)
        if (p->kind == PATTERN_COMPLEX ? op_is(op, IS_LEAF) && p->number >> op & 1 : op == p->op)
            file_under(s, op, selection);
    selection->hardware_mode = record_name(variant->mode);
    if (model.conditions->len || variant->mode)
        LIST_ADD(s->arena, s->conditional, selection);
    return c.problem;
}

Selector *selector_new(Arena *arena, const NativeTarget *target, const RuleSet *set,
                       GError **error) {
    Selector *s = ARENA_NEW(arena, Selector, 1);
    s->arena = arena;
    s->target = target;
    s->set = set;
    unsigned *firings = s->firings = ARENA_NEW(arena, unsigned, set->rules->len);
    if (!selector_read_machine(s, error))
        return NULL;
    FOR_EACH (Rule, rule, set->rules) {
        RuleReading reading = rule_read(set, arena, rule->record, NULL);
        Selection model = {rule, .conditions = reading.conditions,
                           .complexity = record_integer(rule->record, "AddedComplexity", 0),
                           .is_enabled = true, .firings = firings++};
        const char *problem = reading.problem;
        FOR_EACH (Variant, variant, reading.variants)
            problem = problem ? problem : add_variant(s, model, variant);
        if (problem) {
            fail(error, "%s: %s: the native backend cannot select with %s", rule->location,
                 rule->name, problem);
            return NULL;
        }
    }
    return s;
}

void selector_take_firings(Selector *s, void (*visit)(const char *, unsigned, void *),
                           void *context) {
    for (guint i = 0; i < s->set->rules->len; i++) {
        visit(g_array_index(s->set->rules, Rule, i).name, s->firings[i], context);
        s->firings[i] = 0;
    }
}
