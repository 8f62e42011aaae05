#include "verify/solver/sat/blast.h"

#include "support/clock.h"
#include "verify/solver/sat/floats.h"
#include "verify/solver/sat/order_encoding.h"
#include "verify/solver/sat/same.h"
#include "verify/term/range.h"

#include <math.h>

enum {
    MAX_GATES = 3000000,
    MAX_PLAIN_SCALING_STEPS = 3,
    MAX_PLAIN_SCALED_WIDTH = 4,
    MIN_ORDER_WIDTH = 8,
};

static bool same_wires(const Word *a, const Word *b) {
    return a->width == b->width && !memcmp(a->bits, b->bits, a->width * sizeof(Wire));
}

static guint atom_hash(gconstpointer key) {
    const Atom *atom = key;
    uint64_t hash = (uint64_t)atom->shape.value;
    for (unsigned i = 0; i < atom->count; i++) {
        for (unsigned j = 0; j < atom->args[i].width; j++)
            hash = hash * 1000003 + atom->args[i].bits[j];
    }
    return (guint)bits_mix(hash, atom->shape.op);
}

static gboolean atom_equal(gconstpointer first, gconstpointer second) {
    const Atom *a = first, *b = second;
    bool is_same = a->shape.op == b->shape.op && a->shape.width == b->shape.width &&
                   a->shape.mode == b->shape.mode && a->shape.value == b->shape.value &&
                   a->shape.data == b->shape.data && a->count == b->count;
    for (unsigned i = 0; is_same && i < a->count; i++)
        is_same = same_wires(&a->args[i], &b->args[i]);
    return is_same;
}

Blaster *blaster_new(const Inputs *inputs, bool defers) {
    Arena *arena = arena_new();
    Blaster blaster = {arena,
                       circuit_new(),
                       inputs,
                       arena_table(arena, NULL, NULL),
                       arena_pointers(arena),
                       .shapes = arena_table(arena, atom_hash, atom_equal)};
    blaster.defers = defers;
    blaster.sketches = arena_table(arena, NULL, NULL);
    blaster.rebuilt = arena_table(arena, NULL, NULL);
    blaster.ranges = arena_table(arena, NULL, NULL);
    blaster.orders = arena_table(arena, NULL, NULL);
    blaster.equalities = arena_table(arena, NULL, NULL);
    blaster.sameness = arena_table(arena, NULL, NULL);
    return arena_copy(arena, &blaster, sizeof blaster);
}

void blaster_free(Blaster *blaster) {
    if (!blaster)
        return;
    circuit_free(blaster->circuit);
    arena_free(blaster->arena);
}

Word blasted(const Blaster *blaster, Term term) {
    Word word = {blaster->circuit, .width = term->width};
    memcpy(word.bits, g_hash_table_lookup(blaster->wires, term), term->width * sizeof(Wire));
    return word;
}

Wire blasted_bit(const Blaster *blaster, Term condition) {
    return *(const Wire *)g_hash_table_lookup(blaster->wires, condition);
}

bool is_blasted(const Blaster *blaster, Term term) {
    return g_hash_table_contains(blaster->wires, term);
}

static Word atom_result(Blaster *blaster, TermNode shape, Word *args, unsigned count) {
    Atom key = {shape, count, .args = args}, *atom = g_hash_table_lookup(blaster->shapes, &key);
    if (atom)
        return atom->result;
    key.args = count ? arena_copy(blaster->arena, args, count * sizeof(Word)) : NULL;
    key.result = word_constant(blaster->circuit, shape.width, atom_meaning(&key, blaster->inputs));
    for (unsigned i = 0; i < shape.width; i++)
        key.result.bits[i] =
            wire_input(blaster->circuit, key.result.bits[i], blaster->atoms->len + 1);
    g_ptr_array_add(blaster->atoms, atom = arena_copy(blaster->arena, &key, sizeof key));
    g_hash_table_add(blaster->shapes, atom);
    return atom->result;
}

