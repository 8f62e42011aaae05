// Hexagon for the native backend: its registers, its hooks and its list of passes.
#include "backend/driver.h"
#include "backend/llvm/api.h"
#include "backend/native/data.h"
#include "backend/native/hexagon/hexagon.h"

extern const char HEXAGON_RULES[];

static void compile_function(Dag *d) {
    d->c->vector_bytes = hexagon_vector_bytes(d->c->flags);
    d->c->has_long_vectors |= d->c->vector_bytes != 0;
    translate_function(d);
    remove_dead_values(d);
    legalize_types(d);
    remove_dead_values(d);
    combine_accesses(d);
    select_instructions(d);
    coalesce_copies(d);
    interleave_chains(d);
    uint64_t written_units = allocate_registers(d);
    hexagon_simplify_branches(d);
    hexagon_build_frame(d, written_units);
    hexagon_peephole(d);
    hexagon_form_packets(d);
    hexagon_print_function(d);
}

// r19 is left alone, as some systems reserve it.
static const uint16_t WORDS[] = {6, 7, 8, 9,  10, 11, 12, 13, 14, 15, 28, 5,  4,  3,
                                 2, 1, 0, 16, 17, 20, 21, 22, 23, 24, 25, 26, 27, 18};
static const uint16_t PAIRS[] = {14, 12, 10, 8, 6, 4, 2, 0, 16, 20, 22, 24, 26};
static const uint16_t PREDICATES[] = {P0, P0 + 1, P0 + 2, P0 + 3};
static const uint16_t LOW_WORDS[] = {6, 7, 5, 4, 3, 2, 1, 0};
#define FOUR_FROM(unit) (unit), (unit) + 1, (unit) + 2, (unit) + 3
static const uint16_t MASKS[] = {FOUR_FROM(Q0)};
static const uint16_t VECTORS[] = {FOUR_FROM(V0 + 16), FOUR_FROM(V0 + 20), FOUR_FROM(V0 + 12),
                                   FOUR_FROM(V0 + 8),  FOUR_FROM(V0 + 4),  FOUR_FROM(V0)};

static const RegisterClass CLASSES[] = {
    {"IntRegs", 1, WORDS, .count = G_N_ELEMENTS(WORDS)},
    {"DoubleRegs", 2, PAIRS, .count = G_N_ELEMENTS(PAIRS)},
    {"PredRegs", 1, PREDICATES, G_N_ELEMENTS(PREDICATES), .refuge = &CLASSES[0]},
    {"IntRegsLow8", 1, LOW_WORDS, G_N_ELEMENTS(LOW_WORDS), .is_subset = true},
    {"HvxVR", 1, VECTORS, G_N_ELEMENTS(VECTORS), .is_long = true},
    {"HvxQR", 1, MASKS, G_N_ELEMENTS(MASKS), .is_long = true},
    {0},
};

static const ComplexPattern COMPLEX_PATTERNS[] = {
    {"SelectAnyImm", 1 << OP_CONSTANT | 1 << OP_SYMBOL},
    {"SelectAnyInt", 1 << OP_CONSTANT},
    {"SelectAddrGA", 1 << OP_SYMBOL},
    {"SelectAddrFI", 1 << OP_FRAME},
    {0},
};

static int has_feature(const CodegenFlags *flags, const char *question) {
    if (g_str_equal(question, "isPositionIndependent()"))
        return flags->pic;
    if (g_str_equal(question, "Hvx64") || g_str_equal(question, "useHVX64BOps()"))
        return hexagon_vector_bytes(flags) == MAX_VECTOR_SIZE / 2;
    if (g_str_equal(question, "Hvx128") || g_str_equal(question, "useHVX128BOps()"))
        return hexagon_vector_bytes(flags) == MAX_VECTOR_SIZE;
    if (!g_str_has_prefix(question, "hasV") || !g_str_has_suffix(question, "Ops()"))
        return -1;
    return hexagon_version(flags) >= strtoul(question + strlen("hasV"), NULL, 10);
}

