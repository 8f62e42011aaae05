// The programs that a campaign starts from.
#pragma once

#include "fuzz/gen/generate.h"

// Saves each function of the .ll, .bc and .c files that `paths` name in `folder`, by itself.
bool seeds_import(char *const *paths, const char *folder, const GenOptions *options,
                  GError **error);
