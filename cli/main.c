#include "cli/commands.h"
#include "support/output.h"
#include "verify/result/result.h"

#include <llvm/Config/llvm-config.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <z3.h>

static const struct Command {
    const char *name;
    int (*run)(char **argv, GError **error);
    const char *summary;
} COMMANDS[] = {
    {"validate", command_validate, "Check compiled functions against their IR"},
    {"fuzz", command_fuzz, "Make programs, and check the code for each"},
    {"prove", command_prove, "Check the selection rules of TableGen files"},
    {"repair", command_repair, "Write a patch with which refuted rules are proved"},
    {"gen", command_gen, "Print the random program of a seed"},
    {"triage", command_triage, "Group failing inputs by their cause"},
    {"reduce", command_reduce, "Shrink a failing input, and keep its failure"},
    {"replay", command_replay, "Run regression cases again"},
    {"report", command_report, "Write a page, and a draft for each bug, on a campaign"},
    {"ci", command_ci, "Prove, replay, fuzz, triage, reduce and report"},
    {"compile", command_compile, "Compile a file to an object or to assembly"},
    {"run", command_run, "Compile a function, and run it on the machine model"},
    {NULL, NULL, NULL},
};

static void print_usage(FILE *out) {
    fputs("backstop checks that a backend's machine code does what the IR says.\n\n"
          "Usage: backstop COMMAND [OPTION...]\n\n",
          out);
    for (const struct Command *command = COMMANDS; command->name; command++)
        fprintf(out, "  %-10s%s\n", command->name, command->summary);
    fputs("\n`backstop COMMAND --help` lists a command's options.\n"
          "Exit status: 0 all proved, 1 a fault, 2 bad usage, input or output, 3 something "
          "undecided.\n",
          out);
}

static int run(const struct Command *command, char **argv) {
    g_autoptr(GError) error = NULL;
    int status = command->run(argv, &error);
    if (error)
        fprintf(stderr, "backstop: %s\n", error->message);
    return error ? EXIT_USAGE : status;
}

// Each compilation and each check frees all that it took, and the next would fault the same pages
// in again. LLVM's many small blocks also cost less without the fast bins.
static void keep_freed_memory(void) {
    enum { KEPT_BYTES = 16 << 20 };
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 2);
    mallopt(M_MXFAST, 0);
}

int main(int argc, char **argv) {
    keep_freed_memory();
    setlocale(LC_CTYPE, "C.UTF-8");
    output_watch_standard(EXIT_USAGE);
    const char *word = argc > 1 ? argv[1] : "";
    for (const struct Command *command = COMMANDS; command->name; command++)
        if (g_str_equal(word, command->name))
            return run(command, argv + 1);
    if (g_str_equal(word, "--version")) {
        printf("backstop %s (LLVM %s, Z3 %s)\n", BACKSTOP_VERSION, LLVM_VERSION_STRING,
               Z3_get_full_version());
        return 0;
    }
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word)) {
        print_usage(stdout);
        return 0;
    }
    if (*word)
        fprintf(stderr, "backstop: there is no command '%s'\n\n", word);
    print_usage(stderr);
    return EXIT_USAGE;
}
