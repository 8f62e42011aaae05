// Decodes Hexagon packets from bytes, and gives their meaning.
#pragma once

#include "verify/term/region.h"

typedef enum HexRegister {
    HEX_R0 = 0,
    HEX_SP = 29,
    HEX_FP,
    HEX_LR,
    HEX_P0, // four predicates of 8 bits; all the others have 32
    HEX_SA0 = HEX_P0 + 4,
    HEX_LC0,
    HEX_SA1,
    HEX_LC1,
    HEX_M0,
    HEX_M1,
    HEX_USR,
    HEX_UGP,
    HEX_GP,
    HEX_CS0,
    HEX_CS1,
    HEX_FRAMELIMIT,
    HEX_FRAMEKEY,
    HEX_REGISTER_COUNT,
} HexRegister;

const char *hex_register_name(HexRegister reg);
unsigned hex_register_width(HexRegister reg);

// How HVX's qfloat arithmetic is worked out.
typedef enum QfloatMode {
    QFLOAT_OPAQUE,  // an unknown function of its operands, for a proof
    QFLOAT_AS_IEEE, // the likely value, for a test
    QFLOAT_NEAR,    // a choice near that, to ask whether its rounding could explain a difference
} QfloatMode;

// What instructions do beyond registers. Each takes effect only where `when` is true.
struct Vector;
typedef struct HexBus HexBus;
struct HexBus {
    Terms *terms;
    // In the order in which the hardware makes them. The bus checks alignment.
    Term (*load)(HexBus *bus, Term when, Term address, unsigned bytes);
    void (*store)(HexBus *bus, Term when, Term address, Term value);
    // A trap, or a packet that is illegal on these inputs. `reason` outlives the terms.
    void (*fault)(HexBus *bus, Term when, const char *reason);
    // A value that the model cannot know, such as a cycle count.
    Term (*unknown)(HexBus *bus, const char *what, unsigned width);
    // Names something that a proof would rest on. `assumption` is a static string.
    void (*assume)(HexBus *bus, const char *assumption);

    unsigned vector_bytes; // HVX's length, or 0
    QfloatMode qfloat;
    // May be NULL. Gives a power of two, up to `wanted`, that `address` is a multiple of. If that
    // is a guess, the bus checks it.
    unsigned (*alignment)(HexBus *bus, Term when, Term address, unsigned wanted);
    // May be NULL. Comes before an aligned load, for which `enabled` is NULL, and a masked store.
    // Each needs the page of its vector, whichever of the bytes matter.
    void (*reach)(HexBus *bus, Term when, Term address, const Term *enabled);
    // May be NULL. Gives `valign` of the pair by `control` in simpler terms, or NULL.
    const struct Vector *(*align)(HexBus *bus, Arena *arena, const struct Vector *pair,
                                  Term control);
};

typedef enum PacketStatus {
    PACKET_OK,
    PACKET_ILLEGAL,    // whatever the inputs are
    PACKET_UNMODELLED, // legal as far as we know
} PacketStatus;

// A duplex or a compound is two instructions in one word.
enum { MAX_PACKET_INSTRUCTIONS = 8, MAX_PACKET_TARGETS = 2 };

typedef struct HexInstruction HexInstruction;

typedef struct HexPacket {
    uint32_t address, size;
    const Region *region; // that its address moves with, or NULL
    PacketStatus status;
    const char *problem; // unless the status is PACKET_OK
    const char *text;    // "{ r0 = add(r0,r1); jumpr r31 }"
    bool has_hvx;
    unsigned count;
    const HexInstruction *instructions[MAX_PACKET_INSTRUCTIONS];

    // What the control-flow graph needs.
    bool falls_through; // true after a call
    bool ends_loop[2];
    uint32_t loop_start[2]; // what it sets SA0 or SA1 to, or 0
    unsigned jump_count;
    uint32_t jumps[MAX_PACKET_TARGETS]; // direct, and not calls
} HexPacket;

typedef struct HexDecoder HexDecoder;

// For one CPU and feature string. Worth keeping: it caches what it decodes.
HexDecoder *hex_decoder_new(const char *cpu, const char *features);
void hex_decoder_free(HexDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HexDecoder, hex_decoder_free)
// The packet that starts at `bytes`. Its size comes from the parse bits even if it is illegal.
const HexPacket *hex_decode(HexDecoder *decoder, Arena *arena, const uint8_t *bytes,
                            size_t available, uint32_t address);

// Where control goes. The conditions exclude each other; if none holds, it falls through.
typedef struct HexTransfers {
    unsigned count;
    struct HexTransfer {
        Term when, target;
        bool is_call; // the link register is already set
    } items[MAX_PACKET_TARGETS + 2];
} HexTransfers;

// Runs a PACKET_OK packet on `registers`, hardware loop ends included. If the packet has HVX, they
// go on as in hvx/registers.h.
HexTransfers hex_execute(const HexPacket *packet, Term *registers, HexBus *bus);
