#include "verify/hexagon/link.h"

#include "support/error.h"
#include "verify/hexagon/link/relocation.h"
#include "verify/machine/object_file.h"

// In the order of their addresses. What is branched to, or reached from GP, must be near.
typedef enum Group { GROUP_CODE, GROUP_SMALL_DATA, GROUP_DATA, GROUP_COUNT } Group;

enum { NEAR_GAP = 16, GP_ALIGNMENT = 64 };

static const char got_symbol[] = "_GLOBAL_OFFSET_TABLE_";
static const char misread_symbol[] = "a symbol of the wrong kind for its relocation";
static const Extent WORD_EXTENT = {.size = 4, .alignment = 4};
static const char tls_routine[] = "__tls_get_addr";

// An entry of a mergeable section. The linker moves each by itself.
typedef struct Piece {
    uint32_t offset;
    const Section *section;
} Piece;

typedef struct Linker {
    Image *image;
    ObjectFile object;
    ExtentOf extent_of;
    void *context;
    // By their index in the object.
    Section **sections;
    GArray **pieces; // of Piece; NULL unless the section is mergeable
    Group *section_groups, *symbol_groups;
    Symbol *symbols; // as references see them
    bool needs_tls_routine;
    uint32_t got;
    const Region *got_region;
    // By symbol and kind. Each is a section of its own, since the linker picks their order.
    GHashTable *got_entries;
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
        l->section_groups[i] =
            object->sections[i].header.sh_flags & SHF_EXECINSTR ? GROUP_CODE : GROUP_DATA;
    for (unsigned i = 0; i < object->symbol_count; i++)
        l->symbol_groups[i] = GROUP_DATA;
    FOR_EACH (ObjectRelocation, relocation, object->relocations) {
        const RelocationKind *kind = relocation_kind(relocation->type);
        if (!kind)
            continue;
        const ObjectSymbol *symbol = &object->symbols[relocation->symbol];
        l->needs_tls_routine |= kind->finds_thread_data || kind->got == GOT_THREAD_ADDRESS;
        if (kind->branches || kind->base == BASE_SMALL_DATA) {
            Group group = kind->branches ? GROUP_CODE : GROUP_SMALL_DATA;
            l->symbol_groups[relocation->symbol] = group;
            if (symbol->defined)
                l->section_groups[symbol->entry.st_shndx] = group;
        }
    }
}

static uint32_t reserve(Linker *l, Extent *extent, Group group) {
    if (group == GROUP_CODE)
        extent->alignment = MAX(extent->alignment, 4);
    return image_reserve(l->image, *extent, group == GROUP_DATA ? IMAGE_GAP : NEAR_GAP);
}

static Section *add_section(Linker *l, Section section, Group group) {
    Arena *arena = l->image->arena;
    Extent extent = {section.size, .alignment = section.alignment};
    if (!(section.address = reserve(l, &extent, group)))
        return NULL;
    section.region = image_add_region(l->image, section.name, section.address, extent);
    section.name = arena_printf(arena, "%s", section.name);
    if (section.bytes)
        section.bytes = arena_copy(arena, section.bytes, section.size);
    Section *added = arena_copy(arena, &section, sizeof section);
    g_ptr_array_add(l->image->sections, added);
    return added;
}

static Section part_of(const ObjectSection *from, uint32_t offset, uint32_t size) {
    uint32_t aligned = MAX(from->header.sh_addralign, 1) | offset;
    return (Section){
        .name = from->name,
        .size = size,
        .alignment = aligned & -aligned,
        .bytes = from->bytes ? from->bytes + offset : NULL,
        .writable = !is_read_only(from),
        .executable = from->header.sh_flags & SHF_EXECINSTR,
        .grouped = from->header.sh_flags & SHF_GROUP,
    };
}

static bool has_relocations(const Linker *l, unsigned index) {
    uint32_t size = l->object.sections[index].header.sh_size;
    FOR_EACH (ObjectRelocation, relocation, l->object.relocations)
        if (relocation->section == index && relocation->offset < size)
            return true;
    return false;
}

