#include "verify/solver/sat/circuit.h"

#include "support/clock.h"
#include "verify/term/bits.h"

#include <ccadical.h>

typedef enum Kind { GATE_INPUT, GATE_AND, GATE_XOR, GATE_SELECT, GATE_MAJORITY } Kind;

typedef struct Gate {
    Wire in[3];
    uint32_t number, tag;
    uint32_t visit; // the last justification that reached it
    int literal;    // in the solver; 0 until the gate is given to it
    uint8_t kind;
    bool value;
} Gate;

typedef struct Implication {
    Wire premise, conclusion;
} Implication;

struct Circuit {
    Arena *arena;
    GPtrArray *gates;
    GHashTable *shapes; // a set of Gate
    GArray *required;   // of Implication, that the solver has yet to hear of
    CCaDiCaL *solver;
    int variables;
    uint32_t visits;
    bool has_false_goal;
    double deadline;
};

// The clauses of each kind. 1 to 3 are its inputs and 4 is its output.
static const int8_t clauses[][6][3] = {
    [GATE_AND] = {{-4, 1}, {-4, 2}, {4, -1, -2}},
    [GATE_XOR] = {{-4, 1, 2}, {-4, -1, -2}, {4, -1, 2}, {4, 1, -2}},
    [GATE_SELECT] = {{-4, -1, 2}, {-4, 1, 3}, {4, -1, -2}, {4, 1, -3}, {-4, 2, 3}, {4, -2, -3}},
    [GATE_MAJORITY] = {{-4, 1, 2}, {-4, 1, 3}, {-4, 2, 3}, {4, -1, -2}, {4, -1, -3}, {4, -2, -3}},
};

static guint gate_hash(gconstpointer key) {
    const Gate *gate = key;
    return (guint)bits_mix((uint64_t)gate->in[0] << 32 | gate->in[1], gate->in[2] * 8 + gate->kind);
}

static gboolean gate_equal(gconstpointer first, gconstpointer second) {
    const Gate *a = first, *b = second;
    return a->kind == b->kind && !memcmp(a->in, b->in, sizeof a->in);
}

static Gate *gate_of(const Circuit *circuit, Wire a) {
    return circuit->gates->pdata[a / 2];
}

static Gate *add_gate(Circuit *circuit, Gate gate) {
    gate.number = circuit->gates->len;
    Gate *added = arena_copy(circuit->arena, &gate, sizeof gate);
    g_ptr_array_add(circuit->gates, added);
    return added;
}

Circuit *circuit_new(void) {
    Arena *arena = arena_new();
    Circuit *circuit = ARENA_NEW(arena, Circuit, 1);
    *circuit = (Circuit){arena, arena_pointers(arena), arena_table(arena, gate_hash, gate_equal),
                         .required = arena_array(arena, sizeof(Implication))};
    wire_input(circuit, false, 0);
    g_array_append_val(circuit->required, ((Implication){WIRE_FALSE, WIRE_TRUE}));
    return circuit;
}

void circuit_free(Circuit *circuit) {
    if (circuit->solver)
        ccadical_release(circuit->solver);
    arena_free(circuit->arena);
}

size_t circuit_size(const Circuit *circuit) {
    return circuit->gates->len;
}

bool wire_value(const Circuit *circuit, Wire a) {
    return gate_of(circuit, a)->value ^ (a & 1);
}

uint32_t wire_tag(const Circuit *circuit, Wire a) {
    return gate_of(circuit, a)->tag;
}

static bool computed(const Circuit *circuit, const Gate *gate) {
    bool a = wire_value(circuit, gate->in[0]), b = wire_value(circuit, gate->in[1]);
    if (gate->kind <= GATE_XOR)
        return gate->kind == GATE_AND ? a && b : a != b;
    bool c = wire_value(circuit, gate->in[2]);
    return gate->kind == GATE_SELECT ? (a ? b : c) : a + b + c >= 2;
}

static Wire shared_gate(Circuit *circuit, Kind kind, Wire a, Wire b, Wire c) {
    Gate shape = {{a, b, c}, .kind = kind}, *gate = g_hash_table_lookup(circuit->shapes, &shape);
    if (!gate) {
        shape.value = computed(circuit, &shape);
        g_hash_table_add(circuit->shapes, gate = add_gate(circuit, shape));
    }
    return 2 * gate->number;
}

