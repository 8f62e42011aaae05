// Keeps from LLVM's reader what it would die on, or never finish.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Fails, with the line, if the brackets of IR text nest too deeply.
bool screen_nesting(const char *name, const char *text, GError **error);
// Runs `read` on a file of `size` bytes in a child. Fails with its error, or if it dies or takes
// too long.
bool screen_in_child(const char *name, size_t size, void (*read)(void *context, GError **error),
                     void *context, GError **error);
