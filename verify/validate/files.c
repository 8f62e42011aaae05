#include "verify/validate/files.h"

#include "backend/command.h"
#include "backend/compile_commands.h"
#include "backend/llvm/api.h"
#include "backend/module.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/file.h"
#include "support/pool.h"
#include "verify/ir/program.h"
#include "verify/validate/pair.h"

// Files are read a batch at a time, so that a large folder needs no more memory than a small one.
enum { BATCH_FILES = 128, BATCH_FUNCTIONS = 2048, MAX_OBJECT_MIB = 256 };
// What a worker gets beyond the time limits, for the steps that do not look at the clock.
static const double SPARE_SECONDS = 20;
// Where clang makes reading slow, a batch ends after this long, so that results keep coming.
static const double BATCH_READ_SECONDS = 5;

typedef struct File {
    const char *path;
    GArray *builds;     // of the path that was given
    const Build *build; // one of them
    bool is_announced;
    LLVMContextRef context;
    LLVMModuleRef module;
    ValidateOptions options;
    unsigned functions; // with a body
    bool has_failed_function;
    Change worst_change; // of its functions
    // In a worker: the lines that reproduce a fault with the whole file, or NULL until one is
    // needed.
    char *crash_command, *wrong_code_command;
} File;

typedef struct Item {
    File *file;
    LLVMValueRef function; // NULL for a file that has none, on which a backend can still crash
    bool is_last;          // of its file, in all shards
} Item;

typedef struct Batch {
    const FilesJob *job;
    Validator *validator;
    GBytes *object;
    GPtrArray *files;
    GArray *items;
    size_t functions;   // in all batches so far, and all shards
    size_t empty_files; // likewise, that define no function
    bool has_reported;
    double compile_seconds, start;
    bool is_single;         // there is one path, with at most one build
    unsigned tried, unread; // builds
    GError *problem;        // the latest
    // A worker's latest file, compiled whole as its user would.
    const File *current;
    Unit *unit;
    Result *failure;
    Splitter *splitter; // if there is no unit
    Pair *pair;         // in place of the unit, if there is a base
} Batch;

// A worker's answer on one item. Each may be NULL.
typedef struct ItemResults {
    Result *own;   // of its function
    Result *whole; // of its file
} ItemResults;

static const StructMember ITEM_RESULTS_MEMBERS[] = {
    {MEMBER(ItemResults, own, STRUCT), .type = &RESULT_TYPE},
    {MEMBER(ItemResults, whole, STRUCT), .type = &RESULT_TYPE},
};
static const StructType ITEM_RESULTS_TYPE = STRUCT_TYPE(ItemResults, ITEM_RESULTS_MEMBERS);

// Takes both.
static ItemResults *item_results(Result *own, Result *whole) {
    ItemResults *results = struct_new(&ITEM_RESULTS_TYPE);
    *results = (ItemResults){own, whole};
    return results;
}

static void file_free(void *data) {
    File *file = data;
    g_array_unref(file->builds);
    g_free(file->crash_command);
    g_free(file->wrong_code_command);
    LLVMContextDispose(file->context);
    g_free(file);
}

static void compile_whole(Batch *batch, const File *file) {
    g_clear_pointer(&batch->unit, unit_free);
    g_clear_pointer(&batch->failure, struct_unref);
    g_clear_pointer(&batch->splitter, splitter_free);
    batch->current = file;
    double start = clock_seconds();
    g_auto(Compiled) compiled = {.output = batch->object ? g_bytes_ref(batch->object) : NULL};
    if (!batch->object)
        compiled = validate_compile(batch->job->backend, &file->options.flags, file->module,
                                    validate_compile_seconds(&file->options, file->module));
    if (compiled.status == COMPILE_OK)
        batch->unit = unit_new(batch->validator, batch->job->backend, file->module, compiled.output,
                               &file->options, NULL);
    else
        batch->failure = validate_failure(&compiled, WHOLE_MODULE, file->path, start);
    if (batch->unit && batch->object)
        unit_forget_backend(batch->unit);
    if (!batch->unit)
        batch->splitter = splitter_new(file->module);
}

// A shard does not hear what became of the other shards' functions.
static bool any_crashes_alone(const Batch *batch, const File *file) {
    for (LLVMValueRef f = LLVMGetFirstFunction(file->module); f; f = LLVMGetNextFunction(f)) {
        if (!is_defined_here(f))
            continue;
        g_auto(LLVMModuleRef) alone = module_isolate(splitter_find(batch->splitter, f));
        g_auto(Compiled) compiled =
            validate_compile(batch->job->backend, &file->options.flags, alone,
                             validate_compile_seconds(&file->options, alone));
        if (compiled.status == COMPILE_CRASHED)
            return true;
    }
    return false;
}

