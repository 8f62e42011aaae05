#include "verify/hexagon/link.h"

#include "support/error.h"
#include "verify/hexagon/link/relocation.h"
#include "verify/machine/object_file.h"

// In the order of their addresses. What is branched to, or reached from GP, must be near.
typedef enum Region { REGION_CODE, REGION_SMALL_DATA, REGION_DATA, REGION_COUNT } Region;

enum { NEAR_GAP = 16, GP_ALIGNMENT = 64 };

static const char got_symbol[] = "_GLOBAL_OFFSET_TABLE_";
static const char tls_routine[] = "__tls_get_addr";

typedef struct Linker {
    Image *image;
    ObjectFile object;
    ExtentOf extent_of;
    void *context;
    // By their index in the object.
    Section **sections;
    Region *section_regions, *symbol_regions;
    uint32_t *addresses; // of symbols
    bool needs_tls_routine;
    Section *got;
    GHashTable *got_entries; // by symbol and kind, to the entry's offset
} Linker;

static bool is_read_only(const ObjectSection *section) {
    // The last three are pools of constants, which LLVM marks writable.
    static const char *const prefixes[] = {".data.rel.ro", ".lita", ".gnu.linkonce.l4.",
                                           ".gnu.linkonce.l8."};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(section->name, prefixes[i]))
            return true;
    return !(section->header.sh_flags & SHF_WRITE);
}

static void *got_key(const ObjectRelocation *relocation, const RelocationKind *kind) {
    return GUINT_TO_POINTER(relocation->symbol * 4 + kind->got);
}

static void survey(Linker *l) {
    const ObjectFile *object = &l->object;
    for (unsigned i = 0; i < object->section_count; i++)
        l->section_regions[i] =
            object->sections[i].header.sh_flags & SHF_EXECINSTR ? REGION_CODE : REGION_DATA;
    for (unsigned i = 0; i < object->symbol_count; i++)
        l->symbol_regions[i] = REGION_DATA;
    FOR_EACH (ObjectRelocation, relocation, object->relocations) {
        const RelocationKind *kind = relocation_kind(relocation->type);
        if (!kind)
            continue;
        const ObjectSymbol *symbol = &object->symbols[relocation->symbol];
        Region *region = symbol->defined ? &l->section_regions[symbol->entry.st_shndx]
                                         : &l->symbol_regions[relocation->symbol];
        l->needs_tls_routine |= kind->finds_thread_data;
        if (kind->branches || kind->base == BASE_SMALL_DATA)
            *region = kind->branches ? REGION_CODE : REGION_SMALL_DATA;
        if (kind->got && !g_hash_table_contains(l->got_entries, got_key(relocation, kind)))
            g_hash_table_insert(l->got_entries, got_key(relocation, kind),
                                GUINT_TO_POINTER(4 * g_hash_table_size(l->got_entries)));
    }
}

static uint32_t reserve(Linker *l, Extent extent, Region region) {
    if (region == REGION_CODE)
        extent.alignment = MAX(extent.alignment, 4);
    return image_reserve(l->image, extent, region == REGION_DATA ? IMAGE_GAP : NEAR_GAP);
}

static Section *add_section(Linker *l, Section section, Region region) {
    Arena *arena = l->image->arena;
    if (!(section.address = reserve(l, (Extent){section.size, section.alignment}, region)))
        return NULL;
    section.name = arena_printf(arena, "%s", section.name);
    if (section.bytes)
        section.bytes = arena_copy(arena, section.bytes, section.size);
    Section *added = arena_copy(arena, &section, sizeof section);
    g_ptr_array_add(l->image->sections, added);
    return added;
}

static bool place_section(Linker *l, unsigned index, Region region) {
    const ObjectSection *from = &l->object.sections[index];
    Section section = {
        .name = from->name,
        .size = from->header.sh_size,
        .alignment = MAX(from->header.sh_addralign, 1),
        .bytes = from->bytes,
        .writable = !is_read_only(from),
        .executable = from->header.sh_flags & SHF_EXECINSTR,
    };
    return (l->sections[index] = add_section(l, section, region));
}

