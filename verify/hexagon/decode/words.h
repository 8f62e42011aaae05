// What a packet's words say about themselves, without decoding them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_PACKET_WORDS = 4, PARSE_BITS = 0xc000 };

typedef enum ParseBits {
    PARSE_DUPLEX = 0x0000, // always the last word
    PARSE_MORE = 0x4000,
    PARSE_LOOP_END = 0x8000, // of loop 0 in the first word, of loop 1 in the second
    PARSE_LAST = 0xc000,
} ParseBits;

typedef struct Words {
    uint32_t count, at[MAX_PACKET_WORDS];
} Words;

static inline ParseBits word_parse_bits(uint32_t word) {
    return word & PARSE_BITS;
}

static inline bool word_is_last(uint32_t word) {
    return word_parse_bits(word) == PARSE_LAST || word_parse_bits(word) == PARSE_DUPLEX;
}

// The instruction class of a word that is not a duplex.
typedef enum WordClass {
    CLASS_EXTENDER = 0,
    CLASS_NEW_VALUE_JUMP = 2,
    CLASS_INDEXED_ACCESS = 3
} WordClass;

static inline bool word_is(uint32_t word, WordClass class) {
    return word_parse_bits(word) != PARSE_DUPLEX && word >> 28 == class;
}

static inline bool word_is_vector_access(uint32_t word) {
    return word_is(word, CLASS_NEW_VALUE_JUMP) && word >> 27 & 1;
}

// Where a new-value jump or store has two bits that count back to its producer.
static inline unsigned word_distance_at(uint32_t word) {
    if (word_is_vector_access(word))
        return 1;
    return word_is(word, CLASS_NEW_VALUE_JUMP) ? 17 : word_is(word, CLASS_INDEXED_ACCESS) ? 1 : 9;
}
