// The program that QEMU runs. It serves requests from its standard input, after a greeting: a word
// that is 1 if this QEMU wrongly adds GP to an absolute address, as in "r0 = memw(##x)".
#pragma once

#include "verify/hexagon/qemu.h"

// Code and data are in separate pages, or QEMU would translate the code anew after each store.
#define MONITOR_CODE QEMU_RESERVED
#define MONITOR_DATA (QEMU_RESERVED + QEMU_PAGE_BYTES)

typedef enum MonitorRequestKind {
    REQUEST_MAP,   // replies with the address, or an error number
    REQUEST_WRITE, // the bytes follow
    REQUEST_READ,  // replies with the bytes
    REQUEST_SWAP,  // exchanges the words of the Patch array at the address with those in memory
    REQUEST_RUN,   // a Context follows; replies with one when a trampoline is reached
    REQUEST_LOAD_VECTORS,  // fills HVX's registers from the address
    REQUEST_STORE_VECTORS, // the reverse
} MonitorRequestKind;

typedef struct MonitorRequest {
    uint32_t kind, address, size;
} MonitorRequest;

typedef struct Patch {
    uint32_t address, word;
} Patch;

// The four predicates share p0's word. In a reply, `pc` is the end of the trampoline.
typedef struct Context {
    uint32_t registers[HEX_REGISTER_COUNT], pc;
} Context;

// The monitor's code starts with the trampoline, which works from any address.
enum { TRAMPOLINE_BYTES = 20 };
#define MONITOR_VECTORS (MONITOR_DATA + 0x800)
#define MONITOR_PATCHES (MONITOR_DATA + 0x2000)
enum { MONITOR_DATA_BYTES = 9 * QEMU_PAGE_BYTES, MAX_STOPS = 0x10000 };

// An ELF executable. `trampoline` receives a copy of the trampoline.
GBytes *monitor_build(uint8_t trampoline[TRAMPOLINE_BYTES]);
