#include "support/process.h"
#include "tests/common/hexagon_rig.h"
#include "verify/hexagon/link.h"

#include <glib/gstdio.h>
#include <string.h>

static const char cpu[] = "hexagonv67";

// One instruction for each place that an extended operand can lie in. X is the operand.
static const char *const extended[] = {
    "r0 = ##X",
    "r0 = add(r9,##X)",
    "r0 = and(r1,##X)",
    "p0 = cmp.gtu(r1,##X)",
    "if (p0) r9 = ##X",
    "r0 = mux(p0,##X,#1)",
    "r1:0 = combine(##X,#1)",
    "r1:0 = combine(#1,##X)",
    "{ r0 = ##X; r1 = #1 }",
    "r0 = memw(##X)",
    "r1:0 = memd(r9+##X)",
    "r0 = memh(r1=##X)",
    "r0 = memub(r1<<#2+##X)",
    "if (p0) r0 = memw(##X)",
    "if (!p0) r0 = memw(r1+##X)",
    "memw(##X) = r1",
    "memh(r9+##X) = r1",
    "memb(r2=##X) = r1",
    "memd(r2<<#3+##X) = r1:0",
    "if (p0) memw(##X) = r1",
    "if (p0) memw(r2+##X) = r1",
    "memw(r9+#4) = ##X",
    "if (p0) memw(r9+#4) = ##X",
    "memw(r0+##X) += r1",
    "r0 = add(##X,mpyi(r1,r2))",
    "r0 = add(##X,mpyi(r1,#3))",
    "r0 = add(r2,mpyi(r1,##X))",
    "r0 = add(r1,add(r2,##X))",
    "r0 = add(##X,asl(r0,#2))",
    "r0 += add(r1,##X)",
    "r0 |= or(r1,##X)",
};

static GBytes *assemble_extended(const char *operand) {
    g_autoptr(GString) source = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(extended); i++)
        g_string_append_printf(source, "%s\n", extended[i]);
    g_string_replace(source, "X", operand, 0);
    return rig_assemble(source->str, cpu);
}

static const Section *section_named(const Image *image, const char *name) {
    for (unsigned i = 0;; i++)
        if (g_str_equal(((const Section *)image->sections->pdata[i])->name, name))
            return image->sections->pdata[i];
}

// The assembler, given the number, must encode what the linker does, given the symbol.
static void test_extended_operands(void) {
    static const unsigned addends[] = {0x0000002a, 0xfedcba15};
    for (size_t i = 0; i < G_N_ELEMENTS(addends); i++) {
        g_autofree char *symbolic = g_strdup_printf("x+%d", (int)addends[i]);
        g_autoptr(GBytes) relocatable = assemble_extended(symbolic);
        g_autoptr(Image) linked = rig_link(relocatable);
        g_autofree char *number =
            g_strdup_printf("%d", image_symbol(linked, "x")->address + addends[i]);
        g_autoptr(GBytes) fixed = assemble_extended(number);
        g_autoptr(Image) expected = rig_link(fixed);
        const Section *ours = section_named(linked, ".text"),
                      *theirs = section_named(expected, ".text");
        g_assert_cmpmem(ours->bytes, ours->size, theirs->bytes, theirs->size);
    }
}

static const char mixed[] = "f: { r0 = #1; r1 = ##data+5; call far }\n"
                            "{ r2 = #1; if (p0) jump far }\n"
                            "{ p0 = cmp.eq(r0,#1); if (p0.new) jump:t far }\n"
                            "{ r0 = r9; if (cmp.eq(r0.new,#1)) jump:t far }\n"
                            "if (r0!=#0) jump:nt far\n"
                            "{ r9 = r8; call ##far }\n"
                            "jump far@PLT\n"
                            "{ r9 = r8; r0 = add(pc,##data@PCREL) }\n"
                            "r0.h = #HI(data+0x12345)\n"
                            "r0.l = #LO(data+0x12345)\n"
                            "r0 = memw(r1<<#2+##table)\n"
                            ".section .rodata\n.p2align 3\ntable: .word f, f+8, data, f-table\n"
                            ".data\n.word 0\ndata: .word table+4, far\n";

