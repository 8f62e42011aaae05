// For the build: embed RULES.td ROOT NAME OUT.c writes the file's records as the C string NAME, so
// that the built-in rules need no TableGen at run time. Paths are given from ROOT.
#include "backend/rules/tablegen.h"
#include "support/file.h"

#include <stdio.h>

enum { ARGUMENT_COUNT = 5, BYTES_PER_LINE = 2000 };

static bool embed(char **argv, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *folder = g_path_get_dirname(argv[1]);
    g_autofree char *parent = g_path_get_dirname(folder);
    TablegenInput input = {argv[1], .include_folders = (const char *[]){parent, NULL},
                           .no_cache = true};
    Sources sources;
    Records records = tablegen_read(arena, &input, &sources, error);
    if (!records)
        return false;
    json_auto_t *whole = json_pack("{sOs[]}", "records", records, "files");
    FOR_EACH (SourceFile, file, sources.files)
        if (g_str_has_prefix(file->path, argv[2]))
            json_array_append_new(json_object_get(whole, "files"),
                                  json_string(file->path + strlen(argv[2]) + 1));
    g_autofree char *text = json_dumps(whole, JSON_COMPACT);
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "const char %s[] =", argv[3]);
    for (size_t done = 0, size = strlen(text); done < size; done += BYTES_PER_LINE) {
        g_autofree char *line = g_strndup(text + done, BYTES_PER_LINE);
        g_autofree char *escaped = g_strescape(line, NULL);
        g_string_append_printf(out, "\n\"%s\"", escaped);
    }
    g_string_append(out, ";\n");
    return file_write(argv[4], out->str, out->len, error);
}

int main(int argc, char **argv) {
    g_autoptr(GError) error = NULL;
    if (argc == ARGUMENT_COUNT && embed(argv, &error))
        return 0;
    fprintf(stderr, "%s\n", error ? error->message : "usage: embed RULES.td ROOT NAME OUT.c");
    return 1;
}
