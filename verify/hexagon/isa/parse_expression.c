#include "verify/hexagon/isa/builtins.h"
#include "verify/hexagon/isa/parser.h"

#include <string.h>

void row_reject(const RowParser *p, const char *what) {
    g_error("the row for `%s`: %s at `%s`", p->meaning->syntax, what, p->at);
}

static bool looking_at(RowParser *p, const char *token) {
    p->at += strspn(p->at, " ");
    size_t length = strlen(token);
    return strncmp(p->at, token, length) == 0 &&
           !(g_ascii_isalpha(token[length - 1]) && g_ascii_isalnum(p->at[length]));
}

bool row_accept(RowParser *p, const char *token) {
    if (!looking_at(p, token))
        return false;
    p->at += strlen(token);
    return true;
}

void row_expect(RowParser *p, const char *token) {
    if (!row_accept(p, token))
        row_reject(p, token);
}

static const char *parse_name(RowParser *p) {
    p->at += strspn(p->at, " ");
    const char *start = p->at;
    while (g_ascii_isalnum(*p->at) || *p->at == '_')
        p->at++;
    return arena_printf(p->exprs.arena, "%.*s", (int)(p->at - start), start);
}

static int64_t constant_of(const RowParser *p, const Expr *expr) {
    if (expr->kind != EXPR_CONSTANT)
        row_reject(p, "a constant is needed");
    return expr->value;
}

static void bind_name(RowParser *p, const char *name, const Expr *value) {
    p->bindings = arena_copy(p->exprs.arena, &(Binding){name, value, p->bindings}, sizeof(Binding));
}

// Parses the expression at `start` with `name` bound to `index`.
static const Expr *parse_instance(RowParser *p, const char *start, const char *name,
                                  unsigned index) {
    const Binding *outer = p->bindings;
    bind_name(p, name, expr_constant(&p->exprs, index));
    p->at = start;
    const Expr *value = row_expression(p);
    p->bindings = outer;
    return value;
}

// type: "bit" | "u"? ("b" | "h" | "w" | "d") | ("s" | "u") number
static IntType parse_type(RowParser *p) {
    const char *name = parse_name(p);
    if (g_str_equal(name, "bit"))
        return (IntType){1, false};
    bool is_signed = name[0] != 'u';
    if (name[0] && g_ascii_isdigit(name[1]))
        return (IntType){g_ascii_strtoull(name + 1, NULL, 10), is_signed};
    const char *sizes = "bhwd", *size = strchr(sizes, name[!is_signed]);
    if (!size || !*size)
        row_reject(p, "no such type");
    return (IntType){8U << (size - sizes), is_signed};
}

// lane type: "zip."? type
static LaneType parse_lane_type(RowParser *p) {
    bool is_zipped = row_accept(p, "zip.");
    return (LaneType){parse_type(p), is_zipped};
}

// lets: ("let" name ("." lane type "[i]")? "=" expression ";")*
void row_lets(RowParser *p) {
    while (row_accept(p, "let")) {
        const char *name = parse_name(p);
        bool is_vector = row_accept(p, ".");
        LaneType lane = is_vector ? parse_lane_type(p) : (LaneType){0};
        row_expect(p, is_vector ? "[i] =" : "=");
        const Expr *value = row_expression(p);
        bind_name(p, name, is_vector ? row_each_lane(p, SLOT_VECTOR, lane, value) : value);
        row_expect(p, ";");
    }
}

static const Expr *read_place(RowParser *p, Place place, IntType type) {
    Expr *expr = expr_new(&p->exprs, EXPR_READ, type, NULL, 0);
    expr->value = place;
    return expr;
}

static const Expr *resolve(RowParser *p, const char *name) {
    static const struct {
        const char *name;
        Place place;
        unsigned width;
    } implied[] = {
        {"SP", HEX_SP, 32},
        {"FP", HEX_FP, 32},
        {"LR", HEX_LR, 32},
        {"GP", HEX_GP, 32},
        {"SA0", HEX_SA0, 32},
        {"LC0", HEX_LC0, 32},
        {"SA1", HEX_SA1, 32},
        {"LC1", HEX_LC1, 32},
        {"P3", HEX_P0 + 3, 8},
        {"LPCFG", PLACE_LPCFG, 2},
        {"PC", PLACE_PC, 32},
        {"NEXT_PC", PLACE_NEXT_PC, 32},
        {"CS", PLACE_CS, 32},
        {"FRAMEKEY", HEX_FRAMEKEY, 32},
        {"FRAMELIMIT", HEX_FRAMELIMIT, 32},
    };
    for (const Binding *binding = p->bindings; binding; binding = binding->outer)
        if (g_str_equal(binding->name, name))
            return binding->value;
    for (unsigned i = 0; i < p->meaning->operand_count; i++) {
        const Slot *slot = p->meaning->operands[i];
        bool is_unsigned = slot->kind == SLOT_PREDICATE || g_ascii_tolower(name[0]) == 'u';
        if (g_str_equal(slot->name, name) && slot_is_hvx(slot->kind))
            return row_read_vector(p, PLACE_OPERAND + i, slot->kind);
        if (g_str_equal(slot->name, name))
            return read_place(p, PLACE_OPERAND + i,
                              (IntType){slot_width(slot->kind), !is_unsigned});
    }
    for (size_t i = 0; i < G_N_ELEMENTS(implied); i++)
        if (g_str_equal(implied[i].name, name))
            return read_place(p, implied[i].place, (IntType){implied[i].width, false});
    const Expr *expr = row_vector_name(p, name);
    if (!expr)
        row_reject(p, "an unknown name ends");
    return expr;
}

