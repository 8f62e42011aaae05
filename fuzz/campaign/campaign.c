// Starts the workers, reads their messages, and replaces those that die or hang.
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/messages.h"
#include "fuzz/campaign/seeds.h"
#include "fuzz/campaign/state.h"
#include "fuzz/campaign/status.h"
#include "support/child.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/folder.h"
#include "support/pool.h"
#include "triage/regression.h"

#include <signal.h>
#include <unistd.h>

enum { MAX_IDLE_STARTS = 5, SILENT_TIMEOUTS = 20 };
static const double SAVE_SECONDS = 2, SAVE_GROWTH = 0.005, LEAST_SILENT_SECONDS = 120,
                    STOP_SECONDS = 2;
// Long enough to make sure of a hang, or to reduce a fault with an llc.
static const double OVERTIME_SECONDS = 30;

static const FuzzEngine *const ENGINES[] = {&GENERATE_ENGINE, &LIBFUZZER_ENGINE, &AFL_ENGINE,
                                            &CSMITH_ENGINE};
static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct Worker {
    WorkerSettings settings;
    const FuzzEngine *engine;

    json_t *held; // the fault that it is sorting, or NULL
    double held_since;
    uint64_t checked, quota;
    unsigned idle_starts; // in a row, that checked nothing
} Worker;

typedef struct Campaign {
    CampaignOptions options;
    CampaignState state;
    StatusLine status;
    Worker *workers;
    Pool *pool;
    unsigned count;
    double end; // when its time was up, or 0
} Campaign;

static volatile sig_atomic_t interrupted;

static void on_signal(G_GNUC_UNUSED int number) {
    interrupted = true;
}

// In a group of its own, a worker does not see Ctrl-C, and is stopped in good order.
static void serve(int channel, void *context) {
    Worker *worker = context;
    setpgid(0, 0);
    signal(SIGHUP, SIG_DFL);
    worker->settings.channel = channel;
    worker->engine->work(&worker->settings);
}

static void extend_deadline(Campaign *campaign, const Worker *worker) {
    double seconds = MAX(LEAST_SILENT_SECONDS, SILENT_TIMEOUTS * campaign->options.timeout_seconds);
    pool_set_deadline(campaign->pool, worker->settings.number, clock_seconds() + seconds);
}

static void start_worker(Campaign *campaign, Worker *worker) {
    worker->settings.stream = random_bits(&(Random){worker->settings.stream});
    worker->settings.functions = worker->quota ? worker->quota - worker->checked : 0;
    worker->idle_starts++;
    pool_start(campaign->pool, worker->settings.number, serve, worker);
    extend_deadline(campaign, worker);
}

static bool is_finished(const Worker *worker) {
    return worker->quota && worker->checked >= worker->quota;
}

static void read_messages(Campaign *campaign, Worker *worker, GError **error) {
    while (!*error) {
        json_auto_t *message = pool_receive(campaign->pool, worker->settings.number);
        if (!message)
            return;
        extend_deadline(campaign, worker);
        json_int_t checked =
            json_integer_value(json_object_get(json_object_get(message, "counts"), "functions"));
        worker->checked += checked;
        worker->idle_starts = checked ? 0 : worker->idle_starts;
        if (json_object_get(message, "finding"))
            status_hide(&campaign->status);
        json_t *held = json_object_get(message, "held");
        // A finding is what has become of the fault.
        if (held || json_object_get(message, "finding")) {
            worker->held_since = worker->held ? worker->held_since : clock_seconds();
            json_decref(worker->held);
            worker->held = json_is_object(held) ? json_incref(held) : NULL;
        }
        state_receive(&campaign->state, message, error);
    }
}

