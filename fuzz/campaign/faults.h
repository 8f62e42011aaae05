// Sorts faults into buckets, and sends the campaign the first and each smaller one of a bucket.
#pragma once

#include "fuzz/campaign/executor.h"
#include "triage/finding.h"

// `candidate` failed as `function`, which may be its copy in a batch. Before a fault is sent it is
// checked again by itself and under QEMU, and that may change the candidate's result.
void faults_submit(Executor *executor, Candidate *candidate, LLVMValueRef function, bool by_solver);
// The same for a batch that fails with `result`, though none of its parts does.
void faults_submit_batch(Executor *executor, const CodegenFlags *flags, LLVMModuleRef batch,
                         const Result *result);

// Sorting a fault takes time, in which the worker may die or be stopped. So the campaign holds a
// copy of it until it is released, and would save that as unsorted. Holds nest.
void faults_hold(Executor *executor, const CodegenFlags *flags, LLVMModuleRef module,
                 const Result *result);
void faults_release(Executor *executor);
// Has the latest fault that is held saved as unsorted.
void faults_leave_unsorted(Executor *executor);

// Adds to `patterns` what `candidate`, which has the fault `result`, shares with the text of its
// `reduced` program. NULL if that adds none.
const FaultPattern *faults_learn_pattern(GPtrArray *patterns, const Candidate *candidate,
                                         const Result *result, const char *reduced,
                                         const char *bucket);

// Counts `finding`, whose `result` is a fault, and sends it if it is the smallest of `bucket`.
void faults_send(Executor *executor, Finding *finding, Result *result, const char *bucket,
                 unsigned size);
// Sends a program that shows a flaw in backstop rather than in the backend.
void faults_send_doubt(Executor *executor, const char *text, const char *suffix,
                       const char *reason);