// A string ends with a unit of zeros.
static uint32_t piece_end(const ObjectSection *from, uint32_t offset) {
    uint32_t unit = from->header.sh_entsize;
    for (bool ends = false; !ends && offset < from->header.sh_size; offset += unit) {
        ends = true;
        for (uint32_t i = 0; from->header.sh_flags & SHF_STRINGS && i < unit; i++)
            ends &= !from->bytes[offset + i];
    }
    return offset;
}

static bool place_section(Linker *l, unsigned index, Group group) {
    const ObjectSection *from = &l->object.sections[index];
    uint32_t size = from->header.sh_size, unit = from->header.sh_entsize;
    if (!(from->header.sh_flags & SHF_MERGE) || !from->bytes || !size || !unit || size % unit ||
        has_relocations(l, index))
        return (l->sections[index] = add_section(l, part_of(from, 0, size), group));
    l->pieces[index] = arena_array(l->image->arena, sizeof(Piece));
    for (uint32_t offset = 0, end = 0; offset < size; offset = end) {
        end = piece_end(from, offset);
        Section part = part_of(from, offset, end - offset);
        part.mergeable = true;
        Piece piece = {offset, l->sections[index] = add_section(l, part, group)};
        if (!piece.section)
            return false;
        g_array_append_val(l->pieces[index], piece);
    }
    if (from->header.sh_flags & SHF_STRINGS && from->bytes[size - 1])
        FOR_EACH (Piece, piece, l->pieces[index])
            g_hash_table_insert(l->image->unlinked, GUINT_TO_POINTER(piece->section->address),
                                "a section of strings whose last one has no end");
    return true;
}

