#include "support/json_struct.h"

enum { MAX_BITS = 32 };

// Stands in front of each struct.
typedef struct Header {
    const StructType *type;
    size_t references;
} Header;

static Header *header_of(const void *value) {
    return (Header *)value - 1;
}

static void *place_of(const void *value, const StructMember *member) {
    return (char *)value + member->offset;
}

void *struct_new(const StructType *type) {
    Header *header = g_malloc0(sizeof *header + type->size);
    *header = (Header){type, 1};
    for (const StructMember *m = type->members; m < type->members + type->count; m++)
        if (m->kind == MEMBER_ENUM)
            *(unsigned *)place_of(header + 1, m) = m->fallback;
    return header + 1;
}

void *struct_ref(const void *value) {
    if (value)
        header_of(value)->references++;
    return (void *)value;
}

static void release_table(void *table) {
    text_table_free(table);
}

void struct_unref(void *value) {
    static const GDestroyNotify RELEASE[] = {[MEMBER_TEXT] = g_free,
                                             [MEMBER_TEXTS] = (GDestroyNotify)g_ptr_array_unref,
                                             [MEMBER_TABLE] = release_table,
                                             [MEMBER_STRUCT] = struct_unref,
                                             [MEMBER_INLINE] = struct_unref,
                                             [MEMBER_LIST] = (GDestroyNotify)g_ptr_array_unref,
                                             [MEMBER_MAP] = (GDestroyNotify)g_ptr_array_unref};
    if (!value || --header_of(value)->references)
        return;
    const StructType *type = header_of(value)->type;
    for (const StructMember *m = type->members; m < type->members + type->count; m++)
        if (RELEASE[m->kind] && *(void **)place_of(value, m))
            RELEASE[m->kind](*(void **)place_of(value, m));
    g_free(header_of(value));
}

void *struct_copy(const void *value) {
    const StructType *type = value ? header_of(value)->type : NULL;
    json_auto_t *json = struct_to_json(type, value);
    return struct_from_json(type, json);
}

void struct_replace(void *place, void *value) {
    struct_unref(*(void **)place);
    *(void **)place = value;
}

static json_t *write_bits(unsigned bits) {
    json_t *json = bits ? json_array() : NULL;
    for (unsigned i = 0; i < MAX_BITS; i++)
        if (bits >> i & 1)
            json_array_append_new(json, json_integer(i));
    return json;
}

static json_t *write_list(const StructMember *m, const GPtrArray *list) {
    if (!list)
        return NULL;
    json_t *json = m->kind == MEMBER_MAP ? json_object() : json_array();
    FOR_EACH_ITEM (void, item, list) {
        json_t *one = m->kind == MEMBER_TEXTS ? json_text(item) : struct_to_json(m->type, item);
        if (m->kind == MEMBER_MAP) {
            json_object_del(one, m->type->members->key);
            json_object_set_new(json, *(const char **)item, one);
        } else {
            json_array_append_new(json, one);
        }
    }
    return json;
}

// NULL if the member has no key.
static json_t *write_member(const StructMember *m, const void *place, bool keeps_zero) {
    switch (m->kind) {
    case MEMBER_TEXT:
        return *(char *const *)place ? json_text(*(char *const *)place) : NULL;
    case MEMBER_FLAG:
        return *(const bool *)place || keeps_zero ? json_boolean(*(const bool *)place) : NULL;
    case MEMBER_COUNT:
        return *(const unsigned *)place || keeps_zero ? json_integer(*(const unsigned *)place)
                                                      : NULL;
    case MEMBER_SECONDS:
        return *(const double *)place > 0 || keeps_zero ? json_real(*(const double *)place) : NULL;
    case MEMBER_ENUM:
        return *m->names[*(const unsigned *)place] ? json_string(m->names[*(const unsigned *)place])
                                                   : NULL;
    case MEMBER_BITS:
        return write_bits(*(const unsigned *)place);
    case MEMBER_TABLE:
        return json_copy(*(json_t *const *)place);
    case MEMBER_STRUCT:
    case MEMBER_INLINE:
        return struct_to_json(m->type, *(void *const *)place);
    default:
        return write_list(m, *(GPtrArray *const *)place);
    }
}