// A global name hides a local one.
static void add_symbol(Linker *l, unsigned index, uint32_t size, const Section *section) {
    const ObjectSymbol *from = &l->object.symbols[index];
    unsigned type = ELF32_ST_TYPE(from->entry.st_info);
    if (!*from->name || type == STT_SECTION || type == STT_FILE ||
        (ELF32_ST_BIND(from->entry.st_info) == STB_LOCAL && image_symbol(l->image, from->name)))
        return;
    Arena *arena = l->image->arena;
    Symbol symbol = {arena_printf(arena, "%s", from->name), l->addresses[index], size, section};
    g_hash_table_insert(l->image->symbols, (void *)symbol.name,
                        arena_copy(arena, &symbol, sizeof symbol));
}

static bool needs_space(const ObjectSymbol *symbol) {
    return symbol->common || (symbol->entry.st_shndx == SHN_UNDEF && *symbol->name &&
                              !g_str_equal(symbol->name, got_symbol));
}

// A common symbol gets a section of zeros, and gives its alignment as its value.
static bool place_symbol(Linker *l, unsigned index, Region region) {
    const ObjectSymbol *symbol = &l->object.symbols[index];
    if (symbol->common) {
        Section zeros = {.name = "COMMON",
                         .size = symbol->entry.st_size,
                         .alignment = MAX(symbol->entry.st_value, 1),
                         .writable = true};
        const Section *section = add_section(l, zeros, region);
        if (!section)
            return false;
        l->addresses[index] = section->address;
        add_symbol(l, index, section->size, section);
        return true;
    }
    Extent extent = l->extent_of(l->context, symbol->name);
    l->addresses[index] = reserve(l, extent, region);
    add_symbol(l, index, extent.size, NULL);
    return l->addresses[index];
}

static bool place_region(Linker *l, Region region) {
    if (region == REGION_SMALL_DATA &&
        !(l->image->small_data = image_reserve(l->image, (Extent){0, GP_ALIGNMENT}, IMAGE_GAP)))
        return false;
    for (unsigned i = 0; i < l->object.section_count; i++)
        if (section_is_loaded(&l->object.sections[i]) && l->section_regions[i] == region &&
            !place_section(l, i, region))
            return false;
    for (unsigned i = 0; i < l->object.symbol_count; i++)
        if (needs_space(&l->object.symbols[i]) && l->symbol_regions[i] == region &&
            !place_symbol(l, i, region))
            return false;
    return region != REGION_CODE || !l->needs_tls_routine ||
           image_declare(l->image, tls_routine, (Extent){4, 4});
}

static bool place_everything(Linker *l, Arena *scratch) {
    for (Region region = 0; region < REGION_COUNT; region++)
        if (!place_region(l, region))
            return false;
    uint32_t size = 4 * g_hash_table_size(l->got_entries);
    Section got = {".got", .size = size, .alignment = 4, .bytes = arena_alloc(scratch, size + 1)};
    // Offsets from the thread pointer have 32 bits, so thread-local data may lie anywhere.
    return (l->got = add_section(l, got, REGION_DATA)) &&
           (l->image->thread_pointer = reserve(l, (Extent){0, 8}, REGION_DATA));
}

static void resolve_symbols(Linker *l) {
    for (unsigned i = 0; i < l->object.symbol_count; i++) {
        const ObjectSymbol *symbol = &l->object.symbols[i];
        const Section *section = symbol->defined ? l->sections[symbol->entry.st_shndx] : NULL;
        if (section) {
            l->addresses[i] = section->address + symbol->entry.st_value;
            add_symbol(l, i, symbol->entry.st_size, section);
        } else if (symbol->entry.st_shndx == SHN_ABS) {
            l->addresses[i] = symbol->entry.st_value;
        } else if (g_str_equal(symbol->name, got_symbol)) {
            l->addresses[i] = l->got->address;
        }
    }
}

static uint32_t base_address(const Linker *l, Base base, uint32_t place) {
    const uint32_t bases[] = {
        [BASE_NONE] = 0,
        [BASE_PLACE] = place,
        [BASE_SMALL_DATA] = l->image->small_data,
        [BASE_GOT] = l->got->address,
        [BASE_THREAD] = l->image->thread_pointer,
    };
    return bases[base];
}

static bool store_at(const Section *section, uint32_t offset, Field field, uint32_t value) {
    return relocation_store(field, (uint8_t *)section->bytes + offset, section->size - offset,
                            value);
}

