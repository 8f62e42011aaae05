#include "triage/corpus/expectation.h"

#include "support/arena.h"
#include "support/error.h"

static const char *const NAMES[] = {[EXPECT_PASSES] = "passes",
                                    [EXPECT_UNDECIDED] = "undecided",
                                    [EXPECT_REFUTED] = "refuted",
                                    [EXPECT_CRASHED] = "crashed"};

// "LLVM 22.1.8" is release 22 of the family LLVM.
typedef struct Release {
    const char *family; // interned
    unsigned number;
} Release;

typedef struct ExpectLine {
    Release release;
    Expectation expectation;
} ExpectLine;

Expected expected_from(Verdict verdict) {
    static const Expected EXPECTED[VERDICT_COUNT] = {
        [VERDICT_PROVED] = EXPECT_PASSES,        [VERDICT_BOUNDED] = EXPECT_PASSES,
        [VERDICT_REFUTED] = EXPECT_REFUTED,      [VERDICT_CRASHED] = EXPECT_CRASHED,
        [VERDICT_VACUOUS] = EXPECT_UNDECIDED,    [VERDICT_UNKNOWN] = EXPECT_UNDECIDED,
        [VERDICT_UNSUPPORTED] = EXPECT_UNDECIDED};
    return EXPECTED[verdict];
}

const char *expected_name(Expected outcome) {
    return NAMES[outcome];
}

Identity expectation_identity(Expectation expectation) {
    return (Identity){verdict_named(NAMES[expectation.outcome]), .cause = expectation.signature};
}

static Release parse_release(const char *text) {
    g_autofree char *family = g_strndup(text, strcspn(text, " :"));
    return (Release){g_intern_string(family), g_ascii_strtoull(text + strlen(family), NULL, 10)};
}

static bool parse_line(const char *text, ExpectLine *line) {
    const char *word = strchr(text, ':');
    if (!word || !g_regex_match_simple("^\\w+ \\d+:", text, G_REGEX_RAW, 0))
        return false;
    word += 1 + strspn(word + 1, " ");
    const char *end = strchrnul(word, ':');
    const char *signature = *end ? end + 1 + strspn(end + 1, " ") : end;
    for (Expected outcome = 0; outcome < G_N_ELEMENTS(NAMES); outcome++) {
        if (strlen(NAMES[outcome]) == (size_t)(end - word) &&
            g_str_has_prefix(word, NAMES[outcome])) {
            *line = (ExpectLine){parse_release(text),
                                 {outcome, .signature = *signature ? signature : NULL}};
            return true;
        }
    }
    return false;
}

bool expectations_check(const Finding *header, const char *path, GError **error) {
    ExpectLine line;
    FOR_EACH (FindingField, field, header->fields)
        if (field->key == KEY_EXPECT && !parse_line(field->value, &line))
            return fail(
                error,
                "%s: cannot read '%s: %s': it takes a release such as LLVM 22, a colon, and "
                "passes, undecided, refuted or crashed",
                path, field->name, field->value);
    return true;
}

static Expectation claim_of(const Finding *finding, Release release) {
    const char *backend = finding_get(finding, KEY_BACKEND),
               *verdict = finding_get(finding, KEY_VERDICT);
    Release finder = parse_release(backend ? backend : "");
    if (finder.family == release.family && finder.number == release.number)
        for (Expected outcome = EXPECT_REFUTED; outcome <= EXPECT_CRASHED; outcome++)
            if (g_strcmp0(verdict, NAMES[outcome]) == 0)
                return (Expectation){outcome, .signature = outcome == EXPECT_CRASHED
                                                               ? finding_get(finding, KEY_SIGNATURE)
                                                               : NULL};
    return (Expectation){.outcome = EXPECT_PASSES};
}

Expectation expectation_for(const Finding *header, const char *version) {
    Release wanted = parse_release(version);
    ExpectLine line, older = {0}, newer = {0};
    FOR_EACH (FindingField, field, header->fields) {
        if (field->key != KEY_EXPECT || !parse_line(field->value, &line) ||
            line.release.family != wanted.family)
            continue;
        unsigned number = line.release.number;
        if (number <= wanted.number && (!older.release.family || number >= older.release.number))
            older = line;
        if (number >= wanted.number && (!newer.release.family || number <= newer.release.number))
            newer = line;
    }
    if (!older.release.family && !newer.release.family)
        return claim_of(header, wanted);
    older.expectation.has_compiled =
        older.release.family && older.expectation.outcome == EXPECT_PASSES;
    return older.expectation.outcome >= newer.expectation.outcome ? older.expectation
                                                                  : newer.expectation;
}

void expectation_set(Finding *header, const char *version, Expectation expectation) {
    Release release = parse_release(version);
    g_autofree char *text = g_strdup_printf(
        "%s %u: %s%s%s", release.family, release.number, NAMES[expectation.outcome],
        expectation.signature ? ": " : "", expectation.signature ? expectation.signature : "");
    finding_add(header, KEY_EXPECT, text);
    FindingField fresh = g_array_index(header->fields, FindingField, header->fields->len - 1);
    g_array_index(header->fields, FindingField, header->fields->len - 1) = (FindingField){0};
    g_array_set_size(header->fields, header->fields->len - 1);
    // The lines stand together, oldest first, and before the RUN line.
    unsigned place = header->fields->len;
    for (unsigned i = header->fields->len; i-- > 0;) {
        const FindingField *field = &g_array_index(header->fields, FindingField, i);
        ExpectLine line;
        bool is_same_family = field->key == KEY_EXPECT && parse_line(field->value, &line) &&
                              line.release.family == release.family;
        if (field->key == KEY_RUN || (is_same_family && line.release.number >= release.number))
            place = i;
        if (is_same_family && line.release.number == release.number)
            g_array_remove_index(header->fields, i);
    }
    g_array_insert_val(header->fields, place, fresh);
}
