#include "config/yaml_errors.h"

#include "base/letters.h"
#include "base/memory.h"
#include "base/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* One line of the file, and a place on it. */
typedef struct {
    const char *start, *end;
    uint32_t number;
} line;

static line first_line(const keel_source *source) {
    return (line){source->text, source->text + strcspn(source->text, "\r\n"), 1};
}

static bool next_line(line *at) {
    if (!*at->end) return false;
    at->start = at->end + 1 + (at->end[0] == '\r' && at->end[1] == '\n');
    at->end = at->start + strcspn(at->start, "\r\n");
    at->number++;
    return true;
}

static keel_location locate(const keel_source *source, line on, const char *place) {
    keel_location where = {source, on.number, 1};
    for (const char *at = on.start; at < place; at++) where.column += !keel_continues_letter(*at);
    return where;
}

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static bool is_hex_color(const char *at) {
    size_t digits = *at == '#' ? strspn(at + 1, "0123456789abcdefABCDEF") : 0;
    return digits == 6 || digits == 8 || (digits == 3 && is_one_of(at[4], ",]}"));
}

static const char *skip_quoted(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote) at += 1 + (quote == '"' && *at == '\\' && at + 1 < end);
    return at;
}

/* What is wrong with the unquoted value that starts at `at`, or NULL. */
static const char *trap_of_value(const char *at, const char *end, bool on_error_line) {
    if (is_hex_color(at)) return "YAML reads # as a comment; put the colour in quotes: \"#rrggbb\"";
    if (!on_error_line) return NULL;
    if (*at == '=' && memchr(at, ':', (size_t)(end - at))) {
        return "YAML misreads an expression that holds \": \", or a comma or bracket inside { } or "
               "[ ]; put quotes round it";
    }
    if (*at == '=') {
        return "YAML misreads an expression that holds \" #\", or a comma, ? or bracket inside { } "
               "or [ ]; put quotes round it";
    }
    if (is_one_of(*at, "@`%")) return "YAML keeps this character for itself; put quotes round it";
    return NULL;
}

const char *keel_yaml_false_space(const char *key) {
    const char *after = key + strcspn(key, ": \r\n");
    if (keel_starts_with(key, NO_BREAK_SPACE)) return key;
    return keel_starts_with(after, ":" NO_BREAK_SPACE) ? after + 1 : NULL;
}

/* Looks along a line for something that needed quotes. */
static const char *find_trap(line on, bool on_error_line, const char **place) {
    bool starts_value = true, has_content = false;
    for (const char *at = on.start; at < on.end; at++) {
        *place = at;
        if (*at == ' ' || *at == '\t') continue;
        const char *trap =
            starts_value && has_content ? trap_of_value(at, on.end, on_error_line) : NULL;
        if (trap) return trap;
        if (*at == '#' && (at == on.start || is_one_of(at[-1], " \t"))) return NULL;
        if (*at == '[' && !starts_value && on_error_line && !is_one_of(at[-1], " \t")) {
            return "YAML reads this bracket as a list; put quotes round the path";
        }
        if (starts_value && is_one_of(*at, "\"'")) at = skip_quoted(at, on.end);
        starts_value = is_one_of(*at, "[{,") || (is_one_of(*at, ":-") && at[1] == ' ');
        has_content = true;
    }
    return NULL;
}

/* The number of the last line before `end` that is neither blank nor a comment. */
static size_t last_written_before(const keel_source *source, size_t end) {
    size_t found = end;
    line on = first_line(source);
    do {
        const char *first = on.start + strspn(on.start, " \t");
        if (on.number < end && first < on.end && *first != '#') found = on.number;
    } while (on.number < end && next_line(&on));
    return found;
}

static bool explain_trap(const yaml_parser_t *parser, const keel_source *source, keel_diag *diag) {
    size_t last = parser->problem_mark.line + 1;
    bool in_flow = parser->context && strstr(parser->context, "flow");
    size_t first = in_flow ? parser->context_mark.line + 1 : last;
    /* A value that is missing is noticed only at whatever comes next. */
    if (in_flow && strstr(parser->context, "node")) first = last_written_before(source, last);
    line on = first_line(source);
    do {
        if (on.number < first) continue;
        const char *place = on.start + strspn(on.start, " -");
        const char *trap = *place == '\t' && !in_flow
                               ? "YAML does not allow a tab for indentation; use spaces"
                               : find_trap(on, on.number == last, &place);
        if (!trap) continue;
        keel_report(diag, KEEL_ERROR, locate(source, on, place), "%s", trap);
        return true;
    } while (on.number < last && next_line(&on));
    return false;
}

/* What is wrong with the way a line starts, or NULL. YAML reads `key:value` as text that runs on,
 * and only stumbles at the next key's colon. */
