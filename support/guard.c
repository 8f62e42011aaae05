#include "support/guard.h"

#include <glib.h>
#include <setjmp.h>
#include <sys/time.h>

enum { STACK_BYTES = 1 << 16, MAX_SECONDS = 1 << 30 };
static const int SIGNALS[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, GUARD_TIMED_OUT};

static sigjmp_buf escape;

// Not async-signal-safe. If the heap is left broken the process dies, as it would have anyway.
static void on_signal(int number) {
    siglongjmp(escape, number);
}

static void set_timer(double seconds) {
    long microseconds = (long)(MIN(seconds, MAX_SECONDS) * G_USEC_PER_SEC);
    struct timeval span = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = span}, NULL);
}

int guard_run(void (*run)(void *context), void *context, double cpu_seconds) {
    static char stack[STACK_BYTES]; // the usual one may be what overflowed
    stack_t old_stack;
    struct sigaction old[G_N_ELEMENTS(SIGNALS)];
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_NODEFER};
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, &old_stack);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i], &action, &old[i]);
    int number = sigsetjmp(escape, 0);
    if (!number) {
        set_timer(cpu_seconds);
        run(context);
    }
    set_timer(0);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i], &old[i], NULL);
    sigaltstack(&old_stack, NULL);
    return number;
}
