// Instruction selection. Backwards, each value that is needed takes the most complex rule that
// matches. Then forwards, the rules' results are emitted. A leaf is emitted where it is first used.
#include "backend/native/dag/build.h"
#include "backend/native/select/tables.h"

enum { MAX_LEAF_NESTING = 16 };

typedef struct Emitter {
    Dag *d;
    Block *block;
    Inst *next;       // what it inserts before, or NULL
    unsigned stretch; // counts blocks and calls; leaves are not kept in registers across these
    unsigned nesting;
} Emitter;

static const Match *match_or_crash(Dag *d, DagValue *v) {
    v->match = v->match ? v->match : selector_match(d->c->selector, d->arena, v);
    if (!v->match)
        compilation_crash(d->c, "no rule selects %s", dag_describe(d, v));
    return v->match;
}

static void choose_rule(Dag *d, DagValue *v) {
    if (v->op >= OP_PHI || v->op == OP_BITCAST) {
        for (unsigned i = 0; i < MAX_INPUTS && v->in[i]; i++)
            v->in[i]->is_needed = true;
        return;
    }
    const Match *match = match_or_crash(d, v);
    for (uint32_t nodes = match->selection->in_registers; nodes; nodes &= nodes - 1)
        match->bound[__builtin_ctz(nodes)]->is_needed = true;
}

static void choose_rules(Dag *d) {
    LIST(DagValue *) values = {0};
    LIST_EACH (block, d->blocks)
        for (DagValue *v = (*block)->first; v; v = v->next)
            LIST_ADD(d->arena, values, v);
    while (values.count) {
        DagValue *v = values.items[--values.count];
        v->is_needed |= op_is(v->op, IS_ORDERED) && (v->op != OP_LOAD || v->memory.is_volatile);
        if (v->is_needed)
            choose_rule(d, v);
    }
}

static Inst *emit(Emitter *e, Inst *inst) {
    return inst_insert(e->block, e->next, inst);
}

static const RegisterClass *class_of(const Emitter *e, const DagValue *v) {
    return selector_class_of(e->d->c->selector, v->mode);
}

static InstOperand held(const Emitter *e, const DagValue *v) {
    return (InstOperand){IN_REGISTER, v->reg, v->part, .width = class_of(e, v)->width};
}

static void hold(DagValue *v, InstOperand operand) {
    v->reg = operand.reg;
    v->part = operand.part;
}

static InstOperand as_immediate(const DagValue *v) {
    OperandKind kind = v->op == OP_SYMBOL ? AS_SYMBOL : v->op == OP_FRAME ? AS_SLOT : AS_NUMBER;
    return (InstOperand){kind, .number = v->number, .symbol = v->symbol};
}

static InstOperand emit_rule(Emitter *e, DagValue *v);

// A constant that no rule makes is loaded from the pool.
static InstOperand emit_leaf(Emitter *e, DagValue *v) {
    Dag *d = e->d;
    if (++e->nesting > MAX_LEAF_NESTING)
        compilation_crash(d->c, "the rules for %s never end", dag_describe(d, v));
    v->match = v->match ? v->match : selector_match(d->c->selector, d->arena, v);
    DagValue load = {OP_LOAD, v->mode, .memory = {.mode = v->mode}};
    if (!v->match && is_constant(v) && v->mode == I64 && !d->c->flags->pic)
        load.in[0] = symbol_leaf(d, symbol_of_pooled(d->c, v->number), 0);
    InstOperand result = emit_rule(e, load.in[0] ? &load : v);
    e->nesting--;
    return result;
}

// In a loop, a leaf is made once, before the loop.
static InstOperand register_of(Emitter *e, DagValue *v) {
    if (!op_is(v->op, IS_LEAF))
        return held(e, v);
    Block *outside = v->mode == I1 ? NULL : e->block->outside;
    unsigned place = outside ? outside->index + 1 : e->stretch;
    if (v->held_in != place) {
        Emitter there = *e;
        if (outside) {
            there.block = outside;
            there.next = NULL;
            for (Inst *i = outside->last_inst; i && i->opcode->is_branch; i = i->previous)
                there.next = i;
        }
        hold(v, emit_leaf(&there, v));
        v->held_in = e->nesting ? 0 : place;
    }
    return held(e, v);
}

static void emit_copy(Emitter *e, InstOperand to, DagValue *v) {
    emit(e, inst_copy(e->d, to, op_is(v->op, IS_LEAF) ? emit_leaf(e, v) : held(e, v)));
}

static InstOperand operand_of(Emitter *e, DagValue *v, const Opcode *opcode, unsigned index) {
    bool is_slot = v->op == OP_FRAME && index == opcode->frame_operand;
    return opcode->classes[index] && !is_slot ? register_of(e, v) : as_immediate(v);
}

