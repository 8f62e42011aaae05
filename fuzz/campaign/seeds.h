// The programs that a campaign starts from.
#pragma once

#include "fuzz/gen/generate.h"

// Saves `text` in `folder`, under the SHA-1 of its contents as libFuzzer does.
bool seeds_save(const char *folder, const char *text, GError **error);
// Saves each function of the .ll, .bc and .c files that `paths` name in `folder`, by itself.
bool seeds_import(char *const *paths, const char *folder, const GenOptions *options,
                  GError **error);
