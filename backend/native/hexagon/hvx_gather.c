// Makes an HVX vector of given lanes. Constants and scalars go into vectors of their own, and what
// is left is to permute bytes.
#include "backend/native/hexagon/hexagon.h"

enum { WORD_BYTES = 4, TABLE_BITS = 5, MAX_TABLES = 4, NO_TABLE = 0xff };

// Where a byte comes from. Without a vector, it may be anything.
typedef struct Origin {
    DagValue *vector;
    unsigned byte;
} Origin;

static DagValue *splat_word(Dag *d, DagValue *word) {
    return convert(d, OP_SPLAT, long_mode(d, I32), word);
}

static DagValue *as_bytes(Dag *d, DagValue *vector) {
    return bitcast(d, long_mode(d, I8), vector);
}

static DagValue *constant_vector(Dag *d, const uint8_t *bytes) {
    unsigned size = d->c->vector_bytes;
    if (memcmp(bytes, bytes + WORD_BYTES, size - WORD_BYTES) == 0) {
        uint32_t word = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
        return as_bytes(d, splat_word(d, constant(d, I32, word)));
    }
    DagValue *address = hexagon_address_of(d, symbol_of_pooled_vector(d->c, bytes, size));
    return named(d, "HVX_LOAD", long_mode(d, I8), address, constant(d, I32, 0));
}

// The bytes of `low` and then `high`, from `start` on.
static DagValue *aligned(Dag *d, DagValue *high, DagValue *low, unsigned start) {
    return dag_build(
        d, (DagValue){OP_ALIGN, long_mode(d, I8),
                      .in = {as_bytes(d, high), as_bytes(d, low), constant(d, I32, start)}});
}

// Each gives the lane that goes to lane `i`, of `count` in a vector. Those of a second operand
// follow those of the first.
static unsigned packed(unsigned i, G_GNUC_UNUSED unsigned count) {
    return 2 * i;
}

static unsigned alternated(unsigned i, unsigned count) {
    return i - i % 2 + i % 2 * count;
}

static unsigned shuffled(unsigned i, unsigned count) {
    return i / 2 + i % 2 * count / 2;
}

static unsigned dealt(unsigned i, unsigned count) {
    return 2 * i % count + 2 * i / count;
}

// clang-format off
static const struct Fixed {
    const char *instruction;
    unsigned (*source)(unsigned i, unsigned count);
    unsigned lane_bytes, skipped_lanes;
    bool takes_two;
} FIXED[] = {
    {"HVX_SHUFFEB", alternated, 1, 0, true},  {"HVX_SHUFFEH", alternated, 2, 0, true},
    {"HVX_SHUFFOB", alternated, 1, 1, true},  {"HVX_SHUFFOH", alternated, 2, 1, true},
    {"HVX_PACKEB",  packed,     1, 0, true},  {"HVX_PACKEH",  packed,     2, 0, true},
    {"HVX_PACKOB",  packed,     1, 1, true},  {"HVX_PACKOH",  packed,     2, 1, true},
    {"HVX_SHUFFB",  shuffled,   1, 0, false}, {"HVX_SHUFFH",  shuffled,   2, 0, false},
    {"HVX_DEALB",   dealt,      1, 0, false}, {"HVX_DEALH",   dealt,      2, 0, false},
};
// clang-format on

// Whether byte `from` of the two `operands` is `origin`. It fills in an operand that is still open.
static bool takes(DagValue **operands, unsigned size, unsigned from, Origin origin) {
    DagValue **operand = &operands[from / size];
    *operand = *operand ? *operand : origin.vector;
    return !origin.vector || (*operand == origin.vector && from % size == origin.byte);
}

static DagValue *by_alignment(Dag *d, const Origin *origins) {
    unsigned size = d->c->vector_bytes, first = 0;
    while (!origins[first].vector)
        first++;
    unsigned start = (origins[first].byte - first) % size;
    DagValue *in[2] = {0};
    for (unsigned i = 0; i < size; i++)
        if (!takes(in, size, start + i, origins[i]))
            return NULL;
    return start ? aligned(d, in[in[1] != NULL], in[!in[0]], start) : in[0];
}

