#include "fuzz/changed_tests.h"

#include "support/file.h"
#include "support/folder.h"

enum { MAX_TEST_MIB = 4 };

// A tree is the folder that holds lib/ and include/, or its parent.
static char *tests_folder(const char *tree, const char *target) {
    g_autofree char *inner = g_build_filename(tree, "llvm", "lib", NULL);
    return g_build_filename(tree, g_file_test(inner, G_FILE_TEST_IS_DIR) ? "llvm" : "", "test",
                            "CodeGen", g_str_equal(target, "r600") ? "AMDGPU" : "Hexagon", NULL);
}

static bool is_test(G_GNUC_UNUSED const char *folder, const char *name, bool is_folder) {
    return is_folder || g_str_has_suffix(name, ".ll");
}

GPtrArray *changed_tests(const char *patched, const char *base, const char *target) {
    g_autofree char *after = tests_folder(patched, target), *before = tests_folder(base, target);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *changed = g_ptr_array_new_with_free_func(g_free);
    if (g_file_test(after, G_FILE_TEST_IS_DIR))
        folder_search(all, after, is_test, NULL);
    for (unsigned i = 0; i < all->len; i++) {
        const char *path = all->pdata[i];
        g_autofree char *old_path = g_build_filename(before, path + strlen(after), NULL);
        g_autoptr(GBytes) text = file_read(path, MAX_TEST_MIB, NULL);
        g_autoptr(GBytes) old_text = file_read(old_path, MAX_TEST_MIB, NULL);
        if (text && !(old_text && g_bytes_equal(text, old_text)))
            g_ptr_array_add(changed, g_strdup(path));
    }
    return changed;
}
