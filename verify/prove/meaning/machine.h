// The meaning of a rule's result, and how it must agree with the source.
#pragma once

#include "verify/prove/target.h"

// Runs both sides of the scene's variant, and lists every way in which they can differ.
void scene_run(Scene *scene, const GArray *conditions);

// machine.c
const Value *result_run(Frame *source, const Node *node);
const Value *intrinsic_run(const Use *use);
bool target_models(const ProveTarget *target, const Instruction *instruction);

// registers.c
// `value` as a register holds it.
const Value *register_image(Scene *scene, const Value *value);
// What a register that holds `image` means at `type`. Unless `malformed` is NULL it receives, for
// each lane, whether the register holds no such value. NULL if the sizes differ.
const Value *register_content(Scene *scene, const Value *image, Type type, Term *malformed);
// COPY, REG_SEQUENCE and their kin. False for any other instruction.
bool generic_instruction_run(Frame *source, const Node *node, const Value **result);

// definition.c: runs an instruction as its own Pattern says.
void definition_run(Execution *execution, Frame *source, const Node *node);

// dag.c
bool node_is_leaf(const Node *node);
bool node_is_symbol(const Node *node);
bool node_is_frame_index(const Node *node);
// A block is an address.
Type leaf_type(const Node *node);
const ComplexMeaning *complex_meaning(const ProveTarget *target, const Node *node); // or NULL
