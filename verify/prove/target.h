// All that the prover knows of one machine. Without a target, each instruction is defined by its
// own Pattern.
#pragma once

#include "verify/prove/meaning/dag.h"

// An instruction with its operands. Values are as registers hold them.
typedef struct Execution {
    RuleRun *rule_run;
    Side *side; // the source's, for an intrinsic
    const Instruction *instruction;
    const NodeValue **inputs;
    const NodeValue *outputs[MAX_RESULTS];
} Execution;

// IR from which the DAG gets a node. witness/templates.c explains the text.
typedef struct IrTemplate {
    const char *opcode, *text;
} IrTemplate;

#define CONCATENATION_TEMPLATE                                                                     \
    "$r.a = call $T @llvm.vector.insert($T poison, $A $0, i64 0)\n"                                \
    "$r = call $T @llvm.vector.insert($T $r.a, $B $1, i64 $l)"

typedef struct FixedRegister {
    const char *name;
    uint32_t value;
} FixedRegister;

struct ProveTarget {
    const char *name;       // as for --target
    const char *name_space; // of its instructions
    const char *main_file;  // in an LLVM source tree
    Booleans booleans;
    // If not 0, an i1 is bit 0 of a register of this many bits, and the lanes of a vector of i1
    // fill equal shares of one.
    unsigned predicate_bits;
    bool fills_predicates; // an i1 too fills its register
    bool aligns_accesses;  // a load or store node that reaches selection is aligned to its size

    // Each may be NULL, and ends with a row that has no name.
    const NodeMeaning *nodes;
    const ComplexMeaning *complex_patterns;
    const FactMeaning *facts;
    const FixedRegister *fixed_registers;

    // What a method of the subtarget, such as "hasV66Ops()", answers on any one subtarget. NULL for
    // one that it does not know. May be NULL.
    Term (*ask_subtarget)(Terms *terms, const char *method);
    // A pattern for the methods that ask for an optional extension. An intrinsic is used only
    // where its instruction's extension is. May be NULL.
    const char *optional_features;

    // Rules that mention a record of this extension are counted apart.
    const char *extension;
    bool (*is_in_extension)(Record record);

    // For vector registers whose length varies with the subtarget. Sets the run's `vector_bytes`,
    // and requires a subtarget on which the source's types are legal. May be NULL.
    void (*fix_vector_length)(PatternRun *source);
    const char *vector_halves[2]; // the subregister indices of a pair of those, the low one first

    bool (*has_model)(const Instruction *instruction);
    void (*run)(Execution *execution);
    // Makes an intrinsic's `count` arguments its namesake's inputs, for which there is room.
    // Returns how many there then are. May be NULL.
    unsigned (*order_arguments)(const Execution *execution, unsigned count);
    // For `repair`: results for nodes, in which $0 and $1 are the operands. A row's opcode is a
    // node's, or a comparison's condition, and then the type of its operands' lanes. May be NULL.
    const IrTemplate *sequences;

    // For witnesses. A target without a triple gets none.
    const char *triple;
    bool has_only_kernels;       // a witness then stores its result, and touches no other memory
    const IrTemplate *templates; // for its own nodes and complex patterns
    // The function attributes under which a rule applies, as IR; or "". NULL if no kernel does.
    const char *(*attributes)(const RuleRun *rule_run, const GArray *conditions);
};

extern const ProveTarget HEXAGON_PROVE_TARGET, R600_PROVE_TARGET;

// By name or by namespace; or NULL.
const ProveTarget *prove_target_named(const char *name);
// The target of a file that names none that we know.
const ProveTarget *prove_target_generic(void);

// Of the target whose instructions have that namespace.
ByteOrder prove_byte_order(const char *name_space);

// Checks the form of an operand. A register takes a frame index, and an immediate a symbol.
void execution_needs(Execution *execution, unsigned input, bool is_immediate);
// An immediate must satisfy `fits`; an intrinsic's is assumed to.
void execution_fits(Execution *execution, unsigned input, Term fits);