// list: expression ("," expression)* closer
static unsigned parse_list(RowParser *p, const char *closer, const Expr **items) {
    unsigned count = 0;
    do {
        if (count == MAX_CALL_ARGUMENTS)
            row_reject(p, "too many items");
        items[count++] = row_expression(p);
    } while (row_accept(p, ","));
    row_expect(p, closer);
    return count;
}

static const Expr *expand(RowParser *p, const Definition *definition, const Expr **arguments,
                          unsigned count) {
    const char *after = p->at;
    const Binding *outer = p->bindings;
    p->bindings = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (!definition->parameters[i])
            row_reject(p, "too many arguments");
        bind_name(p, definition->parameters[i], arguments[i]);
    }
    p->at = definition->body;
    row_lets(p);
    const Expr *value = row_expression(p);
    if (*p->at)
        row_reject(p, "stray text");
    p->at = after;
    p->bindings = outer;
    return value;
}

// call: name "(" list ")"
static const Expr *parse_call(RowParser *p, const char *name) {
    const Expr *arguments[MAX_CALL_ARGUMENTS];
    unsigned count = parse_list(p, ")", arguments);
    const Definition *definition = definition_named(name);
    if (definition)
        return expand(p, definition, arguments, count);
    if (arguments[0]->vector)
        return row_network(p, name, arguments, count);
    const Builtin *builtin = builtin_named(name);
    if (!builtin || builtin->arity != count)
        row_reject(p, "no such function");
    IntType type = {builtin->width, builtin->is_signed};
    if (builtin->width == WIDTH_OF_FIRST)
        type.width = arguments[0]->type.width;
    else if (builtin->width == WIDTH_GIVEN)
        type.width = constant_of(p, arguments[--count]);
    Expr *expr = expr_new(&p->exprs, EXPR_CALL, type, arguments, count);
    expr->builtin = builtin;
    return expr;
}

// series: ("sum" | "xorsum") "(" count "," expression ")", for j from 0 to count - 1
static const Expr *parse_series(RowParser *p, ExprKind kind) {
    unsigned count = constant_of(p, row_expression(p));
    row_expect(p, ",");
    const char *start = p->at;
    const Expr *total = parse_instance(p, start, "j", 0);
    for (unsigned j = 1; j < count; j++)
        total = expr_binary(&p->exprs, kind, total, parse_instance(p, start, "j", j));
    row_expect(p, ")");
    return total;
}

// primary: number | "(" expression ")" | "mem." type "[" expression "]" | vector memory
//        | series | call | name
const Expr *row_primary(RowParser *p) {
    if (row_accept(p, "(")) {
        const Expr *inner = row_expression(p);
        row_expect(p, ")");
        return inner;
    }
    if (row_accept(p, "mem.")) {
        IntType type = parse_type(p);
        row_expect(p, "[");
        const Expr *address = row_expression(p);
        row_expect(p, "]");
        return expr_new(&p->exprs, EXPR_LOAD, type, &address, 1);
    }
    const Expr *memory = row_vector_memory(p);
    if (memory)
        return memory;
    if (row_accept(p, "sum("))
        return parse_series(p, EXPR_ADD);
    if (row_accept(p, "xorsum("))
        return parse_series(p, EXPR_XOR);
    const char *name = parse_name(p);
    if (g_ascii_isdigit(*name))
        return expr_constant(&p->exprs, g_ascii_strtoll(name, NULL, 0));
    return row_accept(p, "(") ? parse_call(p, name) : resolve(p, name);
}

// unary: ("-" | "~" | "!") unary | primary ("." lane type ("[" lane "]")?)*
static const Expr *parse_unary(RowParser *p) {
    if (row_accept(p, "-"))
        return expr_unary(&p->exprs, EXPR_NEGATE, parse_unary(p));
    if (row_accept(p, "~"))
        return expr_unary(&p->exprs, EXPR_INVERT, parse_unary(p));
    if (row_accept(p, "!"))
        return expr_unary(&p->exprs, EXPR_NOT, parse_unary(p));
    const Expr *value = row_primary(p);
    while (row_accept(p, ".")) {
        LaneType lane = parse_lane_type(p);
        const Expr *number = NULL;
        if (row_accept(p, "[")) {
            number = row_expression(p);
            row_expect(p, "]");
        }
        if (number && (value->vector || number->kind != EXPR_CONSTANT))
            value = row_lane(p, value, lane, number);
        else
            value = expr_field(&p->exprs, value, number ? number->value * lane.type.width : 0,
                               lane.type);
    }
    return value;
}

