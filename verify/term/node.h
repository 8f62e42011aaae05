// What a term is made of. Only the term and solver layers look inside.
#pragma once

#include "verify/term/term.h"

typedef enum Op {
    OP_CONST,  // value
    OP_VAR,    // value: its input key; data: its name; mode: its Hint
    OP_CHOICE, // value: its input key; mode: its ChoiceKind
    OP_READ,   // one byte of a variable, undef or table memory: (memory, address)
    OP_APPLY,  // value: its input key; data: its NamedSymbol
    OP_NOT,
    OP_AND, // of two or more operands, like XOR. There is no OR: it is a NOT of an AND of NOTs.
    OP_XOR,
    OP_CONCAT, // two or more pieces, lowest first
    OP_SLICE,  // value: the lowest bit
    OP_FILL,   // copies of one bit
    OP_REVERSE,
    OP_SUM, // value + factor * term + ..., from operands (term, factor, ...), zero-extended
    OP_MUL,
    OP_UDIV,
    OP_UREM,
    OP_SDIV,
    OP_SREM,
    OP_SHL,
    OP_LSHR,
    OP_ASHR,
    OP_CLZ, // the counts are only as wide as they need to be
    OP_POPCOUNT,
    OP_EQ,
    OP_ULT,
    OP_SLT,
    OP_ITE,
    OP_FADD,
    OP_FMUL,
    OP_FDIV,
    OP_FMA,
    OP_FSQRT,
    OP_FROUND, // mode: its Rounding
    OP_FRESIZE,
    OP_FROM_INT, // mode: whether it is signed
    OP_TO_INT,
    OP_MEMORY_VAR, // value: its input key; data: its name
    OP_MEMORY_UNDEF,
    OP_MEMORY_FILLED,
    OP_MEMORY_TABLE, // value: its size << 32 | its start; data: its bytes
    OP_MEMORY_MOVED, // (memory, displacement)
    OP_STORE,        // (memory, address, value)
    OP_COPY,         // (memory, address, length, from, from address)
    // No folded term has these. They are the operations of steps (journal.h) and of plain terms,
    // where a read may also be of several bytes, and a reversal's value is its unit.
    OP_OR,
    OP_NEG,
    OP_ADD,
    OP_SUB,
    OP_ZEXT,
    OP_SEXT,
    OP_FSUB,
    OP_FEQ,
    OP_FLT,
    OP_FLE,
    OP_IS_NAN,
    OP_GIVEN, // (term, fact)
    OP_APART, // (address, length, address, length)
    OP_COUNT,
} Op;

static inline bool op_is_float(Op op) {
    return op >= OP_FADD && op <= OP_TO_INT;
}

static inline bool op_compares(Op op) {
    return op >= OP_EQ && op <= OP_SLT;
}

typedef struct NamedSymbol {
    const char *name;
    Evaluate evaluate;
    Term variable; // of this name, if there is one
} NamedSymbol;

// What holds of a term on all inputs.
typedef struct Facts {
    Bits zeros, ones; // masks of the known bits
    Bits least, most;
} Facts;

// HAS_CONDITION: it is a select, or there is a select or a comparison among its parts.
// HAS_PRODUCT: it or a part is a product, a quotient, a float operation or an uneven multiple.
enum {
    HAS_CHOICE = 1,
    HAS_UNDEF = 2,
    HAS_CONDITION = 4,
    HAS_PRODUCT = 8,
    HAS_FIXED_CHOICE = 16,
    HAS_DISPLACEMENT = 32
};
enum { MAX_OPERANDS = MAX_WIDTH };

typedef struct TermNode {
    Bits value;
    Terms *owner;
    const void *data;
    const Term *args;
    const struct Analysis *analysis; // not for constants or memories
    uint32_t id;                     // greater than those of its operands
    uint32_t hash;
    uint8_t op, width, mode, count, flags;
    uint8_t height; // how many operations a slice of it could be pushed through
    bool is_plain;  // see term_plain
} TermNode;

// In the initialiser of a node.
#define OPERANDS(...)                                                                              \
    .args = (Term[]){__VA_ARGS__}, .count = sizeof((Term[]){__VA_ARGS__}) / sizeof(Term)

// It then takes one more terms_free to free them.
Terms *terms_share(Terms *terms);

Facts term_facts(Term term);
// The term's value on one fixed random input: terms whose samples differ are not equal.
Bits term_sample(Term term);
// The fewest low bits whose zero or sign extension the term is known to be; at least 1.
unsigned term_unsigned_width(Term term);
unsigned term_signed_width(Term term);

// The value of `node` when its operands have `values`. Leaves are looked up in `inputs`.
Bits node_meaning(Term node, const Bits *values, const Inputs *inputs);
// The operation of `node` on other operands. The first gives `node` if they are its own.
Term term_rebuild(Term node, const Term *args);
Term term_build(Term node, const Term *args);
// The one node of this shape that is not folded at all. No constructor may be given it.
Term term_plain(TermNode shape);

// A variable of the solver's own, which stays one under concrete inputs.
Term term_placeholder(Terms *terms, unsigned index, unsigned width);

// The region that a variable displaces, or NULL; and the variable that a region grows by.
const struct Region *variable_region(Term variable);
Term growth_variable(Terms *terms, const struct Region *region);

// The roots and all that they are made of, operands first. The caller frees the array.
GPtrArray *terms_in_order(const Term *roots, size_t count);
// Rebuilds `root` from the bottom up. `rewrite` gets each node with its new operands, and returns
// the new node. `done` (Term to Term) holds the results, and what is in it is not visited.
typedef Term (*Rewrite)(Term node, const Term *args, void *context);
Term term_rewrite(Term root, GHashTable *done, Rewrite rewrite, void *context);
// The same, where `view` says what operation and operands each term stands for.
typedef Term (*View)(Term term, void *context);
Term term_rewrite_as(Term root, GHashTable *done, View view, Rewrite rewrite, void *context);
// `root`, rebuilt around the replacements that `done` starts with.
Term term_replace(Term root, GHashTable *done);
// `node`, rebuilt from `args`, with the inputs that it reads made constants. Choices stay.
Term term_on_inputs(Term node, const Term *args, const Inputs *inputs);

static inline Term term_at(const GPtrArray *terms, size_t index) {
    return terms->pdata[index];
}

static inline void terms_append(GPtrArray *terms, Term term) {
    g_ptr_array_add(terms, (gpointer)term);
}

static inline Term term_map_get(GHashTable *map, Term key) {
    return g_hash_table_lookup(map, key);
}

static inline void term_map_set(GHashTable *map, Term key, Term value) {
    g_hash_table_insert(map, (gpointer)key, (gpointer)value);
}
