#include "verify/term/linear.h"

enum { ADDRESS_WIDTH = 32, MAX_SELECT_DEPTH = 4 };

static unsigned fixed_bits(const Region *region) {
    return (unsigned)__builtin_ctz(region->alignment) % ADDRESS_WIDTH;
}

static char *input_name(const Region *region) {
    return g_strconcat("displacement of ", region->name, NULL);
}

uint32_t inputs_displacement(const Inputs *inputs, const Region *region) {
    g_autofree char *name = input_name(region);
    unsigned low = fixed_bits(region);
    return (uint32_t)inputs_get(inputs, name, ADDRESS_WIDTH - low, HINT_DISPLACEMENT) << low;
}

void inputs_displace(Inputs *inputs, const Region *region, uint32_t displacement) {
    g_autofree char *name = input_name(region);
    inputs_set(inputs, name, displacement >> fixed_bits(region));
}

static char *growth_name(const Region *region) {
    return g_strconcat("growth of ", region->name, NULL);
}

void inputs_grow(Inputs *inputs, const Region *region, uint32_t growth) {
    g_autofree char *name = growth_name(region);
    inputs_set(inputs, name,
               region->growth == GROWS_DOWN ? growth != 0 : growth ^ region->usual_growth);
}

Term growth_variable(Terms *terms, const Region *region) {
    g_autofree char *name = growth_name(region);
    return t_var(terms, name, region->growth == GROWS_DOWN ? 1 : GROWTH_BITS, HINT_ZERO);
}

const Region *variable_region(Term variable) {
    return g_hash_table_lookup(variable->owner->region_of, variable);
}

Term t_growth(Terms *terms, const Region *region) {
    if (!region || !region->growth)
        return t_const(terms, ADDRESS_WIDTH, 0);
    Term known = g_hash_table_lookup(terms->memo, &region->growth);
    if (known)
        return known;
    Term variable = growth_variable(terms, region);
    Term growth = t_zext(t_xor(variable, t_like(variable, region->usual_growth)), ADDRESS_WIDTH);
    if (region->growth == GROWS_DOWN)
        growth = t_shl(growth, t_like(growth, GROWTH_BITS));
    g_hash_table_insert(terms->memo, (void *)&region->growth, (void *)growth);
    return growth;
}

static Term size_of(Terms *terms, const Region *region) {
    return t_offset(t_growth(terms, region), region->size);
}

static Term link_start(Terms *terms, const Region *region) {
    Term address = t_const(terms, ADDRESS_WIDTH, region->address);
    return region->growth == GROWS_DOWN ? t_sub(address, t_growth(terms, region)) : address;
}

static Term start_of(Terms *terms, const Region *region) {
    return t_add(t_displacement(terms, region), link_start(terms, region));
}

Term t_displacement(Terms *terms, const Region *region) {
    if (!region)
        return t_const(terms, ADDRESS_WIDTH, 0);
    Term known = g_hash_table_lookup(terms->memo, region);
    if (known)
        return known;
    g_autofree char *name = input_name(region);
    unsigned low = fixed_bits(region);
    Term variable = t_var(terms, name, ADDRESS_WIDTH - low, HINT_DISPLACEMENT);
    Term displacement = low ? t_concat(variable, t_const(terms, low, 0)) : variable;
    g_hash_table_insert(terms->memo, (void *)region, (void *)displacement);
    g_ptr_array_add(terms->regions, (void *)region);
    if (!t_is_const(variable))
        g_hash_table_insert(terms->region_of, (void *)variable, (void *)region);
    // Else a fold might be the first to ask for it, and its steps would not be recorded.
    if (terms->journal)
        t_growth(terms, region);
    return displacement;
}

const GPtrArray *terms_regions(const Terms *terms) {
    return terms->regions;
}

Term t_moved(Terms *terms, const Region *region, uint32_t address) {
    return t_offset(t_displacement(terms, region), address);
}

Term t_unmoved(Term address, const Region *region) {
    return region ? t_sub(address, t_displacement(address->owner, region)) : address;
}

