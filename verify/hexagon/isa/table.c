#include "verify/hexagon/isa/table.h"

#include "verify/hexagon/hvx/form.h"
#include "verify/hexagon/rows/rows.h"

#include <string.h>

// Parsed on first use: a run meets a small part of the table.
typedef struct Entry {
    Row row;
    const HexMeaning *meaning;
} Entry;

typedef struct Table {
    GRecMutex lock;
    Arena *arena;
    GHashTable *entries; // by shape
    GHashTable *named;   // the syntax of an HVX instruction, by its name
    GHashTable *forms;   // by the syntax that was asked for
    // The scalar instructions, and HVX's.
    GPtrArray *syntaxes[2], *all_forms[2];
} Table;

static const Family *find_family(const Family *families, const char *name, size_t length) {
    for (; families->name; families++)
        if (strlen(families->name) == length && strncmp(families->name, name, length) == 0)
            return families;
    return NULL;
}

// `text` with each mention of `family` replaced by a column of `member`.
static char *substitute(const char *text, const Family *family, const char *const *member,
                        unsigned column) {
    GString *result = g_string_new(NULL);
    size_t length = strlen(family->name);
    for (const char *open; (open = strchr(text, '{'));) {
        const char *after = open + 1 + strcspn(open + 1, ".}"), *close = strchr(open, '}');
        if (after == open + 1 + length && strncmp(open + 1, family->name, length) == 0) {
            const char *part = member[*after == '.' ? (unsigned)(after[1] - '0') : column];
            g_string_append(g_string_append_len(result, text, open - text),
                            part ? part : member[0]);
        } else {
            g_string_append_len(result, text, close + 1 - text);
        }
        text = close + 1;
    }
    return g_string_free(g_string_append(result, text), false);
}

static const char *with_scale(Arena *arena, const char *text, const char *scale) {
    char *copy = arena_copy(arena, text, strlen(text) + 1);
    return scale ? g_strdelimit(copy, "@", *scale) : copy;
}

static void add_entry(Table *table, Row row, const char *scale) {
    Entry *entry = ARENA_NEW(table->arena, Entry, 1);
    entry->row = (Row){with_scale(table->arena, row.syntax, scale),
                       with_scale(table->arena, row.meaning, scale)};
    char *bar = strstr(entry->row.syntax, "| ");
    if (bar) {
        *bar = '\0';
        g_hash_table_insert(table->named, (void *)entry->row.syntax, bar + 2);
        entry->row.syntax = bar + 2;
    }
    TextShape shape;
    if (!shape_read(entry->row.syntax, &shape) ||
        !g_hash_table_insert(table->entries, g_strdup(shape.key), entry))
        g_error("the syntax `%s` is too long, or has two rows", entry->row.syntax);
    g_ptr_array_add(table->syntaxes[bar != NULL], (void *)entry->row.syntax);
}

static void expand(Table *table, const RowGroup *group, Row row, const char *scale) {
    const char *name = strchr(row.syntax, '{');
    if (!name) {
        add_entry(table, row, scale);
        return;
    }
    size_t length = strcspn(++name, ".}");
    const Family *family = find_family(group->families, name, length);
    if (!family && !(family = find_family(shared_families, name, length)))
        g_error("the syntax `%s` names no family", row.syntax);
    for (unsigned i = 0; i < MAX_FAMILY_MEMBERS && family->members[i][0]; i++) {
        const char *const *member = family->members[i];
        g_autofree char *syntax = substitute(row.syntax, family, member, 0);
        g_autofree char *meaning = substitute(row.meaning, family, member, 1);
        expand(table, group, (Row){syntax, meaning}, scale ? scale : member[2]);
    }
}

// The caller unlocks it.
static Table *lock_table(void) {
    static const RowGroup *const groups[] = {
        &arithmetic_rows,     &bit_rows,       &compare_rows,    &control_rows,
        &float_rows,          &memory_rows,    &multiply_rows,   &vector_rows,
        &hvx_arithmetic_rows, &hvx_float_rows, &hvx_memory_rows, &hvx_multiply_rows,
        &hvx_permute_rows,
    };
    static Table table;
    g_rec_mutex_lock(&table.lock);
    if (!table.arena) {
        table.arena = arena_new();
        table.entries = g_hash_table_new(g_str_hash, g_str_equal);
        table.forms = g_hash_table_new(g_str_hash, g_str_equal);
        table.named = g_hash_table_new(g_str_hash, g_str_equal);
        for (size_t i = 0; i < G_N_ELEMENTS(table.syntaxes); i++)
            table.syntaxes[i] = g_ptr_array_new();
        for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
            for (const Row *row = groups[i]->rows; row->syntax; row++)
                expand(&table, groups[i], *row, NULL);
    }
    return &table;
}

