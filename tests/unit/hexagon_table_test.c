// Walks the instruction table, so that no row goes untested. Run with `-m thorough` for more.
#include "tests/common/hexagon_rig.h"
#include "verify/hexagon/isa/meaning.h"

#include <string.h>

static const char cpu[] = "hexagonv73";

enum {
    R_PREDICATE_SOURCE = 14, // what a .new predicate is made from
    R_VALUE_SOURCE = 15,     // and a .new register
    MAX_TRIES = 3000,
};

// Where the model and QEMU 7.2 part. docs/hexagon.md has the same list. Such a row is checked as
// the one that it is `like`, or else as its `prelude` makes it.
static const struct Difference {
    const char *syntax, *cause;
    const char *like, *prelude;
} differences[] = {
    {"_aq(Rs)", "QEMU lacks v68", "(Rs+#0)", NULL},
    {"_rl(Rs):at", "QEMU lacks v68", "(Rs+#0)", NULL},
    {"_rl(Rs):st", "QEMU lacks v68", "(Rs+#0)", NULL},
    {":deprecated", "QEMU lacks these old encodings", "", NULL},
    {"jumprh", "QEMU lacks v73", "jumpr", NULL},
    {"callrh", "QEMU lacks v73", "callr", NULL},
    {"memw_locked(Rs,", "the model assumes a reservation", NULL, "r28 = memw_locked(r%u)\n"},
    {"memd_locked(Rs,", "the model assumes a reservation", NULL, "r27:26 = memd_locked(r%u)\n"},
};

// A form, with its operands chosen.
typedef struct Instance {
    const HexForm *form;
    const struct Difference *difference;
    uint32_t values[MAX_HEX_OPERANDS]; // a HexRegister, or an immediate
    char *name, *text;
} Instance;

static unsigned instances_of(const HexForm *form) {
    for (unsigned i = 0; i < form->operand_count; i++)
        if (form->operands[i].immediate)
            return g_test_thorough() ? 40 : 4;
    return 2;
}

static uint32_t choose_immediate(const Slot *slot, unsigned variant, GRand *random) {
    bool is_signed = g_ascii_tolower(slot->name[0]) == 's';
    uint32_t least = is_signed ? -(1U << (slot->bits - 1)) : 0, span = 1U << slot->bits;
    uint32_t step = variant == 0 ? 0 : variant == 1 ? span - 1 : g_rand_int(random) % span;
    return (least + step) << slot->scale;
}

// An absolute address needs a constant extender.
static bool is_address(const HexForm *form, const Slot *slot) {
    const HexMeaning *meaning = form->meaning;
    return (meaning->loads || meaning->stores) && strstr(form->syntax, "mem") &&
           form->syntax[slot->end] == ')' && !strstr(form->syntax, "bit(") &&
           (slot->name[0] == 'U' || form->syntax[slot->start - 1] == '(');
}

static char *choose_operand(Instance *instance, unsigned index, unsigned variant, GRand *random) {
    const Slot *slot = instance->form->meaning->operands[index];
    uint32_t *value = &instance->values[index];
    unsigned odd = variant % 2;
    switch (slot->kind) {
    case SLOT_IMMEDIATE:
        if (is_address(instance->form, slot)) {
            *value = RIG_HEAP * odd + (g_rand_int(random) % QEMU_PAGE_BYTES & ~7U);
            return g_strdup_printf("##%u", *value);
        }
        *value = choose_immediate(slot, variant, random);
        if (strstr(instance->form->syntax, "gp+"))
            *value %= QEMU_PAGE_BYTES;
        return g_strdup_printf("#%d", (int32_t)*value);
    case SLOT_NONE:
    case SLOT_VECTOR:
    case SLOT_VECTOR_PAIR:
    case SLOT_VECTOR_PREDICATE:
        g_assert_not_reached();
    case SLOT_LABEL:
        return g_strdup_printf("%s_label", instance->name);
    case SLOT_PAIR:
        *value = 2 * index + 16 * odd;
        return g_strdup_printf("r%u:%u", *value + 1, *value);
    case SLOT_CONTROL_PAIR:
        *value = odd ? HEX_M0 : HEX_CS0;
        return g_strdup(odd ? "c7:6" : "c13:12");
    case SLOT_CONTROL:
        *value = HEX_M0 + odd;
        break;
    case SLOT_PREDICATE:
        *value = HEX_P0 + (index + variant) % 4;
        break;
    case SLOT_REGISTER:
        *value = 2 * index + 17 * odd;
        break;
    }
    return g_strdup(hex_register_name(*value));
}

