#include "app/module/output.h"

#include "base/diag.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_NOTES = 5, MOST_KEPT = 1 << 20 };

static void pass_on(keel_compiler_output *output, size_t size) {
    fwrite(output->chunk, 1, size, stderr);
    if (output->text.size < MOST_KEPT) keel_text_add_bytes(&output->text, output->chunk, size);
}

static void lend_chunk(uv_handle_t *pipe, size_t wanted, uv_buf_t *buffer) {
    (void)wanted;
    keel_compiler_output *output = pipe->data;
    *buffer = uv_buf_init(output->chunk, sizeof output->chunk);
}

static void on_read(uv_stream_t *pipe, ssize_t size, const uv_buf_t *buffer) {
    (void)buffer;
    if (size > 0) pass_on(pipe->data, (size_t)size);
}

int keel_compiler_output_open(keel_compiler_output *output, uv_loop_t *events) {
    uv_file ends[2] = {-1, -1};
    uv_pipe_init(events, &output->pipe, 0);
    output->pipe.data = output;
    int failure = uv_pipe(ends, UV_NONBLOCK_PIPE, 0);
    output->reader = ends[0];
    output->writer = ends[1];
    if (!failure) failure = uv_pipe_open(&output->pipe, output->reader);
    return failure ? failure : uv_read_start((uv_stream_t *)&output->pipe, lend_chunk, on_read);
}

static void strip_colours(char *line) {
    char *to = line;
    for (const char *at = line; *at; at++) {
        if (keel_starts_with(at, "\x1b[")) {
            at += 1 + strspn(at + 2, "0123456789;");
            at += at[1] != '\0';
        } else {
            *to++ = *at;
        }
    }
    *to = '\0';
}

/* gcc and clang both write `file:line:column: error: text`. */
static void note_error(char *line, keel_diag *notes) {
    strip_colours(line);
    char *at = strchr(line, ':');
    const char *text = at ? strstr(at, " error: ") : NULL;
    if (!text) return;
    *at = '\0';
    keel_location where = KEEL_IN_FILE(line);
    where.line = (uint32_t)strtoul(at + 1, &at, 10);
    if (*at == ':') where.column = (uint32_t)strtoul(at + 1, NULL, 10);
    if (where.line) keel_report(notes, KEEL_NOTE, where, "%s", text + strlen(" error: "));
}

/* It does not wait for the pipe's end, which a server that the compiler started could hold off. */
void keel_compiler_output_close(keel_compiler_output *output, keel_diag *notes) {
    for (ssize_t size; (size = read(output->reader, output->chunk, sizeof output->chunk)) > 0;)
        pass_on(output, (size_t)size);
    if (output->writer >= 0) close(output->writer);
    uv_close((uv_handle_t *)&output->pipe, NULL);
    char *rest = output->text.bytes;
    while (rest && notes && notes->count < MOST_NOTES) note_error(strsep(&rest, "\n"), notes);
    keel_text_free(&output->text);
}
