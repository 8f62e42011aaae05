// Matches patterns against the DAG.
#include "backend/native/dag/build.h"
#include "backend/native/select/tables.h"

static bool has_one_use(const DagValue *v) {
    return v->uses == 1;
}

static bool is_volatile(const DagValue *v) {
    return (v->op == OP_LOAD || v->op == OP_STORE) && v->memory.is_volatile;
}

static bool is_disjoint_or(const DagValue *v) {
    return v->op == OP_OR && (v->in[0]->zeros | v->in[1]->zeros) == low_bits(mode_size(v->mode));
}

static bool is_aligned(const DagValue *v) {
    return mode_size(v->memory.mode) <= I64 || 8 * v->number >= mode_size(v->memory.mode);
}

// What a predicate may ask of a node.
static const struct Fact {
    const char *name;
    bool (*holds)(const DagValue *v);
} FACTS[] = {{"hasOneUse", has_one_use},
             {"isAlignedMemNode(N)", is_aligned},
             {"isVolatile", is_volatile},
             {"isa<ConstantSDNode>", is_constant},
             {"isOrEquivalentToAdd(N)", is_disjoint_or}};

static const struct Fact *fact_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(FACTS); i++)
        if (g_str_equal(FACTS[i].name, name))
            return &FACTS[i];
    return NULL;
}

const Step *selector_unreadable_step(const Selector *s, const CxxCode *code) {
    static const CodegenFlags ANY = {.triple = "", .cpu = "", .features = ""};
    for (unsigned i = 0; i < code->plain_count; i++) {
        const Step *step = code->steps[i];
        if (step->kind == STEP_UNREAD ||
            (step->kind == STEP_FACT &&
             (step->node ? !fact_named(step->text) : s->target->has_feature(&ANY, step->text) < 0)))
            return step;
    }
    return NULL;
}

// The other steps only say where the C++ is undefined. They are the prover's, and have no answer
// here.
static uint64_t evaluate_plain(const CxxCode *code, uint64_t (*ask)(const Step *, void *),
                               void *context) {
    CxxCode plain = *code;
    plain.count = code->plain_count;
    return code_evaluate(&plain, ask, context);
}

typedef struct Question {
    const Selection *selection;
    DagValue *const *bound;
    uint64_t given;
} Question;

static uint64_t answer(const Step *step, void *context) {
    const Question *q = context;
    for (unsigned i = 0; i < q->selection->node_count; i++)
        if (q->selection->nodes[i] == step->node)
            return step->kind == STEP_FACT ? fact_named(step->text)->holds(q->bound[i])
                                           : (uint64_t)q->bound[i]->number;
    return q->given;
}

uint64_t selection_evaluate(const Selection *selection, DagValue *const *bound, const CxxCode *code,
                            uint64_t given) {
    return evaluate_plain(code, answer, &(Question){selection, bound, given});
}

typedef struct Subtarget {
    const NativeTarget *target;
    const CodegenFlags *flags;
} Subtarget;

static uint64_t answer_feature(const Step *step, void *context) {
    const Subtarget *subtarget = context;
    return subtarget->target->has_feature(subtarget->flags, step->text);
}

void selector_configure(Selector *s, const CodegenFlags *flags) {
    LIST_EACH (holding, s->holdings)
        s->classes[holding->index] = NULL;
    const char *on = NULL;
    LIST_EACH (holding, s->holdings) {
        if (s->target->has_feature(flags, holding->hardware_mode) > 0) {
            s->classes[holding->index] = holding->class;
            on = holding->hardware_mode;
        }
    }
    LIST_EACH (selection, s->conditional) {
        const char *needed = (*selection)->hardware_mode;
        (*selection)->is_enabled = !needed || g_strcmp0(needed, on) == 0;
        FOR_EACH (CxxCheck, check, (*selection)->conditions)
            (*selection)->is_enabled &=
                evaluate_plain(check->code, answer_feature, &(Subtarget){s->target, flags});
    }
}

typedef struct Matcher {
    const Selection *selection;
    const DagValue *root;
    bool knows_uses;
    DagValue *bound[MAX_PATTERN_NODES];
} Matcher;

