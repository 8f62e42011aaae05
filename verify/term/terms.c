// The store of terms, and the leaves.
#include "verify/term/fold.h"

enum { MAX_FOLD_DEPTH = 96, MAX_EVEN_FACTOR_EDGES = 4, FIRST_CAPACITY = 1024 };

// Where `shape` is, or else belongs. Every step of a concrete run comes here, and a GHashTable's
// calls would cost more than the arithmetic.
static inline Term *node_slot(const Terms *terms, Term shape) {
    for (uint32_t i = shape->hash;; i++) {
        Term *slot = &terms->nodes[i & (terms->capacity - 1)];
        if (!*slot || ((*slot)->hash == shape->hash && node_equal(*slot, shape)))
            return slot;
    }
}

static Term node_add(Terms *terms, TermNode *shape) {
    if (terms->count == terms->capacity / 2) {
        g_autofree Term *old = terms->nodes;
        terms->nodes = g_new0(Term, terms->capacity *= 2);
        for (uint32_t i = 0; i < terms->capacity / 2; i++)
            if (old[i])
                *node_slot(terms, old[i]) = old[i];
    }
    shape->owner = terms;
    shape->id = terms->count++;
    return *node_slot(terms, shape) = arena_copy(terms->arena, shape, sizeof *shape);
}

static Term constant_node(Terms *terms, unsigned width, Bits value) {
    uint64_t mixed = ((uint64_t)value ^ (uint64_t)(value >> 64) * 3) + ((uint64_t)width << 24);
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15;
    TermNode shape = {.width = width, .value = value, .hash = mixed >> 32};
    Term known = *node_slot(terms, &shape);
    return known ? known : node_add(terms, &shape);
}

static guint request_hash(gconstpointer key) {
    const FoldRequest *request = key;
    uint64_t operands = (uintptr_t)request->b * 31 + (uintptr_t)request->c;
    uint64_t rest = (uintptr_t)request->fold + ((uint64_t)request->low << 32) + request->width;
    return (guint)bits_mix(bits_mix((uintptr_t)request->a, operands), rest);
}

static gboolean request_equal(gconstpointer first, gconstpointer second) {
    const FoldRequest *x = first, *y = second;
    return x->fold == y->fold && x->a == y->a && x->b == y->b && x->c == y->c && x->low == y->low &&
           x->width == y->width;
}

Terms *terms_new(const Inputs *inputs) {
    Arena *arena = arena_new();
    Terms *terms = ARENA_NEW(arena, Terms, 1);
    *terms = (Terms){
        .arena = arena,
        .inputs = inputs,
        .deadline = G_MAXDOUBLE,
        .sample_inputs = inputs_new(0),
        .nodes = g_new0(Term, FIRST_CAPACITY),
        .capacity = FIRST_CAPACITY,
        .folded = arena_table(arena, request_hash, request_equal),
        .functions = arena_table(arena, g_str_hash, g_str_equal),
        .runs = arena_table(arena, NULL, NULL),
        .regions = arena_pointers(arena),
        .region_of = arena_table(arena, NULL, NULL),
        .memo = arena_table(arena, NULL, NULL),
        .undef_masks = arena_table(arena, NULL, NULL),
    };
    for (unsigned value = 0; value < 2; value++)
        terms->bools[value] = constant_node(terms, 1, value);
    return terms;
}

Terms *terms_share(Terms *terms) {
    terms->sharers++;
    return terms;
}

void terms_free(Terms *terms) {
    if (!terms || terms->sharers--)
        return;
    inputs_free(terms->sample_inputs);
    g_free(terms->nodes);
    arena_free(terms->arena);
}

void terms_set_deadline(Terms *terms, double deadline) {
    terms->deadline = deadline;
}

const Inputs *terms_inputs(const Terms *terms) {
    return terms->inputs;
}

Arena *terms_arena(Terms *terms) {
    return terms->arena;
}

GHashTable *terms_memo(Terms *terms) {
    return terms->memo;
}

size_t terms_count(const Terms *terms) {
    return terms->count;
}

bool fold_recall(const FoldRequest *request, Term *result) {
    return g_hash_table_lookup_extended(request->a->owner->folded, request, NULL,
                                        (gpointer *)result);
}

void fold_remember(const FoldRequest *request, Term result) {
    Terms *terms = request->a->owner;
    g_hash_table_insert(terms->folded, arena_copy(terms->arena, request, sizeof *request),
                        (gpointer)result);
}

Term fold_once(FoldRequest request) {
    Terms *terms = request.a->owner;
    Term result = NULL;
    if (fold_recall(&request, &result) || terms->depth >= MAX_FOLD_DEPTH)
        return result;
    terms->depth++;
    result = request.fold(&request);
    terms->depth--;
    fold_remember(&request, result);
    return result;
}

static bool reads_inputs(Term node) {
    g_assert(node->op != OP_APPLY || node->data);
    return node->op == OP_VAR || node->op == OP_CHOICE ||
           (node->op == OP_READ && node->args[0]->op != OP_MEMORY_TABLE) ||
           (node->op == OP_APPLY && !((const NamedSymbol *)node->data)->evaluate);
}

