#include "fuzz/feedback/causes.h"

#include "support/arena.h"

#include <llvm-c/Core.h>

enum { MAX_CAUSES = 4096, PASSES_PER_FAULT = 8, ALWAYS_CHECKED = 4, CHECK_PERIOD = 8 };

static void cause_free(void *data) {
    Cause *cause = data;
    g_free(cause->bucket);
    g_free(cause->clause);
    g_array_unref(cause->traits);
    g_free(cause);
}

GPtrArray *causes_new(void) {
    return g_ptr_array_new_with_free_func(cause_free);
}

static bool has_trait(const GArray *traits, uint32_t hash) {
    FOR_EACH (Trait, trait, traits)
        if (trait->hash == hash)
            return true;
    return false;
}

static bool matches(const Cause *cause, const GArray *traits) {
    FOR_EACH (Trait, trait, cause->traits)
        if (!has_trait(traits, trait->hash))
            return false;
    return true;
}

static Cause *add(GPtrArray *causes, const char *bucket, const char *clause, GArray *traits) {
    if (!clause || !traits->len || causes->len == MAX_CAUSES)
        return NULL;
    for (unsigned i = 0; i < causes->len; i++) {
        const Cause *old = causes->pdata[i];
        if (old->traits->len == traits->len && matches(old, traits) &&
            g_str_equal(old->clause, clause))
            return NULL;
    }
    Cause cause = {g_strdup(bucket), g_strdup(clause), g_array_ref(traits), .faults = 1};
    g_ptr_array_add(causes, g_memdup2(&cause, sizeof cause));
    return causes->pdata[causes->len - 1];
}

// Reduction makes parameters and results of whatever it cuts away.
static bool is_plumbing(const Trait *trait) {
    return LLVMIsAReturnInst(trait->value) ||
           (LLVMIsAArgument(trait->value) && trait->kind == TRAIT_OPERATION);
}

Cause *causes_learn(GPtrArray *causes, const char *bucket, const char *clause,
                    const GArray *original, const GArray *reduced) {
    g_autoptr(GArray) common = g_array_new(false, false, sizeof(Trait));
    FOR_EACH (Trait, trait, reduced)
        if (!is_plumbing(trait) && has_trait(original, trait->hash))
            g_array_append_val(common, ((Trait){.hash = trait->hash, .kind = trait->kind}));
    return add(causes, bucket, clause, common);
}

void causes_passed(GPtrArray *causes, const GArray *traits) {
    for (unsigned i = 0; i < causes->len; i++) {
        Cause *cause = causes->pdata[i];
        cause->passes += matches(cause, traits);
    }
}

static double fault_rate(const Cause *cause) {
    return (double)cause->faults / (cause->faults + cause->passes);
}

// Traits that most programs get away with, such as those of any loop, may hide a second bug.
const Cause *causes_explain(GPtrArray *causes, const char *clause, const GArray *traits) {
    Cause *best = NULL;
    for (unsigned i = 0; i < causes->len; i++) {
        Cause *cause = causes->pdata[i];
        if (g_str_equal(cause->clause, clause) && matches(cause, traits) &&
            (!best || fault_rate(cause) > fault_rate(best)))
            best = cause;
    }
    if (!best)
        return NULL;
    best->faults++;
    bool is_telling = best->passes <= PASSES_PER_FAULT * best->faults;
    return is_telling || (best->faults > ALWAYS_CHECKED && best->faults % CHECK_PERIOD) ? best
                                                                                        : NULL;
}

json_t *cause_pack(const Cause *cause) {
    json_t *traits = json_array();
    FOR_EACH (Trait, trait, cause->traits)
        json_array_append_new(traits, json_integer(trait->hash));
    return json_pack("{s:s, s:o}", "clause", cause->clause, "traits", traits);
}

void causes_unpack(GPtrArray *causes, const char *bucket, const json_t *packed) {
    const json_t *hashes = json_object_get(packed, "traits");
    const char *clause = json_string_value(json_object_get(packed, "clause"));
    g_autoptr(GArray) traits = g_array_new(false, false, sizeof(Trait));
    for (size_t i = 0; i < json_array_size(hashes); i++)
        g_array_append_val(traits,
                           ((Trait){.hash = json_integer_value(json_array_get(hashes, i))}));
    add(causes, bucket, clause, traits);
}
