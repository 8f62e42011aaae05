// The other half. It reports the line of the first check that fails, or 0.
#include "shared.h"

#define CHECK(condition) ((condition) ? (void)0 : runtime_report(__LINE__))
#define APART __attribute__((noinline))

// LLVM builds no frame for a leaf that asks for its frame's address, or that calls eh_return.
#ifdef CALLEE_native
enum { HAS_FRAMES = 1 };
#else
enum { HAS_FRAMES = 0 };
#endif

volatile int one = 1;

static int twice(int x) {
    return 2 * x;
}

static APART void calls(void) {
    CHECK(many(-1, 1LL << 40, 65535, 2.5, 4, -5, 6.5F) == (3LL << 40) + 327769);
    Big big = turn(10, (Big){{1, 2, 3, 4, 5}}, 20);
    CHECK(big.words[0] == 15 && big.words[1] == 4 && big.words[3] == 2 && big.words[4] == 20);
    CHECK(total(6, 1, 2LL, 3, 4LL, 5, 1LL << 33) == 1266 + (1LL << 33));
    Halves halves = lanes((Bytes){-1, 2, 3, 4}, (Halves){10, 20, 30, 40});
    CHECK(halves[0] == -41 && halves[3] == -6);
    CHECK(apply(twice, 20) == 42);
}

static APART void frames(int count) {
    _Alignas(64) char fixed[3];
    for (int round = 0; round < 3; round++) {
        _Alignas(32) volatile int numbers[count + round];
        numbers[0] = 77;
        CHECK(many(0, 0, 0, 0, 1, 1, 1) == 41 && numbers[0] == 77);
        CHECK(misalignment((void *)numbers, 32) + misalignment(fixed, 64) == 0);
    }
    CHECK((uintptr_t)own_return_address() - (uintptr_t)frames < 2048);
    CHECK(!HAS_FRAMES || callers_frame() == __builtin_frame_address(0));
}

static APART int through_tables(int x) {
    static void *const LABELS[] = {&&even, &&odd};
    // clang-format off
    switch (x) {
    case 0: x = apply(twice, 1); break;
    case 1: x = misalignment(&x, 1); break;
    case 2: x = one; break;
    case 3: x = one + one; break;
    case 5: one = 1; break;
    default: return -1;
    }
    // clang-format on
    goto *LABELS[x & 1];
even:
    return x + 100;
odd:
    return x * one;
}

static APART void atomics(void) {
    static _Alignas(8) uint8_t bytes[4] = {1, 2, 3, 4};
    static uint64_t wide = UINT32_MAX;
    CHECK(__atomic_fetch_sub(&bytes[2], 4, __ATOMIC_SEQ_CST) == 3 && bytes[2] == 255 &&
          bytes[3] == 4);
    CHECK(__atomic_add_fetch(&wide, 1, __ATOMIC_RELAXED) == 1ULL << 32);
    CHECK(!__sync_bool_compare_and_swap(&wide, 0, 9) &&
          __sync_bool_compare_and_swap(&wide, 1ULL << 32, 7));
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    CHECK(__atomic_load_n(&wide, __ATOMIC_ACQUIRE) == 7);
}

#ifdef __hexagon__
static APART void assembly(void) {
    int sum = one, stored = 0;
    int64_t pair;
    __asm__("%0 += add(%1,#%2)" : "+r"(sum) : "r"(one), "i"(5));
    __asm__("%H0 = #1; %L0 = %1" : "=&r"(pair) : "r"(sum) : "r16", "p0");
    __asm__("memw(%0) = %1" : "=m"(stored) : "r"(sum));
    CHECK(sum == 7 && pair == (1LL << 32) + 7 && stored == 7);
}

// Thread-local variables lie below ugp.
static APART void start_thread(void) {
    static int storage[16];
    __asm__ volatile("ugp = %0" : : "r"(storage + 16) : "memory");
}
#else
#define assembly()
#define start_thread()
#endif

static APART void threads(void) {
    per_thread = 2;
    bump_per_thread();
    CHECK(per_thread == 7);
}

static void finish(void) {
    runtime_report(0);
}

int main(void) {
    calls();
    frames(one);
    CHECK(through_tables(one + 2) == 102 && through_tables(one + 4) == 5 &&
          through_tables(one + 3) == -1);
    atomics();
    assembly();
    start_thread();
    threads();
    if (HAS_FRAMES)
        unwind_to(finish);
    else
        finish();
    CHECK(!"eh_return came back");
    return 0;
}
