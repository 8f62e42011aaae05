#include "support/file.h"

#include "support/error.h"
#include "support/text.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

GBytes *file_read(const char *path, unsigned limit_mib, GError **error) {
    // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): it fails with EBADF, as it should.
    FILE *file = g_str_equal(path, "-") ? fdopen(dup(STDIN_FILENO), "rb") : fopen(path, "rbe");
    if (!file) {
        fail(error, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    size_t limit = (size_t)limit_mib << 20;
    g_autoptr(GString) contents = g_string_new(NULL);
    char buffer[1 << 16];
    while (contents->len <= limit && !feof(file) && !ferror(file))
        g_string_append_len(contents, buffer, fread(buffer, 1, sizeof buffer, file));
    bool read = !ferror(file) || fail(error, "%s: %s", path, g_strerror(errno));
    fclose(file);
    if (read && contents->len > limit)
        read = fail(error, "%s: larger than the limit of %u MiB", path, limit_mib);
    return read ? g_string_free_to_bytes(g_steal_pointer(&contents)) : NULL;
}

char *file_read_text(const char *path, unsigned limit_mib, GError **error) {
    g_autoptr(GBytes) contents = file_read(path, limit_mib, error);
    if (!contents)
        return NULL;
    const char *text = text_of_bytes(contents);
    size_t size = g_bytes_get_size(contents);
    if (strlen(text) == size)
        return text_normalise(text, size);
    fail(error, "%s: not text in UTF-8: it holds a NUL byte", path);
    return NULL;
}

bool file_is_source(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    return g_regex_match_simple(
        "\\.(c|cc|cpp|cxx|c\\+\\+|C|h|hh|hpp|hxx|inc|inl|ipp|tcc|def|td)\\z", real ? real : path,
        G_REGEX_RAW, 0);
}

bool file_is_stream(const char *path) {
    return g_str_equal(path, "-") ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

static bool write_stream(FILE *file, const void *data, size_t size) {
    return file && fwrite(data, 1, size, file) == size && fflush(file) == 0;
}

bool file_write(const char *path, const void *data, size_t size, GError **error) {
    if (g_str_equal(path, "-"))
        return write_stream(stdout, data, size) ||
               fail(error, "cannot write to standard output: %s", g_strerror(errno));
    if (!file_is_stream(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return g_file_set_contents(path, data, size, error);
    FILE *file = fopen(path, "wbe");
    bool written = write_stream(file, data, size);
    // Some file systems tell of a full disk only now.
    if (file && fclose(file) != 0)
        written = false;
    return written || fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool file_write_text(const char *path, const char *text, GError **error) {
    return file_write(path, text, strlen(text), error);
}