static Piece piece_at(const Linker *l, unsigned index, uint32_t offset) {
    const GArray *pieces = l->pieces[index];
    if (!pieces)
        return (Piece){0, l->sections[index]};
    guint low = 0, high = pieces->len;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        if (g_array_index(pieces, Piece, middle).offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return g_array_index(pieces, Piece, low);
}

static Linkage linkage_of(const ObjectSymbol *symbol) {
    unsigned binding = ELF32_ST_BIND(symbol->entry.st_info);
    return binding == STB_LOCAL    ? LINKAGE_LOCAL
           : symbol->common        ? LINKAGE_COMMON
           : binding == STB_GLOBAL ? LINKAGE_GLOBAL
                                   : LINKAGE_WEAK;
}

// A global name hides a local one.
static void add_symbol(Linker *l, unsigned index) {
    const ObjectSymbol *from = &l->object.symbols[index];
    unsigned type = ELF32_ST_TYPE(from->entry.st_info);
    if (!*from->name || type == STT_SECTION || type == STT_FILE ||
        (ELF32_ST_BIND(from->entry.st_info) == STB_LOCAL && image_symbol(l->image, from->name)))
        return;
    Symbol *symbol = arena_copy(l->image->arena, &l->symbols[index], sizeof *symbol);
    symbol->name = arena_printf(l->image->arena, "%s", from->name);
    symbol->linkage = linkage_of(from);
    symbol->visibility = ELF32_ST_VISIBILITY(from->entry.st_other);
    g_hash_table_insert(l->image->symbols, (void *)symbol->name, symbol);
}

static void define_symbol(Linker *l, unsigned index, const Section *section, uint32_t offset) {
    const ObjectSymbol *symbol = &l->object.symbols[index];
    Symbol own = {"",
                  section->address + offset,
                  symbol->entry.st_size,
                  section,
                  section->region,
                  .is_thread_local =
                      symbol->defined &&
                      l->object.sections[symbol->entry.st_shndx].header.sh_flags & SHF_TLS};
    if (l->symbols[index].region)
        l->symbols[index].definition = arena_copy(l->image->arena, &own, sizeof own);
    else
        l->symbols[index] = own;
    add_symbol(l, index);
}

// It gets a section of zeros, and gives its alignment as its value.
static bool place_common(Linker *l, unsigned index, Group group) {
    const ObjectSymbol *symbol = &l->object.symbols[index];
    g_autofree char *name = g_strconcat("@", symbol->name, NULL);
    Section zeros = {.name = name,
                     .size = symbol->entry.st_size,
                     .alignment = MAX(symbol->entry.st_value, 1),
                     .writable = true};
    const Section *section = add_section(l, zeros, group);
    if (section)
        define_symbol(l, index, section, 0);
    return section;
}

// The copy that the linker picks has other neighbours.
static bool place_copy(Linker *l, unsigned index, uint32_t size, Group group) {
    const Elf32_Sym *entry = &l->object.symbols[index].entry;
    const ObjectSection *from = &l->object.sections[entry->st_shndx];
    if (!section_is_loaded(from) || from->header.sh_flags & SHF_MERGE ||
        (uint64_t)entry->st_value + size > from->header.sh_size ||
        has_relocations(l, entry->st_shndx))
        return true;
    const Section *copy = add_section(l, part_of(from, entry->st_value, size), group);
    if (copy)
        define_symbol(l, index, copy, 0);
    return copy;
}

// Gives room to a symbol that another object defines, or may.
static bool place_symbol(Linker *l, unsigned index, Group group) {
    const ObjectSymbol *symbol = &l->object.symbols[index];
    bool is_undefined = symbol->entry.st_shndx == SHN_UNDEF;
    if (!*symbol->name || g_str_equal(symbol->name, got_symbol) ||
        !(is_undefined || symbol->defined || symbol->common))
        return true;
    Extent extent = l->extent_of(l->context, symbol->name);
    if (symbol->common && !extent.may_be_overridden)
        return place_common(l, index, group);
    if (!is_undefined && !extent.may_be_overridden)
        return !extent.may_be_copied || place_copy(l, index, extent.size, group);
    uint32_t address = reserve(l, &extent, group);
    l->symbols[index] = image_outside_symbol(l->image, symbol->name, address, extent);
    add_symbol(l, index);
    return address && (!symbol->common || place_common(l, index, group));
}

static bool place_pointer(Linker *l, const char *name, uint32_t alignment, uint32_t *address,
                          const Region **region) {
    Extent extent = {.alignment = alignment};
    *address = image_reserve(l->image, extent, IMAGE_GAP);
    *region = image_add_region(l->image, name, *address, extent);
    return *address;
}

static bool place_group(Linker *l, Group group) {
    if (group == GROUP_SMALL_DATA &&
        !place_pointer(l, "gp", GP_ALIGNMENT, &l->image->small_data, &l->image->small_data_region))
        return false;
    for (unsigned i = 0; i < l->object.section_count; i++)
        if (section_is_loaded(&l->object.sections[i]) && l->section_groups[i] == group &&
            !place_section(l, i, group))
            return false;
    for (unsigned i = 0; i < l->object.symbol_count; i++)
        if (l->symbol_groups[i] == group && !place_symbol(l, i, group))
            return false;
    return group != GROUP_CODE || !l->needs_tls_routine ||
           image_declare(l->image, tls_routine, WORD_EXTENT);
}

static bool place_everything(Linker *l) {
    for (Group group = 0; group < GROUP_COUNT; group++)
        if (!place_group(l, group))
            return false;
    if (!place_pointer(l, got_symbol, 4, &l->got, &l->got_region))
        return false;
    FOR_EACH (ObjectRelocation, relocation, l->object.relocations) {
        const RelocationKind *kind = relocation_kind(relocation->type);
        if (!kind || !kind->got || g_hash_table_contains(l->got_entries, got_key(relocation, kind)))
            continue;
        Section *entry = add_section(
            l, (Section){".got", .size = 4, .alignment = 4, .bytes = (uint8_t[4]){0}}, GROUP_DATA);
        if (!entry)
            return false;
        g_hash_table_insert(l->got_entries, got_key(relocation, kind), entry);
    }
    // Offsets from the thread pointer have 32 bits, so thread-local data may lie anywhere.
    return place_pointer(l, "ugp", 8, &l->image->thread_pointer, &l->image->thread_region);
}

static void resolve_symbols(Linker *l) {
    for (unsigned i = 0; i < l->object.symbol_count; i++) {
        const ObjectSymbol *symbol = &l->object.symbols[i];
        uint32_t value = symbol->entry.st_value;
        l->image->is_compiled |= ELF32_ST_TYPE(symbol->entry.st_info) == STT_FILE;
        Piece piece = symbol->defined ? piece_at(l, symbol->entry.st_shndx, value) : (Piece){0};
        if (l->symbols[i].section)
            continue;
        if (piece.section)
            define_symbol(l, i, piece.section, value - piece.offset);
        else if (symbol->entry.st_shndx == SHN_ABS)
            l->symbols[i].address = symbol->entry.st_value;
        else if (g_str_equal(symbol->name, got_symbol))
            l->symbols[i] = (Symbol){.address = l->got, .region = l->got_region};
    }
}

static void subtract_base(const Linker *l, Base base, const Section *section,
                          Reference *reference) {
    const struct {
        uint32_t address;
        const Region *region;
    } bases[] = {
        [BASE_NONE] = {0, NULL},
        [BASE_PLACE] = {reference->place, section->region},
        [BASE_SMALL_DATA] = {l->image->small_data, l->image->small_data_region},
        [BASE_GOT] = {l->got, l->got_region},
        [BASE_THREAD] = {l->image->thread_pointer, l->image->thread_region},
    };
    reference->stored -= bases[base].address;
    reference->base = bases[base].region;
}

static bool store_at(const Section *section, uint32_t offset, RelocationField field,
                     uint32_t value) {
    return relocation_store(field, (uint8_t *)section->bytes + offset, section->size - offset,
                            value);
}

// lld keeps bits that the assembler left in a field, so the result would turn on the address.
static bool is_clear(const Section *section, uint32_t offset, RelocationField field) {
    uint8_t cleared[sizeof(uint32_t)];
    size_t count = MIN(sizeof cleared, section->size - offset);
    memcpy(cleared, section->bytes + offset, count);
    relocation_store(field, cleared, count, 0);
    return memcmp(cleared, section->bytes + offset, count) == 0;
}

static Reference refer_to(const Symbol *symbol, uint32_t place, int32_t addend,
                          RelocationField field) {
    return (Reference){.place = place,
                       .value = symbol->address + addend,
                       .named = symbol->region,
                       .stored = symbol->address + addend,
                       .target = symbol->region,
                       .field = field,
                       .bytes = relocation_number_bytes(field)};
}

static const Section *fill_got_entry(Linker *l, const ObjectRelocation *relocation,
                                     const RelocationKind *kind, const Symbol *symbol) {
    const Section *section = g_hash_table_lookup(l->got_entries, got_key(relocation, kind));
    Reference entry = refer_to(symbol, section->address, 0, FIELD_WORD);
    subtract_base(l, kind->got == GOT_THREAD_OFFSET ? BASE_THREAD : BASE_NONE, section, &entry);
    if (kind->got == GOT_THREAD_ADDRESS) {
        const Symbol *routine = image_symbol(l->image, tls_routine);
        entry.stored -= routine->address;
        entry.base = routine->region;
    }
    store_at(section, 0, FIELD_WORD, entry.stored);
    g_array_append_val(l->image->references, entry);
    return section;
}

// A thread-local has no address of its own, and nothing else has an offset in a thread's data.
static const Symbol *symbol_for(Linker *l, const ObjectRelocation *relocation,
                                const RelocationKind *kind) {
    const Symbol *symbol = &l->symbols[relocation->symbol];
    bool asks_thread = kind->base == BASE_THREAD || kind->got >= GOT_THREAD_OFFSET;
    if (kind->finds_thread_data)
        return image_symbol(l->image, tls_routine);
    const Symbol *other = asks_thread != symbol->is_thread_local
                              ? image_declare(l->image, misread_symbol, WORD_EXTENT)
                              : NULL;
    return other ? other : symbol;
}

// A pc-relative addend also counts the words between the packet's start and the place.
static uint32_t offset_in_packet(const Section *section, uint32_t offset) {
    uint32_t start = offset;
    while (section->executable && start >= 4 && offset - start < 12 &&
           (section->bytes[start - 3] >> 6) % 3 != 0)
        start -= 4;
    return offset - start;
}

// Returns what is wrong with the field, or NULL.
static const char *fill_field(Linker *l, const ObjectRelocation *relocation,
                              const RelocationKind *kind) {
    const Section *section = l->sections[relocation->section];
    const Symbol *symbol = symbol_for(l, relocation, kind);
    Reference reference =
        refer_to(symbol, section->address + relocation->offset, relocation->addend, kind->field);
    const Elf32_Sym *entry = &l->object.symbols[relocation->symbol].entry;
    if (kind->got) {
        const Section *slot = fill_got_entry(l, relocation, kind, symbol);
        reference.stored = slot->address + relocation->addend;
        reference.target = slot->region;
    } else if (symbol->section && symbol->section->mergeable &&
               ELF32_ST_TYPE(entry->st_info) == STT_SECTION) {
        // Here the addend picks the entry.
        if ((uint32_t)relocation->addend >= l->object.sections[entry->st_shndx].header.sh_size)
            return "an addend outside its mergeable section:";
        Piece piece = piece_at(l, entry->st_shndx, relocation->addend);
        Symbol start = {.address = piece.section->address, .region = piece.section->region};
        reference = refer_to(&start, reference.place, relocation->addend - (int32_t)piece.offset,
                             kind->field);
    }
    subtract_base(l, kind->base, section, &reference);
    if (kind->base == BASE_PLACE && kind->field != FIELD_WORD)
        reference.value -= offset_in_packet(section, relocation->offset);
    g_array_append_val(l->image->references, reference);
    bool was_clear = is_clear(section, relocation->offset, kind->field);
    if (!store_at(section, relocation->offset, kind->field, reference.stored))
        return "a relocation that does not fit:";
    return was_clear ? NULL : "stray bits in the field of";
}

static void relocate(Linker *l, const ObjectRelocation *relocation) {
    const RelocationKind *kind = relocation_kind(relocation->type);
    const char *name = l->object.symbols[relocation->symbol].name;
    const char *problem = kind ? fill_field(l, relocation, kind) : NULL;
    Arena *arena = l->image->arena;
    if (problem)
        problem = arena_printf(arena, "%s R_HEX_%s of `%s`", problem, kind->name, name);
    else if (!kind && relocation->type != 0)
        problem = arena_printf(arena, "relocation type %u, of `%s`", relocation->type, name);
    uint32_t place = l->sections[relocation->section]->address + relocation->offset;
    if (problem)
        g_hash_table_insert(l->image->unlinked, GUINT_TO_POINTER(place), (void *)problem);
}

// Linkers differ on what two relocations make of one field.
static void refuse_shared_fields(const Linker *l) {
    const GArray *all = l->image->references;
    for (guint i = 1; i < all->len; i++) {
        const Reference *later = &g_array_index(all, Reference, i), *earlier = later - 1;
        if (later->place - earlier->place < (earlier->bytes ? earlier->bytes : 4) &&
            later->place < l->got)
            g_hash_table_insert(l->image->unlinked, GUINT_TO_POINTER(earlier->place),
                                "two relocations of one field");
    }
}

static int by_place(const void *a, const void *b) {
    uint32_t first = ((const Reference *)a)->place, second = ((const Reference *)b)->place;
    return (first > second) - (first < second);
}

Image *hexagon_link(GBytes *object, ExtentOf extent_of, void *context, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Image) image = image_new();
    image->regions = arena_pointers(image->arena);
    Linker l = {.image = image, .extent_of = extent_of, .context = context};
    if (!object_read(scratch, object, EM_QDSP6, "Hexagon", &l.object, error))
        return NULL;
    if (l.object.has_addends_in_place) {
        fail(error, "the object is damaged: its relocations have no addends");
        return NULL;
    }
    l.sections = ARENA_NEW(scratch, Section *, l.object.section_count);
    l.pieces = ARENA_NEW(scratch, GArray *, l.object.section_count);
    l.section_groups = ARENA_NEW(scratch, Group, l.object.section_count);
    l.symbol_groups = ARENA_NEW(scratch, Group, l.object.symbol_count + 1);
    l.symbols = ARENA_NEW(scratch, Symbol, l.object.symbol_count + 1);
    l.got_entries = arena_table(scratch, NULL, NULL);
    survey(&l);
    if (!place_everything(&l)) {
        fail(error, "the object's code and data take more than %d MiB",
             (IMAGE_END - IMAGE_START) >> 20);
        return NULL;
    }
    resolve_symbols(&l);
    FOR_EACH (ObjectRelocation, relocation, l.object.relocations) {
        relocate(&l, relocation);
    }
    g_array_sort(image->references, by_place);
    refuse_shared_fields(&l);
    for (guint i = 0; i < image->sections->len; i++) {
        Section *section = image->sections->pdata[i];
        section->reference_count =
            image_references_in(image, section->address, section->size, &section->references);
    }
    return g_steal_pointer(&image);
}
