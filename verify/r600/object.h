// An R600 object: its programs, and what it declares for each.
#pragma once

#include "verify/machine/image.h"
#include "verify/r600/code/microcode.h"

// The registers of .AMDGPU.config that declare a program's resources, one for each stage.
typedef enum StageRegister {
    NO_RESOURCES = 0,
    PIXEL_RESOURCES = 0x28844,
    VERTEX_RESOURCES = 0x28860,
    GEOMETRY_RESOURCES = 0x28878,
    COMPUTE_RESOURCES = 0x288d4,
    // R600 and R700 have these two.
    EARLIER_PIXEL_RESOURCES = 0x28850,
    EARLIER_VERTEX_RESOURCES = 0x28868,
} StageRegister;

// The chip starts a program only at a multiple of this.
enum { CODE_ALIGNMENT = 256 };

// The bytes of one function.
typedef struct Entry {
    const char *name;
    uint32_t address, size;
    const uint8_t *bytes;
    Resources resources;
    StageRegister stage_register;
} Entry;

typedef struct R600Object {
    Image *image;
    const Processor *chip; // NULL if the header names none that is known
    bool has_addresses_in_data;
    GArray *entries;    // of Entry, by address
    GArray *relocated;  // the addresses of the dwords that the loader fills in
    uint32_t alignment; // the least that a section which one of them names is promised
} R600Object;

// It lives in `arena`.
R600Object *r600_object_read(Arena *arena, GBytes *file, GError **error);
// NULL if the object has no such function.
const Entry *r600_entry(const R600Object *object, const char *name);
Microcode *r600_decode(Arena *arena, const R600Object *object, const Entry *entry);
// The caller frees it.
char *r600_disassemble(GBytes *file, GError **error);