// The inputs are in place in `operands`.
static Inst *emit_instruction(Emitter *e, const Opcode *opcode, InstOperand *operands) {
    for (unsigned i = opcode->output_count; i < opcode->count; i++) {
        if (opcode->classes[i] && opcode->classes[i]->is_subset) {
            InstOperand given = operands[i];
            operands[i] = virtual_new(e->d, (Virtual){.class = opcode->classes[i]});
            emit(e, inst_copy(e->d, operands[i], given));
        }
    }
    for (unsigned i = 0; i < opcode->output_count; i++) {
        bool is_tied = opcode->tied != NO_OPERAND && i == opcode->tied_output;
        operands[i] = virtual_new(e->d, (Virtual){opcode->classes[i], .is_joint = is_tied});
        if (is_tied) {
            emit(e, inst_copy(e->d, operands[i], operands[opcode->tied]));
            operands[opcode->tied] = operands[i];
        }
    }
    return emit(e, inst_new(e->d, opcode, operands));
}

static InstOperand emit_recipe(Emitter *e, const Match *match, const Recipe *r) {
    InstOperand operands[MAX_OPERANDS] = {0};
    switch (r->kind) {
    case RECIPE_BOUND:
        return register_of(e, match->bound[r->number]);
    case RECIPE_BLOCK:
        return (InstOperand){AS_BLOCK, .block = match->bound[0]->target};
    case RECIPE_NUMBER:
        return as_number(r->number);
    case RECIPE_TRANSFORM: {
        const Recipe *child = r->children[0];
        uint64_t given = child->kind == RECIPE_BOUND ? 0 : emit_recipe(e, match, child).number;
        return as_number(
            sign_extended(selection_evaluate(match->selection, match->bound, r->transform, given),
                          r->transform->steps[r->transform->count - 1]->width));
    }
    case RECIPE_PART:
        operands[0] = emit_recipe(e, match, r->children[0]);
        operands[0].part += r->number;
        operands[0].width = 1;
        return operands[0];
    default:
        for (unsigned i = r->opcode->output_count; i < r->opcode->count; i++) {
            const Recipe *child = r->children[i - r->opcode->output_count];
            operands[i] = child->kind == RECIPE_BOUND
                              ? operand_of(e, match->bound[child->number], r->opcode, i)
                              : emit_recipe(e, match, child);
        }
        const DagValue *root = match->bound[0];
        Inst *inst = emit_instruction(e, r->opcode, operands);
        inst->is_volatile =
            (root->op == OP_LOAD || root->op == OP_STORE) && root->memory.is_volatile;
        if (r == match->selection->recipe) {
            inst->implicit = root->implicit;
            inst->rule = match->selection->rule->name;
        }
        return operands[0];
    }
}

static InstOperand emit_rule(Emitter *e, DagValue *v) {
    const Match *match = match_or_crash(e->d, v);
    ++*match->selection->firings;
    return emit_recipe(e, match, match->selection->recipe);
}

// The value is its first output.
static void emit_named(Emitter *e, DagValue *v) {
    InstOperand operands[MAX_OPERANDS] = {0};
    for (unsigned i = 0, index = v->opcode->output_count; index < v->opcode->count; i++, index++)
        operands[index] = operand_of(e, v->in[i], v->opcode, index);
    emit_instruction(e, v->opcode, operands)->implicit = v->implicit;
    hold(v, operands[0]);
}

// Each phi is set through a register of its own, so that all of a block's change together.
static InstOperand joint_of(Emitter *e, DagValue *phi) {
    if (!phi->held_in)
        phi->held_in = virtual_new(e->d, (Virtual){class_of(e, phi), .is_joint = true}).reg;
    return in_register(phi->held_in, class_of(e, phi)->width);
}

static void emit_value(Emitter *e, DagValue *v) {
    InstOperand source;
    switch (v->op) {
    case OP_BITCAST:
        hold(v, register_of(e, v->in[0]));
        break;
    case OP_PHI:
    case OP_GET:
        source = v->op == OP_PHI ? joint_of(e, v) : in_register(v->number, class_of(e, v)->width);
        hold(v, virtual_new(e->d, (Virtual){.class = class_of(e, v)}));
        emit(e, inst_copy(e->d, held(e, v), source));
        break;
    case OP_SET_PHI:
        emit_copy(e, joint_of(e, v->phi), v->in[0]);
        break;
    case OP_SET:
        emit_copy(e, in_register(v->number, class_of(e, v->in[0])->width), v->in[0]);
        break;
    case OP_MACHINE:
    case OP_EFFECT:
        emit_named(e, v);
        break;
    case OP_INST:
        emit(e, v->inst);
        break;
    default:
        hold(v, emit_rule(e, v));
    }
    e->stretch += v->implicit != NULL;
}

void select_instructions(Dag *d) {
    choose_rules(d);
    Emitter e = {d, .stretch = d->blocks.count};
    LIST_EACH (block, d->blocks) {
        e.block = *block;
        e.stretch++;
        for (DagValue *v = e.block->first; v; v = v->next)
            if (v->is_needed)
                emit_value(&e, v);
    }
}
