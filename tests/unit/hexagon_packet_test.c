// What a packet does as a whole, and the packets that are refused.
#include "tests/common/hexagon_rig.h"
#include "verify/hexagon/decode/words.h"

#include <string.h>

static const char cpu[] = "hexagonv67";

// Each runs to `done` or `taken`. r28 points into the heap.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): long programs take two lines.
static const char *const programs[] = {
    // Reads come before writes.
    "{ r0 = r1; r1 = r0 }",
    "{ r1:0 = combine(r0,r1); r2 = add(r0,r1); p0 = cmp.gt(r0,r2); if (p0) r3 = r2 }",
    "{ r0 = add(r0,r1):sat; r2 = satb(r2); loop0(1f,#2) }\n1: nop",
    "{ p3:0 = r0; r1 = p2 }\nr2 = p3:0",
    "{ r0 = pc; r1 = #1 }\nr2 = add(pc,##100000)",
    // Predicates that are new, and merged.
    "{ if (p0.new) r0 = r1; if (!p0.new) r0 = r2; p0 = cmp.gtu(r0,r1) }",
    "{ p0 = r0; p0 = r1; if (p0.new) r2 = #5 }",
    "{ p1 = cmp.gt(r0,r1); p1 = cmp.gt(r2,r3); p1 = vcmpb.gtu(r1:0,r3:2) }",
    "{ if (p0) r0 = #1; if (p1) r0 = #2 }",
    // Compounds, and two jumps.
    "{ p0 = cmp.gt(r0,r1); if (p0.new) jump:t 1f }\njump done\n1: jump taken",
    "{ p1 = cmp.eq(r0,#-1); if (!p1.new) jump:nt 1f }\njump done\n1: jump taken",
    "{ p0 = tstbit(r0,#0); if (p0.new) jump:nt 1f; p0 = cmp.gt(r9,r10) }\njump done\n1: jump taken",
    "{ r0 = #63; jump 1f }\nr0 = #0\n1: { r1 = r17; jump 2f }\nr1 = #0\n2:",
    "{ if (p0) jump 1f; if (p1) jump 2f }\nr0 = #1\n1: r1 = #1\n2: r2 = #1",
    "{ if (p0) jump 1f; jump 2f }\n1: r1 = #1\n2: r2 = #1",
    "{ if (p0) call 1f; jump 2f }\n1: r1 = #1\n2: r2 = #1",
    // New values.
    "{ r0 = add(r0,r1); r2 = #7; r3 = #8; memw(r28) = r0.new }",
    "{ r0 = ##0x12345678; memh(r28+#2) = r0.new }",
    "{ r0 = add(r0,r1); memb(r28+##1001) = r0.new }",
    "{ if (p0) r0 = r1; if (!p0) r0 = r2; if (!p0) memw(r28) = r0.new }",
    "{ r0 = memw(r28); if (cmp.gt(r0.new,#-1)) jump:t 1f }\njump done\n1: jump taken",
    "{ r0 = xor(r0,r1); if (!cmp.gtu(r2,r0.new)) jump:nt taken }",
    // The order of memory accesses.
    "{ r0 = memw(r28); memw(r28) = r1 }",
    "{ memw(r28) = r9; r10 = memw(r28) }:mem_noshuf",
    "{ memb(r28+#1) = r9; r11:10 = memd(r28) }:mem_noshuf",
    "{ memw(r28) = r9; memh(r28+#2) = r10 }",
    "{ r9 = memw(r28); memw(r28) += r10 }",
    // Duplexes.
    "r1 = r28\n{ memw(r1) = r2; memb(r1+#1) = r3 }\n{ r4 = memuh(r1+#2); memw(r1) = #1 }",
    "{ r0 = add(r0,#-64); r1 = and(r2,#255) }\n{ r3:2 = combine(#2,#3); r4 = #-1 }",
    "{ r0 = ##0x7654321; r1 = add(r2,#-1) }\n{ r2 = add(r2,##99999); r3 = and(r3,#1) }",
    "{ p0 = cmp.eq(r0,#0); if (p0.new) r1 = #0 }\n{ r1:0 = combine(r2,#0); if (!p0) r2 = #0 }",
    "r31 = ##taken\n{ p0 = cmp.eq(r0,#1); if (!p0.new) jumpr:nt r31 }",
    "r31 = ##taken\n{ r0 = sxth(r1); if (p0) jumpr r31 }",
    "r29 = r28\nr31 = ##taken\n{ allocframe(#16); memd(r29+#-16) = r17:16 }\n"
    "{ r0 = add(r29,#8); r17:16 = memd(r29) }\n{ r1 = #3; dealloc_return }",
    // Constant extenders.
    "{ r0 = mux(p0,##0x80000001,#-3); p1 = cmp.gtu(r1,##0x80000000) }",
    "{ r1:0 = combine(##-70000,#-1); r3:2 = combine(#-1,##0xfffffff0) }",
    "{ p0 = cmpb.gtu(r0,##200); p1 = cmph.gt(r1,##-20000) }\np2 = cmph.eq(r2,##-32768)",
    "{ r0 = add(##0x12345,mpyi(r1,#3)); r2 = and(##0xff00ff00,asl(r2,#4)) }",
    "{ r0 = +mpyi(r1,##0x80000003); r2 -= mpyi(r3,##70001) }",
    "{ memw(r28+#4) = ##0xdeadbeef }\n{ if (p0) memh(r28+#2) = ##-30000 }",
    "{ r0 = memw(r28+##-4); r1 = memub(##0x20000003) }\nmemh(r28+##4098) += #3",
    "r0 = memw(gp+#8)\nmemd(gp+#16) = r1:0\nif (!p0) memw(##0x20000020) = r0",
    "{ if (p0) jump ##taken }\n{ call ##done }",
    // Hardware loops.
    "r1 = and(r1,#7)\nloop0(1f,r1)\n1: { r0 = add(r0,#3); nop }:endloop0",
    "loop1(1f,#3)\n1: loop0(2f,#2)\n2: { r0 += asl(r0,#1); nop }:endloop0\n"
    "{ r1 += add(r0,r1); nop; nop }:endloop1",
    "loop1(1f,#3)\n1: loop0(2f,#2)\n2: { r0 += asl(r0,#1); nop; nop }:endloop0:endloop1",
    "r1 = and(r1,#7)\np3 = sp1loop0(1f,r1)\n1: { if (p3) r0 = add(r0,#1); nop }:endloop0",
    "r1 = and(r1,#7)\np3 = sp2loop0(1f,r1)\n1: { if (p3) r0 = add(r0,#1); nop }:endloop0",
    "r1 = and(r1,#7)\np3 = sp3loop0(1f,r1)\n1: { if (p3) r0 = add(r0,#1); r2 = satb(r2) }:endloop0",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static void test_programs(void) {
    enum { RUNS = 60 };
    g_autoptr(GString) source = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        g_string_append_printf(source, "t%zu:\n%s\njump done\n", i, programs[i]);
    g_autoptr(GBytes) object = rig_assemble(source->str, cpu);
    g_autoptr(Rig) rig = rig_new(object, cpu);
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *name = g_strdup_printf("t%zu", i);
        QemuState starts[RUNS], ends[RUNS];
        unsigned count = 0;
        for (unsigned run = 0; run < RUNS; run++) {
            starts[count] = rig_state(rig, rig_address(rig, name), rig_number);
            starts[count].registers[28] = RIG_HEAP + 64 * (run + 1);
            ends[count] = starts[count];
            if (rig_model(rig, &ends[count]))
                count++;
            else
                g_assert_cmpstr(rig->fault, ==, "the packet writes r0 twice");
        }
        g_assert_cmpuint(count, >, RUNS / 2);
        g_autofree char *difference = rig_compare(rig, starts, ends, count, true);
        if (difference) {
            g_test_message("%s: %s", programs[i], difference);
            g_test_fail();
        }
    }
}

