/* Writes what `keel show` found, as YAML or JSON. */
#include "cli/show.h"

#include "base/diag.h"
#include "config/edit.h"
#include "reflect/value.h"

enum { MOST_BYTES = 64 << 20, INDENT_STEP = 2 };

typedef struct {
    keel_text *out;
    keel_show_style style;
} writer;

static void write_text(writer *w, const char *text) {
    keel_yaml_write_text(w->out, text, w->style.json ? KEEL_YAML_DOUBLE_QUOTED : KEEL_YAML_PLAIN,
                         false);
}

static void write_numbers(writer *w, keel_value value) {
    for (unsigned i = 0; i < keel_value_width(value.type); i++) {
        keel_text_format(w->out, "%s%s", i ? ", " : "[", keel_number_text(value.v[i]).text);
    }
    keel_text_add(w->out, "]");
}

static void write_value(writer *w, const keel_shown *leaf) {
    keel_value value = leaf->value;
    keel_text text = {0};
    if (leaf->expression) {
        keel_text_format(&text, "= %s", leaf->expression + strspn(leaf->expression, " "));
    } else if (value.type == KEEL_NONE) {
        keel_text_add(&text, "null");
    } else {
        if (value.type == KEEL_STRING && *value.text == '=' && !w->style.json)
            keel_text_add(&text, "=");
        keel_value_write(&text, value);
    }
    const char *written = keel_text_get(&text);
    if (w->style.json && keel_value_width(value.type) > 1) {
        write_numbers(w, value);
    } else if (leaf->expression || value.type == KEEL_STRING || *written == '#') {
        write_text(w, written);
    } else {
        keel_text_add(w->out, written);
    }
    keel_text_free(&text);
}

/* NULL for a default, and for an argument from the command line, whose source is no file. */
static const char *file_of(const keel_shown *leaf) {
    const keel_source *source = leaf->setting ? leaf->setting->where.source : NULL;
    return source && !keel_starts_with(source->path, "--with") ? source->path : NULL;
}

static void write_yaml_leaf(writer *w, const keel_shown *leaf) {
    write_value(w, leaf);
    if (!w->style.why) return;
    const char *file = file_of(leaf);
    if (file) {
        keel_location where = leaf->setting->where;
        keel_text_format(w->out, "  # %s:%u", file, where.line);
    } else {
        keel_text_add(w->out, leaf->setting ? "  # --with" : "  # default");
    }
}

static void write_json_leaf(writer *w, const keel_shown *leaf) {
    if (w->style.why) keel_text_add(w->out, "{\"value\": ");
    write_value(w, leaf);
    if (!w->style.why) return;
    const char *file = file_of(leaf);
    if (file) {
        keel_location where = leaf->setting->where;
        keel_text_add(w->out, ", \"from\": \"file\", \"file\": ");
        write_text(w, file);
        keel_text_format(w->out, ", \"line\": %u, \"column\": %u}", where.line, where.column);
    } else {
        keel_text_format(w->out, ", \"from\": \"%s\"}", leaf->setting ? "argument" : "default");
    }
}

static void write_json(writer *w, const keel_shown *shown, int indent) {
    if (shown->form == KEEL_SHOWN_LEAF) {
        write_json_leaf(w, shown);
        return;
    }
    const char *brackets = shown->form == KEEL_SHOWN_LIST ? "[]" : "{}";
    keel_text_add_bytes(w->out, brackets, 1);
    keel_shown child;
    size_t count = 0;
    for (; w->out->size < MOST_BYTES && keel_shown_child(shown, count, &child); count++) {
        keel_text_format(w->out, "%s\n%*s", count ? "," : "", indent + INDENT_STEP, "");
        if (child.key) {
            write_text(w, child.key);
            keel_text_add(w->out, ": ");
        }
        write_json(w, &child, indent + INDENT_STEP);
    }
    if (count) keel_text_format(w->out, "\n%*s", indent, "");
    keel_text_add(w->out, brackets + 1);
}

static void write_yaml(writer *w, const keel_shown *shown, int indent) {
    keel_shown child;
    if (!keel_shown_child(shown, 0, &child)) {
        if (indent) keel_text_add(w->out, " ");
        if (shown->form == KEEL_SHOWN_LEAF) {
            write_yaml_leaf(w, shown);
        } else {
            keel_text_add(w->out, shown->form == KEEL_SHOWN_LIST ? "[]" : "{}");
        }
        return;
    }
    for (size_t i = 0; w->out->size < MOST_BYTES && keel_shown_child(shown, i, &child); i++) {
        if (i || indent) keel_text_format(w->out, "\n%*s", indent, "");
        if (child.key) write_text(w, child.key);
        keel_text_add(w->out, child.key ? ":" : "-");
        write_yaml(w, &child, indent + INDENT_STEP);
    }
}

bool keel_shown_write(keel_text *out, const keel_shown *shown, keel_show_style style,
                      keel_diag *diag) {
    (style.json ? write_json : write_yaml)(&(writer){out, style}, shown, 0);
    keel_text_add(out, "\n");
    return out->size < MOST_BYTES ||
           KEEL_FAIL(diag, KEEL_NOWHERE, "this config comes to over %d MB; show a part with --path",
                     MOST_BYTES >> 20);
}
