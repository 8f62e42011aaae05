// A filter is fixed before the program starts, and loading a program needs calls that the code in
// it must not have. So the filter hands those calls to this process, which stops allowing them.
#include "support/sandbox.h"

#include "support/clock.h"
#include "support/error.h"
#include "support/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum { FILE_DESCRIPTOR = 3, HANDOVER_DESCRIPTOR, DESCRIPTOR_COUNT };
enum { START_SECONDS = 30, MAX_ERROR_BYTES = 4096 };
static const rlim_t MAX_MEMORY_BYTES = 2UL << 30;

typedef struct SandboxLaunch {
    const char *path, *const *argv;
    char **environment;
    int file, errors, handover;
} SandboxLaunch;

// What glibc and QEMU need to compute, to start a thread that is already made, and to die.
static const int OWN_STATE_CALLS[] = {SCMP_SYS(brk),
                                      SCMP_SYS(mprotect),
                                      SCMP_SYS(munmap),
                                      SCMP_SYS(mremap),
                                      SCMP_SYS(futex),
                                      SCMP_SYS(clock_nanosleep),
                                      SCMP_SYS(clock_gettime),
                                      SCMP_SYS(rseq),
                                      SCMP_SYS(set_robust_list),
                                      SCMP_SYS(rt_sigaction),
                                      SCMP_SYS(rt_sigprocmask),
                                      SCMP_SYS(rt_sigreturn),
                                      SCMP_SYS(rt_sigsuspend),
                                      SCMP_SYS(restart_syscall),
                                      SCMP_SYS(getpid),
                                      SCMP_SYS(gettid),
                                      SCMP_SYS(exit),
                                      SCMP_SYS(exit_group)};

// Returns the listener, or a negative error number.
static int load_filter(void) {
    const scmp_datum_t self = getpid(), placement = MAP_FIXED | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    const struct {
        int call;
        struct scmp_arg_cmp condition;
    } conditional[] = {
        {SCMP_SYS(read), {0, SCMP_CMP_EQ, STDIN_FILENO, 0}},
        {SCMP_SYS(write), {0, SCMP_CMP_EQ, STDOUT_FILENO, 0}},
        {SCMP_SYS(write), {0, SCMP_CMP_EQ, STDERR_FILENO, 0}},
        {SCMP_SYS(mmap), {3, SCMP_CMP_MASKED_EQ, ~placement, MAP_PRIVATE | MAP_ANONYMOUS}},
        {SCMP_SYS(madvise), {2, SCMP_CMP_EQ, MADV_DONTNEED, 0}},
        {SCMP_SYS(kill), {0, SCMP_CMP_EQ, self, 0}},
        {SCMP_SYS(tgkill), {0, SCMP_CMP_EQ, self, 0}},
        // This socket is closed when the program starts.
        {SCMP_SYS(sendmsg), {0, SCMP_CMP_EQ, HANDOVER_DESCRIPTOR, 0}},
    };
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_NOTIFY);
    if (!filter)
        return -ENOSYS;
    int status = seccomp_attr_set(filter, SCMP_FLTATR_API_SYSRAWRC, 1);
    for (size_t i = 0; !status && i < G_N_ELEMENTS(OWN_STATE_CALLS); i++)
        status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, OWN_STATE_CALLS[i], 0);
    for (size_t i = 0; !status && i < G_N_ELEMENTS(conditional); i++)
        status = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, conditional[i].call, 1,
                                        &conditional[i].condition);
    // On a guest's signal QEMU reads the limit on core files, and then sets it. Root could raise
    // it.
    for (int sets = 0; !status && sets < 2; sets++)
        status = seccomp_rule_add(filter, sets ? SCMP_ACT_ERRNO(EPERM) : SCMP_ACT_ALLOW,
                                  SCMP_SYS(prlimit64), 3, SCMP_A0(SCMP_CMP_EQ, 0, 0),
                                  SCMP_A1(SCMP_CMP_EQ, RLIMIT_CORE, 0),
                                  SCMP_A2(sets ? SCMP_CMP_NE : SCMP_CMP_EQ, 0, 0));
    // stdio asks this before QEMU's last words, and does without the answer.
    static const int STATUS_CALLS[] = {SCMP_SYS(fstat), SCMP_SYS(newfstatat)};
    for (size_t i = 0; !status && i < G_N_ELEMENTS(STATUS_CALLS); i++)
        status = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), STATUS_CALLS[i], 1,
                                  SCMP_A0(SCMP_CMP_EQ, STDOUT_FILENO, 0));
    if (!status)
        status = seccomp_load(filter);
    return status ? status : seccomp_notify_fd(filter);
}

