#include "../../tests/lit/validate/Inputs/safe_math.c"

#define ONE(operation, type) CALL(safe_##operation##_func_##type, any())
#define TWO(operation, type) CALL(safe_##operation##_func_##type, any(), any())
#define TYPE(type, sign)                                                                           \
    ONE(unary_minus, type##_##sign)                                                                \
    TWO(add, type##_##sign##_##sign)                                                               \
    TWO(sub, type##_##sign##_##sign)                                                               \
    TWO(mul, type##_##sign##_##sign)                                                               \
    TWO(div, type##_##sign##_##sign)                                                               \
    TWO(mod, type##_##sign##_##sign)                                                               \
    TWO(lshift, type##_##sign##_s)                                                                 \
    TWO(rshift, type##_##sign##_u)

TYPE(int8_t, s)
TYPE(int16_t, s)
TYPE(int32_t, s)
TYPE(int64_t, s)
TYPE(uint8_t, u)
TYPE(uint16_t, u)
TYPE(uint32_t, u)
TYPE(uint64_t, u)
