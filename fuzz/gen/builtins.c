// The llvm.hexagon intrinsics that every CPU has.
#include "backend/llvm/edit.h"
#include "fuzz/gen/gen.h"
#include "verify/hexagon/inline/prototype.h"
#include "verify/hexagon/syntax.h"

enum { MAX_ATTEMPTS = 16, MAX_STEPS = 3, BUFFER_BYTES = 64 };

static LLVMValueRef call(Gen *gen, const char *name, LLVMValueRef *arguments) {
    g_autofree char *full = g_strconcat("hexagon.", name, NULL);
    return gen_intrinsic(gen, full, TYPES(NULL), arguments);
}

static LLVMValueRef immediate(Gen *gen, const HexForm *form, unsigned operand) {
    for (unsigned attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        int32_t value =
            gen_chance(gen, 50)
                ? (int32_t)LLVMConstIntGetSExtValue(generate_constant(gen->random, gen->i32))
                : (int32_t)random_below(gen->random, 2U << attempt % 8);
        // LLVM selects no unsigned one from 2^31 up, and each intrinsic would be a new crash.
        bool is_unsigned = g_ascii_tolower(form->operands[operand].name[0]) == 'u';
        if (hex_immediate_fits(form, operand, value) && !(is_unsigned && value < 0))
            return gen_splat(gen->i32, value);
    }
    return gen_splat(gen->i32, 0);
}

static bool compute(Gen *gen, LLVMValueRef x) {
    const Prototype *prototype = prototype_at(random_below(gen->random, prototype_count()));
    g_autofree char *name = g_strconcat("llvm.hexagon.", prototype->name, NULL);
    const HexForm *form = hex_form(prototype->syntax);
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    if (!id || !form || prototype->is_optional || prototype->name[0] == 'Y' ||
        strstr(prototype->syntax, "mem") ||
        (prototype->name[0] == 'F' && !gen_has(gen, FEATURE_FLOATS)))
        return false;
    LLVMTypeRef types[MAX_HEX_OPERANDS];
    LLVMGetParamTypes(LLVMIntrinsicGetType(gen->context, id, NULL, 0), types);
    LLVMValueRef arguments[MAX_HEX_OPERANDS + 1] = {0};
    g_auto(GStrv) operands = g_strsplit(prototype->arguments, " ", 0);
    for (unsigned i = 0; operands[i]; i++) {
        int operand = hex_operand_index(form, operands[i]);
        if (form->operands[operand].immediate)
            arguments[i] = immediate(gen, form, operand);
        else if (x && LLVMTypeOf(x) == types[i] && gen_chance(gen, 70))
            arguments[i] = g_steal_pointer(&x);
        else
            arguments[i] = gen_operand(gen, types[i]);
    }
    LLVMValueRef result = call(gen, prototype->name, arguments);
    bool has_two = LLVMGetTypeKind(LLVMTypeOf(result)) == LLVMStructTypeKind;
    for (unsigned i = 0; i <= has_two; i++)
        gen_define(gen, has_two ? LLVMBuildExtractValue(gen->builder, result, i, "") : result);
    return true;
}

static const struct Element {
    const char *name, *old_name;
    unsigned bytes;
    bool stores;
} ELEMENTS[] = {
    {"L2.loadrb", "ldb", 1, false},   {"L2.loadrub", "ldub", 1, false},
    {"L2.loadrh", "ldh", 2, false},   {"L2.loadruh", "lduh", 2, false},
    {"L2.loadri", "ldw", 4, false},   {"L2.loadrd", "ldd", 8, false},
    {"S2.storerb", "stb", 1, true},   {"S2.storerh", "sth", 2, true},
    {"S2.storerf", "sthhi", 2, true}, {"S2.storeri", "stw", 4, true},
    {"S2.storerd", "std", 8, true},
};

static LLVMValueRef element_value(Gen *gen, const struct Element *element) {
    return gen_operand(gen, element->bytes == sizeof(uint64_t) ? gen->i64 : gen->i32);
}

// Gives the next address.
static LLVMValueRef access_buffer(Gen *gen, const struct Element *element, const char *mode,
                                  LLVMValueRef *arguments) {
    g_autofree char *name = g_strconcat(element->name, mode, NULL);
    LLVMValueRef result = call(gen, name, arguments);
    if (element->stores)
        return result;
    gen_define(gen, LLVMBuildExtractValue(gen->builder, result, 0, ""));
    return LLVMBuildExtractValue(gen->builder, result, 1, "");
}

