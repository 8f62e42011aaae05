// Links a module's object, and takes each function from its checks to a result.
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "support/clock.h"
#include "verify/hexagon/target.h"
#include "verify/r600/target.h"
#include "verify/validate/check.h"

// What describing a counterexample may take after the time limit has passed.
static const double GRACE_SECONDS = 2;
// The rest of the time limit is kept for testing what was not proved.
static const double PROOF_SHARE = 0.9;
static const double LEAST_COMPILE_SECONDS = 3, COMPILE_SECONDS_PER_INSTRUCTION = 0.01;

static const Target *const TARGETS[] = {&HEXAGON_TARGET, &R600_TARGET};

struct Validator {
    Arena *arena;
    GHashTable *decoders; // by CPU and features
};

Validator *validator_new(void) {
    Arena *arena = arena_new();
    return arena_copy(arena, &(Validator){arena, arena_table(arena, g_str_hash, g_str_equal)},
                      sizeof(Validator));
}

void validator_free(Validator *validator) {
    if (validator)
        arena_free(validator->arena);
}

static const Target *target_named(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++)
        if (g_str_equal(name, TARGETS[i]->name))
            return TARGETS[i];
    g_assert_not_reached();
}

static void *decoder_for(Validator *validator, const Target *target, const CodegenFlags *flags) {
    g_autofree char *key = g_strjoin(" ", flags->cpu, flags->features, NULL);
    if (!g_hash_table_contains(validator->decoders, key))
        g_hash_table_insert(validator->decoders, arena_printf(validator->arena, "%s", key),
                            arena_own(validator->arena,
                                      target->decoder_new(flags->cpu, flags->features),
                                      target->decoder_free));
    return g_hash_table_lookup(validator->decoders, key);
}

static void give_symbol(LLVMValueRef global, unsigned *unnamed) {
    if (!*value_name(global)) {
        g_autofree char *name = g_strdup_printf("unnamed.%u", (*unnamed)++);
        LLVMSetValueName2(global, name, strlen(name));
    }
    if (LLVMGetLinkage(global) == LLVMPrivateLinkage)
        LLVMSetLinkage(global, LLVMInternalLinkage);
}

void validate_prepare(LLVMModuleRef module) {
    unsigned unnamed = 0;
    for (LLVMValueRef global = LLVMGetFirstGlobal(module); global;
         global = LLVMGetNextGlobal(global))
        give_symbol(global, &unnamed);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        give_symbol(function, &unnamed);
}

Unit *unit_new(Validator *validator, LLVMModuleRef module, GBytes *object,
               const ValidateOptions *options, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Program *program = program_new(arena, module);
    const CodegenFlags *flags = &options->flags;
    const Target *target = target_named(flags->target);
    Unit unit = {arena, options, target, program,
                 target->link(decoder_for(validator, target, flags), program, object, flags->triple,
                              flags->features, error)};
    return unit.linked ? arena_copy(g_steal_pointer(&arena), &unit, sizeof unit) : NULL;
}

void unit_free(Unit *unit) {
    if (unit)
        arena_free(unit->arena);
}

Disassembler target_disassembler(const char *target) {
    return target_named(target)->disassemble;
}

GPtrArray *modelled_opcodes(const char *target) {
    GPtrArray *opcodes = g_ptr_array_new();
    if (target_named(target)->modelled_opcodes)
        target_named(target)->modelled_opcodes(opcodes);
    return opcodes;
}

GPtrArray *unit_opcodes(Unit *unit, LLVMValueRef function) {
    GPtrArray *opcodes = g_ptr_array_new();
    g_autoptr(Arena) arena = arena_new();
    if (unit->target->opcodes_of)
        unit->target->opcodes_of(unit->target->read_code(unit->linked, arena, function), opcodes);
    return opcodes;
}

// The list grows as initialisers name more globals.
static const char *find_wrong_global(const Check *check) {
    const char *problem = NULL;
    for (guint i = 0; i < check->function->globals->len && !problem; i++)
        problem = ir_check_global(check->function, check->function->globals->pdata[i]);
    return problem;
}

