// The programs that feedback has found worth mutating. Its size is bounded.
#pragma once

#include "fuzz/campaign/executor.h"

typedef struct Queue Queue;

// `coverage` is borrowed. With a `folder`, each program that is the first to emit an opcode is
// saved there too.
Queue *queue_new(const Coverage *coverage, const char *folder);
// Keeps the program of a checked candidate if it showed something new or rare.
void queue_offer(Queue *queue, const Candidate *candidate, Random *random);
// Keeps a seed, whatever it shows.
void queue_keep(Queue *queue, const FuzzProgram *program, Random *random);
// A program's text, by preference one with a rare opcode; or NULL. It lasts until the next change.
const char *queue_choose(Queue *queue, Random *random);

// Saves `text` in `folder`, under the SHA-1 of its contents as libFuzzer does.
bool queue_save(const char *folder, const char *text, GError **error);