// Reads all that it has sent, so that no finding on its way is lost. Returns its wait status.
static int stop_worker(Campaign *campaign, Worker *worker, int number, GError **error) {
    unsigned index = worker->settings.number;
    pool_signal(campaign->pool, index, number);
    read_messages(campaign, worker, error);
    for (double deadline = clock_seconds() + STOP_SECONDS; !*error && clock_seconds() < deadline;) {
        WorkerState state = pool_state(campaign->pool, index);
        if (state == WORKER_STOPPED || state == WORKER_ENDED)
            break;
        pool_poll(campaign->pool);
        read_messages(campaign, worker, error);
    }
    json_auto_t *held = g_steal_pointer(&worker->held);
    if (held)
        state_leave_unsorted(&campaign->state, held, *error ? NULL : error);
    return pool_stop(campaign->pool, index);
}

static void replace_worker(Campaign *campaign, Worker *worker, int number, GError **error) {
    state_update(&campaign->state);
    g_autofree char *ending = wait_status_describe(stop_worker(campaign, worker, number, error));
    if (*error || is_finished(worker) || interrupted || campaign->end > 0)
        return;
    json_add(json_object_get(campaign->state.record, "summary"), "restarts", 1);
    if (worker->idle_starts < MAX_IDLE_STARTS)
        start_worker(campaign, worker);
    else
        fail(error, "the %s engine ended with %s before it had checked anything, %d times; see %s",
             worker->engine->name, ending, MAX_IDLE_STARTS, campaign->options.out);
}

// Whether the run's outcome waits on the fault that this worker is sorting.
static bool is_awaited(const Campaign *campaign, const Worker *worker) {
    double since = campaign->end > 0 ? campaign->end : worker->held_since;
    return worker->held && campaign->options.sorts_overtime && !campaign->state.has_news &&
           clock_seconds() < since + OVERTIME_SECONDS;
}

// False if no worker is left.
static bool poll_workers(Campaign *campaign, GError **error) {
    pool_poll(campaign->pool);
    bool any = false;
    for (unsigned i = 0; i < campaign->count && !*error; i++) {
        Worker *worker = &campaign->workers[i];
        read_messages(campaign, worker, error);
        WorkerState state = pool_state(campaign->pool, i);
        if (state == WORKER_STOPPED)
            continue;
        bool is_due = campaign->end > 0 || (worker->engine->runs_forever && is_finished(worker));
        if (state == WORKER_ENDED || (is_due && !is_awaited(campaign, worker)))
            replace_worker(campaign, worker, worker->engine->stop_signal, error);
        else if (state == WORKER_LATE)
            replace_worker(campaign, worker,
                           worker->engine->stop_signal == SIGKILL ? SIGABRT : SIGTERM, error);
        any |= pool_state(campaign->pool, i) != WORKER_STOPPED;
    }
    return any;
}

static bool awaits_any(const Campaign *campaign) {
    for (unsigned i = 0; i < campaign->count; i++)
        if (is_awaited(campaign, &campaign->workers[i]))
            return true;
    return false;
}

static void supervise(Campaign *campaign, GError **error) {
    const CampaignOptions *options = &campaign->options;
    CampaignState *state = &campaign->state;
    double next_save = SAVE_SECONDS;
    while (poll_workers(campaign, error) && !*error && !interrupted) {
        double seconds = clock_seconds() - state->start;
        bool has_findings = json_object_size(json_object_get(state->record, "buckets"));
        double limit = options->seconds + (has_findings ? 0 : options->extra_seconds);
        if (limit > 0 && seconds >= limit && campaign->end == 0)
            campaign->end = clock_seconds();
        if (campaign->end > 0 && !awaits_any(campaign))
            break;
        bool shows = !options->quiet && status_is_due(&campaign->status, seconds);
        if (shows || seconds >= next_save)
            state_update(state);
        if (shows) {
            json_auto_t *run = state_this_run(state);
            status_show(&campaign->status, run, limit);
        }
        if (seconds >= next_save && state_save(state, error))
            next_save = seconds + MAX(SAVE_SECONDS, MIN(SAVE_GROWTH * seconds, 60));
    }
    state_update(state);
    for (unsigned i = 0; i < campaign->count; i++)
        pool_signal(campaign->pool, i, campaign->workers[i].engine->stop_signal);
    for (unsigned i = 0; i < campaign->count; i++)
        stop_worker(campaign, &campaign->workers[i], 0, error);
    status_hide(&campaign->status);
    state_update(state);
    state_save(state, *error ? NULL : error);
}

