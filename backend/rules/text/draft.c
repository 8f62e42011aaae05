#include "backend/rules/text/draft.h"

#include "backend/rules/text/wrap.h"

enum { MAX_DEPTH = 64 };

static const char *const DAG_FIELDS[] = {"PatternToMatch", "ResultInstrs", "Pattern", "Fragments"};
static const char *const CODE_FIELDS[] = {"PredicateCode", "ImmediateCode", "XFormFunction"};

struct Draft {
    Arena *arena;
    GPtrArray *sets;
    GHashTable *files;      // a canonical path to its Syntax
    GHashTable *shared;     // the files that are LLVM's own
    GHashTable *order;      // a file's statement to its number, as TableGen reads them
    GHashTable *lines;      // "File.td:12" to the defs and defms there
    GHashTable *classes;    // a name to its class or multiclass
    GHashTable *names;      // of defs
    GHashTable *passages;   // of each record
    GHashTable *users;      // a definition to the passages that draw on it
    GHashTable *statements; // of each record
    GHashTable *spellings;  // an anonymous record to text such as Subi<32>
    GHashTable *instances;  // the reverse, for each set
    GHashTable *added;      // the name of a new def, to the statement that it stands before
};

Draft *draft_new(Arena *arena) {
    Draft *draft = ARENA_NEW(arena, Draft, 1);
    *draft = (Draft){.arena = arena, .sets = arena_pointers(arena)};
    GHashTable **by_text[] = {&draft->files, &draft->lines, &draft->classes, &draft->names,
                              &draft->added};
    GHashTable **by_address[] = {&draft->shared,   &draft->order,      &draft->passages,
                                 &draft->users,    &draft->statements, &draft->spellings,
                                 &draft->instances};
    for (size_t i = 0; i < G_N_ELEMENTS(by_text); i++)
        *by_text[i] = arena_table(arena, g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(by_address); i++)
        *by_address[i] = arena_table(arena, NULL, NULL);
    return draft;
}

static void add_to(const Draft *draft, GHashTable *lists, const void *key, void *item) {
    GPtrArray *list = g_hash_table_lookup(lists, key);
    if (!list)
        g_hash_table_insert(lists, (void *)key, list = arena_pointers(draft->arena));
    if (!list->len || list->pdata[list->len - 1] != item)
        g_ptr_array_add(list, item);
}

static void index_file(Draft *draft, const Sources *sources, const SourceFile *file);

static void index_statement(Draft *draft, const Sources *sources, Syntax *node, const char *base) {
    if (node->kind == SYNTAX_INCLUDE)
        FOR_EACH (SourceFile, file, sources->files)
            if (!g_strcmp0(file->included_as, node->name))
                index_file(draft, sources, file);
    if (node->kind != SYNTAX_DEFINITION && node->kind != SYNTAX_BLOCK)
        return;
    bool is_class = node->type && strstr(node->type, "class");
    bool makes_records = node->kind == SYNTAX_DEFINITION && !is_class;
    if (node->name)
        g_hash_table_insert(is_class ? draft->classes : draft->names, (void *)node->name, node);
    if (makes_records)
        add_to(draft, draft->lines, arena_printf(draft->arena, "%s:%u", base, node->line), node);
    FOR_EACH_CHILD (child, node) {
        // TableGen places a defm where it names its multiclass.
        if (makes_records && child->kind == SYNTAX_INSTANCE && child->line != node->line)
            add_to(draft, draft->lines, arena_printf(draft->arena, "%s:%u", base, child->line),
                   node);
        index_statement(draft, sources, child, base);
    }
}

static void index_file(Draft *draft, const Sources *sources, const SourceFile *file) {
    char *path = arena_own(draft->arena, g_canonicalize_filename(file->path, NULL), g_free);
    if (g_hash_table_contains(draft->files, path))
        return;
    Syntax *root = syntax_parse_file(draft->arena, file->path, file->text);
    g_hash_table_insert(draft->files, path, root);
    if (file->included_as && g_str_has_prefix(file->included_as, "llvm/"))
        g_hash_table_add(draft->shared, root);
    FOR_EACH_CHILD (statement, root) {
        g_hash_table_insert(draft->order, statement,
                            GUINT_TO_POINTER(g_hash_table_size(draft->order)));
        index_statement(draft, sources, statement, strrchr(path, '/') + 1);
    }
}

const Syntax *scope_follow(Syntax **node, const Scope **scope) {
    if (!*scope || (*node)->kind != SYNTAX_NAME)
        return NULL;
    unsigned index = 0;
    FOR_EACH_CHILD (parameter, (*scope)->definition) {
        if (parameter->kind == SYNTAX_PARAMETER && g_str_equal(parameter->name, (*node)->name)) {
            Syntax *given = syntax_child((*scope)->use, index);
            if (!given && !parameter->first)
                return NULL;
            *node = given ? given : syntax_current(parameter->first);
            *scope = given ? (*scope)->outer : *scope;
            return parameter;
        }
        index++;
    }
    return NULL;
}

