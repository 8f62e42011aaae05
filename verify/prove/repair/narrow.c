// Edits that make a rule match less: only the constants, or the flags, with which it is right.
#include "support/clock.h"
#include "verify/prove/repair/propose.h"

#include <inttypes.h>

enum { MAX_EXCLUDED = 3, MAX_ALIGNMENT = 128, QUERY_SECONDS = 1 };
static const char NARROWER[] = "a narrower predicate";

// A PatFrag of `base` and C++. It has `arity` operands, and is a PatLeaf if that is none.
static NewFragment *new_fragment(const Proposals *proposals, const Syntax *site, Record base,
                                 const char *name, unsigned arity, const char *code) {
    Arena *arena = proposals->arena;
    g_autoptr(GString) operands = g_string_new(NULL);
    json_auto_t *arguments = json_array();
    for (unsigned i = 0; i < arity; i++) {
        const char *letter = arena_printf(arena, "%c", 'a' + i);
        g_string_append_printf(operands, "%s node:$%s", i ? "," : "", letter);
        json_array_append_new(arguments, json_pack("[{ss}s]", "def", "node", letter));
    }
    const char *spelling = draft_spelling(proposals->draft, base, site);
    g_autoptr(GString) text = g_string_new(NULL);
    if (arity)
        g_string_printf(text, "def %s: PatFrag<(ops%s),\n  (%s%s), [{\n", name, operands->str,
                        spelling, operands->str);
    else
        g_string_printf(text, "def %s: PatLeaf<(%s), [{\n", name, spelling);
    g_string_append_printf(text, "%s}]>;\n\n", code);
    if (strstr(syntax_file(site)->start, "\r\n"))
        g_string_replace(text, "\n", "\r\n", 0);
    json_t *record =
        json_pack("{ss s[ssss] s{sOs{ss}} s[{sOs{ss}}] ss}", "!name", name, "!superclasses",
                  "SDPatternOperator", "PatFrags", "PatFrag", arity ? "PatFrag" : "PatLeaf",
                  "Operands", "args", arguments, "operator", "def", "ops", "Fragments", "args",
                  arguments, "operator", "def", record_name(base), "PredicateCode", code);
    NewFragment made = {name, arena_printf(arena, "%s", text->str), arena_own_json(arena, record)};
    return arena_copy(arena, &made, sizeof made);
}

// Puts a fragment that adds `code` to the place's record at each of its sites. One that an earlier
// repair has added is used again.
static void propose_fragment(Proposals *proposals, const Place *place, const char *title,
                             const char *suffix, const char *code) {
    const Records records = proposals->refutation->query.rule_context->set->records;
    const char *stem = arena_printf(proposals->arena, "%s_%s", record_label(place->record), suffix);
    for (unsigned i = place->site_count; i-- > 0;) {
        Syntax *site = place->sites[i];
        if (!draft_spelling(proposals->draft, place->record, site))
            continue;
        const char *name = stem;
        NewFragment *fragment = NULL;
        for (unsigned number = 2;; number++) {
            fragment = new_fragment(proposals, site, place->record, name,
                                    place->is_operator ? dag_count(place->parent->value) : 0, code);
            Record old = json_object_get(records, name);
            if (!draft_has_name(proposals->draft, name) ||
                (json_equal(old, fragment->record) && draft_spelling(proposals->draft, old, site)))
                break;
            name = arena_printf(proposals->arena, "%s_%u", stem, number);
        }
        Edit *edit = place_takes(place, i, fragment->record)
                         ? propose(proposals, title, site, name, 0)
                         : NULL;
        if (!edit)
            continue;
        edit->fragment = draft_has_name(proposals->draft, name) ? NULL : fragment;
        edit->changes_source = true;
        edit->leaf = place->is_operator ? NULL : place->leaf;
    }
}

typedef struct Constant {
    const RuleRun *rule_run;
    Term bits;
} Constant;

// Whether the rule is soon seen to fail where `when` holds, and with which constant. The proof
// comes later, and has more time.
static bool fails_where(const Constant *constant, Term when, uint64_t *value) {
    Solution solution =
        rule_run_solve(constant->rule_run, t_and(rule_run_failure(constant->rule_run), when),
                       clock_seconds() + QUERY_SECONDS);
    if (value && solution.answer == ANSWER_FOUND)
        *value = t_evaluate(constant->bits, solution.inputs);
    return solution.answer == ANSWER_FOUND;
}

// The greatest n up to `most` for which the rule is right wherever `key` is under n.
static uint64_t right_below(const Constant *constant, Term key, uint64_t most) {
    uint64_t low = 0, high = most;
    while (low < high) {
        uint64_t middle = high - (high - low) / 2;
        if (fails_where(constant, t_ult(key, t_like(key, middle)), NULL))
            high = middle - 1;
        else
            low = middle;
    }
    return low;
}

static void propose_condition(Proposals *proposals, const Place *place, bool is_signed,
                              const char *suffix, const char *condition) {
    propose_fragment(proposals, place, NARROWER, g_strdelimit((char *)suffix, "-", 'm'),
                     arena_printf(proposals->arena, "  %s V = N->get%cExtValue();\n  return %s;\n",
                                  is_signed ? "int64_t" : "uint64_t", is_signed ? 'S' : 'Z',
                                  condition));
}

static const char *literal(Arena *arena, int64_t value) {
    return value == INT32_MIN   ? "INT32_MIN"
           : value == INT64_MIN ? "INT64_MIN"
                                : arena_printf(arena, "%" PRId64, value);
}

