// Inline assembly. Each operand gets a physical register of its own here, as a call's would, so the
// text is final before registers are allocated.
#include "backend/native/hexagon/hexagon.h"

typedef struct Constraint {
    const char *code; // without its =, & and *
    bool is_output, is_indirect;
    Mode mode;
    DagValue *value; // of an input
    unsigned reg, width;
    const char *text; // of an immediate or a memory operand
} Constraint;

typedef struct Statement {
    Translator *t;
    LIST(Constraint) operands;
    Implicit implicit;
    uint64_t taken;
} Statement;

// Of "{r7}", "{r1:0}", "{d0}" for the same pair, or "{p0}". False for any other.
static bool read_register(const char *code, unsigned *reg, unsigned *width) {
    char *end;
    if (code[0] != '{' || !strchr("rRpPdD", code[1]) || !code[1] || !g_ascii_isdigit(code[2]))
        return false;
    unsigned long number = strtoul(code + 2, &end, 10);
    bool is_predicate = g_ascii_tolower(code[1]) == 'p';
    bool is_pair = g_ascii_tolower(code[1]) == 'd';
    number = is_pair ? 2 * MIN(number, (unsigned long)P0) + 1 : number;
    *width = is_pair || *end == ':' ? 2 : 1;
    *reg = number + 1 - *width + (is_predicate ? P0 : 0);
    return number + 1 >= *width && number < (is_predicate ? Q0 - P0 : P0);
}

static void read_constraints(Statement *s, LLVMValueRef call) {
    Translator *t = s->t;
    size_t length = 0;
    const char *all = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
    char **codes = arena_own(t->d->arena, g_strsplit(all, ",", -1), (GDestroyNotify)g_strfreev);
    const Member *output = form_of(t, LLVMTypeOf(call))->members.items;
    for (unsigned argument = 0; *codes; codes++) {
        Constraint c = {*codes + strspn(*codes, "=&*%~"), **codes == '=',
                        .is_indirect = strchr(*codes, '*')};
        bool is_named = read_register(c.code, &c.reg, &c.width);
        uint64_t units = is_named ? low_bits(c.width) << c.reg : 0;
        c.width = is_named ? c.width : 0;
        s->taken |= units;
        if (**codes == '~') {
            t->d->needs_frame |= g_str_equal(c.code, "{lr}") || units & UNIT(LR);
            bool is_hvx = c.code[0] == '{' && c.code[1] && strchr("vVwWqQ", c.code[1]);
            s->implicit.writes |= is_hvx ? HVX_UNITS : units;
            continue;
        }
        if (c.is_output && !c.is_indirect) {
            c.mode = output->is_vector ? 0 : output->lane;
            output++;
        } else {
            const TypeParts *form = form_of(t, LLVMTypeOf(LLVMGetOperand(call, argument)));
            c.value = form->count == 1 ? operand_scalar(t, call, argument) : NULL;
            c.mode = c.value ? c.value->mode : 0;
            argument++;
        }
        if (!c.mode || mode_bits(c.mode) > I64)
            compilation_decline(t->c,
                                "an inline assembly operand that is no scalar of up to 64 bits");
        LIST_ADD(t->d->arena, s->operands, c);
    }
}

static void choose_register(Statement *s, Constraint *c) {
    for (c->reg = 0; c->reg < R28 && s->taken >> c->reg & low_bits(c->width);)
        c->reg += c->width;
    if (c->reg >= R28)
        compilation_decline(s->t->c, "inline assembly that needs more registers than there are");
    s->taken |= low_bits(c->width) << c->reg;
}

