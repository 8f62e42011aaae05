// Addresses, allocas, and accesses of any type and alignment as aligned accesses of legal types.
#include "backend/native/translate/translator.h"

enum { MAX_INLINE_ACCESSES = 12, MAX_SLOT_BYTES = 1 << 30 };

static unsigned piece_size(const Dag *d, unsigned alignment, uint64_t offset, uint64_t total) {
    unsigned size = MIN(alignment_at(alignment, offset), dag_word_for(d, I64) / 8);
    while (size > total - offset)
        size /= 2;
    return size;
}

static DagValue *offset_by(Dag *d, DagValue *address, uint64_t offset) {
    return with_number(d, OP_ADD, address, offset);
}

static bool is_one_access(const Dag *d, Mode mode, unsigned alignment) {
    return mode != I1 && dag_is_legal(d, mode) && alignment >= mode_size(mode) / 8;
}

// A narrow integer is loaded into a word.
static DagValue *load_piece(Dag *d, DagValue *address, DagAccess access) {
    bool is_narrow = access.mode < I32;
    access.extension = is_narrow ? EXTEND_ANY : EXTEND_NONE;
    DagValue *load = dag_build(
        d, (DagValue){OP_LOAD, is_narrow ? I32 : access.mode, {address}, .memory = access});
    return is_narrow ? convert(d, OP_TRUNCATE, access.mode, load) : load;
}

static void store_piece(Dag *d, DagValue *value, DagValue *address, DagAccess access) {
    access.mode = value->mode;
    if (value->mode < I32)
        value = convert(d, value->mode == I1 ? OP_ZERO_EXTEND : OP_ANY_EXTEND, I32, value);
    dag_build(d, (DagValue){OP_STORE, .in = {value, address}, .memory = access});
}

DagValue *load_scalar(Dag *d, DagValue *address, unsigned alignment, DagAccess access) {
    Mode mode = access.mode;
    if (is_one_access(d, mode, alignment))
        return load_piece(d, address, access);
    unsigned total = (mode_size(mode) + 7) / 8, word_bytes = MAX(MIN(alignment, 8), 4);
    DagValue *whole = NULL, *word = NULL;
    for (unsigned done = 0, size; done < total; done += size) {
        size = piece_size(d, alignment, done, total);
        access.mode = 8 * size;
        unsigned start = done / word_bytes * word_bytes, bytes = MIN(word_bytes, total - start);
        word = with_field(d, 8 * bytes, done == start ? NULL : word,
                          load_piece(d, offset_by(d, address, done), access), 8 * (done - start));
        if (done + size == start + bytes)
            whole = with_field(d, 8 * total, whole, word, 8 * start);
    }
    g_assert(whole);
    return bitcast(d, mode, resized(d, OP_ANY_EXTEND, mode_size(mode), whole));
}

void store_scalar(Dag *d, DagValue *value, DagValue *address, unsigned alignment,
                  DagAccess access) {
    if (value->mode == I1 || is_one_access(d, value->mode, alignment)) {
        store_piece(d, value, address, access);
        return;
    }
    unsigned total = (mode_size(value->mode) + 7) / 8;
    value = resized(d, OP_ZERO_EXTEND, 8 * total, as_integer(d, value));
    for (unsigned done = 0, size; done < total; done += size) {
        size = piece_size(d, alignment, done, total);
        store_piece(d, bit_field(d, value, 8 * done, 8 * size), offset_by(d, address, done),
                    access);
    }
}

// A short vector, or one whose lanes share bytes, is moved as one integer.
static Datum shape_in_memory(const Member *member, Mode *unit) {
    uint64_t bits = (uint64_t)mode_bits(member->lane) * member->count;
    bool is_whole = member->is_vector && (bits <= I64 || mode_bits(member->lane) % 8);
    *unit = is_whole ? bits : member->lane;
    return (Datum){.count = is_whole ? 1 : member->count};
}

