#include "fuzz/campaign/store.h"

#include "backend/module.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/output.h"
#include "triage/finding.h"
#include "triage/layout.h"
#include "verify/result/result.h"

enum { MAX_SLUG = 56, DIGEST_LENGTH = 8, MAX_DOUBTS = 200 };

// "miscompile-near-llvm-fshl-i32-1c9e40d2.ll": safe on any file system, and the same in every run.
static char *file_name(const char *title, const char *identity, const char *suffix) {
    GString *name = g_string_new(NULL);
    for (const char *c = title; *c && name->len < MAX_SLUG; c++) {
        if (g_ascii_isalnum(*c))
            g_string_append_c(name, g_ascii_tolower(*c));
        else if (name->len && !g_str_has_suffix(name->str, "-"))
            g_string_append_c(name, '-');
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, identity, -1);
    g_string_append_printf(name, "%s%.*s%s",
                           !name->len || g_str_has_suffix(name->str, "-") ? "" : "-", DIGEST_LENGTH,
                           digest, suffix);
    return g_string_free(name, false);
}

static void describe_bucket(json_t *bucket, const Finding *finding, const char *name) {
    const char *size = finding_get(finding, KEY_INSTRUCTIONS),
               *elapsed = finding_get(finding, KEY_ELAPSED);
    json_object_set_new(bucket, "file", json_sprintf(FINDINGS_FOLDER "/%s", name));
    json_object_set_new(bucket, "verdict", json_text(finding_get(finding, KEY_VERDICT)));
    json_object_set_new(bucket, "instructions",
                        json_integer(size ? g_ascii_strtoll(size, NULL, 10) : INT_MAX));
    if (!json_object_get(bucket, "seconds"))
        json_object_set_new(
            bucket, "seconds",
            json_real(elapsed ? CLAMP(g_ascii_strtod(elapsed, NULL), 0, INT_MAX) : 0));
}

void store_scan_findings(const char *out, json_t *buckets) {
    g_autofree char *folder = g_build_filename(out, FINDINGS_FOLDER, NULL);
    g_autoptr(GPtrArray) paths = folder_list(folder, NULL);
    json_auto_t *recorded = json_copy(buckets);
    json_object_clear(buckets);
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autoptr(Finding) finding =
            g_str_has_suffix(path, ".ll") ? finding_read(path, NULL) : NULL;
        const char *name = finding ? finding_get(finding, KEY_BUCKET) : NULL;
        if (!name || !finding_get(finding, KEY_VERDICT))
            continue;
        // A copy under another name is the user's own, and is never overwritten.
        g_autofree char *own = file_name(name, name, ".ll"), *base = g_path_get_basename(path);
        if (!g_str_equal(own, base))
            continue;
        json_t *bucket = json_object_get(recorded, name);
        bucket = json_is_object(bucket) ? json_incref(bucket) : json_pack("{s:i}", "count", 1);
        describe_bucket(bucket, finding, base);
        json_object_set_new(buckets, name, bucket);
    }
}

// The finding of a bug that is fixed is kept, under a name that no bucket has.
static bool set_aside(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_PROGRAM_MIB, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = file_name("fixed", or_empty(text), ".ll");
    g_autofree char *aside = g_build_filename(folder, base, NULL);
    return !text || file_write_text(aside, text, error);
}

bool store_finding(const char *out, json_t *buckets, const json_t *message, double seconds,
                   GError **error) {
    const char *name = json_text_at(message, "bucket"), *text = json_text_at(message, "text");
    json_int_t size = json_integer_value(json_object_get(message, "instructions"));
    json_t *bucket = json_object_get(buckets, name);
    if (bucket && json_integer_value(json_object_get(bucket, "instructions")) <= size)
        return true;
    g_autoptr(Finding) finding = finding_parse(name, text, strlen(text), error);
    if (!finding)
        return false;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *found = g_date_time_format(now, "%FT%TZ");
    g_autofree char *instructions = g_strdup_printf("%lld", size);
    g_autofree char *elapsed = g_strdup_printf(
        "%.1f", bucket ? json_number_value(json_object_get(bucket, "seconds")) : seconds);
    finding_set(finding, KEY_BUCKET, name);
    finding_set(finding, KEY_INSTRUCTIONS, instructions);
    finding_set(finding, KEY_FOUND, found);
    finding_set(finding, KEY_ELAPSED, elapsed);
    g_autofree char *base = file_name(name, name, ".ll");
    g_autofree char *path = g_build_filename(out, FINDINGS_FOLDER, base, NULL);
    if ((json_object_get(bucket, "fixed") && !set_aside(path, error)) ||
        !finding_write(finding, path, error))
        return false;
    json_object_del(bucket, "fixed");
    if (!bucket) {
        bucket = json_pack("{s:i}", "count", 0);
        json_object_set_new(buckets, name, bucket);
    }
    describe_bucket(bucket, finding, base);
    return true;
}

static char *store_in(const char *folder, const json_t *message, GError **error) {
    const char *text = json_text_at(message, "text");
    g_autofree char *base =
        file_name(json_text_at(message, "reason"), text, json_text_at(message, "suffix"));
    g_autofree char *path = g_build_filename(folder, base, NULL);
    return output_prepare_folder(folder, error) && file_write_text(path, text, error)
               ? g_steal_pointer(&path)
               : NULL;
}

bool store_doubt(const char *out, const json_t *message, GError **error) {
    g_autofree char *folder = g_build_filename(out, DOUBTS_FOLDER, NULL);
    g_autoptr(GPtrArray) saved = folder_list(folder, NULL);
    if (saved->len >= MAX_DOUBTS)
        return true;
    g_autofree char *path = store_in(folder, message, error);
    return path;
}

char *store_unsorted(const char *out, const json_t *message, GError **error) {
    g_autofree char *folder = g_build_filename(out, UNSORTED_FOLDER, NULL);
    return store_in(folder, message, error);
}
