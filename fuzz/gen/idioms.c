// Runs of a few integer operations that a selector may match as one instruction.
#include "fuzz/gen/gen.h"

// In postfix. Operands:
//   x y z  values            c  a constant          k  a constant amount    n  any amount
//   w      the width less 1  h  half the width      t  from -2 to 2         or a number
// Operators, beside instructions and intrinsics of two operands by name:
//   low     extend a narrower part     wide    extend to twice the width
//   ext     extend a condition         narrow  cut back to the width of x
//   cmp     any compare; or ult, eq, slt
//   op      any of add, sub, and, or, xor
//   shift   any of shl, lshr, ashr     select  a condition, then both arms
// An extension is signed or not at random, unless an s or z in front says which.
static const char *const IDIOMS[] = {
    // Shift and accumulate, multiply and accumulate, compound logic
    "x y k shift op",
    "x y n shift op",
    "c x k shift op",
    "x y op z op",
    "x y op c op",
    "x y z mul add",
    "x y z mul sub",
    "x y c mul add",
    "c x y mul add",
    "x y -1 xor op",
    "x y z -1 xor op op",
    // What folds away, and its near misses
    "x t op",
    "x t op y t op op",
    "x t op x t mul op",
    "x c op c op",
    "x y op x op",
    "x low c op",
    "x low low",
    "x k shift k shift",
    "x k shift c op",
    "x low c cmp ext",
    "x t cmp ext t op",
    // Fields and bits
    "x k lshr 1 k shl -1 add and",
    "x k shl k shift",
    "x 1 n shl op",
    "x 1 n shl -1 xor and",
    "x 1 n shl and 0 eq zext",
    "x c and 0 eq y z select",
    "x y and y eq zext",
    "x c and y c and or",
    "x -1 k shl and y -1 k lshr and or",
    "x x -1 add and",
    "x 0 x sub and",
    // Halves and pairs
    "x k shl y low or",
    "x h shl y low or",
    "x y low op",
    "x low y low op",
    "x low y low mul",
    "x h shift y h shift op",
    "x h ashr y low mul",
    "x h ashr y h ashr mul z add",
    "x h shl y h lshr or",
    "x y op low",
    "x k shl x k lshr or",
    "x 1 shl y w lshr or",
    // Wide products and averages
    "x wide y wide mul w wide 1 wide add lshr narrow",
    "x wide y wide mul k zwide shift narrow",
    "x wide y wide mul z wide add narrow",
    "x wide y wide add 1 zwide lshr narrow",
    "x wide y wide add 1 zwide add 1 zwide lshr narrow",
    "x k ashr 1 add 1 ashr",
    // Conditions as numbers, carries, absolute values, clamps
    "x y cmp ext z op",
    "x y cmp x z op x select",
    "x y cmp z c cmp op ext",
    "x y cmp c c select",
    "x y add x ult zext z add",
    "x y ult sext z add",
    "x 0 slt 0 x sub x select",
    "x w ashr x xor x w ashr sub",
    "x y smax x y smin sub",
    "x y umax x y umin sub",
    "x c smax c smin",
    "x 0 smax 1 k shl -1 add smin",
    "x low x eq zext",
    "x c add c ult zext",
};

enum { MAX_DEPTH = 8, VALUE_NAMES = 3 };

typedef struct Machine {
    Gen *gen;
    LLVMTypeRef type;
    LLVMValueRef named[VALUE_NAMES];
    LLVMValueRef stack[MAX_DEPTH];
    unsigned depth;
    bool is_signed; // one choice serves a whole idiom
} Machine;

static LLVMValueRef pop(Machine *machine) {
    g_assert(machine->depth);
    return machine->stack[--machine->depth];
}

