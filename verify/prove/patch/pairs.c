#include "verify/prove/patch/pairs.h"

// A rule of either side.
typedef struct Entry {
    const RuleSet *set;
    const Rule *rule;
    const struct Entry *partner;
    bool is_equal;
    const Rule *anchor; // in the base, the last rule before it that the patch leaves alone
} Entry;

// Rules with the same key are one rule. NULL pairs with nothing.
typedef const char *Key(Arena *arena, const Entry *entry);

static const char *by_meaning(Arena *arena, const Entry *entry) {
    return rule_digest(entry->set, arena, entry->rule->record);
}

static const char *by_name(G_GNUC_UNUSED Arena *arena, const Entry *entry) {
    return strstr(entry->rule->name, "anonymous_") ? NULL : entry->rule->name;
}

static const char *by_source(Arena *arena, const Entry *entry) {
    return rule_print_source(entry->set, arena, entry->rule->record);
}

static const char *by_result(Arena *arena, const Entry *entry) {
    return rule_print_result(entry->set, arena, entry->rule->record);
}

static const char *by_text(Arena *arena, const Entry *entry) {
    return arena_printf(arena, "%s %s", by_source(arena, entry), by_result(arena, entry));
}

static const char *by_place(Arena *arena, const Entry *entry) {
    return arena_printf(arena, "%p", (const void *)entry->anchor);
}

// From the surest sign to the least sure.
static Key *const KEYS_OF_EDITS[] = {by_name, by_text, by_source, by_result, by_place};

static GArray *entries_of(Arena *arena, const RuleSet *set) {
    GArray *entries = arena_array(arena, sizeof(Entry));
    for (guint i = 0; set && i < set->rules->len; i++)
        g_array_append_val(entries, ((Entry){.set = set, &g_array_index(set->rules, Rule, i)}));
    return entries;
}

// Rules that share a key are paired in the order of their lines.
static void pair_by(Key *key_of, GArray *patched, GArray *base) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    FOR_EACH (Entry, old, base) {
        const char *key = old->partner ? NULL : key_of(arena, old);
        if (key && !g_hash_table_contains(waiting, key))
            g_hash_table_insert(waiting, (void *)key, g_queue_new());
        if (key)
            g_queue_push_tail(g_hash_table_lookup(waiting, key), old);
    }
    FOR_EACH (Entry, entry, patched) {
        const char *key = entry->partner ? NULL : key_of(arena, entry);
        GQueue *queue = key ? g_hash_table_lookup(waiting, key) : NULL;
        Entry *old = queue ? g_queue_pop_head(queue) : NULL;
        if (!old)
            continue;
        entry->partner = old;
        old->partner = entry;
        entry->is_equal = old->is_equal = key_of == by_meaning;
    }
}

static void set_anchors(GArray *entries, bool is_base) {
    const Rule *anchor = NULL;
    FOR_EACH (Entry, entry, entries) {
        entry->anchor = anchor;
        if (entry->partner)
            anchor = is_base ? entry->rule : entry->partner->rule;
    }
}

GArray *rules_pair(Arena *arena, const RuleSet *patched, const RuleSet *base) {
    GArray *now = entries_of(arena, patched), *before = entries_of(arena, base);
    pair_by(by_meaning, now, before);
    set_anchors(now, false);
    set_anchors(before, true);
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS_OF_EDITS); i++)
        pair_by(KEYS_OF_EDITS[i], now, before);

    GArray *pairs = arena_array(arena, sizeof(RulePair));
    FOR_EACH (Entry, entry, now) {
        RulePair pair = {entry->rule, entry->partner ? entry->partner->rule : NULL,
                         entry->is_equal};
        g_array_append_val(pairs, pair);
    }
    FOR_EACH (Entry, old, before)
        if (!old->partner)
            g_array_append_val(pairs, ((RulePair){.base = old->rule}));
    return pairs;
}
