// The meaning of a rule's result, and how it must agree with the source.
#pragma once

#include "verify/prove/target.h"

// Runs both sides of the run's variant, and lists every way in which they can differ.
void rule_run_run(RuleRun *rule_run, const GArray *conditions);

// machine.c
const NodeValue *result_run(PatternRun *source, const PatternNode *node);
const NodeValue *intrinsic_run(const Use *use);
bool target_models(const ProveTarget *target, const Instruction *instruction);

// registers.c
// `value` as a register holds it.
const NodeValue *register_image(RuleRun *rule_run, const NodeValue *value);
// What a register that holds `image` means at `type`. Unless `malformed` is NULL it receives, for
// each lane, whether the register holds no such value. NULL if the sizes differ.
const NodeValue *register_content(RuleRun *rule_run, const NodeValue *image, Type type,
                                  Term *malformed);
// COPY, REG_SEQUENCE and their kin. False for any other instruction.
bool generic_instruction_run(PatternRun *source, const PatternNode *node, const NodeValue **result);

// definition.c: runs an instruction as its own Pattern says.
void definition_run(Execution *execution, PatternRun *source, const PatternNode *node);

// dag.c
bool node_is_leaf(const PatternNode *node);
bool node_is_symbol(const PatternNode *node);
bool node_is_frame_index(const PatternNode *node);
// A block is an address.
Type leaf_type(const PatternNode *node);
const ComplexMeaning *complex_meaning(const ProveTarget *target,
                                      const PatternNode *node); // or NULL
