// Puts the backend's options back to their defaults.
#include "reducers/pass.h"

enum { DEFAULT_LEVEL = 2 };

static const char *without_some(Draft *draft, const char *features) {
    g_auto(GStrv) words = g_strsplit(features, ",", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (!draft_takes(draft))
            g_string_append_printf(kept, "%s%s", kept->len ? "," : "", *word);
    return g_intern_string(kept->str);
}

void default_options(Draft *draft) {
    CodegenFlags *flags = &draft->flags, defaults = {.target = flags->target};
    if (!codegen_resolve(&defaults, NULL, NULL))
        return;
    if (!g_str_equal(flags->cpu, defaults.cpu) && draft_takes(draft))
        flags->cpu = defaults.cpu;
    if (flags->level != DEFAULT_LEVEL && draft_takes(draft))
        flags->level = DEFAULT_LEVEL;
    if (flags->pic && draft_takes(draft))
        flags->pic = false;
    flags->features = without_some(draft, flags->features);
}
