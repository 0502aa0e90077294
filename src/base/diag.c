#include "base/diag.h"

#include "base/array.h"
#include "base/letters.h"
#include "base/map.h"
#include "base/text.h"

typedef struct keel_diag_state {
    size_t capacity;
    keel_arena strings;
    keel_map seen;
    bool dropped_last;
} keel_diag_state;

typedef struct {
    size_t line, offset;
} milestone;

/* A source, and where some of its lines start: each of the others is a short walk from one. */
typedef struct {
    keel_source source;
    KEEL_ARRAY(milestone) milestones;
} indexed_source;

enum {
    BYTES_BETWEEN_MILESTONES = 256,
    LONGEST_QUOTE = 400,    /* Longer lines (minified JSON) are not worth quoting. */
    LONGEST_MESSAGE = 2000, /* One that repeats a huge value loses its middle. */
    MOST_GUESSES = 100,
};

static const keel_diag printer = {0};

keel_diag *keel_diag_or_stderr(keel_diag *diag) { return diag ? diag : (keel_diag *)&printer; }

static void finish_source(void *object) {
    indexed_source *indexed = object;
    free((void *)indexed->source.path);
    free((void *)indexed->source.text);
    KEEL_ARRAY_FREE(indexed->milestones);
}

static size_t line_after(const keel_source *source, size_t at) {
    const char *text = source->text;
    while (at < source->size && text[at] != '\r' && text[at] != '\n') at++;
    return at + 1 + (text[at] == '\r' && text[at + 1] == '\n');
}

keel_source *keel_source_create(const char *path, const char *text, size_t size) {
    if (!KEEL_GIVEN(KEEL_STDERR, path, "path") || !KEEL_GIVEN(KEEL_STDERR, text || !size, "text"))
        return NULL;
    indexed_source *indexed = keel_counted_create(sizeof *indexed, finish_source);
    indexed->source = (keel_source){keel_copy_text(path), keel_copy(text, size), size};
    KEEL_PUSH(indexed->milestones, (milestone){1, 0});
    for (milestone at = {1, 0}; at.offset < size; at.line++) {
        at.offset = line_after(&indexed->source, at.offset);
        if (at.offset - KEEL_LAST(indexed->milestones).offset >= BYTES_BETWEEN_MILESTONES)
            KEEL_PUSH(indexed->milestones, (milestone){at.line + 1, at.offset});
    }
    return &indexed->source;
}

/* At or past the end if there is no such line. */
static size_t start_of_line(const indexed_source *indexed, size_t line) {
    size_t low = 0;
    for (size_t high = indexed->milestones.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(indexed->milestones.items[middle].line <= line ? &low : &high) = middle;
    }
    milestone at = indexed->milestones.items[low];
    for (; at.line < line && at.offset < indexed->source.size; at.line++)
        at.offset = line_after(&indexed->source, at.offset);
    return at.offset;
}

static const char *line_at(keel_location where, size_t *size) {
    if (!where.source || !where.source->text || !where.line) return NULL;
    size_t start = start_of_line((const indexed_source *)where.source, where.line);
    if (start >= where.source->size) return NULL;
    const char *line = where.source->text + start;
    if (keel_starts_with(line, "\xef\xbb\xbf")) line += 3;
    for (*size = 0; line[*size] && line[*size] != '\r' && line[*size] != '\n'; ++*size) {
        if (*size == LONGEST_QUOTE) return NULL;
    }
    return line;
}

static bool is_repeat(keel_diag_state *state, const keel_message *message) {
    if (message->severity == KEEL_NOTE) return state->dropped_last;
    keel_text key = {0};
    keel_text_format(&key, "%s:%u:%u:%s", message->file ? message->file : "", message->line,
                     message->column, message->text);
    keel_map_entry *entry = keel_map_put(&state->seen, key.bytes, key.size);
    keel_text_free(&key);
    state->dropped_last = entry->value != NULL;
    entry->value = state;
    return state->dropped_last;
}

/* Copies text that came from a file, so that none of it can steer a terminal. */
static const char *keep_printable(keel_arena *strings, const char *text, size_t size) {
    if (!text) return NULL;
    char *copy = keel_arena_copy(strings, text, size);
    for (char *at = copy; *at; at++) {
        if (((unsigned char)*at < ' ' && *at != '\t') || *at == '\x7f') *at = ' ';
    }
    return copy;
}

static void keep(keel_diag *diag, keel_message message, size_t quote_size) {
    if (!diag->state_) diag->state_ = keel_alloc(1, sizeof *diag->state_);
    keel_diag_state *state = diag->state_;
    if (is_repeat(state, &message)) return;
    message.file =
        keep_printable(&state->strings, message.file, message.file ? strlen(message.file) : 0);
    message.text = keep_printable(&state->strings, message.text, strlen(message.text));
    message.quote = keep_printable(&state->strings, message.quote, quote_size);
    diag->messages =
        keel_array_grow(diag->messages, &state->capacity, diag->count + 1, sizeof message);
    diag->messages[diag->count++] = message;
    diag->errors += message.severity == KEEL_ERROR;
}

