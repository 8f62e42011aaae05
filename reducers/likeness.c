#include "reducers/likeness.h"

// A register, a number or a global's name.
static const char PARTICULAR[] = "\\b[a-zA-Z]?(?:0x[[:xdigit:]]+|\\d+)(?::\\d+)?\\b|@[\\w.$-]+";

// The words of a listing, outside directives, labels and comments, that are no register or symbol.
static const char MNEMONIC[] = "(?:^\\s*\\..*|^\\S+:.*|//.*|;.*|[#@$.][#\\w.$]+|\\bcall \\S+|"
                               "\\b[a-zA-Z]\\d+\\w*)(*SKIP)(*F)|[a-zA-Z_][\\w.]*";

char *failure_identity(const json_t *result) {
    const char *signature = result_text(result, "signature");
    const char *reason = result_text(result, "reason");
    if (result_verdict(result) == VERDICT_CRASHED || json_object_get(result, "counterexample") ||
        !reason)
        return g_strdup(signature ? signature : "");
    g_autoptr(GRegex) regex = g_regex_new(PARTICULAR, 0, 0, NULL);
    return g_regex_replace_literal(regex, reason, -1, 0, "_", 0, NULL);
}

bool failure_is_of_value(const json_t *result) {
    static const char *const CLAUSES[] = {"wrong result", "wrong memory", "wrong argument", NULL};
    return json_object_get(result, "counterexample") && result_text(result, "signature") &&
           g_strv_contains(CLAUSES, result_text(result, "signature"));
}

bool failures_alike(const json_t *a, const json_t *b, bool any_clause) {
    if (result_verdict(a) != result_verdict(b))
        return false;
    if (any_clause && json_object_get(a, "counterexample") && failure_is_of_value(b))
        return true;
    g_autofree char *first = failure_identity(a), *second = failure_identity(b);
    return g_str_equal(first, second);
}

static GHashTable *mnemonics(const json_t *result) {
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *assembly = result_text(result, "assembly");
    g_autoptr(GRegex) regex = g_regex_new(MNEMONIC, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, assembly ? assembly : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(words, g_match_info_fetch(match, 0));
    return words;
}

bool failure_has_new_instructions(const json_t *before, const json_t *after) {
    g_autoptr(GHashTable) old = mnemonics(before);
    g_autoptr(GHashTable) new = mnemonics(after);
    GHashTableIter words;
    g_hash_table_iter_init(&words, new);
    for (void *word = NULL; g_hash_table_iter_next(&words, &word, NULL);)
        if (!g_hash_table_contains(old, word))
            return true;
    return false;
}
