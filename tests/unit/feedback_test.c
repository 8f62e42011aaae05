#include "backend/llvm/api.h"
#include "fuzz/feedback/coverage.h"
#include "fuzz/feedback/patterns.h"
#include "fuzz/feedback/steering.h"
#include "fuzz/program.h"

#define FUNNEL "%f = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %b)\n"

enum { LEVEL = 2, MANY = 100 };

typedef struct Programs {
    LLVMContextRef context;
    GPtrArray *programs;
    GArray *core, *faulty, *other_faulty, *innocent;
} Programs;

static GArray *traits_for(Programs *programs, const char *body) {
    g_autofree char *text = g_strdup_printf("define i32 @f(i32 %%a, i32 %%b) {\n%s\n}", body);
    FuzzProgram *program =
        fuzz_program_parse(programs->context, text, strlen(text), &(GenOptions){0}, NULL);
    g_ptr_array_add(programs->programs, program);
    return traits_of(program->function);
}

static void set_up(Programs *programs, G_GNUC_UNUSED const void *data) {
    programs->context = fuzz_program_context();
    programs->programs = g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_program_free);
    programs->core = traits_for(programs, FUNNEL "ret i32 %f");
    programs->faulty = traits_for(programs, FUNNEL "%r = add i32 %f, %b\nret i32 %r");
    programs->other_faulty = traits_for(programs, FUNNEL "%r = mul i32 %f, 3\nret i32 %r");
    programs->innocent = traits_for(programs, "%r = add i32 %a, %b\nret i32 %r");
}

static void tear_down(Programs *programs, G_GNUC_UNUSED const void *data) {
    g_array_unref(programs->core);
    g_array_unref(programs->faulty);
    g_array_unref(programs->other_faulty);
    g_array_unref(programs->innocent);
    g_ptr_array_unref(programs->programs);
    LLVMContextDispose(programs->context);
}

static void steers_away_from_the_culprit_alone(Programs *programs, G_GNUC_UNUSED const void *data) {
    g_autoptr(Steering) steering = steering_new();
    for (unsigned i = 0; i < MANY; i++)
        steering_passed(steering, (Profile){programs->innocent, LEVEL});
    for (unsigned i = 0; i < MANY / 5; i++)
        steering_failed(steering, (Profile){programs->faulty, LEVEL}, false);
    double share = steering_outlook(steering, (Profile){programs->other_faulty, LEVEL}).share;
    g_assert_true(share > 0 && share < 0.1);
    g_assert_true(steering_outlook(steering, (Profile){programs->innocent, LEVEL}).share == 1);
    g_assert_true(steering_outlook(steering, (Profile){programs->faulty, 0}).share == 1);
}

static void an_early_hang_starves_nothing(Programs *programs, G_GNUC_UNUSED const void *data) {
    g_autoptr(Steering) steering = steering_new();
    Profile innocent = {programs->innocent, LEVEL};
    steering_failed(steering, (Profile){programs->faulty, LEVEL}, true);
    steering_passed(steering, innocent);
    g_assert_true(steering_outlook(steering, innocent).share == 1);
    g_assert_true(steering_outlook(steering, (Profile){programs->other_faulty, LEVEL}).share < 0.1);
}

static void a_cause_explains_its_repeats(Programs *programs, G_GNUC_UNUSED const void *data) {
    g_autoptr(GPtrArray) learnt = patterns_new();
    json_auto_t *saved =
        pattern_pack(patterns_learn(learnt, "funnel", "value", programs->faulty, programs->core));
    g_autoptr(GPtrArray) patterns = patterns_new();
    patterns_unpack(patterns, "funnel", saved);
    g_assert_cmpstr(patterns_match(patterns, "value", programs->other_faulty)->bucket, ==,
                    "funnel");
    g_assert_null(patterns_match(patterns, "value", programs->innocent));
    g_assert_null(patterns_match(patterns, "trap", programs->other_faulty));
    // Once most programs get away with it, a fault is worth a look again.
    for (unsigned i = 0; i < MANY; i++)
        patterns_passed(patterns, programs->faulty);
    g_assert_null(patterns_match(patterns, "value", programs->other_faulty));
}

static void no_cause_hides_a_bug_for_good(Programs *programs, G_GNUC_UNUSED const void *data) {
    g_autoptr(GPtrArray) patterns = patterns_new();
    patterns_learn(patterns, "funnel", "value", programs->faulty, programs->core);
    unsigned looks = 0;
    for (unsigned i = 0; i < MANY; i++)
        looks += !patterns_match(patterns, "value", programs->other_faulty);
    g_assert_cmpuint(looks, >, MANY / 10);
    g_assert_cmpuint(looks, <, MANY / 4);
}

static bool is_new(Coverage *coverage, const GArray *traits, unsigned first, unsigned second) {
    g_autoptr(GPtrArray) opcodes = g_ptr_array_new();
    g_ptr_array_add(opcodes, coverage->opcodes->pdata[first]);
    g_ptr_array_add(opcodes, coverage->opcodes->pdata[second]);
    g_autoptr(GArray) features = coverage_features(coverage, traits, opcodes);
    return coverage_add(coverage, features);
}

static void sees_opcodes_pairs_and_operations(Programs *programs, G_GNUC_UNUSED const void *data) {
    g_autoptr(Coverage) coverage = coverage_new("hexagon");
    g_assert_true(is_new(coverage, programs->innocent, 0, 1));
    g_assert_false(is_new(coverage, programs->innocent, 0, 1));
    g_assert_true(is_new(coverage, programs->innocent, 0, 2));
    g_assert_true(is_new(coverage, programs->innocent, 2, 1));
    g_assert_true(is_new(coverage, programs->core, 0, 1));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add("/feedback/steering", Programs, NULL, set_up, steers_away_from_the_culprit_alone,
               tear_down);
    g_test_add("/feedback/hang", Programs, NULL, set_up, an_early_hang_starves_nothing, tear_down);
    g_test_add("/feedback/causes", Programs, NULL, set_up, a_cause_explains_its_repeats, tear_down);
    g_test_add("/feedback/looks", Programs, NULL, set_up, no_cause_hides_a_bug_for_good, tear_down);
    g_test_add("/feedback/coverage", Programs, NULL, set_up, sees_opcodes_pairs_and_operations,
               tear_down);
    return g_test_run();
}
