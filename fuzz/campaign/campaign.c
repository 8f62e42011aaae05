// Starts the workers, hears from them, and replaces those that die or fall silent.
#include "fuzz/campaign/engine.h"
#include "fuzz/campaign/ledger.h"
#include "fuzz/campaign/outbox.h"
#include "fuzz/campaign/seeds.h"
#include "fuzz/campaign/status.h"
#include "support/child.h"
#include "support/clock.h"
#include "support/error.h"
#include "support/folder.h"
#include "verify/result/result.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum { MAX_BARREN_STARTS = 5, TICK_MILLISECONDS = 100, SILENT_TIMEOUTS = 20 };
static const double SAVE_SECONDS = 2, SAVE_GROWTH = 0.005, LEAST_SILENT_SECONDS = 120,
                    STOP_SECONDS = 2;
// Long enough to make sure of a hang, or to reduce a fault with an llc.
static const double OVERTIME_SECONDS = 30;

static const Engine *const ENGINES[] = {&GENERATE_ENGINE, &LIBFUZZER_ENGINE, &AFL_ENGINE,
                                        &CSMITH_ENGINE};
static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct Worker {
    Child child;
    WorkerSettings settings;
    const Engine *engine;
    GString *inbox;
    double last_heard;
    json_t *held; // the fault that it is sorting, or NULL
    double held_since;
    uint64_t judged, quota;
    unsigned barren_starts; // in a row, that judged nothing
} Worker;

