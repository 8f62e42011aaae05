#include "backend/llvm/failure.h"

#include "support/child.h"
#include "support/text.h"

#include <sys/wait.h>

// The MC layer's complaints about code that the backend itself made.
static const char BAD_CODE[] =
    "packet|^register (?:pair )?`|read-only register|^Instruction (?:is marked|can only)|"
    "^Branches cannot|out of range|[Uu]ndefined temporary symbol";

// An error's message, without a place that LLVM does not know, or the function and its type.
static const char DIAGNOSTIC[] = "error: (?:.*: error: )?(?:<(?:unknown|inline asm)>[:\\d]* )?"
                                 "(?:(?:\\S.*?:\\d+:\\d+: )?in function .*?\\): )?(.+)";

// Frames that report a failure, and frames of the C and C++ runtimes.
static const char NOT_THE_CAUSE[] =
    "^(?!llvm::|\\(anonymous)|^llvm::(?:sys::|report_|reportFatal|llvm_unreachable)";

// What varies from one input to the next, and what stands for it.
static const char *const VARYING[][2] = {
    {"^Cannot select: (?:0x\\w+|t\\d+): (\\S+ = [\\w:]+).*", "Cannot select: \\1"},
    {" in function:? .*", ""},
    {"`[^']*'|'[^']*'|\"[^\"]*\"", "'_'"},
    {"(?<![\\w.])-?(?:0x[[:xdigit:]]+|\\d+)\\b", "N"},
    {"\\.L\\w+", ".L_"},
};

static char *normalise(const char *message) {
    char *text = g_strdup(message);
    for (size_t i = 0; i < G_N_ELEMENTS(VARYING); i++) {
        g_autofree char *before = text;
        text = text_replace(VARYING[i][0], VARYING[i][1], before);
    }
    return text;
}

// A frame is "4  libLLVM.so 0x7f91 llvm::EVT::isVector() const + 4", perhaps with no name.
static char *top_frame(const char *log) {
    g_autofree char *last = g_strdup_printf("^(%d) +\\S+ +0x", MAX_STACK_FRAMES - 1);
    g_autofree char *overflow = text_find(last, log);
    if (overflow)
        return g_strdup("a deep recursion");
    g_autoptr(GPtrArray) names = text_find_all(
        "^ *#?\\d+ +(?:\\S+ +)?0x\\w+ ((?:\\(anonymous namespace\\))?[^(\\n]+)\\(", log);
    for (unsigned i = 0; i < names->len; i++)
        if (!g_regex_match_simple(NOT_THE_CAUSE, names->pdata[i], G_REGEX_RAW, 0))
            return g_strdup(names->pdata[i]);
    return NULL;
}

static char *describe_death(const char *log, int status) {
    if (!WIFSIGNALED(status))
        return wait_status_describe(status);
    g_autofree char *frame = top_frame(log);
    return g_strdup_printf("signal %d%s%s", WTERMSIG(status), frame ? " in " : "",
                           frame ? frame : "");
}

// The pass that was running, or NULL. Of LLVM's own, only R600's selection has no name.
static char *running_pass(const char *target, const char *log) {
    g_autofree char *pass = text_find("(?s).*Running pass '([^\\n]*?)' on ", log);
    if (pass && g_str_has_prefix(pass, "Unnamed pass"))
        return g_str_equal(target, "r600") ? g_strdup("R600 instruction selection") : NULL;
    return g_steal_pointer(&pass);
}

static char *in_pass(const char *what, const char *pass) {
    return g_strjoin(", ", what, pass, NULL);
}

Compiled failure_explain(const char *target, const char *log, int status, double hung_seconds) {
    Compiled failure = {.status = COMPILE_CRASHED, .log = g_utf8_make_valid(log, -1)};
    log = failure.log;
    g_autofree char *pass = running_pass(target, log);
    g_autofree char *fatal = text_find("(?|^LLVM ERROR: (.+)|(Assertion `.*)' failed|"
                                       "^(.+)\\nUNREACHABLE executed)",
                                       log);
    g_autofree char *diagnostic = text_find(DIAGNOSTIC, log);
    bool is_in_asm = strstr(log, "<inline asm>");
    // A backend may go on after a diagnostic, and then die. Only we send SIGKILL, as we stop it.
    bool has_died = WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL;
    if (hung_seconds > 0) {
        g_autofree char *what = g_strdup_printf("no result after %g s", hung_seconds);
        failure.reason = in_pass(what, pass);
        failure.signature = in_pass("hang", pass);
    } else if (fatal) {
        g_autofree char *message = normalise(fatal);
        bool selection = g_str_has_prefix(fatal, "Cannot select");
        failure.reason = selection ? g_strdup(message) : in_pass(fatal, pass);
        failure.signature = selection ? g_strdup(message) : in_pass(message, pass);
    } else if (diagnostic && !is_in_asm && g_regex_match_simple(BAD_CODE, diagnostic, 0, 0)) {
        failure.reason = g_strdup(diagnostic);
        failure.signature = normalise(diagnostic);
    } else if (diagnostic && !has_died) {
        failure.status = COMPILE_DECLINED;
        failure.reason = g_strconcat(is_in_asm ? "inline assembly: " : "", diagnostic, NULL);
    } else {
        g_autofree char *death = describe_death(log, status);
        failure.reason = in_pass(death, pass);
        failure.signature = g_strdup(failure.reason);
    }
    return failure;
}
