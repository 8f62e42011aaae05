// A register that the compiler never uses is a global variable, and is compared at each call and at
// the return. Any other holds what the compiler has left there, so a read of it may give any value
// that the machine code has in it between the same two calls.
#include "verify/hexagon/named_registers.h"

#include "verify/hexagon/dialect.h"
#include "verify/hexagon/inline/constraints.h"
#include "verify/hexagon/isa/instruction.h"
#include "verify/hexagon/runtime.h"

enum { WORD = 32, INDEX_WIDTH = 8, MASK_BITS = 64 };
// A reserved register's slots: the value last written, and the epoch of that.
enum { SLOT_WRITTEN_IN = PLANE_COUNT, REGISTER_SLOTS };

// Each is watched as if it were a register, with a number after the others'.
static const struct Counter {
    const char *intrinsic, *pair;
} COUNTERS[] = {{"llvm.readcyclecounter", "= c15:14"}, {"llvm.readsteadycounter", "= c31:30"}};
G_STATIC_ASSERT(HEX_REGISTER_COUNT + G_N_ELEMENTS(COUNTERS) <= MASK_BITS);

// One register, or a pair.
typedef struct Named {
    HexRegister first;
    unsigned count; // 0 if the name has no model
} Named;

static bool calls(LLVMValueRef value, const char *prefix) {
    return LLVMIsACallInst(value) &&
           g_str_has_prefix(value_name(LLVMGetCalledValue(value)), prefix);
}

static bool is_write(LLVMValueRef value) {
    return calls(value, "llvm.write_register");
}

static bool is_read(LLVMValueRef value) {
    return calls(value, "llvm.read_register") || calls(value, "llvm.read_volatile_register");
}

// The number of the counter that `value` reads, or 0.
static unsigned counter_of(LLVMValueRef value) {
    for (unsigned i = 0; i < G_N_ELEMENTS(COUNTERS); i++)
        if (calls(value, COUNTERS[i].intrinsic))
            return HEX_REGISTER_COUNT + i;
    return 0;
}

static char *name_in(LLVMValueRef call) {
    unsigned length = 0;
    LLVMValueRef holder = LLVMGetOperand(call, 0);
    LLVMValueRef text =
        LLVMIsAMDNode(holder) && LLVMGetNumOperands(holder) ? LLVMGetOperand(holder, 0) : NULL;
    const char *name = text ? LLVMGetMDString(text, &length) : NULL;
    return g_strndup(name ? name : "", length);
}

static Named named_by(LLVMValueRef call) {
    static const char *const ALIASES[HEX_REGISTER_COUNT] = {
        [HEX_SP] = "sp", [HEX_FP] = "fp", [HEX_LR] = "lr"};
    g_autofree char *name = name_in(call);
    LLVMTypeRef type = LLVMTypeOf(is_write(call) ? LLVMGetOperand(call, 1) : call);
    unsigned width = LLVMGetTypeKind(type) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    for (HexRegister reg = 0; reg <= HEX_FRAMEKEY; reg++) {
        g_autofree char *pair = g_strdup_printf("r%u:%u", reg + 1, reg);
        if (width == WORD && reg != HEX_USR &&
            (g_str_equal(name, hex_register_name(reg)) || g_strcmp0(name, ALIASES[reg]) == 0))
            return (Named){reg, 1};
        if (width == 2 * WORD && reg < HEX_LR && reg % 2 == 0 && g_str_equal(name, pair))
            return (Named){reg, 2};
    }
    return (Named){0};
}

// The last mention of a feature decides.
static bool is_left_alone(const Function *function, HexRegister reg) {
    g_autofree char *feature = g_strdup_printf("reserved-r%u", reg);
    g_auto(GStrv) features = g_strsplit(hex_convention_of(function)->features, ",", -1);
    bool is_reserved = reg == HEX_UGP;
    for (char **at = features; *at; at++)
        if (**at && g_str_equal(*at + 1, feature))
            is_reserved = **at == '+';
    return is_reserved;
}

// It is reserved, and the function names it.
static bool has_slots(const Function *function, HexRegister reg) {
    return reg < MASK_BITS && function->reserved_registers >> reg & 1;
}

