/* cmocka, and what most tests need: scratch folders, messages and seeded numbers. */
#ifndef KEEL_TESTS_TEST_H
#define KEEL_TESTS_TEST_H

#include <keel/base.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Defines a test. A program's tests run in the order written; it needs no main. */
#define TEST(name)                                              \
    static void name(void);                                     \
    static void run_##name(void **state) {                      \
        (void)state;                                            \
        name();                                                 \
    }                                                           \
    __attribute__((constructor)) static void add_##name(void) { \
        test_add(#name, run_##name, __LINE__);                  \
    }                                                           \
    static void name(void)

void test_add(const char *name, CMUnitTestFunction run, int line);

/* Fails the test. Unlike cmocka's own calls, the analyser knows that it does not return. */
_Noreturn void test_fail(const char *file, int line, const char *format, ...) KEEL_PRINTF(3);

#define require(condition) \
    ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "not true: %s", #condition))

#define assert_near(got, want, within) test_near(got, want, within, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)
#define assert_said(diag, part) assert_contains(test_said(diag), part)
#define assert_silent(diag) assert_string_equal(test_said(diag), "")

void test_near(double got, double want, double within, const char *file, int line);
void test_contains(const char *text, const char *part, const char *file, int line);

/* Strings that these return live until the test ends. */
const char *test_format(const char *format, ...) KEEL_PRINTF(1);
const char *test_said(const keel_diag *diag); /* As keel_diag_print writes it. */

/* A new, empty folder, which is removed when the test ends. */
const char *test_folder(void);

/* Removes a file, or a folder and all in it. */
void test_remove(const char *path);

/* Frees the strings and removes the folders, as the end of a test does. */
void test_clean_up(void);

/* Writes folder/path, making the folders on the way. */
void test_write(const char *folder, const char *path, const char *text);
void test_write_bytes(const char *folder, const char *path, const void *bytes, size_t size);
const char *test_read(const char *folder, const char *path);
int test_count_entries(const char *folder);

/* The next number in [0, below), or in [0, 1), of a sequence that `seed` starts. */
size_t test_below(uint64_t *seed, size_t below);
double test_fraction(uint64_t *seed);

#endif
