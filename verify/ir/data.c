// Checks a global in the object file against its definition in the IR: its room, its alignment and
// its bytes, wherever the sections are linked.
#include "verify/ir/run.h"
#include "verify/solver/certify/certify.h"

#include <gmp.h>

typedef struct Comparison {
    Run *run;
    const Section *section;
    uint32_t differs;    // the link address of the first difference, or 0
    const char *problem; // the first constant that has no model, or NULL
    bool has_folded;     // else only bytes were compared
} Comparison;

static Term memory_of(const Comparison *c) {
    return section_memory(c->run->terms, c->section);
}

static Term moved(const Comparison *c, uint32_t address) {
    return t_moved(c->run->terms, c->section->region, address);
}

// `expected` is NULL for zeros.
static void compare_bytes(Comparison *c, uint32_t address, const uint8_t *expected, uint32_t size) {
    const Section *section = c->section;
    const uint8_t *bytes = section->bytes ? section->bytes + (address - section->address) : NULL;
    for (uint32_t i = 0; (bytes || expected) && i < size && !c->differs; i++)
        if ((bytes ? bytes[i] : 0) != (expected ? expected[i] : 0))
            c->differs = address + i;
    // A relocation just before the first byte may reach into it.
    enum { LONGEST_FIELD = 4 };
    const Reference *first = NULL;
    unsigned count = image_references_in(c->run->program->image, address - (LONGEST_FIELD - 1),
                                         size + LONGEST_FIELD - 1, &first);
    for (const Reference *at = first; size && count-- && !c->differs; at++)
        if (at->target != at->base && at->place + (at->bytes ? at->bytes : LONGEST_FIELD) > address)
            c->differs = MAX(at->place, address);
}

// An integer or a float of any width, by way of its decimal digits.
static void compare_long_number(Comparison *c, uint32_t address, LLVMValueRef constant) {
    LLVMTargetDataRef layout = c->run->program->layout;
    LLVMTypeRef type = LLVMTypeOf(constant);
    unsigned width = LLVMSizeOfTypeInBits(layout, type), size = LLVMStoreSizeOfType(layout, type);
    char *text = LLVMPrintValueToString(
        LLVMConstBitCast(constant, LLVMIntTypeInContext(LLVMGetTypeContext(type), width)));
    mpz_t number;
    mpz_init(number);
    if (mpz_set_str(number, strchr(text, ' ') + 1, 10))
        c->problem = "an initialiser of this floating-point type";
    LLVMDisposeMessage(text);
    mpz_fdiv_r_2exp(number, number, width);
    g_autofree uint8_t *bytes = g_malloc0(size);
    mpz_export(bytes, NULL, -1, 1, 0, 0, number);
    mpz_clear(number);
    if (!c->problem)
        compare_bytes(c, address, bytes, size);
}

// At the link addresses, or with the regions moved a little.
static bool can_differ(Term a, Term b) {
    enum { TRIES = 16, MOST_STEPS = 1 << 12 };
    Terms *terms = t_owner(a);
    const GPtrArray *regions = terms_regions(terms);
    bool differ = false;
    for (unsigned attempt = 0; attempt < TRIES && !differ; attempt++) {
        g_autoptr(Inputs) inputs = inputs_new(0);
        for (guint i = 0; attempt && i < regions->len; i++) {
            const Region *region = regions->pdata[i];
            inputs_displace(inputs, region, bits_mix(attempt, i) % MOST_STEPS * region->alignment);
        }
        differ = t_evaluate(t_ne(a, b), inputs);
    }
    return differ;
}

// Loads count on zeros in the bits that pad a value to whole bytes.
static void compare_value(Comparison *c, uint32_t address, LLVMValueRef constant) {
    Value expected = constant_value(c->run, constant);
    g_autofree Term *actual = g_new(Term, expected.shape->count);
    Term is_padded = shape_load(expected.shape, memory_of(c), moved(c, address), 1, actual);
    c->has_folded = true;
    bool differs = !t_is_false(is_padded);
    for (unsigned i = 0; i < expected.shape->count; i++) {
        Term bits = expected.lanes[i].bits;
        if (t_is_true(expected.lanes[i].poison) || t_has_choice(bits) || bits == actual[i])
            continue;
        if (can_differ(bits, actual[i]))
            differs = true;
        else
            c->problem = "an initialiser's arithmetic on addresses";
    }
    c->differs = differs ? address : 0;
}

