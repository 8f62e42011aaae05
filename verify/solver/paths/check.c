// Most paths are ruled out at once. On the others, most comparisons are beside the point and some
// of those are hard to satisfy, so they are taken up only as models break them, the cheapest first.
#include "verify/solver/paths/check.h"

#include "verify/solver/log.h"
#include "verify/solver/paths/pins.h"
#include "verify/term/tape.h"

enum {
    QUICK_CONFLICTS = 100,
    MAX_SHARED_GATES = 30000, // a larger solver is slower than a new one
    CHEAP = 24,
    PRODUCT_COST = 30,
    MAX_COST = 4000,
};

typedef struct Entry {
    Term term;
    unsigned cost;
    bool is_taken, is_too_hard;
} Entry;

typedef struct Growth {
    GArray *entries; // of Entry: one for each literal, in their order
    GPtrArray *taken;
    Sat *sat;
    Inputs *inputs; // that satisfy those taken
    Effort effort;
} Growth;

static unsigned cost_of(Term term) {
    g_autoptr(GPtrArray) nodes = terms_in_order(&term, 1);
    unsigned cost = 0;
    for (guint i = 0; i < nodes->len && cost < MAX_COST; i++) {
        Term node = term_at(nodes, i);
        bool is_product = (node->op >= OP_MUL && node->op <= OP_SREM) || op_is_float(node->op);
        cost += is_product           ? PRODUCT_COST
                : node->op == OP_SUM ? node->count - 2
                                     : node->op > OP_SUM || node->op == OP_XOR;
    }
    return cost;
}

// Takes up the cheapest of those that the inputs break. False if there are none.
static bool take_broken(Growth *growth) {
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    FOR_EACH (Entry, entry, growth->entries)
        terms_append(terms, entry->term);
    g_autoptr(Tape) tape = tape_new((const Term *)terms->pdata, terms->len);
    tape_run(tape, growth->inputs);
    Entry *cheapest = NULL;
    FOR_EACH (Entry, entry, growth->entries) {
        if (!entry->is_taken && !entry->is_too_hard && !tape_value(tape, entry->term) &&
            (!cheapest || entry->cost < cheapest->cost))
            cheapest = entry;
    }
    FOR_EACH (Entry, entry, growth->entries) {
        if (entry == cheapest || (!entry->is_taken && !entry->is_too_hard && entry->cost <= CHEAP &&
                                  !tape_value(tape, entry->term))) {
            entry->is_taken = true;
            terms_append(growth->taken, entry->term);
        }
    }
    return cheapest;
}

static void drop_latest(Growth *growth, guint kept) {
    FOR_EACH (Entry, entry, growth->entries) {
        guint place;
        if (entry->is_taken && g_ptr_array_find(growth->taken, entry->term, &place) &&
            place >= kept)
            *entry = (Entry){entry->term, entry->cost, .is_too_hard = true};
    }
    g_ptr_array_set_size(growth->taken, (gint)kept);
}

static void blame_taken(const Growth *growth, GArray *literals) {
    for (guint i = 0; i < literals->len; i++) {
        const Entry *entry = &g_array_index(growth->entries, Entry, i);
        g_array_index(literals, Literal, i).is_blamed =
            entry->is_taken && sat_blames(growth->sat, entry->term);
    }
}

static Solution grow(GArray *literals, bool may_pin, Effort effort);

// Decides the literals again with the values that they fix put in their place.
static Solution with_pins(const Growth *growth, GArray *literals) {
    g_autoptr(GArray) pinned = g_array_copy(literals);
    g_autoptr(GHashTable) reasons = g_hash_table_new(NULL, NULL);
    pin_values(pinned, growth->sat, growth->taken, growth->inputs, reasons, growth->effort);
    Solution solution = grow(pinned, false, growth->effort);
    for (guint i = 0; i < literals->len && solution.answer == ANSWER_NONE; i++) {
        Literal *literal = &g_array_index(literals, Literal, i);
        literal->is_blamed = g_array_index(pinned, Literal, i).is_blamed ||
                             g_hash_table_contains(reasons, literal->term);
    }
    return solution;
}

static Solution keep_growing(Growth *growth, GArray *literals, bool may_pin) {
    const char *reason = NULL;
    for (guint kept = 0; !effort_is_spent(growth->effort); kept = growth->taken->len) {
        if (!take_broken(growth))
            return reason ? solution_unknown(reason)
                          : (Solution){ANSWER_FOUND, .inputs = g_steal_pointer(&growth->inputs)};
        Effort effort = may_pin ? (Effort){QUICK_CONFLICTS, growth->effort.deadline}
                                : effort_share(growth->effort, 0.5);
        Solution solution = sat_find_all(growth->sat, growth->taken, effort);
        SOLVER_LOG(2, "    grow to %u of %u: %d, %zu gates", growth->taken->len, literals->len,
                   solution.answer, sat_size(growth->sat));
        if (solution.answer == ANSWER_NONE) {
            blame_taken(growth, literals);
            return solution;
        }
        if (solution.answer == ANSWER_FOUND) {
            inputs_free(growth->inputs);
            growth->inputs = solution.inputs;
        } else {
            reason = solution.reason;
            drop_latest(growth, kept);
        }
    }
    return solution_unknown("timeout");
}

static Solution grow(GArray *literals, bool may_pin, Effort effort) {
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    g_autoptr(Sat) sat = sat_new(NULL, 0);
    FOR_EACH (Literal, literal, literals)
        g_array_append_val(entries, ((Entry){literal->term, .cost = cost_of(literal->term)}));
    Growth growth = {entries, taken, sat, inputs_new(0), .effort = effort};
    Solution solution = keep_growing(&growth, literals, may_pin);
    if (solution.answer == ANSWER_UNKNOWN && may_pin)
        solution = with_pins(&growth, literals);
    inputs_free(growth.inputs);
    return solution;
}

Solution check_literals(Sat **shared, GArray *literals, Effort effort) {
    if (*shared && sat_size(*shared) > MAX_SHARED_GATES)
        sat_free(g_steal_pointer(shared));
    if (!*shared)
        *shared = sat_new(NULL, 0);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    FOR_EACH (Literal, literal, literals)
        terms_append(terms, literal->term);
    Solution solution = sat_find_all(*shared, terms, (Effort){QUICK_CONFLICTS, effort.deadline});
    SOLVER_LOG(2, "    check %u: %d, %zu gates", terms->len, solution.answer, sat_size(*shared));
    if (solution.answer == ANSWER_UNKNOWN)
        return grow(literals, true, effort);
    FOR_EACH (Literal, literal, literals)
        literal->is_blamed = solution.answer == ANSWER_NONE && sat_blames(*shared, literal->term);
    return solution;
}
