/* Who may talk to the editor. */
#ifndef KEEL_EDITOR_HTTP_GATE_H
#define KEEL_EDITOR_HTTP_GATE_H

#include <keel/base.h>

enum { KEEL_TOKEN_BYTES = 16 };

typedef struct keel_token {
    char text[2 * KEEL_TOKEN_BYTES + 1];
} keel_token;

/* False, with a message, if the system has no random bytes to give. */
bool keel_token_make(keel_token *token, keel_diag *diag);

/* The rest take headers' values, or NULL for a header that is missing. */
bool keel_token_is_in(const keel_token *token, const char *authorization);

/* Whether a request is addressed to this port of this machine, and is from no page but its own. A
 * site whose name is made to resolve to 127.0.0.1 fails the first. */
bool keel_gate_is_local(const char *host, const char *origin, int port);

#endif
