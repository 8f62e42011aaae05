// Any text that reads as a finding reads the same once it has been printed.
#include "triage/finding.h"

#include <stdint.h>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Finding) finding = finding_parse("input", (const char *)data, size, &error);
    g_assert(!finding != !error);
    if (!finding || !finding->format)
        return 0;
    g_autofree char *printed = finding_print(finding);
    g_autoptr(Finding) again = finding_parse("output", printed, strlen(printed), &error);
    g_assert_no_error(error);
    g_assert_cmpuint(again->fields->len, ==, finding->fields->len);
    g_autofree char *flags = flags_text(&finding->flags);
    g_autofree char *flags_again = flags_text(&again->flags);
    g_assert_cmpstr(flags, ==, flags_again);
    return 0;
}
