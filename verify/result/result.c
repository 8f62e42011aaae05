#include "verify/result/result.h"

#include "support/clock.h"

const char *const VERDICT_NAMES[VERDICT_COUNT + 1] = {
    [VERDICT_PROVED] = "proved",           [VERDICT_REFUTED] = "refuted",
    [VERDICT_CRASHED] = "crashed",         [VERDICT_BOUNDED] = "bounded",
    [VERDICT_VACUOUS] = "vacuous",         [VERDICT_UNKNOWN] = "unknown",
    [VERDICT_UNSUPPORTED] = "unsupported", [VERDICT_IDENTICAL] = "identical",
};

const char *const CHANGE_NAMES[CHANGE_COUNT + 1] = {
    [CHANGE_NONE] = "",
    [CHANGE_SAME] = "same",
    [CHANGE_FIXED] = "fixed",
    [CHANGE_WEAKENED] = "weakened",
    [CHANGE_REGRESSED] = "regressed",
};

static const StructMember RULE_WITNESS_MEMBERS[] = {
    {MEMBER(RuleWitness, ir, TEXT)},
    {MEMBER(RuleWitness, backend, TEXT)},
    {MEMBER(RuleWitness, reason, TEXT)},
    {MEMBER(RuleWitness, counterexample, STRUCT), .type = &COUNTEREXAMPLE_TYPE},
    {MEMBER(RuleWitness, outcome, TEXT)},
    {MEMBER(RuleWitness, file, TEXT)},
};
const StructType RULE_WITNESS_TYPE = STRUCT_TYPE(RuleWitness, RULE_WITNESS_MEMBERS);

static const StructMember RESULT_MEMBERS[] = {
    {MEMBER(Result, name, TEXT)},
    {MEMBER(Result, location, TEXT)},
    {MEMBER(Result, verdict, ENUM), .names = VERDICT_NAMES, .fallback = VERDICT_UNKNOWN},
    {MEMBER(Result, base_verdict, TEXT)},
    {MEMBER(Result, change, ENUM), .names = CHANGE_NAMES},
    {MEMBER(Result, base_reason, TEXT)},
    {MEMBER(Result, kind, TEXT)},
    {MEMBER(Result, rule, TEXT)},
    {MEMBER(Result, opcodes, TEXTS)},
    {MEMBER(Result, origin, TEXT)},
    {MEMBER(Result, reason, TEXT)},
    {MEMBER(Result, signature, TEXT)},
    {MEMBER(Result, counterexample, STRUCT), .type = &COUNTEREXAMPLE_TYPE},
    {MEMBER(Result, qemu, TEXT)},
    {MEMBER(Result, unroll, COUNT)},
    {MEMBER(Result, assumptions, TEXTS)},
    {MEMBER(Result, invariants, TEXTS)},
    {MEMBER(Result, command, TEXT)},
    {MEMBER(Result, flags, TEXT)},
    {MEMBER(Result, tested, FLAG)},
    {MEMBER(Result, candidates, TEXTS)},
    {MEMBER(Result, cached, FLAG)},
    {MEMBER(Result, witness, STRUCT), .type = &RULE_WITNESS_TYPE},
    {MEMBER_AS("result", Result, returned, TEXT)},
    {MEMBER(Result, packets, COUNT)},
    {MEMBER(Result, report, TEXT)},
    {MEMBER(Result, seconds, SECONDS)},
    {MEMBER(Result, error, TEXT)},
    {MEMBER(Result, unfinished, FLAG)},
    {MEMBER(Result, compile_seconds, SECONDS)},
    {MEMBER(Result, compiles, FLAG)},
    {MEMBER(Result, declined, FLAG)},
    {MEMBER(Result, assembly, TEXT)},
    {MEMBER(Result, log, TEXT)},
    {MEMBER(Result, flaky, FLAG)},
    {MEMBER(Result, identity, TEXT)},
    {MEMBER(Result, file_digest, TEXT)},
    {MEMBER(Result, known, FLAG)},
    {MEMBER(Result, certifier, TEXT)},
    {MEMBER(Result, certified, FLAG), .beside = "certifier"},
    {MEMBER(Result, uncertified, TEXT)},
    {MEMBER(Result, disagreement, FLAG)},
    {MEMBER(Result, queries, TEXTS)},
    {MEMBER(Result, smt_files, TEXTS)},
};
const StructType RESULT_TYPE = STRUCT_TYPE(Result, RESULT_MEMBERS);

