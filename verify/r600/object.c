#include "verify/r600/object.h"

#include "support/error.h"
#include "verify/machine/object_file.h"
#include "verify/r600/spaces.h"

enum { FIRST_CHIP = 1, RELOCATION_ABSOLUTE = 6 };

// By the number in the header, from FIRST_CHIP on.
static const Processor CHIPS[] = {
    {"r600", ISA_R600, true},          {"r630", ISA_R600, true},
    {"rs880", ISA_R600, false},        {"rv670", ISA_R600, false},
    {"rv710", ISA_R700, false},        {"rv730", ISA_R700, false},
    {"rv770", ISA_R700, false},        {"cedar", ISA_EVERGREEN, false},
    {"cypress", ISA_EVERGREEN, false}, {"juniper", ISA_EVERGREEN, false},
    {"redwood", ISA_EVERGREEN, false}, {"sumo", ISA_EVERGREEN, false},
    {"barts", ISA_EVERGREEN, false},   {"caicos", ISA_EVERGREEN, false},
    {"cayman", ISA_CAYMAN, false},     {"turks", ISA_EVERGREEN, false},
};

// In .AMDGPU.config, each function starts with a StageRegister, which these follow.
enum {
    SHADER_CONTROL = 0x2880c,
    LDS_ALLOCATION = 0x288e8,
    KILL_ENABLE = 1 << 6,
};

static uint32_t read_dword(const uint8_t *bytes) {
    uint32_t dword = 0;
    memcpy(&dword, bytes, sizeof dword);
    return GUINT32_FROM_LE(dword);
}

static void read_config(const ObjectSection *config, GArray *entries) {
    Entry *entry = NULL;
    unsigned count = 0;
    for (uint32_t at = 0; config->bytes && config->header.sh_size - at >= 2 * DWORD;
         at += 2 * DWORD) {
        uint32_t name = read_dword(config->bytes + at),
                 value = read_dword(config->bytes + at + DWORD);
        if (name == PIXEL_RESOURCES || name == VERTEX_RESOURCES || name == GEOMETRY_RESOURCES ||
            name == COMPUTE_RESOURCES || name == EARLIER_PIXEL_RESOURCES ||
            name == EARLIER_VERTEX_RESOURCES) {
            if (count == entries->len)
                return;
            entry = &g_array_index(entries, Entry, count++);
            entry->stage_register = name;
            entry->resources = (Resources){.registers = value & 0xff, value >> 8 & 0xff};
        } else if (entry && name == SHADER_CONTROL) {
            entry->resources.may_kill = value & KILL_ENABLE;
        } else if (entry && name == LDS_ALLOCATION) {
            entry->resources.lds_bytes = DWORD * MIN(value, LDS_BYTES);
        }
    }
}

// Whatever a kernel reads through its code buffer is read-only; it has no other data.
static Section **place_sections(Image *image, const ObjectFile *file, GError **error) {
    Section **placed = ARENA_NEW(image->arena, Section *, file->section_count);
    for (unsigned i = 0; i < file->section_count; i++) {
        const ObjectSection *from = &file->sections[i];
        uint32_t size = from->header.sh_size;
        if (!section_is_loaded(from) || !from->bytes || (from->header.sh_flags & SHF_WRITE))
            continue;
        Extent extent = {size, .alignment = MAX(from->header.sh_addralign, CODE_ALIGNMENT)};
        Section section = {.name = arena_printf(image->arena, "%s", from->name),
                           .address = image_reserve(image, extent, IMAGE_GAP),
                           .size = size,
                           .alignment = extent.alignment,
                           .bytes = arena_copy(image->arena, from->bytes, size),
                           .executable = from->header.sh_flags & SHF_EXECINSTR};
        if (!section.address || image->free_address > CODE_END) {
            fail(error, "the object has more than 8 MiB of code");
            return NULL;
        }
        placed[i] = arena_copy(image->arena, &section, sizeof section);
        g_ptr_array_add(image->sections, placed[i]);
    }
    return placed;
}

static bool place_symbols(R600Object *object, const ObjectFile *file, Section **sections,
                          GError **error) {
    Image *image = object->image;
    for (unsigned i = 0; i < file->symbol_count; i++) {
        const ObjectSymbol *from = &file->symbols[i];
        const Section *section = from->defined ? sections[from->entry.st_shndx] : NULL;
        if (!section || !*from->name)
            continue;
        uint32_t offset = from->entry.st_value, size = from->entry.st_size;
        if (offset > section->size || size > section->size - offset)
            return fail(error, "the object is damaged: %s lies outside its section", from->name);
        Symbol symbol = {.name = arena_printf(image->arena, "%s", from->name),
                         section->address + offset,
                         size,
                         section};
        g_hash_table_insert(image->symbols, (void *)symbol.name,
                            arena_copy(image->arena, &symbol, sizeof symbol));
        Entry entry = {.name = symbol.name, symbol.address, size, section->bytes + offset};
        if (ELF32_ST_TYPE(from->entry.st_info) == STT_FUNC)
            g_array_append_val(object->entries, entry);
    }
    return true;
}

