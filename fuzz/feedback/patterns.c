#include "fuzz/feedback/patterns.h"

#include "support/arena.h"

#include <llvm-c/Core.h>

enum { MAX_PATTERNS = 4096, ALWAYS_CHECKED = 16, CHECK_PERIOD = 8 };

static void pattern_free(void *data) {
    FaultPattern *pattern = data;
    g_free(pattern->bucket);
    g_free(pattern->clause);
    g_array_unref(pattern->traits);
    g_free(pattern);
}

GPtrArray *patterns_new(void) {
    return g_ptr_array_new_with_free_func(pattern_free);
}

static bool has_trait(const GArray *traits, uint32_t hash) {
    FOR_EACH (Trait, trait, traits)
        if (trait->hash == hash)
            return true;
    return false;
}

static bool matches(const FaultPattern *pattern, const GArray *traits) {
    FOR_EACH (Trait, trait, pattern->traits)
        if (!has_trait(traits, trait->hash))
            return false;
    return true;
}

static FaultPattern *add(GPtrArray *patterns, const char *bucket, const char *clause,
                         GArray *traits) {
    if (!clause || !traits->len || patterns->len == MAX_PATTERNS)
        return NULL;
    for (unsigned i = 0; i < patterns->len; i++) {
        const FaultPattern *old = patterns->pdata[i];
        if (old->traits->len == traits->len && matches(old, traits) &&
            g_str_equal(old->clause, clause))
            return NULL;
    }
    FaultPattern pattern = {g_strdup(bucket), g_strdup(clause), g_array_ref(traits), .faults = 1};
    g_ptr_array_add(patterns, g_memdup2(&pattern, sizeof pattern));
    return patterns->pdata[patterns->len - 1];
}

// Reduction makes parameters and results of whatever it cuts away.
static bool is_interface(const Trait *trait) {
    return LLVMIsAReturnInst(trait->value) ||
           (LLVMIsAArgument(trait->value) && trait->kind == TRAIT_OPERATION);
}

FaultPattern *patterns_learn(GPtrArray *patterns, const char *bucket, const char *clause,
                             const GArray *original, const GArray *reduced) {
    g_autoptr(GArray) common = g_array_new(false, false, sizeof(Trait));
    FOR_EACH (Trait, trait, reduced)
        if (!is_interface(trait) && has_trait(original, trait->hash))
            g_array_append_val(common, ((Trait){.hash = trait->hash, .kind = trait->kind}));
    return add(patterns, bucket, clause, common);
}

void patterns_passed(GPtrArray *patterns, const GArray *traits) {
    for (unsigned i = 0; i < patterns->len; i++) {
        FaultPattern *pattern = patterns->pdata[i];
        pattern->passes += matches(pattern, traits);
    }
}

static double fault_rate(const FaultPattern *pattern) {
    return (double)pattern->faults / (pattern->faults + pattern->passes);
}

// Traits that most programs get away with, such as those of any loop, may hide a second bug. So
// may any others, if that bug needs them too, and so some faults of every pattern get a look.
const FaultPattern *patterns_match(GPtrArray *patterns, const char *clause, const GArray *traits) {
    FaultPattern *best = NULL;
    for (unsigned i = 0; i < patterns->len; i++) {
        FaultPattern *pattern = patterns->pdata[i];
        if (g_str_equal(pattern->clause, clause) && matches(pattern, traits) &&
            (!best || fault_rate(pattern) > fault_rate(best)))
            best = pattern;
    }
    if (!best)
        return NULL;
    best->faults++;
    bool is_telling = best->passes <= best->faults || best->faults > ALWAYS_CHECKED;
    return is_telling && best->faults % CHECK_PERIOD ? best : NULL;
}

json_t *pattern_pack(const FaultPattern *pattern) {
    json_t *traits = json_array();
    FOR_EACH (Trait, trait, pattern->traits)
        json_array_append_new(traits, json_integer(trait->hash));
    return json_pack("{s:s, s:o}", "clause", pattern->clause, "traits", traits);
}

void patterns_unpack(GPtrArray *patterns, const char *bucket, const json_t *packed) {
    const json_t *hashes = json_object_get(packed, "traits");
    const char *clause = json_string_value(json_object_get(packed, "clause"));
    g_autoptr(GArray) traits = g_array_new(false, false, sizeof(Trait));
    for (size_t i = 0; i < json_array_size(hashes); i++)
        g_array_append_val(traits,
                           ((Trait){.hash = json_integer_value(json_array_get(hashes, i))}));
    add(patterns, bucket, clause, traits);
}
