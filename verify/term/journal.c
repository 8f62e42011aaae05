#include "verify/term/journal.h"

#include "verify/term/fold.h"

enum { CHOICE_FLAGS = HAS_CHOICE | HAS_UNDEF | HAS_FIXED_CHOICE };

static guint step_hash(gconstpointer key) {
    return ((const Step *)key)->call.hash;
}

static gboolean step_equal(gconstpointer first, gconstpointer second) {
    const Step *a = first, *b = second;
    return a->result == b->result && node_equal(&a->call, &b->call);
}

void journal_start(Terms *terms) {
    g_assert(!terms->inputs && terms->count == G_N_ELEMENTS(terms->bools));
    Arena *arena = terms->arena;
    Journal journal = {arena_table(arena, step_hash, step_equal), arena_table(arena, NULL, NULL),
                       arena_pointers(arena), .queries = arena_pointers(arena)};
    terms->journal = terms->paused_journal = arena_copy(arena, &journal, sizeof journal);
}

Journal *terms_journal(const Terms *terms) {
    return terms->journal;
}

Journal *journal_pause(Terms *terms) {
    return g_steal_pointer(&terms->journal);
}

void journal_resume(Terms *terms, Journal *journal) {
    terms->journal = journal;
}

void journal_use(Journal *journal, Term term) {
    if (g_hash_table_contains(journal->definitions, term))
        return;
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (terms_append(stack, term); stack->len;) {
        Term node = g_ptr_array_steal_index(stack, stack->len - 1);
        if (g_hash_table_contains(journal->definitions, node))
            continue;
        g_hash_table_insert(journal->definitions, (void *)node, NULL);
        for (unsigned i = 0; i < node->count; i++)
            terms_append(stack, node->args[i]);
    }
}

// Callers look into leaves, applications and whatever holds undef, and ask whether a term has
// choices, so there the structure must be the meaning. The three operations hold only in part.
static bool may_define(Term call, Term result) {
    unsigned flags = 0;
    for (unsigned i = 0; i < call->count; i++)
        flags |= call->args[i]->flags;
    return result->count && result->op != OP_APPLY && result->op != OP_MEMORY_FILLED &&
           !(flags & HAS_UNDEF) && !((flags ^ result->flags) & CHOICE_FLAGS) &&
           call->op != OP_READ && call->op != OP_GIVEN && call->op != OP_APART;
}

void journal_note(Journal *journal, TermNode call, Term result) {
    call.owner = result->owner;
    call.hash = node_hash(&call);
    if (g_hash_table_contains(journal->steps, &(Step){call, result}))
        return;
    Arena *arena = result->owner->arena;
    call.args = arena_copy(arena, call.args, call.count * sizeof(Term));
    Step *step = arena_copy(arena, &(Step){call, result}, sizeof *step);
    g_hash_table_add(journal->steps, step);
    for (unsigned i = 0; i < call.count; i++)
        journal_use(journal, call.args[i]);
    if (!g_hash_table_contains(journal->definitions, result) && may_define(&call, result)) {
        g_hash_table_insert(journal->definitions, (void *)result, step);
        return;
    }
    journal_use(journal, result);
    g_ptr_array_add(journal->claims, step);
}

Term journal_build(TermNode call) {
    Terms *terms = call.owner = call.args[0]->owner;
    Journal *journal = journal_pause(terms);
    Term result = term_build(&call, call.args);
    journal_resume(terms, journal);
    // What a function gives on constants is its definition, and no fold.
    if (call.op != OP_APPLY)
        journal_note(journal, call, result);
    return result;
}

void journal_note_query(Journal *journal, const GPtrArray *conditions) {
    GPtrArray *copy = arena_pointers(term_at(conditions, 0)->owner->arena);
    g_ptr_array_extend(copy, (GPtrArray *)conditions, NULL, NULL);
    for (guint i = 0; i < copy->len; i++)
        journal_use(journal, term_at(copy, i));
    g_ptr_array_add(journal->queries, copy);
}

Term journal_definition(const Journal *journal, Term term) {
    const Step *step = g_hash_table_lookup(journal->definitions, term);
    return step ? &step->call : term;
}
