#include "verify/hexagon/isa/parser.h"

#include <string.h>

static const char *parse_text(RowParser *p) {
    row_expect(p, "'");
    int length = (int)strcspn(p->at, "'");
    const char *text = arena_printf(p->exprs.arena, "%.*s", length, p->at);
    p->at += length;
    row_expect(p, "'");
    return text;
}

// statement: "if" primary | ("jump" | "call") expression | "fault" text "if" expression
//          | "assume" text | assignment
static Statement parse_statement(RowParser *p) {
    if (row_accept(p, "if"))
        return (Statement){STATEMENT_GUARD, .value = row_primary(p)};
    if (row_accept(p, "jump"))
        return (Statement){STATEMENT_JUMP, .value = row_expression(p)};
    if (row_accept(p, "call"))
        return (Statement){STATEMENT_CALL, .value = row_expression(p)};
    if (row_accept(p, "assume"))
        return (Statement){STATEMENT_ASSUME, .text = parse_text(p)};
    if (!row_accept(p, "fault"))
        return row_assignment(p);
    const char *text = parse_text(p);
    row_expect(p, "if");
    return (Statement){STATEMENT_FAULT, .value = row_expression(p), .text = text};
}

static void note_reads(HexMeaning *meaning, const Expr *expr, bool *seen) {
    if (seen[expr->id])
        return;
    seen[expr->id] = true;
    if (expr->kind == EXPR_READ && expr->value >= PLACE_OPERAND)
        meaning->reads[expr->value - PLACE_OPERAND] = true;
    meaning->loads |= expr->kind == EXPR_LOAD;
    for (unsigned i = 0; i < expr->count; i++)
        note_reads(meaning, expr->arguments[i], seen);
}

static void note_accesses(HexMeaning *meaning) {
    g_autofree bool *seen = g_new0(bool, meaning->expr_count + 1);
    for (unsigned i = 0; i < meaning->statement_count; i++) {
        const Statement *statement = &meaning->statements[i];
        if (statement->value)
            note_reads(meaning, statement->value, seen);
        if (statement->where)
            note_reads(meaning, statement->where, seen);
        if (statement->kind == STATEMENT_STORE) {
            meaning->stores = true;
            note_reads(meaning, statement->target->arguments[0], seen);
        } else if (statement->kind == STATEMENT_ASSIGN &&
                   statement->target->value >= PLACE_OPERAND) {
            meaning->writes[statement->target->value - PLACE_OPERAND] = true;
        }
    }
}

static void find_operands(HexMeaning *meaning) {
    for (unsigned i = 0; i < meaning->shape.count; i++) {
        const Slot *slot = &meaning->shape.slots[i];
        unsigned index = 0;
        while (index < meaning->operand_count &&
               !g_str_equal(meaning->operands[index]->name, slot->name))
            index++;
        meaning->operand_of[i] = slot->name[0] ? (int)index : -1;
        if (slot->name[0] && index == meaning->operand_count)
            meaning->operands[meaning->operand_count++] = slot;
    }
}

static void note_hvx(HexMeaning *meaning) {
    const char *key = meaning->shape.key;
    meaning->is_hvx = strstr(key, "vmem");
    for (unsigned i = 0; i < meaning->shape.count; i++)
        meaning->is_hvx |= slot_is_hvx(meaning->shape.slots[i].kind);
    meaning->has_qfloat = strstr(key, ".qf");
    meaning->forwarding = strstr(key, ".cur")   ? FORWARD_CUR
                          : strstr(key, ".tmp") ? FORWARD_TMP
                                                : FORWARD_NONE;
}

// row: (lets statement ";"?)*
const HexMeaning *meaning_parse(Arena *arena, const char *syntax, const char *source) {
    HexMeaning *meaning = ARENA_NEW(arena, HexMeaning, 1);
    *meaning = (HexMeaning){.syntax = syntax, .source = source};
    RowParser p = {.exprs = {.arena = arena}, .meaning = meaning, .at = source};
    if (!shape_read(syntax, &meaning->shape))
        row_reject(&p, "the syntax is too long");
    find_operands(meaning);
    note_hvx(meaning);
    while (*p.at) {
        if (meaning->statement_count == MAX_STATEMENTS)
            row_reject(&p, "too many statements");
        row_lets(&p);
        Statement statement = parse_statement(&p);
        meaning->statements[meaning->statement_count++] = statement;
        if (!row_accept(&p, ";") && *p.at && statement.kind != STATEMENT_GUARD)
            row_reject(&p, "stray text");
    }
    meaning->expr_count = p.exprs.count;
    note_accesses(meaning);
    return meaning;
}

const Statement *meaning_find(const HexMeaning *meaning, StatementKind kind) {
    for (unsigned i = 0; i < meaning->statement_count; i++)
        if (meaning->statements[i].kind == kind)
            return &meaning->statements[i];
    return NULL;
}
