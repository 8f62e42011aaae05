// Mutates rules that are proved. No mutant may be proved unless it is known to be equivalent.
#include "verify/prove/prove.h"

#include <glib/gstdio.h>

static const struct Original {
    const char *name, *source, *result;
} ORIGINALS[] = {
    {"Add", "(add i32:$a, i32:$b)", "(ADD $a, $b)"},
    {"Sub", "(sub i32:$a, i32:$b)", "(SUB $a, $b)"},
    {"Mulhs", "(mulhs i32:$a, i32:$b)", "(MPYH $a, $b)"},
    {"Umax", "(umax i32:$a, i32:$b)", "(MAXU $a, $b)"},
    {"Sra", "(sra i32:$a, i32:$b)", "(ASR $a, $b)"},
    {"Carries", "(or i32:$a, i32:$b)", "(ADD (XOR $a, $b), (AND $a, $b))"},
    {"Srl", "(srl i32:$a, u5:$k)", "(LSRI $a, imm:$k)"},
    {"Scaled", "(add i32:$a, (shl i32:$b, u3:$k))", "(ADDASL $a, $b, imm:$k)"},
    {"Power", "(mul i32:$a, pow2:$k)", "(ASLI $a, (Log2 $k))"},
    {"Minus", "(sub i32:$a, any:$k)", "(ADDI $a, (Negated $k))"},
    {"Less", "(i1 (setult i32:$a, i32:$b))", "(GTU $b, $a)"},
    {"Pick", "(select (i1 (setolt f32:$a, f32:$b)), f32:$x, f32:$y)", "(MUX (FGT $b, $a), $x, $y)"},
    {"Widen", "(i64 (sext i32:$a))", "(Pair (ASRI $a, 31), $a)"},
    {"Funnel", "(fshl i32:$a, i32:$b, (and i32:$x, 31))",
     "(High (ASLP (Pair $a, $b), (LSRI (ASLI $x, 27), 27)))"},
    {"Sextload", "(i32 (sextloadi16 (add i32:$a, by2:$k)))", "(LDH $a, imm:$k)"},
    {"Extload", "(i32 (extloadi16 i32:$a))", "(LDH $a, 0)"},
    {"Store", "(store i32:$b, (add i32:$a, by4:$k))", "(STW $a, imm:$k, $b)"},
    {"Vsub", "(sub Words:$a, Words:$b)", "(VSUBW $a, $b)"},
    {"Vsra", "(vasr Words:$a, 5)", "(VASRW $a, (TFRSI 5))"},
    {"Vwiden", "(HalfPair (sext Bytes:$a))", "(VUNPACKB $a)"},
    {"Vnarrow", "(Bytes (trunc HalfPair:$a))", "(VPACKE (VHigh $a), (VLow $a))"},
    {"Vconcat", "(HalfPair (concat_vectors Halves:$a, Halves:$b))", "(VPair $b, $a)"},
    {"Vless", "(WordMask (setgt Words:$a, Words:$b))", "(VGTW $a, $b)"},
    {"Vpick", "(vselect WordMask:$mask, Words:$a, Words:$b)", "(VMUX $mask, $a, $b)"},
    {"Vsplat", "(Halves (splat_vector i32:$a))", "(PS_vsplatrh $a)"},
    {"Vload", "(Words (alignedload (add i32:$a, vectors4:$k)))", "(VLD $a, imm:$k)"},
    {"Vloadu", "(Bytes (load i32:$a))", "(VLDU $a, 0)"},
    {"Vstore", "(alignedstore Halves:$b, (add i32:$a, vectors4:$k))", "(VST $a, imm:$k, $b)"},
};

// Each word may become any other of its group: opcodes, nodes, predicates and numbers.
static const char *const GROUPS[] = {
    "ADD SUB AND OR XOR MAX MAXU MPY MPYH MPYUH ASL ASR LSR",
    "ADDI ASLI ASRI LSRI",
    "GT GTU",
    "FGT FGE",
    "LDH LDUH LDW",
    "STH STW",
    "High Low",
    "Log2 Negated",
    "setult setule setlt setolt",
    "sextloadi16 zextloadi16 sextloadi8",
    "27 26",
    "31 30",
    "VADDH VADDW VSUBW",
    "VASRW VLSRW",
    "VUNPACKB VUNPACKUB VSXTB",
    "VPACKE VPACKO VSHUFFE",
    "VHigh VLow",
    "VGTH VGTW VGTUW",
    "PS_vsplatrh PS_vsplatrw",
};

