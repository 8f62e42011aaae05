#include "support/text.h"

#include <stdbool.h>

char *text_normalise(const char *text, size_t size) {
    static const char MARK[] = "\uFEFF";
    size_t start = size >= strlen(MARK) && !memcmp(text, MARK, strlen(MARK)) ? strlen(MARK) : 0;
    GString *clean = g_string_sized_new(size);
    for (size_t i = start; i < size; i++)
        if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n')
            g_string_append_c(clean, text[i]);
    return g_string_free(clean, false);
}

GRegex *text_regex(const char *pattern) {
    GRegex *regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_assert(regex);
    return regex;
}

char *text_find(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = text_regex(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

GPtrArray *text_find_all(const char *pattern, const char *text) {
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = text_regex(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

GPtrArray *text_find_distinct(const char *pattern, const char *text) {
    GPtrArray *distinct = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) all = text_find_all(pattern, text);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < all->len; i++)
        if (g_hash_table_add(seen, all->pdata[i]))
            g_ptr_array_add(distinct, g_strdup(all->pdata[i]));
    return distinct;
}

char *text_replace(const char *pattern, const char *replacement, const char *text) {
    g_autoptr(GRegex) regex = text_regex(pattern);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void text_sort(GPtrArray *texts) {
    g_ptr_array_sort(texts, compare_texts);
}
