// Vectors in long registers, such as HVX's. An IR vector is still a list of lanes, but each lane
// only names its place in a register. An operation gathers its operands' lanes into registers
// again, which costs nothing where they are in place. So a shuffle only reorders the list, a vector
// may have any length, and a lane is extracted only if scalar code uses it.
#include "backend/native/select/selector.h"
#include "backend/native/translate/translator.h"

static bool is_element(Mode mode) {
    return mode == I8 || mode == I16 || mode == I32;
}

Mode long_mode_for(const Dag *d, Mode lane, unsigned count) {
    unsigned size = 8 * d->c->vector_bytes, share = size >> g_bit_storage(count - 1);
    unsigned bits = lane == I1 ? CLAMP(share, I8, I32) : mode_bits(lane);
    return size && is_element(bits) ? long_mode(d, bits) : 0;
}

static DagValue *lane_at(Dag *d, DagValue *vector, Mode mode, unsigned byte) {
    return dag_build(d, (DagValue){OP_LANE, mode, {vector}, .number = byte});
}

void long_scatter(Dag *d, DagValue *vector, Mode lane, Datum lanes) {
    for (unsigned i = 0; i < lanes.count; i++)
        lanes.at[i] =
            bitcast(d, lane, lane_at(d, vector, mode_bits(lane), i * mode_bits(vector->mode) / 8));
}

DagValue *long_gather(Dag *d, Datum lanes, Mode mode) {
    return bitcast(d, mode, d->c->target->gather(d, lanes, mode));
}

static const DagValue *without_cast(const DagValue *lane) {
    return lane->op == OP_BITCAST ? lane->in[0] : lane;
}

static bool is_mostly_in_registers(Datum lanes) {
    unsigned count = 0;
    for (unsigned i = 0; i < lanes.count; i++)
        count += without_cast(lanes.at[i])->op == OP_LANE;
    return lanes.count > 1 && 2 * count >= lanes.count;
}

bool long_is_cheap(Datum lanes) {
    unsigned scalars = 0;
    for (unsigned i = 1; i < lanes.count; i++) {
        const DagValue *lane = without_cast(lanes.at[i]);
        scalars += lane->op != OP_LANE && !is_constant(lane) && lanes.at[i] != lanes.at[0];
    }
    return 2 * scalars < lanes.count;
}

static DagValue *uniform(Dag *d, Mode mode, int number) {
    return convert(d, OP_SPLAT, mode, constant(d, I32, number));
}

static bool is_uniform(const DagValue *v, int number) {
    return v->op == OP_SPLAT && is_number(v->in[0], number);
}

// A mask's lanes are the low bits of a vector's. A predicate is made of them where one is needed.
static DagValue *predicate_of(Dag *d, DagValue *vector) {
    Mode mode = vector->mode, mask = mode_vector(I1, mode_lanes(mode));
    DagValue *const *in = vector->in;
    if (vector->op == OP_SPLAT && is_constant(in[0]))
        return uniform(d, mask, in[0]->number & 1 ? -1 : 0);
    if (vector->op == OP_VSELECT && is_uniform(in[1], -1) && is_uniform(in[2], 0))
        return in[0];
    if (vector->op == OP_VSELECT && is_uniform(in[1], 0) && is_uniform(in[2], -1))
        return binary(d, OP_XOR, in[0], uniform(d, mask, -1));
    DagValue *bits = binary(d, OP_AND, vector, uniform(d, mode, 1));
    return compared(d, UNSIGNED | GREATER, bits, uniform(d, mode, 0));
}

static DagValue *vector_of(Dag *d, DagValue *predicate, Mode mode) {
    DagValue *ones = uniform(d, mode, -1);
    return dag_build(d, (DagValue){OP_VSELECT, mode, .in = {predicate, ones, uniform(d, mode, 0)}});
}

// Masks keep the layout of the first that is in a register.
static Mode mask_layout(const Datum *operands, unsigned count) {
    for (const Datum *operand = operands; operand < operands + count; operand++)
        for (unsigned i = 0; i < operand->count; i++)
            if (operand->at[i]->op == OP_LANE)
                return operand->at[i]->in[0]->mode;
    return 0;
}