// Beside functions, right data that none of them names is not worth a line.
static Result *check_data(const Batch *batch, const Item *item) {
    if (!item->is_last || batch->job->function)
        return NULL;
    Result *result = unit_validate_data(batch->unit, item->file->path);
    if (result && item->function && result->verdict == VERDICT_PROVED)
        g_clear_pointer(&result, struct_unref);
    return result;
}

static Pair *compile_pair(const Batch *batch, const File *file, LLVMModuleRef module) {
    return pair_new(&(PairJob){batch->validator,
                               {batch->job->backend, batch->job->base},
                               module,
                               &file->options,
                               validate_compile_seconds(&file->options, module),
                               {batch->object}});
}

static Result *judge_alone(const Batch *batch, const File *file, LLVMValueRef function) {
    g_auto(LLVMModuleRef) alone = module_isolate(function);
    g_autoptr(Pair) pair = compile_pair(batch, file, alone);
    return pair_judge(pair, LLVMGetNamedFunction(alone, value_name(function)), file->path);
}

// As work() does, for two backends. Beside functions, a file gets a line only if it has changed.
static ItemResults *work_with_base(Batch *batch, const Item *item) {
    const File *file = item->file;
    if (batch->job->function && !batch->object)
        return item_results(judge_alone(batch, file, item->function), NULL);
    if (file != batch->current) {
        g_clear_pointer(&batch->pair, pair_free);
        g_clear_pointer(&batch->splitter, splitter_free);
        batch->current = file;
        batch->pair = compile_pair(batch, file, file->module);
        if (!pair_compiles(batch->pair) && file->functions > 1 && !batch->object)
            batch->splitter = splitter_new(file->module);
    }
    Result *own = NULL;
    if (item->function && batch->splitter)
        own = judge_alone(batch, file, splitter_find(batch->splitter, item->function));
    else if (item->function)
        own = pair_judge(batch->pair, item->function, file->path);
    Result *whole =
        item->is_last && !batch->job->function ? pair_judge(batch->pair, NULL, file->path) : NULL;
    if (whole && own && whole->change == CHANGE_SAME)
        g_clear_pointer(&whole, struct_unref);
    return item_results(own, whole);
}

// If the whole file does not compile, each function is compiled alone to see which are to blame.
static ItemResults *work(Batch *batch, const Item *item) {
    const File *file = item->file;
    bool is_picked = batch->job->function && !batch->object;
    if (file != batch->current && !is_picked)
        compile_whole(batch, file);
    Result *whole = result_is_fault(batch->failure) ? batch->failure : NULL;
    if (batch->unit)
        return item_results(item->function ? unit_validate(batch->unit, item->function, file->path)
                                           : NULL,
                            check_data(batch, item));
    if (!item->function)
        return item_results(NULL, struct_ref(whole));
    // A hang takes too long to wait for twice.
    if (result_is_hang(whole) && file->functions == 1) {
        text_set(&whole->name, value_name(item->function));
        return item_results(struct_ref(whole), NULL);
    }
    LLVMValueRef function =
        is_picked ? item->function : splitter_find(batch->splitter, item->function);
    Result *own = validate_function(batch->validator, batch->job->backend, function, &file->options,
                                    file->path);
    if (!whole || !item->is_last || own->verdict == VERDICT_CRASHED ||
        (batch->job->shards > 1 && any_crashes_alone(batch, file)))
        whole = NULL;
    return item_results(own, struct_ref(whole));
}

// Made once, since it has llc read the whole file.
static const char *whole_command(const Batch *batch, File *file, bool has_crashed) {
    char **command = has_crashed ? &file->crash_command : &file->wrong_code_command;
    if (!*command)
        *command = command_for_input(batch->job->backend, &file->options.flags, file->path, NULL,
                                     has_crashed);
    return *command;
}

// `function` is set if that was compiled by itself, and the whole file would not show the fault.
static void add_command(const Batch *batch, File *file, const char *function, Result *result) {
    if (!result || !result_is_fault(result) || batch->object || result->command)
        return;
    bool has_crashed = result->verdict == VERDICT_CRASHED;
    g_autofree char *command = function
                                   ? command_for_input(batch->job->backend, &file->options.flags,
                                                       file->path, function, has_crashed)
                                   : g_strdup(whole_command(batch, file, has_crashed));
    g_autofree char *report = g_strconcat(or_empty(result->report), result->report ? "\n" : "",
                                          "  reproduce ", command, "\n", NULL);
    text_set(&result->command, command);
    text_set(&result->report, report);
}

