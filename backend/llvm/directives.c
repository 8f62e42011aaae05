#include "backend/llvm/directives.h"

#include "backend/llvm/api.h"

// Macros and repeats can join a directive's name from pieces.
#define UNSAFE "\\.(?:incbin|include|macro|irpc?|rept?)\\b"
#define START_OF_UNSAFE "\\.(?:[imr][a-z]*)?"
#define NEW_WORD "(?<![\\w.])"

static const char IN_TEXT[] = NEW_WORD UNSAFE;
// Inline assembly can do so too: $ puts in an operand, which may be a global's name, or nothing.
static const char IN_TEMPLATE[] = UNSAFE "|" START_OF_UNSAFE "\\$";
static const char IN_NAME[] = NEW_WORD "(?:" UNSAFE "|" START_OF_UNSAFE "$)";

// The first match stays in `*found`.
static void search(char **found, const char *pattern, const char *text, size_t length) {
    if (*found || !length || !memchr(text, '.', length))
        return;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match_full(regex, text, (gssize)length, 0, 0, &match, NULL))
        *found = g_match_info_fetch(match, 0);
}

// Whether there is any.
static bool search_inline_assembly(char **found, LLVMModuleRef module) {
    bool has_any = false;
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b))
            for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i)) {
                // Every kind of call has its callee last.
                int count = LLVMGetNumOperands(i);
                LLVMValueRef callee = count ? LLVMGetOperand(i, count - 1) : NULL;
                if (!LLVMIsAInlineAsm(callee))
                    continue;
                size_t length = 0;
                const char *text = LLVMGetInlineAsmAsmString(callee, &length);
                search(found, IN_TEMPLATE, text, length);
                has_any = true;
            }
    return has_any;
}

static void search_names(char **found, LLVMModuleRef module) {
    static const struct {
        LLVMValueRef (*first)(LLVMModuleRef), (*next)(LLVMValueRef);
    } KINDS[] = {{LLVMGetFirstGlobal, LLVMGetNextGlobal},
                 {LLVMGetFirstFunction, LLVMGetNextFunction},
                 {LLVMGetFirstGlobalAlias, LLVMGetNextGlobalAlias},
                 {LLVMGetFirstGlobalIFunc, LLVMGetNextGlobalIFunc}};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        for (LLVMValueRef g = KINDS[i].first(module); g; g = KINDS[i].next(g)) {
            size_t length = 0;
            const char *name = LLVMGetValueName2(g, &length);
            search(found, IN_NAME, name, length);
        }
}

char *directives_find_unsafe(LLVMModuleRef module) {
    char *found = NULL;
    size_t length = 0;
    const char *text = LLVMGetModuleInlineAsm(module, &length);
    search(&found, IN_TEXT, text, length);
    if (search_inline_assembly(&found, module))
        search_names(&found, module);
    return found;
}
