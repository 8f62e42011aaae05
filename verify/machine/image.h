// A relocatable object, linked. The addresses here are link addresses: in a run, what has a region
// lies wherever that region does.
#pragma once

#include "verify/term/region.h"

// Everything in an image lies in this range, clear of the tests' heap and of the stack.
enum { IMAGE_START = 0x01000000, IMAGE_END = 0x10000000 };

typedef struct Section {
    const char *name;
    uint32_t address, size, alignment;
    const uint8_t *bytes; // relocated; NULL if all zeros
    bool writable;        // false for .data.rel.ro and the GOT too
    bool executable;
    bool grouped;   // the linker keeps or drops it with the rest of a comdat
    bool mergeable; // one entry of such a section, which may share its bytes with an equal one
    const Region *region;
    const struct Reference *references; // by place
    unsigned reference_count;
} Section;

// A symbol that the object never mentions has none.
typedef enum Linkage {
    LINKAGE_NONE,
    LINKAGE_LOCAL,
    LINKAGE_GLOBAL,
    LINKAGE_WEAK,
    LINKAGE_COMMON
} Linkage;

typedef struct Symbol {
    const char *name;
    uint32_t address, size; // of this thread's copy, if it is thread-local
    const Section *section; // NULL if the object does not define it
    const Region *region;
    bool is_thread_local;
    // The object's own, if another object's may take its place. This symbol is then undefined.
    const struct Symbol *definition;
    Linkage linkage;
    unsigned visibility; // as ELF numbers it
} Symbol;

static inline const Symbol *symbol_definition(const Symbol *symbol) {
    return symbol && symbol->definition ? symbol->definition : symbol;
}

// A section that moves keeps only its own alignment.
static inline bool symbol_is_misaligned(const Symbol *symbol, uint32_t alignment) {
    return symbol->address % alignment || (symbol->region && symbol->region->alignment < alignment);
}

// A place that the linker filled in.
typedef struct Reference {
    uint32_t place;
    uint32_t value;      // the sum of a symbol's address and an addend
    const Region *named; // that symbol's
    // The field was cut from `stored`, which moves with `target` and against `base`.
    uint32_t stored;
    const Region *target, *base;
    unsigned field; // as the target numbers them
    unsigned bytes; // that it has, if it is a plain number; else 0
} Reference;

typedef struct Image {
    Arena *arena;
    GPtrArray *sections;     // by address
    GHashTable *symbols;     // name to Symbol
    GArray *references;      // by place
    uint32_t small_data;     // the global pointer register's value
    uint32_t thread_pointer; // and the thread pointer's
    const Region *small_data_region, *thread_region;
    GPtrArray *regions; // by address; NULL if nothing in the image moves
    GHashTable *region_names;
    bool is_compiled;      // it names its source file, as a compiler's output does
    uint32_t free_address; // the first that nothing has taken
    // Places whose relocation has no model or does not fit: address to message.
    GHashTable *unlinked;
} Image;

// The space that an undefined or common symbol needs. The linker asks, since the object cannot say.
typedef struct Extent {
    uint32_t size, alignment;
    bool may_be_null, is_thread_local, may_be_overridden;
    bool may_be_copied;    // another object's constant with the same bytes may take its place
    bool may_be_larger;    // as what another object defines may be
    uint32_t usual_growth; // of such a one, in tests
} Extent;
typedef Extent (*ExtentOf)(void *context, const char *name);

Image *image_new(void);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

const Symbol *image_symbol(const Image *image, const char *name);
// A symbol that starts at or covers `address`, or NULL.
const Symbol *image_symbol_at(const Image *image, uint32_t address);
const Section *image_section_at(const Image *image, uint32_t address);
// The one that holds `address` or ends there, or NULL.
const Region *image_region_at(const Image *image, uint32_t address);
// Why one of the `size` places from `address` on is not linked, or NULL.
const char *image_unlinked_in(const Image *image, uint32_t address, uint32_t size);
// The references whose places are among the `size` from `address` on. Returns how many.
unsigned image_references_in(const Image *image, uint32_t address, uint32_t size,
                             const Reference **first);
// What the field is cut from in this run.
Term reference_value(Terms *terms, const Reference *reference);
// NULL if this image's parts do not move.
const Region *image_add_region(Image *image, const char *name, uint32_t address, Extent extent);
// Takes free addresses, after `gap` unused ones. Returns the first, or 0 if the image is full.
enum { IMAGE_GAP = 256 };
uint32_t image_reserve(Image *image, Extent extent, uint32_t gap);
// One that another object defines, with a region of its own at `address`. The caller names it.
Symbol image_outside_symbol(Image *image, const char *name, uint32_t address, Extent extent);
// Gives a symbol that the object never mentions an address of its own. NULL if the image is full.
const Symbol *image_declare(Image *image, const char *name, Extent extent);