typedef struct Campaign {
    CampaignOptions options;
    Ledger ledger;
    StatusLine status;
    Worker *workers;
    struct pollfd *channels; // one for each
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

static void start_worker(Worker *worker) {
    worker->settings.stream = random_bits(&(Random){worker->settings.stream});
    worker->settings.functions = worker->quota ? worker->quota - worker->judged : 0;
    worker->barren_starts++;
    worker->last_heard = clock_seconds();
    g_string_truncate(worker->inbox, 0);
    worker->child = child_start(serve, worker);
}

static bool is_finished(const Worker *worker) {
    return worker->quota && worker->judged >= worker->quota;
}

static bool read_messages(Campaign *campaign, Worker *worker, GError **error) {
    bool received = true;
    const char *start = worker->inbox->str;
    for (const char *end; received && (end = strchr(start, '\n')); start = end + 1) {
        json_auto_t *message = json_loadb(start, end - start, 0, NULL);
        json_int_t judged =
            json_integer_value(json_object_get(json_object_get(message, "counts"), "functions"));
        worker->judged += judged;
        worker->barren_starts = judged ? 0 : worker->barren_starts;
        if (json_object_get(message, "finding"))
            status_hide(&campaign->status);
        json_t *held = json_object_get(message, "held");
        // A finding is what has become of the fault.
        if (held || json_object_get(message, "finding")) {
            worker->held_since = worker->held ? worker->held_since : clock_seconds();
            json_decref(worker->held);
            worker->held = json_is_object(held) ? json_incref(held) : NULL;
        }
        received = !message || ledger_receive(&campaign->ledger, message, error);
    }
    g_string_erase(worker->inbox, 0, start - worker->inbox->str);
    return received;
}

// False at the end of the worker's channel.
static bool hear(Campaign *campaign, Worker *worker, GError **error) {
    char buffer[1 << 16];
    ssize_t size = TEMP_FAILURE_RETRY(read(worker->child.channel, buffer, sizeof buffer));
    if (size <= 0)
        return false;
    g_string_append_len(worker->inbox, buffer, size);
    worker->last_heard = clock_seconds();
    return read_messages(campaign, worker, error);
}

// Hears the worker out, so that no finding on its way is lost. Returns its wait status.
static int stop_worker(Campaign *campaign, Worker *worker, int number, GError **error) {
    if (!worker->child.pid)
        return 0;
    kill(worker->child.pid, number);
    struct pollfd channel = {worker->child.channel, POLLIN, 0};
    double deadline = clock_seconds() + STOP_SECONDS;
    while (!*error && clock_seconds() < deadline &&
           TEMP_FAILURE_RETRY(poll(&channel, 1, poll_milliseconds(deadline))) > 0 &&
           hear(campaign, worker, error))
        continue;
    json_auto_t *held = g_steal_pointer(&worker->held);
    if (held)
        ledger_leave_unsorted(&campaign->ledger, held, *error ? NULL : error);
    return child_stop(&worker->child);
}

static void replace_worker(Campaign *campaign, Worker *worker, int number, GError **error) {
    ledger_update(&campaign->ledger);
    g_autofree char *ending = wait_status_describe(stop_worker(campaign, worker, number, error));
    if (*error || is_finished(worker) || interrupted || campaign->end > 0)
        return;
    json_add(json_object_get(campaign->ledger.record, "summary"), "restarts", 1);
    if (worker->barren_starts < MAX_BARREN_STARTS)
        start_worker(worker);
    else
        fail(error, "the %s engine ended with %s before it had judged anything, %d times; see %s",
             worker->engine->name, ending, MAX_BARREN_STARTS, campaign->options.out);
}

// Whether the run's outcome waits on the fault that this worker is sorting.
static bool is_awaited(const Campaign *campaign, const Worker *worker) {
    double since = campaign->end > 0 ? campaign->end : worker->held_since;
    return worker->held && campaign->options.sorts_overtime && !campaign->ledger.has_news &&
           clock_seconds() < since + OVERTIME_SECONDS;
}

// False if no worker is left.
static bool listen_to_workers(Campaign *campaign, GError **error) {
    unsigned count = campaign->count;
    struct pollfd *channels = campaign->channels;
    for (unsigned i = 0; i < count; i++) {
        const Child *child = &campaign->workers[i].child;
        channels[i] = (struct pollfd){child->pid ? child->channel : -1, POLLIN, 0};
    }
    poll(channels, count, TICK_MILLISECONDS);
    double patience =
        MAX(LEAST_SILENT_SECONDS, SILENT_TIMEOUTS * campaign->options.timeout_seconds);
    bool any = false;
    for (unsigned i = 0; i < count && !*error; i++) {
        Worker *worker = &campaign->workers[i];
        if (!worker->child.pid)
            continue;
        bool lives = channels[i].revents ? hear(campaign, worker, error)
                                         : !child_has_exited(worker->child.pid);
        bool is_due = campaign->end > 0 || (worker->engine->runs_forever && is_finished(worker));
        if (!lives || (is_due && !is_awaited(campaign, worker)))
            replace_worker(campaign, worker, worker->engine->stop_signal, error);
        else if (clock_seconds() > worker->last_heard + patience)
            replace_worker(campaign, worker,
                           worker->engine->stop_signal == SIGKILL ? SIGABRT : SIGTERM, error);
        any |= worker->child.pid != 0;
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
    Ledger *ledger = &campaign->ledger;
    double next_save = SAVE_SECONDS;
    while (listen_to_workers(campaign, error) && !*error && !interrupted) {
        double seconds = clock_seconds() - ledger->start;
        bool has_findings = json_object_size(json_object_get(ledger->record, "buckets"));
        double limit = options->seconds + (has_findings ? 0 : options->extra_seconds);
        if (limit > 0 && seconds >= limit && campaign->end == 0)
            campaign->end = clock_seconds();
        if (campaign->end > 0 && !awaits_any(campaign))
            break;
        bool shows = !options->quiet && status_is_due(&campaign->status, seconds);
        if (shows || seconds >= next_save)
            ledger_update(ledger);
        if (shows) {
            json_auto_t *run = ledger_this_run(ledger);
            status_show(&campaign->status, run, limit);
        }
        if (seconds >= next_save && ledger_save(ledger, error))
            next_save = seconds + MAX(SAVE_SECONDS, MIN(SAVE_GROWTH * seconds, 60));
    }
    ledger_update(ledger);
    for (unsigned i = 0; i < campaign->count; i++)
        if (campaign->workers[i].child.pid)
            kill(campaign->workers[i].child.pid, campaign->workers[i].engine->stop_signal);
    for (unsigned i = 0; i < campaign->count; i++)
        stop_worker(campaign, &campaign->workers[i], 0, error);
    status_hide(&campaign->status);
    ledger_update(ledger);
    ledger_save(ledger, *error ? NULL : error);
}

// Each run, shard and worker has a stream of its own, so a run that resumes makes new programs.
static uint64_t first_stream(const Campaign *campaign, unsigned worker) {
    const json_t *record = campaign->ledger.record;
    const uint64_t parts[] = {g_ascii_strtoull(result_text(record, "seed"), NULL, 10),
                              json_integer_value(json_object_get(record, "runs")),
                              campaign->options.shard, worker};
    uint64_t stream = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        stream = random_bits(&(Random){stream ^ parts[i]});
    return stream;
}

static void run_workers(Campaign *campaign, const Engine *engine, const WorkerSettings *settings,
                        GError **error) {
    uint64_t functions = campaign->options.functions;
    unsigned count = campaign->count =
        MIN(MAX(campaign->options.jobs, 1), functions ? functions : UINT_MAX);
    Worker *workers = campaign->workers = g_new0(Worker, count);
    campaign->channels = g_new0(struct pollfd, count);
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
                              .inbox = g_string_new(NULL),
                              .quota = functions / count + (i < functions % count)};
        workers[i].settings.number = i;
        workers[i].settings.stream = first_stream(campaign, i);
        start_worker(&workers[i]);
    }
    supervise(campaign, error);
    for (unsigned i = 0; i < count; i++)
        g_string_free(workers[i].inbox, true);
    g_free(campaign->workers);
    g_free(campaign->channels);
    for (size_t i = 0; i < G_N_ELEMENTS(STOP_SIGNALS); i++)
        sigaction(STOP_SIGNALS[i], &old[i], NULL);
}

