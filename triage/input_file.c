#include "triage/input_file.h"

#include "backend/module.h"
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

void input_file_clear(InputFile *input) {
    g_clear_pointer(&input->contents, g_bytes_unref);
    g_clear_pointer(&input->header, finding_free);
}