static void append(keel_diag *diag, keel_message message, size_t quote_size) {
    keel_diag printed = {0};
    keep(diag == &printer ? &printed : diag, message, quote_size);
    keel_diag_print(&printed, stderr);
    keel_diag_clear(&printed);
}

static size_t start_of_letter(const char *text, size_t at) {
    while (at && ((unsigned char)text[at] & 0xc0) == 0x80) at--;
    return at;
}

static void shorten(keel_text *text) {
    if (text->size <= LONGEST_MESSAGE) return;
    keel_text whole = *text;
    *text = (keel_text){0};
    keel_text_add_bytes(text, whole.bytes, start_of_letter(whole.bytes, LONGEST_MESSAGE / 8));
    keel_text_format(text, " ... %.*s", LONGEST_MESSAGE / 4,
                     whole.bytes + start_of_letter(whole.bytes, whole.size - LONGEST_MESSAGE / 8));
    keel_text_free(&whole);
}

bool keel_diag_wants_guess(const keel_diag *diag) { return diag && diag->count < MOST_GUESSES; }

void keel_report(keel_diag *diag, keel_severity severity, keel_location where, const char *format,
                 ...) {
    if (!diag) return;
    keel_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    if (format) keel_text_vformat(&text, format, arguments);
    va_end(arguments);
    shorten(&text);
    size_t quote_size = 0;
    keel_message message = {.severity = (unsigned)severity <= KEEL_NOTE ? severity : KEEL_ERROR,
                            .file = where.source ? where.source->path : NULL,
                            .line = where.line,
                            .column = where.column,
                            .text = keel_text_get(&text),
                            .quote = line_at(where, &quote_size)};
    append(diag, message, quote_size);
    keel_text_free(&text);
}

void keel_diag_append(keel_diag *diag, const keel_diag *from) {
    for (size_t i = 0; diag && i < from->count; i++) {
        const keel_message *message = &from->messages[i];
        append(diag, *message, message->quote ? strlen(message->quote) : 0);
    }
}

/* A message, and the one whose place it sorts by. */
typedef struct {
    const keel_message *lead, *own;
} sort_key;

static int by_place(const void *left, const void *right) {
    const sort_key *a = left, *b = right;
    int order = strcmp(a->lead->file ? a->lead->file : "", b->lead->file ? b->lead->file : "");
    if (order) return order;
    if (a->lead->line != b->lead->line) return a->lead->line < b->lead->line ? -1 : 1;
    if (a->lead->column != b->lead->column) return a->lead->column < b->lead->column ? -1 : 1;
    return (a->own > b->own) - (a->own < b->own);
}

void keel_diag_sort(keel_diag *diag) {
    if (!diag || diag->count < 2) return;
    keel_message *before = keel_copy(diag->messages, diag->count * sizeof *before);
    sort_key *keys = keel_alloc(diag->count, sizeof *keys);
    for (size_t i = 0; i < diag->count; i++) {
        bool follows = i > 0 && before[i].severity == KEEL_NOTE;
        keys[i] = (sort_key){.lead = follows ? keys[i - 1].lead : &before[i], .own = &before[i]};
    }
    qsort(keys, diag->count, sizeof *keys, by_place);
    for (size_t i = 0; i < diag->count; i++) diag->messages[i] = *keys[i].own;
    free(keys);
    free(before);
}

static void print_quote(const keel_message *message, FILE *stream) {
    fprintf(stream, "  %s\n  ", message->quote);
    uint32_t column = 1;
    for (const char *at = message->quote; *at && column < message->column; at++) {
        if (keel_continues_letter(*at)) continue;
        fputc(*at == '\t' ? '\t' : ' ', stream);
        column++;
    }
    fputs("^\n", stream);
}

void keel_diag_print(const keel_diag *diag, FILE *stream) {
    static const char *const severities[] = {"error", "warning", "note"};
    if (!stream) stream = stderr;
    for (size_t i = 0; diag && i < diag->count; i++) {
        const keel_message *message = &diag->messages[i];
        fputs(message->file ? message->file : "keel", stream);
        if (message->line) fprintf(stream, ":%u:%u", message->line, message->column);
        fprintf(stream, ": %s: %s\n", severities[message->severity], message->text);
        if (message->quote) print_quote(message, stream);
    }
}

void keel_diag_clear(keel_diag *diag) {
    if (!diag || !diag->state_) return;
    keel_arena_free(&diag->state_->strings);
    keel_map_free(&diag->state_->seen);
    free(diag->state_);
    free(diag->messages);
    *diag = (keel_diag){0};
}
