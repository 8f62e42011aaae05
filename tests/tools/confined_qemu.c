// Usage: confined-qemu SECONDS PROGRAM
// Runs a program that is linked with Csmith's runtime in the sandbox. Prints its checksum, or how
// it ended without one.
#include "support/clock.h"
#include "support/file.h"
#include "support/sandbox.h"
#include "verify/hexagon/qemu.h"

#include <stdio.h>

enum { MAX_GUEST_MIB = 64 };

int main(int argc, char **argv) {
    g_assert(argc == 3);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) program = file_read(argv[2], MAX_GUEST_MIB, &error);
    Sandbox sandbox;
    if (!program || !sandbox_start(&sandbox, QEMU_COMMAND, program, &error)) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    double deadline = clock_seconds() + g_ascii_strtod(argv[1], NULL);
    uint8_t greeting;
    uint32_t checksum;
    if (sandbox_read(&sandbox, &greeting, sizeof greeting, deadline) &&
        sandbox_read(&sandbox, &checksum, sizeof checksum, deadline))
        printf("%08x\n", checksum);
    else
        puts(sandbox.has_refused ? "system call" : clock_seconds() >= deadline ? "hang" : "crash");
    sandbox_stop(&sandbox, NULL);
    return EXIT_SUCCESS;
}
