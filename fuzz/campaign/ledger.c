#include "fuzz/campaign/ledger.h"

#include "fuzz/campaign/outbox.h"
#include "fuzz/campaign/store.h"
#include "support/clock.h"
#include "support/cpu.h"
#include "support/error.h"
#include "support/json_file.h"
#include "support/output.h"
#include "verify/validate/validate.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

enum { RECORD_FORMAT = 1, RECORD_DIGITS = 10, MAX_TIMELINE = 512, MAX_REASONS = 200 };
enum { MAX_UNSORTED = 200 }; // that one run saves
enum { MAX_CAUSES = 32 };    // of one bucket
static const char *const TABLES[] = {"summary", "buckets", "opcodes", "unsupported",
                                     "microseconds"};

json_t *campaign_read(const char *out, GError **error) {
    g_autofree char *path = g_build_filename(out, CAMPAIGN_FILE, NULL);
    return json_file_read(path, RECORD_FORMAT, error);
}

static bool take_folder(Ledger *ledger, GError **error) {
    static const char *const FOLDERS[] = {FINDINGS_FOLDER, QUEUE_FOLDER};
    const char *out = ledger->options->out;
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autofree char *path = g_build_filename(out, FOLDERS[i], NULL);
        if (!output_prepare_folder(path, error))
            return false;
    }
    ledger->lock = open(out, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // A lock of this kind is shared with forked workers, which take a moment to follow a kill -9.
    for (double deadline = clock_seconds() + 1; flock(ledger->lock, LOCK_EX | LOCK_NB) != 0;) {
        if (errno != EWOULDBLOCK)
            break; // the file system has no locks
        if (clock_seconds() > deadline)
            return fail(error, "another campaign is using %s; give each its own --out", out);
        g_usleep(G_USEC_PER_SEC / 50);
    }
    return true;
}

static void complete_record(json_t *record, const char *target) {
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        if (!json_is_object(json_object_get(record, TABLES[i])))
            json_object_set_new(record, TABLES[i], json_object());
    if (!json_is_array(json_object_get(record, "timeline")))
        json_object_set_new(record, "timeline", json_array());
    json_t *summary = json_object_get(record, "summary");
    json_add(summary, "functions", 0);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        json_add(summary, verdict_name(verdict), 0);
    json_add(summary, "steered_away", 0);
    json_add(summary, "doubts", 0);
    json_add(summary, "unsorted", 0);
    g_autoptr(GPtrArray) opcodes = modelled_opcodes(target);
    for (unsigned i = 0; i < opcodes->len; i++)
        json_add(json_object_get(record, "opcodes"), opcodes->pdata[i], 0);
}

bool ledger_open(Ledger *ledger, const CampaignOptions *options, const char *backend,
                 GError **error) {
    *ledger = (Ledger){options, .lock = -1, .start = clock_seconds(), .first_cpu = cpu_seconds()};
    if (!take_folder(ledger, error))
        return false;
    g_autofree char *path = g_build_filename(options->out, CAMPAIGN_FILE, NULL);
    json_t *record = ledger->record = g_file_test(path, G_FILE_TEST_EXISTS)
                                          ? campaign_read(options->out, error)
                                          : json_pack("{s:i}", "format", RECORD_FORMAT);
    if (!record)
        return false;
    const char *target = result_text(record, "target");
    if (target && !g_str_equal(target, options->gen.flags.target))
        return fail(error, "%s holds a campaign for %s; give each target its own --out",
                    options->out, target);
    result_set(record, "backend", "%s", backend);
    result_set(record, "engine", "%s", options->engine);
    // As text, since JSON's integers are signed.
    if (options->has_seed || !result_text(record, "seed"))
        result_set(record, "seed", "%" G_GUINT64_FORMAT,
                   options->has_seed ? options->seed : g_random_int());
    json_add(record, "runs", 1);
    result_set(record, "target", "%s", options->gen.flags.target);
    complete_record(record, options->gen.flags.target);
    store_take_stock(options->out, json_object_get(record, "buckets"));
    ledger->before = json_deep_copy(json_object_get(record, "summary"));
    ledger_update(ledger);
    json_object_set(ledger->before, "findings",
                    json_object_get(json_object_get(record, "summary"), "findings"));
    return ledger_save(ledger, error);
}

