// R600's instructions for the prover: those of the machine model, by name, and LLVM's pseudos.
#include "backend/rules/code.h"
#include "verify/prove/meaning/machine.h"
#include "verify/prove/r600/r600.h"
#include "verify/r600/spaces.h"

// Where LLVM's name, less its chip, is not the model's.
// clang-format off
static const struct { const char *name, *model; } ALIASES[] = {
    {"SGT", "SETGT"}, {"SGE", "SETGE"}, {"SNE", "SETNE"},
    {"ASHR", "ASHR_INT"}, {"LSHR", "LSHR_INT"}, {"LSHL", "LSHL_INT"},
    {"MULHI_INT_cm24", "MULHI_INT24"}, {"MULHI_UINT_cm24", "MULHI_UINT24"},
    {"LDS_WRXCHG_RET", "LDS_XCHG_RET"}, {"LDS_CMPST_RET", "LDS_CMP_XCHG_RET"},
};
// clang-format on

static char *base_name(const Instruction *instruction) {
    static const char *const CHIPS[] = {"_eg", "_cm", "_r600", "_r700"};
    const char *name = instruction->name;
    for (size_t i = 0; i < G_N_ELEMENTS(CHIPS); i++)
        if (g_str_has_suffix(name, CHIPS[i]))
            return g_strndup(name, strlen(name) - strlen(CHIPS[i]));
    return g_strdup(name);
}

static const AluOp *alu_op_of(const Instruction *instruction) {
    g_autofree char *name = base_name(instruction);
    const AluOp *op = alu_op_named(name);
    for (size_t i = 0; i < G_N_ELEMENTS(ALIASES); i++)
        if (g_str_equal(name, ALIASES[i].name))
            op = alu_op_named(ALIASES[i].model);
    return op && (op->kind == ALU_VALUE || op->kind == ALU_LDS) ? op : NULL;
}

static int input_index(const Execution *execution, const char *name) {
    for (unsigned i = 0; i < execution->instruction->input_count; i++)
        if (g_strcmp0(execution->instruction->inputs[i].name, name) == 0)
            return (int)i;
    return -1;
}

// An input of any size, or zeros after a refusal.
static const NodeValue *input(Execution *execution, const char *name) {
    int index = input_index(execution, name);
    if (index >= 0 && execution->inputs[index]->lanes)
        return execution->inputs[index];
    rule_run_refuse(execution->rule_run, "%s without a value for $%s", execution->instruction->name,
                    name);
    return value_scalar(t_const(execution->rule_run->terms, MAX_WIDTH, 0), FORM_REGISTER);
}

static Term register_input(Execution *execution, const char *name, unsigned width) {
    int index = input_index(execution, name);
    const NodeValue *value = index < 0 ? input(execution, name) : execution->inputs[index];
    if (index >= 0)
        execution_needs(execution, index, false);
    value = register_content(execution->rule_run, value, type_integer(width), NULL);
    return value ? value_bits(value) : t_const(execution->rule_run->terms, width, 0);
}

static Term dword(Execution *execution, const char *name) {
    return register_input(execution, name, DWORD_BITS);
}

static void give(Execution *execution, Term result) {
    execution->outputs[0] = value_scalar(result, FORM_REGISTER);
}

// No rule sets a modifier; the backend folds them in later.
static void refuse_modifiers(Execution *execution) {
    const Instruction *instruction = execution->instruction;
    for (unsigned i = 0; i < instruction->input_count; i++) {
        const char *name = instruction->inputs[i].name;
        const NodeValue *value = execution->inputs[i];
        if (name &&
            g_regex_match_simple("_neg|_abs|_rel|^omod|^clamp|^pred_sel|^write", name, 0, 0) &&
            !(value->lanes && t_is(value_bits(value), g_str_has_prefix(name, "write"))))
            rule_run_refuse(execution->rule_run, "%s with $%s set", instruction->name, name);
    }
}

