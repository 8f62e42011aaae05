// Register classes and instructions, from their records.
#include "backend/native/select/tables.h"
#include "support/error.h"

Mode mode_of_type(Type type) {
    if (type.kind != TYPE_INTEGER && type.kind != TYPE_FLOAT)
        return 0;
    return mode_vector(type.bits | (type.kind == TYPE_FLOAT ? MODE_FLOAT : 0), type.lanes);
}

unsigned selector_mode_index(const Selector *s, Mode mode) {
    unsigned index = 0;
    while (index < s->mode_count && s->modes[index] != mode)
        index++;
    return index;
}

const NativeTarget *selector_target(const Selector *s) {
    return s->target;
}

const RegisterClass *selector_class_of(const Selector *s, Mode mode) {
    return s->classes[selector_mode_index(s, mode)];
}

const Opcode *opcode_named(Dag *d, const char *name) {
    const Opcode *opcode = g_hash_table_lookup(d->c->selector->opcodes, name);
    if (!opcode)
        compilation_crash(d->c, "the rules define no instruction %s", name);
    return opcode;
}

static const RegisterClass *class_named(const Selector *s, const char *name) {
    for (const RegisterClass *class = s->target->classes; class->name; class++)
        if (g_strcmp0(class->name, name) == 0)
            return class;
    return NULL;
}

static const Operand *operand_at(const Instruction *instruction, unsigned index) {
    return index < instruction->output_count
               ? &instruction->outputs[index]
               : &instruction->inputs[index - instruction->output_count];
}

static unsigned operand_named(const Instruction *instruction, const char *name, size_t length) {
    for (unsigned i = 0; i < instruction->output_count + instruction->input_count; i++) {
        const char *own = operand_at(instruction, i)->name;
        if (strlen(own) == length && strncmp(own, name, length) == 0)
            return i;
    }
    return NO_OPERAND;
}

static bool read_syntax(Arena *arena, const Instruction *instruction, Opcode *opcode) {
    const char *text = record_text(instruction->record, "AsmString");
    LIST(struct SyntaxPiece) pieces = {0};
    for (text = text ? text : "";;) {
        int length = strcspn(text, "$");
        const char *name = text + length + (text[length] == '$');
        size_t name_length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        unsigned operand = operand_named(instruction, name, name_length);
        LIST_ADD(arena, pieces,
                 (struct SyntaxPiece){arena_printf(arena, "%.*s", length, text), operand});
        opcode->syntax = pieces.items;
        if (operand == NO_OPERAND)
            return !text[length];
        text = name + name_length;
    }
}

static bool read_opcode(Selector *s, Record record, GError **error) {
    const Instruction *instruction = instruction_of(s->set->records, s->arena, record);
    const char *frame_operand = record_text(record, "FrameOperand");
    Opcode opcode = {instruction->name, record, instruction->output_count,
                     instruction->output_count + instruction->input_count, .tied = NO_OPERAND};
    if (opcode.count > MAX_OPERANDS || !read_syntax(s->arena, instruction, &opcode))
        return fail(error, "%s has more than %d operands, or its AsmString names one that it lacks",
                    opcode.name, MAX_OPERANDS);
    for (unsigned i = 0; i < opcode.count; i++) {
        const Operand *operand = operand_at(instruction, i);
        opcode.classes[i] = class_named(s, record_name(operand->record));
        if (!opcode.classes[i] &&
            (i < opcode.output_count || !record_is(operand->record, "Operand")))
            return fail(error, "$%s of %s is in no register class that the native backend has",
                        operand->name, opcode.name);
        unsigned output = operand_named(instruction, operand->name, strlen(operand->name) - 2);
        if (g_str_has_suffix(operand->name, "in") && output < opcode.output_count) {
            opcode.tied = i;
            opcode.tied_output = output;
        }
    }
    opcode.frame_operand = frame_operand
                               ? operand_named(instruction, frame_operand, strlen(frame_operand))
                               : NO_OPERAND;
    opcode.loads = record_integer(record, "mayLoad", false);
    opcode.stores = record_integer(record, "mayStore", false);
    opcode.has_effects = record_integer(record, "hasSideEffects", false);
    opcode.is_branch = record_integer(record, "isBranch", false);
    opcode.is_call = record_integer(record, "isCall", false);
    opcode.is_return = record_integer(record, "isReturn", false);
    if (!(opcode.traits = s->target->read_traits(s->arena, &opcode, instruction, error)))
        return false;
    g_hash_table_insert(s->opcodes, (void *)opcode.name,
                        arena_copy(s->arena, &opcode, sizeof opcode));
    return true;
}

// Of two classes that list a type, the first holds it.
static void add_type(Selector *s, const RegisterClass *class, const char *type,
                     const char *hardware_mode) {
    Mode mode = mode_of_type(type_named(type));
    unsigned index = selector_mode_index(s, mode);
    if (index + 1 == MAX_LEGAL_MODES)
        return;
    if (index == s->mode_count) {
        s->modes[s->mode_count++] = mode;
        s->classes[index] = hardware_mode ? NULL : class;
    }
    if (hardware_mode)
        LIST_ADD(s->arena, s->holdings, (Holding){hardware_mode, class, index});
}

bool selector_read_machine(Selector *s, GError **error) {
    s->mode_count = 1;
    for (const RegisterClass *class = s->target->classes; class->name; class++) {
        const json_t *types =
            json_object_get(json_object_get(s->set->records, class->name), "RegTypes");
        if (!types)
            return fail(error, "there is no register class %s: include %s/Instructions.td",
                        class->name, s->target->name);
        for (size_t i = 0; i < json_array_size(types); i++) {
            Record type = records_get(s->set->records, json_array_get(types, i));
            if (!record_is(type, "HwModeSelect"))
                add_type(s, class, record_name(type), NULL);
            for (size_t k = 0; record_list_name(type, "Modes", k); k++)
                add_type(s, class, record_list_name(type, "Objects", k),
                         record_list_name(type, "Modes", k));
        }
    }
    s->opcodes = arena_table(s->arena, g_str_hash, g_str_equal);
    const GPtrArray *records = records_of_class(s->set->records, s->arena, "Instruction");
    for (guint i = 0; i < records->len; i++)
        if (g_strcmp0(record_text(records->pdata[i], "Namespace"), "TargetOpcode") != 0 &&
            !read_opcode(s, records->pdata[i], error))
            return false;
    return true;
}
