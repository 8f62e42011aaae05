// Jansson's objects are the hash tables at hand that keep their order.
#include "support/text_table.h"

#include "support/json_struct.h"

TextTable *text_table_new(void) {
    return (TextTable *)json_object();
}

void text_table_free(TextTable *table) {
    json_decref((json_t *)table);
}

const char *text_table_get(const TextTable *table, const char *name) {
    return json_text_at((const json_t *)table, name);
}

void text_table_set(TextTable **table, const char *name, const char *text) {
    *table = *table ? *table : text_table_new();
    if (text)
        json_object_set_new((json_t *)*table, name, json_text(text));
}

void text_table_set_all(TextTable **table, const TextTable *more) {
    *table = *table ? *table : text_table_new();
    json_object_update((json_t *)*table, (json_t *)more);
}

const char *text_table_next(const TextTable *table, const char *name) {
    json_t *object = (json_t *)table;
    return json_object_iter_key(name ? json_object_iter_next(object, json_object_key_to_iter(name))
                                     : json_object_iter(object));
}