// A modifier holds the buffer's length, then a step in elements, and the log of its alignment.
static LLVMValueRef circular_step(Gen *gen, const struct Element *element, LLVMValueRef start,
                                  LLVMValueRef at, unsigned length, bool is_aligned) {
    enum { STEP_AT = 17, HIGH_STEP_AT = 28, ALIGNED_TO_64 = 4 << 24 };
    int step = (int)random_between(gen->random, 0, 4) - 2;
    LLVMValueRef bytes = gen_splat(gen->i32, (int64_t)step * element->bytes);
    LLVMValueRef value = element->stores ? element_value(gen, element) : NULL;
    if (is_aligned && gen_chance(gen, 60)) {
        g_autofree char *name = g_strconcat("circ.", element->old_name, NULL);
        value = value ? value : gen_address(gen, element->bytes, element->bytes, true);
        LLVMValueRef next =
            call(gen, name, VALUES(at, value, gen_splat(gen->i32, ALIGNED_TO_64 | length), bytes));
        if (!element->stores)
            gen_define(gen, gen_load_at(gen, LLVMIntTypeInContext(gen->context, 8 * element->bytes),
                                        value, element->bytes));
        return next;
    }
    LLVMValueRef fourth = value ? value : start, fifth = value ? start : NULL;
    if (gen_chance(gen, 50))
        return access_buffer(gen, element, ".pci",
                             VALUES(at, bytes, gen_splat(gen->i32, length), fourth, fifth));
    uint32_t modifier = length | (step & 0x7f) << STEP_AT | (step < 0 ? 0xfU << HIGH_STEP_AT : 0);
    return access_buffer(gen, element, ".pcr",
                         VALUES(at, gen_splat(gen->i32, (int32_t)modifier), fourth, fifth));
}

static bool circular(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    const struct Element *element = &RANDOM_PICK(gen->random, ELEMENTS);
    bool is_aligned = gen_chance(gen, 30);
    unsigned length = 8 * random_between(gen->random, 3, BUFFER_BYTES / 8);
    LLVMValueRef start = gen_region(gen, length, is_aligned ? BUFFER_BYTES : 8, true).base;
    LLVMValueRef at =
        gen_offset(gen, start, element->bytes * random_below(gen->random, length / element->bytes));
    for (unsigned n = random_between(gen->random, 1, MAX_STEPS); n > 0; n--)
        at = circular_step(gen, element, start, at, length, is_aligned);
    return true;
}

// The low half of the address counts backwards, so the buffer starts at a multiple of 64 KiB.
static bool bit_reversed(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    enum { ALIGNMENT = 1 << 16 };
    LLVMValueRef at = gen_global(gen, "buffer", BUFFER_BYTES, ALIGNMENT);
    LLVMValueRef step = gen_splat(gen->i32, ALIGNMENT / BUFFER_BYTES);
    for (unsigned n = random_between(gen->random, 1, MAX_STEPS); n > 0; n--) {
        const struct Element *element = &RANDOM_PICK(gen->random, ELEMENTS);
        at = access_buffer(gen, element, ".pbr",
                           element->stores ? VALUES(at, element_value(gen, element), step)
                                           : VALUES(at, step));
    }
    return true;
}

static bool locked(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    // The validator takes a locked access for an intrinsic's or for an atomic's, and not for both.
    if (gen_has(gen, FEATURE_ATOMICS))
        return false;
    bool is_long = gen_chance(gen, 30);
    LLVMValueRef address = gen_address(gen, is_long ? 8 : 4, is_long ? 8 : 4, true);
    LLVMValueRef old = gen_define(
        gen, call(gen, is_long ? "L4.loadd.locked" : "L2.loadw.locked", VALUES(address)));
    LLVMValueRef updated = gen_binary(gen, "add", old, gen_operand(gen, LLVMTypeOf(old)));
    gen_define(gen, call(gen, is_long ? "S4.stored.locked" : "S2.storew.locked",
                         VALUES(address, updated)));
    return true;
}

static bool cache(Gen *gen, G_GNUC_UNUSED LLVMValueRef x) {
    enum { LINE_BYTES = 32 };
    static const char *const NAMES[] = {"Y2.dccleana", "Y2.dccleaninva", "Y2.dcinva", "Y2.dcfetch",
                                        "Y2.dczeroa",  "Y4.l2fetch",     "Y5.l2fetch"};
    const char *name = RANDOM_PICK(gen->random, NAMES);
    LLVMValueRef address = gen_address(gen, LINE_BYTES, LINE_BYTES, true);
    LLVMValueRef extent =
        name[1] == '2' ? NULL : gen_operand(gen, name[1] == '4' ? gen->i32 : gen->i64);
    call(gen, name, VALUES(address, extent));
    return true;
}

bool emit_builtin(Gen *gen, LLVMValueRef x) {
    static Emitter *const IN_MEMORY[] = {circular, circular, circular, bit_reversed, locked, cache};
    return (gen_varies(gen, FEATURE_MEMORY, 50) ? RANDOM_PICK(gen->random, IN_MEMORY)
                                                : compute)(gen, x);
}
