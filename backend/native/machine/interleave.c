// Interleaves independent chains of instructions before registers are allocated, so that they get
// different registers and can run side by side. The longest chain goes first, for as long as few
// values are live.
#include "backend/native/machine/machine.h"

enum {
    REGION_SIZE = 64,
    ISSUE_WIDTH = 3,
    MAX_LIVE_UNITS = 14,
    SCARCE_COUNT = 4,
    SCARCE_UNIT_COST = 5
};

// Sets of a region's instructions have a bit for each.
typedef struct Item {
    Inst *inst;
    uint64_t after;   // those that must come before it
    uint64_t sources; // those whose results it reads
    uint64_t readers; // of its own result
    unsigned height, cost;
} Item;

// What the region has done to a virtual register, if `region` is its number.
typedef struct History {
    unsigned region;
    uint64_t writer, readers;
} History;

typedef struct Region {
    Dag *d;
    History *histories;
    unsigned number, count;
    uint64_t loads, stores;
    Item items[REGION_SIZE];
} Region;

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name.
#define EACH_BIT(i, set)                                                                           \
    for (uint64_t rest = (set), i; rest && (i = __builtin_ctzll(rest), true); rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

static bool can_move(Inst *inst) {
    EACH_OPERAND (operand, inst)
        if (operand->kind == IN_REGISTER && !is_virtual(operand))
            return false;
    return !inst->implicit && !inst->opcode->has_effects && !inst->opcode->is_branch;
}

static void add_item(Region *r, Inst *inst) {
    uint64_t own = (uint64_t)1 << r->count;
    Item *item = &r->items[r->count++];
    *item = (Item){.inst = inst};
    for (unsigned i = inst->opcode->count; i-- > 0;) {
        const InstOperand *operand = &inst->operands[i];
        if (!is_virtual(operand))
            continue;
        History *history = &r->histories[operand->reg - FIRST_VIRTUAL];
        if (history->region != r->number)
            *history = (History){.region = r->number};
        if (is_output(inst, operand)) {
            item->after |= (history->writer | history->readers) & ~own;
            const RegisterClass *class = virtual_of(r->d, operand)->class;
            bool is_scarce = class->count && class->count <= SCARCE_COUNT;
            item->cost += is_scarce ? SCARCE_UNIT_COST : operand->width;
            *history = (History){r->number, .writer = own};
        } else {
            item->sources |= history->writer;
            history->readers |= own;
        }
    }
    bool stores = inst->opcode->stores || (inst->opcode->loads && inst->is_volatile);
    item->after |= item->sources | (stores                ? r->loads | r->stores
                                    : inst->opcode->loads ? r->stores
                                                          : 0);
    *(stores ? &r->stores : &r->loads) |= stores || inst->opcode->loads ? own : 0;
    EACH_BIT (i, item->sources)
        r->items[i].readers |= own;
}

// By how many units `item` adds to those that are live within the region.
static int growth(const Region *r, const Item *item, uint64_t left) {
    int units = item->readers ? item->cost : 0;
    left &= ~((uint64_t)1 << (item - r->items));
    EACH_BIT (i, item->sources)
        units -= r->items[i].readers & left ? 0 : r->items[i].cost;
    return units;
}

// Of those that wait for nothing in `unfinished`; or NULL. The first that is left always may go.
static const Item *pick(const Region *r, uint64_t left, uint64_t unfinished, int live) {
    const Item *best = NULL;
    EACH_BIT (i, left) {
        const Item *item = &r->items[i];
        if (item->after & left || item->sources & unfinished ||
            (best && best->height >= item->height))
            continue;
        int units = growth(r, item, left);
        if (i == (uint64_t)__builtin_ctzll(left) || units <= 0 || live + units <= MAX_LIVE_UNITS)
            best = item;
    }
    return best;
}

static void reorder(Region *r, Block *block, Inst *next) {
    for (unsigned k = r->count; k-- > 0;)
        EACH_BIT (i, r->items[k].after)
            r->items[i].height =
                MAX(r->items[i].height, r->items[k].height + (r->items[k].sources >> i & 1));
    int live = 0;
    for (uint64_t left = low_bits(r->count); left;) {
        uint64_t unfinished = left;
        const Item *item;
        for (unsigned i = 0; i < ISSUE_WIDTH && (item = pick(r, left, unfinished, live)); i++) {
            live += growth(r, item, left);
            left &= ~((uint64_t)1 << (item - r->items));
            inst_remove(block, item->inst);
            inst_insert(block, next, item->inst);
        }
    }
    r->loads = r->stores = r->count = 0;
    r->number++;
}

void interleave_chains(Dag *d) {
    Region r = {d, ARENA_NEW(d->arena, History, d->virtuals.count), .number = 1};
    LIST_EACH (block, d->blocks) {
        EACH_INST (inst, *block) {
            bool moves = can_move(inst);
            if (!moves || r.count == REGION_SIZE)
                reorder(&r, *block, inst);
            if (moves)
                add_item(&r, inst);
        }
        reorder(&r, *block, NULL);
    }
}
