#include "backend/llvm/verifier.h"

#include "backend/llvm/api.h"
#include "support/error.h"

#include <llvm-c/Analysis.h>

enum { MAX_QUOTED_LINES = 4 };

static LLVMValueRef first_broken_function(LLVMModuleRef module) {
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f) && LLVMVerifyFunction(f, LLVMReturnStatusAction))
            return f;
    return NULL;
}

// Where `text` is first found in `source` from `start` on, after `prefix` (a pattern); or -1.
static int search(const char *source, int start, const char *prefix, const char *text) {
    g_autofree char *escaped = g_regex_escape_string(text, -1);
    g_autofree char *pattern = g_strconcat(prefix, escaped, "(?![\\w.])", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int found = -1;
    if (regex && g_regex_match_full(regex, source, -1, MAX(start, 0), 0, &match, NULL))
        g_match_info_fetch_pos(match, 0, &found, NULL);
    return found;
}

// The verifier gives no position, but it quotes the instruction or global at fault.
static unsigned find_line(LLVMModuleRef module, const char *source, const char *quoted) {
    LLVMValueRef function = first_broken_function(module);
    int start = function ? search(source, 0, "^[ \\t]*define .*@\"?", llvm_name(function)) : -1;
    g_auto(GStrv) sides = g_strsplit(quoted ? quoted : "", " = ", 2);
    int found = -1;
    if (sides[0] && *g_strstrip(sides[0])) {
        const char *global = strrchr(sides[0], '@');
        found = search(source, start, "^[ \\t]*", sides[0]);
        if (found < 0 && !function && global)
            found = search(source, 0, "", global);
    }
    found = found < 0 ? start : found;
    unsigned line = found >= 0;
    for (int i = 0; i < found; i++)
        line += source[i] == '\n';
    return line;
}

bool verifier_accepts(LLVMModuleRef module, const char *name, const char *source, GError **error) {
    g_autoptr(LLVMMessage) message = NULL;
    if (!LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
        return true;
    g_autofree char *valid = g_utf8_make_valid(g_strchomp(message), -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", MAX_QUOTED_LINES + 1);
    if (g_strv_length(lines) > MAX_QUOTED_LINES)
        g_clear_pointer(&lines[MAX_QUOTED_LINES], g_free);
    g_autofree char *cause = g_strjoinv("\n", lines);
    unsigned line = find_line(module, source, lines[0] ? lines[1] : NULL);
    return line ? fail(error, "%s:%u: invalid IR: %s", name, line, cause)
                : fail(error, "%s: invalid IR: %s", name, cause);
}
