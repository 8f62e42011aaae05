// Decides one variant of a rule.
#pragma once

#include "verify/prove/target.h"
#include "verify/result/result.h"

typedef struct Trial {
    const Theory *theory;
    const Variant *variant;
    const GArray *conditions;
    unsigned definition; // as in Scene
    double deadline;
} Trial;

typedef struct Ruling {
    Verdict verdict;
    const char *reason;
    bool is_open; // unknown, for what an instruction's own Pattern leaves open
    Trial trial;
    Scene *scene;   // on symbolic operands. Of a refutation, with what is unread in its favour.
    Inputs *inputs; // of a refutation
} Ruling;

// The ruling lives as long as `terms`.
Ruling trial_decide(Terms *terms, Trial trial);

// Both sides, run on `terms`.
Scene *trial_stage(Terms *terms, const Trial *trial, bool unread_favours_rule);
// Whether the rule applies and its source is defined; and whether it is then wrong too.
Term scene_premise(const Scene *scene);
Term scene_failure(const Scene *scene);
// Inputs on which `goal` holds whatever the source chooses. They live as long as the scene.
Solution scene_solve(const Scene *scene, Term goal, double deadline);
// Whether the rule is wrong when it is run on concrete `inputs`.
bool trial_fails_on(const Trial *trial, const Inputs *inputs);
