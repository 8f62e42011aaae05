#include "verify/machine/object_file.h"

#include "support/error.h"

#include <string.h>

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "ELF structures are read as they lie");

// Common symbols in the small data area, by their access size.
enum { SHN_SMALL_COMMON = 0xff00, SHN_SMALL_COMMON_8 = 0xff04 };

typedef struct Reading {
    Arena *arena;
    const uint8_t *bytes;
    size_t size;
    unsigned machine;
    const char *machine_name;
    ObjectFile *object;
    GError **error;
} Reading;

static bool damaged(const Reading *r, const char *what) {
    return fail(r->error, "the object is damaged: %s", what);
}

static bool in_file(const Reading *r, uint64_t offset, uint64_t size) {
    return offset + size <= r->size;
}

static bool wrong_machine(const Reading *r, unsigned machine) {
    static const struct {
        unsigned number;
        const char *name;
    } machines[] = {
        {EM_386, "x86"},        {EM_X86_64, "x86-64"}, {EM_ARM, "ARM"},     {EM_AARCH64, "AArch64"},
        {EM_RISCV, "RISC-V"},   {EM_MIPS, "MIPS"},     {EM_PPC, "PowerPC"}, {EM_PPC64, "PowerPC64"},
        {EM_AMDGPU, "AMD GPU"}, {EM_S390, "SystemZ"},  {EM_BPF, "BPF"},     {EM_SPARC, "SPARC"},
        {EM_QDSP6, "Hexagon"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++)
        if (machines[i].number == machine)
            return fail(r->error, "the object is for the %s machine, not %s", machines[i].name,
                        r->machine_name);
    return fail(r->error, "the object is for ELF machine %u, not %s", machine, r->machine_name);
}

static bool read_header(const Reading *r, Elf32_Ehdr *header) {
    if (r->size < SELFMAG || memcmp(r->bytes, ELFMAG, SELFMAG) != 0)
        return fail(r->error, "not an ELF object");
    if (r->size < sizeof *header)
        return damaged(r, "its header is cut off");
    memcpy(header, r->bytes, sizeof *header);
    bool big_endian = header->e_ident[EI_DATA] == ELFDATA2MSB;
    unsigned machine = big_endian ? GUINT16_SWAP_LE_BE(header->e_machine) : header->e_machine;
    if (machine != r->machine)
        return wrong_machine(r, machine);
    if (big_endian || header->e_ident[EI_CLASS] != ELFCLASS32)
        return damaged(r, "it is not 32-bit and little-endian");
    if (header->e_type != ET_REL)
        return fail(r->error, "not a relocatable object: give the .o file, before it is linked");
    if (header->e_shnum == 0 || header->e_shnum >= SHN_LORESERVE)
        return fail(r->error, "the object has no sections, or more than %d", SHN_LORESERVE - 1);
    if (header->e_shentsize != sizeof(Elf32_Shdr) ||
        !in_file(r, header->e_shoff, (uint64_t)header->e_shnum * sizeof(Elf32_Shdr)))
        return damaged(r, "its section table is cut off");
    r->object->flags = header->e_flags;
    return true;
}

static const char *string_at(const ObjectFile *object, unsigned table, uint32_t offset) {
    if (table >= object->section_count)
        return NULL;
    const ObjectSection *strings = &object->sections[table];
    uint32_t size = strings->header.sh_size;
    if (!strings->bytes || offset >= size || !memchr(strings->bytes + offset, 0, size - offset))
        return NULL;
    return (const char *)strings->bytes + offset;
}

static bool read_sections(const Reading *r, const Elf32_Ehdr *header) {
    ObjectFile *object = r->object;
    object->section_count = header->e_shnum;
    object->sections = ARENA_NEW(r->arena, ObjectSection, object->section_count);
    for (unsigned i = 1; i < object->section_count; i++) {
        Elf32_Shdr *section = &object->sections[i].header;
        memcpy(section, r->bytes + header->e_shoff + i * sizeof *section, sizeof *section);
        if (section->sh_addralign & (section->sh_addralign - 1))
            return damaged(r, "a section's alignment is not a power of two");
        if (section->sh_type == SHT_NOBITS)
            continue;
        if (!in_file(r, section->sh_offset, section->sh_size))
            return damaged(r, "a section is cut off");
        object->sections[i].bytes = r->bytes + section->sh_offset;
    }
    for (unsigned i = 1; i < object->section_count; i++) {
        ObjectSection *section = &object->sections[i];
        if (!(section->name = string_at(object, header->e_shstrndx, section->header.sh_name)))
            return damaged(r, "a section has no name");
    }
    return true;
}

static bool read_symbols(const Reading *r, const ObjectSection *table) {
    ObjectFile *object = r->object;
    if (object->symbols)
        return damaged(r, "it has two symbol tables");
    object->symbol_count = table->header.sh_size / sizeof(Elf32_Sym);
    object->symbols = ARENA_NEW(r->arena, ObjectSymbol, object->symbol_count + 1);
    for (unsigned i = 0; i < object->symbol_count; i++) {
        ObjectSymbol *symbol = &object->symbols[i];
        memcpy(&symbol->entry, table->bytes + i * sizeof(Elf32_Sym), sizeof(Elf32_Sym));
        unsigned index = symbol->entry.st_shndx;
        symbol->defined = index != SHN_UNDEF && index < object->section_count;
        symbol->common =
            index == SHN_COMMON || (index >= SHN_SMALL_COMMON && index <= SHN_SMALL_COMMON_8);
        if (!(symbol->name = string_at(object, table->header.sh_link, symbol->entry.st_name)))
            return damaged(r, "a symbol has no name");
        if (!symbol->defined && !symbol->common && index != SHN_UNDEF && index != SHN_ABS)
            return damaged(r, "a symbol's section does not exist");
    }
    return true;
}

static bool read_relocations(const Reading *r, const ObjectSection *table) {
    ObjectFile *object = r->object;
    unsigned target = table->header.sh_info;
    if (target >= object->section_count)
        return damaged(r, "relocations name a section that does not exist");
    const ObjectSection *section = &object->sections[target];
    if (!section_is_loaded(section))
        return true;
    bool has_addends = table->header.sh_type == SHT_RELA;
    size_t size = has_addends ? sizeof(Elf32_Rela) : sizeof(Elf32_Rel);
    object->has_addends_in_place |= !has_addends;
    for (size_t i = 0; i < table->header.sh_size / size; i++) {
        Elf32_Rela entry = {0};
        memcpy(&entry, table->bytes + i * size, size);
        ObjectRelocation relocation = {target, ELF32_R_SYM(entry.r_info),
                                       ELF32_R_TYPE(entry.r_info), entry.r_offset, entry.r_addend};
        if (relocation.symbol >= object->symbol_count)
            return damaged(r, "a relocation's symbol does not exist");
        if (!section->bytes || relocation.offset >= section->header.sh_size)
            return damaged(r, "a relocation lies outside its section");
        g_array_append_val(object->relocations, relocation);
    }
    return true;
}

bool object_read(Arena *arena, GBytes *file, unsigned machine, const char *machine_name,
                 ObjectFile *object, GError **error) {
    *object = (ObjectFile){.relocations = arena_array(arena, sizeof(ObjectRelocation))};
    Reading r = {.arena = arena,
                 .machine = machine,
                 .machine_name = machine_name,
                 .object = object,
                 .error = error};
    r.bytes = g_bytes_get_data(file, &r.size);
    Elf32_Ehdr header = {0};
    if (!read_header(&r, &header) || !read_sections(&r, &header))
        return false;
    for (unsigned i = 0; i < object->section_count; i++)
        if (object->sections[i].header.sh_type == SHT_SYMTAB &&
            !read_symbols(&r, &object->sections[i]))
            return false;
    for (unsigned i = 0; i < object->section_count; i++) {
        unsigned type = object->sections[i].header.sh_type;
        if ((type == SHT_RELA || type == SHT_REL) && !read_relocations(&r, &object->sections[i]))
            return false;
    }
    return true;
}
