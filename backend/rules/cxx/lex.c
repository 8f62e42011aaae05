#include "backend/rules/cxx/cxx.h"

enum { MAX_TOKENS = 5000 };

// Longest first. Any other character is a mark by itself.
static const char *const MARKS[] = {
    "<<=", ">>=", "->", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
    "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};

static const struct {
    const char *word, *mark;
} ALTERNATIVE_TOKENS[] = {
    {"and", "&&"},    {"or", "||"},    {"not", "!"},     {"not_eq", "!="},
    {"bitand", "&"},  {"bitor", "|"},  {"xor", "^"},     {"compl", "~"},
    {"and_eq", "&="}, {"or_eq", "|="}, {"xor_eq", "^="},
};

// Keywords outside the subset that could be taken for the name of a type, a value or a function.
static const char *const UNREAD_KEYWORDS[] = {
    "alignof", "asm",     "case",  "co_await", "co_return", "co_yield",     "decltype", "delete",
    "do",      "extern",  "for",   "goto",     "new",       "sizeof",       "static",   "switch",
    "throw",   "typedef", "using", "volatile", "while",     "thread_local", NULL};

// Compilers differ on a trigraph, on blanks after a line's last backslash, and on a carriage return
// by itself. The last line is joined to whatever TableGen writes next.
static const char UNPORTABLE[] =
    "\\?\\?[=/'()!<>-]|\\\\[ \\t\\f\\x0b]+\\r?\\n|\\r(?!\\n)|\\\\\\s*\\z";

// `long` is as on 64-bit Linux and macOS. Plain `char` is left out: its sign depends on the host.
static const struct NamedType {
    const char *words;
    IntegerType type;
} INTEGER_TYPES[] = {
    {"unsigned long long int", {64, false}},
    {"unsigned long long", {64, false}},
    {"unsigned long int", {64, false}},
    {"unsigned long", {64, false}},
    {"unsigned int", {32, false}},
    {"unsigned short", {16, false}},
    {"unsigned char", {8, false}},
    {"unsigned", {32, false}},
    {"long long int", {64, true}},
    {"long long", {64, true}},
    {"long int", {64, true}},
    {"long", {64, true}},
    {"signed int", {32, true}},
    {"signed short", {16, true}},
    {"signed char", {8, true}},
    {"signed", {32, true}},
    {"int", {32, true}},
    {"short", {16, true}},
    {"bool", {1, false}},
    {"size_t", {64, false}},
    {"int8_t", {8, true}},
    {"int16_t", {16, true}},
    {"int32_t", {32, true}},
    {"int64_t", {64, true}},
    {"uint8_t", {8, false}},
    {"uint16_t", {16, false}},
    {"uint32_t", {32, false}},
    {"uint64_t", {64, false}},
};

static const char *skip_blanks(const char *at) {
    for (;;) {
        if (g_ascii_isspace(*at))
            at++;
        else if (g_str_has_prefix(at, "//"))
            at += strcspn(at, "\r\n");
        else if (g_str_has_prefix(at, "/*") && strstr(at + 2, "*/"))
            at = strstr(at + 2, "*/") + 2;
        else
            return at;
    }
}

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static const char *end_of_token(const char *at, TokenKind *kind) {
    const char *end = at + 1;
    if (g_ascii_isdigit(*at)) {
        *kind = TOKEN_NUMBER;
        while (is_word_character(*end) || *end == '.' ||
               (*end == '\'' && is_word_character(end[1])))
            end++;
    } else if (is_word_character(*at)) {
        *kind = TOKEN_NAME;
        while (is_word_character(*end) || g_str_has_prefix(end, "::"))
            end += *end == ':' ? 2 : 1;
    } else if (*at == '"' || *at == '\'') {
        *kind = TOKEN_STRING;
        while (*end && *end != *at)
            end += *end == '\\' && end[1] ? 2 : 1;
        end += *end != 0;
    } else {
        *kind = TOKEN_MARK;
        for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++)
            if (g_str_has_prefix(at, MARKS[i]))
                return at + strlen(MARKS[i]);
    }
    return end;
}

// A backslash joins the next line to its own, in a comment or a token too.
static const char *join_lines(Arena *arena, const char *text) {
    g_autoptr(GString) joined = g_string_new(NULL);
    while (*text) {
        if (g_str_has_prefix(text, "\\\n") || g_str_has_prefix(text, "\\\r\n"))
            text = strchr(text, '\n') + 1;
        else
            g_string_append_c(joined, *text++);
    }
    return arena_printf(arena, "%s", joined->str);
}

