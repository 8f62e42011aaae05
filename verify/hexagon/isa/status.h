// The fields of USR that have a model.
#pragma once

#include "verify/term/term.h"

enum { USR_LPCFG_AT = 8, USR_LPCFG_BITS = 2 };

static inline Term usr_lpcfg(Term usr) {
    return t_slice(usr, USR_LPCFG_AT, USR_LPCFG_BITS);
}

static inline Term usr_with_lpcfg(Term usr, Term lpcfg) {
    unsigned above = USR_LPCFG_AT + USR_LPCFG_BITS;
    return t_concat(t_concat(t_slice(usr, above, 32 - above), lpcfg),
                    t_slice(usr, 0, USR_LPCFG_AT));
}

// The overflow bit is sticky.
static inline Term usr_with_overflow(Term usr, Term saturated) {
    return t_concat(t_slice(usr, 1, 31), t_or(t_slice(usr, 0, 1), saturated));
}
