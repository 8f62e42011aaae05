// A 32-bit ELF object, checked so that every index and offset in it can be trusted.
#pragma once

#include "support/arena.h"

#include <elf.h>

typedef struct ObjectSection {
    Elf32_Shdr header;
    const char *name;
    const uint8_t *bytes; // NULL if the file holds none
} ObjectSection;

typedef struct ObjectSymbol {
    Elf32_Sym entry;
    const char *name;
    bool defined; // in the section st_shndx
    bool common;
} ObjectSymbol;

// Of a section that is loaded.
typedef struct ObjectRelocation {
    unsigned section, symbol, type;
    uint32_t offset;
    int32_t addend;
} ObjectRelocation;

typedef struct ObjectFile {
    uint32_t flags;
    bool has_addends_in_place; // rather than in its relocations
    unsigned section_count, symbol_count;
    ObjectSection *sections;
    ObjectSymbol *symbols;
    GArray *relocations;
} ObjectFile;

// Names and contents point into `file`.
bool object_read(Arena *arena, GBytes *file, unsigned machine, const char *machine_name,
                 ObjectFile *object, GError **error);

static inline bool section_is_loaded(const ObjectSection *section) {
    return section->header.sh_flags & SHF_ALLOC;
}