// A predicate only widens, and a load only asks for more alignment.
static const char *const WIDER[][2] = {{"u3", "u4"},
                                       {"u5", "u6"},
                                       {"by4", "by2"},
                                       {"by2", "any"},
                                       {"pow2", "pow2_or_zero"},
                                       {"vectors4", "vectors5"},
                                       {"vectors4", "by4"},
                                       {"alignedload", "load"},
                                       {"alignedstore", "store"},
                                       {"VLDU", "VLD"}};

static const char *const EQUIVALENT[] = {
    "Add_swap0",
    "Mulhs_swap0",
    "Umax_swap0",
    "Carries_swap0",
    "Carries_swap1", // they commute
    "Carries_ADD0_OR",
    "Carries_ADD0_XOR",   // the two parts share no bit
    "Extload_LDH0_LDUH",  // the high bits are free
    "Pick_setolt0_setlt", // on floats, setlt may answer either way for a NaN
    NULL};

static void add_rule(GString *file, const char *name, const char *text) {
    g_string_append_printf(file, "def %s : Pat<%s>;\n", name, text);
}

static void replace_word(GString *file, const char *name, const char *text, const char *from,
                         const char *to) {
    g_autofree char *pattern = g_strdup_printf("\\b%s\\b", from);
    g_autoptr(GRegex) word = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(word, text, 0, &match);
    for (int n = 0, start, end; g_match_info_matches(match); n++, g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *label = g_strdup_printf("%s_%s%d_%s", name, from, n, to);
        g_autofree char *mutant = g_strdup_printf("%.*s%s%s", start, text, to, text + end);
        add_rule(file, label, mutant);
    }
}

// Swaps each two register operands of the result that stand side by side.
static void swap_operands(GString *file, const char *name, const char *text, size_t result_at) {
    unsigned n = 0;
    for (const char *at = text + result_at; (at = strstr(at, ", $")); at++) {
        if (at[-2] != '$' || at[-3] == ':')
            continue;
        g_autofree char *label = g_strdup_printf("%s_swap%u", name, n++);
        g_autofree char *mutant = g_strdup(text);
        mutant[at - 1 - text] = at[3];
        mutant[at + 3 - text] = at[-1];
        add_rule(file, label, mutant);
    }
}

static void add_mutants(GString *file, const struct Original *original) {
    g_autofree char *text = g_strconcat(original->source, ", ", original->result, NULL);
    add_rule(file, original->name, text);
    swap_operands(file, original->name, text, strlen(original->source));
    for (size_t i = 0; i < G_N_ELEMENTS(WIDER); i++)
        replace_word(file, original->name, text, WIDER[i][0], WIDER[i][1]);
    for (size_t i = 0; i < G_N_ELEMENTS(GROUPS); i++) {
        g_auto(GStrv) words = g_strsplit(GROUPS[i], " ", -1);
        for (char **from = words; *from; from++)
            for (char **to = words; *to; to++)
                if (from != to)
                    replace_word(file, original->name, text, *from, *to);
    }
}

static void check(void *counts, Result *result) {
    const char *name = result->name;
    bool is_right = !strchr(name, '_') || g_strv_contains(EQUIVALENT, name);
    Verdict verdict = result->verdict;
    ((unsigned *)counts)[verdict]++;
    // The DAG has no ordered comparison of integers.
    Verdict expected = g_str_equal(name, "Less_setult0_setolt") ? VERDICT_VACUOUS
                       : is_right                               ? VERDICT_PROVED
                                                                : VERDICT_REFUTED;
    if (verdict != expected)
        g_test_fail_printf("%s is %s: %s", name, verdict_name(verdict), result->rule);
}

static void test_mutants(void) {
    g_autoptr(GString) file = g_string_new("include \"hvx.td\"\n");
    for (size_t i = 0; i < G_N_ELEMENTS(ORIGINALS); i++)
        add_mutants(file, &ORIGINALS[i]);
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("mutants-XXXXXX.td", &path, NULL), NULL);
    g_assert_true(g_file_set_contents(path, file->str, -1, NULL));

    unsigned counts[VERDICT_COUNT] = {0};
    g_autoptr(GError) error = NULL;
    ProveJob job = {.paths = (char *[]){path, NULL},
                    .include_folders = (char *[]){TESTS_DIR "/lit/prove/Inputs", NULL},
                    .timeout_seconds = 60,
                    .no_cache = true,
                    .context = counts,
                    .report = check};
    prove_files(&job, &error);
    g_remove(path);
    g_assert_no_error(error);
    g_test_message("%u proved, %u refuted", counts[VERDICT_PROVED], counts[VERDICT_REFUTED]);
    g_assert_cmpuint(counts[VERDICT_REFUTED], >, 100);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rules/mutants", test_mutants);
    return g_test_run();
}
