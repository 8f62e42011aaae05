// Each claim of the journal is put to Z3 as a lemma. In one that is too hard, parts that our
// engines find equal are merged first, each pair by a lemma of its own.
#include "verify/solver/certify/certify.h"

#include "verify/solver/certify/cases.h"
#include "verify/solver/certify/cuts.h"
#include "verify/solver/certify/integers.h"
#include "verify/solver/certify/loads.h"
#include "verify/solver/certify/twins.h"
#include "verify/solver/certify/z3.h"
#include "verify/solver/log.h"

#include <math.h>
#include <z3.h>

// Of Z3's CPU time, for one lemma.
static const double QUICK_SECONDS = 0.05, SHORT_SECONDS = 0.4, LONG_SECONDS = 2;
// What a brief check may waste on one proof.
static const double BRIEF_SECONDS = 1;
// Of the time that is left, for our engines to propose a chain.
static const double SWEEP_SHARE = 0.3;
// Of a lemma's time, for each tactic in integers.
static const double INTEGER_SHARE = 0.3;
enum { MAX_ROUNDS = 6, ROUND_GROWTH = 5 };
enum { MAX_MODELS = 8, MAX_REMEMBERED = 200000, MAX_SCRIPT_BYTES = 16 << 20 };

struct Certifier {
    CertifyOptions options;
    Z3 z3;
    GHashTable *outcomes; // a script's digest to its Outcome
};

typedef struct Outcome {
    Answer answer;
    double seconds[TACTIC_COUNT]; // the most that each was given
} Outcome;

typedef struct Part {
    Terms *terms;
    const char *claim;
} Part;

typedef struct Question {
    Term denial;
    Tactic tactic;
} Question;

// One of these three.
typedef struct Goal {
    const Step *step;
    const GPtrArray *query;
    LoadClaim load;
    const GArray *premises; // of the load
} Goal;

// The check of one set of terms.
typedef struct Audit {
    Certificate *certificate;
    Journal *journal;
    Spelling spelling;
    GPtrArray *easy; // the denials that Z3 refuted at once
    GArray *hard;    // of Question: the others
    double wasted;   // the seconds that Z3 was given for lemmas that it then did not decide
    double deadline;
} Audit;

Certifier *certifier_new(CertifyOptions options) {
    Certifier certifier = {
        options, .outcomes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&certifier, sizeof certifier);
}

void certifier_free(Certifier *certifier) {
    if (!certifier)
        return;
    z3_stop(&certifier->z3);
    g_hash_table_unref(certifier->outcomes);
    g_free(certifier);
}

CertifyOptions certifier_options(const Certifier *certifier) {
    return certifier->options;
}

const char *certifier_name(void) {
    g_autofree char *name = g_strconcat("Z3 ", Z3_get_full_version(), NULL);
    return g_intern_string(name);
}

static void release_inputs(void *inputs) {
    inputs_free(inputs);
}

Certificate *certificate_new(Arena *arena, Certifier *certifier) {
    if (!certifier)
        return NULL;
    Certificate certificate = {arena,
                               certifier,
                               arena_array(arena, sizeof(Part)),
                               "it was not put to Z3",
                               .models = arena_pointers(arena),
                               .queries = arena_pointers(arena)};
    return arena_copy(arena, &certificate, sizeof certificate);
}

Terms *certificate_terms(const Certificate *certificate) {
    Terms *terms = terms_new(NULL);
    if (certificate)
        journal_start(terms);
    return terms;
}

static Script *script_of(Question question, bool keeps_names) {
    return question.tactic != BIT_BLAST ? script_in_integers(question.denial)
                                        : script_new(&question.denial, 1, keeps_names);
}