void ledger_clear(Ledger *ledger) {
    json_decref(ledger->record);
    json_decref(ledger->before);
    if (ledger->options && ledger->lock >= 0)
        close(ledger->lock);
}

static void add_all(json_t *totals, json_t *amounts, size_t most_keys) {
    const char *key;
    json_t *amount;
    json_object_foreach (amounts, key, amount)
        if (json_object_size(totals) < most_keys || json_object_get(totals, key))
            json_add(totals, key, json_integer_value(amount));
}

static double seconds_so_far(const Ledger *ledger) {
    return json_number_value(json_object_get(ledger->before, "seconds")) + clock_seconds() -
           ledger->start;
}

static bool receive_finding(Ledger *ledger, json_t *finding, GError **error) {
    const CampaignOptions *options = ledger->options;
    json_t *buckets = json_object_get(ledger->record, "buckets");
    const char *name = result_text(finding, "bucket");
    bool is_new = !json_object_get(buckets, name);
    if (!store_finding(options->out, buckets, finding, seconds_so_far(ledger), error))
        return false;
    if (!is_new || !options->on_finding)
        return true;
    json_t *result = json_object_get(finding, "result");
    g_autofree char *path =
        g_build_filename(options->out, result_text(json_object_get(buckets, name), "file"), NULL);
    result_set(result, "location", "%s", path);
    result_set(result, "identity", "%s", name);
    ledger->has_news |= options->on_finding(options->context, result);
    return true;
}

bool ledger_leave_unsorted(Ledger *ledger, const json_t *held, GError **error) {
    const CampaignOptions *options = ledger->options;
    json_add(json_object_get(ledger->record, "summary"), "unsorted", 1);
    if (++ledger->unsorted > MAX_UNSORTED)
        return true;
    g_autofree char *path = store_unsorted(options->out, held, error);
    if (path && options->on_unsorted)
        options->on_unsorted(options->context, path,
                             json_is_true(json_object_get(held, "certain")));
    return path;
}

static void receive_cause(json_t *buckets, const json_t *message) {
    json_t *bucket = message ? json_object_get(buckets, result_text(message, "bucket")) : NULL;
    if (!json_is_array(json_object_get(bucket, "causes")))
        json_object_set_new(bucket, "causes", json_array());
    json_t *causes = json_object_get(bucket, "causes");
    if (json_array_size(causes) < MAX_CAUSES)
        json_array_append(causes, json_object_get(message, "cause"));
}

bool ledger_receive(Ledger *ledger, json_t *message, GError **error) {
    json_t *record = ledger->record, *summary = json_object_get(record, "summary");
    add_all(summary, json_object_get(message, "counts"), SIZE_MAX);
    add_all(json_object_get(record, "opcodes"), json_object_get(message, "opcodes"), SIZE_MAX);
    if (json_object_get(message, "rules") && !json_is_object(json_object_get(record, "rules")))
        json_object_set_new(record, "rules", json_object());
    add_all(json_object_get(record, "rules"), json_object_get(message, "rules"), SIZE_MAX);
    add_all(json_object_get(record, "microseconds"), json_object_get(message, "microseconds"),
            SIZE_MAX);
    add_all(json_object_get(record, "unsupported"), json_object_get(message, "unsupported"),
            MAX_REASONS);
    const char *name;
    json_t *count;
    json_object_foreach (json_object_get(message, "repeats"), name, count)
        json_add(json_object_get(json_object_get(record, "buckets"), name), "count",
                 json_integer_value(count));
    receive_cause(json_object_get(record, "buckets"), json_object_get(message, "cause"));
    json_t *finding = json_object_get(message, "finding"),
           *doubt = json_object_get(message, "doubt");
    if (finding)
        return receive_finding(ledger, finding, error);
    if (doubt) {
        json_add(summary, "doubts", 1);
        return store_doubt(ledger->options->out, doubt, error);
    }
    if (json_object_get(message, "unsorted"))
        return ledger_leave_unsorted(ledger, json_object_get(message, "unsorted"), error);
    return !result_text(message, "error") || fail(error, "%s", result_text(message, "error"));
}

