// The C++ of a predicate or transform, compiled for one node to a list of bit-vector steps.
// C++'s types, conversions and control flow are all spelled out, so running it takes no C++.
#pragma once

#include "backend/rules/tree.h"

typedef enum StepKind {
    STEP_CONSTANT,
    STEP_VALUE,  // the bits of `node`
    STEP_FACT,   // the answer, true or false, of the function or method `text` about `node`
    STEP_UNREAD, // of code outside the subset, or that C++ leaves undefined; `text` says which
    // The rest are as in SMT-LIB.
    STEP_ZERO_EXTEND, // these two also truncate
    STEP_SIGN_EXTEND,
    STEP_LEADING_ZEROS,
    STEP_TRAILING_ZEROS,
    STEP_COUNT_ONES,
    STEP_ADD,
    STEP_SUBTRACT,
    STEP_MULTIPLY,
    STEP_UNSIGNED_DIVIDE,
    STEP_SIGNED_DIVIDE,
    STEP_UNSIGNED_REMAINDER,
    STEP_SIGNED_REMAINDER,
    STEP_SHIFT_LEFT,
    STEP_LOGICAL_SHIFT,
    STEP_ARITHMETIC_SHIFT,
    STEP_AND,
    STEP_OR,
    STEP_XOR,
    STEP_EQUAL,
    STEP_UNSIGNED_LESS,
    STEP_SIGNED_LESS,
    STEP_SELECT,
    STEP_KIND_COUNT,
} StepKind;

typedef struct Step {
    StepKind kind;
    unsigned width; // 1 to 64
    unsigned operand_count;
    const struct Step *operands[3]; // earlier steps
    unsigned index;                 // in the list
    uint64_t constant;              // for an unread step, a number that its place in the text gives
    const PatternNode *node;
    const char *text;
} Step;

struct CxxCode {
    const char *text;
    const Step **steps; // the last is the result: one bit, or a transform's constant
    unsigned count;
    unsigned plain_count; // the first of them give the result with no regard to what is undefined
    bool makes_immediate; // a transform that surely returns a target constant
};

// In a subtarget predicate this gives an unread step of 32 bits: one of AMDGPU's generations.
#define GENERATION_CALL "getGeneration()"
enum { GENERATION_R600 = 1, GENERATION_R700, GENERATION_EVERGREEN, GENERATION_NORTHERN_ISLANDS };

// A fact of 32 bits, with no node: the bytes in one of HVX's vectors.
#define VECTOR_LENGTH_CALL "getVectorLength()"
// A fact of a load or store.
#define ALIGNED_FACT "getAlign() >= getStoreSize()"

typedef enum CodeKind {
    CODE_PREDICATE, // of N
    CODE_INTEGER,   // an ImmLeaf: of Imm, as an int64_t,
    CODE_APINT,     // an APInt,
    CODE_APFLOAT,   // or an APFloat
    CODE_TRANSFORM,
    CODE_SUBTARGET, // an expression, with no node
} CodeKind;

// Never fails: what it cannot read becomes unread steps.
const CxxCode *code_compile(Arena *arena, const char *text, CodeKind kind, const PatternNode *node);

bool code_has(const CxxCode *code, StepKind kind);
bool code_is_false(const CxxCode *code);

// Runs `code`. `ask` gives each value, fact and unread step.
uint64_t code_evaluate(const CxxCode *code, uint64_t (*ask)(const Step *step, void *context),
                       void *context);

// For the compiler. These fold constants.
const Step *step_constant(Arena *arena, unsigned width, uint64_t value);
const Step *step_resize(Arena *arena, const Step *a, unsigned width, bool is_signed);
// `b` is NULL for a count of bits.
const Step *step_apply(Arena *arena, StepKind kind, const Step *a, const Step *b);
const Step *step_not(Arena *arena, const Step *a);
const Step *step_select(Arena *arena, const Step *condition, const Step *a, const Step *b);
// The steps that `plain` needs, and then those of `result`.
CxxCode *code_of(Arena *arena, const char *text, const Step *plain, const Step *result);
