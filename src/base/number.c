/* Numbers to and from text. The C library follows the locale's decimal mark, so it is never given
 * one to read, and the one it writes is replaced. */
#include "base/letters.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { KEPT_DIGITS = 400, EXACT_DIGITS = 15, EXACT_POWER = 22, LARGEST_EXPONENT = 100000 };

/* digits * 10^exponent */
typedef struct {
    char digits[KEPT_DIGITS + 24];
    size_t count;
    long exponent;
} decimal;

static const char *scan_digits(const char *at, bool fraction, decimal *number) {
    for (; keel_is_digit(*at); at++) {
        bool full = number->count == KEPT_DIGITS;
        if (!full && (number->count || *at != '0')) number->digits[number->count++] = *at;
        number->exponent += (long)full - (long)fraction;
    }
    return at;
}

static const char *scan_exponent(const char *at, decimal *number) {
    if (*at != 'e' && *at != 'E') return at;
    const char *digit = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!keel_is_digit(*digit)) return at;
    long exponent = 0;
    for (; keel_is_digit(*digit); digit++) {
        if (exponent < LARGEST_EXPONENT) exponent = exponent * 10 + (*digit - '0');
    }
    number->exponent += at[1] == '-' ? -exponent : exponent;
    return digit;
}

static double to_double(decimal *number) {
    if (!number->count) return 0;
    if (number->count > EXACT_DIGITS || labs(number->exponent) > EXACT_POWER) {
        snprintf(number->digits + number->count, sizeof number->digits - number->count, "e%ld",
                 number->exponent);
        return strtod(number->digits, NULL);
    }
    /* Both factors are exact, so the one rounding is the right one. */
    double whole = 0, power = 1;
    for (size_t i = 0; i < number->count; i++) whole = whole * 10 + (number->digits[i] - '0');
    for (long i = labs(number->exponent); i > 0; i--) power *= 10;
    return number->exponent < 0 ? whole / power : whole * power;
}

size_t keel_number_scan(const char *text, double *number) {
    const char *at = text + (*text == '-' || *text == '+');
    if (!keel_is_digit(*at) && !(*at == '.' && keel_is_digit(at[1]))) return 0;
    decimal read;
    read.count = 0;
    read.exponent = 0;
    at = scan_digits(at, false, &read);
    if (*at == '.') at = scan_digits(at + 1, true, &read);
    at = scan_exponent(at, &read);
    *number = *text == '-' ? -to_double(&read) : to_double(&read);
    return (size_t)(at - text);
}

static keel_digits print_with(double number, int precision) {
    keel_digits local, plain = {{0}};
    snprintf(local.text, sizeof local.text, "%.*g", precision, number);
    size_t size = 0;
    for (const char *at = local.text; *at; at++) {
        if (keel_is_digit(*at) || strchr("+-e", *at)) {
            plain.text[size++] = *at;
        } else if (size && plain.text[size - 1] != '.') {
            plain.text[size++] = '.';
        }
    }
    return plain;
}

static double read_back(keel_digits digits) {
    double number = 0;
    keel_number_scan(digits.text, &number);
    return number;
}

keel_digits keel_number_text(double number) {
    if (isnan(number)) return (keel_digits){"nan"};
    if (isinf(number)) return number > 0 ? (keel_digits){"inf"} : (keel_digits){"-inf"};
    if (number == 0) return (keel_digits){"0"};
    for (int precision = DBL_DIG; precision < DBL_DECIMAL_DIG; precision++) {
        keel_digits digits = print_with(number, precision);
        if (read_back(digits) == number) return digits;
    }
    return print_with(number, DBL_DECIMAL_DIG);
}

double keel_widen(float number) {
    if (!isfinite(number) || number == truncf(number)) return number;
    for (int precision = FLT_DIG; precision < FLT_DECIMAL_DIG; precision++) {
        double shorter = read_back(print_with(number, precision));
        if ((float)shorter == number) return shorter;
    }
    return read_back(print_with(number, FLT_DECIMAL_DIG));
}
