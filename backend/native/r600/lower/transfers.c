// memcpy, memmove and memset. There are no calls, so a long one is a loop.
#include "backend/native/r600/lower/lowering.h"

enum { MAX_UNROLLED = 64 };

typedef struct Transfer {
    Dag *d;
    DagValue *to, *source; // the latter is an address, or a dword of the byte to set
    bool sets;
    DagAccess reading, writing;
} Transfer;

static DagValue *read_piece(const Transfer *x, DagValue *offset, unsigned bytes) {
    DagAccess access = x->reading;
    access.mode = 8 * bytes;
    return x->sets ? resized(x->d, OP_ANY_EXTEND, access.mode, x->source)
                   : load_scalar(x->d, binary(x->d, OP_ADD, x->source, offset), bytes, access);
}

static void write_piece(const Transfer *x, DagValue *offset, DagValue *piece) {
    store_scalar(x->d, piece, binary(x->d, OP_ADD, x->to, offset), piece->mode / 8, x->writing);
}

// All the loads come first, so the two ranges may overlap.
static void unroll(const Transfer *x, unsigned total, unsigned unit) {
    DagValue *pieces[MAX_UNROLLED + 2];
    unsigned count = 0;
    for (unsigned done = 0; done < total; done += unit) {
        while (unit > total - done)
            unit /= 2;
        pieces[count++] = read_piece(x, constant(x->d, POINTER, done), unit);
    }
    for (unsigned i = 0, done = 0; i < count; done += pieces[i++]->mode / 8)
        write_piece(x, constant(x->d, POINTER, done), pieces[i]);
}

static void loop(const Transfer *x, DagValue *size, unsigned unit, bool may_overlap) {
    Dag *d = x->d;
    Block *start = dag_new_block(d), *end = dag_new_block(d);
    DagValue *goes_down =
        may_overlap ? compared(d, UNSIGNED | GREATER, x->to, x->source) : constant(d, I1, 0);
    branch(d, compared_to(d, UNEQUAL, size, 0), start, end);
    dag_enter(d, start);
    DagValue *done = constant(d, POINTER, 0);
    Block *header = r600_begin_loop(d, &done, 1);
    DagValue *next = with_number(d, OP_ADD, done, unit);
    DagValue *offset = chosen(d, goes_down, binary(d, OP_SUB, size, next), done);
    write_piece(x, offset, read_piece(x, offset, unit));
    r600_end_loop(d, header, &done, &next, 1, compared(d, UNEQUAL, next, size));
    jump(d, end);
    dag_enter(d, end);
}

void r600_lower_transfer(Translator *t, LLVMValueRef call, bool may_overlap) {
    Dag *d = t->d;
    bool is_volatile = operand_scalar(t, call, 3)->number;
    Transfer x = {d, operand_scalar(t, call, 0), operand_scalar(t, call, 1),
                  .writing = {.space = space_of(LLVMGetOperand(call, 0)), is_volatile}};
    unsigned unit = MIN(stated_alignment(call, 0), DWORD);
    if ((x.sets = x.source->mode == I8)) {
        x.source = with_number(d, OP_MUL, convert(d, OP_ZERO_EXTEND, I32, x.source), 0x01010101);
    } else {
        x.reading = (DagAccess){.space = space_of(LLVMGetOperand(call, 1)), is_volatile};
        unit = MIN(unit, stated_alignment(call, 1));
    }
    DagValue *size = resized(d, OP_ZERO_EXTEND, POINTER, operand_scalar(t, call, 2));
    if (is_constant(size) && unsigned_number(size) <= MAX_UNROLLED * unit)
        unroll(&x, size->number, unit);
    else
        loop(&x, size, alignment_at(unit, ~size->zeros), may_overlap);
}
