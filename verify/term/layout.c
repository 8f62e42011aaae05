// Slices and concatenations. A slice is pushed down toward the leaves, and neighbouring pieces that
// came from one term are fused again.
#include "verify/term/fold.h"

enum { MAX_SHALLOW_HEIGHT = 4, ALIGNMENT_BITS = 3 };

Term term_fill(Term bit, unsigned width) {
    g_assert(bit->width == 1);
    return width == 1 ? bit : node_unary(OP_FILL, width, bit);
}

static Term slice_node(Term a, unsigned low, unsigned width) {
    return node_make(
        a->owner, (TermNode){.op = OP_SLICE, .width = width, .value = low, .count = 1, .args = &a});
}

static Term slice_of_concat(Term a, unsigned low, unsigned width) {
    Term pieces[MAX_OPERANDS];
    unsigned count = 0;
    for (unsigned i = 0, start = 0; i < a->count; start += a->args[i++]->width) {
        unsigned from = MAX(start, low), to = MIN(start + a->args[i]->width, low + width);
        if (from < to)
            pieces[count++] = t_slice(a->args[i], from - start, to - from);
    }
    return term_join(pieces, count);
}

static Term slice_of_operands(Term a, unsigned low, unsigned width) {
    Term args[MAX_OPERANDS];
    for (unsigned i = 0; i < a->count; i++)
        args[i] = a->op == OP_ITE && i == 0 ? a->args[0] : t_slice(a->args[i], low, width);
    return term_rebuild(a, args);
}

// The low bits of these depend only on the low bits of their operands.
static Term truncated(Term a, unsigned width) {
    if (a->op == OP_SUM)
        return sum_truncated(a, width);
    if (a->op == OP_MUL)
        return RULE(slice_of_operands(a, 0, width));
    if (a->op == OP_SHL && term_unsigned_width(a->args[1]) <= width)
        return RULE(slice_of_operands(a, 0, width));
    return NULL;
}

// Each slice that is pushed through a term copies it. For a deep one that pays only where the other
// side is likely to have worked at that width: on a lane, or on the bits that give alignment.
static bool is_worth_pushing(Term a, unsigned low, unsigned width) {
    bool is_lane = width >= 8 && bits_popcount(width) == 1 && low % width == 0;
    bool is_shallow =
        a->height <= MAX_SHALLOW_HEIGHT && !(a->flags & HAS_PRODUCT && a->width > MACHINE_WIDTH);
    return is_shallow || is_lane || low + width <= ALIGNMENT_BITS;
}

static unsigned lane_width(unsigned bits) {
    return MAX(8, 1U << bits_length(bits - 1));
}

// A slice that is not pushed is taken from the narrowest lanes that hold it.
static Term slice_of_bitwise(Term a, unsigned low, unsigned width) {
    unsigned end = low + width, lane = lane_width(end), rest = a->width - MACHINE_WIDTH;
    if (is_worth_pushing(a, low, width))
        return RULE(slice_of_operands(a, low, width));
    if (lane < a->width)
        return RULE(t_slice(slice_of_operands(a, 0, lane), low, width));
    if (a->width <= MACHINE_WIDTH)
        return NULL;
    unsigned start = MAX(low, MACHINE_WIDTH);
    Term high =
        t_slice(slice_of_operands(a, MACHINE_WIDTH, rest), start - MACHINE_WIDTH, end - start);
    return RULE(low == start
                    ? high
                    : t_concat(high, term_above(slice_of_operands(a, 0, MACHINE_WIDTH), low)));
}

static Term fold_slice(const FoldRequest *request) {
    Term a = request->a;
    unsigned low = request->low, width = request->width;
    switch (a->op) {
    case OP_SLICE:
        return RULE(t_slice(a->args[0], low + (unsigned)a->value, width));
    case OP_CONCAT:
        return RULE(slice_of_concat(a, low, width));
    case OP_FILL:
        return RULE(term_fill(a->args[0], width));
    case OP_REVERSE:
        return RULE(t_reverse(t_slice(a->args[0], a->width - low - width, width), 1));
    case OP_NOT:
        return RULE(slice_of_operands(a, low, width));
    case OP_AND:
    case OP_XOR:
    case OP_ITE:
        return slice_of_bitwise(a, low, width);
    default:
        break;
    }
    unsigned kept = is_worth_pushing(a, 0, low + width) ? low + width : lane_width(low + width);
    Term narrower = kept < a->width ? truncated(a, kept) : NULL;
    return narrower ? RULE(t_slice(narrower, low, width)) : NULL;
}

Term t_slice(Term a, unsigned low, unsigned width) {
    if (is_recorded(a))
        return STEP(OP_SLICE, width, OPERANDS(a), .value = low);
    g_assert(width >= 1 && low + width <= a->width);
    if (width == a->width)
        return a;
    if (a->op == OP_CONST)
        return t_const(a->owner, width, a->value >> low);
    Term folded = NULL;
    if (a->op >= OP_NOT)
        folded = fold_once((FoldRequest){fold_slice, .a = a, .low = low, .width = width});
    return folded ? folded : slice_node(a, low, width);
}

static Term fuse(Term high, Term low);

static Term bit_of(Term a) {
    return a->op == OP_FILL ? a->args[0] : a;
}

static Term fuse_slice(Term high, Term low) {
    Term whole = high->args[0];
    if (high->value < low->width)
        return NULL;
    unsigned start = (unsigned)high->value - low->width;
    if (((term_sample(whole) >> start) & bits_mask(low->width)) != term_sample(low) ||
        t_slice(whole, start, low->width) != low)
        return NULL;
    return RULE(t_slice(whole, start, low->width + high->width));
}

