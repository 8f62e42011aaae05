// Settles the target, CPU and features from what the user asked for and what the module says.
#include "backend/backend.h"
#include "backend/llvm/api.h"
#include "backend/llvm/cpus.h"
#include "backend/llvm/edit.h"
#include "backend/llvm/machine.h"
#include "backend/switches.h"
#include "support/error.h"

typedef struct Architecture {
    const char *name, *title;
    const char *triple, *cpu; // the defaults
    const char *generic_cpu;  // what "generic" stands for, or NULL
    const char *declines; // matches the fatal errors by which it turns down what it never offered
} Architecture;

enum { HEXAGON, R600 };

// The first is the default.
static const Architecture ARCHITECTURES[] = {
    [HEXAGON] = {"hexagon", "Hexagon", "hexagon-unknown-linux-musl", "hexagonv67", "hexagonv60",
                 NULL},
    [R600] = {"r600", "R600", "r600--", "redwood", NULL,
              "library call|libcall|^Cannot select: .*f64|^unable to allocate function argument"},
};

static const char CPU_KEY[] = "target-cpu", FEATURES_KEY[] = "target-features";

// Whether some release may have it. Hexagon gets new ones, and R600 does not.
static bool is_cpu_of(const Architecture *architecture, const char *cpu) {
    bool is_hexagon = g_str_has_prefix(cpu, "hexagon") || g_str_equal(cpu, "generic");
    if (architecture == &ARCHITECTURES[HEXAGON])
        return is_hexagon;
    return !is_hexagon && cpus_has_cpu(cpus_builtin(architecture->name), cpu);
}

static bool has_architecture(const char *triple, const char *name) {
    return g_str_has_prefix(triple, name) && strchr("-", triple[strlen(name)]);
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
        if (cpu && is_cpu_of(&ARCHITECTURES[i], cpu))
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
    const char *newest = NULL;
    for (LLVMValueRef f = module ? LLVMGetFirstFunction(module) : NULL; f;
         f = LLVMGetNextFunction(f)) {
        const char *cpu = LLVMIsDeclaration(f) ? NULL : llvm_function_attribute(f, CPU_KEY);
        if (cpu && !g_str_equal(cpu, "generic") && is_cpu_of(architecture, cpu) &&
            (!newest || strverscmp(cpu, newest) > 0))
            newest = cpu;
    }
    return newest ? newest : architecture->cpu;
}

// A later setting of a feature replaces an earlier one, and -hvx takes all of HVX with it.
static const char *merge_features(const char *earlier, const char *later) {
    g_autofree char *both = g_strjoin(",", earlier ? earlier : "", later, NULL);
    g_auto(GStrv) words = g_strsplit(both, ",", -1);
    g_autoptr(GPtrArray) features = g_ptr_array_new_with_free_func(g_free);
    for (char **word = words; *word; word++) {
        const char *name = *word + strspn(*word, "+-");
        for (unsigned i = features->len; i-- > 0;) {
            const char *old = features->pdata[i];
            if (g_str_equal(old + 1, name) ||
                (g_str_equal(*word, "-hvx") && g_str_has_prefix(old, "+hvx")))
                g_ptr_array_remove_index(features, i);
        }
        if (*name)
            g_ptr_array_add(features, g_strconcat(**word == '-' ? "-" : "+", name, NULL));
    }
    g_ptr_array_add(features, NULL);
    g_autofree char *list = g_strjoinv(",", (char **)features->pdata);
    return g_intern_string(list);
}

// They go into headers and into lists with spaces between their members.
static bool is_name(const char *text, const char *what, GError **error) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-._";
    return !text[strspn(text, PLAIN)] || fail(error, "'%s' is not %s", text, what);
}

bool codegen_resolve(CodegenFlags *flags, LLVMModuleRef module, GError **error) {
    if (!resolve_triple(flags, module, error))
        return false;
    const Architecture *architecture = architecture_of(flags->target);
    if (architecture->generic_cpu && g_strcmp0(flags->cpu, "generic") == 0)
        flags->cpu = architecture->generic_cpu;
    flags->cpu = g_intern_string(flags->cpu ? flags->cpu : newest_cpu(architecture, module));
    flags->features = merge_features(flags->features, NULL);
    return is_name(flags->triple, "a triple", error) &&
           is_name(flags->cpu, "the name of a CPU", error) &&
           is_name(flags->features, "a list of features", error);
}

CodegenFlags codegen_function_flags(const CodegenFlags *flags, LLVMValueRef function) {
    CodegenFlags own = *flags;
    const char *cpu = llvm_function_attribute(function, CPU_KEY);
    const char *features = llvm_function_attribute(function, FEATURES_KEY);
    own.cpu = cpu ? g_intern_string(cpu) : own.cpu;
    own.features = features ? merge_features(features, flags->features) : own.features;
    return own;
}

void codegen_forget_own(LLVMValueRef function) {
    static const char *const KEYS[] = {CPU_KEY, FEATURES_KEY, "tune-cpu"};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, KEYS[i],
                                         strlen(KEYS[i]));
}

const char *codegen_target_title(const char *target) {
    return architecture_of(target)->title;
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

// llc has no -Os: a function says so itself.
void codegen_adopt_function(const CodegenFlags *flags, LLVMValueRef function) {
    static const char *const FOR_SIZE[] = {"optsize", "minsize"};
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    if (LLVMIsDeclaration(function))
        return;
    switches_relax_floats(flags->switches, function);
    if (!flags->size || edit_attribute(function, LLVMAttributeFunctionIndex, "optnone") ||
        edit_attribute(function, LLVMAttributeFunctionIndex, "optdebug"))
        return;
    for (unsigned i = 0; i < MIN(flags->size, G_N_ELEMENTS(FOR_SIZE)); i++) {
        unsigned kind = LLVMGetEnumAttributeKindForName(FOR_SIZE[i], strlen(FOR_SIZE[i]));
        LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                LLVMCreateEnumAttribute(context, kind, 0));
    }
}

// An R600 object is for one chip.
static bool can_keep_own(const CodegenFlags *flags, LLVMValueRef function) {
    const Architecture *architecture = architecture_of(flags->target);
    const char *cpu = llvm_function_attribute(function, CPU_KEY);
    return !cpu || (architecture == &ARCHITECTURES[R600] ? g_str_equal(cpu, flags->cpu)
                                                         : is_cpu_of(architecture, cpu));
}

bool codegen_adopt(const CodegenFlags *flags, LLVMModuleRef module) {
    const char *triple = LLVMGetTarget(module);
    bool is_foreign = *triple && !has_architecture(triple, flags->target);
    bool is_rewritten = is_foreign || flags->size;
    LLVMSetTarget(module, flags->triple);
    LLVMSetDataLayout(module, codegen_data_layout(flags->target));
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (is_foreign || !can_keep_own(flags, f)) {
            codegen_forget_own(f);
            is_rewritten |= !LLVMIsDeclaration(f);
        }
        codegen_adopt_function(flags, f);
    }
    return is_rewritten;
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
    g_auto(GStrv) switches = switches_split(flags->switches);
    for (char **word = switches; *word; word++)
        add_argument(arguments, "", *word);
    return g_strv_builder_end(arguments);
}
