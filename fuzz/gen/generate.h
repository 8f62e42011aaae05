// Random functions: valid, defined on most inputs, and with every value observable.
#pragma once

#include "backend/backend.h"
#include "fuzz/random.h"

// The oldest release of LLVM that generated programs are written for.
enum { PORTABLE_RELEASE = 16 };

typedef struct GenOptions {
    unsigned release;  // use nothing that came after this release of LLVM; 0 is PORTABLE_RELEASE
    unsigned size;     // about this many instructions; 0 lets the seed choose
    uint64_t excluded; // features, from generate_parse_features
    // `i64 name()`, which any machine can run: no parameters, calls or mutable globals, nothing
    // undefined or left to the target, and a result that is a hash of all its values.
    bool closed;
    // What the user has fixed; the seed chooses the rest. A CPU or features fix both.
    CodegenFlags flags;
    bool fixed_level, fixed_relocation;
} GenOptions;

// Adds the features named in the comma-separated `list` to `*features`.
bool generate_parse_features(const char *list, uint64_t *features, GError **error);

// The CPU, features, level and relocation model that go with a seed, resolved.
CodegenFlags generate_flags(uint64_t seed, const GenOptions *options);
// Fills in the target and triple of `options`, whose flags are valid.
void generate_fix_target(GenOptions *options);
// `flags`, but for what `options` fix.
CodegenFlags generate_override(CodegenFlags flags, const GenOptions *options);
// An empty module for resolved `flags`.
LLVMModuleRef generate_module(LLVMContextRef context, const CodegenFlags *flags);

// The seeds of a batch have the same flags, so their functions can share a module. Every seed is in
// one batch.
enum { BATCH_SIZE = 32 };
uint64_t generate_batch_seed(uint64_t batch, unsigned member);
// From this batch on, programs are tiny, and have the rare features as often as the others.
static const uint64_t FIRST_RARE_BATCH = 1ULL << 56;

// Adds the function of `seed` to `module`. Of `flags` it reads only whether they allow HVX.
LLVMValueRef generate_function(LLVMModuleRef module, const char *name, uint64_t seed,
                               const CodegenFlags *flags, const GenOptions *options);

// Inserts a few operations before the instruction `before`, which is not a phi, and wires them into
// the code around. Returns the function, which is a new one with perhaps more parameters.
LLVMValueRef generate_before(LLVMValueRef before, Random *random, const CodegenFlags *flags,
                             const GenOptions *options);
// Whether the calling convention passes it in one register or one pair.
bool type_is_plain(LLVMTypeRef type);
// A constant of an integer or float type, or of a vector of those, that favours edge values.
LLVMValueRef generate_constant(Random *random, LLVMTypeRef type);