static LLVMValueRef operand(Machine *machine, const char *word) {
    Gen *gen = machine->gen;
    LLVMTypeRef type = machine->type;
    if (g_ascii_isdigit(word[word[0] == '-']))
        return gen_splat(type, g_ascii_strtoll(word, NULL, 10));
    if (word[1])
        return NULL;
    if (word[0] >= 'x') {
        LLVMValueRef *named = &machine->named[word[0] - 'x'];
        return *named = *named ? *named : gen_value(gen, type);
    }
    return word[0] == 'c'   ? generate_constant(gen->random, type)
           : word[0] == 't' ? gen_splat(type, (int64_t)random_below(gen->random, 5) - 2)
           : word[0] == 'k' ? gen_shift_constant(gen, type)
           : word[0] == 'n' ? gen_shift_amount(gen, type)
           : word[0] == 'w' ? gen_splat(type, type_width(type) - 1)
                            : gen_splat(type, type_width(type) / 2);
}

static LLVMValueRef conversion(Machine *machine, const char *word) {
    LLVMBuilderRef builder = machine->gen->builder;
    LLVMTypeRef type = machine->type;
    unsigned width = type_width(type);
    bool is_signed = word[0] == 's' || (word[0] != 'z' && machine->is_signed);
    if (g_str_has_suffix(word, "wide"))
        return LLVMBuildIntCast2(builder, pop(machine), type_integer_like(type, 2 * width),
                                 is_signed, "");
    if (g_str_equal(word, "low")) {
        LLVMTypeRef part = type_integer_like(type, width / (gen_chance(machine->gen, 75) ? 2 : 4));
        return LLVMBuildIntCast2(builder, LLVMBuildTrunc(builder, pop(machine), part, ""), type,
                                 is_signed, "");
    }
    if (g_str_has_suffix(word, "ext") || g_str_equal(word, "narrow"))
        return LLVMBuildIntCast2(builder, pop(machine), type, is_signed, "");
    return NULL;
}

static LLVMValueRef operation(Machine *machine, const char *word) {
    static const char *const OPS[] = {"add", "sub", "and", "or", "xor"};
    static const char *const SHIFTS[] = {"shl", "lshr", "ashr"};
    static const struct {
        const char *name;
        LLVMIntPredicate predicate;
    } PREDICATES[] = {{"eq", LLVMIntEQ}, {"ult", LLVMIntULT}, {"slt", LLVMIntSLT}};
    Gen *gen = machine->gen;
    LLVMValueRef b = pop(machine), a = pop(machine);
    if (g_str_equal(word, "select"))
        return LLVMBuildSelect(gen->builder, pop(machine), a, b, "");
    if (g_str_equal(word, "cmp"))
        return gen_compare(gen, a, b);
    for (size_t i = 0; i < G_N_ELEMENTS(PREDICATES); i++)
        if (g_str_equal(word, PREDICATES[i].name))
            return LLVMBuildICmp(gen->builder, PREDICATES[i].predicate, a, b, "");
    if (g_str_equal(word, "op"))
        word = RANDOM_PICK(gen->random, OPS);
    else if (g_str_equal(word, "shift"))
        word = RANDOM_PICK(gen->random, SHIFTS);
    return gen_binary(gen, word, a, b);
}

bool emit_idiom(Gen *gen, LLVMValueRef x) {
    Machine machine = {.gen = gen, .type = LLVMTypeOf(x), .named = {x}};
    if (!type_is_integer(machine.type) || type_width(machine.type) < 8 ||
        type_width(machine.type) > 64)
        return false;
    machine.is_signed = gen_chance(gen, 50);
    g_auto(GStrv) words = g_strsplit(RANDOM_PICK(gen->random, IDIOMS), " ", -1);
    for (char **word = words; *word; word++) {
        LLVMValueRef value = operand(&machine, *word);
        value = value ? value : conversion(&machine, *word);
        value = value ? value : operation(&machine, *word);
        g_assert(machine.depth < MAX_DEPTH);
        machine.stack[machine.depth++] = value;
    }
    gen_define(gen, pop(&machine));
    return true;
}
