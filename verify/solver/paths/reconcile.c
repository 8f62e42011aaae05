#include "verify/solver/paths/reconcile.h"

#include "support/clock.h"
#include "verify/solver/log.h"
#include "verify/solver/sat/same.h"

// A condition gets its circuit after a few lemmas, and one more for every so many of its parts.
enum { FREE_LEMMAS = 2, PARTS_PER_LEMMA = 2 };

static Wire wire_of(const Atom *atom) {
    return atom->result.bits[0];
}

// Returns whether the model breaks the new rule.
static bool equate_if(Circuit *circuit, Wire premise, Wire a, Wire b) {
    circuit_imply(circuit, wire_and(circuit, premise, a), b);
    circuit_imply(circuit, wire_and(circuit, premise, b), a);
    return wire_value(circuit, premise) && wire_value(circuit, a) != wire_value(circuit, b);
}

bool tie_to_path(const SelectPath *whole, Atom *atom) {
    g_auto(SelectPath) path = path_start(whole->blaster, whole->sweeper, whole->deadline);
    Term result = path_follow(&path, atom->deferred);
    charge_atom(whole, atom);
    return result && blast(path.blaster, result, path.deadline) &&
           equate_if(path.blaster->circuit, path_wire(&path), wire_of(atom),
                     blasted_bit(path.blaster, result));
}

// A wire that is true now and implies that `a` equals `b`, or its negation; else WIRE_FALSE. The
// less of the path it rests on, the more models it rules out.
static Wire why_equal(const SelectPath *whole, Term a, Term b, bool is_negated) {
    Blaster *blaster = whole->blaster;
    Wire same = is_negated ? WIRE_FALSE : wire_same(blaster, a, b, whole->deadline);
    if (wire_value(blaster->circuit, same))
        return same;
    for (int keeps_shared = 1; keeps_shared >= 0; keeps_shared--) {
        g_auto(SelectPath) path = path_start(blaster, whole->sweeper, whole->deadline);
        if (keeps_shared)
            path_keep_shared(&path, a, b);
        Term x = path_follow(&path, a), y = path_follow(&path, b);
        if (x && y && x == (is_negated ? t_not(y) : y))
            return wire_or(blaster->circuit, same, path_wire(&path));
    }
    return WIRE_FALSE;
}

static bool reconcile_alone(const SelectPath *path, const Followed *one) {
    Circuit *circuit = path->blaster->circuit;
    Term condition = one->atom->deferred;
    if (t_is_true(one->result) && condition->op == OP_EQ) {
        Wire reason = why_equal(path, condition->args[0], condition->args[1], false);
        charge_atom(path, one->atom);
        if (wire_value(circuit, reason))
            return equate_if(circuit, reason, wire_of(one->atom), WIRE_TRUE);
    }
    return tie_to_path(path, one->atom);
}

static bool reconcile_pair(const SelectPath *path, const Followed *a, const Followed *b) {
    bool is_negated = a->result != b->result;
    charge_atom(path, a->atom);
    charge_atom(path, b->atom);
    return equate_if(path->blaster->circuit,
                     why_equal(path, a->atom->deferred, b->atom->deferred, is_negated),
                     wire_of(a->atom), wire_of(b->atom) ^ is_negated);
}

static bool core_value(const Followed *one) {
    return word_value(one->atom->result) != (one->result->op == OP_NOT);
}

bool reconcile(const SelectPath *path, const GArray *followed) {
    Blaster *blaster = path->blaster;
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    bool has_learnt = false;
    FOR_EACH (Followed, one, followed) {
        Term core = one->result->op == OP_NOT ? one->result->args[0] : one->result;
        const Followed *first = g_hash_table_lookup(firsts, core);
        if (!first)
            g_hash_table_insert(firsts, (gpointer)core, one);
        if (clock_seconds() > path->deadline)
            break;
        if (t_is_const(core))
            has_learnt |= core->value != core_value(one) && reconcile_alone(path, one);
        else if (first && core_value(first) != core_value(one))
            has_learnt |= reconcile_pair(path, first, one);
        else if (is_blasted(blaster, core) &&
                 wire_value(blaster->circuit, blasted_bit(blaster, core)) != core_value(one))
            has_learnt |= tie_to_path(path, one->atom);
    }
    return has_learnt;
}

// Up to the conditions in it.
static unsigned count_parts(Term condition) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    terms_append(stack, condition);
    unsigned count = 0;
    while (stack->len) {
        Term node = g_ptr_array_remove_index(stack, stack->len - 1);
        if (!node->height && node != condition)
            continue;
        if (!g_hash_table_add(seen, (gpointer)node))
            continue;
        count++;
        for (unsigned i = node->op == OP_ITE; i < node->count; i++)
            if (!op_compares(node->args[i]->op))
                terms_append(stack, node->args[i]);
    }
    return count;
}

void charge_atom(const SelectPath *path, Atom *atom) {
    SOLVER_LOG(3, "      lemma %u about %%%u", atom->lemmas, atom->deferred->id);
    if (!atom->lemmas++)
        atom->parts = count_parts(atom->deferred);
    if (!atom->is_defined && atom->lemmas > FREE_LEMMAS + atom->parts / PARTS_PER_LEMMA) {
        SOLVER_LOG(3, "      define %%%u: %u parts", atom->deferred->id, atom->parts);
        blast_deferred(path->blaster, atom, path->deadline);
    }
}
