#include "support/file.h"

#include "support/error.h"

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

GBytes *text_normalise(const char *text, size_t size) {
    static const char MARK[] = "\uFEFF";
    size_t start = size >= strlen(MARK) && !memcmp(text, MARK, strlen(MARK)) ? strlen(MARK) : 0;
    GString *clean = g_string_sized_new(size);
    for (size_t i = start; i < size; i++)
        if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n')
            g_string_append_c(clean, text[i]);
    return g_string_free_to_bytes(clean);
}

static bool write_stream(FILE *file, const void *data, size_t size) {
    return file && fwrite(data, 1, size, file) == size && fflush(file) == 0;
}

static bool is_special(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
           (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR));
}

bool file_write(const char *path, const void *data, size_t size, GError **error) {
    if (g_str_equal(path, "-"))
        return write_stream(stdout, data, size) ||
               fail(error, "cannot write to standard output: %s", g_strerror(errno));
    if (!is_special(path))
        return g_file_set_contents(path, data, size, error);
    FILE *file = fopen(path, "wbe");
    bool written = write_stream(file, data, size) ||
                   fail(error, "cannot write %s: %s", path, g_strerror(errno));
    if (file)
        fclose(file);
    return written;
}