static Outcome *outcome_of(Certifier *certifier, const Script *script) {
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, script->text->str,
                                                 (gssize)script->text->len);
    Outcome *outcome = g_hash_table_lookup(certifier->outcomes, digest);
    if (outcome) {
        g_free(digest);
        return outcome;
    }
    if (g_hash_table_size(certifier->outcomes) == MAX_REMEMBERED)
        g_hash_table_remove_all(certifier->outcomes);
    outcome = g_memdup2(&(Outcome){.answer = ANSWER_UNKNOWN}, sizeof *outcome);
    g_hash_table_insert(certifier->outcomes, digest, outcome);
    return outcome;
}

static bool is_spent(const Audit *audit) {
    return clock_seconds() >= audit->deadline ||
           (audit->certificate->certifier->options.is_brief && audit->wasted > BRIEF_SECONDS);
}

static Answer ask(Audit *audit, Question question, double seconds) {
    Certifier *certifier = audit->certificate->certifier;
    g_autoptr(Script) script = script_of(question, false);
    Outcome *outcome = outcome_of(certifier, script);
    if (outcome->answer == ANSWER_UNKNOWN && seconds > outcome->seconds[question.tactic] &&
        script->text->len <= MAX_SCRIPT_BYTES && !is_spent(audit)) {
        double start = clock_seconds();
        outcome->answer =
            z3_check(&certifier->z3, script, question.tactic, seconds, audit->deadline);
        if (clock_seconds() < audit->deadline)
            outcome->seconds[question.tactic] = seconds;
        audit->wasted += outcome->answer == ANSWER_UNKNOWN ? seconds : 0;
        SOLVER_LOG(2, "Z3, %u terms, %s within %g s: %d in %.1f ms", script->nodes->len,
                   script->logic, seconds, outcome->answer, 1000 * (clock_seconds() - start));
        SOLVER_LOG(3, "script\n%s", script->text->str);
    }
    if (outcome->answer == ANSWER_NONE && certifier->options.keeps_queries) {
        if (outcome->seconds[question.tactic] <= QUICK_SECONDS && question.tactic == BIT_BLAST)
            terms_append(audit->easy, question.denial);
        else
            g_array_append_val(audit->hard, question);
    }
    return outcome->answer;
}

// Returns whether Z3 has inputs on which the lemma is false.
static bool keep_model(Audit *audit, Lemma lemma) {
    Certificate *certificate = audit->certificate;
    Z3 *z3 = &certificate->certifier->z3;
    Term denial = lemma_denial(lemma);
    g_autoptr(Script) script = script_new(&denial, 1, true);
    Inputs *inputs = z3_check(z3, script, BIT_BLAST, LONG_SECONDS, audit->deadline) == ANSWER_FOUND
                         ? z3_model(z3, script, audit->deadline)
                         : NULL;
    if (inputs) {
        SOLVER_LOG(1, "Z3 has a model of\n%s", script->text->str);
        g_ptr_array_add(certificate->models, arena_own(certificate->arena, inputs, release_inputs));
    }
    return inputs;
}

static bool has_products(Term denial) {
    g_autoptr(GPtrArray) nodes = terms_in_order(&denial, 1);
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        if (node->op >= OP_MUL && node->op <= OP_SREM)
            return true;
    }
    return false;
}

// Only the last way is no more general than the lemma, so only that can refute it.
static Answer ask_all_ways(Audit *audit, Lemma lemma, double seconds) {
    Term denial = lemma_denial(lemma), general = denial_generalised(denial);
    Question bits = {denial, BIT_BLAST};
    if (general != denial && ask(audit, (Question){general, BIT_BLAST}, seconds) == ANSWER_NONE)
        return ANSWER_NONE;
    Answer answer = ask(audit, bits, QUICK_SECONDS);
    if (answer != ANSWER_UNKNOWN || seconds == QUICK_SECONDS)
        return answer;
    for (Tactic tactic = NEW_ARITHMETIC; tactic < TACTIC_COUNT && has_products(denial); tactic++) {
        answer = ask(audit, (Question){denial, tactic}, seconds * INTEGER_SHARE);
        if (answer == ANSWER_NONE)
            return answer;
    }
    return ask(audit, bits, seconds);
}