// A source that states no address space leaves that to C++, and then none is checked.
static MemoryAccess access_in(Execution *execution, unsigned space, Term address, unsigned bytes) {
    RuleRun *rule_run = execution->rule_run;
    MemoryAccess memory_access = r600_touch(address, bytes);
    const GArray *own = rule_run->source.memory_accesses;
    if (own->len && g_array_index(own, MemoryAccess, 0).spaces)
        memory_access.spaces = spaces_only(rule_run->arena, space);
    else
        rule_run_assume(rule_run,
                        "the rule's predicate picks the address space of its instruction");
    return memory_access;
}

static void run_alu(Execution *execution, const AluOp *op) {
    static const char *const SOURCES[] = {"src0", "src1", "src2"};
    RuleRun *rule_run = execution->rule_run;
    Term in[G_N_ELEMENTS(SOURCES)] = {t_const(rule_run->terms, DWORD_BITS, 0)};
    for (unsigned i = 0; i < MIN(op->arity, G_N_ELEMENTS(SOURCES)); i++)
        in[i] = dword(execution, SOURCES[i]);
    if (op->kind == ALU_VALUE) {
        give(execution, r600_compute(rule_run, execution->side, op, in, G_N_ELEMENTS(in), 0));
        return;
    }
    MemoryAccess memory_access = access_in(execution, SPACE_LOCAL, in[0], op->bytes);
    if (op->returns || !alu_overwrites(op)) {
        Term old = side_load(rule_run, execution->side, memory_access);
        in[0] = t_extend(old, DWORD_BITS, op->is_signed);
    }
    if (op->meaning)
        r600_store(execution->side, memory_access,
                   t_zext(r600_compute(rule_run, execution->side, op, in, G_N_ELEMENTS(in), 0),
                          8 * op->bytes));
    if (op->returns)
        give(execution, in[0]);
}

// `number` is what the rows that share a function differ in.
typedef struct Row {
    const char *name;
    void (*run)(Execution *execution, unsigned number);
    unsigned number;
    bool is_pseudo;
} Row;

static void move_constant(Execution *execution, G_GNUC_UNUSED unsigned number) {
    execution_needs(execution, 0, true);
    give(execution, t_zext(value_bits(input(execution, "imm")), DWORD_BITS));
}

static void move_modified(Execution *execution, unsigned negates) {
    give(execution,
         alu_modify(alu_op_named("MOV"), NULL, dword(execution, "src0"), !negates, negates));
}

static void dot(Execution *execution, G_GNUC_UNUSED unsigned number) {
    Term in[2 * CHANNELS];
    for (unsigned i = 0; i < 2 * CHANNELS; i++)
        in[i] = dword(execution,
                      arena_printf(execution->rule_run->arena, "src%u_%c", i % 2, "XYZW"[i / 2]));
    give(execution, r600_compute(execution->rule_run, execution->side, alu_op_named("DOT4"), in,
                                 2 * CHANNELS, 0));
}

static void extract_lane(Execution *execution, unsigned lanes) {
    Term vector = register_input(execution, "vec", lanes * DWORD_BITS),
         index = dword(execution, "index");
    Term lane = rule_run_arbitrary(execution->rule_run, DWORD_BITS);
    for (unsigned i = 0; i < lanes; i++)
        lane =
            t_ite(t_eq(index, t_like(index, i)), t_slice(vector, i * DWORD_BITS, DWORD_BITS), lane);
    give(execution, lane);
}

static void insert_lane(Execution *execution, unsigned lanes) {
    Term vector = register_input(execution, "vec", lanes * DWORD_BITS),
         index = dword(execution, "index");
    Term value = dword(execution, "value"), result = NULL;
    rule_run_doubt(execution->rule_run, t_ule(t_like(index, lanes), index),
                   "which register an index past the vector writes");
    for (unsigned i = 0; i < lanes; i++) {
        Term lane = t_ite(t_eq(index, t_like(index, i)), value,
                          t_slice(vector, i * DWORD_BITS, DWORD_BITS));
        result = result ? t_concat(lane, result) : lane;
    }
    give(execution, result);
}

