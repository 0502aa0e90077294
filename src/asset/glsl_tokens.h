/* Splits GLSL into words and marks. Comments and spaces lie between them. */
#ifndef KEEL_ASSET_GLSL_TOKENS_H
#define KEEL_ASSET_GLSL_TOKENS_H

#include "base/array.h"

typedef struct keel_glsl_token {
    const char *text; /* In the source. */
    uint32_t size;
    keel_location where;
    bool is_name;
    bool in_directive; /* On a line that starts with #. */
} keel_glsl_token;

typedef KEEL_ARRAY(keel_glsl_token) keel_glsl_tokens;

/* The last token is empty, and is at the source's end. */
keel_glsl_tokens keel_glsl_split(const keel_source *source);

bool keel_glsl_is(const keel_glsl_token *token, const char *text);

#endif
