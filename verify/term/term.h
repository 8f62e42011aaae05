// Hash-consed terms over bit-vectors, floats and memories. Constructors fold constants and
// normalise, so equal pointers mean equal values, and on constants they are an interpreter.
// A condition is a term of width 1. A float is its IEEE bits, 16, 32 or 64 of them.
#pragma once

#include "support/arena.h"
#include "verify/term/bits.h"
#include "verify/term/inputs.h"

// Owns terms. Every term knows its owner, so only leaves need it passed.
typedef struct Terms Terms;
typedef const struct TermNode *Term;

// With `inputs` (borrowed), variables and bytes of variable memories are constants from the start.
Terms *terms_new(const Inputs *inputs);
void terms_free(Terms *terms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terms, terms_free)
// Past this time on clock_seconds(), a load that is not quickly resolved gives an unknown value.
void terms_set_deadline(Terms *terms, double deadline);
const Inputs *terms_inputs(const Terms *terms);
// Lives as long as the terms do.
Arena *terms_arena(Terms *terms);
// How many terms exist: a measure of time and memory spent.
size_t terms_count(const Terms *terms);

Terms *t_owner(Term term);
unsigned t_width(Term term); // 0 for a memory
bool t_is_const(Term term);
Bits t_value(Term constant);
bool t_is(Term term, Bits value); // the constant `value`, cut to the term's width
static inline bool t_is_true(Term condition) {
    return t_is(condition, 1);
}
static inline bool t_is_false(Term condition) {
    return t_is(condition, 0);
}

// Leaves. Values are cut to the width. Names are copied, and one name is one variable.
Term t_const(Terms *terms, unsigned width, Bits value);
Term t_like(Term model, Bits value); // a constant as wide as `model`
Term t_bool(Terms *terms, bool value);
Term t_var(Terms *terms, const char *name, unsigned width, Hint hint);
// A new variable that the source program picks. It stays symbolic under concrete inputs.
typedef enum ChoiceKind {
    CHOICE_FIXED,
    CHOICE_UNDEF, // picked afresh at each use, and each bit by itself: see t_undef_bits
    CHOICE_MIXED, // likewise at each use, but other bits of the value may depend on these
    CHOICE_KINDS
} ChoiceKind;
Term t_choice(Terms *terms, unsigned width, ChoiceKind kind);

// Bit-vectors, as in SMT-LIB: operands have one width; a shift by the width or more gives zeros or
// sign bits; x / 0 is all ones (unsigned) and x % 0 is x.
Term t_not(Term a);
Term t_and(Term a, Term b);
Term t_or(Term a, Term b);
Term t_xor(Term a, Term b);
Term t_neg(Term a);
Term t_add(Term a, Term b);
Term t_sub(Term a, Term b);
Term t_mul(Term a, Term b);
Term t_udiv(Term a, Term b);
Term t_sdiv(Term a, Term b);
Term t_urem(Term a, Term b);
Term t_srem(Term a, Term b);
Term t_shl(Term a, Term amount);
Term t_lshr(Term a, Term amount);
Term t_ashr(Term a, Term amount);
Term t_offset(Term a, int64_t constant); // a + constant

// These keep the operand's width. The counts give the width for zero.
Term t_clz(Term a);
Term t_ctz(Term a);
Term t_popcount(Term a);
Term t_reverse(Term a, unsigned unit); // units of 1 bit, or 8 for a byte swap

Term t_concat(Term high, Term low);
Term t_slice(Term a, unsigned low, unsigned width);
// Each resizes to `width`, cutting the high bits off if that is narrower.
Term t_zext(Term a, unsigned width);
Term t_sext(Term a, unsigned width);
static inline Term t_extend(Term a, unsigned width, bool is_signed) {
    return is_signed ? t_sext(a, width) : t_zext(a, width);
}
static inline Term t_sign(Term a) {
    return t_slice(a, t_width(a) - 1, 1);
}

Term t_eq(Term a, Term b);
Term t_ne(Term a, Term b);
Term t_ult(Term a, Term b);
Term t_ule(Term a, Term b);
Term t_slt(Term a, Term b);
Term t_sle(Term a, Term b);
Term t_ugt(Term a, Term b);
Term t_uge(Term a, Term b);
Term t_sgt(Term a, Term b);
Term t_sge(Term a, Term b);
static inline Term t_is_zero(Term a) {
    return t_eq(a, t_like(a, 0));
}
Term t_ite(Term condition, Term then, Term otherwise); // of bit-vectors or of memories