// The displacement variable that `request->a` adds once, if it adds no other.
static Term find_variable(const FoldRequest *request) {
    Linear linear;
    linear_of(&linear, request->a);
    Term found = NULL;
    for (unsigned i = 0; i < linear.count && !linear.is_too_long; i++) {
        Addend addend = linear.addends[i];
        const Region *region = g_hash_table_lookup(linear.terms->region_of, addend.term);
        if (region && (found || addend.factor != region->alignment))
            return NULL;
        found = region ? addend.term : found;
    }
    return found;
}

const Region *symbolic_region(Term a) {
    if (a->width != ADDRESS_WIDTH || !(a->flags & HAS_DISPLACEMENT))
        return NULL;
    Journal *journal = journal_pause(a->owner);
    Term variable = fold_once((FoldRequest){find_variable, .a = a});
    journal_resume(a->owner, journal);
    return variable ? g_hash_table_lookup(a->owner->region_of, variable) : NULL;
}

bool as_displaced(Term a, Op *op, Term operands[2]) {
    if (a->width != ADDRESS_WIDTH || !(a->flags & HAS_DISPLACEMENT))
        return false;
    Linear linear;
    linear_of(&linear, a);
    for (unsigned i = 0; i < linear.count && !linear.is_too_long; i++) {
        const Region *region = variable_region(linear.addends[i].term);
        uint32_t factor = linear.addends[i].factor;
        if (!region || (factor != region->alignment && -factor != region->alignment))
            continue;
        *op = factor == region->alignment ? OP_ADD : OP_SUB;
        operands[1] = t_displacement(a->owner, region);
        operands[0] = (*op == OP_ADD ? t_sub : t_add)(a, operands[1]);
        return a != operands[1];
    }
    return false;
}

bool t_has_displacement(Term a) {
    return a->flags & HAS_DISPLACEMENT;
}

const Region *t_region(Term address) {
    Terms *terms = address->owner;
    if (!terms->inputs)
        return symbolic_region(address);
    uint32_t anchor = t_anchor(address);
    const Region *ending = NULL;
    for (guint i = 0; i < terms->regions->len; i++) {
        const Region *region = terms->regions->pdata[i];
        uint32_t offset = anchor - (uint32_t)t_displacement(terms, region)->value - region->address;
        uint32_t growth = region->growth ? t_growth(terms, region)->value : 0;
        offset += region->growth == GROWS_DOWN ? growth : 0;
        if (offset < region->size + growth)
            return region;
        ending = offset == region->size + growth ? region : ending;
    }
    return ending;
}

Term lies_within(Term address, Term length, const Region *region) {
    Term size = t_like(address, region->size), linked = t_unmoved(address, region);
    Term within = t_and(t_ule(length, size),
                        t_ule(t_offset(linked, -(int64_t)region->address), t_sub(size, length)));
    if (!region->growth || t_is_true(within))
        return within;
    size = size_of(address->owner, region);
    return t_and(t_ule(length, size),
                 t_ule(t_sub(linked, link_start(address->owner, region)), t_sub(size, length)));
}

static Term apart(Term a, Term a_length, Term b, Term b_length, unsigned depth) {
    Term no = t_bool(a->owner, false), condition = NULL, then = NULL, otherwise = NULL;
    if (!(a->flags & b->flags & HAS_DISPLACEMENT))
        return no;
    const Region *first = symbolic_region(a), *second = symbolic_region(b);
    if (first && second)
        return first == second || (first->may_be_null && second->may_be_null)
                   ? no
                   : t_and(lies_within(a, a_length, first), lies_within(b, b_length, second));
    if (first)
        return apart(b, b_length, a, a_length, depth); // NOLINT(*-suspicious-call-argument)
    if (!depth || !t_as_ite(a, &condition, &then, &otherwise))
        return no;
    return t_ite(condition, apart(then, a_length, b, b_length, depth - 1),
                 apart(otherwise, a_length, b, b_length, depth - 1));
}

Term t_apart(Term a, Term a_length, Term b, Term b_length) {
    Journal *journal = journal_pause(a->owner);
    Term result = apart(a, a_length, b, b_length, MAX_SELECT_DEPTH);
    journal_resume(a->owner, journal);
    if (journal && !t_is_false(result))
        journal_note(journal,
                     (TermNode){.op = OP_APART, .width = 1, OPERANDS(a, a_length, b, b_length)},
                     result);
    return result;
}