json_t *struct_to_json(const StructType *type, const void *value) {
    if (!value)
        return NULL;
    json_t *json = json_object();
    for (const StructMember *m = type->members; m < type->members + type->count; m++) {
        bool keeps_zero = m->beside && (!*m->beside || json_object_get(json, m->beside));
        json_t *written = write_member(m, place_of(value, m), keeps_zero);
        if (m->kind == MEMBER_INLINE)
            json_object_update_new(json, written);
        else
            json_object_set_new(json, m->key, written);
    }
    return json;
}

static void read_array(const StructMember *m, void *place, const json_t *array) {
    if (m->kind != MEMBER_BITS && json_is_array(array))
        *(GPtrArray **)place = m->type ? list_new() : g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (m->kind == MEMBER_BITS)
            *(unsigned *)place |= 1U << (size_t)json_integer_value(item) % MAX_BITS;
        else if (m->type)
            list_add(place, struct_from_json(m->type, item));
        else if (json_is_string(item))
            texts_add(place, json_string_value(item));
    }
}

static void read_object(const StructMember *m, void *place, json_t *object) {
    if (json_is_object(object))
        *(void **)place = m->type ? (void *)list_new() : text_table_new();
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach (object, name, item) {
        if (m->type)
            text_set(list_add(place, struct_from_json(m->type, item)), name);
        else
            text_table_set(place, name, json_string_value(item));
    }
}

static void read_member(const StructMember *m, void *place, const json_t *owner) {
    json_t *json = json_object_get(owner, m->key);
    switch (m->kind) {
    case MEMBER_TEXT:
        *(char **)place = g_strdup(json_string_value(json));
        break;
    case MEMBER_FLAG:
        *(bool *)place = json_is_true(json);
        break;
    case MEMBER_COUNT:
        *(unsigned *)place = json_integer_value(json);
        break;
    case MEMBER_SECONDS:
        *(double *)place = json_number_value(json);
        break;
    case MEMBER_ENUM:
        for (unsigned i = 0; m->names[i]; i++)
            if (g_strcmp0(json_string_value(json), m->names[i]) == 0)
                *(unsigned *)place = i;
        break;
    case MEMBER_STRUCT:
        *(void **)place = json_is_object(json) ? struct_from_json(m->type, json) : NULL;
        break;
    case MEMBER_INLINE:
        *(void **)place = json_is_string(json) ? struct_from_json(m->type, owner) : NULL;
        break;
    case MEMBER_TABLE:
    case MEMBER_MAP:
        read_object(m, place, json);
        break;
    default:
        read_array(m, place, json);
    }
}

void *struct_from_json(const StructType *type, const json_t *json) {
    void *value = json ? struct_new(type) : NULL;
    for (size_t i = 0; value && i < type->count; i++)
        read_member(&type->members[i], place_of(value, &type->members[i]), json);
    return value;
}

char *struct_print(const StructType *type, const void *value) {
    json_auto_t *json = struct_to_json(type, value);
    return json_dumps(json, 0);
}

void *struct_parse(const StructType *type, const char *text) {
    json_auto_t *json = json_loads(text, 0, NULL);
    return struct_from_json(type, json);
}

void text_set(const char **member, const char *text) {
    char *old = (char *)*member;
    *member = text ? g_utf8_make_valid(text, -1) : NULL;
    g_free(old);
}

void text_format(const char **member, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_set(member, text);
}

void texts_add(GPtrArray **texts, const char *text) {
    *texts = *texts ? *texts : g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(*texts, g_utf8_make_valid(text, -1));
}

bool texts_contain(const GPtrArray *texts, const char *text) {
    return texts && g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

GPtrArray *list_new(void) {
    return g_ptr_array_new_with_free_func(struct_unref);
}

void *list_add(GPtrArray **list, void *item) {
    *list = *list ? *list : list_new();
    g_ptr_array_add(*list, item);
    return item;
}

json_t *json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}