static Word binary_atom(Blaster *blaster, Term node, Op op, Word a, Word b) {
    TermNode shape = {.op = op, .width = a.width, .count = 2, .args = node->args};
    return atom_result(blaster, shape, (Word[]){a, b}, 2);
}

// Multiples by factors that differ only in sign or by a shift share one atom.
static Word add_multiple(Blaster *blaster, Term sum, Word total, Word a, Bits factor) {
    if (a.width <= MAX_PLAIN_SCALED_WIDTH ||
        scaling_steps(factor, sum->width) <= MAX_PLAIN_SCALING_STEPS)
        return word_add_scaled(total, word_slice(a, 0, sum->width), factor);
    unsigned shift = bits_trailing_zeros(factor), width = sum->width - shift;
    Bits odd = factor >> shift, sign = odd % 4 == 1 ? 1 : ~(Bits)0;
    Word multiple = binary_atom(blaster, sum, OP_MUL, word_slice(a, 0, width),
                                word_constant(a.circuit, width, odd * sign));
    return word_add_scaled(total, word_slice(multiple, 0, sum->width), sign << shift);
}

static Word signed_division(Blaster *blaster, Term node, Word a, Word b) {
    bool is_quotient = node->op == OP_SDIV;
    Word result = binary_atom(blaster, node, is_quotient ? OP_UDIV : OP_UREM,
                              word_negate_if(word_top(a), a), word_negate_if(word_top(b), b));
    return word_negate_if(wire_xor(a.circuit, word_top(a), is_quotient ? word_top(b) : WIRE_FALSE),
                          result);
}

// Signs and NaNs are worked out around the atom, so that it serves all operands of one size.
static Word float_result(Blaster *blaster, Term node, Word *args) {
    Circuit *circuit = blaster->circuit;
    bool has_product = node->op == OP_FMUL || node->op == OP_FDIV || node->op == OP_FMA;
    Wire is_nan = WIRE_FALSE, sign = WIRE_FALSE;
    for (unsigned i = 0; i < node->count && node->op != OP_FROM_INT; i++) {
        is_nan = wire_or(circuit, is_nan, word_is_nan(args[i]));
        if (has_product && i < 2) {
            sign = wire_xor(circuit, sign, word_top(args[i]));
            args[i].bits[args[i].width - 1] = WIRE_FALSE;
        }
    }
    args[3] = word_filled(circuit, 1, sign);
    Word result = atom_result(blaster, *node, args, node->count + (node->op == OP_FMA));
    if (node->op == OP_TO_INT)
        return word_select(is_nan, word_constant(circuit, node->width, 0), result);
    if (has_product && node->op != OP_FMA)
        result.bits[result.width - 1] = sign;
    return word_select(wire_or(circuit, is_nan, word_is_nan(result)),
                       word_filled(circuit, node->width, WIRE_TRUE), result);
}

static Word combined(Blaster *blaster, Term node) {
    if (node->op == OP_SUM) {
        Word total = word_constant(blaster->circuit, node->width, 0);
        for (unsigned i = 0; i < node->count; i += 2)
            total = add_multiple(blaster, node, total, blasted(blaster, node->args[i]),
                                 node->args[i + 1]->value);
        return word_add(total, word_constant(blaster->circuit, node->width, node->value),
                        WIRE_FALSE);
    }
    Word result = blasted(blaster, node->args[0]);
    for (unsigned i = 1; i < node->count; i++) {
        Word next = blasted(blaster, node->args[i]);
        result = node->op == OP_CONCAT
                     ? word_concat(next, result)
                     : word_bitwise(node->op == OP_AND ? wire_and : wire_xor, result, next);
    }
    return result;
}

static Word flipped_sign(Word a) {
    a.bits[a.width - 1] ^= 1;
    return a;
}

static const TermRange *range_of(Blaster *blaster, Term node) {
    gpointer known = NULL;
    TermRange range;
    if (node->op < OP_EQ || node->op > OP_SLT ||
        g_hash_table_lookup_extended(blaster->ranges, node, NULL, &known))
        return known;
    if (as_range(node, &range))
        known = arena_copy(blaster->arena, &range, sizeof range);
    g_hash_table_insert(blaster->ranges, (gpointer)node, known);
    return known;
}

