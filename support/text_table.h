// Texts by name, in the order in which they were first set. NULL is an empty table.
#pragma once

#include <stddef.h>

typedef struct TextTable TextTable;

TextTable *text_table_new(void);
void text_table_free(TextTable *table);
// NULL if there is none.
const char *text_table_get(const TextTable *table, const char *name);
// Makes `*table` if need be. A NULL text is left out.
void text_table_set(TextTable **table, const char *name, const char *text);
void text_table_set_all(TextTable **table, const TextTable *more);
// The name after `name`, which must come from this function; after NULL, the first.
const char *text_table_next(const TextTable *table, const char *name);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define FOR_EACH_NAME(name, table)                                                                 \
    for (const char *name = NULL; ((name) = text_table_next(table, name));)
// NOLINTEND(bugprone-macro-parentheses)
