// A triage on disk.
#include "support/error.h"
#include "support/file.h"
#include "support/json_file.h"
#include "support/output.h"
#include "triage/known.h"
#include "triage/layout.h"
#include "triage/triage.h"

#include <sys/stat.h>

enum { DOCUMENT_DIGITS = 6 };
// A folder that has been copied has new times, in any order.
static const double COPY_SECONDS = 1;

static const StructMember TRIAGE_INPUT_MEMBERS[] = {
    {MEMBER_AS("verdict", TriageInput, result, INLINE), .type = &RESULT_TYPE},
    {MEMBER(TriageInput, location, TEXT)},
    {MEMBER(TriageInput, error, TEXT)},
    {MEMBER(TriageInput, unsorted, FLAG)},
    {MEMBER(TriageInput, found, TEXT)},
    {MEMBER(TriageInput, elapsed, TEXT)},
    {MEMBER(TriageInput, found_with, TEXT)},
    {MEMBER(TriageInput, target, TEXT)},
    {MEMBER(TriageInput, instructions, COUNT), .beside = "target"},
    {MEMBER_AS("case", TriageInput, case_text, TEXT)},
    {MEMBER(TriageInput, case_instructions, COUNT)},
    {MEMBER(TriageInput, diagnosis, STRUCT), .type = &DIAGNOSIS_TYPE},
};
const StructType TRIAGE_INPUT_TYPE = STRUCT_TYPE(TriageInput, TRIAGE_INPUT_MEMBERS);

static const StructMember TRIAGE_MEMBERS[] = {
    {MEMBER(Triage, format, COUNT)},
    {MEMBER(Triage, backend, TEXT)},
    {MEMBER(Triage, groups, LIST), .type = &GROUP_TYPE},
    {MEMBER(Triage, inputs, LIST), .type = &TRIAGE_INPUT_TYPE},
};
const StructType TRIAGE_TYPE = STRUCT_TYPE(Triage, TRIAGE_MEMBERS);

static bool write_case(BugGroup *group, const char *folder, GError **error) {
    const char *text = group->text;
    g_autofree char *name = g_strconcat(group->name, ".ll", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (text)
        text_set(&group->path, path);
    return !text || file_write_text(path, text, error);
}

// The cases' folder is an input of other commands, so these lie apart.
static bool write_attachments(const BugGroup *group, const char *folder, GError **error) {
    const struct {
        const char *name, *text;
    } files[] = {
        {"test.ll", group->lit_test}, {"show.ll", group->program}, {"fix.patch", group->patch}};
    g_autofree char *own = g_build_filename(folder, SEND_FOLDER, group->name, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(own, files[i].name, NULL);
        if (files[i].text &&
            !(output_prepare_folder(own, error) && file_write_text(path, files[i].text, error)))
            return false;
    }
    return true;
}

bool triage_write(Triage *triage, const char *folder, GError **error) {
    g_autofree char *cases = g_build_filename(folder, GROUPS_FOLDER, NULL);
    g_autofree char *path = g_build_filename(folder, TRIAGE_FILE, NULL);
    if (!output_prepare_folder(cases, error))
        return false;
    FOR_EACH_ITEM (BugGroup, group, triage->groups) {
        if (!write_case(group, cases, error) || !write_attachments(group, folder, error))
            return false;
    }
    json_auto_t *document = struct_to_json(&TRIAGE_TYPE, triage);
    return json_file_write(path, document, DOCUMENT_DIGITS, error);
}

static bool is_whole(const Triage *triage) {
    FOR_EACH_ITEM (BugGroup, group, triage->groups) {
        const char *name = group->name;
        if (!group->signature || !name || name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS "-")])
            return false;
    }
    return triage->groups && triage->inputs;
}

bool triage_read(Triage **read, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, TRIAGE_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    json_auto_t *document = json_file_read(path, TRIAGE_FORMAT, error);
    g_autoptr(Triage) triage = struct_from_json(&TRIAGE_TYPE, document);
    if (triage && !is_whole(triage))
        return fail(error, "%s: not what triage writes", path);
    return (*read = struct_ref(triage));
}

static double modified(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return status.st_mtim.tv_sec + status.st_mtim.tv_nsec / 1e9;
}

bool triage_is_current(const Triage *triage, const char *folder, const GPtrArray *paths) {
    g_autofree char *document = g_build_filename(folder, TRIAGE_FILE, NULL);
    double made = modified(document);
    for (unsigned i = 0; i < paths->len; i++)
        if (modified(paths->pdata[i]) > made + COPY_SECONDS)
            return false;
    return triage && triage->inputs->len >= paths->len;
}

static bool is_in_corpus(const BugGroup *group, const TriageJob *job, const Corpus *corpus) {
    g_autoptr(BugGroup) copy = struct_copy(group);
    copy->known = false;
    group_recognise(copy, &(TriageWorker){job->setup, job->backend, .rules = job->rules}, corpus,
                    NULL);
    return copy->known;
}

bool triage_save_cases(Triage *triage, const TriageJob *job, const char *folder, GError **error) {
    g_autoptr(Corpus) corpus = corpus_open(folder, error);
    if (!corpus)
        return false;
    FOR_EACH_ITEM (BugGroup, group, triage->groups)
        if (group->text && !group->flaky && !is_in_corpus(group, job, corpus) &&
            !corpus_save(corpus, triage->backend, group, error))
            return false;
    return true;
}
