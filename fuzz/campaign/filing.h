// Sorts faults into buckets, and sends the campaign the first and each smaller one of a bucket.
#pragma once

#include "fuzz/campaign/judge.h"
#include "fuzz/finding.h"

// `candidate` failed as `function`, which may be its copy in a batch. Before a fault is sent it is
// checked again by itself and under QEMU, and that may change the candidate's result.
void filing_submit(Judge *judge, Candidate *candidate, LLVMValueRef function, bool by_solver);
// The same for a batch that fails with `result`, though none of its parts does.
void filing_submit_batch(Judge *judge, const CodegenFlags *flags, LLVMModuleRef batch,
                         const json_t *result);

// Sorting a fault takes time, in which the worker may die or be stopped. So the campaign holds a
// copy of it until it is released, and would save that as unsorted. Holds nest.
void filing_hold(Judge *judge, const CodegenFlags *flags, LLVMModuleRef module,
                 const json_t *result);
void filing_release(Judge *judge);
// Has the latest fault that is held saved as unsorted.
void filing_leave_unsorted(Judge *judge);

// Counts `finding`, whose `result` is a fault, and sends it if it is the smallest of `bucket`.
void filing_send(Judge *judge, Finding *finding, json_t *result, const char *bucket, unsigned size);
// Sends a program that shows a flaw in backstop rather than in the backend.
void filing_doubt(Judge *judge, const char *text, const char *suffix, const char *reason);
