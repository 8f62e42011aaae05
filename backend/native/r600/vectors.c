// Fetches, stores and exports name one register for several values. Each such value is tied to the
// others and to a channel, or copied if it is tied already. An input is tied to where it arrives.
#include "backend/native/r600/r600.h"

static void tie(const Dag *d, Vector *vector, const InstOperand *operand, unsigned channel) {
    vector->members[channel] = operand->reg;
    *home_of(d, operand) = (Home){channel, vector};
}

static bool is_gathered(const Dag *d, const InstOperand *operands, const char *channels,
                        unsigned count, bool swizzles) {
    const Vector *vector = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (!is_virtual(&operands[i]))
            continue;
        const Home *home = home_of(d, &operands[i]);
        if (!home->vector || (vector && home->vector != vector) ||
            (!swizzles && "xyzw"[home->channel] != channels[i]))
            return false;
        vector = home->vector;
    }
    return true;
}

static void gather(Dag *d, Block *block, Inst *inst, InstOperand *operands, const char *channels,
                   unsigned count) {
    R600Encoding form = traits_of(inst)->form;
    bool writes = is_output(inst, operands);
    if (is_gathered(d, operands, channels, count,
                    !writes && (form == FORM_EXPORT || form == FORM_TEXTURE)))
        return;
    Vector *vector = ARENA_NEW(d->arena, Vector, 1);
    for (InstOperand *operand = operands; operand < operands + count; operand++) {
        if (!is_virtual(operand))
            continue;
        if (home_of(d, operand)->vector) {
            InstOperand copy = channel_new(d, false);
            LIST_ADD(d->arena, program_of(d)->homes, (Home){NO_CHANNEL, NULL});
            inst_insert(block, writes ? inst->next : inst,
                        INST(d, "MOV", writes ? *operand : copy, writes ? copy : *operand));
            *operand = copy;
        }
        tie(d, vector, operand, (channels[operand - operands] - 'x') & (CHANNELS - 1));
    }
}

// The copies from the inputs come before anything else.
static void tie_inputs(Dag *d) {
    Block *entry = d->blocks.items[0];
    Vector *inputs = ARENA_NEW(d->arena, Vector, program_of(d)->input_registers);
    EACH_INST (inst, entry) {
        if (inst->opcode != &COPY_OPCODE || is_virtual(&inst->operands[1]))
            continue;
        unsigned unit = inst->operands[1].reg;
        Vector *vector = &inputs[unit / CHANNELS];
        vector->number = unit / CHANNELS;
        vector->is_placed = true;
        tie(d, vector, &inst->operands[0], unit % CHANNELS);
        inst_remove(entry, inst);
    }
}

void r600_gather_vectors(Dag *d) {
    for (unsigned i = 0; i < d->virtuals.count; i++)
        LIST_ADD(d->arena, program_of(d)->homes, (Home){NO_CHANNEL, NULL});
    tie_inputs(d);
    const Opcode *mov = opcode_named(d, "MOV");
    LIST_EACH (block, d->blocks) {
        EACH_INST (inst, *block) {
            inst->opcode = inst->opcode == &COPY_OPCODE ? mov : inst->opcode;
            if (inst->opcode->output_count > 1)
                gather(d, *block, inst, inst->operands, "xyzw", inst->opcode->output_count);
            InstOperand *sources = sources_of(inst);
            for (const char *channels = traits_of(inst)->vectors; *channels;) {
                unsigned count = strcspn(channels, " ");
                gather(d, *block, inst, sources, channels, count);
                sources += count;
                channels += count + (channels[count] == ' ');
            }
        }
    }
}