static bool may_write(const Code *code, HexRegister reg) {
    bool may = false;
    for (guint p = 0; p < code->packets->len; p++) {
        const HexPacket *packet = code->packets->pdata[p];
        for (unsigned i = 0; packet->status == PACKET_OK && i < packet->count; i++) {
            Place places[MAX_WRITES];
            for (unsigned k = instruction_writes(packet->instructions[i], places); k-- > 0;)
                may |= places[k] == reg;
        }
    }
    const Reference *first = NULL;
    for (unsigned i =
             image_references_in(code->image, code->start, code->end - code->start, &first);
         i-- > 0;) {
        const Symbol *symbol = image_symbol_at(code->image, first[i].value);
        may |= symbol && hex_routine_restores(symbol->name, reg);
    }
    return may;
}

// One that the function does not name is still shared with its caller and its callees. Code that
// never writes it needs no check, and no invariant in its loops.
static bool is_written_unnamed(const TracedCpu *traced, HexRegister reg) {
    const Function *function = traced->trace->source->setting.function;
    return reg < HEX_SP && abi_is_preserved(reg) && !has_slots(function, reg) &&
           strstr(hex_convention_of(function)->features, "+reserved-r") &&
           is_left_alone(function, reg) && may_write(traced->code, reg);
}

bool named_is_reserved(const TracedCpu *traced, HexRegister reg) {
    return has_slots(traced->trace->source->setting.function, reg) ||
           is_written_unnamed(traced, reg);
}

static bool is_watched(const Function *function, unsigned reg) {
    return function->watched_registers >> reg & 1;
}

// The write of the same register just before `read`, or NULL.
static LLVMValueRef write_before(LLVMValueRef read) {
    LLVMValueRef write = LLVMGetPreviousInstruction(read);
    if (!write || !is_write(write))
        return NULL;
    Named written = named_by(write), wanted = named_by(read);
    return written.first == wanted.first && written.count == wanted.count ? write : NULL;
}

void named_find(Function *function) {
    for (LLVMValueRef value = NULL; (value = instruction_after(function->value, value));) {
        Named named = is_read(value) || is_write(value) ? named_by(value) : (Named){0};
        if (counter_of(value))
            function->watched_registers |= (uint64_t)1 << counter_of(value);
        for (HexRegister reg = named.first; reg < named.first + named.count; reg++) {
            if (is_left_alone(function, reg))
                function->reserved_registers |= (uint64_t)1 << reg;
            else if (is_read(value) && !write_before(value))
                function->watched_registers |= (uint64_t)1 << reg;
        }
    }
    function->own_slot_count = REGISTER_SLOTS * __builtin_popcountll(function->reserved_registers);
    function->names_frame |= is_watched(function, HEX_SP) || is_watched(function, HEX_FP);
}

static unsigned slot_of(const Function *function, HexRegister reg) {
    uint64_t below = function->reserved_registers & (((uint64_t)1 << reg) - 1);
    return function->own_slot + REGISTER_SLOTS * __builtin_popcountll(below);
}

static const char *input_name(Terms *terms, HexRegister reg, unsigned epoch) {
    return epoch
               ? arena_printf(terms_arena(terms), "%s after call %u", hex_register_name(reg), epoch)
               : hex_register_name(reg);
}

// What the caller, or the last callee, has left in it.
static Term input_of(Terms *terms, HexRegister reg, unsigned epoch) {
    return t_var(terms, input_name(terms, reg, epoch), hex_register_width(reg), HINT_NOISE);
}

// No callee changes the thread pointer.
static Lane reserved_value(const Function *function, const Term *slots, HexRegister reg,
                           unsigned epoch) {
    slots += slot_of(function, reg);
    Lane written = {slots[PLANE_BITS], slots[PLANE_POISON], slots[PLANE_ORIGIN]};
    if (reg == HEX_UGP)
        return written;
    Term is_current = t_eq(slots[SLOT_WRITTEN_IN], t_like(written.bits, epoch));
    return lane_ite(is_current, written, lane_of(input_of(t_owner(written.bits), reg, epoch)));
}

static void set_reserved(Run *run, HexRegister reg, Lane lane) {
    Term *slots = run->path->slots + slot_of(run->function, reg);
    slots[PLANE_BITS] = lane.bits;
    slots[PLANE_POISON] = lane.poison;
    slots[PLANE_ORIGIN] = lane.origin;
    slots[SLOT_WRITTEN_IN] = t_like(lane.bits, run->path->calls);
}

