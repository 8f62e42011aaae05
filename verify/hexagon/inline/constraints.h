// The operands of a call of inline assembly, as its constraints describe them.
#pragma once

#include "verify/hexagon/hvx/registers.h"
#include "verify/ir/program.h"

// HVX's registers are numbered after the others.
enum { ASM_REGISTER_COUNT = HEX_REGISTER_COUNT + HVX_REGISTER_COUNT };

// One register, or a pair. `count` is 0 for none.
typedef struct Registers {
    unsigned first;
    unsigned count;
} Registers;

// "r5", "r1:0", "p0", "lc0", "v3:2", or LLVM's "d3" for r7:6.
Registers registers_parse(const char *name);
static inline bool registers_are_hvx(Registers which) {
    return which.first >= HEX_REGISTER_COUNT;
}
// These two are for scalar registers.
Term registers_read(const Term *file, Registers which);
// The bits above a narrow value are unknown.
void registers_write(Term *file, Registers which, Term value, HexBus *bus);

// The stack pointer and the like, which no backend gives up for a clobber.
bool register_is_reserved(unsigned reg);

typedef enum OperandKind {
    OPERAND_REGISTER,
    OPERAND_VECTOR, // in HVX's registers
    OPERAND_MEMORY,
    OPERAND_IMMEDIATE, // a number
    OPERAND_LABEL,
    OPERAND_OTHER, // a symbol, or what has no model
} OperandKind;

typedef struct AsmOperand {
    OperandKind kind;
    bool is_output, is_early_clobber;
    bool is_indirect;  // the argument is the value's address
    bool has_choice;   // the backend may put it in memory instead
    bool is_mentioned; // by the text, or by naming its register
    bool is_modifier;  // it takes m0 or m1
    Registers named;
    int tied;              // the output whose register this input shares, or -1
    LLVMValueRef argument; // NULL for a result of the call
    unsigned lane;         // of such a result
    const Shape *shape;    // of the value
    unsigned width;        // of the value, if it is a scalar of up to 64 bits; else 0
} AsmOperand;

typedef struct Assembly {
    const char *text;
    unsigned count;
    AsmOperand *operands; // $0 and up
    bool clobbers[ASM_REGISTER_COUNT];
    bool clobbers_memory, has_side_effects;
    unsigned label_count;
} Assembly;

static inline bool is_assembly(LLVMValueRef instruction) {
    return (LLVMIsACallInst(instruction) || LLVMIsACallBrInst(instruction)) &&
           LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

// Whether it has any whose text matches `pattern`.
bool function_has_assembly(LLVMValueRef function, const char *pattern);
Assembly assembly_read(Arena *arena, Program *program, LLVMValueRef call);
// The text with each operand spelled by `spell`, which returns false if it cannot. NULL then.
typedef bool (*Speller)(void *context, unsigned operand, char modifier, GString *text);
char *assembly_expand(const char *text, Speller spell, void *context);
