// A relocatable object, linked at fixed addresses.
#pragma once

#include "support/arena.h"

// Everything in an image lies in this range, clear of the tests' heap and of the stack.
enum { IMAGE_START = 0x01000000, IMAGE_END = 0x10000000 };

typedef struct Section {
    const char *name;
    uint32_t address, size, alignment;
    const uint8_t *bytes; // relocated; NULL if all zeros
    bool writable;        // false for .data.rel.ro and the GOT too
    bool executable;
} Section;

typedef struct Symbol {
    const char *name;
    uint32_t address, size; // of this thread's copy, if it is thread-local
    const Section *section; // NULL if the object does not define it
} Symbol;

// A place where the linker put `value`, the sum of a symbol's address and an addend.
typedef struct Reference {
    uint32_t place, value;
} Reference;

typedef struct Image {
    Arena *arena;
    GPtrArray *sections;     // by address
    GHashTable *symbols;     // name to Symbol
    GArray *references;      // by place
    uint32_t small_data;     // the global pointer register's value
    uint32_t thread_pointer; // and the thread pointer's
    uint32_t free_address;   // the first that nothing has taken
    // Places whose relocation has no model or does not fit: address to message.
    GHashTable *unlinked;
} Image;

// The space that an undefined or common symbol needs. The linker asks, since the object cannot say.
typedef struct Extent {
    uint32_t size, alignment;
} Extent;
typedef Extent (*ExtentOf)(void *context, const char *name);

Image *image_new(void);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

const Symbol *image_symbol(const Image *image, const char *name);
// A symbol that starts at or covers `address`, or NULL.
const Symbol *image_symbol_at(const Image *image, uint32_t address);
const Section *image_section_at(const Image *image, uint32_t address);
// Why one of the `size` places from `address` on is not linked, or NULL.
const char *image_unlinked_in(const Image *image, uint32_t address, uint32_t size);
// Takes free addresses, after `gap` unused ones. Returns the first, or 0 if the image is full.
enum { IMAGE_GAP = 256 };
uint32_t image_reserve(Image *image, Extent extent, uint32_t gap);
// Gives a symbol that the object never mentions an address of its own. NULL if the image is full.
const Symbol *image_declare(Image *image, const char *name, Extent extent);
