#include "verify/prove/patch/trees.h"

#include "support/error.h"

#include <errno.h>
#include <glib/gstdio.h>

static const char *joined(Arena *arena, const char *folder, const char *name) {
    return arena_own(arena, g_build_filename(folder, name, NULL), g_free);
}

static const char *absolute(Arena *arena, const char *path) {
    return arena_own(arena, g_canonicalize_filename(path, NULL), g_free);
}

const char *tree_root(Arena *arena, const char *folder) {
    const char *nested = joined(arena, folder, "llvm");
    return g_file_test(joined(arena, nested, "lib"), G_FILE_TEST_IS_DIR) ? nested : folder;
}

// The longest end of `path` that names a file in `base` decides.
static bool find_roots(Trees *trees, const char *base, const char *path) {
    Arena *arena = trees->arena;
    const char *bases[] = {base, tree_root(arena, base)};
    for (const char *slash = path; slash; slash = strchr(slash + 1, '/'))
        for (size_t i = 0; i < G_N_ELEMENTS(bases); i++)
            if (g_file_test(joined(arena, bases[i], slash), G_FILE_TEST_IS_REGULAR)) {
                trees->patched = arena_printf(arena, "%.*s", (int)MAX(slash - path, 1), path);
                trees->base = bases[i];
                return true;
            }
    return false;
}

bool trees_open(Trees *trees, Arena *arena, const char *base, const char *patched,
                const GPtrArray *paths, GError **error) {
    *trees = (Trees){.arena = arena};
    if (!g_file_test(base, G_FILE_TEST_IS_DIR))
        return fail(error, "--base-src: %s is not a folder", base);
    if (patched) {
        *trees = (Trees){arena, absolute(arena, patched), absolute(arena, tree_root(arena, base))};
        return true;
    }
    if (!paths->len)
        return fail(error, "--base-src needs the patched rules too: give --llvm-src or a .td file");
    for (guint i = 0; i < paths->len; i++)
        if (find_roots(trees, absolute(arena, base), absolute(arena, paths->pdata[i])))
            return true;
    return fail(error, "--base-src: %s holds no earlier %s", base, (char *)paths->pdata[0]);
}

// The rest of `path` below `root`, or NULL.
static const char *below(const char *root, const char *path) {
    size_t length = g_str_equal(root, "/") ? 0 : strlen(root);
    return !strncmp(path, root, length) && (!path[length] || path[length] == '/') ? path + length
                                                                                  : NULL;
}

// One tree may lie inside the other.
static bool is_only_in(const char *root, const char *other, const char *path) {
    return below(root, path) && (!below(other, path) || strlen(root) > strlen(other));
}

// What lies outside the patched tree belongs to both.
static const char *in_base(const Trees *trees, const char *path) {
    path = absolute(trees->arena, path);
    return is_only_in(trees->patched, trees->base, path)
               ? joined(trees->arena, trees->base, below(trees->patched, path))
               : path;
}

// A folder that the base lacks, such as one of headers that were not copied, belongs to both too.
static const char *const *folders_in_base(const Trees *trees, const char *const *paths) {
    GPtrArray *mapped = arena_pointers(trees->arena);
    for (; paths && *paths; paths++) {
        const char *folder = in_base(trees, *paths);
        bool is_there = g_file_test(folder, G_FILE_TEST_IS_DIR);
        g_ptr_array_add(mapped, (void *)(is_there ? folder : absolute(trees->arena, *paths)));
    }
    g_ptr_array_add(mapped, NULL);
    return (const char *const *)mapped->pdata;
}

// An edit of a file would go unseen if both sides read the same copy.
static bool reads_no_base_file(const Trees *trees, const RuleSet *set, GError **error) {
    FOR_EACH (SourceFile, file, set->sources.files) {
        const char *path = absolute(trees->arena, file->path);
        if (is_only_in(trees->base, trees->patched, path))
            return fail(error,
                        "the patched rules include %s, which is in --base-src; TableGen looks in "
                        "the working folder and each -I first",
                        path);
    }
    return true;
}

bool trees_load_base(const Trees *trees, const TablegenInput *input, const RuleSet *patched,
                     const RuleSet **base, GError **error) {
    TablegenInput old = {
        in_base(trees, input->path), folders_in_base(trees, input->include_folders),
        folders_in_base(trees, input->tree_folders), input->defines, .no_cache = input->no_cache};
    *base = NULL;
    if (!reads_no_base_file(trees, patched, error))
        return false;
    if (!g_file_test(old.path, G_FILE_TEST_EXISTS))
        return true;
    // Includes are sought in the working folder first, so that changes with the tree.
    g_autofree char *working = g_get_current_dir();
    if (g_chdir(in_base(trees, working)) != 0 && g_chdir(trees->base) != 0)
        return fail(error, "--base-src: cannot enter %s: %s", trees->base, g_strerror(errno));
    Sources sources;
    Records records = tablegen_read(trees->arena, &old, &sources, error);
    if (records)
        *base = rules_from_records(trees->arena, records, &sources);
    if (g_chdir(working) != 0 && records)
        return fail(error, "cannot return to %s: %s", working, g_strerror(errno));
    return records;
}
