#include "editor/http/server.h"

#include "base/diag.h"
#include "editor/http/gate.h"
#include "editor/http/page.h"
#include "editor/http/queue.h"

#include <civetweb.h>

#define API "/api/1/"

/* The page may load and call only this server, and no other page may frame it or load from it. */
#define SAFETY_HEADERS                                                                      \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "    \
    "connect-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; " \
    "frame-ancestors 'none'\r\n"                                                            \
    "Cross-Origin-Resource-Policy: same-origin\r\n"                                         \
    "Cross-Origin-Opener-Policy: same-origin\r\n"                                           \
    "Referrer-Policy: no-referrer\r\n"                                                      \
    "X-Content-Type-Options: nosniff\r\n"                                                   \
    "Cache-Control: no-store\r\n"

enum { LARGEST_BODY = 16 << 20, CHUNK = 16384 };

struct keel_server {
    struct mg_context *context;
    keel_token token;
    keel_queue queue;
    char address[128];
};

static void send_head(struct mg_connection *connection, const keel_answer *answer) {
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s%s%s%s" SAFETY_HEADERS
              "Connection: close\r\n\r\n",
              answer->status, mg_get_response_code_text(connection, (int)answer->status),
              answer->type, answer->size,
              answer->status == KEEL_HTTP_UNAUTHORIZED ? "WWW-Authenticate: Bearer\r\n" : "",
              answer->about ? "Keel-Answer: " : "", answer->about ? answer->about : "",
              answer->about ? "\r\n" : "");
}

/* These return the status. This one takes over the answer. */
static int send_answer(struct mg_connection *connection, keel_answer answer) {
    int status = (int)answer.status;
    send_head(connection, &answer);
    mg_write(connection, answer.bytes, answer.size);
    keel_answer_free(&answer);
    return status;
}

/* Closing on a body that is unread resets the connection, and the caller would lose the reason. */
static int refuse(struct mg_connection *connection, keel_http_status status, const char *text) {
    send_answer(connection, keel_answer_refusal(status, text));
    char chunk[CHUNK];
    for (size_t read = 0; read <= LARGEST_BODY; read += CHUNK) {
        if (mg_read(connection, chunk, CHUNK) <= 0) break;
    }
    return (int)status;
}

static const char *type_of(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (size_t i = 0; i < KEEL_COUNT(types); i++) {
        if (keel_has_extension(path, types[i][0])) return types[i][1];
    }
    return "application/octet-stream";
}

static int send_page(struct mg_connection *connection, const char *uri) {
    const char *path = keel_same(uri, "/") ? "index.html" : uri + (*uri == '/');
    for (const keel_page_file *file = keel_page_files; file->path; file++) {
        if (!keel_same(file->path, path)) continue;
        send_head(connection, &(keel_answer){KEEL_HTTP_OK, type_of(path), .size = file->size});
        mg_write(connection, file->bytes, file->size);
        return KEEL_HTTP_OK;
    }
    return refuse(connection, KEEL_HTTP_NOT_FOUND, "the page has no such file");
}

/* A body in chunks declares no length, so it is also measured as it comes. */
static keel_http_status read_body(struct mg_connection *connection, keel_text *body) {
    long long declared = mg_get_request_info(connection)->content_length;
    if (declared > LARGEST_BODY) return KEEL_HTTP_TOO_LARGE;
    char chunk[CHUNK];
    int size;
    while ((size = mg_read(connection, chunk, CHUNK)) > 0) {
        keel_text_add_bytes(body, chunk, (size_t)size);
        if (body->size > LARGEST_BODY) return KEEL_HTTP_TOO_LARGE;
    }
    return size < 0 || (long long)body->size < declared ? KEEL_HTTP_BAD_REQUEST : KEEL_HTTP_OK;
}

