#include "support/test.h"

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"

#include <dirent.h>
#include <ftw.h>
#include <sys/stat.h>

typedef struct {
    struct CMUnitTest test;
    int line;
} listed_test;

static KEEL_ARRAY(listed_test) tests;
static KEEL_ARRAY(const char *) folders;
static keel_arena strings;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

void test_remove(const char *path) { nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS); }

void test_clean_up(void) {
    for (size_t i = 0; i < folders.count; i++) test_remove(folders.items[i]);
    KEEL_ARRAY_FREE(folders);
    keel_arena_free(&strings);
}

static int clean_up(void **state) {
    (void)state;
    test_clean_up();
    return 0;
}

void test_add(const char *name, CMUnitTestFunction run, int line) {
    KEEL_PUSH(tests,
              (listed_test){{.name = name, .test_func = run, .teardown_func = clean_up}, line});
}

static int by_line(const void *a, const void *b) {
    return ((const listed_test *)a)->line - ((const listed_test *)b)->line;
}

/* An argument picks tests by name, with * and ? as wildcards. libFuzzer has its own main. */
__attribute__((weak)) int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    qsort(tests.items, tests.count, sizeof *tests.items, by_line);
    struct CMUnitTest *ordered = keel_alloc(tests.count, sizeof *ordered);
    for (size_t i = 0; i < tests.count; i++) ordered[i] = tests.items[i].test;
    int failed = _cmocka_run_group_tests(argv[0], ordered, tests.count, NULL, NULL);
    free(ordered);
    KEEL_ARRAY_FREE(tests);
    return failed != 0;
}

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void test_near(double got, double want, double within, const char *file, int line) {
    if (!(fabs(got - want) <= within)) test_fail(file, line, "%.17g is not %.17g", got, want);
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        test_fail(file, line, "\"%s\" is not in:\n%s", part, text ? text : "(null)");
    }
}

const char *test_format(const char *format, ...) {
    keel_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    keel_text_vformat(&text, format, arguments);
    va_end(arguments);
    const char *kept = keel_arena_text(&strings, keel_text_get(&text));
    keel_text_free(&text);
    return kept;
}

const char *test_said(const keel_diag *diag) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    keel_diag_print(diag, stream);
    fclose(stream);
    const char *kept = keel_arena_text(&strings, text);
    free(text);
    return kept;
}

const char *test_folder(void) {
    const char *base = getenv("TMPDIR");
    char *path = keel_arena_format(&strings, "%s/keel-test-XXXXXX", base ? base : "/tmp");
    require(mkdtemp(path));
    KEEL_PUSH(folders, path);
    return path;
}

void test_write_bytes(const char *folder, const char *path, const void *bytes, size_t size) {
    char *full = keel_arena_format(&strings, "%s/%s", folder, path);
    for (char *slash = strchr(full + strlen(folder), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(full, 0777);
        *slash = '/';
    }
    FILE *file = fopen(full, "wb");
    require(file);
    size_t written = fwrite(bytes, 1, size, file);
    require(fclose(file) == 0 && written == size);
}

void test_write(const char *folder, const char *path, const char *text) {
    test_write_bytes(folder, path, text, strlen(text));
}

const char *test_read(const char *folder, const char *path) {
    const char *full = test_format("%s/%s", folder, path);
    struct stat info;
    require(stat(full, &info) == 0);
    char *text = keel_arena_alloc(&strings, (size_t)info.st_size + 1, 1);
    FILE *file = fopen(full, "rb");
    require(file);
    size_t size = fread(text, 1, (size_t)info.st_size, file);
    fclose(file);
    require(size == (size_t)info.st_size);
    return text;
}

double test_fraction(uint64_t *seed) {
    return ldexp((double)(keel_hash_mix(1, ++*seed) >> 11), -53);
}

int test_count_entries(const char *folder) {
    DIR *listing = opendir(folder);
    require(listing);
    int count = -2; /* . and .. */
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

size_t test_below(uint64_t *seed, size_t below) {
    return (size_t)(test_fraction(seed) * (double)below);
}
