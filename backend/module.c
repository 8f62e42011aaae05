#include "backend/module.h"

#include "backend/clang.h"
#include "backend/compile_commands.h"
#include "backend/llvm/api.h"
#include "backend/llvm/screen.h"
#include "backend/llvm/verifier.h"
#include "backend/switches.h"
#include "support/error.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/text.h"

#include <llvm-c/IRReader.h>

static bool is_program(G_GNUC_UNUSED const char *folder, const char *name, bool is_folder) {
    return is_folder || g_str_has_suffix(name, ".ll") || g_str_has_suffix(name, ".bc") ||
           clang_is_source(name);
}

static bool add_path(GPtrArray *files, const char *path, GError **error) {
    unsigned before = files->len;
    return folder_search(files, path, is_program, error) &&
           (files->len > before || fail(error, "%s: holds no .ll, .bc, C or C++ file", path));
}

GPtrArray *module_find_files(char *const *paths, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++)
        if (!add_path(files, *paths, error))
            return NULL;
    return g_steal_pointer(&files);
}

static bool is_bitcode(const char *data, size_t size) {
    return size >= 4 && (!memcmp(data, "BC\xC0\xDE", 4) || !memcmp(data, "\xDE\xC0\x17\x0B", 4));
}

// Takes back the line that parse() puts in front of the text.
static void fail_to_parse(GError **error, const char *name, char *message) {
    g_strchomp(message);
    const char *rest =
        g_str_has_prefix(message, name) ? message + strlen(name) : strchrnul(message, ':');
    char *end = NULL;
    unsigned long line = *rest == ':' ? strtoul(rest + 1, &end, 10) : 0;
    g_autofree char *cause = g_utf8_make_valid(line ? end : rest, -1);
    if (line)
        fail(error, "%s:%lu%s", name, line - 1, cause);
    else
        fail(error, "%s%s", name, cause);
}

void module_mend_upgrade(LLVMModuleRef module) {
    static const char *const LEFT_OVER[] = {"llvm.lifetime.start.i64", "llvm.lifetime.end.i64"};
    for (size_t i = 0; i < G_N_ELEMENTS(LEFT_OVER); i++) {
        LLVMValueRef function = LLVMGetNamedFunction(module, LEFT_OVER[i]);
        if (function && !LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
}

// The parser takes omitted alignments from the data layout, so as in llc that must come first.
static LLVMModuleRef parse(LLVMContextRef context, const char *name, const char *text, size_t size,
                           const char *target, GError **error) {
    g_autoptr(GString) source = g_string_sized_new(size);
    if (!is_bitcode(text, size))
        g_string_printf(source, "target datalayout = \"%s\"\n", codegen_data_layout(target));
    g_string_append_len(source, text, size);
    g_auto(LLVMMemoryBufferRef) buffer =
        LLVMCreateMemoryBufferWithMemoryRange(source->str, source->len, name, true);
    LLVMModuleRef module = NULL;
    g_autoptr(LLVMMessage) message = NULL;
    if (!LLVMParseIRInContext2(context, buffer, &module, &message))
        return module;
    fail_to_parse(error, name, message);
    return NULL;
}

// Flags that cannot be resolved are reported later.
static const char *target_for(CodegenFlags flags, LLVMModuleRef module) {
    return codegen_resolve(&flags, module, NULL) ? flags.target : "hexagon";
}

// Releases before 22 take an empty member in a list of features.
static char *normalise(const char *text, size_t size) {
    g_autofree char *plain = text_normalise(text, size);
    if (!strstr(plain, "\"target-features\""))
        return g_steal_pointer(&plain);
    return text_replace(
        "(?:\"target-features\"=\"|\\G(?!\\A))(?:[^\",]|(?<=[^\",]),(?![,\"]))*+\\K,", "", plain);
}

LLVMModuleRef module_parse(LLVMContextRef context, const char *name, const char *text, size_t size,
                           CodegenFlags *flags, GError **error) {
    bool bitcode = is_bitcode(text, size);
    if (!bitcode && memchr(text, 0, size)) {
        fail(error, "%s: neither LLVM IR in UTF-8 nor bitcode", name);
        return NULL;
    }
    g_autofree char *clean = bitcode ? NULL : normalise(text, size);
    if (clean) {
        text = clean;
        size = strlen(clean);
        if (!screen_nesting(name, text, error))
            return NULL;
    }
    const char *guess = target_for(*flags, NULL);
    g_auto(LLVMModuleRef) module = parse(context, name, text, size, guess, error);
    const char *target = target_for(*flags, module);
    if (module && !bitcode && target != guess) {
        LLVMDisposeModule(module);
        module = parse(context, name, text, size, target, error);
    }
    if (!module)
        return NULL;
    bool names_triple = flags->triple || *LLVMGetTarget(module);
    if (!codegen_resolve(flags, module, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    // Where nothing names a build, it is a static program for Linux, and lld links no small data.
    if (!names_triple && g_str_equal(flags->target, "hexagon"))
        flags->switches = switches_join(NO_SMALL_DATA, flags->switches);
    // What is valid depends on the target, as an alloca's address space does.
    flags->rewrites_ir = codegen_adopt(flags, module);
    if (!verifier_accepts(module, name, bitcode ? "" : text, error))
        return NULL;
    module_mend_upgrade(module);
    return g_steal_pointer(&module);
}

typedef struct Source {
    const char *path, *data;
    size_t size;
    CodegenFlags flags;
} Source;

static void try_parse(void *context, GError **error) {
    Source *source = context;
    module_parse(LLVMContextCreate(), source->path, source->data, source->size, &source->flags,
                 error);
}

static bool is_readable_kind(const char *path, GBytes *contents, GError **error) {
    if (is_compile_commands(path))
        return fail(error, "%s: only validate takes a compile_commands.json; give one of its files",
                    path);
    // MIR is YAML, whose documents start with three dashes.
    if (g_str_has_suffix(path, ".mir") ||
        g_regex_match_simple("\\A(?:#.*\\n|\\s)*+---\\s", text_of_bytes(contents), G_REGEX_RAW, 0))
        return fail(error,
                    "%s: this is MIR, machine code halfway through llc, which has no IR to be "
                    "checked against; give the .ll, .bc or C file that it was made from",
                    path);
    return true;
}

LLVMModuleRef module_load(LLVMContextRef context, const char *path, GBytes *contents,
                          CodegenFlags *flags, GError **error) {
    // A bad flag is not the file's fault.
    CodegenFlags defaults = *flags;
    if (!codegen_resolve(&defaults, NULL, error))
        return NULL;
    if (!is_readable_kind(path, contents, error))
        return NULL;
    g_autoptr(GBytes) ir =
        clang_is_source(path) ? clang_compile(path, flags, error) : g_bytes_ref(contents);
    if (!ir)
        return NULL;
    Source source = {path, text_of_bytes(ir), g_bytes_get_size(ir), *flags};
    return screen_in_child(path, source.size, try_parse, &source, error)
               ? module_parse(context, path, source.data, source.size, flags, error)
               : NULL;
}

LLVMModuleRef module_read(LLVMContextRef context, const char *path, CodegenFlags *flags,
                          GError **error) {
    g_autoptr(GBytes) contents = file_read(path, MAX_PROGRAM_MIB, error);
    return contents ? module_load(context, path, contents, flags, error) : NULL;
}
