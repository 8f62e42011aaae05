#include "verify/validate/certified.h"

#define OUR_BUG "backstop has a bug: Z3 contradicts its proof"

void result_certify(Result *result, const Certificate *certificate) {
    if (!certificate)
        return;
    if (certificate->is_contradicted) {
        result->disagreement = true;
        if (result->verdict == VERDICT_REFUTED) {
            text_format(&result->reason, "%s (" OUR_BUG ")", or_empty(result->reason));
        } else {
            result->verdict = VERDICT_UNKNOWN;
            text_set(&result->reason, OUR_BUG ", though on no input that shows a fault");
        }
    }
    if (result->verdict != VERDICT_PROVED)
        return;
    text_set(&result->certifier, certifier_name());
    text_set(&result->uncertified, certificate->doubt);
    result->certified = !result->uncertified;
    for (guint i = 0; result->certified && i < certificate->queries->len; i++)
        texts_add(&result->queries, certificate->queries->pdata[i]);
}
