#pragma once

#include <glib.h>

// The tokens of C or C++, without blanks and comments, as a new array of strings.
GPtrArray *c_tokens(const char *text);
