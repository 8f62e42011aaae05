#include "verify/prove/patch/excerpt.h"

#include "support/c_tokens.h"

// Tokens from `start` up to `end`.
typedef struct Span {
    guint start, end;
} Span;

struct CxxFile {
    Arena *arena;
    GPtrArray *tokens;
    GHashTable *functions; // from a name without its class to a GArray of Span
};

static const char *token_at(const CxxFile *file, guint index) {
    return index < file->tokens->len ? file->tokens->pdata[index] : "";
}

static bool is(const CxxFile *file, guint index, const char *text) {
    return g_str_equal(token_at(file, index), text);
}

static bool is_any(const CxxFile *file, guint index, const char *const *texts) {
    return g_strv_contains(texts, token_at(file, index));
}

// The index after a token, or after all that it encloses.
static guint skip(const CxxFile *file, guint index) {
    int depth = 0;
    do {
        char first = *token_at(file, index++);
        depth += (first == '(' || first == '{') - (first == ')' || first == '}');
    } while (depth > 0 && index < file->tokens->len);
    return index;
}

// The end of the function whose name is at `index`, or 0.
static guint end_of_definition(const CxxFile *file, guint index) {
    static const char *const QUALIFIERS[] = {"const", "override", "final", "noexcept", NULL};
    if (!is(file, index + 1, "("))
        return 0;
    for (index = skip(file, index + 1); is_any(file, index, QUALIFIERS);)
        index++;
    return is(file, index, "{") ? skip(file, index) : 0;
}

CxxFile *cxx_file_new(Arena *arena, const char *text) {
    CxxFile *file = ARENA_NEW(arena, CxxFile, 1);
    *file = (CxxFile){arena, arena_own(arena, c_tokens(text), (GDestroyNotify)g_ptr_array_unref),
                      arena_table(arena, g_str_hash, g_str_equal)};
    for (guint i = 0; i < file->tokens->len;) {
        Span span = {i, end_of_definition(file, i)};
        i = span.end ? span.end : i + 1;
        if (!span.end)
            continue;
        const char *name = token_at(file, span.start);
        if (!g_hash_table_contains(file->functions, name))
            g_hash_table_insert(file->functions, (void *)name, arena_array(arena, sizeof(Span)));
        g_array_append_val(g_hash_table_lookup(file->functions, name), span);
    }
    return file;
}

static void append(GString *text, const CxxFile *file, Span span) {
    for (guint i = span.start; i < span.end; i++)
        g_string_append(g_string_append_c(text, ' '), token_at(file, i));
}

static bool is_label(const CxxFile *file, guint index) {
    return is(file, index, "case") || is(file, index, "default");
}

// What runs after the label that ends at `start`. An arm may fall into the next.
static Span arm_from(const CxxFile *file, guint start, guint limit) {
    static const char *const EXITS[] = {"break", "return", "continue", "llvm_unreachable", NULL};
    while (start < limit && (is_label(file, start) || !is(file, start - 1, ":")))
        start++;
    bool leaves = false;
    guint end = start;
    while (end < limit && !is(file, end, "}") && !(leaves && is_label(file, end))) {
        for (guint next = skip(file, end); end < next; end++)
            leaves = is_any(file, end, EXITS) || (leaves && !is(file, end, "fallthrough"));
    }
    return (Span){start, end};
}

static void add_arms(GArray *spans, const CxxFile *file, Span function, const char *label) {
    for (guint i = function.start + 1; i < function.end; i++) {
        bool follows_case = is(file, i - 1, "case") || (i >= 3 && is(file, i - 3, "case"));
        if (follows_case && is(file, i, label) && is(file, i + 1, ":")) {
            Span arm = arm_from(file, i + 2, function.end);
            g_array_append_val(spans, arm);
        }
    }
}

static void add_callees(GArray *spans, GHashTable *seen, const CxxFile *file, Span span) {
    static const char *const SCOPES[] = {".", "->", "::", NULL};
    for (guint i = span.start + 1; i <= span.end; i++) {
        const char *name = token_at(file, i - 1);
        const GArray *callee = g_hash_table_lookup(file->functions, name);
        if (callee && (is(file, i, "(") || is(file, i, "<")) && !is_any(file, i - 2, SCOPES) &&
            g_hash_table_add(seen, (void *)name))
            g_array_append_vals(spans, callee->data, callee->len);
    }
}

const char *excerpt_function(const CxxFile *file, const char *function, const char *label) {
    const GArray *definitions = g_hash_table_lookup(file->functions, function);
    if (!definitions)
        return "";
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(seen, (void *)function);
    FOR_EACH (Span, definition, definitions) {
        if (label)
            add_arms(spans, file, *definition, label);
        else
            g_array_append_val(spans, *definition);
    }
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < spans->len; i++) {
        append(text, file, g_array_index(spans, Span, i));
        add_callees(spans, seen, file, g_array_index(spans, Span, i));
    }
    return arena_own(file->arena, g_string_free(text, false), g_free);
}

static bool uses(const CxxFile *file, Span span, const char *name) {
    static const char *const TESTS[] = {"case", "==", "!=", NULL};
    const char *last = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    for (guint i = span.start; i < span.end; i++) {
        if (!is(file, i, last))
            continue;
        guint start = last == name ? i : i - 2;
        g_autofree char *whole = g_strconcat(token_at(file, start), "::", last, NULL);
        if ((last == name || g_str_equal(whole, name)) && !is_any(file, start - 1, TESTS))
            return true;
    }
    return false;
}

GPtrArray *excerpt_statements(const CxxFile *file, const char *name) {
    static const char *const ENDS[] = {";", "{", "}", NULL};
    GPtrArray *statements = arena_pointers(file->arena);
    for (Span span = {0}; span.end < file->tokens->len;) {
        if (!is_any(file, span.end, ENDS)) {
            span.end = is(file, span.end, "(") ? skip(file, span.end) : span.end + 1;
            continue;
        }
        if (uses(file, span, name)) {
            GString *text = g_string_new(NULL);
            append(text, file, span);
            g_ptr_array_add(statements, arena_own(file->arena, g_string_free(text, false), g_free));
        }
        span.start = ++span.end;
    }
    return statements;
}