static void set_seconds(json_t *object, const char *key, double seconds) {
    json_object_set_new(object, key, json_real(round(seconds * 100) / 100));
}

static void count_opcodes(json_t *record) {
    json_t *opcodes = json_object_get(record, "opcodes"), *count;
    const char *opcode;
    json_int_t emitted = 0;
    json_object_foreach (opcodes, opcode, count)
        emitted += json_integer_value(count) > 0;
    json_object_update_new(json_object_get(record, "summary"),
                           json_pack("{s:I, s:I}", "opcodes_emitted", emitted, "opcodes_modelled",
                                     (json_int_t)json_object_size(opcodes)));
}

void campaign_add_opcodes(json_t *all, json_t *part) {
    add_all(json_object_get(all, "opcodes"), json_object_get(part, "opcodes"), SIZE_MAX);
    count_opcodes(all);
}

void ledger_update(Ledger *ledger) {
    json_t *summary = json_object_get(ledger->record, "summary");
    set_seconds(summary, "seconds", seconds_so_far(ledger));
    // A worker that has died takes its children's time with it, so the sum can fall.
    double cpu = json_number_value(json_object_get(ledger->before, "cpu_seconds")) + cpu_seconds() -
                 ledger->first_cpu;
    set_seconds(summary, "cpu_seconds",
                fmax(cpu, json_number_value(json_object_get(summary, "cpu_seconds"))));
    size_t findings = json_object_size(json_object_get(ledger->record, "buckets"));
    json_object_set_new(summary, "findings", json_integer((json_int_t)findings));
    count_opcodes(ledger->record);
}

// The points of a long campaign are thinned, and stay about evenly spaced.
static void extend_timeline(json_t *timeline, const json_t *summary) {
    static const char *const KEYS[] = {"seconds", "cpu_seconds", "functions", "findings",
                                       "opcodes_emitted"};
    json_t *point = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        json_object_set_new(point, KEYS[i], json_copy(json_object_get(summary, KEYS[i])));
    json_array_append_new(timeline, point);
    size_t closest = 1;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < json_array_size(timeline); i++) {
        double gap =
            json_number_value(json_object_get(json_array_get(timeline, i + 1), "seconds")) -
            json_number_value(json_object_get(json_array_get(timeline, i - 1), "seconds"));
        if (gap < least) {
            least = gap;
            closest = i;
        }
    }
    if (json_array_size(timeline) > MAX_TIMELINE)
        json_array_remove(timeline, closest);
}

bool ledger_save(Ledger *ledger, GError **error) {
    extend_timeline(json_object_get(ledger->record, "timeline"),
                    json_object_get(ledger->record, "summary"));
    g_autofree char *path = g_build_filename(ledger->options->out, CAMPAIGN_FILE, NULL);
    return json_file_write(path, ledger->record, RECORD_DIGITS, error);
}

json_t *ledger_this_run(const Ledger *ledger) {
    json_t *run = json_deep_copy(json_object_get(ledger->record, "summary")), *earlier;
    const char *key;
    json_object_foreach (ledger->before, key, earlier) {
        if (json_is_real(earlier))
            set_seconds(run, key,
                        json_number_value(json_object_get(run, key)) - json_real_value(earlier));
        else if (!g_str_has_prefix(key, "opcodes_"))
            json_add(run, key, -json_integer_value(earlier));
    }
    return run;
}