static void test_faults_that_inputs_decide(void) {
    g_autoptr(GBytes) object = rig_assemble(
        "twice: { if (p0) r0 = #1; if (p1) r0 = #2 }\njump done\n"
        "stale: { p0 = r2; if (p0) r0 = r1; if (p0.new) memw(r3) = r0.new }\njump done\n"
        "frame: allocframe(#64)\njump done\n",
        cpu);
    g_autoptr(Rig) rig = rig_new(object, cpu);
    QemuState state = {.pc = rig_address(rig, "twice"), .registers = {[HEX_P0] = 1, 1}};
    g_assert_false(rig_model(rig, &state));
    g_assert_cmpstr(rig->fault, ==, "the packet writes r0 twice");
    state = (QemuState){.pc = rig_address(rig, "stale"), .registers = {[2] = 1}};
    g_assert_false(rig_model(rig, &state));
    g_assert_cmpstr(rig->fault, ==, "r0.new is read, but its producer's predicate fails");
    for (uint32_t limit = 56; limit <= 57; limit++) {
        state = (QemuState){.pc = rig_address(rig, "frame"),
                            .registers = {[HEX_SP] = 128, [HEX_FRAMELIMIT] = limit}};
        g_assert_cmpint(rig_model(rig, &state), ==, limit == 56);
    }
}

