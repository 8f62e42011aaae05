#include "support/arena.h"

#include <stdalign.h>
#include <stddef.h>

enum { BLOCK_BYTES = 32 * 1024 };

typedef struct Owned {
    void *object;
    GDestroyNotify release;
} Owned;

struct Arena {
    char *next;
    size_t left;
    GArray *owned;
};

Arena *arena_new(void) {
    Arena *arena = g_new0(Arena, 1);
    arena->owned = g_array_new(false, false, sizeof(Owned));
    return arena;
}

void arena_free(Arena *arena) {
    if (!arena)
        return;
    for (guint i = arena->owned->len; i-- > 0;) {
        Owned owned = g_array_index(arena->owned, Owned, i);
        owned.release(owned.object);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *arena_own(Arena *arena, void *object, GDestroyNotify release) {
    Owned owned = {object, release};
    g_array_append_val(arena->owned, owned);
    return object;
}

void *arena_alloc(Arena *arena, size_t size) {
    size = (MAX(size, 1) + alignof(max_align_t) - 1) & -alignof(max_align_t);
    if (size > BLOCK_BYTES / 4)
        return arena_own(arena, g_malloc0(size), g_free);
    if (size > arena->left) {
        arena->next = arena_own(arena, g_malloc(BLOCK_BYTES), g_free);
        arena->left = BLOCK_BYTES;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memset(memory, 0, size);
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_own(arena, text, g_free);
}

static void release_array(void *array) {
    g_array_unref(array);
}

static void release_pointers(void *array) {
    g_ptr_array_unref(array);
}

static void release_table(void *table) {
    g_hash_table_unref(table);
}

GArray *arena_array(Arena *arena, size_t element_size) {
    return arena_own(arena, g_array_new(false, true, element_size), release_array);
}

GPtrArray *arena_pointers(Arena *arena) {
    return arena_own(arena, g_ptr_array_new(), release_pointers);
}

GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal) {
    return arena_own(arena, g_hash_table_new(hash, equal), release_table);
}
