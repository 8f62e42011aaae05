// A worker's messages to its campaign: one JSON object a line, so that a worker that dies in the
// middle of one spoils no other.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct Outbox {
    int channel;     // if negative, messages go nowhere
    json_t *pending; // sums that wait for the next message: a table of them under each key
    double last_sent;
} Outbox;

// Adds to a number that the campaign keeps under `table` and `key`.
void outbox_count(Outbox *outbox, const char *table, const char *key, json_int_t amount);
// Sends `value`, which it takes, under `key`, with the sums so far.
void outbox_send(Outbox *outbox, const char *key, json_t *value);
// Sends the sums: at once, or if they have waited a moment.
void outbox_flush(Outbox *outbox, bool at_once);
// Tells the campaign why this worker cannot go on, and exits.
G_NORETURN void outbox_give_up(Outbox *outbox, const GError *error);

// Adds `amount` to the integer under `key`, which may be missing.
void json_add(json_t *object, const char *key, json_int_t amount);
