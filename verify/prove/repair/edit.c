#include "verify/prove/repair/edit.h"

typedef struct Walk {
    const Draft *draft;
    Arena *arena;
    const RuleSet *set;
    GPtrArray *places;
    GHashTable *seen; // records, but for those of a leaf
} Walk;

static void walk_record(const Walk *walk, Record record, Place within);

static void walk_value(const Walk *walk, Place start, Syntax *node, const Scope *scope) {
    Place *place = arena_copy(walk->arena, &start, sizeof start);
    place->sites[0] = place->argument; // of a bare $name
    place->site_count = !node;
    for (const Syntax *parameter = node; parameter && place->site_count < MAX_SITES;) {
        place->sites[place->site_count] = node;
        parameter = scope_follow(&node, &scope);
        place->types[place->site_count++] = parameter ? parameter->type : NULL;
    }
    place->record = records_get(walk->set->records, place->value);
    g_ptr_array_add(walk->places, place);
    if (place->record && !record_is(place->record, "Instruction"))
        walk_record(walk, place->record, (Place){.is_source = start.is_source, .leaf = start.leaf});
    if (!node || node->kind != SYNTAX_DAG)
        return;
    size_t index = 0;
    FOR_EACH_CHILD (child, node) {
        Syntax *argument = syntax_current(child);
        Place inner = {place, argument, .is_source = start.is_source, .is_operator = !index,
                       .leaf = start.leaf};
        inner.value =
            index ? dag_value(place->value, index - 1) : json_object_get(place->value, "operator");
        if (!inner.leaf && !is_dag(inner.value))
            inner.leaf = argument->name;
        walk_value(walk, inner, syntax_current(argument->first), scope);
        index++;
    }
}

static void walk_record(const Walk *walk, Record record, Place within) {
    const GPtrArray *passages = draft_passages(walk->draft, record);
    if (!passages || !g_hash_table_add(walk->seen, (void *)record))
        return;
    for (guint i = 0; i < passages->len; i++) {
        const Passage *passage = passages->pdata[i];
        Place root = within;
        root.argument = syntax_current(passage->syntax);
        root.value = passage_value(passage);
        root.is_source &= !g_str_equal(passage->field, "ResultInstrs");
        if (draft_may_edit(walk->draft, passage->syntax) || passage->scope)
            walk_value(walk, root, root.argument, passage->scope);
    }
    // One predicate may guard several constants.
    if (within.leaf)
        g_hash_table_remove(walk->seen, record);
}

GPtrArray *places_of_rule(const Draft *draft, Arena *arena, const RuleSet *set, Record rule) {
    Walk walk = {draft, arena, set, arena_pointers(arena), arena_table(arena, NULL, NULL)};
    walk_record(&walk, rule, (Place){.is_source = true});
    return walk.places;
}

static Syntax *first_statement(const Edit *edit) {
    return syntax_statement(edit->replacements[0].site);
}

void edit_apply(Edit *edit, Draft *draft, Arena *arena) {
    if (edit->predicates) {
        edit->old_predicates =
            arena_own_json(arena, json_incref(json_object_get(edit->rule, "Predicates")));
        json_object_set((json_t *)edit->rule, "Predicates", edit->predicates);
    }
    if (edit->result)
        draft_restate(draft, edit->rule, edit->result);
    for (Replacement *it = edit->replacements; it < edit->replacements + edit->count; it++) {
        if (it->text && !it->parsed)
            it->parsed = syntax_parse_for(arena, it->site, it->text);
        it->site->replacement = it->parsed;
        it->site->is_removed = !it->text;
    }
    if (!edit->fragment)
        return;
    Syntax *statement = first_statement(edit);
    edit->old_preface = statement->preface;
    statement->preface = arena_printf(arena, "%s%s", statement->preface ? statement->preface : "",
                                      edit->fragment->text);
    draft_define(draft, edit->fragment->name, edit->fragment->record, statement);
}

void edit_undo(Edit *edit, Draft *draft) {
    if (edit->predicates)
        json_object_set((json_t *)edit->rule, "Predicates", edit->old_predicates);
    if (edit->result)
        draft_restate(draft, edit->rule, NULL);
    for (Replacement *it = edit->replacements; it < edit->replacements + edit->count; it++) {
        it->site->replacement = NULL;
        it->site->is_removed = false;
    }
    if (!edit->fragment)
        return;
    first_statement(edit)->preface = edit->old_preface;
    draft_define(draft, edit->fragment->name, NULL, NULL);
}

void edit_refresh(const Edit *edit, Draft *draft, Record only, GHashTable *changed) {
    if (edit->rule && changed)
        g_hash_table_add(changed, (void *)edit->rule);
    for (unsigned i = 0; i < edit->count; i++)
        draft_refresh(draft, edit->replacements[i].site, only, changed);
}
