// The text is assembled with registers of our own choice, so nothing is taken from the backend's.
#include "verify/hexagon/inline/assembly.h"

#include "verify/hexagon/inline/assembler.h"
#include "verify/hexagon/inline/intrinsic.h"
#include "verify/hexagon/inline/marks.h"
#include "verify/hexagon/inline/opaque.h"
#include "verify/hexagon/inline/shared_memory.h"
#include "verify/hexagon/isa/instruction.h"

enum { MAX_INPUTS = MAX_FRAGMENT_SOURCES / 2 };

// A node's detail.
typedef struct Assembled {
    Fragment fragment;
    Assembly assembly;
    Registers *places;          // by operand; of one in memory, the register that holds its address
    unsigned *inputs, *outputs; // the operand of each of the fragment's
    GPtrArray *packets;
} Assembled;

static void execute(const Fragment *fragment, const Term *inputs, Term *outputs, HexBus *bus) {
    const Assembled *own = (const Assembled *)fragment;
    Term registers[HEX_REGISTER_COUNT] = {0};
    for (HexRegister reg = 0; reg < HEX_REGISTER_COUNT; reg++)
        registers[reg] = bus->unknown(bus, hex_register_name(reg), hex_register_width(reg));
    for (unsigned i = 0; i < fragment->input_count; i++)
        registers_write(registers, own->places[own->inputs[i]], inputs[i], bus);
    for (guint i = 0; i < own->packets->len; i++)
        hex_execute(own->packets->pdata[i], registers, bus);
    for (unsigned i = 0; i < fragment->output_count; i++)
        outputs[i] = t_slice(registers_read(registers, own->places[own->outputs[i]]), 0,
                             own->assembly.operands[own->outputs[i]].width);
}

static Value run_assembled(Run *run, const Node *node) {
    const Assembled *own = node->detail;
    const Fragment *fragment = &own->fragment;
    Lane inputs[MAX_INPUTS], *outputs = ARENA_NEW(run->arena, Lane, fragment->output_count);
    for (unsigned i = 0; i < fragment->input_count; i++) {
        inputs[i] = value_of(run, fragment->inputs[i].value).lanes[0];
        pointer_escapes(run, inputs[i]);
    }
    fragment_run(fragment, run, node, inputs, outputs);
    Value result = value_new(run->terms, node->shape);
    for (unsigned i = 0; i < fragment->output_count; i++)
        operand_deliver(run, node, &own->assembly.operands[own->outputs[i]], 0, outputs[i], result);
    return node->shape->count ? result : no_value(node);
}

static void mark_registers(bool *set, Registers which) {
    for (unsigned i = 0; i < which.count; i++)
        set[which.first + i] = true;
}

static void find_named_registers(const Assembly *assembly, bool *taken) {
    memcpy(taken, assembly->clobbers, sizeof assembly->clobbers);
    for (unsigned i = 0; i < assembly->count; i++)
        mark_registers(taken, assembly->operands[i].named);
    g_auto(GStrv) words = g_regex_split_simple("[^\\w:]+|:(?!\\d)", assembly->text, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++)
        mark_registers(taken, registers_parse(*word));
}

static Registers take_registers(bool *taken, const AsmOperand *operand) {
    unsigned count = operand->kind == OPERAND_REGISTER && operand->width > 32 ? 2 : 1;
    HexRegister first = operand->is_modifier ? HEX_M0 : HEX_R0,
                end = operand->is_modifier ? HEX_M1 + 1 : HEX_SP;
    for (HexRegister reg = first; reg + count <= end; reg += count) {
        if (!taken[reg] && !taken[reg + count - 1]) {
            mark_registers(taken, (Registers){reg, count});
            return (Registers){reg, count};
        }
    }
    return (Registers){0};
}

static bool place_operands(Assembled *own, Arena *arena) {
    const Assembly *assembly = &own->assembly;
    Fragment *fragment = &own->fragment;
    own->places = ARENA_NEW(arena, Registers, assembly->count);
    own->inputs = ARENA_NEW(arena, unsigned, assembly->count);
    own->outputs = ARENA_NEW(arena, unsigned, assembly->count);
    bool taken[ASM_REGISTER_COUNT];
    find_named_registers(assembly, taken);
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        bool is_result = operand->is_output && operand->kind != OPERAND_MEMORY;
        if (operand->kind == OPERAND_IMMEDIATE || (!operand->is_mentioned && !is_result))
            continue;
        if (operand->kind != OPERAND_REGISTER &&
            !(operand->kind == OPERAND_MEMORY && operand->is_indirect))
            return false;
        own->places[i] = operand->tied >= 0     ? own->places[operand->tied]
                         : operand->named.count ? operand->named
                                                : take_registers(taken, operand);
        unsigned width = operand->kind == OPERAND_MEMORY ? POINTER_WIDTH : operand->width;
        if (width > own->places[i].count * hex_register_width(own->places[i].first) ||
            fragment->input_count == MAX_INPUTS)
            return false;
        if (is_result) {
            own->outputs[fragment->output_count++] = i;
        } else {
            own->inputs[fragment->input_count] = i;
            fragment->inputs[fragment->input_count++] =
                (struct FragmentInput){width, operand->argument};
        }
    }
    return true;
}

