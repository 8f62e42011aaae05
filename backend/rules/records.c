#include "backend/rules/records.h"

#include "support/c_tokens.h"

static const char *const ROOT_CLASSES[] = {"Pattern", "Instruction", "RegisterClass", "HwMode",
                                           // A repair may bring these in:
                                           "SDNodeXForm", "PatLeaf", "ImmLeaf", "OutPatFrag",
                                           "SubRegIndex"};

// Records of these classes are many and large, so only some fields stay. Others keep them all.
static const struct KeptFields {
    const char *class_name, *fields;
} KEPT[] = {
    {"Instruction", " Namespace AsmString OutOperandList InOperandList Pattern Predicates "
                    "Constraints AddedComplexity mayLoad mayStore hasSideEffects isBranch isCall "
                    "isReturn isPseudo Unit Field FrameOperand Form Code Units CaymanUnits "
                    "Vectors Lanes Twin takesFloats givesFloat endsClause isRegisterLoad "
                    "isRegisterStore isExtendable isExtended opExtendable "},
    {"Intrinsic", " TargetPrefix RetTypes ParamTypes IntrProperties "},
    {"Register", " Namespace AsmName "},
    {"RegisterClass", " Namespace RegTypes "},
    {"SDNode", " Opcode TypeProfile Properties "},
};

static void release_json(void *value) {
    json_decref(value);
}

json_t *arena_own_json(Arena *arena, json_t *value) {
    return arena_own(arena, value, release_json);
}

char *records_format(void) {
    GString *text = g_string_new("3");
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
        g_string_append_printf(text, ";%s%s", KEPT[i].class_name, KEPT[i].fields);
    return g_string_free(text, false);
}

static const char *kept_fields(Record record) {
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
        if (record_is(record, KEPT[i].class_name))
            return KEPT[i].fields;
    return NULL;
}

static bool is_kept(const char *fields, const char *field) {
    if (field[0] == '!')
        return !g_str_equal(field, "!fields");
    const char *at = fields ? strstr(fields, field) : NULL;
    while (at && (at[-1] != ' ' || at[strlen(field)] != ' '))
        at = strstr(at + 1, field);
    return !fields || at;
}

// Copies `value` without its printed forms, and queues the names that it refers to.
static json_t *prune_value(const json_t *value, GPtrArray *queue) {
    const char *key;
    size_t index;
    json_t *item;
    if (json_is_array(value)) {
        json_t *copy = json_array();
        json_array_foreach (value, index, item)
            json_array_append_new(copy, prune_value(item, queue));
        return copy;
    }
    if (!json_is_object(value))
        return json_incref((json_t *)value);
    if (record_text(value, "def"))
        g_ptr_array_add(queue, (void *)record_text(value, "def"));
    json_t *copy = json_object();
    json_object_foreach ((json_t *)value, key, item) {
        if (!g_str_equal(key, "printable") && !g_str_equal(key, "kind"))
            json_object_set_new(copy, key, prune_value(item, queue));
    }
    return copy;
}

static json_t *prune_record(Record record, GPtrArray *queue) {
    const char *fields = kept_fields(record);
    json_t *copy = json_object();
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)record, key, value) {
        if (!json_is_null(value) && is_kept(fields, key))
            json_object_set_new(copy, key, prune_value(value, queue));
    }
    g_autofree char *bits = json_dumps(json_object_get(record, "Inst"), JSON_COMPACT);
    if (bits) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, bits, -1);
        json_object_set_new(copy, ENCODING_FIELD, json_string(digest));
    }
    return copy;
}

json_t *records_prune(const json_t *dump) {
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(ROOT_CLASSES); i++) {
        const json_t *names =
            json_object_get(json_object_get(dump, "!instanceof"), ROOT_CLASSES[i]);
        for (size_t j = 0; j < json_array_size(names); j++)
            g_ptr_array_add(queue, (void *)json_string_value(json_array_get(names, j)));
    }
    json_t *records = json_object();
    for (guint i = 0; i < queue->len; i++) {
        const char *name = queue->pdata[i];
        if (!json_object_get(records, name))
            json_object_set_new(records, name, prune_record(json_object_get(dump, name), queue));
    }
    return records;
}

