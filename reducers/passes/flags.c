// Removes the flags of instructions. Without one, an instruction is defined wherever it was.
#include "reducers/pass.h"

void drop_flags(Draft *draft) {
    draft_rewrite(draft,
                  " (?:nsw|nuw|nusw|exact|disjoint|nneg|samesign|inbounds|fast|nnan|ninf|nsz|arcp|"
                  "contract|afn|reassoc|volatile|tail|notail|weak|syncscope\\(\"[^\"]*\"\\))(?= )",
                  "");
}
