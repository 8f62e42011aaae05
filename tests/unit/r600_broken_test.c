// Objects that a backend got right, and then were broken.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "verify/r600/object.h"
#include "verify/validate/validate.h"

// The bits of a 64-bit word, by their lowest.
#define BITS(value, low) ((uint64_t)(value) << (low))
enum { SOURCE0_CHANNEL = 10, SOURCE0_NEGATE = 12, LAST = 31, SOURCE0_ABSOLUTE = 32, OPCODE = 39 };
enum { OUTPUT_SCALE = 37, BANK_SWIZZLE = 50, TARGET = 53 };
enum { VALID_PIXEL_MODE = 52, WHOLE_QUAD_MODE = 62 };
enum { POP_COUNT = 32, ALU_COUNT = 50, END_OF_PROGRAM = 53, CONTROL_OPCODE = 54, ALU_OPCODE = 58 };
// The dwords of .AMDGPU.config that hold values.
enum { RESOURCES = 1, SHADER_CONTROL = 3 };

typedef struct Damage {
    const char *name, *function;
    const char *line; // the first that has this in it, or NULL for .AMDGPU.config
    uint64_t flipped;
    const char *signature;
    unsigned dword; // of .AMDGPU.config
} Damage;

// clang-format off
static const Damage DAMAGES[] = {
    {"source-channel", "carry", "ADDC_UINT", BITS(1, SOURCE0_CHANNEL), "wrong memory", 0},
    {"store-mask", "carry", "STORE_RAW", BITS(2, 44), "wrong memory", 0},
    {"stale-channel", "conversions", "PV.", BITS(1, SOURCE0_CHANNEL), "wrong memory", 0},
    {"dropped-mova", "indexed_lane", "MOVA_INT", BITS(0xcc ^ 0x1a, OPCODE), "wrong memory", 0},
    {"negated", "modifiers", "MULADD_IEEE", BITS(1, SOURCE0_NEGATE), "wrong memory", 0},
    {"absolute", "modifiers", "|", BITS(1, SOURCE0_ABSOLUTE), "wrong memory", 0},
    {"branch-sense", "nested_branches", "PRED_SETNE_INT", BITS(0x45 ^ 0x42, OPCODE), NULL, 0},
    {"missing-pop", "nested_branches", "POP @", BITS(1, POP_COUNT), "unbalanced stack", 0},
    {"missing-push", "nested_branches", "ALU_PUSH_BEFORE", BITS(1, ALU_OPCODE), "unbalanced stack", 0},
    {"jump-pops", "nested_branches", "JUMP", BITS(1, POP_COUNT), "unbalanced stack", 0},
    {"loop-target", "counted_loop", "LOOP_END", 1, "unbalanced stack", 0},
    {"no-break", "counted_loop", "LOOP_BREAK", BITS(9, CONTROL_OPCODE), NULL, 0},
    {"clause-length", "carry", "ALU @", BITS(16, ALU_COUNT), "bad clause", 0},
    {"clause-address", "arguments", "TEX @", 1, "bad clause", 0},
    {"far-clause-of-no-model", "carry", "ALU @", BITS(1, 20) | BITS(1, 57), "bad clause", 0},
    {"unlocked-cache", "carry", "ALU @", BITS(2, 30), "bad clause", 0},
    {"endless-group", "launch", " }", BITS(1, LAST), NULL, 0},
    {"bank-swizzle", "carry", "ADD_INT", BITS(7, BANK_SWIZZLE), "illegal group", 0},
    {"no-end", "narrow_stores", "END_OF_PROGRAM", BITS(1, END_OF_PROGRAM), "no end of program", 0},
    {"register", "carry", "ADD_INT", BITS(64, TARGET), "undeclared resource", 0},
    {"register-count", "carry", NULL, 2, "undeclared resource", RESOURCES},
    {"stack-size", "nested_branches", NULL, BITS(1, 8), "undeclared resource", RESOURCES},
    {"kill-enable", "kill", NULL, BITS(1, 6), "undeclared resource", SHADER_CONTROL},
    {"kill-sense", "kill", "KILLGT", BITS(0x2d ^ 0x2e, OPCODE), "wrong memory", 0},
    {"not-done", "outputs", "EXPORT_DONE", BITS(0x53 ^ 0x54, CONTROL_OPCODE), "bad export", 0},
    {"export-slot", "outputs", "EXPORT_DONE", 1, "wrong memory", 0},
    {"stream-mask", "outputs", "MEM_STREAM", BITS(2, 44), NULL, 0},
    {"texture-resource", "texture", "TEX_SAMPLE_C", BITS(1, 8), "wrong memory", 0},
    {"fetch-buffer", "constants", "#2", BITS(3, 8), "forbidden access", 0},
    {"no-barrier", "barrier", "GROUP_BARRIER", BITS(0x54 ^ 0x1a, OPCODE), NULL, 0},
    {"lds-operation", "lds_atomics", "LDS_MAX_UINT", BITS(8 ^ 6, TARGET), "wrong memory", 0},
};

