// The custom inserter. It replaces the pseudo-instructions with real ones, and then folds what an
// operand or a mask can express into the instruction that has it. Registers are still in SSA form,
// but for the joint ones.
#include "backend/native/r600/r600.h"

enum { CONSTANT_PORTS = 2, FETCH_WINDOW = 16, MAX_SHARING_INDEX = 4 };

typedef struct Inserter {
    Dag *d;
    Block *block;
    const Opcode *mov;
    Inst **writers; // of each virtual register that is not joint
    unsigned *uses;
} Inserter;

static bool is_named(const Inst *inst, const char *name) {
    return g_str_equal(inst->opcode->name, name);
}

static Inst *writer_of(const Inserter *in, const InstOperand *operand) {
    return is_virtual(operand) ? in->writers[operand->reg - FIRST_VIRTUAL] : NULL;
}

static unsigned *uses_of(const Inserter *in, const InstOperand *operand) {
    return &in->uses[operand->reg - FIRST_VIRTUAL];
}

// The old instruction's links stay, so a walk can go on from it.
static Inst *replace(const Inserter *in, Inst *old, Inst *inst) {
    inst_insert(in->block, old, inst)->is_volatile = old->is_volatile;
    inst_remove(in->block, old);
    return inst;
}

//===--- Moves: immediates, constant-buffer copies, and abs, neg and clamp ---===//

static void make_move(const Inserter *in, Inst *inst) {
    InstOperand *source = &inst->operands[1];
    if (is_named(inst, "CONST_COPY"))
        *source = (InstOperand){IN_REGISTER, CONSTANT_BUFFER, .number = source->number};
    source->modifiers = is_named(inst, "FNEG_R600")   ? NEGATED
                        : is_named(inst, "FABS_R600") ? ABSOLUTE
                                                      : 0;
    inst->operands[0].modifiers = is_named(inst, "CLAMP_R600") ? CLAMPED : 0;
    inst->opcode = in->mov;
}

static bool takes_constant(Inst *inst, const InstOperand *constant) {
    const R600Traits *traits = traits_of(inst);
    if (traits->form == FORM_EXPORT || traits->form == FORM_TEXTURE)
        return constant->kind == AS_NUMBER &&
               (!constant->number ||
                (constant->number == FLOAT_ONE && traits->form == FORM_EXPORT));
    if (traits->is_register_load || traits->is_register_store)
        return constant->kind == AS_NUMBER;
    unsigned ports = is_unit(constant, CONSTANT_BUFFER);
    EACH_OPERAND (operand, inst)
        ports += is_unit(operand, CONSTANT_BUFFER);
    return traits->form <= FORM_LDS && !*traits->vectors && ports <= CONSTANT_PORTS;
}

// Reads what a move would, where `inst` can.
static void fold_move(const Inserter *in, Inst *inst, InstOperand *operand) {
    const Inst *move = writer_of(in, operand);
    if (!move || (move->opcode != in->mov && move->opcode != &COPY_OPCODE) ||
        move->operands[0].modifiers)
        return;
    InstOperand source = move->operands[1];
    bool is_register = source.kind == IN_REGISTER && source.reg != CONSTANT_BUFFER;
    if (is_register && !writer_of(in, &source))
        return;
    if (inst->opcode == &COPY_OPCODE && (!is_register || source.modifiers))
        inst->opcode = in->mov;
    const R600Traits *traits = traits_of(inst);
    // A constant that is one too many gets a move of its own, rather than stay in a register.
    if (!is_register && traits->form == FORM_OP3 && !takes_constant(inst, &source)) {
        *operand = channel_new(in->d, false);
        inst_insert(in->block, inst, inst_new(in->d, in->mov, (InstOperand[]){*operand, source}));
        return;
    }
    if ((!is_register && !takes_constant(inst, &source)) ||
        (source.modifiers &&
         (!traits->takes_floats || (source.modifiers & ABSOLUTE && traits->form == FORM_OP3))))
        return;
    source.modifiers =
        operand->modifiers & ABSOLUTE ? operand->modifiers : source.modifiers ^ operand->modifiers;
    *operand = source;
}

static void fold_clamp(const Inserter *in, Inst *move) {
    const InstOperand *source = &move->operands[1];
    Inst *writer = writer_of(in, source);
    if (!writer || source->modifiers || *uses_of(in, source) > 1 ||
        writer->opcode == &COPY_OPCODE || !traits_of(writer)->gives_float)
        return;
    writer->operands[0].modifiers = CLAMPED;
    move->operands[0].modifiers = 0;
    move->opcode = &COPY_OPCODE;
}

//===--- Branches on integer and float predicates ---===//

static Inst *make_predicate(const Inserter *in, Inst *branch) {
    InstOperand condition = branch->operands[0];
    const Inst *test = writer_of(in, &condition);
    if (test && is_named(test, "NOT_INT")) {
        Block **successors = in->block->successors.items, *first = successors[0];
        successors[0] = successors[1];
        successors[1] = first;
        condition = test->operands[1];
        test = writer_of(in, &condition);
    }
    bool is_comparison = test && g_str_has_prefix(test->opcode->name, "SET");
    return replace(in, branch,
                   is_comparison
                       ? INST(in->d, traits_of(test)->twin, test->operands[1], test->operands[2])
                       : INST(in->d, "PRED_SETNE_INT", condition, as_number(0)));
}

