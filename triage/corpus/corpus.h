// A folder of regression cases. docs/corpus.md describes their format.
#pragma once

#include "triage/group.h"

typedef struct Corpus Corpus;

// corpus/ in the current folder, or else the one that came with backstop's source.
const char *corpus_default_folder(void);
// The cases for the target that `flags` name, if they name one, in `corpus` (NULL for the default).
// The caller frees the path.
char *corpus_folder_for(const CodegenFlags *flags, const char *corpus);

// Reads the cases' headers. A folder that does not exist is an empty corpus.
Corpus *corpus_open(const char *folder, GError **error);
void corpus_free(Corpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Corpus, corpus_free)

// A file name, with no ending, that only this signature has. The caller frees it.
char *corpus_name_for(const char *signature);

typedef struct CorpusMatch {
    const char *path; // borrowed from the corpus
    bool is_named;    // it expects the group's identity
    bool is_guess;    // it only names the group's operation or pass, in a campaign's form
} CorpusMatch;

// The cases that may expect the bug of `group` of the backend `version`, the likeliest first. Sets
// `*other` to a case that expects it only of another release, if any does.
GArray *corpus_cases_for(const Corpus *corpus, const char *version, const BugGroup *group,
                         const char **other);
// Adds a group's case, under a name that is free, and sets the group's `saved` to its path.
bool corpus_save(const Corpus *corpus, const char *version, BugGroup *group, GError **error);
