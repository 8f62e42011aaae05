// Has Z3 confirm all that was folded or solved on the way to a proof. docs/solver.md shows the use.
#pragma once

#include "verify/term/term.h"

typedef struct CertifyOptions {
    bool is_brief;      // give up on a hard lemma well before the time limit
    bool keeps_queries; // for --smt-dir
} CertifyOptions;

// Keeps a process of Z3, and its answers, from one item to the next. A forked worker starts its
// own.
typedef struct Certifier Certifier;

Certifier *certifier_new(CertifyOptions options);
void certifier_free(Certifier *certifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Certifier, certifier_free)
CertifyOptions certifier_options(const Certifier *certifier);
// "Z3 4.8.12.0"
const char *certifier_name(void);

// The parts of one proof, and what Z3 made of them.
typedef struct Certificate {
    Arena *arena;
    Certifier *certifier;
    GArray *parts;
    const char *doubt;    // why it is not confirmed, or NULL
    bool is_contradicted; // Z3 refuted something that was relied on: we have a bug
    GPtrArray *models;    // of Inputs on which it does; the caller should replay them
    GPtrArray *queries;   // of SMT-LIB scripts, if the options keep them
} Certificate;

// NULL if `certifier` is. The functions below take that, and then record nothing.
Certificate *certificate_new(Arena *arena, Certifier *certifier);
// In the place of terms_new(NULL). They record each fold, and each ANSWER_NONE on them.
Terms *certificate_terms(const Certificate *certificate);
// The proof rests on these terms, which show `claim`, a static string. The caller still frees them,
// but what they borrow must live until the check.
void certificate_add(Certificate *certificate, Terms *terms, const char *claim);
// Puts all the parts to Z3.
void certificate_check(Certificate *certificate, double deadline);
