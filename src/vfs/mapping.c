/* Whoever cuts a mapped file short crashes its reader. So the file is leased: Linux holds back any
 * writer until a thread of ours has put a private copy in the mapping's place. */
#include "vfs/mapping.h"

#ifdef __linux__

#include "base/memory.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

/* It goes to the guard alone, and is ignored by default, so the program needs no handler. */
enum { WAKE_SIGNAL = SIGURG };

typedef struct {
    keel_bytes bytes;
    int file;
    uv_thread_t guard;
    uv_sem_t ready;
    bool guarded;
    atomic_bool ending;
} mapping;

/* With the NUL that follows. */
static void *reserve(size_t size, int protection) {
    return mmap(NULL, size + 1, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static bool lease_and_map(mapping *self) {
    struct f_owner_ex owner = {F_OWNER_TID, gettid()};
    struct stat status;
    if (fcntl(self->file, F_SETSIG, WAKE_SIGNAL) || fcntl(self->file, F_SETOWN_EX, &owner) ||
        fcntl(self->file, F_SETLEASE, F_RDLCK) || fstat(self->file, &status) ||
        (size_t)status.st_size != self->bytes.size)
        return false;
    void *place = reserve(self->bytes.size, PROT_READ);
    if (place == MAP_FAILED) return false;
    if (mmap(place, self->bytes.size, PROT_READ, MAP_PRIVATE | MAP_FIXED | MAP_POPULATE, self->file,
             0) == MAP_FAILED) {
        munmap(place, self->bytes.size + 1);
        return false;
    }
    self->bytes.data = place;
    return true;
}

/* Readers on other threads see the same bytes before and after. */
static void part_from_file(const mapping *self) {
    size_t size = self->bytes.size;
    void *copy = reserve(size, PROT_READ | PROT_WRITE);
    if (copy == MAP_FAILED) return;
    memcpy(copy, self->bytes.data, size);
    mremap(copy, size + 1, size + 1, MREMAP_MAYMOVE | MREMAP_FIXED, self->bytes.data);
}

static void guard(void *argument) {
    mapping *self = argument;
    sigset_t wake;
    sigemptyset(&wake);
    sigaddset(&wake, WAKE_SIGNAL);
    pthread_sigmask(SIG_BLOCK, &wake, NULL);
    bool mapped = lease_and_map(self);
    uv_sem_post(&self->ready);
    while (mapped && !self->ending && fcntl(self->file, F_GETLEASE) == F_RDLCK)
        sigwaitinfo(&wake, NULL);
    if (mapped && !self->ending) part_from_file(self);
    fcntl(self->file, F_SETLEASE, F_UNLCK);
}

static void finish(void *object) {
    mapping *self = object;
    self->ending = true;
    if (self->guarded) {
        pthread_kill(self->guard, WAKE_SIGNAL);
        uv_thread_join(&self->guard);
    }
    if (self->bytes.data) munmap((void *)self->bytes.data, self->bytes.size + 1);
    uv_sem_destroy(&self->ready);
    close(self->file);
}

keel_bytes *keel_bytes_map(const char *system_path, size_t size) {
    int file = open(system_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return NULL;
    mapping *self = keel_counted_create(sizeof *self, finish);
    self->bytes.size = size;
    self->file = file;
    uv_sem_init(&self->ready, 0);
    self->guarded = uv_thread_create(&self->guard, guard, self) == 0;
    if (self->guarded) uv_sem_wait(&self->ready);
    if (self->bytes.data) return &self->bytes;
    keel_release(self);
    return NULL;
}

#else

keel_bytes *keel_bytes_map(const char *system_path, size_t size) {
    (void)system_path, (void)size;
    return NULL;
}

#endif
