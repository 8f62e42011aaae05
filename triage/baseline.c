#include "triage/baseline.h"

#include "backend/module.h"

#include "support/error.h"
#include "support/file.h"
#include "support/json_file.h"

enum { DIGEST_LENGTH = 16 };

struct Baseline {
    GHashTable *faults; // for each key, an array of the results that have it
};

static void add_under(Baseline *baseline, const char *key, Result *fault) {
    if (!g_hash_table_contains(baseline->faults, key))
        g_hash_table_insert(baseline->faults, g_strdup(key), list_new());
    g_ptr_array_add(g_hash_table_lookup(baseline->faults, key), struct_ref(fault));
}

// A campaign knows a fault of triage by its form.
static void add_fault(Baseline *baseline, Result *fault, const json_t *line) {
    g_autofree char *key = identity_key(identity_of(fault), SAME_CAUSE);
    const char *form = json_text_at(json_object_get(line, "diagnosis"), "form");
    add_under(baseline, key, fault);
    if (form && !g_str_equal(form, key))
        add_under(baseline, form, fault);
}

static bool read_faults(Baseline *baseline, const char *path, GError **error) {
    json_auto_t *lines = json_lines_read(path, error);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (json_is_null(line) || json_object_get(line, "summary"))
            continue;
        g_autoptr(Result) result = struct_from_json(&RESULT_TYPE, line);
        if (!result->name || !result->location || !json_text_at(line, "verdict"))
            return fail(error, "%s:%zu: a result needs a name, location and verdict", path, i + 1);
        // A case that the backend has come to decline is a regression, though no fault.
        if (result_is_fault(result) || (json_text_at(line, "status") && result->identity))
            add_fault(baseline, result, line);
    }
    return lines;
}

Baseline *baseline_read(const char *path, GError **error) {
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    baseline->faults =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return !path || read_faults(baseline, path, error) ? g_steal_pointer(&baseline) : NULL;
}

void baseline_free(Baseline *baseline) {
    g_hash_table_unref(baseline->faults);
    g_free(baseline);
}

static char *digest_of(const char *path) {
    g_autoptr(GBytes) contents =
        file_is_stream(path) ? NULL : file_read(path, MAX_PROGRAM_MIB, NULL);
    char *digest = contents ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents) : NULL;
    if (digest)
        digest[DIGEST_LENGTH] = 0;
    return digest;
}

void baseline_stamp(Result *fault, bool is_case) {
    g_autofree char *digest = is_case || !fault->identity ? digest_of(fault->location) : NULL;
    text_set(&fault->file_digest, digest);
}

static bool exists(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

// Absolute, with the links among its folders followed if they exist.
static char *whole_path(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);
    return real ? g_build_filename(real, name, NULL) : g_canonicalize_filename(path, NULL);
}

// Turns a whole path into its folder's, of which the topmost is "". False if there is none.
static bool go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = 0;
    return slash;
}

static bool is_below(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

// The git work tree that holds `path`, else the current folder if that does, else NULL.
static char *checkout_of(const char *path) {
    g_autofree char *folder = g_strdup(path), *current = realpath(".", NULL);
    while (go_up(folder) && *folder)
        if (exists(folder, ".git"))
            return g_steal_pointer(&folder);
    return current && is_below(path, current) ? g_steal_pointer(&current) : NULL;
}

// The longest ending of `old` that `new` has too, from a slash on; "" if their names differ.
static const char *shared_ending(const char *old, const char *new) {
    while (*old && !g_str_has_suffix(new, old))
        old = strchrnul(old + 1, '/');
    return old;
}

// Whether a folder above `new`, up to `top` if that is set, has a file that shares more than
// `ending` with `old`. That file is then the one that `old` has become.
static bool has_closer_match(const char *old, const char *ending, const char *new,
                             const char *top) {
    g_autofree char *folder = g_strdup(new);
    while (go_up(folder) && strlen(folder) >= (top ? strlen(top) : 1))
        for (const char *longer = old; longer < ending; longer = strchrnul(longer + 1, '/'))
            if (exists(folder, longer))
                return true;
    return false;
}

// Whether the file of the baseline's `known` is the one now at `path`.
static bool is_same_file(const Result *known, const char *path) {
    const char *written = known->location;
    g_autofree char *old = whole_path(written), *new = whole_path(path);
    if (g_str_equal(old, new))
        return true;
    const char *ending = shared_ending(old, new);
    if (!*ending)
        return false;
    // The same place in another checkout.
    g_autofree char *top = checkout_of(new);
    if (top && !is_below(old, top) && g_str_has_suffix(ending, new + strlen(top)))
        return !has_closer_match(old, ending, new, top);
    // A folder that has moved, or a path that was written from another folder.
    g_autofree char *former = g_strndup(old, ending - old);
    bool is_whole = !g_path_is_absolute(written) && g_str_has_suffix(ending, written);
    if (exists(old, NULL) || (exists(former, NULL) && !is_whole) ||
        has_closer_match(old, ending, new, NULL))
        return false;
    // A name alone is too little to go by.
    g_autofree char *digest = digest_of(path);
    return strchr(ending + 1, '/') || (digest && g_strcmp0(digest, known->file_digest) == 0);
}

const GPtrArray *baseline_faults(const Baseline *baseline, Identity identity) {
    g_autofree char *key = identity_key(identity, SAME_CAUSE);
    return g_hash_table_lookup(baseline->faults, key);
}

bool baseline_has(const Baseline *baseline, const Result *fault, bool is_case) {
    const GPtrArray *same = baseline_faults(baseline, identity_of(fault));
    FOR_EACH_ITEM (Result, known, same)
        if ((fault->identity && !is_case) || is_same_file(known, fault->location))
            return true;
    return false;
}

void baseline_mark(const Baseline *baseline, Result *result) {
    if (!result_is_fault(result))
        return;
    result->known = baseline_has(baseline, result, false);
    baseline_stamp(result, false);
}
