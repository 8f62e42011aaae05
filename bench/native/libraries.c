// Work for real libraries. main() reports a bit for each answer that is wrong.
#include <stddef.h>
#include <stdint.h>

static uint64_t heap[1 << 15];
static size_t heap_used;

static void *take(size_t size) {
    heap_used += size / sizeof *heap + 1;
    return &heap[heap_used - size / sizeof *heap - 1];
}

static void *retake(void *old, size_t old_size, size_t size) {
    return __builtin_memcpy(take(size), old, old ? old_size : 0);
}

// NOLINTBEGIN: the libraries name these.
#define NDEBUG
#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
#include <xxhash.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC take
#define STBIW_REALLOC_SIZED retake
#define STBIW_FREE(p) ((void)(p))
#include <stb/stb_image_write.h>
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_THREAD_LOCALS
#define STBI_MALLOC take
#define STBI_REALLOC_SIZED retake
#define STBI_FREE(p) ((void)(p))
#include <stb/stb_image.h>
#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOFLOAT
#define STB_SPRINTF_NOUNALIGNED
#include <stb/stb_sprintf.h>
// NOLINTEND

#define WORK __attribute__((noinline)) uint32_t
enum { SIZE = 2048, SIDE = 16 };
uint8_t buffer[SIZE];

// The buffer of xxHash's own sanity test.
static void fill(void) {
    uint64_t state = 2654435761U;
    for (size_t i = 0; i < SIZE; i++, state *= 11400714785074694797ULL)
        buffer[i] = state >> 56;
}

WORK hash32(uint32_t size) {
    return XXH32(buffer, size, 0);
}

WORK hash64(uint32_t size) {
    return XXH64(buffer, size, 0);
}

WORK hash3(uint32_t size) {
    return XXH3_64bits(buffer, size);
}

WORK crc(uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        buffer[i] = '1' + i % 9;
    return stbiw__crc32(buffer, (int)size);
}

// Compresses a picture as a PNG, reads it back, and counts the bytes that came through.
WORK picture(uint32_t side) {
    int size = 0, width, height, channels;
    for (uint32_t i = 0; i < 3 * side * side; i++)
        buffer[i] = i * i / 64 % 23;
    uint8_t *file = stbi_write_png_to_mem(buffer, 0, (int)side, (int)side, 3, &size);
    const uint8_t *back = stbi_load_from_memory(file, size, &width, &height, &channels, 3);
    uint32_t same = 0;
    for (uint32_t i = 0; back && i < 3 * side * side; i++)
        same += back[i] == buffer[i];
    return same;
}

WORK format(uint32_t count) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += stbsp_snprintf((char *)buffer, SIZE, "%5d|%-6s|%#llx", -42, "ab", 0x123456789ULL);
    for (const char *want = "  -42|ab    |0x123456789", *got = (char *)buffer; *want;)
        total *= *want++ == *got++;
    return total;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's are reserved.
int memcmp(const void *a, const void *b, size_t size) {
    const volatile uint8_t *first = a, *second = b;
    for (size_t i = 0; i < size; i++)
        if (first[i] != second[i])
            return first[i] - second[i];
    return 0;
}

void runtime_report(uint32_t checksum);

int main(void) {
    fill();
    uint32_t wrong = hash32(222) != 0x5BD11DBD;
    wrong |= (hash64(222) != 0xB691C174) << 1;
    wrong |= (hash3(2048) != 0xA5F038E0) << 2;
    wrong |= (crc(9) != 0xCBF43926) << 3;
    wrong |= (picture(SIDE) != 3 * SIDE * SIDE) << 4;
    wrong |= (format(1) != 24) << 5;
    runtime_report(wrong);
    return 0;
}