static Instance make_instance(const HexForm *form, unsigned number, unsigned variant,
                              GRand *random) {
    Instance instance = {form, .name = g_strdup_printf("t%u", number)};
    const HexMeaning *meaning = form->meaning;
    g_autoptr(GPtrArray) spelled = g_ptr_array_new_with_free_func(g_free);
    GString *text = g_string_new("{ ");
    for (unsigned i = 0; i < form->operand_count; i++) {
        g_ptr_array_add(spelled, choose_operand(&instance, i, variant, random));
        const Slot *slot = meaning->operands[i];
        if (slot->is_new)
            g_string_append_printf(text, "%s = r%u; ", (char *)spelled->pdata[i],
                                   slot->kind == SLOT_PREDICATE ? R_PREDICATE_SOURCE
                                                                : R_VALUE_SOURCE);
    }
    unsigned at = 0;
    for (unsigned i = 0; i < meaning->shape.count; i++) {
        if (meaning->operand_of[i] < 0)
            continue;
        g_string_append_len(text, form->syntax + at, meaning->shape.slots[i].start - at);
        g_string_append(text, spelled->pdata[meaning->operand_of[i]]);
        at = meaning->shape.slots[i].end;
    }
    g_string_append_printf(text, "%s }", form->syntax + at);
    instance.text = g_string_free(text, false);
    for (size_t i = 0; i < G_N_ELEMENTS(differences); i++)
        if (strstr(form->syntax, differences[i].syntax))
            instance.difference = &differences[i];
    return instance;
}

// QEMU starts at NAME_real, and the model at NAME.
static void write_instance(GString *source, const Instance *instance) {
    const struct Difference *difference = instance->difference;
    const char *name = instance->name;
    unsigned rs = difference ? instance->values[hex_operand_index(instance->form, "Rs")] : 0;
    g_string_append_printf(source, "%s_real:\n", name);
    if (difference && difference->like) {
        g_autoptr(GString) from = g_string_new(difference->syntax);
        g_autoptr(GString) to = g_string_new(difference->like);
        g_autoptr(GString) text = g_string_new(instance->text);
        g_string_replace(from, "Rs", hex_register_name(rs), 1);
        g_string_replace(to, "Rs", hex_register_name(rs), 1);
        g_string_replace(text, from->str, to->str, 1);
        g_string_append_printf(source, "%s\njump done\n", text->str);
    }
    g_string_append_printf(source, "%s:\n", name);
    if (difference && difference->prelude)
        g_string_append_printf(source, difference->prelude, rs);
    g_string_append_printf(source, "%s\njump done\n%s_label: jump taken\n", instance->text, name);
}

static void clear_instance(void *data) {
    g_free(((Instance *)data)->name);
    g_free(((Instance *)data)->text);
}

typedef struct Walk {
    GArray *instances;
    Rig *rig;
} Walk;

static Walk start_walk(void) {
    Walk walk = {.instances = g_array_new(false, false, sizeof(Instance))};
    g_array_set_clear_func(walk.instances, clear_instance);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    // A jump to an edge value, or to near `taken`, must not land in another test.
    const char *padding = ".fill 0x8000, 4, 0\n";
    g_autoptr(GString) source = g_string_new(padding);
    const GPtrArray *forms = hex_forms();
    for (unsigned i = 0; i < forms->len; i++) {
        for (unsigned variant = 0; variant < instances_of(forms->pdata[i]); variant++) {
            Instance instance =
                make_instance(forms->pdata[i], walk.instances->len, variant, random);
            write_instance(source, &instance);
            g_array_append_val(walk.instances, instance);
        }
    }
    g_string_append(source, padding);
    g_autoptr(GBytes) object = rig_assemble(source->str, cpu);
    walk.rig = rig_new(object, cpu);
    return walk;
}

static uint32_t address_of(const Rig *rig, const Instance *instance, const char *suffix) {
    g_autofree char *name = g_strconcat(instance->name, suffix, NULL);
    return rig_address(rig, name);
}

static bool needs_pointers(const HexMeaning *meaning) {
    return meaning->loads || meaning->stores || strstr(meaning->syntax, "jumpr") ||
           strstr(meaning->syntax, "callr");
}

// Equal operands are rare by chance, and so are M values that make a small circular buffer.
static void relate_operands(Rig *rig, const Instance *instance, uint32_t *registers) {
    const HexForm *form = instance->form;
    int first = hex_operand_index(form, "Rs"), second = hex_operand_index(form, "Rt");
    int base = hex_operand_index(form, "Rx"), modifier = hex_operand_index(form, "Mu");
    if (first < 0)
        first = hex_operand_index(form, "Rss");
    if (second < 0)
        second = hex_operand_index(form, "Rtt");
    if (g_rand_int_range(rig->random, 0, 4) != 0)
        return;
    for (unsigned i = 0; i < form->operand_count && first >= 0; i++)
        if (form->meaning->operands[i]->kind == SLOT_IMMEDIATE)
            registers[instance->values[first]] = instance->values[i];
    if (first >= 0 && second >= 0)
        memcpy(&registers[instance->values[second]], &registers[instance->values[first]], 8);
    if (modifier >= 0) {
        uint32_t m = instance->values[modifier];
        registers[m] =
            g_rand_int(rig->random) & (g_rand_boolean(rig->random) ? 0xf0fe003f : 0x30e003f);
        registers[HEX_CS0 + m - HEX_M0] = registers[instance->values[base]] & ~0x1fU;
    }
}

