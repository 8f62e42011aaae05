#include "backend/rules/reader.h"

enum { MAX_TEXT = 100000, MAX_DEPTH = 400 };

typedef struct Printer {
    Records records;
    GString *text;
    unsigned depth;
} Printer;

static void print_value(Printer *printer, Argument argument);

static void print_dag(Printer *printer, Argument use) {
    Record head = dag_operator(printer->records, use.value);
    const json_t *bodies = json_object_get(head, "Fragments");
    // An anonymous fragment has no name to show. If it has C++, its class goes round its body.
    if (head && !g_str_equal(record_label(head), record_name(head)) &&
        json_array_size(bodies) == 1) {
        Call call = {json_object_get(head, "Operands"), use.value, use.call};
        const char *code = record_text(head, "PredicateCode");
        g_string_append(printer->text, code && *code ? record_label(head) : "");
        print_value(printer, (Argument){json_array_get(bodies, 0), NULL, &call});
        return;
    }
    g_string_append_printf(printer->text, "(%s", head ? record_label(head) : "?");
    if (record_text(use.value, "name"))
        g_string_append_printf(printer->text, ":$%s", record_text(use.value, "name"));
    for (size_t i = 0; i < dag_count(use.value); i++) {
        g_string_append(printer->text, i ? ", " : " ");
        print_value(printer, argument_of(use.value, i, use.call));
    }
    g_string_append_c(printer->text, ')');
}

static void print_value(Printer *printer, Argument argument) {
    if (printer->text->len > MAX_TEXT || printer->depth > MAX_DEPTH)
        return;
    while (argument_resolve(&argument))
        continue;
    const json_t *value = argument.value;
    Record record = records_get(printer->records, value);
    bool is_unset = !value || json_is_null(value);
    printer->depth++;
    if (is_dag(value)) {
        print_dag(printer, argument);
    } else if (record) {
        g_string_append(printer->text, record_label(record));
    } else if (!is_unset) {
        g_autofree char *written = json_dumps(value, JSON_ENCODE_ANY);
        g_string_append(printer->text, written);
    }
    printer->depth--;
    if (argument.name)
        g_string_append_printf(printer->text, "%s$%s", is_unset ? "" : ":", argument.name);
}

static const char *print(const RuleSet *set, Arena *arena, const json_t *value) {
    Printer printer = {set->records, g_string_new(NULL), 0};
    print_value(&printer, (Argument){.value = value});
    return arena_own(arena, g_string_free(printer.text, false), g_free);
}

const char *rule_print_source(const RuleSet *set, Arena *arena, Record rule) {
    if (record_is(rule, "Instruction"))
        return print(set, arena, json_array_get(json_object_get(rule, "Pattern"), 0));
    return print(set, arena, json_object_get(rule, "PatternToMatch"));
}

const char *rule_print_result(const RuleSet *set, Arena *arena, Record rule) {
    if (record_is(rule, "Instruction"))
        return record_label(rule);
    return print(set, arena, json_array_get(json_object_get(rule, "ResultInstrs"), 0));
}

static bool add_to_fingerprint(Record record, const void *sum) {
    static const char *const FIELDS[] = {"PredicateCode", "ImmediateCode", "XFormFunction",
                                         "CondString"};
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++)
        for (const char *at = record_text(record, FIELDS[i]); at && *at; at++)
            if (!g_ascii_isspace(*at))
                g_checksum_update((GChecksum *)sum, (const guchar *)at, 1);
    // An anonymous fragment may differ from another in nothing but its memory type.
    const char *memory = record_text(json_object_get(record, "MemoryVT"), "def");
    if (memory)
        g_checksum_update((GChecksum *)sum, (const guchar *)memory, -1);
    return false;
}

const char *rule_fingerprint(const RuleSet *set, Arena *arena, Record rule) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)rule_print_source(set, arena, rule), -1);
    g_checksum_update(sum, (const guchar *)rule_print_result(set, arena, rule), -1);
    rule_find_record(set, rule, add_to_fingerprint, sum);
    return arena_printf(arena, "%.20s", g_checksum_get_string(sum));
}