static void fetch(Execution *execution, unsigned bytes) {
    Term address = dword(execution, execution->instruction->inputs[0].name);
    rule_run_assume(execution->rule_run,
                    "the rule's predicate picks the address space of its buffer");
    give(execution,
         t_zext(side_load(execution->rule_run, execution->side, r600_touch(address, bytes)),
                8 * MAX(bytes, DWORD)));
}

static void store(Execution *execution, unsigned bytes) {
    rule_run_assume(execution->rule_run,
                    "the lowering has made a global store's address an index of dwords");
    r600_store(execution->side,
               access_in(execution, SPACE_GLOBAL, dword(execution, "index_gpr"), bytes),
               register_input(execution, "rw_gpr", 8 * bytes));
}

static void store_masked(Execution *execution, G_GNUC_UNUSED unsigned number) {
    Term data = register_input(execution, "rw_gpr", MAX_WIDTH);
    r600_store_masked(execution->rule_run, execution->side, value_scalar(data, FORM_REGISTER),
                      dword(execution, "index_gpr"));
}

// The native backend's instructions state their buffer, their offset and their index.
static void fetch_from_buffer(Execution *execution, unsigned bytes) {
    static const unsigned SPACES[] = {[BUFFER_GLOBAL] = SPACE_GLOBAL,
                                      [BUFFER_CODE] = SPACE_CONSTANT,
                                      [BUFFER_ARGUMENTS] = SPACE_ARGUMENTS};
    Term buffer = value_bits(input(execution, "buffer"));
    Term offset = t_zext(value_bits(input(execution, "offset")), DWORD_BITS);
    if (!t_is_const(buffer) || !t_value(buffer) || t_value(buffer) >= G_N_ELEMENTS(SPACES)) {
        rule_run_refuse(execution->rule_run, "a fetch from a buffer that has no model");
        return;
    }
    for (unsigned i = 1; i < execution->instruction->input_count; i++)
        execution_needs(execution, i, true);
    execution_fits(execution, 1, t_ult(offset, t_like(offset, 1 << 16)));
    MemoryAccess memory_access = access_in(execution, SPACES[t_value(buffer)],
                                           t_add(dword(execution, "address"), offset), bytes);
    give(execution,
         t_zext(side_load(execution->rule_run, execution->side, memory_access), DWORD_BITS));
}

static void store_by_index(Execution *execution, unsigned is_masked) {
    Term index = dword(execution, "index"), data = dword(execution, "data");
    Term mask = is_masked ? dword(execution, "mask") : t_like(data, -1);
    for (unsigned i = 0; i < DWORD; i++) {
        MemoryAccess memory_access =
            access_in(execution, SPACE_GLOBAL, t_offset(t_mul(index, t_like(index, DWORD)), i), 1);
        Term cleared = t_slice(mask, 8 * i, 8), set = t_slice(data, 8 * i, 8);
        memory_access.when = t_not(t_is_zero(t_or(cleared, set)));
        memory_access.is_part = true;
        Term kept =
            t_and(side_load(execution->rule_run, execution->side, memory_access), t_not(cleared));
        memory_access.is_part = i > 0;
        r600_store(execution->side, memory_access, t_or(kept, set));
    }
}

// `code` is the opcode of a row of RAT_OPS.
static void update(Execution *execution, unsigned code) {
    RuleRun *rule_run = execution->rule_run;
    const RatOp *rat = rat_op_find(code);
    Term data = register_input(execution, "rw_gpr", MAX_WIDTH),
         index = dword(execution, "index_gpr");
    MemoryAccess memory_access = r600_touch(t_mul(index, t_like(index, DWORD)), DWORD);
    Term value = t_slice(data, 0, DWORD_BITS),
         last = t_slice(data, MAX_WIDTH - DWORD_BITS, DWORD_BITS);
    Term in[] = {side_load(rule_run, execution->side, memory_access),
                 rat->kind == RAT_COMPARE ? last : value, value};
    r600_store(execution->side, memory_access,
               r600_compute(rule_run, execution->side, alu_op_named(rat->update), in,
                            G_N_ELEMENTS(in), 0));
    give(execution, data);
}