typedef struct Operator {
    const char *token;
    unsigned precedence; // as in C
    ExprKind kind;
    bool swapped, negated;
} Operator;

// Longer tokens come before their prefixes.
static const Operator operators[] = {
    {"*", 8, .kind = EXPR_MULTIPLY},
    {"/", 8, .kind = EXPR_DIVIDE},
    {"%", 8, .kind = EXPR_REMAINDER},
    {"+", 7, .kind = EXPR_ADD},
    {"-", 7, .kind = EXPR_SUBTRACT},
    {"<<", 6, .kind = EXPR_SHIFT_LEFT},
    {">>", 6, .kind = EXPR_SHIFT_RIGHT},
    {"<=", 5, EXPR_LESS, .swapped = true, .negated = true},
    {">=", 5, EXPR_LESS, .negated = true},
    {"<", 5, .kind = EXPR_LESS},
    {">", 5, EXPR_LESS, .swapped = true},
    {"==", 4, .kind = EXPR_EQUAL},
    {"!=", 4, EXPR_EQUAL, .negated = true},
    {"&", 3, .kind = EXPR_AND},
    {"^", 2, .kind = EXPR_XOR},
    {"|", 1, .kind = EXPR_OR},
};

static const Operator *next_operator(RowParser *p) {
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (looking_at(p, operators[i].token))
            return &operators[i];
    return NULL;
}

static const Expr *combine(RowParser *p, const Operator *op, const Expr *a, const Expr *b) {
    const Expr *value = expr_binary(&p->exprs, op->kind, op->swapped ? b : a, op->swapped ? a : b);
    if ((value->kind == EXPR_DIVIDE || value->kind == EXPR_REMAINDER) && !value->is_index)
        row_reject(p, "only lane numbers can be divided");
    return op->negated ? expr_unary(&p->exprs, EXPR_NOT, value) : value;
}

// binary: unary (operator unary)*
static const Expr *parse_binary(RowParser *p, unsigned least) {
    const Expr *value = parse_unary(p);
    for (const Operator *op; (op = next_operator(p)) && op->precedence >= least;) {
        row_expect(p, op->token);
        value = combine(p, op, value, parse_binary(p, op->precedence + 1));
    }
    return value;
}

// expression: binary ("?" expression ":" expression)?
const Expr *row_expression(RowParser *p) {
    const Expr *condition = parse_binary(p, 1);
    if (!row_accept(p, "?"))
        return condition;
    const Expr *then = row_expression(p);
    row_expect(p, ":");
    return expr_select(&p->exprs, condition, then, row_expression(p));
}

// HVX's lanes are many, so `i` stays a name until the row runs.
static const Expr *parse_vector_value(RowParser *p, const Expr *target, LaneType lane,
                                      const Operator *op) {
    const Expr *value = row_expression(p);
    if (!lane.type.width)
        return value;
    if (op)
        value = combine(p, op, row_lane(p, target, lane, resolve(p, "i")), value);
    return row_each_lane(p, target->vector, lane, value);
}

static const Expr *parse_scalar_value(RowParser *p, const Expr *target, IntType lane,
                                      const Operator *op) {
    const Expr *lanes[64], *listed[MAX_CALL_ARGUMENTS];
    unsigned count = target->type.width / lane.width;
    if (row_accept(p, "[")) {
        count = parse_list(p, "]", listed);
        for (unsigned i = 0; i < count; i++)
            lanes[i] = listed[count - 1 - i];
    } else {
        const char *start = p->at;
        for (unsigned i = 0; i < count; i++) {
            lanes[i] = p->meaning->is_hvx ? row_expression(p) : parse_instance(p, start, "i", i);
            if (op)
                lanes[i] =
                    combine(p, op, expr_field(&p->exprs, target, i * lane.width, lane), lanes[i]);
        }
    }
    return count == 1 ? lanes[0] : expr_new(&p->exprs, EXPR_LANES, target->type, lanes, count);
}

// assignment: primary ("." lane type "[i]")? operator? "=" (expression | "[" list "]")
//             ("where" expression)?
Statement row_assignment(RowParser *p) {
    const Expr *target = row_primary(p);
    LaneType lane = {.type = target->type};
    if (row_accept(p, ".")) {
        lane = parse_lane_type(p);
        row_expect(p, "[i]");
    }
    const Operator *op = next_operator(p);
    if (op)
        row_expect(p, op->token);
    row_expect(p, "=");
    Statement statement = {.kind = target->kind == EXPR_LOAD ? STATEMENT_STORE : STATEMENT_ASSIGN,
                           .target = target};
    statement.value = target->vector ? parse_vector_value(p, target, lane, op)
                                     : parse_scalar_value(p, target, lane.type, op);
    statement.where = row_accept(p, "where") ? row_expression(p) : NULL;
    return statement;
}
