// What `certified` rests on: both encodings agree with the evaluator, a false claim of any kind is
// contradicted, and a wrong folding rule gives no proof.
#include "cli/commands.h"
#include "support/clock.h"
#include "tests/common/term_dice.h"
#include "verify/result/result.h"
#include "verify/solver/certify/certify.h"
#include "verify/solver/certify/integers.h"
#include "verify/solver/certify/lemma.h"
#include "verify/solver/certify/z3.h"
#include "verify/term/fold.h"

#include <glib/gstdio.h>
#include <math.h>

enum { PATIENCE_SECONDS = 120, RARE = 1000003 };

// The linker takes this in the place of the right rule. It says that no number is a multiple of
// RARE.
Term remainder_is_zero(Term a) {
    return a->op == OP_UREM && t_is(a->args[1], RARE) ? t_bool(a->owner, false) : NULL;
}

static Answer answer_of(Z3 *z3, Term condition, Tactic tactic) {
    g_autoptr(Script) script =
        tactic == BIT_BLAST ? script_new(&condition, 1, true) : script_in_integers(condition);
    return z3_check(z3, script, tactic, INFINITY, clock_seconds() + PATIENCE_SECONDS);
}

// Each step on constants is a claim, as its result is a constant.
static void test_encodings(void) {
    Z3 z3 = {0};
    for (uint32_t seed = 0; seed < scaled(100); seed++) {
        g_autoptr(TermDice) dice = term_dice_new(seed, 0, seed % 4 == 0);
        g_autoptr(Inputs) inputs = inputs_new(bits_mix(seed, 0));
        dice->favourites = UINT64_MAX;
        journal_start(dice->terms);
        Journal *journal = journal_pause(dice->terms);
        for (unsigned i = 0; i < 12; i++) {
            TermStep step = term_dice_step(dice);
            for (unsigned k = 0; k < step.operation->count; k++)
                step.args[k] = t_like(step.args[k], t_evaluate(step.args[k], inputs));
            journal_resume(dice->terms, journal);
            step_build(&step);
            journal_pause(dice->terms);
        }
        Spelling spelling = {journal, arena_table(dice->terms->arena, NULL, NULL)};
        FOR_EACH_ITEM (Step, step, journal->claims) {
            Term denial = lemma_denial(lemma_of_step(&spelling, step));
            g_assert_cmpint(answer_of(&z3, denial, BIT_BLAST), ==, ANSWER_NONE);
            // In integers an operation may be left open, but it may never have a wrong result.
            g_assert_cmpint(answer_of(&z3, PLAIN(OP_NOT, 1, denial), OLD_ARITHMETIC), ==,
                            ANSWER_FOUND);
        }
    }
    z3_stop(&z3);
}

// A factor is read by its form, so each form meets each sign.
static void test_factors_in_integers(void) {
    static const Bits VALUES[] = {0, 3, 0x7fffffffff, 0x8000000000, 0xfffffffffb};
    g_autoptr(Terms) terms = terms_new(NULL);
    Z3 z3 = {0};
    for (unsigned i = 0; i < 4 * G_N_ELEMENTS(VALUES) * G_N_ELEMENTS(VALUES); i++) {
        Term a = t_const(terms, 40, VALUES[i / 4 % 5]), b = t_const(terms, 40, VALUES[i / 20]);
        Term product = PLAIN(OP_MUL, 72, PLAIN(i & 1 ? OP_SEXT : OP_ZEXT, 72, a),
                             PLAIN(i & 2 ? OP_SEXT : OP_ZEXT, 72, b));
        Term right = t_mul(t_extend(a, 72, i & 1), t_extend(b, 72, i & 2));
        g_assert_cmpint(answer_of(&z3, lemma_denial((Lemma){product, right}), OLD_ARITHMETIC), ==,
                        ANSWER_NONE);
    }
    z3_stop(&z3);
}

static void assert_checks_as(Certifier *certifier, Terms *terms, bool is_false) {
    g_autoptr(Arena) arena = arena_new();
    Certificate *certificate = certificate_new(arena, certifier);
    certificate_add(certificate, terms, "");
    certificate_check(certificate, clock_seconds() + PATIENCE_SECONDS);
    g_assert_cmpint(certificate->is_contradicted, ==, is_false);
    g_assert_cmpint(certificate->doubt != NULL, ==, is_false);
}