// False if the rule is wrong for more than a few constants.
static bool propose_exclusions(Proposals *proposals, const Place *place, const Constant *constant) {
    Arena *arena = proposals->arena;
    Term bits = constant->bits, is_kept = t_bool(t_owner(bits), true);
    const char *suffix = "not", *condition = "";
    uint64_t value = 0;
    for (unsigned i = 0; fails_where(constant, is_kept, &value); i++) {
        if (i == MAX_EXCLUDED)
            return false;
        const char *text = literal(arena, (int64_t)bits_signed(value, t_width(bits)));
        is_kept = t_and(is_kept, t_ne(bits, t_like(bits, value)));
        suffix = arena_printf(arena, "%s%s%s", suffix, i ? "_" : "", *text == 'I' ? "Min" : text);
        condition = arena_printf(arena, "%s%sV != %s", condition, i ? " && " : "", text);
    }
    if (*condition)
        propose_condition(proposals, place, true, suffix, condition);
    return *condition;
}

static bool is_power_of_two(uint64_t value) {
    return value && !(value & (value - 1));
}

static void propose_ranges(Proposals *proposals, const Place *place, const Constant *constant) {
    Arena *arena = proposals->arena;
    Term bits = constant->bits;
    uint64_t half = (1ULL << (t_width(bits) - 1)) - (t_width(bits) == 64);
    uint64_t up = right_below(constant, bits, half),
             down = right_below(constant, t_not(bits), half);
    uint64_t top = right_below(constant, t_not(bits), 2 * half - 1), least = 2 * half - top;
    unsigned width = g_bit_storage(up - 1);
    if (up > 1 && is_power_of_two(up))
        propose_condition(proposals, place, false, arena_printf(arena, "u%u", width),
                          arena_printf(arena, "isUInt<%u>(V)", width));
    else if (up > 1)
        propose_condition(proposals, place, false, arena_printf(arena, "lt%" PRIu64, up),
                          arena_printf(arena, "V < %" PRIu64, up));
    if (up == down && is_power_of_two(up))
        propose_condition(proposals, place, true, arena_printf(arena, "s%u", width + 1),
                          arena_printf(arena, "isInt<%u>(V)", width + 1));
    else if (down)
        propose_condition(proposals, place, true,
                          arena_printf(arena, "m%" PRIu64 "_%" PRId64, down, (int64_t)up - 1),
                          arena_printf(arena, "-%" PRIu64 " <= V && V < %" PRIu64, down, up));
    if (least < half)
        propose_condition(proposals, place, false, arena_printf(arena, "ge%" PRIu64, least),
                          arena_printf(arena, "V >= %" PRIu64, least));
}

static void propose_alignment(Proposals *proposals, const Place *place, const Constant *constant) {
    Term bits = constant->bits;
    for (unsigned size = 2; size <= MAX_ALIGNMENT; size *= 2)
        if (!fails_where(constant, t_is_zero(t_and(bits, t_like(bits, size - 1))), NULL)) {
            propose_condition(proposals, place, true, arena_printf(proposals->arena, "mul%u", size),
                              arena_printf(proposals->arena, "V %% %u == 0", size));
            return;
        }
}

static void propose_other_predicates(Proposals *proposals, const Place *place) {
    const char *old = syntax_text(proposals->arena, place_syntax(place));
    FOR_EACH (Word, word, proposals->words)
        for (unsigned i = place->site_count; word->kind == WORD_PREDICATE && i-- > 0;) {
            const char *name = draft_spelling(proposals->draft, word->record, place->sites[i]);
            Edit *edit =
                name && word->record != place->record && place_takes(place, i, word->record)
                    ? propose(proposals, NARROWER, place->sites[i], name,
                              spelling_distance(old, name))
                    : NULL;
            if (edit) {
                edit->changes_source = true;
                edit->leaf = place->leaf;
            }
        }
}

void propose_predicates(Proposals *proposals) {
    const RuleRun *rule_run = proposals->refutation->rule_run;
    FOR_EACH (Leaf, leaf, rule_run->leaves) {
        if (!node_is(leaf->node, "ISD::Constant") && !node_is(leaf->node, "ISD::TargetConstant"))
            continue;
        Constant constant = {rule_run, leaf->value->lanes[0].bits};
        FOR_EACH_ITEM (Place, place, proposals->places) {
            if (!place->is_source || !place->leaf || g_strcmp0(place->leaf, leaf->node->name))
                continue;
            if (place_syntax(place)->kind == SYNTAX_CODE)
                propose_code(proposals, place);
            if (!place->argument->name || word_kind(place->record) != WORD_PREDICATE ||
                t_width(constant.bits) > 64)
                continue;
            propose_other_predicates(proposals, place);
            if (propose_exclusions(proposals, place, &constant))
                continue;
            propose_ranges(proposals, place, &constant);
            propose_alignment(proposals, place, &constant);
        }
    }
}

void propose_flags(Proposals *proposals) {
    static const char *const FLAGS[][2] = {
        {"nsw", "Flags.hasNoSignedWrap()"},
        {"nuw", "Flags.hasNoUnsignedWrap()"},
        {"exact", "Flags.hasExact()"},
        {"nnan", "Flags.hasNoNaNs()"},
        {"nnan_nsz", "Flags.hasNoNaNs() && Flags.hasNoSignedZeros()"}};
    for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++)
        FOR_EACH_ITEM (Place, place, proposals->places)
            if (place->is_source && place->is_operator && !place->leaf &&
                (record_is(place->record, "SDNode") || record_is(place->record, "PatFrags")))
                propose_fragment(proposals, place, "only for nodes with a flag", FLAGS[i][0],
                                 arena_printf(proposals->arena,
                                              "  SDNodeFlags Flags = N->getFlags();\n"
                                              "  return %s;\n",
                                              FLAGS[i][1]));
}
