// What a run against a base prints last.
#pragma once

#include "triage/gate.h"

#include <stdio.h>

void print_answer(FILE *out, const Gate *gate);