static Syntax *resolved(const Syntax *node, const Scope **scope) {
    Syntax *at = syntax_current(node);
    for (unsigned i = 0; at && i < MAX_DEPTH && scope_follow(&at, scope); i++)
        continue;
    return at;
}

static json_t *number_of(const Syntax *node) {
    const char *digits = node->start + (*node->start == '-');
    bool is_binary = digits[1] == 'b', is_hex = digits[1] == 'x';
    guint64 magnitude = g_ascii_strtoull(digits + (is_binary ? 2 : 0), NULL,
                                         is_binary ? 2
                                         : is_hex  ? 16
                                                   : 10);
    return json_integer((json_int_t)(digits == node->start ? magnitude : -magnitude));
}

static const json_t *computed_value(const json_t *values, const Syntax *node) {
    return json_object_getn(values, node->start, node->end - node->start);
}

static json_t *evaluate(const Draft *draft, const Passage *passage, const Syntax *given,
                        const Scope *scope) {
    const Syntax *node = resolved(given, &scope);
    if (!node)
        return json_null();
    if (node->kind == SYNTAX_NUMBER)
        return number_of(node);
    if (node->kind == SYNTAX_CODE)
        return json_stringn(node->start + 2, node->end - node->start - 4);
    if (node->kind != SYNTAX_DAG) {
        const json_t *known = computed_value(passage->computed, node);
        if (!known)
            known = computed_value(g_hash_table_lookup(draft->instances, passage->set), node);
        if (known || node->kind != SYNTAX_NAME)
            return json_incref((json_t *)known);
        return json_object_get(passage->set->records, node->name)
                   ? json_pack("{ss}", "def", node->name)
                   : NULL;
    }
    const Syntax *head = syntax_child(node, 0);
    json_t *arguments = json_array();
    bool is_whole = true;
    for (const Syntax *child = node->first->next; child; child = child->next) {
        const Syntax *argument = syntax_current(child);
        json_t *value = evaluate(draft, passage, argument->first, scope);
        is_whole &= !json_array_append_new(arguments, json_pack("[os?]", value, argument->name));
    }
    json_t *dag = json_pack("{soss*so}", "args", arguments, "name", head->name, "operator",
                            evaluate(draft, passage, head->first, scope));
    if (!is_whole)
        g_clear_pointer(&dag, json_decref);
    return dag;
}

static bool is_constant_instance(const Syntax *node) {
    bool is_constant = node->kind == SYNTAX_INSTANCE;
    FOR_EACH_CHILD (child, node)
        is_constant &= child->kind == SYNTAX_NUMBER;
    return is_constant;
}

// Whether the text can be that of `value`. Notes the parts that have to be taken on trust.
static bool agrees(Draft *draft, Passage *passage, const Syntax *given, const Scope *scope,
                   const json_t *value) {
    const Syntax *node = resolved(given, &scope);
    if (!node)
        return !value || json_is_null(value);
    if (node->kind == SYNTAX_DAG) {
        size_t count = 0;
        FOR_EACH_CHILD (child, node) {
            const json_t *part =
                count ? dag_value(value, count - 1) : json_object_get(value, "operator");
            const char *name = count ? dag_name(value, count - 1) : record_text(value, "name");
            if (!part || g_strcmp0(child->name, name) ||
                !agrees(draft, passage, child->first, scope, part))
                return false;
            count++;
        }
        return count == dag_count(value) + 1;
    }
    json_auto_t *own = evaluate(draft, passage, node, scope);
    if (own || (node->kind == SYNTAX_NAME && g_hash_table_contains(draft->names, node->name)))
        return json_equal(own, value);
    Record record = records_get(passage->set->records, value);
    bool is_general = record && is_constant_instance(node);
    if (is_general)
        g_hash_table_insert(draft->spellings, (void *)record,
                            (void *)syntax_text(draft->arena, node));
    json_t *values =
        is_general ? g_hash_table_lookup(draft->instances, passage->set) : passage->computed;
    return !json_object_setn(values, node->start, node->end - node->start, (json_t *)value);
}

static const Scope *scope_of(const Draft *draft, const Syntax *use, const Scope *outer) {
    Scope scope = {use->name ? g_hash_table_lookup(draft->classes, use->name) : NULL, use, outer};
    return scope.definition ? arena_copy(draft->arena, &scope, sizeof scope) : NULL;
}

