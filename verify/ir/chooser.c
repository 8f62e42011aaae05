#include "verify/ir/chooser.h"

Term choose(Chooser *chooser, Term matters, Term guess) {
    if (chooser->input_name) {
        g_autofree char *name = g_strdup_printf("%s.%u", chooser->input_name, chooser->choices++);
        Guess input = {t_var(t_owner(guess), name, t_width(guess), HINT_INTEGER), guess};
        if (chooser->open && !t_is_false(matters))
            g_array_append_val(chooser->open, input);
        return t_ite(matters, input.choice, guess);
    }
    if (t_is_false(matters))
        return guess;
    chooser->choices++;
    if (!chooser->open)
        return guess;
    Guess pick = {t_choice(t_owner(guess), t_width(guess), CHOICE_FIXED), guess};
    g_array_append_val(chooser->open, pick);
    return t_ite(matters, pick.choice, guess);
}