static DagValue *by_fixed(Dag *d, const Origin *origins, const struct Fixed *row) {
    unsigned size = d->c->vector_bytes, bytes = row->lane_bytes;
    DagValue *in[2] = {0};
    for (unsigned i = 0; i < size; i++) {
        unsigned lane = row->source(i / bytes, size / bytes) + row->skipped_lanes;
        if (!takes(in, size, lane * bytes + i % bytes, origins[i]))
            return NULL;
    }
    return named(d, row->instruction, long_mode(d, I8), in[in[1] != NULL],
                 row->takes_two ? in[!in[0]] : NULL);
}

// One instruction that needs no vector of controls, or none; else NULL.
static DagValue *by_pattern(Dag *d, const Origin *origins) {
    DagValue *result = by_alignment(d, origins);
    for (size_t i = 0; !result && i < G_N_ELEMENTS(FIXED); i++)
        result = by_fixed(d, origins, &FIXED[i]);
    return result;
}

// A delta network has a stage for each bit of a byte's place, which may flip that bit: vdelta takes
// the highest first. So a byte has one path, which is followed here from its end. NULL if two paths
// need one switch set both ways.
static DagValue *by_network(Dag *d, const Origin *origins, DagValue *vector, bool is_reversed) {
    unsigned size = d->c->vector_bytes;
    uint8_t controls[MAX_VECTOR_SIZE] = {0}, settled[MAX_VECTOR_SIZE] = {0};
    for (unsigned i = 0; i < size; i++) {
        for (unsigned step = 1, at = i; origins[i].vector && step < size; step *= 2) {
            unsigned bit = is_reversed ? size / 2 / step : step,
                     flip = (at ^ origins[i].byte) & bit;
            if (settled[at] & bit && (controls[at] & bit) != flip)
                return NULL;
            settled[at] |= bit;
            controls[at] |= flip;
            at ^= flip;
        }
    }
    return named(d, is_reversed ? "HVX_RDELTA" : "HVX_DELTA", long_mode(d, I8), vector,
                 constant_vector(d, controls));
}

// vlut32 sees a vector as tables of 32 even bytes and then of 32 odd ones. It reads one table, for
// the controls whose top bits name it, and gives 0 for the rest.
static DagValue *by_lookup(Dag *d, const Origin *origins, DagValue *vector) {
    unsigned size = d->c->vector_bytes, tables = 0;
    uint8_t controls[MAX_VECTOR_SIZE] = {0};
    for (unsigned i = 0; i < size; i++) {
        controls[i] = origins[i].vector ? shuffled(origins[i].byte, size) : NO_TABLE;
        tables |= 1 << (controls[i] >> TABLE_BITS);
    }
    DagValue *indices = constant_vector(d, controls), *result = NULL;
    for (unsigned table = 0; table < MAX_TABLES; table++) {
        if (!(tables >> table & 1))
            continue;
        DagValue *found = dag_build(d, (DagValue){OP_MACHINE,
                                                  indices->mode,
                                                  {indices, vector, constant(d, I32, table)},
                                                  .opcode = opcode_named(d, "HVX_LOOKUP")});
        result = result ? binary(d, OP_OR, result, found) : found;
    }
    return result;
}

static DagValue *permuted_alone(Dag *d, const Origin *origins, DagValue *vector) {
    DagValue *result = by_pattern(d, origins);
    result = result ? result : by_network(d, origins, vector, false);
    result = result ? result : by_network(d, origins, vector, true);
    return result ? result : by_lookup(d, origins, vector);
}

