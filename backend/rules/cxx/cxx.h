// What the parts of the C++ compiler share. It works in one pass, with no syntax tree: each
// expression gives an CxxValue, and each statement takes effect where `active` is true.
#pragma once

#include "backend/rules/code.h"

typedef enum TokenKind { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_MARK } TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text;     // a name includes its scope, but for llvm:: and std::
    bool is_qualified;    // by one of those two
    const char *obstacle; // of the end, if the text goes on with something that is not read
} Token;

typedef enum CxxValueKind {
    OBJECT_UNREAD,  // of no known type; as a condition it may be the fact in `step`
    OBJECT_INTEGER, // a bool is one of a single bit
    OBJECT_APINT,
    OBJECT_APFLOAT,
    OBJECT_REAL,      // a floating-point literal, or an APFloat of `type`
    OBJECT_NODE,      // an SDNode or SDValue; `step` says that the pointer is not null
    OBJECT_FLAGS,     // of `node`
    OBJECT_TYPE,      // an MVT or EVT
    OBJECT_NAME,      // an enumerator, or something else that was not declared here
    OBJECT_ENUM,      // a node's opcode, condition, extension or addressing mode
    OBJECT_IMMEDIATE, // a new constant node
} CxxValueKind;

typedef struct CxxValue {
    CxxValueKind kind;
    const Step *step;
    bool is_signed;
    bool is_target; // a TargetConstant
    const PatternNode *node;
    Type type;
    const char *text;
    double real;
} CxxValue;

// An integer type. `bits` is 0 for any other.
typedef struct IntegerType {
    unsigned bits;
    bool is_signed;
} IntegerType;

typedef struct Local {
    const char *name;
    CxxValue value;
    bool is_const;
    // Code that is not read may hold a reference to it, so each use gives an unread value. This is
    // the text of that code, or NULL.
    const char *escaped_to;
} Local;

// Where an operation is undefined in C++, so is all that the code gives.
typedef struct Undefined {
    const Step *where;
    const char *what;
} Undefined;

typedef struct Compiler {
    Arena *arena;
    CodeKind kind;
    const PatternNode *subject; // N
    struct Compiler *outermost; // a library function has a compiler of its own
    const Token *tokens;
    unsigned position, depth;
    GArray *locals;
    const Step *active;   // control is here
    const Step *returned; // it has returned
    const Step *called;   // a library function is called
    GArray *undefined;    // of Undefined, for all the compilers of one text
    unsigned escapes;     // how many locals have escaped
    CxxValue result;
    const char *stuck; // the token at which the subset ended
    unsigned unread_position, unread_count;
} Compiler;

enum { MAX_CALL_ARGUMENTS = 8 };

typedef struct Arguments {
    CxxValue items[MAX_CALL_ARGUMENTS]; // template arguments first
    unsigned count;
    bool is_template;
} Arguments;

// lex.c
const Token *cxx_tokens(Arena *arena, const char *text);
const Token *cxx_peek(const Compiler *compiler, unsigned ahead);
bool cxx_at(const Compiler *compiler, unsigned ahead, const char *text);
bool cxx_accept(Compiler *compiler, const char *text);
void cxx_expect(Compiler *compiler, const char *text);
const char *cxx_next(Compiler *compiler);
// Whether a token can be the name of a local.
bool cxx_is_identifier(const Token *token);
// Gives up on the rest. From then on every token is the end.
CxxValue cxx_give_up(Compiler *compiler);
// The text of the tokens from `start` up to here.
const char *cxx_text_since(const Compiler *compiler, unsigned start);
// Takes an integer type, or leaves the position as it is.
IntegerType cxx_integer_type(Compiler *compiler);

// operators.c
CxxValue cxx_integer(const Step *step, bool is_signed);
CxxValue cxx_number(Compiler *compiler, unsigned bits, bool is_signed, uint64_t value);
CxxValue cxx_literal(Compiler *compiler, const char *written);
CxxValue cxx_unread(const char *text);
const Step *cxx_unread_step(Compiler *compiler, unsigned width, const char *text);
void cxx_undefined_if(Compiler *compiler, const Step *condition, const char *what);
const Step *cxx_truth(Compiler *compiler, CxxValue object);
CxxValue cxx_convert(Compiler *compiler, CxxValue object, IntegerType type);
CxxValue cxx_unary(Compiler *compiler, const char *mark, CxxValue a);
CxxValue cxx_binary(Compiler *compiler, const char *mark, CxxValue a, CxxValue b);
CxxValue cxx_choose(Compiler *compiler, const Step *condition, CxxValue a, CxxValue b);

// expression.c
CxxValue cxx_expression(Compiler *compiler);
Local *cxx_local(const Compiler *compiler, const Token *name);
// The local, if the token at `position` names one that a reference to it could change.
Local *cxx_exposed_local(const Compiler *compiler, unsigned position);
// The tokens from `start` up to here are an operand of code that is not read.
void cxx_escape(Compiler *compiler, unsigned start);

// statement.c
// Runs a library function, given as "TYPE(PARAMETERS) {BODY}".
bool cxx_run(Compiler *caller, const char *definition, const Arguments *arguments,
             CxxValue *result);

// library.c. Each is false if it does not know the name.
bool cxx_is_template(const char *name);
bool cxx_constant(Compiler *compiler, const char *name, CxxValue *result);
bool cxx_call(Compiler *compiler, const char *name, const Arguments *arguments, CxxValue *result);
bool cxx_number_method(Compiler *compiler, CxxValue self, const char *name,
                       const Arguments *arguments, CxxValue *result);

// dag.c
CxxValue cxx_node(Compiler *compiler, const PatternNode *node);
// The APInt or APFloat that a constant node holds.
CxxValue cxx_node_value(Compiler *compiler, const PatternNode *node);
const Step *cxx_fact(Compiler *compiler, const char *name, const PatternNode *node);
CxxValue cxx_node_cast(Compiler *compiler, const char *cast, const char *class_name,
                       CxxValue object);
bool cxx_method(Compiler *compiler, CxxValue self, const char *name, const Arguments *arguments,
                CxxValue *result);
