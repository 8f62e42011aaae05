// Each scalar intrinsic has a model, which LLVM's code for it is proved to meet.
#include "backend/llvm/edit.h"
#include "verify/hexagon/inline/prototype.h"
#include "verify/validate/validate.h"

enum { MAX_ARGUMENTS = 8 };

// The DMA instructions have no model.
static unsigned scalar_intrinsic(const Prototype *prototype) {
    g_autofree char *name = g_strconcat("llvm.hexagon.", prototype->name, NULL);
    return g_str_has_prefix(prototype->name, "V6") || g_str_has_prefix(prototype->name, "Y6")
               ? 0
               : LLVMLookupIntrinsicID(name, strlen(name));
}

static void add_caller(LLVMModuleRef module, const Prototype *prototype, unsigned id) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(module, id, NULL, 0);
    LLVMTypeRef type = LLVMGlobalGetValueType(callee), types[MAX_ARGUMENTS];
    LLVMTypeRef result = LLVMGetReturnType(type);
    unsigned count = LLVMCountParamTypes(type);
    LLVMGetParamTypes(type, types);
    LLVMValueRef caller = LLVMAddFunction(module, prototype->name, type), arguments[MAX_ARGUMENTS];
    int scale = strstr(prototype->syntax, ":circ") ? -8 : strstr(prototype->syntax, "6:2") ? 4 : 0;
    for (unsigned i = 0; i < count; i++) {
        bool is_immediate = edit_attribute(callee, i + 1, "immarg") ||
                            (i == 1 && g_str_has_suffix(prototype->name, ".pci"));
        arguments[i] = is_immediate ? LLVMConstInt(types[i], scale ? scale : (int)i % 3 + 1, true)
                                    : LLVMGetParam(caller, i);
    }
    g_auto(LLVMBuilderRef) builder = LLVMCreateBuilderInContext(context);
    LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, caller, ""));
    LLVMValueRef call = LLVMBuildCall2(builder, type, callee, arguments, count, "");
    LLVMBuildRet(builder, LLVMGetTypeKind(result) == LLVMVoidTypeKind ? NULL : call);
}

static void test_all(void) {
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = LLVMModuleCreateWithNameInContext("", context);
    ValidateOptions options = {.flags = {.cpu = "hexagonv73", .features = "+audio", .level = 2},
                               .timeout_seconds = 60};
    g_assert_true(codegen_resolve(&options.flags, NULL, NULL));
    codegen_adopt(&options.flags, module);
    for (size_t i = 0; prototype_at(i); i++)
        if (scalar_intrinsic(prototype_at(i)))
            add_caller(module, prototype_at(i), scalar_intrinsic(prototype_at(i)));
    g_autoptr(Backend) backend = backend_open("llvm", NULL);
    g_auto(Compiled) compiled = validate_compile(backend, &options.flags, module, 600);
    g_assert_cmpstr(compiled.reason, ==, NULL);
    g_autoptr(Validator) validator = validator_new();
    g_autoptr(Unit) unit = unit_new(validator, backend, module, compiled.output, &options, NULL);
    unsigned proved = 0;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        g_autoptr(Result) result = LLVMIsDeclaration(f) ? NULL : unit_validate(unit, f, "");
        proved += result && result->verdict == VERDICT_PROVED;
        if (result && result->verdict != VERDICT_PROVED) {
            g_test_message("%s: %s", result->name, result->reason);
            g_test_fail();
        }
    }
    g_assert_cmpuint(proved, >, 950);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/hexagon/intrinsics/all", test_all);
    return g_test_run();
}
