#include "support/cache.h"

#include "support/folder.h"

#include <glib/gstdio.h>
#include <stdbool.h>

// A file holds a seal, which is the SHA-256 of the key and the JSON text, and then that text.
enum { SEAL_LENGTH = 64 };

static char *cache_path(const char *folder, const char *key) {
    return g_build_filename(g_get_user_cache_dir(), "backstop", folder, key, NULL);
}

static char *seal_of(const char *key, const char *text, size_t length) {
    return g_compute_hmac_for_data(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key),
                                   (const guchar *)text, length);
}

json_t *cache_get(const char *folder, const char *key) {
    g_autofree char *path = cache_path(folder, key);
    g_autofree char *file = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &file, &size, NULL) || size < SEAL_LENGTH)
        return NULL;
    g_autofree char *seal = seal_of(key, file + SEAL_LENGTH, size - SEAL_LENGTH);
    if (memcmp(seal, file, SEAL_LENGTH) != 0)
        return NULL;
    return json_loadb(file + SEAL_LENGTH, size - SEAL_LENGTH, 0, NULL);
}

void cache_put(const char *folder, const char *key, const json_t *value) {
    g_autofree char *parent = cache_path(folder, NULL);
    g_autofree char *path = cache_path(folder, key);
    g_autofree char *text = json_dumps(value, JSON_COMPACT);
    if (!text || g_mkdir_with_parents(parent, 0700) != 0)
        return;
    g_autofree char *seal = seal_of(key, text, strlen(text));
    g_autofree char *file = g_strconcat(seal, text, NULL);
    g_file_set_contents(path, file, -1, NULL);
}

// A link is removed, and never followed.
static GPtrArray *list_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? g_ptr_array_new() : folder_list(path, NULL);
}

static time_t written_at(const char *path) {
    GStatBuf status;
    return g_lstat(path, &status) == 0 ? status.st_mtime : 0;
}

static int latest_first(const void *a, const void *b) {
    time_t first = written_at(*(char *const *)a), second = written_at(*(char *const *)b);
    return (first < second) - (first > second);
}

void cache_trim(const char *folder, unsigned keep) {
    g_autofree char *path = cache_path(folder, NULL);
    g_autoptr(GPtrArray) entries = list_folder(path);
    g_ptr_array_sort(entries, latest_first);
    for (guint i = keep; i < entries->len; i++) {
        g_autoptr(GPtrArray) files = list_folder(entries->pdata[i]);
        for (guint j = 0; j < files->len; j++)
            g_remove(files->pdata[j]);
        g_remove(entries->pdata[i]);
    }
}