// The message between the two processes: an error number, or 0 and the listener.
typedef struct Handover {
    int problem;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message;
} Handover;

static void handover_init(Handover *handover) {
    *handover = (Handover){.data = {&handover->problem, sizeof handover->problem},
                           .message = {.msg_iov = &handover->data,
                                       .msg_iovlen = 1,
                                       .msg_control = handover->control,
                                       .msg_controllen = sizeof handover->control}};
}

static bool send_listener(int listener) {
    Handover handover;
    handover_init(&handover);
    struct cmsghdr *header = (struct cmsghdr *)handover.control;
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &listener, sizeof listener);
    if (listener < 0) {
        handover.problem = -listener;
        handover.message.msg_controllen = 0;
    }
    return sendmsg(HANDOVER_DESCRIPTOR, &handover.message, 0) > 0 && listener >= 0;
}

// Returns the listener, or a negative error number.
static int receive_listener(int socket) {
    Handover handover;
    handover_init(&handover);
    ssize_t size = TEMP_FAILURE_RETRY(recvmsg(socket, &handover.message, MSG_CMSG_CLOEXEC));
    const struct cmsghdr *header = size > 0 ? CMSG_FIRSTHDR(&handover.message) : NULL;
    int listener = handover.problem ? -handover.problem : -EPIPE;
    if (header)
        memcpy(&listener, CMSG_DATA(header), sizeof listener);
    return listener;
}

static bool arrange_descriptors(int channel, const SandboxLaunch *launch) {
    int wanted[DESCRIPTOR_COUNT] = {channel, channel, launch->errors, launch->file,
                                    launch->handover};
    // They move aside first, as one may have the number that another is to get.
    for (int i = 0; i < DESCRIPTOR_COUNT; i++)
        wanted[i] = fcntl(wanted[i], F_DUPFD, DESCRIPTOR_COUNT);
    for (int i = 0; i < DESCRIPTOR_COUNT; i++)
        if (wanted[i] < 0 || dup3(wanted[i], i, i == HANDOVER_DESCRIPTOR ? O_CLOEXEC : 0) < 0)
            return false;
    closefrom(DESCRIPTOR_COUNT);
    return true;
}

static bool limit(int resource, rlim_t most) {
    struct rlimit now;
    return getrlimit(resource, &now) == 0 &&
           setrlimit(resource,
                     &(struct rlimit){MIN(now.rlim_cur, most), MIN(now.rlim_cur, most)}) == 0;
}

static void launch_program(int channel, void *context) {
    const SandboxLaunch *launch = context;
    if (arrange_descriptors(channel, launch) && send_listener(load_filter()) &&
        limit(RLIMIT_FSIZE, MAX_ERROR_BYTES) && limit(RLIMIT_DATA, MAX_MEMORY_BYTES))
        execve(launch->path, (char *const *)launch->argv, launch->environment);
    _exit(EXIT_FAILURE);
}

// The rest may hold secrets, and QEMU copies it to the guest's stack.
static char **search_paths(void) {
    static const char *const KEPT[] = {"PATH", "LD_LIBRARY_PATH"};
    // Without CHARSET, GLib opens a file before it prints why QEMU gives up.
    char **environment = g_environ_setenv(NULL, "CHARSET", "UTF-8", true);
    for (size_t i = 0; i < G_N_ELEMENTS(KEPT); i++)
        if (g_getenv(KEPT[i]))
            environment = g_environ_setenv(environment, KEPT[i], g_getenv(KEPT[i]), true);
    return environment;
}

static bool has_written(const Sandbox *sandbox) {
    return poll(&(struct pollfd){.fd = sandbox->child.channel, .events = POLLIN}, 1, 0) != 0;
}

