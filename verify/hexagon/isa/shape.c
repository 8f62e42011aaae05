#include "verify/hexagon/isa/shape.h"

#include "verify/hexagon/hvx/registers.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char *const control_names[32] = {
    "sa0",        "lc0",        "sa1",
    "lc1",        "p3:0",       "c5",
    "m0",         "m1",         "usr",
    "pc",         "ugp",        "gp",
    "cs0",        "cs1",        "upcyclelo",
    "upcyclehi",  "framelimit", "framekey",
    "pktcountlo", "pktcounthi", [30] = "utimerlo",
    "utimerhi",
};

unsigned slot_width(SlotKind kind) {
    if (slot_is_hvx(kind))
        return 0;
    if (kind == SLOT_PREDICATE)
        return 8;
    return kind == SLOT_PAIR || kind == SLOT_CONTROL_PAIR ? 64 : 32;
}

static const char *word_end(const char *text) {
    while (g_ascii_isalnum(*text) || *text == '_')
        text++;
    return text;
}

static const char *take_name(const char *start, const char *end, Slot *slot) {
    g_strlcpy(slot->name, start, MIN(sizeof slot->name, (size_t)(end - start) + 1));
    return end;
}

// Each reader returns the end of the operand at `text`, or NULL if there is none.

// "Rd", "Rss32", "Pu4", "Rx32in"
static const char *read_register_name(const char *text, Slot *slot) {
    if (!*text || !strchr("RNPCMVOQ", text[0]) || !g_ascii_islower(text[1]))
        return NULL;
    bool pair = text[1] == text[2];
    if (text[0] == 'P')
        slot->kind = SLOT_PREDICATE;
    else if (text[0] == 'Q')
        slot->kind = SLOT_VECTOR_PREDICATE;
    else if (text[0] == 'V' || text[0] == 'O')
        slot->kind = pair ? SLOT_VECTOR_PAIR : SLOT_VECTOR;
    else if (text[0] == 'C' || text[0] == 'M')
        slot->kind = pair ? SLOT_CONTROL_PAIR : SLOT_CONTROL;
    else
        slot->kind = pair ? SLOT_PAIR : SLOT_REGISTER;
    const char *end = word_end(text);
    take_name(text, strncmp(end - 2, "in", 2) == 0 ? end - 2 : end, slot);
    return end;
}

// "r5", "r1:0", "p2", "lc0", "c7:6"
static const char *read_register(const char *text, Slot *slot) {
    for (unsigned i = 0; i < G_N_ELEMENTS(control_names); i++) {
        const char *name = control_names[i];
        if (name && *name == *text && g_str_has_prefix(text, name) &&
            !g_ascii_isalnum(text[strlen(name)]) && !g_str_has_prefix(text, "c5:")) {
            *slot = (Slot){.kind = SLOT_CONTROL, .value = i};
            return text + strlen(name);
        }
    }
    if (!strchr("rpc", text[0]) || !g_ascii_isdigit(text[1]))
        return NULL;
    char *end;
    slot->value = strtoul(text + 1, &end, 10);
    bool pair = end[0] == ':' && g_ascii_isdigit(end[1]);
    if (pair)
        slot->value = strtoul(end + 1, &end, 10);
    if (text[0] == 'p')
        slot->kind = SLOT_PREDICATE;
    else if (text[0] == 'c')
        slot->kind = pair ? SLOT_CONTROL_PAIR : SLOT_CONTROL;
    else
        slot->kind = pair ? SLOT_PAIR : SLOT_REGISTER;
    return slot->value < (text[0] == 'p' ? 4 : 32) ? end : NULL;
}

// "v5", "v1:0", "v0:1", "q2", "vtmp"
static const char *read_hvx_register(const char *text, Slot *slot) {
    if (g_str_has_prefix(text, "vtmp.")) {
        *slot = (Slot){.kind = SLOT_VECTOR, .value = HVX_VTMP};
        return word_end(text);
    }
    if (!strchr("vq", text[0]) || !g_ascii_isdigit(text[1]))
        return NULL;
    char *end;
    slot->value = strtoul(text + 1, &end, 10);
    slot->kind = text[0] == 'q' ? SLOT_VECTOR_PREDICATE : SLOT_VECTOR;
    if (end[0] == ':' && g_ascii_isdigit(end[1])) {
        slot->kind = SLOT_VECTOR_PAIR;
        slot->value = strtoul(end + 1, &end, 10);
    }
    return slot->value < (text[0] == 'q' ? 4 : 32) && !g_ascii_isalpha(*end) ? end : NULL;
}

// "#-4", "##4096", "#$Ii", "#s11:2"
static const char *read_immediate(const char *text, Slot *slot) {
    text += strspn(text, "#");
    slot->kind = SLOT_IMMEDIATE;
    if (*text == '$')
        return take_name(text + 1, word_end(text + 1), slot);
    char *end;
    if (!g_ascii_isalpha(*text)) {
        slot->value = (uint32_t)strtoll(text, &end, 0);
        return end;
    }
    slot->bits = strtoul(take_name(text, text + 1, slot), &end, 10);
    if (end[0] == ':' && g_ascii_isdigit(end[1]))
        slot->scale = strtoul(end + 1, &end, 10);
    return end;
}

// "0x1000", "$Ii", "label"
static const char *read_label(const char *text, Slot *slot) {
    slot->kind = SLOT_LABEL;
    if (g_str_has_prefix(text, "0x")) {
        slot->value = (uint32_t)strtoull(text, NULL, 16);
        return word_end(text);
    }
    if (g_str_has_prefix(text, "$I") || g_str_has_prefix(text, "$dst"))
        return take_name(text + 1, word_end(text + 1), slot);
    return g_str_has_prefix(text, "label") ? take_name(text, word_end(text), slot) : NULL;
}

static const char *read_operand(const char *text, Slot *slot) {
    if (*text == '#')
        return read_immediate(text, slot);
    const char *end = read_label(text, slot);
    if (!end)
        end = read_register_name(text + (*text == '$'), slot);
    if (!end)
        end = read_hvx_register(text, slot);
    return end ? end : read_register(text, slot);
}

bool shape_read(const char *text, TextShape *shape) {
    shape->count = 0;
    size_t length = 0;
    for (const char *at = text; *at;) {
        if (g_ascii_isspace(*at)) {
            at++;
            continue;
        }
        Slot slot = {0};
        const char *end = read_operand(at, &slot);
        bool is_operand = end != NULL;
        if (!is_operand)
            end = MAX(word_end(at), at + 1);
        size_t size = is_operand ? 1 : (size_t)(end - at);
        if (length + size >= MAX_SHAPE || (is_operand && shape->count == MAX_SLOTS))
            return false;
        if (is_operand) {
            slot.is_new = g_str_has_prefix(end, ".new");
            slot.start = at - text;
            slot.end = end - text;
            shape->slots[shape->count++] = slot;
            shape->key[length] = (char)slot.kind;
        } else {
            memcpy(shape->key + length, at, size);
        }
        length += size;
        at = end;
    }
    shape->key[length] = '\0';
    return true;
}
