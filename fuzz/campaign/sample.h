// Has Z3 confirm as many of a campaign's proofs as a small share of a worker's time allows.
#pragma once

#include "fuzz/campaign/executor.h"

// If `proved` is a proof and there is time for it, makes `options` certify and returns true. The
// caller then checks the function again, and passes the result to sample_finish.
bool sample_start(Executor *executor, const Result *proved, ValidateOptions *options);
// Counts `again`, which it takes, and puts it in `*proved` if Z3 contradicts the proof.
void sample_finish(Executor *executor, Result **proved, Result *again, ValidateOptions *options);