static bool has_other_code(LLVMValueRef function) {
    LLVMModuleRef module = LLVMGetGlobalParent(function);
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (f != function && is_defined_here(f))
            return true;
    return false;
}

static void *work_on_item(void *context, size_t index) {
    Batch *batch = context;
    const FilesJob *job = batch->job;
    const Item *item = &g_array_index(batch->items, Item, index);
    File *file = item->file;
    if (!file->module) {
        Result *result =
            result_explained(WHOLE_MODULE, file->path, VERDICT_UNSUPPORTED, file->build->skipped);
        if (job->base)
            result_judge_change(result, result);
        return item_results(result, NULL);
    }
    ItemResults *results = job->base ? work_with_base(batch, item) : work(batch, item);
    const Result *own = results->own;
    bool is_whole_crash = own && batch->failure && !job->function &&
                          !g_strcmp0(own->signature, batch->failure->signature);
    bool is_alone = result_is_fault(own) && item->function && !is_whole_crash &&
                    (job->function || batch->splitter) && has_other_code(item->function);
    add_command(batch, file, is_alone ? value_name(item->function) : NULL, results->own);
    add_command(batch, file, NULL, results->whole);
    return results;
}

static void name_flags(const File *file, Result *result) {
    g_autofree char *flags = flags_text(&file->options.flags);
    g_autofree char *clang =
        file->build->c_arguments ? g_strjoinv(" ", file->build->c_arguments) : NULL;
    text_format(&result->flags, "%s%s%s", flags, clang ? " -- " : "", or_empty(clang));
}

static void report(Batch *batch, File *file, Result *result) {
    if (file->build->has_siblings)
        name_flags(file, result);
    file->has_failed_function |= result->verdict == VERDICT_CRASHED;
    file->worst_change = MAX(file->worst_change, result->change);
    batch->has_reported = true;
    batch->job->report(batch->job->context, result);
}

static void done(void *context, size_t index, void *answer, const char *failure) {
    const ItemResults *results = answer;
    Batch *batch = context;
    const Item *item = &g_array_index(batch->items, Item, index);
    File *file = item->file;
    if (file->build->is_unit && !file->is_announced)
        batch->job->show_progress(batch->job->context, file->path,
                                  file->build - (Build *)file->builds->data + 1, file->builds->len);
    file->is_announced = true;
    if (!answer) {
        g_autoptr(Result) result =
            result_new(item->function ? value_name(item->function) : WHOLE_MODULE, file->path,
                       VERDICT_UNKNOWN);
        text_format(&result->reason, "the checker did not finish: %s", failure);
        if (batch->job->base)
            result_leave_unjudged(result);
        report(batch, file, result);
        return;
    }
    if (results->own)
        report(batch, file, results->own);
    if (results->whole && (batch->job->base ? results->whole->change > file->worst_change
                                            : !file->has_failed_function))
        report(batch, file, results->whole);
}

static void run_batch(Batch *batch) {
    bool has_base = batch->job->base;
    pool_run(&(PoolJob){batch->items->len, batch->job->jobs,
                        (has_base ? 8 : 2) *
                                (batch->job->options.timeout_seconds + batch->compile_seconds) +
                            SPARE_SECONDS,
                        &ITEM_RESULTS_TYPE, batch, work_on_item, done});
    g_array_set_size(batch->items, 0);
    g_ptr_array_set_size(batch->files, 0);
    batch->compile_seconds = 0;
    batch->start = clock_seconds();
}

// Such files are shared out among the shards as functions are.
static void add_empty_file(Batch *batch, File *file) {
    if (batch->empty_files++ % batch->job->shards == batch->job->shard)
        g_array_append_val(batch->items, ((Item){file, NULL, true}));
}

static void add_functions(Batch *batch, File *file) {
    const FilesJob *job = batch->job;
    bool owns_last = false;
    for (LLVMValueRef function = LLVMGetFirstFunction(file->module); function;
         function = LLVMGetNextFunction(function)) {
        if (!is_defined_here(function) ||
            (job->function && !g_str_equal(job->function, value_name(function))))
            continue;
        file->functions++;
        owns_last = batch->functions++ % job->shards == job->shard;
        if (owns_last)
            g_array_append_val(batch->items, ((Item){file, function, false}));
    }
    if (owns_last)
        g_array_index(batch->items, Item, batch->items->len - 1).is_last = true;
    if (!file->functions && !job->function)
        add_empty_file(batch, file);
}

static bool accepts_object(const Batch *batch, File *file, GError **error) {
    g_autoptr(Unit) unit = unit_new(batch->validator, batch->job->backend, file->module,
                                    batch->object, &file->options, error);
    if (!unit)
        g_prefix_error(error, "%s: ", batch->job->object);
    return unit;
}

