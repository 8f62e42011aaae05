#include "verify/machine/layout.h"

enum { MAX_ARMS = 64 };

Term is_aligned(Term address, uint64_t alignment) {
    return t_eq(t_and(address, t_like(address, alignment - 1)), t_like(address, 0));
}

Term range_inside(Term address, Term length, Term start, Term size) {
    return t_and(t_ule(length, size), t_ule(t_sub(address, start), t_sub(size, length)));
}

Term range_overlaps(Term address, Term length, Term start, Term size) {
    Term distance = t_sub(address, start), zero = t_like(size, 0);
    if (t_is_const(length) && t_is_const(size) && t_value(length) && t_value(size) &&
        t_value(length) + t_value(size) <= UINT32_MAX) {
        Term slack = t_offset(length, -1);
        return t_ult(t_add(distance, slack), t_add(size, slack));
    }
    return t_and(t_and(t_ne(length, zero), t_ne(size, zero)),
                 t_or(t_ult(distance, size), t_ult(t_neg(distance), length)));
}

Term range_inside_fixed(Term address, Term length, uint32_t start, uint32_t size) {
    return range_inside(address, length, t_like(address, start), t_like(address, size));
}

Term range_overlaps_fixed(Term address, Term length, uint32_t start, uint32_t size) {
    return range_overlaps(address, length, t_like(address, start), t_like(address, size));
}

Term layout_touches_stack(const Layout *layout, Term address, Term length) {
    return range_overlaps_fixed(address, length, STACK_FLOOR, layout->stack_top - STACK_FLOOR);
}

static void add_area(const Layout *layout, uint32_t anchor, Areas *areas) {
    const Section *section = image_section_at(layout->image, anchor);
    areas->image |= anchor >= IMAGE_START / 2 && anchor < IMAGE_END;
    if (anchor >= STACK_FLOOR && anchor < layout->stack_top) {
        areas->stack = true;
    } else if (section && !section->writable) {
        areas->section = !areas->read_only || areas->section == section ? section : NULL;
        areas->read_only = true;
    } else {
        areas->world = true;
    }
}

static void add_areas(const Layout *layout, Term address, Areas *areas, unsigned *arms) {
    Term condition = NULL, then = NULL, otherwise = NULL;
    if (++*arms < MAX_ARMS && t_as_ite(address, &condition, &then, &otherwise)) {
        add_areas(layout, then, areas, arms);
        add_areas(layout, otherwise, areas, arms);
    } else {
        add_area(layout, t_anchor(address), areas);
    }
}

Areas layout_guess_areas(const Layout *layout, Term address) {
    Areas areas = {0};
    unsigned arms = 0;
    add_areas(layout, address, &areas, &arms);
    return areas;
}

Term section_memory(Terms *terms, const Section *section) {
    if (!section->bytes)
        return t_memory_filled(t_const(terms, 8, 0));
    return t_memory_table(terms, section->address, section->bytes, section->size);
}

Term layout_visible_memory(const Layout *layout, Areas areas, Term world, Term address) {
    Term memory = world;
    for (guint i = 0; areas.read_only && i < layout->image->sections->len; i++) {
        const Section *section = layout->image->sections->pdata[i];
        if (section->writable || (areas.section && areas.section != section))
            continue;
        Term inside =
            range_inside_fixed(address, t_like(address, 1), section->address, section->size);
        if (!t_is_false(inside))
            memory = t_ite(inside, section_memory(t_owner(world), section), memory);
    }
    return memory;
}
