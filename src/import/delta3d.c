/* Delta3D's config.xml: its window, and the properties of its frame loop. */
#include <keel/import.h>

#include "base/diag.h"
#include "base/memory.h"
#include "base/text.h"
#include "import/xml_text.h"

#include <expat.h>

enum { LARGEST_FILE = 16 << 20, MOST_SAMPLES = 32 };

static const struct property {
    const char *name, *setting;
    bool is_switch;
} properties[] = {{"System.SimFrameRate", "system.sim_frame_rate", false},
                  {"System.MaxTimeBetweenDraws", "system.max_time_between_draws", false},
                  {"System.UseFixedTimeStep", "system.use_fixed_time_step", true}};

typedef struct {
    XML_Parser parser;
    const keel_source *file;
    keel_setting_fn *put;
    void *user;
    keel_diag *diag;
    bool good, has_window, seen[KEEL_COUNT(properties)];
    size_t depth;
    size_t list_depth;           /* That of the open <Properties>, or 0. */
    const struct property *open; /* The one whose text is being gathered. */
    keel_text text;
    keel_location text_start;
    keel_arena arena;
} reader;

static keel_location here(const reader *r) {
    return (keel_location){r->file, (uint32_t)XML_GetCurrentLineNumber(r->parser),
                           (uint32_t)XML_GetCurrentColumnNumber(r->parser) + 1};
}

static const char *trimmed(reader *r, const char *text) {
    static const char spaces[] = " \t\r\n";
    text += strspn(text, spaces);
    size_t size = strlen(text);
    while (size && strchr(spaces, text[size - 1])) size--;
    return keel_arena_copy(&r->arena, text, size);
}

static bool read_number(reader *r, const char *name, const char *text, keel_location where,
                        double *number) {
    if (*text && keel_number_scan(text, number) == strlen(text)) return true;
    r->good = KEEL_FAIL(r->diag, where, "%s takes a number, such as 60 or 0.5; not \"%.80s\"", name,
                        text);
    return false;
}

static void put_number(reader *r, const char *name, const char *setting, const char *text,
                       keel_location where) {
    double number;
    text = trimmed(r, text);
    if (read_number(r, name, text, where, &number)) r->put(r->user, setting, text, where);
}

static void read_window(reader *r, const char **attributes) {
    r->has_window = true;
    keel_location where = here(r);
    const char *name = keel_xml_attribute(attributes, "Name", "");
    if (*name) r->put(r->user, "name", name, where);
    put_number(r, "Width", "window.width", keel_xml_attribute(attributes, "Width", "640"), where);
    put_number(r, "Height", "window.height", keel_xml_attribute(attributes, "Height", "480"),
               where);
    double samples;
    if (!read_number(r, "MultiSample",
                     trimmed(r, keel_xml_attribute(attributes, "MultiSample", "0")), where,
                     &samples))
        return;
    samples = KEEL_MIN(KEEL_MAX(samples, 1), MOST_SAMPLES);
    r->put(r->user, "window.samples", keel_number_text(samples).text, where);
}

static void open_property(reader *r, const char *name) {
    keel_guess guess = {.word = name};
    for (size_t i = 0; i < KEEL_COUNT(properties); i++) {
        keel_guess_offer(&guess, properties[i].name);
        if (!keel_same(name, properties[i].name)) continue;
        if (!r->seen[i]) r->open = &properties[i];
        r->seen[i] = true;
        keel_text_cut(&r->text, 0);
        return;
    }
    if (guess.best) {
        keel_report(r->diag, KEEL_WARNING, here(r), "the property \"%s\" is not read%s", name,
                    keel_guess_hint(&guess));
    }
}

static void close_property(reader *r) {
    const struct property *property = r->open;
    const char *text = trimmed(r, keel_text_get(&r->text));
    r->open = NULL;
    if (!*text) return;
    if (!property->is_switch) {
        put_number(r, property->name, property->setting, text, r->text_start);
        return;
    }
    bool on = keel_same(text, "1") || keel_same(text, "true") || keel_same(text, "True") ||
              keel_same(text, "TRUE");
    if (!on && !keel_same(text, "0") && !keel_same_folded(text, "false")) {
        keel_report(r->diag, KEEL_WARNING, r->text_start,
                    "\"%.80s\" is read as false, as Delta3D reads it; write true or false", text);
    }
    r->put(r->user, property->setting, on ? "true" : "false", r->text_start);
}

static void on_start(void *user, const char *name, const char **attributes) {
    reader *r = user;
    r->depth++;
    if (r->list_depth) {
        if (r->depth == r->list_depth + 1 && keel_same(name, "Property"))
            open_property(r, keel_xml_attribute(attributes, "Name", ""));
    } else if (r->depth <= 2 && keel_same(name, "Properties")) {
        r->list_depth = r->depth;
    } else if (r->depth == 2 && keel_same(name, "Window") && !r->has_window) {
        read_window(r, attributes);
    } else if (r->depth == 1 && !keel_same(name, "Application")) {
        r->good =
            KEEL_FAIL(r->diag, here(r),
                      "Delta3D's settings are in <Application> or <Properties>, not <%.80s>", name);
    }
}

static void on_end(void *user, const char *name) {
    (void)name;
    reader *r = user;
    if (r->open && r->depth == r->list_depth + 1) close_property(r);
    if (r->depth-- == r->list_depth) r->list_depth = 0;
}

static void on_text(void *user, const char *text, int size) {
    reader *r = user;
    if (!r->open) return;
    if (!r->text.size) r->text_start = here(r);
    keel_text_add_bytes(&r->text, text, (size_t)size);
}

static const char *likely_fix(enum XML_Error error) {
    switch (error) {
    case XML_ERROR_INVALID_TOKEN:
        return "; look for a bare & or <, a -- in a comment, or text that is not UTF-8";
    case XML_ERROR_NO_ELEMENTS: return "; the file is empty, or ends before its last closing tag";
    default: return "";
    }
}

bool keel_import_read_system(const keel_source *file, keel_setting_fn *put, void *user,
                             keel_diag *diag) {
    if (!KEEL_GIVEN(diag, file && put, "file or `put`")) return false;
    if (file->size > LARGEST_FILE)
        return KEEL_FAIL(diag, KEEL_IN_FILE(file->path), "this file is larger than %d MiB",
                         LARGEST_FILE >> 20);
    reader r = {XML_ParserCreate("UTF-8"), file, put, user, diag, .good = true};
    if (!r.parser) return KEEL_FAIL(diag, KEEL_IN_FILE(file->path), "no memory to read it");
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, on_start, on_end);
    XML_SetCharacterDataHandler(r.parser, on_text);
    keel_text text = keel_xml_decode(file->text, file->size);
    if (XML_Parse(r.parser, text.bytes, (int)text.size, true) != XML_STATUS_OK) {
        enum XML_Error error = XML_GetErrorCode(r.parser);
        r.good = KEEL_FAIL(diag, here(&r), "this is not valid XML: %s%s", XML_ErrorString(error),
                           likely_fix(error));
    }
    XML_ParserFree(r.parser);
    keel_text_free(&text);
    keel_text_free(&r.text);
    keel_arena_free(&r.arena);
    return r.good;
}
