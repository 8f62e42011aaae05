// Edits of a whole def: the subtargets on which it applies, or all of its result.
#include "verify/prove/repair/propose.h"

static const RuleSet *set_of(const Proposals *proposals) {
    return proposals->refutation->query.rule_context->set;
}

// The def, if it makes this rule and no other; else NULL.
static Syntax *own_statement(const Proposals *proposals) {
    Syntax *const *statements = draft_statements(proposals->draft, proposals->rule);
    return statements[0] && !statements[1] && record_is(proposals->rule, "Pattern") ? statements[0]
                                                                                    : NULL;
}

// From its keyword on, without the comment above it.
static const char *keyword_of(const Syntax *statement) {
    const char *at = statement->start + strspn(statement->start, " \t\r\n");
    while (g_str_has_prefix(at, "//")) {
        at += strcspn(at, "\n");
        at += strspn(at, " \t\r\n");
    }
    return at;
}

// A line break, and the statement's indentation.
static const char *new_line(Arena *arena, const Syntax *statement) {
    const char *file = syntax_file(statement)->start, *end = keyword_of(statement), *start = end;
    while (start > file && strchr(" \t", start[-1]))
        start--;
    return arena_printf(arena, "%s%.*s", strstr(file, "\r\n") ? "\r\n" : "\n", (int)(end - start),
                        start);
}

static Edit *propose_statement(Proposals *proposals, const char *title, Syntax *statement,
                               const char *text) {
    return propose(proposals, title, statement,
                   arena_printf(proposals->arena, "%.*s%s",
                                (int)(keyword_of(statement) - statement->start), statement->start,
                                text),
                   0);
}

static bool lists(const json_t *predicates, const json_t *predicate) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(predicates); i++)
        found |= json_equal(json_array_get(predicates, i), predicate);
    return found;
}

// Adds each predicate of an instruction of the result that `predicates` lacks.
static void add_needs(json_t *predicates, const PatternNode *node) {
    const json_t *needs =
        node->kind == NODE_INSTRUCTION ? json_object_get(node->record, "Predicates") : NULL;
    for (size_t i = 0; i < json_array_size(needs); i++)
        if (!lists(predicates, json_array_get(needs, i)))
            json_array_append(predicates, json_array_get(needs, i));
    for (unsigned i = 0; i < node->child_count; i++)
        add_needs(predicates, node->children[i]);
}

static const char *list_text(Arena *arena, const json_t *predicates) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(predicates); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               record_text(json_array_get(predicates, i), "def"));
    return arena_printf(arena, "[%s]", text->str);
}

// The list of a Requires<> of the def, unless a `let` around it may have the last word.
static Syntax *own_requirements(const Syntax *statement) {
    if (statement->parent->parent)
        return NULL;
    FOR_EACH_CHILD (parent, statement)
        if (parent->kind == SYNTAX_INSTANCE && !g_strcmp0(parent->name, "Requires"))
            return syntax_child(parent, 0);
    return NULL;
}

void propose_subtargets(Proposals *proposals) {
    static const char TITLE[] = "only on subtargets that have its instructions";
    Arena *arena = proposals->arena;
    Syntax *statement = own_statement(proposals);
    json_t *old = json_object_get(proposals->rule, "Predicates");
    if (!statement || !json_is_array(old))
        return;
    json_t *all = arena_own_json(arena, json_copy(old));
    add_needs(all, proposals->refutation->query.variant->result);
    // Each by itself is tried before all of them.
    for (size_t i = json_array_size(old); i <= json_array_size(all) && !json_equal(all, old); i++) {
        json_t *predicates = all;
        if (i < json_array_size(all))
            json_array_append(predicates = arena_own_json(arena, json_copy(old)),
                              json_array_get(all, i));
        const char *list = list_text(arena, predicates), *keyword = keyword_of(statement);
        Syntax *requirements = own_requirements(statement);
        Edit *edit =
            requirements
                ? propose(proposals, TITLE, requirements, list, 0)
                : propose_statement(proposals, TITLE, statement,
                                    arena_printf(arena, "let Predicates = %s in%s%.*s", list,
                                                 new_line(arena, statement),
                                                 (int)(statement->end - keyword), keyword));
        if (!edit)
            continue;
        edit->distance = json_array_size(predicates);
        edit->changes_source = true;
        edit->rule = proposals->rule;
        edit->predicates = predicates;
    }
}

// The target's instructions for a tree of nodes; or NULL.
static const char *sequence_of(const Proposals *proposals, const PatternNode *node) {
    Arena *arena = proposals->arena;
    if (node->kind == NODE_VALUE)
        return node->name ? arena_printf(arena, "$%s", node->name) : NULL;
    if (node->kind != NODE_OPERATION || !node->child_count)
        return NULL;
    const char *key = arena_printf(arena, "%s %s",
                                   node_is(node, "ISD::SETCC")
                                       ? or_empty(node->children[node->child_count - 1]->opcode)
                                       : node->opcode,
                                   type_name(type_element(node->children[0]->type)).text);
    const IrTemplate *row = proposals->refutation->query.rule_context->target->sequences;
    while (row && row->opcode && !g_str_equal(row->opcode, key))
        row++;
    if (!row || !row->opcode)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = row->text; *at; at++) {
        const char *part = *at == '$' ? sequence_of(proposals, node->children[*++at - '0'])
                                      : arena_printf(arena, "%c", *at);
        if (!part)
            return NULL;
        g_string_append(text, part);
    }
    return arena_printf(arena, "%s", text->str);
}

// A class's parameter takes only an instruction, so a def of a class becomes a plain Pat.
void propose_sequences(Proposals *proposals) {
    static const char TITLE[] = "a sequence of instructions";
    Arena *arena = proposals->arena;
    Syntax *statement = own_statement(proposals);
    const char *result = sequence_of(proposals, proposals->refutation->query.variant->source);
    if (!statement || !result)
        return;
    FOR_EACH_ITEM (Place, place, proposals->places)
        if (!place->is_source && !place->parent &&
            syntax_definition(place->argument) == statement) {
            propose(proposals, TITLE, place->argument, result, 0);
            return;
        }
    // Any other parent or field would be lost.
    if (!statement->first || statement->first->next)
        return;
    Edit *edit =
        propose_statement(proposals, TITLE, statement,
                          arena_printf(arena, "def%s%s: Pat<%s,%s         %s>;",
                                       statement->name ? " " : "", or_empty(statement->name),
                                       rule_print_source(set_of(proposals), arena, proposals->rule),
                                       new_line(arena, statement), result));
    if (edit) {
        edit->rule = proposals->rule;
        edit->result = result;
    }
}
