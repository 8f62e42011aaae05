// A triage on disk.
#include "support/error.h"
#include "support/file.h"
#include "support/json_file.h"
#include "support/output.h"
#include "triage/layout.h"
#include "triage/triage.h"

#include <sys/stat.h>

enum { DOCUMENT_DIGITS = 6 };
// A folder that has been copied has new times, in any order.
static const double COPY_SECONDS = 1;

static bool write_case(json_t *group, const char *folder, GError **error) {
    const char *text = result_text(group, "case");
    g_autofree char *name = g_strconcat(result_text(group, "name"), ".ll", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (text)
        result_set(group, "path", "%s", path);
    return !text || file_write_text(path, text, error);
}

bool triage_write(json_t *triage, const char *folder, GError **error) {
    g_autofree char *cases = g_build_filename(folder, GROUPS_FOLDER, NULL);
    g_autofree char *path = g_build_filename(folder, TRIAGE_FILE, NULL);
    if (!output_prepare_folder(cases, error))
        return false;
    size_t index = 0;
    json_t *group = NULL;
    json_array_foreach (json_object_get(triage, "groups"), index, group) {
        if (!write_case(group, cases, error))
            return false;
    }
    return json_file_write(path, triage, DOCUMENT_DIGITS, error);
}

static bool is_whole(const json_t *triage) {
    size_t index = 0;
    json_t *group = NULL, *groups = json_object_get(triage, "groups");
    json_array_foreach (groups, index, group) {
        const char *name = result_text(group, "name");
        if (!result_text(group, "signature") || !name ||
            name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-")])
            return false;
    }
    return json_is_array(groups) && json_is_array(json_object_get(triage, "inputs"));
}

bool triage_read(json_t **read, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, TRIAGE_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    json_auto_t *triage = json_file_read(path, TRIAGE_FORMAT, error);
    if (triage && !is_whole(triage))
        return fail(error, "%s: not what triage writes", path);
    return (*read = json_incref(triage));
}

static double modified(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return status.st_mtim.tv_sec + status.st_mtim.tv_nsec / 1e9;
}

bool triage_is_current(const json_t *triage, const char *folder, const GPtrArray *paths) {
    g_autofree char *document = g_build_filename(folder, TRIAGE_FILE, NULL);
    double made = modified(document);
    for (unsigned i = 0; i < paths->len; i++)
        if (modified(paths->pdata[i]) > made + COPY_SECONDS)
            return false;
    return json_array_size(json_object_get(triage, "inputs")) >= paths->len;
}
