#include "verify/hexagon/runtime.h"

#include "verify/ir/library.h"
#include "verify/machine/layout.h"

// clang-format off
static const Routine ARITHMETIC[] = {
    {"__hexagon_divsi3", "sdiv", 32, 32}, {"__hexagon_udivsi3", "udiv", 32, 32},
    {"__hexagon_modsi3", "srem", 32, 32}, {"__hexagon_umodsi3", "urem", 32, 32},
    {"__hexagon_divdi3", "sdiv", 64, 64}, {"__hexagon_udivdi3", "udiv", 64, 64},
    {"__hexagon_moddi3", "srem", 64, 64}, {"__hexagon_umoddi3", "urem", 64, 64},
    {"__hexagon_adddf3", "fadd", 64, 64}, {"__hexagon_subdf3", "fsub", 64, 64},
    {"__hexagon_muldf3", "fmul", 64, 64}, {"__hexagon_divdf3", "fdiv", 64, 64},
    {"__hexagon_divsf3", "fdiv", 32, 32}, {"__hexagon_sqrtf", "sqrt", 32, 32},
    {"__hexagon_sqrtdf2", "sqrt", 64, 64},
    // The generic ones, which a backend falls back on.
    {"__addsf3", "fadd", 32, 32}, {"__subsf3", "fsub", 32, 32}, {"__mulsf3", "fmul", 32, 32},
    {0},
};

// These are less exact, and so may stand only for operations whose flags allow that.
static const Routine APPROXIMATE[] = {
    {"__hexagon_fast_adddf3", "fadd", 64, 64}, {"__hexagon_fast_subdf3", "fsub", 64, 64},
    {"__hexagon_fast_muldf3", "fmul", 64, 64}, {"__hexagon_fast_divdf3", "fdiv", 64, 64},
    {"__hexagon_fast_divsf3", "fdiv", 32, 32}, {"__hexagon_fast2_sqrtf", "sqrt", 32, 32},
    {"__hexagon_fast2_sqrtdf2", "sqrt", 64, 64},
    {0},
};
// clang-format on

// Its argument is private to the linker and the runtime. Ours points to the variable's distance
// from the routine, which is of no use to other code.
static const char TLS_ROUTINE[] = "__tls_get_addr";

static const char SIGNALLING_DOUBT[] =
    "the result turns on what a library routine makes of a signalling NaN";

typedef struct Block {
    const char *name;
    bool fills, may_overlap;
    // The length must be at least this, and a multiple of that.
    unsigned least, unit;
} Block;

static const Block BLOCKS[] = {
    {.name = "memcpy"},
    // It tests the alignment itself, and leaves pointers that lack it to memcpy.
    {.name = "__hexagon_memcpy_likely_aligned_min32bytes_mult8bytes", .least = 32, .unit = 8},
    {.name = "memmove", .may_overlap = true},
    {.name = "memset", .fills = true},
};

static const Block *find_block(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(BLOCKS); i++)
        if (g_str_equal(name, BLOCKS[i].name))
            return &BLOCKS[i];
    return NULL;
}

static bool find_arithmetic(const char *name, Routine *found) {
    const Routine *own = routine_find(ARITHMETIC, name);
    own = own ? own : routine_find(APPROXIMATE, name);
    if (own)
        *found = *own;
    return own || library_find(name, found);
}

// The routines that save r16 and up below the frame pointer, or restore them and pop the frame.
typedef struct Spill {
    unsigned last;
    bool restores, returns;
} Spill;

