#include "support/output.h"

#include "support/error.h"
#include "support/file.h"

#include <errno.h>
#include <unistd.h>

bool output_prepare_folder(const char *path, GError **error) {
    return (g_mkdir_with_parents(path, 0777) == 0 && access(path, W_OK | X_OK) == 0) ||
           fail(error, "cannot write in %s: %s", path, g_strerror(errno));
}

bool output_check_file(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "cannot write %s: it is a folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *inside = g_build_filename(folder, ".", NULL);
    return g_str_equal(path, "-") || access(file_is_stream(path) ? path : inside, W_OK) == 0 ||
           fail(error, "cannot write %s: %s", path, g_strerror(errno));
}
