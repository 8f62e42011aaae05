#include "fuzz/campaign/outbox.h"

#include "support/child.h"
#include "support/clock.h"
#include "verify/result/result.h"

#include <unistd.h>

static const double FLUSH_SECONDS = 0.25;

void json_add(json_t *object, const char *key, json_int_t amount) {
    json_t *number = json_object_get(object, key);
    if (json_is_integer(number))
        json_integer_set(number, json_integer_value(number) + amount);
    else
        json_object_set_new(object, key, json_integer(amount));
}

static json_t *pending(Outbox *outbox) {
    return outbox->pending = outbox->pending ? outbox->pending : json_object();
}

void outbox_count(Outbox *outbox, const char *table, const char *key, json_int_t amount) {
    if (!json_object_get(pending(outbox), table))
        json_object_set_new(outbox->pending, table, json_object());
    json_add(json_object_get(outbox->pending, table), key, amount);
}

void outbox_flush(Outbox *outbox, bool at_once) {
    if (!outbox->pending || (!at_once && clock_seconds() < outbox->last_sent + FLUSH_SECONDS))
        return;
    json_auto_t *message = g_steal_pointer(&outbox->pending);
    g_autofree char *text = json_dumps(message, JSON_COMPACT);
    g_autofree char *line = g_strconcat("\n", text, "\n", NULL);
    outbox->last_sent = clock_seconds();
    if (outbox->channel >= 0 && !channel_write(outbox->channel, line, strlen(line)))
        _exit(EXIT_FAILURE);
}

void outbox_send(Outbox *outbox, const char *key, json_t *value) {
    json_object_set_new(pending(outbox), key, value);
    outbox_flush(outbox, true);
}

void outbox_give_up(Outbox *outbox, const GError *error) {
    if (outbox->channel < 0)
        fprintf(stderr, "backstop: %s\n", error->message);
    outbox_send(outbox, "error", json_text(error->message));
    _exit(EXIT_USAGE);
}