// LLVM assembles a module that holds nothing but the text.
static Compiled assemble(Backend *llvm, const Compilation *c, double timeout_seconds) {
    g_auto(LLVMModuleRef) module =
        LLVMModuleCreateWithNameInContext("native", LLVMGetModuleContext(c->module));
    CodegenFlags flags = *c->flags;
    flags.level = 0;
    // A function may have HVX as a feature of its own.
    if (c->has_long_vectors)
        flags.features =
            arena_printf(c->arena, "%s%s+hvxv60", flags.features, *flags.features ? "," : "");
    LLVMSetTarget(module, flags.triple);
    LLVMSetDataLayout(module, LLVMGetDataLayoutStr(c->module));
    LLVMSetModuleInlineAsm2(module, c->output->str, c->output->len);
    // backend_compile would take a string that holds ".include" for a directive. The user's own
    // assembly could make it one, by leaving a quote open.
    Compiled compiled = c->has_inline_assembly
                            ? backend_compile(llvm, &flags, module, OUTPUT_OBJECT, timeout_seconds)
                            : llvm->compile(llvm, &(CompileRequest){&flags, module, OUTPUT_OBJECT,
                                                                    timeout_seconds});
    // Only the user's own assembly has an excuse.
    if (compiled.status == COMPILE_DECLINED && !c->has_inline_assembly) {
        compiled.status = COMPILE_CRASHED;
        compiled.signature = g_strdup("the assembler refuses the native backend's output");
    }
    return compiled;
}

static DagValue *allocate_stack(Dag *d, DagValue *bytes, unsigned alignment) {
    DagValue *top = binary(d, OP_SUB, get_register(d, POINTER, SP), bytes);
    top = with_number(d, OP_AND, top, -(int64_t)MAX(alignment, STACK_ALIGNMENT));
    set_register(d, SP, top);
    return top;
}

static DagValue *load_locked(Dag *d, Mode mode, DagValue *address) {
    return named(d, mode == I64 ? "LOADD_LOCKED" : "LOADW_LOCKED", mode, address, NULL);
}

static DagValue *store_conditional(Dag *d, DagValue *address, DagValue *value) {
    return named(d, value->mode == I64 ? "STORED_LOCKED" : "STOREW_LOCKED", I1, address, value);
}

static void fence(Dag *d) {
    named_effect(d, "BARRIER", NULL);
}

static void trap(Dag *d) {
    named_effect(d, "TRAP", NULL);
}

static void spill(Dag *d, Block *code, InstOperand reg, InstOperand slot, bool stores) {
    if (virtual_of(d, &reg)->class->is_long)
        hexagon_spill_vector(d, code, reg, slot, stores);
    else
        inst_insert(code, NULL,
                    stores ? INST(d, reg.width == 1 ? "STOREW" : "STORED", slot, as_number(0), reg)
                           : INST(d, reg.width == 1 ? "LOADW" : "LOADD", reg, slot, as_number(0)));
}

const NativeTarget HEXAGON_NATIVE_TARGET = {
    .name = "hexagon",
    .rules = HEXAGON_RULES,
    .classes = CLASSES,
    .complex_patterns = COMPLEX_PATTERNS,
    .preserved_units = PRESERVED_UNITS,
    .slot_alignment = STACK_ALIGNMENT,
    .has_assembly = true,
    .has_feature = has_feature,
    .read_traits = hexagon_read_traits,
    .compile_function = compile_function,
    .compile_data = data_print_globals,
    .assemble = assemble,
    .receive_arguments = hexagon_receive_arguments,
    .lower_return = hexagon_lower_return,
    .lower_call = hexagon_lower_call,
    .lower_intrinsic = hexagon_lower_intrinsic,
    .call_routine = hexagon_call_routine,
    .address_of = hexagon_address_of,
    .allocate_stack = allocate_stack,
    .load_locked = load_locked,
    .store_conditional = store_conditional,
    .fence = fence,
    .trap = trap,
    .gather = hexagon_gather,
    .spill = spill,
};
