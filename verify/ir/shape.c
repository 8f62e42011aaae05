#include "verify/ir/shape.h"

enum { MAX_PIECE_BYTES = 8, MAX_TYPE_DEPTH = 64 };

uint64_t type_member_count(LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMStructTypeKind)
        return LLVMCountStructElementTypes(type);
    return kind == LLVMArrayTypeKind ? LLVMGetArrayLength2(type) : 0;
}

LLVMTypeRef type_member(LLVMTargetDataRef layout, LLVMTypeRef type, unsigned index,
                        uint64_t *offset) {
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind) {
        *offset = LLVMOffsetOfElement(layout, type, index);
        return LLVMStructGetTypeAtIndex(type, index);
    }
    *offset = index * LLVMABISizeOfType(layout, LLVMGetElementType(type));
    return LLVMGetElementType(type);
}

// 0 if the type has no model.
static unsigned scalar_width(LLVMTypeRef type) {
    static const unsigned FLOAT_WIDTHS[] = {
        [LLVMHalfTypeKind] = 16, [LLVMFloatTypeKind] = 32, [LLVMDoubleTypeKind] = 64};
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMIntegerTypeKind)
        return LLVMGetIntTypeWidth(type) <= MAX_WIDTH ? LLVMGetIntTypeWidth(type) : 0;
    if (kind == LLVMPointerTypeKind)
        return POINTER_WIDTH;
    return kind < G_N_ELEMENTS(FLOAT_WIDTHS) ? FLOAT_WIDTHS[kind] : 0;
}

typedef struct Flattener {
    LLVMTargetDataRef layout;
    GArray *fields;
    unsigned lanes, visits;
} Flattener;

static bool flatten(Flattener *f, LLVMTypeRef type, uint64_t offset, unsigned depth) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (depth > MAX_TYPE_DEPTH || ++f->visits > MAX_LANES * 4)
        return false;
    if (kind == LLVMVoidTypeKind || kind == LLVMLabelTypeKind || kind == LLVMMetadataTypeKind)
        return true;
    if (kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind) {
        bool fits = LLVMTypeIsSized(type);
        for (unsigned i = 0; fits && i < type_member_count(type); i++) {
            uint64_t within = 0;
            LLVMTypeRef member = type_member(f->layout, type, i, &within);
            fits = flatten(f, member, offset + within, depth + 1);
        }
        return fits;
    }
    bool is_vector = kind == LLVMVectorTypeKind;
    LLVMTypeRef element = is_vector ? LLVMGetElementType(type) : type;
    Field field = {.offset = offset,
                   .first = f->lanes,
                   .count = is_vector ? LLVMGetVectorSize(type) : 1,
                   .width = scalar_width(element),
                   .is_vector = is_vector,
                   .is_pointer = LLVMGetTypeKind(element) == LLVMPointerTypeKind};
    if (!field.width || field.count > MAX_LANES - f->lanes)
        return false;
    field.is_float = !field.is_pointer && LLVMGetTypeKind(element) != LLVMIntegerTypeKind;
    field.space = field.is_pointer ? LLVMGetPointerAddressSpace(element) : 0;
    field.bytes = (field.count * field.width + 7) / 8;
    g_array_append_val(f->fields, field);
    f->lanes += field.count;
    return true;
}

const Shape *shape_new(Arena *arena, LLVMTargetDataRef layout, LLVMTypeRef type) {
    Shape *shape = ARENA_NEW(arena, Shape, 1);
    shape->type = type;
    Flattener f = {.layout = layout, .fields = arena_array(arena, sizeof(Field))};
    if (!flatten(&f, type, 0, 0)) {
        char *name = LLVMPrintTypeToString(type);
        shape->problem = arena_printf(arena, "a value of type %.80s", name);
        LLVMDisposeMessage(name);
        return shape;
    }
    shape->count = f.lanes;
    shape->widths = ARENA_NEW(arena, unsigned, f.lanes);
    shape->field_count = f.fields->len;
    shape->fields = (Field *)(void *)f.fields->data;
    shape->bytes = f.lanes ? LLVMStoreSizeOfType(layout, type) : 0;
    FOR_EACH (Field, field, f.fields)
        for (unsigned i = 0; i < field->count; i++)
            shape->widths[field->first + i] = field->width;
    return shape;
}

