#include "triage/campaign_file.h"

#include "support/json_file.h"

json_t *campaign_read(const char *out, GError **error) {
    g_autofree char *path = g_build_filename(out, CAMPAIGN_FILE, NULL);
    return json_file_read(path, CAMPAIGN_FORMAT, error);
}

void json_add(json_t *object, const char *key, json_int_t amount) {
    json_t *number = json_object_get(object, key);
    if (json_is_integer(number))
        json_integer_set(number, json_integer_value(number) + amount);
    else
        json_object_set_new(object, key, json_integer(amount));
}

void json_add_all(json_t *totals, json_t *amounts, size_t most_keys) {
    const char *key;
    json_t *amount;
    json_object_foreach (amounts, key, amount)
        if (json_object_size(totals) < most_keys || json_object_get(totals, key))
            json_add(totals, key, json_integer_value(amount));
}

void campaign_count_opcodes(json_t *record) {
    json_t *opcodes = json_object_get(record, "opcodes"), *count;
    const char *opcode;
    json_int_t emitted = 0;
    json_object_foreach (opcodes, opcode, count)
        emitted += json_integer_value(count) > 0;
    json_object_update_new(json_object_get(record, "summary"),
                           json_pack("{s:I, s:I}", "opcodes_emitted", emitted, "opcodes_modelled",
                                     (json_int_t)json_object_size(opcodes)));
}
