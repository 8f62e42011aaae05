#include "backend/rules/cxx/cxx.h"

enum { MAX_NESTING = 200, LOGICAL_PRECEDENCE = 2, TEMPLATE_ARGUMENT_PRECEDENCE = 9 };

static const struct Precedence {
    const char *mark;
    unsigned level;
} PRECEDENCE[] = {
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
    {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
    {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10},
};

static CxxValue unary(Compiler *compiler);
static CxxValue binary(Compiler *compiler, unsigned least);

Local *cxx_local(const Compiler *compiler, const Token *name) {
    for (guint i = name->is_qualified ? 0 : compiler->locals->len; i-- > 0;)
        if (g_str_equal(g_array_index(compiler->locals, Local, i).name, name->text))
            return &g_array_index(compiler->locals, Local, i);
    return NULL;
}

// The methods of a node that change it give no value, so no expression holds one.
Local *cxx_exposed_local(const Compiler *compiler, unsigned position) {
    const Token *token = &compiler->tokens[position];
    Local *local = cxx_local(compiler, token);
    bool is_member = g_str_equal(token[1].text, ".") || g_str_equal(token[1].text, "->");
    return !local || local->is_const || (is_member && local->value.kind == OBJECT_NODE) ? NULL
                                                                                        : local;
}

void cxx_escape(Compiler *compiler, unsigned start) {
    const char *text = NULL;
    for (unsigned i = start; i < compiler->position; i++) {
        Local *local = cxx_exposed_local(compiler, i);
        if (!local || local->escaped_to)
            continue;
        text = text ? text : cxx_text_since(compiler, start);
        local->escaped_to = text;
        compiler->escapes++;
    }
}

static CxxValue local_value(Compiler *compiler, const Local *local) {
    CxxValue value = local->value;
    if (!local->escaped_to)
        return value;
    if (value.kind != OBJECT_INTEGER)
        return cxx_unread(local->escaped_to);
    return cxx_integer(cxx_unread_step(compiler, value.step->width, local->escaped_to),
                       value.is_signed);
}

static CxxValue unread_call(Compiler *compiler, unsigned start) {
    CxxValue result = cxx_unread(cxx_text_since(compiler, start));
    cxx_escape(compiler, start);
    if (compiler->kind == CODE_SUBTARGET && g_str_has_suffix(result.text, GENERATION_CALL))
        return cxx_convert(compiler, result, (IntegerType){32, true});
    if (compiler->kind == CODE_SUBTARGET)
        result.step = cxx_fact(compiler, result.text, NULL);
    return result;
}

static void add_argument(Compiler *compiler, Arguments *arguments, CxxValue argument) {
    if (arguments->count == MAX_CALL_ARGUMENTS)
        cxx_give_up(compiler);
    else
        arguments->items[arguments->count++] = argument;
}

// Operands are evaluated in any order, so a later one may change a local before it is read.
static CxxValue unless_escaped(const Compiler *compiler, unsigned escapes, CxxValue earlier) {
    return compiler->escapes == escapes ? earlier : cxx_unread("the order of evaluation");
}

// arguments = "(" (expression ("," expression)*)? ")"
static void read_arguments(Compiler *compiler, Arguments *arguments) {
    cxx_expect(compiler, "(");
    if (cxx_accept(compiler, ")"))
        return;
    do {
        unsigned escapes = compiler->escapes;
        CxxValue argument = cxx_expression(compiler);
        for (unsigned i = 0; i < arguments->count; i++)
            arguments->items[i] = unless_escaped(compiler, escapes, arguments->items[i]);
        add_argument(compiler, arguments, argument);
    } while (cxx_accept(compiler, ","));
    cxx_expect(compiler, ")");
}

static CxxValue parenthesised(Compiler *compiler) {
    cxx_expect(compiler, "(");
    CxxValue object = cxx_expression(compiler);
    cxx_expect(compiler, ")");
    return object;
}

// named-cast = ("static_cast" | "cast" | "dyn_cast" | "isa") "<" type ">" "(" expression ")"
static CxxValue named_cast(Compiler *compiler, const char *cast) {
    cxx_expect(compiler, "<");
    cxx_accept(compiler, "const");
    IntegerType type = cxx_integer_type(compiler);
    const char *class_name = type.bits ? NULL : cxx_next(compiler);
    cxx_expect(compiler, ">");
    CxxValue object = parenthesised(compiler);
    return type.bits ? cxx_convert(compiler, object, type)
                     : cxx_node_cast(compiler, cast, class_name, object);
}

// Without std::, which function these names find depends on the headers: C's abs takes an int. The
// macros paste a suffix to a literal.
static bool is_library_call(const Token *name) {
    if (g_strv_contains((const char *[]){"abs", "min", "max", NULL}, name->text))
        return name->is_qualified;
    return !g_str_has_suffix(name->text, "INT64_C") ||
           (name[2].kind == TOKEN_NUMBER && g_str_equal(name[3].text, ")"));
}

// call = name ("<" template-argument ("," template-argument)* ">")? arguments
static CxxValue call(Compiler *compiler, const char *name, unsigned start) {
    Arguments arguments = {.is_template = cxx_accept(compiler, "<")};
    if (arguments.is_template) {
        do {
            // A type stands as its own zero.
            IntegerType type = cxx_integer_type(compiler);
            add_argument(compiler, &arguments,
                         type.bits ? cxx_number(compiler, type.bits, type.is_signed, 0)
                                   : binary(compiler, TEMPLATE_ARGUMENT_PRECEDENCE));
        } while (cxx_accept(compiler, ","));
        cxx_expect(compiler, ">");
    }
    read_arguments(compiler, &arguments);
    CxxValue result;
    if (!compiler->stuck && is_library_call(&compiler->tokens[start]) &&
        cxx_call(compiler, name, &arguments, &result))
        return result;
    result = unread_call(compiler, start);
    if (arguments.count == 1 && arguments.items[0].kind == OBJECT_NODE)
        result.step = cxx_fact(compiler, arena_printf(compiler->arena, "%s(N)", name),
                               arguments.items[0].node);
    return result;
}

static CxxValue named(Compiler *compiler) {
    static const char *const CASTS[] = {"static_cast", "cast", "dyn_cast", "isa", NULL};
    unsigned start = compiler->position;
    const Local *local = cxx_local(compiler, cxx_peek(compiler, 0));
    const char *name = cxx_next(compiler);
    if (local)
        return local_value(compiler, local);
    if (g_strv_contains(CASTS, name))
        return named_cast(compiler, name);
    if (cxx_at(compiler, 0, "(") || (cxx_at(compiler, 0, "<") && cxx_is_template(name)))
        return call(compiler, name, start);
    CxxValue constant;
    if (cxx_constant(compiler, name, &constant))
        return constant;
    // Only its declaration could tell a comparison from a template.
    if (cxx_at(compiler, 0, "<"))
        return cxx_give_up(compiler);
    return (CxxValue){OBJECT_NAME, .text = name};
}

// Only its declaration could tell (T) - x from a difference.
static CxxValue group(Compiler *compiler) {
    CxxValue object = parenthesised(compiler);
    bool may_be_cast =
        object.kind == OBJECT_NAME &&
        g_strv_contains((const char *[]){"-", "+", "*", "&", NULL}, cxx_peek(compiler, 0)->text);
    return may_be_cast ? cxx_give_up(compiler) : object;
}

// primary = number | string | "(" expression ")" | type "(" expression ")" | named-cast | call |
// name
static CxxValue primary(Compiler *compiler) {
    IntegerType type = cxx_integer_type(compiler);
    if (type.bits)
        return cxx_convert(compiler, parenthesised(compiler), type);
    switch (cxx_peek(compiler, 0)->kind) {
    case TOKEN_NUMBER:
        return cxx_literal(compiler, cxx_next(compiler));
    case TOKEN_STRING:
        return cxx_unread(cxx_next(compiler));
    case TOKEN_NAME:
        return named(compiler);
    default:
        return group(compiler);
    }
}

// postfix = primary (("." | "->") name arguments?)*
static CxxValue postfix(Compiler *compiler) {
    unsigned start = compiler->position;
    CxxValue self = primary(compiler);
    while (cxx_accept(compiler, ".") || cxx_accept(compiler, "->")) {
        const char *name = cxx_next(compiler);
        if (g_str_equal(name, "getSubtarget") && cxx_accept(compiler, "<")) {
            cxx_next(compiler);
            cxx_expect(compiler, ">");
        }
        if (cxx_at(compiler, 0, "<"))
            return cxx_give_up(compiler);
        Arguments arguments = {0};
        unsigned escapes = compiler->escapes;
        if (cxx_at(compiler, 0, "("))
            read_arguments(compiler, &arguments);
        if (self.kind != OBJECT_NAME)
            self = unless_escaped(compiler, escapes, self);
        CxxValue result;
        if (compiler->stuck || !cxx_method(compiler, self, name, &arguments, &result)) {
            bool only_reads = self.kind == OBJECT_FLAGS && g_str_has_prefix(name, "has");
            result = only_reads && !arguments.count ? cxx_unread(cxx_text_since(compiler, start))
                                                    : unread_call(compiler, start);
            if (!arguments.count && (self.kind == OBJECT_NODE || self.kind == OBJECT_FLAGS))
                result.step = cxx_fact(compiler, name, self.node);
        }
        self = result;
    }
    return self;
}

static IntegerType cast_ahead(Compiler *compiler) {
    unsigned start = compiler->position;
    IntegerType type = cxx_accept(compiler, "(") ? cxx_integer_type(compiler) : (IntegerType){0};
    if (type.bits && cxx_accept(compiler, ")"))
        return type;
    compiler->position = start;
    return (IntegerType){0};
}

static CxxValue prefixed(Compiler *compiler) {
    static const char *const MARKS[] = {"-", "+", "~", "!", NULL};
    if (g_strv_contains(MARKS, cxx_peek(compiler, 0)->text)) {
        const char *mark = cxx_next(compiler);
        return cxx_unary(compiler, mark, unary(compiler));
    }
    IntegerType type = cast_ahead(compiler);
    return type.bits ? cxx_convert(compiler, unary(compiler), type) : postfix(compiler);
}

// unary = ("-" | "+" | "~" | "!") unary | "(" type ")" unary | postfix
static CxxValue unary(Compiler *compiler) {
    if (compiler->stuck || compiler->depth > MAX_NESTING)
        return cxx_give_up(compiler);
    compiler->depth++;
    CxxValue object = prefixed(compiler);
    compiler->depth--;
    return object;
}

static unsigned precedence_ahead(const Compiler *compiler) {
    for (size_t i = 0; i < G_N_ELEMENTS(PRECEDENCE); i++)
        if (cxx_at(compiler, 0, PRECEDENCE[i].mark))
            return PRECEDENCE[i].level;
    return 0;
}

// Returns what `active` was.
static const Step *evaluate_only_if(Compiler *compiler, const Step *condition) {
    const Step *outer = compiler->active;
    compiler->active = step_apply(compiler->arena, STEP_AND, outer, condition);
    return outer;
}

static CxxValue logical(Compiler *compiler, bool is_and, CxxValue left, unsigned level) {
    Arena *arena = compiler->arena;
    const Step *first = cxx_truth(compiler, left);
    const Step *outer = evaluate_only_if(compiler, is_and ? first : step_not(arena, first));
    const Step *second = cxx_truth(compiler, binary(compiler, level + 1));
    compiler->active = outer;
    return cxx_integer(step_apply(arena, is_and ? STEP_AND : STEP_OR, first, second), false);
}

// binary = unary (operator binary)*, by precedence
static CxxValue binary(Compiler *compiler, unsigned least) {
    CxxValue left = unary(compiler);
    for (unsigned level; (level = precedence_ahead(compiler)) >= least;) {
        const char *mark = cxx_next(compiler);
        if (level <= LOGICAL_PRECEDENCE) {
            left = logical(compiler, mark[0] == '&', left, level);
            continue;
        }
        unsigned escapes = compiler->escapes;
        CxxValue right = binary(compiler, level + 1);
        left = cxx_binary(compiler, mark, unless_escaped(compiler, escapes, left), right);
    }
    return left;
}

static CxxValue branch(Compiler *compiler, const Step *condition) {
    const Step *outer = evaluate_only_if(compiler, condition);
    compiler->depth++;
    CxxValue object = cxx_expression(compiler);
    compiler->depth--;
    compiler->active = outer;
    return object;
}

// expression = binary ("?" expression ":" expression)?
CxxValue cxx_expression(Compiler *compiler) {
    CxxValue first = binary(compiler, 1);
    if (!cxx_accept(compiler, "?"))
        return first;
    const Step *condition = cxx_truth(compiler, first);
    CxxValue then = branch(compiler, condition);
    cxx_expect(compiler, ":");
    CxxValue otherwise = branch(compiler, step_not(compiler->arena, condition));
    return cxx_choose(compiler, condition, then, otherwise);
}