// Draws until the model runs without a fault. The predicates stay, or only false ones would do.
static QemuState draw_and_run(Rig *rig, const Instance *instance, QemuState *start) {
    uint32_t pc = address_of(rig, instance, "");
    uint32_t predicates = g_rand_int(rig->random), source = g_rand_int(rig->random);
    for (unsigned try = 0; try < MAX_TRIES; try++) {
        *start =
            rig_state(rig, pc, needs_pointers(instance->form->meaning) ? rig_pointer : rig_number);
        for (unsigned i = 0; i < 4 && predicates % 4 != 0; i++)
            start->registers[HEX_P0 + i] = predicates >> (2 + 7 * i) & 0xff;
        start->registers[R_PREDICATE_SOURCE] = source;
        relate_operands(rig, instance, start->registers);
        // QEMU 7.2 negates the factor by taking it from zero, which loses the sign of a zero.
        if (g_str_equal(instance->form->syntax, "Rx -= sfmpy(Rs,Rt)") &&
            start->registers[instance->values[1]] == 0)
            continue;
        QemuState end = *start;
        if (rig_model(rig, &end))
            return end;
    }
    g_error("%s: %s", instance->text, rig->fault);
}

static Term operand_term(Rig *rig, const Instance *instance, unsigned index,
                         const uint32_t *registers, bool before) {
    const Slot *slot = instance->form->meaning->operands[index];
    uint64_t value = instance->values[index];
    if (slot->kind == SLOT_LABEL)
        value = address_of(rig, instance, "_label");
    else if (slot->is_new && before)
        value = registers[slot->kind == SLOT_PREDICATE ? R_PREDICATE_SOURCE : R_VALUE_SOURCE];
    else if (slot_width(slot->kind) == 64)
        value = (uint64_t)registers[value + 1] << 32 | registers[value];
    else if (slot->kind != SLOT_IMMEDIATE)
        value = registers[value];
    return t_const(rig->bus.terms, slot_width(slot->kind), value);
}

// The assembler turns some forms into others, so the row itself must be run too, as `prove` does.
static bool form_agrees(Rig *rig, const Instance *instance, const QemuState *start,
                        const QemuState *end) {
    const HexForm *form = instance->form;
    if (form->meaning->stores || strstr(form->syntax, "pc,"))
        return true;
    Term operands[MAX_HEX_OPERANDS], registers[HEX_REGISTER_COUNT];
    for (unsigned i = 0; i < form->operand_count; i++)
        operands[i] = operand_term(rig, instance, i, start->registers, true);
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        registers[reg] = t_const(rig->bus.terms, hex_register_width(reg), start->registers[reg]);
    int modifier = hex_operand_index(form, "Mu");
    if (modifier >= 0 && instance->values[modifier] == HEX_M1)
        registers[HEX_CS0] = registers[HEX_CS1];
    HexTransfers transfers = hex_form_run(form, operands, registers, &rig->bus);
    bool agrees = t_is(registers[HEX_USR], end->registers[HEX_USR]) &&
                  (transfers.count && t_is_true(transfers.items[0].when)) ==
                      (end->pc == rig->stops[1] ||
                       (transfers.count && t_is(transfers.items[0].target, rig->stops[0])));
    for (unsigned i = 0; i < form->operand_count; i++)
        agrees &= operands[i] == operand_term(rig, instance, i, end->registers, false);
    return agrees;
}

static char *check_instance(Rig *rig, const Instance *instance) {
    const HexMeaning *meaning = instance->form->meaning;
    unsigned count = (needs_pointers(meaning) ? 32 : 160) / MIN(instances_of(instance->form), 4);
    count *= g_test_thorough() ? 40 : 1;
    g_autofree QemuState *starts = g_new(QemuState, count), *ends = g_new(QemuState, count);
    bool agrees = true;
    for (unsigned i = 0; i < count; i++) {
        ends[i] = draw_and_run(rig, instance, &starts[i]);
        agrees &= form_agrees(rig, instance, &starts[i], &ends[i]);
        starts[i].pc = address_of(rig, instance, "_real");
        // The stand-in for a call returns to its own next packet.
        if (ends[i].registers[HEX_LR] != starts[i].registers[HEX_LR] && instance->difference)
            ends[i].registers[HEX_LR] += starts[i].pc - address_of(rig, instance, "");
    }
    char *difference = rig_compare(rig, starts, ends, count, meaning->stores);
    return difference || agrees ? difference
                                : g_strdup("the row differs from what it assembles to");
}

