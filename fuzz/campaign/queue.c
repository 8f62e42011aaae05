#include "fuzz/campaign/queue.h"

#include "support/arena.h"
#include "support/file.h"

enum { PER_OPCODE = 4, MAX_OTHERS = 4096, MAX_SIZE = 28, MAX_TEXT_BYTES = 16384 };
enum { RARE_HITS = 64, CONTENDERS = 6, RARE_PERCENT = 75 };

typedef struct OpcodeBin {
    unsigned count, chosen;
    char *texts[PER_OPCODE];
    unsigned sizes[PER_OPCODE];
} OpcodeBin;

struct Queue {
    const Coverage *coverage;
    char *folder;
    OpcodeBin bins[OPCODE_SPACE];
    GArray *filled;    // the opcodes whose bins are not empty
    GPtrArray *others; // seeds, and programs with a new pair or operation
};

Queue *queue_new(const Coverage *coverage, const char *folder) {
    Queue *queue = g_new0(Queue, 1);
    queue->coverage = coverage;
    queue->folder = g_strdup(folder);
    queue->filled = g_array_new(false, false, sizeof(unsigned));
    queue->others = g_ptr_array_new();
    return queue;
}

bool queue_save(const char *folder, const char *text, GError **error) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
    g_autofree char *path = g_build_filename(folder, digest, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) || file_write_text(path, text, error);
}

static char *text_of(const FuzzProgram *program) {
    g_autofree char *text = fuzz_program_print(program);
    return strlen(text) <= MAX_TEXT_BYTES ? g_steal_pointer(&text) : NULL;
}

void queue_keep(Queue *queue, const FuzzProgram *program, Random *random) {
    char *text = text_of(program);
    if (!text)
        return;
    if (queue->others->len == MAX_OTHERS)
        g_free(g_ptr_array_steal_index_fast(queue->others, random_below(random, MAX_OTHERS)));
    g_ptr_array_add(queue->others, text);
}

// On a full bin it takes the place of a program that is no smaller.
static void add_to_bin(Queue *queue, unsigned opcode, const FuzzProgram *program, Random *random) {
    OpcodeBin *bin = &queue->bins[opcode];
    unsigned size = fuzz_program_size(program);
    unsigned place = bin->count < PER_OPCODE ? bin->count : random_below(random, PER_OPCODE);
    char *text = place == bin->count || size <= bin->sizes[place] ? text_of(program) : NULL;
    if (!text)
        return;
    if (!bin->count)
        g_array_append_val(queue->filled, opcode);
    // The queue only saves time after a restart, so a full disk is no reason to stop here.
    if (!bin->count && queue->folder)
        queue_save(queue->folder, text, NULL);
    bin->count = MAX(bin->count, place + 1);
    g_free(bin->texts[place]);
    bin->texts[place] = text;
    bin->sizes[place] = size;
}

void queue_offer(Queue *queue, const Candidate *candidate, Random *random) {
    if (!candidate_is_worth_mutating(candidate) || fuzz_program_size(candidate->program) > MAX_SIZE)
        return;
    bool is_binned = false;
    FOR_EACH (unsigned, feature, candidate->features) {
        if (*feature < OPCODE_SPACE && queue->coverage->hits[*feature] <= RARE_HITS) {
            add_to_bin(queue, *feature, candidate->program, random);
            is_binned = true;
        }
    }
    if (candidate->is_new && !is_binned)
        queue_keep(queue, candidate->program, random);
}

const char *queue_choose(Queue *queue, Random *random) {
    if (!queue->filled->len || (queue->others->len && !random_percent(random, RARE_PERCENT)))
        return queue->others->len ? RANDOM_ITEM(random, queue->others) : NULL;
    OpcodeBin *rarest = NULL;
    uint64_t least = UINT64_MAX;
    for (unsigned i = 0; i < CONTENDERS; i++) {
        unsigned opcode =
            g_array_index(queue->filled, unsigned, random_below(random, queue->filled->len));
        uint64_t wear = (uint64_t)queue->coverage->hits[opcode] + queue->bins[opcode].chosen;
        if (wear < least) {
            least = wear;
            rarest = &queue->bins[opcode];
        }
    }
    rarest->chosen++;
    return rarest->texts[random_below(random, rarest->count)];
}
