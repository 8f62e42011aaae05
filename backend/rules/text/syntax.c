#include "backend/rules/text/syntax.h"

typedef struct Parser {
    Arena *arena;
    const char *text;
    const char *token, *after; // the next token; both are at the NUL at the end
    const char *last_end;
    unsigned line;
} Parser;

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static const char *past(const char *at, const char *closing) {
    const char *found = strstr(at, closing);
    return found ? found + strlen(closing) : at + strlen(at);
}

static bool is_directive(const char *at) {
    static const char *const WORDS[] = {"#if", "#else", "#endif", "#define"};
    bool found = false;
    for (size_t i = 0; *at == '#' && i < G_N_ELEMENTS(WORDS); i++)
        found |= g_str_has_prefix(at, WORDS[i]);
    return found;
}

static const char *skip_blanks(const char *at) {
    for (unsigned comments = 0; *at;) {
        bool opens = at[0] == '/' && at[1] == '*',
             closes = comments && at[0] == '*' && at[1] == '/';
        comments += opens - closes;
        if (opens || closes)
            at += 2;
        else if (comments || g_ascii_isspace(*at) || (guchar)*at > 127)
            at++;
        else if ((at[0] == '/' && at[1] == '/') || is_directive(at))
            at = past(at, "\n");
        else
            break;
    }
    return at;
}

static const char *token_end(const char *at) {
    if (at[0] == '[' && at[1] == '{')
        return past(at, "}]");
    if (*at == '"') {
        for (at++; *at && *at != '"';)
            at += *at == '\\' && at[1] ? 2 : 1;
        return at + (*at != '\0');
    }
    bool is_word = is_word_character(*at) || (*at && strchr("$!-", *at));
    for (at += *at != '\0'; is_word && is_word_character(*at);)
        at++;
    return at;
}

static void advance(Parser *parser) {
    const char *next = skip_blanks(parser->after);
    for (const char *at = parser->token; at < next; at++)
        parser->line += *at == '\n';
    parser->last_end = parser->after;
    parser->token = next;
    parser->after = token_end(next);
}

static bool is_at(const Parser *parser, const char *word) {
    size_t length = parser->after - parser->token;
    return length == strlen(word) && strncmp(parser->token, word, length) == 0;
}

static bool accept(Parser *parser, const char *word) {
    bool found = is_at(parser, word);
    if (found)
        advance(parser);
    return found;
}

static bool is_at_one_of(const Parser *parser, const char *characters) {
    return parser->after - parser->token <= 1 && strchr(characters, *parser->token);
}

static const char *take_word(Parser *parser) {
    size_t length = parser->after - parser->token;
    char *word = memcpy(arena_alloc(parser->arena, length + 1), parser->token, length);
    advance(parser);
    return word;
}

// One token, or a pair of brackets with all that is between them.
static void skip(Parser *parser) {
    for (int depth = 0; *parser->token;) {
        depth += is_at_one_of(parser, "([{<") - is_at_one_of(parser, ")]}>");
        advance(parser);
        if (depth <= 0)
            return;
    }
}

// Children are added at the front, and put in order when the node is closed.
static Syntax *open_node(Parser *parser, SyntaxKind kind, Syntax *parent) {
    Syntax *node = ARENA_NEW(parser->arena, Syntax, 1);
    *node = (Syntax){kind, parser->token, .line = parser->line, .parent = parent,
                     .next = parent->first};
    return parent->first = node;
}

static void close_node(const Parser *parser, Syntax *node) {
    Syntax *ordered = NULL;
    while (node->first) {
        Syntax *child = node->first;
        node->first = child->next;
        child->next = ordered;
        ordered = child;
    }
    node->first = ordered;
    node->end = MAX(node->start, parser->last_end);
}

static void parse_value(Parser *parser, Syntax *parent);

// argument := value [":" $name] | $name
static void parse_argument(Parser *parser, Syntax *parent) {
    Syntax *node = open_node(parser, SYNTAX_ARGUMENT, parent);
    if (*parser->token != '$')
        parse_value(parser, node);
    if (!node->first || accept(parser, ":"))
        node->name = take_word(parser) + 1;
    close_node(parser, node);
}

static void parse_items(Parser *parser, Syntax *node, void (*item)(Parser *, Syntax *)) {
    while (!is_at_one_of(parser, ")]>;"))
        if (!accept(parser, ","))
            item(parser, node);
    advance(parser);
}