// What keeps a token, and so all that follows it, from being read; or NULL.
static const char *obstacle_at(Arena *arena, const Token *token, const char *rest) {
    if (token->text[0] == '#' || (token->text[0] == '%' && *rest == ':'))
        return "a preprocessor line";
    if (token->kind == TOKEN_NAME && *rest == '"')
        return "a string with a prefix";
    if (g_strv_contains(UNREAD_KEYWORDS, token->text))
        return arena_printf(arena, "the code from '%s' on", token->text);
    return NULL;
}

static Token token_of(Arena *arena, TokenKind kind, const char *at, const char *end) {
    Token token = {kind,
                   .is_qualified = g_str_has_prefix(at, "llvm::") || g_str_has_prefix(at, "std::")};
    if (token.is_qualified)
        at = strchr(at, ':') + 2;
    token.text = memcpy(arena_alloc(arena, end - at + 1), at, end - at);
    for (size_t i = 0; i < G_N_ELEMENTS(ALTERNATIVE_TOKENS); i++)
        if (g_str_equal(token.text, ALTERNATIVE_TOKENS[i].word))
            return (Token){TOKEN_MARK, .text = ALTERNATIVE_TOKENS[i].mark};
    return token;
}

const Token *cxx_tokens(Arena *arena, const char *text) {
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    Token last = {TOKEN_END, .text = ""};
    if (strpbrk(text, "\\\r") || strstr(text, "??")) {
        if (g_regex_match_simple(UNPORTABLE, text, G_REGEX_RAW, 0))
            last.obstacle = "a trigraph, backslash or line end that compilers read differently";
        text = join_lines(arena, text);
    }
    for (const char *at = skip_blanks(text); *at && !last.obstacle; at = skip_blanks(at)) {
        TokenKind kind;
        const char *end = end_of_token(at, &kind);
        Token token = token_of(arena, kind, at, end);
        last.obstacle =
            tokens->len < MAX_TOKENS ? obstacle_at(arena, &token, end) : "the rest of a long text";
        if (!last.obstacle)
            g_array_append_val(tokens, token);
        at = end;
    }
    g_array_append_val(tokens, last);
    return arena_copy(arena, tokens->data, tokens->len * sizeof(Token));
}

const Token *cxx_peek(const Compiler *compiler, unsigned ahead) {
    static const Token END = {TOKEN_END, .text = ""};
    const Token *token = compiler->stuck ? &END : &compiler->tokens[compiler->position];
    for (; ahead && token->kind != TOKEN_END; ahead--)
        token++;
    return token;
}

bool cxx_at(const Compiler *compiler, unsigned ahead, const char *text) {
    return g_str_equal(cxx_peek(compiler, ahead)->text, text);
}

bool cxx_accept(Compiler *compiler, const char *text) {
    bool there = cxx_at(compiler, 0, text);
    compiler->position += there;
    return there;
}

void cxx_expect(Compiler *compiler, const char *text) {
    if (!cxx_accept(compiler, text))
        cxx_give_up(compiler);
}

const char *cxx_next(Compiler *compiler) {
    const Token *token = cxx_peek(compiler, 0);
    if (token->kind == TOKEN_END)
        cxx_give_up(compiler);
    else
        compiler->position++;
    return token->text;
}

CxxValue cxx_give_up(Compiler *compiler) {
    const Token *token = cxx_peek(compiler, 0);
    if (!compiler->stuck)
        compiler->stuck = token->kind == TOKEN_END
                              ? (token->obstacle ? token->obstacle : "its end")
                              : arena_printf(compiler->arena, "the code from '%s' on", token->text);
    return cxx_unread(compiler->stuck);
}

const char *cxx_text_since(const Compiler *compiler, unsigned start) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = start; i < compiler->position; i++)
        g_string_append(text, compiler->tokens[i].text);
    return arena_printf(compiler->arena, "%s", text->str);
}

// How many tokens spell `words`, or 0 if those ahead do not.
static unsigned spelled_by(const Compiler *compiler, const char *words) {
    for (unsigned count = 0;; count++) {
        const char *text = cxx_peek(compiler, count)->text;
        size_t length = strcspn(words, " ");
        if (strlen(text) != length || strncmp(text, words, length) != 0)
            return 0;
        if (!words[length])
            return count + 1;
        words += length + 1;
    }
}

bool cxx_is_identifier(const Token *token) {
    bool is_type = g_str_equal(token->text, "const");
    for (size_t i = 0; i < G_N_ELEMENTS(INTEGER_TYPES); i++)
        is_type |= g_str_equal(token->text, INTEGER_TYPES[i].words);
    return token->kind == TOKEN_NAME && !is_type;
}

IntegerType cxx_integer_type(Compiler *compiler) {
    for (size_t i = 0; i < G_N_ELEMENTS(INTEGER_TYPES); i++) {
        unsigned count = spelled_by(compiler, INTEGER_TYPES[i].words);
        compiler->position += count;
        if (count)
            return INTEGER_TYPES[i].type;
    }
    return (IntegerType){0};
}