static void compare(Comparison *c, uint32_t address, LLVMValueRef constant);

static void compare_members(Comparison *c, uint32_t address, LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    for (unsigned i = 0; i < type_member_count(type) && !c->differs; i++) {
        uint64_t offset = 0;
        type_member(c->run->program->layout, type, i, &offset);
        compare(c, address + offset, LLVMGetAggregateElement(constant, i));
    }
}

static bool compare_lanes(Comparison *c, uint32_t address, LLVMValueRef constant) {
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind || LLVMIsAConstantExpr(constant))
        return false;
    uint64_t bits = LLVMSizeOfTypeInBits(c->run->program->layout, LLVMGetElementType(type));
    if (bits % 8)
        return false;
    for (unsigned i = 0; i < LLVMGetVectorSize(type) && !c->differs; i++)
        compare(c, address + i * bits / 8, LLVMGetAggregateElement(constant, i));
    return true;
}

static void compare(Comparison *c, uint32_t address, LLVMValueRef constant) {
    Program *program = c->run->program;
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (LLVMIsUndef(constant) || compare_lanes(c, address, constant))
        return;
    size_t length = 0;
    const char *problem = NULL;
    if (LLVMIsNull(constant)) {
        compare_bytes(c, address, NULL, LLVMStoreSizeOfType(program->layout, type));
    } else if (LLVMIsAConstantDataArray(constant) && LLVMIsConstantString(constant)) {
        const char *text = LLVMGetAsString(constant, &length);
        compare_bytes(c, address, (const uint8_t *)text, length);
    } else if (type_member_count(type)) {
        compare_members(c, address, constant);
    } else if (!(problem = program_shape(program, type)->problem) &&
               !(problem = constant_problem((Function *)c->run->function, constant))) {
        compare_value(c, address, constant);
    } else if (LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant)) {
        compare_long_number(c, address, constant);
    } else if (!c->problem) {
        c->problem = problem;
    }
}

// One in which only constants are computed.
static Run *constant_run(Terms *terms, const Function *function) {
    Arena *arena = terms_arena(terms);
    Behaviour *behaviour = ARENA_NEW(arena, Behaviour, 1);
    *behaviour = (Behaviour){.setting = {.terms = terms, .function = function}};
    Run run = {.terms = terms,
               .arena = arena,
               .program = function->program,
               .function = function,
               .setting = &behaviour->setting,
               .behaviour = behaviour};
    return arena_copy(arena, &run, sizeof run);
}

static const char *compare_initialiser(Function *function, const Object *global,
                                       const Symbol *symbol) {
    g_autoptr(Terms) terms = certificate_terms(function->certificate);
    Comparison comparison = {constant_run(terms, function), .section = symbol->section};
    compare(&comparison, symbol->address, LLVMGetInitializer(global->value));
    const char *name = value_name(global->value);
    if (comparison.problem && !function->problem)
        function->problem = arena_printf(function->arena, "%s, in the initialiser of @%s",
                                         comparison.problem, name);
    if (!comparison.differs) {
        if (comparison.has_folded)
            certificate_add(function->certificate, terms, "a global's bytes are its initialiser");
        return NULL;
    }
    return arena_printf(function->arena,
                        "the bytes of @%s differ from its initialiser at offset %u", name,
                        comparison.differs - symbol->address);
}

// Only constants may share their bytes, and only if the address of one does not matter.
static bool may_share(LLVMValueRef a, LLVMValueRef b) {
    return LLVMIsGlobalConstant(a) && LLVMIsGlobalConstant(b) &&
           (LLVMGetUnnamedAddress(a) != LLVMNoUnnamedAddr ||
            LLVMGetUnnamedAddress(b) != LLVMNoUnnamedAddr);
}

static LLVMValueRef find_overlapping(Program *program, const Object *global, const Symbol *own) {
    for (LLVMValueRef other = LLVMGetFirstGlobal(program->module); other && global->size;
         other = LLVMGetNextGlobal(other)) {
        const Symbol *symbol = program_definition(program, other);
        if (other == global->value || !symbol || symbol->section != own->section ||
            !is_defined_here(other) || may_share(other, global->value))
            continue;
        uint64_t size = LLVMABISizeOfType(program->layout, LLVMGlobalGetValueType(other));
        if (size && (symbol->address - own->address < global->size ||
                     own->address - symbol->address < size))
            return other;
    }
    return NULL;
}

