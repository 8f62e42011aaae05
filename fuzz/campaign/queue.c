#include "fuzz/campaign/queue.h"

#include "support/arena.h"
#include "support/file.h"

enum { PER_OPCODE = 4, MAX_OTHERS = 4096, MAX_SIZE = 28, MAX_TEXT_BYTES = 16384 };
enum { RARE_HITS = 64, CONTENDERS = 6, RARE_PERCENT = 75 };

typedef struct Shelf {
    unsigned count, chosen;
    char *texts[PER_OPCODE];
    unsigned sizes[PER_OPCODE];
} Shelf;

struct Queue {
    const Coverage *coverage;
    char *folder;
    Shelf shelves[OPCODE_SPACE];
    GArray *stocked;   // the opcodes whose shelves are not empty
    GPtrArray *others; // seeds, and programs with a new pair or operation
};

Queue *queue_new(const Coverage *coverage, const char *folder) {
    Queue *queue = g_new0(Queue, 1);
    queue->coverage = coverage;
    queue->folder = g_strdup(folder);
    queue->stocked = g_array_new(false, false, sizeof(unsigned));
    queue->others = g_ptr_array_new();
    return queue;
}

bool queue_save(const char *folder, const char *text, GError **error) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_autofree char *path = g_build_filename(folder, digest, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) || file_write_text(path, text, error);
}

static char *text_of(const Specimen *specimen) {
    g_autofree char *text = specimen_print(specimen);
    return strlen(text) <= MAX_TEXT_BYTES ? g_steal_pointer(&text) : NULL;
}

void queue_keep(Queue *queue, const Specimen *specimen, Random *random) {
    char *text = text_of(specimen);
    if (!text)
        return;
    if (queue->others->len == MAX_OTHERS)
        g_free(g_ptr_array_steal_index_fast(queue->others, random_below(random, MAX_OTHERS)));
    g_ptr_array_add(queue->others, text);
}

// On a full shelf it takes the place of a program that is no smaller.
static void shelve(Queue *queue, unsigned opcode, const Specimen *specimen, Random *random) {
    Shelf *shelf = &queue->shelves[opcode];
    unsigned size = specimen_size(specimen);
    unsigned place = shelf->count < PER_OPCODE ? shelf->count : random_below(random, PER_OPCODE);
    char *text = place == shelf->count || size <= shelf->sizes[place] ? text_of(specimen) : NULL;
    if (!text)
        return;
    if (!shelf->count)
        g_array_append_val(queue->stocked, opcode);
    // The queue only saves time after a restart, so a full disk is no reason to stop here.
    if (!shelf->count && queue->folder)
        queue_save(queue->folder, text, NULL);
    shelf->count = MAX(shelf->count, place + 1);
    g_free(shelf->texts[place]);
    shelf->texts[place] = text;
    shelf->sizes[place] = size;
}

void queue_offer(Queue *queue, const Candidate *candidate, Random *random) {
    if (!candidate_is_fertile(candidate) || specimen_size(candidate->specimen) > MAX_SIZE)
        return;
    bool shelved = false;
    FOR_EACH (unsigned, feature, candidate->features) {
        if (*feature < OPCODE_SPACE && queue->coverage->hits[*feature] <= RARE_HITS) {
            shelve(queue, *feature, candidate->specimen, random);
            shelved = true;
        }
    }
    if (candidate->is_new && !shelved)
        queue_keep(queue, candidate->specimen, random);
}

const char *queue_choose(Queue *queue, Random *random) {
    if (!queue->stocked->len || (queue->others->len && !random_percent(random, RARE_PERCENT)))
        return queue->others->len ? RANDOM_ITEM(random, queue->others) : NULL;
    Shelf *rarest = NULL;
    uint64_t least = UINT64_MAX;
    for (unsigned i = 0; i < CONTENDERS; i++) {
        unsigned opcode =
            g_array_index(queue->stocked, unsigned, random_below(random, queue->stocked->len));
        uint64_t wear = (uint64_t)queue->coverage->hits[opcode] + queue->shelves[opcode].chosen;
        if (wear < least) {
            least = wear;
            rarest = &queue->shelves[opcode];
        }
    }
    rarest->chosen++;
    return rarest->texts[random_below(random, rarest->count)];
}
