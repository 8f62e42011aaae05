// backstop's own code generator.
#pragma once

#include "backend/backend.h"
#include "backend/rules/rules.h"

// With the built-in rules, or those of the TableGen file `rules_path`.
Backend *native_open(const char *rules_path, GError **error);

// The built-in rules of a target.
RuleSet *native_rules(Arena *arena, const char *target, GError **error);
// The folder of the sources from which a file of rules can include "hexagon/Rules.td".
const char *native_include_folder(void);

// Calls `visit` with each rule of the targets that `backend` has compiled for, and how often it has
// fired since the last call. For another kind of backend it does nothing.
void native_take_firings(Backend *backend,
                         void (*visit)(const char *rule, unsigned count, void *context),
                         void *context);
