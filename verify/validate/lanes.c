#include "verify/validate/lanes.h"

#include "verify/ir/text.h"
#include "verify/result/result.h"

enum { MAX_OTHER_LANES = 8, MAX_LANE_ROWS = 4 };

static bool is_long(const Shape *shape) {
    return shape && shape->count > MAX_SHORT_LANES && shape->fields->is_vector;
}

static const char *lane_text(Arena *arena, const Shape *shape, unsigned index, Lane lane,
                             bool explains) {
    const Field *field = shape->fields;
    while (index >= field->first + field->count)
        field++;
    g_autoptr(GString) text = g_string_new(bits_hex(t_value(lane.bits), field->width).text);
    if (explains && field->is_float)
        number_explain(text, lane.bits, true);
    return t_is_true(lane.poison) ? "poison" : arena_printf(arena, "%s", text->str);
}

static bool are_alike(Lane a, Lane b) {
    return a.bits == b.bits && a.poison == b.poison;
}

const char *lanes_sparse_text(Arena *arena, Value value) {
    const Shape *shape = value.shape;
    for (unsigned usual = 0; is_long(shape) && usual <= MAX_OTHER_LANES; usual++) {
        g_autoptr(GString) text = g_string_new(NULL);
        unsigned others = 0;
        for (unsigned i = 0; i < shape->count; i++)
            if (!are_alike(value.lanes[i], value.lanes[usual]) && ++others <= MAX_OTHER_LANES)
                g_string_append_printf(text, "%s in lane %u, ",
                                       lane_text(arena, shape, i, value.lanes[i], true), i);
        if (others <= MAX_OTHER_LANES)
            return arena_printf(arena, "%s%s in %s", text->str,
                                lane_text(arena, shape, usual, value.lanes[usual], true),
                                others ? "the rest" : "every lane");
    }
    return NULL;
}

const char *lanes_input_text(Arena *arena, Value value) {
    const char *sparse = lanes_sparse_text(arena, value);
    return sparse ? sparse : value_text(arena, value.shape, value.lanes, true);
}

const char *lanes_describe(Arena *arena, const Violation *violation, GString *report) {
    const Shape *shape = violation->shape;
    const char *first = NULL;
    unsigned count = 0;
    for (unsigned i = 0; is_long(shape) && i < shape->count; i++) {
        Lane expected = violation->expected[i], actual = lane_of(violation->actual[i]);
        if (t_is_false(lane_differs(expected, actual.bits)) || ++count > MAX_LANE_ROWS)
            continue;
        if (!first)
            first = arena_printf(arena, ", in lane %u: expected %s, got %s", i,
                                 lane_text(arena, shape, i, expected, false),
                                 lane_text(arena, shape, i, actual, false));
        report_row(report, arena_printf(arena, "lane %u", i),
                   arena_printf(arena, "expected %s, got %s",
                                lane_text(arena, shape, i, expected, true),
                                lane_text(arena, shape, i, actual, true)));
    }
    if (count > MAX_LANE_ROWS)
        report_row(report, "", arena_printf(arena, "%u of %u lanes differ", count, shape->count));
    return first;
}
