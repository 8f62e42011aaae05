// A finding or corpus case: one .ll file that llc accepts, whose first comments say how it fails.
//
//   ; backstop-format: 2
//   ; flags: -mtriple=hexagon-unknown-linux-musl -mcpu=hexagonv67 -O2
//   ; backend: LLVM 22.1.8
//   ; function: f
//   ; verdict: refuted
//   ; signature: ...
//   ; counterexample: {...}
//   ; RUN: backstop validate ...
//
// The header runs to the first line that is not `; KEY: VALUE`. Keys that a reader does not know
// are kept, so adding one needs no new version.
#pragma once

#include "backend/build.h"
#include "verify/result/result.h"

enum { FINDING_FORMAT = 2 };

// The keys that backstop reads or writes. docs/corpus.md says what each holds.
typedef enum FindingKey {
    KEY_BACKEND,
    KEY_FUNCTION,
    KEY_VERDICT,
    KEY_REASON,
    KEY_SIGNATURE,
    KEY_COUNTEREXAMPLE,
    KEY_QEMU,
    KEY_LLC,
    KEY_ORIGIN,
    KEY_SEED,
    KEY_BUCKET,
    KEY_INSTRUCTIONS,
    KEY_FOUND,
    KEY_ELAPSED,
    KEY_CAUSE,
    KEY_EXPECT,
    KEY_RUN,
    KEY_OTHER,
} FindingKey;

typedef struct Finding {
    unsigned format;    // 0 for a file with no header
    CodegenFlags flags; // from the key "flags"; if there is none, the defaults
    GArray *fields;     // every other key, in order; a key may repeat
    char *ir;           // all that follows the header
} Finding;

typedef struct FindingField {
    FindingKey key;
    char *name, *value;
} FindingField;

// With no fields. `flags` are resolved.
Finding *finding_new(const CodegenFlags *flags, const char *ir);
// From a result of the validator. Sets backend, function, verdict, reason, signature,
// counterexample (JSON), qemu, llc (the line that compiles it, as %s) and RUN.
Finding *finding_from_result(const Backend *backend, const CodegenFlags *flags,
                             LLVMModuleRef module, const Result *result);
void finding_free(Finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_free)

// The first value of `key`, or NULL.
const char *finding_get(const Finding *finding, FindingKey key);
// The result that the header claims. Its counterexample is NULL if that is not JSON.
Result *finding_result(const Finding *finding);
// Replaces every value of `key`; NULL removes them. Line breaks become spaces.
void finding_set(Finding *finding, FindingKey key, const char *value);
void finding_add(Finding *finding, FindingKey key, const char *value);
// `given`, with the header's flags for those that it leaves open; or with no header, those of the
// first RUN line.
CodegenFlags finding_flags_under(const Finding *finding, CodegenFlags given, bool level_given,
                                 bool relocation_given);

// Reads the header, and does not check the IR. Text with no header is all IR. Refuses a newer
// format, a damaged header, and a header with nothing after it. `name` stands for it in errors.
Finding *finding_parse(const char *name, const char *text, size_t size, GError **error);
Finding *finding_read(const char *path, GError **error);
// The caller frees the text.
char *finding_print(const Finding *finding);
// All at once, or not at all.
bool finding_write(const Finding *finding, const char *path, GError **error);
