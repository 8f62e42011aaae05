#include "verify/solver/paths/pins.h"

#include "verify/term/linear.h"
#include "verify/term/range.h"

enum { MAX_COUNT = 1024, MAX_PINS = 16, PIN_CONFLICTS = 100 };

static void assign(GHashTable *values, Term term, Term value) {
    term_map_set(values, term, value);
    for (unsigned i = 0, low = 0; term->op == OP_CONCAT && i < term->count;
         low += term->args[i++]->width) {
        if (!t_is_const(term->args[i]))
            term_map_set(values, term->args[i], t_slice(value, low, term->args[i]->width));
    }
}

// Returns whether any but `source` changed. The equation itself is kept, as a new literal.
static bool replace(GArray *literals, Term term, Term value, Term source) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    assign(done, term, value);
    bool has_changed = false;
    FOR_EACH (Literal, literal, literals) {
        Term result = literal->term == source ? source : term_replace(literal->term, done);
        has_changed |= result != literal->term;
        literal->term = result;
    }
    if (has_changed && !source)
        g_array_append_val(literals, ((Literal){.term = t_eq(term, value)}));
    return has_changed;
}

// Solves an equality for its latest addend.
static bool solve(Term equality, Term *term, Term *value) {
    TermRange span;
    if (equality->op != OP_EQ || !as_range(equality, &span))
        return false;
    // Such as a shift's amount: its top is known, and the machine code tests another part of it.
    Term top = equality->args[0];
    if (span.first != span.last && top->op == OP_SLICE && t_is_const(equality->args[1])) {
        *term = top->args[0];
        *value = t_concat(equality->args[1], t_slice(*term, 0, (unsigned)top->value));
        return t_width(*value) == t_width(*term);
    }
    if (span.first != span.last)
        return false;
    Linear linear;
    linear_of(&linear, span.base);
    const Addend *latest = NULL;
    for (const Addend *at = linear.addends; at < linear.addends + linear.count; at++)
        latest = !latest || at->term->id > latest->term->id ? at : latest;
    if (linear.is_too_long || !latest || latest->term->width != linear.width ||
        (latest->factor != 1 && latest->factor != bits_mask(linear.width)))
        return false;
    *term = latest->term;
    *value =
        term_combination(*term, 1, t_sub(t_like(*term, span.first), span.base), latest->factor);
    return true;
}

static bool is_word_of_input(Term node) {
    return node->op == OP_VAR || (node->op == OP_CONCAT && node->args[0]->op == OP_READ &&
                                  node->args[node->count - 1]->op == OP_READ);
}

static void pin_counters(GArray *literals, Sat *sat, const GPtrArray *known, const Inputs *inputs,
                         GHashTable *reasons, Effort effort) {
    g_autoptr(GPtrArray) nodes = terms_in_order((const Term *)known->pdata, known->len);
    for (guint i = 0; i < nodes->len && !effort_is_spent(effort); i++) {
        Term node = term_at(nodes, i);
        Term value = is_word_of_input(node) ? t_like(node, t_evaluate(node, inputs)) : NULL;
        if (!value || value->value > MAX_COUNT)
            continue;
        g_autoptr(GPtrArray) goals = g_ptr_array_copy((GPtrArray *)known, NULL, NULL);
        terms_append(goals, t_ne(node, value));
        Solution other = sat_find_all(sat, goals, (Effort){PIN_CONFLICTS, effort.deadline});
        inputs_free(other.inputs);
        if (other.answer != ANSWER_NONE)
            continue;
        for (guint k = 0; k < known->len; k++) {
            if (sat_blames(sat, term_at(known, k)))
                g_hash_table_add(reasons, known->pdata[k]);
        }
        replace(literals, node, value, NULL);
    }
}

void pin_values(GArray *literals, Sat *sat, const GPtrArray *known, const Inputs *inputs,
                GHashTable *reasons, Effort effort) {
    g_autoptr(GArray) old = g_array_copy(literals);
    pin_counters(literals, sat, known, inputs, reasons, effort);
    for (guint i = 0, pins = 0; i < old->len && pins < MAX_PINS && !effort_is_spent(effort); i++) {
        Term source = g_array_index(literals, Literal, i).term, term, value;
        if (solve(source, &term, &value) && replace(literals, term, value, source)) {
            g_hash_table_add(reasons, (gpointer)g_array_index(old, Literal, i).term);
            pins++;
        }
    }
}
