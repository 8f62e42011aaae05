// Types as lists of lanes, and values as lanes or as vectors in registers.
#include "backend/native/select/selector.h"
#include "backend/native/translate/translator.h"

enum { MAX_LANES = 1 << 16, MAX_INTEGER_BITS = 4096, MAX_PACKED_LANES = 8 };

static _Noreturn void decline_type(Compilation *c, LLVMTypeRef type, const char *why) {
    char *name =
        arena_own(c->arena, LLVMPrintTypeToString(type), (GDestroyNotify)LLVMDisposeMessage);
    compilation_decline(c, "a value of type %.80s%s", name, why);
}

static Mode scalar_mode(Compilation *c, LLVMTypeRef type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind:
        if (LLVMGetIntTypeWidth(type) > MAX_INTEGER_BITS)
            decline_type(c, type, "");
        return LLVMGetIntTypeWidth(type);
    case LLVMPointerTypeKind:
        return POINTER;
    case LLVMHalfTypeKind:
        return F16;
    case LLVMFloatTypeKind:
        return F32;
    case LLVMDoubleTypeKind:
        return F64;
    default:
        decline_type(c, type, "");
    }
}

static void add_members(Compilation *c, TypeParts *form, LLVMTypeRef type, uint64_t offset) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMStructTypeKind) {
        for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++)
            add_members(c, form, LLVMStructGetTypeAtIndex(type, i),
                        offset + LLVMOffsetOfElement(c->layout, type, i));
    } else if (kind == LLVMArrayTypeKind) {
        LLVMTypeRef element = LLVMGetElementType(type);
        uint64_t size = LLVMABISizeOfType(c->layout, element);
        for (uint64_t i = 0; size && i < LLVMGetArrayLength2(type) && form->count <= MAX_LANES; i++)
            add_members(c, form, element, offset + i * size);
    } else if (kind != LLVMVoidTypeKind) {
        bool is_vector = kind == LLVMVectorTypeKind;
        Member member = {scalar_mode(c, is_vector ? LLVMGetElementType(type) : type),
                         is_vector ? LLVMGetVectorSize(type) : 1, is_vector, form->count, offset};
        LIST_ADD(c->arena, form->members, member);
        form->count += MIN(member.count, MAX_LANES + 1);
    }
}

static Mode packed_mode(Dag *d, Mode lane, unsigned count) {
    Mode mode = count > 1 && count <= MAX_PACKED_LANES ? mode_vector(lane, count) : 0;
    return dag_is_legal(d, mode) ? mode : 0;
}

const TypeParts *form_of(Translator *t, LLVMTypeRef type) {
    TypeParts *form = g_hash_table_lookup(t->c->forms, type);
    if (form)
        return form;
    form = ARENA_NEW(t->c->arena, TypeParts, 1);
    add_members(t->c, form, type, 0);
    if (form->count > MAX_LANES)
        decline_type(t->c, type, ", which has too many elements");
    // A vector of i1 is in a register only between a comparison and its uses.
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind && form->members.items[0].lane != I1)
        form->packed = packed_mode(t->d, form->members.items[0].lane, form->count);
    g_hash_table_insert(t->c->forms, type, form);
    return form;
}

Datum datum_new(Dag *d, unsigned count) {
    return (Datum){ARENA_NEW(d->arena, DagValue *, count), count};
}

Datum datum_single(Dag *d, DagValue *value) {
    Datum datum = datum_new(d, 1);
    datum.at[0] = value;
    return datum;
}

Datum datum_repeated(Dag *d, DagValue *lane, unsigned count) {
    Datum datum = datum_new(d, count);
    for (unsigned i = 0; i < count; i++)
        datum.at[i] = lane;
    return datum;
}

static DagValue *splat(Dag *d, Mode mode, DagValue *lane) {
    return convert(d, OP_SPLAT, mode, resized(d, OP_ANY_EXTEND, I32, lane));
}

Datum datum_lanes(Dag *d, Datum datum) {
    if (!datum_is_packed(datum))
        return datum;
    DagValue *whole = datum.at[0];
    Mode lane = mode_lane(whole->mode);
    unsigned count = mode_lanes(whole->mode);
    if (lane == I1) {
        Mode wide = mode_vector(I64 / count, count);
        DagValue *ones = splat(d, wide, constant(d, I32, -1));
        DagValue *zeros = splat(d, wide, constant(d, I32, 0));
        whole = dag_build(d, (DagValue){OP_VSELECT, wide, .in = {whole, ones, zeros}});
    }
    Datum lanes = datum_new(d, count);
    unsigned stride = mode_bits(whole->mode), word = MAX(stride, I32);
    for (unsigned i = 0; i < count; i++) {
        DagValue *part = bit_field(d, as_integer(d, whole), i * stride / word * word, word);
        lanes.at[i] = bitcast(d, lane, bit_field(d, part, i * stride % word, mode_bits(lane)));
    }
    return lanes;
}

