#include "backend/llvm/downgrade.h"

#include "backend/llvm/api.h"
#include "backend/llvm/clone.h"
#include "support/text.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>

enum { SPLAT_SINCE = 18, COMPARE_SINCE = 19 };

// Put before a pattern, it keeps matches out of strings and comments.
#define OUTSIDE_TEXT "(?:\"[^\"]*\"|;.*)(*SKIP)(*FAIL)|"
#define WORD(words) " (?:" words ")(?=[ ,)\\n])"
#define FAST_MATH "(?: (?:fast|nnan|ninf|nsz|arcp|contract|afn|reassoc))+"
// One argument of a call, with any brackets in it.
#define ARGUMENT "(?:[^,()<>]|<[^>]*>|\\((?:[^()]|\\([^()]*\\))*\\))"

// Each applies to the releases before `since`, in this order.
static const struct Rewrite {
    unsigned since;
    const char *pattern, *replacement;
} REWRITES[] = {
    {22, WORD("nocreateundeforpoison|sanitize_alloc_token"), ""},
    {22, ", target_mem\\d: \\w+", ""},
    {22, " memory\\(target_mem[^)]*\\)", ""},
    {22, "(?<= )ptrtoaddr(?= )", "ptrtoint"},
    {22, "^(declare void @llvm\\.lifetime\\.\\w+\\.p\\d+\\()", "\\1i64 immarg, "},
    {22, "( call void @llvm\\.lifetime\\.\\w+\\.p\\d+\\()", "\\1i64 -1, "},
    {22, "^(declare .*@llvm\\.masked\\.(?:load|gather)\\.[\\w.]+\\(" ARGUMENT "+)",
     "\\1, i32 immarg"},
    {22, "^(declare .*@llvm\\.masked\\.(?:store|scatter)\\.[\\w.]+\\(" ARGUMENT "+," ARGUMENT "+)",
     "\\1, i32 immarg"},
    {22,
     "( call .*@llvm\\.masked\\.(?:load|gather|store|scatter)\\.[\\w.]+\\(.*?) align "
     "(\\d+)(" ARGUMENT "+)",
     "\\1\\3, i32 \\2"},
    {21, " captures\\(none\\)", " nocapture"},
    {21, " captures\\([^)]*\\)", ""},
    {21, " memory\\([^)]*errnomem[^)]*\\)", ""},
    {21, WORD("dead_on_return"), ""},
    {21, "(@llvm\\.thread\\.pointer)\\.p0", "\\1"},
    {20, " icmp samesign ", " icmp "},
    {20, "( fptrunc| fpext)" FAST_MATH, "\\1"},
    {20, WORD("noext|nodivergencesource|coro_elide_safe|sanitize_type|sanitize_realtime\\w*"), ""},
    {20, "@llvm\\.stepvector\\.", "@llvm.experimental.stepvector."},
    {19, " range\\([^)]*\\)", ""},
    {19, " initializes\\((?:\\([^)]*\\)(?:, )?)*\\)", ""},
    {19, "(!\\{!\"branch_weights\"), !\"expected\"", "\\1"},
    {19, " inrange\\([^)]*\\)", ""},
    {19, "( getelementptr(?: inbounds)?)(?: nusw| nuw)+", "\\1"},
    {19, " trunc(?: nuw| nsw)+", " trunc"},
    {19, " uitofp nneg ", " uitofp "},
    {19, "(@llvm\\.va_(?:start|end|copy))\\.p0", "\\1"},
    {19, "@llvm\\.(vector\\.(?:reverse|splice|interleave2|deinterleave2)\\.)",
     "@llvm.experimental.\\1"},
    {18, " or disjoint ", " or "},
    {18, " zext nneg ", " zext "},
    {18, WORD("writable|dead_on_unwind|optdebug"), ""},
    {18, "(@llvm\\.stack(?:save|restore))\\.p0", "\\1"},
    {17, " nofpclass\\([^)]*\\)", ""},
    // What is left of a group whose attributes have all gone.
    {LLVM_VERSION_MAJOR, "^(attributes #\\d+ = \\{) \\}", "\\1 \"none\" }"},
};

static const struct {
    unsigned since;
    const char *names;
} NEW_INTRINSICS[] = {
    {22, "reloc\\.none"},
    {21, "modf|sincospi"},
    {20, "atan2|sincos|minimumnum|maximumnum|fake\\.use"},
    {19, "tan|asin|acos|atan|sinh|cosh|tanh|readsteadycounter"},
    {18, "exp10"},
    {17, "ldexp|frexp|vector\\.reduce\\.fm(?:in|ax)imum"},
};

struct Downgrader {
    unsigned release;
    GRegex *rewrites[G_N_ELEMENTS(REWRITES)]; // NULL where the release needs none
    GRegex *splat, *missing;
};

static GRegex *compile_outside_text(const char *pattern) {
    g_autofree char *whole = g_strconcat(OUTSIDE_TEXT, pattern, NULL);
    return text_regex(whole);
}

