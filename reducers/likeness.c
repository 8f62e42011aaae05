#include "reducers/likeness.h"

#include "support/text.h"

// A register, a number or a global's name.
static const char PARTICULAR[] = "\\b[a-zA-Z]?(?:0x[[:xdigit:]]+|\\d+)(?::\\d+)?\\b|@[\\w.$-]+";

// The words of a listing, outside directives, labels and comments, that are no register or symbol.
static const char MNEMONIC[] = "(?:^\\s*\\..*|^\\S+:.*|//.*|;.*|[#@$.][#\\w.$]+|\\bcall \\S+|"
                               "\\b[a-zA-Z]\\d+\\w*)(*SKIP)(*F)|([a-zA-Z_][\\w.]*)";

char *failure_identity(const json_t *result) {
    const char *signature = result_text(result, "signature");
    const char *reason = result_text(result, "reason");
    if (result_verdict(result) == VERDICT_CRASHED || json_object_get(result, "counterexample") ||
        !reason)
        return g_strdup(signature ? signature : "");
    return text_replace(PARTICULAR, "_", reason);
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

static GPtrArray *mnemonics(const json_t *result) {
    const char *assembly = result_text(result, "assembly");
    return text_find_distinct(MNEMONIC, assembly ? assembly : "");
}

bool failure_has_new_instructions(const json_t *before, const json_t *after) {
    g_autoptr(GPtrArray) old = mnemonics(before);
    g_autoptr(GPtrArray) new = mnemonics(after);
    for (unsigned i = 0; i < new->len; i++)
        if (!g_ptr_array_find_with_equal_func(old, new->pdata[i], g_str_equal, NULL))
            return true;
    return false;
}
