// The lemmas that turn LLVM's fixed sequences into one IEEE operation.
#include "support/process.h"
#include "tests/common/hexagon_rig.h"

static const char cpu[] = "hexagonv67";

static const char sequences[] =
    "define float @divide(float %a, float %b) { %r = fdiv float %a, %b\n ret float %r }\n"
    "define double @multiply(double %a, double %b) { %r = fmul double %a, %b\n ret double %r }\n"
    "define double @rough(double %a, double %b) { %r = fmul afn double %a, %b\n ret double %r }\n"
    "module asm \"seeds: r4,p0 = sfrecipa(r0,r1); r5,p1 = sfinvsqrta(r1); jumpr r31\"\n";

static Rig *compile_sequences(void) {
    const char *compiler = LLVM_TOOL("llc");
    g_autoptr(GBytes) object = rig_tool(
        (const char *[]){compiler, "-mtriple=hexagon", "-mcpu", cpu, "-filetype=obj", NULL},
        sequences);
    return rig_new(object, cpu);
}

// Any exponent, but often one near an end, and a fraction that is often short or nearly full.
static uint64_t draw_float(Rig *rig, unsigned width) {
    unsigned fraction_bits = float_fraction_bits(width),
             top = (1U << (width - 1 - fraction_bits)) - 1;
    GRand *random = rig->random;
    uint64_t fraction = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    unsigned cut = g_rand_int(random) % 64, near = g_rand_int_range(random, 0, 3);
    const uint64_t fractions[] = {fraction,           fraction, fraction << cut, fraction >> cut,
                                  ~(fraction >> cut), near,     ~(uint64_t)near};
    const uint64_t exponents[] = {
        g_rand_int(random), g_rand_int(random), g_rand_int(random), 0, near,
        top - near,         top / 2 + cut - 32};
    uint64_t sign = g_rand_boolean(random);
    uint64_t exponent = exponents[g_rand_int(random) % G_N_ELEMENTS(exponents)] & top;
    fraction = fractions[g_rand_int(random) % G_N_ELEMENTS(fractions)] & bits_mask(fraction_bits);
    return (sign * (top + 1) + exponent) * (bits_mask(fraction_bits) + 1) + fraction;
}

static Term run_symbolically(Rig *rig, const char *name, Term a, Term b) {
    HexBus bus = rig->bus;
    bus.terms = t_owner(a);
    unsigned words = t_width(a) / 32;
    Term registers[HEX_REGISTER_COUNT];
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        registers[reg] = reg < 2 * words ? t_slice(t_concat(b, a), 32 * reg, 32)
                                         : t_const(bus.terms, hex_register_width(reg), 0);
    const HexPacket *packet = NULL;
    do {
        packet = rig_decode(rig, terms_arena(bus.terms),
                            packet ? packet->address + packet->size : rig_address(rig, name));
    } while (hex_execute(packet, registers, &bus).count == 0);
    return t_zext(t_concat(registers[1], registers[0]), t_width(a));
}

typedef struct Lemma {
    const char *name;
    unsigned width;
    Term (*operation)(Term a, Term b); // or NULL if it holds only in part
} Lemma;

// QEMU, the model's single steps and the term that the whole sequence yields must all agree.
static void test_lemma(const void *data) {
    enum { BATCH = 500 };
    const Lemma *lemma = data;
    g_autoptr(Rig) rig = compile_sequences();
    g_autoptr(Terms) terms = terms_new(NULL);
    Term a = t_var(terms, "a", lemma->width, HINT_FLOAT),
         b = t_var(terms, "b", lemma->width, HINT_FLOAT);
    Term claimed = run_symbolically(rig, lemma->name, a, b);
    g_assert_true(!lemma->operation || claimed == lemma->operation(a, b));
    g_autoptr(Inputs) inputs = inputs_new(0);
    for (unsigned batch = 0; batch < (g_test_thorough() ? 4000 : 40); batch++) {
        QemuState starts[BATCH], ends[BATCH];
        for (unsigned i = 0; i < BATCH; i++) {
            uint64_t x = draw_float(rig, lemma->width), y = draw_float(rig, lemma->width);
            starts[i] =
                (QemuState){rig_address(rig, lemma->name), .registers[HEX_LR] = rig->stops[0]};
            for (unsigned word = 0; word < 4; word++)
                starts[i].registers[word] = ((Bits)y << lemma->width | x) >> 32 * word;
            ends[i] = starts[i];
            g_assert_true(rig_model(rig, &ends[i]));
            inputs_set(inputs, "a", x);
            inputs_set(inputs, "b", y);
            uint64_t result = (uint64_t)ends[i].registers[1] << 32 | ends[i].registers[0];
            if ((result & bits_mask(lemma->width)) != t_evaluate(claimed, inputs))
                g_test_message("0x%" G_GINT64_MODIFIER "x, 0x%" G_GINT64_MODIFIER "x", x, y);
            g_assert_cmphex(result & bits_mask(lemma->width), ==, t_evaluate(claimed, inputs));
        }
        g_assert_cmpstr(rig_compare(rig, starts, ends, BATCH, false), ==, NULL);
    }
}

// The seeds come from formulas, which must give every entry of the hardware's tables.
static void test_seeds(void) {
    enum { ENTRIES = 256 };
    g_autoptr(Rig) rig = compile_sequences();
    QemuState starts[ENTRIES], ends[ENTRIES];
    for (unsigned i = 0; i < ENTRIES; i++) {
        starts[i] = ends[i] =
            (QemuState){rig_address(rig, "seeds"),
                        .registers = {0x3f800000, 0x3f000000 | i << 16, [HEX_LR] = rig->stops[0]}};
        g_assert_true(rig_model(rig, &ends[i]));
    }
    g_assert_cmpstr(rig_compare(rig, starts, ends, ENTRIES, false), ==, NULL);
}

static void test_broken_sequence_is_no_product(void) {
    g_autoptr(GBytes) object = rig_assemble("f: r5:4 = dfmpyfix(r1:0,r3:2)\n"
                                            "r7:6 = dfmpyfix(r3:2,r1:0)\n"
                                            "r1:0 = dfmpyll(r5:4,r7:6)\n"
                                            "r1:0 += dfmpylh(r5:4,r7:6)\n"
                                            "r1:0 += dfmpylh(r5:4,r7:6)\n"
                                            "{ r1:0 += dfmpyhh(r5:4,r7:6); jumpr r31 }\n",
                                            cpu);
    g_autoptr(Rig) rig = rig_new(object, cpu);
    g_autoptr(Terms) terms = terms_new(NULL);
    Term a = t_var(terms, "a", 64, HINT_FLOAT), b = t_var(terms, "b", 64, HINT_FLOAT);
    g_assert_nonnull(t_apply_argument(run_symbolically(rig, "f", a, b), "dfmpyhh", 0));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/float/seeds", test_seeds);
    g_test_add_data_func("/float/multiply", &(Lemma){"multiply", 64, t_fmul}, test_lemma);
    g_test_add_data_func("/float/multiply-without-fix-up", &(Lemma){"rough", 64, NULL}, test_lemma);
    g_test_add_data_func("/float/divide", &(Lemma){"divide", 32, t_fdiv}, test_lemma);
    g_test_add_func("/float/broken-sequence", test_broken_sequence_is_no_product);
    return g_test_run();
}
