#include "verify/machine/image.h"

#include <string.h>

Image *image_new(void) {
    Arena *arena = arena_new();
    Image *image = ARENA_NEW(arena, Image, 1);
    *image = (Image){
        .arena = arena,
        .sections = arena_pointers(arena),
        .symbols = arena_table(arena, g_str_hash, g_str_equal),
        .references = arena_array(arena, sizeof(Reference)),
        .region_names = arena_table(arena, g_str_hash, g_str_equal),
        .free_address = IMAGE_START,
        .unlinked = arena_table(arena, NULL, NULL),
    };
    return image;
}

void image_free(Image *image) {
    arena_free(image->arena);
}

const Symbol *image_symbol(const Image *image, const char *name) {
    return g_hash_table_lookup(image->symbols, name);
}

// The nearest start wins, then the larger symbol, as a label inside a function has no size.
static bool is_better(const Symbol *a, const Symbol *b) {
    if (a->address != b->address)
        return a->address > b->address;
    return a->size != b->size ? a->size > b->size : strcmp(a->name, b->name) < 0;
}

const Symbol *image_symbol_at(const Image *image, uint32_t address) {
    const Symbol *best = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, image->symbols);
    for (void *value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        const Symbol *symbol = value;
        if (address - symbol->address < MAX(symbol->size, 1) && (!best || is_better(symbol, best)))
            best = symbol;
    }
    return best;
}

static int compare_place(const void *key, const void *element) {
    uint32_t address = *(const uint32_t *)key;
    const Section *section = *(const Section *const *)element;
    return address < section->address ? -1 : address - section->address >= section->size;
}

const Section *image_section_at(const Image *image, uint32_t address) {
    void **all = image->sections->pdata;
    void **found =
        all ? bsearch(&address, all, image->sections->len, sizeof *all, compare_place) : NULL;
    return found ? *found : NULL;
}

static int compare_region(const void *key, const void *element) {
    uint32_t address = *(const uint32_t *)key;
    const Region *region = *(const Region *const *)element;
    return address < region->address ? -1 : address - region->address > region->size;
}

const Region *image_region_at(const Image *image, uint32_t address) {
    void **all = image->regions ? image->regions->pdata : NULL;
    void **found =
        all ? bsearch(&address, all, image->regions->len, sizeof *all, compare_region) : NULL;
    return found ? *found : NULL;
}

const char *image_unlinked_in(const Image *image, uint32_t address, uint32_t size) {
    GHashTableIter at;
    g_hash_table_iter_init(&at, image->unlinked);
    for (void *place = NULL, *problem = NULL; g_hash_table_iter_next(&at, &place, &problem);)
        if (GPOINTER_TO_UINT(place) - address < size)
            return problem;
    return NULL;
}

unsigned image_references_in(const Image *image, uint32_t address, uint32_t size,
                             const Reference **first) {
    const Reference *all = (const Reference *)(void *)image->references->data;
    unsigned low = 0, high = image->references->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (all[middle].place < address)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < image->references->len && all[high].place - address < size)
        high++;
    *first = high > low ? all + low : NULL;
    return high - low;
}

Term reference_value(Terms *terms, const Reference *reference) {
    return t_unmoved(t_moved(terms, reference->target, reference->stored), reference->base);
}

const Region *image_add_region(Image *image, const char *name, uint32_t address, Extent extent) {
    if (!image->regions)
        return NULL;
    Region region = {arena_printf(image->arena, "%s", name),
                     address,
                     extent.size,
                     MAX(extent.alignment & -extent.alignment, 1),
                     extent.may_be_null,
                     extent.may_be_larger ? GROWS_UP : GROWS_NOT,
                     extent.usual_growth};
    for (unsigned copy = image->regions->len;
         g_hash_table_contains(image->region_names, region.name); copy++)
        region.name = arena_printf(image->arena, "%s (%u)", name, copy);
    Region *added = arena_copy(image->arena, &region, sizeof region);
    g_hash_table_add(image->region_names, (void *)added->name);
    g_ptr_array_add(image->regions, added);
    return added;
}

// An odd multiple of the alignment, so that code which counts on more of it goes wrong.
uint32_t image_reserve(Image *image, Extent extent, uint32_t gap) {
    uint64_t alignment = MAX(extent.alignment, 1);
    uint64_t multiple = ((uint64_t)image->free_address + gap + alignment - 1) / alignment | 1;
    uint64_t address = multiple * alignment;
    uint64_t end = address + extent.size + extent.usual_growth;
    if (end >= IMAGE_END)
        return 0;
    image->free_address = end;
    return address;
}

Symbol image_outside_symbol(Image *image, const char *name, uint32_t address, Extent extent) {
    g_autofree char *label = g_strconcat("@", name, NULL);
    return (Symbol){.address = address,
                    .size = extent.size,
                    .region = image_add_region(image, label, address, extent),
                    .is_thread_local = extent.is_thread_local};
}

const Symbol *image_declare(Image *image, const char *name, Extent extent) {
    const Symbol *known = image_symbol(image, name);
    if (known)
        return known;
    uint32_t address = image_reserve(image, extent, IMAGE_GAP);
    if (!address)
        return NULL;
    Symbol *symbol = ARENA_NEW(image->arena, Symbol, 1);
    *symbol = image_outside_symbol(image, name, address, extent);
    symbol->name = arena_printf(image->arena, "%s", name);
    g_hash_table_insert(image->symbols, (void *)symbol->name, symbol);
    return symbol;
}