static void place_operand(Statement *s, Constraint *c) {
    Dag *d = s->t->d;
    unsigned width = mode_bits(c->mode) > I32 ? 2 : 1;
    const DagValue *v = c->value;
    if (g_ascii_isdigit(*c->code)) {
        c->reg = s->operands.items[strtoul(c->code, NULL, 10)].reg;
        c->width = s->operands.items[strtoul(c->code, NULL, 10)].width;
    } else if (c->width) {
        c->width = c->reg % 2 || c->reg >= R28 ? c->width : width;
    } else if (!c->is_indirect && strpbrk(c->code, "ins") && *c->code != '{' && v &&
               (is_constant(v) || v->op == OP_SYMBOL)) {
        c->text =
            arena_printf(d->arena, "%s%s%" G_GINT64_FORMAT, is_constant(v) ? "" : v->symbol->name,
                         is_constant(v) ? "" : "+", v->number);
        return;
    } else if (*c->code != '{' && strchr(c->code, c->is_indirect ? 'm' : 'r')) {
        c->width = width;
        choose_register(s, c);
        c->text = c->is_indirect ? arena_printf(d->arena, "r%u", c->reg) : NULL;
    }
    if (c->width != width || (c->reg > R28 && c->reg < P0) || (c->reg >= P0 && c->mode != I1))
        compilation_decline(d->c, "the inline assembly constraint `%s` on this operand", c->code);
    *(c->value ? &s->implicit.reads : &s->implicit.writes) |= low_bits(c->width) << c->reg;
}

// Operands are written $0, ${0}, or ${0:H} and ${0:L} for the halves of a pair. ${:uid} is a
// number that no other statement has.
static const char *substitute(Statement *s, const char *text) {
    Dag *d = s->t->d;
    GString *out = g_string_new(NULL);
    const char *problem = NULL;
    static const char UNIQUE[] = "${:uid}";
    unsigned number = strstr(text, UNIQUE) ? d->c->label_count++ : 0;
    while (*text && !problem) {
        if (g_str_has_prefix(text, UNIQUE)) {
            g_string_append_printf(out, "%u", number);
            text += strlen(UNIQUE);
            continue;
        }
        if (*text != '$' || text[1] == '$') {
            g_string_append_c(out, *text);
            text += 1 + (*text == '$');
            continue;
        }
        bool is_braced = text[1] == '{';
        char *end;
        unsigned long index = strtoul(text + 1 + is_braced, &end, 10);
        char half = is_braced && end[0] == ':' && end[1] ? end[1] : 0;
        const Constraint *c = index < s->operands.count ? &s->operands.items[index] : NULL;
        end += half ? 2 : 0;
        if (!c || !g_ascii_isdigit(text[1 + is_braced]) || (is_braced && *end != '}') ||
            (half && (!strchr("HL", half) || c->width != 2)))
            problem = text;
        else if (c->text)
            g_string_append(out, c->text);
        else
            hexagon_print_register(out, c->reg + (half == 'H'), half ? 1 : c->width);
        text = end + is_braced;
    }
    const char *result = arena_own(d->arena, g_string_free(out, false), g_free);
    if (problem)
        compilation_decline(d->c, "`%.8s` in inline assembly", problem);
    return result;
}

static Mode register_mode(const Constraint *c) {
    return c->reg >= P0 ? I1 : c->width * I32;
}

Datum hexagon_lower_assembly(Translator *t, LLVMValueRef call) {
    Dag *d = t->d;
    Statement s = {.t = t};
    size_t length = 0;
    t->c->has_inline_assembly = true;
    read_constraints(&s, call);
    LIST_EACH (c, s.operands)
        place_operand(&s, c);
    s.implicit.text = substitute(&s, LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length));
    LIST_EACH (c, s.operands)
        if (c->value && c->width)
            c->value = resized(d, OP_ZERO_EXTEND, register_mode(c), as_integer(d, c->value));
    LIST_EACH (c, s.operands)
        if (c->value && c->width)
            set_register(d, c->reg, c->value);
    named_effect(d, "ASSEMBLY", arena_copy(d->arena, &s.implicit, sizeof s.implicit));
    Datum result = datum_new(d, form_of(t, LLVMTypeOf(call))->count);
    DagValue **next = result.at;
    LIST_EACH (c, s.operands)
        if (!c->value)
            *next++ = bitcast(d, c->mode,
                              resized(d, OP_ANY_EXTEND, mode_bits(c->mode),
                                      get_register(d, register_mode(c), c->reg)));
    return result;
}
