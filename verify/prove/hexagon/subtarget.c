// What the methods of LLVM's HexagonSubtarget answer.
#include "support/text.h"
#include "verify/prove/hexagon/hexagon.h"

enum { VERSION_BITS = 8, OLDEST_VERSION = 5, OLDEST_HVX_VERSION = 60 };

// Each is switched on and off by itself.
static const char *const SWITCHES[] = {"useAudioOps()",
                                       "useCompound()",
                                       "useCabac()",
                                       "useMemops()",
                                       "useSmallData()",
                                       "hasPreV65()",
                                       "isTinyCore()",
                                       "hasMemNoShuf()",
                                       "useUnsafeMath()",
                                       "hasOptSize()",
                                       NULL};

static Term larger(Term a, Term b) {
    return t_ite(t_ult(a, b), b, a);
}

// 0 without HVX.
static Term hvx_version(Terms *terms) {
    Term any = t_var(terms, "HVX version", VERSION_BITS, HINT_INTEGER);
    return t_ite(t_ult(any, t_like(any, OLDEST_HVX_VERSION)), t_like(any, 0), any);
}

static Term version(Terms *terms) {
    Term any = t_var(terms, "architecture version", VERSION_BITS, HINT_INTEGER);
    return larger(larger(any, t_like(any, OLDEST_VERSION)), hvx_version(terms));
}

static Term at_least(Term number, Term least) {
    return t_ule(least, number);
}

static const struct VersionQuestion {
    const char *pattern;
    Term (*version)(Terms *terms);
    Term (*compare)(Term version, Term number);
} VERSION_QUESTIONS[] = {
    {"^hasV(\\d\\d?)Ops\\(\\)$", version, at_least},
    {"^hasV(\\d\\d?)OpsOnly\\(\\)$", version, t_eq},
    {"^useHVXV(\\d\\d)Ops\\(\\)$", hvx_version, at_least},
};

Term hexagon_ask_subtarget(Terms *terms, const char *method) {
    if (g_strv_contains(SWITCHES, method))
        return t_var(terms, method, 1, HINT_INTEGER);
    if (g_str_equal(method, "useHVXOps()"))
        return t_not(t_is_zero(hvx_version(terms)));
    for (size_t i = 0; i < G_N_ELEMENTS(VERSION_QUESTIONS); i++) {
        const struct VersionQuestion *row = &VERSION_QUESTIONS[i];
        g_autofree char *number = text_find(row->pattern, method);
        if (number)
            return row->compare(row->version(terms),
                                t_const(terms, VERSION_BITS, strtoul(number, NULL, 10)));
    }
    return NULL;
}
