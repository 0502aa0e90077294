#include "api/surface.h"

#include "base/array.h"
#include "base/lines.h"
#include "support/test.h"

#include <ctype.h>

typedef struct {
    keel_text *out;
    const char *header;
    keel_arena arena;
    KEEL_ARRAY(const char *) tokens;
} reader;

static bool is_word(const char *token) { return isalnum((unsigned char)*token) || *token == '_'; }

static bool is(const reader *in, size_t at, const char *token) {
    return at < in->tokens.count && keel_same(in->tokens.items[at], token);
}

static int depth_change(const char *token) {
    return (strchr("({[", *token) != NULL) - (strchr(")}]", *token) != NULL);
}

/* The first of these one-letter tokens from `at` on that is outside any brackets, or `end`. */
static size_t find(const reader *in, size_t at, size_t end, const char *stops) {
    for (int depth = 0; at < end && (depth > 0 || !strchr(stops, *in->tokens.items[at])); at++)
        depth += depth_change(in->tokens.items[at]);
    return at;
}

static bool names_parameter(const reader *in, size_t at) {
    const char *const *token = &in->tokens.items[at];
    bool follows_type = is_word(token[-1]) || (*token[-1] == '*' && *token[-2] != '(');
    return is_word(*token) && follows_type && strchr(",)[", *token[1]);
}

static void write_line(reader *in, const char *label, size_t first, size_t end) {
    keel_text_format(in->out, "%s: %s", in->header, label);
    const char *last = "(";
    int parentheses = 0;
    for (size_t at = first; at < end; at++) {
        const char *token = in->tokens.items[at];
        parentheses += (*token == '(') - (*token == ')');
        if (parentheses && names_parameter(in, at)) continue;
        bool joined = strchr("([*", *last) || strchr("()[],;", *token);
        keel_text_format(in->out, "%s%s", joined ? "" : " ", token);
        last = token;
    }
    keel_text_add(in->out, "\n");
}

/* Numbering the members makes any change but one at the end alter a line. */
static void write_members(reader *in, const char *owner, size_t at, size_t end) {
    for (size_t index = 0; at < end; index++) {
        size_t stop = find(in, at, end, ",;");
        write_line(in, test_format("%s[%zu] ", owner, index), at, stop);
        at = stop + 1;
    }
}

/* Returns where the next one starts. */
static size_t write_declaration(reader *in, size_t first) {
    size_t count = in->tokens.count, open = find(in, first, count, "{;");
    write_line(in, "", first, open);
    if (!is(in, open, "{")) return open + 1;
    size_t close = find(in, open + 1, count, "}");
    if (is(in, open - 1, ")")) return close + 1;
    const char *owner = in->tokens.items[is(in, open - 1, "enum") ? open + 1 : open - 1];
    write_members(in, owner, open + 1, close);
    size_t end = find(in, close + 1, count, ";");
    if (end > close + 1) write_line(in, "typedef ", close + 1, end);
    return end + 1;
}

/* A constant keeps its value, and any other macro its parameters. Returns the directive's end. */
static const char *read_directive(reader *in, const char *at) {
    const char *end = at;
    while (*end && (*end != '\n' || end[-1] == '\\')) end++;
    if (!keel_starts_with(at, "#define ")) return end;
    const char *name = at + strlen("#define "), *after = name + strcspn(name, "( \n");
    if (after[-1] == '_' || after == end) return end;
    if (*after == '(') {
        after += strcspn(after, ")") + 1;
    } else if (!keel_starts_with(name, "KEEL_VERSION ") && strchr("\"0123456789", after[1])) {
        after += 1 + strcspn(after + 1, " \n");
    }
    keel_text_format(in->out, "%s: %.*s\n", in->header, (int)(after - at), at);
    return end;
}

static void read_tokens(reader *in, const char *at) {
    while (*at) {
        if (keel_starts_with(at, "/*")) {
            at = strstr(at, "*/") + 2;
        } else if (*at == '#') {
            at = read_directive(in, at);
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else {
            size_t size = 1;
            while (is_word(at) ? is_word(at + size) : *at == '.' && at[size] == '.') size++;
            KEEL_PUSH(in->tokens, keel_arena_copy(&in->arena, at, size));
            at += size;
        }
    }
}

void surface_add(keel_text *surface, const char *header, const char *text) {
    reader in = {.out = surface, .header = header};
    read_tokens(&in, text);
    for (size_t at = 0; at < in.tokens.count;) at = write_declaration(&in, at);
    KEEL_ARRAY_FREE(in.tokens);
    keel_arena_free(&in.arena);
}

const char *surface_lost(const char *promised, const char *surface) {
    const char *all = test_format("\n%s", surface), *lost = "";
    keel_lines lines = keel_lines_in(promised, strlen(promised));
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = test_format("\n%.*s", (int)lines.items[i].size, lines.items[i].text);
        if (!strstr(all, line)) lost = test_format("%s%s", lost, line + 1);
    }
    KEEL_ARRAY_FREE(lines);
    return lost;
}
