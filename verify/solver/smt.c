#include "verify/solver/smt.h"

#include "support/child.h"
#include "support/clock.h"
#include "verify/solver/translate.h"

#include <unistd.h>

static const char MEMORY_MEGABYTES[] = "2000";

// The reply is an Answer in a key, then the settings of a model.
typedef struct Setting {
    Bits key, value;
} Setting;

static void give_up(G_GNUC_UNUSED Z3_context z3, G_GNUC_UNUSED Z3_error_code error) {
    _exit(1);
}

static const char *logic_of(const GPtrArray *nodes) {
    const char *logic = "QF_BV";
    for (guint i = 0; i < nodes->len; i++) {
        Term node = term_at(nodes, i);
        if (op_is_float(node->op))
            return NULL;
        if (node->op == OP_READ || node->op == OP_APPLY)
            logic = "QF_UFBV";
    }
    return logic;
}

static void add_setting(GArray *reply, Z3_context z3, Z3_model model, Term node, GHashTable *done) {
    bool is_read = node->op == OP_READ;
    if (!is_read && node->op != OP_VAR && node->op != OP_CHOICE && node->op != OP_APPLY)
        return;
    Bits values[MAX_APPLY_ARGUMENTS];
    for (unsigned i = is_read; i < node->count; i++)
        values[i - is_read] = z3_value(z3, model, g_hash_table_lookup(done, node->args[i]));
    Setting setting = {
        input_key_at((InputKey)(is_read ? node->args[0] : node)->value, values,
                     node->count - is_read),
        z3_value(z3, model, g_hash_table_lookup(done, node)),
    };
    g_array_append_val(reply, setting);
}

static void serve(int channel, void *context) {
    Term formula = context;
    Z3_global_param_set("memory_max_size", MEMORY_MEGABYTES);
    Z3_context z3 = Z3_mk_context(NULL);
    Z3_set_error_handler(z3, give_up);
    g_autoptr(GPtrArray) nodes = terms_in_order(&formula, 1);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    const char *logic = logic_of(nodes);
    Z3_solver solver =
        logic ? Z3_mk_solver_for_logic(z3, Z3_mk_string_symbol(z3, logic)) : Z3_mk_solver(z3);
    Z3_solver_inc_ref(z3, solver);
    Z3_solver_assert(z3, solver, z3_is_set(z3, z3_translate(z3, formula, done)));
    Z3_lbool result = Z3_solver_check(z3, solver);
    if (result == Z3_L_UNDEF)
        return;
    g_autoptr(GArray) reply = g_array_new(false, false, sizeof(Setting));
    g_array_append_vals(reply, &(Setting){.key = result == Z3_L_TRUE ? ANSWER_FOUND : ANSWER_NONE},
                        1);
    if (result == Z3_L_TRUE) {
        Z3_model model = Z3_solver_get_model(z3, solver);
        Z3_model_inc_ref(z3, model);
        for (guint i = 0; i < nodes->len; i++)
            add_setting(reply, z3, model, term_at(nodes, i), done);
    }
    channel_send(channel, reply->data, reply->len * sizeof(Setting));
}

Solution smt_solve(Term formula, double deadline) {
    Child child = child_start(serve, (void *)formula);
    g_autoptr(GBytes) reply = channel_receive(child.channel, deadline);
    child_stop(&child);
    if (!reply)
        return (Solution){ANSWER_UNKNOWN,
                          .reason = clock_seconds() < deadline ? "the solver gave up" : "timeout"};
    size_t size;
    const Setting *settings = g_bytes_get_data(reply, &size);
    if (settings[0].key == ANSWER_NONE)
        return (Solution){.answer = ANSWER_NONE};
    Inputs *inputs = inputs_new(0);
    for (size_t i = 1; i < size / sizeof(Setting); i++)
        inputs_set_key(inputs, (InputKey)settings[i].key, settings[i].value);
    return (Solution){ANSWER_FOUND, .inputs = inputs};
}
