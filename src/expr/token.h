/* Cuts an expression's text into tokens. */
#ifndef KEEL_EXPR_TOKEN_H
#define KEEL_EXPR_TOKEN_H

#include <keel/base.h>

typedef enum keel_token_kind {
    KEEL_TOKEN_END,
    KEEL_TOKEN_NUMBER,
    KEEL_TOKEN_STRING, /* With its quotes, and its escapes checked. */
    KEEL_TOKEN_WORD,   /* `name` or `scope:name`. */
    KEEL_TOKEN_SIGN,   /* An operator, a bracket or a comma. */
} keel_token_kind;

typedef struct keel_token {
    keel_token_kind kind;
    const char *text;
    size_t size;
    double number;
    keel_location where;
} keel_token;

/* Moves `token` on to the one after it. To start, give it only `text` and `where`. */
bool keel_token_next(keel_token *token, keel_diag *diag);

bool keel_token_is(const keel_token *token, const char *spelling);

/* How many bytes at the start of `text` make a name. */
size_t keel_name_size(const char *text);

#endif
