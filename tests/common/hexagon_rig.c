#include "tests/common/hexagon_rig.h"

#include "support/process.h"
#include "verify/hexagon/hvx/registers.h"
#include "verify/hexagon/link.h"

#include <string.h>

enum { MAX_STEPS = 10000, MAX_TERMS = 50000, USR_FLOAT_FLAGS = 0x3e, USR_DRAWN = 0x301 };

typedef struct Overwritten {
    uint8_t *place, old;
} Overwritten;

GBytes *rig_tool(const char *const *argv, const char *input) {
    g_autoptr(GError) error = NULL;
    GBytes *output = process_output(
        &(ProcessSpec){.argv = argv, .input = input, .input_size = strlen(input)}, &error);
    g_assert_no_error(error);
    return output;
}

GBytes *rig_assemble(const char *source, const char *cpu) {
    return rig_assemble_with(source, cpu, "+audio");
}

GBytes *rig_assemble_with(const char *source, const char *cpu, const char *features) {
    const char *assembler = LLVM_TOOL("llvm-mc");
    return rig_tool((const char *[]){assembler, "-triple=hexagon", "-mcpu", cpu, "-mattr", features,
                                     "-filetype=obj", NULL},
                    source);
}

static Extent any_extent(G_GNUC_UNUSED void *context, const char *name) {
    return (Extent){8, .alignment = 8, .is_thread_local = g_str_has_prefix(name, "thread_")};
}

Image *rig_link(GBytes *object) {
    g_autoptr(GError) error = NULL;
    Image *image = hexagon_link(object, any_extent, NULL, &error);
    g_assert_no_error(error);
    return image;
}

static uint8_t *locate(Rig *rig, Term address, unsigned bytes) {
    uint32_t at = t_value(address);
    if (at % bytes == 0 && (at & ~RIG_HEAP) < QEMU_PAGE_BYTES)
        return &rig->memory[at >= RIG_HEAP][at % QEMU_PAGE_BYTES];
    rig->fault = "a wild access";
    return NULL;
}

static Term load(HexBus *bus, Term when, Term address, unsigned bytes) {
    Terms *terms = bus->terms;
    const uint8_t *place = t_is_true(when) ? locate((Rig *)bus, address, bytes) : NULL;
    uint64_t value = 0;
    if (place)
        memcpy(&value, place, bytes);
    return t_const(terms, 8 * bytes, value);
}

static void store(HexBus *bus, Term when, Term address, Term value) {
    Rig *rig = (Rig *)bus;
    uint8_t *place = t_is_true(when) ? locate(rig, address, t_width(value) / 8) : NULL;
    for (unsigned i = 0; place && i < t_width(value) / 8; i++) {
        g_array_append_vals(rig->overwritten, &(Overwritten){place + i, place[i]}, 1);
        place[i] = t_value(value) >> 8 * i;
    }
}

static void fault(HexBus *bus, Term when, const char *reason) {
    if (t_is_true(when))
        ((Rig *)bus)->fault = reason;
}

static Term unknown(HexBus *bus, G_GNUC_UNUSED const char *what, unsigned width) {
    return t_const(bus->terms, width, 0);
}

static void assume(G_GNUC_UNUSED HexBus *bus, G_GNUC_UNUSED const char *assumption) {}

static void send_memory(Rig *rig) {
    for (unsigned i = 0; i < RIG_WINDOWS; i++)
        g_assert_true(qemu_write(rig->qemu, i * RIG_HEAP, rig->memory[i], QEMU_PAGE_BYTES, NULL));
}

static void start_qemu(Rig *rig) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&rig->qemu, qemu_free);
    if ((rig->qemu = qemu_start(&error)))
        qemu_load(rig->qemu, rig->image, &error);
    g_assert_no_error(error);
    send_memory(rig);
}

Rig *rig_new(GBytes *object, const char *cpu) {
    return rig_new_with(object, cpu, "+audio");
}

