// Removes debug information and other metadata.
#include "reducers/pass.h"

#include <llvm-c/DebugInfo.h>

void drop_debug_information(Draft *draft) {
    if (LLVMGetModuleDebugMetadataVersion(draft->module) && draft_takes(draft))
        LLVMStripModuleDebugInfo(draft->module);
}

// Named lists, and attachments. The nodes that nothing refers to then go by themselves.
void drop_metadata(Draft *draft) {
    draft_rewrite(draft, "^![a-zA-Z][\\w.]* = .*\\n|,? !(?!dbg )[a-zA-Z][\\w.]* !\\d+", "");
}
