/* The command's editor, over HTTP. Strings live until the test ends. */
#ifndef KEEL_TESTS_EDITOR_SERVED_H
#define KEEL_TESTS_EDITOR_SERVED_H

#include "support/command.h"

typedef struct served {
    test_process process;
    const char *address, *token;
    int port;
    const char *host, *bearer; /* The two header lines that a good request has. */
} served;

typedef struct served_reply {
    int status; /* 0 if the connection was closed with no answer. */
    const char *head, *body;
} served_reply;

/* Waits until the command has printed its address. */
served served_await(test_process process);

/* A socket that is connected to it. */
int served_connect(const served *server);
void served_write(int socket, const void *bytes, size_t size);
served_reply served_read(int socket); /* Closes it. */

/* `line` is as in "GET /", and each of `headers` ends in \r\n. Only the length is added. */
served_reply served_ask(const served *server, const char *line, const char *headers,
                        const char *body);

/* A good request. */
served_reply served_call(const served *server, const char *route, const char *body);

#endif