static bool find_spill(const char *name, Spill *spill) {
    static const struct {
        const char *prefix, *suffix;
        bool restores, returns;
    } FORMS[] = {
        {"__save_r16_through_r", "", false, false},
        {"__restore_r16_through_r", "_and_deallocframe", true, true},
        {"__restore_r16_through_r", "_and_deallocframe_before_tailcall", true, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        if (!g_str_has_prefix(name, FORMS[i].prefix))
            continue;
        char *rest = NULL;
        unsigned last = g_ascii_strtoull(name + strlen(FORMS[i].prefix), &rest, 10);
        *spill = (Spill){last, FORMS[i].restores, FORMS[i].returns};
        if (g_str_equal(rest, FORMS[i].suffix) && last % 2 && last >= 17 && last <= 27)
            return true;
    }
    return false;
}

bool hex_is_routine(const char *name) {
    Routine routine;
    Spill spill;
    unsigned width = 0;
    return g_str_equal(name, TLS_ROUTINE) || find_block(name) || find_spill(name, &spill) ||
           find_arithmetic(name, &routine) || pair_routine_find(name, &width);
}

bool hex_routine_restores(const char *name, HexRegister reg) {
    Spill spill;
    return find_spill(name, &spill) && spill.restores && reg >= 16 && reg <= spill.last;
}

static bool uses(const Function *function, const char *operation) {
    return g_hash_table_contains(function->operations, operation_find(operation));
}

bool hex_routine_serves(const char *name, const Function *function) {
    Routine routine;
    unsigned width = 0;
    const PairRoutine *pair = pair_routine_find(name, &width);
    if (pair)
        return uses(function, pair->operations[0]) || uses(function, pair->operations[1]);
    return !find_arithmetic(name, &routine) || uses(function, routine.operation);
}

static void load_pair(Cpu *cpu, Term address, HexRegister low) {
    Term pair = cpu->bus.load(&cpu->bus, t_bool(cpu->bus.terms, true), address, 8);
    cpu->registers[low] = t_slice(pair, 0, 32);
    cpu->registers[low + 1] = t_slice(pair, 32, 32);
}

static Term run_spill(Cpu *cpu, Spill spill) {
    Term *r = cpu->registers, frame = r[HEX_FP], link = r[HEX_LR];
    for (unsigned low = 16; low < spill.last; low += 2) {
        Term address = t_offset(frame, -4 * (int64_t)(low - 14));
        if (spill.restores)
            load_pair(cpu, address, low);
        else
            cpu->bus.store(&cpu->bus, t_bool(cpu->bus.terms, true), address,
                           t_concat(r[low + 1], r[low]));
    }
    if (spill.restores) {
        load_pair(cpu, frame, HEX_FP);
        r[HEX_LR] = t_xor(r[HEX_LR], r[HEX_FRAMEKEY]);
        r[HEX_SP] = t_offset(frame, 8);
    }
    return spill.returns ? r[HEX_LR] : link;
}

static void run_block(Cpu *cpu, const Block *block) {
    Term *r = cpu->registers, to = r[0], from = r[1], length = r[2];
    if (block->unit)
        cpu->bus.fault(&cpu->bus,
                       t_or(t_ult(length, t_like(length, block->least)),
                            t_not(is_aligned(length, block->unit))),
                       arena_printf(terms_arena(cpu->bus.terms),
                                    "a call to %s with a length under %u or not a multiple of %u",
                                    block->name, block->least, block->unit));
    if (block->fills)
        cpu->fill(cpu, to, length, t_slice(from, 0, 8));
    else
        cpu->copy(cpu, to, length, from, block->may_overlap);
    abi_clobber(cpu);
    r[0] = to;
}

static void find_thread_data(Cpu *cpu, const Symbol *routine) {
    Term distance = cpu->bus.load(&cpu->bus, t_bool(cpu->bus.terms, true), cpu->registers[0], 4);
    abi_clobber(cpu);
    cpu->registers[0] = t_add(distance, t_moved(cpu->bus.terms, routine->region, routine->address));
}

// C says neither which of two zeros fmin gives, nor what it makes of a signalling NaN. That is of
// no account where the call can stand only for llvm.minnum, which says no more.
static Term loosen_extreme(Cpu *cpu, const Function *function, const Routine *routine,
                           const Term *in, Term result) {
    static const char *const LOOSE[] = {"minnum", "maxnum", NULL};
    static const char *const STRICT[] = {"minimum", "maximum", "minimumnum", "maximumnum"};
    if (!function || !g_strv_contains(LOOSE, routine->operation))
        return result;
    bool matters = !uses(function, routine->operation);
    for (size_t i = 0; i < G_N_ELEMENTS(STRICT); i++)
        matters |= uses(function, STRICT[i]);
    if (!matters)
        return result;
    Term zeros = t_and(t_feq(in[0], in[1]), t_ne(in[0], in[1]));
    if (t_is_true(zeros))
        cpu->doubt = "the result turns on which of two zeros a library routine gives";
    Term other = cpu->bus.unknown(&cpu->bus, routine->name, t_width(result));
    result = t_ite(t_and(zeros, t_sign(other)), t_fneg(result), result);
    return t_ite(t_or(float_is_signalling(in[0]), float_is_signalling(in[1])), other, result);
}

// The exact result stands for the routine's if every operation that it may be called for allows an
// approximation.
static Term approximate(Cpu *cpu, const Function *function, const Routine *routine, Term exact) {
    if (!function || !routine_find(APPROXIMATE, routine->name))
        return exact;
    bool any_allows = false, all_allow = true;
    GHashTableIter at;
    g_hash_table_iter_init(&at, function->nodes);
    for (void *value = NULL; g_hash_table_iter_next(&at, NULL, &value);) {
        const Node *node = value;
        if (!node->operation || !(node->operation->domain & TO_FLOAT))
            continue;
        any_allows |= node->flags & FLAG_RELAXED;
        all_allow &=
            node->flags & FLAG_RELAXED || !g_str_equal(node->operation->name, routine->operation);
    }
    if (any_allows && all_allow && uses(function, routine->operation))
        return exact;
    if (any_allows)
        cpu->doubt = "an approximate routine may stand for an operation that must be exact";
    return cpu->bus.unknown(&cpu->bus, routine->name, t_width(exact));
}

static void run_arithmetic(Cpu *cpu, Convention *convention, const Function *function,
                           const Routine *routine) {
    const Operation *operation = operation_find(routine->operation);
    unsigned width = routine->operand_width,
             widths[] = {width, operation->takes_exponent ? C_INT_BITS : width, width};
    const Signature *signature =
        abi_routine_signature(convention, operation->arity, widths, routine->result_width);
    Term always = t_bool(cpu->bus.terms, true), hidden = cpu->registers[0];
    Chooser closed = {0};
    Arith arith = {.chooser = &closed, .width = routine->result_width};
    for (unsigned i = 0; i < operation->arity; i++)
        arith.in[i] =
            abi_read(cpu, always, &signature->arguments[i], signature->arguments[i].shape, NULL)[0];
    Term result = loosen_extreme(cpu, function, routine, arith.in, arith_apply(&arith, operation));
    result = approximate(cpu, function, routine, result);
    for (unsigned i = 0;
         operation->domain == FLOAT_TO_FLOAT && i < operation_float_operands(operation); i++)
        if (t_is_true(float_is_signalling(arith.in[i])))
            cpu->doubt = SIGNALLING_DOUBT;
    if (operation_divides(operation))
        cpu->bus.fault(&cpu->bus, t_is_zero(arith.in[1]),
                       "a division by zero in the runtime library");
    result =
        t_ite(arith.poison, cpu->bus.unknown(&cpu->bus, routine->name, t_width(result)), result);
    abi_clobber(cpu);
    abi_write(cpu, always, &signature->result, &result, hidden);
}

static void run_pair(Cpu *cpu, Convention *convention, const PairRoutine *routine, unsigned width) {
    unsigned count = 3 - routine->returns_first;
    const Signature *signature =
        abi_routine_signature(convention, count, (unsigned[]){width, POINTER_WIDTH, POINTER_WIDTH},
                              routine->returns_first ? width : 0);
    Term always = t_bool(cpu->bus.terms, true), in[MAX_ROUTINE_OPERANDS] = {0}, results[2];
    for (unsigned i = 0; i < count; i++)
        in[i] =
            abi_read(cpu, always, &signature->arguments[i], signature->arguments[i].shape, NULL)[0];
    for (unsigned i = 0; i < 2; i++) {
        Arith arith = {.chooser = &(Chooser){0}, .in = {in[0]}, .width = C_INT_BITS};
        results[i] = arith_apply(&arith, operation_find(routine->operations[i]));
        if (i >= routine->returns_first)
            cpu->bus.store(&cpu->bus, always, in[i + 1 - routine->returns_first], results[i]);
    }
    if (t_is_true(float_is_signalling(in[0])))
        cpu->doubt = SIGNALLING_DOUBT;
    abi_clobber(cpu);
    abi_write(cpu, always, &signature->result, results, NULL);
}

Term hex_run_routine(Cpu *cpu, Convention *convention, const Function *function, const char *name) {
    Term link = cpu->registers[HEX_LR];
    Routine routine;
    Spill spill;
    if (find_spill(name, &spill))
        return run_spill(cpu, spill);
    cpu->bus.assume(&cpu->bus,
                    "the runtime's and the C library's routines do what they are named for");
    unsigned width = 0;
    const PairRoutine *pair = pair_routine_find(name, &width);
    if (pair)
        run_pair(cpu, convention, pair, width);
    else if (find_arithmetic(name, &routine))
        run_arithmetic(cpu, convention, function, &routine);
    else if (g_str_equal(name, TLS_ROUTINE))
        find_thread_data(cpu, image_symbol(convention->program->image, name));
    else
        run_block(cpu, find_block(name));
    return link;
}