// Seeks the passage's text in `node`, and in the classes that it derives from.
static bool find_text(Draft *draft, Passage *passage, Syntax *node, const Scope *scope,
                      unsigned depth) {
    const json_t *value = passage_value(passage);
    if (node->kind == (is_dag(value) ? SYNTAX_DAG : SYNTAX_CODE)) {
        json_object_clear(passage->computed);
        passage->syntax = node;
        passage->scope = scope;
        return agrees(draft, passage, node, scope, value);
    }
    FOR_EACH_CHILD (child, node)
        if (node->kind != SYNTAX_DAG && find_text(draft, passage, child, scope, depth))
            return true;
    bool is_parent = node->kind == SYNTAX_INSTANCE && node->parent->kind == SYNTAX_DEFINITION;
    const Scope *inner = is_parent && depth < MAX_DEPTH ? scope_of(draft, node, scope) : NULL;
    return inner && find_text(draft, passage, (Syntax *)inner->definition, inner, depth + 1);
}

// The scope of `multiclass`, as the parents of `user` reach it; or NULL.
static const Scope *find_scope(const Draft *draft, const Syntax *user, const Scope *outer,
                               const Syntax *multiclass, unsigned depth) {
    FOR_EACH_CHILD (use, user) {
        const Scope *scope =
            use->kind == SYNTAX_INSTANCE && depth < MAX_DEPTH ? scope_of(draft, use, outer) : NULL;
        if (scope && scope->definition != multiclass)
            scope = find_scope(draft, scope->definition, scope, multiclass, depth + 1);
        if (scope)
            return scope;
    }
    return NULL;
}

// Tries each statement on each line of the record's places, from the outermost defm inward.
static bool trace(Draft *draft, Passage *passage, Syntax **statements, size_t level,
                  const Scope *outer) {
    const char *place =
        json_string_value(json_array_get(json_object_get(passage->record, "!locs"), level));
    const GPtrArray *candidates = g_hash_table_lookup(draft->lines, place ? place : "");
    for (guint i = 0; candidates && i < candidates->len; i++) {
        Syntax *statement = statements[level] = candidates->pdata[i];
        const Syntax *multiclass = syntax_definition(statement->parent);
        const Scope *scope = multiclass && statements[level + 1]
                                 ? find_scope(draft, statements[level + 1], outer, multiclass, 0)
                                 : NULL;
        bool is_another = level == 0 && statement->name && !multiclass &&
                          !record_is_named(passage->record, statement->name) &&
                          json_object_get(passage->set->records, statement->name);
        if (!is_another && (level ? trace(draft, passage, statements, level - 1, scope)
                                  : find_text(draft, passage, statement, scope, 0)))
            return true;
    }
    return false;
}

const json_t *passage_value(const Passage *passage) {
    const json_t *value = json_object_get(passage->record, passage->field);
    return passage->index < 0 ? value : json_array_get(value, passage->index);
}

static void add_passage(Draft *draft, const RuleSet *set, Record record, const char *field,
                        int index) {
    Passage passage = {set, record, field, .index = index};
    size_t levels = json_array_size(json_object_get(record, "!locs"));
    const json_t *value = passage_value(&passage);
    if (!levels || !(is_dag(value) || json_string_length(value)))
        return;
    Syntax **statements = ARENA_NEW(draft->arena, Syntax *, levels + 1);
    passage.computed = arena_own_json(draft->arena, json_object());
    if (!trace(draft, &passage, statements, levels - 1, NULL))
        return;
    passage.versions = arena_own_json(draft->arena, json_pack("[O]", value));
    Passage *kept = arena_copy(draft->arena, &passage, sizeof passage);
    g_hash_table_insert(draft->statements, (void *)record, statements);
    add_to(draft, draft->passages, record, kept);
    add_to(draft, draft->users, syntax_definition(passage.syntax), kept);
    for (const Scope *scope = passage.scope; scope; scope = scope->outer) {
        add_to(draft, draft->users, scope->definition, kept);
        add_to(draft, draft->users, syntax_definition(scope->use), kept);
    }
}

void draft_add(Draft *draft, const RuleSet *set) {
    g_ptr_array_add(draft->sets, (void *)set);
    g_hash_table_insert(draft->instances, (void *)set, arena_own_json(draft->arena, json_object()));
    index_file(draft, &set->sources, (SourceFile *)set->sources.files->data);
    const char *name;
    json_t *record;
    json_object_foreach ((json_t *)set->records, name, record) {
        for (size_t i = 0; i < G_N_ELEMENTS(DAG_FIELDS); i++)
            for (int j = -1; j < (int)json_array_size(json_object_get(record, DAG_FIELDS[i])); j++)
                add_passage(draft, set, record, DAG_FIELDS[i], j);
        for (size_t i = 0; i < G_N_ELEMENTS(CODE_FIELDS); i++)
            add_passage(draft, set, record, CODE_FIELDS[i], -1);
    }
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const SourceFile *)a)->path, ((const SourceFile *)b)->path);
}

