#include "expr/token.h"

#include "base/diag.h"
#include "base/letters.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>

/* What people type from habit or paste from elsewhere, and what to write here. */
static const struct {
    const char *typed, *advice;
} slips[] = {
    {"===", "compare with =="},
    {"!==", "compare with !="},
    {"<>", "compare with !="},
    {"**", "a power is written with ^"},
    {"//", "expressions have no comments; to divide to a whole number, write floor(a / b)"},
    {"=", "compare with ==; only the start of a value takes a single ="},
    {"?", "there is no ?: operator; write if(condition, a, b)"},
    {":", "a scope's name is written scope:name, with no spaces"},
    {"&", "write &&"},
    {"|", "write ||"},
    {"[", "write a vector as vec3(x, y, z), and a component as v.x"},
    {"{", "group with round brackets"},
    {"#", "a colour needs quotes, as in '#ff8000'"},
    {"$", "write the name alone"},
    {"\u201c", "a string takes straight quotes"},
    {"\u201d", "a string takes straight quotes"},
    {"\u2018", "a string takes straight quotes"},
    {"\u2019", "a string takes straight quotes"},
    {"\u2212", "write -"},
    {"\u2013", "write -"},
    {"\u00d7", "write *"},
    {"\u00f7", "write /"},
    {"\u2264", "write <="},
    {"\u2265", "write >="},
    {"\u00b0", "write radians(degrees) where an angle in radians is wanted"},
};

static size_t code_point_size(const char *text) {
    size_t size = 1;
    while (keel_continues_letter(text[size])) size++;
    return size;
}

/* Beyond ASCII, all is a letter but the blocks of punctuation and signs: U+0080 to U+00BF, the
 * multiplication and division signs, U+2000 to U+303F, and the byte-order mark. */
static bool is_letter(const char *text) {
    unsigned char lead = (unsigned char)*text;
    if (lead < 0x80) return lead == '_' || ((lead | 0x20) >= 'a' && (lead | 0x20) <= 'z');
    if (lead <= 0xc2 || lead == 0xe2) return keel_starts_with(text, "\u00b5");
    return !keel_starts_with(text, "\u00d7") && !keel_starts_with(text, "\u00f7") &&
           !keel_starts_with(text, "\xe3\x80") && !keel_starts_with(text, "\ufeff");
}

size_t keel_name_size(const char *text) {
    size_t size = 0;
    while (is_letter(text + size) || (size && keel_is_digit(text[size]))) {
        size += code_point_size(text + size);
    }
    return size;
}

static size_t space_size(const char *text) {
    if (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n') return 1;
    return text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0; /* A no-break space. */
}

static void skip(keel_token *token, size_t size) {
    for (size_t i = 0; i < size; i++) token->where.column += !keel_continues_letter(token->text[i]);
    token->text += size;
}

static bool scan_number(keel_token *token, keel_diag *diag) {
    token->kind = KEEL_TOKEN_NUMBER;
    token->size = keel_number_scan(token->text, &token->number);
    const char *after = token->text + token->size;
    if (is_letter(after) || *after == '.') {
        int size = (int)(token->size + strspn(after, ".0123456789") + keel_name_size(after));
        return KEEL_FAIL(diag, token->where, "\"%.*s\" is not a number%s", size, token->text,
                         *after == '.' ? "" : "; numbers have no suffix, and a product needs *");
    }
    return isfinite(token->number) || KEEL_FAIL(diag, token->where, "this number is too large");
}

static bool scan_string(keel_token *token, keel_diag *diag) {
    const char *text = token->text;
    size_t size = 1;
    for (; text[size] != *text; size++) {
        if (!text[size])
            return KEEL_FAIL(diag, token->where, "this string has no closing %c", *text);
        if (text[size] != '\\' || !text[size + 1]) continue;
        if (!strchr("\\n'\"", text[++size])) {
            skip(token, size - 1);
            return KEEL_FAIL(diag, token->where,
                             "in a string, \\ goes before n, a quote or another \\; "
                             "write a path with /");
        }
    }
    token->kind = KEEL_TOKEN_STRING;
    token->size = size + 1;
    return true;
}

static bool scan_word(keel_token *token) {
    size_t size = keel_name_size(token->text);
    size_t inner = token->text[size] == ':' ? keel_name_size(token->text + size + 1) : 0;
    token->kind = KEEL_TOKEN_WORD;
    token->size = inner ? size + 1 + inner : size;
    return true;
}

/* 0 for what is no sign, and for a slip such as `**` that starts like one. */
static size_t sign_size(const char *text) {
    if (strchr("<>=!", text[0]) && text[1] == '=') return text[2] == '=' ? 0 : 2;
    if (strchr("&|?", text[0])) return text[1] == text[0] ? 2 : 0;
    if (strchr("*/", text[0])) return text[1] != text[0];
    if (text[0] == '<') return text[1] != '>';
    return strchr("+-%^>!(),.", text[0]) != NULL;
}

static bool scan_sign(keel_token *token, keel_diag *diag) {
    token->kind = KEEL_TOKEN_SIGN;
    token->size = sign_size(token->text);
    if (token->size) return true;
    for (size_t i = 0; i < KEEL_COUNT(slips); i++) {
        if (!keel_starts_with(token->text, slips[i].typed)) continue;
        return KEEL_FAIL(diag, token->where, "unexpected \"%s\"; %s", slips[i].typed,
                         slips[i].advice);
    }
    return KEEL_FAIL(diag, token->where, "unexpected \"%.*s\" in an expression",
                     (int)code_point_size(token->text), token->text);
}

bool keel_token_next(keel_token *token, keel_diag *diag) {
    skip(token, token->size);
    while (space_size(token->text)) skip(token, space_size(token->text));
    token->kind = KEEL_TOKEN_END;
    token->size = 0;
    const char *text = token->text;
    if (!*text) return true;
    if (keel_is_digit(*text) || (*text == '.' && keel_is_digit(text[1])))
        return scan_number(token, diag);
    if (*text == '"' || *text == '\'') return scan_string(token, diag);
    return is_letter(text) ? scan_word(token) : scan_sign(token, diag);
}

bool keel_token_is(const keel_token *token, const char *spelling) {
    return *token->text == *spelling && strncmp(token->text, spelling, token->size) == 0 &&
           !spelling[token->size];
}
