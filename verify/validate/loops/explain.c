// Invariants and failed claims, in the names of the IR and of the machine.
#include "verify/hexagon/packet.h"
#include "verify/hexagon/target.h"
#include "verify/term/linear.h"
#include "verify/validate/loops/proof.h"

enum { MAX_DEPTH = 3, SMALL_NUMBER = 1 << 16 };

typedef struct Namer {
    Arena *arena;
    const Proof *proof;
    const CutPoint *cut_point;
    GHashTable *names;  // of terms
    GHashTable *starts; // those of them that are there when a round starts
} Namer;

// "%name", or the number that the IR's text gives what has none.
static const char *ir_name(Arena *arena, const Function *function, LLVMValueRef value) {
    if (*value_name(value))
        return arena_printf(arena, "%%%s", value_name(value));
    unsigned number = 0;
    for (LLVMValueRef at = LLVMGetFirstParam(function->value); at; at = LLVMGetNextParam(at)) {
        if (at == value)
            return arena_printf(arena, "%%%u", number);
        number += !*value_name(at);
    }
    LLVMValueRef block = NULL;
    for (LLVMValueRef at = NULL; (at = instruction_after(function->value, at));) {
        LLVMValueRef own = LLVMBasicBlockAsValue(LLVMGetInstructionParent(at));
        if (own == value)
            break;
        number += own != block && !*value_name(own);
        if (at == value)
            break;
        number += LLVMGetTypeKind(LLVMTypeOf(at)) != LLVMVoidTypeKind && !*value_name(at);
        block = own;
    }
    return arena_printf(arena, "%%%u", number);
}

static const char *loop_name(const Proof *proof, const CutPoint *cut_point) {
    const Function *function = proof->check->function;
    const Node *first = function->blocks->pdata[function->flow->order[cut_point->guess->position]];
    return ir_name(proof->check->arena, function,
                   LLVMBasicBlockAsValue(LLVMGetInstructionParent(first->value)));
}

static void add_name(Namer *namer, Term term, const char *name) {
    if (!term || t_is_const(term) || g_hash_table_contains(namer->names, term))
        return;
    g_hash_table_insert(namer->names, (void *)term, (void *)name);
    g_hash_table_add(namer->starts, (void *)term);
}

static void name_node(Namer *namer, const Node *node, const Lane *lanes) {
    const CutPoint *cut_point = namer->cut_point;
    for (unsigned i = 0; i < node->shape->count; i++) {
        Term term = node->slot ? cut_point->head.slots[node->slot + i * PLANE_COUNT]
                    : lanes    ? lanes[i].bits
                               : NULL;
        if (!term || t_is_const(term) || g_hash_table_contains(namer->names, term))
            continue;
        const char *name = ir_name(namer->arena, namer->proof->check->function, node->value);
        add_name(namer, term,
                 node->shape->count > 1 ? arena_printf(namer->arena, "%s[%u]", name, i) : name);
        if (!node->slot && !LLVMIsAArgument(node->value))
            g_hash_table_remove(namer->starts, term);
    }
}

static Namer namer_new(const Proof *proof, const CutPoint *cut_point) {
    const Function *function = proof->check->function;
    const Behaviour *source = proof->obligation->source;
    Arena *arena = proof->check->arena;
    Namer namer = {arena, proof, cut_point, arena_table(arena, NULL, NULL),
                   arena_table(arena, NULL, NULL)};
    for (unsigned i = 0; i < LLVMCountParams(function->value); i++)
        name_node(&namer, g_hash_table_lookup(function->nodes, LLVMGetParam(function->value, i)),
                  source->arguments[i].lanes);
    for (guint i = 0; i < function->globals->len; i++) {
        const Object *global = function->globals->pdata[i];
        add_name(&namer, span_of(source, global).start,
                 arena_printf(arena, "@%s", value_name(global->value)));
    }
    FOR_EACH (Assignment, assignment, cut_point->guess->invariant.assignments) {
        const Object *local = source_local(function, assignment->place.slot);
        if (local && local->value && assignment->place.address)
            add_name(&namer, assignment->value,
                     arena_printf(arena, "*%s", ir_name(arena, function, local->value)));
    }
    for (unsigned turn = 0; turn < 2; turn++)
        for (guint i = 0; i < function->blocks->len; i++)
            for (const Node *node = function->blocks->pdata[i]; node; node = node->next)
                if (!turn == !!node->slot)
                    name_node(&namer, node, cut_point->values_by_node[node->number]);
    for (guint i = 0; i <= cut_point->index; i++) {
        const CutPoint *other = proof->source.cut_points->pdata[i];
        add_name(&namer, other->guess->round,
                 other == cut_point ? "round"
                                    : arena_printf(arena, "round(%s)", loop_name(proof, other)));
    }
    return namer;
}

