// What the lowering builds in several places.
#include "backend/native/r600/lower/lowering.h"

// Its operands pass through registers of their own, as a call's would.
Inst *r600_build(Dag *d, const char *name, DagValue *const *inputs, DagValue **results) {
    const Opcode *opcode = opcode_named(d, name);
    InstOperand operands[MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < opcode->count; i++) {
        bool is_result = i < opcode->output_count;
        DagValue *input = is_result || !inputs ? NULL : inputs[i - opcode->output_count];
        operands[i] = is_result || (input && opcode->classes[i])
                          ? channel_new(d, false)
                          : as_number(input ? input->number : 0);
        if (input && opcode->classes[i])
            set_register(d, operands[i].reg, input);
    }
    Inst *inst = inst_new(d, opcode, operands);
    dag_build(d, (DagValue){OP_INST, .inst = inst});
    for (unsigned i = 0; results && i < opcode->output_count; i++)
        results[i] = get_register(d, I32, operands[i].reg);
    return inst;
}

Block *r600_begin_loop(Dag *d, DagValue **values, unsigned count) {
    Block *header = dag_new_block(d);
    header->depth++;
    for (unsigned i = 0; i < count; i++) {
        DagValue *phi = dag_new_phi(d, values[i]->mode);
        dag_set_phi(d, phi, values[i]);
        values[i] = phi;
    }
    jump(d, header);
    dag_enter(d, header);
    for (unsigned i = 0; i < count; i++)
        dag_append(d, values[i]);
    return header;
}

void r600_end_loop(Dag *d, Block *header, DagValue *const *phis, DagValue *const *next,
                   unsigned count, DagValue *repeats) {
    Block *after = dag_new_block(d);
    after->depth--;
    for (unsigned i = 0; i < count; i++)
        dag_set_phi(d, phis[i], next[i]);
    branch(d, repeats, header, after);
    dag_enter(d, after);
}
