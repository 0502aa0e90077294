#include "support/command.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Patience is only there to turn a hang into a failure. */
enum { NAP_MICROSECONDS = 2000, MOST_NAPS = 90000, COULD_NOT_START = 127 };

static void redirect(int stream, const char *path, int flags) {
    int file = open(path, flags);
    if (file < 0 || dup2(file, stream) < 0) _exit(COULD_NOT_START);
    close(file);
}

_Noreturn static void become(const char *const *words, const char *const *settings,
                             const char *folder) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, test_format("%s/out", folder), O_WRONLY);
    redirect(STDERR_FILENO, test_format("%s/err", folder), O_WRONLY);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    for (; settings && *settings; settings++) putenv((char *)*settings);
    execvp(words[0], (char *const *)words);
    perror(words[0]);
    _exit(COULD_NOT_START);
}

test_process test_start(const char *const *words, const char *const *settings) {
    const char *folder = test_folder();
    test_write(folder, "out", "");
    test_write(folder, "err", "");
    pid_t id = fork();
    require(id >= 0);
    if (id == 0) become(words, settings, folder);
    return (test_process){.id = id, .folder = folder};
}

static bool has_ended(const test_process *process) {
    siginfo_t info = {0};
    require(waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0);
    return info.si_pid != 0;
}

_Noreturn static void give_up(const test_process *process, const char *why) {
    kill(process->id, SIGKILL);
    waitpid(process->id, NULL, 0);
    test_fail(__FILE__, __LINE__, "the program %s; it said:\n%s", why,
              test_read(process->folder, "err"));
}

const char *test_await(test_process *process, const char *part) {
    for (int naps = 0; naps < MOST_NAPS; naps++) {
        bool ended = has_ended(process);
        const char *said = test_read(process->folder, "err") + process->heard;
        const char *found = strstr(said, part);
        if (found) {
            size_t size = (size_t)(found - said) + strlen(part);
            process->heard += size;
            return test_format("%.*s", (int)size, said);
        }
        if (ended) break;
        usleep(NAP_MICROSECONDS);
    }
    give_up(process, test_format("never said \"%s\"", part));
}

test_outcome test_finish(test_process process) {
    for (int naps = 0; !has_ended(&process); naps++) {
        if (naps == MOST_NAPS) give_up(&process, "did not end");
        usleep(NAP_MICROSECONDS);
    }
    int status = 0;
    require(waitpid(process.id, &status, 0) == process.id);
    const char *err = test_read(process.folder, "err");
    if (!WIFEXITED(status) || strstr(err, "Sanitizer") || strstr(err, ": runtime error: ")) {
        test_fail(__FILE__, __LINE__, "the program crashed (wait status %d):\n%s", status, err);
    }
    return (test_outcome){WEXITSTATUS(status), test_read(process.folder, "out"), err};
}

test_outcome test_stop(test_process process, int signal) {
    require(kill(process.id, signal) == 0);
    return test_finish(process);
}

test_outcome test_status(test_outcome outcome, int want, const char *file, int line) {
    if (outcome.status != want) {
        test_fail(file, line, "exit status %d, not %d:\n%s", outcome.status, want, outcome.err);
    }
    return outcome;
}
