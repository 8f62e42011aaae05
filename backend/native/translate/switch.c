// A switch becomes a binary search, with a jump table wherever the cases are dense.
#include "backend/native/select/selector.h"
#include "backend/native/translate/translator.h"

enum { MAX_CHAIN = 3, MIN_TABLE = 5, MAX_SPREAD = 8 };

typedef struct Case {
    DagValue *value;
    Block *target;
} Case;

typedef struct Switch {
    Dag *d;
    DagValue *subject;
    Block *otherwise;
} Switch;

static int by_value(const void *a, const void *b) {
    int64_t first = ((const Case *)a)->value->number, second = ((const Case *)b)->value->number;
    return (first > second) - (first < second);
}

static void test_each(const Switch *s, const Case *cases, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        Block *next = dag_new_block(s->d);
        branch(s->d, compared(s->d, EQUAL, s->subject, cases[i].value), cases[i].target, next);
        dag_enter(s->d, next);
    }
    jump(s->d, s->otherwise);
}

// Position-independent code keeps each target's distance from the table.
static void jump_through_table(const Switch *s, const Case *cases, uint64_t span) {
    Dag *d = s->d;
    Compilation *c = d->c;
    DagValue *index = binary(d, OP_SUB, s->subject, cases->value);
    Block *inside = dag_new_block(d);
    branch(d, compared_to(d, UNSIGNED | GREATER, index, span), s->otherwise, inside);
    dag_enter(d, inside);

    const OutputSymbol *table = symbol_fresh(c, SYMBOL_LABEL, "table");
    g_string_append_printf(c->constants, "\t.p2align 2\n%s:\n", table->name);
    for (uint64_t i = 0, first = cases->value->number; i <= span; i++) {
        Block *target = cases->value->number - first == i ? cases++->target : s->otherwise;
        target->label = target->label ? target->label : symbol_fresh(c, SYMBOL_LABEL, "case");
        g_string_append_printf(c->constants, "\t.word %s%s%s\n", target->label->name,
                               c->flags->pic ? "-" : "", c->flags->pic ? table->name : "");
        dag_link(d, target);
    }
    DagValue *base = c->target->address_of(d, table);
    DagValue *offset = shifted(d, OP_SHL, resized(d, OP_ZERO_EXTEND, POINTER, index), 2);
    DagValue *entry =
        load_scalar(d, binary(d, OP_ADD, offset, base), 4, (DagAccess){.mode = POINTER});
    dag_build(d,
              (DagValue){OP_BRIND, .in = {c->flags->pic ? binary(d, OP_ADD, entry, base) : entry}});
}

static void search(const Switch *s, const Case *cases, unsigned count) {
    if (count <= MAX_CHAIN) {
        test_each(s, cases, count);
        return;
    }
    uint64_t span = (uint64_t)cases[count - 1].value->number - cases->value->number;
    if (count >= MIN_TABLE && span / MAX_SPREAD < count &&
        selector_covers(s->d->c->selector,
                        &(DagValue){OP_BRIND, .in = {&(DagValue){.op = OP_GET, POINTER}}})) {
        jump_through_table(s, cases, span);
        return;
    }
    Block *lower = dag_new_block(s->d), *upper = dag_new_block(s->d);
    branch(s->d, compared(s->d, LESS, s->subject, cases[count / 2].value), lower, upper);
    dag_enter(s->d, lower);
    search(s, cases, count / 2);
    dag_enter(s->d, upper);
    search(s, cases + count / 2, count - count / 2);
}

void translate_switch(Translator *t, LLVMValueRef instruction) {
    Switch s = {t->d, operand_scalar(t, instruction, 0),
                block_of(t, LLVMGetSwitchDefaultDest(instruction))};
    unsigned count = LLVMGetNumSuccessors(instruction) - 1;
    Case *cases = ARENA_NEW(t->d->arena, Case, count);
    for (unsigned i = 0; i < count; i++)
        cases[i] = (Case){datum_of(t, LLVMGetSwitchCaseValue(instruction, i + 1)).at[0],
                          block_of(t, LLVMGetSuccessor(instruction, i + 1))};
    if (s.subject->mode > I64) {
        test_each(&s, cases, count);
        return;
    }
    qsort(cases, count, sizeof *cases, by_value);
    search(&s, cases, count);
}
