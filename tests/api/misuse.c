#include "api/misuse.h"

#include <unistd.h>

static FILE *overheard;
static int real_stderr = -1;

static void check(bool refused, const char *said, const char *part, const char *file, int line) {
    if (!refused) test_fail(file, line, "the call did not fail; it said \"%s\"", said);
    test_contains(said, "error: ", file, line);
    test_contains(said, part, file, line);
}

void misuse_check_diag(keel_diag *diag, bool refused, const char *part, const char *file,
                       int line) {
    const char *said = test_said(diag);
    keel_diag_clear(diag);
    check(refused, said, part, file, line);
}

void misuse_overhear(void) {
    overheard = tmpfile();
    real_stderr = dup(STDERR_FILENO);
    require(overheard && real_stderr >= 0 && dup2(fileno(overheard), STDERR_FILENO) >= 0);
}

void misuse_check_printed(bool refused, const char *part, const char *file, int line) {
    char said[1024] = {0};
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    require(pread(fileno(overheard), said, sizeof said - 1, 0) >= 0);
    fclose(overheard);
    check(refused, said, part, file, line);
}
