#include "verify/hexagon/inline/constraints.h"

#include "verify/ir/attributes.h"

enum { MAX_OPERAND_BITS = 64 };

Registers registers_parse(const char *name) {
    // Each file of registers that has pairs, and LLVM's letter for those.
    static const struct {
        char letter, pair_letter;
        unsigned first, count;
    } FILES[] = {{'r', 'd', HEX_R0, HEX_P0 - HEX_R0},
                 {'v', 'w', HEX_REGISTER_COUNT + HVX_V0, HVX_VTMP - HVX_V0},
                 {'q', 0, HEX_REGISTER_COUNT + HVX_Q0, HVX_REGISTER_COUNT - HVX_Q0}};
    for (HexRegister reg = HEX_P0; reg < HEX_REGISTER_COUNT; reg++)
        if (g_ascii_strcasecmp(name, hex_register_name(reg)) == 0)
            return (Registers){reg, 1};
    if (!*name || !g_ascii_isdigit(name[1]))
        return (Registers){0};
    char *end = NULL, letter = g_ascii_tolower(*name);
    uint64_t high = g_ascii_strtoull(name + 1, &end, 10);
    uint64_t low = *end == ':' ? g_ascii_strtoull(end + 1, &end, 10) : high;
    for (size_t i = 0; i < G_N_ELEMENTS(FILES) && !*end; i++) {
        bool is_pair = FILES[i].pair_letter && low % 2 == 0 && high == low + 1;
        if (letter == FILES[i].letter && high < FILES[i].count && (low == high || is_pair))
            return (Registers){FILES[i].first + low, 1 + is_pair};
        if (letter == FILES[i].pair_letter && low == high && low < FILES[i].count / 2)
            return (Registers){FILES[i].first + 2 * low, 2};
    }
    return (Registers){0};
}

Term registers_read(const Term *file, Registers which) {
    return which.count == 1 ? file[which.first]
                            : t_concat(file[which.first + 1], file[which.first]);
}

void registers_write(Term *file, Registers which, Term value, HexBus *bus) {
    unsigned each = hex_register_width(which.first), width = each * which.count;
    if (t_width(value) < width)
        value =
            t_concat(bus->unknown(bus, "the rest of an operand", width - t_width(value)), value);
    for (unsigned i = 0; i < which.count; i++)
        file[which.first + i] = t_slice(value, i * each, each);
}

bool register_is_reserved(unsigned reg) {
    return reg == HEX_SP || reg == HEX_FP || reg == HEX_USR || reg == HEX_UGP || reg == HEX_GP ||
           reg == HEX_FRAMELIMIT || reg == HEX_FRAMEKEY;
}

char *assembly_expand(const char *text, Speller spell, void *context) {
    g_autoptr(GString) expanded = g_string_new(NULL);
    for (const char *dollar; (dollar = strchr(text, '$'));) {
        g_string_append_len(expanded, text, dollar - text);
        bool has_braces = dollar[1] == '{';
        char *end = (char *)dollar + 1 + has_braces, modifier = 0;
        bool is_operand = g_ascii_isdigit(*end);
        unsigned operand = is_operand ? strtoul(end, &end, 10) : UINT_MAX;
        if (has_braces && *end == ':') {
            modifier = end[1];
            end += strcspn(end, "}");
        }
        if (!spell(context, operand, modifier, expanded))
            return NULL;
        text = end + (*end && (has_braces || !is_operand));
    }
    return g_string_free(g_string_append(g_steal_pointer(&expanded), text), false);
}

static bool note_mention(void *context, unsigned operand, G_GNUC_UNUSED char modifier,
                         G_GNUC_UNUSED GString *text) {
    Assembly *assembly = context;
    if (operand < assembly->count)
        assembly->operands[operand].is_mentioned = true;
    return true;
}

static void read_clobber(Assembly *assembly, const char *code) {
    g_autofree char *name = g_strndup(code + 1, MAX(strlen(code), 2) - 2);
    assembly->clobbers_memory |= g_str_equal(name, "memory");
    Registers which = registers_parse(name);
    for (unsigned i = 0; i < which.count; i++)
        assembly->clobbers[which.first + i] = true;
}

static OperandKind vector_kind(const AsmOperand *operand) {
    const Shape *shape = operand->shape;
    return !operand->is_indirect && !shape->problem && shape->field_count == 1 &&
                   shape->fields->is_vector
               ? OPERAND_VECTOR
               : OPERAND_OTHER;
}

static OperandKind read_named(AsmOperand *operand, const char *code) {
    g_autofree char *name = g_strndup(code + 1, strcspn(code + 1, "}"));
    Registers *named = &operand->named;
    *named = registers_parse(name);
    operand->is_mentioned = true;
    if (registers_are_hvx(*named))
        return vector_kind(operand);
    // A long value goes on in the next register.
    if (named->count == 1 && operand->width > 32 && named->first + 1 < HEX_SP)
        named->count = 2;
    bool fits = operand->width && operand->width <= named->count * hex_register_width(named->first);
    return fits && named->first != HEX_USR ? OPERAND_REGISTER : OPERAND_OTHER;
}