static void test_against_lld(void) {
    g_autoptr(GBytes) object = rig_assemble(mixed, cpu);
    g_autoptr(Image) image = rig_link(object);
    g_assert_cmpuint(g_hash_table_size(image->unlinked), ==, 0);
    g_autoptr(GString) script = g_string_new(NULL);
    g_string_printf(script, "far = %u; SECTIONS {", image_symbol(image, "far")->address);
    for (unsigned i = 0; i < image->sections->len; i++) {
        const Section *section = image->sections->pdata[i];
        g_string_append_printf(script, " %s %u : { *(%s) }", section->name, section->address,
                               section->name);
    }
    g_autofree char *folder = g_dir_make_tmp("backstop-link-XXXXXX", NULL);
    const char *input = arena_printf(image->arena, "%s/input.o", folder),
               *lld = LLVM_TOOL("ld.lld");
    g_assert_true(g_file_set_contents(input, g_bytes_get_data(object, NULL),
                                      (gssize)g_bytes_get_size(object), NULL));
    g_autoptr(GBytes) flat = rig_tool(
        (const char *[]){lld, "-T", "/dev/stdin", "--oformat=binary", "-o", "-", input, NULL},
        g_string_append(script, " }")->str);
    g_unlink(input);
    g_rmdir(folder);

    const uint8_t *bytes = g_bytes_get_data(flat, NULL);
    const Section *first = image->sections->pdata[0];
    for (unsigned i = 0; i < image->sections->len; i++) {
        const Section *section = image->sections->pdata[i];
        g_assert_cmpmem(section->bytes, section->size, bytes + (section->address - first->address),
                        section->size);
    }
}

static void test_layout(void) {
    g_autoptr(GBytes) object = rig_assemble(mixed, cpu);
    g_autoptr(Image) image = rig_link(object);
    const Symbol *table = image_symbol(image, "table"), *far = image_symbol(image, "far");
    g_assert_cmpuint(table->address % 16, ==, 8);
    g_assert_true(image_section_at(image, table->address + 15) == table->section);
    g_assert_null(image_section_at(image, table->address + 16));
    g_assert_false(table->section->writable || table->section->executable);
    g_assert_true(image_symbol_at(image, far->address + 7) == far && !far->section);
    g_assert_true(image_declare(image, "far", (Extent){1, .alignment = 1}) == far);
    g_assert_cmpuint(image_declare(image, "new", (Extent){4, .alignment = 2})->address % 4, ==, 2);
    g_assert_null(image_declare(image, "huge", (Extent){UINT32_MAX, .alignment = 1}));
    // Wherever in its packet an instruction is, it refers to the symbol itself.
    unsigned near_far = 0;
    FOR_EACH (Reference, reference, image->references) {
        if (reference->value - far->address + 16 < 32) {
            g_assert_cmphex(reference->value, ==, far->address);
            near_far++;
        }
    }
    g_assert_cmpuint(near_far, >=, 8);
}

static const char globals[] =
    "@small = global i32 5\n"
    "@large = global [9 x i32] [i32 0, i32 60, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0]\n"
    "@shared = common global i16 0\n"
    "@outside = external global i32\n"
    "@own = thread_local(localexec) global i32 700\n"
    "@thread_imported = external thread_local(initialexec) global i32\n"
    "@dynamic = thread_local global i32 2000000\n"
    "define i32 @sum() {\n"
    "  store volatile i16 8000, ptr @shared\n"
    "  %a = load i32, ptr @small\n"
    "  %b = load i32, ptr getelementptr (i32, ptr @large, i32 1)\n"
    "  %h = load volatile i16, ptr @shared\n"
    "  %c = zext i16 %h to i32\n"
    "  %d = load i32, ptr @outside\n"
    "  %e = load i32, ptr @own\n"
    "  %f = load i32, ptr @thread_imported\n"
    "  %1 = add i32 %a, %b\n %2 = add i32 %1, %c\n %3 = add i32 %2, %d\n"
    "  %4 = add i32 %3, %e\n %5 = add i32 %4, %f\n"
    "  %g = load i32, ptr @dynamic\n %6 = add i32 %5, %g\n"
    "  ret i32 %6\n"
    "}\n";

