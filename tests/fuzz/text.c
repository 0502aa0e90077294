#include "fuzz/text.h"

#include "base/memory.h"
#include "reflect/value.h"

static void (*sample_visitor)(const char *text);

bool fuzz_explained(bool succeeded, keel_diag *diag) {
    static FILE *nowhere;
    if (!nowhere) nowhere = fopen("/dev/null", "w");
    require(nowhere);
    if (succeeded != !diag->errors) {
        test_fail(__FILE__, __LINE__, "it %s, and said:\n%s", succeeded ? "succeeded" : "failed",
                  test_said(diag));
    }
    for (size_t i = 0; i < diag->count; i++) require(*diag->messages[i].text);
    keel_diag_print(diag, nowhere);
    keel_diag_clear(diag);
    return succeeded;
}

void fuzz_require_same(keel_value a, keel_value b) {
    require(a.type == b.type);
    if (a.type == KEEL_STRING || a.type == KEEL_NODE) {
        require(keel_value_equal(a, b));
        return;
    }
    for (unsigned i = 0; i < keel_value_width(a.type); i++) {
        double x = a.v[i], y = b.v[i];
        if ((isnan(x) && isnan(y)) || (x == y && !signbit(x) == !signbit(y))) continue;
        test_fail(__FILE__, __LINE__, "component %u is both %a and %a", i, x, y);
    }
}

static void visit_samples(const char *path, const uint8_t *bytes, size_t size) {
    (void)path;
    static const char fence[] = "```yaml";
    char *page = keel_copy(bytes, size), *rest = page;
    while ((rest = strstr(rest, fence))) {
        char *sample = rest + strcspn(rest, "\n"), *end = strstr(sample, "```");
        require(end);
        *end = '\0';
        sample_visitor(sample + 1);
        rest = end + 1;
    }
    free(page);
}

void fuzz_each_yaml_sample(void (*visit)(const char *text)) {
    sample_visitor = visit;
    require(fuzz_each_file("docs/*.md", visit_samples));
}

void fuzz_mute(void) { setenv("SDL_AUDIODRIVER", "dummy", 1); }
