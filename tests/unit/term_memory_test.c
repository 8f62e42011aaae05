// Loads from random memories against a plain byte-by-byte model, and against the arrays of Z3.
#include "support/clock.h"
#include "tests/common/term_dice.h"
#include "tests/common/term_z3.h"
#include "verify/solver/certify/certify.h"
#include "verify/term/fold.h"

enum { CHANGES = 7, LOADS = 6, INPUTS = 6, TABLE_START = 4 };

extern const FoldRule all_rules[] __asm__("__start_fold_rules");
extern const FoldRule end_of_rules[] __asm__("__stop_fold_rules");

static const uint8_t TABLE[] = {3, 1, 4, 0, 5, 9, 2, 6, 255, 128, 7, 7, 0, 0, 8, 200, 17};

// A memory as it was asked for, before any folding.
typedef struct Memory {
    Op op;
    Term term, address, value, length, from_address; // `value` is also a fill or a condition
    const struct Memory *old, *from;
} Memory;

static Term random_address(TermDice *dice, unsigned bytes) {
    Term offset = t_const(dice->terms, 32, term_dice_roll(dice, 24) & -bytes);
    unsigned kind = term_dice_roll(dice, 5), low = bits_trailing_zeros(bytes);
    if (kind < 2)
        return offset;
    Term index = t_var(dice->terms, term_dice_roll(dice, 2) ? "p" : "q", 32, HINT_INTEGER);
    if (kind == 2)
        index = t_zext(t_slice(index, 0, 2), 32);
    if (kind == 3)
        return t_add(t_shl(index, t_like(index, 3)), offset);
    return t_add(t_shl(index, t_like(index, low + term_dice_roll(dice, 2))), offset);
}

static Memory first_memory(TermDice *dice) {
    Term byte = term_dice_roll(dice, 2) ? t_const(dice->terms, 8, 0) : term_dice_operand(dice, 8);
    switch (term_dice_roll(dice, 3)) {
    case 0:
        return (Memory){OP_MEMORY_VAR, .term = t_memory_var(dice->terms, "m")};
    case 1:
        return (Memory){OP_MEMORY_FILLED, t_memory_filled(byte), .value = byte};
    default:
        return (Memory){OP_MEMORY_TABLE,
                        .term = t_memory_table(dice->terms, TABLE_START, TABLE, sizeof TABLE)};
    }
}

static Memory changed_memory(TermDice *dice, const Memory *old, const Memory *from) {
    Memory new = {OP_STORE, .old = old, .from = from};
    unsigned kind = term_dice_roll(dice, 6), bytes = 1U << term_dice_roll(dice, 4);
    if (kind == 0) {
        new.op = OP_ITE;
        new.value = term_dice_operand(dice, 1);
        new.term = t_ite(new.value, from->term, old->term);
    } else if (kind == 1) {
        new.op = OP_COPY;
        new.address = random_address(dice, 1U << term_dice_roll(dice, 4));
        new.from_address = random_address(dice, bytes);
        new.length = term_dice_roll(dice, 4) ? t_like(new.address, term_dice_roll(dice, 18))
                                             : term_dice_operand(dice, 32);
        new.term = t_copy(old->term, new.address, new.length, from->term, new.from_address);
    } else {
        new.address = random_address(dice, bytes);
        new.value = term_dice_operand(dice, 8 * bytes);
        new.term = t_store(old->term, new.address, new.value);
    }
    return new;
}

static Bits byte_at(const Memory *memory, uint32_t address, const Inputs *inputs) {
    uint32_t offset = address - (memory->address ? t_evaluate(memory->address, inputs) : 0);
    switch (memory->op) {
    case OP_MEMORY_VAR:
        return inputs_get_byte(inputs, "m", address);
    case OP_MEMORY_FILLED:
        return t_evaluate(memory->value, inputs);
    case OP_MEMORY_TABLE:
        return address - TABLE_START < sizeof TABLE ? TABLE[address - TABLE_START] : 0;
    case OP_ITE:
        return byte_at(t_evaluate(memory->value, inputs) ? memory->from : memory->old, address,
                       inputs);
    case OP_COPY:
        if (offset < t_evaluate(memory->length, inputs))
            return byte_at(memory->from, t_evaluate(memory->from_address, inputs) + offset, inputs);
        return byte_at(memory->old, address, inputs);
    default:
        if (offset < memory->value->width / 8U)
            return (uint8_t)(t_evaluate(memory->value, inputs) >> 8 * offset);
        return byte_at(memory->old, address, inputs);
    }
}