// Does `model` to one register after another. Empty if no rule selects it.
static Datum map_registers(Dag *d, DagValue model, const Datum *operands, unsigned count) {
    Mode lane = model.mode, given = operands[count - 1].at[0]->mode;
    bool selects = model.op == OP_SELECT, is_logic = given == I1 && !selects;
    Mode mode = given == I1 ? mask_layout(operands, count) : long_mode_for(d, given, 1);
    if (!mode || (mode_is_float(given) && !selects) || (lane != given && model.op != OP_SETCC))
        return (Datum){0};
    unsigned step = mode_lanes(mode);
    Mode mask = mode_vector(I1, step);
    model.op = selects ? OP_VSELECT : model.op;
    model.mode = is_logic || model.op == OP_SETCC ? mask : mode;

    DagValue probe = model, inputs[MAX_INPUTS];
    probe.number = model.op == OP_SETCC ? EQUAL : model.number;
    for (unsigned i = 0; i < count; i++) {
        inputs[i] = (DagValue){.op = OP_GET, is_logic || (selects && !i) ? mask : mode};
        probe.in[i] = &inputs[i];
    }
    if (!selector_covers(d->c->selector, &probe))
        return (Datum){0};

    Datum result = datum_new(d, operands->count);
    for (unsigned first = 0; first < result.count; first += step) {
        for (unsigned i = 0; i < count; i++) {
            DagValue *vector = long_gather(d, datum_part(operands[i], first, step), mode);
            model.in[i] = inputs[i].mode == mask ? predicate_of(d, vector) : vector;
        }
        DagValue *v = dag_build(d, model);
        long_scatter(d, v->mode == mask ? vector_of(d, v, mode) : v, lane,
                     datum_part(result, first, step));
    }
    return result;
}

static Datum converted(Dag *d, DagOp op, Mode lane, Datum lanes) {
    return datum_map(d, (DagValue){.op = op, lane}, &lanes, 1);
}

static Datum extended(Dag *d, DagOp op, Mode lane, Datum lanes) {
    Mode given = lanes.at[0]->mode, mode = long_mode(d, lane);
    if (given == I1) {
        Datum in[] = {
            lanes, datum_repeated(d, constant(d, lane, op == OP_SIGN_EXTEND ? -1 : 1), lanes.count),
            datum_repeated(d, constant(d, lane, 0), lanes.count)};
        return map_registers(d, (DagValue){.op = OP_SELECT, lane}, in, 3);
    }
    if (lane != 2 * given)
        return converted(d, op, lane, converted(d, op, lane / 2, lanes));
    Datum result = datum_new(d, lanes.count);
    for (unsigned first = 0, step = mode_lanes(mode); first < lanes.count; first += step) {
        DagValue *narrow = long_gather(d, datum_part(lanes, first, step), long_mode(d, given));
        DagOp widening = op == OP_SIGN_EXTEND ? OP_SIGN_INVEC : OP_ZERO_INVEC;
        long_scatter(d, convert(d, widening, mode, narrow), lane, datum_part(result, first, step));
    }
    return result;
}

// The same bits, side by side in registers, as `count` lanes of another mode.
static Datum regathered(Dag *d, Datum lanes, Mode lane, unsigned count) {
    Mode from = long_mode_for(d, lanes.at[0]->mode, 1), to = long_mode_for(d, lane, 1);
    Datum result = datum_new(d, count);
    for (unsigned i = 0; i * mode_lanes(to) < count; i++) {
        Datum part = datum_part(lanes, i * mode_lanes(from), mode_lanes(from));
        long_scatter(d, bitcast(d, to, long_gather(d, part, from)), lane,
                     datum_part(result, i * mode_lanes(to), mode_lanes(to)));
    }
    return result;
}

// The low bytes are gathered at once, and by halves, as instructions pack them.
static Datum truncated(Dag *d, Mode lane, Datum lanes) {
    if (lane == I8 && lanes.at[0]->mode == I32)
        lanes = truncated(d, I16, lanes);
    Datum result = datum_new(d, lanes.count);
    for (unsigned i = 0; i < lanes.count; i++) {
        DagValue *wide = lanes.at[i];
        result.at[i] = wide->op == OP_LANE ? lane_at(d, wide->in[0], lane, wide->number)
                                           : convert(d, OP_TRUNCATE, lane, wide);
    }
    return lane == I1 ? result : regathered(d, result, lane, result.count);
}