// The assembler will not make an illegal packet, so each is spliced from the last words of legal
// ones, which '|' separates.
static const struct Verdict {
    const char *pieces, *cpu, *features;
    PacketStatus status;
    const char *problem;
} verdicts[] = {
    {"r0 = #1|r0 = add(r1,r2)", cpu, "", PACKET_ILLEGAL, "writes r0 twice"},
    {"r1:0 = add(r3:2,r5:4)|r1 = #1", cpu, "", PACKET_ILLEGAL, "writes r1 twice"},
    {"if (p0) r0 = memw(r1)|if (p0) r0 = memw(r1)", cpu, "", PACKET_ILLEGAL, "writes r0 twice"},
    {"if (p0) r0 = r1|r0 = r2", cpu, "", PACKET_ILLEGAL, "writes r0 twice"},
    {"r31 = #0|callr r2", cpu, "", PACKET_ILLEGAL, "writes r31 twice"},
    {".word 0x9b81c021", cpu, "", PACKET_ILLEGAL, "one register twice"}, // r1 = memw(r1++#4)
    {".word 0x28102820", cpu, "", PACKET_ILLEGAL, "one register twice"}, // r0 = #1; r0 = #2
    {"r5 = #1|{ r5 = #2; r1 = #3 }", cpu, "", PACKET_ILLEGAL, "writes r5 twice"},
    {"r1 = #1|{ p2 = r0; if (p2.new) memw(r1) = r0 }", cpu, "", PACKET_ILLEGAL, "p2.new has no"},
    {"{ r9 = r8; memw(r1) = r9.new }", cpu, "", PACKET_ILLEGAL, ".new register has no producer"},
    {"p0 = r1|{ r9 = r8; memw(r1) = r9.new }", cpu, "", PACKET_ILLEGAL, "has no producer"},
    {"r1:0 = add(r3:2,r5:4)|{ r9 = r8; memw(r1) = r9.new }", cpu, "", PACKET_ILLEGAL,
     "no producer"},
    {"r7 = #1|r7 = #2|{ r9 = r8; memw(r1) = r9.new }", cpu, "", PACKET_ILLEGAL, "writes r7 twice"},
    {"r0 = memw(r1)|r2 = memw(r1)|r3 = memw(r1)", cpu, "", PACKET_ILLEGAL, "two memory accesses"},
    {"r0 = mpyi(r1,r1)|r2 = mpyi(r1,r1)|r3 = mpyi(r1,r1)", cpu, "", PACKET_ILLEGAL, "slots"},
    {"if (p0) jumpr r1|if (p1) jumpr r1|jumpr r1", cpu, "", PACKET_ILLEGAL, "two branches"},
    {"isync|r0 = #1", cpu, "", PACKET_ILLEGAL, "may not go together"},
    {"r0 = rol(r1,#3)", "hexagonv55", "", PACKET_ILLEGAL,
     "hexagonv55 lacks the instruction `r0 = rol(r1,#3)`"},
    {"r1 = #0|r3:2 = dfmpyll(r1:0,r1:0)", "hexagonv66", "", PACKET_ILLEGAL,
     "lacks the instruction"},
    {".word 0x1c42c100", cpu, "", PACKET_ILLEGAL, "lacks the instruction `v0.w = vadd("},
    {".word 0xffffffff", cpu, "", PACKET_ILLEGAL, "0xffffffff is not a valid instruction"},
    {".word 0xc001|r0 = add(r1,r2)", cpu, "", PACKET_ILLEGAL, "`r0 = add(r1,r2)` cannot take"},
    {"r0 = #1|.word 0xc001", cpu, "", PACKET_ILLEGAL, "ends in a constant extender"},
    {"nop|nop|nop|nop|nop", cpu, "", PACKET_ILLEGAL, "more than four words"},
    {".word 0x7f004000", cpu, "", PACKET_ILLEGAL, "cut off"},
    {".word 0xc382c401", cpu, "", PACKET_ILLEGAL,
     "`r1:0 = asr(r3:2,r4)` numbers a pair from an odd"},
    {".word 0xc383c400", cpu, "", PACKET_ILLEGAL, "odd register"},
    {"r6 = #1|.word 0xd302c5e0", cpu, "", PACKET_ILLEGAL, "odd register"}, // add(r3:2,r6:5)
    {"r1:0 = asr(r3:2,r5)", cpu, "", PACKET_OK, NULL},
    {".word 0x7f008000|jumpr r31", cpu, "", PACKET_ILLEGAL, "ends a hardware loop"},

    {".word 0x1c42c100", cpu, "+hvxv67,+hvx-length128b", PACKET_OK, NULL},
    {".word 0x1c42c100", cpu, "+hvxv67", PACKET_UNMODELLED, "no vector length"},
    {".word 0x1e00e080", cpu, "+hvxv67,+hvx-length128b", PACKET_UNMODELLED, "`vhist`"},
    {".word 0x1c42c100|.word 0x1e03e1e0", cpu, "+hvxv67,+hvx-length128b", PACKET_ILLEGAL,
     "writes v0 twice"},
    // Two rotations, and one unit that permutes.
    {".word 0x1960c120|.word 0x1960c122", cpu, "+hvxv67,+hvx-length128b", PACKET_ILLEGAL,
     "HVX's resources"},
    {".word 0x2821c022", cpu, "+hvxv67,+hvx-length128b", PACKET_ILLEGAL, "no producer"},
    {"trap0(#1)", cpu, "", PACKET_UNMODELLED, "`trap0(#1)`"},
    {"usr = r0", cpu, "", PACKET_UNMODELLED, "`usr = r0`"},
    {"r0 = usr", cpu, "", PACKET_UNMODELLED, "`r0 = usr`"},
    {"r1:0 = c9:8", cpu, "", PACKET_UNMODELLED, "the instruction"},
    {".word 0x5c00c000|.word 0x5a00c000", cpu, "", PACKET_UNMODELLED, "second branch"},
    {"r1:0 = upcycle", cpu, "", PACKET_OK, NULL},
    {"r0 = add(r1,r2)", "hexagonv5", "", PACKET_OK, NULL},
    {"r0 = add(r1,r2)", "hexagonv71t", "", PACKET_OK, NULL},
};

