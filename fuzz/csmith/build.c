#include "fuzz/csmith/build.h"

#include "backend/module.h"
#include "support/clock.h"
#include "support/file.h"
#include "support/output.h"
#include "support/process.h"
#include "support/sandbox.h"
#include "support/text.h"
#include "verify/hexagon/qemu.h"

static const char CLANG[] = LLVM_TOOL("clang"), LINKER[] = LLVM_TOOL("ld.lld");

enum { TOOL_SECONDS = 60, QEMU_SECONDS = 20 };
// A program that ends at all mostly does so at once.
static const double HOST_SECONDS = 0.3;

static GBytes *run_tool(const CsmithBuild *build, const char *const *argv, GError **error) {
    return process_output(
        &(ProcessSpec){argv, .timeout_seconds = TOOL_SECONDS, .directory = build->folder}, error);
}

static bool run_step(const CsmithBuild *build, const char *const *argv, GError **error) {
    g_autoptr(GBytes) output = run_tool(build, argv, error);
    return output;
}

static bool save(const CsmithBuild *build, const char *name, const void *data, size_t size,
                 GError **error) {
    g_autofree char *path = g_build_filename(build->folder, name, NULL);
    return file_write(path, data, size, error);
}

bool csmith_prepare(const CsmithBuild *build, GError **error) {
    g_autofree char *source = g_build_filename(build->runtime, "runtime.c", NULL);
    return qemu_require(error) && output_prepare_folder(build->folder, error) &&
           run_step(build, (const char *[]){CLANG, "-c", source, "-o", "host.o", NULL}, error) &&
           run_step(build,
                    (const char *[]){CLANG, "--target=hexagon-unknown-linux-musl",
                                     "-mcpu=hexagonv5", "-ffreestanding", "-nostdlibinc",
                                     "-fno-pic", "-G0", "-c", source, "-o", "hexagon.o", NULL},
                    error);
}

// A pointer into a packed structure would be misaligned. Static globals and inlining would let
// clang fold most of the program away before the backend sees it.
char *csmith_generate(const CsmithBuild *build, uint32_t seed, GError **error) {
    g_autofree char *number = g_strdup_printf("%u", seed);
    g_autoptr(GBytes) output =
        run_tool(build,
                 (const char *[]){"csmith", "--seed", number, "--no-argc", "--no-packed-struct",
                                  "--max-funcs", "5", NULL},
                 error);
    if (!output)
        return NULL;
    g_autofree char *open = text_replace("^static ", "", text_of_bytes(output));
    g_autofree char *apart =
        text_replace("^(?=\\w[^=\\n]*\\bfunc_\\d+\\()", "__attribute__((noinline)) ", open);
    // Without its L, a constant has on the host the width that it had on Hexagon.
    g_autofree char *text = text_replace("\\b((?:0x[[:xdigit:]]+|\\d+)U?)L\\b", "\\1", apart);
    return save(build, "program.c", text, strlen(text), error) ? g_steal_pointer(&text) : NULL;
}

// The runtime writes one byte before the program's own code runs, and the checksum after it.
static GBytes *run_program(const char *const *argv, GBytes *file, double seconds, GError **error) {
    Sandbox sandbox;
    if (!sandbox_start(&sandbox, argv, file, error))
        return NULL;
    uint8_t output[1 + sizeof(uint32_t)];
    bool finished = sandbox_read(&sandbox, output, sizeof output, clock_seconds() + seconds);
    sandbox_stop(&sandbox, NULL);
    return g_bytes_new(output + 1, finished ? sizeof(uint32_t) : 0);
}

GBytes *csmith_run_on_host(const CsmithBuild *build, GError **error) {
    if (!run_step(build,
                  (const char *[]){CLANG, "-w", "-funsigned-char", "-fuse-ld=lld", "-I",
                                   build->runtime, "-I", BACKSTOP_CSMITH_HEADERS, "program.c",
                                   "host.o", "-o", "host", NULL},
                  error))
        return NULL;
    g_autofree char *program = g_build_filename(build->folder, "host", NULL);
    g_autoptr(GBytes) checksum =
        run_program((const char *[]){program, NULL}, NULL, HOST_SECONDS, error);
    return checksum && g_bytes_get_size(checksum) ? g_steal_pointer(&checksum) : NULL;
}

LLVMModuleRef csmith_translate(const CsmithBuild *build, LLVMContextRef context,
                               CodegenFlags *flags, GError **error) {
    g_autofree char *path = g_build_filename(build->folder, "program.c", NULL);
    flags->c_arguments = (char *[]){"-I", build->runtime, "-I", BACKSTOP_CSMITH_HEADERS, NULL};
    LLVMModuleRef module = module_read(context, path, flags, error);
    flags->c_arguments = NULL;
    return module;
}

GBytes *csmith_run_on_qemu(const CsmithBuild *build, GBytes *object, GError **error) {
    if (!save(build, "program.o", g_bytes_get_data(object, NULL), g_bytes_get_size(object), error))
        return NULL;
    g_autoptr(GBytes) guest =
        run_tool(build,
                 (const char *[]){LINKER, "-static", "--no-dependent-libraries", "program.o",
                                  "hexagon.o", "-o", "-", NULL},
                 error);
    return guest ? run_program(QEMU_COMMAND, guest, QEMU_SECONDS, error) : NULL;
}
