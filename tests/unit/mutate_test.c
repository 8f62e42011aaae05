#include "backend/llvm/api.h"
#include "fuzz/mutate/mutate.h"

enum { LINES = 60, GENERATIONS = 12, LIMIT = 16384, SPLICES = 100 };

static const GenOptions OPTIONS = {.release = 22};

static char *mutant(const char *text, const char *donor, Random *random) {
    return mutate_text(text, strlen(text), donor, donor ? strlen(donor) : 0, LIMIT, random,
                       &OPTIONS);
}

static void mutants_are_valid_and_differ(void) {
    unsigned changed = 0;
    g_autofree char *donor = NULL;
    for (uint64_t line = 0; line < (g_test_thorough() ? 100 * LINES : LINES); line++) {
        Random random = {line};
        g_autofree char *text = g_strdup("not a program");
        for (unsigned i = 0; i < GENERATIONS; i++) {
            Random twin = random;
            char *next = mutant(text, i % 2 ? donor : NULL, &random);
            g_autofree char *again = mutant(text, i % 2 ? donor : NULL, &twin);
            g_assert_cmpstr(next, ==, again);
            g_assert_cmpuint(strlen(next), <=, LIMIT);
            g_autoptr(GError) error = NULL;
            g_auto(LLVMContextRef) context = fuzz_program_context();
            fuzz_program_free(fuzz_program_parse(context, next, strlen(next), &OPTIONS, &error));
            g_assert_no_error(error);
            changed += !g_str_equal(next, text);
            g_free(text);
            text = next;
        }
        g_free(donor);
        donor = g_steal_pointer(&text);
    }
    g_assert_cmpuint(changed, >, LINES * GENERATIONS * 9 / 10);
}

// The generator never makes this intrinsic, so it can only come from the donor.
static void splices_real_code(void) {
    static const char PARENT[] = "define i32 @f(i32 %a, i32 %b) {\n"
                                 "  %c = add i32 %a, %b\n  ret i32 %c\n}\n";
    static const char DONOR[] = "define i32 @g(i32 %x) {\n"
                                "  %y = call i32 @llvm.hexagon.A2.swiz(i32 %x)\n  ret i32 %y\n}\n";
    unsigned spliced = 0;
    for (uint64_t seed = 0; seed < SPLICES; seed++) {
        g_autofree char *text = mutant(PARENT, DONOR, &(Random){seed});
        spliced += strstr(text, "call i32 @llvm.hexagon.A2.swiz") != NULL;
    }
    g_assert_cmpuint(spliced, >=, SPLICES / 10);
}

// With another buffer or a variable one, the program is invalid, and a crash a false alarm.
static void keeps_the_fields_of_r600(void) {
    static const char PARENT[] =
        "target triple = \"r600\"\n"
        "define amdgpu_vs void @f(<4 x float> inreg %a) {\n"
        "  call void @llvm.r600.store.stream.output(<4 x float> %a, i32 52, i32 3, i32 13)\n"
        "  ret void\n}\n";
    unsigned kept = 0;
    for (uint64_t seed = 0; seed < SPLICES; seed++) {
        g_autofree char *text = mutant(PARENT, NULL, &(Random){seed});
        g_assert_false(g_regex_match_simple("i32 52, (?!i32 3, i32 13\\))", text, 0, 0));
        kept += strstr(text, "i32 52, ") != NULL;
    }
    g_assert_cmpuint(kept, >=, SPLICES / 2);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mutate/valid", mutants_are_valid_and_differ);
    g_test_add_func("/mutate/splice", splices_real_code);
    g_test_add_func("/mutate/fields", keeps_the_fields_of_r600);
    return g_test_run();
}