static void check_unit(Translator *t, const Member *member) {
    if (mode_bits(member->lane) % 8 && (uint64_t)member->lane * member->count > UINT16_MAX / 2)
        compilation_decline(t->c, "an access to a vector of so many odd-sized lanes");
}

// How many of a member's first lanes fill long registers.
static unsigned lanes_in_registers(const Dag *d, const Member *member, Mode *mode) {
    *mode = member->lane == I1 ? 0 : long_mode_for(d, member->lane, member->count);
    return *mode ? member->count - member->count % mode_lanes(*mode) : 0;
}

DagValue *access_vector(Dag *d, DagValue *value, DagValue *address, unsigned alignment,
                        DagAccess access) {
    access.mode = long_mode(d, I32);
    DagValue load = {OP_LOAD, access.mode, {address}, alignment, .memory = access};
    if (!value)
        return dag_build(d, load);
    return dag_build(d, (DagValue){OP_STORE, .in = {bitcast(d, access.mode, value), address},
                                   alignment, .memory = access});
}

Datum datum_load(Translator *t, LLVMTypeRef type, DagValue *address, unsigned alignment,
                 DagAccess access) {
    Dag *d = t->d;
    const TypeParts *form = form_of(t, type);
    if (form->packed) {
        access.mode = mode_size(form->packed);
        return datum_single(d,
                            bitcast(d, form->packed, load_scalar(d, address, alignment, access)));
    }
    Datum result = datum_new(d, form->count);
    LIST_EACH (member, form->members) {
        check_unit(t, member);
        Datum units = shape_in_memory(member, &access.mode);
        units.at = result.at + member->first;
        Mode mode;
        unsigned in_registers = lanes_in_registers(d, member, &mode);
        for (unsigned i = 0; i < units.count; i += i < in_registers ? mode_lanes(mode) : 1) {
            uint64_t offset = member->offset + i * mode_bits(access.mode) / 8;
            DagValue *place = offset_by(d, address, offset);
            unsigned own = alignment_at(alignment, offset);
            if (i < in_registers)
                long_scatter(d, bitcast(d, mode, access_vector(d, NULL, place, own, access)),
                             member->lane, datum_part(units, i, mode_lanes(mode)));
            else
                units.at[i] = load_scalar(d, place, own, access);
        }
        if (access.mode != member->lane)
            memcpy(units.at, datum_recast(d, units, member->lane, member->count).at,
                   member->count * sizeof(DagValue *));
    }
    return result;
}

void datum_store(Translator *t, LLVMTypeRef type, Datum datum, DagValue *address,
                 unsigned alignment, DagAccess access) {
    Dag *d = t->d;
    const TypeParts *form = form_of(t, type);
    if (form->packed) {
        store_scalar(d, as_integer(d, datum_packed(d, datum, form->packed)), address, alignment,
                     access);
        return;
    }
    datum = datum_lanes(d, datum);
    LIST_EACH (member, form->members) {
        check_unit(t, member);
        Mode unit;
        Datum units = {datum.at + member->first, member->count};
        unsigned count = shape_in_memory(member, &unit).count;
        units = unit == member->lane ? units : datum_recast(d, units, unit, count);
        Mode mode;
        unsigned in_registers = lanes_in_registers(d, member, &mode);
        for (unsigned i = 0; i < count;) {
            uint64_t offset = member->offset + i * mode_bits(unit) / 8;
            DagValue *place = offset_by(d, address, offset);
            unsigned own = alignment_at(alignment, offset);
            Datum part = datum_part(units, i, mode_lanes(mode));
            bool is_whole = i < in_registers && i % mode_lanes(mode) == 0 &&
                            (access.is_volatile || long_is_cheap(part));
            if (is_whole)
                access_vector(d, long_gather(d, part, mode), place, own, access);
            else
                store_scalar(d, units.at[i], place, own, access);
            i += is_whole ? part.count : 1;
        }
    }
}

