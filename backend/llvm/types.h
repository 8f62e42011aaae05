// Questions about LLVM types, where a scalar counts as one lane.
#pragma once

#include "backend/llvm/api.h"

static inline bool type_is_vector(LLVMTypeRef type) {
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

static inline unsigned type_lanes(LLVMTypeRef type) {
    return type_is_vector(type) ? LLVMGetVectorSize(type) : 1;
}

static inline LLVMTypeRef type_element(LLVMTypeRef type) {
    return type_is_vector(type) ? LLVMGetElementType(type) : type;
}

static inline bool type_is_integer(LLVMTypeRef type) {
    return LLVMGetTypeKind(type_element(type)) == LLVMIntegerTypeKind;
}

// Of one lane; 0 unless that is an integer, half, float or double.
static inline unsigned type_width(LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type_element(type));
    if (kind == LLVMIntegerTypeKind)
        return LLVMGetIntTypeWidth(type_element(type));
    return kind == LLVMHalfTypeKind     ? 16
           : kind == LLVMFloatTypeKind  ? 32
           : kind == LLVMDoubleTypeKind ? 64
                                        : 0;
}

static inline bool type_is_float(LLVMTypeRef type) {
    return type_width(type) && !type_is_integer(type);
}

static inline bool type_is_mask(LLVMTypeRef type) {
    return type_is_vector(type) && type_width(type) == 1;
}

static inline unsigned type_bits(LLVMTypeRef type) {
    return type_width(type) * type_lanes(type);
}

static inline unsigned type_bytes(LLVMTypeRef type) {
    return (type_bits(type) + 7) / 8;
}

// `element`, in as many lanes as `shape` has.
static inline LLVMTypeRef type_like(LLVMTypeRef shape, LLVMTypeRef element) {
    return type_is_vector(shape) ? LLVMVectorType(element, type_lanes(shape)) : element;
}

static inline LLVMTypeRef type_integer_like(LLVMTypeRef shape, unsigned width) {
    return type_like(shape, LLVMIntTypeInContext(LLVMGetTypeContext(shape), width));
}

// `width` is 16, 32 or 64.
static inline LLVMTypeRef type_float_like(LLVMTypeRef shape, unsigned width) {
    LLVMContextRef context = LLVMGetTypeContext(shape);
    return type_like(shape, width == 16   ? LLVMHalfTypeInContext(context)
                            : width == 32 ? LLVMFloatTypeInContext(context)
                                          : LLVMDoubleTypeInContext(context));
}
