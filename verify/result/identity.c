#include "verify/result/identity.h"

#include "support/text.h"

// A register, a number or a global's name.
static const char PARTICULAR[] = "\\b[a-zA-Z]?(?:0x[[:xdigit:]]+|\\d+)(?::\\d+)?\\b|@[\\w.$-]+";

Identity identity_of(const Result *result) {
    return (Identity){result->verdict, result->counterexample != NULL,
                      result->name,    result->signature,
                      result->reason,  result->identity};
}

bool identity_is_wrong_value(Identity identity) {
    static const char *const CLAUSES[] = {"wrong result", "wrong memory", "wrong argument", NULL};
    return identity.has_counterexample && g_strv_contains(CLAUSES, or_empty(identity.signature));
}

char *identity_key(Identity identity, IdentityLevel level) {
    if (level == SAME_VERDICT)
        return g_strdup("");
    if (level == SAME_CAUSE)
        return identity.cause ? g_strdup(identity.cause)
                              : g_strjoin("\n", or_empty(identity.function),
                                          verdict_name(identity.verdict), identity.signature, NULL);
    if ((level == SAME_WRONG_RUN && identity.has_counterexample) ||
        (level == SAME_WRONG_VALUE && identity_is_wrong_value(identity)))
        return g_strdup(WRONG_CODE);
    if (identity.verdict == VERDICT_CRASHED || identity.has_counterexample || !identity.reason)
        return g_strdup(or_empty(identity.signature));
    // Such as an illegal packet, whose signature alone would join unrelated bugs.
    return text_replace(PARTICULAR, "_", identity.reason);
}

bool identity_equal(Identity a, Identity b, IdentityLevel level) {
    g_autofree char *first = identity_key(a, level), *second = identity_key(b, level);
    return (level == SAME_CAUSE || a.verdict == b.verdict) && g_str_equal(first, second);
}
