#include "editor/http/gate.h"

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"

#include <uv.h>

#define BEARER "Bearer "
#define HTTP "http://"

enum { HTTP_PORT = 80 };

bool keel_token_make(keel_token *token, keel_diag *diag) {
    uint8_t bytes[KEEL_TOKEN_BYTES];
    int failure = uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL);
    if (failure)
        return KEEL_FAIL(diag, KEEL_NOWHERE, "cannot make a token: %s", uv_strerror(failure));
    for (size_t i = 0; i < sizeof bytes; i++) snprintf(token->text + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

/* It takes as long wherever the first difference is. */
bool keel_token_is_in(const keel_token *token, const char *authorization) {
    if (!authorization || !keel_starts_with(authorization, BEARER)) return false;
    const char *given = authorization + strlen(BEARER);
    if (strlen(given) != strlen(token->text)) return false;
    volatile int differences = 0;
    for (size_t i = 0; given[i]; i++) differences |= given[i] ^ token->text[i];
    return !differences;
}

static bool names_this_server(const char *host, int port) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; i < KEEL_COUNT(names); i++) {
        char whole[32];
        snprintf(whole, sizeof whole, "%s:%d", names[i], port);
        if (keel_same_folded(host, whole) ||
            (port == HTTP_PORT && keel_same_folded(host, names[i])))
            return true;
    }
    return false;
}

bool keel_gate_is_local(const char *host, const char *origin, int port) {
    if (!host || !names_this_server(host, port)) return false;
    return !origin ||
           (keel_starts_with(origin, HTTP) && keel_same_folded(origin + strlen(HTTP), host));
}