static bool is_splat(Datum datum) {
    return datum.count > 1 && datum_is_splat(datum) && mode_is_integer(datum.at[0]->mode);
}

DagValue *datum_packed(Dag *d, Datum datum, Mode mode) {
    if (datum_is_packed(datum))
        return bitcast(d, mode, datum.at[0]);
    if (is_splat(datum) && datum.at[0]->mode == mode_lane(mode))
        return splat(d, mode, datum.at[0]);
    if (mode_size(mode) > I32 && mode_size(datum.at[0]->mode) < I32)
        datum = datum_recast(d, datum, I32, mode_size(mode) / I32);
    return bitcast(d, mode, datum_recast(d, datum, mode_size(mode), 1).at[0]);
}

Datum datum_recast(Dag *d, Datum datum, Mode lane, unsigned count) {
    if (datum_is_packed(datum) && mode_lane(datum.at[0]->mode) != I1)
        datum = datum_single(d, as_integer(d, datum.at[0]));
    datum = datum_lanes(d, datum);
    Datum result = datum_new(d, count);
    uint64_t from = mode_bits(datum.at[0]->mode), to = mode_bits(lane);
    for (unsigned i = 0; i < count; i++) {
        DagValue *bits = NULL;
        for (uint64_t at = i * to, size; at < (i + 1) * to; at += size) {
            size = MIN(from - at % from, (i + 1) * to - at);
            DagValue *part = bit_field(d, as_integer(d, datum.at[at / from]), at % from, size);
            bits = with_field(d, to, bits, part, at - i * to);
        }
        result.at[i] = bitcast(d, lane, bits);
    }
    return result;
}

static unsigned lane_count(Datum datum) {
    return datum_is_packed(datum) ? mode_lanes(datum.at[0]->mode) : datum.count;
}

static bool is_shift(DagOp op) {
    return op >= OP_SHL && op <= OP_SRA;
}

// NULL unless some operand is packed already, and rules do the whole operation at once.
static DagValue *map_packed(Dag *d, DagValue model, const Datum *operands, unsigned count) {
    unsigned lanes = lane_count(operands[0]), packed = 0;
    for (unsigned i = 0; i < count; i++)
        packed += datum_is_packed(operands[i]);
    if (!packed || !(model.mode = packed_mode(d, model.mode, lanes)))
        return NULL;
    for (unsigned i = 0; i < count; i++) {
        Mode mode = packed_mode(d, mode_lane(operands[i].at[0]->mode), lanes);
        bool is_uniform = is_splat(operands[i]) && is_constant(operands[i].at[0]);
        if (!mode || (mode_lane(mode) == I1 && !datum_is_packed(operands[i]) && !is_uniform))
            return NULL;
        model.in[i] = datum_packed(d, operands[i], mode);
    }
    model.op = model.op == OP_SELECT ? OP_VSELECT : model.op;
    DagValue probe = model;
    probe.number = model.op == OP_SETCC ? EQUAL : model.number;
    return selector_covers(d->c->selector, &probe) ? dag_build(d, model) : NULL;
}

Datum datum_map(Dag *d, DagValue model, const Datum *operands, unsigned count) {
    DagValue *packed = map_packed(d, model, operands, count);
    if (packed)
        return datum_single(d, packed);
    Datum lanes[MAX_INPUTS], result = long_map(d, model, operands, count);
    if (result.count)
        return result;
    result = datum_new(d, lane_count(operands[0]));
    for (unsigned i = 0; i < count; i++)
        lanes[i] = datum_lanes(d, operands[i]);
    for (unsigned k = 0; k < result.count; k++) {
        for (unsigned i = 0; i < count; i++)
            model.in[i] = lanes[i].at[k];
        if (is_shift(model.op) || model.op == OP_USHLSAT || model.op == OP_SSHLSAT)
            model.in[1] = resized(d, OP_ZERO_EXTEND, I32, model.in[1]);
        result.at[k] = dag_build(d, model);
    }
    return result;
}