static unsigned count_pieces(const Dag *d, unsigned alignment, uint64_t total) {
    unsigned count = 0;
    for (uint64_t done = 0; done < total && count <= MAX_INLINE_ACCESSES; count++)
        done += piece_size(d, alignment, done, total);
    return count;
}

static DagValue *repeated_byte(Dag *d, DagValue *byte, unsigned size) {
    DagValue *word = with_number(d, OP_MUL, convert(d, OP_ZERO_EXTEND, I32, byte), 0x01010101);
    return size == 8 ? with_field(d, I64, convert(d, OP_ZERO_EXTEND, I64, word), word, I32)
                     : resized(d, OP_ANY_EXTEND, 8 * size, word);
}

// All the loads come first, so the two ranges may overlap.
void translate_transfer(Dag *d, const char *routine, DagValue *to, DagValue *source, DagValue *size,
                        unsigned alignment, bool is_volatile) {
    size = resized(d, OP_ZERO_EXTEND, POINTER, size);
    uint64_t total = is_constant(size) ? unsigned_number(size) : UINT32_MAX;
    if (count_pieces(d, alignment, total) > MAX_INLINE_ACCESSES) {
        dag_call_routine(d, routine,
                         &(DagValue){.in = {to, resized(d, OP_ZERO_EXTEND, I32, source), size}});
        return;
    }
    DagValue *pieces[MAX_INLINE_ACCESSES];
    unsigned count = 0;
    DagAccess access = {.is_volatile = is_volatile};
    for (unsigned done = 0; done < total; done += access.mode / 8) {
        access.mode = 8 * piece_size(d, alignment, done, total);
        pieces[count++] = source->mode == I8 ? repeated_byte(d, source, access.mode / 8)
                                             : load_piece(d, offset_by(d, source, done), access);
    }
    for (unsigned i = 0, done = 0; i < count; done += pieces[i++]->mode / 8)
        store_piece(d, pieces[i], offset_by(d, to, done), access);
}

// Constants are moved to the outside of the sum, where an addressing mode can take them.
static DagValue *without_offset(DagValue *v, uint64_t scale, uint64_t *offset) {
    if (!has_constant(v, OP_ADD))
        return v;
    *offset += v->in[1]->number * scale;
    return v->in[0];
}

static DagValue *element_address(Translator *t, LLVMValueRef instruction, const Datum *operands,
                                 unsigned lane) {
    Dag *d = t->d;
    uint64_t offset = 0;
    DagValue *address = without_offset(operands->at[lane % operands->count], 1, &offset);
    LLVMTypeRef type = LLVMGetGEPSourceElementType(instruction);
    for (int i = 1; i < LLVMGetNumOperands(instruction); i++) {
        DagValue *index =
            resized(d, OP_SIGN_EXTEND, POINTER, operands[i].at[lane % operands[i].count]);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            offset += LLVMOffsetOfElement(t->c->layout, type, index->number);
            type = LLVMStructGetTypeAtIndex(type, index->number);
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        if (LLVMGetTypeKind(type) == LLVMScalableVectorTypeKind)
            compilation_decline(t->c, "a scalable vector");
        uint64_t scale = LLVMABISizeOfType(t->c->layout, type);
        if (is_constant(index)) {
            offset += index->number * scale;
            continue;
        }
        DagValue *step = with_number(d, OP_MUL, without_offset(index, scale, &offset), scale);
        if (address->op == OP_SYMBOL && i + 1 == LLVMGetNumOperands(instruction))
            return binary(d, OP_ADD, step, offset_by(d, address, offset));
        address = binary(d, OP_ADD, address, step);
    }
    return offset_by(d, address, offset);
}

static Datum translate_element_pointer(Translator *t, LLVMValueRef instruction) {
    unsigned count = LLVMGetNumOperands(instruction);
    Datum *operands = ARENA_NEW(t->d->arena, Datum, count);
    for (unsigned i = 0; i < count; i++)
        operands[i] = operand_lanes(t, instruction, i);
    Datum result = datum_new(t->d, form_of(t, LLVMTypeOf(instruction))->count);
    for (unsigned i = 0; i < result.count; i++)
        result.at[i] = element_address(t, instruction, operands, i);
    return result;
}

