#include "triage/report/markup.h"

// GLib writes a control character as a reference, which XML 1.0 does not allow.
static const char CONTROL[] = "&#x(?![9ad];)[[:xdigit:]]+;|\\x{fffe}|\\x{ffff}";

void markup_add(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    if (!strstr(text, "&#x") && !strstr(text, "\xef\xbf")) {
        g_string_append(out, text);
        return;
    }
    g_autoptr(GRegex) control = g_regex_new(CONTROL, 0, 0, NULL);
    g_autofree char *clean = g_regex_replace_literal(control, text, -1, 0, "\uFFFD", 0, NULL);
    g_string_append(out, clean);
}
