// The LLVM that backstop is linked with, run in a compile server that is replaced when it fails.
#include "backend/driver.h"
#include "backend/llvm/api.h"
#include "backend/llvm/cpus.h"
#include "backend/llvm/failure.h"
#include "backend/llvm/llc.h"
#include "backend/llvm/server.h"
#include "support/child.h"
#include "support/clock.h"
#include "support/cpu.h"
#include "support/process.h"

#include <fcntl.h>
#include <llvm/Config/llvm-config.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_LOG_BYTES = 1 << 20 };
static const double STACK_DUMP_SECONDS = 2;

typedef struct BuiltinLlvm {
    Backend backend;
    Child server;
    pid_t owner; // the process that started the server
    int log;
    const char *switches; // the server's: LLVM keeps its options for the life of a process
} BuiltinLlvm;

static void serve(int channel, void *context) {
    const BuiltinLlvm *builtin = context;
    server_run(channel, builtin->log, builtin->switches);
}

// Returns the server's wait status. After a fork, the parent's server is only let go.
static int stop_server(BuiltinLlvm *builtin) {
    if (!builtin->server.pid)
        return 0;
    close(builtin->log);
    if (builtin->owner == getpid())
        return child_stop(&builtin->server);
    close(builtin->server.channel);
    builtin->server = (Child){0};
    return 0;
}

static void start_server(BuiltinLlvm *builtin) {
    stop_server(builtin);
    builtin->owner = getpid();
    builtin->log = memfd_create("log", MFD_CLOEXEC);
    g_assert(builtin->log >= 0);
    fcntl(builtin->log, F_SETFL, O_APPEND);
    builtin->server = child_start(serve, builtin);
}

static bool send_request(const BuiltinLlvm *builtin, const CompileRequest *request,
                         const char *text) {
    const CodegenFlags *flags = request->flags;
    ServerRequest header = {flags->level, flags->pic, request->kind == OUTPUT_ASSEMBLY};
    int channel = builtin->server.channel;
    return channel_send(channel, &header, sizeof header) &&
           channel_send(channel, flags->triple, strlen(flags->triple) + 1) &&
           channel_send(channel, flags->cpu, strlen(flags->cpu) + 1) &&
           channel_send(channel, flags->features, strlen(flags->features) + 1) &&
           channel_send(channel, text, strlen(text));
}

static Compiled explain_failure(BuiltinLlvm *builtin, const char *target, double hung_seconds) {
    if (hung_seconds > 0) {
        kill(builtin->server.pid, SIGABRT);
        g_bytes_unref(
            channel_receive(builtin->server.channel, clock_seconds() + STACK_DUMP_SECONDS));
    }
    g_autofree char *log = g_malloc(MAX_LOG_BYTES + 1);
    ssize_t size = pread(builtin->log, log, MAX_LOG_BYTES, 0);
    log[MAX(size, 0)] = 0;
    return failure_explain(target, log, stop_server(builtin), hung_seconds);
}

static bool has_replied_by(void *builtin, double deadline) {
    return channel_wait(((BuiltinLlvm *)builtin)->server.channel, deadline);
}

static bool accepts_module(const CodegenFlags *flags, LLVMModuleRef module, GError **error) {
    return cpus_accept(cpus_builtin(flags->target), codegen_target_title(flags->target), flags,
                       module, error);
}

static bool accepts(G_GNUC_UNUSED Backend *backend, const CodegenFlags *flags, GError **error) {
    return accepts_module(flags, NULL, error);
}

static Compiled compile(Backend *backend, const CompileRequest *request) {
    BuiltinLlvm *builtin = (BuiltinLlvm *)backend;
    g_autoptr(GError) error = NULL;
    if (!accepts_module(request->flags, request->module, &error))
        return (Compiled){.status = COMPILE_DECLINED, .reason = g_strdup(error->message)};
    g_autoptr(LLVMMessage) text = LLVMPrintModuleToString(request->module);
    const char *switches = g_intern_string(request->flags->switches);
    if (!server_takes(switches))
        return llc_compile(&(LlcProgram){.path = LLVM_TOOL("llc")}, request, text);
    if (!builtin->server.pid || builtin->owner != getpid() || builtin->switches != switches ||
        ftruncate(builtin->log, 0) != 0 || !send_request(builtin, request, text)) {
        builtin->switches = switches;
        start_server(builtin);
        send_request(builtin, request, text);
    }
    const char *target = request->flags->target;
    pid_t pid = builtin->server.pid;
    if (!cpu_wait_for(pid, cpu_seconds_of(pid), request->timeout_seconds, has_replied_by, builtin))
        return explain_failure(builtin, target, request->timeout_seconds);
    double deadline = clock_seconds() + request->timeout_seconds + STACK_DUMP_SECONDS;
    g_autoptr(GBytes) header = channel_receive(builtin->server.channel, deadline);
    g_autoptr(GBytes) output = header ? channel_receive(builtin->server.channel, deadline) : NULL;
    if (!output)
        return explain_failure(builtin, target,
                               clock_seconds() >= deadline ? request->timeout_seconds : 0);
    const ServerReply *reply = g_bytes_get_data(header, NULL);
    if (!reply->compiled)
        return explain_failure(builtin, target, 0);
    if (reply->should_restart)
        stop_server(builtin);
    return (Compiled){.status = COMPILE_OK, .output = g_steal_pointer(&output)};
}

static char *print(G_GNUC_UNUSED const Backend *backend, LLVMModuleRef module) {
    g_autoptr(LLVMMessage) text = LLVMPrintModuleToString(module);
    return g_strdup(text);
}

static void clear(Backend *backend) {
    stop_server((BuiltinLlvm *)backend);
}

Backend *builtin_llvm_open(void) {
    static const char LLC[] = "llc-" G_STRINGIFY(LLVM_VERSION_MAJOR);
    g_autofree char *on_path = g_find_program_in_path(LLC);
    BuiltinLlvm *builtin = g_new0(BuiltinLlvm, 1);
    builtin->backend = (Backend){.version = g_strdup("LLVM " LLVM_VERSION_STRING),
                                 .release = LLVM_VERSION_MAJOR,
                                 .llc = g_strdup(on_path ? LLC : LLVM_TOOL("llc")),
                                 .print = print,
                                 .compile = compile,
                                 .accepts = accepts,
                                 .restart = clear,
                                 .clear = clear};
    return &builtin->backend;
}
