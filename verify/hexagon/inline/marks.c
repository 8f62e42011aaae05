#include "verify/hexagon/inline/marks.h"

#include "support/text.h"
#include "verify/hexagon/inline/opaque.h"

#define START "backstop.asm "
#define END "backstop.end "
#define LABEL "backstop.label "

const char *mark_read(const char *text, unsigned *number) {
    text += strspn(text, " \t\n");
    const char *after = g_str_has_prefix(text, "\"" START) ? strstr(text, "\":") : NULL;
    if (after)
        *number = strtoul(text + strlen("\"" START), NULL, 10);
    return after ? after + strlen("\":") : NULL;
}

// A symbol's name could end the label's.
static char *list_operands(const Assembly *assembly) {
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < assembly->count; i++) {
        const AsmOperand *operand = &assembly->operands[i];
        g_string_append(list, i ? "," : "");
        if (operand->kind <= OPERAND_IMMEDIATE && !operand->has_choice)
            g_string_append_printf(list, "$%u", i);
    }
    return g_string_free(list, false);
}

// A line starts with an instruction, and nothing could hide it or put it elsewhere.
static bool surely_has_code(const char *text) {
    return g_regex_match_simple("^\\s*(\\w+:\\s*)?[\\w${]([^:\\n]*$|[^:\\n]*[=(])", text,
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0) &&
           !g_regex_match_simple("section|/\\*|\\.if", text, G_REGEX_RAW, 0);
}

// LLVM takes each line for a word of code, and a carriage return for no new line. So the marks
// leave its estimates as they are. Text that may have no instruction gets a nop: else a jump to
// its address could be one to what follows.
static char *marked_text(const Assembly *assembly, unsigned number, const char *operands) {
    const char *text = assembly->text;
    size_t start = strspn(text, " \t\n"), end = strlen(text);
    while (end > start && g_ascii_isspace(text[end - 1]))
        end--;
    GString *marked = g_string_new_len(text, (gssize)start);
    g_string_append_printf(marked, "\"" START "%u ${:uid} %s\":%.*s\r%s\"" END "${:uid}\":", number,
                           operands, (int)(end - start), text + start,
                           surely_has_code(text) ? "" : "nop\r");
    for (unsigned i = 0, label = 0; i < assembly->count; i++)
        if (assembly->operands[i].kind == OPERAND_LABEL)
            g_string_append_printf(marked, "\r.set \"" LABEL "${:uid} %u\", ${%u:l}", ++label, i);
    return g_string_free(g_string_append(marked, text + end), false);
}

static void mark_call(Program *program, GHashTable *numbers, LLVMValueRef call) {
    LLVMValueRef old = LLVMGetCalledValue(call);
    Assembly assembly = assembly_read(program->arena, program, call);
    g_autofree char *operands = list_operands(&assembly);
    // Calls that a backend could merge stay so.
    char *key = arena_printf(program->arena, "%p %s", (void *)old, operands);
    if (!g_hash_table_contains(numbers, key))
        g_hash_table_insert(numbers, key, GUINT_TO_POINTER(g_hash_table_size(numbers)));
    g_autofree char *text =
        marked_text(&assembly, GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key)), operands);
    size_t length = 0;
    const char *constraints = LLVMGetInlineAsmConstraintString(old, &length);
    LLVMSetOperand(call, LLVMGetNumOperands(call) - 1,
                   LLVMGetInlineAsm(LLVMGetInlineAsmFunctionType(old), text, strlen(text),
                                    constraints, length, assembly.has_side_effects,
                                    LLVMGetInlineAsmNeedsAlignedStack(old),
                                    LLVMGetInlineAsmDialect(old), LLVMGetInlineAsmCanUnwind(old)));
}

bool marks_add(LLVMModuleRef module) {
    g_autoptr(Arena) arena = arena_new();
    Program *program = program_new(arena, module);
    GHashTable *numbers = arena_table(arena, g_str_hash, g_str_equal);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        for (LLVMValueRef value = NULL; (value = instruction_after(f, value));) {
            if (!is_assembly(value))
                continue;
            size_t length = 0;
            unsigned number = 0;
            const char *text = LLVMGetInlineAsmAsmString(LLVMGetCalledValue(value), &length);
            if (mark_read(arena_printf(arena, "%.*s", (int)length, text), &number))
                return false;
            mark_call(program, numbers, value);
        }
    }
    return g_hash_table_size(numbers);
}

char *marks_remove(const char *printed) {
    return text_replace("\\\\22" START ".*?\\\\22:|\\\\0D(nop\\\\0D)?\\\\22" END ".*?\\\\22:|"
                        "\\\\0D\\.set \\\\22" LABEL ".*?:l}",
                        "", printed);
}

static void release_strings(void *strings) {
    g_strfreev(strings);
}

static GArray *find_labels(Arena *arena, const Image *image, const char *copy) {
    GArray *labels = arena_array(arena, sizeof(uint32_t));
    for (const Symbol *label;
         (label = image_symbol(image, arena_printf(arena, LABEL "%s %u", copy, labels->len + 1)));)
        g_array_append_val(labels, label->address);
    return labels;
}

GHashTable *marks_find(Arena *arena, const Image *image) {
    GHashTable *marks = arena_table(arena, NULL, NULL);
    GHashTableIter at;
    g_hash_table_iter_init(&at, image->symbols);
    for (void *value = NULL; g_hash_table_iter_next(&at, NULL, &value);) {
        const Symbol *start = value;
        if (!g_str_has_prefix(start->name, START))
            continue;
        g_auto(GStrv) words = g_strsplit(start->name + strlen(START), " ", 3);
        const Symbol *end = g_strv_length(words) == 3
                                ? image_symbol(image, arena_printf(arena, END "%s", words[1]))
                                : NULL;
        Mark mark = {.packet = {.address = start->address,
                                .size = sizeof(uint32_t),
                                .region = start->region,
                                .status = PACKET_UNMODELLED,
                                .problem = UNCLEAR_MARK,
                                .text = "asm"}};
        if (end && end->section == start->section && end->address > start->address) {
            mark.packet.size = end->address - start->address;
            mark.packet.status = PACKET_OK;
            mark.packet.text = arena_printf(arena, "asm(%s)", words[2]);
            mark.packet.has_hvx = strpbrk(words[2], "vq");
            mark.packet.falls_through = true;
            mark.labels = find_labels(arena, image, words[1]);
            mark.number = strtoul(words[0], NULL, 10);
            mark.operands = arena_own(arena, g_strsplit(words[2], ",", 0), release_strings);
        }
        // One that has no code or no end must show, though another starts at the same address.
        const Mark *other = g_hash_table_lookup(marks, GUINT_TO_POINTER(start->address));
        if (!other || other->operands)
            g_hash_table_insert(marks, GUINT_TO_POINTER(start->address),
                                arena_copy(arena, &mark, sizeof mark));
    }
    return marks;
}
