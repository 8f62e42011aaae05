#include "backend/llvm/server.h"

#include "backend/driver.h"
#include "backend/llvm/api.h"
#include "backend/llvm/failure.h"
#include "backend/llvm/machine.h"
#include "support/child.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NAMED_FRAMES = 2, MAX_GROWTH_BYTES = 256 << 20, SIGNAL_STACK_BYTES = 1 << 20 };
enum { PART_HEADER, PART_TRIPLE, PART_CPU, PART_FEATURES, PART_TEXT, PART_COUNT };

static const int FATAL_SIGNALS[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};

// LLVM's own handler, which names the running pass.
static struct sigaction pass_printer;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ ABI's demangler.
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

// Naming a frame takes a millisecond, so only the first few of LLVM's get a name.
static void print_stack(void) {
    void *frames[MAX_STACK_FRAMES];
    int count = backtrace(frames, MAX_STACK_FRAMES), named = 0;
    for (int i = 0; i < count; i++) {
        Dl_info info = {0};
        g_autofree char *name = NULL;
        if (named < NAMED_FRAMES && dladdr(frames[i], &info) && info.dli_sname)
            name = __cxa_demangle(info.dli_sname, NULL, NULL, NULL);
        named += name != NULL;
        dprintf(STDERR_FILENO, "%-2d backstop %p %s\n", i, frames[i], name ? name : "");
    }
}

// Not async-signal-safe; if it sticks, the parent's deadline ends the process.
static void die(int number, siginfo_t *info, void *context) {
    print_stack();
    info->si_pid = getpid(); // or LLVM's handler raises the signal again at once
    pass_printer.sa_sigaction(number, info, context);
    signal(number, SIG_DFL);
    raise(number);
}

// The message and pass say all that a signature needs, so the stack is left out.
static void on_fatal_error(const char *reason) {
    dprintf(STDERR_FILENO, "LLVM ERROR: %s\n", reason);
    sigaction(SIGABRT, &pass_printer, NULL);
    abort();
}

static void catch_crashes(void) {
    static char stack[SIGNAL_STACK_BYTES];
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL_SIGNALS); i++)
        signal(FATAL_SIGNALS[i], SIG_DFL);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    LLVMEnablePrettyStackTrace();
    LLVMInstallFatalErrorHandler(on_fatal_error);
    struct sigaction action = {.sa_sigaction = die,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL_SIGNALS); i++)
        sigaction(FATAL_SIGNALS[i], &action, &pass_printer);
    // Ctrl-C is for the parent, and must not look like a crash.
    setpgid(0, 0);
}

// The size of this process's private writable memory, which RLIMIT_DATA bounds.
static size_t data_bytes(void) {
    enum { DATA_FIELD = 5 };
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/statm", &text, NULL, NULL))
        return 0;
    g_auto(GStrv) fields = g_strsplit(text, " ", -1);
    return g_ascii_strtoull(fields[DATA_FIELD], NULL, 10) * getpagesize();
}

static size_t peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (size_t)usage.ru_maxrss << 10;
}

static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *failed) {
    if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError)
        return;
    g_autoptr(LLVMMessage) text = LLVMGetDiagInfoDescription(diagnostic);
    dprintf(STDERR_FILENO, "error: %s\n", text);
    *(bool *)failed = true;
}

static LLVMTargetMachineRef find_machine(GHashTable *machines, GBytes *const *parts) {
    const ServerRequest *request = g_bytes_get_data(parts[PART_HEADER], NULL);
    CodegenFlags flags = {.target = codegen_target_of(g_bytes_get_data(parts[PART_TRIPLE], NULL)),
                          .triple = g_bytes_get_data(parts[PART_TRIPLE], NULL),
                          .cpu = g_bytes_get_data(parts[PART_CPU], NULL),
                          .features = g_bytes_get_data(parts[PART_FEATURES], NULL),
                          .level = request->level,
                          .pic = request->pic};
    g_auto(GStrv) arguments = codegen_llc_arguments(&flags);
    g_autofree char *key = g_strjoinv(" ", arguments);
    if (!g_hash_table_contains(machines, key))
        g_hash_table_insert(machines, g_strdup(key), target_machine_new(&flags));
    return g_hash_table_lookup(machines, key);
}

// As llc does, this puts -mattr after a function's own features.
static void append_features(LLVMModuleRef module, const char *features) {
    static const char KEY[] = "target-features";
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f && *features;
         f = LLVMGetNextFunction(f)) {
        const char *own = llvm_function_attribute(f, KEY);
        g_autofree char *both = own ? g_strjoin(",", own, features, NULL) : NULL;
        if (both)
            LLVMAddTargetDependentFunctionAttr(f, KEY, both);
    }
}

static LLVMMemoryBufferRef compile(GHashTable *machines, GBytes *const *parts) {
    const ServerRequest *request = g_bytes_get_data(parts[PART_HEADER], NULL);
    bool failed = false;
    g_auto(LLVMContextRef) context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, on_diagnostic, &failed);
    g_auto(LLVMMemoryBufferRef) text = LLVMCreateMemoryBufferWithMemoryRange(
        g_bytes_get_data(parts[PART_TEXT], NULL), g_bytes_get_size(parts[PART_TEXT]), "", true);
    g_auto(LLVMModuleRef) module = NULL;
    g_auto(LLVMMemoryBufferRef) output = NULL;
    g_autoptr(LLVMMessage) message = NULL;
    if (!LLVMParseIRInContext2(context, text, &module, &message))
        append_features(module, g_bytes_get_data(parts[PART_FEATURES], NULL));
    if (!module || LLVMTargetMachineEmitToMemoryBuffer(
                       find_machine(machines, parts), module,
                       request->assembly ? LLVMAssemblyFile : LLVMObjectFile, &message, &output)) {
        dprintf(STDERR_FILENO, "error: %s\n", message);
        return NULL;
    }
    return failed ? NULL : g_steal_pointer(&output);
}

static bool serve_one(int channel, GHashTable *machines, size_t first_peak, bool is_last) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    while (parts->len < PART_COUNT) {
        GBytes *part = channel_receive(channel, INFINITY);
        if (!part)
            return false;
        g_ptr_array_add(parts, part);
    }
    g_auto(LLVMMemoryBufferRef) output = compile(machines, (GBytes **)parts->pdata);
    ServerReply reply = {output != NULL, is_last || peak_bytes() - first_peak > MAX_GROWTH_BYTES};
    return channel_send(channel, &reply, sizeof reply) &&
           channel_send(channel, output ? LLVMGetBufferStart(output) : "",
                        output ? LLVMGetBufferSize(output) : 0);
}

bool server_takes(const char *switches) {
    return !switches ||
           g_regex_match_simple("^(?: ?-(?:hexagon-small-data-threshold=\\d{1,9}|"
                                "machine-sink-split=[01]|opt-bisect-limit=\\d{1,9}))+$",
                                switches, G_REGEX_RAW, 0);
}

void server_run(int channel, int log, const char *switches) {
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    catch_crashes();
    rlim_t limit = data_bytes() + BACKEND_MEMORY_BYTES;
    setrlimit(RLIMIT_DATA, &(struct rlimit){limit, limit});
    g_autofree char *line = g_strjoin(" ", "backstop", switches, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    LLVMParseCommandLineOptions((int)g_strv_length(words), (const char *const *)words, "");
    g_autoptr(GHashTable) machines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t first_peak = peak_bytes();
    // The passes are counted over the life of a process.
    bool counts_passes = strstr(line, "-opt-bisect-limit");
    while (serve_one(channel, machines, first_peak, counts_passes))
        continue;
}
