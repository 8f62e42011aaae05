// Hexagon's relocations: what each computes, and which bits it goes into.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What is subtracted from the address.
typedef enum Base { BASE_NONE, BASE_PLACE, BASE_SMALL_DATA, BASE_GOT, BASE_THREAD } Base;

// Whether the address is that of an entry in the GOT, and what the entry holds.
typedef enum GotEntry { GOT_NONE, GOT_ADDRESS, GOT_THREAD_OFFSET, GOT_THREAD_ADDRESS } GotEntry;

typedef enum RelocationField {
    FIELD_WORD,
    FIELD_HALF,
    FIELD_BYTE,
    FIELD_LOW_16,
    FIELD_HIGH_16,
    FIELD_EXTENDER, // the high 26 bits
    // The low 6, in the instruction after it: of any, or only where these types can put them.
    FIELD_EXTENDED,
    FIELD_EXTENDED_USUAL,
    FIELD_EXTENDED_8,
    FIELD_EXTENDED_11,
    FIELD_EXTENDED_BRANCH,
    FIELD_EXTENDED_LOOP,
    FIELD_BRANCH_22,
    FIELD_BRANCH_15,
    FIELD_BRANCH_13,
    FIELD_BRANCH_9,
    FIELD_BRANCH_7,
    FIELD_GP_BYTE,
    FIELD_GP_HALF,
    FIELD_GP_WORD,
    FIELD_GP_DOUBLE,
} RelocationField;

typedef struct RelocationKind {
    const char *name;
    RelocationField field;
    Base base;
    GotEntry got;
    bool branches;
    bool finds_thread_data; // a call of __tls_get_addr, whatever symbol it names
} RelocationKind;

// NULL if it has no model.
const RelocationKind *relocation_kind(unsigned type);
static inline bool field_is_extended(RelocationField field) {
    return field >= FIELD_EXTENDED && field <= FIELD_EXTENDED_LOOP;
}
// The size of a field that is a plain number, or 0 for one in an instruction.
unsigned relocation_number_bytes(RelocationField field);
// The value that sets every bit of a field that is not extended.
uint32_t relocation_all_ones(RelocationField field);
// False if the value does not fit the field, or the field does not fit in `available` bytes.
bool relocation_store(RelocationField field, uint8_t *place, size_t available, uint32_t value);