// Code under test runs in the first thread, since it can start no other. The others are QEMU's,
// and carry on after an error.
static void answer_call(Sandbox *sandbox, bool is_starting) {
    struct seccomp_notif call = {0};
    if (ioctl(sandbox->listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
        return;
    struct seccomp_notif_resp answer = {.id = call.id};
    // The channel is looked at after the call has come, so no call that follows a write passes.
    if (is_starting && !has_written(sandbox))
        answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else if ((pid_t)call.pid != sandbox->child.pid)
        answer.error = -EPERM;
    else
        sandbox->has_refused = true;
    if (answer.flags || answer.error)
        ioctl(sandbox->listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

// Whether the channel has bytes, or has ended. What was written before a refused call is still
// read.
static bool await_output(Sandbox *sandbox, bool is_starting, double deadline) {
    struct pollfd waiting[] = {{.fd = sandbox->child.channel, .events = POLLIN},
                               {.fd = sandbox->listener, .events = POLLIN}};
    while (!sandbox->has_refused) {
        int ready = poll(waiting, G_N_ELEMENTS(waiting), poll_milliseconds(deadline));
        if (ready == 0 || (ready < 0 && errno != EINTR))
            return false;
        if (ready > 0 && waiting[0].revents)
            return true;
        if (ready > 0 && waiting[1].revents & POLLIN)
            answer_call(sandbox, is_starting);
        else if (ready > 0)
            waiting[1].fd = -1;
    }
    return has_written(sandbox);
}

bool sandbox_read(Sandbox *sandbox, void *bytes, size_t size, double deadline) {
    for (size_t at = 0; at < size;) {
        if (!sandbox->child.pid || !await_output(sandbox, false, deadline))
            return false;
        ssize_t got =
            TEMP_FAILURE_RETRY(read(sandbox->child.channel, (char *)bytes + at, size - at));
        if (got <= 0)
            return false;
        at += got;
    }
    return true;
}

static int memory_file(GBytes *contents) {
    size_t size = 0;
    const void *bytes = contents ? g_bytes_get_data(contents, &size) : "";
    int file = memfd_create("sandbox", MFD_CLOEXEC);
    if (file >= 0 && write(file, bytes, size) != (ssize_t)size) {
        close(file);
        return -1;
    }
    return file;
}

// Returns the listener, or a negative error number.
static int spawn(Sandbox *sandbox, const char *const *argv, GBytes *file) {
    g_autofree char *path = g_find_program_in_path(argv[0]);
    g_auto(GStrv) environment = search_paths();
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -errno;
    SandboxLaunch launch = {path, argv, environment, memory_file(file), sandbox->errors, ends[1]};
    sandbox->child = child_start(launch_program, &launch);
    if (launch.file >= 0)
        close(launch.file);
    close(ends[1]);
    int listener = receive_listener(ends[0]);
    close(ends[0]);
    return listener;
}

bool sandbox_start(Sandbox *sandbox, const char *const *argv, GBytes *file, GError **error) {
    *sandbox = (Sandbox){0};
    if (!tool_require(argv[0], error))
        return false;
    sandbox->errors = memory_file(NULL);
    int listener = sandbox->listener = spawn(sandbox, argv, file);
    char first;
    if (listener >= 0 && await_output(sandbox, true, clock_seconds() + START_SECONDS) &&
        recv(sandbox->child.channel, &first, 1, MSG_PEEK) == 1) {
        // Code that stops reading must not make a write wait for ever.
        setsockopt(sandbox->child.channel, SOL_SOCKET, SO_SNDTIMEO,
                   &(struct timeval){.tv_sec = START_SECONDS}, sizeof(struct timeval));
        return true;
    }
    g_autofree char *errors = NULL;
    sandbox_stop(sandbox, &errors);
    if (listener < 0)
        return fail(error,
                    "%s is not run, because its system calls cannot be confined (%s): that needs "
                    "seccomp with user notification, as in Linux 5.5 and later",
                    argv[0], g_strerror(-listener));
    return fail(error, "%s does not start%s%s", argv[0], *errors ? ": " : "", g_strchomp(errors));
}

int sandbox_stop(Sandbox *sandbox, char **errors) {
    bool was_running = sandbox->child.pid;
    int status = child_stop(&sandbox->child);
    char text[MAX_ERROR_BYTES];
    ssize_t size = was_running ? pread(sandbox->errors, text, sizeof text, 0) : 0;
    if (errors)
        *errors = g_utf8_make_valid(text, MAX(size, 0));
    if (was_running && sandbox->errors >= 0)
        close(sandbox->errors);
    if (was_running && sandbox->listener >= 0)
        close(sandbox->listener);
    return status;
}
