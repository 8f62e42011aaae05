#include "triage/inputs.h"

#include "support/folder.h"
#include "triage/layout.h"

#include <sys/stat.h>

static const char PROGRAM[] = "\\.(?:ll|bc|c)$|^(?:crash|timeout|oom)-[[:xdigit:]]+$";
// AFL++ renames the folders of an earlier run to crashes.DATE.
static const char AFL_FOLDER[] = "^(?:crashes|hangs)(?:\\.|$)";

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

static bool is_wanted(const char *folder, const char *name, bool is_folder) {
    if (holds(folder, FINDINGS_FOLDER) && holds(folder, CAMPAIGN_FILE))
        return g_str_equal(name, FINDINGS_FOLDER) || g_str_equal(name, UNSORTED_FOLDER);
    if (!is_folder)
        return is_input(folder, name);
    return !g_str_equal(name, QUEUE_FOLDER) &&
           !((g_str_equal(name, GROUPS_FOLDER) || g_str_equal(name, SEND_FOLDER)) &&
             holds(folder, TRIAGE_FILE));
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
    for (; *paths; paths++)
        if (!folder_search(files, *paths, is_wanted, error))
            return NULL;
    return g_steal_pointer(&files);
}
