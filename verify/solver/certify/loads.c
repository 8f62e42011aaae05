#include "verify/solver/certify/loads.h"

static void add_premise(GArray *premises, Term memory, Term address, unsigned bytes) {
    LoadClaim premise = {memory, address, t_load(memory, address, bytes)};
    g_array_append_val(premises, premise);
}

// A premise holds only if its address is aligned, so it is of the claim's own address or of a byte.
GArray *load_premises(const Journal *journal, LoadClaim claim) {
    GArray *premises = arena_array(terms_arena(claim.memory->owner), sizeof(LoadClaim));
    Term made = journal_definition(journal, claim.memory);
    const Term *args = made->args;
    unsigned bytes = claim.result->width / 8;
    for (unsigned i = 0; i < made->count; i++) {
        bool is_moved = made->op == OP_MEMORY_MOVED, is_source = made->op == OP_COPY && i;
        if (args[i]->width)
            continue;
        if (!is_moved && !is_source) {
            add_premise(premises, args[i], claim.address, bytes);
            continue;
        }
        Term start = t_sub(claim.address, args[1]);
        start = is_source ? t_add(args[4], start) : start;
        for (unsigned k = 0; k < bytes; k++)
            add_premise(premises, args[i], t_offset(start, k), 1);
    }
    return premises;
}

// Any memory that meets the premises on `memory`, as that one does.
static Term stand_in(const Spelling *spelling, Term memory, unsigned index,
                     const GArray *premises) {
    g_autofree char *name = g_strdup_printf("some memory %u", index);
    Term other = t_memory_var(memory->owner, name);
    FOR_EACH (LoadClaim, premise, premises)
        if (premise->memory == memory)
            other = PLAIN(OP_STORE, 0, other, spell(spelling, premise->address),
                          spell(spelling, premise->result));
    return other;
}

// The entries that a load at a constant address sees.
static Term table_part(Term table, LoadClaim claim) {
    uint32_t address = (uint32_t)claim.address->value, bytes = claim.result->width / 8;
    uint64_t offset = (uint32_t)(address - table->value);
    if (!t_is_const(claim.address) || offset + bytes > (uint32_t)(table->value >> 32))
        return table;
    return t_memory_table(table->owner, address, (const uint8_t *)table->data + offset, bytes);
}

Lemma lemma_of_load(const Journal *journal, const Spelling *spelling, LoadClaim claim,
                    const GArray *premises) {
    TermNode made = *journal_definition(journal, claim.memory);
    Term args[MAX_OPERANDS];
    for (unsigned i = 0; i < made.count; i++)
        args[i] = made.args[i]->width ? spell(spelling, made.args[i])
                                      : stand_in(spelling, made.args[i], i, premises);
    made.args = args;
    Term memory = made.count                   ? term_plain(made)
                  : made.op == OP_MEMORY_TABLE ? table_part(claim.memory, claim)
                                               : claim.memory;
    return (Lemma){PLAIN(OP_READ, claim.result->width, memory, spell(spelling, claim.address)),
                   spell(spelling, claim.result)};
}
