#include "support/json_file.h"

#include "support/error.h"
#include "support/file.h"

enum { MAX_FILE_MIB = 256 };

json_t *json_file_read(const char *path, int newest_format, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_FILE_MIB, error);
    if (!text)
        return NULL;
    json_error_t problem;
    json_auto_t *document = json_loads(text, 0, &problem);
    json_int_t format = json_integer_value(json_object_get(document, "format"));
    if (!document)
        fail(error, "%s:%d: %s; remove this file to go on without it", path, MAX(problem.line, 1),
             problem.text);
    else if (format < 1)
        fail(error, "%s: not what backstop writes: it has no format", path);
    else if (format > newest_format)
        fail(error, "%s: this file has format %lld, and backstop %s reads formats up to %d", path,
             format, BACKSTOP_VERSION, newest_format);
    else
        return g_steal_pointer(&document);
    return NULL;
}

bool json_file_write(const char *path, const json_t *document, int digits, GError **error) {
    g_autofree char *text = json_dumps(document, JSON_INDENT(1) | JSON_REAL_PRECISION(digits));
    return file_write_text(path, text, error);
}

json_t *json_lines_read(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_FILE_MIB, error);
    if (!text)
        return NULL;
    json_auto_t *values = json_array();
    for (char *rest = text; rest;) {
        const char *line = g_strstrip(strsep(&rest, "\n"));
        json_error_t problem;
        if (json_array_append_new(values, *line ? json_loads(line, 0, &problem) : json_null())) {
            fail(error, "%s:%zu: not a line of --json output: %s", path,
                 json_array_size(values) + 1, problem.text);
            return NULL;
        }
    }
    return g_steal_pointer(&values);
}