static void check_load(const Memory *memory, Term address, Term loaded, uint32_t seed) {
    for (unsigned run = 0; run < INPUTS; run++) {
        // The first seeds draw small numbers, so that addresses meet.
        g_autoptr(Inputs) drawn = inputs_new(run % 3 ? (seed + run) % 8 : bits_mix(seed, run));
        const Inputs *inputs = loaded->owner->inputs ? loaded->owner->inputs : drawn;
        Bits expected = 0;
        for (unsigned i = 0; i < loaded->width / 8U; i++)
            expected |= byte_at(memory, t_evaluate(address, inputs) + i, inputs) << 8 * i;
        if (t_evaluate(loaded, inputs) != expected)
            g_error("seed %u: a wrong load from\n%s\nat\n%s\ngives\n%s", seed,
                    t_print(memory->term), t_print(address), t_print(loaded));
    }
}

static void test_loads(void) {
    g_autoptr(GHashTable) fired = g_hash_table_new(NULL, NULL);
    for (uint32_t seed = 0; seed < (g_test_thorough() ? 100000 : 700); seed++) {
        g_autoptr(TermDice) dice = term_dice_new(seed, 32, false);
        g_autoptr(Inputs) concrete = inputs_new(seed / 8 % 8);
        dice->terms->fired = fired;
        dice->terms->inputs = seed % 8 ? NULL : concrete;
        Memory memories[2 + CHANGES] = {first_memory(dice), first_memory(dice)};
        for (unsigned i = 2; i < G_N_ELEMENTS(memories); i++) {
            const Memory *old =
                &memories[term_dice_roll(dice, 5) ? i - 1 : term_dice_roll(dice, i)];
            memories[i] = changed_memory(dice, old, &memories[term_dice_roll(dice, i)]);
        }
        for (unsigned i = 0; i < LOADS; i++) {
            const Memory *memory = &memories[term_dice_roll(dice, G_N_ELEMENTS(memories))];
            unsigned bytes = 1U << term_dice_roll(dice, 4);
            Term address = random_address(dice, bytes);
            check_load(memory, address, t_load(memory->term, address, bytes), seed);
        }
    }
    for (const FoldRule *rule = all_rules; rule < end_of_rules; rule++) {
        if (g_str_has_suffix(rule->file, "memory.c") && !g_hash_table_contains(fired, rule))
            g_error("%s:%ld never fired", rule->file, rule->line);
    }
}

// One recorded load from a memory with up to three changes.
static TermDice *recorded_load(uint32_t seed) {
    TermDice *dice = term_dice_new(seed, 32, false);
    Memory memories[5] = {first_memory(dice), first_memory(dice)};
    unsigned last = 2 + seed % 3, bytes = 1U << term_dice_roll(dice, 4);
    journal_start(dice->terms);
    dice->terms->fired = arena_table(dice->terms->arena, NULL, NULL);
    for (unsigned i = 2; i <= last; i++)
        memories[i] = changed_memory(dice, &memories[i - 1], &memories[term_dice_roll(dice, i)]);
    t_load(memories[last].term, random_address(dice, bytes), bytes);
    return dice;
}

