#include "support/c_tokens.h"

#include "support/text.h"

#define COMMENT "//(?:\\\\\\r?\\n|.)*+|/\\*(?s:.*?)\\*/"
#define LITERAL "\"(?:\\\\.|[^\"\\\\\\n])*+\"|'(?:\\\\.|[^'\\\\\\n])*+'|\\d[\\w.']*"
#define MARK "<<=?|>>=?|->|\\+\\+|--|&&|\\|\\||::|[-+*/%&|^<>=!]=|\\S"

GPtrArray *c_tokens(const char *text) {
    return text_find_all("(?:" COMMENT ")(*SKIP)(*FAIL)|(" LITERAL "|\\w+|" MARK ")", text);
}
