#include "verify/solver/sat/order_encoding.h"

typedef struct Threshold {
    Bits bound;
    Wire is_below;
} Threshold;

struct OrderEncoding {
    Word word;
    GArray *thresholds; // the lowest first
    bool is_sketch;
};

OrderEncoding *order_encoding_new(Arena *arena, Word word) {
    return arena_copy(arena,
                      &(OrderEncoding){word, .thresholds = arena_array(arena, sizeof(Threshold))},
                      sizeof(OrderEncoding));
}

OrderEncoding *order_encoding_sketch(Arena *arena, Circuit *circuit, unsigned width) {
    OrderEncoding *order = order_encoding_new(arena, word_constant(circuit, width, 0));
    order->is_sketch = true;
    return order;
}

// From the top down, so that bounds near each other share most of their gates.
static Wire compared(const Word *word, Bits bound) {
    Circuit *circuit = word->circuit;
    Wire less = WIRE_FALSE, equal = WIRE_TRUE;
    for (unsigned i = MIN(word->width, MAX_WIDTH); i-- > bits_trailing_zeros(bound);) {
        bool is_set = bound >> i & 1;
        if (is_set)
            less = wire_or(circuit, less, wire_and(circuit, equal, wire_not(word->bits[i])));
        equal = wire_and(circuit, equal, word->bits[i] ^ !is_set);
    }
    return less;
}

static Wire is_below(OrderEncoding *order, Bits bound) {
    const Threshold *thresholds = (const Threshold *)(void *)order->thresholds->data;
    guint place = 0, count = order->thresholds->len;
    while (place < count && thresholds[place].bound < bound)
        place++;
    if (place < count && thresholds[place].bound == bound)
        return thresholds[place].is_below;
    Threshold threshold = {bound, order->is_sketch && bound
                                      ? wire_input(order->word.circuit, false, 0)
                                      : compared(&order->word, bound)};
    if (place)
        circuit_imply(order->word.circuit, thresholds[place - 1].is_below, threshold.is_below);
    if (place < count)
        circuit_imply(order->word.circuit, threshold.is_below, thresholds[place].is_below);
    g_array_insert_val(order->thresholds, place, threshold);
    return threshold.is_below;
}

Wire order_encoding_within(OrderEncoding *order, Bits first, Bits last) {
    Wire has_started = wire_not(is_below(order, first));
    if (last == bits_mask(order->word.width))
        return has_started;
    return (first <= last ? wire_and : wire_or)(order->word.circuit, has_started,
                                                is_below(order, last + 1));
}
