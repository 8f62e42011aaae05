#include "verify/prove/counts.h"

#include "support/arena.h"

enum { SHOWN_BLOCKERS = 12 };

static const Verdict COLUMNS[] = {VERDICT_PROVED, VERDICT_REFUTED, VERDICT_VACUOUS, VERDICT_UNKNOWN,
                                  VERDICT_UNSUPPORTED};

// How often one kind, reason or outcome came up.
typedef struct Row {
    const char *name;
    size_t total, counts[VERDICT_COUNT];
} Row;

struct RuleCounts {
    Arena *arena;
    GHashTable *kinds, *blockers, *outcomes; // names to rows
};

RuleCounts *rule_counts_new(void) {
    Arena *arena = arena_new();
    RuleCounts rule_counts = {arena, arena_table(arena, g_str_hash, g_str_equal),
                              arena_table(arena, g_str_hash, g_str_equal),
                              arena_table(arena, g_str_hash, g_str_equal)};
    return arena_copy(arena, &rule_counts, sizeof rule_counts);
}

void rule_counts_free(RuleCounts *rule_counts) {
    arena_free(rule_counts->arena);
}

static void count(RuleCounts *rule_counts, GHashTable *rows, const char *name, Verdict verdict) {
    Row *row = g_hash_table_lookup(rows, name);
    if (!row) {
        row = ARENA_NEW(rule_counts->arena, Row, 1);
        row->name = arena_printf(rule_counts->arena, "%s", name);
        g_hash_table_insert(rows, (void *)row->name, row);
    }
    row->total++;
    row->counts[verdict]++;
}

void rule_counts_add(RuleCounts *rule_counts, const Result *result) {
    Verdict verdict = result->verdict;
    const char *outcome = result->witness ? result->witness->outcome : NULL;
    count(rule_counts, rule_counts->kinds, result->kind, verdict);
    if (verdict == VERDICT_UNKNOWN || verdict == VERDICT_UNSUPPORTED)
        count(rule_counts, rule_counts->blockers, result->reason, verdict);
    if (outcome)
        count(rule_counts, rule_counts->outcomes, outcome, verdict);
}

static int most_first(const void *a, const void *b) {
    const Row *first = a, *second = b;
    if (first->total != second->total)
        return first->total < second->total ? 1 : -1;
    return strcmp(first->name, second->name);
}

static GList *ranked(GHashTable *rows) {
    return g_list_sort(g_hash_table_get_values(rows), most_first);
}

static void print_ranking(FILE *out, const char *title, GHashTable *rows) {
    g_autoptr(GList) list = ranked(rows);
    size_t shown = 0, rest = 0;
    if (list)
        fprintf(out, "%s:\n", title);
    for (const GList *at = list; at; at = at->next) {
        const Row *row = at->data;
        if (shown++ < SHOWN_BLOCKERS)
            fprintf(out, "%7zu  %s\n", row->total, row->name);
        else
            rest += row->total;
    }
    if (rest)
        fprintf(out, "%7zu  for %zu other reasons\n", rest, shown - SHOWN_BLOCKERS);
    if (list)
        fputc('\n', out);
}

void rule_counts_print(const RuleCounts *rule_counts, FILE *out) {
    g_autoptr(GList) kinds = ranked(rule_counts->kinds);
    fprintf(out, "\n%-14s%7s", "kind", "rules");
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
        fprintf(out, "%13s", verdict_name(COLUMNS[i]));
    for (const GList *at = kinds; at; at = at->next) {
        const Row *row = at->data;
        fprintf(out, "\n%-14s%7zu", row->name, row->total);
        for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
            fprintf(out, "%13zu", row->counts[COLUMNS[i]]);
    }
    fputs("\n\n", out);
    print_ranking(out, "Witnesses of the refuted rules", rule_counts->outcomes);
    print_ranking(out, "What blocks the undecided rules", rule_counts->blockers);
}
