// Ordinary C, a feature or two to a function.
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char c[3]; } Three;
typedef struct { int a, b; } Pair;
typedef struct { int a[5]; char c; } Big;
typedef struct { short s[7]; } Shorts;
typedef struct { unsigned a : 3, b : 9; int c : 13; } Fields;
typedef struct __attribute__((packed)) { char c; int i; long long l; } Packed;
typedef signed char v4 __attribute__((vector_size(4)));
typedef short v8 __attribute__((vector_size(8)));
typedef int v16 __attribute__((vector_size(16)));

int counter, table[16];
static const short primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
static const char *const names[] = {"zero", "one", "two"};
volatile int port;
_Thread_local int per_thread;
_Atomic int shared;
extern int outside[];
int get(int);
void use(void *);
int print(const char *, ...);
Big make_big(int);
int take_many(int, long long, int, double, char, long long, Three, Big, Shorts, short);

long long many(int a, long long b, int c, long long d, char e, long long f, short g) { return a + b + c + d + e + f + g; }
int pass_many(Big *big, Shorts *s, Three t) { return take_many(1, 2, 3, 4.0, 5, 6, t, *big, *s, -7); }
int by_value(int a, Shorts s, char c, Big b, Shorts t) { return a + s.s[6] + c + b.a[4] + b.c + t.s[0]; }
Pair swap(Pair p) { return (Pair){p.b, p.a}; }
Three rotate(Three t) { return (Three){{t.c[1], t.c[2], t.c[0]}}; }
Big fill(int x) { return (Big){{x, 1, 2, x, 4}, 5}; }
int from_big(int x) { return make_big(x).a[3]; }
int fields(Fields *f, int x) { f->b = x; return f->a + f->c; }
long long packed(Packed *p, int x) { p->i = x; return p->l; }
int bump(void) { return ++counter + table[counter & 15] + outside[3]; }
int prime(unsigned i) { return i < 8 ? primes[i] : -1; }
int prime_from_one(unsigned i) { return primes[i - 1]; }
int letter(int c) { return "0123456789abcdef"[c - 1000]; }
const char *name(int i) { return names[i]; }
int report(int x, double y) { return print("%d %f %lld", x, y, (long long)x); }
int device(int x) { port = x; port = 2; return port + port; }
int thread_local(int x) { return per_thread += x; }
int atomic(int x) { return shared += x; }
int indirect(int (*f)(int), int x) { return f(f(x)) + 1; }
int tail(int x) { return get(x + 1); }
int escapes(int x) { int a[4] = {x, 1, 2, 3}, b = 7; use(a); use(&b); return a[x & 3] + b; }
int aligned(int x) { _Alignas(64) char a[64]; a[0] = x; use(a); return a[63]; }
int scopes(int x) { if (x) { int a[8]; use(a); return a[1]; } long long b[4]; use(b); return b[0]; }
int large_frame(int i) { int a[20000]; use(a); return a[i]; }
int local_array(int i, int x) { int a[6] = {0}; a[i] = x; return a[2] + a[5]; }
void copy(Big *to, const Big *from) { *to = *from; }
void clear(char *p, size_t n) { memset(p, 0, n); }
void move(char *p, size_t n) { memmove(p + 1, p, n); }
int *allocate(int x) { int *p = malloc(sizeof *p); if (!p) abort(); *p = x; return p; }
int dispatch(int x, int y) {
    switch (x) {
    case 10: return y + 1;
    case 11: return get(y);
    case 12: counter = y;
    case 13: return y << 3;
    case 15: return ~y;
    case 16: port = 1; break;
    }
    return 0;
}
void typed(int *i, float *f, short *s) { *i = 1; *f = *f + 1; *s = *i; }
int divide(int a, int b) { return a / b + a % b; }
unsigned long long divide_wide(unsigned long long a, unsigned long long b) { return a / b; }
float blend(float a, float b, int i) { return a < b ? a + i : fabsf(b); }
double mean(double a, double b) { return (a + b) * 0.5; }
float ratio(float a, float b) { return a / b; }
v4 add_bytes(v4 a, v4 b) { return a + b; }
v8 max_halves(v8 a, v8 b) { return (a > b & a) | (a <= b & b); }
v16 add_words(v16 a, v16 b) { return a + b; }
__attribute__((noreturn)) void stop(int x) { print("stop"); exit(x); }
