// The normal form of sums: like terms are gathered, and where no carry can cross a bit position
// the sum is cut in two there, so that shifts, extensions and ORs of disjoint bits all agree.
#include "verify/term/linear.h"

enum { MAX_OPENING_DEPTH = 8 };

void linear_start(Linear *linear, Terms *terms, unsigned width) {
    linear->terms = terms;
    linear->width = width;
    linear->count = 0;
    linear->is_too_long = false;
    linear->constant = 0;
}

void linear_of(Linear *linear, Term a) {
    linear_start(linear, a->owner, a->width);
    linear_add(linear, a, 1);
}

static void linear_of_node(Linear *linear, Term sum) {
    linear_start(linear, sum->owner, sum->width);
    linear->constant = sum->value;
    for (unsigned i = 0; i < sum->count; i += 2)
        linear->addends[linear->count++] = (Addend){sum->args[i + 1]->value, sum->args[i]};
}

// Bounds, over the integers, on the addends that begin below bit `cut`. False if they are huge.
static bool bounds_below(const Linear *linear, unsigned cut, bool is_signed, SignedBits *least,
                         SignedBits *most) {
    *least = *most = (SignedBits)(linear->constant & bits_mask(cut));
    if (*least < 0)
        return false;
    for (const Addend *at = linear->addends; at < linear->addends + linear->count; at++) {
        if (!(at->factor & bits_mask(cut)))
            continue;
        Facts facts = term_facts(at->term);
        SignedBits factor =
                       is_signed ? bits_signed(at->factor, linear->width) : (SignedBits)at->factor,
                   small, large;
        if ((factor < 0 && !is_signed) || (SignedBits)facts.most < 0 ||
            __builtin_mul_overflow(factor, (SignedBits)facts.least, &small) ||
            __builtin_mul_overflow(factor, (SignedBits)facts.most, &large) ||
            __builtin_add_overflow(*least, MIN(small, large), least) ||
            __builtin_add_overflow(*most, MAX(small, large), most))
            return false;
    }
    return true;
}

static bool is_exact_as(const Linear *linear, bool is_signed, Exact *exact) {
    SignedBits least, most;
    Bits mask = bits_mask(linear->width);
    if (!bounds_below(linear, linear->width, is_signed, &least, &most) ||
        ((Bits)(least ^ most) & ~(mask & bits_mask(MAX_WIDTH - 1))))
        return false;
    *exact = (Exact){is_signed, (SignedBits)(linear->constant - ((Bits)least & ~mask)),
                     (Bits)least & mask, (Bits)most & mask};
    return true;
}

bool sum_is_exact(Term sum, Exact *exact) {
    Linear linear;
    linear_of_node(&linear, sum);
    return is_exact_as(&linear, false, exact) || is_exact_as(&linear, true, exact);
}

static unsigned bits_kept(const Linear *linear, Bits factor) {
    return linear->width - bits_trailing_zeros(factor);
}

// Whether `narrow` is what is left of `wide` once its factor has shifted the top bits out.
static bool is_remnant(const Linear *linear, Addend narrow, Term wide) {
    unsigned width = narrow.term->width;
    return width < wide->width && width == bits_kept(linear, narrow.factor) &&
           term_sample(narrow.term) == (term_sample(wide) & bits_mask(width)) &&
           narrow.term == t_slice(wide, 0, width);
}

static void add_opened(Linear *linear, Term a, Bits factor, unsigned depth);

static void add_whole(Linear *linear, Addend added, unsigned depth) {
    for (Addend *at = linear->addends; at < linear->addends + linear->count; at++) {
        bool is_wider = is_remnant(linear, *at, added.term);
        if (is_wider || at->term == added.term || is_remnant(linear, added, at->term)) {
            Addend both = {at->factor + added.factor, is_wider ? added.term : at->term};
            *at = linear->addends[--linear->count];
            add_opened(linear, RULE(both.term), both.factor, depth);
            return;
        }
    }
    if (linear->count == MAX_ADDENDS)
        linear->is_too_long = true;
    else
        linear->addends[linear->count++] = added;
}

static bool is_low_part_of_sum(Term a) {
    return a->op == OP_SLICE && !a->value && a->args[0]->op == OP_SUM;
}

static bool is_arithmetic(Term piece) {
    piece = piece->op == OP_NOT ? piece->args[0] : piece;
    return piece->op == OP_CONST || piece->op == OP_FILL || piece->op == OP_SUM ||
           is_low_part_of_sum(piece);
}

