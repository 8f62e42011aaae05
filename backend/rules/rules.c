#include "backend/rules/code.h"
#include "backend/rules/reader.h"
#include "support/error.h"

enum { MAX_READINGS = 4096, MAX_VARIANTS = 256 };

void reader_refuse(RuleReader *reader, const char *format, ...) {
    if (reader_stopped(reader))
        return;
    va_list arguments;
    va_start(arguments, format);
    reader->problem = arena_own(reader->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
}

void reader_drop(RuleReader *reader, const char *why) {
    if (!reader_stopped(reader))
        reader->never = why;
}

unsigned reader_decide(RuleReader *reader, size_t options) {
    Decisions *decisions = reader->decisions;
    if (options < 2 || reader_stopped(reader))
        return 0;
    if (decisions->count >= MAX_DECISIONS) {
        reader_refuse(reader, "a rule that leaves more than %d things open", MAX_DECISIONS);
        return 0;
    }
    decisions->options[decisions->count] = options;
    return decisions->answers[decisions->count++];
}

// False when every sequence of answers has been given.
static bool advance(Decisions *decisions) {
    unsigned last = decisions->count;
    decisions->count = 0;
    while (last-- > 0) {
        if (++decisions->answers[last] < decisions->options[last])
            return true;
        decisions->answers[last] = 0;
    }
    return false;
}

// An instruction's Pattern is one (set outputs..., value) or one node, and perhaps (implicit ...).
static PatternNode *expand_own_source(RuleReader *reader, Record record) {
    const json_t *list = json_object_get(record, "Pattern"), *dag = json_array_get(list, 0);
    for (size_t i = 1; i < json_array_size(list); i++)
        if (!record_is_named(dag_operator(reader->records, json_array_get(list, i)), "implicit"))
            reader_refuse(reader, "a Pattern list of several trees");
    if (!record_is_named(dag_operator(reader->records, dag), "set"))
        return expand_source(reader, dag, NULL);
    const Instruction *instruction = instruction_of(reader->records, reader->arena, record);
    size_t last = dag_count(dag) ? dag_count(dag) - 1 : 0;
    PatternNode *source = expand_source(reader, dag_value(dag, last), dag_name(dag, last));
    for (size_t i = 0; i < last; i++)
        if (i >= instruction->output_count ||
            g_strcmp0(dag_name(dag, i), instruction->outputs[i].name) != 0)
            reader_refuse(reader, "a Pattern that sets something other than its outputs, in order");
    const json_t *output = dag_value(dag, 0);
    for (Record leaf; record_is(leaf = records_get(reader->records, output), "PatFrags");)
        output = json_array_get(json_object_get(leaf, "Fragments"), 0);
    if (last)
        infer_restrict(reader, source,
                       is_dag(output) ? dag_operator(reader->records, output)
                                      : records_get(reader->records, output));
    return source;
}

static Variant read_variant(RuleReader *reader, Record record) {
    PatternNode *source, *result;
    if (record_is(record, "Instruction")) {
        source = expand_own_source(reader, record);
        result = expand_own_result(reader, record, source);
    } else {
        const json_t *results = json_object_get(record, "ResultInstrs");
        if (json_array_size(results) != 1)
            reader_refuse(reader, "a rule with %zu results", json_array_size(results));
        source = expand_source(reader, json_object_get(record, "PatternToMatch"), NULL);
        result = expand_result(reader, json_array_get(results, 0));
    }
    if (!reader_stopped(reader))
        infer_types(reader, source, result);
    if (!reader_stopped(reader))
        refine_source(reader, source);
    if (!reader_stopped(reader))
        refine_result(reader, result, source);
    return (Variant){source, result, reader->mode};
}

static void read_variants(RuleReading *reading, RuleReader start, Record record) {
    Decisions decisions = {0};
    start.decisions = &decisions;
    unsigned count = 0;
    bool wants_other_memory = false;
    do {
        RuleReader reader = start;
        infer_start(&reader);
        Variant variant = read_variant(&reader, record);
        infer_finish(&reader);
        if (!reader_stopped(&reader))
            g_array_append_val(reading->variants, variant);
        if (++count > MAX_READINGS || reading->variants->len > MAX_VARIANTS)
            reader.problem = "a rule with too many alternatives and types";
        reading->problem = reader.problem;
        if (!reader.ill_typed && !reading->never)
            reading->never = reader.never;
        wants_other_memory |= reader.wants_other_memory;
    } while (!reading->problem && advance(&decisions));
    if (wants_other_memory && !reading->variants->len && !reading->problem)
        reading->problem = "a predicate that takes none of the usual memory types";
}

GArray *rule_conditions(const RuleSet *set, Arena *arena, Record record) {
    GArray *conditions = arena_array(arena, sizeof(CxxCheck));
    const json_t *list = json_object_get(record, "Predicates");
    for (size_t i = 0; i < json_array_size(list); i++) {
        Record predicate = records_get(set->records, json_array_get(list, i));
        const char *text = record_text(predicate, "CondString");
        if (!text || !*text)
            continue;
        CxxCheck check = {record_label(predicate), code_compile(arena, text, CODE_SUBTARGET, NULL)};
        g_array_append_val(conditions, check);
    }
    return conditions;
}

RuleReading rule_read(const RuleSet *set, Arena *arena, Record record, Record mode) {
    RuleReading reading = {.variants = arena_array(arena, sizeof(Variant)),
                           .conditions = rule_conditions(set, arena, record)};
    RuleReader start = {.set = set, .records = set->records, .arena = arena, .mode = mode};
    read_variants(&reading, start, record);
    // LLVM's indexed fragments take both directions, but few targets ever count down.
    start.decrementing = true;
    if (!reading.variants->len && reading.never && !reading.problem)
        read_variants(&reading, start, record);
    if (!reading.variants->len && !reading.never && !reading.problem)
        reading.problem = "a rule whose types contradict each other";
    if (reading.problem)
        g_array_set_size(reading.variants, 0);
    return reading;
}

typedef struct Search {
    Records records;
    GHashTable *seen;
    bool (*wanted)(Record, const void *);
    const void *context;
} Search;

static Record search_in(const Search *search, const json_t *value) {
    Record found = records_get(search->records, value);
    if (found && !g_hash_table_add(search->seen, (void *)found))
        return NULL;
    if (found && !search->wanted(found, search->context))
        return search_in(search, json_object_get(found, "Fragments"));
    if (is_dag(value) && !(found = search_in(search, json_object_get(value, "operator"))))
        value = json_object_get(value, "args");
    for (size_t i = 0; !found && i < json_array_size(value); i++)
        found = search_in(search, json_array_get(value, i));
    return found;
}

Record rule_find_record(const RuleSet *set, Record rule, bool (*wanted)(Record, const void *),
                        const void *context) {
    static const char *const FIELDS[] = {"PatternToMatch", "Pattern", "ResultInstrs", "Predicates"};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Search search = {set->records, seen, wanted, context};
    Record found = NULL;
    for (size_t i = 0; !found && i < G_N_ELEMENTS(FIELDS); i++)
        found = search_in(&search, json_object_get(rule, FIELDS[i]));
    return found;
}

static bool is_null_fragment(Record record, G_GNUC_UNUSED const void *context) {
    return record_is_named(record, "null_frag");
}

static bool has_pattern(Record instruction) {
    return json_array_size(json_object_get(instruction, "Pattern"));
}

bool rule_is_in(const RuleSet *set, Record instruction) {
    return has_pattern(instruction) && !rule_find_record(set, instruction, is_null_fragment, NULL);
}

static void digest_list(const RuleSet *set, const GPtrArray *list, GChecksum *sum) {
    for (guint i = 0; i < list->len; i++)
        records_digest(set->records, list->pdata[i], sum, set->digests, set->arena);
}

const char *rule_digest(const RuleSet *set, Arena *arena, Record rule) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    // An instruction's name is part of its meaning, and a Pat's is not.
    const char *name = record_is(rule, "Instruction") ? record_label(rule) : "";
    g_checksum_update(sum, (const guchar *)arena_printf(arena, "%s %s ", set->target, name), -1);
    FOR_EACH (Type, type, set->legal_types)
        g_checksum_update(sum, (const guchar *)type_name(*type).text, -1);
    digest_list(set, set->modes, sum);
    records_digest(set->records, rule, sum, set->digests, set->arena);
    return arena_printf(arena, "%s", g_checksum_get_string(sum));
}