static Answer ask_narrowed(Audit *audit, Lemma lemma, double seconds) {
    if (lemma.left == lemma.right)
        return ANSWER_NONE;
    if (lemma.left->op != OP_READ || !lemma.left->args[0]->count)
        return ask_all_ways(audit, lemma, seconds);
    Lemma general, special;
    lemma_split(lemma, &general, &special);
    Answer answer = ask_all_ways(audit, special, seconds);
    return answer == ANSWER_NONE ? ask_all_ways(audit, general, seconds) : answer;
}

// Z3 has answered for a more general form of the lemma. If our rules fold that form too, a model of
// it shows that they are wrong, even where Z3 finds none of the lemma itself.
static Answer conclude(Audit *audit, Lemma lemma, Answer answer, bool is_folded) {
    if (answer != ANSWER_FOUND)
        return answer;
    if (!keep_model(audit, lemma) && !is_folded)
        return ANSWER_UNKNOWN;
    audit->certificate->is_contradicted = true;
    return ANSWER_FOUND;
}

static Answer check_quickly(Audit *audit, Lemma lemma) {
    if (lemma.left == lemma.right)
        return ANSWER_NONE;
    bool is_folded = false;
    Answer answer = ask_narrowed(audit, lemma_narrowed(lemma, false, &is_folded), QUICK_SECONDS);
    return conclude(audit, lemma, answer, is_folded);
}

static bool confirms_twins(Audit *audit, Lemma twins, double seconds) {
    g_autoptr(GArray) guesses = lemma_guesses(twins);
    g_array_append_val(guesses, twins);
    Answer answer = ANSWER_FOUND;
    FOR_EACH (Lemma, guess, guesses)
        if (answer == ANSWER_FOUND)
            answer = ask_all_ways(audit, *guess, seconds);
    return answer == ANSWER_NONE;
}

// Puts one part of a lemma in the place of another, wherever Z3 confirms that the two are equal.
typedef struct Merger {
    Audit *audit;
    Rewrite merge;
    GHashTable *twins, *done;
    double seconds;
} Merger;

static Term merge_twin(Term part, const Term *args, void *context) {
    Merger *merger = context;
    Term own = plain_like(part, args), twin = term_map_get(merger->twins, part);
    if (!twin || is_spent(merger->audit))
        return own;
    twin = term_rewrite(twin, merger->done, merge_twin, merger);
    return twin == own || confirms_twins(merger->audit, (Lemma){own, twin}, merger->seconds) ? twin
                                                                                             : own;
}

static Term expand_product(Term part, const Term *args, void *context) {
    Merger *merger = context;
    Term own = plain_like(part, args), steps[MAX_PRODUCT_STEPS], last = own;
    for (unsigned i = 0, count = product_steps(own, steps); i < count; last = steps[i++])
        if (!confirms_twins(merger->audit, (Lemma){last, steps[i]}, merger->seconds))
            return own;
    return last;
}

static Lemma merged(Lemma lemma, Merger merger) {
    g_autoptr(GHashTable) done = merger.done = g_hash_table_new(NULL, NULL);
    lemma.right = term_rewrite(lemma.right, done, merger.merge, &merger);
    lemma.left = term_rewrite(lemma.left, done, merger.merge, &merger);
    return lemma;
}

static Lemma lemma_of(const Audit *audit, const Goal *goal) {
    const Spelling *spelling = &audit->spelling;
    if (goal->premises)
        return lemma_of_load(audit->journal, spelling, goal->load, goal->premises);
    return goal->step
               ? lemma_of_step(spelling, goal->step)
               : lemma_of_query(spelling, (const Term *)goal->query->pdata, goal->query->len);
}

