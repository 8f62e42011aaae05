// HTML and XML, in which users' text stays text.
#pragma once

#include "verify/result/result.h"

// As printf, with each argument escaped.
void markup_add(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Documents come from files, where any member may be missing. It is then "", 0 or false.
static inline const char *text_at(const json_t *object, const char *key) {
    return result_text(object, key) ? result_text(object, key) : "";
}

static inline double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline bool flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}