static bool spell_operand(void *context, unsigned index, char modifier, GString *text) {
    const Assembled *own = context;
    if (index >= own->assembly.count || own->assembly.operands[index].has_choice)
        return false;
    const AsmOperand *operand = &own->assembly.operands[index];
    if (operand->kind == OPERAND_IMMEDIATE) {
        uint64_t value = LLVMConstIntGetSExtValue(operand->argument);
        g_string_append_printf(text, "%" PRId64, (int64_t)(modifier == 'n' ? -value : value));
        // Nothing says whether a backend prints `i1 true` as 1 or as -1.
        return (!modifier || strchr("cn", modifier)) && !(operand->width == 1 && value);
    }
    Registers place = own->places[index];
    if (place.count == 2 && !modifier)
        g_string_append_printf(text, "r%u:%u", place.first + 1, place.first);
    else
        g_string_append(text,
                        hex_register_name(place.first + (place.count == 2 && modifier == 'H')));
    return !modifier || strchr("HL", modifier);
}

// What a run on the model would hide, or what would depend on where the code lies.
static bool can_run(const HexPacket *packet) {
    bool can = packet->status == PACKET_OK && !packet->has_hvx && !packet->ends_loop[0] &&
               !packet->ends_loop[1];
    for (unsigned i = 0; can && i < packet->count; i++) {
        const HexInstruction *instruction = packet->instructions[i];
        can = !instruction_branch(instruction) && !has_unseen_effect(instruction->meaning) &&
              !g_regex_match_simple("loop|\\b(pc|c9)", instruction->text, 0, 0);
    }
    return can;
}

static void release_decoder(void *decoder) {
    hex_decoder_free(decoder);
}

static bool assemble(Assembled *own, Arena *arena) {
    own->packets = arena_pointers(arena);
    g_autofree char *text = assembly_expand(own->assembly.text, spell_operand, own);
    if (!text || !*g_strstrip(text))
        return text;
    g_autoptr(GBytes) code = hex_assemble(text);
    if (!code)
        return false;
    HexDecoder *decoder = arena_own(
        arena, hex_decoder_new(HEX_ASSEMBLER_CPU, HEX_ASSEMBLER_FEATURES), release_decoder);
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(code, &size);
    for (uint32_t at = 0; at < size;) {
        const HexPacket *packet = hex_decode(decoder, arena, bytes + at, size - at, at);
        if (!can_run(packet))
            return false;
        g_ptr_array_add(own->packets, (void *)packet);
        at += packet->size;
    }
    return true;
}

static void find_uses(const HexPacket *packet, bool *reads, bool *writes) {
    for (unsigned i = 0; i < packet->count; i++) {
        const HexInstruction *instruction = packet->instructions[i];
        Place places[MAX_WRITES];
        for (unsigned k = instruction_writes(instruction, places); k-- > 0;)
            writes[MIN(places[k], HEX_REGISTER_COUNT)] = true;
        for (unsigned k = 0; k < instruction->meaning->operand_count; k++) {
            SlotKind kind = instruction->meaning->operands[k]->kind;
            if (!instruction->meaning->reads[k] || kind == SLOT_IMMEDIATE)
                continue;
            for (unsigned n = instruction_parts(instruction, PLACE_OPERAND + k, places); n-- > 0;)
                reads[MIN(places[n], HEX_REGISTER_COUNT)] = true;
        }
    }
}

static bool touches(const bool *set, Registers which) {
    return which.count && (set[which.first] || set[which.first + which.count - 1]);
}

// Whether a backend may give the two one register, though we gave them two.
static bool may_share(const Assembled *own, unsigned output, unsigned input) {
    const AsmOperand *written = &own->assembly.operands[output],
                     *read = &own->assembly.operands[input];
    return !written->is_early_clobber && read->tied != (int)output &&
           !(written->named.count && read->named.count);
}

