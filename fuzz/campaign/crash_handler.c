#include "fuzz/campaign/crash_handler.h"

#include "fuzz/campaign/faults.h"

#include <signal.h>
#include <unistd.h>

enum { LAST_SECONDS = 1, SIGNAL_STACK_BYTES = 1 << 20 };

static Executor *watched;
static pid_t owner;

// Not async-signal-safe; if it sticks, the alarm ends the process.
static void on_fatal_signal(int number) {
    if (getpid() == owner && watched->current) {
        signal(SIGALRM, SIG_DFL);
        alarm(LAST_SECONDS);
        g_autofree char *text = fuzz_program_print(watched->current);
        faults_send_doubt(watched, text, ".ll", "backstop died or hung");
    }
    raise(number);
}

void crash_handler_install(Executor *executor) {
    static const int FATAL_SIGNALS[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    static char stack[SIGNAL_STACK_BYTES];
    watched = executor;
    owner = getpid();
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_fatal_signal,
                               .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL_SIGNALS); i++)
        sigaction(FATAL_SIGNALS[i], &action, NULL);
}
