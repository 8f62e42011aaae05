#include "verify/hexagon/inline/assembler.h"

#include "verify/machine/object_file.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

enum { MAX_TEXT_BYTES = 4096 };

static void note_error(LLVMDiagnosticInfoRef diagnostic, void *has_failed) {
    *(bool *)has_failed |= LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError;
}

static GBytes *emit_object(const char *text) {
    static const char TRIPLE[] = "hexagon-unknown-elf";
    LLVMInitializeHexagonTargetInfo();
    LLVMInitializeHexagonTarget();
    LLVMInitializeHexagonTargetMC();
    LLVMInitializeHexagonAsmPrinter();
    LLVMInitializeHexagonAsmParser();
    LLVMContextRef context = LLVMContextCreate();
    bool has_failed = false;
    LLVMContextSetDiagnosticHandler(context, note_error, &has_failed);
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
    LLVMSetTarget(module, TRIPLE);
    LLVMSetModuleInlineAsm2(module, text, strlen(text));
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        LLVMGetTargetFromName("hexagon"), TRIPLE, HEX_ASSEMBLER_CPU, HEX_ASSEMBLER_FEATURES,
        LLVMCodeGenLevelNone, LLVMRelocStatic, LLVMCodeModelDefault);
    LLVMMemoryBufferRef buffer = NULL;
    char *message = NULL;
    GBytes *object = NULL;
    if (!LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &message, &buffer) &&
        !has_failed)
        object = g_bytes_new(LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMessage(message);
    LLVMDisposeMemoryBuffer(buffer);
    LLVMDisposeTargetMachine(machine);
    LLVMContextDispose(context);
    return object;
}

GBytes *hex_assemble(const char *text) {
    // A directive could read a file. The dot of "cmp.eq" or "r0.new" follows a word.
    if (strlen(text) > MAX_TEXT_BYTES ||
        g_regex_match_simple("(?<![a-zA-Z0-9])\\.|\"", text, G_REGEX_RAW, 0))
        return NULL;
    g_autoptr(GBytes) file = emit_object(text);
    g_autoptr(Arena) arena = arena_new();
    ObjectFile object;
    if (!file || !object_read(arena, file, EM_QDSP6, "Hexagon", &object, NULL) ||
        object.relocations->len)
        return NULL;
    for (unsigned i = 0; i < object.section_count; i++)
        if (g_strcmp0(object.sections[i].name, ".text") == 0)
            return g_bytes_new(object.sections[i].bytes, object.sections[i].header.sh_size);
    return NULL;
}