// Whether the operands are constants, or the memory of a read. If so, fills in their values.
static bool has_constant_operands(Term node, Bits *values) {
    for (unsigned i = 0; i < node->count; i++) {
        if (node->args[i]->op != OP_CONST && node->args[i]->width)
            return false;
        values[i] = node->args[i]->value;
    }
    return true;
}

static bool is_product(Term node) {
    for (unsigned i = 1; node->op == OP_SUM && i < node->count; i += 2) {
        Bits factor = node->args[i]->value;
        if (bits_popcount((factor ^ factor << 1) & bits_mask(node->width)) > MAX_EVEN_FACTOR_EDGES)
            return true;
    }
    return (node->op >= OP_MUL && node->op <= OP_SREM) || op_is_float(node->op);
}

static uint8_t flags_of(Term node) {
    uint8_t flags = 0;
    if (node->op == OP_CHOICE || node->op == OP_MEMORY_UNDEF)
        flags = HAS_CHOICE | (node->mode == CHOICE_FIXED ? HAS_FIXED_CHOICE : HAS_UNDEF);
    if (node->op == OP_VAR && node->mode == HINT_DISPLACEMENT)
        flags = HAS_DISPLACEMENT;
    if (node->op == OP_ITE)
        flags = HAS_CONDITION;
    if (is_product(node))
        flags = HAS_PRODUCT;
    for (unsigned i = 0; i < node->count; i++)
        flags |= node->args[i]->flags | (op_compares(node->args[i]->op) ? HAS_CONDITION : 0);
    return flags;
}

static uint8_t height_of(Term node) {
    Op op = node->op;
    bool counts = op == OP_AND || op == OP_XOR || op == OP_SUM || op == OP_MUL || op == OP_SHL ||
                  op == OP_ITE;
    unsigned height = 0;
    for (unsigned i = op == OP_ITE; i < node->count && (counts || (op >= OP_NOT && op < OP_SUM));
         i++)
        height = MAX(height, node->args[i]->height);
    return MIN(height + counts, UINT8_MAX);
}

// The value of a node whose operands are constants, or NULL.
static Term constant_of(Terms *terms, Term node, const Inputs *inputs) {
    Bits values[MAX_OPERANDS];
    if (!node->width || !has_constant_operands(node, values))
        return NULL;
    if (reads_inputs(node) && (!inputs || flags_of(node) & HAS_CHOICE))
        return NULL;
    return t_const(terms, node->width, node_meaning(node, values, inputs));
}

Term term_on_inputs(Term node, const Term *args, const Inputs *inputs) {
    TermNode shape = *node;
    shape.args = args;
    Term constant = constant_of(node->owner, &shape, inputs);
    return constant ? constant : term_rebuild(node, args);
}

static Bits sample_of(Terms *terms, Term node) {
    Bits values[MAX_OPERANDS];
    for (unsigned i = 0; i < node->count; i++)
        values[i] = term_sample(node->args[i]);
    if (!reads_inputs(node))
        return node_meaning(node, values, NULL);
    InputKey base = (InputKey)(node->op == OP_READ ? node->args[0] : node)->value;
    return inputs_get_key(terms->sample_inputs, input_key_at(base, values, node->count),
                          node->width, HINT_NOISE);
}

Bits term_sample(Term term) {
    return term->analysis ? term->analysis->sample : term->width ? term->value : 0;
}

uint32_t node_hash(Term node) {
    uint64_t head = node->op | node->width << 8 | node->mode << 16;
    uint64_t hash = bits_mix(head + (uint64_t)(node->value >> 64) * 0x10001, (uint64_t)node->value);
    for (unsigned i = 0; i < node->count; i++)
        hash = bits_mix(hash, node->args[i]->id);
    return (uint32_t)hash;
}

Term node_make(Terms *terms, TermNode shape) {
    Term known = shape.op == OP_CONST ? t_const(terms, shape.width, shape.value)
                                      : constant_of(terms, &shape, terms->inputs);
    if (known)
        return known;
    shape.hash = node_hash(&shape);
    if ((known = *node_slot(terms, &shape)))
        return known;
    shape.owner = terms;
    shape.analysis = NULL;
    if (shape.width) {
        Analysis analysis = {facts_derive(&shape), sample_of(terms, &shape)};
        if (analysis.facts.least == analysis.facts.most)
            return RULE(t_const(terms, shape.width, analysis.facts.least));
        shape.analysis = arena_copy(terms->arena, &analysis, sizeof analysis);
    }
    shape.flags = flags_of(&shape);
    shape.height = height_of(&shape);
    if (shape.count)
        shape.args = arena_copy(terms->arena, shape.args, shape.count * sizeof(Term));
    return node_add(terms, &shape);
}

