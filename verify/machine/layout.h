// Where things are in the 32-bit address space during one run.
#pragma once

#include "verify/machine/image.h"
#include "verify/term/term.h"

enum {
    RETURN_ADDRESS = 0x10fff000,
    // Aligned to 8, as the ABI promises, and to nothing more.
    DEFAULT_STACK_POINTER = 0x70001238,
    // The machine code's frame may reach down to FRAME_FLOOR. Below it lie the allocas whose
    // place in the frame is not known.
    FRAME_FLOOR = 0x6e000000,
    STACK_FLOOR = 0x6c000000,
};

typedef struct Layout {
    Image *image;
    uint32_t stack_pointer; // on entry
    uint32_t stack_top;     // the end of what the caller passed on the stack
    const void *own;        // for the target's intrinsics
    // What lies below stack_top only for the sake of alignment, and is the caller's own.
    struct Spare {
        uint32_t start, end;
    } spare[2];
} Layout;

Term is_aligned(Term address, uint64_t alignment);
// Whether `length` bytes at `address` all lie in, or any of them lies in, the given range.
Term range_inside(Term address, Term length, Term start, Term size);
Term range_overlaps(Term address, Term length, Term start, Term size);
Term range_inside_fixed(Term address, Term length, uint32_t start, uint32_t size);
Term range_overlaps_fixed(Term address, Term length, uint32_t start, uint32_t size);
Term layout_touches_stack(const Layout *layout, Term address, Term length);

// The areas that an address may point into, going by the constants in it. It is only a guess:
// whoever acts on it must also check it.
typedef struct Areas {
    bool stack;
    bool world; // whatever is neither stack nor read-only
    bool image; // a global, read-only or not
    bool read_only;
    const Section *section; // the read-only one, if there is just one
} Areas;

Areas layout_guess_areas(const Layout *layout, Term address);
Term section_memory(Terms *terms, const Section *section);
// `world`, or a read-only section if `address` lies in one of `areas`.
Term layout_visible_memory(const Layout *layout, Areas areas, Term world, Term address);
