// The names of instructions, for a fuzzer's feedback.
#include "verify/r600/code/decoder.h"

#define ADD_NAMES(opcodes, table)                                                                  \
    for (unsigned row = 0; (table)[row].name; row++)                                               \
    g_ptr_array_add(opcodes, (void *)(table)[row].name)

void microcode_all_opcodes(GPtrArray *opcodes) {
    ADD_NAMES(opcodes, CONTROL_OPS);
    ADD_NAMES(opcodes, INTEGER_OPS);
    ADD_NAMES(opcodes, FLOAT_OPS);
    ADD_NAMES(opcodes, LDS_OPS);
    ADD_NAMES(opcodes, RAT_OPS);
    ADD_NAMES(opcodes, FETCH_FORMATS);
    ADD_NAMES(opcodes, TEXTURE_OPS);
}

#define ADD_NAME(opcodes, row) ((row) ? g_ptr_array_add(opcodes, (void *)(row)->name) : (void)0)

void microcode_opcodes(const Microcode *code, GPtrArray *opcodes) {
    FOR_EACH (Control, control, code->controls) {
        ADD_NAME(opcodes, control->op);
        ADD_NAME(opcodes, control->rat);
        if (control->groups)
            FOR_EACH (Group, group, control->groups)
                for (unsigned i = 0; i < group->count; i++)
                    ADD_NAME(opcodes, group->items[i].op);
        if (control->fetches)
            FOR_EACH (Fetch, fetch, control->fetches) {
                ADD_NAME(opcodes, fetch->format);
                ADD_NAME(opcodes, fetch->sampling.op);
            }
    }
}