static int call_route(keel_server *server, struct mg_connection *connection, const char *route) {
    keel_text body = {0};
    keel_http_status read = read_body(connection, &body);
    int status =
        read == KEEL_HTTP_OK
            ? send_answer(connection, keel_queue_ask(&server->queue, route, body.bytes, body.size))
            : refuse(connection, read,
                     read == KEEL_HTTP_TOO_LARGE ? "a request may have 16 MiB at most"
                                                 : "the body was cut short");
    keel_text_free(&body);
    return status;
}

/* Every request ends here, so none reaches civetweb's own handling of files, CGI or CORS. */
static int on_request(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    keel_server *server = request->user_data;
    const char *uri = request->local_uri ? request->local_uri : "";
    if (!keel_gate_is_local(mg_get_header(connection, "Host"), mg_get_header(connection, "Origin"),
                            request->server_port)) {
        return refuse(connection, KEEL_HTTP_FORBIDDEN,
                      "the editor answers only its own page, at the address that keel printed");
    }
    if (!keel_starts_with(uri, API)) {
        return keel_same(request->request_method, "GET")
                   ? send_page(connection, uri)
                   : refuse(connection, KEEL_HTTP_NOT_FOUND, "routes are under " API);
    }
    if (!keel_token_is_in(&server->token, mg_get_header(connection, "Authorization"))) {
        return refuse(
            connection, KEEL_HTTP_UNAUTHORIZED,
            "the token is missing or is another run's; use the address that keel printed");
    }
    if (!keel_same(request->request_method, "POST"))
        return refuse(connection, KEEL_HTTP_WRONG_METHOD, "a route takes POST");
    return call_route(server, connection, uri + strlen(API));
}

static int keep_quiet(const struct mg_connection *connection, const char *message) {
    (void)connection;
    (void)message;
    return 1;
}

static bool listen_on(keel_server *server, uint16_t port, keel_diag *diag) {
    char where[32];
    snprintf(where, sizeof where, "127.0.0.1:%u", port);
    /* A browser opens up to six connections, and each holds a thread. */
    const char *options[] = {"listening_ports",
                             where,
                             "num_threads",
                             "12",
                             "request_timeout_ms",
                             "10000",
                             "max_request_size",
                             "32768",
                             "tcp_nodelay",
                             "1",
                             NULL};
    struct mg_callbacks callbacks = {.begin_request = on_request, .log_message = keep_quiet};
    server->context = mg_start(&callbacks, server, options);
    struct mg_server_port bound;
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1) {
        return KEEL_FAIL(diag, KEEL_NOWHERE,
                         "cannot listen on %s, which may be in use; --port 0 picks a free port",
                         where);
    }
    snprintf(server->address, sizeof server->address, "http://127.0.0.1:%d/#token=%s", bound.port,
             server->token.text);
    return true;
}

keel_server *keel_server_start(uint16_t port, keel_diag *diag) {
    keel_server *server = keel_alloc(1, sizeof *server);
    keel_queue_init(&server->queue);
    json_object_seed(0); /* Before two threads can race to do it. */
    if (keel_token_make(&server->token, diag) && listen_on(server, port, diag)) return server;
    keel_server_stop(server);
    return NULL;
}

static void *finish(void *user) {
    keel_server *server = user;
    if (server->context) mg_stop(server->context);
    keel_queue_free(&server->queue);
    free(server);
    return NULL;
}

/* civetweb's threads look for a stop only every two seconds, so another thread waits for them. With
 * the queue closed, they can reach nothing but the server. */
void keel_server_stop(keel_server *server) {
    if (!server) return;
    keel_queue_close(&server->queue);
    if (!server->context || mg_start_thread(finish, server)) finish(server);
}

const char *keel_server_address(const keel_server *server) { return server->address; }

void keel_server_serve(keel_server *server, keel_editor *editor, uint64_t nanoseconds) {
    keel_editor_poll(editor);
    keel_queue_serve(&server->queue, editor, nanoseconds);
}