// Each round gives the steps of the chain, and what they leave, more time than the last.
static Answer ask_hard(Audit *audit, Lemma whole, bool *is_folded) {
    Lemma lemma = lemma_narrowed(whole, true, is_folded);
    Answer answer = ask_narrowed(audit, lemma, QUICK_SECONDS);
    g_autoptr(GHashTable) twins = NULL;
    if (answer == ANSWER_UNKNOWN) {
        lemma = merged(lemma, (Merger){audit, expand_product, .seconds = SHORT_SECONDS});
        twins = lemma_twins(
            lemma, effort_share((Effort){.deadline = audit->deadline}, SWEEP_SHARE).deadline);
    }
    for (unsigned round = 0; answer == ANSWER_UNKNOWN && round < MAX_ROUNDS && !is_spent(audit);
         round++) {
        double seconds = SHORT_SECONDS * pow(ROUND_GROWTH, round);
        answer = ask_narrowed(
            audit, merged(lemma, (Merger){audit, merge_twin, twins, .seconds = seconds}), seconds);
    }
    return answer;
}

static Answer check_hard(Audit *audit, Lemma whole) {
    bool is_folded = false;
    Answer answer = ask_hard(audit, whole, &is_folded);
    return conclude(audit, whole, answer, is_folded);
}

// A model of one case contradicts nothing, as the case lacks some of the query's conditions.
static bool excludes_case(void *audit, Term condition) {
    bool is_folded = false;
    Lemma lemma = {condition, t_like(condition, 0)};
    Answer answer = ask_narrowed(audit, lemma, SHORT_SECONDS);
    return (answer == ANSWER_UNKNOWN ? ask_hard(audit, lemma, &is_folded) : answer) == ANSWER_NONE;
}

// The journal's claims, and then its queries.
static GArray *goals_of(const Journal *journal) {
    GArray *goals = g_array_new(false, false, sizeof(Goal));
    for (guint i = 0; i < journal->claims->len; i++)
        g_array_append_val(goals, ((Goal){.step = journal->claims->pdata[i]}));
    for (guint i = 0; i < journal->queries->len; i++)
        g_array_append_val(goals, ((Goal){.query = journal->queries->pdata[i]}));
    return goals;
}

// The claim of a load becomes one about the top of its memory, and adds goals for the rest.
static Goal unfolded(const Audit *audit, Goal goal, GArray *goals, GHashTable *added) {
    if (goal.step && goal.step->call.op == OP_READ)
        goal =
            (Goal){.load = {goal.step->call.args[0], goal.step->call.args[1], goal.step->result}};
    if (!goal.load.memory)
        return goal;
    goal.premises = load_premises(audit->journal, goal.load);
    FOR_EACH (LoadClaim, premise, goal.premises)
        if (g_hash_table_add(added, (void *)PLAIN(OP_READ, 1, premise->memory, premise->address,
                                                  premise->result)))
            g_array_append_val(goals, ((Goal){.load = *premise}));
    return goal;
}

// All the lemmas are tried quickly first, so that a hard one does not hide a false one.
static bool check_all(Audit *audit) {
    const Certificate *certificate = audit->certificate;
    g_autoptr(GArray) goals = goals_of(audit->journal);
    g_autoptr(GArray) left = g_array_new(false, false, sizeof(Goal));
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < goals->len; i++) {
        Goal goal = unfolded(audit, g_array_index(goals, Goal, i), goals, added);
        if (certificate->models->len >= MAX_MODELS || is_spent(audit) || audit->journal->has_gap)
            return false;
        Lemma lemma = lemma_of(audit, &goal);
        if (goal.query && cases_exclude(lemma.left, excludes_case, audit))
            continue;
        if (check_quickly(audit, lemma) == ANSWER_UNKNOWN)
            g_array_append_val(left, goal);
    }
    FOR_EACH (Goal, goal, left)
        if (check_hard(audit, lemma_of(audit, goal)) != ANSWER_NONE)
            return false;
    return !certificate->is_contradicted;
}

