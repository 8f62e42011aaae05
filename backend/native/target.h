// What a target gives the core.
#pragma once

#include "backend/native/dag/dag.h"

typedef struct Datum Datum;
typedef struct Translator Translator;
typedef struct InstOperand InstOperand;

// Physical registers are numbered units. A register of a class covers `width` units in a row.
typedef struct RegisterClass {
    const char *name; // of its record, which lists its types
    unsigned width;
    const uint16_t *order; // the first unit of each register that may be allocated
    unsigned count;
    const struct RegisterClass *refuge; // where a spilled one goes; NULL for the stack
    bool is_long;                       // it holds a long vector, or a mask for one
    bool is_subset;                     // of another class; an operand of this class is a copy
} RegisterClass;

// The C of a ComplexPattern that yields what it matches.
typedef struct ComplexPattern {
    const char *function;
    unsigned ops; // a bit for each leaf DagOp that it takes
} ComplexPattern;

// A JSON object with the `records` of the rules and the paths of their `files`, made by the build.
typedef const char *EmbeddedRules;

struct NativeTarget {
    const char *name;
    EmbeddedRules rules;
    const RegisterClass *classes;           // ends with one that has no name
    const ComplexPattern *complex_patterns; // likewise
    uint64_t preserved_units;               // that cost a save and a restore
    unsigned slot_alignment;                // the most that a frame slot can have
    bool has_assembly;                      // its output is text
    // Answers a rule's subtarget predicate, such as "isPositionIndependent()", or says whether
    // the HwMode of that name is on. -1 if it cannot.
    int (*has_feature)(const CodegenFlags *flags, const char *question);

    // What the target wants to know of an instruction's record, for Opcode.traits. NULL on failure.
    const void *(*read_traits)(Arena *arena, const Opcode *opcode, const Instruction *instruction,
                               GError **error);

    // Runs the passes on one function, and appends its code to the compilation's output.
    void (*compile_function)(Dag *d);
    // Appends the module's variables.
    void (*compile_data)(Compilation *c);
    // Makes an object of the whole output.
    Compiled (*assemble)(Backend *llvm, const Compilation *c, double timeout_seconds);

    // Lowering. Each builds in the current block.
    void (*receive_arguments)(Translator *t, Datum *arguments);
    void (*lower_return)(Translator *t, Datum result);
    // Of a function or inline assembly. If it makes a tail call, it sets `t->has_left`.
    Datum (*lower_call)(Translator *t, LLVMValueRef call, bool may_leave);
    // False for an intrinsic that is not the target's business. `name` lacks the "llvm.".
    bool (*lower_intrinsic)(Translator *t, LLVMValueRef call, const char *name, Datum *result);
    DagValue *(*call_routine)(Dag *d, const char *name, const DagValue *v);
    DagValue *(*address_of)(Dag *d, const OutputSymbol *symbol);
    DagValue *(*allocate_stack)(Dag *d, DagValue *bytes, unsigned alignment);
    DagValue *(*load_locked)(Dag *d, Mode mode, DagValue *address);
    DagValue *(*store_conditional)(Dag *d, DagValue *address, DagValue *value); // true if it stored
    void (*fence)(Dag *d);
    void (*trap)(Dag *d);
    // Each of these may be NULL. The first takes the place of the loop of a locked load and a
    // conditional store. The second builds `same`, which is the ordered value `old` with legal
    // types.
    Datum (*lower_atomic)(Translator *t, LLVMValueRef instruction);
    DagValue *(*rebuild)(Dag *d, const DagValue *old, DagValue same);

    // For a target with long vectors: one that has `lanes` where `mode` has its first lanes.
    DagValue *(*gather)(Dag *d, Datum lanes, Mode mode);

    // Appends to `code` what moves a register to or from a frame slot.
    void (*spill)(Dag *d, Block *code, InstOperand reg, InstOperand slot, bool stores);
};

extern const NativeTarget HEXAGON_NATIVE_TARGET, R600_NATIVE_TARGET;
