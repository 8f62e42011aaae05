// The folder of seeds, which every engine starts from.
#pragma once

#include "fuzz/program.h"

// Saves `text` in `folder`, under the SHA-1 of its contents as libFuzzer does.
bool queue_save(const char *folder, const char *text, GError **error);