static void test_verdicts(void) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        g_auto(GStrv) pieces = g_strsplit(verdicts[i].pieces, "|", 0);
        for (unsigned j = 0; pieces[j]; j++)
            g_string_append_printf(source, "%s\nend%zu_%u:\n", pieces[j], i, j);
    }
    g_autoptr(GBytes) object = rig_assemble(source->str, cpu);
    g_autoptr(Image) image = rig_link(object);
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        uint32_t words[8], count = 0;
        for (const Symbol *end;
             (end = image_symbol(image, arena_printf(image->arena, "end%zu_%u", i, count)));) {
            if (count > 0 && word_parse_bits(words[count - 1]) == PARSE_LAST)
                words[count - 1] ^= PARSE_LAST ^ PARSE_MORE;
            memcpy(&words[count++],
                   end->section->bytes + (end->address - end->section->address) - 4, 4);
        }
        const struct Verdict *expected = &verdicts[i];
        g_autoptr(HexDecoder) decoder = hex_decoder_new(expected->cpu, expected->features);
        const HexPacket *packet =
            hex_decode(decoder, image->arena, (const uint8_t *)words, 4 * count, IMAGE_START);
        g_test_message("%s: %s", packet->text, packet->problem);
        g_assert_cmpint(packet->status, ==, expected->status);
        g_assert_cmpuint(packet->size, ==, 4 * MIN(count, MAX_PACKET_WORDS));
        g_assert_true(!expected->problem || strstr(packet->problem, expected->problem));
    }
}