Rig *rig_new_with(GBytes *object, const char *cpu, const char *features) {
    Rig *rig = g_new0(Rig, 1);
    rig->bus = (HexBus){.terms = terms_new(NULL),
                        .load = load,
                        .store = store,
                        .fault = fault,
                        .unknown = unknown,
                        .assume = assume,
                        .vector_bytes = hvx_vector_bytes(features)};
    rig->image = rig_link(object);
    rig->image->small_data = RIG_HEAP;
    rig->decoder = hex_decoder_new(cpu, features);
    rig->random = g_rand_new_with_seed(1);
    rig->overwritten = g_array_new(false, false, sizeof(Overwritten));
    rig->stops[0] = image_declare(rig->image, "done", (Extent){4, .alignment = 4})->address;
    rig->stops[1] = image_declare(rig->image, "taken", (Extent){4, .alignment = 4})->address;
    for (size_t at = 0; at < sizeof rig->memory; at += 4) {
        uint32_t word = g_rand_boolean(rig->random) ? rig_number(rig) : rig_pointer(rig);
        memcpy((uint8_t *)rig->memory + at, &word, sizeof word);
    }
    start_qemu(rig);
    return rig;
}

void rig_free(Rig *rig) {
    terms_free(rig->bus.terms);
    image_free(rig->image);
    hex_decoder_free(rig->decoder);
    qemu_free(rig->qemu);
    g_rand_free(rig->random);
    g_array_unref(rig->overwritten);
    g_free(rig);
}

uint32_t rig_address(const Rig *rig, const char *symbol) {
    return image_symbol(rig->image, symbol)->address;
}

const HexPacket *rig_decode(Rig *rig, Arena *arena, uint32_t address) {
    const Section *section = image_section_at(rig->image, address);
    if (!section || !section->executable)
        return NULL;
    uint32_t offset = address - section->address;
    return hex_decode(rig->decoder, arena, section->bytes + offset, section->size - offset,
                      address);
}

static uint32_t below(Rig *rig, uint32_t limit) {
    return g_rand_int(rig->random) % limit;
}

static uint32_t edge_of(Rig *rig, unsigned bits) {
    uint32_t middle = below(rig, 2) << (bits - 1);
    uint32_t value = below(rig, 5) ? middle + below(rig, 3) - 1 : g_rand_int(rig->random);
    return value & bits_mask(bits);
}

uint32_t rig_number(Rig *rig) {
    // The high words of floats and doubles: zero, denormal, ties, limits of integers, infinity,
    // NaN.
    static const uint32_t floats[] = {
        0,          0,          1,          0x007fffff, 0x00800000, 0x3f000000, 0x3f800000,
        0x3fc00000, 0x40200000, 0x4f000000, 0x4f800000, 0x5f000000, 0x5f800000, 0x7f7fffff,
        0x7f800000, 0x7f800001, 0x7fc00000, 0x000fffff, 0x00100000, 0x1ff00000, 0x20000000,
        0x3fe00000, 0x3ff00000, 0x40040000, 0x41e00000, 0x41f00000, 0x43e00000, 0x43f00000,
        0x7fefffff, 0x7ff00000, 0x7ff80000, 0x0c000000, 0x0c800000,
    };
    uint32_t value = 0;
    switch (below(rig, 9)) {
    case 0:
        return edge_of(rig, 32);
    case 1:
    case 2:
        for (unsigned bits = below(rig, 3) ? 16 : 8, at = 0; at < 32; at += bits)
            value |= edge_of(rig, bits) << at;
        return value;
    case 3:
        return below(rig, 133) - 66;
    case 4:
        value = 1U << below(rig, 32);
        return value - below(rig, 2);
    case 5:
        value = floats[below(rig, G_N_ELEMENTS(floats))];
        return value | below(rig, 2) << 31;
    case 6:
        return below(rig, 2) ? 0 : below(rig, 65);
    default:
        return g_rand_int(rig->random);
    }
}

uint32_t rig_pointer(Rig *rig) {
    uint32_t offset = below(rig, QEMU_PAGE_BYTES) & ~7U;
    switch (below(rig, 6)) {
    case 0:
        return rig->stops[1];
    case 1:
        return below(rig, 2) ? 0 : below(rig, 64);
    case 2:
        return offset;
    case 3:
        return rig_number(rig);
    default:
        return RIG_HEAP + offset;
    }
}