Downgrader *downgrader_new(unsigned release) {
    Downgrader *downgrader = g_new0(Downgrader, 1);
    downgrader->release = release;
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++)
        if (release < REWRITES[i].since)
            downgrader->rewrites[i] = compile_outside_text(REWRITES[i].pattern);
    downgrader->splat = compile_outside_text("(?<=[ (\\[])splat \\(([^()]*)\\)");
    g_autoptr(GString) missing = g_string_new("^llvm\\.(?:(*FAIL)");
    for (size_t i = 0; i < G_N_ELEMENTS(NEW_INTRINSICS); i++)
        if (release < NEW_INTRINSICS[i].since)
            g_string_append_printf(missing, "|%s", NEW_INTRINSICS[i].names);
    g_string_append(missing, ")(?:\\.|$)");
    downgrader->missing = g_regex_new(missing->str, G_REGEX_RAW, 0, NULL);
    return downgrader;
}

void downgrader_free(Downgrader *downgrader) {
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++)
        g_clear_pointer(&downgrader->rewrites[i], g_regex_unref);
    g_regex_unref(downgrader->splat);
    g_regex_unref(downgrader->missing);
    g_free(downgrader);
}

// A splat has the lanes of the last vector type before it.
static gboolean expand_splat(const GMatchInfo *match, GString *result, G_GNUC_UNUSED void *data) {
    g_autofree char *element = g_match_info_fetch(match, 1);
    unsigned long lanes = 0;
    for (size_t i = result->len; i-- > 0 && !lanes;)
        if (result->str[i] == '<')
            lanes = strtoul(result->str + i + 1, NULL, 10);
    for (unsigned long lane = 0; lane < lanes; lane++)
        g_string_append_printf(result, "%s%s", lane ? ", " : "<", element);
    g_string_append_c(result, '>');
    return false;
}

// cmp(a, b) is (a > b) - (a < b).
static void expand_compare(LLVMBuilderRef builder, LLVMValueRef call, bool is_signed) {
    LLVMValueRef a = LLVMGetOperand(call, 0), b = LLVMGetOperand(call, 1);
    LLVMIntPredicate greater = is_signed ? LLVMIntSGT : LLVMIntUGT;
    LLVMPositionBuilderBefore(builder, call);
    LLVMValueRef above =
        LLVMBuildZExt(builder, LLVMBuildICmp(builder, greater, a, b, ""), LLVMTypeOf(call), "");
    LLVMValueRef below =
        LLVMBuildZExt(builder, LLVMBuildICmp(builder, greater, b, a, ""), LLVMTypeOf(call), "");
    LLVMReplaceAllUsesWith(call, LLVMBuildSub(builder, above, below, ""));
    LLVMInstructionEraseFromParent(call);
}

static void expand_compares(LLVMModuleRef module) {
    g_auto(LLVMBuilderRef) builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        bool is_signed = g_str_has_prefix(llvm_name(f), "llvm.scmp.");
        if (is_signed || g_str_has_prefix(llvm_name(f), "llvm.ucmp."))
            while (LLVMGetFirstUse(f))
                expand_compare(builder, LLVMGetUser(LLVMGetFirstUse(f)), is_signed);
    }
}

static char *print_for_release(LLVMModuleRef module, unsigned release) {
    g_auto(LLVMModuleRef) copy = release < LLVM_VERSION_MAJOR ? module_clone(module) : NULL;
    if (copy)
        LLVMStripModuleDebugInfo(copy);
    if (copy && release < COMPARE_SINCE)
        expand_compares(copy);
    g_autoptr(LLVMMessage) text = LLVMPrintModuleToString(copy ? copy : module);
    return g_strdup(text);
}

char *downgrade(const Downgrader *downgrader, LLVMModuleRef module) {
    char *text = print_for_release(module, downgrader->release);
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++) {
        if (!downgrader->rewrites[i])
            continue;
        g_autofree char *before = text;
        text = g_regex_replace(downgrader->rewrites[i], before, -1, 0, REWRITES[i].replacement, 0,
                               NULL);
        if (!text)
            text = g_steal_pointer(&before); // past PCRE's limits: llc will decline it
    }
    if (downgrader->release >= SPLAT_SINCE)
        return text;
    g_autofree char *before = text;
    text = g_regex_replace_eval(downgrader->splat, before, -1, 0, 0, expand_splat, NULL, NULL);
    return text ? text : g_steal_pointer(&before);
}

const char *downgrade_missing_intrinsic(const Downgrader *downgrader, LLVMModuleRef module) {
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (LLVMGetFirstUse(f) && g_regex_match(downgrader->missing, llvm_name(f), 0, NULL))
            return llvm_name(f);
    return NULL;
}

const char *downgrade_called_intrinsic(LLVMModuleRef module, GBytes *output) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(output, &size);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f && size; f = LLVMGetNextFunction(f))
        if (LLVMGetIntrinsicID(f) && memmem(bytes, size, llvm_name(f), strlen(llvm_name(f))))
            return llvm_name(f);
    return NULL;
}