// Each run, shard and worker has a stream of its own, so a run that resumes makes new programs.
static uint64_t first_stream(const Campaign *campaign, unsigned worker) {
    const json_t *record = campaign->state.record;
    const uint64_t parts[] = {g_ascii_strtoull(json_text_at(record, "seed"), NULL, 10),
                              json_integer_value(json_object_get(record, "runs")),
                              campaign->options.shard, worker};
    uint64_t stream = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        stream = random_bits(&(Random){stream ^ parts[i]});
    return stream;
}

static void run_workers(Campaign *campaign, const FuzzEngine *engine,
                        const WorkerSettings *settings, GError **error) {
    uint64_t functions = campaign->options.functions;
    unsigned count = campaign->count =
        MIN(MAX(campaign->options.jobs, 1), functions ? functions : UINT_MAX);
    Worker *workers = campaign->workers = g_new0(Worker, count);
    g_autoptr(Pool) pool = campaign->pool = pool_new(count);
    struct sigaction old[G_N_ELEMENTS(STOP_SIGNALS)];
    interrupted = false;
    for (size_t i = 0; i < G_N_ELEMENTS(STOP_SIGNALS); i++) {
        sigaction(STOP_SIGNALS[i], NULL, &old[i]);
        // Under nohup, a hang-up stays ignored.
        if (STOP_SIGNALS[i] != SIGHUP || old[i].sa_handler != SIG_IGN)
            sigaction(STOP_SIGNALS[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    }
    for (unsigned i = 0; i < count; i++) {
        workers[i] = (Worker){.settings = *settings,
                              .engine = engine,

                              .quota = functions / count + (i < functions % count)};
        workers[i].settings.number = i;
        workers[i].settings.workers = count;
        workers[i].settings.stream = first_stream(campaign, i);
        start_worker(campaign, &workers[i]);
    }
    supervise(campaign, error);

    g_free(campaign->workers);

    for (size_t i = 0; i < G_N_ELEMENTS(STOP_SIGNALS); i++)
        sigaction(STOP_SIGNALS[i], &old[i], NULL);
}

static const FuzzEngine *find_engine(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINES); i++) {
        if (g_str_equal(name, ENGINES[i]->name))
            return ENGINES[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", ENGINES[i]->name);
    }
    fail(error, "there is no engine '%s'; there are %s", name, known->str);
    return NULL;
}

static WorkerSettings settle_options(CampaignOptions *options, const Backend *backend,
                                     const Backend *base) {
    if (options->timeout_seconds <= 0)
        options->timeout_seconds = DEFAULT_FUZZ_TIMEOUT_SECONDS;
    if (!options->solver_percent)
        options->solver_percent = base ? BASE_SOLVER_PERCENT : DEFAULT_SOLVER_PERCENT;
    options->gen.release = MIN(backend_release(backend), backend_release(base ? base : backend));
    generate_fix_target(&options->gen);
    return (WorkerSettings){.backend = options->backend,
                            .base = options->base,
                            .out = options->out,
                            .gen = options->gen,
                            .timeout_seconds = options->timeout_seconds,
                            .solver_share = options->solver_percent / 100.0,
                            .blind = options->blind};
}

static bool check_options(const CampaignOptions *options, const FuzzEngine *engine,
                          Backend *backend, GError **error) {
    CodegenFlags flags = options->gen.flags;
    if (options->corpus && (options->blind || !engine->takes_seeds))
        return fail(error, "--corpus has no use with %s",
                    options->blind ? "--blind" : engine->name);
    if (options->blind && engine != &GENERATE_ENGINE)
        return fail(error, "--blind has no use with %s", engine->name);
    return codegen_resolve(&flags, NULL, error) && backend_accepts(backend, &flags, error);
}

bool campaign_has_checked(const json_t *run) {
    json_int_t unchecked =
        json_integer_value(json_object_get(run, verdict_name(VERDICT_UNSUPPORTED))) +
        json_integer_value(json_object_get(run, verdict_name(VERDICT_VACUOUS)));
    return json_integer_value(json_object_get(run, "functions")) > unchecked;
}

int campaign_exit_status(const json_t *run, bool may_hide_faults) {
    return may_hide_faults || !campaign_has_checked(run) ? EXIT_UNDECIDED : 0;
}

// What an earlier run found must not pass only because this one makes other programs.
static void add_findings(GPtrArray *seeds, const char *out) {
    g_autofree char *folder = g_build_filename(out, FINDINGS_FOLDER, NULL);
    g_ptr_array_extend_and_steal(seeds, folder_list(folder, NULL));
}

static void count_gate(Gate *gate, const json_t *run) {
    struct_replace(&gate->fuzz, struct_from_json(&GATE_COUNTS_TYPE, run));
    // A worker may be stopped between sending a regression and counting it.
    FOR_EACH_ITEM (GateItem, item, gate->regressed)
        gate->fuzz->regressed = MAX(gate->fuzz->regressed, item->stage == GATE_FUZZ);
}

json_t *campaign_run(const CampaignOptions *options, GError **error) {
    Campaign campaign = {*options, .status = status_new()};
    CampaignOptions *own = &campaign.options;
    own->engine = own->engine ? own->engine : GENERATE_ENGINE.name;
    const FuzzEngine *engine = find_engine(own->engine, error);
    g_autoptr(Backend) backend = engine ? backend_open(own->backend, error) : NULL;
    if (!backend || !check_options(own, engine, backend, error))
        return NULL;
    g_autoptr(Backend) base = own->base ? base_open(own->base, &own->gen.flags, error) : NULL;
    if (own->base && (!base || !check_options(own, engine, base, error)))
        return NULL;
    if (base)
        gate_name_backends(own->gate, (const char *[]){own->backend, own->base},
                           (Backend *[]){backend, base});
    WorkerSettings settings = settle_options(own, backend, base);
    g_autofree char *queue = g_build_filename(own->out, QUEUE_FOLDER, NULL);
    g_autoptr(GError) problem = NULL;
    if (state_open(&campaign.state, own, backend_version(backend), &problem) &&
        (!own->corpus || seeds_import(own->corpus, queue, &own->gen, &problem)) &&
        (!engine->prepare || engine->prepare(&settings, &problem))) {
        g_autoptr(GPtrArray) seeds = settings.seeds = folder_list(queue, NULL);
        if (base)
            add_findings(seeds, own->out);
        if (!own->quiet)
            fprintf(stderr, "%s %s with %s, seed %s. Ctrl-C stops.\n",
                    json_integer_value(json_object_get(campaign.state.record, "runs")) > 1
                        ? "Resuming the campaign on"
                        : "Fuzzing",
                    backend_version(backend), engine->name,
                    json_text_at(campaign.state.record, "seed"));
        run_workers(&campaign, engine, &settings, &problem);
    }
    json_t *record = problem ? NULL : json_incref(campaign.state.record);
    if (record) {
        json_object_set_new(record, "run", state_this_run(&campaign.state));
        json_object_set_new(record, "interrupted", json_boolean(interrupted));
        if (base)
            count_gate(own->gate, json_object_get(record, "run"));
    } else {
        g_propagate_error(error, g_steal_pointer(&problem));
    }
    state_clear(&campaign.state);
    return record;
}
