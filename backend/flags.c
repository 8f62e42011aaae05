// Settles the target, CPU and features from what the user asked for and what the module says.
#include "backend/backend.h"
#include "backend/llvm/api.h"
#include "backend/llvm/machine.h"
#include "support/error.h"

static const CodegenFlags DEFAULTS = {.target = "hexagon",
                                      .triple = "hexagon-unknown-linux-musl",
                                      .cpu = "hexagonv67",
                                      .features = ""};

// Oldest first.
static const char *const CPUS[] = {
    "hexagonv5",   "hexagonv55", "hexagonv60", "hexagonv62", "hexagonv65",  "hexagonv66",
    "hexagonv67t", "hexagonv67", "hexagonv68", "hexagonv69", "hexagonv71t", "hexagonv71",
    "hexagonv73",  "hexagonv75", "hexagonv79", "hexagonv81", NULL};

// Beside these, each CPU's version is a feature: v67, and from v60 on hvxv67.
static const char *const FEATURES[] = {"audio",
                                       "cabac",
                                       "compound",
                                       "duplex",
                                       "hvx",
                                       "hvx-ieee-fp",
                                       "hvx-length128b",
                                       "hvx-length64b",
                                       "hvx-qfloat",
                                       "long-calls",
                                       "mem_noshuf",
                                       "memops",
                                       "noreturn-stack-elim",
                                       "nvj",
                                       "nvs",
                                       "packets",
                                       "prev65",
                                       "reserved-r19",
                                       "small-data",
                                       "tinycore",
                                       "unsafe-fp",
                                       "zreg",
                                       NULL};

static const char CPU_KEY[] = "target-cpu", FEATURES_KEY[] = "target-features";

static int cpu_rank(const char *cpu) {
    for (int i = 0; CPUS[i]; i++)
        if (g_strcmp0(cpu, CPUS[i]) == 0)
            return i;
    return -1;
}

static bool is_version(const char *feature) {
    g_autofree char *cpu = g_strconcat("hexagon", feature, NULL);
    return cpu_rank(cpu) >= 0 && !g_str_has_suffix(feature, "t");
}

static bool is_feature(const char *name) {
    return g_strv_contains(FEATURES, name) || is_version(name) ||
           (g_str_has_prefix(name, "hvxv") && name[4] > '5' && is_version(name + 3));
}

static bool has_architecture(const char *triple, const char *name) {
    return g_str_has_prefix(triple, name) && strchr("-", triple[strlen(name)]);
}

static const char *attribute_text(LLVMValueRef function, const char *key) {
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
    unsigned length = 0;
    return attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
}

static bool resolve_triple(CodegenFlags *flags, LLVMModuleRef module, GError **error) {
    const char *own = module ? LLVMGetTarget(module) : "";
    const char *asked = flags->target ? flags->target : flags->triple ? flags->triple : own;
    if (has_architecture(asked, "r600"))
        return fail(error, "the r600 target is not supported yet");
    if (flags->target && !g_str_equal(flags->target, DEFAULTS.target))
        return fail(error, "there is no target '%s'; the only one is hexagon", flags->target);
    if (flags->triple && !has_architecture(flags->triple, DEFAULTS.target))
        return fail(error, "'%s' is not a Hexagon triple", flags->triple);
    if (*asked && !has_architecture(asked, DEFAULTS.target))
        return fail(error, "the module is for %s; --target hexagon compiles it for Hexagon", own);
    flags->target = DEFAULTS.target;
    if (!flags->triple)
        flags->triple = has_architecture(own, DEFAULTS.target) ? own : DEFAULTS.triple;
    flags->triple = g_intern_string(flags->triple);
    return true;
}

static const char *newest_cpu(LLVMModuleRef module) {
    int newest = -1;
    for (LLVMValueRef f = module ? LLVMGetFirstFunction(module) : NULL; f;
         f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f))
            newest = MAX(newest, cpu_rank(attribute_text(f, CPU_KEY)));
    return newest < 0 ? DEFAULTS.cpu : CPUS[newest];
}

