#include "kit/interface/text.h"

#include "base/text.h"

#include <math.h>

enum { SUBPIXELS = 64, LONGEST_TEXT = 1 << 16 };

/* A stretch of the text that has one face and one script. */
typedef struct {
    size_t start, end;
    const keel_face *face;
    hb_script_t script;
} run;

static bool has(const keel_face *face, uint32_t character) {
    hb_codepoint_t index = 0;
    return hb_font_get_nominal_glyph(face->shaper, character, &index);
}

static const keel_face *face_for(const keel_type_case *type, uint32_t character) {
    for (size_t i = 0; i < type->face_count; i++) {
        if (has(type->faces[i], character)) return type->faces[i];
    }
    return type->faces[0];
}

static run next_run(const keel_type_case *type, const char *text, size_t start, size_t size) {
    run found = {start, start, type->faces[0], HB_SCRIPT_COMMON};
    for (const char *at = text + start; found.end < size; found.end = (size_t)(at - text)) {
        uint32_t character = keel_utf8_next(&at);
        hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        bool is_neutral = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
        bool has_begun = found.end > start;
        bool clings = has_begun && (script == HB_SCRIPT_INHERITED ||
                                    (character == ' ' && has(found.face, character)));
        const keel_face *face = clings ? found.face : face_for(type, character);
        if (has_begun && face != found.face) break;
        if (!is_neutral && found.script != HB_SCRIPT_COMMON && script != found.script) break;
        found.face = face;
        if (!is_neutral) found.script = script;
    }
    return found;
}

static bool is_among(uint32_t character, const char *characters) {
    while (*characters) {
        if (keel_utf8_next(&characters) == character) return true;
    }
    return false;
}

/* Chinese and Japanese have no spaces, and break between almost any two characters. */
static bool is_ideographic(uint32_t c) {
    return (c >= 0x2e80 && c <= 0x9fff) || (c >= 0xf900 && c <= 0xfaff) ||
           (c >= 0xff00 && c <= 0xffef) || (c >= 0x20000 && c <= 0x3ffff);
}

static bool may_break(uint32_t before, uint32_t after) {
    if (after == ' ') return false;
    if (before == ' ' || (before == '-' && after > '9')) return true;
    return (is_ideographic(before) || is_ideographic(after)) &&
           !is_among(after, ",.!?:;)、。，．！？：；）」』】》〉”’…ー") &&
           !is_among(before, "(（「『【《〈“‘");
}

static void add_glyph(keel_shaped *shaped, keel_glyph glyph) {
    const keel_glyph *last = shaped->glyphs.count ? &KEEL_LAST(shaped->glyphs) : NULL;
    glyph.may_start_line =
        last && last->cluster != glyph.cluster && may_break(last->character, glyph.character);
    if (!glyph.index && glyph.character > ' ' && !shaped->missing)
        shaped->missing = glyph.character;
    if (glyph.character < ' ') glyph.advance = glyph.character == '\t' ? (float)shaped->pixels : 0;
    KEEL_PUSH(shaped->glyphs, glyph);
}

static void shape_run(keel_shaped *shaped, const char *text, run part, bool editable) {
    /* Digits of one width keep a counter from trembling. */
    const hb_feature_t features[] = {
        {HB_TAG('t', 'n', 'u', 'm'), 1, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('l', 'i', 'g', 'a'), !editable, 0, HB_FEATURE_GLOBAL_END}};
    bool right_to_left = hb_script_get_horizontal_direction(part.script) == HB_DIRECTION_RTL;
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, (int)part.end, (unsigned)part.start,
                       (int)(part.end - part.start));
    hb_buffer_set_script(buffer, part.script);
    hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    int scale = (int)shaped->pixels * SUBPIXELS;
    hb_font_set_scale(part.face->shaper, scale, scale);
    hb_shape(part.face->shaper, buffer, features, KEEL_COUNT(features));
    if (right_to_left) hb_buffer_reverse(buffer);

    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        const char *at = text + infos[i].cluster;
        add_glyph(shaped, (keel_glyph){part.face, infos[i].codepoint, infos[i].cluster,
                                       keel_utf8_next(&at), (float)places[i].x_advance / SUBPIXELS,
                                       .offset = {(float)places[i].x_offset / SUBPIXELS,
                                                  (float)-places[i].y_offset / SUBPIXELS},
                                       .right_to_left = right_to_left});
    }
    hb_buffer_destroy(buffer);
}

