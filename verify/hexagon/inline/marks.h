// Labels around inline assembly, which show where a backend has put it and its operands:
//
//     "backstop.asm 2 7 r0,r29+#4": ... "backstop.end 7":
//
// The first number stands for the assembly, and the second for this copy of it. The first
// label of `asm goto` is "backstop.label 7 1".
#pragma once

#include "verify/hexagon/packet.h"
#include "verify/ir/program.h"

// It may hold data, so it is not decoded, and stands in the code as a packet with no instruction.
typedef struct Mark {
    HexPacket packet;
    unsigned number;
    char **operands; // as the backend prints them
    GArray *labels;  // of uint32_t: where `asm goto` may jump
} Mark;

static inline const Mark *mark_of(const HexPacket *packet) {
    return packet->status == PACKET_OK && !packet->count ? (const Mark *)packet : NULL;
}

#define UNCLEAR_MARK "inline assembly whose place is not clear"

// Marks all assembly that is not marked yet. Returns whether there was any.
bool marks_add(LLVMModuleRef module);
// What follows the mark that `text` starts with, or NULL if there is none.
const char *mark_read(const char *text, unsigned *number);
// Printed IR as it was before. The caller frees it.
char *marks_remove(const char *printed);
// The Mark at each address that starts one.
GHashTable *marks_find(Arena *arena, const Image *image);
