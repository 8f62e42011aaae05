// The instruction table, keyed by syntax, for those who have operands and no bytes.
#pragma once

#include "verify/hexagon/packet.h"

enum { MAX_HEX_OPERANDS = 6 };

typedef struct HexOperand {
    const char *name; // as in the syntax, without the $: "Rdd32", "Pu4", "Ii"
    unsigned width;   // 8 for a predicate, 64 for a pair, else 32, immediates too
    bool immediate;   // an immediate is the value as written, so scaled; a label is its address
    bool read;
    bool written; // TableGen names the input of an operand that is both "Rx32in"
} HexOperand;

// One instruction. Its operands are in the order in which the syntax first names them.
typedef struct HexForm {
    const char *syntax;
    unsigned operand_count;
    HexOperand operands[MAX_HEX_OPERANDS];
    const struct HexMeaning *meaning;
} HexForm;

// By its TableGen AsmString, such as "$Rd32 = sub($Rt32,$Rs32)"; blanks do not count. NULL if it
// has no model. Forms last as long as the process.
const HexForm *hex_form(const char *syntax);
// Every form in the table.
const GPtrArray *hex_forms(void);
// The index of an operand, or -1. "Rx32in" finds "Rx32".
int hex_operand_index(const HexForm *form, const char *name);

// Whether it is of a kind that takes a constant extender, for a field of at least this many bits.
enum { HEX_EXTENDED_LOW_BITS = 6 };
bool hex_form_is_extendable(const HexForm *form);
// Whether an intrinsic's immediate can be `value`. Only its first can take an extender.
bool hex_immediate_fits(const HexForm *form, unsigned operand, int32_t value);

// Runs `form` as a packet of its own, at address 0.
// `operands` gives a term for each operand that is read (a .new one gives its new value), and
// receives each that is written. If the write is predicated, a term given there is the value kept
// when the predicate fails; for NULL that is unknown.
// `registers` holds those that the syntax implies: GP, SP, USR, the p0 of a compound. It is updated
// too. It may be NULL or hold NULLs: such a register is unknown (bus->unknown, by its name).
// Whether an immediate fits its field is for the caller to check.
HexTransfers hex_form_run(const HexForm *form, Term operands[MAX_HEX_OPERANDS],
                          Term registers[HEX_REGISTER_COUNT], HexBus *bus);
