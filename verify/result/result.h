// What a checker says about one function or rule.
#pragma once

#include "verify/result/counterexample.h"

typedef enum Verdict {
    VERDICT_PROVED,
    VERDICT_REFUTED,
    VERDICT_CRASHED,
    VERDICT_BOUNDED,
    VERDICT_VACUOUS,
    VERDICT_UNKNOWN,
    VERDICT_UNSUPPORTED,
    VERDICT_IDENTICAL, // to what the base has, and so not checked
    VERDICT_COUNT,
} Verdict;

// What a patch did to an item; see change.h.
typedef enum Change {
    CHANGE_NONE, // there is no base
    CHANGE_SAME,
    CHANGE_FIXED,
    CHANGE_WEAKENED,
    CHANGE_REGRESSED,
    CHANGE_COUNT,
} Change;

enum { EXIT_FAULT = 1, EXIT_USAGE = 2, EXIT_UNDECIDED = 3 };

extern const char *const VERDICT_NAMES[VERDICT_COUNT + 1], *const CHANGE_NAMES[CHANGE_COUNT + 1];
const char *verdict_name(Verdict verdict);
// VERDICT_UNKNOWN if there is none of this name, which may be NULL.
Verdict verdict_named(const char *name);
int verdict_exit_status(Verdict verdict);

// A function that a rule should match, and what a backend made of it.
typedef struct RuleWitness {
    const char *ir, *backend, *reason;
    Counterexample *counterexample;
    const char *outcome, *file;
} RuleWitness;

typedef struct Result {
    const char *name, *location;
    Verdict verdict;
    const char *reason;
    const char *signature; // of a fault: the clause that is broken, or how the backend crashed
    const char *identity;  // of a fault whose cause is known; see identity.h
    Counterexample *counterexample;
    const char *qemu;       // what QEMU made of the counterexample
    unsigned unroll;        // the loop bound of a bounded result
    GPtrArray *assumptions; // of text
    GPtrArray *invariants;  // of text: one for each loop that was proved by induction
    const char *command;    // reproduces a fault
    const char *report;     // the lines that a person reads under the verdict; not in --json
    const char *flags;      // of a file that is checked with several sets of them
    bool tested;            // it is unknown or unsupported, and was right on concrete inputs
    double seconds;
    bool known, flaky;       // the baseline has it; it failed only at a later try
    const char *file_digest; // lets a baseline know the file after a move

    // Of a proof that was put to a solver:
    const char *certifier; // its name and version
    bool certified;
    const char *uncertified; // why not
    bool disagreement;       // it contradicted the proof, so the verdict is no longer `proved`
    GPtrArray *queries;      // of SMT-LIB scripts, until they are written
    GPtrArray *smt_files;    // of their paths

    // Against a base:
    Change change;
    const char *base_verdict; // a verdict's name, or BASE_ABSENT
    const char *base_reason;

    // Of a rule:
    const char *kind, *rule, *origin;
    GPtrArray *opcodes;    // of text
    GPtrArray *candidates; // the IR of each witness that is still to be tried
    RuleWitness *witness;
    bool cached;

    // Of a trial (reducers/trial.h):
    const char *error; // it could not be run at all
    bool unfinished;   // its worker died or was stopped, so this says nothing of the program
    bool compiles, declined;
    double compile_seconds;
    const char *assembly, *log;

    // Of a run on the machine model:
    const char *returned;
    unsigned packets;
} Result;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(RuleWitness, struct_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, struct_unref)
extern const StructType RESULT_TYPE, RULE_WITNESS_TYPE;

Result *result_new(const char *name, const char *location, Verdict verdict);
Result *result_explained(const char *name, const char *location, Verdict verdict,
                         const char *reason);
// Adds to the assumptions, once.
void result_assume(Result *result, const char *assumption);
// Sets the seconds to those since `start` (see clock.h).
void result_time(Result *result, double start);
// Both are false for NULL.
bool result_is_fault(const Result *result);
bool result_is_hang(const Result *result);
// `signature` may be NULL.
bool signature_is_hang(const char *signature);

// Adds one row to what will be a result's report.
void report_row(GString *report, const char *label, const char *text);

typedef struct VerdictCounts {
    size_t of[VERDICT_COUNT];
    size_t total, known, tested;
    size_t put_to_z3, certified, disagreements;
    size_t changes[CHANGE_COUNT];
} VerdictCounts;

void counts_add(VerdictCounts *counts, const Result *result);
// Those that neither the baseline nor the base has.
size_t counts_new_faults(const VerdictCounts *counts);
// With no result at all, as in a shard that got none, the run is undecided. Results that were
// held against a base count by their change.
int counts_exit_status(const VerdictCounts *counts);
