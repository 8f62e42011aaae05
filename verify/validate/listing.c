// The IR and the machine code, side by side.
#include "backend/llvm/api.h"
#include "verify/validate/check.h"

enum { MAX_ROWS = 80, MAX_IR_COLUMNS = 64, CONTINUATION_COLUMNS = 6 };

// Long lines are wrapped, and the debug records and metadata that clutter them are left out.
static GPtrArray *ir_lines(Arena *arena, LLVMValueRef function) {
    g_autoptr(LLVMMessage) text = LLVMPrintValueToString(function);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GPtrArray *kept = arena_pointers(arena);
    for (char **at = lines; *at; at++) {
        char *line = *at, *clutter = strstr(line, ", !");
        clutter = clutter ? clutter : strstr(line, "  ; preds");
        if (clutter)
            *clutter = 0;
        if (!*g_strchomp(line) || *line == ';' || strstr(line, " #dbg_"))
            continue;
        for (int indent = 0; *line; indent = CONTINUATION_COLUMNS) {
            size_t length = MIN(strlen(line), (size_t)MAX_IR_COLUMNS - indent);
            const char *space = line[length] ? g_strrstr_len(line, length, " ") : NULL;
            length = space && space > line + CONTINUATION_COLUMNS ? (size_t)(space - line) : length;
            g_ptr_array_add(kept, arena_printf(arena, "%*s%.*s", indent, "", (int)length, line));
            line += length + (line[length] == ' ');
        }
    }
    return kept;
}

// Puts a symbol's name, or an offset in the function, for each address in the image.
static gboolean name_address(const GMatchInfo *match, GString *text, void *data) {
    const Code *code = data;
    g_autofree char *number = g_match_info_fetch(match, 0);
    uint32_t address = g_ascii_strtoull(number, NULL, 0);
    const Symbol *symbol = image_symbol_at(code->image, address);
    if (address > code->start && address <= code->end && !(symbol && symbol->address == address))
        g_string_append_printf(text, ".%x", address - code->start);
    else if (symbol)
        g_string_append_printf(text, symbol->address == address ? "%s" : "%s+%u", symbol->name,
                               address - symbol->address);
    else
        g_string_append(text, number);
    return false;
}

static GPtrArray *code_lines(const Check *check, uint32_t marked) {
    const Code *code = check->code;
    g_autoptr(GRegex) addresses =
        g_regex_new("\\b(0x[0-9a-f]{7,8}|[0-9]{8,9})\\b", G_REGEX_RAW, 0, NULL);
    GPtrArray *lines = arena_pointers(check->arena);
    int node = MAX(code_node_at(code, marked), 0);
    for (guint i = code->packets->len > MAX_ROWS ? MAX(node - MAX_ROWS / 2, 0) : 0;
         i < code->packets->len; i++) {
        const HexPacket *packet = code->packets->pdata[i];
        g_autofree char *text = g_regex_replace_eval(addresses, packet->text, -1, 0, 0,
                                                     name_address, (void *)code, NULL);
        g_auto(GStrv) parts = g_strsplit(text, "; ", -1);
        for (char **part = parts; *part; part++)
            g_ptr_array_add(lines, part == parts
                                       ? arena_printf(check->arena, "%c%4x  %s",
                                                      packet->address == marked ? '>' : ' ',
                                                      packet->address - code->start, *part)
                                       : arena_printf(check->arena, "%9s%s", "", *part));
        if (lines->len > 4 * MAX_ROWS)
            break;
    }
    return lines;
}

void listing_append(const Check *check, uint32_t marked, GString *report) {
    const GPtrArray *left = ir_lines(check->arena, check->function->value),
                    *right = code_lines(check, marked);
    size_t columns = 0;
    for (guint i = 0; i < left->len; i++)
        columns = MAX(columns, strlen(left->pdata[i]));
    guint rows = MAX(MIN(left->len, MAX_ROWS), right->len);
    g_string_append_c(report, '\n');
    for (guint i = 0; i < rows; i++)
        g_string_append_printf(report, "  %-*s |%s\n", (int)columns,
                               i < left->len ? (char *)left->pdata[i] : "",
                               i < right->len ? (char *)right->pdata[i] : "");
    if (rows < left->len || right->len > 4 * MAX_ROWS)
        g_string_append(report, "  (cut short; `backstop compile -S` prints all of the code)\n");
}
