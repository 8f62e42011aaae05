#include "../../tests/lit/validate/Inputs/features.c"

int outside[8];

int get(int x) {
    note(x);
    return any() >> 40;
}

void use(void *p) {
    *(int *)p = any() >> 40;
}

int take_many(int a, long long b, int c, double d, char e, long long f, Three t, Big big, Shorts s,
              short g) {
    note(a), note(b), note(c), note_bytes(&d, sizeof d), note(e), note(f), note(g);
    note_bytes(&t, sizeof t), note_bytes(big.a, sizeof big.a), note(big.c),
        note_bytes(&s, sizeof s);
    return any();
}

Big make_big(int x) {
    note(x);
    return *(Big *)BUFFER(0);
}

// Sums of these do not overflow.
static int small(void) {
    return (int)any() >> 3;
}

static void note_text(const char *text) {
    while (*text)
        note(*text++);
}

#define AS(type, number) (*(type *)BUFFER(number))
#define VALUE(name, ...)                                                                           \
    CASE(name, __auto_type value = name(__VA_ARGS__); note_bytes(&value, sizeof value))
#define DO(name, ...) CASE(name, name(__VA_ARGS__))

CALL(many, small(), any() >> 3, small(), any() >> 3, any(), any() >> 3, any())
CALL(pass_many, BUFFER(0), BUFFER(1), AS(Three, 0))
CASE(by_value, AS(Big, 1).a[4] = small();
     note(by_value(small(), AS(Shorts, 0), any(), AS(Big, 1), AS(Shorts, 1))))
VALUE(swap, AS(Pair, 0))
VALUE(rotate, AS(Three, 0))
CASE(fill, Big big = fill(any()); note_bytes(big.a, sizeof big.a); note(big.c))
CALL(from_big, any())
CALL(fields, BUFFER(0), any())
CALL(packed, BUFFER(0), any())
CASE(bump, note(bump()); note(counter); table[below(16)] = small(); outside[below(8)] = small())
CALL(prime, below(10))
CALL(prime_from_one, 1 + below(8))
CALL(letter, 1000 + below(17))
CASE(name, note_text(name(below(3))))
CASE(device, note(device(any())); note(port))
CALL(indirect, get, any())
CALL(tail, small())
CALL(escapes, small())
CALL(local_array, below(6), small())
DO(copy, BUFFER(0), BUFFER(1))
DO(clear, BUFFER(0), below(100))
DO(move, BUFFER(0), below(100))
CASE(dispatch, note(dispatch(8 + below(10), below(1 << 28))); note(counter); note(port))
CALL(divide, small(), small() | 1)
CALL(divide_wide, any(), any() | 1)
VALUE(add_bytes, AS(v4, 0), AS(v4, 1))
VALUE(max_halves, AS(v8, 0), AS(v8, 1))