// Only the native backend reads what a global atomic returns.
static const Damage RETURN_DAMAGES[] = {
    {"no-wait", "twice", "WAIT_ACK", BITS(0x1a, CONTROL_OPCODE), "wrong memory", 0},
    {"no-acknowledgement", "twice", "ATOMIC_XCHG_RTN", BITS(1, WHOLE_QUAD_MODE), "wrong memory", 0},
    {"no-return", "add", "ATOMIC_ADD_RTN", BITS(0x20, 4), "wrong memory", 0},
    {"stray-return", "after_unused", "ATOMIC_OR ", BITS(0x20, 4), "forbidden access", 0},
    {"other-engine", "add", "SE_ID", 233 ^ 231, NULL, 0},
    {"fewer-lanes", "add", "MBCNT_32HI_INT", 251 ^ 250, NULL, 0},
    {"other-place", "add", "#160", BITS(2, 24), "wrong memory", 0},
};

// These set a field that the model does not read, or leave what it covers, and so must not be proved.
static const Damage UNREAD_FIELDS[] = {
    {"break-pops", "counted_loop", "LOOP_BREAK", BITS(1, POP_COUNT), NULL, 0},
    {"loop-start-pops", "counted_loop", "LOOP_START", BITS(1, POP_COUNT), NULL, 0},
    {"loop-end-pops", "counted_loop", "LOOP_END", BITS(1, POP_COUNT), NULL, 0},
    {"whole-quads", "nested_branches", "ALU_PUSH_BEFORE", BITS(1, WHOLE_QUAD_MODE), NULL, 0},
    {"valid-pixels", "nested_branches", "JUMP", BITS(1, VALID_PIXEL_MODE), NULL, 0},
    {"late-fetch-shader", "counted_loop", "LOOP_BREAK", BITS(0x09 ^ 0x13, CONTROL_OPCODE), NULL, 0},
    {"scaled-predicate", "nested_branches", "PRED_SETNE_INT", BITS(1, OUTPUT_SCALE), NULL, 0},
    {"stream-elements", "outputs", "MEM_STREAM", BITS(1, 30), NULL, 0},
    {"masked-update", "narrow_stores", "MSKOR", BITS(8, 44), NULL, 0},
    {"no-fetch-shader", "outputs", "CALL_FS", BITS(0x13, CONTROL_OPCODE), NULL, 0},
    {"short-fetch", "arguments", "VTX_READ_16", BITS(2, 26), NULL, 0},
    {"shared-alloca", "alloca_in_lds", "0x18", BITS(1, SOURCE0_CHANNEL) | BITS(254 ^ 248, 0), NULL, 0},
    {"other-stage", "carry", NULL, 0x288d4 ^ 0x28844, NULL, 0},
};
// clang-format on

typedef struct Subject {
    Arena *arena;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMValueRef function;
    ValidateOptions options;
    Validator *validator;
    uint8_t *file, *text, *config;
    size_t size;
    const Microcode *code;
} Subject;

static void open_subject(Subject *s, const char *name, bool is_native) {
    *s = (Subject){.arena = arena_new(),
                   LLVMContextCreate(),
                   .options = {{.target = "r600", .level = 2}, .timeout_seconds = 60},
                   .validator = validator_new()};
    const char *path =
        is_native ? TESTS_DIR "/lit/native-r600/atomics.ll" : TESTS_DIR "/lit/r600/features.ll";
    g_auto(LLVMModuleRef) whole = module_read(s->context, path, &s->options.flags, NULL);
    s->module = module_isolate(LLVMGetNamedFunction(whole, name));
    s->function = LLVMGetNamedFunction(s->module, name);
    g_autoptr(Backend) backend = backend_open(is_native ? "native" : "llvm", NULL);
    g_auto(Compiled) compiled =
        backend_compile(backend, &s->options.flags, s->module, OUTPUT_OBJECT, 60);
    const void *bytes = g_bytes_get_data(compiled.output, &s->size);
    s->file = arena_copy(s->arena, bytes, s->size);
    const R600Object *object = r600_object_read(s->arena, compiled.output, NULL);
    const Entry *entry = r600_entry(object, name);
    s->code = r600_decode(s->arena, object, entry);
    s->text = memmem(s->file, s->size, entry->bytes, WORD_BYTES);
    // The name of the second register that is set.
    s->config = memmem(s->file, s->size, "\x0c\x88\x02\x00", DWORD);
    g_assert_true(s->text && s->config);
    s->config -= 2 * DWORD;
}

