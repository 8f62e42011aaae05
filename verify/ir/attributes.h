// The attributes of a parameter or a result, at a function or at a call.
#pragma once

#include "verify/ir/program.h"

typedef struct Position {
    LLVMValueRef holder; // a function, or a call, which also has its callee's attributes
    LLVMAttributeIndex index;
} Position;

static inline Position result_of(LLVMValueRef holder) {
    return (Position){holder, LLVMAttributeReturnIndex};
}

static inline Position parameter_of(LLVMValueRef holder, unsigned parameter) {
    return (Position){holder, parameter + 1};
}

static inline Position whole_of(LLVMValueRef holder) {
    return (Position){holder, (LLVMAttributeIndex)LLVMAttributeFunctionIndex};
}

LLVMAttributeRef attribute_find(Position position, const char *name);
// 0 if it is absent.
uint64_t attribute_number(Position position, const char *name);
// A function's string attribute, or NULL. The caller frees it.
char *attribute_text(LLVMValueRef function, const char *name);

// From `low` up to but not including `high`, wrapping around.
typedef struct Range {
    Bits low, high;
} Range;
const Range *attribute_range(Program *program, Position position);

// The size and alignment of what a byval pointer passes. False if it is not one.
bool attribute_byval(const Program *program, Position position, Extent *extent);

// The kinds of location in a memory attribute, in the order of its bits.
typedef enum Location {
    LOCATION_ARGUMENTS,
    LOCATION_INACCESSIBLE,
    LOCATION_ERRNO,
    LOCATION_OTHER
} Location;
enum { MAY_READ = 1, MAY_WRITE = 2 };
unsigned call_access(LLVMValueRef call, Location location);
// Whether a call may write anything at all.
bool call_writes(LLVMValueRef call);

LLVMValueRef metadata_find(LLVMValueRef instruction, const char *kind);
// Reads a decimal number of any width, with or without a minus sign.
Bits decimal_bits(const char *text);