static const char *qemu_opinion(Check *check, Frame *frame, const Replay *replay) {
    if (replay->ran_on_qemu)
        return "confirmed";
    if (inputs_get(replay->inputs, INPUT_VOLATILE_CHANGES, 1, HINT_ZERO))
        return "not observable";
    Term address = replay->violation->address;
    Engine engine = {LONG_RUN_STEPS, true, address && t_is_const(address) ? t_value(address) : 0};
    check->deadline = MAX(check->deadline, clock_seconds() + 2 * GRACE_SECONDS);
    g_autoptr(Replay) second = replay_new(check, frame, replay->inputs, engine);
    if (second->outcome == OUTCOME_DIFFERS)
        return "confirmed";
    if (second->outcome != OUTCOME_AGREES)
        return "could not run";
    Clause clause = replay->violation->clause;
    bool is_hidden = clause == CLAUSE_ACCESS || clause == CLAUSE_VOLATILE ||
                     clause == CLAUSE_TRAP || clause == CLAUSE_CONTROL;
    return is_hidden || replay->trace->is_interrupted ? "not observable" : "disagrees";
}

static void add_counterexample(Check *check, Conclusion *conclusion, json_t *result,
                               GString *report) {
    check->deadline = MAX(check->deadline, clock_seconds() + GRACE_SECONDS);
    g_autoptr(Replay) replay = g_steal_pointer(&conclusion->counterexample);
    bool is_for_reading = !check->options->hint_only && !check->options->terse;
    if (is_for_reading && !conclusion->qemu)
        replay = counterexample_simplify(check, &conclusion->frame, replay);
    counterexample_describe(check, replay, result, report);
    if ((check->options->confirm && check->unit->target->emulate) || replay->ran_on_qemu) {
        result_set(result, "qemu", "%s",
                   conclusion->qemu ? conclusion->qemu
                                    : qemu_opinion(check, conclusion->frame, replay));
        g_string_append_printf(report, "  %-10s%s\n", "qemu", result_text(result, "qemu"));
    }
    bool has_place = !replay->violation->event || replay->violation->event->callee;
    if (is_for_reading)
        listing_append(check, has_place && !replay->ran_on_qemu ? replay->violation->pc : 0,
                       report);
}

// The emulator runs far longer than the model can, and may see the loop end well.
static Conclusion wait_for_loop(Check *check, Conclusion conclusion) {
    const Replay *replay = conclusion.counterexample;
    if (!replay || replay->violation->clause != CLAUSE_HANG || !check->unit->target->emulate ||
        check->options->hint_only || check->options->test_only)
        return conclusion;
    conclusion.qemu = qemu_opinion(check, conclusion.frame, replay);
    if (!g_str_equal(conclusion.qemu, "disagrees"))
        return conclusion;
    replay_free(conclusion.counterexample);
    return (Conclusion){
        .verdict = VERDICT_UNKNOWN,
        .reason = "a loop runs far longer than the IR's, though it ends with the right result"};
}

static Conclusion check_behaviour(Check *check) {
    check->frame = frame_new(check, DEFAULT_STACK_POINTER);
    Conclusion conclusion =
        check->options->hint ? check_by_hint(check) : (Conclusion){.verdict = VERDICT_UNKNOWN};
    if (conclusion.verdict == VERDICT_REFUTED || check->options->hint_only)
        return conclusion;
    conclusion = check_by_testing(check);
    if (conclusion.verdict != VERDICT_REFUTED)
        conclusion = check_by_proof(check);
    if (conclusion.verdict == VERDICT_REFUTED || conclusion.verdict == VERDICT_PROVED ||
        conclusion.verdict == VERDICT_VACUOUS)
        return conclusion;
    check->deadline = check->start + check->options->timeout_seconds;
    Conclusion tested = check_by_more_testing(check);
    return tested.verdict == VERDICT_REFUTED ? tested : conclusion;
}

static Conclusion check_function(Check *check, json_t *result, GString *report) {
    const MachineCode *code = check->code;
    if (code->malformed) {
        result_set(result, "signature", "%s", code->malformed_kind);
        listing_append(check, code->malformed_at, report);
        return (Conclusion){
            .verdict = VERDICT_REFUTED,
            .reason = arena_printf(check->arena, "%s: %s", code->malformed_kind, code->malformed)};
    }
    const char *wrong_global = find_wrong_global(check);
    if (wrong_global) {
        result_set(result, "signature", "wrong data");
        return (Conclusion){.verdict = VERDICT_REFUTED, .reason = wrong_global};
    }
    const char *problem = check->function->problem ? check->function->problem : code->problem;
    if (problem)
        return (Conclusion){.verdict = VERDICT_UNSUPPORTED,
                            .reason = arena_printf(check->arena, "no model for %s", problem)};
    return wait_for_loop(check, check_behaviour(check));
}