static void simplify(const Inserter *in, Inst *inst) {
    const R600Traits *traits = traits_of(inst);
    if (traits && traits->form == FORM_PSEUDO && inst->opcode->output_count &&
        !traits->is_register_load)
        make_move(in, inst);
    EACH_OPERAND (operand, inst)
        if (!is_output(inst, operand))
            fold_move(in, inst, operand);
    if (inst->opcode->is_branch)
        inst = make_predicate(in, inst);
    EACH_OPERAND (operand, inst) {
        if (is_virtual(operand) && !is_output(inst, operand))
            ++*uses_of(in, operand);
        else if (is_virtual(operand) && !virtual_of(in->d, operand)->is_joint)
            in->writers[operand->reg - FIRST_VIRTUAL] = inst;
    }
}

//===--- Results that nothing reads: write masks, and the LDS's no-return forms ---===//

static void prune(const Inserter *in, Inst *inst) {
    const Opcode *opcode = inst->opcode;
    bool is_read = false;
    for (InstOperand *result = inst->operands; is_output(inst, result); result++) {
        is_read |= *uses_of(in, result);
        if (!*uses_of(in, result) && opcode->output_count > 1)
            *result = as_number(0);
    }
    if (opcode == in->mov && is_read && inst->operands[0].modifiers)
        fold_clamp(in, inst);
    if (is_read || opcode->has_effects || (opcode->loads && !opcode->stores && inst->is_volatile)) {
        if (is_named(inst, "RETURN"))
            inst_remove(in->block, inst);
    } else if (!opcode->stores) {
        for (InstOperand *source = sources_of(inst); source < inst->operands + opcode->count;
             source++)
            if (is_virtual(source))
                --*uses_of(in, source);
        inst_remove(in->block, inst);
    } else if (opcode->output_count && *traits_of(inst)->twin) {
        replace(in, inst,
                inst_new(in->d, opcode_named(in->d, traits_of(inst)->twin), sources_of(inst)));
    }
}

//===--- Fetches of several dwords ---===//

static void widen_fetch(const Inserter *in, Inst *first) {
    Inst *parts[CHANNELS] = {first}, *next = first->next;
    const InstOperand *own = sources_of(first);
    unsigned count = 1;
    for (unsigned i = 0; next && i < FETCH_WINDOW && count < CHANNELS && !next->opcode->stores &&
                         !next->opcode->has_effects && !next->is_volatile;
         i++, next = next->next) {
        const InstOperand *other = sources_of(next);
        if (next->opcode == first->opcode && other[0].reg == own[0].reg &&
            other[1].number == own[1].number + DWORD * count && other[2].number == own[2].number)
            parts[count++] = next;
    }
    if ((count -= count == 3) == 1)
        return;
    InstOperand operands[MAX_OPERANDS];
    for (unsigned i = 0; i < count; i++) {
        operands[i] = parts[i]->operands[0];
        if (i)
            inst_remove(in->block, parts[i]);
    }
    memcpy(operands + count, own, (first->opcode->count - 1) * sizeof *own);
    replace(in, first,
            inst_new(in->d, opcode_named(in->d, count == 2 ? "FETCH_64" : "FETCH_128"), operands));
}

//===--- Indirect addressing, and the LDS's queue ---===//

// The last MOVA_INT, while nothing has followed it but the moves that use it.
typedef struct Index {
    Inst *setter;
    unsigned users;
} Index;

static void expand_indirect(const Inserter *in, Inst *inst, Index *last) {
    InstOperand value = inst->operands[0], index = inst->operands[1];
    InstOperand cell = in_register(inst->operands[2].number, 1);
    if (index.kind == AS_NUMBER) {
        cell.reg += CHANNELS * index.number;
        last->setter = NULL;
    } else {
        if (!last->setter || last->users == MAX_SHARING_INDEX ||
            last->setter->operands[0].reg != index.reg)
            *last = (Index){inst_insert(in->block, inst, INST(in->d, "MOVA_INT", index)), 0};
        cell.modifiers = RELATIVE;
        last->users++;
    }
    bool loads = traits_of(inst)->is_register_load;
    replace(in, inst, INST(in->d, "MOV", loads ? value : cell, loads ? cell : value));
}

static void expand(const Inserter *in) {
    const Opcode *fetch = opcode_named(in->d, "FETCH_32");
    Index last = {0};
    EACH_INST (inst, in->block) {
        const R600Traits *traits = traits_of(inst);
        if (traits && (traits->is_register_load || traits->is_register_store)) {
            expand_indirect(in, inst, &last);
        } else if (last.setter && inst->opcode == in->mov && writer_of(in, inst->operands) &&
                   is_unit(&inst->operands[1], CONSTANT_BUFFER)) {
            inst_insert(in->block, last.setter, inst_new(in->d, in->mov, inst->operands));
            inst_remove(in->block, inst);
        } else {
            last.setter = NULL;
        }
        if (inst->opcode == fetch && !inst->is_volatile)
            widen_fetch(in, inst);
        if (traits && traits->form == FORM_LDS && inst->opcode->output_count) {
            inst_insert(in->block, inst->next,
                        INST(in->d, "MOV", inst->operands[0], in_register(QUEUE, 1)));
            inst->operands[0] = as_number(0);
        }
    }
}

void r600_insert(Dag *d) {
    // Each instruction with a result may add one register.
    unsigned count = 2 * d->virtuals.count;
    Inserter in = {d, NULL, opcode_named(d, "MOV"), ARENA_NEW(d->arena, Inst *, count),
                   ARENA_NEW(d->arena, unsigned, count)};
    LIST_EACH (block, d->blocks)
        EACH_INST (inst, in.block = *block)
            simplify(&in, inst);
    for (unsigned i = d->blocks.count; i-- > 0;) {
        in.block = d->blocks.items[i];
        for (Inst *inst = in.block->last_inst, *before; inst; inst = before) {
            before = inst->previous;
            prune(&in, inst);
        }
        expand(&in);
    }
}
