// One function's machine code, as a graph of packets.
#pragma once

#include "verify/hexagon/abi.h"
#include "verify/trace/target.h"

typedef struct HexLinked {
    HexDecoder *decoder;
    Convention *convention;
    bool suits_qemu;          // whose HVX has 128 bytes
    struct Qemu **idle_guest; // shared by the functions that run only under QEMU
} HexLinked;

typedef struct JumpTable {
    uint32_t address;
    unsigned count;
    const uint8_t *entries;
    const Section *section;
} JumpTable;

typedef struct Code {
    MachineCode machine;
    Arena *arena;
    Image *image;
    Convention *convention;
    const Signature *signature;
    const Section *section;
    uint32_t start, end;
    const Symbol *stack_guard; // the stack protector's secret, or NULL
    GPtrArray *packets;        // by address; the graph's last node, for returning, comes after them
    bool has_hvx, has_vector_floats, has_qfloat;
    uint64_t hvx_registers; // a mask of those that the packets name, or that pass values
    GArray *tables;         // of JumpTable
    GArray *edges;          // of Edge: those in the bytes, and those that runs have found
    GHashTable *known_edges;
    const Flow *flow;         // NULL when an edge has been added since it was made
    struct Qemu **idle_guest; // left by a run that went well, for the next; or NULL
} Code;

MachineCode *hex_read_code(void *linked, Arena *arena, LLVMValueRef function);
void hex_list(const MachineCode *machine, uint32_t marked, unsigned rows, Arena *arena,
              GPtrArray *lines);
// The number of the packet that starts at `address`, or -1.
int code_node_at(const Code *code, uint32_t address);
void code_add_edge(Code *code, unsigned from, unsigned to);
const Flow *code_flow(Code *code);
// Why the packet cannot be run on the model, or NULL.
const char *hex_packet_problem(const Image *image, const HexPacket *packet);