// The first equality with a base is made bit by bit, which suits two values that should be equal.
// Only a second shows that they are addresses or counters.
static const TermRange *order_encoding_range(Blaster *blaster, Term node) {
    const TermRange *range = range_of(blaster, node);
    if (range && range->base->width < MIN_ORDER_WIDTH)
        return NULL;
    bool is_known = range && (g_hash_table_contains(blaster->orders, range->base) ||
                              g_hash_table_contains(blaster->equalities, range->base));
    return is_known || (range && t_is_const(node->args[1])) ? range : NULL;
}

static Wire within(Blaster *blaster, const TermRange *range) {
    OrderEncoding *order = g_hash_table_lookup(blaster->orders, range->base);
    if (!order) {
        order = order_encoding_new(blaster->arena, blasted(blaster, range->base));
        g_hash_table_insert(blaster->orders, (gpointer)range->base, order);
        Term first = term_map_get(blaster->equalities, range->base);
        if (first) {
            circuit_equate(blaster->circuit, within(blaster, range_of(blaster, first)),
                           blasted_bit(blaster, first));
        }
    }
    return order_encoding_within(order, range->first, range->last);
}

static Wire equality(Blaster *blaster, Term node, Word a, Word b) {
    Wire equal = word_equal(a, b);
    circuit_imply(blaster->circuit, wire_same(blaster, node->args[0], node->args[1], INFINITY),
                  equal);
    const TermRange *range = range_of(blaster, node);
    if (range)
        term_map_set(blaster->equalities, range->base, node);
    return equal;
}

static Word operation(Blaster *blaster, Term node) {
    Circuit *circuit = blaster->circuit;
    const TermRange *range = order_encoding_range(blaster, node);
    if (range)
        return word_filled(circuit, 1, within(blaster, range));
    if (node->op == OP_AND || node->op == OP_XOR || node->op == OP_CONCAT || node->op == OP_SUM)
        return combined(blaster, node);
    if (node->op == OP_CONST)
        return word_constant(circuit, node->width, node->value);
    if (node->op == OP_READ) {
        TermNode shape = *node;
        Word address = blasted(blaster, node->args[1]);
        shape.data = node->args[0];
        return atom_result(blaster, shape, &address, 1);
    }
    Word a[MAX_APPLY_ARGUMENTS];
    for (unsigned i = 0; i < node->count; i++)
        a[i] = blasted(blaster, node->args[i]);
    if (node->op <= OP_APPLY)
        return atom_result(blaster, *node, a, node->count);
    a[0] = blasted(blaster, node->args[0]);
    switch (node->op) {
    case OP_NOT:
        return word_not(a[0]);
    case OP_SLICE:
        return word_slice(a[0], (unsigned)node->value, node->width);
    case OP_FILL:
        return word_filled(circuit, node->width, a[0].bits[0]);
    case OP_REVERSE:
        return word_reverse(a[0]);
    case OP_MUL:
    case OP_UDIV:
    case OP_UREM:
        return binary_atom(blaster, node, node->op, a[0], a[1]);
    case OP_SDIV:
    case OP_SREM:
        return signed_division(blaster, node, a[0], a[1]);
    case OP_SHL:
        return word_shift_left(a[0], a[1]);
    case OP_LSHR:
    case OP_ASHR:
        return word_shift_right(a[0], a[1], node->op == OP_ASHR ? word_top(a[0]) : WIRE_FALSE,
                                NULL);
    case OP_CLZ:
        return word_leading_zeros(a[0], node->width);
    case OP_POPCOUNT:
        return word_popcount(a[0], node->width);
    case OP_EQ:
        return word_filled(circuit, 1, equality(blaster, node, a[0], a[1]));
    case OP_ULT:
        return word_filled(circuit, 1, word_less(a[0], a[1]));
    case OP_SLT:
        return word_filled(circuit, 1, word_less(flipped_sign(a[0]), flipped_sign(a[1])));
    case OP_ITE:
        return word_select(a[0].bits[0], a[1], a[2]);
    default:
        return float_result(blaster, node, a);
    }
}