static const char *number_text(const Namer *namer, SignedBits value) {
    uint64_t size = (uint64_t)(value < 0 ? -value : value);
    return arena_printf(
        namer->arena, size < SMALL_NUMBER ? "%s%" G_GUINT64_FORMAT : "%s0x%" G_GINT64_MODIFIER "x",
        value < 0 ? "-" : "", size);
}

static const char *term_text(const Namer *namer, Term term, unsigned depth);

static void append_addend(const Namer *namer, GString *text, SignedBits factor, const char *name) {
    if (text->len || factor < 0)
        g_string_append(text, !text->len ? "-" : factor < 0 ? " - " : " + ");
    factor = factor < 0 ? -factor : factor;
    if (factor != 1 || !name)
        g_string_append_printf(text, "%s%s", number_text(namer, factor), name ? " * " : "");
    g_string_append(text, name ? name : "");
}

// Takes a named term out of `*sum` if that leaves fewer parts, and none that is new.
static void take_named(const Namer *namer, Term *sum, GString *text) {
    GHashTableIter at;
    Term best = NULL, best_rest = NULL;
    SignedBits best_factor = 0;
    Linear whole, part, rest;
    linear_of(&whole, *sum);
    unsigned least = 2 * whole.count + 1;
    g_hash_table_iter_init(&at, namer->names);
    for (void *key = NULL; !whole.is_too_long && g_hash_table_iter_next(&at, &key, NULL);) {
        Term named = key;
        if (t_width(named) != t_width(*sum) || !g_hash_table_contains(namer->starts, named))
            continue;
        linear_of(&part, named);
        for (unsigned i = 0; !part.is_too_long && part.count && i < whole.count; i++) {
            SignedBits own = bits_signed(part.addends[0].factor, whole.width),
                       factor = bits_signed(whole.addends[i].factor, whole.width) / own;
            Term left = t_sub(*sum, t_mul(named, t_like(named, (Bits)factor)));
            linear_of(&rest, left);
            unsigned cost =
                2 * rest.count + (rest.constant != 0) + (named == namer->cut_point->guess->round);
            if (factor && rest.count < whole.count &&
                (cost < least || (best && cost == least && named->id < best->id))) {
                least = cost;
                best = named;
                best_rest = left;
                best_factor = factor;
            }
        }
    }
    if (!best)
        return;
    *sum = best_rest;
    // A base comes before its index.
    const char *name = g_hash_table_lookup(namer->names, best);
    if (best_factor == 1)
        append_addend(namer, text, best_factor, name);
    take_named(namer, sum, text);
    if (best_factor != 1)
        append_addend(namer, text, best_factor, name);
}

static const char *sum_text(const Namer *namer, Term sum, unsigned depth) {
    g_autoptr(GString) text = g_string_new(NULL);
    take_named(namer, &sum, text);
    Linear linear;
    linear_of(&linear, sum);
    for (unsigned i = 0; i < linear.count && !linear.is_too_long; i++)
        append_addend(namer, text, bits_signed(linear.addends[i].factor, linear.width),
                      term_text(namer, linear.addends[i].term, depth + 1));
    if (linear.constant || linear.is_too_long)
        append_addend(namer, text, bits_signed(linear.constant, linear.width),
                      linear.is_too_long ? "..." : NULL);
    return arena_printf(namer->arena, depth && strchr(text->str, ' ') ? "(%s)" : "%s", text->str);
}

