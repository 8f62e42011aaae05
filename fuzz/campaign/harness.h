// What the libFuzzer and AFL++ targets share. Under a campaign a fault is reported and the target
// goes on. By itself it prints the fault and aborts, so that the engine saves the input.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_INPUT_BYTES = 16384, HARNESS_COUNTERS = 1 << 16 };

typedef struct Harness Harness;

// With the settings of worker_settings_inherit.
Harness *harness_new(void);
// Checks one input, and sets a counter for each of its features. False if it is not worth keeping.
bool harness_run(Harness *harness, const uint8_t *data, size_t size, uint8_t *counters,
                 size_t counter_count);
// If LLVM has edge counters of its own, compiles the input in this process, where libFuzzer can see
// them. Only for an input that harness_run has kept, since a crash here ends the process.
void harness_trace_llvm(const Harness *harness, const uint8_t *data, size_t size);