// One that asks for more alignment than the stack has gets room to spare, and is rounded up.
static DagValue *translate_alloca(Translator *t, LLVMValueRef instruction) {
    Dag *d = t->d;
    uint64_t size = LLVMABISizeOfType(t->c->layout, LLVMGetAllocatedType(instruction));
    unsigned alignment = LLVMGetAlignment(instruction);
    DagValue *count = resized(d, OP_ZERO_EXTEND, POINTER, operand_scalar(t, instruction, 0));
    if (LLVMGetInstructionParent(instruction) != LLVMGetEntryBasicBlock(d->function) ||
        !LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)))
        return t->c->target->allocate_stack(d, with_number(d, OP_MUL, count, size), alignment);
    if (size > MAX_SLOT_BYTES || (size *= unsigned_number(count)) > MAX_SLOT_BYTES || !alignment ||
        alignment > MAX_SLOT_BYTES)
        compilation_decline(t->c, "an alloca of more than 1 GiB");
    unsigned spare = alignment - MIN(alignment, t->c->target->slot_alignment);
    DagValue *slot = dag_slot(d, (FrameSlot){.size = MAX(size, 1) + spare, alignment - spare});
    return spare ? with_number(d, OP_AND, offset_by(d, slot, spare), -(int64_t)alignment) : slot;
}

// Another load of an i1 may find any byte. That gives poison, which `freeze` must make a bit of.
static bool loads_clean_bit(Translator *t, LLVMValueRef load) {
    LLVMContextRef context = LLVMGetModuleContext(t->c->module);
    return LLVMTypeOf(load) == LLVMInt1TypeInContext(context) &&
           LLVMGetMetadata(load, LLVMGetMDKindIDInContext(context, "noundef", strlen("noundef")));
}

Datum translate_memory(Translator *t, LLVMValueRef instruction, LLVMOpcode opcode) {
    if (opcode == LLVMGetElementPtr)
        return translate_element_pointer(t, instruction);
    if (opcode == LLVMAlloca)
        return datum_single(t->d, translate_alloca(t, instruction));
    LLVMValueRef pointer = LLVMGetOperand(instruction, opcode == LLVMStore);
    LLVMTypeRef type =
        LLVMTypeOf(opcode == LLVMLoad ? instruction : LLVMGetOperand(instruction, 0));
    DagValue *address = datum_of(t, pointer).at[0];
    unsigned alignment = MAX(LLVMGetAlignment(instruction), 1);
    LLVMAtomicOrdering ordering = LLVMGetOrdering(instruction);
    bool is_atomic = ordering != LLVMAtomicOrderingNotAtomic;
    uint64_t size = is_atomic ? LLVMStoreSizeOfType(t->c->layout, type) : 0;
    if (is_atomic && piece_size(t->d, alignment, 0, size) != size)
        compilation_decline(t->c, "an atomic access that is too wide, or not aligned");
    if (is_constant(address) && address->number % alignment)
        t->c->target->trap(t->d);
    DagAccess access = {.space = space_of(pointer),
                        .is_volatile = is_atomic || LLVMGetVolatile(instruction)};
    // Fences keep other accesses on their side of one that acquires or releases.
    bool is_ordered = ordering > LLVMAtomicOrderingMonotonic;
    if (is_ordered && opcode == LLVMStore)
        t->c->target->fence(t->d);
    Datum result = {0};
    if (opcode == LLVMLoad && loads_clean_bit(t, instruction)) {
        access.mode = I1;
        result = datum_single(t->d, load_piece(t->d, address, access));
    } else if (opcode == LLVMLoad) {
        result = datum_load(t, type, address, alignment, access);
    } else {
        datum_store(t, type, operand_datum(t, instruction, 0), address, alignment, access);
    }
    if (is_ordered && opcode == LLVMLoad)
        t->c->target->fence(t->d);
    return result;
}
