// The DAG for an IR value: what has been translated, or a constant built where it is used.
#include "backend/native/data.h"
#include "backend/native/translate/translator.h"

static DagValue *number_from_bytes(Dag *d, const uint8_t *bytes, unsigned bits) {
    DagValue *whole = NULL;
    for (unsigned start = 0; start < bits; start += I64) {
        uint64_t word = 0;
        for (unsigned i = 0; i < 8 && start + 8 * i < bits; i++)
            word |= (uint64_t)bytes[start / 8 + i] << 8 * i;
        whole = with_field(d, bits, whole, constant(d, MIN(bits - start, I64), word), start);
    }
    return whole;
}

static DagValue *scalar_constant(Translator *t, LLVMValueRef value) {
    Mode mode = lane_mode_of(t, value);
    if (mode <= I64)
        return constant(t->d, mode, LLVMConstIntGetSExtValue(value));
    return bitcast(t->d, mode,
                   number_from_bytes(t->d, data_number_bytes(t->c, value), mode_bits(mode)));
}

static Datum constant_datum(Translator *t, LLVMValueRef value) {
    Dag *d = t->d;
    LLVMTypeRef type = LLVMTypeOf(value);
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    if (!is_vector && (LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value)))
        return datum_single(d, scalar_constant(t, value));
    if (LLVMIsAGlobalValue(value) || LLVMIsABlockAddress(value))
        return datum_single(d, t->c->target->address_of(d, symbol_of(t->c, value)));
    if (LLVMIsAConstantExpr(value))
        return translate_instruction(t, value, LLVMGetConstOpcode(value));
    const TypeParts *form = form_of(t, type);
    Datum datum = datum_new(d, form->count);
    if (LLVMIsUndef(value) || LLVMIsNull(value)) {
        LIST_EACH (member, form->members)
            for (unsigned i = 0; i < member->count; i++)
                datum.at[member->first + i] =
                    bitcast(d, member->lane, constant(d, mode_bits(member->lane), 0));
        return datum;
    }
    for (unsigned done = 0, i = 0; done < form->count; i++) {
        LLVMValueRef element = LLVMGetAggregateElement(value, i);
        if (!element)
            compilation_decline(t->c, "%s", data_describe(t->c, value));
        Datum lanes = datum_lanes(d, constant_datum(t, element));
        memcpy(datum.at + done, lanes.at, lanes.count * sizeof(DagValue *));
        done += lanes.count;
    }
    return datum;
}

Datum datum_of(Translator *t, LLVMValueRef value) {
    if (LLVMIsAConstant(value))
        return constant_datum(t, value);
    const Datum *datum = g_hash_table_lookup(t->data, value);
    if (!datum &&
        (LLVMIsAInlineAsm(value) || LLVMGetValueKind(value) == LLVMMetadataAsValueValueKind))
        compilation_decline(t->c, "%s as an operand", data_describe(t->c, value));
    if (!datum)
        compilation_crash(t->c, "an operand has not been translated");
    return *datum;
}
