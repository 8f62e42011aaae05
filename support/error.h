// Errors that the user can mend: bad usage, or input that cannot be read. They end a run with
// status 2. A broken invariant of our own is a g_assert instead.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Sets `*error` and returns false, so that a caller can `return fail(...)`.
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
