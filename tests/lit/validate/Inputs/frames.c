// Variable arguments, and frames whose size is known only at run time.
#include <stdarg.h>
#include <string.h>
void use(void *);
int vprint(const char *, va_list);
int first(int n, ...) { va_list l; va_start(l, n); int r = va_arg(l, int); va_end(l); return r + n; }
long long mixed(int n, ...) { va_list l; va_start(l, n); long long r = va_arg(l, long long); r += va_arg(l, int); r ^= va_arg(l, long long); r -= va_arg(l, int); va_end(l); return r; }
int forward(int a, const char *f, ...) { va_list l; va_start(l, f); int r = vprint(f, l); va_end(l); return r + a; }
int forward_odd(const char *f, ...) { va_list l, m; va_start(l, f); va_copy(m, l); int r = vprint(f, l); r += vprint(f, m); va_end(l); return r; }
int full(int a, int b, int c, int d, int e, int f, int g, ...) { va_list l; va_start(l, g); int r = va_arg(l, int); return vprint(0, l) + r + g; }
int take(va_list l) { return va_arg(l, int); }
int private_array(int n, int i) { int a[n]; a[i] = 5; a[0] = 2; return a[n - 1]; }
int shown(int n) { char a[n]; a[0] = 1; use(a); return a[n - 1]; }
// Its proof takes seconds, and its code does not depend on the triple, so one triple has it.
#ifdef __linux__
int two(int n, int m) { int x = 3; char *a = __builtin_alloca(n); long long *b = __builtin_alloca_with_align(m, 128); *b = 4; use(a); use(b); use(&x); return *a + x; }
#endif
int scoped(int n) { if (n > 3) { short a[n]; memset(a, 0, 2 * n); use(a); } use(0); return n; }
void *caller(void) { return __builtin_return_address(0); }