static void find_legal_types(RuleSet *set) {
    const GPtrArray *classes = records_of_class(set->records, set->arena, "RegisterClass");
    for (guint mode = 0; mode < MAX(set->modes->len, 1); mode++) {
        RuleReader reader = {.set = set, .records = set->records, .arena = set->arena};
        reader.mode = set->modes->len ? set->modes->pdata[mode] : NULL;
        for (guint i = 0; i < classes->len; i++)
            infer_class_types(&reader, classes->pdata[i], set->legal_types);
    }
}

static void add_rule(RuleSet *set, const Sources *sources, Record record) {
    const json_t *places = json_object_get(record, "!locs");
    const char *inner = json_string_value(json_array_get(places, 0));
    const char *outer = json_string_value(json_array_get(places, json_array_size(places) - 1));
    Rule rule = {record, record_name(record),
                 sources_locate(sources, set->arena, outer ? outer : ""),
                 g_strcmp0(inner, outer) ? sources_locate(sources, set->arena, inner) : NULL};
    g_array_append_val(set->rules, rule);
}

// Numbers are compared as numbers.
static int compare_naturally(const char *a, const char *b) {
    size_t common = 0;
    while (a[common] && a[common] == b[common])
        common++;
    ptrdiff_t longer = strspn(a + common, "0123456789") - strspn(b + common, "0123456789");
    return longer ? (longer > 0) - (longer < 0) : strcmp(a, b);
}

