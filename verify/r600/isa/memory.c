// Instructions that read or change the LDS, and those that change global memory.
#include "verify/r600/isa/isa.h"

static Term second(const Operands *x) {
    return x->in[1];
}

static Term exchange_if_equal(const Operands *x) {
    return t_ite(t_eq(x->in[0], x->in[1]), x->in[2], x->in[0]);
}

// clang-format off
#define LDS(title, number, count, size, ...) \
    {.name = (title), CODE_LDS + (number), count, UNITS_VECTOR, UNITS_VECTOR, __VA_ARGS__, \
     .kind = ALU_LDS, .bytes = (size)}
// With and without the old value returned.
#define ATOMIC(title, number, ...) \
    LDS(title, number, 2, DWORD, __VA_ARGS__), \
    LDS(title "_RET", 0x20 + (number), 2, DWORD, __VA_ARGS__, .returns = true)

const AluOp LDS_OPS[] = {
    ATOMIC("LDS_ADD",      0x00, alu_binary, t_add),
    ATOMIC("LDS_SUB",      0x01, alu_binary, t_sub),
    ATOMIC("LDS_MIN_INT",  0x05, alu_extreme, t_slt),
    ATOMIC("LDS_MAX_INT",  0x06, alu_extreme, t_sgt),
    ATOMIC("LDS_MIN_UINT", 0x07, alu_extreme, t_ult),
    ATOMIC("LDS_MAX_UINT", 0x08, alu_extreme, t_ugt),
    ATOMIC("LDS_AND",      0x09, alu_binary, t_and),
    ATOMIC("LDS_OR",       0x0a, alu_binary, t_or),
    ATOMIC("LDS_XOR",      0x0b, alu_binary, t_xor),
    LDS("LDS_WRITE",           0x0d, 2, 4, second),
    LDS("LDS_CMP_STORE",       0x10, 3, 4, exchange_if_equal),
    LDS("LDS_BYTE_WRITE",      0x12, 2, 1, second),
    LDS("LDS_SHORT_WRITE",     0x13, 2, 2, second),
    LDS("LDS_XCHG_RET",        0x2d, 2, 4, second, .returns = true),
    LDS("LDS_CMP_XCHG_RET",    0x30, 3, 4, exchange_if_equal, .returns = true),
    LDS("LDS_READ_RET",        0x32, 1, 4, .returns = true),
    LDS("LDS_BYTE_READ_RET",   0x36, 1, 1, .is_signed = true, .returns = true),
    LDS("LDS_UBYTE_READ_RET",  0x37, 1, 1, .returns = true),
    LDS("LDS_SHORT_READ_RET",  0x38, 1, 2, .is_signed = true, .returns = true),
    LDS("LDS_USHORT_READ_RET", 0x39, 1, 2, .returns = true),
    {0},
};

#define RAT_ATOMIC(title, number, ...) \
    {.name = "ATOMIC_" title, number, __VA_ARGS__}, \
    {.name = "ATOMIC_" title "_RTN", 32 + (number), __VA_ARGS__, .returns = true}

const RatOp RAT_OPS[] = {
    {.name = "STORE_TYPED",     1,  RAT_STORE, .is_typed = true},
    {.name = "STORE_RAW",       2,  RAT_STORE},
    {.name = "MSKOR",           17, RAT_MASKED},
    {.name = "STORE_DWORD",     20, RAT_STORE},
    {.name = "ATOMIC_XCHG_RTN", 34, RAT_UPDATE, "LDS_XCHG_RET", .returns = true},
    RAT_ATOMIC("CMPXCHG_INT", 4,  RAT_COMPARE, "LDS_CMP_STORE"),
    RAT_ATOMIC("ADD",         7,  RAT_UPDATE, "LDS_ADD"),
    RAT_ATOMIC("SUB",         8,  RAT_UPDATE, "LDS_SUB"),
    RAT_ATOMIC("MIN_INT",     10, RAT_UPDATE, "LDS_MIN_INT"),
    RAT_ATOMIC("MIN_UINT",    11, RAT_UPDATE, "LDS_MIN_UINT"),
    RAT_ATOMIC("MAX_INT",     12, RAT_UPDATE, "LDS_MAX_INT"),
    RAT_ATOMIC("MAX_UINT",    13, RAT_UPDATE, "LDS_MAX_UINT"),
    RAT_ATOMIC("AND",         14, RAT_UPDATE, "LDS_AND"),
    RAT_ATOMIC("OR",          15, RAT_UPDATE, "LDS_OR"),
    RAT_ATOMIC("XOR",         16, RAT_UPDATE, "LDS_XOR"),
    {0},
};
// clang-format on

const RatOp *rat_op_find(unsigned code) {
    for (const RatOp *op = RAT_OPS; op->name; op++)
        if (op->code == code)
            return op;
    return NULL;
}

bool alu_overwrites(const AluOp *op) {
    return op->meaning == second;
}

bool alu_exchanges_if_equal(const AluOp *op) {
    return op->meaning == exchange_if_equal;
}
