// What a certificate means for a result.
#pragma once

#include "verify/result/result.h"
#include "verify/solver/certify/certify.h"

// Call it once the verdict is final, with a certificate (may be NULL). A proof that
// Z3 contradicted becomes `unknown`, unless the caller has replayed a model and refuted the item.
void result_certify(Result *result, const Certificate *certificate);