// Z3 proves the simplest load that each rule has a part in.
static void test_rules_in_z3(void) {
    size_t count = ((uintptr_t)end_of_rules - (uintptr_t)all_rules) / sizeof(FoldRule);
    g_autofree uint32_t *seeds = g_new0(uint32_t, count), *sizes = g_new0(uint32_t, count);
    for (uint32_t seed = 0; seed < scaled(3000); seed++) {
        g_autoptr(TermDice) dice = recorded_load(seed);
        for (size_t i = 0; i < count; i++) {
            if (!g_hash_table_contains(dice->terms->fired, all_rules + i) ||
                (sizes[i] && sizes[i] <= dice->terms->count))
                continue;
            seeds[i] = seed;
            sizes[i] = dice->terms->count;
        }
    }
    g_autoptr(Certifier) certifier = certifier_new((CertifyOptions){0});
    for (size_t i = 0; i < count; i++) {
        // A copy is unrolled only on concrete inputs, which no proof has.
        if (!g_str_has_suffix(all_rules[i].file, "memory.c") ||
            (!sizes[i] && g_str_equal(all_rules[i].function, "t_copy")))
            continue;
        g_assert_cmpuint(sizes[i], >, 0);
        g_autoptr(TermDice) dice = recorded_load(seeds[i]);
        g_autoptr(Arena) arena = arena_new();
        Certificate *certificate = certificate_new(arena, certifier);
        certificate_add(certificate, dice->terms, "");
        certificate_check(certificate, clock_seconds() + 120);
        g_assert_cmpstr(certificate->doubt, ==, NULL);
    }
}

// The address is any that is aligned, so Z3 covers overlaps that the inputs above may miss.
static void test_stores_in_z3(void) {
    Z3_context z3 = Z3_mk_context(NULL);
    for (unsigned sizes = 0; sizes < 16; sizes++) {
        g_autoptr(Terms) terms = terms_new(NULL);
        g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
        unsigned stored = 1U << sizes % 4, bytes = 1U << sizes / 4;
        Term p = t_var(terms, "p", 32, HINT_POINTER), q = t_var(terms, "q", 32, HINT_POINTER);
        Term value = t_var(terms, "v", 8 * stored, HINT_INTEGER), fill = t_var(terms, "f", 8, 0);
        p = t_and(p, t_like(p, -stored));
        q = t_and(q, t_like(q, -bytes));
        Term loaded = t_load(t_store(t_memory_filled(fill), p, value), q, bytes);
        Z3_ast array = Z3_mk_const_array(z3, Z3_mk_bv_sort(z3, 32), z3_translate(z3, fill, done));
        for (unsigned i = 0; i < stored; i++)
            array = Z3_mk_store(z3, array,
                                Z3_mk_bvadd(z3, z3_translate(z3, p, done), z3_constant(z3, 32, i)),
                                Z3_mk_extract(z3, 8 * i + 7, 8 * i, z3_translate(z3, value, done)));
        Z3_ast expected = Z3_mk_select(z3, array, z3_translate(z3, q, done));
        for (unsigned i = 1; i < bytes; i++) {
            Z3_ast address = Z3_mk_bvadd(z3, z3_translate(z3, q, done), z3_constant(z3, 32, i));
            expected = Z3_mk_concat(z3, Z3_mk_select(z3, array, address), expected);
        }
        Z3_solver solver = Z3_mk_solver(z3);
        Z3_solver_inc_ref(z3, solver);
        Z3_solver_assert(z3, solver,
                         Z3_mk_not(z3, Z3_mk_eq(z3, expected, z3_translate(z3, loaded, done))));
        g_assert_cmpint(Z3_solver_check(z3, solver), ==, Z3_L_FALSE);
        Z3_solver_dec_ref(z3, solver);
    }
    Z3_del_context(z3);
}

static void test_table_bounds(void) {
    uint8_t bytes[300];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = i < 256 ? 3 + i % 9 : 200;
    g_autoptr(Terms) terms = terms_new(NULL);
    Term table = t_memory_table(terms, 1000, bytes, sizeof bytes),
         index = t_zext(t_var(terms, "i", 8, HINT_INTEGER), 32);
    static const struct {
        unsigned start, least, most;
    } cases[] = {{1000, 3, 11}, {1001, 3, 200}, {999, 0, 11}};
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        Facts facts = term_facts(t_load(table, t_offset(index, cases[i].start), 1));
        g_assert_true(facts.least <= cases[i].least && facts.most >= cases[i].most);
        g_assert_true(i || (facts.least == 3 && facts.most == 11));
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/loads", test_loads);
    g_test_add_func("/memory/rules-in-z3", test_rules_in_z3);
    g_test_add_func("/memory/stores-in-z3", test_stores_in_z3);
    g_test_add_func("/memory/table-bounds", test_table_bounds);
    return g_test_run();
}
