#pragma once

#include "triage/group.h"

// What is known of a triage group, in words: a label, its text, the next label...
GPtrArray *group_facts(const BugGroup *group);