// Runs of plain pieces, such as the bytes of a load, stay together as one addend.
static bool add_pieces(Linear *linear, Term a, Bits factor, unsigned depth) {
    for (unsigned first = 0, low = 0, end; first < a->count; first = end) {
        end = first + 1;
        while (end < a->count && !is_arithmetic(a->args[first]) && !is_arithmetic(a->args[end]))
            end++;
        if (end - first == a->count)
            return false;
        Term run = term_join(a->args + first, end - first);
        add_opened(linear, run, factor << low, depth);
        low += run->width;
    }
    return true;
}

static bool add_sum(Linear *linear, Term sum, Bits factor, unsigned depth) {
    Exact exact = {.constant = (SignedBits)sum->value};
    if (sum->width < bits_kept(linear, factor) && !sum_is_exact(sum, &exact))
        return false;
    linear->constant += factor * (Bits)exact.constant;
    for (unsigned i = 0; i < sum->count; i += 2) {
        Bits inner = sum->args[i + 1]->value;
        add_opened(linear, sum->args[i],
                   factor * (exact.is_signed ? (Bits)bits_signed(inner, sum->width) : inner),
                   depth);
    }
    return true;
}

static bool add_parts(Linear *linear, Term a, Bits factor, unsigned depth) {
    switch (a->op) {
    case OP_FILL:
        add_opened(linear, a->args[0], factor * bits_mask(a->width), depth);
        return true;
    case OP_NOT:
        linear->constant += factor * bits_mask(a->width);
        add_opened(linear, a->args[0], -factor, depth);
        return true;
    case OP_CONCAT:
        return add_pieces(linear, a, factor, depth);
    case OP_SUM:
        return add_sum(linear, a, factor, depth);
    case OP_SLICE:
        return is_low_part_of_sum(a) && a->width >= bits_kept(linear, factor) &&
               add_sum(linear, a->args[0], factor, depth);
    default:
        return false;
    }
}

static void add_opened(Linear *linear, Term a, Bits factor, unsigned depth) {
    factor &= bits_mask(linear->width);
    if (!factor || linear->is_too_long)
        return;
    if (!t_is_const(a) && a->width > bits_kept(linear, factor))
        a = t_slice(a, 0, bits_kept(linear, factor));
    if (t_is_const(a))
        linear->constant += factor * a->value;
    else if (!depth || !add_parts(linear, a, factor, depth - 1))
        add_whole(linear, (Addend){factor, a}, depth);
    linear->constant &= bits_mask(linear->width);
}

void linear_add(Linear *linear, Term a, Bits factor) {
    add_opened(linear, a, factor, MAX_OPENING_DEPTH);
}

void linear_negate(Linear *linear) {
    linear->constant = -linear->constant & bits_mask(linear->width);
    for (Addend *at = linear->addends; at < linear->addends + linear->count; at++)
        at->factor = -at->factor & bits_mask(linear->width);
}

static void linear_complement(Linear *linear) {
    linear_negate(linear);
    linear->constant = (linear->constant - 1) & bits_mask(linear->width);
}

// By the low bits of their samples, so that a sum and its truncation add in the same order.
static int compare_addends(const void *first, const void *second) {
    Term a = ((const Addend *)first)->term, b = ((const Addend *)second)->term;
    Bits differing = term_sample(a) ^ term_sample(b);
    if (differing)
        return term_sample(a) & differing & -differing ? 1 : -1;
    return a->id < b->id ? -1 : 1;
}

static Term sum_node(const Linear *linear) {
    Term args[2 * MAX_ADDENDS];
    for (unsigned i = 0; i < linear->count; i++) {
        args[2 * i] = linear->addends[i].term;
        args[2 * i + 1] = t_const(linear->terms, linear->width, linear->addends[i].factor);
    }
    return node_make(linear->terms, (TermNode){.op = OP_SUM,
                                               .width = linear->width,
                                               .value = linear->constant,
                                               .count = 2 * linear->count,
                                               .args = args});
}

// Of a sum and its complement, only one is a node: the one that does not wrap, or else the one
// whose first factor is positive.
static Term oriented_sum(Linear *linear) {
    Exact exact;
    qsort(linear->addends, linear->count, sizeof(Addend), compare_addends);
    if (is_exact_as(linear, false, &exact))
        return sum_node(linear);
    bool is_negative = linear->addends[0].factor > bits_sign_bit(linear->width);
    linear_complement(linear);
    if (is_negative || is_exact_as(linear, false, &exact))
        return RULE(t_not(sum_node(linear)));
    linear_complement(linear);
    return sum_node(linear);
}

