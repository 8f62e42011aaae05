#include "backend/rules/cxx/cxx.h"

enum { MAX_NESTING = 100 };

// Locals of these types hold whatever they are given. One of any other type is unread.
static const char *const TRANSPARENT_TYPES[] = {
    "auto",        "APInt", "APFloat",       "SDValue",          "SDNode",
    "EVT",         "MVT",   "ISD::CondCode", "ISD::LoadExtType", "ISD::MemIndexedMode",
    "SDNodeFlags", NULL};

static const char *const ASSIGNMENTS[] = {
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", NULL};

static void statement(Compiler *compiler);

static void declare(Compiler *compiler, const char *name, CxxValue value, bool is_const) {
    Local local = {name, value, is_const, NULL};
    g_array_append_val(compiler->locals, local);
}

static const Step *both(Compiler *compiler, const Step *a, const Step *b) {
    return step_apply(compiler->arena, STEP_AND, a, b);
}

static const Step *either(Compiler *compiler, const Step *a, const Step *b) {
    return step_apply(compiler->arena, STEP_OR, a, b);
}

static bool is_never(const Step *condition) {
    return condition->kind == STEP_CONSTANT && !condition->constant;
}

static CxxValue as_result(Compiler *compiler, CxxValue object) {
    if (compiler != compiler->outermost)
        return object;
    if (compiler->kind != CODE_TRANSFORM)
        return cxx_integer(cxx_truth(compiler, object), false);
    if (object.kind == OBJECT_NODE)
        object = (CxxValue){OBJECT_IMMEDIATE, .step = cxx_node_value(compiler, object.node).step};
    return object.kind == OBJECT_IMMEDIATE && object.step ? object : cxx_unread(object.text);
}

static void return_where(Compiler *compiler, const Step *where, CxxValue object) {
    if (is_never(where))
        return;
    object = as_result(compiler, object);
    compiler->result = is_never(compiler->returned)
                           ? object
                           : cxx_choose(compiler, where, object, compiler->result);
    compiler->returned = either(compiler, compiler->returned, where);
}

// return = "return" expression ";"
static void return_statement(Compiler *compiler) {
    CxxValue object = cxx_expression(compiler);
    cxx_expect(compiler, ";");
    if (!compiler->stuck)
        return_where(compiler, compiler->active, object);
    compiler->active = step_constant(compiler->arena, 1, 0);
}

static CxxValue initial_value(Compiler *compiler, const char *type_name, IntegerType type) {
    CxxValue value = cxx_unread("a local without a value");
    bool is_copy = cxx_accept(compiler, "=");
    unsigned start = compiler->position;
    if (is_copy || cxx_at(compiler, 0, "("))
        value = cxx_expression(compiler);
    if (type.bits)
        return cxx_convert(compiler, value, type);
    bool is_transparent =
        g_strv_contains(TRANSPARENT_TYPES, type_name) || g_str_has_suffix(type_name, "SDNode");
    bool converts = (value.kind == OBJECT_INTEGER || value.kind == OBJECT_REAL) &&
                    !g_str_equal(type_name, "auto");
    // A constructor is a call.
    if (!is_transparent && !g_str_equal(type_name, "SDLoc"))
        cxx_escape(compiler, start);
    return is_transparent && !converts ? value : cxx_unread(type_name);
}

static bool at_declaration(Compiler *compiler) {
    unsigned start = compiler->position;
    bool is_integer = cxx_integer_type(compiler).bits;
    compiler->position = start;
    unsigned marks = cxx_at(compiler, 1, "*") || cxx_at(compiler, 1, "&");
    return is_integer || (cxx_peek(compiler, 0)->kind == TOKEN_NAME &&
                          !cxx_local(compiler, cxx_peek(compiler, 0)) &&
                          cxx_peek(compiler, 1 + marks)->kind == TOKEN_NAME);
}

// declaration = ("const" | "constexpr")? type ("*" | "&")? name ("=" expression | "(" expression
// ")")? Returns the last local declared.
static CxxValue declaration(Compiler *compiler) {
    bool is_const = cxx_accept(compiler, "const") || cxx_accept(compiler, "constexpr");
    IntegerType type = cxx_integer_type(compiler);
    const char *type_name = type.bits ? "" : cxx_next(compiler);
    CxxValue value;
    do {
        bool is_pointer = cxx_accept(compiler, "*"), is_reference = cxx_accept(compiler, "&");
        if (!cxx_is_identifier(cxx_peek(compiler, 0)) || (type.bits && is_pointer) ||
            (is_reference && !is_const))
            return cxx_give_up(compiler);
        // A name is in scope in its own initialiser.
        declare(compiler, cxx_next(compiler), cxx_unread("a local without a value"),
                is_const && !is_pointer);
        unsigned start = compiler->position;
        value = initial_value(compiler, type_name, type);
        g_array_index(compiler->locals, Local, compiler->locals->len - 1).value = value;
        // An alias of a local that may change is outside the subset.
        for (unsigned i = start; is_reference && i < compiler->position; i++)
            if (cxx_exposed_local(compiler, i))
                return cxx_give_up(compiler);
    } while (cxx_accept(compiler, ","));
    return value;
}

// assignment = name ("=" | "+=" | ...) expression
static void assignment(Compiler *compiler) {
    Local *local = cxx_local(compiler, cxx_peek(compiler, 0));
    if (!local || local->value.kind != OBJECT_INTEGER ||
        !g_strv_contains(ASSIGNMENTS, cxx_peek(compiler, 1)->text)) {
        cxx_give_up(compiler);
        return;
    }
    cxx_next(compiler);
    const char *mark = cxx_next(compiler);
    CxxValue value = cxx_expression(compiler), old = local->value;
    if (local->escaped_to)
        return;
    if (mark[1]) {
        g_autofree char *operation = g_strndup(mark, strlen(mark) - 1);
        value = cxx_binary(compiler, operation, old, value);
    }
    value = cxx_convert(compiler, value, (IntegerType){old.step->width, old.is_signed});
    local->value.step = step_select(compiler->arena, compiler->active, value.step, old.step);
}

static void scoped_statement(Compiler *compiler) {
    guint outer = compiler->locals->len;
    statement(compiler);
    g_array_set_size(compiler->locals, outer);
}

// if = "if" "(" (declaration | expression) ")" statement ("else" statement)?
static void if_statement(Compiler *compiler) {
    guint outer = compiler->locals->len;
    cxx_expect(compiler, "(");
    bool declares =
        cxx_at(compiler, 0, "const") ||
        (at_declaration(compiler) && (cxx_at(compiler, 2, "=") || cxx_at(compiler, 3, "=")));
    const Step *condition =
        cxx_truth(compiler, declares ? declaration(compiler) : cxx_expression(compiler));
    cxx_expect(compiler, ")");
    const Step *entry = compiler->active;
    compiler->active = both(compiler, entry, condition);
    scoped_statement(compiler);
    const Step *after_then = compiler->active;
    compiler->active = both(compiler, entry, step_not(compiler->arena, condition));
    if (cxx_accept(compiler, "else"))
        scoped_statement(compiler);
    compiler->active = either(compiler, compiler->active, after_then);
    g_array_set_size(compiler->locals, outer);
}

// An assertion does nothing, as in a release build. One that assigns makes builds differ.
static void skip_parentheses(Compiler *compiler) {
    cxx_expect(compiler, "(");
    for (unsigned open = 1; open && !compiler->stuck;) {
        const char *text = cxx_next(compiler);
        if (g_strv_contains(ASSIGNMENTS, text) || g_str_equal(text, "++") ||
            g_str_equal(text, "--"))
            cxx_give_up(compiler);
        open += g_str_equal(text, "(") - g_str_equal(text, ")");
    }
}

static void statements_until(Compiler *compiler, const char *end) {
    guint outer = compiler->locals->len;
    while (!compiler->stuck && !cxx_at(compiler, 0, end))
        statement(compiler);
    g_array_set_size(compiler->locals, outer);
}

static void simple_statement(Compiler *compiler) {
    if (cxx_accept(compiler, "assert")) {
        skip_parentheses(compiler);
    } else if (cxx_at(compiler, 0, "(") && cxx_at(compiler, 1, "void")) {
        skip_parentheses(compiler);
        cxx_next(compiler);
    } else if (at_declaration(compiler)) {
        declaration(compiler);
    } else if (!cxx_at(compiler, 0, ";")) {
        assignment(compiler);
    }
    cxx_expect(compiler, ";");
}

// statement = "{" statement* "}" | if | return | (assert | declaration | assignment)? ";"
static void statement(Compiler *compiler) {
    if (++compiler->depth > MAX_NESTING)
        cxx_give_up(compiler);
    if (cxx_accept(compiler, "{")) {
        statements_until(compiler, "}");
        cxx_expect(compiler, "}");
    } else if (cxx_accept(compiler, "if")) {
        if_statement(compiler);
    } else if (cxx_accept(compiler, "return")) {
        return_statement(compiler);
    } else {
        simple_statement(compiler);
    }
    compiler->depth--;
}

static void start(Compiler *compiler, Arena *arena, CodeKind kind, const char *text) {
    *compiler = (Compiler){.arena = arena,
                           .kind = kind,
                           .outermost = compiler,
                           .tokens = cxx_tokens(arena, text),
                           .locals = arena_array(arena, sizeof(Local)),
                           .active = step_constant(arena, 1, 1),
                           .returned = step_constant(arena, 1, 0),
                           .called = step_constant(arena, 1, 1)};
}

// What has not returned when the subset ends, or when the code does, returns an unread value.
static CxxValue run_body(Compiler *compiler) {
    statements_until(compiler, "");
    if (cxx_peek(compiler, 0)->obstacle)
        cxx_give_up(compiler);
    if (compiler->stuck)
        return_where(compiler, step_not(compiler->arena, compiler->returned),
                     cxx_unread(compiler->stuck));
    else
        return_where(compiler, compiler->active, cxx_unread("a path that does not return"));
    return compiler->result;
}

bool cxx_run(Compiler *caller, const char *definition, const Arguments *arguments,
             CxxValue *result) {
    Compiler compiler;
    start(&compiler, caller->arena, caller->kind, definition);
    compiler.outermost = caller->outermost;
    compiler.called = both(caller, caller->called, caller->active);
    IntegerType result_type = cxx_integer_type(&compiler);
    cxx_accept(&compiler, "auto");
    cxx_expect(&compiler, "(");
    unsigned count = 0;
    do {
        IntegerType type = cxx_integer_type(&compiler);
        cxx_accept(&compiler, "auto");
        if (count == arguments->count)
            return false;
        CxxValue given = arguments->items[count++];
        declare(&compiler, cxx_next(&compiler),
                type.bits ? cxx_convert(&compiler, given, type) : given, false);
    } while (cxx_accept(&compiler, ","));
    cxx_expect(&compiler, ")");
    if (count != arguments->count)
        return false;
    *result = run_body(&compiler);
    g_assert(!compiler.stuck);
    if (result_type.bits)
        *result = cxx_convert(caller, *result, result_type);
    return true;
}

static void declare_inputs(Compiler *compiler, const PatternNode *node) {
    static const char *const NODE_NAMES[] = {"N", "Node", "Op"};
    if (compiler->kind == CODE_PREDICATE || compiler->kind == CODE_TRANSFORM) {
        for (size_t i = 0; i < G_N_ELEMENTS(NODE_NAMES); i++)
            declare(compiler, NODE_NAMES[i], cxx_node(compiler, node), false);
    } else if (compiler->kind != CODE_SUBTARGET) {
        CxxValue value = cxx_node_value(compiler, node);
        if (compiler->kind == CODE_INTEGER && value.step)
            value = cxx_integer(step_resize(compiler->arena, value.step, 64, true), true);
        declare(compiler, "Imm", value, compiler->kind != CODE_INTEGER);
    }
}

const CxxCode *code_compile(Arena *arena, const char *text, CodeKind kind,
                            const PatternNode *node) {
    Compiler compiler;
    start(&compiler, arena, kind,
          kind == CODE_SUBTARGET ? arena_printf(arena, "return %s;", text) : text);
    compiler.subject = node;
    compiler.undefined = arena_array(arena, sizeof(Undefined));
    declare_inputs(&compiler, node);
    CxxValue result = run_body(&compiler);
    bool is_read = result.kind != OBJECT_UNREAD;
    const Step *step = is_read ? result.step : cxx_unread_step(&compiler, 64, result.text);
    const Step *plain = step;
    FOR_EACH (Undefined, undefined, compiler.undefined) {
        step = step_select(arena, undefined->where,
                           cxx_unread_step(&compiler, step->width, undefined->what), step);
    }
    CxxCode *code = code_of(arena, text, plain, step);
    code->makes_immediate = is_read && result.is_target;
    return code;
}
