#include "triage/report/answer.h"

#include "support/text.h"

enum { MAX_LINE_LENGTH = 240 };

// What a terminal would obey, and what turns the direction of text.
static const char UNPRINTABLE[] = "[\\x00-\\x08\\x0b-\\x1f\\x7f]|\\xc2[\\x80-\\x9f]|"
                                  "\\xe2\\x80[\\xa8-\\xae]|\\xe2\\x81[\\xa6-\\xa9]";

static const struct {
    const char *noun, *differing;
} STAGES[GATE_STAGES] = {[GATE_PROVE] = {"rule", "changed"},
                         [GATE_VALIDATE] = {"function", "with different code"},
                         [GATE_REPLAY] = {"regression case", "with different code"},
                         [GATE_FUZZ] = {"fuzzed function", "with different code"}};

typedef struct Writer {
    Arena *arena;
    GArray *blocks;
    AnswerLimits limits;
    unsigned shown; // in full, so far
    const GateItem *item;
} Writer;

static const char *own(Writer *w, char *text) {
    return arena_own(w->arena, text, g_free);
}

static const char *amount(Writer *w, unsigned count, const char *noun) {
    return arena_printf(w->arena, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

// At most `max_lines`, none of them long, and all printable.
static const char *clean(Writer *w, const char *text, unsigned max_lines) {
    g_autofree char *valid = g_utf8_make_valid(or_empty(text), -1);
    g_autofree char *printable = text_replace(UNPRINTABLE, "\uFFFD", valid);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(printable), "\n", -1);
    unsigned count = g_strv_length(lines);
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(count, max_lines); i++) {
        long length = g_utf8_strlen(lines[i], -1);
        g_autofree char *start = g_utf8_substring(lines[i], 0, MIN(length, MAX_LINE_LENGTH));
        g_string_append_printf(out, "%s%s%s", i ? "\n" : "", start,
                               length > MAX_LINE_LENGTH ? "..." : "");
    }
    if (count > max_lines)
        g_string_append_printf(out, "\n... and %s", amount(w, count - max_lines, "more line"));
    return own(w, g_string_free(out, false));
}

static const char *one_line(Writer *w, const char *text) {
    return g_strdelimit(arena_printf(w->arena, "%s", or_empty(text)), "\n\t", ' ');
}

static void add(Writer *w, BlockKind kind, const char *words, const char *text) {
    bool has_lines = kind == BLOCK_FACTS || kind == BLOCK_IR;
    Block block = {kind, words, clean(w, has_lines ? text : one_line(w, text), w->limits.lines),
                   NULL, w->item};
    if (*block.words || *block.text)
        g_array_append_val(w->blocks, block);
}

static void add_fact(Writer *w, GString *facts, const char *label, const char *text,
                     const char *reason) {
    if (text)
        g_string_append_printf(facts, "%-10s%s%s%s\n", label, one_line(w, text), reason ? ": " : "",
                               one_line(w, reason));
}

static const char *place_of(Writer *w, const Result *result) {
    const char *name = or_empty(result->name);
    return arena_printf(w->arena, "%s%s%s", or_empty(result->location), *name ? ": " : "", name);
}

static const char *what_happened(const GateItem *item) {
    const Result *result = item->result;
    if (result->change == CHANGE_WEAKENED)
        return g_strcmp0(result->base_verdict, BASE_ABSENT) ? "No longer proved"
                                                            : "New, and not proved";
    if (item->stage == GATE_PROVE)
        return "Wrong rule";
    if (result->change == CHANGE_FIXED)
        return verdict_named(result->base_verdict) == VERDICT_CRASHED ? "Crash" : "Wrong code";
    if (result->verdict == VERDICT_CRASHED)
        return result_is_hang(result) ? "Hang" : "Crash";
    return result->verdict == VERDICT_REFUTED ? "Wrong code" : "No longer compiles";
}