Term region_rounded(Term address, Term mask) {
    const Region *region = t_is_const(mask) ? symbolic_region(address) : NULL;
    if (!region || (uint32_t)~mask->value >= region->alignment)
        return NULL;
    return t_add(t_and(t_unmoved(address, region), mask), t_displacement(mask->owner, region));
}

// One past its end counts too.
static bool is_surely_within(Term address, const Region *region) {
    return t_is_true(lies_within(address, t_like(address, 0), region));
}

Term regions_equal(Term a, Term b) {
    const Region *first = symbolic_region(a), *second = symbolic_region(b);
    if (first && first == second)
        return t_eq(t_unmoved(a, first), t_unmoved(b, first));
    Term one = t_like(a, 1);
    bool differ = first && t_is(b, 0) ? !first->may_be_null && is_surely_within(a, first)
                                      : first && second && t_is_true(t_apart(a, one, b, one));
    if (differ)
        return t_bool(a->owner, false);
    if (t_is_const(b) || !first == !second)
        return NULL;
    // A pointer's distance from the region is then one term, whatever the offsets are.
    Term distance = first ? t_sub(b, a) : t_sub(a, b), offset = t_like(a, t_anchor(distance));
    return t_eq(t_sub(distance, offset), t_neg(offset));
}

Term regions_less(Term a, Term b) {
    const Region *region = symbolic_region(a);
    return region && region == symbolic_region(b) && is_surely_within(a, region) &&
                   is_surely_within(b, region)
               ? t_ult(t_unmoved(a, region), t_unmoved(b, region))
               : NULL;
}

// The rules compare only numbers that no fold takes for an address in a region.
static Term fits(Terms *terms, const Region *region) {
    int64_t lowest = !region->may_be_null;
    Term above = t_offset(start_of(terms, region), -lowest);
    return t_ule(above, t_sub(t_like(above, UINT32_MAX - lowest), size_of(terms, region)));
}

static Term are_disjoint(Terms *terms, const Region *a, const Region *b) {
    Term distance = t_sub(start_of(terms, b), start_of(terms, a));
    Term a_size = size_of(terms, a), b_size = size_of(terms, b);
    Term disjoint = t_or(t_ule(t_sub(distance, a_size), t_neg(t_add(a_size, b_size))),
                         t_or(t_is_zero(a_size), t_is_zero(b_size)));
    if (!a->may_be_null || !b->may_be_null)
        return disjoint;
    return t_or(disjoint, t_and(t_is_zero(start_of(terms, a)), t_is_zero(distance)));
}

bool t_illegal_regions(Terms *terms, const Inputs *inputs, GPtrArray *rules) {
    if (terms->inputs)
        return false;
    const GPtrArray *all = terms->regions;
    uint32_t *starts = ARENA_NEW(terms->arena, uint32_t, all->len);
    uint32_t *sizes = ARENA_NEW(terms->arena, uint32_t, all->len);
    guint before = rules->len;
    for (guint i = 0; i < all->len; i++) {
        const Region *a = all->pdata[i];
        uint32_t growth = a->growth ? t_evaluate(t_growth(terms, a), inputs) : 0;
        starts[i] =
            a->address + inputs_displacement(inputs, a) - (a->growth == GROWS_DOWN ? growth : 0);
        sizes[i] = a->size + growth;
        if ((!starts[i] && !a->may_be_null) || starts[i] > UINT32_MAX - sizes[i])
            terms_append(rules, fits(terms, a));
        for (guint k = 0; k < i && sizes[i]; k++) {
            const Region *b = all->pdata[k];
            bool are_null = a->may_be_null && b->may_be_null && !starts[i] && !starts[k];
            if (sizes[k] && !are_null &&
                (starts[i] - starts[k] < sizes[k] || starts[k] - starts[i] < sizes[i]))
                terms_append(rules, are_disjoint(terms, a, b));
        }
    }
    return rules->len > before;
}
