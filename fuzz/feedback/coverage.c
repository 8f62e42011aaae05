#include "fuzz/feedback/coverage.h"

#include "support/arena.h"
#include "verify/validate/validate.h"

Coverage *coverage_new(const char *target) {
    Coverage *coverage = g_new0(Coverage, 1);
    coverage->opcodes = modelled_opcodes(target);
    coverage->numbers = g_hash_table_new(NULL, NULL);
    g_assert(coverage->opcodes->len < OPCODE_SPACE);
    for (unsigned i = 0; i < coverage->opcodes->len; i++)
        g_hash_table_insert(coverage->numbers, coverage->opcodes->pdata[i], GUINT_TO_POINTER(i));
    return coverage;
}

void coverage_free(Coverage *coverage) {
    g_ptr_array_unref(coverage->opcodes);
    g_hash_table_unref(coverage->numbers);
    g_free(coverage);
}

static void add(GArray *features, GHashTable *seen, unsigned feature) {
    if (g_hash_table_add(seen, GUINT_TO_POINTER(feature)))
        g_array_append_val(features, feature);
}

static unsigned shared_feature(uint32_t hash) {
    return OPCODE_SPACE + hash % (FEATURE_SPACE - OPCODE_SPACE);
}

GArray *coverage_features(const Coverage *coverage, const GArray *traits,
                          const GPtrArray *opcodes) {
    GArray *features = g_array_new(false, false, sizeof(unsigned));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH (Trait, trait, traits)
        if (trait->kind == TRAIT_OPERATION)
            add(features, seen, shared_feature(trait->hash));
    unsigned previous = OPCODE_SPACE;
    for (unsigned i = 0; opcodes && i < opcodes->len; i++) {
        void *found = NULL;
        if (!g_hash_table_lookup_extended(coverage->numbers, opcodes->pdata[i], NULL, &found))
            continue;
        unsigned opcode = GPOINTER_TO_UINT(found);
        add(features, seen, opcode);
        add(features, seen, shared_feature(hash_mix(hash_mix(0, previous + 1), opcode)));
        previous = opcode;
    }
    return features;
}

bool coverage_add(Coverage *coverage, const GArray *features) {
    bool is_new = false;
    FOR_EACH (unsigned, feature, features) {
        is_new |= !coverage->seen[*feature];
        coverage->seen[*feature] = true;
    }
    return is_new;
}
