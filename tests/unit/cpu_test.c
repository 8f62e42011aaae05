// A backend that is late for want of a core has not hung.
#include "support/child.h"
#include "support/cpu.h"

#include <unistd.h>

enum { PAUSE_MICROSECONDS = 1000, LONG_LIMIT = 1000 };

static void spin(G_GNUC_UNUSED int channel, G_GNUC_UNUSED void *context) {
    while (getppid() != 1)
        continue;
}

static void doze(G_GNUC_UNUSED int channel, G_GNUC_UNUSED void *context) {
    pause();
}

static void test_busy(void) {
    Child child = child_start(spin, NULL);
    while (cpu_seconds_of(child.pid) < 0.05)
        g_usleep(PAUSE_MICROSECONDS);
    g_assert_cmpfloat(cpu_seconds_owed(child.pid, 0, 0.1), ==, 0);
    g_assert_cmpfloat(cpu_seconds_owed(child.pid, 0, LONG_LIMIT), >, 0);
    child_stop(&child);
}

static void test_asleep(void) {
    Child child = child_start(doze, NULL);
    for (int i = 0; i < LONG_LIMIT * 10 && cpu_seconds_owed(child.pid, 0, LONG_LIMIT) > 0; i++)
        g_usleep(PAUSE_MICROSECONDS);
    g_assert_cmpfloat(cpu_seconds_owed(child.pid, 0, LONG_LIMIT), ==, 0);
    child_stop(&child);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cpu/busy", test_busy);
    g_test_add_func("/cpu/asleep", test_asleep);
    return g_test_run();
}
