// Any bytes, as the object of the module in the file that $MODULE names: they are refused, or
// linked, decoded and run to a verdict.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "verify/validate/validate.h"

static LLVMContextRef context;
static LLVMModuleRef module;
static Validator *validator;
static ValidateOptions options = {.timeout_seconds = 0.1, .unroll = 1, .test_only = true};

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
    g_autoptr(GError) error = NULL;
    g_assert_nonnull(g_getenv("MODULE"));
    context = LLVMContextCreate();
    module = module_read(context, g_getenv("MODULE"), &options.flags, &error);
    g_assert_no_error(error);
    validate_prepare(module);
    validator = validator_new();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GBytes) object = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = unit_new(validator, NULL, module, object, &options, &error);
    g_assert(!unit != !error);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); unit && f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f))
            struct_unref(unit_validate(unit, f, ""));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
