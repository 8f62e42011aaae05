// The IR and the machine code, side by side.
#include "backend/llvm/api.h"
#include "verify/hexagon/inline/marks.h"
#include "verify/validate/check.h"

enum { MAX_ROWS = 80, MAX_IR_COLUMNS = 64, CONTINUATION_COLUMNS = 6 };

// Long lines are wrapped, and the debug records and metadata that clutter them are left out.
static GPtrArray *ir_lines(Arena *arena, LLVMValueRef function) {
    g_autoptr(LLVMMessage) text = LLVMPrintValueToString(function);
    g_autofree char *unmarked = marks_remove(text);
    g_auto(GStrv) lines = g_strsplit(unmarked, "\n", -1);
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

void listing_append(const Check *check, uint32_t marked, GString *report) {
    const GPtrArray *left = ir_lines(check->arena, check->function->value);
    GPtrArray *right = arena_pointers(check->arena);
    check->unit->target->list(check->code, marked, 4 * MAX_ROWS, check->arena, right);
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
