// Removes attributes, linkage and the like.
#include "reducers/pass.h"

// Promises and hints, each of which can go by itself.
static const char SEPARATE[] =
    " (?:noundef|nonnull|noalias|nofree|readonly|readnone|writeonly|writable|returned|"
    "dead_on_unwind|dead_on_return|dso_local|local_unnamed_addr|unnamed_addr|hidden|protected|"
    "internal|private|linkonce_odr|weak_odr|common|(?:captures|range|nofpclass|dereferenceable|"
    "dereferenceable_or_null)\\([^()]*\\)|initializes\\([^a-z]*\\))(?=[ ,)])|"
    ", (?:section \"[^\"]*\"|comdat(?:\\([^)]*\\))?)|^module asm .*\\n";

// A caller and its callee must agree on these, so each goes everywhere at once.
static const char *const AGREED[] = {"signext", "zeroext", "inreg", "fastcc", "coldcc"};

void drop_attributes(Draft *draft) {
    // The members of a group. Those of an intrinsic would come back.
    draft_rewrite(draft,
                  "(?:^attributes #\\d+ = \\{(?! nocallback)|\\G(?!\\A))\\K "
                  "(?:\"[^\"]*\"(?:=\"[^\"]*\")?|\\w+(?:=\\d+|\\([^)]*\\))?)",
                  "");
    draft_rewrite_all(draft, "^(attributes #\\d+ = \\{) \\}", "\\1 nounwind }");
    draft_rewrite(draft, "^(?!declare .*@llvm\\.|attributes ).*\\K #\\d+\\b", "");
    draft_rewrite(draft, SEPARATE, "");
    for (size_t i = 0; i < G_N_ELEMENTS(AGREED); i++) {
        g_autofree char *pattern = g_strconcat(" ", AGREED[i], "\\b", NULL);
        if (g_regex_match_simple(pattern, draft->text, G_REGEX_RAW, 0) && draft_takes(draft))
            draft_rewrite_all(draft, pattern, "");
    }
}