// A later setting of a feature replaces an earlier one.
static void set_feature(GPtrArray *features, char sign, const char *name) {
    for (unsigned i = 0; i < features->len; i++)
        if (g_str_equal((char *)features->pdata[i] + 1, name))
            g_ptr_array_remove_index(features, i--);
    g_ptr_array_add(features, g_strdup_printf("%c%s", sign, name));
}

// Leaves out other machines' features, and versions, which the CPU decides.
static void add_module_features(GPtrArray *features, LLVMModuleRef module) {
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        const char *list = LLVMIsDeclaration(f) ? NULL : attribute_text(f, FEATURES_KEY);
        g_auto(GStrv) words = g_strsplit(list ? list : "", ",", -1);
        for (char **word = words; *word; word++)
            if (**word && strchr("+-", **word) && is_feature(*word + 1) && !is_version(*word + 1))
                set_feature(features, **word, *word + 1);
    }
}

static bool resolve_features(CodegenFlags *flags, LLVMModuleRef module, GError **error) {
    g_autoptr(GPtrArray) features = g_ptr_array_new_with_free_func(g_free);
    if (module)
        add_module_features(features, module);
    g_auto(GStrv) words = g_strsplit(flags->features ? flags->features : "", ",", -1);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        const char *name = *word + (strchr("+-", **word) != NULL);
        if (!is_feature(name))
            return fail(error, "Hexagon has no feature '%s'", name);
        set_feature(features, **word == '-' ? '-' : '+', name);
    }
    g_ptr_array_add(features, NULL);
    g_autofree char *list = g_strjoinv(",", (char **)features->pdata);
    flags->features = g_intern_string(list);
    return true;
}

bool codegen_resolve(CodegenFlags *flags, LLVMModuleRef module, GError **error) {
    if (!resolve_triple(flags, module, error))
        return false;
    if (flags->cpu && cpu_rank(flags->cpu) < 0) {
        g_autofree char *known = g_strjoinv(", ", (char **)CPUS);
        return fail(error, "Hexagon has no CPU '%s'; it has %s", flags->cpu, known);
    }
    flags->cpu = flags->cpu ? CPUS[cpu_rank(flags->cpu)] : newest_cpu(module);
    return resolve_features(flags, module, error);
}

const char *codegen_data_layout(void) {
    static const char *layout;
    if (!layout) {
        LLVMTargetMachineRef machine = target_machine_new(&DEFAULTS);
        LLVMTargetDataRef data = LLVMCreateTargetDataLayout(machine);
        g_autoptr(LLVMMessage) text = LLVMCopyStringRepOfTargetData(data);
        layout = g_intern_string(text);
        LLVMDisposeTargetData(data);
        LLVMDisposeTargetMachine(machine);
    }
    return layout;
}

// With no attributes of its own, a function is compiled for the flags.
void codegen_adopt(const CodegenFlags *flags, LLVMModuleRef module) {
    static const char *const KEYS[] = {CPU_KEY, FEATURES_KEY, "tune-cpu"};
    LLVMSetTarget(module, flags->triple);
    LLVMSetDataLayout(module, codegen_data_layout());
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
            LLVMRemoveStringAttributeAtIndex(f, LLVMAttributeFunctionIndex, KEYS[i],
                                             strlen(KEYS[i]));
}

static void add_argument(GStrvBuilder *arguments, const char *flag, const char *value) {
    g_autofree char *argument = g_strconcat(flag, value, NULL);
    if (*value)
        g_strv_builder_add(arguments, argument);
}

char **codegen_llc_arguments(const CodegenFlags *flags) {
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    add_argument(arguments, "-mtriple=", flags->triple);
    add_argument(arguments, "-mcpu=", flags->cpu);
    add_argument(arguments, "-mattr=", flags->features);
    add_argument(arguments, "-O", (char[]){'0' + flags->level, 0});
    add_argument(arguments, "-relocation-model=", flags->pic ? "pic" : "");
    g_strv_builder_add(arguments, NO_SMALL_DATA);
    g_auto(GStrv) switches = g_strsplit(flags->switches ? flags->switches : "", " ", -1);
    for (char **word = switches; *word; word++)
        add_argument(arguments, "", *word);
    return g_strv_builder_end(arguments);
}
