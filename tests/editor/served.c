#include "editor/served.h"

#include "base/text.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#define LOOPBACK "http://127.0.0.1:"

enum { PATIENCE_SECONDS = 120 };

served served_await(test_process process) {
    test_await(&process, "Ctrl-C ends it");
    const char *out = test_read(process.folder, "out");
    require(keel_starts_with(out, LOOPBACK));
    served server = {.process = process,
                     .address = test_format("%.*s", (int)strcspn(out, "\n"), out)};
    char *rest = NULL;
    server.port = (int)strtol(server.address + strlen(LOOPBACK), &rest, 10);
    require(keel_starts_with(rest, "/#token="));
    server.token = rest + strlen("/#token=");
    server.host = test_format("Host: 127.0.0.1:%d\r\n", server.port);
    server.bearer = test_format("Authorization: Bearer %s\r\n", server.token);
    return server;
}

int served_connect(const served *server) {
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)server->port),
                             .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    int made = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(made >= 0 && !connect(made, (struct sockaddr *)&to, sizeof to));
    require(!setsockopt(made, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience));
    return made;
}

/* The server may refuse and close before it has read everything. */
void served_write(int socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent <= 0) return;
        done += (size_t)sent;
    }
}

served_reply served_read(int socket) {
    keel_text all = {0};
    char chunk[4096];
    shutdown(socket, SHUT_WR);
    for (ssize_t size; (size = read(socket, chunk, sizeof chunk)) > 0;)
        keel_text_add_bytes(&all, chunk, (size_t)size);
    close(socket);
    const char *text = test_format("%s", keel_text_get(&all)), *gap = strstr(text, "\r\n\r\n");
    keel_text_free(&all);
    if (!gap) return (served_reply){0, text, ""};
    return (served_reply){(int)strtol(text + strlen("HTTP/1.1"), NULL, 10),
                          test_format("%.*s", (int)(gap - text), text), gap + strlen("\r\n\r\n")};
}

served_reply served_ask(const served *server, const char *line, const char *headers,
                        const char *body) {
    const char *request = test_format("%s HTTP/1.1\r\n%sContent-Length: %zu\r\n\r\n%s", line,
                                      headers, strlen(body), body);
    int socket = served_connect(server);
    served_write(socket, request, strlen(request));
    return served_read(socket);
}

served_reply served_call(const served *server, const char *route, const char *body) {
    return served_ask(server, test_format("POST /api/1/%s", route),
                      test_format("%s%s", server->host, server->bearer), body);
}
