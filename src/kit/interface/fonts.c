#include "kit/interface/fonts.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_TEXT = 1024 }; /* In pixels. */

static void close_face(keel_face *face) {
    hb_font_destroy(face->shaper);
    if (face->outlines) FT_Done_Face(face->outlines);
    keel_release(face->file);
    *face = (keel_face){0};
}

/* Returns why it cannot be used, or NULL. */
static const char *open_face(keel_fonts *fonts, keel_face *face, keel_bytes bytes) {
    if (!fonts->library && FT_Init_FreeType(&fonts->library)) return "FreeType did not start";
    if (FT_New_Memory_Face(fonts->library, bytes.data, (FT_Long)bytes.size, 0, &face->outlines))
        return "it is damaged, or is no font";
    if (!FT_IS_SCALABLE(face->outlines)) return "it has no outlines";
    hb_blob_t *blob =
        hb_blob_create(bytes.data, (unsigned)bytes.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, 0);
    bool readable = hb_face_get_glyph_count(tables) > 0;
    face->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    return readable ? NULL : "it is compressed, or of another format";
}

const keel_face *keel_fonts_open(keel_fonts *fonts, keel_assets *assets, const char *path,
                                 keel_location where, keel_diag *diag) {
    keel_face *face = keel_map_get_text(&fonts->faces, path);
    if (face) return face->outlines ? face : NULL;
    face = keel_map_put_text(&fonts->faces, path)->value = keel_alloc(1, sizeof *face);
    face->file = keel_assets_bytes(assets, path, where, diag);
    if (!face->file) return NULL;
    const char *why = open_face(fonts, face, *face->file);
    if (!why) return face;
    keel_report(diag, KEEL_ERROR, where,
                "cannot use the font \"%s\": %s; give a TrueType or OpenType file", path, why);
    close_face(face);
    return NULL;
}

static const keel_face *default_face(keel_fonts *fonts, bool bold) {
    keel_face *face = &fonts->defaults[bold];
    if (!face->outlines) open_face(fonts, face, keel_default_font(bold));
    if (!face->shaper) face->shaper = hb_font_get_empty();
    return face;
}

keel_type_case keel_fonts_choose(keel_fonts *fonts, const keel_world *world,
                                 const keel_style *style, float scale) {
    keel_type_case chosen = {
        .pixels = (uint32_t)fminf(fmaxf(roundf(style->size * scale), 1), LARGEST_TEXT)};
    for (const keel_font *font = style->font; font && chosen.face_count < KEEL_MOST_FACES - 1;
         font = font->fallback) {
        const char *path = style->bold && font->bold ? font->bold : font->file;
        const keel_face *face = path ? keel_fonts_open(fonts, keel_world_assets(world), path,
                                                       (keel_location){0}, keel_world_diag(world))
                                     : default_face(fonts, style->bold);
        if (face) chosen.faces[chosen.face_count++] = face;
    }
    chosen.faces[chosen.face_count++] = default_face(fonts, style->bold);
    return chosen;
}

void keel_fonts_free(keel_fonts *fonts) {
    for (size_t i = 0; i < fonts->faces.count; i++) {
        close_face(fonts->faces.entries[i].value);
        free(fonts->faces.entries[i].value);
    }
    keel_map_free(&fonts->faces);
    for (size_t i = 0; i < KEEL_COUNT(fonts->defaults); i++) close_face(&fonts->defaults[i]);
    if (fonts->library) FT_Done_FreeType(fonts->library);
    *fonts = (keel_fonts){0};
}
