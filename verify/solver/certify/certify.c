// Each claim of the journal is put to Z3 as it was built. One that is too hard is then taken
// through our normal forms, step by step.
#include "verify/solver/certify/certify.h"

#include "verify/solver/certify/cuts.h"
#include "verify/solver/certify/z3.h"
#include "verify/solver/log.h"

#include <z3.h>

// In Z3's steps, of which it takes a few million in a second.
enum { QUICK_WORK = 30000, SHORT_WORK = 600000, BRIEF_WORK = 1000000, ANY_WORK = 0 };
enum { MAX_MODELS = 8, MAX_REMEMBERED = 200000, MAX_SCRIPT_BYTES = 16 << 20 };

struct Certifier {
    CertifyOptions options;
    Z3 z3;
    GHashTable *outcomes; // a script's digest to its Outcome
};

typedef struct Outcome {
    Answer answer;
    unsigned work; // the most that was tried, or that it took
} Outcome;

typedef struct Part {
    Terms *terms;
    const char *claim;
} Part;

// The check of one set of terms.
typedef struct Audit {
    Certificate *certificate;
    const Journal *journal;
    Spelling defined, normal;
    GHashTable *lowered; // the terms that are shown to equal their normal forms
    // The denials that Z3 refuted, at once or with more work.
    GPtrArray *easy, *hard;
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

static Answer ask(Audit *audit, Term denial, unsigned work) {
    Certifier *certifier = audit->certificate->certifier;
    g_autoptr(Script) script = script_new(&denial, 1, false);
    Outcome *outcome = outcome_of(certifier, script);
    if (outcome->answer == ANSWER_UNKNOWN && (work == ANY_WORK || work > outcome->work) &&
        script->text->len <= MAX_SCRIPT_BYTES) {
        double start = clock_seconds();
        outcome->answer = z3_check(&certifier->z3, script, work, audit->deadline);
        if (clock_seconds() < audit->deadline)
            outcome->work = work == ANY_WORK ? UINT_MAX : work;
        SOLVER_LOG(2, "Z3, %u terms, work %u: %d in %.1f ms", script->nodes->len, work,
                   outcome->answer, 1000 * (clock_seconds() - start));
        if (work > QUICK_WORK || outcome->answer == ANSWER_FOUND)
            SOLVER_LOG(4, "script\n%s", script->text->str);
    }
    if (outcome->answer == ANSWER_NONE && certifier->options.keeps_queries)
        terms_append(outcome->work <= QUICK_WORK ? audit->easy : audit->hard, denial);
    return outcome->answer;
}

// Returns whether Z3 has inputs on which the lemma is false.
static bool keep_model(Audit *audit, Lemma lemma, unsigned work) {
    Certificate *certificate = audit->certificate;
    Z3 *z3 = &certificate->certifier->z3;
    Term denial = lemma_denial(lemma);
    g_autoptr(Script) script = script_new(&denial, 1, true);
    Inputs *inputs = z3_check(z3, script, work, audit->deadline) == ANSWER_FOUND
                         ? z3_model(z3, script, audit->deadline)
                         : NULL;
    if (inputs) {
        SOLVER_LOG(1, "Z3 has a model of\n%s", script->text->str);
        g_ptr_array_add(certificate->models, arena_own(certificate->arena, inputs, release_inputs));
    }
    return inputs;
}

static unsigned most_work(const Audit *audit) {
    return audit->certificate->certifier->options.is_brief ? BRIEF_WORK : ANY_WORK;
}

// FOUND means that the lemma is false, or that a fold is on other operands.
static Answer check_lemma(Audit *audit, Lemma lemma, unsigned work) {
    if (lemma.left == lemma.right)
        return ANSWER_NONE;
    bool is_folded = false;
    Term denial = lemma_denial(lemma_narrowed(lemma, &is_folded));
    Term general = denial_generalised(denial);
    Answer answer = ask(audit, denial, QUICK_WORK);
    if (answer == ANSWER_UNKNOWN && general != denial && work != QUICK_WORK &&
        ask(audit, general, SHORT_WORK) == ANSWER_NONE)
        return ANSWER_NONE;
    if (answer == ANSWER_UNKNOWN)
        answer = ask(audit, denial, work);
    if (answer != ANSWER_FOUND)
        return answer;
    if (!keep_model(audit, lemma, most_work(audit)) && !is_folded)
        return ANSWER_UNKNOWN;
    audit->certificate->is_contradicted = true;
    return ANSWER_FOUND;
}

static Term definition_of(Term term, void *audit) {
    return journal_definition(((Audit *)audit)->journal, term);
}

static Term lower_node(Term term, const Term *args, void *context) {
    Audit *audit = context;
    Term defined = definition_of(term, audit), no = t_bool(term->owner, false);
    for (unsigned i = 0; i < defined->count; i++)
        if (args[i] == no)
            return no;
    bool holds = defined == term ||
                 check_lemma(audit, lemma_of_step(&audit->normal, &(Step){*defined, term}),
                             most_work(audit)) == ANSWER_NONE;
    return t_bool(term->owner, holds);
}

// Whether Z3 shows that each of the terms equals its normal form, by each step that defines a part.
static bool lower(Audit *audit, const Term *terms, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        if (t_is_false(term_rewrite_as(terms[i], audit->lowered, definition_of, lower_node, audit)))
            return false;
    return true;
}

static unsigned lemma_count(const Journal *journal) {
    return journal->claims->len + journal->queries->len;
}

// The claims, and then the queries.
static Lemma lemma_at(const Audit *audit, const Spelling *spelling, unsigned index) {
    const Journal *journal = audit->journal;
    if (index < journal->claims->len)
        return lemma_of_step(spelling, journal->claims->pdata[index]);
    const GPtrArray *query = journal->queries->pdata[index - journal->claims->len];
    return lemma_of_query(spelling, (const Term *)query->pdata, query->len);
}

static bool lower_parts(Audit *audit, unsigned index) {
    const Journal *journal = audit->journal;
    if (index < journal->claims->len) {
        const Step *step = journal->claims->pdata[index];
        return lower(audit, step->call.args, step->call.count) && lower(audit, &step->result, 1);
    }
    const GPtrArray *query = journal->queries->pdata[index - journal->claims->len];
    return lower(audit, (const Term *)query->pdata, query->len);
}

static Answer check_hard(Audit *audit, unsigned index) {
    Lemma lemma = lemma_at(audit, &audit->defined, index);
    Answer answer = check_lemma(audit, lemma, SHORT_WORK);
    if (answer == ANSWER_UNKNOWN && lower_parts(audit, index))
        answer = check_lemma(audit, lemma_at(audit, &audit->normal, index), most_work(audit));
    return answer == ANSWER_UNKNOWN ? check_lemma(audit, lemma, most_work(audit)) : answer;
}

// All the lemmas are tried quickly first, so that a hard one does not hide a false one.
static bool check_all(Audit *audit) {
    const Certificate *certificate = audit->certificate;
    g_autoptr(GArray) left = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; i < lemma_count(audit->journal); i++) {
        if (certificate->models->len >= MAX_MODELS || clock_seconds() > audit->deadline)
            return false;
        if (check_lemma(audit, lemma_at(audit, &audit->defined, i), QUICK_WORK) == ANSWER_UNKNOWN)
            g_array_append_val(left, i);
    }
    FOR_EACH (unsigned, index, left)
        if (check_hard(audit, *index) != ANSWER_NONE)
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
    for (unsigned i = 0; i < lemma_count(audit->journal); i++) {
        Lemma lemma = lemma_at(audit, &audit->defined, i);
        if (lemma.left != lemma.right)
            terms_append(denials, lemma_denial(lemma));
    }
    g_autoptr(Script) script = script_new((const Term *)denials->pdata, denials->len, true);
    if (script->text->len > MAX_SCRIPT_BYTES ||
        z3_check(&audit->certificate->certifier->z3, script, BRIEF_WORK, audit->deadline) !=
            ANSWER_NONE)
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
    drop_repeats(audit->hard);
    g_autoptr(Script) easy = script_new((const Term *)audit->easy->pdata, audit->easy->len, true);
    keep_query(
        audit, easy, claim,
        "This asserts that one of the proof's short lemmas is false. unsat, here and for each\n"
        "; other lemma, proves the claim.");
    for (guint i = 0; i < audit->hard->len; i++) {
        g_autoptr(Script) script = script_new((const Term *)audit->hard->pdata + i, 1, true);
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
                   {NULL, arena_table(arena, NULL, NULL)},
                   arena_table(arena, NULL, NULL),
                   arena_pointers(arena),
                   arena_pointers(arena),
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
