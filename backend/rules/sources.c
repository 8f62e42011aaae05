#include "backend/rules/sources.h"

#include "support/error.h"
#include "support/file.h"
#include "support/text.h"

enum { MAX_FILE_MIB = 64, MAX_SOURCE_FILES = 4096, MAX_NESTING = 400 };

static const char INCLUDE[] = "\\binclude(?:\\s|//[^\\n]*\\n|/\\*.*?\\*/)*\"([^\"\\n]*)\"";

typedef struct Scan {
    Arena *arena;
    const char *const *folders;
    GArray *files;
    GHashTable *seen; // include names
} Scan;

// TableGen takes minutes to print a dag that is thousands deep. Returns a line, or 0.
static unsigned nests_too_deep_at(const char *text) {
    for (unsigned line = 1, depth = 0; *text; text++) {
        line += *text == '\n';
        depth = *text == ';' ? 0 : depth + (*text == '(') - (*text == ')' && depth);
        if (depth > MAX_NESTING)
            return line;
    }
    return 0;
}

static bool add_file(Scan *scan, const char *name, const char *path, GError **error) {
    g_autoptr(GBytes) contents = file_read(path, MAX_FILE_MIB, error);
    if (!contents)
        return false;
    const char *text = text_of_bytes(contents);
    if (strlen(text) != g_bytes_get_size(contents))
        return fail(error, "%s: not a text file: it holds a NUL byte", path);
    SourceFile file = {name, path, .text = arena_copy(scan->arena, text, strlen(text) + 1)};
    unsigned line = nests_too_deep_at(text);
    if (line)
        return fail(error, "%s:%u: parentheses nest more than %d deep", path, line, MAX_NESTING);
    if (scan->files->len == MAX_SOURCE_FILES)
        return fail(error, "%s: more than %d files are included", path, MAX_SOURCE_FILES);
    g_array_append_val(scan->files, file);
    return true;
}

static const char *resolve(const Scan *scan, const char *name) {
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return name;
    for (const char *const *folder = scan->folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return arena_printf(scan->arena, "%s", path);
    }
    return NULL;
}

static bool add_includes(Scan *scan, const GRegex *include, const char *text, GError **error) {
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        char *name = arena_own(scan->arena, g_match_info_fetch(match, 1), g_free);
        const char *path = g_hash_table_add(scan->seen, name) ? resolve(scan, name) : NULL;
        // TableGen runs in another folder, from which ".." may lead to a file.
        if ((path || g_strrstr(name, "../")) && !file_is_source(path ? path : name))
            return fail(error, "%s: includes %s, which is not a source file",
                        g_array_index(scan->files, SourceFile, 0).path, name);
        if (path && !add_file(scan, name, path, error))
            return false;
    }
    return true;
}

static const char *digest_of(Arena *arena, const GArray *files) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    FOR_EACH (SourceFile, file, files) {
        g_autofree char *base = g_path_get_basename(file->path);
        const char *name = file->included_as ? file->included_as : base;
        g_checksum_update(sum, (const guchar *)name, strlen(name) + 1);
        g_checksum_update(sum, (const guchar *)file->text, strlen(file->text) + 1);
    }
    return arena_printf(arena, "%s", g_checksum_get_string(sum));
}

bool sources_read(Sources *sources, Arena *arena, const char *path, const char *const *folders,
                  GError **error) {
    Scan scan = {arena, folders, arena_array(arena, sizeof(SourceFile)),
                 arena_table(arena, g_str_hash, g_str_equal)};
    g_autoptr(GRegex) include = g_regex_new(INCLUDE, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    if (!add_file(&scan, NULL, arena_printf(arena, "%s", path), error))
        return false;
    for (guint i = 0; i < scan.files->len; i++)
        if (!add_includes(&scan, include, g_array_index(scan.files, SourceFile, i).text, error))
            return false;
    *sources = (Sources){scan.files, digest_of(arena, scan.files)};
    return true;
}

void sources_edit(Sources *sources, Arena *arena, const GArray *edited) {
    FOR_EACH (SourceFile, file, sources->files) {
        g_autofree char *path = g_canonicalize_filename(file->path, NULL);
        FOR_EACH (SourceFile, other, edited)
            if (g_str_equal(path, other->path))
                *file = (SourceFile){file->included_as, file->path, other->text, true};
    }
    sources->digest = digest_of(arena, sources->files);
}

static bool defines_at(const SourceFile *file, unsigned long line) {
    const char *start = file->text;
    while (start && line-- > 1)
        if ((start = strchr(start, '\n')))
            start++;
    return start && g_strstr_len(start, strcspn(start, "\n"), "def");
}

const char *sources_locate(const Sources *sources, Arena *arena, const char *location) {
    const char *colon = strrchr(location, ':');
    if (!colon)
        return location;
    g_autofree char *base = g_strndup(location, colon - location);
    const SourceFile *found = NULL;
    FOR_EACH (SourceFile, file, sources->files) {
        const char *slash = strrchr(file->path, '/');
        if (g_str_equal(slash ? slash + 1 : file->path, base) &&
            (!found || !defines_at(found, strtoul(colon + 1, NULL, 10))))
            found = file;
    }
    return found ? arena_printf(arena, "%s%s", found->path, colon) : location;
}
