// Turns a counterexample back into inputs, as far as it still fits the function.
#include "verify/ir/text.h"
#include "verify/validate/check.h"

static void set_arguments(const Check *check, const json_t *arguments, Inputs *inputs) {
    LLVMValueRef function = check->function->value;
    for (unsigned i = 0, unnamed = 0; i < LLVMCountParams(function); i++) {
        LLVMValueRef parameter = LLVMGetParam(function, i);
        const char *name = value_name(parameter);
        const char *text =
            result_text(arguments, *name ? name : arena_printf(check->arena, "%u", unnamed++));
        const Shape *shape = program_shape(check->unit->program, LLVMTypeOf(parameter));
        g_autofree Bits *lanes = g_new(Bits, shape->count);
        bool fits = text && value_parse(text, shape, lanes, NULL);
        for (unsigned lane = 0; fits && lane < shape->count; lane++)
            inputs_set(inputs, input_argument_name(check->arena, i, lane), lanes[lane]);
    }
}

// "0x20000010", "@name" or "@name+4".
static uint32_t parse_address(const Check *check, const char *text) {
    if (*text != '@')
        return g_ascii_strtoull(text, NULL, 0);
    const char *offset = strrchr(text, '+');
    g_autofree char *name =
        g_strndup(text + 1, offset ? (size_t)(offset - text - 1) : strlen(text));
    const Symbol *symbol = image_symbol(check->code->image, name);
    return !symbol ? 0 : symbol->address + (offset ? g_ascii_strtoull(offset, NULL, 0) : 0);
}

static void set_memory(const Check *check, json_t *row, Inputs *inputs) {
    const char *where = NULL, *bytes = NULL;
    int epoch = 0;
    if (json_unpack(row, "{ss ss si}", "address", &where, "bytes", &bytes, "after_calls", &epoch))
        return;
    uint32_t address = parse_address(check, where);
    g_auto(GStrv) words = g_strsplit(bytes, " ", -1);
    for (unsigned i = 0; address && words[i]; i++)
        inputs_set_byte(inputs, input_memory_name(check->arena, epoch), address + i,
                        g_ascii_strtoull(words[i], NULL, 16));
}

// Each lane's width is taken from its digits, which serves for the usual types.
static void set_result(const Check *check, const char *text, unsigned epoch, Inputs *inputs) {
    unsigned lane = 0;
    for (char *at = text ? strstr(text, "0x") : NULL, *end = NULL; at; at = strstr(end, "0x")) {
        uint64_t value = g_ascii_strtoull(at, &end, 16);
        unsigned digits = end - at - 2;
        inputs_set(inputs,
                   input_result_name(check->arena, epoch, lane++, digits == 1 ? 1 : 4 * digits),
                   value);
    }
}

Inputs *hint_inputs(const Check *check) {
    const json_t *hint = check->options->hint;
    if (!hint)
        return NULL;
    Inputs *inputs = inputs_new(0);
    set_arguments(check, json_object_get(hint, "arguments"), inputs);
    size_t index = 0;
    json_t *row = NULL;
    json_array_foreach (json_object_get(hint, "memory"), index, row) {
        set_memory(check, row, inputs);
    }
    json_array_foreach (json_object_get(hint, "calls"), index, row) {
        set_result(check, result_text(row, "result"), index, inputs);
    }
    inputs_set(inputs, INPUT_VOLATILE_CHANGES,
               json_is_true(json_object_get(hint, "volatile_memory_changes")));
    return inputs;
}
