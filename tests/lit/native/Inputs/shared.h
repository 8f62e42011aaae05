#pragma once

#include <stdint.h>

typedef struct Big {
    int words[5];
} Big;
typedef int8_t Bytes __attribute__((vector_size(4)));
typedef int16_t Halves __attribute__((vector_size(8)));

extern _Thread_local int per_thread __attribute__((tls_model("initial-exec")));

int64_t many(int8_t a, int64_t b, uint16_t c, double d, int e, int64_t f, float g);
Big turn(int first, Big big, int last);
int64_t total(int count, ...);
Halves lanes(Bytes a, Halves b);
int apply(int (*function)(int), int x);
int misalignment(const void *address, int alignment);
void *own_return_address(void);
void *callers_frame(void);
void unwind_to(void (*handler)(void));
void bump_per_thread(void);
void runtime_report(uint32_t checksum);
