// A target's rules, made ready to match. They are the trees that the prover proves.
#pragma once

#include "backend/native/dag/dag.h"
#include "backend/rules/rules.h"

typedef struct RegisterClass RegisterClass;

// Fails, with the rule's place, if a rule uses something that the selector lacks.
Selector *selector_new(Arena *arena, const NativeTarget *target, const RuleSet *set,
                       GError **error);
// Switches rules and types on and off by their subtarget predicates and hardware modes.
void selector_configure(Selector *s, const CodegenFlags *flags);

const NativeTarget *selector_target(const Selector *s);
// NULL for a type that no register holds.
const RegisterClass *selector_class_of(const Selector *s, Mode mode);
// Whether a rule selects `v`, wherever its operands are and whatever else uses them.
bool selector_covers(const Selector *s, DagValue *v);

// Calls `visit` with each rule's name, and how often it has fired since the last call.
void selector_take_firings(Selector *s, void (*visit)(const char *, unsigned, void *),
                           void *context);