// A function's report goes on, after an empty line, with the object's own listing.
static void add_facts(Writer *w, const GateItem *item, bool with_listing) {
    const Result *result = item->result;
    g_autoptr(GString) facts = g_string_new(NULL);
    bool is_new = g_strcmp0(result->base_verdict, BASE_ABSENT) == 0;
    add_fact(w, facts, "before", is_new ? "no such rule" : result->base_verdict,
             result->base_reason);
    add_fact(w, facts, "after", verdict_name(result->verdict), result->reason);
    add_fact(w, facts, "seen in", item->count > 1 ? amount(w, item->count, "input") : NULL, NULL);
    add_fact(w, facts, "flags", item->flags, NULL);
    g_autofree char *report = text_replace("^  ", "", or_empty(result->report));
    g_autofree char *rows = text_replace("(?s)^(?:\n|reproduce ).*", "", report);
    g_string_append(facts, with_listing ? report : rows);
    add(w, BLOCK_FACTS, "", facts->str);
}

static void add_listings(Writer *w, const GateItem *item) {
    const char *before = item->base_listing ? item->base_listing : "(no code)";
    const char *after = item->listing ? item->listing : "(no code)";
    const GArray *rows = listings_align(w->arena, clean(w, before, G_MAXUINT),
                                        clean(w, after, G_MAXUINT), w->limits.lines);
    Block block = {BLOCK_LISTINGS, "",
                   listings_print(w->arena, rows, LISTING_BEFORE, LISTING_AFTER), rows, item};
    g_array_append_val(w->blocks, block);
}

static void add_in_full(Writer *w, const GateItem *item) {
    static const char NOT_CODE[] = "^(?:;.*|target .*|source_filename .*|declare .*|[ \t]*)\n";
    add(w, BLOCK_TITLE, arena_printf(w->arena, "%u. %s", ++w->shown, what_happened(item)),
        place_of(w, item->result));
    // Where the assembly is the same, the encoding is at fault, and only the object shows it.
    bool has_listings = g_strcmp0(item->listing, item->base_listing) != 0;
    add_facts(w, item, !has_listings);
    add(w, BLOCK_IR, "", own(w, text_replace(NOT_CODE, "", or_empty(item->input))));
    if (has_listings)
        add_listings(w, item);
    else if (item->listing)
        add(w, BLOCK_POINT, "Both backends print the same assembly, but their objects differ.", "");
}

static void add_point(Writer *w, const GateItem *item) {
    const Result *result = item->result;
    const char *reason = result->change == CHANGE_FIXED ? result->base_reason : result->reason;
    const char *place = item->stage == GATE_FUZZ && result->change == CHANGE_FIXED
                            ? amount(w, item->count, STAGES[GATE_FUZZ].noun)
                            : place_of(w, result);
    add(w, BLOCK_POINT, arena_printf(w->arena, "%s:", what_happened(item)),
        arena_printf(w->arena, "%s%s%s", place, reason ? ": " : "", or_empty(reason)));
}

static void add_points(Writer *w, const char *heading, const GPtrArray *items, unsigned first) {
    unsigned end = MIN(list_length(items), (guint64)first + w->limits.points);
    if (first < end)
        add(w, BLOCK_HEADING, heading, "");
    for (unsigned i = first; i < end; i++) {
        w->item = items->pdata[i];
        add_point(w, w->item);
    }
    w->item = NULL;
    if (end < list_length(items))
        add(w, BLOCK_POINT, arena_printf(w->arena, "And %u more.", items->len - end), "");
}

// A rule names the line at fault, and silent wrong code matters more than a crash.
static int rank(const GateItem *item) {
    if (item->stage == GATE_PROVE)
        return 0;
    return !item->input ? 3 : item->result->verdict == VERDICT_REFUTED ? 1 : 2;
}

static int compare_items(const void *a, const void *b) {
    const GateItem *first = *(GateItem *const *)a, *second = *(GateItem *const *)b;
    if (rank(first) != rank(second))
        return rank(first) - rank(second);
    return (int)strlen(or_empty(first->input)) - (int)strlen(or_empty(second->input));
}