// Floats: IEEE 754 with denormals, rounding to nearest even unless a mode is given. Every NaN that
// an operation yields is all ones; callers add the freedom or the payload that they need.
typedef enum Rounding { ROUND_EVEN, ROUND_AWAY, ROUND_UP, ROUND_DOWN, ROUND_ZERO } Rounding;
Term t_fadd(Term a, Term b);
Term t_fsub(Term a, Term b);
Term t_fmul(Term a, Term b);
Term t_fdiv(Term a, Term b);
Term t_fma(Term a, Term b, Term addend);
Term t_fsqrt(Term a);
Term t_fround(Term a, Rounding mode); // to an integral float
Term t_fresize(Term a, unsigned width);
Term t_float_from_int(Term a, bool is_signed, unsigned width);
// Rounds toward zero and saturates; a NaN gives 0.
Term t_float_to_int(Term a, bool is_signed, unsigned width);
Term t_fneg(Term a); // these two touch the sign bit alone
Term t_fabs(Term a);
Term t_feq(Term a, Term b); // the comparisons are false for a NaN
Term t_flt(Term a, Term b);
Term t_fle(Term a, Term b);
Term t_is_nan(Term a);
Term t_is_infinite(Term a);
unsigned float_fraction_bits(unsigned width);

// A function that the solver knows only as a function; one name is one function. With `evaluate`
// it folds on constants. Without, it is an input like a variable. At most MAX_APPLY_ARGUMENTS.
enum { MAX_APPLY_ARGUMENTS = 16 };
typedef Bits (*Evaluate)(const Bits *arguments);
Term t_apply(Terms *terms, const char *name, Evaluate evaluate, unsigned width,
             const Term *arguments, unsigned count);
// That argument of `a` if it is an application of the function `name`, else NULL.
Term t_apply_argument(Term a, const char *name, unsigned index);

// Memories map 32-bit addresses to bytes, little-endian. Loads and stores take 1, 2, 4 or 8 bytes
// at a multiple of that size. A misaligned one has an unspecified result, so callers rule it out
// or split the access. A load is resolved when it is built: no bit-vector term contains a store.
// A symbolic one that would take very long gives an unknown value instead.
Term t_memory_var(Terms *terms, const char *name);
Term t_memory_undef(Terms *terms); // new, with a CHOICE_UNDEF in every byte
Term t_memory_filled(Term byte);
// `bytes` (borrowed) from address `start`, and zeros elsewhere.
Term t_memory_table(Terms *terms, uint32_t start, const uint8_t *bytes, uint32_t size);
Term t_load(Term memory, Term address, unsigned bytes);
Term t_store(Term memory, Term address, Term value);
// `memory`, with `length` bytes at `address` taken from `from` at `from_address`. Any alignment.
Term t_copy(Term memory, Term address, Term length, Term from, Term from_address);

// Facts read from a term's shape. Each is safe but may be imprecise.

// The constant c in `address` = c + the rest: a guess at the object that it points into.
Bits t_anchor(Term address);
// Splits `a` if it is an if-then-else, or a sum that holds one whose arms differ in their anchors.
bool t_as_ite(Term a, Term *condition, Term *then, Term *otherwise);
// A term that equals `a` wherever `fact` holds, without the selects that `fact` settles.
Term t_given(Term a, Term fact);
// A mask of the bits of `a` that are nothing but a bit of an undef choice, moved or selected.
Term t_undef_bits(Term a);
// `a` with its undef choices replaced by new ones: fixed, of the same kind, or mixed. Calls that
// share `done` (Term to Term) make the same replacements.
Term t_freeze_undef(Term a, GHashTable *done);
Term t_renew_undef(Term a, GHashTable *done);
Term t_mix_undef(Term a, GHashTable *done);
bool t_has_undef(Term a); // mixed or not
bool t_has_choice(Term a);
bool t_has_fixed_choice(Term a);
bool t_mentions(Term a, Term part);

// Under `inputs`. Choices are drawn like variables.
Bits t_evaluate(Term a, const Inputs *inputs);
// `a` rebuilt with each key of `replacements` (Term to Term) replaced by its value.
Term t_substitute(Term a, GHashTable *replacements);
// For debugging. The caller frees it.
char *t_print(Term a);
