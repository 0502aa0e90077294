/* The child is forked, since libuv can start only a program, not a function. Another thread may
 * have held a lock just then, so the child uses nothing that threads share but malloc, which the C
 * library sees to. It asks the parent even for files, and the parent watches its limits. */
#include "import/isolate.h"

#include "base/diag.h"
#include "import/conduit.h"
#include "vfs/disk.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BUSY_MS = 10000, IDLE_MS = 20000, BASE_MIB = 1024, MS_PER_MIB = 2000, MIB_PER_MIB = 100 };
enum { MIB = 1 << 20, NS_PER_MS = 1000000, MS_BETWEEN_LOOKS = 10 };

/* Sent at once, so that mending a file that caused a crash is noticed too. */
static void send_input(void *end, const char *path) {
    keel_conduit_send(end, KEEL_PARCEL_INPUT, path, strlen(path));
}

/* A crash must not run the parent's handlers, leave a core file or print. */
static void prepare_to_die_quietly(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(EXIT_FAILURE);
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM};
    for (size_t i = 0; i < KEEL_COUNT(signals); i++) signal(signals[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

/* Or the parent's locks and sockets would stay open for as long as this runs. */
static int close_all_but(int socket) {
    enum { KEPT = STDERR_FILENO + 1 };
    dup2(socket, KEPT);
    closefrom(KEPT + 1);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    return KEPT;
}

static _Noreturn void run_child(int socket, keel_decoding decoding, keel_decode_function *decode) {
    keel_conduit end = {.socket = close_all_but(socket)};
    keel_diag said = {0};
    decoding.diag = &said;
    decoding.vfs = keel_vfs_create(keel_conduit_files(&end));
    decoding.on_input = send_input;
    decoding.listener = &end;
    keel_bytes *block = decode(&decoding);
    for (size_t i = 0; i < said.count; i++) {
        const keel_message *message = &said.messages[i];
        keel_conduit_send(&end,
                          message->severity == KEEL_ERROR ? KEEL_PARCEL_ERROR : KEEL_PARCEL_WARNING,
                          message->text, strlen(message->text));
    }
    if (block) keel_conduit_send(&end, KEEL_PARCEL_BLOCK, block->data, block->size);
    _exit(EXIT_SUCCESS);
}

typedef struct watch {
    pid_t child;
    keel_allowance allowance;
    size_t input_size, mib_at_start;
    uint64_t next_look, busy_ns;
    unsigned idle_looks; /* Counted and not timed, so that Ctrl-Z is no hang. */
    const char *excess;  /* What it was stopped for. */
} watch;

static size_t resident_mib(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/statm", (int)process);
    keel_text sizes = {0};
    keel_disk_read(path, &sizes);
    const char *second = strchr(keel_text_get(&sizes), ' ');
    size_t pages = second ? strtoul(second, NULL, 10) : 0;
    keel_text_free(&sizes);
    return pages * (size_t)sysconf(_SC_PAGESIZE) / MIB;
}

static uint64_t busy_ns(pid_t process) {
    clockid_t clock = 0;
    struct timespec time = {0};
    if (!clock_getcpuclockid(process, &clock)) clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000 * NS_PER_MS + (uint64_t)time.tv_nsec;
}

static bool is_within_limits(void *user) {
    watch *w = user;
    if (uv_hrtime() < w->next_look) return true;
    w->next_look = uv_hrtime() + (uint64_t)MS_BETWEEN_LOOKS * NS_PER_MS;
    uint64_t busy = busy_ns(w->child);
    w->idle_looks = busy == w->busy_ns ? w->idle_looks + 1 : 0;
    w->busy_ns = busy;
    size_t input_mib = w->input_size / MIB;
    if (busy / NS_PER_MS > w->allowance.busy_ms + MS_PER_MIB * input_mib ||
        w->idle_looks > w->allowance.idle_ms / MS_BETWEEN_LOOKS)
        w->excess = "time";
    if (resident_mib(w->child) > w->mib_at_start + w->allowance.mib + MIB_PER_MIB * input_mib)
        w->excess = "memory";
    return !w->excess;
}

static void explain(const watch *w, keel_decoding *decoding) {
    if (w->excess) {
        keel_decoding_fail(decoding,
                           "the importer was stopped for taking too much %s, so it is probably "
                           "damaged; try exporting it again",
                           w->excess);
    } else {
        keel_decoding_fail(decoding, "it is damaged in a way that stopped the importer; "
                                     "try exporting it again");
    }
}

static keel_bytes *serve(int socket, watch *w, keel_decoding *decoding) {
    struct timeval patience = {.tv_usec = MS_BETWEEN_LOOKS * 1000L};
    setsockopt(socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    keel_conduit end = {socket, is_within_limits, w};
    bool explained = false;
    keel_parcel_kind kind = KEEL_PARCEL_INPUT;
    for (keel_bytes *parcel; (parcel = keel_conduit_receive(&end, &kind)); keel_release(parcel)) {
        const char *text = parcel->data;
        if (kind == KEEL_PARCEL_BLOCK) return parcel;
        if (kind == KEEL_PARCEL_INPUT)
            decoding->on_input(decoding->listener, text);
        else if (kind == KEEL_PARCEL_WARNING || kind == KEEL_PARCEL_ERROR)
            keel_report(decoding->diag, kind == KEEL_PARCEL_ERROR ? KEEL_ERROR : KEEL_WARNING,
                        KEEL_NOWHERE, "%s", text);
        else
            w->input_size += keel_conduit_answer(&end, decoding->vfs, kind, text);
        explained |= kind == KEEL_PARCEL_ERROR;
    }
    if (!explained) explain(w, decoding);
    return NULL;
}

keel_bytes *keel_decode_isolated_within(keel_decoding *decoding, keel_decode_function *decode,
                                        keel_allowance allowance) {
    int ends[2] = {-1, -1};
    pid_t parent = getpid();
    watch w = {.allowance = allowance,
               .input_size = decoding->file->size,
               .mib_at_start = resident_mib(parent)};
    w.child = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (w.child == 0) {
        prepare_to_die_quietly(parent);
        run_child(ends[1], *decoding, decode);
    }
    if (w.child < 0) keel_decoding_fail(decoding, "the importer cannot start: %s", strerror(errno));
    keel_disk_close(ends[1]);
    keel_bytes *block = w.child > 0 ? serve(ends[0], &w, decoding) : NULL;
    keel_disk_close(ends[0]);
    if (w.excess) kill(w.child, SIGKILL);
    while (w.child > 0 && waitpid(w.child, NULL, 0) < 0 && errno == EINTR) continue;
    return block;
}

keel_bytes *keel_decode_isolated(keel_decoding *decoding, keel_decode_function *decode) {
    return keel_decode_isolated_within(decoding, decode,
                                       (keel_allowance){BUSY_MS, IDLE_MS, BASE_MIB});
}
