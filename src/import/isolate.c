/* The child sends its inputs, its messages and its block down a pipe. This is the one place that
 * calls POSIX directly, because libuv can start only a program, not a function. */
#include "import/isolate.h"

#include "base/diag.h"
#include "vfs/archive.h"
#include "vfs/bytes.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

/* What a decoder may use: a base, and more for each MiB of input. */
enum { BASE_SECONDS = 10, SECONDS_PER_MIB = 2, BASE_MIB = 1024, MIB_PER_MIB = 100 };
enum { MIB = 1 << 20, WATCH_INTERVAL_MS = 10 };

typedef enum record_kind { RECORD_INPUT, RECORD_WARNING, RECORD_ERROR, RECORD_BLOCK } record_kind;

typedef struct record_header {
    uint32_t kind, size;
} record_header;

typedef struct child {
    int pipe;
    const keel_vfs *vfs;
    size_t memory_at_start;
    _Atomic size_t input_size;
} child;

static void write_all(int pipe, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(pipe, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR) _exit(EXIT_FAILURE);
        if (count > 0) done += (size_t)count;
    }
}

static bool read_all(int pipe, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(pipe, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

static void send_record(const child *self, record_kind kind, const void *bytes, size_t size) {
    write_all(self->pipe, &(record_header){kind, (uint32_t)size}, sizeof(record_header));
    write_all(self->pipe, bytes, size);
}

/* Sent at once, so that mending a file that caused a crash is noticed too. */
static void send_input(void *listener, const char *path) {
    child *self = listener;
    self->input_size += (size_t)keel_vfs_find(self->vfs, path, NULL).size;
    send_record(self, RECORD_INPUT, path, strlen(path));
}

static size_t memory_in_use(void) {
    size_t size = 0;
    uv_resident_set_memory(&size);
    return size;
}

static void watch_limits(void *argument) {
    const child *self = argument;
    for (;; uv_sleep(WATCH_INTERVAL_MS)) {
        size_t input_mib = self->input_size / MIB;
        uv_rusage_t usage = {0};
        uv_getrusage(&usage);
        size_t seconds = (size_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
        if (seconds >= BASE_SECONDS + SECONDS_PER_MIB * input_mib ||
            memory_in_use() / MIB >
                self->memory_at_start / MIB + BASE_MIB + MIB_PER_MIB * input_mib)
            _exit(EXIT_FAILURE);
    }
}

/* A crash must not run the parent's handlers, leave a core file or print. */
static void prepare_to_die_quietly(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM};
    for (size_t i = 0; i < KEEL_COUNT(signals); i++) signal(signals[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
}

static _Noreturn void run_child(int pipe, keel_decoding decoding, keel_decode_function *decode) {
    prepare_to_die_quietly();
    child self = {pipe, decoding.vfs, memory_in_use(), decoding.file->size};
    uv_thread_t watcher;
    uv_thread_create(&watcher, watch_limits, &self);

    keel_diag said = {0};
    decoding.diag = &said;
    decoding.on_input = send_input;
    decoding.listener = &self;
    keel_bytes *block = decode(&decoding);
    for (size_t i = 0; i < said.count; i++) {
        const keel_message *message = &said.messages[i];
        send_record(&self, message->severity == KEEL_ERROR ? RECORD_ERROR : RECORD_WARNING,
                    message->text, strlen(message->text));
    }
    if (block) send_record(&self, RECORD_BLOCK, block->data, block->size);
    _exit(EXIT_SUCCESS);
}

static keel_bytes *receive_record(int pipe, record_kind *kind) {
    record_header header;
    if (!read_all(pipe, &header, sizeof header)) return NULL;
    *kind = (record_kind)header.kind;
    keel_bytes *bytes = keel_bytes_create(header.size);
    if (read_all(pipe, (void *)bytes->data, header.size)) return bytes;
    keel_release(bytes);
    return NULL;
}

static keel_bytes *receive(int pipe, keel_decoding *decoding) {
    bool explained = false;
    record_kind kind = RECORD_INPUT;
    for (keel_bytes *record; (record = receive_record(pipe, &kind)); keel_release(record)) {
        if (kind == RECORD_BLOCK) return record;
        const char *text = record->data;
        if (kind == RECORD_INPUT)
            decoding->on_input(decoding->listener, text);
        else
            keel_report(decoding->diag, kind == RECORD_ERROR ? KEEL_ERROR : KEEL_WARNING,
                        KEEL_NOWHERE, "%s", text);
        explained |= kind == RECORD_ERROR;
    }
    if (!explained)
        keel_decoding_fail(decoding, "it is damaged in a way that stopped the importer; "
                                     "try exporting it again");
    return NULL;
}

keel_bytes *keel_decode_isolated(keel_decoding *decoding, keel_decode_function *decode) {
    uv_file ends[2] = {-1, -1};
    pid_t process = uv_pipe(ends, 0, 0) == 0 ? fork() : -1;
    if (process == 0) {
        close(ends[0]);
        run_child(ends[1], *decoding, decode);
    }
    if (process < 0) keel_decoding_fail(decoding, "the importer cannot start: %s", strerror(errno));
    close(ends[1]);
    keel_bytes *block = process > 0 ? receive(ends[0], decoding) : NULL;
    close(ends[0]);
    while (process > 0 && waitpid(process, NULL, 0) < 0 && errno == EINTR) continue;
    return block;
}
