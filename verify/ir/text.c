#include "verify/ir/text.h"

#include "support/error.h"
#include "verify/term/ieee.h"

#include <math.h>

void number_explain(GString *text, Term bits, bool is_float) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    unsigned width = t_width(bits);
    if (width == 1 || width > 64)
        return;
    if (is_float) {
        double value = float_decode(t_value(bits), width);
        const char *format = width == 64 ? "%.17g" : "%.9g";
        g_string_append_printf(
            text, " (%s)",
            isnan(value) ? "NaN" : g_ascii_formatd(digits, sizeof digits, format, value));
    } else {
        g_string_append_printf(text, " (%" G_GINT64_FORMAT ")",
                               (gint64)bits_signed(t_value(bits), width));
    }
}

static void append_lane(GString *text, const Field *field, Lane lane, bool explains) {
    if (field && t_is_true(lane.poison)) {
        g_string_append(text, "poison");
        return;
    }
    BitsText hex = bits_hex(t_value(lane.bits), t_width(lane.bits));
    // A mask of poison bits blanks the digits that it covers.
    for (unsigned digit = 0, count = strlen(hex.text) - 2; !field && digit < count; digit++)
        if (t_value(lane.poison) >> (4 * digit) & 0xf)
            hex.text[2 + count - 1 - digit] = '?';
    g_string_append(text, hex.text);
    if (explains && field && (field->is_float || (!field->is_vector && !field->is_pointer)))
        number_explain(text, lane.bits, field->is_float);
}

char *value_text(Arena *arena, const Shape *shape, const Lane *lanes, bool explains) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (!shape)
        append_lane(text, NULL, lanes[0], explains);
    for (unsigned i = 0; shape && i < shape->field_count; i++) {
        const Field *field = &shape->fields[i];
        g_string_append_printf(text, "%s%s", i ? ", " : "", field->is_vector ? "<" : "");
        for (unsigned lane = 0; lane < field->count; lane++) {
            g_string_append(text, lane ? ", " : "");
            append_lane(text, field, lanes[field->first + lane], explains);
        }
        g_string_append(text, field->is_vector ? ">" : "");
    }
    return arena_printf(arena, shape && type_member_count(shape->type) ? "{%s}" : "%s", text->str);
}

char *bits_text(Arena *arena, const Shape *shape, const Term *lanes, bool explains) {
    unsigned count = shape ? shape->count : 1;
    Lane *plain = ARENA_NEW(arena, Lane, count);
    for (unsigned i = 0; i < count; i++)
        plain[i] = lane_of(lanes[i]);
    return value_text(arena, shape, plain, explains);
}

static bool is_hexadecimal(const char *word) {
    return g_ascii_strncasecmp(word, "0x", 2) == 0;
}

static bool parse_integer(const char *word, unsigned width, Bits *bits) {
    bool negative = *word == '-';
    word += negative;
    unsigned base = is_hexadecimal(word) ? 16 : 10;
    word += base == 16 ? 2 : 0;
    Bits value = 0, most = negative ? (Bits)1 << (width - 1) : bits_mask(width);
    for (const char *at = word; *at; at++) {
        unsigned digit = g_ascii_xdigit_value(*at);
        if (digit >= base || digit > most || value > (most - digit) / base)
            return false;
        value = value * base + digit;
    }
    *bits = (negative ? -value : value) & bits_mask(width);
    return *word;
}

static bool parse_lane(const char *word, const Field *field, Bits *bits) {
    if (field->width == 1 && (g_str_equal(word, "true") || g_str_equal(word, "false")))
        word = *word == 't' ? "1" : "0";
    if (!field->is_float || is_hexadecimal(word))
        return parse_integer(word, field->width, bits);
    char *end = NULL;
    double number = g_ascii_strtod(word, &end);
    *bits = float_encode(number, field->width);
    if (isnan(number))
        *bits = bits_mask(field->width - 1) & ~bits_mask(float_fraction_bits(field->width) - 1);
    return !*end;
}

static bool parse_whole_vector(const char *word, const Field *field, Bits *lanes) {
    Bits whole = 0;
    if (field->count * field->width > MAX_WIDTH ||
        !parse_integer(word, field->count * field->width, &whole))
        return false;
    for (unsigned i = 0, low = 0; i < field->count && low < MAX_WIDTH; i++, low += field->width)
        lanes[i] = whole >> low & bits_mask(field->width);
    return true;
}

bool value_parse(const char *text, const Shape *shape, Bits *lanes, GError **error) {
    g_auto(GStrv) pieces = g_strsplit_set(text, "<>{}[], ", -1);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char **piece = pieces; *piece; piece++)
        if (**piece)
            g_ptr_array_add(words, *piece);
    bool is_valid = words->len == shape->count;
    for (unsigned i = 0; is_valid && i < shape->field_count; i++) {
        const Field *field = &shape->fields[i];
        for (unsigned lane = field->first; is_valid && lane < field->first + field->count; lane++)
            is_valid = parse_lane(words->pdata[lane], field, &lanes[lane]);
    }
    if (words->len == 1 && shape->count > 1 && shape->field_count == 1)
        is_valid = parse_whole_vector(words->pdata[0], shape->fields, lanes);
    if (is_valid)
        return true;
    char *type = LLVMPrintTypeToString(shape->type);
    fail(error, "'%s' is not a value of type %s", text, type);
    LLVMDisposeMessage(type);
    return false;
}
