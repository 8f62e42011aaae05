// Where things are in the 32-bit address space during one run.
#pragma once

#include "verify/machine/image.h"
#include "verify/term/term.h"

// Link addresses, like an image's.
enum {
    RETURN_ADDRESS = 0x10fff000,
    // Aligned to 8, as the ABI promises, and to nothing more.
    DEFAULT_STACK_POINTER = 0x70001238,
    RESULT_ADDRESS = 0x78000000,
    // The lowest that a layout's two floors may be.
    FRAME_FLOOR = 0x6e000000,
    STACK_FLOOR = 0x6c000000,
};

// An access that a packet makes at a constant distance from the stack pointer on entry.
typedef struct EntryAccess {
    uint32_t pc;
    int32_t offset;
    unsigned bytes;
    bool writes;
} EntryAccess;

// A frame in two parts: what the code addresses from the stack pointer on entry, and what lies
// below that pointer once it is rounded down. Another remainder only moves the parts further apart.
// So one proof, where they are closest, holds for all if it shows that they do not meet there.
typedef struct Realignment {
    int32_t rounded, lowest; // offsets: of the pointer that is rounded, and of the first part
    GArray *accesses;        // of EntryAccess: all of the first part's
    const GArray *edges;     // of the code's graph
    guint edge_count;        // how many of them this rests on
} Realignment;

#define REALIGNMENT_DOUBT "the two parts of a realigned frame may meet"

typedef struct Layout {
    Image *image;
    uint32_t stack_pointer; // on entry
    uint32_t stack_top;     // the end of what the caller passed on the stack
    // The machine code's frame may reach down to the first. From there to the second lie the
    // allocas whose place in the frame is not known.
    uint32_t frame_floor, stack_floor;
    const GPtrArray *sections; // those that the function can reach

    // All are NULL on a machine whose addresses are fixed.
    const GPtrArray *regions;
    const Region *stack;
    const Region *caller; // holds the return address
    const Region *result; // that a hidden pointer leads to, if there is one

    // A machine with several memories has them all in the one address space. Those that no pointer
    // from outside reaches lie in this range, if it has a size, and the rest is shifted round it.
    uint32_t reserved_start, reserved_bytes;

    const Realignment *realignment; // or NULL

    const void *own; // for the target's intrinsics
} Layout;

// One in which nothing moves.
Layout layout_fixed(Image *image, uint32_t stack_pointer);
// What is added to an address from outside to give its place in the address space. It is an input,
// so that a proof holds for the addresses that would otherwise meet the stack or the reserved
// range.
#define INPUT_SHIFT "memory shift"
enum { SHIFT_STEP_BITS = 20 };
Term layout_shift(const Layout *layout, Terms *terms);
// Makes its regions known to `terms`, before a run.
void layout_enter(const Layout *layout, Terms *terms);
// The frame's floor in this run, as a link address. Dynamic allocas can take it lower.
Term layout_frame_floor(const Layout *layout, Terms *terms);
// Whether `address` is a constant, or a constant distance into a region.
bool is_fixed_address(Term address);
// The link address of a fixed address in a region, or of any constant if nothing moves. Else 0.
uint32_t layout_link_address(const Layout *layout, Term address);

Term is_aligned(Term address, uint64_t alignment);
// Whether `length` bytes at `address` all lie in, or any of them lies in, the given range.
Term range_inside(Term address, Term length, Term start, Term size);
Term range_overlaps(Term address, Term length, Term start, Term size);
Term range_inside_fixed(Term address, Term length, uint32_t start, uint32_t size);
Term range_overlaps_fixed(Term address, Term length, uint32_t start, uint32_t size);
Term range_inside_section(Term address, Term length, const Section *section);
Term layout_touches_read_only(const Layout *layout, Term address, Term length);
// The room for a result counts as stack.
Term layout_touches_stack(const Layout *layout, Term address, Term length);

// The areas that an address may point into, going by what it is made of. It is only a guess:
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