Term term_plain(TermNode shape) {
    Terms *terms = shape.args[0]->owner;
    shape = (TermNode){shape.value, terms,      shape.data,  shape.args,      .op = shape.op,
                       shape.width, shape.mode, shape.count, .is_plain = true};
    shape.hash = node_hash(&shape);
    Term known = *node_slot(terms, &shape);
    if (known)
        return known;
    shape.args = arena_copy(terms->arena, shape.args, shape.count * sizeof(Term));
    return node_add(terms, &shape);
}

Term node_unary(Op op, unsigned width, Term a) {
    return node_make(a->owner, (TermNode){.op = op, .width = width, .count = 1, .args = &a});
}

Term node_binary(Op op, unsigned width, Term a, Term b) {
    return node_make(a->owner,
                     (TermNode){.op = op, .width = width, .count = 2, .args = (Term[]){a, b}});
}

Terms *t_owner(Term term) {
    return term->owner;
}

unsigned t_width(Term term) {
    return term->width;
}

bool t_is_const(Term term) {
    return term->op == OP_CONST;
}

Bits t_value(Term constant) {
    g_assert(constant->op == OP_CONST);
    return constant->value;
}

bool t_is(Term term, Bits value) {
    return term->op == OP_CONST && term->value == (value & bits_mask(term->width));
}

bool t_has_choice(Term a) {
    return a->flags & HAS_CHOICE;
}

bool t_has_fixed_choice(Term a) {
    return a->flags & HAS_FIXED_CHOICE;
}

Term t_const(Terms *terms, unsigned width, Bits value) {
    g_assert(width >= 1 && width <= MAX_WIDTH);
    if (width == 1)
        return terms->bools[value & 1];
    return constant_node(terms, width, value & bits_mask(width));
}

Term t_like(Term model, Bits value) {
    return t_const(model->owner, model->width, value);
}

Term t_bool(Terms *terms, bool value) {
    return terms->bools[value];
}

// Variables, memories and functions share one table of names.
static NamedSymbol *function_named(Terms *terms, const char *name) {
    NamedSymbol *function = g_hash_table_lookup(terms->functions, name);
    if (!function) {
        function = ARENA_NEW(terms->arena, NamedSymbol, 1);
        function->name = arena_copy(terms->arena, name, strlen(name) + 1);
        g_hash_table_insert(terms->functions, (gpointer)function->name, function);
    }
    return function;
}

Term t_var(Terms *terms, const char *name, unsigned width, Hint hint) {
    g_assert(width >= 1 && width <= MAX_WIDTH);
    if (terms->inputs)
        return t_const(terms, width, inputs_get(terms->inputs, name, width, hint));
    NamedSymbol *named = function_named(terms, name);
    if (!named->variable)
        named->variable = node_make(terms, (TermNode){.op = OP_VAR,
                                                      .width = width,
                                                      .mode = hint,
                                                      .value = input_key(name),
                                                      .data = named->name});
    g_assert(named->variable->width == width);
    return named->variable;
}

static InputKey next_choice_key(Terms *terms) {
    return bits_mix(input_key("choice"), terms->choices++);
}

Term t_choice(Terms *terms, unsigned width, ChoiceKind kind) {
    g_assert(width >= 1 && width <= MAX_WIDTH);
    TermNode shape = {.op = OP_CHOICE, .width = width, .mode = kind};
    shape.value = next_choice_key(terms);
    return node_make(terms, shape);
}

Term term_placeholder(Terms *terms, unsigned index, unsigned width) {
    InputKey key = bits_mix(bits_mix(input_key("placeholder"), index), width);
    return node_make(terms, (TermNode){.op = OP_CHOICE, .width = width, .value = key});
}

Term t_memory_var(Terms *terms, const char *name) {
    const char *copy = function_named(terms, name)->name;
    return node_make(terms,
                     (TermNode){.op = OP_MEMORY_VAR, .value = input_key(name), .data = copy});
}

Term memory_of_choices(Terms *terms, ChoiceKind kind) {
    TermNode shape = {.op = OP_MEMORY_UNDEF, .mode = kind};
    shape.value = next_choice_key(terms);
    return node_make(terms, shape);
}

Term t_memory_undef(Terms *terms) {
    return memory_of_choices(terms, CHOICE_UNDEF);
}

Term t_apply(Terms *terms, const char *name, Evaluate evaluate, unsigned width,
             const Term *arguments, unsigned count) {
    g_assert(width >= 1 && width <= MAX_WIDTH && count <= MAX_APPLY_ARGUMENTS);
    NamedSymbol *function = function_named(terms, name);
    g_assert(!function->evaluate || function->evaluate == evaluate);
    function->evaluate = evaluate;
    // One name at two widths is two functions.
    return node_make(terms, (TermNode){.op = OP_APPLY,
                                       .width = width,
                                       .value = bits_mix(input_key(name), width),
                                       .data = function,
                                       .count = count,
                                       .args = arguments});
}

Term t_apply_argument(Term a, const char *name, unsigned index) {
    bool matches = a->op == OP_APPLY && g_str_equal(((const NamedSymbol *)a->data)->name, name);
    return matches ? a->args[index] : NULL;
}
