#include "triage/cause/rank.h"

#include "support/text.h"

enum { WRONG, MALFORMED, CRASH, KINDS };
enum { ORDINARY, RARE, EXOTIC, RARITIES };

// Integers of odd widths, masks that cross a boundary, odd vectors, and the rarer floats.
static const char EXOTIC_TYPES[] =
    "\\bi(?!(?:1|8|16|32|64)\\b)\\d+\\b|\\b(?:half|bfloat|fp128)\\b|"
    "<(?!(?:2|4|8|16|32|64|128|256) )\\d+ x |"
    "(?:^define|= (?:load|bitcast|select i1|insertelement|shufflevector|call)|store|to) .*x i1>";
static const char RARE_FEATURES[] =
    "\\b(?:volatile|atomic\\w*|cmpxchg|fence|musttail|byval|thread_local)\\b|x i1>.*x i1>|"
    "@llvm\\.(?:eh|reloc|vector|canonicalize|stack|\\w+\\.fix)";
// Poison, and a float or double that is a NaN.
static const char RARE_VALUES[] = "poison|\\?\\?";
static const char NAN_BITS[] =
    "0x[7f]f(?:[89a-f](?!0{5}\\b)|[9a-f])\\w{5}\\b|0x[7f]ff(?!0{13}\\b)\\w{13}\\b";

static bool matches(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = text_regex(pattern);
    return g_regex_match(regex, or_empty(text), 0, NULL);
}

static unsigned rarity_of(const BugGroup *group) {
    g_autofree char *ir = text_replace("^(?:target|;|attributes|!).*", "", or_empty(group->ir));
    if (matches(EXOTIC_TYPES, ir))
        return EXOTIC;
    const Counterexample *run = group->counterexample;
    bool is_rare = matches(RARE_FEATURES, ir) || (run && matches(RARE_VALUES, run->expected));
    if (run && matches("\\bfcmp\\b", ir))
        FOR_EACH_NAME (name, run->arguments)
            is_rare |= matches(NAN_BITS, text_table_get(run->arguments, name));
    return is_rare ? RARE : ORDINARY;
}

unsigned group_rank(const BugGroup *group) {
    unsigned kind = group->verdict == VERDICT_CRASHED       ? CRASH
                    : group->counterexample || !group->text ? WRONG
                                                            : MALFORMED;
    return 1 + RARITIES * kind + rarity_of(group);
}

char *rank_text(unsigned rank) {
    static const char *const KIND_NAMES[KINDS] = {"wrong code", "malformed code", "a crash"};
    static const char *const RARITY_NAMES[RARITIES] = {"ordinary input", "rare values or features",
                                                       "exotic types"};
    if (!rank || rank > KINDS * RARITIES)
        return NULL;
    return g_strdup_printf("%u of %d: %s on %s", rank, KINDS * RARITIES,
                           KIND_NAMES[(rank - 1) / RARITIES], RARITY_NAMES[(rank - 1) % RARITIES]);
}
