#include "support/folder.h"

#include "support/error.h"
#include "support/text.h"

#include <errno.h>
#include <sys/stat.h>

GPtrArray *folder_list(const char *folder, GError **error) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) directory = g_dir_open(folder, 0, error);
    for (const char *name; directory && (name = g_dir_read_name(directory));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    text_sort(paths);
    return paths;
}

// Links to folders are not followed, since they can form a cycle.
static void search_below(GPtrArray *files, const char *folder, FolderFilter *filter,
                         GError **error) {
    g_autoptr(GPtrArray) paths = folder_list(folder, error);
    for (unsigned i = 0; i < paths->len && !*error; i++) {
        const char *path = paths->pdata[i], *name = strrchr(path, '/') + 1;
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (name[0] == '.' || !filter(folder, name, is_folder))
            continue;
        if (!is_folder)
            g_ptr_array_add(files, g_strdup(path));
        else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            search_below(files, path, filter, error);
    }
}

bool folder_search(GPtrArray *files, const char *path, FolderFilter *filter, GError **error) {
    struct stat status = {0};
    if (!g_str_equal(path, "-") && stat(path, &status) != 0)
        return fail(error, "%s: %s", path, g_strerror(errno));
    g_autoptr(GError) problem = NULL;
    if (S_ISDIR(status.st_mode))
        search_below(files, path, filter, &problem);
    else
        g_ptr_array_add(files, g_strdup(path));
    return !problem || fail(error, "%s", problem->message);
}