// The lowest position that a fixed carry crosses, or 0.
static unsigned find_cut(const Linear *linear, SignedBits *carry) {
    Bits starts = 0;
    for (unsigned i = 0; i < linear->count; i++)
        starts |= linear->addends[i].factor;
    SignedBits least, most;
    for (unsigned cut = MAX(bits_trailing_zeros(starts), 1); cut < linear->width;) {
        if (!bounds_below(linear, cut, true, &least, &most))
            return 0;
        if ((*carry = least >> cut) == most >> cut)
            return cut;
        cut = MAX(cut + 1, bits_length((Bits)most - (Bits)least));
    }
    return 0;
}

static Term cut_sum(const Linear *linear, unsigned cut, SignedBits carry) {
    Linear low, high;
    linear_start(&low, linear->terms, cut);
    linear_start(&high, linear->terms, linear->width - cut);
    low.constant = linear->constant & bits_mask(cut);
    high.constant = ((linear->constant >> cut) + (Bits)carry) & bits_mask(high.width);
    for (const Addend *at = linear->addends; at < linear->addends + linear->count; at++) {
        if (at->factor & bits_mask(cut))
            add_opened(&low, at->term, at->factor, 0);
        else
            add_opened(&high, at->term, at->factor >> cut, 0);
    }
    return t_concat(linear_term(&high), linear_term(&low));
}

static Term parity(const Linear *linear) {
    Term result = t_bool(linear->terms, linear->constant);
    for (unsigned i = 0; i < linear->count; i++)
        result = t_xor(result, linear->addends[i].term);
    return result;
}

// x, ~x, and the masks -b and b - 1 of a bit. Else NULL.
static Term lone_addend(const Linear *linear) {
    Addend only = linear->addends[0];
    Bits ones = bits_mask(linear->width);
    if (only.factor == 1 && linear->constant == 0)
        return RULE(t_zext(only.term, linear->width));
    if (only.factor == ones && linear->constant == ones)
        return RULE(t_not(t_zext(only.term, linear->width)));
    if (only.term->width == 1 && only.factor == ones && linear->constant == 0)
        return RULE(term_fill(only.term, linear->width));
    if (only.term->width == 1 && only.factor == 1 && linear->constant == ones)
        return RULE(term_fill(t_not(only.term), linear->width));
    return NULL;
}

Term linear_term(Linear *linear) {
    g_assert(!linear->is_too_long);
    if (!linear->count)
        return t_const(linear->terms, linear->width, linear->constant);
    if (linear->width == 1)
        return RULE(parity(linear));
    Term lone = linear->count == 1 ? lone_addend(linear) : NULL;
    if (lone)
        return lone;
    SignedBits carry;
    unsigned cut = find_cut(linear, &carry);
    return cut ? RULE(cut_sum(linear, cut, carry)) : oriented_sum(linear);
}

Term sum_truncated(Term sum, unsigned width) {
    Linear linear;
    linear_start(&linear, sum->owner, width);
    linear.constant = sum->value & bits_mask(width);
    for (unsigned i = 0; i < sum->count; i += 2)
        linear_add(&linear, sum->args[i], sum->args[i + 1]->value);
    return linear.is_too_long ? NULL : linear_term(&linear);
}

bool constant_difference(Term a, Term b, Bits *difference) {
    Linear linear;
    linear_of(&linear, a);
    linear_add(&linear, b, ~(Bits)0);
    *difference = linear.constant;
    return !linear.is_too_long && !linear.count;
}

Term term_combination(Term a, Bits a_factor, Term b, Bits b_factor) {
    g_assert(a->width == b->width && a->width);
    if (a->op == OP_CONST && b->op == OP_CONST)
        return t_like(a, a->value * a_factor + b->value * b_factor);
    Linear linear;
    for (unsigned depth = MAX_OPENING_DEPTH;; depth = 0) {
        linear_start(&linear, a->owner, a->width);
        add_opened(&linear, a, a_factor, depth);
        add_opened(&linear, b, b_factor, depth);
        if (!linear.is_too_long)
            return linear_term(&linear);
    }
}
