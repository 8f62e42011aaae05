// Counts the results of a proof by kind and verdict, and ranks what blocks the undecided ones.
#pragma once

#include "verify/result/result.h"

#include <stdio.h>

typedef struct Census Census;

Census *census_new(void);
void census_free(Census *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Census, census_free)

void census_add(Census *census, const Result *result);
void census_print(const Census *census, FILE *out);