static const char *check_room(Function *function, const Object *global, const Symbol *symbol) {
    Arena *arena = function->arena;
    const char *name = value_name(global->value);
    const Section *section = symbol->section;
    // Hand-written code may give no size.
    if (symbol->size && symbol->size < global->size)
        return arena_printf(arena, "@%s has %u bytes, and needs %u", name, symbol->size,
                            global->size);
    if (symbol_is_misaligned(symbol, global->alignment))
        return arena_printf(arena, "@%s is not aligned to %u", name, global->alignment);
    LLVMValueRef initialiser = LLVMGetInitializer(global->value);
    if (!section && !symbol->region && (LLVMIsNull(initialiser) || LLVMIsUndef(initialiser)))
        return NULL;
    if (!section || symbol->address - section->address + (uint64_t)global->size > section->size)
        return arena_printf(arena, "the object file does not hold the bytes of @%s", name);
    if (!global->is_constant && !section->writable)
        return arena_printf(arena, "@%s is in the read-only section %s", name, section->name);
    if (section->mergeable && !may_share(global->value, global->value))
        return arena_printf(arena, "@%s needs an address of its own, and %s is mergeable", name,
                            section->name);
    if (section->region && symbol->is_thread_local != !!LLVMIsThreadLocal(global->value))
        return arena_printf(arena, "@%s is %sthread-local in the object file", name,
                            symbol->is_thread_local ? "" : "not ");
    LLVMValueRef other = find_overlapping(function->program, global, symbol);
    return other ? arena_printf(arena, "@%s overlaps @%s", name, value_name(other)) : NULL;
}

const char *ir_check_alias(Function *function, LLVMValueRef alias) {
    LLVMValueRef aliasee = LLVMAliasGetAliasee(alias), base = alias_base(alias);
    const Symbol *symbol = program_definition(function->program, alias);
    const char *wrong = ir_check_symbol(function, alias);
    if (wrong || !symbol || !function->program->image->regions || !is_defined_here(alias))
        return wrong;
    const char *problem = base ? constant_problem(function, aliasee) : "an alias of a number";
    if (!problem) {
        g_autoptr(Terms) terms = certificate_terms(function->certificate);
        Run *run = constant_run(terms, function);
        Term offset = t_sub(constant_value(run, aliasee).lanes[0].bits,
                            constant_value(run, base).lanes[0].bits);
        const Symbol *own = program_definition(function->program, base);
        if (!t_is_const(offset))
            problem = "an alias's arithmetic on addresses";
        else if (symbol->region != own->region || symbol->address - own->address != t_value(offset))
            return arena_printf(function->arena, "@%s does not lie at offset %d of @%s",
                                value_name(alias), (int32_t)t_value(offset), value_name(base));
        certificate_add(function->certificate, terms, "an alias lies where the IR says");
    }
    function->problem = problem ? problem : function->problem;
    return NULL;
}

// A weak alias has a region of its own, though it may also be the variable that it points into.
static void refuse_other_names(Function *function, LLVMValueRef alias) {
    LLVMValueRef base = alias_base(alias);
    for (guint i = 0; function->value && LLVMIsAGlobalVariable(base) && i < function->globals->len;
         i++) {
        LLVMValueRef other = ((const Object *)function->globals->pdata[i])->value;
        if (other != alias && alias_base(other) == base)
            function->problem = "a weak alias together with another name of its variable";
    }
}

const char *ir_check_global(Function *function, const Object *global) {
    LLVMValueRef value = global->value;
    if (global->is_block)
        return NULL;
    const Symbol *symbol = program_definition(function->program, value);
    if (LLVMIsAGlobalAlias(value))
        refuse_other_names(function, value);
    if (!is_defined_here(value) || !LLVMIsAGlobalVariable(value))
        return ir_check_symbol(function, value);
    const char *wrong = check_room(function, global, symbol);
    wrong = wrong ? wrong : ir_check_symbol(function, value);
    if (wrong || !symbol->section)
        return wrong;
    const char *unlinked =
        image_unlinked_in(function->program->image, symbol->address, global->size);
    if (!unlinked)
        return compare_initialiser(function, global, symbol);
    function->problem = unlinked;
    return NULL;
}
