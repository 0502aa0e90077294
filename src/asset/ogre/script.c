#include "asset/ogre/script.h"

#include "base/diag.h"
#include "base/encoding.h"
#include "base/text.h"

enum { MAX_DEPTH = 32 };

typedef struct parser {
    keel_ogre_resources *resources;
    const keel_ogre_script *script;
    const char *at;
    unsigned number;
    bool failed;
} parser;

void keel_ogre_warn(keel_ogre_resources *resources, const keel_ogre_line *line, const char *text) {
    keel_report(resources->decoding->diag, KEEL_WARNING, KEEL_NOWHERE, "%s:%u: %s",
                line->script->path, line->number, text);
}

static void fail(parser *in, unsigned number, const char *text) {
    if (!in->failed)
        keel_ogre_warn(in->resources, &(keel_ogre_line){.script = in->script, .number = number},
                       text);
    in->failed = true;
    in->at = "";
}

/* Passes spaces and comments, up to the end of the line. */
static void skip_blanks(parser *in) {
    for (;;) {
        in->at += strspn(in->at, " \t\r\f\v");
        if (keel_starts_with(in->at, "//")) in->at += strcspn(in->at, "\n");
        if (!keel_starts_with(in->at, "/*")) return;
        const char *end = strstr(in->at + 2, "*/");
        if (!end) {
            fail(in, in->number, "this comment is never closed");
            return;
        }
        for (; in->at < end + 2; in->at++) in->number += *in->at == '\n';
    }
}

static void skip_blank_lines(parser *in) {
    for (skip_blanks(in); *in->at == '\n'; skip_blanks(in)) in->at++, in->number++;
}

static const char *read_word(parser *in) {
    bool quoted = *in->at == '"';
    const char *first = in->at + quoted;
    size_t size = strcspn(first, quoted ? "\"\r\n" : " \t\r\f\v\n{}:");
    for (size_t i = 1; !quoted && i < size; i++)
        if (first[i] == '/' && first[i + 1] == '/') size = i;
    in->at = first + size + (quoted && first[size] == '"');
    return keel_arena_copy(in->resources->arena, first, size);
}

/* NULL if it has no words. */
static keel_ogre_line *read_line(parser *in) {
    keel_ogre_line line = {.number = in->number, .script = in->script};
    const char *words[KEEL_OGRE_MAX_WORDS];
    bool inherits = false;
    for (; !strchr("\n{}", *in->at); skip_blanks(in)) {
        if (*in->at == ':') {
            inherits = true;
            in->at++;
            continue;
        }
        const char *word = read_word(in);
        if (inherits)
            line.parent = word;
        else if (line.word_count == 0 && keel_same(word, "abstract"))
            line.is_abstract = true;
        else if (line.word_count < KEEL_COUNT(words))
            words[line.word_count++] = word;
    }
    if (line.word_count == 0) return NULL;
    line.words =
        keel_arena_copy(in->resources->arena, (void *)words, line.word_count * sizeof *words);
    return keel_arena_copy(in->resources->arena, &line, sizeof line);
}

static keel_ogre_line *read_lines(parser *in, int depth);

static keel_ogre_line *read_block(parser *in, int depth) {
    unsigned opened = in->number;
    in->at++;
    if (depth == MAX_DEPTH) fail(in, opened, "blocks are nested more than 32 deep");
    keel_ogre_line *first = read_lines(in, depth + 1);
    if (*in->at == '}')
        in->at++;
    else
        fail(in, opened, "this { is never closed");
    return first;
}

static keel_ogre_line *read_lines(parser *in, int depth) {
    keel_ogre_line *first = NULL, **last = &first;
    for (skip_blank_lines(in); *in->at && *in->at != '}'; skip_blank_lines(in)) {
        keel_ogre_line *line = read_line(in);
        skip_blank_lines(in);
        bool is_block = *in->at == '{';
        keel_ogre_line *inner = is_block ? read_block(in, depth) : NULL;
        if (!line) continue;
        line->is_block = is_block;
        line->first = inner;
        *last = line;
        last = &line->next;
    }
    return first;
}

const keel_ogre_script *keel_ogre_load_script(keel_ogre_resources *resources, const char *path) {
    keel_map_entry *entry = keel_map_put_text(&resources->scripts, path);
    if (entry->value) return entry->value;
    keel_ogre_script *script = entry->value = keel_arena_alloc(resources->arena, 1, sizeof *script);
    script->path = entry->key;

    keel_diag causes = {0};
    keel_bytes *file = keel_decoding_read(resources->decoding, path, &causes);
    keel_decoding_go_without(resources->decoding, "a material script", &causes);
    if (!file) return script;
    keel_text text = keel_text_decode(file->data, file->size, NULL);
    parser in = {resources, script, text.bytes, 1, false};
    if (strlen(text.bytes) != text.size) fail(&in, 1, "it is not UTF-8 text; save it as UTF-8");
    script->first = read_lines(&in, 0);
    if (*in.at) fail(&in, in.number, "this } closes nothing");
    keel_text_free(&text);
    keel_release(file);
    return script;
}
