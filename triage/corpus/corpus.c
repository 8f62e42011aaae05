#include "triage/corpus/corpus.h"

#include "support/arena.h"
#include "support/file.h"
#include "support/output.h"
#include "support/text.h"
#include "support/tools.h"
#include "triage/corpus/expectation.h"
#include "triage/inputs.h"
#include "verify/result/family.h"

enum { MAX_NAME_LENGTH = 48, HASH_LENGTH = 6 };

static const char LIT_CONFIGURATION[] =
    "# Runs these cases under lit, with backstop on $PATH.\n"
    "import os\n\n"
    "import lit.formats\n\n"
    "config.name = \"corpus\"\n"
    "config.test_format = lit.formats.ShTest()\n"
    "config.suffixes = [\".ll\"]\n"
    "config.test_source_root = os.path.dirname(__file__)\n"
    "config.test_exec_root = os.path.join(config.test_source_root, \".lit\")\n";

struct Corpus {
    char *folder;
    GPtrArray *paths, *headers;
};

static bool read_headers(Corpus *corpus, GError **error) {
    g_autoptr(GPtrArray) paths = inputs_find((char *[]){corpus->folder, NULL}, error);
    for (unsigned i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (!g_str_has_suffix(path, ".ll"))
            continue;
        g_autoptr(Finding) header = finding_read(path, error);
        if (!header || !expectations_check(header, path, error))
            return false;
        g_ptr_array_add(corpus->paths, g_strdup(path));
        g_ptr_array_add(corpus->headers, g_steal_pointer(&header));
    }
    return paths;
}

Corpus *corpus_open(const char *folder, GError **error) {
    g_autoptr(Corpus) corpus = g_new(Corpus, 1);
    *corpus = (Corpus){g_strdup(folder), g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)finding_free)};
    if (g_file_test(folder, G_FILE_TEST_EXISTS) && !read_headers(corpus, error))
        return NULL;
    return g_steal_pointer(&corpus);
}

void corpus_free(Corpus *corpus) {
    g_free(corpus->folder);
    g_ptr_array_unref(corpus->paths);
    g_ptr_array_unref(corpus->headers);
    g_free(corpus);
}

char *corpus_name_for(const char *signature) {
    static const char FILLER[] =
        "(?:\\b(?:code|for|after|from|the|pass|lowering|of|at|llvm|in|x|a)\\b|[^a-z0-9])+";
    g_autofree char *lower = g_ascii_strdown(signature, -1);
    g_autofree char *words = text_replace(FILLER, " ", lower);
    words[MIN(strlen(words), MAX_NAME_LENGTH)] = 0;
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, signature, -1);
    char *name = g_strdup_printf("%s %.*s", g_strstrip(words), HASH_LENGTH, hash);
    return g_strdelimit(g_strstrip(name), " ", '-');
}

static bool mentions(const Finding *header, const char *signature) {
    g_autofree char *ending = g_strconcat("ed: ", signature, NULL);
    FOR_EACH (FindingField, field, header->fields)
        if (field->key == KEY_EXPECT && g_str_has_suffix(field->value, ending))
            return true;
    return false;
}

static bool may_name(const char *signature, const char *word) {
    return word && strstr(signature, word) &&
           g_regex_match_simple("^[a-z ]+ (?:for|after the pass) ", signature, G_REGEX_RAW, 0);
}

static int by_likelihood(const void *a, const void *b) {
    const CorpusMatch *first = a, *second = b;
    return (second->is_named - second->is_guess) - (first->is_named - first->is_guess);
}

GArray *corpus_cases_for(const Corpus *corpus, const char *version, const BugGroup *group,
                         const char **other) {
    GArray *cases = g_array_new(false, false, sizeof(CorpusMatch));
    const char *identity = group_identity(group).cause;
    for (unsigned i = 0; i < corpus->headers->len; i++) {
        const Finding *header = corpus->headers->pdata[i];
        CodegenFlags flags = header->flags;
        if (group->target && codegen_resolve(&flags, NULL, NULL) &&
            !g_str_equal(flags.target, group->target))
            continue;
        const char *stored = or_empty(expectation_for(header, version).signature);
        g_autofree char *family = symptom_family(stored);
        CorpusMatch match = {corpus->paths->pdata[i], g_str_equal(family, identity),
                             .is_guess = !texts_contain(group->names, stored)};
        match.is_guess &= !match.is_named;
        if (!match.is_guess || may_name(stored, group->diagnosis->word))
            g_array_append_val(cases, match);
        FOR_EACH_ITEM (char, name, group->names)
            if (match.is_guess && mentions(header, name))
                *other = corpus->paths->pdata[i];
    }
    g_array_sort(cases, by_likelihood);
    return cases;
}

static void add_expectations(Finding *header, const char *version, BugGroup *group) {
    const char *signature = group_identity(group).cause;
    FOR_EACH_ITEM (ReleaseOutcome, outcome, group->releases) {
        bool is_alike = g_str_equal(outcome->outcome, "fails");
        expectation_set(header, outcome->version,
                        (Expectation){expected_from(outcome->verdict),
                                      .signature = is_alike ? signature : outcome->signature});
    }
    expectation_set(header, version,
                    (Expectation){expected_from(group->verdict), .signature = signature});
}

static char *free_path(const char *folder, const char *name) {
    char *path = g_strdup_printf("%s/%s.ll", folder, name);
    for (unsigned copy = 2; g_file_test(path, G_FILE_TEST_EXISTS); copy++) {
        g_free(path);
        path = g_strdup_printf("%s/%s-%u.ll", folder, name, copy);
    }
    return path;
}

static bool add_lit_configuration(const Corpus *corpus, GError **error) {
    g_autofree char *path = g_build_filename(corpus->folder, "lit.cfg.py", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) || file_write_text(path, LIT_CONFIGURATION, error);
}

bool corpus_save(const Corpus *corpus, const char *version, BugGroup *group, GError **error) {
    const char *text = group->text;
    g_autoptr(Finding) header = finding_parse("a group's case", text, strlen(text), error);
    g_autofree char *folder = g_build_filename(corpus->folder, group->target, NULL);
    if (!header || !output_prepare_folder(folder, error) || !add_lit_configuration(corpus, error))
        return false;
    finding_set(header, KEY_RUN, NULL);
    finding_set(header, KEY_CAUSE, group->cause ? group->cause->text : NULL);
    finding_add(header, KEY_RUN, "backstop replay %s");
    add_expectations(header, version, group);
    g_autofree char *path = free_path(folder, group->name);
    if (!finding_write(header, path, error))
        return false;
    text_set(&group->saved, path);
    return true;
}

const char *corpus_default_folder(void) {
    g_autofree char *link = installed_file("corpus"), *own = realpath(link, NULL);
    return g_file_test("corpus", G_FILE_TEST_IS_DIR) || !own ? "corpus" : g_intern_string(own);
}

char *corpus_folder_for(const CodegenFlags *flags, const char *corpus) {
    CodegenFlags resolved = *flags;
    corpus = corpus ? corpus : corpus_default_folder();
    if (!(flags->target || flags->triple) || !codegen_resolve(&resolved, NULL, NULL))
        return g_strdup(corpus);
    g_autofree char *part = g_build_filename(corpus, resolved.target, NULL);
    return g_strdup(g_file_test(part, G_FILE_TEST_IS_DIR) ? part : corpus);
}
