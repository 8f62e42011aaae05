// Sorts faults into buckets, and sends the campaign the first and each smaller one of a bucket.
#pragma once

#include "fuzz/campaign/judge.h"
#include "fuzz/finding.h"

// `trial` failed as `function`, which may be its copy in a batch. Before a fault is sent it is
// checked again by itself and under QEMU, and that may change the trial's result.
void filing_submit(Judge *judge, Trial *trial, LLVMValueRef function, bool by_solver);

// The signature, or with a suspect "miscompile near llvm.fshl.i32". The caller frees it.
char *filing_bucket(const json_t *result, const Trait *suspect);
// Whether a program of `size` would be the smallest of `bucket`.
bool filing_wants(const Judge *judge, const char *bucket, unsigned size);
// Sends `finding`, whose other fields are set.
void filing_send(Judge *judge, Finding *finding, json_t *result, const char *bucket,
                 const Trait *suspect, unsigned size);
// Sends a program that shows a flaw in backstop rather than in the backend.
void filing_doubt(Judge *judge, const char *text, const char *suffix, const char *reason);
