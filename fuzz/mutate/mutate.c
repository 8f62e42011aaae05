#include "fuzz/mutate/mutate.h"

#include "backend/llvm/clone.h"
#include "fuzz/mutate/changes.h"

#include <llvm-c/Analysis.h>

enum { MAX_CHANGES = 3, MAX_TRIES = 24, MAX_ATTEMPTS = 4, FRESH_PERCENT = 35, FLAGS_PERCENT = 12 };
// Past this a program no longer grows: a fault in a small one is not masked, and is quick to find.
enum { GROWN_SIZE = 20 };

static bool change_by_insertion(Mutation *mutation, LLVMValueRef instruction) {
    FuzzProgram *program = mutation->program;
    if (LLVMIsAPHINode(instruction) || LLVMIsAAllocaInst(instruction) ||
        LLVMIsALandingPadInst(instruction))
        return false;
    program->function =
        generate_before(instruction, mutation->random, &program->flags, mutation->options);
    return true;
}

static const struct ChangeRow {
    Change *change;
    unsigned weight;
    bool grows;
} CHANGES[] = {
    {change_by_insertion, 5, true}, {change_by_splice, 6, true},     {change_constant, 9, false},
    {change_operation, 14, false},  {change_operand, 4, false},      {change_order, 4, false},
    {change_to_operand, 4, false},  {change_to_parameter, 3, false}, {change_access, 2, false},
};

static bool change_once(Mutation *mutation) {
    g_autoptr(GPtrArray) instructions = edit_instructions(mutation->program->function);
    for (unsigned i = 0; i < MAX_TRIES; i++) {
        const struct ChangeRow *row = RANDOM_ROW(mutation->random, CHANGES);
        LLVMValueRef instruction = RANDOM_ITEM(mutation->random, instructions);
        LLVMPositionBuilderBefore(mutation->builder, instruction);
        if ((!row->grows || instructions->len < GROWN_SIZE) && row->change(mutation, instruction))
            return true;
    }
    return false;
}

static FuzzProgram *attempt(const FuzzProgram *parent, Mutation *mutation) {
    g_autoptr(FuzzProgram) child = fuzz_program_copy(parent);
    mutation->program = child;
    bool changed = false;
    for (unsigned n = random_between(mutation->random, 1, MAX_CHANGES); n > 0; n--)
        changed |= change_once(mutation);
    edit_drop_dead_code(child->function);
    edit_drop_dead_globals(child->module);
    if (!changed || LLVMVerifyModule(child->module, LLVMReturnStatusAction, NULL))
        return NULL;
    g_free(child->origin);
    child->origin = g_strdup("mutation");
    return g_steal_pointer(&child);
}

FuzzProgram *mutate(const FuzzProgram *parent, const FuzzProgram *donor, Random *random,
                    const GenOptions *options) {
    g_auto(LLVMBuilderRef) builder =
        LLVMCreateBuilderInContext(LLVMGetModuleContext(parent->module));
    Mutation mutation = {NULL, donor, random, options, builder};
    FuzzProgram *child = NULL;
    for (unsigned i = 0; i < MAX_ATTEMPTS && !child; i++)
        child = attempt(parent, &mutation);
    return child;
}

// Code that was written for HVX keeps its CPU.
static void change_flags(FuzzProgram *program, Random *random, const GenOptions *options) {
    CodegenFlags flags = generate_flags(random_bits(random), options);
    if (strstr(program->flags.features, "hvx")) {
        flags.cpu = program->flags.cpu;
        flags.features = program->flags.features;
    }
    program->flags = flags;
}

char *mutate_text(const char *text, size_t size, const char *donor, size_t donor_size, size_t limit,
                  Random *random, const GenOptions *options) {
    g_auto(LLVMContextRef) context = fuzz_program_context();
    bool fresh = !donor && random_percent(random, FRESH_PERCENT);
    g_autoptr(FuzzProgram) parent =
        fresh ? NULL : fuzz_program_parse(context, text, size, options, NULL);
    g_autoptr(FuzzProgram) lender =
        parent && donor ? fuzz_program_parse(context, donor, donor_size, options, NULL) : NULL;
    for (unsigned i = 0; i < MAX_ATTEMPTS; i++) {
        g_autoptr(FuzzProgram) child =
            parent && !i ? mutate(parent, lender, random, options) : NULL;
        if (!child)
            child = fuzz_program_generate(context, (uint32_t)random_bits(random), options);
        else if (random_percent(random, FLAGS_PERCENT))
            change_flags(child, random, options);
        g_autofree char *printed = fuzz_program_print(child);
        if (strlen(printed) <= limit)
            return g_steal_pointer(&printed);
    }
    return NULL;
}
