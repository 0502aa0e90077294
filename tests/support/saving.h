/* The ways in which editors save a text. */
#ifndef KEEL_TESTS_SAVING_H
#define KEEL_TESTS_SAVING_H

#include "support/test.h"

typedef enum test_saving {
    TEST_PLAIN,
    TEST_MARKED, /* UTF-8 with a byte-order mark. */
    TEST_CRLF,
    TEST_BARE_CR,
    TEST_UTF16LE, /* With CRLF, as PowerShell writes it. */
    TEST_UTF16BE,
    TEST_NO_LAST_NEWLINE,
    TEST_SAVINGS,
} test_saving;

/* As test_write, for UTF-8 whose lines end in LF. */
void test_save(const char *folder, const char *path, const char *text, test_saving saving);

/* Saves a plain file again. */
#define test_save_again(folder, path, saving) \
    test_save(folder, path, test_read(folder, path), saving)

/* Whether the file has exactly the bytes that test_save would give it. */
bool test_is_saved(const char *folder, const char *path, const char *text, test_saving saving);

/* Whether two files, by their system paths, have the same bytes. */
bool test_same_files(const char *one, const char *other);

#endif