// Small data, the GOT and thread-local data, where lld would choose another layout or has none.
static void test_globals_under_qemu(const void *model) {
    const char *compiler = LLVM_TOOL("llc");
    g_autoptr(GBytes) object = rig_tool(
        (const char *[]){compiler, "-mtriple=hexagon", "-mcpu", cpu, "-filetype=obj", model, NULL},
        globals);
    g_autoptr(Image) image = rig_link(object);
    g_autoptr(Qemu) qemu = qemu_start(NULL);
    g_assert_true(qemu_load(qemu, image, NULL));
    qemu_write(qemu, image_symbol(image, "outside")->address, &(uint32_t){90000}, 4, NULL);
    qemu_write(qemu, image_symbol(image, "thread_imported")->address, &(uint32_t){100000}, 4, NULL);
    const Symbol *routine = image_declare(image, "__tls_get_addr", (Extent){4, .alignment = 4});
    // { r1 = pc; r0 = memw(r0) } { r0 = add(r0,r1); jumpr r31 }
    static const uint32_t add_own_address[] = {0x6a094001, 0x9180c000, 0x58103fc0};
    qemu_write(qemu, routine->address, add_own_address, sizeof add_own_address, NULL);
    qemu_write(qemu, RIG_HEAP - 4, "", 1, NULL);
    uint32_t back = 0x50000000;
    QemuState state = {image_symbol(image, "sum")->address,
                       .registers = {[HEX_SP] = RIG_HEAP,
                                     [HEX_LR] = back,
                                     [HEX_GP] = image->small_data,
                                     [HEX_UGP] = image->thread_pointer}};
    g_assert_true(qemu_run(qemu, &state, &back, 1, 20, NULL));
    g_assert_cmpint(state.end, ==, QEMU_STOPPED);
    g_assert_cmpuint(state.registers[0], ==, 2198765);
}

static void test_loop_start(void) {
    g_autoptr(GBytes) object = rig_assemble("f: { r9 = r8; loop0(far,#3) }\ng: loop1(far,r2)", cpu);
    g_autoptr(Rig) rig = rig_new(object, cpu);
    for (unsigned i = 0; i < 2; i++)
        g_assert_cmphex(
            rig_decode(rig, rig->image->arena, rig_address(rig, i ? "g" : "f"))->loop_start[i], ==,
            rig_address(rig, "far"));
}

static void test_unlinked(void) {
    g_autoptr(GBytes) object = rig_assemble("a: r0 = ##x@DTPREL\n"
                                            "b: if (r0!=#0) jump:nt y\n"
                                            ".fill 0x2000, 4, 0\n",
                                            cpu);
    g_autoptr(Image) image = rig_link(object);
    const char *expected[] = {", of `x`", "does not fit: R_HEX_B13_PCREL of `y`"};
    for (unsigned i = 0; i < 2; i++) {
        void *place = GUINT_TO_POINTER(image_symbol(image, i ? "b" : "a")->address);
        g_assert_nonnull(strstr(g_hash_table_lookup(image->unlinked, place), expected[i]));
    }
}

static Extent one_word(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const char *name) {
    return (Extent){4, .alignment = 4};
}

// The error, or NULL if it links.
static char *link_error(const void *bytes, size_t size) {
    g_autoptr(GBytes) object = g_bytes_new(bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Image) image = hexagon_link(object, one_word, NULL, &error);
    g_assert_true(!image != !error);
    return error ? g_strdup(error->message) : NULL;
}

static void expect_error(GBytes *object, const char *message) {
    g_autofree char *error = link_error(g_bytes_get_data(object, NULL), g_bytes_get_size(object));
    g_assert_cmpstr(error, ==, message);
    g_bytes_unref(object);
}

static void test_bad_objects(void) {
    const char *assembler = LLVM_TOOL("llvm-mc");
    expect_error(g_bytes_new(NULL, 0), "not an ELF object");
    expect_error(rig_tool((const char *[]){assembler, "-triple=x86_64", "-filetype=obj", NULL}, ""),
                 "the object is for the x86-64 machine, not Hexagon");
    expect_error(rig_assemble(".bss\n.skip 0x10000000", cpu),
                 "the object's code and data take more than 240 MiB");

    g_autoptr(GBytes) object = rig_assemble(mixed, cpu);
    size_t size;
    g_autofree uint8_t *bytes =
        g_memdup2(g_bytes_get_data(object, &size), g_bytes_get_size(object));
    for (size_t at = 0; at < size; at++) {
        g_autofree char *cut = link_error(bytes, at);
        g_assert_nonnull(cut);
        for (unsigned bit = 0; bit < 8; bit++) {
            bytes[at] ^= 1 << bit;
            g_free(link_error(bytes, size));
            bytes[at] ^= 1 << bit;
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/link/extended-operands", test_extended_operands);
    g_test_add_func("/link/against-lld", test_against_lld);
    g_test_add_func("/link/layout", test_layout);
    g_test_add_data_func("/link/static", "-relocation-model=static", test_globals_under_qemu);
    g_test_add_data_func("/link/pic", "-relocation-model=pic", test_globals_under_qemu);
    g_test_add_func("/link/loop-start", test_loop_start);
    g_test_add_func("/link/unlinked", test_unlinked);
    g_test_add_func("/link/bad-objects", test_bad_objects);
    return g_test_run();
}