QemuState rig_state(Rig *rig, uint32_t pc, uint32_t (*draw)(Rig *rig)) {
    QemuState state = {.pc = pc};
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        state.registers[reg] = draw(rig) & bits_mask(hex_register_width(reg));
    state.registers[HEX_USR] = g_rand_int(rig->random) & USR_DRAWN & (below(rig, 4) ? ~1U : ~0U);
    state.registers[HEX_GP] = rig->image->small_data;
    state.registers[HEX_FRAMEKEY] *= below(rig, 2);
    state.registers[HEX_FRAMELIMIT] = 0;
    return state;
}

static uint32_t step(Rig *rig, Term *registers, uint32_t pc) {
    const HexPacket *packet = rig_decode(rig, terms_arena(rig->bus.terms), pc);
    if (!packet || packet->status != PACKET_OK) {
        rig->fault = packet ? packet->problem : "a wild jump";
        return pc;
    }
    HexTransfers transfers = hex_execute(packet, registers, &rig->bus);
    g_assert_cmpuint(transfers.count, <=, 1);
    return transfers.count ? t_value(transfers.items[0].target) : pc + packet->size;
}

bool rig_model(Rig *rig, QemuState *state) {
    if (terms_count(rig->bus.terms) > MAX_TERMS) {
        terms_free(rig->bus.terms);
        rig->bus.terms = terms_new(NULL);
    }
    Term registers[MAX_REGISTER_TERMS] = {0};
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        registers[reg] = t_const(rig->bus.terms, hex_register_width(reg), state->registers[reg]);
    rig->fault = NULL;
    g_array_set_size(rig->overwritten, 0);
    for (unsigned i = 0; !rig->fault && state->pc != rig->stops[0] && state->pc != rig->stops[1];
         i++) {
        state->pc = step(rig, registers, state->pc);
        if (i == MAX_STEPS)
            rig->fault = "an endless loop";
    }
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        state->registers[reg] = t_value(registers[reg]);
    for (unsigned i = rig->overwritten->len; rig->fault && i-- > 0;) {
        Overwritten undo = g_array_index(rig->overwritten, Overwritten, i);
        *undo.place = undo.old;
    }
    return !rig->fault;
}

static char *describe(const QemuState *start, const char *what, uint32_t model, uint32_t qemu) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s is 0x%x in the model and 0x%x under QEMU, from", what, model, qemu);
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        g_string_append_printf(text, " %s=%x", hex_register_name(reg), start->registers[reg]);
    return g_string_free(text, false);
}

static char *compare_state(const QemuState *start, const QemuState *model, const QemuState *real) {
    if (real->end != QEMU_STOPPED)
        return describe(start, "the signal", 0, real->signal);
    if (model->pc != real->pc)
        return describe(start, "pc", model->pc, real->pc);
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        if ((model->registers[reg] ^ real->registers[reg]) &
            (reg == HEX_USR ? ~USR_FLOAT_FLAGS : ~0U))
            return describe(start, hex_register_name(reg), model->registers[reg],
                            real->registers[reg]);
    return NULL;
}

static char *compare_memory(Rig *rig) {
    g_autofree uint8_t *real = g_malloc(QEMU_PAGE_BYTES);
    for (unsigned i = 0; i < RIG_WINDOWS; i++) {
        g_assert_true(qemu_read(rig->qemu, i * RIG_HEAP, real, QEMU_PAGE_BYTES, NULL));
        if (memcmp(real, rig->memory[i], QEMU_PAGE_BYTES) != 0)
            return g_strdup("memory differs");
    }
    return NULL;
}

char *rig_compare(Rig *rig, const QemuState *starts, const QemuState *ends, size_t count,
                  bool memory) {
    g_autofree QemuState *real = g_memdup2(starts, count * sizeof *starts);
    g_autoptr(GError) error = NULL;
    qemu_run_many(rig->qemu, real, count, rig->stops, G_N_ELEMENTS(rig->stops), 20, &error);
    g_assert_no_error(error);
    char *difference = NULL;
    for (size_t i = 0; i < count && !difference; i++)
        difference = compare_state(&starts[i], &ends[i], &real[i]);
    if (!difference && memory)
        difference = compare_memory(rig);
    if (real[count - 1].end != QEMU_STOPPED)
        start_qemu(rig);
    else if (difference)
        send_memory(rig);
    return difference;
}
