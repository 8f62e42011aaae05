#include "backend/switches.h"

#include "backend/llvm/api.h"

// These change what llc prints, or where, and leave the code as it is.
static const char ONLY_PRINTS[] =
    "^(?:o|filetype|debug|debug-only|debug-pass.*|stats.*|save-stats|info-output-file|time-.*|"
    "print-.*|filter-print-funcs|pass-remarks.*|view-.*|dot-.*|show-mc-.*|asm-verbose|"
    "asm-show-inst|help.*|version)$";

// With a number for its value, an option that takes a file would still reach one of that name.
static const char NAMES_A_FILE[] =
    "^load$|^x$|^I$|^passes$|^basic-block-sections$|plugin|exec-on|workload|abilist|channel|"
    "(?:^|-)(?:files?|filename|path|dir|directory|output|prefix|list|summary|summaries|replay|"
    "profile|dump|dot|dotcfg|view|viewbfi|save|export|import|assembler|root)(?:-|$)";
// Of the names above, those that are about code.
static const char NOT_A_FILE[] = "save-restore";

// Any other value but a number or a truth value may be a path.
static const char TAKES_A_WORD[] =
    "^(?:mattr|mhvx|relocation-model|code-model|fp-contract|float-abi|frame-pointer|"
    "denormal-fp-math(?:-f32)?|exception-model|thread-model|debugger-tune|regalloc|pre-RA-sched|"
    "misched|misched-(?:pre|post)ra-direction|split-spill-mode|break-anti-dependencies|"
    "window-sched|amdgpu-atomic-optimizer-strategy)$";

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static char *name_of(const char *word) {
    word += strspn(word, "-");
    return g_strndup(word, strcspn(word, "="));
}

char **switches_split(const char *switches) {
    return g_strsplit(switches ? switches : "", " ", -1);
}

const char *switches_value(const char *switches, const char *name) {
    g_auto(GStrv) words = switches_split(switches);
    const char *value = NULL;
    for (char **word = words; *word; word++) {
        g_autofree char *own = name_of(*word);
        const char *equals = strchr(*word, '=');
        if (g_str_equal(own, name))
            value = g_intern_string(equals ? equals + 1 : "");
    }
    return value;
}

const char *switches_without(const char *switches, const char *others) {
    g_auto(GStrv) words = switches_split(switches);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *name = name_of(*word);
        if (!switches_value(others, name))
            g_string_append_printf(kept, "%s%s", kept->len ? " " : "", *word);
    }
    return kept->len ? g_intern_string(kept->str) : NULL;
}

const char *switches_join(const char *earlier, const char *later) {
    if (!later || !*later)
        return earlier;
    earlier = switches_without(earlier, later);
    g_autofree char *both = earlier ? g_strjoin(" ", earlier, later, NULL) : g_strdup(later);
    return g_intern_string(both);
}

static bool is_safe(const char *word, const char *name) {
    if (matches(TAKES_A_WORD, name))
        return matches("^--?[\\w-]+(?:=[\\w+,.-]+)?$", word);
    return matches("^--?\\w[\\w-]*(?:=(?i:true|false|-?(?:0x[0-9a-f]+|[0-9]+(?:\\.[0-9]+)?)))?$",
                   word) &&
           (!matches(NAMES_A_FILE, name) || matches(NOT_A_FILE, name));
}

void switches_add_untrusted(CodegenFlags *flags, const char *word) {
    g_autofree char *name = name_of(word);
    if (matches(ONLY_PRINTS, name))
        return;
    // With one dash, two spellings of a switch are one.
    g_autofree char *plain = g_strdup(word + g_str_has_prefix(word, "--"));
    const char **list = is_safe(word, name) ? &flags->switches : &flags->withheld;
    for (char *c = plain; *c; c++)
        *c = g_ascii_isgraph(*c) ? *c : '?';
    *list = switches_join(*list, plain);
}

static bool is_on(const char *switches, const char *name) {
    const char *value = switches_value(switches, name);
    return value && !g_str_equal(value, "0") && g_ascii_strcasecmp(value, "false") != 0;
}

const char *switches_find_unmodelled(const char *switches) {
    static const char *const NAMES[] = {"enable-ipra", "enable-stackovf-sanitizer",
                                        "enable-hexagon-vector-print",
                                        "hexagon-disable-args-min-alignment"};
    for (size_t i = 0; switches && i < G_N_ELEMENTS(NAMES); i++)
        if (is_on(switches, NAMES[i]))
            return NAMES[i];
    return NULL;
}

static LLVMFastMathFlags float_freedoms(const char *switches) {
    static const struct {
        const char *name;
        LLVMFastMathFlags freedoms;
    } OPTIONS[] = {
        {"enable-no-nans-fp-math", LLVMFastMathNoNaNs},
        {"enable-no-infs-fp-math", LLVMFastMathNoInfs},
        {"enable-no-signed-zeros-fp-math", LLVMFastMathNoSignedZeros},
        {"enable-approx-func-fp-math", LLVMFastMathApproxFunc},
        {"enable-unsafe-fp-math", LLVMFastMathAll & ~(LLVMFastMathNoNaNs | LLVMFastMathNoInfs)},
    };
    bool contracts = g_strcmp0(switches_value(switches, "fp-contract"), "fast") == 0;
    LLVMFastMathFlags freedoms = contracts ? LLVMFastMathAllowContract : LLVMFastMathNone;
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++)
        freedoms |= is_on(switches, OPTIONS[i].name) ? OPTIONS[i].freedoms : LLVMFastMathNone;
    return freedoms;
}

// As in llc, a function's own mode stands.
static void set_denormal_mode(const char *switches, const char *key, LLVMValueRef function) {
    const char *mode = switches_value(switches, key);
    if (!mode || llvm_function_attribute(function, key))
        return;
    g_autofree char *both = g_strjoin(",", mode, mode, NULL);
    LLVMAddTargetDependentFunctionAttr(function, key, both);
}

void switches_relax_floats(const char *switches, LLVMValueRef function) {
    if (!switches || !strstr(switches, "fp-"))
        return;
    set_denormal_mode(switches, "denormal-fp-math", function);
    set_denormal_mode(switches, "denormal-fp-math-f32", function);
    LLVMFastMathFlags freedoms = float_freedoms(switches);
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b))
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i))
            if (LLVMCanValueUseFastMathFlags(i))
                LLVMSetFastMathFlags(i, LLVMGetFastMathFlags(i) | freedoms);
}
