// Subtarget predicates. A rule must hold on every subtarget that it applies to, so that is an
// input.
#pragma once

#include "backend/rules/code.h"
#include "verify/prove/target.h"

// These take a step of a subtarget predicate.
bool step_asks_subtarget(const Step *step);
Term subtarget_answer(const RuleRun *rule_run, const Step *step);

// The rule applies only where the optional features that an intrinsic's instruction needs are.
void subtarget_assume_features(PatternRun *source, const Instruction *instruction);
// The rule's predicates must imply the instruction's.
void subtarget_check(PatternRun *source, const Instruction *instruction);
