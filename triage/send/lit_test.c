#include "triage/send/lit_test.h"

#include "backend/command.h"
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "support/text.h"

// Code of up to this many instructions is ruled out in one line.
enum { MOST_IN_ONE_LINE = 6 };
static const char BETWEEN[] = "{{[{}[:space:]]+}}";
// lit and FileCheck take these for their own wherever they stand.
#define KEYWORD "(RUN|CHECK[\\w{}-]*|(?:RE)?DEFINE|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES):"

static char *compile_line(const Reproducer *reproducer, bool makes_object) {
    g_autofree char *command =
        command_for_ir(reproducer->backend, &reproducer->trial.flags, "-", makes_object);
    command[strlen(command) - 1] = 0;
    g_autofree char *named = backend_llc(reproducer->backend)
                                 ? text_replace("^.*? (?=-mtriple)", "llc ", command)
                                 : g_strdup(command);
    g_autofree char *escaped = text_replace("%", "%%", named);
    return g_strconcat(escaped, backend_llc(reproducer->backend) ? "< %s" : "%s", NULL);
}

static char *listing_of(const Reproducer *reproducer) {
    const Trial *trial = &reproducer->trial;
    CodegenFlags flags = trial->flags;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module =
        module_parse(context, "IR", trial->text, strlen(trial->text), &flags, NULL);
    if (!module)
        return NULL;
    g_auto(Compiled) compiled = backend_compile((Backend *)reproducer->backend, &flags, module,
                                                OUTPUT_ASSEMBLY, trial->compile_seconds);
    if (compiled.status != COMPILE_OK || !g_bytes_get_size(compiled.output))
        return NULL;
    return g_utf8_make_valid(g_bytes_get_data(compiled.output, NULL),
                             g_bytes_get_size(compiled.output));
}

// From the function's label to its end. For a fault of the data, from the first label on.
static char *body_in(const char *listing, const char *function) {
    g_autofree char *name = g_regex_escape_string(function, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?s)^(\"?%s\"?:.*?)(?:^\\.Lfunc_end|^\\s*\\.size|\\z)", name);
    char *body = text_find(pattern, listing);
    return body ? body
                : text_find("(?s)^([\\w.]+:.*?)(?:^\\s*\\.(?:ident|section\\s+\"?\\.note)|\\z)",
                            listing);
}

static bool add_one_line(GString *test, const char *body) {
    g_autofree char *block = text_find("(?s)%bb\\.0:[^\\n]*\\n(.*)", body);
    if (!block ||
        g_regex_match_simple("//|;|^\\s*\\.|:$|\\[\\[|" KEYWORD, block, G_REGEX_MULTILINE, 0))
        return false;
    g_autoptr(GPtrArray) lines = text_find_all("^[ \\t]*([^{}\\s].*?)[ \\t]*$", block);
    if (!lines->len || lines->len > MOST_IN_ONE_LINE || g_regex_match_simple("} *:", block, 0, 0))
        return false;
    g_string_append_printf(test, "; CHECK-LABEL: %.*s\n; CHECK-NOT: %%bb.0:{{.*}}",
                           (int)strcspn(body, ":") + 1, body);
    FOR_EACH_ITEM (char, line, lines)
        g_string_append_printf(test, "%s%s", BETWEEN, line);
    g_string_append_c(test, '\n');
    return true;
}

static void add_each_line(GString *test, const char *body) {
    g_autofree char *plain = text_replace("[ \\t]+", " ", body);
    g_autofree char *safe = text_replace(KEYWORD ".*", "\\1", g_strchomp(plain));
    g_auto(GStrv) lines = g_strsplit(safe, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *text = g_strstrip(*line);
        if (line == lines)
            g_string_append_printf(test, "; CHECK-LABEL: %.*s\n", (int)strcspn(text, ":") + 1,
                                   text);
        else if (!*text)
            g_string_append(test, "; CHECK-EMPTY:\n");
        else
            g_string_append_printf(test, "; CHECK-NEXT%s: %s\n",
                                   strstr(text, "{{") || strstr(text, "[[") ? "{LITERAL}" : "",
                                   text);
    }
}

static bool add_code_checks(GString *test, const Reproducer *reproducer, const char *comment) {
    g_autofree char *listing = listing_of(reproducer);
    g_autofree char *body = listing ? body_in(listing, or_empty(reproducer->result->name)) : NULL;
    if (!body)
        return false;
    g_autoptr(GString) checks = g_string_new(NULL);
    bool is_short = add_one_line(checks, body);
    if (!is_short)
        add_each_line(checks, body);
    g_autofree char *line = compile_line(reproducer, false);
    g_string_append_printf(test,
                           "; RUN: %s | %sFileCheck %%s\n\n%s"
                           "; The checks rule out today's wrong code. Once that is fixed, let\n"
                           "; utils/update_llc_test_checks.py write down the right code.\n\n%s",
                           line, is_short ? "" : "not ", comment, checks->str);
    return true;
}

static void add_crash_checks(GString *test, const Reproducer *reproducer, const char *ir,
                             const char *comment) {
    g_autofree char *object = compile_line(reproducer, true),
                    *text = compile_line(reproducer, false);
    g_string_append_printf(test, "; RUN: %s\n; RUN: %s | FileCheck %%s\n\n%s\n", object, text,
                           comment);
    g_autofree char *name = text_find("^define [^@]*@([\\w.$]+)\\(", ir);
    g_string_append_printf(test, name ? "; CHECK-LABEL: %s:\n" : "; CHECK: {{.}}%s\n",
                           or_empty(name));
}

char *lit_test_for(const Reproducer *reproducer, const char *ir, const char *title) {
    g_autofree char *words = g_strdup_printf("%s\n%s", title, or_empty(reproducer->result->reason));
    g_autofree char *lines = text_replace("^(?=.)", "; ", words);
    g_autofree char *comment = text_replace(KEYWORD, "\\1", lines);
    g_autofree char *ended = g_strconcat(g_strchomp(comment), "\n", NULL);
    g_autoptr(GString) test = g_string_new(NULL);
    if (reproducer->result->verdict == VERDICT_CRASHED)
        add_crash_checks(test, reproducer, ir, ended);
    else if (!add_code_checks(test, reproducer, ended))
        return NULL;
    // Reduced IR has such a word only in a string.
    g_autofree char *safe = text_replace(KEYWORD, "\\1\\\\3A", ir);
    g_string_append_printf(test, "\n%s", safe + strspn(safe, "\n"));
    return g_string_free(g_steal_pointer(&test), false);
}
