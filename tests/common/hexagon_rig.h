// Runs Hexagon code on concrete values, in the model and under QEMU, and compares the two.
#pragma once

#include "verify/hexagon/qemu.h"

// Test code may touch memory in two windows of one page: at 0, and at RIG_HEAP.
enum { RIG_HEAP = 0x20000000, RIG_WINDOWS = 2 };

typedef struct Rig {
    HexBus bus;
    Image *image;
    HexDecoder *decoder;
    Qemu *qemu;
    GRand *random;
    uint32_t stops[2]; // the undefined symbols `done` and `taken`
    uint8_t memory[RIG_WINDOWS][QEMU_PAGE_BYTES];
    GArray *overwritten;
    const char *fault; // of the last run
} Rig;

// Runs an LLVM tool, which must succeed, on `input`.
GBytes *rig_tool(const char *const *argv, const char *input);
GBytes *rig_assemble(const char *source, const char *cpu);
GBytes *rig_assemble_with(const char *source, const char *cpu, const char *features);
Image *rig_link(GBytes *object);

Rig *rig_new(GBytes *object, const char *cpu);
Rig *rig_new_with(GBytes *object, const char *cpu, const char *features);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

uint32_t rig_address(const Rig *rig, const char *symbol);
const HexPacket *rig_decode(Rig *rig, Arena *arena, uint32_t address);

// Mostly edge values: of words, halves, bytes and floats.
uint32_t rig_number(Rig *rig);
// Mostly what makes an address in a window, or a jump to `taken`.
uint32_t rig_pointer(Rig *rig);
// Every register is drawn, but USR keeps the default rounding, GP is RIG_HEAP and FRAMELIMIT is 0.
QemuState rig_state(Rig *rig, uint32_t pc, uint32_t (*draw)(Rig *rig));

// Runs the model to a stop. On a fault it sets `rig->fault`, and leaves memory as it was.
bool rig_model(Rig *rig, QemuState *state);
// Runs QEMU from each of `starts`. Returns how it first differs from `ends`, or NULL. Memory is
// compared if `memory`, and then made equal again.
char *rig_compare(Rig *rig, const QemuState *starts, const QemuState *ends, size_t count,
                  bool memory);