static const Engine *find_engine(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(ENGINES); i++) {
        if (g_str_equal(name, ENGINES[i]->name))
            return ENGINES[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", ENGINES[i]->name);
    }
    fail(error, "there is no engine '%s'; there are %s", name, known->str);
    return NULL;
}

static WorkerSettings settle_options(CampaignOptions *options, const Backend *backend) {
    if (options->timeout_seconds <= 0)
        options->timeout_seconds = DEFAULT_FUZZ_TIMEOUT_SECONDS;
    if (!options->solver_percent)
        options->solver_percent = DEFAULT_SOLVER_PERCENT;
    options->gen.release = backend_release(backend);
    generate_fix_target(&options->gen);
    return (WorkerSettings){.backend = options->backend,
                            .out = options->out,
                            .gen = options->gen,
                            .timeout_seconds = options->timeout_seconds,
                            .solver_share = options->solver_percent / 100.0,
                            .blind = options->blind};
}

static bool check_options(const CampaignOptions *options, const Engine *engine, Backend *backend,
                          GError **error) {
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

json_t *campaign_run(const CampaignOptions *options, GError **error) {
    Campaign campaign = {*options, .status = status_new()};
    CampaignOptions *own = &campaign.options;
    own->engine = own->engine ? own->engine : GENERATE_ENGINE.name;
    const Engine *engine = find_engine(own->engine, error);
    g_autoptr(Backend) backend = engine ? backend_open(own->backend, error) : NULL;
    if (!backend || !check_options(own, engine, backend, error))
        return NULL;
    WorkerSettings settings = settle_options(own, backend);
    g_autofree char *queue = g_build_filename(own->out, QUEUE_FOLDER, NULL);
    g_autoptr(GError) problem = NULL;
    if (ledger_open(&campaign.ledger, own, backend_version(backend), &problem) &&
        (!own->corpus || seeds_import(own->corpus, queue, &own->gen, &problem)) &&
        (!engine->prepare || engine->prepare(&settings, &problem))) {
        g_autoptr(GPtrArray) seeds = settings.seeds = folder_list(queue, NULL);
        if (!own->quiet)
            fprintf(stderr, "%s %s with %s, seed %s. Ctrl-C stops.\n",
                    json_integer_value(json_object_get(campaign.ledger.record, "runs")) > 1
                        ? "Resuming the campaign on"
                        : "Fuzzing",
                    backend_version(backend), engine->name,
                    result_text(campaign.ledger.record, "seed"));
        run_workers(&campaign, engine, &settings, &problem);
    }
    json_t *record = problem ? NULL : json_incref(campaign.ledger.record);
    if (record) {
        json_object_set_new(record, "run", ledger_this_run(&campaign.ledger));
        json_object_set_new(record, "interrupted", json_boolean(interrupted));
    } else {
        g_propagate_error(error, g_steal_pointer(&problem));
    }
    ledger_clear(&campaign.ledger);
    return record;
}
