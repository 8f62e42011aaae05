// JSON values kept between runs, under the user's cache folder. Whatever goes wrong with an entry,
// it is only a miss.
#pragma once

#include <glib.h>
#include <jansson.h>

// An entry is `folder`/`key`. Returns a new value, or NULL.
json_t *cache_get(const char *folder, const char *key);
void cache_put(const char *folder, const char *key, const json_t *value);
// Deletes all but the `keep` entries or subfolders of `folder` that were written last.
void cache_trim(const char *folder, unsigned keep);
