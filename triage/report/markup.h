// HTML and XML, in which users' text stays text.
#pragma once

#include "verify/result/result.h"

// As printf, with each argument escaped.
void markup_add(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Of campaign.json, where any member may be missing.
static inline double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
