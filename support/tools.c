#include "support/tools.h"

#include "support/error.h"

static const struct {
    const char *program, *package;
} PACKAGES[] = {
    {"afl-fuzz", "afl++"},
    {"csmith", "csmith"},
    {"qemu-hexagon", "qemu-user"},
    {"clang", "clang-" BACKSTOP_LLVM_RELEASE},
    {"ld.lld", "lld-" BACKSTOP_LLVM_RELEASE},
    {"llc", "llvm-" BACKSTOP_LLVM_RELEASE},
    {"llvm-mc", "llvm-" BACKSTOP_LLVM_RELEASE},
    {"llvm-tblgen", "llvm-" BACKSTOP_LLVM_RELEASE},
};

char *installed_file(const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    return g_build_filename(folder, name, NULL);
}

bool tool_require(const char *program, GError **error) {
    g_autofree char *path = g_find_program_in_path(program), *name = g_path_get_basename(program);
    for (size_t i = 0; !path && i < G_N_ELEMENTS(PACKAGES); i++)
        if (g_str_equal(name, PACKAGES[i].program))
            return fail(error, "there is no %s; install the package %s", program,
                        PACKAGES[i].package);
    return path || fail(error, "there is no program %s", program);
}
