// Each register is followed by itself, from its reads back to its writes, so the cost is that of
// the answer.
#include "backend/native/machine/liveness.h"

enum { MAX_WEIGHED_DEPTH = 8 };

typedef struct Mention {
    unsigned position, block, content;
} Mention;
typedef LIST(Mention) Mentions;

// Each holds the number, from 1, of the last register of which it was true.
typedef struct BlockMarks {
    unsigned start, end;
    unsigned touched, writes, live_in, live_out;
} BlockMarks;

typedef struct Tracer {
    const Dag *d;
    Arena *arena;
    BlockMarks *marks;
    LIST(unsigned) touched, pending;
    unsigned stamp;
} Tracer;

static unsigned content_written(const Dag *d, const Inst *inst, const InstOperand *output) {
    const InstOperand *source = &inst->operands[1];
    bool is_same = inst->opcode == &COPY_OPCODE && virtual_of(d, output)->is_joint &&
                   is_virtual(source) && source->width == virtual_of(d, source)->class->width;
    return is_same ? source->reg : output->reg;
}

static unsigned gather(Tracer *t, Mentions *mentions, LiveInterval *intervals) {
    unsigned position = 0;
    LIST_EACH (block, t->d->blocks) {
        float weight = 1 << 3 * MIN((*block)->depth, MAX_WEIGHED_DEPTH);
        t->marks[(*block)->index].start = position;
        EACH_INST (inst, *block) {
            for (unsigned i = inst->opcode->count; i-- > 0;) {
                const InstOperand *operand = &inst->operands[i];
                if (!is_virtual(operand))
                    continue;
                bool writes = is_output(inst, operand);
                LiveInterval *interval = &intervals[operand->reg - FIRST_VIRTUAL];
                interval->traffic += weight;
                interval->write_count += writes;
                interval->writer = writes ? inst : interval->writer;
                LIST_ADD(t->arena, mentions[operand->reg - FIRST_VIRTUAL],
                         (Mention){position + writes, (*block)->index,
                                   writes ? content_written(t->d, inst, operand) : 0});
            }
            position += 2;
        }
        t->marks[(*block)->index].end = position;
    }
    return position;
}

static void touch(Tracer *t, unsigned block, bool is_live_in) {
    BlockMarks *marks = &t->marks[block];
    if (marks->touched == t->stamp && (!is_live_in || marks->live_in == t->stamp))
        return;
    if (marks->touched != t->stamp)
        LIST_ADD(t->arena, t->touched, block);
    marks->touched = t->stamp;
    if (is_live_in) {
        marks->live_in = t->stamp;
        LIST_ADD(t->arena, t->pending, block);
    }
}

static int ascending(const void *a, const void *b) {
    return (int)*(const unsigned *)a - (int)*(const unsigned *)b;
}

static void mark_blocks(Tracer *t, const Mentions *mentions) {
    t->touched.count = 0;
    LIST_EACH (mention, *mentions) {
        BlockMarks *marks = &t->marks[mention->block];
        marks->writes = mention->content ? t->stamp : marks->writes;
        touch(t, mention->block, marks->writes != t->stamp);
    }
    while (t->pending.count) {
        const Block *block = t->d->blocks.items[t->pending.items[--t->pending.count]];
        LIST_EACH (from, block->predecessors) {
            BlockMarks *marks = &t->marks[(*from)->index];
            marks->live_out = t->stamp;
            touch(t, (*from)->index, marks->writes != t->stamp);
        }
    }
    if (t->touched.count > 1)
        qsort(t->touched.items, t->touched.count, sizeof(unsigned), ascending);
}

static LiveRange *open_range(Tracer *t, LiveInterval *interval, LiveRange range) {
    unsigned count = interval->ranges.count;
    LiveRange *last = count ? &interval->ranges.items[count - 1] : NULL;
    if (last && last->end == range.start && last->content == range.content) {
        last->end = range.end;
        return last;
    }
    LIST_ADD(t->arena, interval->ranges, range);
    return &interval->ranges.items[count];
}

static void build_ranges(Tracer *t, const Mentions *mentions, LiveInterval *interval,
                         unsigned reg) {
    unsigned next = 0;
    LiveRange unused, *range = &unused;
    LIST_EACH (block, t->touched) {
        const BlockMarks *marks = &t->marks[*block];
        if (marks->live_in == t->stamp)
            range = open_range(t, interval, (LiveRange){marks->start, marks->start, reg});
        for (; next < mentions->count && mentions->items[next].block == *block; next++) {
            Mention mention = mentions->items[next];
            if (mention.content)
                range = open_range(t, interval, (LiveRange){mention.position, 0, mention.content});
            range->end = mention.position + 1;
        }
        if (marks->live_out == t->stamp)
            range->end = marks->end;
    }
}

Liveness find_liveness(const Dag *d, Arena *arena) {
    Tracer t = {d, arena, .marks = ARENA_NEW(arena, BlockMarks, d->blocks.count)};
    Mentions *mentions = ARENA_NEW(arena, Mentions, d->virtuals.count);
    Liveness liveness = {.intervals = ARENA_NEW(arena, LiveInterval, d->virtuals.count)};
    liveness.position_count = gather(&t, mentions, liveness.intervals);
    for (unsigned i = 0; i < d->virtuals.count; i++) {
        t.stamp = i + 1;
        mark_blocks(&t, &mentions[i]);
        build_ranges(&t, &mentions[i], &liveness.intervals[i], FIRST_VIRTUAL + i);
    }
    return liveness;
}

unsigned interval_seek(const LiveInterval *interval, unsigned position) {
    unsigned low = 0, high = interval->ranges.count;
    while (low < high) {
        unsigned middle = low + (high - low) / 2;
        if (interval->ranges.items[middle].end > position)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool intervals_clash(const LiveInterval *a, const LiveInterval *b, bool by_content) {
    if (a->ranges.count > b->ranges.count)
        return intervals_clash(b, a, by_content);
    LIST_EACH (range, a->ranges)
        for (unsigned i = interval_seek(b, range->start);
             i < b->ranges.count && b->ranges.items[i].start < range->end; i++)
            if (!by_content || b->ranges.items[i].content != range->content)
                return true;
    return false;
}

static uint64_t word_mask(unsigned word, LiveRange range) {
    unsigned base = 64 * word;
    return low_bits(range.end - base) & ~low_bits(MAX(range.start, base) - base);
}

void positions_mark(uint64_t *bits, LiveRange range, bool is_set) {
    for (unsigned word = range.start / 64; 64 * word < range.end; word++)
        bits[word] =
            is_set ? bits[word] | word_mask(word, range) : bits[word] & ~word_mask(word, range);
}

bool positions_meet(const uint64_t *bits, const LiveInterval *interval) {
    LIST_EACH (range, interval->ranges)
        for (unsigned word = range->start / 64; 64 * word < range->end; word++)
            if (bits[word] & word_mask(word, *range))
                return true;
    return false;
}
