#include "support/saving.h"

#include "base/text.h"
#include "support/command.h"

static void add_letter(keel_text *out, uint32_t letter, test_saving saving) {
    if (saving != TEST_UTF16LE && saving != TEST_UTF16BE) {
        keel_text_add_character(out, letter);
    } else if (letter > 0xffff) {
        add_letter(out, 0xd800 + ((letter - 0x10000) >> 10), saving);
        add_letter(out, 0xdc00 + (letter & 0x3ff), saving);
    } else {
        uint8_t bytes[] = {(uint8_t)(letter >> 8), (uint8_t)letter, (uint8_t)(letter >> 8)};
        keel_text_add_bytes(out, bytes + (saving == TEST_UTF16LE), 2);
    }
}

void test_save(const char *folder, const char *path, const char *text, test_saving saving) {
    bool has_cr = saving == TEST_CRLF || saving == TEST_BARE_CR || saving == TEST_UTF16LE;
    keel_text out = {0};
    if (saving == TEST_MARKED || saving == TEST_UTF16LE || saving == TEST_UTF16BE)
        add_letter(&out, 0xfeff, saving);
    while (*text) {
        uint32_t letter = keel_utf8_next(&text);
        if (letter == '\n' && has_cr) add_letter(&out, '\r', saving);
        bool drops = saving == TEST_BARE_CR || (saving == TEST_NO_LAST_NEWLINE && !*text);
        if (letter != '\n' || !drops) add_letter(&out, letter, saving);
    }
    test_write_bytes(folder, path, keel_text_get(&out), out.size);
    keel_text_free(&out);
}

bool test_same_files(const char *one, const char *other) {
    return test_finish(test_start(TEST_WORDS("cmp", one, other), NULL)).status == 0;
}

bool test_is_saved(const char *folder, const char *path, const char *text, test_saving saving) {
    const char *scratch = test_folder();
    test_save(scratch, "want", text, saving);
    return test_same_files(test_format("%s/%s", folder, path), test_format("%s/want", scratch));
}