static void close_subject(Subject *s) {
    validator_free(s->validator);
    LLVMDisposeModule(s->module);
    LLVMContextDispose(s->context);
    arena_free(s->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, close_subject)

static void flip(uint8_t *bytes, uint64_t bits) {
    for (; bits; bits >>= 8)
        *bytes++ ^= bits & 0xff;
}

// With `arguments`, runs it instead.
static Result *check(const Subject *s, char *const *arguments) {
    g_autoptr(GBytes) file = g_bytes_new_static(s->file, s->size);
    g_autoptr(Unit) unit = unit_new(s->validator, NULL, s->module, file, &s->options, NULL);
    return arguments ? unit_execute(unit, s->function, arguments, "", NULL)
                     : unit_validate(unit, s->function, "");
}

static uint8_t *find_word(const Subject *s, const char *text) {
    const GArray *lines = microcode_lines(s->code, s->arena);
    FOR_EACH (Line, line, lines)
        if (strstr(line->text, text))
            return s->text + WORD_BYTES * line->address;
    g_assert_not_reached();
}

static Result *check_damaged(const Damage *damage, bool is_native) {
    g_auto(Subject) s;
    open_subject(&s, damage->function, is_native);
    flip(damage->line ? find_word(&s, damage->line) : s.config + DWORD * damage->dword,
         damage->flipped);
    return check(&s, NULL);
}

static void test_unread_field(const void *damage) {
    g_autoptr(Result) result = check_damaged(damage, false);
    g_assert_cmpstr(verdict_name(result->verdict), ==, "unsupported");
}

// A chip that flushes denormals finds all small integers equal as floats.
static void test_integers_as_floats(void) {
    g_autoptr(Result) result = check_damaged(&(Damage){.function = "small_integers",
                                                       .line = "SETE_INT",
                                                       .flipped = BITS(0x3a ^ 0x0c, OPCODE)},
                                             false);
    g_assert_cmpstr(verdict_name(result->verdict), ==, "unknown");
    g_assert_nonnull(strstr(result->reason, "denormal"));
}

static void assert_refuted(const Damage *damage, bool is_native) {
    g_autoptr(Result) result = check_damaged(damage, is_native);
    g_test_message("%s", result->reason);
    g_assert_cmpstr(verdict_name(result->verdict), ==, "refuted");
    if (damage->signature)
        g_assert_cmpstr(result->signature, ==, damage->signature);
}

static void test_damage(const void *damage) {
    assert_refuted(damage, false);
}

static void test_return_damage(const void *damage) {
    assert_refuted(damage, true);
}

// Whatever a flipped bit does, the validator survives it; and what it still proves runs as before.
static void test_every_bit(void) {
    static char *const ARGUMENTS[][4] = {
        {"0x1000", "4", "2.0", NULL}, {"0x1000", "4", "1.0", NULL}, {"0x1000", "5", "2.0", NULL}};
    g_auto(Subject) s;
    open_subject(&s, "nested_branches", false);
    unsigned counts[VERDICT_COUNT] = {0};
    for (unsigned bit = 0; bit < 8 * WORD_BYTES * s.code->words; bit++) {
        s.text[bit / 8] ^= 1 << bit % 8;
        g_autoptr(Result) result = check(&s, NULL);
        counts[result->verdict]++;
        for (size_t i = 0; result->verdict == VERDICT_PROVED && i < G_N_ELEMENTS(ARGUMENTS); i++) {
            static const char *const WRITTEN[] = {
                "global[0x1000] = 0x00000001", "nothing is written", "global[0x1004] = 0x00000005"};
            g_autoptr(Result) run = check(&s, ARGUMENTS[i]);
            g_assert_cmpstr(run->returned, ==, WRITTEN[i]);
        }
        s.text[bit / 8] ^= 1 << bit % 8;
    }
    g_test_message("%u proved, %u refuted, %u unknown, %u unsupported", counts[VERDICT_PROVED],
                   counts[VERDICT_REFUTED], counts[VERDICT_UNKNOWN], counts[VERDICT_UNSUPPORTED]);
    g_assert_cmpuint(counts[VERDICT_PROVED], >, 0);
    g_assert_cmpuint(counts[VERDICT_REFUTED], >, counts[VERDICT_UNKNOWN]);
}

static void add_tests(const char *prefix, const Damage *damages, size_t count, GTestDataFunc test) {
    for (const Damage *damage = damages; damage < damages + count; damage++) {
        g_autofree char *path = g_strconcat(prefix, damage->name, NULL);
        g_test_add_data_func(path, damage, test);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_tests("/r600/broken/", DAMAGES, G_N_ELEMENTS(DAMAGES), test_damage);
    add_tests("/r600/returned/", RETURN_DAMAGES, G_N_ELEMENTS(RETURN_DAMAGES), test_return_damage);
    add_tests("/r600/unread/", UNREAD_FIELDS, G_N_ELEMENTS(UNREAD_FIELDS), test_unread_field);
    g_test_add_func("/r600/broken/integers-as-floats", test_integers_as_floats);
    g_test_add_func("/r600/broken/every-bit", test_every_bit);
    return g_test_run();
}