static bool is_loaded(Term term) {
    g_autoptr(GPtrArray) nodes = terms_in_order(&term, 1);
    bool found = false;
    for (guint i = 0; i < nodes->len; i++)
        found |= term_at(nodes, i)->op == OP_READ;
    return found;
}

static const char *term_text(const Namer *namer, Term term, unsigned depth) {
    static const char *const SIGNS[OP_COUNT] = {[OP_AND] = "&", [OP_XOR] = "^",  [OP_MUL] = "*",
                                                [OP_EQ] = "==", [OP_ULT] = "<u", [OP_SLT] = "<s"};
    const char *name = g_hash_table_lookup(namer->names, term);
    // A counter reads best as a multiple of the IR's.
    if (name && !depth && !g_hash_table_contains(namer->starts, term) &&
        (term->op == OP_SUM || term->op == OP_CONCAT) &&
        t_mentions(term, namer->cut_point->guess->round) && !is_loaded(term))
        return sum_text(namer, term, depth);
    if (name || t_is_const(term))
        return name ? name : number_text(namer, bits_signed(t_value(term), MAX(t_width(term), 2)));
    if (term->op == OP_VAR && term->mode == HINT_NOISE && !strchr(term->data, ' '))
        return arena_printf(namer->arena, "entry(%s)", (const char *)term->data);
    if (depth > MAX_DEPTH || !term->count)
        return "...";
    unsigned narrow = term_signed_width(term);
    if (narrow % 8 == 0 && narrow < t_width(term) && term->op == OP_CONCAT)
        return arena_printf(namer->arena, "sext(%s)",
                            term_text(namer, t_slice(term, 0, narrow), 0));
    Linear linear;
    linear_of(&linear, term);
    if (t_width(term) > 1 && (linear.count != 1 || linear.addends[0].term != term))
        return sum_text(namer, term, depth);
    if (term->op == OP_READ || (term->op == OP_CONCAT && term->args[0]->op == OP_READ))
        return arena_printf(
            namer->arena, "load(%s)",
            term_text(namer, (term->op == OP_READ ? term : term->args[0])->args[1], 0));
    const char *first = term_text(namer, term->args[0], depth + 1);
    if (term->op == OP_NOT)
        return arena_printf(namer->arena, "!%s", first);
    if (term->op == OP_SLICE)
        return arena_printf(namer->arena, "%s[%u:%u]", first,
                            (unsigned)term->value + t_width(term) - 1, (unsigned)term->value);
    if (term->op == OP_ITE)
        return arena_printf(namer->arena, "(%s ? %s : %s)", first,
                            term_text(namer, term->args[1], depth + 1),
                            term_text(namer, term->args[2], depth + 1));
    if (!SIGNS[term->op] || term->count != 2)
        return "...";
    return arena_printf(namer->arena, depth ? "(%s %s %s)" : "%s %s %s", first, SIGNS[term->op],
                        term_text(namer, term->args[1], depth + 1));
}

static const char *register_name(const Check *check, unsigned index) {
    return check->unit->target == &HEXAGON_TARGET && index < HEX_REGISTER_COUNT
               ? hex_register_name(index)
               : arena_printf(check->arena, "register word %u", index);
}

static const char *place_name(const Proof *proof, Place place) {
    const Check *check = proof->check;
    if (place.slot == TRACE_STACK && place.address)
        return arena_printf(
            check->arena, "stack[%d]",
            (int)(t_anchor(place.address) - check->stack_layout->layout.stack_pointer));
    if (place.slot >= TRACE_SLOTS)
        return register_name(check, place.slot - TRACE_SLOTS);
    return place.slot == TRACE_WORLD            ? "memory"
           : place.slot == TRACE_STACK          ? "the stack"
           : place.slot == TRACE_VOLATILE_COUNT ? "the number of volatile accesses"
                                                : "the machine's status";
}

// Whether the invariant says more of it than that it holds some value.
static bool is_related(const CutPoint *cut_point, const Assignment *assignment) {
    bool is_related = t_width(assignment->value) && assignment->place.slot != TRACE_WORLD;
    FOR_EACH (Variable, variable, cut_point->partner->invariant.variables)
        is_related = is_related &&
                     !(variable->is_arbitrary && t_mentions(assignment->value, variable->term));
    return is_related;
}