Record records_get(Records records, const json_t *value) {
    const char *name = record_text(value, "def");
    return name ? json_object_get(records, name) : NULL;
}

GPtrArray *records_of_class(Records records, Arena *arena, const char *class_name) {
    GPtrArray *found = arena_pointers(arena);
    const char *name;
    json_t *record;
    json_object_foreach ((json_t *)records, name, record) {
        if (record_is(record, class_name))
            g_ptr_array_add(found, record);
    }
    return found;
}

bool record_is(Record record, const char *class_name) {
    const json_t *classes = json_object_get(record, "!superclasses");
    for (size_t i = 0; i < json_array_size(classes); i++)
        if (g_str_equal(json_string_value(json_array_get(classes, i)), class_name))
            return true;
    return false;
}

const char *record_name(Record record) {
    return record_text(record, "!name");
}

bool record_is_named(Record record, const char *name) {
    return g_strcmp0(record_name(record), name) == 0;
}

static bool is_anonymous(Record record) {
    return json_is_true(json_object_get(record, "!anonymous"));
}

const char *record_label(Record record) {
    const json_t *classes = json_object_get(record, "!superclasses");
    if (is_anonymous(record) && json_array_size(classes))
        return json_string_value(json_array_get(classes, json_array_size(classes) - 1));
    return record_name(record);
}

const char *record_text(Record record, const char *field) {
    return json_string_value(json_object_get(record, field));
}

const char *record_list_name(Record record, const char *field, size_t index) {
    return record_text(json_array_get(json_object_get(record, field), index), "def");
}

int64_t record_integer(Record record, const char *field, int64_t otherwise) {
    const json_t *value = json_object_get(record, field);
    if (json_is_integer(value))
        return json_integer_value(value);
    // A field of type bits<N> is a list, the lowest bit first.
    uint64_t number = 0;
    for (size_t i = json_array_size(value); i-- > 0;) {
        if (!json_is_integer(json_array_get(value, i)))
            return otherwise;
        number = number << 1 | (json_integer_value(json_array_get(value, i)) & 1);
    }
    return json_array_size(value) ? (int64_t)number : otherwise;
}

Record record_link(Records records, Record record, const char *field) {
    return records_get(records, json_object_get(record, field));
}

bool is_dag(const json_t *value) {
    return json_object_get(value, "operator") != NULL;
}

Record dag_operator(Records records, const json_t *dag) {
    return record_link(records, dag, "operator");
}

size_t dag_count(const json_t *dag) {
    return json_array_size(json_object_get(dag, "args"));
}

const json_t *dag_value(const json_t *dag, size_t index) {
    return json_array_get(json_array_get(json_object_get(dag, "args"), index), 0);
}

const char *dag_name(const json_t *dag, size_t index) {
    return json_string_value(
        json_array_get(json_array_get(json_object_get(dag, "args"), index), 1));
}

Record records_namesake(Records records, Record intrinsic) {
    const char *target = record_text(intrinsic, "TargetPrefix");
    if (!record_is(intrinsic, "Intrinsic") || !target)
        return NULL;
    g_autofree char *prefix = g_strconcat("int_", target, "_", NULL);
    if (!g_str_has_prefix(record_name(intrinsic), prefix))
        return NULL;
    // HVX has an intrinsic for each length, and a second name for each masked store.
    g_autoptr(GString) name = g_string_new(record_name(intrinsic) + strlen(prefix));
    g_string_replace(name, "_128B", "", 1);
    g_string_replace(name, "V6_vmaskedstorent", "V6_vmaskedstorent_", 1);
    if (g_string_replace(name, "V6_vmaskedstore", "V6_vS32b_", 1))
        g_string_append(name, "pred_ai");
    Record found = json_object_get(records, name->str);
    return record_is(found, "Instruction") ? found : NULL;
}

