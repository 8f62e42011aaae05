// Turns functions into declarations.
#include "reducers/pass.h"

#include "backend/module.h"

void drop_bodies(Draft *draft) {
    for (LLVMValueRef f = LLVMGetFirstFunction(draft->module); f; f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f) && draft_takes(draft))
            module_drop_body(f);
}
