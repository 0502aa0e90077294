#include "support/test.h"

#include "base/diag.h"

static const char *said_at(const char *text, uint32_t line, uint32_t column) {
    keel_source *source = keel_source_create("a.yaml", text, strlen(text));
    keel_diag diag = {0};
    keel_report(&diag, KEEL_ERROR, (keel_location){source, line, column}, "bad");
    keel_release(source);
    const char *said = test_said(&diag);
    keel_diag_clear(&diag);
    return said;
}

TEST(a_message_gives_its_place_then_the_line_and_a_caret) {
    assert_string_equal(said_at("a: 1\nb: 2\n", 2, 4), "a.yaml:2:4: error: bad\n  b: 2\n     ^\n");
}

TEST(line_endings_and_a_byte_order_mark_do_not_change_the_message) {
    assert_string_equal(said_at("a: 1\r\nb: 2\r\n", 2, 4), said_at("a: 1\nb: 2\n", 2, 4));
    assert_string_equal(said_at("a: 1\rb: 2", 2, 4), said_at("a: 1\nb: 2\n", 2, 4));
    assert_string_equal(said_at("\xef\xbb\xbfk: 1\n", 1, 4), said_at("k: 1\n", 1, 4));
}

TEST(the_caret_counts_letters_and_keeps_tabs) {
    assert_contains(said_at("été: x", 1, 6), "\n       ^\n");
    assert_contains(said_at("\tx", 1, 2), "\n  \t^\n");
}

TEST(a_line_that_is_missing_or_very_long_is_not_quoted) {
    assert_string_equal(said_at("a: 1\n", 9, 1), "a.yaml:9:1: error: bad\n");
    assert_string_equal(said_at(test_format("%5000d", 1), 1, 1), "a.yaml:1:1: error: bad\n");
}

TEST(text_from_a_file_cannot_steer_the_terminal) {
    assert_null(strchr(said_at("a: \x1b[2J", 1, 1), '\x1b'));
}

TEST(a_repeated_message_is_dropped_with_its_notes) {
    keel_diag diag = {0};
    for (int user = 0; user < 3; user++) {
        keel_report(&diag, KEEL_ERROR, KEEL_IN_FILE("a.yaml"), "bad");
        keel_report(&diag, KEEL_NOTE, KEEL_NOWHERE, "user %d", user);
    }
    keel_report(&diag, KEEL_WARNING, KEEL_NOWHERE, "odd");
    assert_string_equal(test_said(&diag),
                        "a.yaml: error: bad\nkeel: note: user 0\nkeel: warning: odd\n");
    assert_int_equal(diag.errors, 1);
    keel_diag_clear(&diag);
}

TEST(sorting_goes_by_place_and_keeps_notes_with_their_message) {
    keel_source *a = keel_source_create("a", "", 0), *b = keel_source_create("b", "", 0);
    keel_diag diag = {0};
    keel_report(&diag, KEEL_ERROR, (keel_location){b, 1, 1}, "third");
    keel_report(&diag, KEEL_NOTE, (keel_location){a, 1, 1}, "fourth");
    keel_report(&diag, KEEL_ERROR, (keel_location){a, 10, 1}, "second");
    keel_report(&diag, KEEL_ERROR, (keel_location){a, 9, 7}, "first");
    keel_diag_sort(&diag);
    assert_string_equal(test_said(&diag), "a:9:7: error: first\na:10:1: error: second\n"
                                          "b:1:1: error: third\na:1:1: note: fourth\n");
    keel_diag_clear(&diag);
    keel_release(a);
    keel_release(b);
}

TEST(appended_messages_outlive_their_list_and_are_not_repeated) {
    keel_diag all = {0}, part = {0};
    keel_report(&part, KEEL_ERROR, KEEL_NOWHERE, "bad");
    keel_diag_append(&all, &part);
    keel_diag_append(&all, &part);
    keel_diag_clear(&part);
    assert_string_equal(test_said(&all), "keel: error: bad\n");
    keel_diag_clear(&all);
    assert_silent(&all);
}
