/* Preloaded into `keel`, to go wrong at one of the calls that change the disk. KEEL_FAULT is:
 *   "kill N"   end at once, as by SIGKILL, before the Nth call
 *   "full N"   fail the Nth call that needs space
 *   "limit N"  let no file grow past N bytes
 *   "user 0"   obey permissions, even as root */
#include "durability/shim/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool kills, fills;
static atomic_long calls_left;

static void obey_permissions(void) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capset, &header, none)) abort();
}

__attribute__((constructor)) static void read_fault(void) {
    unsetenv("LD_PRELOAD"); /* The compiler is left alone. */
    const char *fault = getenv("KEEL_FAULT"), *space = fault ? strchr(fault, ' ') : NULL;
    if (!space) return;
    long number = strtol(space, NULL, 10);
    calls_left = number;
    kills = *fault == 'k';
    fills = *fault == 'f';
    if (*fault == 'l') setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)number, (rlim_t)number});
    if (*fault == 'u') obey_permissions();
}

static bool fails(bool needs_space) {
    if (!(kills || (fills && needs_space)) || --calls_left != 0) return false;
    syscall(SYS_write, STDERR_FILENO, FAULT_MARK, strlen(FAULT_MARK));
    if (kills) syscall(SYS_exit_group, FAULT_KILLED);
    errno = ENOSPC;
    return true;
}

static bool is_on_disk(int file) {
    struct stat status;
    return file > STDERR_FILENO && !fstat(file, &status) && S_ISREG(status.st_mode);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ssize_t write(int file, const void *bytes, size_t size) {
    return is_on_disk(file) && fails(true) ? -1 : syscall(SYS_write, file, bytes, size);
}

/* It does not wait for the disk, which no test here can tell. */
int fsync(int file) { return is_on_disk(file) && fails(true) ? -1 : 0; }

int rename(const char *from, const char *to) {
    return fails(true) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path) { return fails(false) ? -1 : unlinkat(AT_FDCWD, path, 0); }
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