// Each is a true claim, or else a false one that is very like it.
static void claim(Terms *terms, unsigned kind, bool is_false) {
    static const Region A = {"a", 0x1000, 16, .alignment = 4},
                        B = {"b", 0x2000, 16, .alignment = 4};
    Journal *journal = terms_journal(terms);
    Term x = t_var(terms, "x", 32, HINT_INTEGER), y = t_var(terms, "y", 32, HINT_INTEGER);
    Term p = t_var(terms, "p", 32, HINT_POINTER), memory = t_memory_var(terms, "m");
    Term four = t_like(x, 4), near = t_offset(p, is_false ? 4 : 8),
         stored = t_store(memory, p, t_concat(x, y));
    Term small = t_ult(x, t_like(x, RARE + is_false)),
         select = t_ite(t_ult(x, t_like(x, RARE)), x, y);
    Term in_a = t_moved(terms, &A, A.address + 12 + is_false), in_b = t_moved(terms, &B, B.address);
    const Step steps[] = {
        {{.op = OP_AND, .width = 32, OPERANDS(x, t_or(x, t_like(x, RARE)))}, is_false ? y : x},
        {{.op = OP_READ, .width = 32, OPERANDS(stored, near)}, t_load(memory, near, 4)},
        {{.op = OP_STORE, OPERANDS(memory, p, t_load(memory, is_false ? near : p, 1))}, memory},
        {{.op = OP_GIVEN, .width = 32, OPERANDS(select, small)}, x},
        {{.op = OP_APART, .width = 1, OPERANDS(in_a, four, in_b, four)}, t_bool(terms, true)},
        {{.op = OP_EQ, .width = 1, OPERANDS(t_offset(in_a, 3), in_b)}, t_bool(terms, false)},
    };
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    terms_append(conditions, small);
    terms_append(conditions, t_ne(select, x));
    if (kind < G_N_ELEMENTS(steps))
        journal_note(journal, steps[kind].call, steps[kind].result);
    else
        journal_note_query(journal, conditions);
}

static void test_claims(void) {
    enum { KINDS = 7 };
    g_autoptr(Certifier) certifier = certifier_new((CertifyOptions){0});
    for (unsigned i = 0; i < 2 * KINDS; i++) {
        g_autoptr(Terms) terms = terms_new(NULL);
        journal_start(terms);
        claim(terms, i / 2, i % 2);
        assert_checks_as(certifier, terms, i % 2);
    }
}

// The solver's picks are put in by recorded steps, whether they are of a choice or of a byte of
// undef.
static void test_choices(void) {
    g_autoptr(Certifier) certifier = certifier_new((CertifyOptions){0});
    g_autoptr(Terms) terms = terms_new(NULL);
    g_autoptr(Solver) solver = solver_new();
    journal_start(terms);
    Term x = t_var(terms, "x", 8, HINT_INTEGER);
    Term choices[] = {t_choice(terms, 8, CHOICE_FIXED),
                      t_load(t_memory_undef(terms), t_var(terms, "p", 32, HINT_POINTER), 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        Query query = {t_ne(t_and(x, t_like(x, 3)), choices[i]),
                       .deadline = clock_seconds() + PATIENCE_SECONDS};
        g_assert_cmpint(solver_find(solver, &query).answer, ==, ANSWER_NONE);
    }
    g_assert_cmpuint(terms_journal(terms)->queries->len, ==, G_N_ELEMENTS(choices));
    assert_checks_as(certifier, terms, false);
}

#define INPUT(ending) (TESTS_DIR "/unit/Inputs/wrong-fold" ending)

// Runs the command in a process of its own, to see what it prints.
static void test_wrong_fold(const void *data) {
    const char *const *row = data;
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
        g_test_trap_assert_passed();
        g_test_trap_assert_stdout(row[0]);
        return;
    }
    g_autofree char *object = NULL;
    g_close(g_file_open_tmp("backstop-XXXXXX.o", &object, NULL), NULL);
    if (g_str_equal(row[1], "prove")) {
        command_prove((char *[]){"prove", INPUT(".td"), ("-I" TESTS_DIR "/lit/prove/Inputs"),
                                 "--no-cache", "--all", (char *)row[2], NULL},
                      &(GError *){NULL});
    } else {
        command_compile((char *[]){"compile", INPUT("-code.ll"), "-o", object, NULL},
                        &(GError *){NULL});
        command_validate((char *[]){"validate", INPUT(".ll"), "--object", object, "--timeout=120",
                                    (char *)row[2], NULL},
                         &(GError *){NULL});
    }
    g_remove(object);
}

int main(int argc, char **argv) {
    static const char *const ROWS[][3] = {
        {"*: proved\n*", "prove", "--no-certify"},
        {"*: refuted: *(backstop has a bug*", "prove", "--timeout=120"},
        {"*: proved\n*", "validate", "-j1"},
        {"*: refuted: *(backstop has a bug*", "validate", "--certify"},
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/certify/encodings", test_encodings);
    g_test_add_func("/certify/factors", test_factors_in_integers);
    g_test_add_func("/certify/claims", test_claims);
    g_test_add_func("/certify/choices", test_choices);
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_autofree char *path = g_strdup_printf("/certify/wrong-fold/%zu", i);
        g_test_add_data_func(path, ROWS[i], test_wrong_fold);
    }
    return g_test_run();
}
