// A backend that runs in this process can die or hang, again and again, and be told of.
#include "support/guard.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

static void finish(void *done) {
    *(bool *)done = true;
}

static void fault(void *page) {
    *(volatile char *)page = 1;
}

static void give_up(G_GNUC_UNUSED void *context) {
    abort();
}

static void spin(void *stop) {
    while (!*(volatile bool *)stop)
        continue;
}

static void test_endings(void) {
    void *page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct sigaction before, after;
    sigaction(SIGSEGV, NULL, &before);
    for (int round = 0; round < 2; round++) {
        bool done = false;
        g_assert_cmpint(guard_run(fault, page, 60), ==, SIGSEGV);
        g_assert_cmpint(guard_run(give_up, NULL, 60), ==, SIGABRT);
        g_assert_cmpint(guard_run(spin, &done, 0.01), ==, GUARD_TIMED_OUT);
        g_assert_cmpint(guard_run(finish, &done, 60), ==, 0);
        g_assert_true(done);
    }
    sigaction(SIGSEGV, NULL, &after);
    g_assert_true(before.sa_handler == after.sa_handler);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/guard/endings", test_endings);
    return g_test_run();
}
