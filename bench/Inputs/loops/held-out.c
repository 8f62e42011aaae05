// More everyday kernels, written after the search for invariants was tuned.
#include <stdint.h>

enum { ORDER = 10, SIDE = 8, LEVELS = 256 };

static inline int32_t clamp(int32_t x, int32_t least, int32_t most) {
    return x < least ? least : x > most ? most : x;
}

uint32_t energy(const int16_t *x, int n) {
    uint32_t sum = 0;
    for (int i = 0; i < n; i++)
        sum += (uint32_t)(x[i] * x[i]) >> 4;
    return sum;
}

void autocorrelate(int32_t *restrict r, const int16_t *x, int n) {
    for (int lag = 0; lag < ORDER; lag++) {
        int32_t sum = 0;
        for (int i = lag; i < n; i++)
            sum += x[i] * x[i - lag];
        r[lag] = sum;
    }
}

void pre_emphasise(int16_t *x, int16_t *last, int n) {
    int16_t before = *last;
    for (int i = 0; i < n; i++) {
        int16_t now = x[i];
        x[i] = (int16_t)(now - ((before * 28180) >> 15));
        before = now;
    }
    *last = before;
}

void decimate(int16_t *restrict y, const int16_t *x, int n) {
    for (int i = 0; i < n; i++)
        y[i] = (int16_t)((x[2 * i] + x[2 * i + 1]) >> 1);
}

void interleave(int16_t *restrict y, const int16_t *left, const int16_t *right, int n) {
    for (int i = 0; i < n; i++) {
        *y++ = left[i];
        *y++ = right[i];
    }
}

void brighten(uint8_t *pixels, int amount, int n) {
    for (int i = 0; i < n; i++)
        pixels[i] = (uint8_t)clamp(pixels[i] + amount, 0, LEVELS - 1);
}

void threshold(uint8_t *restrict out, const uint8_t *in, int width, int height, uint8_t level) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            out[y * width + x] = in[y * width + x] > level ? LEVELS - 1 : 0;
}

void copy_block(uint8_t *restrict out, const uint8_t *in, int stride) {
    for (int y = 0; y < 2 * SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            out[y * SIDE + x] = (uint8_t)((in[y * stride + x] + in[y * stride + x + 1] + 1) >> 1);
}

void add_matrices(int32_t *c, const int32_t *a, const int32_t *b, int rows, int columns) {
    for (int i = 0; i < rows; i++)
        for (int k = 0; k < columns; k++)
            *c++ = *a++ + *b++;
}

int32_t trace_of(const int32_t *m, int n) {
    int32_t sum = 0;
    for (int i = 0; i < n; i++)
        sum += m[i * n + i];
    return sum;
}

float horner(const float *c, int n, float x) {
    float y = 0;
    while (n-- > 0)
        y = y * x + c[n];
    return y;
}

uint32_t fnv_hash(const char *text) {
    uint32_t hash = 2166136261U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    return hash;
}

uint8_t parity_byte(const uint8_t *first, const uint8_t *last) {
    uint8_t parity = 0;
    while (first != last)
        parity ^= *first++;
    return parity;
}

uint32_t adler(const uint8_t *data, int n) {
    uint32_t low = 1, high = 0;
    for (int i = 0; i < n; i++) {
        low += data[i];
        low -= low >= 65521 ? 65521 : 0;
        high += low;
        high -= high >= 65521 ? 65521 : 0;
    }
    return high << 16 | low;
}

int compare_text(const char *a, const char *b) {
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (uint8_t)*a - (uint8_t)*b;
}

int16_t least(const int16_t *x, int n) {
    int16_t best = INT16_MAX;
    for (int i = 0; i < n; i++)
        if (x[i] < best)
            best = x[i];
    return best;
}

int lower_bound(const uint16_t *x, int n, uint16_t key) {
    int first = 0;
    while (n > 0) {
        int half = n / 2;
        int is_below = x[first + half] < key;
        first += is_below ? half + 1 : 0;
        n = is_below ? n - half - 1 : half;
    }
    return first;
}

void selection_sort(int32_t *x, int n) {
    for (int i = 0; i + 1 < n; i++) {
        int best = i;
        for (int k = i + 1; k < n; k++)
            if (x[k] < x[best])
                best = k;
        int32_t first = x[i];
        x[i] = x[best];
        x[best] = first;
    }
}

int keep_positive(int16_t *x, int n) {
    int kept = 0;
    for (int i = 0; i < n; i++)
        if (x[i] > 0)
            x[kept++] = x[i];
    return kept;
}

extern const int16_t expansion[LEVELS];

void expand(int16_t *restrict y, const uint8_t *x, int n) {
    for (int i = 0; i < n; i++)
        y[i] = expansion[x[i]];
}

uint32_t oscillate(int16_t *restrict y, uint32_t phase, uint32_t step, int n) {
    for (int i = 0; i < n; i++, phase += step)
        y[i] = expansion[phase >> 24];
    return phase;
}

void prefix_sums(int32_t *x, int n) {
    for (int i = 1; i < n; i++)
        x[i] += x[i - 1];
}

uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (a != b && a && b) {
        if (a > b)
            a -= b;
        else
            b -= a;
    }
    return a;
}

int run_length(const uint8_t *x, int n) {
    int length = 1;
    while (length < n && x[length] == x[0])
        length++;
    return length;
}
