// Known bits and ranges, worked out for each node as it is made.
#include "verify/term/linear.h"

enum { MAX_SCANNED_BYTES = 1024 };

Facts term_facts(Term term) {
    if (term->analysis)
        return term->analysis->facts;
    g_assert(term->op == OP_CONST);
    return (Facts){~term->value & bits_mask(term->width), term->value, term->value, term->value};
}

static Facts concat_facts(Term node) {
    Facts all = {0};
    for (unsigned i = 0, low = 0; i < node->count; low += node->args[i++]->width) {
        Facts piece = term_facts(node->args[i]);
        all.zeros |= piece.zeros << low;
        all.ones |= piece.ones << low;
        all.least |= piece.least << low;
        all.most |= piece.most << low;
    }
    return all;
}

static Facts bitwise_facts(Term node) {
    Facts all = term_facts(node->args[0]);
    for (unsigned i = 1; i < node->count; i++) {
        Facts next = term_facts(node->args[i]);
        if (node->op == OP_AND)
            all =
                (Facts){all.zeros | next.zeros, all.ones & next.ones, 0, MIN(all.most, next.most)};
        else
            all = (Facts){(all.zeros & next.zeros) | (all.ones & next.ones),
                          (all.zeros & next.ones) | (all.ones & next.zeros), 0, ~(Bits)0};
    }
    return all;
}

static Facts slice_facts(Facts whole, unsigned low, unsigned width) {
    Bits least = whole.least >> low, most = whole.most >> low, mask = bits_mask(width);
    bool wraps = (least ^ most) & ~mask;
    return (Facts){whole.zeros >> low, whole.ones >> low, wraps ? 0 : least & mask,
                   wraps ? mask : most & mask};
}

static Facts within(Bits least, Bits most) {
    return (Facts){.least = least, .most = most};
}

// The bytes that the address can reach bound an index that is read from a table.
static Facts table_facts(Term read) {
    Facts address = term_facts(read->args[1]), all = within(UINT8_MAX, 0);
    if (address.most - address.least >= MAX_SCANNED_BYTES)
        return within(0, UINT8_MAX);
    for (Bits at = address.least; at <= address.most; at++) {
        Bits byte = node_meaning(read, (Bits[]){0, at}, NULL);
        all = within(MIN(all.least, byte), MAX(all.most, byte));
    }
    return all;
}

static Facts loose_facts(Term node) {
    Bits mask = bits_mask(node->width), product;
    Facts any = within(0, mask), b = any;
    if (node->op == OP_READ && node->args[0]->op == OP_MEMORY_TABLE)
        return table_facts(node);
    if (node->op < OP_NOT || op_is_float(node->op))
        return any;
    unsigned first = node->op == OP_ITE;
    Facts a = term_facts(node->args[first]);
    if (node->count > 1)
        b = term_facts(node->args[first + 1]);
    Exact exact;
    switch (node->op) {
    case OP_NOT:
        return (Facts){a.ones, a.zeros, mask - a.most, mask - a.least};
    case OP_AND:
    case OP_XOR:
        return bitwise_facts(node);
    case OP_CONCAT:
        return concat_facts(node);
    case OP_SLICE:
        return slice_facts(a, (unsigned)node->value, node->width);
    case OP_SUM:
        return sum_is_exact(node, &exact) ? within(exact.least, exact.most) : any;
    case OP_MUL:
        if (__builtin_mul_overflow(a.most, b.most, &product) || product > mask)
            return any;
        return within(a.least * b.least, product);
    case OP_UDIV:
        return b.least ? within(a.least / b.most, a.most / b.least) : any;
    case OP_UREM:
        return within(0, b.least ? MIN(a.most, b.most - 1) : a.most);
    case OP_LSHR:
        return within(0, a.most);
    case OP_CLZ:
        return within(node->args[0]->width - bits_length(a.most),
                      node->args[0]->width - bits_length(a.least));
    case OP_POPCOUNT:
        return within(bits_popcount(a.ones), node->args[0]->width - bits_popcount(a.zeros));
    case OP_ITE:
        return (Facts){a.zeros & b.zeros, a.ones & b.ones, MIN(a.least, b.least),
                       MAX(a.most, b.most)};
    default:
        return any;
    }
}

// The known bits bound the range, and the bits that both ends of the range share are known.
Facts facts_derive(Term node) {
    Bits mask = bits_mask(node->width);
    Facts facts = loose_facts(node);
    facts.least = MAX(facts.least, facts.ones & mask);
    facts.most = MIN(facts.most, ~facts.zeros & mask);
    Bits shared = ~bits_mask(bits_length(facts.least ^ facts.most));
    facts.ones = (facts.ones | (facts.least & shared)) & mask;
    facts.zeros = (facts.zeros | (~facts.least & shared)) & mask;
    return facts;
}

unsigned term_unsigned_width(Term term) {
    return MAX(bits_length(term_facts(term).most), 1);
}

unsigned term_signed_width(Term term) {
    if (term->op == OP_FILL)
        return 1;
    Term top = term->op == OP_CONCAT ? term->args[term->count - 1] : NULL;
    if (top && (top->op == OP_FILL || top->width == 1)) {
        Term sign = top->op == OP_FILL ? top->args[0] : top, next = term->args[term->count - 2];
        bool may_match = term_sample(sign) == term_sample(next) >> (next->width - 1);
        return term->width - top->width + !(may_match && sign == t_sign(next));
    }
    Facts facts = term_facts(term);
    unsigned magnitude =
        MIN(bits_length(facts.most), bits_length(bits_mask(term->width) - facts.least));
    return MIN(magnitude + 1, term->width);
}
