// What packets need to know of each instruction: its slots, and when it takes an extender.
#include "backend/native/hexagon/hexagon.h"
#include "support/error.h"

static const char *const UNIT_NAMES[SLOTS_COUNT] = {"any",   "lower", "upper", "slot0",
                                                    "slot2", "slot3", "solo"};
static const char *const VECTOR_UNIT_NAMES[VECTOR_UNITS_COUNT] = {
    "", "/any", "/shift", "/permute", "/multiply", "/double"};

static bool read_units(const char *text, HexagonTraits *traits) {
    for (traits->slots = 0; text && traits->slots < SLOTS_COUNT; traits->slots++) {
        const char *slots = UNIT_NAMES[traits->slots];
        for (traits->units = 0; g_str_has_prefix(text, slots) && traits->units < VECTOR_UNITS_COUNT;
             traits->units++)
            if (g_str_equal(text + strlen(slots), VECTOR_UNIT_NAMES[traits->units]))
                return true;
    }
    return false;
}

const void *hexagon_read_traits(Arena *arena, const Opcode *opcode, const Instruction *instruction,
                                GError **error) {
    HexagonTraits traits = {.extendable = NO_OPERAND};
    const char *unit = record_text(opcode->record, "Unit"),
               *field = record_text(opcode->record, "Field");
    if (!read_units(unit, &traits) || !field) {
        fail(error, "%s has no known Unit: derive it from Inst", opcode->name);
        return NULL;
    }
    for (unsigned i = 0; i < instruction->input_count; i++) {
        const char *range = record_name(instruction->inputs[i].record);
        if (g_str_has_suffix(range, "32_0Imm")) {
            traits.extendable = opcode->output_count + i;
            traits.is_signed = range[0] == 's';
        }
    }
    const char *syntax = record_text(opcode->record, "AsmString");
    traits.encoding = hexagon_find_encoding(syntax);
    if (opcode->stores && syntax)
        traits.new_encoding = hexagon_find_encoding(arena_printf(arena, "%s.new", syntax));
    char *rest = NULL;
    traits.bits = *field ? strtoul(field + 1, &rest, 10) : 0;
    if (rest && *rest == ':') {
        traits.scale = strtoul(rest + 1, NULL, 10);
        traits.bytes = 1 << traits.scale;
    }
    return arena_copy(arena, &traits, sizeof traits);
}

bool hexagon_is_extended(const Inst *inst) {
    const HexagonTraits *traits = traits_of(inst);
    if (traits->extendable == NO_OPERAND)
        return false;
    const InstOperand *operand = &inst->operands[traits->extendable];
    if (operand->kind != AS_NUMBER || !traits->bits)
        return true;
    unsigned size = traits->bits + traits->scale;
    int64_t kept = operand->number & low_bits(size) & ~low_bits(traits->scale);
    return operand->number != (traits->is_signed ? sign_extended(kept, size) : kept);
}