static keel_shaped *shape(const keel_type_case *type, const char *text, bool editable) {
    keel_shaped *shaped = keel_alloc(1, sizeof *shaped);
    /* Lines are spaced by the size alone, so a change of font or language moves nothing. */
    shaped->pixels = type->pixels;
    shaped->line_height = roundf((float)type->pixels * 1.3F);
    shaped->baseline = roundf(shaped->line_height / 2 + (float)type->pixels * 0.35F);
    size_t size = strnlen(text, LONGEST_TEXT);
    for (run part = {0}; part.end < size;) {
        part = next_run(type, text, part.end, size);
        shape_run(shaped, text, part, editable);
    }
    return shaped;
}

const keel_shaped *keel_shape_text(keel_map *cache, const keel_type_case *type, const char *text,
                                   bool editable) {
    uint64_t key = keel_hash_text(keel_hash_bytes(editable, type, sizeof *type), text);
    keel_map_entry *entry = keel_map_put(cache, &key, sizeof key);
    if (!entry->value) entry->value = shape(type, text, editable);
    keel_shaped *shaped = entry->value;
    shaped->used = true;
    return shaped;
}

void keel_sweep_texts(keel_map *cache, bool all) {
    for (size_t i = cache->count; i-- > 0;) {
        const keel_map_entry *entry = &cache->entries[i];
        keel_shaped *shaped = entry->value;
        bool stays = shaped->used && !all;
        shaped->used = false;
        if (stays) continue;
        keel_map_remove(cache, entry->key, entry->key_size);
        KEEL_ARRAY_FREE(shaped->glyphs);
        free(shaped);
    }
    if (all) keel_map_free(cache);
}

bool keel_next_line(const keel_shaped *text, float width, keel_line *line) {
    const keel_glyph *glyphs = text->glyphs.items;
    size_t first = line->next;
    if (first >= text->glyphs.count) return false;
    keel_line at_break = {0};
    *line = (keel_line){first, first, first, 0};
    for (float x = 0; line->next < text->glyphs.count; line->next++) {
        const keel_glyph *glyph = &glyphs[line->next];
        if (glyph->character == '\n') {
            line->next++;
            break;
        }
        if (glyph->may_start_line && line->end > first) at_break = *line;
        x += glyph->advance;
        if (glyph->character == ' ') continue;
        /* A word that is wider than a line is cut, though never within a character. */
        if (x > width && line->end > first && glyph->cluster != glyph[-1].cluster) {
            if (at_break.next) *line = at_break;
            break;
        }
        line->end = line->next + 1;
        line->width = x;
    }
    return true;
}

keel_vec2 keel_text_size(const keel_shaped *text, float width) {
    keel_vec2 size = {0};
    for (keel_line line = {0}; keel_next_line(text, width, &line);) {
        size.x = fmaxf(size.x, ceilf(line.width));
        size.y += text->line_height;
    }
    return (keel_vec2){size.x, fmaxf(size.y, text->line_height)};
}

float keel_caret_x(const keel_shaped *text, size_t byte) {
    float x = 0;
    for (size_t i = 0; i < text->glyphs.count && text->glyphs.items[i].cluster < byte; i++)
        x += text->glyphs.items[i].advance;
    return x;
}

size_t keel_caret_at(const keel_shaped *text, float x, size_t text_size) {
    for (size_t i = 0; i < text->glyphs.count; i++) {
        const keel_glyph *glyph = &text->glyphs.items[i];
        if (x < glyph->advance / 2) return glyph->cluster;
        x -= glyph->advance;
    }
    return text_size;
}
