#include "backend/rules/tablegen.h"

#include "support/cache.h"
#include "support/error.h"
#include "support/file.h"
#include "support/process.h"

#include <glib/gstdio.h>
#include <llvm/Config/llvm-config.h>

enum { CACHED_DUMPS = 24, SHOWN_ERROR_BYTES = 2000 };
static const char CACHE_FOLDER[] = "records";
static const char BYTE_ORDER_MARK[] = "\uFEFF";

typedef struct Run {
    Arena *arena;
    const TablegenInput *input;
    const char *const *folders;
    const Sources *sources;
    // TableGen refuses a byte order mark, so files that have one are copied here without it.
    // So is a pipe, which it cannot read again, and edited text.
    const char *overlay;
    GPtrArray *overlay_paths; // in the order in which they were made
    const char *program;      // or NULL for our own
} Run;

static const char *const *search_folders(Arena *arena, const TablegenInput *input) {
    GPtrArray *folders = arena_pointers(arena);
    for (const char *const *folder = input->include_folders; folder && *folder; folder++)
        g_ptr_array_add(folders, (void *)*folder);
    g_ptr_array_add(folders, arena_own(arena, g_path_get_dirname(input->path), g_free));
    for (const char *const *folder = input->tree_folders; folder && *folder; folder++)
        g_ptr_array_add(folders, (void *)*folder);
    g_ptr_array_add(folders, BACKSTOP_LLVM_HEADERS);
    g_ptr_array_add(folders, NULL);
    return (const char *const *)folders->pdata;
}

