/* Serves the editor's page and API on the loopback address. */
#ifndef KEEL_EDITOR_HTTP_SERVER_H
#define KEEL_EDITOR_HTTP_SERVER_H

#include "editor/editor.h"

typedef struct keel_server keel_server;

/* Port 0 picks a free one. NULL, with a message, if it cannot listen. */
keel_server *keel_server_start(uint16_t port, keel_diag *diag);

/* Returns at once. The port is free within two seconds, or when the process ends. Accepts NULL. */
void keel_server_stop(keel_server *server);

/* The page's address, with the token. */
const char *keel_server_address(const keel_server *server);

/* For the engine's thread, between frames, in place of sleeping: polls the editor, and answers
 * requests until `nanoseconds` have passed. */
void keel_server_serve(keel_server *server, keel_editor *editor, uint64_t nanoseconds);

#endif
