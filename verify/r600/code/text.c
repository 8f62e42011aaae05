// A program as a person reads it. The syntax is near llc's, with the fields that llc leaves out.
#include "verify/r600/code/decoder.h"

static const char SELECTS[] = "XYZW01?_";

static void append_register(GString *text, unsigned number, bool is_relative, unsigned channel) {
    g_string_append_printf(text, is_relative ? "T[%u+AR].%c" : "T%u.%c", number, SELECTS[channel]);
}

static void append_swizzled(GString *text, unsigned number, const unsigned *selects) {
    g_string_append_printf(text, "T%u.", number);
    for (unsigned i = 0; i < CHANNELS; i++)
        g_string_append_c(text, SELECTS[selects[i]]);
}

static void append_source(GString *text, const Group *group, const AluSource *source) {
    static const char *const INLINE[] = {"0", "1.0", "1", "-1", "0.5"};
    unsigned select = source->select;
    g_string_append_printf(text, "%s%s", source->negates ? "-" : "",
                           source->is_absolute ? "|" : "");
    if (select < REGISTERS)
        append_register(text, select, source->is_relative, source->channel);
    else if (source_is_cached(select))
        g_string_append_printf(text, "KC%u[%u].%c", (select - SOURCE_CACHE) / CACHE_ENTRIES,
                               select % CACHE_ENTRIES, SELECTS[source->channel]);
    else if (select >= SOURCE_ZERO && select < SOURCE_LITERAL)
        g_string_append(text, INLINE[select - SOURCE_ZERO]);
    else if (select == SOURCE_LITERAL)
        g_string_append_printf(text, "0x%x", group->literals[source->channel]);
    else if (select == SOURCE_PV)
        g_string_append_printf(text, "PV.%c", SELECTS[source->channel]);
    else if (select == SOURCE_PS || select == SOURCE_QUEUE)
        g_string_append(text, select == SOURCE_PS ? "PS" : "OQAP");
    else if (source_is_hardware_id(select))
        g_string_append(text, select == SOURCE_ENGINE ? "SE_ID" : "HW_WAVE_ID");
    else
        g_string_append_printf(text, "source%u", select);
    g_string_append(text, source->is_absolute ? "|" : "");
}

static void append_flag(GString *text, bool is_set, const char *name) {
    if (is_set)
        g_string_append_printf(text, " %s", name);
}

static void append_alu(GString *text, const Group *group, const Alu *alu) {
    static const char *const SCALES[] = {"", "*2", "*4", "/2"};
    static const char *const VECTOR_SWIZZLES[] = {"",        "VEC_021", "VEC_120", "VEC_102",
                                                  "VEC_201", "VEC_210", "VEC_?",   "VEC_?"};
    static const char *const TRANS_SWIZZLES[] = {"",      "SCL_122", "SCL_212", "SCL_221",
                                                 "SCL_?", "SCL_?",   "SCL_?",   "SCL_?"};
    g_string_append_printf(text, "%s%c: ", alu == group->items ? "{ " : "  ", "xyzwt"[alu->slot]);
    if (alu->op)
        g_string_append(text, alu->op->name);
    else
        g_string_append_printf(text, "OP_0x%x", alu->code);
    g_string_append_c(text, ' ');
    if (alu->writes)
        append_register(text, alu->target, alu->is_relative, alu->channel);
    else
        g_string_append(text, alu->op && alu->op->returns ? "OQAP" : "_");
    for (unsigned i = 0; i < alu->arity; i++) {
        g_string_append(text, ", ");
        append_source(text, group, &alu->sources[i]);
    }
    append_flag(text, alu->scale, SCALES[alu->scale]);
    append_flag(text, alu->clamps, "CLAMP");
    append_flag(text, alu->updates_mask, "UPDATE_MASK");
    append_flag(text, alu->updates_predicate, "UPDATE_PRED");
    append_flag(text, alu->predicate, alu->predicate == PREDICATE_ONE ? "IF_PRED" : "IF_NOT_PRED");
    append_flag(text, alu->bank_swizzle,
                (alu->slot == SLOT_TRANS ? TRANS_SWIZZLES : VECTOR_SWIZZLES)[alu->bank_swizzle]);
    append_flag(text, alu == group->items + group->count - 1, "}");
}

