/* Who the editor's server answers, and how much it takes. */
#include "editor/served.h"
#include "support/play.h"

#include <netinet/in.h>
#include <unistd.h>

#define STATE "POST /api/1/state"

enum { MIB = 1 << 20, LARGEST_BODY = 16 * MIB };

static served start(void) {
    return served_await(test_start_keel("edit", play_project("name: Secret\n", SCENE CAMERA)));
}

/* Whatever was sent, it still answers, and ends well. */
static void finish(const served *server) {
    assert_contains(served_call(server, "state", "{}").body, "Secret");
    assert_status(test_stop(server->process, SIGTERM), 0);
}

static int status_with(const served *server, const char *first, const char *second) {
    served_reply reply = served_ask(server, STATE, test_format("%s%s", first, second), "{}");
    assert_int_equal(strstr(reply.body, "Secret") != NULL, reply.status == 200);
    return reply.status;
}

TEST(it_listens_on_the_loopback_address_only) {
    served server = start();
    const char *sockets = test_finish(test_start(TEST_WORDS("cat", "/proc/net/tcp"), NULL)).out;
    assert_contains(
        sockets, test_format(" %08X:%04X 00000000:0000 0A", htonl(INADDR_LOOPBACK), server.port));
    finish(&server);
}

TEST(a_route_needs_the_token_of_this_run) {
    served server = start(), other = start();
    assert_int_equal(strlen(server.token), 32);
    const char *wrong[] = {"",
                           other.bearer,
                           "Authorization: Bearer \r\n",
                           test_format("Authorization: Bearer %.31s\r\n", server.token),
                           test_format("Authorization: Bearer %s0\r\n", server.token),
                           test_format("Authorization: %s\r\n", server.token),
                           test_format("Cookie: token=%s\r\n", server.token)};
    for (size_t i = 0; i < KEEL_COUNT(wrong); i++)
        assert_int_equal(status_with(&server, server.host, wrong[i]), 401);
    const char *in_query = test_format(STATE "?token=%s", server.token);
    assert_int_equal(served_ask(&server, in_query, server.host, "{}").status, 401);
    assert_int_equal(served_ask(&server, "POST /api/1/nothing", server.host, "{}").status, 401);
    finish(&other);
    finish(&server);
}

TEST(another_host_is_refused_even_with_the_token) {
    served server = start();
    const char *wrong[] = {"", "Host: 127.0.0.1\r\n",
                           test_format("Host: 127.0.0.1:%d0\r\n", server.port),
                           test_format("Host: site.invalid:%d\r\n", server.port),
                           test_format("Host: localhost.invalid:%d\r\n", server.port)};
    for (size_t i = 0; i < KEEL_COUNT(wrong); i++) {
        assert_int_equal(status_with(&server, wrong[i], server.bearer), 403);
        assert_int_equal(served_ask(&server, "GET /", wrong[i], "").status, 403);
    }
    const char *by_name = test_format("Host: localhost:%d\r\n", server.port);
    assert_int_equal(status_with(&server, by_name, server.bearer), 200);
    finish(&server);
}

TEST(another_page_is_refused_and_is_granted_nothing) {
    served server = start();
    const char *good = test_format("%s%s", server.host, server.bearer);
    const char *wrong[] = {"Origin: null\r\n", "Origin: http://site.invalid\r\n",
                           test_format("Origin: http://127.0.0.1:%d\r\n", server.port + 1),
                           test_format("Origin: https://127.0.0.1:%d\r\n", server.port)};
    for (size_t i = 0; i < KEEL_COUNT(wrong); i++) {
        assert_int_equal(status_with(&server, good, wrong[i]), 403);
        served_reply preflight = served_ask(
            &server, "OPTIONS /api/1/state",
            test_format("%s%sAccess-Control-Request-Method: POST\r\n", server.host, wrong[i]), "");
        assert_int_equal(preflight.status, 403);
        assert_null(strstr(preflight.head, "Access-Control"));
    }
    const char *own = test_format("Origin: http://127.0.0.1:%d\r\n", server.port);
    assert_int_equal(status_with(&server, good, own), 200);
    assert_int_equal(served_ask(&server, "GET /api/1/state", good, "").status, 405);
    finish(&server);
}

