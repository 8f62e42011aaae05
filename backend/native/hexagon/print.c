// Prints a function as assembly.
#include "backend/native/data.h"
#include "backend/native/hexagon/hexagon.h"

enum { FUNCTION_ALIGNMENT = 16 };

// printf would take a third of the compile time.
static void print_number(GString *out, int64_t number) {
    if (number < 0)
        g_string_append_c(out, '-');
    number = llabs(number);
    if (number > 9)
        print_number(out, number / 10);
    g_string_append_c(out, '0' + number % 10);
}

void hexagon_print_register(GString *out, unsigned reg, unsigned width) {
    g_string_append_c(out, reg >= V0 ? 'v' : reg >= Q0 ? 'q' : reg >= P0 ? 'p' : 'r');
    if (width == 2) {
        print_number(out, reg + 1);
        g_string_append_c(out, ':');
    }
    print_number(out, reg - (reg >= V0 ? V0 : reg >= Q0 ? Q0 : reg >= P0 ? P0 : 0));
}

static void print_label(const Dag *d, const Block *block) {
    g_string_append(d->c->output, ".L.block");
    print_number(d->c->output, d->c->label_count + block->index);
}

static void print_operand(const Dag *d, const Inst *inst, unsigned index) {
    GString *out = d->c->output;
    const InstOperand *operand = &inst->operands[index];
    bool is_extended = index == traits_of(inst)->extendable && hexagon_is_extended(inst);
    if (is_extended)
        g_string_append_c(out, '#');
    if (operand->kind == IN_REGISTER) {
        hexagon_print_register(out, operand->reg, operand->width);
        if (inst->takes_new_value && index == (inst->opcode->stores ? inst->opcode->count - 1 : 0))
            g_string_append(out, ".new");
    } else if (operand->kind == AS_BLOCK) {
        print_label(d, operand->block);
    } else if (operand->kind == AS_SYMBOL) {
        g_string_append(out, operand->symbol->name);
        if (operand->number)
            g_string_append_printf(out, "%+d", (int32_t)operand->number);
    } else if (is_vector_access(inst)) {
        print_number(out, operand->number / d->c->vector_bytes);
    } else {
        bool is_unsigned = is_extended && !traits_of(inst)->is_signed;
        print_number(out, is_unsigned ? (uint32_t)operand->number : operand->number);
    }
}

// A jump on a .new predicate needs a hint, and before hexagonv60 no other may have one. One that
// goes backwards is likely to be taken.
static void print_inst(const Dag *d, const Block *block, const Inst *inst) {
    GString *out = d->c->output;
    const char *hinted = !inst->opcode->is_branch || !inst->takes_new_value ? NULL
                         : inst->operands[1].block->index <= block->index   ? ") jump:t "
                                                                            : ") jump:nt ";
    for (const struct SyntaxPiece *piece = inst->opcode->syntax;; piece++) {
        g_string_append(out, hinted && piece->operand == 1 ? hinted : piece->text);
        if (piece->operand == NO_OPERAND)
            break;
        print_operand(d, inst, piece->operand);
    }
    if (inst->ends_packet)
        g_string_append(out, " }");
    if (inst->rule && d->c->is_annotated)
        g_string_append_printf(out, " // %s", inst->rule);
    g_string_append_c(out, '\n');
}

// Gives the packet's last instruction.
static const Inst *print_packet(const Dag *d, const Block *block, const Inst *inst) {
    GString *out = d->c->output;
    uint32_t words[PACKET_WORDS];
    unsigned count = d->c->is_annotated ? 0 : hexagon_encode_packet(inst, words);
    for (unsigned i = 0; i < count; i++) {
        g_string_append(out, i ? "," : "\t.word ");
        print_number(out, words[i]);
    }
    if (count)
        g_string_append_c(out, '\n');
    for (const char *indent = "\t{ ";; inst = inst->next, indent = "\t  ") {
        if (!count) {
            g_string_append(out, indent);
            print_inst(d, block, inst);
        }
        if (inst->ends_packet)
            return inst;
    }
}

void hexagon_print_function(Dag *d) {
    Compilation *c = d->c;
    const char *name = symbol_of(c, d->function)->name;
    data_begin_definition(c, d->function, FUNCTION_ALIGNMENT);
    LIST_EACH (label, d->dead_labels)
        g_string_append_printf(c->output, "%s:\n", (*label)->name);
    LIST_EACH (block, d->blocks) {
        if ((*block)->label)
            g_string_append_printf(c->output, "%s:\n", (*block)->label->name);
        if ((*block)->index) {
            print_label(d, *block);
            g_string_append(c->output, ":\n");
        }
        for (const Inst *inst = (*block)->first_inst; inst; inst = inst->next) {
            if (inst->implicit && inst->implicit->text)
                g_string_append_printf(c->output, "\t%s\n", inst->implicit->text);
            else
                inst = print_packet(d, *block, inst);
        }
    }
    c->label_count += d->blocks.count;
    g_string_append_printf(c->output, "\t.size %s,.-%s\n", name, name);
}