static const char *trap_of_key(line on, bool runs_on, const char **place) {
    const char *key = on.start + strspn(on.start, " ");
    *place = keel_yaml_false_space(key);
    if (*place) return KEEL_FALSE_SPACE_MESSAGE;
    *place = key;
    if (keel_starts_with(key, BYTE_ORDER_MARK))
        return "this line starts with an unseen byte-order mark, as from joining files; delete it";
    if (keel_starts_with(key, "```")) return "this is a Markdown fence, not YAML; remove the line";
    *place = key + strcspn(key, ": #\r\n");
    bool tight =
        *place > key && **place == ':' && (*place)[1] && !is_one_of((*place)[1], " \t\r\n");
    return runs_on && tight ? "YAML needs a space after the colon" : NULL;
}

static bool explain_key(const yaml_parser_t *parser, const keel_source *source, keel_diag *diag) {
    bool runs_on = parser->problem && strstr(parser->problem, "mapping values are not");
    bool no_colon = parser->problem && strstr(parser->problem, "expected ':'");
    size_t last = (no_colon ? parser->context_mark : parser->problem_mark).line + 1;
    size_t first = runs_on ? last_written_before(source, last) : last;
    line on = first_line(source);
    do {
        const char *place = NULL;
        const char *trap = on.number < first ? NULL : trap_of_key(on, on.number < last, &place);
        if (!trap) continue;
        keel_report(diag, KEEL_ERROR, locate(source, on, place), "%s", trap);
        return true;
    } while (on.number < last && next_line(&on));
    return false;
}

/* Editors let people write comments in JSON, which YAML takes for text. */
static bool explain_comment(const yaml_parser_t *parser, const keel_source *source,
                            keel_diag *diag) {
    if (!keel_has_extension(source->path, ".json")) return false;
    line on = first_line(source);
    do {
        for (const char *at = on.start; at < on.end; at++) {
            if (*at == '"') at = skip_quoted(at, on.end);
            if (*at != '/' || !is_one_of(at[1], "/*")) continue;
            keel_report(diag, KEEL_ERROR, locate(source, on, at),
                        "JSON has no comments; remove it, or write the file as YAML");
            return true;
        }
    } while (on.number <= parser->problem_mark.line && next_line(&on));
    return false;
}

static const char *advice_for(const char *problem) {
    static const char *const advice[][2] = {
        {"tab character", "; indent with spaces"},
        {"mapping values are not allowed",
         "; check the indentation, and put quotes round a value that holds \": \""},
        {"expected key", "; check the indentation and the quotes"},
        {"expected ':'", "; a key is followed by \": \", with the space"},
        {"expected ',' or", "; check that each bracket is closed"},
        {"invalid Unicode character escape",
         "; write the character itself: only .json has \\ud83d\\ude00 surrogate pairs"},
        {"unknown escape", "; between double quotes, write a backslash as \\\\ or /"},
        {"hexdecimal", "; between double quotes, write a backslash as \\\\ or /"},
        {"end of stream", "; a quote is not closed"},
    };
    for (size_t i = 0; i < KEEL_COUNT(advice); i++) {
        if (strstr(problem, advice[i][0])) return advice[i][1];
    }
    return "";
}

/* libyaml gives only a byte offset for these. */
static void explain_encoding(const yaml_parser_t *parser, const keel_source *source,
                             keel_diag *diag) {
    keel_location where = {.source = source};
    if (parser->problem_offset < source->size) {
        const char *place = source->text + parser->problem_offset;
        line on = first_line(source);
        while (on.end < place && next_line(&on)) continue;
        where = locate(source, on, KEEL_MIN(place, on.end));
    }
    keel_report(diag, KEEL_ERROR, where, "this is not UTF-8 text (%s); save the file as UTF-8",
                parser->problem);
}

static keel_location mark_location(const keel_source *source, yaml_mark_t mark) {
    return (keel_location){source, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

void keel_yaml_explain(const yaml_parser_t *parser, const keel_source *source, keel_diag *diag) {
    if (parser->error == YAML_READER_ERROR) {
        explain_encoding(parser, source, diag);
        return;
    }
    if (explain_comment(parser, source, diag) || explain_key(parser, source, diag) ||
        explain_trap(parser, source, diag))
        return;
    const char *problem = parser->problem ? parser->problem : "out of memory";
    /* These are noticed far from where they start. */
    bool late = parser->context && (strstr(problem, "end of stream") || strstr(problem, "':'"));
    keel_location where = mark_location(source, late ? parser->context_mark : parser->problem_mark);
    keel_report(diag, KEEL_ERROR, where, "this is not valid YAML: %s%s", problem,
                advice_for(problem));
    if (parser->context && strstr(parser->context, "flow") &&
        parser->context_mark.line + 1 != where.line) {
        keel_report(diag, KEEL_NOTE, mark_location(source, parser->context_mark),
                    "the bracket opens here");
    }
}
