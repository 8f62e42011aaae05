#include "backend/module.h"

#include "backend/clang.h"
#include "backend/llvm/api.h"
#include "backend/llvm/verifier.h"
#include "backend/run_line.h"
#include "support/child.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/text.h"

#include <fcntl.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <unistd.h>

enum { MAX_FILE_MIB = 64, MAX_READ_SECONDS = 120 };

static bool is_program(G_GNUC_UNUSED const char *folder, const char *name, bool is_folder) {
    return is_folder || g_str_has_suffix(name, ".ll") || g_str_has_suffix(name, ".bc") ||
           g_str_has_suffix(name, ".c");
}

static bool add_path(GPtrArray *files, const char *path, GError **error) {
    unsigned before = files->len;
    return folder_search(files, path, is_program, error) &&
           (files->len > before || fail(error, "%s: holds no .ll, .bc or .c file", path));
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

LLVMModuleRef module_parse(LLVMContextRef context, const char *name, const char *text, size_t size,
                           CodegenFlags *flags, GError **error) {
    bool bitcode = is_bitcode(text, size);
    if (!bitcode && memchr(text, 0, size)) {
        fail(error, "%s: neither LLVM IR in UTF-8 nor bitcode", name);
        return NULL;
    }
    g_autofree char *clean = bitcode ? NULL : text_normalise(text, size);
    if (clean) {
        text = clean;
        size = strlen(clean);
        run_line_flags(text, flags);
    }
    const char *guess = target_for(*flags, NULL);
    g_auto(LLVMModuleRef) module = parse(context, name, text, size, guess, error);
    const char *target = target_for(*flags, module);
    if (module && !bitcode && target != guess) {
        LLVMDisposeModule(module);
        module = parse(context, name, text, size, target, error);
    }
    if (!module || !verifier_accepts(module, name, bitcode ? "" : text, error))
        return NULL;
    if (!codegen_resolve(flags, module, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    module_mend_upgrade(module);
    codegen_adopt(flags, module);
    return g_steal_pointer(&module);
}

typedef struct Trial {
    const char *path, *data;
    size_t size;
    CodegenFlags flags;
} Trial;

static void try_parse(int channel, void *context) {
    Trial *trial = context;
    int quiet = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (quiet >= 0)
        dup2(quiet, STDERR_FILENO);
    // Upgrading debug information aborts on an invalid module, before the verifier can explain.
    LLVMParseCommandLineOptions(2, (const char *[]){"", "-disable-auto-upgrade-debug-info"}, "");
    g_autoptr(GError) error = NULL;
    module_parse(LLVMContextCreate(), trial->path, trial->data, trial->size, &trial->flags, &error);
    channel_send(channel, error ? error->message : "", error ? strlen(error->message) : 0);
}

// LLVM's readers die on damaged bitcode and on very deep nesting, so a child goes first.
static bool is_readable(Trial *trial, GError **error) {
    Child child = child_start(try_parse, trial);
    g_autoptr(GBytes) problem = channel_receive(child.channel, clock_seconds() + MAX_READ_SECONDS);
    g_autofree char *ending = wait_status_describe(child_stop(&child));
    if (!problem)
        return fail(error, "%s: damaged or nested too deeply: LLVM's reader ended with %s",
                    trial->path, ending);
    return !g_bytes_get_size(problem) ||
           fail(error, "%s", (const char *)g_bytes_get_data(problem, NULL));
}

LLVMModuleRef module_read(LLVMContextRef context, const char *path, CodegenFlags *flags,
                          GError **error) {
    Trial trial = {.path = path, .flags = *flags};
    // A bad flag is not the file's fault.
    CodegenFlags defaults = *flags;
    if (!codegen_resolve(&defaults, NULL, error))
        return NULL;
    g_autoptr(GBytes) contents = file_read(path, MAX_FILE_MIB, error);
    if (contents && g_str_has_suffix(path, ".c")) {
        g_bytes_unref(contents);
        contents = clang_compile(path, &defaults, error);
    }
    if (!contents)
        return NULL;
    trial.data = g_bytes_get_size(contents) ? g_bytes_get_data(contents, &trial.size) : "";
    return is_readable(&trial, error)
               ? module_parse(context, path, trial.data, trial.size, flags, error)
               : NULL;
}