static OperandKind read_codes(const Assembly *assembly, AsmOperand *operand, const char *codes) {
    if (*codes == '{')
        return read_named(operand, codes);
    if (g_ascii_isdigit(*codes)) {
        operand->tied = (int)MIN(strtoul(codes, NULL, 10), assembly->count);
        const AsmOperand *output = &assembly->operands[operand->tied];
        operand->is_mentioned = true;
        if (output->kind == OPERAND_VECTOR)
            return vector_kind(operand);
        return operand->width && output->kind == OPERAND_REGISTER ? OPERAND_REGISTER
                                                                  : OPERAND_OTHER;
    }
    if (strpbrk(codes, "in") && LLVMIsAConstantInt(operand->argument) && operand->width)
        return OPERAND_IMMEDIATE;
    if (g_str_equal(codes, "v") || g_str_equal(codes, "q"))
        return vector_kind(operand);
    operand->is_modifier = *codes == 'a';
    if (!strpbrk(codes, "ra"))
        return strspn(codes, "mo|") == strlen(codes) ? OPERAND_MEMORY : OPERAND_OTHER;
    operand->has_choice = strspn(codes, "ra|") < strlen(codes);
    return operand->width && (operand->is_output || !operand->is_indirect) ? OPERAND_REGISTER
                                                                           : OPERAND_OTHER;
}

static unsigned scalar_width(const Shape *shape) {
    bool is_scalar = !shape->problem && shape->count == 1 && !shape->fields->is_vector &&
                     !type_member_count(shape->type);
    return is_scalar && shape->widths[0] <= MAX_OPERAND_BITS ? shape->widths[0] : 0;
}

typedef struct Cursor {
    unsigned arguments, results, lanes;
} Cursor;

// The verifier has seen to it that the arguments and the results are there.
static void find_value(Program *program, LLVMValueRef call, AsmOperand *operand, Cursor *cursor) {
    LLVMTypeRef type = LLVMTypeOf(call);
    if (operand->is_output && !operand->is_indirect) {
        if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
            type = LLVMStructGetTypeAtIndex(type, cursor->results++);
        operand->lane = cursor->lanes;
        cursor->lanes += program_shape(program, type)->count;
    } else {
        Position position = parameter_of(call, cursor->arguments);
        operand->argument = LLVMGetOperand(call, cursor->arguments++);
        type = operand->is_indirect
                   ? LLVMGetTypeAttributeValue(attribute_find(position, "elementtype"))
                   : LLVMTypeOf(operand->argument);
    }
    operand->shape = program_shape(program, type);
    operand->width = scalar_width(operand->shape);
}

bool function_has_assembly(LLVMValueRef function, const char *pattern) {
    for (LLVMValueRef value = NULL; (value = instruction_after(function, value));) {
        if (!is_assembly(value))
            continue;
        size_t length = 0;
        const char *text = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(value), &length);
        g_autofree char *whole = g_strndup(length ? text : "", length);
        if (g_regex_match_simple(pattern, whole, G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

Assembly assembly_read(Arena *arena, Program *program, LLVMValueRef call) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    size_t length = 0;
    const char *text = LLVMGetInlineAsmConstraintString(callee, &length);
    g_auto(GStrv) constraints = g_strsplit(arena_printf(arena, "%.*s", (int)length, text), ",", 0);
    text = LLVMGetInlineAsmAsmString(callee, &length);
    Assembly assembly = {.text = arena_printf(arena, "%.*s", (int)length, text),
                         .operands = ARENA_NEW(arena, AsmOperand, g_strv_length(constraints)),
                         .has_side_effects = LLVMGetInlineAsmHasSideEffects(callee)};
    Cursor cursor = {0};
    for (char **constraint = constraints; *constraint; constraint++) {
        const char *codes = *constraint + strspn(*constraint, "~=!*&%");
        if (**constraint == '~') {
            read_clobber(&assembly, codes);
            continue;
        }
        AsmOperand *operand = &assembly.operands[assembly.count];
        *operand = (AsmOperand){.kind = OPERAND_LABEL,
                                .is_output = **constraint == '=',
                                .is_early_clobber = memchr(*constraint, '&', codes - *constraint),
                                .is_indirect = memchr(*constraint, '*', codes - *constraint),
                                .tied = -1};
        if (**constraint != '!') {
            find_value(program, call, operand, &cursor);
            operand->kind = read_codes(&assembly, operand, codes);
        }
        assembly.label_count += operand->kind == OPERAND_LABEL;
        assembly.count++;
    }
    g_free(assembly_expand(assembly.text, note_mention, &assembly));
    return assembly;
}
