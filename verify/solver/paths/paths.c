#include "verify/solver/paths/paths.h"

#include "verify/solver/log.h"
#include "verify/solver/paths/check.h"
#include "verify/solver/paths/reconcile.h"

struct Paths {
    Sweeper *sweeper;

    Inputs *start;
    Blaster *blaster;
    Sat *checker; // of the comparisons on one path
};

typedef struct Model {
    Paths *paths;
    SelectPath path;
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

// Whether the comparisons can hold together. NONE says that they have been ruled out.
static Solution check(Model *model, Effort effort) {
    g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
    FOR_EACH (Followed, one, model->followed)
        g_array_append_val(literals, ((Literal){.term = literal_of(one)}));
    Solution solution = check_literals(&model->paths->checker, literals, effort);
    if (solution.answer != ANSWER_NONE)
        return solution;
    g_autoptr(GArray) core = g_array_new(false, false, sizeof(Followed));
    for (guint i = 0; i < literals->len; i++) {
        Literal literal = g_array_index(literals, Literal, i);
        if (literal.is_blamed && !t_is_true(literal.term))
            g_array_append_val(core, g_array_index(model->followed, Followed, i));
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

static Solution check_model(Model *model, Effort effort) {
    Solution solution = check(model, effort_share(effort, 0.6));
    return solution.answer == ANSWER_UNKNOWN && sweep_path(model, effort)
               ? (Solution){.answer = ANSWER_NONE}
               : solution;
}

Solution paths_find(Paths *paths, const GPtrArray *formulas, Effort effort) {
    if (engine_is_off("paths"))
        return solution_unknown("timeout");
    g_autoptr(GArray) wires = g_array_new(false, false, sizeof(Wire));
    if (!blast_all(paths->blaster, formulas, wires, effort.deadline))
        return solution_unblasted(effort);
    while (!effort_is_spent(effort)) {
        SatOutcome outcome =
            circuit_solve(paths->blaster->circuit, wires, INT_MAX, effort.deadline);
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
