// The functions that rows can call.
#pragma once

#include "verify/hexagon/isa/meaning.h"

enum { MAX_CALL_ARGUMENTS = 5 };

typedef struct BuiltinCall {
    HexBus *bus;
    Term arguments[MAX_CALL_ARGUMENTS]; // each as wide as its type
    bool is_signed;                     // the first argument
    IntType result;
    Term saturated; // set by a function that can saturate
} BuiltinCall;

enum { WIDTH_OF_FIRST = 0, WIDTH_GIVEN = -1 }; // given: by the last argument, a constant

struct Builtin {
    const char *name;
    unsigned arity;
    int width;
    bool is_signed;
    // One of these:
    Term (*unary)(Term a);
    Term (*binary)(Term a, Term b);
    Term (*general)(BuiltinCall *call);
};

// A function that is written in the rows' own language.
typedef struct Definition {
    const char *name;
    const char *parameters[MAX_CALL_ARGUMENTS];
    const char *body;
} Definition;

// NULL if there is none of that name.
const Builtin *builtin_named(const char *name);
const Definition *definition_named(const char *name);
