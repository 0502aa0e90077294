#include "asset/glsl_tokens.h"

#include "base/letters.h"
#include "base/text.h"

static bool starts_name(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The size of the comment or space at `at`, or 0. */
static size_t gap_size(const char *at) {
    if (keel_starts_with(at, "//")) return strcspn(at, "\n");
    if (keel_starts_with(at, "\\\n")) return 2;
    if (keel_starts_with(at, "\\\r\n")) return 3;
    if (!keel_starts_with(at, "/*")) return strchr(" \t\r\n\f\v", *at) != NULL;
    const char *end = strstr(at + 2, "*/");
    return end ? (size_t)(end - at) + 2 : strlen(at);
}

static size_t token_size(const char *at) {
    bool is_number = keel_is_digit(*at);
    size_t size = 1;
    if (!is_number && !starts_name(*at)) return size;
    while (starts_name(at[size]) || keel_is_digit(at[size]) || (is_number && at[size] == '.'))
        size++;
    return size;
}

static void advance(keel_location *where, const char *at, size_t size) {
    for (size_t i = 0; i < size; i++) {
        where->column += ((unsigned char)at[i] & 0xc0U) != 0x80;
        if (at[i] == '\n') *where = (keel_location){where->source, where->line + 1, 1};
    }
}

keel_glsl_tokens keel_glsl_split(const keel_source *source) {
    keel_glsl_tokens tokens = {0};
    keel_location where = {source, 1, 1};
    bool in_directive = false;
    const char *at = source->text;
    while (*at) {
        size_t size = gap_size(at);
        in_directive = *at == '#' || (in_directive && *at != '\n');
        if (!size) {
            size = token_size(at);
            KEEL_PUSH(tokens,
                      (keel_glsl_token){at, (uint32_t)size, where, starts_name(*at), in_directive});
        }
        advance(&where, at, size);
        at += size;
    }
    KEEL_PUSH(tokens, (keel_glsl_token){.text = at, .where = where});
    return tokens;
}

bool keel_glsl_is(const keel_glsl_token *token, const char *text) {
    return token->size == strlen(text) && strncmp(token->text, text, token->size) == 0;
}