Value value_new(Terms *terms, const Shape *shape) {
    return (Value){shape, ARENA_NEW(terms_arena(terms), Lane, shape->count)};
}

Term bits_gather(const Term *parts, unsigned count, unsigned offset, unsigned width) {
    Term gathered = NULL;
    unsigned start = 0;
    for (unsigned i = 0; i < count && start < offset + width; start += t_width(parts[i++])) {
        unsigned low = MAX(start, offset), high = MIN(start + t_width(parts[i]), offset + width);
        if (low >= high)
            continue;
        Term piece = t_slice(parts[i], low - start, high - low);
        gathered = gathered ? t_concat(piece, gathered) : piece;
    }
    return gathered ? t_zext(gathered, width) : t_const(t_owner(parts[0]), width, 0);
}

unsigned piece_bytes(unsigned alignment, unsigned offset, unsigned remaining) {
    unsigned bytes = MAX_PIECE_BYTES;
    while (bytes > 1 && (bytes > alignment || bytes > remaining || offset % bytes))
        bytes /= 2;
    return bytes;
}

Term field_is_open(const Field *field, const Lane *lanes, bool perhaps) {
    Term open = t_bool(t_owner(lanes->bits), !perhaps);
    for (const Lane *lane = lanes + field->first; lane < lanes + field->first + field->count;
         lane++) {
        Term is_open = t_or(lane->poison, t_is_zero(t_not(t_undef_bits(lane->bits))));
        if (perhaps && t_has_undef(lane->bits))
            return t_like(open, 1);
        open = perhaps ? t_or(open, is_open) : t_and(open, is_open);
    }
    return open;
}

Term shape_load(const Shape *shape, Term memory, Term address, unsigned alignment, Term *lanes) {
    Term padded = t_bool(t_owner(memory), false);
    for (const Field *field = shape->fields; field && field < shape->fields + shape->field_count;
         field++) {
        g_autofree Term *pieces = g_new(Term, field->bytes);
        unsigned count = 0, used = field->count * field->width;
        for (unsigned done = 0, bytes = 0; done < field->bytes; done += bytes) {
            bytes = piece_bytes(alignment, field->offset + done, field->bytes - done);
            pieces[count++] = t_load(memory, t_offset(address, field->offset + done), bytes);
        }
        g_assert(count);
        for (unsigned i = 0; i < field->count; i++)
            lanes[field->first + i] = bits_gather(pieces, count, i * field->width, field->width);
        if (used % 8) {
            Term padding = bits_gather(pieces, count, used, 8 - used % 8);
            padded = t_or(padded, t_ne(padding, t_like(padding, 0)));
        }
    }
    return padded;
}

Term shape_store(const Shape *shape, Term memory, Term address, unsigned alignment,
                 const Term *lanes, const Term *paddings) {
    for (unsigned i = 0; i < shape->field_count; i++) {
        const Field *field = &shape->fields[i];
        g_autofree Term *parts = g_new(Term, field->count + 1);
        memcpy(parts, lanes + field->first, field->count * sizeof(Term));
        parts[field->count] = paddings ? paddings[i] : t_const(t_owner(address), 8, 0);
        for (unsigned done = 0, bytes = 0; done < field->bytes; done += bytes) {
            bytes = piece_bytes(alignment, field->offset + done, field->bytes - done);
            memory = t_store(memory, t_offset(address, field->offset + done),
                             bits_gather(parts, field->count + 1, 8 * done, 8 * bytes));
        }
    }
    return memory;
}

Term lane_differs(Lane expected, Term actual) {
    if (expected.bits == actual)
        return t_bool(t_owner(actual), false);
    Term undefined = t_undef_bits(expected.bits);
    if (t_width(expected.poison) == 1 && t_is(undefined, 0))
        return t_and(t_not(expected.poison), t_ne(expected.bits, actual));
    Term open = t_or(undefined, t_sext(expected.poison, t_width(actual)));
    // Where every bit is open or none is, the values are compared whole, which folds better.
    Term is_open = t_slice(open, 0, 1);
    if (open == t_sext(is_open, t_width(actual)))
        return t_and(t_not(is_open), t_ne(expected.bits, actual));
    // The first test adds nothing, but a solver can often settle it without the mask.
    return t_and(t_ne(expected.bits, actual), t_ne(t_or(expected.bits, open), t_or(actual, open)));
}