// simple := number | code | name ["<" values ">"] | "[" values "]" | "(" arguments ")" | other
static void parse_simple(Parser *parser, Syntax *node) {
    const char *at = parser->token;
    if (accept(parser, "(")) {
        node->kind = SYNTAX_DAG;
        parse_items(parser, node, parse_argument);
    } else if (accept(parser, "[")) {
        node->kind = SYNTAX_LIST;
        parse_items(parser, node, parse_value);
    } else if (g_ascii_isalpha(*at) || *at == '_') {
        node->name = take_word(parser);
        node->kind = accept(parser, "<") ? SYNTAX_INSTANCE : SYNTAX_NAME;
        if (node->kind == SYNTAX_INSTANCE)
            parse_items(parser, node, parse_value);
    } else {
        node->kind = *at == '['                        ? SYNTAX_CODE
                     : g_ascii_isdigit(at[*at == '-']) ? SYNTAX_NUMBER
                                                       : SYNTAX_OTHER;
        skip(parser);
        if (*at == '!' && is_at(parser, "<"))
            skip(parser);
        if (*at == '!')
            skip(parser);
    }
}

// value := simple {"." name | "#" simple | slice}
static void parse_value(Parser *parser, Syntax *parent) {
    Syntax *node = open_node(parser, SYNTAX_OTHER, parent);
    parse_simple(parser, node);
    while (*parser->token && is_at_one_of(parser, ".#[{<")) {
        if (!accept(parser, ".") && !accept(parser, "#"))
            skip(parser);
        else if (!is_at_one_of(parser, ",)]>;"))
            parse_simple(parser, node);
        node->kind = SYNTAX_OTHER;
    }
    close_node(parser, node);
}

// parameter := type name ["=" value]
static void parse_parameter(Parser *parser, Syntax *parent) {
    Syntax *node = open_node(parser, SYNTAX_PARAMETER, parent);
    node->type = take_word(parser);
    if (is_at(parser, "<"))
        skip(parser);
    node->name = take_word(parser);
    if (accept(parser, "="))
        parse_value(parser, node);
    close_node(parser, node);
}

static void parse_fields(Parser *parser, Syntax *definition) {
    while (!is_at_one_of(parser, "}")) {
        if (!accept(parser, "=")) {
            skip(parser);
            continue;
        }
        Syntax *field = open_node(parser, SYNTAX_FIELD, definition);
        parse_value(parser, field);
        close_node(parser, field);
    }
    advance(parser);
}

static void parse_statement(Parser *parser, Syntax *parent);

static void parse_statements(Parser *parser, Syntax *parent) {
    while (!is_at_one_of(parser, "}"))
        parse_statement(parser, parent);
    advance(parser);
}

// definition := keyword [name] ["<" parameters ">"] [":" instances] (";" | "{" body "}")
static void parse_definition(Parser *parser, Syntax *node) {
    node->kind = SYNTAX_DEFINITION;
    node->type = take_word(parser);
    if (is_word_character(*parser->token))
        node->name = take_word(parser);
    if (accept(parser, "<"))
        parse_items(parser, node, parse_parameter);
    while (!is_at_one_of(parser, ":;{"))
        skip(parser);
    while (accept(parser, ":") || accept(parser, ",")) {
        Syntax *instance = open_node(parser, SYNTAX_OTHER, node);
        parse_simple(parser, instance);
        instance->kind = SYNTAX_INSTANCE;
        close_node(parser, instance);
    }
    if (!accept(parser, "{"))
        accept(parser, ";");
    else if (g_str_equal(node->type, "multiclass"))
        parse_statements(parser, node);
    else
        parse_fields(parser, node);
}

// block := keyword header ("{" statements "}" | statement) ["else" ...]
static void parse_block(Parser *parser, Syntax *node, const char *header_end) {
    while (*parser->token && !accept(parser, header_end))
        skip(parser);
    do {
        if (accept(parser, "{"))
            parse_statements(parser, node);
        else
            parse_statement(parser, node);
    } while (g_str_equal(header_end, "then") && accept(parser, "else"));
}

// A statement that starts its line has the whole of it, and the comment lines right above.
static const char *statement_start(const Parser *parser) {
    const char *start = parser->token;
    for (const char *at = start;; at--) {
        while (at > parser->last_end && at[-1] != '\n')
            at--;
        const char *first = at + strspn(at, " \t");
        bool starts_line = at == parser->text || at[-1] == '\n';
        if (!starts_line || (first != parser->token && !g_str_has_prefix(first, "//")))
            return start;
        start = at;
        if (at == parser->last_end)
            return start;
    }
}

