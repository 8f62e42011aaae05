// Code under QEMU tries harmless system calls on a temporary folder. None may reach the kernel.
#include "support/sandbox.h"
#include "tests/common/hexagon_rig.h"
#include "verify/hexagon/qemu/monitor.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CODE = 0x10000000, DATA = 0x20000000, SECOND_PATH = DATA + 0x1000, BACK = 0x7f000000 };
enum {
    TRAP = 0x5400c004,
    JUMP_TO_R7 = 0x5287c000,
    RETURN = 0x529fc000,
    STORE_R8_AT_R7 = 0xa187c800
};
#define HERE ((uint32_t)AT_FDCWD)

typedef struct Call {
    const char *name;
    uint32_t number, arguments[6];
} Call;

// DATA names a file that is not there, and SECOND_PATH one that is.
static const Call CALLS[] = {
    {"mkdirat", 34, {HERE, DATA, 0700}},
    {"unlinkat", 35, {HERE, SECOND_PATH}},
    {"renameat", 38, {HERE, SECOND_PATH, HERE, DATA}},
    {"create", 56, {HERE, DATA, O_CREAT | O_WRONLY, 0600}},
    {"open", 56, {HERE, SECOND_PATH, O_RDONLY}},
    {"faccessat", 48, {HERE, SECOND_PATH}},
    {"read-other", 63, {3, DATA, 1}},
    {"write-other", 64, {3, DATA, 1}},
    {"map-file", 222, {0, 4096, PROT_READ, MAP_PRIVATE, 3}},
    {"pipe", 59, {DATA}},
    {"getppid", 173, {0}},
    {"execve", 221, {SECOND_PATH}},
};

static void put(Qemu *qemu, uint32_t address, const void *bytes, size_t size) {
    g_assert_true(qemu_write(qemu, address, bytes, size, NULL));
}

// Each of these leaves code at CODE that makes the call.
static void plainly(Qemu *qemu, G_GNUC_UNUSED QemuState *state) {
    put(qemu, CODE, (uint32_t[]){TRAP, RETURN}, 8);
}

static void built_at_run_time(Qemu *qemu, QemuState *state) {
    put(qemu, CODE, (uint32_t[]){STORE_R8_AT_R7, JUMP_TO_R7}, 8);
    state->registers[7] = DATA + QEMU_PAGE_BYTES;
    state->registers[8] = TRAP;
    put(qemu, state->registers[7], (uint32_t[]){0, RETURN}, 8);
}

static void through_the_monitor(Qemu *qemu, QemuState *state) {
    uint8_t trampoline[TRAMPOLINE_BYTES];
    g_autoptr(GBytes) monitor = monitor_build(trampoline);
    size_t size;
    const char *bytes = g_bytes_get_data(monitor, &size);
    const char *trap = memmem(bytes, size, &(uint32_t){TRAP}, 4);
    g_assert_nonnull(trap);
    state->registers[7] = MONITOR_CODE + (trap - bytes);
    put(qemu, CODE, &(uint32_t){JUMP_TO_R7}, 4);
}

static void try_call(const Call *call, void (*make)(Qemu *, QemuState *)) {
    g_test_message("%s", call->name);
    g_autofree char *folder = g_dir_make_tmp("backstop-XXXXXX", NULL);
    g_autofree char *absent = g_build_filename(folder, "absent", NULL);
    g_autofree char *present = g_build_filename(folder, "present", NULL);
    g_assert_true(g_file_set_contents(present, "", 0, NULL));
    g_autoptr(Qemu) qemu = qemu_start(NULL);
    put(qemu, DATA, absent, strlen(absent) + 1);
    put(qemu, SECOND_PATH, present, strlen(present) + 1);
    QemuState state = {CODE, .registers = {[6] = call->number, [HEX_LR] = BACK}};
    memcpy(state.registers, call->arguments, sizeof call->arguments);
    make(qemu, &state);
    g_assert_true(qemu_run(qemu, &state, &(uint32_t){BACK}, 1, 20, NULL));
    g_assert_cmpint(state.end, ==, QEMU_SYSTEM_CALL);
    g_assert_false(qemu_is_alive(qemu));
    g_assert_cmpint(g_remove(present), ==, 0);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_calls(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++)
        try_call(&CALLS[i], plainly);
}

static void test_hidden_calls(void) {
    try_call(CALLS, built_at_run_time);
    try_call(CALLS, through_the_monitor);
}

// The shell stands for a native program. Before its first byte it may do anything.
static void test_native(void) {
    g_autofree char *folder = g_dir_make_tmp("backstop-XXXXXX", NULL);
    int inherited = fcntl(STDOUT_FILENO, F_DUPFD, 100);
    g_autofree char *script = g_strdup_printf(
        "test -e /proc/self/fd/%d || printf \"<$BACKSTOP_SECRET>\"; : >\"$0/made\"; printf more",
        inherited);
    g_setenv("BACKSTOP_SECRET", "secret", true);
    Sandbox sandbox;
    g_assert_true(
        sandbox_start(&sandbox, (const char *[]){"sh", "-c", script, folder, NULL}, NULL, NULL));
    char text[3] = {0};
    g_assert_true(sandbox_read(&sandbox, text, 2, INFINITY));
    g_assert_cmpstr(text, ==, "<>");
    g_assert_false(sandbox_read(&sandbox, text, 1, INFINITY));
    g_assert_true(sandbox.has_refused);
    sandbox_stop(&sandbox, NULL);
    close(inherited);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_fails_closed(void) {
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, 0);
        g_test_trap_assert_passed();
        return;
    }
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
    g_assert_cmpint(seccomp_load(filter), ==, 0);
    seccomp_release(filter);
    g_autoptr(GError) error = NULL;
    g_assert_false(qemu_require(&error));
    g_assert_nonnull(strstr(error->message, "its system calls cannot be confined"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sandbox/calls", test_calls);
    g_test_add_func("/sandbox/hidden-calls", test_hidden_calls);
    g_test_add_func("/sandbox/native", test_native);
    g_test_add_func("/sandbox/fails-closed", test_fails_closed);
    return g_test_run();
}