// No instruction shifts bytes, so they are shifted as halves.
static Datum shifted_bytes(Dag *d, DagOp op, const Datum *operands) {
    Datum in[] = {converted(d, op == OP_SRA ? OP_SIGN_EXTEND : OP_ZERO_EXTEND, I16, operands[0]),
                  converted(d, OP_ZERO_EXTEND, I16, operands[1])};
    return converted(d, OP_TRUNCATE, I8, datum_map(d, (DagValue){.op = op, I16}, in, 2));
}

Datum long_map(Dag *d, DagValue model, const Datum *operands, unsigned count) {
    bool pays = false;
    for (unsigned i = 0; i < count; i++) {
        if (!d->c->vector_bytes || datum_is_packed(operands[i]))
            return (Datum){0};
        pays |= is_mostly_in_registers(operands[i]);
    }
    Mode given = operands->at[0]->mode;
    bool converts =
        (is_element(given) || given == I1) && (is_element(model.mode) || model.mode == I1);
    if (!pays)
        return (Datum){0};
    if (converts && model.op == OP_TRUNCATE)
        return truncated(d, model.mode, *operands);
    if (converts && (model.op == OP_ZERO_EXTEND || model.op == OP_SIGN_EXTEND))
        return extended(d, model.op, model.mode, *operands);
    if (given == I8 && model.op >= OP_SHL && model.op <= OP_SRA)
        return shifted_bytes(d, model.op, operands);
    return map_registers(d, model, operands, count);
}

Datum long_recast(Dag *d, Datum lanes, Mode lane, unsigned count) {
    Mode given = lanes.at[0]->mode;
    if (given == I1 || lane == I1 || !is_mostly_in_registers(lanes) || !long_mode_for(d, lane, 1))
        return (Datum){0};
    return regathered(d, lanes, lane, count);
}

Datum long_halve(Dag *d, DagOp op, Datum lanes) {
    while (lanes.count % 2 == 0 && !mode_is_float(lanes.at[0]->mode)) {
        unsigned half = lanes.count / 2;
        Datum in[] = {datum_part(lanes, 0, half), datum_part(lanes, half, half)};
        Datum fewer = long_map(d, (DagValue){.op = op, lanes.at[0]->mode}, in, 2);
        if (!fewer.count)
            break;
        lanes = fewer;
    }
    return lanes;
}

DagValue *long_extract(Dag *d, Datum lanes, DagValue *index) {
    Mode lane = lanes.at[0]->mode, mode = long_mode_for(d, lane, lanes.count);
    if (!mode || is_constant(index) || !is_mostly_in_registers(lanes))
        return NULL;
    DagValue *byte = with_number(d, OP_MUL, index, mode_bits(mode) / 8), *word = NULL;
    DagValue *place = with_number(d, OP_AND, byte, d->c->vector_bytes - 1);
    for (unsigned first = 0, step = mode_lanes(mode); first < lanes.count; first += step) {
        DagValue *vector = long_gather(d, datum_part(lanes, first, step), mode);
        DagValue *own =
            dag_build(d, (DagValue){OP_EXTRACT_WORD, I32,
                                    .in = {bitcast(d, long_mode(d, I32), vector), place}});
        word = word ? chosen(d, compared_to(d, UNSIGNED | LESS, index, first), word, own) : own;
    }
    word = binary(d, OP_SRL, word, shifted(d, OP_SHL, with_number(d, OP_AND, byte, 3), 3));
    return bitcast(d, lane, resized(d, OP_ANY_EXTEND, mode_bits(lane), word));
}

Datum long_insert(Dag *d, Datum lanes, DagValue *added, DagValue *index) {
    Mode mode = long_mode_for(d, added->mode, lanes.count), number = mode_bits(mode);
    if (!mode || is_constant(index) || !is_mostly_in_registers(lanes) ||
        lanes.count - 1 > low_bits(number))
        return (Datum){0};
    Datum numbers = datum_new(d, lanes.count);
    for (unsigned i = 0; i < lanes.count; i++)
        numbers.at[i] = constant(d, number, i);
    Datum sides[] = {numbers,
                     datum_repeated(d, resized(d, OP_ZERO_EXTEND, number, index), lanes.count)};
    Datum in[] = {map_registers(d, (DagValue){.op = OP_SETCC, I1, .number = EQUAL}, sides, 2),
                  datum_repeated(d, added, lanes.count), lanes};
    return in->count ? map_registers(d, (DagValue){.op = OP_SELECT, added->mode}, in, 3) : *in;
}