static int in_file_order(const void *a, const void *b) {
    const Rule *first = a, *second = b;
    int order = compare_naturally(first->location, second->location);
    return order ? order : compare_naturally(first->name, second->name);
}

RuleSet *rules_from_records(Arena *arena, Records records, const Sources *sources) {
    RuleSet *set = ARENA_NEW(arena, RuleSet, 1);
    *set = (RuleSet){.arena = arena,
                     .records = records,
                     .target = "",
                     .rules = arena_array(arena, sizeof(Rule)),
                     .legal_types = arena_array(arena, sizeof(Type)),
                     .modes = records_of_class(records, arena, "HwMode"),
                     .digests = arena_table(arena, NULL, NULL),
                     .sources = *sources};
    find_legal_types(set);
    const char *name;
    json_t *record;
    json_object_foreach ((json_t *)records, name, record) {
        bool is_instruction = record_is(record, "Instruction");
        const char *space = record_text(record, "Namespace");
        if (is_instruction && !*set->target && space && !g_str_equal(space, "TargetOpcode"))
            set->target = space;
        if (record_is(record, "Pattern") || (is_instruction && has_pattern(record)))
            add_rule(set, sources, record);
    }
    g_array_sort(set->rules, in_file_order);
    return set;
}

RuleSet *rules_load(Arena *arena, const TablegenInput *input, GError **error) {
    Sources sources;
    Records records = tablegen_read(arena, input, &sources, error);
    if (!records)
        return NULL;
    RuleSet *set = rules_from_records(arena, records, &sources);
    set->input = *input;
    if (!set->rules->len) {
        fail(error, "%s: no rules: it has no Pat, and no instruction with a Pattern", input->path);
        return NULL;
    }
    return set;
}
