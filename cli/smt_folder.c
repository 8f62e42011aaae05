#include "cli/smt_folder.h"

#include "support/file.h"
#include "support/output.h"

// Shards may share a folder, and two files may have one base name.
enum { DIGEST_DIGITS = 6 };

static const char ONE_OF_SEVERAL[] = "; Its claim may be of one part of the item, such as one "
                                     "variant or one alignment of the stack.\n"
                                     "; The item is proved only if all of its queries are unsat.\n";

bool smt_folder_open(SmtFolder *folder, const char *path, GError **error) {
    if (path && !output_prepare_folder(path, error))
        return false;
    *folder = (SmtFolder){path, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), NULL};
    return true;
}

static const char *take_stem(SmtFolder *folder, const Result *result, const char *title) {
    g_autofree char *place = g_path_get_basename(result->location);
    for (unsigned repeat = 0;; repeat++) {
        g_autofree char *identity =
            g_strdup_printf("%s %s %u", title, or_empty(result->rule), repeat);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, identity, -1);
        char *stem =
            g_strdup_printf("%.100s-%.100s-%.*s", place, result->name, DIGEST_DIGITS, digest);
        g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._", '-');
        if (g_hash_table_add(folder->stems, stem))
            return stem;
    }
}

void smt_folder_add(SmtFolder *folder, Result *result) {
    g_autoptr(GPtrArray) queries = g_steal_pointer(&result->queries);
    if (!queries || !folder->path)
        return;
    g_autofree char *title =
        g_strdup_printf("%s: %s%s%s", result->location, result->name,
                        result->flags ? ", with " : "", or_empty(result->flags));
    const char *stem = take_stem(folder, result, title);
    g_autofree char *comment = g_strescape(title, "\"");
    for (guint i = 0; i < queries->len && !folder->failure; i++) {
        g_autofree char *name = queries->len == 1 ? g_strconcat(stem, ".smt2", NULL)
                                                  : g_strdup_printf("%s.%u.smt2", stem, i + 1);
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        g_autofree char *text = g_strdup_printf(
            "; %s\n; Query %u of %u, written by backstop " BACKSTOP_VERSION ".\n%s%s", comment,
            i + 1, queries->len, queries->len > 1 ? ONE_OF_SEVERAL : "", (char *)queries->pdata[i]);
        if (file_write_text(path, text, &folder->failure))
            texts_add(&result->smt_files, path);
    }
}

void smt_folder_close(SmtFolder *folder, GError **error) {
    if (folder->failure && !*error)
        g_propagate_error(error, g_steal_pointer(&folder->failure));
    g_clear_error(&folder->failure);
    g_clear_pointer(&folder->stems, g_hash_table_unref);
}