static void parse_statement(Parser *parser, Syntax *parent) {
    static const char *const BLOCKS[][2] = {
        {"let", "in"}, {"foreach", "in"}, {"if", "then"}, {"defset", "="}};
    Syntax *node = open_node(parser, SYNTAX_BLOCK, parent);
    node->start = statement_start(parser);
    size_t block = 0;
    while (block < G_N_ELEMENTS(BLOCKS) && !is_at(parser, BLOCKS[block][0]))
        block++;
    if (block < G_N_ELEMENTS(BLOCKS)) {
        node->type = BLOCKS[block][0];
        parse_block(parser, node, BLOCKS[block][1]);
    } else if (is_at(parser, "def") || is_at(parser, "defm") || is_at(parser, "class") ||
               is_at(parser, "multiclass")) {
        parse_definition(parser, node);
    } else if (accept(parser, "include")) {
        const char *quoted = take_word(parser);
        node->kind = SYNTAX_INCLUDE;
        node->name = arena_printf(parser->arena, "%.*s", MAX((int)strlen(quoted) - 2, 0),
                                  quoted + (*quoted != '\0'));
    } else {
        node->kind = SYNTAX_OTHER;
        while (*parser->token && !accept(parser, ";"))
            skip(parser);
    }
    close_node(parser, node);
}

static Parser parser_new(Arena *arena, const char *text, unsigned line) {
    Parser parser = {arena, text, text, text, text, line};
    advance(&parser);
    return parser;
}

Syntax *syntax_parse_file(Arena *arena, const char *path, const char *text) {
    Parser parser = parser_new(arena, text, 1);
    Syntax *file = arena_copy(arena, &(Syntax){SYNTAX_BLOCK, text, .name = path}, sizeof(Syntax));
    while (*parser.token)
        parse_statement(&parser, file);
    close_node(&parser, file);
    file->end = parser.token;
    return file;
}

Syntax *syntax_parse_for(Arena *arena, const Syntax *site, const char *text) {
    if (site->kind == SYNTAX_DEFINITION) {
        Syntax unread = {SYNTAX_OTHER, text, text + strlen(text), .line = site->line,
                         .parent = site->parent};
        return arena_copy(arena, &unread, sizeof unread);
    }
    Parser parser = parser_new(arena, text, site->line);
    Syntax *holder = ARENA_NEW(arena, Syntax, 1);
    (site->kind == SYNTAX_ARGUMENT ? parse_argument : parse_value)(&parser, holder);
    holder->first->parent = site->parent;
    return holder->first;
}

Syntax *syntax_current(const Syntax *node) {
    while (node && node->replacement)
        node = node->replacement;
    return (Syntax *)node;
}

Syntax *syntax_child(const Syntax *node, unsigned index) {
    const Syntax *child = node->first;
    while (child && index--)
        child = child->next;
    return syntax_current(child);
}

Syntax *syntax_definition(const Syntax *node) {
    while (node && node->kind != SYNTAX_DEFINITION)
        node = node->parent;
    return (Syntax *)node;
}

Syntax *syntax_statement(const Syntax *node) {
    while (node->parent->parent)
        node = node->parent;
    return (Syntax *)node;
}

Syntax *syntax_file(const Syntax *node) {
    return syntax_statement(node)->parent;
}

// A let with nothing left in it goes too.
static bool is_gone(const Syntax *node) {
    bool is_empty = node->kind == SYNTAX_BLOCK && node->first && !g_strcmp0(node->type, "let");
    for (const Syntax *child = node->first; is_empty && child; child = child->next)
        is_empty = is_gone(child);
    return node->is_removed || is_empty;
}

static bool ends_in_blank_line(const GString *text) {
    return !text->len || g_str_has_suffix(text->str, "\n\n") ||
           g_str_has_suffix(text->str, "\n\r\n");
}

// Past the end of the line, if there are only blanks before it.
static const char *past_blank_line(const char *at, const char *end) {
    const char *last = at + strspn(at, " \t\r");
    return last < end && *last == '\n' ? last + 1 : at;
}

static void append_text(GString *text, const Syntax *node) {
    node = syntax_current(node);
    const char *at = node->start;
    FOR_EACH_CHILD (child, node) {
        g_string_append_len(text, at, child->start - at);
        if (child->preface && !ends_in_blank_line(text))
            g_string_append(text, g_str_has_suffix(child->preface, "\r\n") ? "\r\n" : "\n");
        g_string_append(text, child->preface ? child->preface : "");
        at = child->end;
        if (!is_gone(child))
            append_text(text, child);
        else if (!text->len || text->str[text->len - 1] == '\n')
            at = past_blank_line(at, node->end);
        if (is_gone(child) && ends_in_blank_line(text))
            at = past_blank_line(at, node->end);
    }
    g_string_append_len(text, at, node->end - at);
}

const char *syntax_text(Arena *arena, const Syntax *node) {
    GString *text = g_string_new(NULL);
    append_text(text, node);
    return arena_own(arena, g_string_free(text, false), g_free);
}