Wire wire_input(Circuit *circuit, bool value, uint32_t tag) {
    return 2 * add_gate(circuit, (Gate){.kind = GATE_INPUT, .value = value, .tag = tag})->number;
}

Wire wire_and(Circuit *circuit, Wire a, Wire b) {
    Wire low = MIN(a, b), high = MAX(a, b);
    if (low == WIRE_FALSE || low == wire_not(high))
        return WIRE_FALSE;
    return low == WIRE_TRUE || low == high ? high : shared_gate(circuit, GATE_AND, low, high, 0);
}

Wire wire_or(Circuit *circuit, Wire a, Wire b) {
    return wire_not(wire_and(circuit, wire_not(a), wire_not(b)));
}

Wire wire_xor(Circuit *circuit, Wire a, Wire b) {
    Wire flip = (a ^ b) & 1, low = MIN(a, b) & ~1U, high = MAX(a, b) & ~1U;
    if (low == WIRE_FALSE || low == high)
        return a ^ b;
    return shared_gate(circuit, GATE_XOR, low, high, 0) ^ flip;
}

Wire wire_select(Circuit *circuit, Wire condition, Wire then, Wire otherwise) {
    if (condition & 1)
        return wire_select(circuit, wire_not(condition), otherwise, then);
    if (condition == WIRE_FALSE || then == otherwise)
        return otherwise;
    if (then & 1)
        return wire_not(wire_select(circuit, condition, wire_not(then), wire_not(otherwise)));
    if (then == WIRE_FALSE)
        return wire_and(circuit, wire_not(condition), otherwise);
    if (then == condition)
        return wire_or(circuit, condition, otherwise);
    if (otherwise == WIRE_FALSE || otherwise == condition)
        return wire_and(circuit, condition, then);
    if (otherwise == WIRE_TRUE || otherwise == wire_not(condition))
        return wire_or(circuit, wire_not(condition), then);
    if (then == wire_not(otherwise))
        return wire_xor(circuit, condition, otherwise);
    return shared_gate(circuit, GATE_SELECT, condition, then, otherwise);
}

Wire wire_majority(Circuit *circuit, Wire a, Wire b, Wire c) {
    Wire low = MIN(a, MIN(b, c)), high = MAX(a, MAX(b, c)), middle = a ^ b ^ c ^ low ^ high;
    if (low == middle || middle == high)
        return middle;
    if (low == wire_not(middle) || middle == wire_not(high))
        return low == wire_not(middle) ? high : low;
    if (low <= WIRE_TRUE)
        return (low ? wire_or : wire_and)(circuit, middle, high);
    Wire flip = low & 1;
    return shared_gate(circuit, GATE_MAJORITY, low ^ flip, middle ^ flip, high ^ flip) ^ flip;
}

static int literal_of(const Circuit *circuit, Wire a) {
    return a & 1 ? -gate_of(circuit, a)->literal : gate_of(circuit, a)->literal;
}

static int is_late(void *circuit) {
    return clock_seconds() > ((const Circuit *)circuit)->deadline;
}

// The solver tries true first, so a variable is true when its gate keeps its present value.
static void emit_gate(Circuit *circuit, Gate *gate) {
    gate->literal = gate->value ? ++circuit->variables : -++circuit->variables;
    int literals[] = {0, literal_of(circuit, gate->in[0]), literal_of(circuit, gate->in[1]),
                      literal_of(circuit, gate->in[2]), gate->literal};
    for (unsigned i = 0; i < G_N_ELEMENTS(*clauses) && clauses[gate->kind][i][0]; i++) {
        const int8_t *clause = clauses[gate->kind][i];
        for (unsigned j = 0; j < 3 && clause[j]; j++)
            ccadical_add(circuit->solver,
                         clause[j] < 0 ? -literals[-clause[j]] : literals[clause[j]]);
        ccadical_add(circuit->solver, 0);
    }
}

// False if the deadline came first.
static bool emit(Circuit *circuit, Wire root) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, gate_of(circuit, root));
    while (stack->len) {
        guint height = stack->len;
        Gate *gate = stack->pdata[height - 1];
        for (unsigned i = 0; i < 3 && gate->kind != GATE_INPUT; i++) {
            if (!literal_of(circuit, gate->in[i]))
                g_ptr_array_add(stack, gate_of(circuit, gate->in[i]));
        }
        if (stack->len > height)
            continue;
        if (!gate->literal)
            emit_gate(circuit, gate);
        if (circuit->variables % 4096 == 0 && is_late(circuit))
            return false;
        g_ptr_array_remove_index(stack, height - 1);
    }
    return true;
}