static bool is_deferred(const Blaster *blaster, Term node) {
    return blaster->defers && node->width == 1 && node->op != OP_CONST && node->op != OP_ITE &&
           (node->op < OP_NOT || node->op > OP_XOR);
}

static Word deferred_result(Blaster *blaster, Term node) {
    Circuit *circuit = blaster->circuit;
    Wire wire = wire_input(circuit, term_sample(node), blaster->atoms->len + 1);
    Atom atom = {*node, .result = word_filled(circuit, 1, wire), .deferred = node};
    g_ptr_array_add(blaster->atoms, arena_copy(blaster->arena, &atom, sizeof atom));
    const TermRange *range = range_of(blaster, node);
    if (range) {
        OrderEncoding *order = g_hash_table_lookup(blaster->sketches, range->base);
        if (!order)
            g_hash_table_insert(
                blaster->sketches, (gpointer)range->base,
                order = order_encoding_sketch(blaster->arena, circuit, range->base->width));
        circuit_equate(circuit, wire, order_encoding_within(order, range->first, range->last));
    }
    return atom.result;
}

static void blast_node(Blaster *blaster, Term node) {
    Word word =
        is_deferred(blaster, node) ? deferred_result(blaster, node) : operation(blaster, node);
    Facts facts = term_facts(node);
    for (unsigned i = 0; i < word.width; i++) {
        if ((facts.zeros | facts.ones) >> i & 1)
            word.bits[i] = facts.ones >> i & 1;
    }
    g_hash_table_insert(blaster->wires, (gpointer)node,
                        arena_copy(blaster->arena, word.bits, word.width * sizeof(Wire)));
}

static void push_operands(Blaster *blaster, Term node, GPtrArray *stack) {
    const TermRange *range = order_encoding_range(blaster, node);
    const Term *operands = range ? &range->base : node->args;
    for (unsigned i = range ? 1 : node->count; i-- > 0;) {
        if (operands[i]->width && !is_blasted(blaster, operands[i]))
            terms_append(stack, operands[i]);
    }
}

Atom *deferred_atom(const Blaster *blaster, Wire wire) {
    uint32_t tag = wire_tag(blaster->circuit, wire);
    Atom *atom = tag ? blaster->atoms->pdata[tag - 1] : NULL;
    return atom && atom->deferred ? atom : NULL;
}

bool blast_deferred(Blaster *blaster, Atom *atom, double deadline) {
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (push_operands(blaster, atom->deferred, missing); missing->len;) {
        if (!blast(blaster, term_at(missing, 0), deadline))
            return false;
        g_ptr_array_set_size(missing, 0);
        push_operands(blaster, atom->deferred, missing);
    }
    circuit_equate(blaster->circuit, atom->result.bits[0],
                   operation(blaster, atom->deferred).bits[0]);
    atom->is_defined = true;
    return true;
}

bool blast(Blaster *blaster, Term root, double deadline) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    terms_append(stack, root);
    for (unsigned steps = 1; stack->len; steps++) {
        guint height = stack->len;
        Term node = term_at(stack, height - 1);
        if (circuit_size(blaster->circuit) > MAX_GATES ||
            (steps % 64 == 0 && clock_seconds() > deadline))
            return false;
        if (!g_hash_table_contains(blaster->wires, node)) {
            if (!is_deferred(blaster, node))
                push_operands(blaster, node, stack);
            if (stack->len > height)
                continue;
            blast_node(blaster, node);
        }
        g_ptr_array_remove_index(stack, height - 1);
    }
    return true;
}

bool blast_all(Blaster *blaster, const GPtrArray *conditions, GArray *wires, double deadline) {
    for (guint i = 0; i < conditions->len; i++) {
        if (!blast(blaster, term_at(conditions, i), deadline))
            return false;
        Wire wire = blasted_bit(blaster, term_at(conditions, i));
        g_array_append_val(wires, wire);
    }
    return true;
}