static void sample(Execution *execution, G_GNUC_UNUSED unsigned number) {
    static const char *const SETTINGS[SAMPLE_SETTINGS] = {
        "srcx",       "srcy",         "srcz",         "srcw",         "offsetx",     "offsety",
        "offsetz",    "DST_SEL_X",    "DST_SEL_Y",    "DST_SEL_Z",    "DST_SEL_W",   "RESOURCE_ID",
        "SAMPLER_ID", "COORD_TYPE_X", "COORD_TYPE_Y", "COORD_TYPE_Z", "COORD_TYPE_W"};
    const NodeValue *settings[SAMPLE_SETTINGS];
    for (unsigned i = 0; i < SAMPLE_SETTINGS; i++)
        settings[i] = input(execution, SETTINGS[i]);
    execution->outputs[0] = r600_sample(execution->rule_run, execution->instruction->name,
                                        input(execution, "SRC_GPR"), settings);
}

static void export(Execution *execution, G_GNUC_UNUSED unsigned number) {
    static const char *const NAMES[] = {"gpr", "arraybase", "type", "sw_x", "sw_y", "sw_z", "sw_w"};
    const NodeValue *operands[G_N_ELEMENTS(NAMES)];
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        operands[i] = input(execution, NAMES[i]);
    r600_export(execution->rule_run, execution->side, operands);
}

// clang-format off
static const Row ROWS[] = {
    {"MOV_IMM_I32",         move_constant, 0, true},
    {"MOV_IMM_F32",         move_constant, 0, true},
    {"MOV_IMM_GLOBAL_ADDR", move_constant, 0, true},
    {"FABS_R600",           move_modified, false, true},
    {"FNEG_R600",           move_modified, true, true},
    {"DOT_4",               dot, 0, true},
    {"R600_EXTRACT_ELT_V2", extract_lane, 2, true},
    {"R600_EXTRACT_ELT_V4", extract_lane, 4, true},
    {"R600_INSERT_ELT_V2",  insert_lane, 2, true},
    {"R600_INSERT_ELT_V4",  insert_lane, 4, true},
    {.name = "VTX_READ_8",   fetch, 1},
    {.name = "VTX_READ_16",  fetch, 2},
    {.name = "VTX_READ_32",  fetch, 4},
    {.name = "VTX_READ_64",  fetch, 8},
    {.name = "VTX_READ_128", fetch, 16},
    {.name = "RAT_WRITE_CACHELESS_32",  store, 4},  {.name = "RAT_STORE_DWORD32",  store, 4},
    {.name = "RAT_WRITE_CACHELESS_64",  store, 8},  {.name = "RAT_STORE_DWORD64",  store, 8},
    {.name = "RAT_WRITE_CACHELESS_128", store, 16}, {.name = "RAT_STORE_DWORD128", store, 16},
    {.name = "RAT_MSKOR", store_masked},
    {.name = "RAT_ATOMIC_XCHG_INT_NORET",    update, 34},
    {.name = "RAT_ATOMIC_CMPXCHG_INT_NORET", update, 36},
    {.name = "RAT_ATOMIC_ADD_NORET",         update, 39},
    {.name = "RAT_ATOMIC_SUB_NORET",         update, 40},
    {.name = "RAT_ATOMIC_MIN_INT_NORET",     update, 42},
    {.name = "RAT_ATOMIC_MIN_UINT_NORET",    update, 43},
    {.name = "RAT_ATOMIC_MAX_INT_NORET",     update, 44},
    {.name = "RAT_ATOMIC_MAX_UINT_NORET",    update, 45},
    {.name = "RAT_ATOMIC_AND_NORET",         update, 46},
    {.name = "RAT_ATOMIC_OR_NORET",          update, 47},
    {.name = "RAT_ATOMIC_XOR_NORET",         update, 48},
    {.name = "FETCH_8",  fetch_from_buffer, 1},
    {.name = "FETCH_16", fetch_from_buffer, 2},
    {.name = "FETCH_32", fetch_from_buffer, 4},
    {.name = "STORE_RAW", store_by_index, false}, {.name = "MSKOR", store_by_index, true},
    {.name = "EG_ExportSwz", export}, {.name = "R600_ExportSwz", export},
};
// clang-format on

