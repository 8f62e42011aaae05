#pragma once

#include <glib.h>

// The inputs that `paths` name, in sorted order. A file stands for itself. In a folder they are the
// .ll, .bc and .c files, libFuzzer's artifacts, and AFL++'s crashes and hangs. Of a campaign's
// folder only the findings count.
GPtrArray *inputs_find(char *const *paths, GError **error);
// The smallest file first: when time is short, those are the quickest to sort.
void inputs_order_by_size(GPtrArray *paths);
