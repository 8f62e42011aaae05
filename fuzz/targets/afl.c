// The AFL++ target, in persistent mode. It reads the file that it is given, else standard input.
// It calls AFL++'s runtime directly, so that it needs no compiler but the one that builds the rest.
#include "fuzz/campaign/harness.h"
#include "support/child.h"
#include "support/file.h"

#include <stdio.h>
#include <unistd.h>

enum { MAX_INPUT_MIB = 1 };

extern uint8_t *afl_map __asm__("__afl_area_ptr");
extern uint32_t afl_map_size __asm__("__afl_map_size");
void afl_start_forking(void) __asm__("__afl_manual_init");
int afl_next_input(unsigned most) __asm__("__afl_persistent_loop");

// afl-fuzz looks for these in the program's file.
static const char SIGNATURES[][32]
    __attribute__((used, retain)) = {"##SIG_AFL_PERSISTENT##", "##SIG_AFL_DEFER_FORKSRV##"};

int main(int argc, char **argv) {
    pid_t server = getpid();
    afl_start_forking();
    if (getpid() != server)
        child_bind(server);
    Harness *harness = harness_new();
    while (afl_next_input(UINT_MAX)) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GBytes) input =
            file_read(argc > 1 ? argv[1] : "/dev/stdin", MAX_INPUT_MIB, &error);
        if (!input) {
            fprintf(stderr, "backstop: %s\n", error->message);
            return 2;
        }
        size_t size = 0;
        const uint8_t *data = g_bytes_get_data(input, &size);
        harness_run(harness, data, size, afl_map, afl_map_size);
    }
    return 0;
}
