#include "verify/solver/paths/paths.h"

#include "verify/solver/log.h"
#include "verify/solver/paths/reconcile.h"
#include "verify/solver/sat/sat.h"

enum {
    MAX_SHALLOW_HEIGHT = 5,
    MAX_CHECKER_GATES = 40000, // a larger solver is slower than a new one
};

struct Paths {
    Sweeper *sweeper;

    Inputs *start;
    Blaster *blaster;
    Sat *checker; // of the comparisons on one path
};

typedef struct Model {
    Paths *paths;
    Path path;
    GArray *wires;    // left to justify
    GArray *followed; // of Followed: the conditions that make the formulas true
    bool is_late;
} Model;

Paths *paths_new(Sweeper *sweeper) {
    Paths paths = {sweeper, .start = inputs_new(0)};
    paths.blaster = blaster_new(paths.start, true);
    return g_memdup2(&paths, sizeof paths);
}

void paths_free(Paths *paths) {
    if (!paths)
        return;
    sat_free(paths->checker);
    blaster_free(paths->blaster);
    inputs_free(paths->start);

    g_free(paths);
}

static void reach_atom(uint32_t tag, void *context) {
    Model *model = context;
    Atom *atom = model->paths->blaster->atoms->pdata[tag - 1];
    if (!atom->deferred)
        return;
    Followed followed = {atom, path_follow(&model->path, atom->deferred)};
    if ((model->is_late |= !followed.result))
        return;
    g_array_append_val(model->followed, followed);
    g_array_append_vals(model->wires, model->path.premises->data, model->path.premises->len);
    g_array_set_size(model->path.premises, 0);
}

static Model read_model(Paths *paths, GArray *wires, double deadline) {
    Model model = {paths, path_start(paths->blaster, paths->sweeper, deadline), g_array_copy(wires),
                   .followed = g_array_new(false, false, sizeof(Followed))};
    circuit_justify(paths->blaster->circuit, model.wires, reach_atom, &model);
    return model;
}

static void model_clear(Model *model) {
    path_clear(&model->path);
    g_array_unref(model->wires);
    g_array_unref(model->followed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

static Term literal_of(const Followed *one) {
    return word_value(one->atom->result) ? one->result : t_not(one->result);
}

static unsigned height_of(Term condition) {
    unsigned height = 0;
    for (unsigned i = 0; i < condition->count; i++) {
        Term part = condition->args[i];
        height = MAX(height, part->width == 1 && condition->width == 1 && condition->op <= OP_AND
                                 ? height_of(part)
                                 : part->height);
    }
    return height;
}

// The core is of Followed.
static void rule_out(Model *model, const GArray *core) {
    Blaster *blaster = model->paths->blaster;
    Wire all = WIRE_TRUE;
    FOR_EACH (Followed, one, core) {
        SOLVER_LOG(3, "      core %%%u -> %%%u", one->atom->deferred->id, one->result->id);
        if (!blast(blaster, one->result, model->path.deadline))
            return;
        Wire wire = blasted_bit(blaster, one->result);
        all = wire_and(blaster->circuit, all, wire ^ !word_value(one->atom->result));
        if (one->result != one->atom->deferred)
            tie_to_path(&model->path, one->atom);
        Atom *resolved = deferred_atom(blaster, wire);
        if (resolved)
            charge_atom(&model->path, resolved);
    }
    circuit_require(blaster->circuit, wire_not(all));
}

// Whether those of the comparisons that are no higher can hold together. NONE says that they have
// been ruled out.
static Solution check(Model *model, unsigned height, Effort effort) {
    Paths *paths = model->paths;
    g_autoptr(GArray) checked = g_array_new(false, false, sizeof(Followed));
    g_autoptr(GPtrArray) literals = g_ptr_array_new();
    FOR_EACH (Followed, one, model->followed) {
        if (!t_is_true(literal_of(one)) &&
            (height == UINT_MAX || height_of(one->result) <= height)) {
            g_array_append_val(checked, *one);
            terms_append(literals, literal_of(one));
        }
    }
    if (paths->checker && sat_size(paths->checker) > MAX_CHECKER_GATES)
        sat_free(g_steal_pointer(&paths->checker));
    if (!paths->checker)
        paths->checker = sat_new(NULL, 0);
    double start = clock_seconds();
    Solution solution = sat_find_all(paths->checker, literals, effort);
    SOLVER_LOG(2, "    check %u of %u: %d in %.1f ms, %zu gates", literals->len,
               model->followed->len, solution.answer, 1000 * (clock_seconds() - start),
               sat_size(paths->checker));
    if (solution.answer != ANSWER_NONE)
        return solution;
    g_autoptr(GArray) core = g_array_new(false, false, sizeof(Followed));
    for (guint i = 0; i < literals->len; i++) {
        if (sat_blames(paths->checker, term_at(literals, i)))
            g_array_append_val(core, g_array_index(checked, Followed, i));
    }
    rule_out(model, core);
    return solution;
}

// Returns whether any of the comparisons became another.
static bool sweep_path(const Model *model, Effort effort) {
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    FOR_EACH (Followed, one, model->followed)
        terms_append(results, one->result);
    sweep_all(model->paths->sweeper, results, effort);
    bool has_changed = false;
    FOR_EACH (Followed, one, model->followed) {
        has_changed |= swept(model->paths->sweeper, one->result) != one->result;
        solver_log_term("literal", literal_of(one));
    }
    return has_changed;
}

// Most wrong models are wrong about counters and addresses, so those are checked first.
static Solution check_model(Model *model, Effort effort) {
    bool has_deep = false;
    FOR_EACH (Followed, one, model->followed)
        has_deep |= height_of(one->result) > MAX_SHALLOW_HEIGHT;
    if (has_deep) {
        Solution shallow = check(model, MAX_SHALLOW_HEIGHT, effort);
        inputs_free(shallow.inputs);
        if (shallow.answer == ANSWER_NONE)
            return shallow;
    }
    Solution solution = check(model, UINT_MAX, effort);
    return solution.answer == ANSWER_UNKNOWN && sweep_path(model, effort)
               ? (Solution){.answer = ANSWER_NONE}
               : solution;
}

Solution paths_find(Paths *paths, const GPtrArray *formulas, Effort effort) {
    g_autoptr(GArray) wires = g_array_new(false, false, sizeof(Wire));
    if (!blast_all(paths->blaster, formulas, wires, effort.deadline))
        return solution_unblasted(effort);
    while (!effort_is_spent(effort)) {
        Outcome outcome = circuit_solve(paths->blaster->circuit, wires, INT_MAX, effort.deadline);
        if (outcome == OUTCOME_IMPOSSIBLE)
            return (Solution){.answer = ANSWER_NONE};
        if (outcome == OUTCOME_UNKNOWN)
            break;
        g_auto(Model) model = read_model(paths, wires, effort.deadline);
        SOLVER_LOG(2, "    model: %u followed, %zu gates", model.followed->len,
                   circuit_size(paths->blaster->circuit));
        if (model.is_late)
            break;
        if (reconcile(&model.path, model.followed))
            continue;
        Solution solution = check_model(&model, effort);
        if (solution.answer != ANSWER_NONE)
            return solution;
    }
    return solution_unknown("timeout");
}
