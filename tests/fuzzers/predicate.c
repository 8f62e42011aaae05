// The C++ of a rule's predicate or transform: any text compiles, and the result runs.
#include "backend/rules/code.h"

static uint64_t answer(const Step *step, G_GNUC_UNUSED void *context) {
    return 0x9e3779b97f4a7c15 * (step->index + 1) >> (64 - step->width);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    PatternNode integer = {NODE_OPERATION, .opcode = "ISD::Constant", .result_count = 1,
                           .type = {TYPE_INTEGER, .bits = 32}};
    PatternNode real = {NODE_OPERATION, .opcode = "ISD::ConstantFP", .result_count = 1,
                        .type = {TYPE_FLOAT, .bits = 32}};
    PatternNode sum = {
        NODE_OPERATION,   .opcode = "ISD::ADD", .children = (PatternNode *[]){&integer, &integer},
        .child_count = 2, .result_count = 1,    .type = integer.type};
    const struct {
        CodeKind kind;
        const PatternNode *node;
    } uses[] = {{CODE_PREDICATE, &integer}, {CODE_PREDICATE, &real}, {CODE_PREDICATE, &sum},
                {CODE_INTEGER, &integer},   {CODE_APINT, &integer},  {CODE_APFLOAT, &real},
                {CODE_TRANSFORM, &integer}, {CODE_TRANSFORM, &real}, {CODE_SUBTARGET, NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        g_autoptr(Arena) arena = arena_new();
        const CxxCode *code = code_compile(arena, text, uses[i].kind, uses[i].node);
        g_assert(code->count);
        code_evaluate(code, answer, NULL);
    }
    return 0;
}
