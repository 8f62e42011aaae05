// Forked workers, so that a crash or a hang costs only the work in hand. A worker's messages are
// lines of JSON: one that dies in the middle of a line spoils no other.
#pragma once

#include "support/json_struct.h"

typedef struct Pool Pool;

typedef enum WorkerState {
    WORKER_STOPPED, // there is no process
    WORKER_RUNNING,
    WORKER_ENDED, // by itself; its last messages can still be received
    WORKER_LATE,  // it runs, and its deadline has passed
} WorkerState;

// Has places for `count` workers, and starts none.
Pool *pool_new(unsigned count);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

// The worker runs `serve`, and sees this process's memory as it was at the fork.
void pool_start(Pool *pool, unsigned index, void (*serve)(int channel, void *context),
                void *context);
// Kills the worker if it still runs. Returns its wait status.
int pool_stop(Pool *pool, unsigned index);
void pool_signal(const Pool *pool, unsigned index, int number);
// See clock.h; a worker starts with none.
void pool_set_deadline(Pool *pool, unsigned index, double deadline);
WorkerState pool_state(const Pool *pool, unsigned index);

void pool_request(Pool *pool, unsigned index, const json_t *request);
// Reads from all workers. Returns when one has written or ended, or after a tenth of a second.
void pool_poll(Pool *pool);
// The next message that has been read from a worker, or NULL.
json_t *pool_receive(Pool *pool, unsigned index);

// In a worker. The first waits, and gives NULL once the pool has gone; the second is then false.
json_t *worker_next_request(int channel);
bool worker_send(int channel, const json_t *message);

// Numbered items, for pool_run.
typedef struct PoolJob {
    size_t count;
    unsigned workers;
    // A worker that spends longer than this on one item is killed and replaced.
    double kill_after_seconds;
    const StructType *answer_type;
    void *context;
    // Runs in a worker. Returns a new answer.
    void *(*work)(void *context, size_t index);
    // Runs in the parent, in index order. Either `answer` (borrowed) is set, or `failure` says how
    // the worker ended.
    void (*done)(void *context, size_t index, void *answer, const char *failure);
} PoolJob;

void pool_run(const PoolJob *job);
