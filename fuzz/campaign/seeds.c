#include "fuzz/campaign/seeds.h"

#include "backend/llvm/api.h"
#include "backend/module.h"
#include "fuzz/program.h"
#include "support/error.h"
#include "support/file.h"
#include "triage/input_file.h"
#include "verify/validate/validate.h"

enum { MAX_SEED_SIZE = 500 };

bool seeds_save(const char *folder, const char *text, GError **error) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_autofree char *path = g_build_filename(folder, digest, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) || file_write_text(path, text, error);
}

static bool import_file(const char *path, const char *folder, const GenOptions *options,
                        unsigned *count, GError **error) {
    g_auto(InputFile) input = {0};
    if (!input_file_read(&input, path, error))
        return false;
    CodegenFlags flags = input.header->flags;
    // A corpus may hold cases for other targets too.
    if (flags.triple && !g_str_has_prefix(flags.triple, options->flags.target))
        return true;
    if (!input.header->format)
        flags = finding_flags_under(
            input.header, (CodegenFlags){.target = options->flags.target, .level = flags.level},
            false, false);
    flags = generate_override(flags, options);
    g_auto(LLVMContextRef) context = fuzz_program_context();
    g_auto(LLVMModuleRef) module = module_load(context, path, input.contents, &flags, error);
    if (!module)
        return false;
    validate_prepare(module);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f) ||
            fuzz_program_size(&(FuzzProgram){.function = f}) > MAX_SEED_SIZE)
            continue;
        g_autofree char *origin = g_strdup_printf("@%s of %s", llvm_name(f), path);
        g_autoptr(FuzzProgram) seed = fuzz_program_isolate(f, &flags, origin);
        g_autofree char *text = fuzz_program_print(seed);
        if (!seeds_save(folder, text, error))
            return false;
        ++*count;
    }
    return true;
}

bool seeds_import(char *const *paths, const char *folder, const GenOptions *options,
                  GError **error) {
    g_autoptr(GPtrArray) files = module_find_files(paths, error);
    unsigned count = 0;
    for (unsigned i = 0; files && i < files->len; i++)
        if (!import_file(files->pdata[i], folder, options, &count, error))
            return false;
    return files &&
           (count || fail(error, "%s: holds no seed: no function for %s of up to %d instructions",
                          paths[0], options->flags.target, MAX_SEED_SIZE));
}
