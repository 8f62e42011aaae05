#pragma once

#include "verify/result/result.h"

// What is known of a triage group, in words: a label, its text, the next label...
GPtrArray *group_facts(json_t *group);
