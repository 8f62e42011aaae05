#include "backend/llvm/api.h"
#include "cli/commands.h"
#include "cli/gen_options.h"
#include "support/error.h"
#include "support/output.h"
#include "triage/finding.h"

static bool write_program(const Backend *backend, uint64_t seed, const GenOptions *gen,
                          const char *path, GError **error) {
    CodegenFlags flags = generate_flags(seed, gen);
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    g_auto(LLVMModuleRef) module = generate_module(context, &flags);
    generate_function(module, "f", seed, &flags, gen);
    g_autofree char *ir = backend_print(backend, module);
    g_autoptr(Finding) program = finding_new(&flags, ir);
    g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, seed);
    finding_set(program, KEY_SEED, number);
    return finding_write(program, path, error);
}

static bool write_programs(const Backend *backend, uint64_t seed, unsigned count,
                           const GenOptions *gen, const char *folder, GError **error) {
    if (!output_prepare_folder(folder, error))
        return false;
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *path = g_strdup_printf("%s/%" G_GUINT64_FORMAT ".ll", folder, seed + i);
        if (!write_program(backend, seed + i, gen, path, error))
            return false;
    }
    return true;
}

int command_gen(char **argv, GError **error) {
    GenFlags flags = {0};
    const char *output = NULL;
    gboolean closed = false;
    gint count = 0;
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_STRING, &flags.seed, "Which program (a random one)", "N"},
        GEN_ENTRIES(flags),
        {"closed", 0, 0, G_OPTION_ARG_NONE, &closed,
         "No inputs and nothing undefined: the function returns a hash of its values", NULL},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Where to write (standard output)",
         "OUT"},
        {"count", 0, 0, G_OPTION_ARG_INT, &count,
         "Write this many programs, from --seed on, into the folder OUT", "N"},
        G_OPTION_ENTRY_NULL};
    const CommandUsage usage = {NULL,
                                "Prints the program of a seed, with the flags that go with it.",
                                "Example:\n  backstop gen --seed 7 --without floats,vectors\n",
                                OPTIONS_TARGET | OPTIONS_BACKEND, entries};
    g_auto(Options) options = {0};
    if (!options_parse(&options, &usage, argv, error))
        return 0;
    if (options.arguments[0])
        return fail(error, "gen takes flags only, not '%s'", options.arguments[0]);
    if (count < 0 || (count && !output))
        return fail(error, "--count takes a positive number, and a folder after -o");
    g_autoptr(Backend) backend = backend_open(options.backend, error);
    GenOptions gen;
    uint64_t seed = g_random_int();
    if (!backend || !gen_flags_read(&flags, &options, &gen, &seed, error))
        return 0;
    gen.release = backend_release(backend);
    gen.closed = closed;
    if (count)
        write_programs(backend, seed, count, &gen, output, error);
    else
        write_program(backend, seed, &gen, output ? output : "-", error);
    return 0;
}