// Each vector's bytes are put in place by themselves, and then chosen. It clears `origins`.
static DagValue *permuted(Dag *d, Origin *origins) {
    unsigned size = d->c->vector_bytes;
    DagValue *result = by_pattern(d, origins);
    if (result)
        return result;
    for (unsigned first = 0; first < size; first++) {
        DagValue *vector = origins[first].vector;
        if (!vector)
            continue;
        Origin own[MAX_VECTOR_SIZE] = {0};
        uint8_t is_own[MAX_VECTOR_SIZE] = {0};
        for (unsigned i = first; i < size; i++) {
            if ((is_own[i] = origins[i].vector == vector)) {
                own[i] = origins[i];
                origins[i].vector = NULL;
            }
        }
        DagValue *placed = as_bytes(d, permuted_alone(d, own, vector));
        if (result) {
            DagValue *zero = as_bytes(d, splat_word(d, constant(d, I32, 0)));
            DagValue *mask = compared(d, UNSIGNED | GREATER, constant_vector(d, is_own), zero);
            placed =
                dag_build(d, (DagValue){OP_VSELECT, placed->mode, .in = {mask, placed, result}});
        }
        result = placed;
    }
    return result;
}

// A word can be inserted only at the start, so the vector turns between one and the next. It is
// left turned by `*turn` bytes. NULL if there is no word.
static DagValue *vector_of_words(Dag *d, DagValue *const *words, unsigned *turn) {
    DagValue *vector = NULL, *first = NULL;
    unsigned start = 0;
    for (unsigned byte = 0; byte < d->c->vector_bytes; byte += WORD_BYTES) {
        DagValue *word = words[byte / WORD_BYTES];
        if (!word || word == first)
            continue;
        if (!first) {
            vector = splat_word(d, first = word);
            continue;
        }
        // A splat is the same however it is turned.
        if (vector->op != OP_SPLAT)
            vector = bitcast(d, vector->mode, aligned(d, vector, vector, byte - start));
        vector = binary(d, OP_INSERT_WORD, vector, word);
        start = byte;
    }
    *turn = start;
    return vector;
}

DagValue *hexagon_gather(Dag *d, Datum lanes, Mode mode) {
    DagValue *lane = as_integer(d, lanes.at[0]);
    if (lane->op != OP_LANE && datum_is_splat(lanes))
        return convert(d, OP_SPLAT, mode, resized(d, OP_ANY_EXTEND, I32, lane));
    unsigned size = d->c->vector_bytes, stride = mode_bits(mode) / 8, used = (lane->mode + 7) / 8;
    Origin origins[MAX_VECTOR_SIZE] = {0};
    uint8_t numbers[MAX_VECTOR_SIZE] = {0};
    DagValue *words[MAX_VECTOR_SIZE / WORD_BYTES] = {0}, *constants = NULL;
    for (unsigned i = 0, at = 0; i < lanes.count; i++, at += stride) {
        lane = as_integer(d, lanes.at[i]);
        DagValue **word = &words[at / WORD_BYTES];
        if (lane->op != OP_LANE && !is_constant(lane))
            *word = with_field(d, I32, *word, lane, 8 * (at % WORD_BYTES));
        for (unsigned k = 0; is_constant(lane) && k < used; k++)
            numbers[at + k] = lane->number >> 8 * k;
    }
    unsigned turn = 0;
    DagValue *scalars = vector_of_words(d, words, &turn);
    for (unsigned i = 0, at = 0; i < lanes.count; i++, at += stride) {
        lane = as_integer(d, lanes.at[i]);
        Origin origin = {scalars, (at - turn) % size};
        if (lane->op == OP_LANE) {
            DagValue *vector = lane->in[0];
            origin = (Origin){vector->op == OP_BITCAST ? vector->in[0] : vector, lane->number};
        } else if (is_constant(lane)) {
            constants = constants ? constants : constant_vector(d, numbers);
            origin = (Origin){constants, at};
        }
        for (unsigned k = 0; k < used; k++)
            origins[at + k] = (Origin){origin.vector, origin.byte + k};
    }
    return permuted(d, origins);
}