// lld keeps bits that the assembler left in a field, so the result would turn on the address.
static bool is_clear(const Section *section, uint32_t offset, Field field) {
    uint8_t cleared[sizeof(uint32_t)];
    size_t count = MIN(sizeof cleared, section->size - offset);
    memcpy(cleared, section->bytes + offset, count);
    relocation_store(field, cleared, count, 0);
    return memcmp(cleared, section->bytes + offset, count) == 0;
}

static uint32_t fill_got_entry(Linker *l, const ObjectRelocation *relocation,
                               const RelocationKind *kind) {
    uint32_t offset =
        GPOINTER_TO_UINT(g_hash_table_lookup(l->got_entries, got_key(relocation, kind)));
    uint32_t base = kind->got == GOT_THREAD_OFFSET ? l->image->thread_pointer : 0;
    store_at(l->got, offset, FIELD_WORD, l->addresses[relocation->symbol] - base);
    return l->got->address + offset;
}

// A pc-relative addend also counts the words between the packet's start and the place.
static uint32_t offset_in_packet(const Section *section, uint32_t offset) {
    uint32_t start = offset;
    while (section->executable && start >= 4 && offset - start < 12 &&
           (section->bytes[start - 3] >> 6) % 3 != 0)
        start -= 4;
    return offset - start;
}

static void relocate(Linker *l, const ObjectRelocation *relocation) {
    const Section *section = l->sections[relocation->section];
    const RelocationKind *kind = relocation_kind(relocation->type);
    const char *name = l->object.symbols[relocation->symbol].name, *problem = NULL;
    Image *image = l->image;
    Reference reference = {section->address + relocation->offset,
                           l->addresses[relocation->symbol] + relocation->addend};
    if (kind && kind->finds_thread_data)
        reference.value = image_symbol(image, tls_routine)->address + relocation->addend;
    if (kind) {
        uint32_t address =
            kind->got ? fill_got_entry(l, relocation, kind) + relocation->addend : reference.value;
        if (!is_clear(section, relocation->offset, kind->field))
            problem = arena_printf(image->arena, "stray bits in the field of R_HEX_%s of `%s`",
                                   kind->name, name);
        if (!store_at(section, relocation->offset, kind->field,
                      address - base_address(l, kind->base, reference.place)))
            problem = arena_printf(image->arena, "a relocation that does not fit: R_HEX_%s of `%s`",
                                   kind->name, name);
        if (kind->base == BASE_PLACE && kind->field != FIELD_WORD)
            reference.value -= offset_in_packet(section, relocation->offset);
        g_array_append_val(image->references, reference);
    } else if (relocation->type != 0) {
        problem = arena_printf(image->arena, "relocation type %u, of `%s`", relocation->type, name);
    }
    if (problem)
        g_hash_table_insert(image->unlinked, GUINT_TO_POINTER(reference.place), (void *)problem);
}

static int by_place(const void *a, const void *b) {
    uint32_t first = ((const Reference *)a)->place, second = ((const Reference *)b)->place;
    return (first > second) - (first < second);
}

Image *hexagon_link(GBytes *object, ExtentOf extent_of, void *context, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Image) image = image_new();
    Linker l = {.image = image, .extent_of = extent_of, .context = context};
    if (!object_read(scratch, object, EM_QDSP6, "Hexagon", &l.object, error))
        return NULL;
    if (l.object.has_addends_in_place) {
        fail(error, "the object is damaged: its relocations have no addends");
        return NULL;
    }
    l.sections = ARENA_NEW(scratch, Section *, l.object.section_count);
    l.section_regions = ARENA_NEW(scratch, Region, l.object.section_count);
    l.symbol_regions = ARENA_NEW(scratch, Region, l.object.symbol_count + 1);
    l.addresses = ARENA_NEW(scratch, uint32_t, l.object.symbol_count + 1);
    l.got_entries = arena_table(scratch, NULL, NULL);
    survey(&l);
    if (!place_everything(&l, scratch)) {
        fail(error, "the object's code and data take more than %d MiB",
             (IMAGE_END - IMAGE_START) >> 20);
        return NULL;
    }
    resolve_symbols(&l);
    FOR_EACH (ObjectRelocation, relocation, l.object.relocations) {
        relocate(&l, relocation);
    }
    g_array_sort(image->references, by_place);
    return g_steal_pointer(&image);
}
