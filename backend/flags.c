// Settles the target, CPU and features from what the user asked for and what the module says.
#include "backend/backend.h"
#include "backend/llvm/api.h"
#include "backend/llvm/machine.h"
#include "support/error.h"

#include <llvm/Config/llvm-config.h>

// Oldest first.
static const char *const HEXAGON_CPUS[] = {"hexagonv5",  "hexagonv55", "hexagonv60",  "hexagonv62",
                                           "hexagonv65", "hexagonv66", "hexagonv67t", "hexagonv67",
                                           "hexagonv68", "hexagonv69", "hexagonv71t", "hexagonv71",
                                           "hexagonv73",
#if LLVM_VERSION_MAJOR > 19
                                           "hexagonv75", "hexagonv79", "hexagonv81",
#endif
                                           NULL};

// Beside these, each CPU's version is a feature: v67, and from v60 on hvxv67.
static const char *const HEXAGON_FEATURES[] = {"audio",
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

static const char *const R600_CPUS[] = {"r600",   "r630",  "rs880",   "rv670",   "rv710",   "rv730",
                                        "rv770",  "cedar", "redwood", "juniper", "cypress", "sumo",
                                        "caicos", "turks", "barts",   "cayman",  NULL};
static const char *const R600_FEATURES[] = {"promote-alloca", NULL};

typedef struct Architecture {
    const char *name, *title;
    const char *triple, *cpu; // the defaults
    const char *generic_cpu;  // what llc takes "generic" for, or NULL
    const char *const *cpus, *const *features;
    const char *llc_switch; // that every compilation needs, or NULL
    const char *declines;   // matches the fatal errors by which it turns down what it never offered
} Architecture;

// The first is the default.
static const Architecture ARCHITECTURES[] = {
    {"hexagon", "Hexagon", "hexagon-unknown-linux-musl", "hexagonv67", "hexagonv60", HEXAGON_CPUS,
     HEXAGON_FEATURES, NO_SMALL_DATA, NULL},
    {"r600", "R600", "r600--", "redwood", NULL, R600_CPUS, R600_FEATURES, NULL,
     "library call|libcall|^Cannot select: .*f64|^unable to allocate function argument"},
};

static const char CPU_KEY[] = "target-cpu", FEATURES_KEY[] = "target-features";

static int cpu_rank(const Architecture *architecture, const char *cpu) {
    for (int i = 0; architecture->cpus[i]; i++)
        if (g_strcmp0(cpu, architecture->cpus[i]) == 0)
            return i;
    return -1;
}

static bool is_version(const Architecture *architecture, const char *feature) {
    g_autofree char *cpu = g_strconcat(architecture->name, feature, NULL);
    return cpu_rank(architecture, cpu) >= 0 && *feature && !g_str_has_suffix(feature, "t");
}

static bool is_feature(const Architecture *architecture, const char *name) {
    return g_strv_contains(architecture->features, name) || is_version(architecture, name) ||
           (g_str_has_prefix(name, "hvxv") && name[4] > '5' && is_version(architecture, name + 3));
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

// Of a triple or a target's name; NULL if there is none.
static const Architecture *architecture_of(const char *triple) {
    for (size_t i = 0; i < G_N_ELEMENTS(ARCHITECTURES); i++)
        if (has_architecture(triple, ARCHITECTURES[i].name))
            return &ARCHITECTURES[i];
    return NULL;
}

// Where no triple says, a CPU's name does.
static const Architecture *architecture_for_cpu(const char *cpu) {
    for (size_t i = 0; i < G_N_ELEMENTS(ARCHITECTURES); i++)
        if (cpu_rank(&ARCHITECTURES[i], cpu) >= 0)
            return &ARCHITECTURES[i];
    return ARCHITECTURES;
}

static bool resolve_triple(CodegenFlags *flags, LLVMModuleRef module, GError **error) {
    const char *own = module ? LLVMGetTarget(module) : "";
    const char *asked = flags->target ? flags->target : flags->triple ? flags->triple : own;
    const Architecture *architecture =
        *asked ? architecture_of(asked) : architecture_for_cpu(flags->cpu);
    if (flags->target && !(architecture && g_str_equal(flags->target, architecture->name)))
        return fail(error, "there is no target '%s'; there are hexagon and r600", flags->target);
    if (flags->triple && !(architecture && has_architecture(flags->triple, architecture->name)))
        return fail(error, "'%s' is not a %s triple", flags->triple,
                    architecture ? architecture->title : "Hexagon or R600");
    if (!architecture)
        return fail(error, "the module is for %s; --target hexagon compiles it for Hexagon", own);
    flags->target = architecture->name;
    if (!flags->triple)
        flags->triple = has_architecture(own, architecture->name) ? own : architecture->triple;
    flags->triple = g_intern_string(flags->triple);
    return true;
}

static const char *newest_cpu(const Architecture *architecture, LLVMModuleRef module) {
    int newest = -1;
    for (LLVMValueRef f = module ? LLVMGetFirstFunction(module) : NULL; f;
         f = LLVMGetNextFunction(f))
        if (!LLVMIsDeclaration(f))
            newest = MAX(newest, cpu_rank(architecture, attribute_text(f, CPU_KEY)));
    return newest < 0 ? architecture->cpu : architecture->cpus[newest];
}

// A later setting of a feature replaces an earlier one.
static void set_feature(GPtrArray *features, char sign, const char *name) {
    for (unsigned i = 0; i < features->len; i++)
        if (g_str_equal((char *)features->pdata[i] + 1, name))
            g_ptr_array_remove_index(features, i--);
    g_ptr_array_add(features, g_strdup_printf("%c%s", sign, name));
}

// Leaves out other machines' features, and versions, which the CPU decides.
static void add_module_features(const Architecture *architecture, GPtrArray *features,
                                LLVMModuleRef module) {
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        const char *list = LLVMIsDeclaration(f) ? NULL : attribute_text(f, FEATURES_KEY);
        g_auto(GStrv) words = g_strsplit(list ? list : "", ",", -1);
        for (char **word = words; *word; word++)
            if (**word && strchr("+-", **word) && is_feature(architecture, *word + 1) &&
                !is_version(architecture, *word + 1))
                set_feature(features, **word, *word + 1);
    }
}

static bool resolve_features(CodegenFlags *flags, LLVMModuleRef module, GError **error) {
    g_autoptr(GPtrArray) features = g_ptr_array_new_with_free_func(g_free);
    const Architecture *architecture = architecture_of(flags->target);
    if (module)
        add_module_features(architecture, features, module);
    g_auto(GStrv) words = g_strsplit(flags->features ? flags->features : "", ",", -1);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        const char *name = *word + (strchr("+-", **word) != NULL);
        if (!is_feature(architecture, name))
            return fail(error, "%s has no feature '%s' that backstop knows", architecture->title,
                        name);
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
    const Architecture *architecture = architecture_of(flags->target);
    if (architecture->generic_cpu && g_strcmp0(flags->cpu, "generic") == 0)
        flags->cpu = architecture->generic_cpu;
    int rank = cpu_rank(architecture, flags->cpu);
    if (flags->cpu && rank < 0) {
        g_autofree char *known = g_strjoinv(", ", (char **)architecture->cpus);
        return fail(error, "%s has no CPU '%s'; it has %s", architecture->title, flags->cpu, known);
    }
    flags->cpu = flags->cpu ? architecture->cpus[rank] : newest_cpu(architecture, module);
    return resolve_features(flags, module, error);
}

const char *codegen_target_of(const char *triple) {
    const Architecture *architecture = architecture_of(triple);
    return architecture ? architecture->name : NULL;
}

bool codegen_declines(const CodegenFlags *flags, const char *reason) {
    const char *pattern = architecture_of(flags->target)->declines;
    return pattern && g_regex_match_simple(pattern, reason, G_REGEX_RAW, 0);
}

const char *codegen_data_layout(const char *target) {
    static const char *layouts[G_N_ELEMENTS(ARCHITECTURES)];
    const Architecture *architecture = architecture_of(target);
    const char **layout = &layouts[architecture - ARCHITECTURES];
    if (!*layout) {
        LLVMTargetMachineRef machine =
            target_machine_new(&(CodegenFlags){.target = target,
                                               .triple = architecture->triple,
                                               .cpu = architecture->cpu,
                                               .features = ""});
        LLVMTargetDataRef data = LLVMCreateTargetDataLayout(machine);
        g_autoptr(LLVMMessage) text = LLVMCopyStringRepOfTargetData(data);
        *layout = g_intern_string(text);
        LLVMDisposeTargetData(data);
        LLVMDisposeTargetMachine(machine);
    }
    return *layout;
}

// With no attributes of its own, a function is compiled for the flags.
void codegen_adopt(const CodegenFlags *flags, LLVMModuleRef module) {
    static const char *const KEYS[] = {CPU_KEY, FEATURES_KEY, "tune-cpu"};
    LLVMSetTarget(module, flags->triple);
    LLVMSetDataLayout(module, codegen_data_layout(flags->target));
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
    const char *needed = architecture_of(flags->triple)->llc_switch;
    add_argument(arguments, "", needed ? needed : "");
    g_auto(GStrv) switches = g_strsplit(flags->switches ? flags->switches : "", " ", -1);
    for (char **word = switches; *word; word++)
        add_argument(arguments, "", *word);
    return g_strv_builder_end(arguments);
}
