#include "backend/build.h"

#include "backend/switches.h"

enum { LEVELS = 4, SIZE_LEVEL = 2 };

// The numbered levels, and then those for size.
static const char *const LEVEL_NAMES[] = {"0", "1", "2", "3", "s", "z"};

static void clear_build(void *data) {
    Build *build = data;
    g_free(build->path);
    g_clear_pointer(&build->contents, g_bytes_unref);
    g_strfreev(build->c_arguments);
}

GArray *builds_new(void) {
    GArray *builds = g_array_new(false, false, sizeof(Build));
    g_array_set_clear_func(builds, clear_build);
    return builds;
}

CodegenFlags flags_under(CodegenFlags own, const GivenFlags *given) {
    CodegenFlags flags = given->flags;
    bool is_same_target =
        !flags.target || (own.triple && !g_strcmp0(codegen_target_of(own.triple), flags.target));
    if (!flags.triple && !flags.target)
        flags.target = own.target;
    flags.triple = flags.triple || !is_same_target ? flags.triple : own.triple;
    flags.cpu = flags.cpu ? flags.cpu : own.cpu;
    flags.features = flags.features ? flags.features : own.features;
    flags.level = given->has_level ? flags.level : own.level;
    flags.size = given->has_level ? flags.size : own.size;
    flags.pic = given->has_relocation ? flags.pic : own.pic;
    flags.withheld = switches_without(own.withheld, flags.switches);
    flags.switches = switches_join(own.switches, flags.switches);
    return flags;
}

bool flags_read_level(CodegenFlags *flags, const char *level) {
    for (unsigned i = 0; i < G_N_ELEMENTS(LEVEL_NAMES); i++) {
        if (!g_str_equal(level, LEVEL_NAMES[i]))
            continue;
        flags->level = i < LEVELS ? i : SIZE_LEVEL;
        flags->size = i < LEVELS ? 0 : i - LEVELS + 1;
        return true;
    }
    return false;
}

const char *flags_level_name(const CodegenFlags *flags) {
    bool is_for_size = flags->size && flags->level == SIZE_LEVEL;
    return LEVEL_NAMES[is_for_size ? LEVELS + flags->size - 1 : flags->level];
}

char **flags_arguments(const CodegenFlags *flags) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    const char *const named[][2] = {{"-mtriple=", flags->triple},
                                    {"-mcpu=", flags->cpu},
                                    {"-mattr=", flags->features},
                                    {"-O", flags_level_name(flags)},
                                    {"-relocation-model=", flags->pic ? "pic" : NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        g_autofree char *word = g_strconcat(named[i][0], named[i][1], NULL);
        if (named[i][1] && *named[i][1])
            g_strv_builder_add(words, word);
    }
    g_auto(GStrv) switches = switches_split(switches_join(flags->withheld, flags->switches));
    for (char **word = switches; *word; word++)
        g_strv_builder_add_many(words, "-mllvm", *word, NULL);
    return g_strv_builder_end(words);
}

char *flags_text(const CodegenFlags *flags) {
    g_auto(GStrv) words = flags_arguments(flags);
    return g_strjoinv(" ", words);
}