TEST(the_page_needs_no_token_and_nothing_else_is_served) {
    served server = start();
    served_reply page = served_ask(&server, "GET /", server.host, "");
    assert_string_equal(page.body, test_read(KEEL_CHECKOUT, "src/editor/page/index.html"));
    assert_contains(page.head, "Content-Type: text/html");
    assert_contains(page.head, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    assert_contains(page.head, "frame-ancestors 'none'");
    assert_contains(page.head, "X-Content-Type-Options: nosniff");
    assert_contains(served_ask(&server, "GET /main.js", server.host, "").head, "text/javascript");

    const char *others[] = {
        "GET /keel.yaml", "GET /config/main.yaml", "GET /../keel.yaml",  "GET /%2e%2e/route.c",
        "GET /lib/",      "PUT /index.html",       "DELETE /index.html", "PROPFIND /"};
    for (size_t i = 0; i < KEEL_COUNT(others); i++)
        assert_int_equal(served_ask(&server, others[i], server.host, "").status, 404);
    finish(&server);
}

static int begin_request(const served *server, const char *length) {
    const char *head =
        test_format(STATE " HTTP/1.1\r\n%s%s%s\r\n\r\n", server->host, server->bearer, length);
    int socket = served_connect(server);
    served_write(socket, head, strlen(head));
    return socket;
}

static int status_of_chunks(const served *server, int mebibytes) {
    const char *chunk = test_format("%x\r\n%*s\r\n", MIB, MIB, ""), *last = "2\r\n{}\r\n0\r\n\r\n";
    int socket = begin_request(server, "Transfer-Encoding: chunked");
    for (int i = 0; i < mebibytes; i++) served_write(socket, chunk, strlen(chunk));
    served_write(socket, last, strlen(last));
    return served_read(socket).status;
}

TEST(sizes_are_limited_however_they_are_declared) {
    served server = start();
    const char *too_much = test_format("%*s", LARGEST_BODY + 1, "{}");
    assert_int_equal(served_call(&server, "state", too_much + 1).status, 200);
    assert_int_equal(served_call(&server, "state", too_much).status, 413);
    assert_int_equal(served_read(begin_request(&server, "Content-Length: 99999999999")).status,
                     413);
    assert_int_equal(served_read(begin_request(&server, "Content-Length: 10")).status, 400);
    assert_int_equal(status_of_chunks(&server, 1), 200);
    assert_int_equal(status_of_chunks(&server, 16), 413);

    const char *long_header = test_format("%sPadding: %0*d\r\n", server.host, MIB / 16, 0);
    assert_int_not_equal(status_with(&server, long_header, server.bearer), 200);

    char deep[10000] = {0};
    memset(deep, '[', sizeof deep - 1);
    assert_int_equal(served_call(&server, "state", deep).status, 400);
    finish(&server);
}

TEST(a_caller_that_stalls_or_leaves_holds_up_nothing) {
    served server = start();
    int silent = served_connect(&server), stalled = begin_request(&server, "Content-Length: 10");
    for (int i = 0; i < 20; i++) close(begin_request(&server, "Content-Length: 0"));
    finish(&server);
    close(silent);
    close(stalled);
}

TEST(many_requests_at_once_are_each_answered) {
    served server = start();
    int sockets[40];
    for (size_t i = 0; i < KEEL_COUNT(sockets); i++)
        sockets[i] = begin_request(&server, "Content-Length: 0");
    for (size_t i = 0; i < KEEL_COUNT(sockets); i++)
        assert_contains(served_read(sockets[i]).body, "Secret");
    finish(&server);
}
