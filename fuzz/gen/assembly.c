// Inline assembly that keeps to its constraints, and uses what they allow.
#include "fuzz/gen/gen.h"

enum { MAX_ARGUMENTS = 4, MAX_RESULTS = 2, MAX_CLOBBERS = 3 };

// A type is `w` for a word, `h` and `b` for its parts, `d` for a pair, `i` for a small constant,
// `p` for a word's address, and `m` for a word in memory.
static const struct Template {
    const char *results, *arguments, *constraints, *text;
    bool has_effect;
} TEMPLATES[] = {
    {"w", "ww", "=r,r,r", "$0 = sub($1,$2)", false},
    {"d", "dd", "=r,r,r", "$0 = sub($1,$2)", false},
    {"b", "hb", "=r,r,r", "$0 = and($1,$2)", false},
    {"w", "ww", "=r,0,r", "$0 += mpyi($2,$2)", false},
    {"d", "dw", "=r,0,r", "$0 += mpy($2,$2)", false},
    {"w", "ww", "=&r,r,r", "$0 = asl($1,#3)\n$0 = sub($0,$2)", false},
    {"w", "www", "=&r,0,r,r", "$0 = xor($0,$2)\n$0 = sub($0,$3)", false},
    {"ww", "ww", "=&r,=r,r,r", "$0 = add($2,$3)\n$1 = sub($2,$3)", false},
    {"ww", "ww", "=r,=r,r,r", "{ $0 = and($2,$3); $1 = or($2,$3) }", false},
    {"wd", "wd", "=r,=r,0,1", "{ $0 = add($0,#1); $1 = neg($1) }", false},
    {"w", "d", "=r,r", "$0 = sub(${1:H},${1:L})", false},
    {"w", "wi", "=r,r,i", "$0 = add($1,#$2)", false},
    {"w", "ww", "={r7},{r20},r", "$0 = sub($1,$2)", false},
    {"w", "ww", "={r0},{r1},{r0}", "r0 = sub(r1,r0)", false},
    {"w", "w", "=r,a", "$0 = $1", false},
    {"w", "m", "=r,*m", "$0 = memw($1)", false},
    {"", "mw", "=*m,r", "memw($0) = $1", false},
    {"w", "mm", "=&r,=*m,*m", "$0 = memw($2)\n$0 = add($0,#1)\nmemw($1) = $0", false},
    {"w", "p", "=r,r,~{memory}", "$0 = memw($1)", true},
    {"", "pw", "r,r,~{memory}", "memw($0) = $1", true},
    {"w", "w", "=r,0", "", false},
    {"", "w", "r", "", true},
    {"", "", "~{memory}", "", true},
    {"", "", "", "nop", true},
    // The model cannot run these.
    {"w", "", "=r", "$0 = usr", true},
    {"w", "w", "=&r,r,~{p3}", "$0 = $1\n1: $0 = lsr($0,#1)\np3 = tstbit($0,#0)\nif (p3) jump 1b",
     false},
    {"w", "ww", "={r0},{r6},{r0},~{memory}", "trap0(#1)", true},
};

// None is one that a template names. LLVM ignores a pair that is spelled as clang does it.
static const struct Clobber {
    const char *name, *text;
} CLOBBERS[] = {
    {"r2", "r2 = #0"},   {"r3", "r3 = #1"},     {"r4", "r4 = #-1"},   {"r16", "r16 = #0"},
    {"r17", "r17 = #1"}, {"r27", "r27 = #-1"},  {"r28", "r28 = #0"},  {"r31", "r31 = #0"},
    {"p0", "p0 = r29"},  {"p1", "p1 = r29"},    {"lc0", "lc0 = r29"}, {"sa0", "sa0 = r29"},
    {"m0", "m0 = r29"},  {"d9", "r19:18 = #0"}, {"memory", ""},
};

static LLVMTypeRef type_of(Gen *gen, char letter) {
    return strchr("pm", letter) ? gen->pointer
                                : LLVMIntTypeInContext(gen->context, letter == 'd'   ? 64
                                                                     : letter == 'h' ? 16
                                                                     : letter == 'b' ? 8
                                                                                     : 32);
}

