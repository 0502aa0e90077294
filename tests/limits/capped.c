#include "capped.h"

#include "base/text.h"

#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CAP ""
#else
#define CAP "ulimit -v 1048576; "
#endif

enum { LONGEST_REFUSAL = 1500 };

const char *repeated(const char *pattern, int count) {
    keel_text text = {0};
    for (int i = 0; i < count; i++) {
        for (const char *at = pattern; *at; at++) {
            if (*at == '#' || *at == '@') {
                keel_text_format(&text, "%d", i + (*at == '@'));
            } else {
                keel_text_add_bytes(&text, at, 1);
            }
        }
    }
    const char *kept = test_format("%s", keel_text_get(&text));
    keel_text_free(&text);
    return kept;
}

const char *project_of(const char *config) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", "name: Large\n");
    test_write(folder, "config/a.yaml", config);
    return folder;
}

void write_sparse(const char *folder, const char *path, const char *start, off_t size) {
    test_write(folder, path, start);
    require(truncate(test_format("%s/%s", folder, path), size) == 0);
}

test_outcome capped(const char *folder, const char *arguments) {
    const char *script = test_format(CAP "cd \"$1\" && exec \"$0\" %s", arguments);
    return test_finish(test_start(TEST_WORDS("sh", "-c", script, KEEL_COMMAND, folder), NULL));
}

void check_refused(test_outcome outcome, const char *place, const char *words, const char *file,
                   int line) {
    test_status(outcome, 1, file, line);
    test_contains(outcome.err, place, file, line);
    test_contains(outcome.err, words, file, line);
    const char *first = strstr(outcome.err, "error: ");
    if (!first || strstr(first + 1, "error: ") || strlen(outcome.err) > LONGEST_REFUSAL)
        test_fail(file, line, "this is not one short error:\n%.*s", LONGEST_REFUSAL, outcome.err);
}
