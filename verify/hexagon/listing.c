// Machine code as a person reads it.
#include "verify/hexagon/code.h"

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

void hex_list(const MachineCode *machine, uint32_t marked, unsigned rows, Arena *arena,
              GPtrArray *lines) {
    const Code *code = (const Code *)machine;
    g_autoptr(GRegex) addresses =
        g_regex_new("\\b(0x[0-9a-f]{7,8}|[0-9]{8,9})\\b", G_REGEX_RAW, 0, NULL);
    int node = MAX(code_node_at(code, marked), 0);
    for (guint i = code->packets->len > rows / 4 ? MAX(node - (int)rows / 8, 0) : 0;
         i < code->packets->len && lines->len <= rows; i++) {
        const HexPacket *packet = code->packets->pdata[i];
        g_autofree char *text = g_regex_replace_eval(addresses, packet->text, -1, 0, 0,
                                                     name_address, (void *)code, NULL);
        g_auto(GStrv) parts = g_strsplit(text, "; ", -1);
        for (char **part = parts; *part; part++)
            g_ptr_array_add(lines, part == parts
                                       ? arena_printf(arena, "%c%4x  %s",
                                                      packet->address == marked ? '>' : ' ',
                                                      packet->address - code->start, *part)
                                       : arena_printf(arena, "%9s%s", "", *part));
    }
}