// Each operand of the high piece must continue its own operand of the low piece.
static Term fuse_bitwise(Term high, Term low) {
    Term args[MAX_OPERANDS];
    Bits taken = 0;
    for (unsigned i = 0; i < high->count; i++) {
        args[i] = NULL;
        for (unsigned j = 0; j < low->count && !args[i]; j++) {
            if (!(taken >> j & 1) && (args[i] = fuse(high->args[i], low->args[j])))
                taken |= (Bits)1 << j;
        }
        if (!args[i])
            return NULL;
    }
    return RULE(term_rebuild(high, args));
}

static Term fold_fusion(const FoldRequest *request) {
    Term high = request->a, low = request->b, inner;
    if (high->op == OP_NOT)
        return (inner = fuse(high->args[0], t_not(low))) ? RULE(t_not(inner)) : NULL;
    if (high->op == OP_SLICE)
        return fuse_slice(high, low);
    if (high->op == OP_REVERSE)
        return (inner = fuse(low->args[0], high->args[0])) ? RULE(t_reverse(inner, 1)) : NULL;
    if (high->op != OP_ITE)
        return high->count == low->count ? fuse_bitwise(high, low) : NULL;
    if (high->args[0] != low->args[0])
        return NULL;
    return RULE(t_ite(high->args[0], t_concat(high->args[1], low->args[1]),
                      t_concat(high->args[2], low->args[2])));
}

// The two as one piece, or NULL.
static Term fuse(Term high, Term low) {
    unsigned width = high->width + low->width;
    if (t_is_const(high) || t_is_const(low))
        return high->op == low->op ? node_binary(OP_CONCAT, width, low, high) : NULL;
    if (bit_of(high) == bit_of(low) && bit_of(low)->width == 1)
        return RULE(term_fill(bit_of(low), width));
    bool is_bitwise =
        high->op == OP_AND || high->op == OP_XOR || high->op == OP_ITE || high->op == OP_REVERSE;
    if (high->op != OP_NOT && high->op != OP_SLICE && !(is_bitwise && high->op == low->op))
        return NULL;
    Term fused = fold_once((FoldRequest){fold_fusion, .a = high, .b = low});
    return fused && fused->op != OP_CONCAT ? fused : NULL;
}

typedef struct Pieces {
    unsigned count;
    Term list[MAX_OPERANDS];
} Pieces;

static void push_piece(Pieces *pieces, Term piece) {
    Term fused;
    if (piece->op == OP_FILL && pieces->count) {
        // A sign bit belongs to the value below it, not to its copies above.
        Term *below = &pieces->list[pieces->count - 1];
        if ((fused = fuse(piece->args[0], *below)) && fused->op != OP_FILL) {
            *below = fused;
            piece = RULE(term_fill(piece->args[0], piece->width - 1));
        }
    }
    while (pieces->count && (fused = fuse(piece, pieces->list[pieces->count - 1]))) {
        piece = fused;
        pieces->count--;
    }
    pieces->list[pieces->count++] = piece;
}

Term term_join(const Term *parts, unsigned count) {
    g_assert(count);
    if (is_recorded(parts[0]) && count > 1)
        return t_concat(parts[count - 1], term_join(parts, count - 1));
    if (count == 1)
        return parts[0];
    Bits value = 0;
    unsigned width = 0, first = 0;
    for (; first < count && parts[first]->op == OP_CONST; width += parts[first++]->width) {
        g_assert(width + parts[first]->width <= MAX_WIDTH);
        value |= parts[first]->value << width;
    }
    if (first == count)
        return t_const(parts[0]->owner, width, value);
    Pieces pieces;
    pieces.count = width = 0;
    for (unsigned i = 0; i < count; i++) {
        width += parts[i]->width;
        g_assert(parts[i]->width && width <= MAX_WIDTH);
        bool is_concat = parts[i]->op == OP_CONCAT;
        for (unsigned j = 0; j < (is_concat ? parts[i]->count : 1); j++)
            push_piece(&pieces, is_concat ? parts[i]->args[j] : parts[i]);
    }
    if (pieces.count == 1)
        return pieces.list[0];
    return node_make(
        parts[0]->owner,
        (TermNode){.op = OP_CONCAT, .width = width, .count = pieces.count, .args = pieces.list});
}

Term t_concat(Term high, Term low) {
    if (is_recorded(low))
        return STEP(OP_CONCAT, high->width + low->width, OPERANDS(low, high));
    return term_join((Term[]){low, high}, 2);
}

Term t_zext(Term a, unsigned width) {
    if (is_recorded(a))
        return STEP(width > a->width ? OP_ZEXT : OP_SLICE, width, OPERANDS(a));
    if (t_is_const(a))
        return t_const(a->owner, width, a->value);
    if (width <= a->width)
        return t_slice(a, 0, width);
    return t_concat(t_const(a->owner, width - a->width, 0), a);
}

Term t_sext(Term a, unsigned width) {
    if (is_recorded(a))
        return STEP(width > a->width ? OP_SEXT : OP_SLICE, width, OPERANDS(a));
    if (t_is_const(a))
        return t_const(a->owner, width, (Bits)bits_signed(a->value, a->width));
    if (width <= a->width)
        return t_slice(a, 0, width);
    return t_concat(term_fill(t_sign(a), width - a->width), a);
}
