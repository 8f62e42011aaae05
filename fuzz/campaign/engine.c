#include "fuzz/campaign/engine.h"

#include "support/error.h"

char *engine_file(const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    return g_build_filename(folder, name, NULL);
}

bool engine_has_file(const char *name, const char *package, GError **error) {
    g_autofree char *path = engine_file(name);
    return g_file_test(path, G_FILE_TEST_EXISTS) ||
           fail(error, "%s has not been built; install %s, and build the target 'programs'", path,
                package);
}

bool engine_has_program(const char *name, const char *package, GError **error) {
    g_autofree char *path = g_find_program_in_path(name);
    return path || fail(error, "there is no %s on $PATH; install %s", name, package);
}