const char *verdict_name(Verdict verdict) {
    return VERDICT_NAMES[verdict];
}

Verdict verdict_named(const char *name) {
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (g_strcmp0(name, verdict_name(verdict)) == 0)
            return verdict;
    return VERDICT_UNKNOWN;
}

int verdict_exit_status(Verdict verdict) {
    if (verdict == VERDICT_REFUTED || verdict == VERDICT_CRASHED)
        return EXIT_FAULT;
    return verdict == VERDICT_PROVED || verdict == VERDICT_IDENTICAL ? 0 : EXIT_UNDECIDED;
}

Result *result_new(const char *name, const char *location, Verdict verdict) {
    return result_explained(name, location, verdict, NULL);
}

Result *result_explained(const char *name, const char *location, Verdict verdict,
                         const char *reason) {
    Result *result = struct_new(&RESULT_TYPE);
    text_set(&result->name, name);
    text_set(&result->location, location);
    text_set(&result->reason, reason);
    result->verdict = verdict;
    return result;
}

void result_assume(Result *result, const char *assumption) {
    if (!texts_contain(result->assumptions, assumption))
        texts_add(&result->assumptions, assumption);
}

// At least one tick of the clock, since zero means that it was not timed.
void result_time(Result *result, double start) {
    result->seconds = MAX(clock_seconds() - start, 1.0 / G_USEC_PER_SEC);
}

bool result_is_fault(const Result *result) {
    return result && verdict_exit_status(result->verdict) == EXIT_FAULT;
}

bool signature_is_hang(const char *signature) {
    return g_str_has_prefix(or_empty(signature), "hang");
}

bool result_is_hang(const Result *result) {
    return result && result->verdict == VERDICT_CRASHED && signature_is_hang(result->signature);
}

void report_row(GString *report, const char *label, const char *text) {
    g_string_append_printf(report, "  %-10s%s\n", label, text);
}

void counts_add(VerdictCounts *counts, const Result *result) {
    counts->of[result->verdict]++;
    counts->total++;
    counts->known += result->known;
    counts->tested += result->tested;
    counts->put_to_z3 += result->certifier && result->verdict == VERDICT_PROVED;
    counts->certified += result->certified && result->verdict == VERDICT_PROVED;
    counts->disagreements += result->disagreement;
    // The baseline excuses a regression as it does any fault.
    counts->changes[result->known && result->change ? CHANGE_SAME : result->change]++;
}

static bool has_base(const VerdictCounts *counts) {
    return counts->changes[CHANGE_SAME] || counts->changes[CHANGE_FIXED] ||
           counts->changes[CHANGE_WEAKENED] || counts->changes[CHANGE_REGRESSED];
}

size_t counts_new_faults(const VerdictCounts *counts) {
    if (has_base(counts))
        return counts->changes[CHANGE_REGRESSED];
    return counts->of[VERDICT_REFUTED] + counts->of[VERDICT_CRASHED] - counts->known;
}

int counts_exit_status(const VerdictCounts *counts) {
    if (counts_new_faults(counts))
        return EXIT_FAULT;
    if (has_base(counts))
        return counts->changes[CHANGE_WEAKENED] || counts->changes[CHANGE_NONE] ? EXIT_UNDECIDED
                                                                                : 0;
    return !counts->total || counts->total > counts->known + counts->of[VERDICT_PROVED]
               ? EXIT_UNDECIDED
               : 0;
}
