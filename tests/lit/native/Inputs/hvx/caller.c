// The other half. It checks each lane with scalar code, and reports the line of the first check
// that fails, or 0.
#include "shared.h"

#define CHECK(condition) ((condition) ? (void)0 : runtime_report(__LINE__))
#define APART __attribute__((noinline))

static volatile union Lanes {
    Pair pair;
    Words words;
    Halves halves;
    Bytes bytes;
    int32_t word[2 * WORDS];
    int16_t half[HALVES];
    uint8_t byte[BYTES];
} a, b, c, out;

static APART void fill(volatile union Lanes *lanes, uint32_t seed) {
    for (int i = 0; i < 2 * WORDS; i++) {
        seed = seed * 1664525 + 1013904223;
        lanes->word[i] = (int32_t)seed >> 7;
    }
}

static APART void conversions(void) {
    out.pair = widen(a.words, -9, c.pair, b.halves);
    for (int i = 0; i < HALVES; i++)
        CHECK(out.word[i] == c.word[i] - 9 * b.half[i] + a.word[5]);
    out.halves = narrow(c.pair);
    for (int i = 0; i < HALVES; i++)
        CHECK(out.half[i] == (int16_t)(c.word[i] >> 3));
}

static APART void lanes(void) {
    out.bytes = clamp(a.bytes, b.bytes, 2);
    for (int i = 0; i < BYTES; i++)
        CHECK(out.byte[i] ==
              (uint8_t)(a.byte[i] > b.byte[i] ? b.byte[i] : a.byte[i] * a.byte[i]) >> 2);
    out.words = scramble(a.words, b.words);
    for (int i = 0; i < WORDS; i++) {
        int from = SOURCE(i);
        CHECK(out.word[i] == (from < WORDS ? a.word[from] : b.word[from - WORDS]));
    }
}

static Words flip(Words x) {
    return (x > c.words) ^ x;
}

static APART void spills(void) {
    out.words = around(flip, a.words, b.words);
    for (int i = 0; i < WORDS; i++) {
        int x = a.word[i], y = b.word[i], flipped = x - y > c.word[i] ? ~(x - y) : x - y;
        CHECK(out.word[i] == (x < y ? flipped : y) + x);
    }
}

static APART void stacked(void) {
    Pair x = a.pair, y = b.pair;
    out.pair = crowd(a.words, x, x, x, x, x, y, y, c.pair, b.words, c.words);
    int rest = a.word[1] + 2 * b.word[2] + 3 * c.word[31];
    for (int i = 0; i < 2 * WORDS; i++)
        CHECK(out.word[i] == a.word[i] + 2 * b.word[i] - c.word[i] + rest);
}

static APART void memory(void) {
    Words rows[] = {a.words, b.words, c.words};
    int result = accumulate(rows, 3, (void *)&out.word[1]), all = 0;
    for (int i = 0; i < WORDS; i++) {
        CHECK(out.word[i + 1] == 9 * a.word[i] + 3 * b.word[i] + c.word[i]);
        all ^= out.word[i + 1];
    }
    CHECK(result == all + out.word[4]);
}

int main(void) {
    fill(&a, 1);
    fill(&b, 2);
    fill(&c, 3);
    conversions();
    lanes();
    spills();
    stacked();
    memory();
    runtime_report(0);
    return 0;
}