const HexMeaning *table_find(const TextShape *shape) {
    Table *table = lock_table();
    Entry *entry = g_hash_table_lookup(table->entries, shape->key);
    if (entry && !entry->meaning)
        entry->meaning = meaning_parse(table->arena, entry->row.syntax, entry->row.meaning);
    g_rec_mutex_unlock(&table->lock);
    if (!entry)
        return NULL;
    for (unsigned i = 0; i < shape->count; i++) {
        const Slot *slot = &shape->slots[i];
        if (entry->meaning->operand_of[i] < 0 &&
            (slot->name[0] || slot->value != entry->meaning->shape.slots[i].value))
            return NULL;
    }
    return entry->meaning;
}

// The row's operands under the names that `shape` gives them. False unless they pair up one to one.
static bool name_operands(Arena *arena, HexForm *form, const TextShape *shape) {
    const HexMeaning *meaning = form->meaning;
    for (unsigned i = 0; i < shape->count; i++) {
        const Slot *slot = &shape->slots[i];
        int index = meaning->operand_of[i];
        if (index < 0)
            continue;
        bool is_first = (unsigned)index == form->operand_count;
        if (!slot->name[0] || hex_operand_index(form, slot->name) != (is_first ? -1 : index))
            return false;
        if (is_first)
            form->operands[form->operand_count++] = (HexOperand){
                .name = arena_printf(arena, "%s", slot->name),
                .width = slot_width(slot->kind),
                .immediate = slot->kind == SLOT_IMMEDIATE || slot->kind == SLOT_LABEL,
                .read = meaning->reads[index] || !meaning->writes[index],
                .written = meaning->writes[index],
            };
    }
    return true;
}

static const HexForm *make_form(Table *table, const char *syntax) {
    TextShape shape;
    HexForm form = {.meaning = shape_read(syntax, &shape) ? table_find(&shape) : NULL};
    if (!form.meaning || !name_operands(table->arena, &form, &shape))
        return NULL;
    form.syntax = arena_printf(table->arena, "%s", syntax);
    HexForm *kept = arena_copy(table->arena, &form, sizeof form);
    g_hash_table_insert(table->forms, (void *)kept->syntax, kept);
    return kept;
}

static const HexForm *find_form(const char *syntax, bool is_hvx) {
    Table *table = lock_table();
    const HexForm *form = g_hash_table_lookup(table->forms, syntax);
    if (!form)
        form = make_form(table, syntax);
    g_rec_mutex_unlock(&table->lock);
    return form && form->meaning->is_hvx == is_hvx ? form : NULL;
}

static const GPtrArray *all_forms(bool is_hvx) {
    Table *table = lock_table();
    GPtrArray **all = &table->all_forms[is_hvx];
    if (!*all) {
        *all = g_ptr_array_new();
        for (unsigned i = 0; i < table->syntaxes[is_hvx]->len; i++)
            g_ptr_array_add(*all, (void *)find_form(table->syntaxes[is_hvx]->pdata[i], is_hvx));
    }
    g_rec_mutex_unlock(&table->lock);
    return *all;
}

const HexForm *hex_form(const char *syntax) {
    return find_form(syntax, false);
}

const GPtrArray *hex_forms(void) {
    return all_forms(false);
}

const HexForm *hvx_form(const char *syntax) {
    return find_form(syntax, true);
}

const GPtrArray *hvx_forms(void) {
    return all_forms(true);
}

const HexForm *hvx_form_named(const char *name) {
    Table *table = lock_table();
    const char *syntax = g_hash_table_lookup(table->named, name);
    g_rec_mutex_unlock(&table->lock);
    return syntax ? hvx_form(syntax) : NULL;
}

int hex_operand_index(const HexForm *form, const char *name) {
    for (unsigned i = 0; i < form->operand_count; i++) {
        const char *own = form->operands[i].name;
        if (g_str_has_prefix(name, own) &&
            (!name[strlen(own)] || g_str_equal(name + strlen(own), "in")))
            return (int)i;
    }
    return -1;
}