static void test_control_flow(void) {
    g_autoptr(GBytes) object = rig_assemble("a: { if (p0) jump b; jump d }\n"
                                            "b: { loop1(c,#2); call a }\n"
                                            "c: { nop; nop }:endloop0\n"
                                            "d: { if (p0) jumpr r3 }\n"
                                            "e: { if (p0) jump b; jump d }\n",
                                            cpu);
    g_autoptr(Rig) rig = rig_new(object, cpu);
    Arena *arena = rig->image->arena;
    const HexPacket *packet = rig_decode(rig, arena, rig_address(rig, "a"));
    g_assert_false(packet->falls_through);
    g_assert_cmpuint(packet->jump_count, ==, 2);
    g_assert_cmpuint(packet->jumps[0], ==, rig_address(rig, "b"));
    g_assert_cmpstr(packet->text, ==,
                    arena_printf(arena, "{ if (p0) jump:nt 0x%x; jump 0x%x }",
                                 rig_address(rig, "b"), rig_address(rig, "d")));
    packet = rig_decode(rig, arena, rig_address(rig, "b"));
    g_assert_true(packet->falls_through && packet->jump_count == 0 && !packet->loop_start[0]);
    g_assert_cmpuint(packet->loop_start[1], ==, rig_address(rig, "c"));
    packet = rig_decode(rig, arena, rig_address(rig, "c"));
    g_assert_true(packet->ends_loop[0] && !packet->ends_loop[1]);
    packet = rig_decode(rig, arena, rig_address(rig, "d"));
    g_assert_true(packet->falls_through && packet->jump_count == 0);
    packet = rig_decode(rig, arena, rig_address(rig, "e"));
    g_assert_cmpuint(packet->jumps[1], ==, rig_address(rig, "d"));
}

// Any bytes get a verdict, and any packet that is accepted can be run.
static void test_random_words(void) {
    g_autoptr(GBytes) object = rig_assemble("nop", cpu);
    g_autoptr(Rig) rig = rig_new(object, cpu);
    unsigned accepted = 0, rounds = g_test_thorough() ? 300000 : 3000;
    for (unsigned round = 0; round < rounds; round++) {
        g_autoptr(Terms) terms = terms_new(NULL);
        uint32_t words[MAX_PACKET_WORDS];
        for (unsigned i = 0; i < MAX_PACKET_WORDS; i++)
            words[i] = g_rand_int(rig->random) & (g_rand_int(rig->random) | 0xff00c000);
        const HexPacket *packet = hex_decode(rig->decoder, terms_arena(terms),
                                             (const uint8_t *)words, sizeof words, IMAGE_START);
        g_assert_true((packet->status == PACKET_OK) == !packet->problem);
        if (packet->status != PACKET_OK)
            continue;
        HexBus *bus = &rig->bus;
        Term registers[HEX_REGISTER_COUNT];
        for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
            registers[reg] = t_const(bus->terms, hex_register_width(reg), rig_pointer(rig));
        g_assert_cmpuint(hex_execute(packet, registers, bus).count, <=, 1);
        accepted++;
    }
    g_assert_cmpuint(accepted, >, rounds / 10);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/packet/programs-against-qemu", test_programs);
    g_test_add_func("/packet/faults-that-inputs-decide", test_faults_that_inputs_decide);
    g_test_add_func("/packet/verdicts", test_verdicts);
    g_test_add_func("/packet/control-flow", test_control_flow);
    g_test_add_func("/packet/random-words", test_random_words);
    return g_test_run();
}
