// The answer to "did this patch break anything?", as a list of blocks. What it says is decided
// here, once. The terminal, Markdown, JUnit and the HTML page only give the blocks their form.
#pragma once

#include "triage/gate.h"
#include "triage/report/side_by_side.h"

typedef enum BlockKind {
    BLOCK_HEADLINE,
    BLOCK_HEADING,
    BLOCK_TITLE,    // of one item that is shown in full
    BLOCK_FACTS,    // `text` has a label and its value on each line
    BLOCK_IR,       // in `text`
    BLOCK_LISTINGS, // in `rows`, and as plain `text`
    BLOCK_POINT,    // of a list
    BLOCK_KINDS,
} BlockKind;

typedef struct Block {
    BlockKind kind;
    const char *words; // our own, which need no escaping; may be empty
    // From users or backends, so never to be trusted; may be empty. It has no control character,
    // but for the line breaks of facts, IR and listings.
    const char *text;
    const GArray *rows;   // of ListingRow
    const GateItem *item; // that the block is about, or NULL
} Block;

typedef struct Answer {
    Arena *arena;
    int status;     // the run's exit status
    GArray *blocks; // the headline comes first
} Answer;

// How much there is room for. What is left out is counted.
typedef struct AnswerLimits {
    unsigned in_full; // the items that get more than a line
    unsigned points;  // in one list
    unsigned lines;   // in one block
} AnswerLimits;

#define ONE_SCREEN ((AnswerLimits){.in_full = 3, .points = 8, .lines = 20})

// Borrows from `gate`.
Answer answer_of(const Gate *gate, AnswerLimits limits);
void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

#define LISTING_BEFORE "before the patch"
#define LISTING_AFTER "after the patch"

// As plain text: the blocks about `item`, or all if that is NULL. The caller frees it.
char *answer_print(const Answer *answer, const GateItem *item, bool coloured);
