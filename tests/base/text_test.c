#include "support/command.h"

#include "base/map.h"
#include "base/text.h"

#include <locale.h>

static double scanned(const char *text) {
    double number = NAN;
    assert_int_equal(keel_number_scan(text, &number), strlen(text));
    return number;
}

/* Random bits reach every exponent. */
static void check_that_numbers_read_back(void) {
    for (uint64_t i = 0; i < 5000; i++) {
        union {
            uint64_t bits;
            double wide;
            float narrow;
        } number = {keel_hash_mix(7, i)};
        if (isfinite(number.wide)) {
            require(scanned(keel_number_text(number.wide).text) == number.wide);
        }
        if (isfinite(number.narrow)) require((float)keel_widen(number.narrow) == number.narrow);
    }
}

TEST(every_number_reads_back_from_its_text) { check_that_numbers_read_back(); }

TEST(numbers_are_written_as_people_write_them) {
    assert_string_equal(keel_number_text(0.1).text, "0.1");
    assert_string_equal(keel_number_text(-250).text, "-250");
    assert_string_equal(keel_number_text(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(keel_number_text(keel_widen(0.1F)).text, "0.1");
}

TEST(scanning_gives_the_same_bits_as_the_c_library) {
    uint64_t seed = 2;
    for (int i = 0; i < 5000; i++) {
        size_t whole = test_below(&seed, (size_t)1 << test_below(&seed, 40));
        size_t fraction = test_below(&seed, (size_t)1 << test_below(&seed, 40));
        const char *text =
            test_format("%zu.%03zue%d", whole, fraction, (int)test_below(&seed, 80) - 40);
        require(scanned(text) == strtod(text, NULL));
    }
}

TEST(scanning_takes_only_a_decimal_number) {
    double number = 0;
    assert_int_equal(keel_number_scan("2.5e+x", &number), 3);
    assert_int_equal(keel_number_scan("0x10", &number), 1);
    assert_int_equal(keel_number_scan("-.", &number), 0);
    assert_int_equal(keel_number_scan("nan", &number), 0);
    require(isinf(scanned("1e99999999999999999999")));
    require(scanned(test_format("1%01000de-1000", 0)) == 1);
}

TEST(numbers_keep_their_point_where_the_locale_has_a_comma) {
    const char *folder = test_folder(), *path = test_format("%s/comma", folder);
    test_finish(test_start(TEST_WORDS("localedef", "-i", "de_DE", "-f", "ISO-8859-1", path), NULL));
    setenv("LOCPATH", folder, 1);
    bool found = setlocale(LC_NUMERIC, "comma") != NULL;
    unsetenv("LOCPATH");
    if (!found) skip();
    char local[8];
    snprintf(local, sizeof local, "%g", 1.5);
    assert_string_equal(local, "1,5");
    keel_text text = {0};
    keel_text_format(&text, "%g", 1.5);
    assert_string_equal(text.bytes, "1.5");
    keel_text_free(&text);
    assert_string_equal(keel_number_text(1.5).text, "1.5");
    check_that_numbers_read_back();
    setlocale(LC_NUMERIC, "C");
}

static const char *guessed(const char *word) {
    keel_guess guess = {.word = word};
    keel_guess_offer(&guess, "rotation");
    keel_guess_offer(&guess, "position");
    keel_guess_offer(&guess, "scale");
    return test_format("%s", keel_guess_hint(&guess));
}

TEST(a_slip_gets_the_nearest_word_and_a_stranger_gets_none) {
    assert_string_equal(guessed("postion"), "; did you mean \"position\"?");
    assert_contains(guessed("SCALE"), "scale");
    assert_string_equal(guessed("children"), "");
}

TEST(an_extension_matches_in_either_case) {
    assert_true(keel_has_extension("a/Red.PNG", ".png"));
    assert_false(keel_has_extension("png", ".png"));
}