static bool is_accepted(const Batch *batch, File *file, GError **error) {
    const FilesJob *job = batch->job;
    const CodegenFlags *flags = &file->options.flags;
    if (batch->object && !accepts_object(batch, file, error))
        return false;
    if ((batch->object || backend_accepts(job->backend, flags, error)) &&
        (!job->base || backend_accepts(job->base, flags, error)))
        return true;
    if (file->build->line)
        g_prefix_error(error,
                       "%s:%u: in its RUN line, which --mcpu and --mattr replace: ", file->path,
                       file->build->line);
    else
        g_prefix_error(error, "%s: ", file->path);
    return false;
}

static bool add_file(Batch *batch, GArray *builds, const Build *build, GError **error) {
    const FilesJob *job = batch->job;
    File *file = g_new(File, 1);
    *file = (File){build->path, g_array_ref(builds), build, .context = LLVMContextCreate(),
                   .options = job->options};
    g_ptr_array_add(batch->files, file);
    CodegenFlags *flags = &file->options.flags;
    *flags = build->flags;
    if (build->skipped && !batch->object) {
        add_empty_file(batch, file);
        return true;
    }
    file->module = build->contents
                       ? module_load(file->context, file->path, build->contents, flags, error)
                       : module_read(file->context, file->path, flags, error);
    if (!file->module || !is_accepted(batch, file, error))
        return false;
    if (!batch->object)
        validate_prepare(file->module);
    batch->compile_seconds =
        MAX(batch->compile_seconds, validate_compile_seconds(&file->options, file->module));
    add_functions(batch, file);
    return true;
}

// Takes `problem`. One file's builds mostly fail alike, which is said once.
static void note_problem(Batch *batch, GError *problem) {
    bool is_new = !batch->problem || !g_str_equal(batch->problem->message, problem->message);
    if (is_new && !batch->is_single)
        batch->job->complain(batch->job->context, problem);
    batch->unread += is_new;
    batch->tried -= !is_new;
    g_clear_error(&batch->problem);
    batch->problem = problem;
}

static void add_path(Batch *batch, const char *path, bool is_only_path) {
    GError *problem = NULL;
    g_autoptr(GArray) builds = batch->job->find_builds(batch->job->context, path, &problem);
    if (!builds) {
        batch->tried++;
        batch->is_single = is_only_path;
        note_problem(batch, problem);
        return;
    }
    // An object was built in one way.
    unsigned count = batch->object ? 1 : builds->len;
    batch->is_single = is_only_path && count == 1;
    for (unsigned i = 0; i < count; i++) {
        const Build *build = &g_array_index(builds, Build, i);
        batch->tried++;
        if (!add_file(batch, builds, build, &problem))
            note_problem(batch, g_steal_pointer(&problem));
        if (batch->files->len == BATCH_FILES || batch->items->len >= BATCH_FUNCTIONS ||
            (build->is_unit && clock_seconds() - batch->start > BATCH_READ_SECONDS))
            run_batch(batch);
    }
}

bool validate_files(const FilesJob *job, GError **error) {
    CodegenFlags flags = job->options.flags;
    g_autoptr(GPtrArray) paths =
        codegen_resolve(&flags, NULL, error) ? module_find_files(job->paths, error) : NULL;
    if (!paths)
        return false;
    if (job->object && (paths->len != 1 || is_compile_commands(paths->pdata[0])))
        return fail(error, "--object goes with one file of IR or C");
    g_autoptr(GBytes) object = job->object ? file_read(job->object, MAX_OBJECT_MIB, error) : NULL;
    if (job->object && !object)
        return false;
    g_autoptr(Validator) validator = validator_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(file_free);
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(Item));
    Batch batch = {
        .job = job, .validator = validator, .object = object, .files = files, .items = items};
    batch.start = clock_seconds();
    for (guint i = 0; i < paths->len; i++)
        add_path(&batch, paths->pdata[i], paths->len == 1);
    run_batch(&batch);
    g_autoptr(GError) problem = batch.problem;
    if (problem)
        return batch.is_single
                   ? fail(error, "%s", problem->message)
                   : fail(error, "%u of %u files could not be read", batch.unread, batch.tried);
    if (!batch.functions && !batch.empty_files && job->function)
        return fail(error, "no function named '%s' is defined in %s", job->function, job->paths[0]);
    bool went_to_other_shards = batch.empty_files && batch.empty_files <= job->shard;
    return batch.functions || batch.has_reported || went_to_other_shards ||
           fail(error, "no function is defined in %s", job->paths[0]);
}
