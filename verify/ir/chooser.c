#include "verify/ir/chooser.h"

Term choose(Chooser *chooser, Term matters, Term guess) {
    if (t_is_false(matters))
        return guess;
    chooser->choices++;
    if (!chooser->open)
        return guess;
    Guess pick = {t_choice(t_owner(guess), t_width(guess), CHOICE_FIXED), guess};
    g_array_append_val(chooser->open, pick);
    return t_ite(matters, pick.choice, guess);
}
