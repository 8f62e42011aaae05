#include "fuzz/campaign/messages.h"

#include "support/clock.h"
#include "support/pool.h"
#include "triage/campaign_file.h"
#include "verify/result/result.h"

#include <unistd.h>

static const double FLUSH_SECONDS = 0.25;

static json_t *pending(MessageQueue *messages) {
    return messages->pending = messages->pending ? messages->pending : json_object();
}

void messages_count(MessageQueue *messages, const char *table, const char *key, json_int_t amount) {
    if (!json_object_get(pending(messages), table))
        json_object_set_new(messages->pending, table, json_object());
    json_add(json_object_get(messages->pending, table), key, amount);
}

void messages_flush(MessageQueue *messages, bool at_once) {
    if (!messages->pending || (!at_once && clock_seconds() < messages->last_sent + FLUSH_SECONDS))
        return;
    json_auto_t *message = g_steal_pointer(&messages->pending);

    messages->last_sent = clock_seconds();
    if (messages->channel >= 0 && !worker_send(messages->channel, message))
        _exit(EXIT_FAILURE);
}

void messages_send(MessageQueue *messages, const char *key, json_t *value) {
    json_object_set_new(pending(messages), key, value);
    messages_flush(messages, true);
}

void messages_fail(MessageQueue *messages, const GError *error) {
    if (messages->channel < 0)
        fprintf(stderr, "backstop: %s\n", error->message);
    messages_send(messages, "error", json_text(error->message));
    _exit(EXIT_USAGE);
}
