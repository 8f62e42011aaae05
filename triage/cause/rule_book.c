#include "triage/cause/rule_book.h"

#include "reducers/program.h"
#include "support/clock.h"
#include "support/file.h"
#include "support/text.h"
#include "triage/cause/lowering.h"
#include "triage/finding.h"
#include "verify/prove/repair/repair.h"
#include "verify/prove/selection.h"

enum { PROVE_SECONDS = 10, WORD_DIGITS = 8 };
// A repair cannot be cut short, and runs TableGen several times. It starts only with this much
// left.
enum { REPAIR_SECONDS = 90 };

struct RuleBook {
    Arena *arena;
    const char *llvm_source;
    char *paths[2]; // the native backend's file, if it has one
    bool is_native;
    GHashTable *targets; // from a name to an array of SelectedRule, or to NULL
};

RuleBook *rule_book_new(const char *backend, const char *llvm_source) {
    Arena *arena = arena_new();
    bool has_file = g_str_has_prefix(backend, NATIVE_WITH_RULES);
    RuleBook book = {arena, .is_native = has_file || g_str_equal(backend, "native"),
                     .targets = arena_table(arena, g_str_hash, g_str_equal)};
    book.llvm_source = book.is_native ? NULL : llvm_source;
    book.paths[0] = has_file ? (char *)backend + strlen(NATIVE_WITH_RULES) : NULL;
    return arena_copy(arena, &book, sizeof book);
}

void rule_book_free(RuleBook *book) {
    arena_free(book->arena);
}

bool rule_book_has_rules(const RuleBook *book) {
    return book && (book->is_native || book->llvm_source);
}

static ProveJob job_for(const RuleBook *book, const char *target) {
    return (ProveJob){.paths = book->paths,
                      .llvm_source = book->llvm_source,
                      .timeout_seconds = PROVE_SECONDS,
                      .jobs = 1,
                      .flags.target = target};
}

static const GArray *rules_for(RuleBook *book, const char *target, GError **error) {
    if (!g_hash_table_contains(book->targets, target)) {
        ProveJob job = job_for(book, target);
        g_hash_table_insert(book->targets, (void *)g_intern_string(target),
                            rules_select(book->arena, &job, error));
    }
    return g_hash_table_lookup(book->targets, target);
}

bool rule_book_read(RuleBook *book, const GPtrArray *paths, const CodegenFlags *given,
                    GError **error) {
    if (!book->llvm_source)
        return true;
    FOR_EACH_ITEM (char, path, paths) {
        g_autoptr(Finding) header = file_is_stream(path) ? NULL : finding_read(path, NULL);
        CodegenFlags flags = header ? finding_flags_under(header, *given, true, true) : *given;
        if (header && !flags.target && !flags.triple && strstr(header->ir, "triple = \"r600"))
            flags.target = "r600";
        if (codegen_resolve(&flags, NULL, NULL) && !rules_for(book, flags.target, error))
            return false;
    }
    return true;
}

static void add_once(GPtrArray **list, const char *text) {
    if (!texts_contain(*list, text))
        texts_add(list, text);
}

// Each 32 bits of each number in `text`.
static void add_numbers(GPtrArray **numbers, const char *text) {
    g_autoptr(GPtrArray) found = text_find_all("0x([[:xdigit:]]+)", or_empty(text));
    FOR_EACH_ITEM (char, digits, found)
        for (size_t end = strlen(digits); end; end -= MIN(end, WORD_DIGITS)) {
            digits[end] = 0;
            add_once(numbers, digits + end - MIN(end, WORD_DIGITS));
        }
}

