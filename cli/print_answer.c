#include "cli/print_answer.h"

#include "cli/print.h"
#include "triage/report/answer.h"

void print_answer(FILE *out, const Gate *gate) {
    g_auto(Answer) answer = answer_of(gate, ONE_SCREEN);
    g_autofree char *text = answer_print(&answer, NULL, takes_colour(out));
    fputs(text, out);
}