void named_enter(Run *run) {
    const Image *image = run->program->image;
    for (HexRegister reg = 0; reg <= HEX_UGP; reg++)
        if (has_slots(run->function, reg))
            set_reserved(run, reg,
                         lane_of(reg == HEX_UGP ? t_moved(run->terms, image->thread_region,
                                                          image->thread_pointer)
                                                : input_of(run->terms, reg, 0)));
}

// Any that the machine code was seen to hold, of which number `likeliest` is tried first.
static Term held_value(Run *run, unsigned reg, unsigned likeliest, Term otherwise) {
    const GArray *holdings = run->setting->holdings;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; holdings && i < holdings->len; i++) {
        const Holding *holding = &g_array_index(holdings, Holding, i);
        if (holding->reg == reg && holding->epoch == run->path->calls)
            g_ptr_array_add(values, (void *)holding->value);
    }
    if (!holdings || !values->len || holdings->len == MAX_HOLDINGS)
        run->behaviour->inexact = "not all that a register holds could be followed";
    Term value = values->len ? values->pdata[0] : otherwise;
    Term index = choose(&run->behaviour->chooser, t_bool(run->terms, values->len > 1),
                        t_const(run->terms, INDEX_WIDTH, likeliest));
    for (guint i = 1; i < values->len; i++)
        value = t_ite(t_eq(index, t_like(index, i)), values->pdata[i], value);
    return value;
}

// The frame is mostly set up before anything is read.
static Lane watched_value(Run *run, HexRegister reg) {
    bool is_of_frame = reg == HEX_SP || reg == HEX_FP;
    Lane lane = lane_of(t_zext(
        held_value(run, reg, is_of_frame, input_of(run->terms, reg, run->path->calls)), WORD));
    lane.origin = t_like(lane.bits, is_of_frame ? ORIGIN_ANY : 0);
    return lane;
}

static Value run_counter(Run *run, const Node *node) {
    return scalar_value(
        run, node,
        lane_of(held_value(run, counter_of(node->value), 1, t_const(run->terms, 2 * WORD, 0))));
}

static Lane word_of(Lane lane, unsigned index) {
    return (Lane){t_slice(lane.bits, WORD * index, WORD), lane.poison,
                  t_slice(lane.origin, WORD * index, WORD)};
}

static Lane read_word(Run *run, const Node *node, HexRegister reg, unsigned index) {
    if (has_slots(run->function, reg)) {
        if (reg != HEX_UGP)
            note_given_register(run, input_name(run->terms, reg, run->path->calls),
                                input_of(run->terms, reg, run->path->calls));
        return reserved_value(run->function, run->path->slots, reg, run->path->calls);
    }
    LLVMValueRef write = write_before(node->value);
    if (!write)
        return watched_value(run, reg);
    Lane lane = word_of(value_of(run, LLVMGetOperand(write, 1)).lanes[0], index);
    lane.bits = t_zext(t_zext(lane.bits, hex_register_width(reg)), WORD);
    return lane;
}

static void refuse_beside_events(Run *run) {
    note_condition(
        run, run->behaviour->gaps,
        t_bool(run->terms, run->function->has_inline_events && run->function->reserved_registers),
        "a reserved register beside an instruction that has no model");
}

static Value run_read(Run *run, const Node *node) {
    refuse_beside_events(run);
    Named named = named_by(node->value);
    Lane low = read_word(run, node, named.first, 0);
    if (named.count == 1)
        return scalar_value(run, node, low);
    Lane high = read_word(run, node, named.first + 1, 1);
    return scalar_value(run, node,
                        (Lane){t_concat(high.bits, low.bits), t_or(high.poison, low.poison),
                               t_concat(high.origin, low.origin)});
}

static Value run_write(Run *run, const Node *node) {
    refuse_beside_events(run);
    Named named = named_by(node->value);
    Lane lane = scalar_operand(run, node, 1);
    for (unsigned i = 0; i < named.count; i++)
        if (has_slots(run->function, named.first + i))
            set_reserved(run, named.first + i, word_of(lane, i));
    return no_value(node);
}

static bool has_thread_locals(const Function *function) {
    for (LLVMValueRef global = LLVMGetFirstGlobal(function->program->module); global;
         global = LLVMGetNextGlobal(global))
        if (LLVMIsThreadLocal(global) && LLVMGetFirstUse(global))
            return true;
    return false;
}

