// Sorts faults into buckets, and sends the campaign the first and each smaller one of a bucket.
#pragma once

#include "fuzz/campaign/judge.h"
#include "fuzz/finding.h"

// `candidate` failed as `function`, which may be its copy in a batch. Before a fault is sent it is
// checked again by itself and under QEMU, and that may change the candidate's result.
void filing_submit(Judge *judge, Candidate *candidate, LLVMValueRef function, bool by_solver);
// Counts `finding`, whose `result` is a fault, and sends it if it is the smallest of `bucket`.
void filing_send(Judge *judge, Finding *finding, json_t *result, const char *bucket, unsigned size);
// Sends a program that shows a flaw in backstop rather than in the backend.
void filing_doubt(Judge *judge, const char *text, const char *suffix, const char *reason);
