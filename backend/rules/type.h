// The value types of the selection DAG.
#pragma once

#include <stdbool.h>

typedef enum TypeKind {
    TYPE_NONE, // no value at all
    TYPE_INTEGER,
    TYPE_FLOAT,
    TYPE_BRAIN_FLOAT,
    TYPE_OTHER,  // a block, a condition code or a type
    TYPE_OPAQUE, // untyped, and what else has no arithmetic
} TypeKind;

typedef struct Type {
    TypeKind kind;
    unsigned bits;  // of a lane
    unsigned lanes; // 0 for a scalar
    bool scalable;
} Type;

// By its name in MVT, such as "v4i8".
Type type_named(const char *name);

typedef struct TypeName {
    char text[32];
} TypeName;
TypeName type_name(Type type);

static inline Type type_integer(unsigned bits) {
    return (Type){.kind = TYPE_INTEGER, .bits = bits};
}

static inline Type type_element(Type type) {
    return (Type){.kind = type.kind, .bits = type.bits};
}

static inline unsigned type_lane_count(Type type) {
    return type.lanes ? type.lanes : 1;
}

static inline unsigned type_size(Type type) {
    return type.bits * type_lane_count(type);
}

static inline bool type_is_float(Type type) {
    return type.kind == TYPE_FLOAT || type.kind == TYPE_BRAIN_FLOAT;
}

static inline bool type_equal(Type a, Type b) {
    return a.kind == b.kind && a.bits == b.bits && a.lanes == b.lanes && a.scalable == b.scalable;
}
