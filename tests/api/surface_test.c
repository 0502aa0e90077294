/* The headers only grow. To add what is new to the list of what they promise:
 *
 *     KEEL_REFRESH=1 build/tests/api-surface_test */
#include <keel/vfs.h>

#include "api/surface.h"
#include "support/test.h"

#define HEADERS KEEL_CHECKOUT "/include/keel"
#define LIST "tests/api/surface.txt"

static const char *take(keel_text *text) {
    const char *kept = test_format("%s", keel_text_get(text));
    keel_text_free(text);
    return kept;
}

static const char *surface_of_headers(void) {
    keel_vfs *vfs = keel_vfs_open(HEADERS, NULL);
    keel_paths *headers = keel_vfs_match(vfs, "*.h");
    keel_text surface = {0};
    for (size_t i = 0; i < headers->count; i++)
        surface_add(&surface, headers->items[i], test_read(HEADERS, headers->items[i]));
    keel_release(headers);
    keel_release(vfs);
    return take(&surface);
}

TEST(the_headers_keep_all_that_they_have_promised) {
    const char *surface = surface_of_headers(), *promised = test_read(KEEL_CHECKOUT, LIST);
    const char *lost = surface_lost(promised, surface);
    if (*lost) test_fail(__FILE__, __LINE__, "removed, changed or reordered:\n%s", lost);
    if (getenv("KEEL_REFRESH")) {
        test_write(KEEL_CHECKOUT, LIST, surface);
    } else {
        assert_contains(promised, "base.h: KEEL_API void keel_release(const void *)\n");
    }
}

static const char *surface_of(const char *text) {
    keel_text surface = {0};
    surface_add(&surface, "a.h", text);
    return take(&surface);
}

TEST(the_guard_passes_additions_and_fails_other_changes) {
    static const struct {
        const char *before, *after;
        bool kept;
    } rows[] = {
        {"int f(int a);", "/* New. */ int g(void);\nint  f(int b);", true},
        {"int f(int a);", "", false},
        {"int f(int a);", "int f(long a);", false},
        {"int f(int a);", "int f(int a, int b);", false},
        {"int f(const T *a);", "int f(T *a);", false},
        {"static inline int f(int a) { return a; }", "static inline int f(int a) { return 1; }",
         true},
        {"struct s { int a, b; };", "struct s { int a, b, c; T d; };", true},
        {"struct s { int a, b; };", "struct s { int b, a; };", false},
        {"struct s { int a; T b; };", "struct s { int a; T c; T b; };", false},
        {"struct s { int a[2]; };", "struct s { int a[3]; };", false},
        {"struct s { void (*a)(int x); };", "struct s { void (*b)(int x); };", false},
        {"typedef struct s { int a; } s;", "typedef struct s { int a; } t;", false},
        {"enum e { A, B };", "enum e { A, B, C, };", true},
        {"enum e { A, B };", "enum e { A, C, B };", false},
        {"enum { A = 1 };", "enum { A = 2 };", false},
        {"#define M(a) a\n", "#define M(a) \\\n (a)\n", true},
        {"#define M(a) a\n", "#define M(a, b) a\n", false},
        {"#define M 1\n", "#define M 2\n", false},
        {"#define M_(a) a\n", "", true},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        bool kept = !*surface_lost(surface_of(rows[i].before), surface_of(rows[i].after));
        if (kept != rows[i].kept)
            test_fail(__FILE__, __LINE__, "%s -> %s", rows[i].before, rows[i].after);
    }
}