static void digest_text(GChecksum *sum, const char *text) {
    g_checksum_update(sum, (const guchar *)text, strlen(text) + 1);
}

static const char *const CODE_FIELDS[] = {"PredicateCode", "ImmediateCode", "XFormFunction",
                                          "CondString", NULL};

char *record_code(Record record) {
    GString *code = g_string_new(NULL);
    for (const char *const *field = CODE_FIELDS; *field; field++)
        if (record_text(record, *field))
            g_string_append_printf(code, "%s\n", record_text(record, *field));
    return g_string_free(code, false);
}

// Blanks and comments are left out, unless the text has something that gives them a meaning.
static void digest_code(GChecksum *sum, const char *code) {
    if (!*code || g_regex_match_simple("[\\\\#]|%:|\\?\\?|R\"|\\r(?!\\n)", code, G_REGEX_RAW, 0)) {
        digest_text(sum, code);
        return;
    }
    g_autoptr(GPtrArray) tokens = c_tokens(code);
    for (guint i = 0; i < tokens->len; i++)
        digest_text(sum, tokens->pdata[i]);
    digest_text(sum, "");
}

// A record by itself: a digest that leaves out the records it refers to, and those in order.
typedef struct Summary {
    const char *digest;
    GPtrArray *links;
} Summary;

static void digest_value(Records records, const json_t *value, GChecksum *sum, GPtrArray *links) {
    Record record = records_get(records, value);
    if (record) {
        digest_text(sum, "link");
        g_ptr_array_add(links, (void *)record);
        return;
    }
    char shape[64];
    g_snprintf(shape, sizeof shape, "%d %zu %zu %lld", json_typeof(value), json_array_size(value),
               json_object_size(value), json_integer_value(value));
    digest_text(sum, shape);
    if (json_is_string(value))
        digest_text(sum, json_string_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        digest_value(records, json_array_get(value, i), sum, links);
    const char *key;
    json_t *item;
    json_object_foreach ((json_t *)value, key, item) {
        if (g_str_equal(key, "!locs") || g_str_equal(key, "!name"))
            continue;
        digest_text(sum, key);
        if (json_is_string(item) && (g_strv_contains(CODE_FIELDS, key) || strstr(key, "Code")))
            digest_code(sum, json_string_value(item));
        else
            digest_value(records, item, sum, links);
    }
}

static const Summary *summary_of(Records records, Record record, GHashTable *memo, Arena *arena) {
    Summary *summary = g_hash_table_lookup(memo, record);
    if (summary)
        return summary;
    summary = ARENA_NEW(arena, Summary, 1);
    summary->links = arena_pointers(arena);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    digest_value(records, record, sum, summary->links);
    Record namesake = records_namesake(records, record);
    if (namesake)
        g_ptr_array_add(summary->links, (void *)namesake);
    summary->digest = arena_printf(arena, "%s", g_checksum_get_string(sum));
    g_hash_table_insert(memo, (void *)record, summary);
    return summary;
}

// Records refer to each other in circles, so only what each says by itself is kept between calls.
// A link is hashed as the number that its record gets when it is first reached.
void records_digest(Records records, Record root, GChecksum *sum, GHashTable *memo, Arena *arena) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, (void *)root);
    for (guint i = 0; i < reached->len; i++) {
        const Summary *summary = summary_of(records, reached->pdata[i], memo, arena);
        digest_text(sum, i ? record_label(reached->pdata[i]) : "");
        digest_text(sum, summary->digest);
        for (guint j = 0; j < summary->links->len; j++) {
            void *link = summary->links->pdata[j];
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, link));
            if (!number) {
                number = reached->len;
                g_hash_table_insert(numbers, link, GUINT_TO_POINTER(number));
                g_ptr_array_add(reached, link);
            }
            g_checksum_update(sum, (const guchar *)&number, sizeof number);
        }
    }
}