void circuit_imply(Circuit *circuit, Wire premise, Wire conclusion) {
    if (premise != WIRE_FALSE && conclusion != WIRE_TRUE && premise != conclusion)
        g_array_append_val(circuit->required, ((Implication){premise, conclusion}));
}

void circuit_equate(Circuit *circuit, Wire a, Wire b) {
    circuit_imply(circuit, a, b);
    circuit_imply(circuit, b, a);
}

void circuit_require(Circuit *circuit, Wire a) {
    circuit_imply(circuit, WIRE_TRUE, a);
}

static void start_solver(Circuit *circuit) {
    circuit->solver = ccadical_init();
    ccadical_set_option(circuit->solver, "quiet", 1);
    ccadical_set_option(circuit->solver, "lucky", 0);
    ccadical_set_terminate(circuit->solver, circuit, is_late);
}

static void read_model(Circuit *circuit) {
    for (guint i = 1; i < circuit->gates->len; i++) {
        Gate *gate = circuit->gates->pdata[i];
        if (gate->kind != GATE_INPUT)
            gate->value = computed(circuit, gate);
        else if (gate->literal)
            gate->value =
                (ccadical_val(circuit->solver, abs(gate->literal)) > 0) == (gate->literal > 0);
    }
}

SatOutcome circuit_solve(Circuit *circuit, const GArray *goals, int conflicts, double deadline) {
    circuit->has_false_goal = false;
    FOR_EACH (Wire, goal, goals)
        circuit->has_false_goal |= *goal == WIRE_FALSE;
    if (circuit->has_false_goal)
        return OUTCOME_IMPOSSIBLE;
    if (!circuit->solver)
        start_solver(circuit);
    circuit->deadline = deadline;
    FOR_EACH (Implication, rule, circuit->required) {
        if (!emit(circuit, rule->premise) || !emit(circuit, rule->conclusion))
            return OUTCOME_UNKNOWN;
        ccadical_add(circuit->solver, -literal_of(circuit, rule->premise));
        ccadical_add(circuit->solver, literal_of(circuit, rule->conclusion));
        ccadical_add(circuit->solver, 0);
    }
    g_array_set_size(circuit->required, 0);
    FOR_EACH (Wire, goal, goals) {
        if (!emit(circuit, *goal))
            return OUTCOME_UNKNOWN;
    }
    if (is_late(circuit))
        return OUTCOME_UNKNOWN;
    FOR_EACH (Wire, goal, goals)
        ccadical_assume(circuit->solver, literal_of(circuit, *goal));
    ccadical_limit(circuit->solver, "conflicts", conflicts);
    SatOutcome outcome = ccadical_solve(circuit->solver);
    if (outcome == OUTCOME_TRUE)
        read_model(circuit);
    return outcome;
}

bool circuit_blames(const Circuit *circuit, Wire goal) {
    return circuit->has_false_goal ? goal == WIRE_FALSE
                                   : ccadical_failed(circuit->solver, literal_of(circuit, goal));
}

// Whether the gate would have its value whatever that input were.
static bool is_idle(const Circuit *circuit, const Gate *gate, unsigned input) {
    bool first = wire_value(circuit, gate->in[0]);
    if (gate->kind == GATE_AND && !gate->value)
        return input != first;
    return gate->kind == GATE_SELECT && input == 1U + first;
}

void circuit_justify(Circuit *circuit, GArray *wires, void (*reach)(uint32_t tag, void *context),
                     void *context) {
    uint32_t visit = ++circuit->visits;
    while (wires->len) {
        Gate *gate = gate_of(circuit, g_array_index(wires, Wire, wires->len - 1));
        g_array_set_size(wires, wires->len - 1);
        if (gate->visit == visit)
            continue;
        gate->visit = visit;
        if (gate->kind == GATE_INPUT && gate->tag)
            reach(gate->tag, context);
        for (unsigned i = 0; i < 3 && gate->kind != GATE_INPUT; i++) {
            if (!is_idle(circuit, gate, i))
                g_array_append_val(wires, gate->in[i]);
        }
    }
}