static void append_fetch(GString *text, const Fetch *fetch) {
    const Sampling *sampling = &fetch->sampling;
    if (!fetch->format && !sampling->op) {
        g_string_append_printf(text, "FETCH_0x%x", fetch->code);
        return;
    }
    g_string_append_printf(text, "%s ", fetch->format ? fetch->format->name : sampling->op->name);
    append_swizzled(text, fetch->target, fetch->to);
    g_string_append(text, ", ");
    if (fetch->format) {
        append_register(text, fetch->source, false, fetch->from[0]);
        g_string_append_printf(text, ", %u, #%u", fetch->offset, fetch->buffer);
        append_flag(text, fetch->is_signed && !fetch->format->is_constant, "SIGNED");
        return;
    }
    append_swizzled(text, fetch->source, fetch->from);
    g_string_append_printf(text, " RID:%u SID:%u CT:", sampling->resource, sampling->sampler);
    for (unsigned i = 0; i < CHANNELS; i++)
        g_string_append_c(text, sampling->normalised >> i & 1 ? 'N' : 'U');
    for (unsigned i = 0; i < G_N_ELEMENTS(sampling->offsets); i++)
        if (sampling->offsets[i])
            g_string_append_printf(text, " O%c:%d", SELECTS[i],
                                   (int)bits_signed(sampling->offsets[i], OFFSET_BITS));
}

static void append_masked(GString *text, const Control *control) {
    unsigned selects[CHANNELS];
    for (unsigned i = 0; i < CHANNELS; i++)
        selects[i] = control->mask >> i & 1 ? i : SELECT_MASKED;
    append_swizzled(text, control->source, selects);
}

static void append_operands(GString *text, const Control *control) {
    static const char *const EXPORTS[] = {"PIXEL", "POSITION", "PARAMETER", "?"};
    switch (control->kind) {
    case CONTROL_ALU:
    case CONTROL_FETCH:
        g_string_append_printf(text, " @%u COUNT:%u", control->target, control->length);
        for (const CacheLock *lock = control->caches; lock < control->caches + CONSTANT_CACHES;
             lock++)
            if (lock->count)
                g_string_append_printf(text, " KC%td[CB%u:%u-%u]", lock - control->caches,
                                       lock->bank, lock->first, lock->first + lock->count);
        break;
    case CONTROL_EXPORT:
        g_string_append_printf(text, " %s %u, ", EXPORTS[control->type], control->base);
        append_swizzled(text, control->source, control->swizzle);
        break;
    case CONTROL_STREAM:
        g_string_append_printf(text, " %u, ", control->base);
        append_masked(text, control);
        break;
    case CONTROL_RAT:
        g_string_append_printf(text, " %s ", control->rat ? control->rat->name : "?");
        append_masked(text, control);
        g_string_append_printf(text, ", T%u.X", control->index);
        if (control->base)
            g_string_append_printf(text, " RAT:%u", control->base);
        append_flag(text, control->is_acknowledged, "ACK");
        break;
    case CONTROL_NOP:
    case CONTROL_WAIT:
    case CONTROL_END:
        break;
    default:
        g_string_append_printf(text, " @%u", control->target);
        if (control->pops)
            g_string_append_printf(text, " POP:%u", control->pops);
    }
}

static void add_line(GArray *lines, Arena *arena, unsigned address, GString *text) {
    Line line = {address, arena_printf(arena, "%s", text->str)};
    g_array_append_val(lines, line);
    g_string_truncate(text, 0);
}

static int by_address(const void *a, const void *b) {
    return (int)((const Line *)a)->address - (int)((const Line *)b)->address;
}

GArray *microcode_lines(const Microcode *code, Arena *arena) {
    GArray *lines = arena_array(arena, sizeof(Line));
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned at = 0; at < code->controls->len; at++) {
        const Control *control = control_at(code, at);
        if (control->op) {
            g_string_append(text, control->op->name);
            append_operands(text, control);
        } else {
            g_string_append_printf(text, "CF_0x%x", control->code);
        }
        append_flag(text, control->ends_program && !is_cayman(code), "END_OF_PROGRAM");
        add_line(lines, arena, at, text);
        for (unsigned n = 0; control->groups && n < control->groups->len; n++) {
            const Group *group = &g_array_index(control->groups, Group, n);
            for (unsigned i = 0; i < group->count; i++) {
                append_alu(text, group, &group->items[i]);
                add_line(lines, arena, group->address + i, text);
            }
        }
        for (unsigned n = 0; control->fetches && n < control->fetches->len; n++) {
            const Fetch *fetch = &g_array_index(control->fetches, Fetch, n);
            append_fetch(g_string_append(text, "  "), fetch);
            add_line(lines, arena, fetch->address, text);
        }
    }
    g_array_sort(lines, by_address);
    return lines;
}