static const Row *row_of(const Instruction *instruction) {
    static const Row SAMPLE = {.run = sample};
    g_autofree char *name = base_name(instruction);
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++)
        if (g_str_equal(name, ROWS[i].name))
            return &ROWS[i];
    for (const TextureOp *op = TEXTURE_OPS; op->name; op++)
        if (g_str_equal(name, op->name) && op->kind == TEXTURE_SAMPLE)
            return &SAMPLE;
    return NULL;
}

static bool has_model(const Instruction *instruction) {
    return row_of(instruction) || alu_op_of(instruction);
}

static void run(Execution *execution) {
    const Instruction *instruction = execution->instruction;
    const Row *row = row_of(instruction);
    refuse_modifiers(execution);
    if (g_regex_match_simple("_r[67]00$|^R600_Export", instruction->name, 0, 0))
        rule_run_refuse(execution->rule_run, "the instructions of chips older than Evergreen");
    if (row && row->is_pseudo)
        rule_run_assume(execution->rule_run, "%s expands as its table says", instruction->name);
    if (row)
        row->run(execution, row->number);
    else
        run_alu(execution, alu_op_of(instruction));
}

static const char *witness_attributes(G_GNUC_UNUSED const RuleRun *rule_run,
                                      const GArray *conditions) {
    const char *attributes = "";
    FOR_EACH (CxxCheck, check, conditions) {
        if (g_str_equal(check->label, "isR600") || g_str_equal(check->label, "isR700"))
            return NULL;
        if (g_str_equal(check->label, "isCayman") || g_str_equal(check->label, "FMA"))
            attributes = " \"target-cpu\"=\"cayman\"";
    }
    return attributes;
}

// The kinds of chip that R600Subtarget tells apart.
static const struct Chip {
    unsigned generation, is_cayman, has_fma;
} CHIP_KINDS[] = {
    {GENERATION_R600, false, false},
    {GENERATION_R700, false, false},
    {GENERATION_EVERGREEN, false, false},
    {GENERATION_EVERGREEN, false, true},
    {GENERATION_NORTHERN_ISLANDS, false, false},
    {GENERATION_NORTHERN_ISLANDS, true, true},
};

static Term ask_subtarget(Terms *terms, const char *method) {
    bool asks_generation = g_str_equal(method, GENERATION_CALL),
         asks_fma = g_str_equal(method, "hasFMA()");
    if (!asks_generation && !asks_fma && !g_str_equal(method, "hasCaymanISA()"))
        return NULL;
    Term kind = t_var(terms, "kind of chip", 3, HINT_INTEGER), answer = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(CHIP_KINDS); i++) {
        const struct Chip *chip = &CHIP_KINDS[i];
        Term own = asks_generation ? t_const(terms, DWORD_BITS, chip->generation)
                                   : t_bool(terms, asks_fma ? chip->has_fma : chip->is_cayman);
        answer = answer ? t_ite(t_eq(kind, t_like(kind, i)), own, answer) : own;
    }
    return answer;
}

static const FixedRegister FIXED_REGISTERS[] = {
    {"ZERO", 0}, {"ONE_INT", 1}, {"ONE", FLOAT_ONE}, {"PRED_SEL_OFF", PREDICATE_OFF}, {0}};

const ProveTarget R600_PROVE_TARGET = {
    .name = "r600",
    .name_space = "R600",
    .main_file = "lib/Target/AMDGPU/R600.td",
    .booleans = BOOLEANS_ZERO_OR_NEGATIVE_ONE,
    .predicate_bits = DWORD_BITS,
    .fills_predicates = true,
    .nodes = R600_NODES,
    .complex_patterns = R600_COMPLEX_PATTERNS,
    .fixed_registers = FIXED_REGISTERS,
    .ask_subtarget = ask_subtarget,
    .has_model = has_model,
    .run = run,
    .triple = "r600--",
    .has_only_kernels = true,
    .attributes = witness_attributes,
};
