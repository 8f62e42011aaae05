// Runs one instruction on operands that are terms, not registers.
#include "verify/hexagon/isa/meaning.h"
#include "verify/hexagon/isa/status.h"

typedef struct FormReader {
    Reader reader;
    HexBus *bus;
    Term *operands, *registers;
} FormReader;

static Term read_place(Reader *reader, Place place) {
    FormReader *own = (FormReader *)reader;
    if (place >= PLACE_OPERAND) {
        g_assert(own->operands[place - PLACE_OPERAND]);
        return own->operands[place - PLACE_OPERAND];
    }
    if (place == PLACE_PC || place == PLACE_NEXT_PC)
        return t_const(own->bus->terms, 32, place == PLACE_PC ? 0 : 4);
    HexRegister reg = place == PLACE_CS ? HEX_CS0 : place;
    if (!own->registers[reg])
        own->registers[reg] =
            own->bus->unknown(own->bus, hex_register_name(reg), hex_register_width(reg));
    return own->registers[reg];
}

static void write_place(FormReader *own, const HexForm *form, Term when, struct Write write) {
    if (write.place == PLACE_LPCFG) {
        if (own->registers[HEX_USR])
            own->registers[HEX_USR] = usr_with_lpcfg(own->registers[HEX_USR], write.value);
        return;
    }
    bool is_operand = write.place >= PLACE_OPERAND;
    unsigned index = is_operand ? write.place - PLACE_OPERAND : write.place;
    Term *slot = is_operand ? &own->operands[index] : &own->registers[index];
    if (!*slot && !t_is_true(when)) {
        const char *name = is_operand ? form->operands[index].name : hex_register_name(index);
        *slot = own->bus->unknown(own->bus, name, t_width(write.value));
    }
    *slot = t_is_true(when) ? write.value : t_ite(when, write.value, *slot);
}

bool hex_form_is_extendable(const HexForm *form) {
    static const char KINDS[] =
        "= ?#|\\b(mem\\w+|add|sub|and|or|xor|mpyi|mux|combine|cmph?\\.\\w+|cmpb\\.gtu)\\(";
    return !strstr(form->syntax, "++") && !strstr(form->syntax, "clb(") &&
           g_regex_match_simple(KINDS, form->syntax, 0, 0);
}

bool hex_immediate_fits(const HexForm *form, unsigned operand, int32_t value) {
    const Slot *slot = form->meaning->operands[operand];
    int64_t count = (int64_t)1 << (slot->bits + slot->scale);
    int64_t least = g_ascii_tolower(slot->name[0]) == 's' ? -count / 2 : 0;
    if (value >= least && value < least + count && value % (1 << slot->scale) == 0)
        return true;
    for (unsigned i = 0; i < operand; i++)
        if (form->operands[i].immediate)
            return false;
    // A half of a register and a pair take no extended constant.
    return slot->bits >= HEX_EXTENDED_LOW_BITS && !slot->scale && hex_form_is_extendable(form) &&
           !g_regex_match_simple("^(Rx\\.|Rdd = #)", form->meaning->syntax, 0, 0);
}

HexTransfers hex_form_run(const HexForm *form, Term operands[MAX_HEX_OPERANDS],
                          Term registers[HEX_REGISTER_COUNT], HexBus *bus) {
    Term scratch[HEX_REGISTER_COUNT] = {0};
    FormReader own = {{.read = read_place}, bus, operands, registers ? registers : scratch};
    Effects effects = meaning_run(form->meaning, &own.reader, bus);
    for (unsigned i = 0; i < effects.write_count; i++)
        write_place(&own, form, effects.when, effects.writes[i]);
    if (effects.saturated && own.registers[HEX_USR])
        own.registers[HEX_USR] = usr_with_overflow(own.registers[HEX_USR], effects.saturated);
    if (!effects.target)
        return (HexTransfers){0};
    return (HexTransfers){1, {{effects.when, effects.target, effects.is_call}}};
}