static LLVMValueRef argument(Gen *gen, char letter, LLVMValueRef x) {
    LLVMTypeRef type = type_of(gen, letter);
    if (type == gen->pointer)
        return gen_address(gen, sizeof(uint32_t), sizeof(uint32_t), true);
    if (letter == 'i')
        return gen_splat(type, (int)random_below(gen->random, 256) - 128);
    return LLVMTypeOf(x) == type && gen_chance(gen, 50) ? x : gen_operand(gen, type);
}

static void add_clobbers(Gen *gen, GString *constraints, GString *text) {
    unsigned first = random_below(gen->random, G_N_ELEMENTS(CLOBBERS));
    for (unsigned n = gen_chance(gen, 50) ? random_between(gen->random, 1, MAX_CLOBBERS) : 0; n > 0;
         n--) {
        const struct Clobber *clobber = &CLOBBERS[(first + n) % G_N_ELEMENTS(CLOBBERS)];
        g_string_append_printf(constraints, "%s~{%s}", constraints->len ? "," : "", clobber->name);
        if (*clobber->text && gen_chance(gen, 70))
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", clobber->text);
    }
}

static bool jump(Gen *gen, LLVMValueRef x) {
    static const char TEXT[] = "p2 = cmp.gt($0,#0)\nif (p2) jump ${1:l}";
    LLVMValueRef subject = argument(gen, 'w', x);
    g_autoptr(GString) constraints = g_string_new("r,!i,~{p2}");
    g_autoptr(GString) unused = g_string_new(NULL);
    add_clobbers(gen, constraints, unused);
    LLVMTypeRef type = LLVMFunctionType(gen->nothing, &gen->i32, 1, false);
    LLVMValueRef code =
        LLVMGetInlineAsm(type, TEXT, strlen(TEXT), constraints->str, constraints->len, true, false,
                         LLVMInlineAsmDialectATT, false);
    LLVMBasicBlockRef detour = gen_block(gen, "detour"), rest = gen_block(gen, "rest");
    LLVMBuildCallBr(gen->builder, type, code, rest, &detour, 1, &subject, 1, NULL, 0, "");
    gen_enter(gen, detour);
    gen_observe(gen, x);
    LLVMBuildBr(gen->builder, rest);
    gen_enter(gen, rest);
    return true;
}

bool emit_assembly(Gen *gen, LLVMValueRef x) {
    if (gen_can_nest(gen) && gen_varies(gen, FEATURE_BRANCHES, 15))
        return jump(gen, x);
    const struct Template *row = &RANDOM_PICK(gen->random, TEMPLATES);
    LLVMTypeRef results[MAX_RESULTS], types[MAX_ARGUMENTS];
    LLVMValueRef arguments[MAX_ARGUMENTS];
    unsigned result_count = strlen(row->results), count = strlen(row->arguments);
    for (unsigned i = 0; i < result_count; i++)
        results[i] = type_of(gen, row->results[i]);
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = argument(gen, row->arguments[i], x);
        types[i] = LLVMTypeOf(arguments[i]);
    }
    g_autoptr(GString) constraints = g_string_new(row->constraints);
    g_autoptr(GString) text = g_string_new(row->text);
    add_clobbers(gen, constraints, text);
    LLVMTypeRef result = result_count > 1
                             ? LLVMStructTypeInContext(gen->context, results, result_count, false)
                         : result_count ? results[0]
                                        : gen->nothing;
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    LLVMValueRef code = LLVMGetInlineAsm(type, text->str, text->len, constraints->str,
                                         constraints->len, row->has_effect || gen_chance(gen, 30),
                                         false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef call = LLVMBuildCall2(gen->builder, type, code, arguments, count, "");
    for (unsigned i = 0; i < count; i++)
        if (row->arguments[i] == 'm')
            LLVMAddCallSiteAttribute(call, i + 1, gen_type_attribute(gen, "elementtype", gen->i32));
    for (unsigned i = 0; i < result_count; i++)
        gen_define(gen, result_count > 1 ? LLVMBuildExtractValue(gen->builder, call, i, "") : call);
    return true;
}
