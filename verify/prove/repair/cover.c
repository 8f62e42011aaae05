#include "verify/prove/repair/cover.h"

#include "backend/rules/code.h"
#include "verify/prove/meaning/machine.h"

typedef struct Tiling {
    const CoverQuery *query;
    const GArray *conditions;
    Record mode;
    GHashTable *tiled; // a node to the rules that select it, or to NULL if none do
} Tiling;

static bool has_labels(const CxxCheck *all, unsigned all_count, const CxxCheck *wanted,
                       unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        bool found = false;
        for (unsigned j = 0; j < all_count; j++)
            found |= g_str_equal(all[j].code->text, wanted[i].code->text);
        if (!found)
            return false;
    }
    return true;
}

static bool access_includes(const AccessPattern *a, const AccessPattern *b) {
    if (!a || !b)
        return a == b;
    return type_equal(a->memory_type, b->memory_type) && a->extension == b->extension &&
           a->indexing == b->indexing && a->alignment <= b->alignment &&
           (!a->is_ordered || b->is_ordered) && spaces_within(b->spaces, a->spaces);
}

static bool tile(const Tiling *tiling, const PatternNode *node, GPtrArray *rules);

// `names` holds the node that each name of `pattern` has stood for.
static bool matches(const Tiling *tiling, const PatternNode *pattern, const PatternNode *node,
                    GHashTable *names, GPtrArray *rules) {
    const PatternNode *earlier = pattern->name ? g_hash_table_lookup(names, pattern->name) : NULL;
    if ((earlier && (!node->name || g_strcmp0(earlier->name, node->name))) ||
        !type_equal(pattern->type, node->type))
        return false;
    if (pattern->name)
        g_hash_table_insert(names, (void *)pattern->name, (void *)node);
    if (pattern->kind == NODE_INTEGER && node->name && !g_strcmp0(node->name, tiling->query->leaf))
        return pattern->integer == tiling->query->value;
    if (!has_labels(node->checks, node->check_count, pattern->checks, pattern->check_count))
        return false;
    if (pattern->kind == NODE_VALUE)
        return tile(tiling, node, rules);
    bool is_alike = pattern->kind == node->kind && !g_strcmp0(pattern->opcode, node->opcode) &&
                    pattern->integer == node->integer &&
                    pattern->child_count == node->child_count &&
                    type_equal(pattern->operand_type, node->operand_type) &&
                    access_includes(pattern->access, node->access);
    for (unsigned i = 0; is_alike && i < node->child_count; i++)
        is_alike = matches(tiling, pattern->children[i], node->children[i], names, rules);
    return is_alike;
}

static const RuleReading *reading_of(const CoverQuery *query, Record record) {
    RuleReading *reading = g_hash_table_lookup(query->readings, record);
    if (!reading) {
        RuleReading read = rule_read(query->set, query->arena, record, NULL);
        reading = arena_copy(query->arena, &read, sizeof read);
        g_hash_table_insert(query->readings, (void *)record, reading);
    }
    return reading;
}

static GPtrArray *find_tiles(const Tiling *tiling, const PatternNode *node) {
    const CoverQuery *query = tiling->query;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *rules = arena_pointers(query->arena);
    FOR_EACH (Rule, rule, query->set->rules) {
        const RuleReading *reading = reading_of(query, rule->record);
        FOR_EACH (Variant, variant, reading->variants) {
            if (rule == query->except || variant->source->kind != node->kind ||
                g_strcmp0(variant->source->opcode, node->opcode) ||
                (variant->mode && variant->mode != tiling->mode))
                continue;
            g_hash_table_remove_all(names);
            g_ptr_array_set_size(rules, 0);
            g_ptr_array_add(rules, rule);
            if (has_labels((CxxCheck *)tiling->conditions->data, tiling->conditions->len,
                           (CxxCheck *)reading->conditions->data, reading->conditions->len) &&
                matches(tiling, variant->source, node, names, rules) &&
                query->is_usable(query->context, rule))
                return rules;
        }
    }
    return NULL;
}

static bool tile(const Tiling *tiling, const PatternNode *node, GPtrArray *rules) {
    if (node->kind == NODE_VALUE || node->kind == NODE_COMPLEX || node_is_constant(node))
        return !node_is(node, "ISD::TargetConstant");
    if (!g_hash_table_contains(tiling->tiled, node))
        g_hash_table_insert(tiling->tiled, (void *)node, find_tiles(tiling, node));
    const GPtrArray *found = g_hash_table_lookup(tiling->tiled, node);
    for (guint i = 0; found && i < found->len; i++)
        if (!g_ptr_array_find(rules, found->pdata[i], NULL))
            g_ptr_array_add(rules, found->pdata[i]);
    return found;
}

GPtrArray *cover_find(const CoverQuery *query, const RuleReading *reading) {
    g_autoptr(GHashTable) tiled = g_hash_table_new(NULL, NULL);
    GPtrArray *rules = arena_pointers(query->arena);
    FOR_EACH (Variant, variant, reading->variants) {
        Tiling tiling = {query, reading->conditions, variant->mode, tiled};
        // The rule for a constant is that way into a register.
        if (node_is_leaf(variant->source) || !tile(&tiling, variant->source, rules))
            return NULL;
    }
    return rules;
}
