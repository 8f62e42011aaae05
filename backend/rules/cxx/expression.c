#include "backend/rules/cxx/cxx.h"

enum { MAX_NESTING = 200, TEMPLATE_ARGUMENT_PRECEDENCE = 9 };

static const struct Precedence {
    const char *mark;
    unsigned level;
} PRECEDENCE[] = {
    {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
    {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
    {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10},
};

static Object unary(Compiler *compiler);
static Object binary(Compiler *compiler, unsigned least);

Local *cxx_local(const Compiler *compiler, const char *name) {
    for (guint i = compiler->locals->len; i-- > 0;)
        if (g_str_equal(g_array_index(compiler->locals, Local, i).name, name))
            return &g_array_index(compiler->locals, Local, i);
    return NULL;
}

// A call that we cannot read may take any local that it names by reference, and change it.
static Object unread_call(Compiler *compiler, unsigned start) {
    const char *text = cxx_text_since(compiler, start);
    for (unsigned i = start; i < compiler->position; i++) {
        Local *local = cxx_local(compiler, compiler->tokens[i].text);
        if (!local || local->is_const || local->value.kind == OBJECT_NODE)
            continue;
        if (local->value.kind == OBJECT_INTEGER)
            local->value.step = cxx_unread_step(compiler, local->value.step->width, text);
        else
            local->value = cxx_unread(text);
    }
    Object result = cxx_unread(text);
    if (compiler->kind == CODE_SUBTARGET)
        result.step = cxx_fact(compiler, text, NULL);
    return result;
}

static void add_argument(Compiler *compiler, Arguments *arguments, Object argument) {
    if (arguments->count == MAX_CALL_ARGUMENTS)
        cxx_give_up(compiler);
    else
        arguments->items[arguments->count++] = argument;
}

// arguments = "(" (expression ("," expression)*)? ")"
static void read_arguments(Compiler *compiler, Arguments *arguments) {
    cxx_expect(compiler, "(");
    if (cxx_accept(compiler, ")"))
        return;
    do
        add_argument(compiler, arguments, cxx_expression(compiler));
    while (cxx_accept(compiler, ","));
    cxx_expect(compiler, ")");
}

static Object parenthesised(Compiler *compiler) {
    cxx_expect(compiler, "(");
    Object object = cxx_expression(compiler);
    cxx_expect(compiler, ")");
    return object;
}

// named-cast = ("static_cast" | "cast" | "dyn_cast" | "isa") "<" type ">" "(" expression ")"
static Object named_cast(Compiler *compiler, const char *cast) {
    cxx_expect(compiler, "<");
    cxx_accept(compiler, "const");
    IntegerType type = cxx_integer_type(compiler);
    const char *class_name = type.bits ? NULL : cxx_next(compiler);
    cxx_expect(compiler, ">");
    Object object = parenthesised(compiler);
    return type.bits ? cxx_convert(compiler, object, type)
                     : cxx_node_cast(compiler, cast, class_name, object);
}

// call = name ("<" template-argument ("," template-argument)* ">")? arguments
static Object call(Compiler *compiler, const char *name, unsigned start) {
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
    Object result;
    if (!compiler->stuck && cxx_call(compiler, name, &arguments, &result))
        return result;
    result = unread_call(compiler, start);
    if (arguments.count == 1 && arguments.items[0].kind == OBJECT_NODE)
        result.step = cxx_fact(compiler, name, arguments.items[0].node);
    return result;
}

static Object named(Compiler *compiler) {
    static const char *const CASTS[] = {"static_cast", "cast", "dyn_cast", "isa", NULL};
    unsigned start = compiler->position;
    const char *name = cxx_next(compiler);
    const Local *local = cxx_local(compiler, name);
    if (local)
        return local->value;
    if (g_strv_contains(CASTS, name))
        return named_cast(compiler, name);
    if (cxx_at(compiler, 0, "(") || (cxx_at(compiler, 0, "<") && cxx_is_template(name)))
        return call(compiler, name, start);
    Object constant;
    if (cxx_constant(compiler, name, &constant))
        return constant;
    // Only its declaration could tell a comparison from a template.
    if (cxx_at(compiler, 0, "<"))
        return cxx_give_up(compiler);
    return (Object){OBJECT_NAME, .text = name};
}

// primary = number | string | "(" expression ")" | type "(" expression ")" | named-cast | call |
// name
static Object primary(Compiler *compiler) {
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
        return parenthesised(compiler);
    }
}

// postfix = primary (("." | "->") name arguments?)*
static Object postfix(Compiler *compiler) {
    unsigned start = compiler->position;
    Object self = primary(compiler);
    while (cxx_accept(compiler, ".") || cxx_accept(compiler, "->")) {
        const char *name = cxx_next(compiler);
        if (cxx_at(compiler, 0, "<"))
            return cxx_give_up(compiler);
        Arguments arguments = {0};
        if (cxx_at(compiler, 0, "("))
            read_arguments(compiler, &arguments);
        Object result;
        if (compiler->stuck || !cxx_method(compiler, self, name, &arguments, &result)) {
            result = unread_call(compiler, start);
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

static Object prefixed(Compiler *compiler) {
    static const char *const MARKS[] = {"-", "+", "~", "!", NULL};
    if (g_strv_contains(MARKS, cxx_peek(compiler, 0)->text)) {
        const char *mark = cxx_next(compiler);
        return cxx_unary(compiler, mark, unary(compiler));
    }
    IntegerType type = cast_ahead(compiler);
    return type.bits ? cxx_convert(compiler, unary(compiler), type) : postfix(compiler);
}

// unary = ("-" | "+" | "~" | "!") unary | "(" type ")" unary | postfix
static Object unary(Compiler *compiler) {
    if (compiler->stuck || compiler->depth > MAX_NESTING)
        return cxx_give_up(compiler);
    compiler->depth++;
    Object object = prefixed(compiler);
    compiler->depth--;
    return object;
}

static unsigned precedence_ahead(const Compiler *compiler) {
    for (size_t i = 0; i < G_N_ELEMENTS(PRECEDENCE); i++)
        if (cxx_at(compiler, 0, PRECEDENCE[i].mark))
            return PRECEDENCE[i].level;
    return 0;
}

// binary = unary (operator binary)*, by precedence
static Object binary(Compiler *compiler, unsigned least) {
    Object left = unary(compiler);
    for (unsigned level; (level = precedence_ahead(compiler)) >= least;) {
        const char *mark = cxx_next(compiler);
        left = cxx_binary(compiler, mark, left, binary(compiler, level + 1));
    }
    return left;
}

// expression = binary ("?" expression ":" expression)?
Object cxx_expression(Compiler *compiler) {
    Object first = binary(compiler, 1);
    if (!cxx_accept(compiler, "?"))
        return first;
    const Step *condition = cxx_truth(compiler, first);
    compiler->depth++;
    Object then = cxx_expression(compiler);
    cxx_expect(compiler, ":");
    Object otherwise = cxx_expression(compiler);
    compiler->depth--;
    return cxx_choose(compiler, condition, then, otherwise);
}
