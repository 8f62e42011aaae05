// Decides one variant of a rule.
#pragma once

#include "verify/prove/target.h"
#include "verify/result/result.h"

typedef struct RuleQuery {
    const RuleContext *rule_context;
    const Variant *variant;
    const GArray *conditions;
    unsigned definition; // as in RuleRun
    double deadline;
} RuleQuery;

typedef struct Decision {
    Verdict verdict;
    const char *reason;
    bool is_open; // unknown, for what an instruction's own Pattern leaves open
    RuleQuery query;
    RuleRun *rule_run; // on symbolic operands. Of a refutation, with what is unread in its favour.
    Inputs *inputs;    // of a refutation
    bool keeps_inputs; // simpler ones would not show the same
} Decision;

// The decision lives as long as `terms`.
Decision rule_query_decide(Terms *terms, RuleQuery query);

// Both sides, run on `terms`.
RuleRun *rule_query_run(Terms *terms, const RuleQuery *query, bool unread_favours_rule);
// Whether the rule applies and its source is defined; and whether it is then wrong too.
Term rule_run_premise(const RuleRun *rule_run);
Term rule_run_failure(const RuleRun *rule_run);
// Inputs on which `goal` holds whatever the source chooses. They live as long as the run.
Solution rule_run_solve(const RuleRun *rule_run, Term goal, double deadline);
// Whether the rule is wrong when it is run on concrete `inputs`.
bool rule_query_fails_on(const RuleQuery *query, const Inputs *inputs);
