// Runs machine code under qemu-hexagon: a second opinion on the model.
#pragma once

#include "verify/hexagon/hvx/registers.h"
#include "verify/machine/image.h"

typedef struct Qemu Qemu;

// Runs the executable that a sandbox is started with, and gives it no environment.
extern const char *const QEMU_COMMAND[];

// Starts a guest whose memory is empty. One guest can serve many runs. Both fail if QEMU is missing
// or cannot be confined.
Qemu *qemu_start(GError **error);
bool qemu_require(GError **error);
bool qemu_is_alive(const Qemu *qemu);
void qemu_free(Qemu *qemu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Qemu, qemu_free)
// An empty place for a guest, which then ends with the arena.
Qemu **qemu_slot_new(Arena *arena);

// Each of these fails if QEMU has died, or if the address is one that QEMU or the monitor keeps:
// the last page, and the ten from QEMU_RESERVED.
// Pages are mapped on demand, zeroed, and open to every kind of access.
bool qemu_map(Qemu *qemu, uint32_t address, size_t size, GError **error);
bool qemu_write(Qemu *qemu, uint32_t address, const void *bytes, size_t size, GError **error);
bool qemu_read(Qemu *qemu, uint32_t address, void *bytes, size_t size, GError **error);
// Writes every section. Runs must then have the image's small_data in GP: QEMU 7.2 adds GP to
// absolute addresses too, and where it does, this takes that much off them.
bool qemu_load(Qemu *qemu, const Image *image, GError **error);

// The words of HVX's vectors, and then of its predicates, with a byte of 0 or 1 for each bit. Runs
// take and leave them as they are. After they are read, they must be written again.
enum { QEMU_PREDICATES_WORD = HVX_VTMP * MAX_VECTOR_BYTES / 4 };
enum {
    QEMU_VECTOR_WORDS = QEMU_PREDICATES_WORD + (HVX_REGISTER_COUNT - HVX_Q0) * MAX_VECTOR_BYTES / 4
};
void qemu_write_vectors(Qemu *qemu, const uint32_t words[QEMU_VECTOR_WORDS]);
bool qemu_read_vectors(Qemu *qemu, uint32_t words[QEMU_VECTOR_WORDS]);

enum { QEMU_PAGE_BYTES = 0x10000 };
#define QEMU_RESERVED 0xe5a00000U

typedef enum QemuEnd {
    QEMU_STOPPED, // at one of the stop addresses
    QEMU_SIGNAL,  // a fault or a trap
    QEMU_TIMEOUT,
    QEMU_SYSTEM_CALL, // which was not made
} QemuEnd;

typedef struct QemuState {
    uint32_t pc;
    uint32_t registers[HEX_REGISTER_COUNT];
    // Set by qemu_run:
    QemuEnd end;
    int signal; // SIGILL for an instruction that QEMU lacks
} QemuState;

// Runs from `state` until control comes to one of `stops` (packet starts, in any page), and updates
// it. A stop at the first pc is ignored for this run. To continue, change the state and run again.
// The code's own accesses map nothing.
// After any end but a stop, the registers are unspecified and the guest is gone.
bool qemu_run(Qemu *qemu, QemuState *state, const uint32_t *stops, unsigned stop_count,
              double seconds, GError **error);
// The same for each state in turn, much faster. Those after such an end finish as it did.
bool qemu_run_many(Qemu *qemu, QemuState *states, size_t count, const uint32_t *stops,
                   unsigned stop_count, double seconds, GError **error);
