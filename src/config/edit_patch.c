/* Collects splices, writes values with the quotes that they need, and applies the result. */
#include "config/edit_patch.h"

#include "base/diag.h"
#include "config/edit.h"
#include "config/yaml_errors.h"

#include <math.h>

/* YAML takes these for line ends, but text editors do not, and nor does an edit's layout. */
static bool has_only_plain_breaks(const keel_source *source, keel_diag *diag) {
    keel_location where = {source, 1, 1};
    for (const char *at = source->text; *at; where.column++) {
        uint32_t letter = keel_utf8_next(&at);
        if (letter == 0x85 || letter == 0x2028 || letter == 0x2029)
            return KEEL_FAIL(diag, where,
                             "there is an invisible line break here; remove it, or write it as "
                             "\\u%04x in double quotes, before this file is edited",
                             letter);
        if (letter == '\n') where = (keel_location){source, where.line + 1, 0};
    }
    return true;
}

bool keel_patch_begin(keel_patch *patch, const keel_yaml *yaml, keel_diag *diag) {
    const keel_source *source = yaml->source;
    const char *line_break = source->text + strcspn(source->text, "\r\n");
    *patch = (keel_patch){.yaml = yaml,
                          .old = source->text,
                          .newline = *line_break != '\r'     ? "\n"
                                     : line_break[1] == '\n' ? "\r\n"
                                                             : "\r",
                          .json = keel_has_extension(source->path, ".json")};
    keel_location file = {.source = source};
    if (yaml->flawed) return KEEL_FAIL(diag, file, "mend this file's YAML before it is edited");
    return has_only_plain_breaks(source, diag);
}

void keel_patch_discard(keel_patch *patch) {
    KEEL_ARRAY_FREE(patch->splices);
    keel_text_free(&patch->written);
}

void keel_patch_splice(keel_patch *patch, size_t start, size_t end) {
    if (patch->splices.count) keel_text_add_bytes(&patch->written, "", 1);
    KEEL_PUSH(patch->splices, (keel_splice){start, end, patch->written.size});
}

static int by_start(const void *left, const void *right) {
    const keel_splice *a = left, *b = right;
    if (a->start != b->start) return a->start < b->start ? -1 : 1;
    return (a->text_start > b->text_start) - (a->text_start < b->text_start);
}

keel_yaml *keel_patch_finish(keel_patch *patch) {
    const keel_source *source = patch->yaml->source;
    keel_patch_splice(patch, source->size, source->size);
    qsort(patch->splices.items, patch->splices.count, sizeof(keel_splice), by_start);
    keel_text result = {0};
    size_t copied = 0;
    for (size_t i = 0; i < patch->splices.count; i++) {
        const keel_splice *splice = &patch->splices.items[i];
        if (splice->start > copied) {
            keel_text_add_bytes(&result, patch->old + copied, splice->start - copied);
        }
        keel_text_add(&result, keel_text_get(&patch->written) + splice->text_start);
        copied = KEEL_MAX(copied, splice->end);
    }
    keel_yaml *yaml = keel_yaml_parse(source->path, keel_text_get(&result), result.size, NULL);
    if (yaml) yaml->encoding = patch->yaml->encoding;
    keel_text_free(&result);
    keel_patch_discard(patch);
    if (!yaml || !yaml->flawed) return yaml;
    keel_release(yaml);
    return NULL;
}

void keel_patch_write(keel_patch *patch, const char *text) { keel_text_add(&patch->written, text); }

void keel_patch_write_line_break(keel_patch *patch, size_t indent) {
    keel_text_format(&patch->written, "%s%*s", patch->newline, (int)indent, "");
}

static bool is_number(const char *text, double *number) {
    return *text && keel_number_scan(text, number) == strlen(text) && isfinite(*number);
}

/* The spelling that JSON has for a bare truth value or null, or NULL for any other text. */
static const char *keyword_of(const char *text) {
    static const char *const keywords[] = {"true", "false", "null"};
    for (size_t i = 0; i < KEEL_COUNT(keywords); i++) {
        if (keel_same_folded(text, keywords[i])) return keywords[i];
    }
    return !*text || keel_same(text, "~") ? "null" : NULL;
}

static bool looks_literal(const char *text) {
    double number = 0;
    return is_number(text, &number) || keyword_of(text);
}

bool keel_yaml_is_literal(const keel_yaml_node *node) {
    return keel_yaml_is_plain(node) && looks_literal(node->text);
}