static void test_against_qemu(const void *data) {
    const Walk *walk = data;
    const HexForm *reported = NULL;
    FOR_EACH (Instance, instance, walk->instances) {
        g_autofree char *difference =
            instance->form == reported ? NULL : check_instance(walk->rig, instance);
        if (difference) {
            g_test_message("%s: %s", instance->text, difference);
            g_test_fail();
            reported = instance->form;
        }
    }
    g_test_message("%u forms, %u instances", hex_forms()->len, walk->instances->len);
}

// Everything that a packet does, as one list of terms.
typedef struct Recorder {
    HexBus bus;
    GPtrArray *outputs;
} Recorder;

static Term record_load(HexBus *bus, G_GNUC_UNUSED Term when, Term address, unsigned bytes) {
    return t_zext(t_apply(bus->terms, "load", NULL, 64, &address, 1), 8 * bytes);
}

static void record_store(HexBus *bus, Term when, Term address, Term value) {
    g_ptr_array_add(((Recorder *)bus)->outputs, (void *)t_concat(when, t_concat(address, value)));
}

static GPtrArray *record(Rig *rig, const HexPacket *packet, Terms *terms) {
    Recorder recorder = {rig->bus, g_ptr_array_new()};
    recorder.bus.terms = terms;
    recorder.bus.load = record_load;
    recorder.bus.store = record_store;
    Term registers[HEX_REGISTER_COUNT];
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        registers[reg] =
            t_var(terms, hex_register_name(reg), hex_register_width(reg), HINT_INTEGER);
    registers[HEX_FRAMELIMIT] = t_const(terms, 32, 0);
    HexTransfers transfers = hex_execute(packet, registers, &recorder.bus);
    Term pc = t_const(terms, 32, packet->address + packet->size);
    for (unsigned i = 0; i < transfers.count; i++)
        pc = t_ite(transfers.items[i].when, transfers.items[i].target, pc);
    g_ptr_array_add(recorder.outputs, (void *)pc);
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        g_ptr_array_add(recorder.outputs, (void *)registers[reg]);
    return recorder.outputs;
}

static void test_symbolic_matches_concrete(const void *data) {
    const Walk *walk = data;
    uint64_t seed = 0;
    FOR_EACH (Instance, instance, walk->instances) {
        g_autoptr(Terms) symbolic = terms_new(NULL);
        const HexPacket *packet =
            rig_decode(walk->rig, terms_arena(symbolic), address_of(walk->rig, instance, ""));
        g_assert_cmpstr(packet->problem, ==, NULL);
        g_autoptr(GPtrArray) general = record(walk->rig, packet, symbolic);
        for (unsigned round = 0; round < 3; round++) {
            g_autoptr(Inputs) inputs = inputs_new(seed++);
            g_autoptr(Terms) concrete = terms_new(inputs);
            g_autoptr(GPtrArray) values = record(walk->rig, packet, concrete);
            g_assert_cmpuint(values->len, ==, general->len);
            for (unsigned i = 0; i < values->len; i++)
                if (!t_is(values->pdata[i], t_evaluate(general->pdata[i], inputs)))
                    g_test_fail_printf("%s: output %u differs", instance->text, i);
        }
    }
}

static void test_tablegen_spelling(void) {
    const HexForm *form = hex_form("$Rx32 = add(#$Ii,asl($Rx32in,#$II))");
    g_assert_cmpuint(form->operand_count, ==, 3);
    g_assert_cmpstr(form->operands[2].name, ==, "II");
    g_assert_cmpint(hex_operand_index(form, "Rx32in"), ==, 0);
    g_assert_true(form->operands[0].read && form->operands[0].written);
    g_assert_true(form->operands[1].immediate && !form->operands[1].written);
    g_assert_cmpuint(hex_form("$Pd4=cmp.eq($Rss32,$Rtt32)")->operands[1].width, ==, 64);
    g_assert_nonnull(hex_form("$Rd32 = memw(gp+#$Ii)"));
    g_assert_null(hex_form("$Rd32 = memw(ugp+#$Ii)"));
    g_assert_null(hex_form("$Rd32 = add(#$Ii,asl($Rs32,#$II))"));
    g_assert_null(hex_form("$Vd32.w = vadd($Vu32.w,$Vv32.w)"));
    g_assert_null(hex_form(""));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    Walk walk = start_walk();
    g_test_add_func("/table/tablegen-spelling", test_tablegen_spelling);
    g_test_add_data_func("/table/symbolic-matches-concrete", &walk, test_symbolic_matches_concrete);
    g_test_add_data_func("/table/against-qemu", &walk, test_against_qemu);
    int status = g_test_run();
    g_array_unref(walk.instances);
    rig_free(walk.rig);
    return status;
}
