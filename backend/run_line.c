#include "backend/run_line.h"

static const char MARK[] = "RUN:";

static CodegenFlags flags_of(const char *command) {
    CodegenFlags flags = {0};
    g_autoptr(GRegex) option =
        g_regex_new("\\s--?(march|mtriple|mcpu|mattr)[= ]['\"]?([-+,.\\w]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(option, command, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1), *value = g_match_info_fetch(match, 2);
        g_autofree char *joined =
            flags.features ? g_strjoin(",", flags.features, value, NULL) : NULL;
        if (g_str_equal(name, "mattr"))
            flags.features = g_intern_string(joined ? joined : value);
        else if (g_str_equal(name, "mcpu"))
            flags.cpu = g_intern_string(value);
        else if (g_str_equal(name, "mtriple") || !flags.triple)
            flags.triple = g_intern_string(value);
    }
    return flags;
}

static bool adopt(const char *line, CodegenFlags *flags) {
    g_auto(GStrv) commands = g_strsplit(line, "|", -1);
    for (char **command = commands; *command; command++) {
        if (!g_regex_match_simple("(^|\\s)llc\\s", *command, G_REGEX_RAW, 0))
            continue;
        CodegenFlags own = flags_of(*command);
        const char *asked = flags->target ? flags->target : flags->triple;
        const char *target = own.triple ? codegen_target_of(own.triple) : NULL;
        if (own.triple && (!target || (asked && target != codegen_target_of(asked))))
            continue;
        // An architecture alone leaves the rest of the triple to the module.
        if (own.triple && !strchr(own.triple, '-'))
            flags->target = flags->target ? flags->target : target;
        else if (!flags->triple)
            flags->triple = own.triple;
        flags->cpu = flags->cpu ? flags->cpu : own.cpu;
        flags->features = flags->features ? flags->features : own.features;
        return true;
    }
    return false;
}

void run_line_flags(const char *text, CodegenFlags *flags) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = strstr(text, MARK); at; at = strstr(at, MARK)) {
        const char *start = at + strlen(MARK);
        at = strchrnul(start, '\n');
        g_string_append_len(line, start, at - start);
        if (g_str_has_suffix(line->str, "\\")) {
            g_string_truncate(line, line->len - 1);
            continue;
        }
        if (adopt(line->str, flags))
            return;
        g_string_truncate(line, 0);
    }
}