/* The size of the letter at `at` if YAML allows it only as an escape, and otherwise 0. Those are
 * the control characters, Unicode's own line breaks and the byte-order mark. */
static size_t unprintable_size(const char *at, unsigned *letter) {
    const unsigned char *bytes = (const unsigned char *)at;
    *letter = bytes[0];
    if (*letter < ' ' || *letter == 0x7f) return 1;
    if (*letter == 0xc2 && bytes[1] >= 0x80 && bytes[1] < 0xa0) {
        *letter = bytes[1];
        return 2;
    }
    if ((*letter & 0xf0) != 0xe0 || !bytes[1] || !bytes[2]) return 0;
    *letter = (bytes[0] & 0xfU) << 12 | (bytes[1] & 0x3fU) << 6 | (bytes[2] & 0x3fU);
    return *letter == 0x2028 || *letter == 0x2029 || *letter == 0xfeff || *letter >= 0xfffe ? 3 : 0;
}

static bool is_printable(const char *text) {
    unsigned letter = 0;
    while (*text && !unprintable_size(text, &letter)) text++;
    return !*text;
}

static bool can_be_bare(const char *text, bool flow) {
    if (looks_literal(text) || !is_printable(text) || keel_yaml_false_space(text)) return false;
    if (strchr(" -?:,[]{}#&*!|>'\"%@`", *text) || strchr(" :", text[strlen(text) - 1]))
        return false;
    if (keel_same(text, "<<") || keel_starts_with(text, "...")) return false;
    return !strstr(text, ": ") && !strstr(text, " #") && !(flow && strpbrk(text, ",[]{}:?"));
}

static void write_single_quoted(keel_text *out, const char *text) {
    keel_text_add(out, "'");
    for (; *text; text++) {
        if (*text == '\'') keel_text_add(out, "'");
        keel_text_add_bytes(out, text, 1);
    }
    keel_text_add(out, "'");
}

/* Uses only the escapes that YAML and JSON share. */
static void write_double_quoted(keel_text *out, const char *text) {
    keel_text_add(out, "\"");
    while (*text) {
        unsigned letter = 0;
        size_t size = unprintable_size(text, &letter);
        if (*text == '\n' || *text == '\t') {
            keel_text_add(out, *text == '\n' ? "\\n" : "\\t");
        } else if (size) {
            keel_text_format(out, "\\u%04x", letter);
        } else {
            if (*text == '"' || *text == '\\') keel_text_add(out, "\\");
            keel_text_add_bytes(out, text, 1);
        }
        text += KEEL_MAX(size, 1);
    }
    keel_text_add(out, "\"");
}

void keel_yaml_write_text(keel_text *out, const char *text, keel_yaml_style style, bool flow) {
    if (style == KEEL_YAML_SINGLE_QUOTED && is_printable(text)) {
        write_single_quoted(out, text);
    } else if (style != KEEL_YAML_DOUBLE_QUOTED && can_be_bare(text, flow)) {
        keel_text_add(out, text);
    } else {
        write_double_quoted(out, text);
    }
}

void keel_patch_write_text(keel_patch *patch, const char *text, keel_yaml_style style, bool flow) {
    keel_yaml_write_text(&patch->written, text, patch->json ? KEEL_YAML_DOUBLE_QUOTED : style,
                         flow);
}

static void write_literal(keel_patch *patch, const char *text) {
    double number = 0;
    if (*text && !patch->json) {
        keel_patch_write(patch, text);
    } else if (is_number(text, &number)) {
        keel_patch_write(patch, keel_number_text(number).text);
    } else {
        keel_patch_write(patch, keyword_of(text));
    }
}

void keel_patch_write_value(keel_patch *patch, const keel_yaml_node *value, bool flow) {
    if (keel_yaml_is_literal(value)) {
        write_literal(patch, value->text);
    } else if (value->form == KEEL_YAML_SCALAR) {
        keel_patch_write_text(patch, value->text, KEEL_YAML_PLAIN, flow);
    } else {
        keel_patch_write(patch, value->form == KEEL_YAML_MAP ? "{" : "[");
        for (size_t i = 0; i < value->count; i++) {
            if (i) keel_patch_write(patch, ", ");
            if (value->form == KEEL_YAML_MAP) {
                keel_patch_write_text(patch, value->pairs[i].key.text, KEEL_YAML_PLAIN, true);
                keel_patch_write(patch, ": ");
            }
            keel_patch_write_value(patch, keel_yaml_value_at(value, i), true);
        }
        keel_patch_write(patch, value->form == KEEL_YAML_MAP ? "}" : "]");
    }
}
