#include "fuzz/campaign/autopsy.h"

#include "fuzz/campaign/filing.h"

#include <signal.h>
#include <unistd.h>

enum { LAST_SECONDS = 1, SIGNAL_STACK_BYTES = 1 << 20 };

static Judge *patient;
static pid_t owner;

// Not async-signal-safe; if it sticks, the alarm ends the process.
static void on_death(int number) {
    if (getpid() == owner && patient->current) {
        signal(SIGALRM, SIG_DFL);
        alarm(LAST_SECONDS);
        g_autofree char *text = specimen_print(patient->current);
        filing_doubt(patient, text, ".ll", "backstop died or hung");
    }
    raise(number);
}

void autopsy_arrange(Judge *judge) {
    static const int FATAL_SIGNALS[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    static char stack[SIGNAL_STACK_BYTES];
    patient = judge;
    owner = getpid();
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_death,
                               .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL_SIGNALS); i++)
        sigaction(FATAL_SIGNALS[i], &action, NULL);
}