static void finish_result(json_t *result, GString *report, const ValidateOptions *options,
                          double start) {
    if (options->command && verdict_exit_status(result_verdict(result)) == EXIT_FAULT) {
        result_set(result, "command", "%s", options->command);
        g_string_append_printf(report, "%s  reproduce %s\n", report->len ? "\n" : "",
                               options->command);
    }
    if (report->len)
        result_set(result, "report", "%s", report->str);
    json_object_set_new(result, "seconds", json_real(clock_seconds() - start));
}

json_t *unit_validate(Unit *unit, LLVMValueRef function, const char *location) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) report = g_string_new(NULL);
    Check check = {.unit = unit,
                   .arena = arena,
                   .options = unit->options,
                   .start = clock_seconds(),
                   .assumptions = arena_pointers(arena)};
    check.deadline = check.start + PROOF_SHARE * unit->options->timeout_seconds;
    check.function = function_new(arena, unit->program, function);
    check.code = unit->target->read_code(unit->linked, arena, function);

    json_t *result = result_new(value_name(function), location, VERDICT_UNKNOWN);
    Conclusion conclusion = check_function(&check, result, report);
    result_set(result, "verdict", "%s", verdict_name(conclusion.verdict));
    if (conclusion.reason)
        result_set(result, "reason", "%s", conclusion.reason);
    if (conclusion.counterexample)
        add_counterexample(&check, &conclusion, result, report);
    if (conclusion.verdict == VERDICT_BOUNDED)
        json_object_set_new(result, "unroll", json_integer(conclusion.unroll));
    bool holds = conclusion.verdict == VERDICT_PROVED || conclusion.verdict == VERDICT_BOUNDED;
    for (guint i = 0; holds && i < check.assumptions->len; i++)
        result_assume(result, check.assumptions->pdata[i]);
    finish_result(result, report, unit->options, check.start);
    return result;
}

double validate_compile_seconds(const ValidateOptions *options, LLVMModuleRef module) {
    double seconds = MAX(options->timeout_seconds, LEAST_COMPILE_SECONDS);
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef value = LLVMGetFirstInstruction(block); value;
                 value = LLVMGetNextInstruction(value))
                seconds += COMPILE_SECONDS_PER_INSTRUCTION;
    return seconds;
}

json_t *validate_failure(const Compiled *compiled, const char *name, const ValidateOptions *options,
                         const char *location, double start) {
    g_autoptr(GString) report = g_string_new(NULL);
    json_t *result =
        result_new(name, location,
                   compiled->status == COMPILE_CRASHED ? VERDICT_CRASHED : VERDICT_UNSUPPORTED);
    result_set(result, "reason", "%s", compiled->reason);
    if (compiled->signature)
        result_set(result, "signature", "%s", compiled->signature);
    finish_result(result, report, options, start);
    return result;
}

json_t *validate_function(Validator *validator, Backend *backend, LLVMValueRef function,
                          const ValidateOptions *options, const char *location) {
    double start = clock_seconds();
    validate_prepare(LLVMGetGlobalParent(function));
    const char *name = value_name(function);
    g_auto(LLVMModuleRef) module = module_isolate(function);
    g_auto(Compiled) compiled = backend_compile(backend, &options->flags, module, OUTPUT_OBJECT,
                                                validate_compile_seconds(options, module));
    if (compiled.status != COMPILE_OK)
        return validate_failure(&compiled, name, options, location, start);
    g_autoptr(GError) error = NULL;
    g_autoptr(Unit) unit = unit_new(validator, module, compiled.output, options, &error);
    json_t *result = unit ? unit_validate(unit, LLVMGetNamedFunction(module, name), location)
                          : result_new(name, location, VERDICT_UNSUPPORTED);
    if (!unit)
        result_set(result, "reason", "the backend's object cannot be linked: %s", error->message);
    json_object_set_new(result, "seconds", json_real(clock_seconds() - start));
    return result;
}
