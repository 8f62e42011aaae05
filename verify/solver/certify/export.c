// The scripts for --smt-dir.
#include "support/json_struct.h"
#include "verify/solver/certify/audit.h"

static void keep_query(Audit *audit, const Script *script, const char *claim, const char *role) {
    Certificate *certificate = audit->certificate;
    g_ptr_array_add(
        certificate->queries,
        arena_printf(
            certificate->arena,
            "; Claim: %s.\n; %s\n(set-logic %s)\n(set-info :status unsat)\n%s(check-sat)\n", claim,
            role, script->logic, script->text->str));
}

static void add_denial(GPtrArray *denials, Lemma lemma) {
    if (lemma.left != lemma.right)
        terms_append(denials, lemma_denial(lemma));
}

static bool keep_whole(Audit *audit, const char *claim) {
    g_autoptr(GPtrArray) denials = g_ptr_array_new();
    FOR_EACH_ITEM (Step, step, audit->journal->claims)
        add_denial(denials, lemma_of_step(&audit->spelling, step));
    FOR_EACH_ITEM (GPtrArray, query, audit->journal->queries)
        add_denial(denials,
                   lemma_of_query(&audit->spelling, (const Term *)query->pdata, query->len));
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
        g_autoptr(Script) script = question_script(*question, true);
        keep_query(
            audit, script, claim,
            "This asserts that one lemma of the proof is false. unsat, here and for each other\n"
            "; lemma, proves the claim.");
    }
}

void audit_export(Audit *audit, const char *claim) {
    if (!keep_whole(audit, claim))
        keep_lemmas(audit, claim);
}