static void add_regressions(Writer *w, const Gate *gate) {
    GPtrArray *items = arena_pointers(w->arena);
    FOR_EACH_ITEM (GateItem, item, gate->regressed)
        g_ptr_array_add(items, item);
    g_ptr_array_sort(items, compare_items);
    while (w->shown < MIN(items->len, w->limits.in_full)) {
        w->item = items->pdata[w->shown];
        add_in_full(w, w->item);
    }
    w->item = NULL;
    add_points(w, "More regressions", items, w->shown);
}

static void add_count(Writer *w, const char *what, unsigned count) {
    if (count)
        add(w, BLOCK_POINT, arena_printf(w->arena, "%s: %u", what, count), "");
}

static void add_checked(Writer *w, const Gate *gate) {
    add(w, BLOCK_HEADING,
        gate->seconds >= 1 ? arena_printf(w->arena, "Checked, in %.0f s", gate->seconds)
                           : "Checked",
        "");
    bool has_code = false, code_differs = false;
    for (GateStage stage = 0; stage < GATE_STAGES; stage++) {
        const GateCounts *counts = gate_counts(gate, stage);
        if (!counts)
            continue;
        add(w, BLOCK_POINT,
            arena_printf(w->arena, "%s, %u %s", amount(w, counts->checked, STAGES[stage].noun),
                         counts->differing, STAGES[stage].differing),
            "");
        has_code |= stage != GATE_PROVE && counts->checked;
        code_differs |= stage != GATE_PROVE && counts->differing;
    }
    GateCounts total = gate_total(gate);
    if (has_code && !code_differs && total.differing)
        add(w, BLOCK_POINT, "Rules changed, but no code did. Was the backend built again?", "");
    if (total.differing)
        add(w, BLOCK_POINT,
            arena_printf(w->arena, "Different, and neither side is proved or refuted: %u",
                         total.undecided),
            "");
    add_count(w, "Without a proof since the patch", total.weakened);
    add_count(w, "Left out for want of time", total.skipped);
    add_count(w, "Old faults, which the base has too", total.old_faults);
    if (gate->base)
        add(w, BLOCK_POINT, "Before the patch:", gate->base);
    if (gate->backend)
        add(w, BLOCK_POINT, "After the patch:", gate->backend);
}

static const char *headline(Writer *w, const Gate *gate, int status) {
    GateCounts total = gate_total(gate);
    unsigned listed = list_length(gate->regressed);
    if (total.regressed)
        return arena_printf(w->arena, "FAIL: the patch causes %s.",
                            amount(w, listed ? listed : total.regressed, "regression"));
    if (total.unreadable)
        return "ERROR: some input could not be read. No regression was found in the rest.";
    if (total.unsorted)
        return "UNDECIDED: the run ended before it had judged a fault, which is in unsorted/.";
    if (!total.checked)
        return "UNDECIDED: nothing was checked.";
    if (gate_has_empty_campaign(gate))
        return total.declined ? "UNDECIDED: the backend now declines every program of the campaign."
                              : "UNDECIDED: the campaign checked no function.";
    if (status)
        return "UNDECIDED: no regression was found, but the patch leaves something without a "
               "proof.";
    if (total.declined)
        return arena_printf(w->arena,
                            "PASS, but the backend now declines %s that the base compiles.",
                            amount(w, total.declined, "program"));
    if (!total.differing)
        return "PASS, but the patch was not reached: nothing that was checked differs from the "
               "base.";
    if (total.undecided == total.differing)
        return "PASS, but nothing that differs from the base was proved.";
    return "PASS: no regression was found.";
}

Answer answer_of(const Gate *gate, AnswerLimits limits) {
    Arena *arena = arena_new();
    Writer w = {arena, arena_array(arena, sizeof(Block)), .limits = limits};
    int status = gate_exit_status(gate);
    add(&w, BLOCK_HEADLINE, headline(&w, gate, status), "");
    add_regressions(&w, gate);
    add_points(&w, "Without a proof", gate->weakened, 0);
    add_points(&w, "Fixed by the patch", gate->fixed, 0);
    add_checked(&w, gate);
    return (Answer){arena, status, w.blocks};
}

void answer_clear(Answer *answer) {
    g_clear_pointer(&answer->arena, arena_free);
}
