// The reduction passes, in passes/. reduce.c lists them in the order in which they run.
#pragma once

#include "reducers/draft.h"

typedef enum PassTrait {
    PASS_TEXT = 1 << 0,    // rewrites the text, and not the module
    PASS_SWEEPS = 1 << 1,  // what its edits leave unused goes too
    PASS_SINGLE = 1 << 2,  // its sites exclude each other; the last promises most
    PASS_SHRINKS = 1 << 3, // a candidate counts only if it has fewer instructions
    // It makes operations that were not there, which may have bugs of their own. Wrong code then
    // counts as the same failure only if it uses no new kind of machine instruction.
    PASS_INVENTS = 1 << 4,
    PASS_FOR_RUNS = 1 << 5,    // only where Draft.values is set
    PASS_FOR_CRASHES = 1 << 6, // only where it is not
    // Only for triage. It puts what is left into one form, as the backend itself would, and so may
    // lead to new kinds of machine instruction.
    PASS_FOR_GROUPS = 1 << 7,
} PassTrait;

typedef struct Pass {
    const char *name;
    void (*apply)(Draft *draft);
    unsigned traits;
} Pass;

void drop_bodies(Draft *draft);

void drop_unused_globals(Draft *draft);
void simplify_initialisers(Draft *draft);

void take_branches(Draft *draft);
void take_other_branches(Draft *draft);
void join_branches(Draft *draft);
void drop_cases(Draft *draft);
void merge_blocks(Draft *draft);
void skip_blocks(Draft *draft);

void call_for_invokes(Draft *draft);
void jump_for_indirect_branches(Draft *draft);

void open_loops(Draft *draft);
void fix_counts(Draft *draft);

void drop_dead_code(Draft *draft);
void cut_instructions(Draft *draft);
void cut_masks(Draft *draft);
void zero_instructions(Draft *draft);
void bypass_instructions(Draft *draft);
void forward_stores(Draft *draft);

void stop_early(Draft *draft);
void return_early(Draft *draft);
void store_early(Draft *draft);
void return_masks(Draft *draft);
void return_mask_bits(Draft *draft);
void return_other_value(Draft *draft);
void select_for_branch(Draft *draft);
void return_nothing(Draft *draft);

void compare_for_masks(Draft *draft);
// The integer lanes that a plain comparison for `mask` has.
LLVMTypeRef mask_lanes_type(LLVMValueRef mask);

void cut_operands(Draft *draft);
void cut_addresses(Draft *draft);
void zero_operands(Draft *draft);

void drop_parameters(Draft *draft);
void drop_call_arguments(Draft *draft);

void shrink_assembly(Draft *draft);

void poison_lanes(Draft *draft);
void halve_lanes(Draft *draft);
void plain_types(Draft *draft);
void promote_types(Draft *draft);

void simplify_constants(Draft *draft);

void drop_flags(Draft *draft);

void drop_attributes(Draft *draft);

void drop_debug_information(Draft *draft);
void drop_metadata(Draft *draft);

void default_options(Draft *draft);
