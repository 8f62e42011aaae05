#include "triage/input_file.h"

#include "backend/compile_commands.h"
#include "backend/module.h"
#include "backend/run_line.h"
#include "support/file.h"
#include "support/text.h"

bool input_file_read(InputFile *input, const char *path, GError **error) {
    *input = (InputFile){.path = path, .contents = file_read(path, MAX_PROGRAM_MIB, error)};
    if (!input->contents)
        return false;
    const char *text = text_of_bytes(input->contents);
    size_t size = g_bytes_get_size(input->contents);
    bool is_text = strlen(text) == size;
    return (input->header = finding_parse(path, text, is_text ? size : 0, error));
}

// A line that makes no code is an item only if no other does.
static void drop_skipped(GArray *builds, const char *path, GPtrArray *notes) {
    unsigned kept = 0;
    for (unsigned i = 0; i < builds->len; i++)
        kept += !g_array_index(builds, Build, i).skipped;
    for (unsigned i = !kept; i < builds->len; i++) {
        const Build *build = &g_array_index(builds, Build, i);
        if (!build->skipped)
            continue;
        g_ptr_array_add(
            notes, g_strdup_printf("%s:%u: not checked: %s", path, build->line, build->skipped));
        g_array_remove_index(builds, i--);
    }
}

GArray *input_builds(const char *path, const GivenFlags *given, GPtrArray *notes, GError **error) {
    if (is_compile_commands(path))
        return compile_commands_read(path, given, notes, error);
    g_auto(InputFile) input = {0};
    if (!input_file_read(&input, path, error))
        return NULL;
    const Finding *header = input.header;
    GArray *builds = header->format ? builds_new() : run_line_builds(header->ir, given);
    drop_skipped(builds, path, notes);
    Build only = {.flags = header->format ? flags_under(header->flags, given) : given->flags};
    if (!builds->len)
        g_array_append_val(builds, only);
    for (unsigned i = 0; i < builds->len; i++) {
        Build *build = &g_array_index(builds, Build, i);
        build->path = g_strdup(path);
        build->contents = g_bytes_ref(input.contents);
        build->has_siblings = builds->len > 1;
    }
    return builds;
}

void input_file_clear(InputFile *input) {
    g_clear_pointer(&input->contents, g_bytes_unref);
    g_clear_pointer(&input->header, finding_free);
}