GArray *draft_changed_files(const Draft *draft, Arena *arena) {
    GArray *changed = arena_array(arena, sizeof(SourceFile));
    GHashTableIter files;
    void *path, *root;
    for (g_hash_table_iter_init(&files, draft->files);
         g_hash_table_iter_next(&files, &path, &root);) {
        SourceFile file = {.path = path, .text = syntax_text(arena, root)};
        const char *old = ((Syntax *)root)->start;
        if (g_str_equal(file.text, old))
            continue;
        file.text = wrap_new_lines(arena, old, file.text);
        g_array_append_val(changed, file);
    }
    g_array_sort(changed, by_path);
    return changed;
}

const GPtrArray *draft_passages(const Draft *draft, Record record) {
    return g_hash_table_lookup(draft->passages, record);
}

Syntax *const *draft_statements(const Draft *draft, Record record) {
    static Syntax *const NONE[] = {NULL};
    Syntax *const *statements = g_hash_table_lookup(draft->statements, record);
    return statements ? statements : NONE;
}

static unsigned order_of(const Draft *draft, const Syntax *node) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(draft->order, syntax_statement(node)));
}

const char *draft_spelling(const Draft *draft, Record record, const Syntax *site) {
    const char *name = record_name(record);
    const Syntax *follower = g_hash_table_lookup(draft->added, name);
    if (follower)
        return order_of(draft, follower) <= order_of(draft, site) ? name : NULL;
    const json_t *places = json_object_get(record, "!locs");
    const char *place = json_string_value(json_array_get(places, json_array_size(places) - 1));
    const GPtrArray *there = g_hash_table_lookup(draft->lines, place ? place : "");
    if (!g_str_equal(name, record_label(record))) {
        name = g_hash_table_lookup(draft->spellings, record);
        const Syntax *class = g_hash_table_lookup(draft->classes, record_label(record));
        return class && order_of(draft, class) < order_of(draft, site) ? name : NULL;
    }
    return there && order_of(draft, there->pdata[0]) < order_of(draft, site) ? name : NULL;
}

bool draft_may_edit(const Draft *draft, const Syntax *site) {
    return !g_hash_table_contains(draft->shared, syntax_file(site));
}

bool draft_has_name(const Draft *draft, const char *name) {
    bool found = g_hash_table_contains(draft->names, name);
    for (guint i = 0; i < draft->sets->len; i++)
        found |= json_object_get(((RuleSet *)draft->sets->pdata[i])->records, name) != NULL;
    return found;
}

void draft_define(Draft *draft, const char *name, json_t *record, const Syntax *site) {
    for (guint i = 0; i < draft->sets->len; i++) {
        json_t *records = (json_t *)((RuleSet *)draft->sets->pdata[i])->records;
        if (record)
            json_object_set(records, name, record);
        else
            json_object_del(records, name);
    }
    if (record)
        g_hash_table_insert(draft->added, (void *)name, (void *)site);
    else
        g_hash_table_remove(draft->added, name);
}

void draft_restate(Draft *draft, Record rule, const char *text) {
    const GPtrArray *passages = draft_passages(draft, rule);
    const char *kept = text ? arena_printf(draft->arena, "%s", text) : NULL;
    for (guint i = 0; i < passages->len; i++) {
        Passage *passage = passages->pdata[i];
        if (g_str_equal(passage->field, "ResultInstrs"))
            passage->restated = kept ? syntax_parse_for(draft->arena, passage->syntax, kept) : NULL;
    }
}

static bool is_rule(Record record) {
    return record_is(record, "Pattern") || record_is(record, "Instruction");
}

static void set_value(const Passage *passage, json_t *value, bool is_to_last) {
    json_t *earlier = NULL;
    for (size_t i = 0; !earlier && i < json_array_size(passage->versions); i++)
        if (json_equal(json_array_get(passage->versions, i), value))
            earlier = json_array_get(passage->versions, i);
    if (earlier)
        value = earlier;
    else if (is_to_last)
        json_array_append(passage->versions, value);
    if (passage->index < 0)
        json_object_set((json_t *)passage->record, passage->field, value);
    else
        json_array_set(json_object_get(passage->record, passage->field), passage->index, value);
}

void draft_refresh(Draft *draft, const Syntax *site, Record only, GHashTable *changed) {
    const GPtrArray *users = g_hash_table_lookup(draft->users, syntax_definition(site));
    for (guint i = 0; users && i < users->len; i++) {
        const Passage *passage = users->pdata[i];
        if (only && passage->record != only && is_rule(passage->record))
            continue;
        json_auto_t *value = passage->restated
                                 ? evaluate(draft, passage, passage->restated, NULL)
                                 : evaluate(draft, passage, passage->syntax, passage->scope);
        if (!value || json_equal(value, passage_value(passage)))
            continue;
        set_value(passage, value, !only);
        if (changed)
            g_hash_table_add(changed, (void *)passage->record);
    }
}