static void add_constants(GPtrArray **constants, LLVMValueRef value) {
    for (unsigned i = 0;
         LLVMIsAConstantDataVector(value) && i < LLVMGetVectorSize(LLVMTypeOf(value)); i++)
        add_constants(constants, LLVMGetAggregateElement(value, i));
    if (!LLVMIsAConstantInt(value) || LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
        LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
        return;
    g_autofree char *text = g_strdup_printf("0x%llx 0x%llx", LLVMConstIntGetZExtValue(value),
                                            (unsigned long long)LLVMConstIntGetSExtValue(value));
    add_numbers(constants, text);
}

static void add_operation(GPtrArray **operations, LLVMValueRef instruction) {
    g_autofree char *word = operation_word(instruction);
    bool rotates = g_str_has_prefix(word, "llvm.fsh") &&
                   LLVMGetOperand(instruction, 0) == LLVMGetOperand(instruction, 1);
    g_autofree char *name =
        rotates ? text_replace("^llvm\\.fsh", "rot", word) : text_replace("^llvm\\.", "", word);
    add_once(operations, g_strdelimit(name, ".", '_'));
    g_autoptr(LLVMMessage) line = LLVMPrintValueToString(instruction);
    g_autofree char *predicate =
        text_find("= [if]cmp (?:\\w+ )*?(\\w+) (?:<|ptr|i\\d|half|float|double)", line);
    if (predicate)
        add_once(operations, predicate);
}

static GPtrArray *values_of_run(const Reproducer *reproducer) {
    Trial trial = reproducer_trial(reproducer);
    trial.effort = EFFORT_HINT;
    trial.with_values = true;
    g_autoptr(Result) result = trial_pool_run(reproducer->pool, &trial);
    const Counterexample *run = result->counterexample ? result->counterexample : trial.hint;
    GPtrArray *values = NULL;
    const TextTable *tables[] = {run->arguments, run->values};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        FOR_EACH_NAME (name, tables[i])
            add_numbers(&values, text_table_get(tables[i], name));
    add_numbers(&values, run->expected);
    return values;
}

Blame *rule_book_blame(RuleBook *book, const Reproducer *reproducer, const WrongStep *step,
                       const GPtrArray *fired) {
    const GArray *rules =
        rule_book_has_rules(book) ? rules_for(book, reproducer->trial.flags.target, NULL) : NULL;
    if (!rules)
        return NULL;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = program_parse(context, reproducer->trial.text, NULL);
    g_autoptr(GPtrArray) instructions = program_instructions(module);
    g_autoptr(GPtrArray) operations = NULL;
    g_autoptr(GPtrArray) constants = NULL;
    FOR_EACH_ITEM (struct LLVMOpaqueValue, instruction, instructions) {
        add_operation(&operations, instruction);
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
            add_constants(&constants, LLVMGetOperand(instruction, i));
    }
    g_autoptr(GPtrArray) values =
        reproducer->result->counterexample ? values_of_run(reproducer) : NULL;
    FOR_EACH_ITEM (char, constant, constants)
        add_once(&values, constant);
    g_autoptr(GPtrArray) opcodes = book->is_native ? NULL : cause_selected_opcodes(reproducer);
    return blame_find(rules, &(Evidence){step ? step : &(WrongStep){0}, fired, opcodes, operations,
                                         constants, values});
}

static void show_progress(const char *step) {
    fprintf(stderr, "%s\n", step);
}

char *rule_book_repair(const RuleBook *book, const char *target, const GPtrArray *locations,
                       double deadline) {
    if ((!book->llvm_source && !book->paths[0]) || deadline - clock_seconds() < REPAIR_SECONDS)
        return NULL;
    g_autoptr(Arena) arena = arena_new();
    char **globs = ARENA_NEW(arena, char *, locations->len + 1);
    for (guint i = 0; i < locations->len; i++)
        globs[i] = arena_own(arena, g_path_get_basename(locations->pdata[i]), g_free);
    RepairJob job = {.prove = job_for(book, target), .progress = show_progress};
    job.prove.globs = globs;
    return repair_files(&job, arena, NULL) && *or_empty(job.patch) ? g_strdup(job.patch) : NULL;
}