static char *cache_key(const TablegenInput *input, const Sources *sources) {
    g_autofree char *format = records_format();
    g_autofree char *defines = input->defines ? g_strjoinv("\n", (char **)input->defines) : NULL;
    g_autofree char *all =
        g_strjoin("\n", LLVM_VERSION_STRING, format, sources->digest, defines, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static const char *add_to_overlay(Run *run, const SourceFile *file, GError **error) {
    if (!run->overlay) {
        char *folder = g_dir_make_tmp("backstop-XXXXXX", error);
        if (!folder)
            return NULL;
        run->overlay = arena_own(run->arena, folder, g_free);
        g_ptr_array_add(run->overlay_paths, folder);
    }
    g_autofree char *base = g_path_get_basename(file->path);
    g_auto(GStrv) parts = g_strsplit(file->included_as ? file->included_as : base, "/", -1);
    const char *path = run->overlay;
    for (char **part = parts; *part; part++) {
        if (g_str_equal(*part, "..") || (part == parts && !**part)) {
            fail(error,
                 file->is_edited ? "%s: cannot be edited, for the path that includes it"
                                 : "%s: TableGen cannot read a byte order mark",
                 file->path);
            return NULL;
        }
        path = arena_printf(run->arena, "%s/%s", path, *part);
        g_ptr_array_add(run->overlay_paths, (void *)path);
        if (part[1])
            g_mkdir(path, 0700);
    }
    size_t mark = g_str_has_prefix(file->text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return g_file_set_contents(path, file->text + mark, -1, error) ? path : NULL;
}

// Returns the path to give TableGen for the main file.
static const char *make_overlay(Run *run, GError **error) {
    const char *main_path = run->input->path;
    FOR_EACH (SourceFile, file, run->sources->files) {
        if (!g_str_has_prefix(file->text, BYTE_ORDER_MARK) && !file_is_stream(file->path) &&
            !file->is_edited)
            continue;
        const char *copy = add_to_overlay(run, file, error);
        if (!copy)
            return NULL;
        main_path = file->included_as ? main_path : copy;
    }
    return main_path;
}

// With an overlay TableGen runs inside it, since it looks in its working folder first.
static const char *path_argument(const Run *run, const char *path) {
    if (!run->overlay)
        return path;
    return arena_own(run->arena, g_canonicalize_filename(path, NULL), g_free);
}

static char **command_line(const Run *run, const char *action, const char *path, bool intrinsics) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, run->program ? run->program : LLVM_TOOL("llvm-tblgen"), action,
                            "--no-warn-on-unused-template-args", NULL);
    if (!intrinsics)
        g_strv_builder_add(words, "-DTEST_INTRINSICS_SUPPRESS_DEFS");
    if (run->overlay)
        g_strv_builder_add_many(words, "-I", path_argument(run, "."), NULL);
    for (const char *const *folder = run->folders; *folder; folder++)
        g_strv_builder_add_many(words, "-I", path_argument(run, *folder), NULL);
    for (const char *const *define = run->input->defines; define && *define; define++)
        g_strv_builder_add_many(words, "-D", *define, NULL);
    g_strv_builder_add_many(words, "--", path_argument(run, path), NULL);
    return g_strv_builder_end(words);
}

static void report_failure(const Run *run, const char *log, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(log, MIN(strlen(log), SHOWN_ERROR_BYTES));
    g_autoptr(GString) text = g_string_new(g_strstrip(valid));
    if (run->overlay)
        g_string_replace(text, arena_printf(run->arena, "%s/", run->overlay), "", 0);
    fail(error, "TableGen cannot read %s:\n%s", run->input->path,
         text->len ? text->str : "it died without a message");
}

static bool run_action(const Run *run, const char *action, const char *path, bool intrinsics,
                       ProcessResult *result, GError **error) {
    g_auto(GStrv) argv = command_line(run, action, path, intrinsics);
    if (!process_run(&(ProcessSpec){(const char *const *)argv, .directory = run->overlay}, result,
                     error))
        return false;
    if (!process_succeeded(result))
        report_failure(run, result->errors, error);
    return process_succeeded(result);
}

static json_t *dump_records(const Run *run, const char *path, bool intrinsics, GError **error) {
    g_auto(ProcessResult) result = {0};
    if (!run_action(run, "--dump-json", path, intrinsics, &result, error))
        return NULL;
    json_error_t problem;
    json_auto_t *dump = json_loadb(g_bytes_get_data(result.output, NULL),
                                   g_bytes_get_size(result.output), 0, &problem);
    if (!dump) {
        fail(error, "cannot read TableGen's records of %s: %s", run->input->path, problem.text);
        return NULL;
    }
    return records_prune(dump);
}

// Defining every target's intrinsics takes TableGen seconds, so they are left out when it can be.
static bool mentions_intrinsics(const Sources *sources) {
    FOR_EACH (SourceFile, file, sources->files) {
        bool is_llvms = file->included_as && g_str_has_prefix(file->included_as, "llvm/");
        if (!is_llvms && g_regex_match_simple("\\bint_|Intrinsic|INTRINSICS_SUPPRESS", file->text,
                                              G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

static void remove_overlay(const Run *run) {
    for (guint i = run->overlay_paths->len; i-- > 0;)
        g_remove(run->overlay_paths->pdata[i]);
}

static json_t *run_tablegen(Run *run, GError **error) {
    const char *path = make_overlay(run, error);
    bool intrinsics = mentions_intrinsics(run->sources);
    g_autoptr(GError) failure = NULL;
    json_t *records = path ? dump_records(run, path, intrinsics, &failure) : NULL;
    if (failure && !intrinsics && strstr(failure->message, "int_"))
        records = dump_records(run, path, true, error);
    else if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    remove_overlay(run);
    return records;
}

static bool read_sources(const Run *run, Arena *arena, Sources *sources, GError **error) {
    if (!sources_read(sources, arena, run->input->path, run->folders, error))
        return false;
    if (run->input->edited)
        sources_edit(sources, arena, run->input->edited);
    return true;
}

static bool is_unchanged(const Run *run) {
    if (file_is_stream(run->input->path))
        return false; // which cannot be known
    g_autoptr(Arena) arena = arena_new();
    Sources now;
    return read_sources(run, arena, &now, NULL) && g_str_equal(now.digest, run->sources->digest);
}

Records tablegen_read(Arena *arena, const TablegenInput *input, Sources *sources, GError **error) {
    Run run = {arena, input, search_folders(arena, input), sources,
               .overlay_paths = arena_pointers(arena)};
    if (!read_sources(&run, arena, sources, error))
        return NULL;
    g_autofree char *key = cache_key(input, sources);
    json_t *records = input->no_cache ? NULL : cache_get(CACHE_FOLDER, key);
    if (!records) {
        records = run_tablegen(&run, error);
        if (records && !input->no_cache && is_unchanged(&run)) {
            cache_put(CACHE_FOLDER, key, records);
            cache_trim(CACHE_FOLDER, CACHED_DUMPS);
        }
    }
    return records ? arena_own_json(arena, records) : NULL;
}

bool tablegen_generates_selector(const TablegenInput *input, const char *program, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Sources sources;
    Run run = {arena,  input, search_folders(arena, input), &sources, NULL, arena_pointers(arena),
               program};
    const char *path =
        read_sources(&run, arena, &sources, error) ? make_overlay(&run, error) : NULL;
    g_auto(ProcessResult) result = {0};
    bool generates = path && run_action(&run, "-gen-dag-isel", path, true, &result, error);
    remove_overlay(&run);
    return generates;
}
