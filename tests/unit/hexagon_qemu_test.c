#include "tests/common/hexagon_rig.h"

#include <signal.h>
#include <string.h>

static const char program[] = "tiny: jumpr r31\n"
                              "main: { r0 = add(r0,#1); call outside }\n"
                              "{ r0 = add(r0,r0); call tiny }\n"
                              "again: { memw(r29+#-4) = r0; jumpr r16 }\n"
                              "spin: jump spin\n"
                              "wild: { r0 = memw(r1); jump spin }\n"
                              "garbage: .word 0xffffffff\n"
                              "vector: .word 0x19a0c020, 0x2821c000\n" // v0 = vsplat(r0), to r1
                              "jump outside\n";

enum { STACK = 0x70000000, BACK = 0x7f000000 };

typedef struct Guest {
    Image *image;
    Qemu *qemu;
} Guest;

static void set_up(Guest *guest, G_GNUC_UNUSED const void *data) {
    g_autoptr(GBytes) object = rig_assemble(program, "hexagonv67");
    *guest = (Guest){rig_link(object), qemu_start(NULL)};
    g_assert_true(qemu_load(guest->qemu, guest->image, NULL));
}

static void tear_down(Guest *guest, G_GNUC_UNUSED const void *data) {
    image_free(guest->image);
    qemu_free(guest->qemu);
}

static uint32_t at(const Guest *guest, const char *name) {
    return image_symbol(guest->image, name)->address;
}

static void test_stop_and_continue(Guest *guest, G_GNUC_UNUSED const void *data) {
    const uint32_t stops[] = {at(guest, "outside"), at(guest, "tiny"), at(guest, "main"), BACK,
                              BACK};
    QemuState state = {at(guest, "main"), .registers = {20, [16] = BACK, [HEX_SP] = STACK}};
    uint32_t word;
    g_assert_true(qemu_read(guest->qemu, STACK - 4, &word, 4, NULL));
    g_assert_cmpuint(word, ==, 0);
    // At the first stop, play the function. At the second, let it run.
    const uint32_t expected[] = {stops[0], stops[1], BACK};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_assert_true(qemu_run(guest->qemu, &state, stops, G_N_ELEMENTS(stops), 20, NULL));
        g_assert_cmpint(state.end, ==, QEMU_STOPPED);
        g_assert_cmphex(state.pc, ==, expected[i]);
        if (i == 0)
            state.pc = state.registers[HEX_LR];
    }
    g_assert_true(qemu_read(guest->qemu, STACK - 4, &word, 4, NULL));
    g_assert_cmpuint(word, ==, 42);
    const Section *code = image_symbol(guest->image, "main")->section;
    g_autofree uint8_t *bytes = g_malloc(code->size);
    g_assert_true(qemu_read(guest->qemu, code->address, bytes, code->size, NULL));
    g_assert_cmpmem(bytes, code->size, code->bytes, code->size);
}

static void test_memory(Guest *guest, G_GNUC_UNUSED const void *data) {
    enum { SIZE = 5 * QEMU_PAGE_BYTES + 3 };
    g_autofree uint8_t *sent = g_malloc(SIZE), *back = g_malloc(SIZE);
    for (size_t i = 0; i < SIZE; i++)
        sent[i] = i % 251;
    // QEMU's own stack is at 0x40000000.
    const uint32_t addresses[] = {0, 0x3fffffff, 0x407fff00, 0x7ffffff1, 0xffff0000 - SIZE};
    for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++) {
        g_assert_true(qemu_write(guest->qemu, addresses[i], sent, SIZE, NULL));
        g_assert_true(qemu_read(guest->qemu, addresses[i], back, SIZE, NULL));
        g_assert_cmpmem(sent, SIZE, back, SIZE);
    }
    g_autoptr(GError) error = NULL;
    g_assert_false(qemu_write(guest->qemu, QEMU_RESERVED - 2, sent, 4, &error));
    g_assert_cmpstr(error->message, ==, "qemu-hexagon cannot map the address 0xe5a00000");
    g_assert_false(qemu_read(guest->qemu, UINT32_MAX, back, 2, NULL));
    g_assert_true(qemu_read(guest->qemu, 0, back, 2, NULL));
}

static void test_hvx(Guest *guest, G_GNUC_UNUSED const void *data) {
    uint32_t vector[32], stop = at(guest, "outside");
    QemuState state = {at(guest, "vector"), .registers = {7, RIG_HEAP}};
    g_assert_true(qemu_read(guest->qemu, RIG_HEAP, vector, sizeof vector, NULL));
    g_assert_true(qemu_run(guest->qemu, &state, &stop, 1, 20, NULL));
    g_assert_true(qemu_read(guest->qemu, RIG_HEAP, vector, sizeof vector, NULL));
    g_assert_cmpuint(vector[31], ==, 7);
}

typedef struct Ending {
    const char *symbol;
    QemuEnd end;
    int signal;
} Ending;

static void test_ending(Guest *guest, const void *data) {
    const Ending *ending = data;
    QemuState state = {at(guest, ending->symbol), .registers = {[1] = 0x60000000}};
    g_assert_true(
        qemu_run(guest->qemu, &state, NULL, 0, ending->end == QEMU_TIMEOUT ? 0.05 : 20, NULL));
    g_assert_cmpint(state.end, ==, ending->end);
    g_assert_cmpint(state.signal, ==, ending->signal);
    g_assert_false(qemu_run(guest->qemu, &state, NULL, 0, 1, NULL));
    g_assert_false(qemu_write(guest->qemu, 0, "", 1, NULL));
}

static void test_missing_qemu(void) {
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_autoptr(GError) error = NULL;
    g_setenv("PATH", "/nonexistent", true);
    g_assert_null(qemu_start(&error));
    g_setenv("PATH", path, true);
    g_assert_nonnull(strstr(error->message, "qemu-hexagon"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    static const Ending endings[] = {{"spin", QEMU_TIMEOUT, 0},
                                     {"wild", QEMU_SIGNAL, SIGSEGV},
                                     {"garbage", QEMU_SIGNAL, SIGILL}};
    g_test_add("/qemu/stop-and-continue", Guest, NULL, set_up, test_stop_and_continue, tear_down);
    g_test_add("/qemu/memory", Guest, NULL, set_up, test_memory, tear_down);
    g_test_add("/qemu/hvx", Guest, NULL, set_up, test_hvx, tear_down);
    g_test_add("/qemu/timeout", Guest, &endings[0], set_up, test_ending, tear_down);
    g_test_add("/qemu/wild-access", Guest, &endings[1], set_up, test_ending, tear_down);
    g_test_add("/qemu/bad-instruction", Guest, &endings[2], set_up, test_ending, tear_down);
    g_test_add_func("/qemu/missing", test_missing_qemu);
    return g_test_run();
}