static void keep_query(Audit *audit, const Script *script, const char *claim, const char *role) {
    Certificate *certificate = audit->certificate;
    g_ptr_array_add(
        certificate->queries,
        arena_printf(
            certificate->arena,
            "; Claim: %s.\n; %s\n(set-logic %s)\n(set-info :status unsat)\n%s(check-sat)\n", claim,
            role, script->logic, script->text->str));
}

static bool keep_whole(Audit *audit, const char *claim) {
    g_autoptr(GPtrArray) denials = g_ptr_array_new();
    g_autoptr(GArray) goals = goals_of(audit->journal);
    FOR_EACH (Goal, goal, goals) {
        Lemma lemma = lemma_of(audit, goal);
        if (lemma.left != lemma.right)
            terms_append(denials, lemma_denial(lemma));
    }
    g_autoptr(Script) script = script_new((const Term *)denials->pdata, denials->len, true);
    if (script->text->len > MAX_SCRIPT_BYTES ||
        z3_check(&audit->certificate->certifier->z3, script, BIT_BLAST, LONG_SECONDS,
                 audit->deadline) != ANSWER_NONE)
        return false;
    keep_query(
        audit, script, claim,
        "This is the whole query. It asserts that a goal is met, or that two terms differ which\n"
        "; were taken to be equal. unsat proves the claim.");
    return true;
}

static void drop_repeats(GPtrArray *terms) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint kept = 0;
    for (guint i = 0; i < terms->len; i++)
        if (g_hash_table_add(seen, terms->pdata[i]))
            terms->pdata[kept++] = terms->pdata[i];
    g_ptr_array_set_size(terms, (gint)kept);
}

static void keep_lemmas(Audit *audit, const char *claim) {
    drop_repeats(audit->easy);
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    g_autoptr(Script) easy = script_new((const Term *)audit->easy->pdata, audit->easy->len, true);
    keep_query(
        audit, easy, claim,
        "This asserts that one of the proof's short lemmas is false. unsat, here and for each\n"
        "; other lemma, proves the claim.");
    FOR_EACH (Question, question, audit->hard) {
        if (!g_hash_table_add(kept, (void *)question->denial))
            continue;
        g_autoptr(Script) script = script_of(*question, true);
        keep_query(
            audit, script, claim,
            "This asserts that one lemma of the proof is false. unsat, here and for each other\n"
            "; lemma, proves the claim.");
    }
}

static void check_part(Certificate *certificate, Terms *terms, const char *claim, double deadline) {
    Arena *arena = terms_arena(terms);
    Journal *journal = journal_pause(terms);
    g_assert(journal);
    Audit audit = {certificate,
                   journal,
                   {journal, arena_table(arena, NULL, NULL)},
                   arena_pointers(arena),
                   arena_array(arena, sizeof(Question)),
                   0,
                   deadline};
    terms_set_deadline(terms, deadline);
    if (journal->has_gap)
        certificate->doubt = "a load was too costly to resolve";
    else if (!check_all(&audit))
        certificate->doubt = clock_seconds() < deadline ? "a lemma is too hard for Z3" : "timeout";
    else if (certificate->certifier->options.keeps_queries && !keep_whole(&audit, claim))
        keep_lemmas(&audit, claim);
    journal_resume(terms, journal);
}

static void release_terms(void *terms) {
    terms_free(terms);
}

void certificate_add(Certificate *certificate, Terms *terms, const char *claim) {
    if (!certificate)
        return;
    Part part = {arena_own(certificate->arena, terms_share(terms), release_terms), claim};
    g_array_append_val(certificate->parts, part);
}

void certificate_check(Certificate *certificate, double deadline) {
    if (!certificate)
        return;
    certificate->doubt = NULL;
    FOR_EACH (Part, part, certificate->parts)
        if (!certificate->is_contradicted)
            check_part(certificate, part->terms, part->claim, deadline);
}