static const char *equation(const Namer *namer, const Assignment *assignment) {
    return arena_printf(namer->arena, "%s = %s", place_name(namer->proof, assignment->place),
                        term_text(namer, assignment->value, 0));
}

void explain_invariants(const Proof *proof, GPtrArray *lines) {
    for (guint i = 0; i < proof->source.cut_points->len; i++) {
        const CutPoint *cut_point = proof->source.cut_points->pdata[i];
        if (!cut_point->partner)
            continue;
        Namer namer = namer_new(proof, cut_point);
        g_autoptr(GString) line = g_string_new(loop_name(proof, cut_point));
        unsigned lead = cut_point->guess->lead;
        if (lead)
            g_string_append_printf(line, ", with %u round%s begun", lead, lead == 1 ? "" : "s");
        const char *separator = ": ";
        FOR_EACH (Assignment, assignment, cut_point->partner->invariant.assignments) {
            if (!is_related(cut_point, assignment))
                continue;
            g_string_append_printf(line, "%s%s", separator, equation(&namer, assignment));
            separator = ", ";
        }
        if (*separator == ':')
            g_string_append(line, ": no register carries a value");
        g_ptr_array_add(lines, arena_printf(namer.arena, "%s", line->str));
    }
}

static const char *source_part(const Proof *proof, unsigned slot) {
    const Function *function = proof->check->function;
    const Object *local = source_local(function, slot);
    if (local && local->value)
        return ir_name(proof->check->arena, function, local->value);
    for (guint i = 0; i < function->blocks->len; i++)
        for (const Node *node = function->blocks->pdata[i]; node; node = node->next)
            if (node->slot && slot - node->slot < PLANE_COUNT * node->shape->count)
                return ir_name(proof->check->arena, function, node->value);
    return "memory";
}

static const char *claim_text(const Proof *proof, const Claim *claim) {
    Arena *arena = proof->check->arena;
    if (claim->kind == CLAIM_IN_STEP)
        return claim->is_step ? "the two sides go round together" : "the two sides enter together";
    const char *when = claim->is_step ? "after a round" : "on entry";
    if (claim->kind != CLAIM_MACHINE)
        return arena_printf(arena, "the two sides agree on %s %s", source_part(proof, claim->slot),
                            when);
    Namer namer = namer_new(proof, claim->cut_point);
    FOR_EACH (Assignment, assignment, claim->cut_point->partner->invariant.assignments)
        if (assignment->place.slot == claim->slot && !assignment->place.address &&
            is_related(claim->cut_point, assignment))
            return arena_printf(arena, "%s %s", equation(&namer, assignment), when);
    return arena_printf(arena, "the two sides agree on %s %s",
                        place_name(proof, (Place){.slot = claim->slot}), when);
}

// The last loop that the machine code has entered on the way to the failure.
static const CutPoint *blamed_loop(const Proof *proof) {
    const Failure *failure = &proof->failure;
    const CutPoint *blamed = failure->claim ? failure->claim->cut_point : NULL;
    for (guint i = proof->source.cut_points->len; i-- > 0 && !blamed && failure->violation;) {
        const CutPoint *cut_point = proof->source.cut_points->pdata[i];
        if (cut_point->partner &&
            (failure->inputs ? t_evaluate(without_choices(cut_point->taken), failure->inputs)
                             : t_mentions(failure->violation->when, cut_point->guess->round)))
            blamed = cut_point;
    }
    return blamed;
}

const char *explain_failure(const Proof *proof) {
    const Failure *failure = &proof->failure;
    Arena *arena = proof->check->arena;
    const CutPoint *loop = blamed_loop(proof);
    const char *what =
        failure->claim ? arena_printf(arena, "show that %s", claim_text(proof, failure->claim))
        : failure->violation
            ? arena_printf(arena, "rule out %s (%s)", clause_name(failure->violation->clause),
                           failure->violation->what)
            : arena_printf(arena, "rule out %s", failure->what);
    return arena_printf(arena, "induction%s%s %s %s", loop ? " on loop " : "",
                        loop ? loop_name(proof, loop) : "",
                        failure->inputs ? "does not" : "ran out of time to", what);
}
