// A worker's messages to its campaign. Counts are summed, and sent a few times a second.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct MessageQueue {
    int channel;     // if negative, messages go nowhere
    json_t *pending; // sums that wait for the next message: a table of them under each key
    double last_sent;
} MessageQueue;

// Adds to a number that the campaign keeps under `table` and `key`.
void messages_count(MessageQueue *messages, const char *table, const char *key, json_int_t amount);
// Sends `value`, which it takes, under `key`, with the sums so far.
void messages_send(MessageQueue *messages, const char *key, json_t *value);
// Sends the sums: at once, or if they have waited a moment.
void messages_flush(MessageQueue *messages, bool at_once);
// Tells the campaign why this worker cannot go on, and exits.
G_NORETURN void messages_fail(MessageQueue *messages, const GError *error);