// Whether the root's instructions may compute `v` too, and gain by it.
static bool can_absorb(const Matcher *m, const Pattern *p, const DagValue *v) {
    if (op_is(v->op, IS_LEAF) || v->op == OP_SPLAT)
        return true;
    if (!m->knows_uses)
        return false;
    bool is_near = v->block == m->root->block;
    if (op_is(v->op, IS_ORDERED))
        return v->op == OP_LOAD && is_near && v->uses == 1 && v->epoch == m->root->epoch &&
               !v->memory.is_volatile;
    bool is_free = !m->selection->instruction_count || v->op == OP_ZERO_EXTEND ||
                   v->op == OP_SIGN_EXTEND || (v->op == OP_XOR && v->mode == I1);
    if (is_free || p->is_address)
        return is_free || is_near || has_constant(v, OP_ADD);
    return is_near && v->uses == 1;
}

static bool is_same_operation(const Pattern *p, const DagValue *v) {
    if (v->op != p->op || (p->child_count < MAX_INPUTS && v->in[p->child_count]) ||
        (p->child_count && !v->in[p->child_count - 1]))
        return false;
    const AccessPattern *access = p->node->access;
    if (access)
        return v->memory.mode == p->memory_mode && v->memory.extension == access->extension &&
               v->memory.indexing == access->indexing &&
               (!p->spaces || (v->memory.space < SPACE_LIMIT && p->spaces >> v->memory.space & 1));
    if (v->op == OP_SYMBOL)
        return v->symbol->kind == p->number;
    return (v->op != OP_SETCC && v->op != OP_SIGN_INREG) || v->number == p->number;
}

static bool match_node(Matcher *m, const Pattern *p, DagValue *v);

static bool match_children(Matcher *m, const Pattern *p, const DagValue *v, bool is_swapped) {
    for (unsigned i = 0; i < p->child_count; i++)
        if (!match_node(m, p->children[i], v->in[i < 2 ? i ^ is_swapped : i]))
            return false;
    return true;
}

static bool match_shape(Matcher *m, const Pattern *p, const DagValue *v) {
    switch (p->kind) {
    case PATTERN_ANY:
        return true;
    case PATTERN_NUMBER:
        return is_number(v, p->number);
    case PATTERN_UNIFORM:
        return v->op == OP_SPLAT && is_number(v->in[0], p->number);
    case PATTERN_COMPLEX:
        return op_is(v->op, IS_LEAF) && p->number >> v->op & 1;
    default:
        return is_same_operation(p, v) && (v == m->root || can_absorb(m, p, v)) &&
               (match_children(m, p, v, false) ||
                (op_is(v->op, IS_COMMUTATIVE) && match_children(m, p, v, true)));
    }
}

static bool match_node(Matcher *m, const Pattern *p, DagValue *v) {
    m->bound[p->index] = v;
    if (v->mode != p->mode || m->bound[p->same_as] != v || !match_shape(m, p, v))
        return false;
    for (unsigned i = 0; i < p->node->check_count; i++)
        if (!selection_evaluate(m->selection, m->bound, p->node->checks[i].code, 0))
            return false;
    return true;
}

static const Selections *selections_for(const Selector *s, const DagValue *v) {
    return &s->table[v->op][selector_mode_index(s, v->in[0] ? v->in[0]->mode : v->mode)];
}

static bool try_selection(Matcher *m, const Selection *selection, DagValue *v) {
    m->selection = selection;
    m->root = v;
    return selection->is_enabled && match_node(m, selection->pattern, v);
}

bool selector_covers(const Selector *s, DagValue *v) {
    const Selections *list = selections_for(s, v);
    Matcher m;
    m.knows_uses = false;
    for (unsigned i = list->count; i-- > 0;)
        if (try_selection(&m, list->items[i], v))
            return true;
    return false;
}

const Match *selector_match(const Selector *s, Arena *arena, DagValue *v) {
    Matcher m;
    m.knows_uses = true;
    LIST_EACH (selection, *selections_for(s, v)) {
        if (try_selection(&m, *selection, v)) {
            size_t size = (*selection)->node_count * sizeof(DagValue *);
            Match *match = arena_alloc(arena, sizeof *match + size);
            match->selection = *selection;
            memcpy(match->bound, m.bound, size);
            return match;
        }
    }
    return NULL;
}