// Whether the code that the compiler makes counts on what it holds.
static bool is_relied_on(const Function *function, HexRegister reg) {
    return (reg >= HEX_SP && reg <= HEX_LR) || reg == HEX_GP || reg == HEX_FRAMELIMIT ||
           reg == HEX_FRAMEKEY || (reg == HEX_UGP && has_thread_locals(function));
}

bool named_decode(Function *function, Node *node, G_GNUC_UNUSED const char *name) {
    if (counter_of(node->value)) {
        node->handler = run_counter;
        function_omit(function, "when a counter is read, between two calls");
        return true;
    }
    bool writes = is_write(node->value);
    if (!writes && !is_read(node->value))
        return false;
    node->handler = writes ? run_write : run_read;
    Named named = named_by(node->value);
    g_autofree char *text = name_in(node->value);
    if (!named.count)
        node->problem = arena_printf(function->arena, "the register %.20s by its name", text);
    LLVMValueRef next = LLVMGetNextInstruction(node->value);
    for (HexRegister reg = named.first; reg < named.first + named.count; reg++) {
        if (writes && is_relied_on(function, reg))
            node->problem = arena_printf(function->arena, "a write to %s by its name", text);
        else if (has_slots(function, reg) && function_has_assembly(function->value, ""))
            node->problem = "a reserved register beside inline assembly";
        else if (writes && !has_slots(function, reg) && !(is_read(next) && write_before(next)))
            function_omit(function, "a write to a named register that the compiler may use");
    }
    return true;
}

void named_compare(TracedCpu *traced, const Event *event, Term when) {
    Trace *trace = traced->trace;
    const Function *function = trace->source->setting.function;
    for (HexRegister reg = 0; reg <= HEX_UGP; reg++) {
        if (!named_is_reserved(traced, reg))
            continue;
        // Assembly may write it on purpose, and what is checked like a call would seem to.
        if (!has_slots(function, reg) &&
            (function->has_inline_events || function_has_assembly(function->value, ""))) {
            trace_gap(trace, when, "a write to a reserved register beside inline assembly");
            continue;
        }
        Lane expected = has_slots(function, reg)
                            ? reserved_value(function, event->state, reg, event->epoch)
                            : lane_of(input_of(trace->terms, reg, event->epoch));
        trace_compare(trace, (Violation){.when = when,
                                         .clause = CLAUSE_REGISTER,
                                         .what = arena_printf(trace->arena, "%s, which is reserved",
                                                              hex_register_name(reg)),
                                         .expected = &expected,
                                         .actual = &traced->cpu.registers[reg],
                                         .event = event});
    }
}

void named_finish_call(TracedCpu *traced) {
    const Trace *trace = traced->trace;
    for (HexRegister reg = 0; reg < HEX_SP; reg++)
        if (named_is_reserved(traced, reg))
            traced->cpu.registers[reg] = input_of(trace->terms, reg, trace->path->calls);
}

static void note_holding(Trace *trace, unsigned reg, Term value) {
    if (t_has_choice(value))
        return;
    if (!trace->holdings)
        trace->holdings = arena_array(trace->arena, sizeof(Holding));
    g_array_append_val(trace->holdings, ((Holding){reg, trace->path->calls, value}));
}

void named_watch(TracedCpu *traced) {
    const Function *function = traced->trace->source->setting.function;
    for (HexRegister reg = 0; function->watched_registers && reg < HEX_REGISTER_COUNT; reg++)
        if (is_watched(function, reg))
            note_holding(traced->trace, reg, traced->cpu.registers[reg]);
}

void named_watch_counters(TracedCpu *traced, const HexPacket *packet) {
    Trace *trace = traced->trace;
    const Term *r = traced->cpu.registers;
    for (unsigned k = 0; k < G_N_ELEMENTS(COUNTERS); k++) {
        if (!is_watched(trace->source->setting.function, HEX_REGISTER_COUNT + k))
            continue;
        // The LangRef lets a backend that lacks the counter give zero.
        note_holding(trace, HEX_REGISTER_COUNT + k, t_const(trace->terms, 2 * WORD, 0));
        for (unsigned i = 0; i < packet->count; i++) {
            const HexInstruction *instruction = packet->instructions[i];
            Place parts[MAX_PARTS];
            if (g_str_has_suffix(instruction->text, COUNTERS[k].pair) &&
                instruction_parts(instruction, PLACE_OPERAND, parts) == 2)
                note_holding(trace, HEX_REGISTER_COUNT + k, t_concat(r[parts[1]], r[parts[0]]));
        }
    }
}