static void relocate(R600Object *object, const ObjectFile *file, Section **sections) {
    Image *image = object->image;
    FOR_EACH (ObjectRelocation, relocation, file->relocations) {
        const Section *section = sections[relocation->section];
        const ObjectSymbol *symbol = &file->symbols[relocation->symbol];
        const Section *home = symbol->defined ? sections[symbol->entry.st_shndx] : NULL;
        if (!section)
            continue;
        if (relocation->type != RELOCATION_ABSOLUTE || !home ||
            section->size - relocation->offset < DWORD) {
            g_hash_table_insert(image->unlinked,
                                GUINT_TO_POINTER(section->address + relocation->offset),
                                arena_printf(image->arena, "a reference to @%s", symbol->name));
            continue;
        }
        uint8_t *place = (uint8_t *)section->bytes + relocation->offset;
        uint32_t addend =
            file->has_addends_in_place ? read_dword(place) : (uint32_t)relocation->addend;
        uint32_t value = GUINT32_TO_LE(home->address + symbol->entry.st_value + addend);
        memcpy(place, &value, sizeof value);
        g_array_append_val(object->relocated, ((uint32_t){section->address + relocation->offset}));
        object->has_addresses_in_data |= !section->executable;
        if (!home->executable)
            object->alignment = CLAMP(file->sections[symbol->entry.st_shndx].header.sh_addralign, 1,
                                      object->alignment);
    }
}

static int by_address(const void *a, const void *b) {
    return (int)((const Entry *)a)->address - (int)((const Entry *)b)->address;
}

static void free_image(void *image) {
    image_free(image);
}

R600Object *r600_object_read(Arena *arena, GBytes *file, GError **error) {
    ObjectFile elf;
    if (!object_read(arena, file, EM_AMDGPU, "R600", &elf, error))
        return NULL;
    R600Object *object = ARENA_NEW(arena, R600Object, 1);
    unsigned chip = (elf.flags & 0xff) - FIRST_CHIP;
    *object = (R600Object){.image = arena_own(arena, image_new(), free_image),
                           .chip = chip < G_N_ELEMENTS(CHIPS) ? &CHIPS[chip] : NULL,
                           .entries = arena_array(arena, sizeof(Entry)),
                           .relocated = arena_array(arena, sizeof(uint32_t)),
                           .alignment = CODE_ALIGNMENT};
    object->image->free_address = RESERVED_START;
    Section **sections = place_sections(object->image, &elf, error);
    if (!sections || !place_symbols(object, &elf, sections, error))
        return NULL;
    relocate(object, &elf, sections);
    g_array_sort(object->entries, by_address);
    for (unsigned i = 1; i < elf.section_count; i++)
        if (g_str_equal(elf.sections[i].name, ".AMDGPU.config"))
            read_config(&elf.sections[i], object->entries);
    return object;
}

const Entry *r600_entry(const R600Object *object, const char *name) {
    FOR_EACH (Entry, entry, object->entries)
        if (g_str_equal(entry->name, name))
            return entry;
    return NULL;
}

Microcode *r600_decode(Arena *arena, const R600Object *object, const Entry *entry) {
    return microcode_new(arena, entry->bytes, entry->size, object->chip, entry->resources);
}

char *r600_disassemble(GBytes *file, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    const R600Object *object = r600_object_read(arena, file, error);
    if (object && !object->chip)
        fail(error, "the object names no chip of the R600 family");
    if (!object || !object->chip)
        return NULL;
    GString *text = g_string_new(NULL);
    FOR_EACH (Entry, entry, object->entries) {
        const Microcode *code = r600_decode(arena, object, entry);
        const Resources *declared = &entry->resources;
        g_string_append_printf(
            text, "%s%s: ; %s, %u registers, %u stack entries, %u bytes of LDS%s\n",
            text->len ? "\n" : "", entry->name, object->chip->name, declared->registers,
            declared->stack_entries, declared->lds_bytes, declared->may_kill ? ", may kill" : "");
        const GArray *lines = microcode_lines(code, arena);
        FOR_EACH (Line, line, lines)
            g_string_append_printf(text, "%5u  %s\n", line->address, line->text);
        if (code->defect)
            g_string_append_printf(text, "; at %u, %s: %s\n", code->defect_at,
                                   code->defect_kind ? code->defect_kind : "no model",
                                   code->defect);
    }
    return g_string_free(text, false);
}
