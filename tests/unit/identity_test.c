#include "verify/result/identity.h"

// A wrong run of a function.
#define RUN(name, clause) {VERDICT_REFUTED, true, name, .signature = (clause)}
#define PACKET(why) {VERDICT_REFUTED, false, "f", "illegal packet", .reason = (why)}

// Each pair is one bug at every level up to the one given, and two bugs at those after it.
static const struct {
    Identity a, b;
    int finest;
} PAIRS[] = {
    {RUN("f", "wrong result"), {VERDICT_CRASHED, false, "f", .signature = "wrong result"}, -1},
    {RUN("f", "wrong result"), PACKET("r1 is written twice"), SAME_VERDICT},
    {PACKET("two branches"),
     {VERDICT_REFUTED, false, "g", "illegal packet", .reason = "r1 is written twice"},
     SAME_VERDICT},
    {RUN("f", "wrong result"), RUN("f", "endless loop"), SAME_WRONG_RUN},
    {RUN("f", "wrong result"), RUN("f", "wrong memory"), SAME_WRONG_VALUE},
    {RUN("f", "wrong result"), RUN("g", "wrong result"), SAME_SYMPTOM},
    {PACKET("r1 is written twice"), PACKET("r20 is written twice"), SAME_CAUSE},
    {{VERDICT_REFUTED, true, "f", "wrong result", .cause = "xor"},
     {VERDICT_REFUTED, true, "f", "wrong result", .cause = "and"},
     SAME_SYMPTOM},
    {{VERDICT_REFUTED, true, "f", "wrong result", .cause = "xor"},
     {VERDICT_REFUTED, true, "g", "wrong result", .cause = "xor"},
     SAME_CAUSE},
};

static void levels_tell_bugs_apart(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
        for (int level = SAME_VERDICT; level <= SAME_CAUSE; level++)
            if (identity_equal(PAIRS[i].a, PAIRS[i].b, level) != (level <= PAIRS[i].finest))
                g_test_fail_printf("pair %zu, level %d", i, level);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/identity/levels-tell-bugs-apart", levels_tell_bugs_apart);
    return g_test_run();
}
