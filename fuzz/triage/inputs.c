#include "fuzz/triage/inputs.h"

#include "support/error.h"

#include <errno.h>
#include <sys/stat.h>

static const char FINDINGS[] = "findings";
static const char PROGRAM[] = "\\.(?:ll|bc|c)$|^(?:crash|timeout|oom)-[[:xdigit:]]+$";
// AFL++ renames the folders of an earlier run to crashes.DATE.
static const char AFL_FOLDER[] = "^(?:crashes|hangs)(?:\\.|$)";

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool is_input(const char *folder, const char *name) {
    if (!g_str_has_prefix(name, "id:") && !g_str_has_prefix(name, "id_"))
        return g_regex_match_simple(PROGRAM, name, G_REGEX_RAW, 0);
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *last = g_path_get_basename(whole);
    return g_regex_match_simple(AFL_FOLDER, last, G_REGEX_RAW, 0);
}

static bool holds(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

// Links to folders are not followed, since they can form a cycle.
static bool add_folder(GPtrArray *files, const char *folder, GError **error) {
    g_autoptr(GDir) directory = g_dir_open(folder, 0, error);
    if (!directory)
        return false;
    bool is_campaign = holds(folder, FINDINGS) && holds(folder, "campaign.json");
    bool is_triaged = holds(folder, "triage.json");
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(directory));)
        if (name[0] != '.' && (!is_campaign || g_str_equal(name, FINDINGS)) &&
            !g_str_equal(name, "queue") && !(is_triaged && g_str_equal(name, "groups")))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (is_input(folder, names->pdata[i]))
                g_ptr_array_add(files, g_steal_pointer(&path));
        } else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !add_folder(files, path, error)) {
            return false;
        }
    }
    return true;
}

static int compare_sizes(const void *a, const void *b) {
    struct stat first = {0}, second = {0};
    stat(*(char *const *)a, &first);
    stat(*(char *const *)b, &second);
    return (first.st_size > second.st_size) - (first.st_size < second.st_size);
}

void inputs_order_by_size(GPtrArray *paths) {
    g_ptr_array_sort(paths, compare_sizes);
}

GPtrArray *inputs_find(char *const *paths, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++) {
        struct stat status;
        if (stat(*paths, &status) != 0) {
            fail(error, "%s: %s", *paths, g_strerror(errno));
            return NULL;
        }
        if (!S_ISDIR(status.st_mode))
            g_ptr_array_add(files, g_strdup(*paths));
        else if (!add_folder(files, *paths, error))
            return NULL;
    }
    return g_steal_pointer(&files);
}
