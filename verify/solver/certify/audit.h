// The check of one set of terms, shared by the files of this folder.
#pragma once

#include "verify/solver/certify/certify.h"
#include "verify/solver/certify/lemma.h"
#include "verify/solver/certify/z3.h"

// Of Z3's CPU time, for one lemma.
static const double QUICK_SECONDS = 0.05, SHORT_SECONDS = 0.4, LONG_SECONDS = 2;
enum { MAX_SCRIPT_BYTES = 16 << 20 };

struct Certifier {
    CertifyOptions options;
    Z3 z3;
    GHashTable *outcomes; // a script's digest to its Outcome
};

typedef struct Question {
    Term denial;
    Tactic tactic;
} Question;

typedef struct Audit {
    Certificate *certificate;
    Journal *journal;
    Spelling spelling;
    GPtrArray *easy; // the denials that Z3 refuted at once
    GArray *hard;    // of Question: the others
    double wasted;   // the seconds that Z3 was given for lemmas that it then did not decide
    double deadline;
} Audit;

// ask.c
Script *question_script(Question question, bool keeps_names);
bool audit_is_spent(const Audit *audit);
// Whether the lemma can be false. Z3 gets `seconds` for each way of asking.
Answer audit_ask(Audit *audit, Lemma lemma, double seconds);
// Whether Z3 has inputs on which the lemma is false. They go to the certificate.
bool audit_keep_model(Audit *audit, Lemma lemma);

// chain.c: FOUND means that the certificate is contradicted.
Answer audit_quickly(Audit *audit, Lemma lemma);
Answer audit_by_chain(Audit *audit, Lemma lemma);
// Whether the query is of many lanes, and Z3 confirms each.
bool audit_by_lanes(Audit *audit, Lemma query);

// export.c: adds the queries of an audit that has confirmed everything to the certificate.
void audit_export(Audit *audit, const char *claim);
