// One function's machine code, as a graph of packets.
#pragma once

#include "verify/hexagon/abi.h"

typedef struct JumpTable {
    uint32_t address;
    unsigned count;
    const uint8_t *entries;
} JumpTable;

typedef struct Code {
    Arena *arena;
    Image *image;
    Convention *convention;
    const Signature *signature;
    uint32_t start, end;
    GPtrArray *packets; // by address; the graph's last node, for returning, comes after them
    GArray *tables;     // of JumpTable
    GArray *edges;      // of Edge: those in the bytes, and those that runs have found
    GHashTable *known_edges;
    const Flow *flow; // NULL when an edge has been added since it was made
    const char *problem;
} Code;

Code *code_new(Arena *arena, HexDecoder *decoder, Convention *convention, LLVMValueRef function);
// The number of the packet that starts at `address`, or -1.
int code_node_at(const Code *code, uint32_t address);
void code_add_edge(Code *code, unsigned from, unsigned to);
const Flow *code_flow(Code *code);
// The first packet that no processor may run, or NULL.
const HexPacket *code_illegal_packet(const Code *code);
// Why the packet cannot be run on the model, or NULL.
const char *hex_packet_problem(const Image *image, const HexPacket *packet);
uint32_t jump_table_entry(const JumpTable *table, unsigned index);