// It writes only its outputs and clobbers, and no output while an input may still be in it.
static bool keeps_to_registers(const Assembled *own) {
    const Fragment *fragment = &own->fragment;
    bool allowed[HEX_REGISTER_COUNT + 1] = {0}, written[HEX_REGISTER_COUNT + 1] = {0};
    memcpy(allowed, own->assembly.clobbers, HEX_REGISTER_COUNT * sizeof *allowed);
    for (unsigned i = 0; i < fragment->output_count; i++)
        mark_registers(allowed, own->places[own->outputs[i]]);
    for (guint p = 0; p < own->packets->len; p++) {
        bool reads[HEX_REGISTER_COUNT + 1] = {0}, writes[HEX_REGISTER_COUNT + 1] = {0};
        find_uses(own->packets->pdata[p], reads, writes);
        for (unsigned i = 0; i < fragment->output_count; i++)
            for (unsigned k = 0; k < fragment->input_count; k++)
                if (touches(written, own->places[own->outputs[i]]) &&
                    touches(reads, own->places[own->inputs[k]]) &&
                    may_share(own, own->outputs[i], own->inputs[k]))
                    return false;
        for (unsigned reg = 0; reg <= HEX_REGISTER_COUNT; reg++) {
            if (writes[reg] && (!allowed[reg] || register_is_reserved(reg)))
                return false;
            written[reg] |= writes[reg];
        }
    }
    return true;
}

static bool keeps_to_memory(const Assembled *own) {
    FOR_EACH (FragmentAccess, access, own->fragment.accesses) {
        bool is_declared = own->assembly.clobbers_memory;
        for (unsigned i = 0; i < own->fragment.input_count; i++) {
            const AsmOperand *operand = &own->assembly.operands[own->inputs[i]];
            is_declared |= operand->kind == OPERAND_MEMORY && access->address.sources >> i & 1 &&
                           (operand->is_output || !access->writes);
        }
        if (!is_declared)
            return false;
    }
    return true;
}

static bool fits_model(Assembled *own, Arena *arena) {
    return !own->assembly.label_count && place_operands(own, arena) && assemble(own, arena) &&
           keeps_to_registers(own) && fragment_analyse(&own->fragment, arena) &&
           keeps_to_memory(own);
}

void assembly_decode(Function *function, Node *node) {
    Arena *arena = function->arena;
    Assembly assembly = assembly_read(arena, function->program, node->value);
    if (opaque_decode(function, node, &assembly))
        return;
    Assembled *own = ARENA_NEW(arena, Assembled, 1);
    *own = (Assembled){.fragment.execute = execute, .assembly = assembly};
    node->handler = run_assembled;
    node->detail = own;
    if (!fits_model(own, arena))
        node->problem = "inline assembly";
}

// An instruction that writes no register, such as a barrier, is there for something else.
static bool only_computes(const Assembled *own) {
    bool does = !own->fragment.accesses->len;
    for (guint p = 0; p < own->packets->len; p++) {
        const HexPacket *packet = own->packets->pdata[p];
        for (unsigned i = 0; i < packet->count; i++) {
            Place places[MAX_WRITES];
            does &= instruction_writes(packet->instructions[i], places) ||
                    g_str_equal(packet->instructions[i]->meaning->syntax, "nop");
        }
    }
    return does;
}

bool assembly_needs_marks(Program *program, LLVMValueRef function) {
    g_autoptr(Arena) arena = arena_new();
    unsigned barriers = 0, accessors = 0, either = 0;
    for (LLVMValueRef value = NULL; (value = instruction_after(function, value));) {
        bool is_barrier = false, accesses = accesses_shared_memory(arena, program, value);
        if (is_assembly(value)) {
            Assembled own = {.fragment.execute = execute,
                             .assembly = assembly_read(arena, program, value)};
            if (mark_read(own.assembly.text, &(unsigned){0}) || !fits_model(&own, arena))
                continue;
            if (own.assembly.has_side_effects && !only_computes(&own))
                return true;
            is_barrier = own.assembly.clobbers_memory;
            accesses = own.fragment.accesses->len;
            for (unsigned i = 0; i < own.assembly.count; i++)
                accesses |= own.assembly.operands[i].is_indirect &&
                            pointer_is_shared(arena, program, own.assembly.operands[i].argument);
        }
        barriers += is_barrier;
        accessors += accesses;
        either += is_barrier || accesses;
    }
    // No barrier can be out of order with its own accesses.
    return barriers && accessors && either > 1;
}
