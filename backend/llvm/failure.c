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

bool failure_has_sanitizer_report(const char *log) {
    return *log && g_regex_match_simple(": runtime error: |(?:ERROR|WARNING): \\w+Sanitizer: ", log,
                                        G_REGEX_RAW, 0);
}

bool failure_is_for_shadow_memory(const char *log) {
    return *log && g_regex_match_simple("ReserveShadowMemoryRange failed|[Ss]hadow memory range|"
                                        "Sanitizer(?::)? (?:failed to allocate|can not mmap)",
                                        log, G_REGEX_RAW, 0);
}

char *failure_find_bad_switch(const char *log) {
    return text_find(": (Unknown command line argument '.*?'(?=\\.  Try)|for the -\\S+ option: .*)",
                     log);
}

// The first frame of a sanitizer's stack that is neither its own nor a container's. With no
// symbols, an offset in the program has to do.
static char *sanitizer_frame(const char *report) {
    g_autoptr(GPtrArray) frames = text_find_all("^ +#\\d+ 0x\\w+ +(.*)", report);
    for (unsigned i = 0; i < frames->len; i++)
        if (!g_regex_match_simple("^in (?:__|operator (?:new|delete)|(?:[mc]|re)alloc |free |"
                                  "(?:mem|str)[a-z]+ |(?:\\S+ )?std::)|/llvm/(?:ADT|Support)/",
                                  frames->pdata[i], G_REGEX_RAW, 0))
            return text_find(
                "(?|^in ((?:\\(anonymous namespace\\)|[^(/])*[^(/ ])|([^/(]+\\+0x\\w+))",
                frames->pdata[i]);
    return NULL;
}

// Only its place tells one of UBSan's reports from another of the same kind.
static bool explain_sanitizer(Compiled *failure, const char *log) {
    g_autofree char *place = text_find("([^/\\s]+?)(?:(?<=\\d):\\d+)?: runtime error: ", log);
    g_autofree char *undefined = text_find(": runtime error: (.*)", log);
    g_autofree char *report = text_find("(?s)(?:ERROR|WARNING): (\\w+Sanitizer: .*)", log);
    if (undefined) {
        g_autofree char *kind = normalise(undefined);
        const char *where = place ? place : "an unknown place";
        failure->reason =
            g_strdup_printf("UndefinedBehaviorSanitizer: %s, at %s", undefined, where);
        failure->signature = g_strdup_printf("UndefinedBehaviorSanitizer: %s, at %s", kind, where);
    } else if (report) {
        g_autofree char *kind = text_find("\\A(.*?)(?: on | \\(|: 0x|$)", report);
        g_autofree char *plain = normalise(kind), *frame = sanitizer_frame(report);
        failure->reason = g_strjoin(" in ", plain, frame, NULL);
        failure->signature = g_strdup(failure->reason);
    }
    return undefined || report;
}

// The verifier runs after the pass that is to blame, which its banner names. Selection is too
// large a place, so there the opcode counts too.
static bool explain_verifier(Compiled *failure, const char *log) {
    g_autofree char *error = text_find("^\\*\\*\\* Bad machine code: (.*) \\*\\*\\*", log);
    if (!error)
        return false;
    g_autofree char *banner = text_find("^# ((?:After|Before) .*)", log);
    g_autofree char *opcode =
        text_find("^- instruction: (?:\\d+B\\s+)?(?:.*? = )?(?:[a-z-]+ )*([A-Z]\\w+)", log);
    bool is_selection = opcode && banner && strstr(banner, "Selection");
    g_autofree char *plain = normalise(error);
    failure->reason = g_strconcat("Bad machine code: ", plain, is_selection ? " in " : "",
                                  is_selection ? opcode : "", banner ? ", " : "", banner, NULL);
    failure->signature = g_strdup(failure->reason);
    return true;
}

// The text of an assertion is the same for every input, and its line changes with any patch. One
// in a header, such as that of cast<>, is told apart by its caller.
static bool explain_assertion(Compiled *failure, const char *log, const char *pass) {
    g_autofree char *condition = text_find("(Assertion [`'].*' failed)", log);
    if (!condition)
        return false;
    g_autofree char *file = text_find("([^/\\s]+):\\d+: .*Assertion [`']", log);
    g_autofree char *function =
        text_find(":\\d+: .*?(?<![\\w:~])(?!decltype)([\\w:~]*\\w)\\(.*Assertion [`']", log);
    g_autofree char *caller = file && g_str_has_suffix(file, ".h") ? top_frame(log) : NULL;
    const char *place = function ? function : file;
    g_autofree char *what = g_strconcat(condition, place ? " in " : "", place ? place : "",
                                        caller ? ", from " : "", caller, NULL);
    failure->reason = in_pass(what, pass);
    failure->signature = g_strdup(failure->reason);
    return true;
}

Compiled failure_explain(const char *target, const char *log, int status, double hung_seconds) {
    Compiled failure = {.status = COMPILE_CRASHED, .log = g_utf8_make_valid(log, -1)};
    log = failure.log;
    g_autofree char *pass = running_pass(target, log);
    if (explain_sanitizer(&failure, log) || explain_verifier(&failure, log) ||
        explain_assertion(&failure, log, pass))
        return failure;
    if ((failure.reason = failure_find_bad_switch(log))) {
        failure.status = COMPILE_DECLINED;
        return failure;
    }
    g_autofree char *fatal = text_find("(?|^LLVM ERROR: (.+)|^(.+)\\nUNREACHABLE executed)", log);
    g_autofree char *unreachable = text_find("^UNREACHABLE executed at (?:.*/)?(.+):\\d+!", log);
    if (!fatal && unreachable)
        fatal = g_strconcat("UNREACHABLE executed in ", unreachable, NULL);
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
