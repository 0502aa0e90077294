#include "kit/interface/atlas.h"

#include FT_OUTLINE_H

#include <math.h>

enum { PAGE_SIDE = 512, LARGEST_GLYPH = 2000, SPARE_PAGES = 4 };

static void add_page(keel_atlas *atlas, uint32_t least_side) {
    uint32_t side = PAGE_SIDE;
    while (side < least_side) side *= 2;
    keel_page page = {keel_alloc((size_t)side * side, 4), .side = side, .x = 2, .shelf_height = 2};
    memset(page.pixels, UINT8_MAX, 4);
    KEEL_PUSH(atlas->pages, page);
}

void keel_atlas_begin(keel_atlas *atlas) {
    if (atlas->pages.count > atlas->page_budget) keel_atlas_free(atlas);
    if (!atlas->pages.count) add_page(atlas, 0);
}

/* What one picture needs is known only just after it has been emptied. */
void keel_atlas_end(keel_atlas *atlas) {
    if (!atlas->page_budget) atlas->page_budget = atlas->pages.count * 2 + SPARE_PAGES;
}

static keel_rect find_room(keel_atlas *atlas, uint32_t width, uint32_t height) {
    keel_page *page = &KEEL_LAST(atlas->pages);
    if (page->x + width > page->side) {
        page->y += page->shelf_height;
        page->x = page->shelf_height = 0;
    }
    if (width > page->side || page->y + height > page->side) {
        add_page(atlas, KEEL_MAX(width, height) + 2);
        page = &KEEL_LAST(atlas->pages);
    }
    keel_rect room = {(float)page->x, (float)page->y, (float)width, (float)height};
    page->x += width + 1;
    page->shelf_height = KEEL_MAX(page->shelf_height, height + 1);
    return room;
}

/* Strokes are blended in linear light, which fattens pale text and thins dark text. */
static uint8_t even_weight(uint8_t coverage, bool dark) {
    float share = (float)(dark ? UINT8_MAX - coverage : coverage) / UINT8_MAX;
    share *= sqrtf(share);
    return (uint8_t)lrintf((dark ? 1 - share : share) * UINT8_MAX);
}

static void copy_in(keel_page *page, keel_rect room, const FT_Bitmap *bitmap, bool dark) {
    for (size_t y = 0; y < bitmap->rows; y++) {
        const uint8_t *from = bitmap->buffer + y * (size_t)bitmap->pitch;
        uint8_t *to = page->pixels + (((size_t)room.y + y) * page->side + (size_t)room.x) * 4;
        for (size_t x = 0; x < bitmap->width; x++, to += 4) {
            memset(to, UINT8_MAX, 3);
            to[3] = even_weight(from[x], dark);
        }
    }
    keel_release(page->image);
    page->image = NULL;
}

/* NULL for one that is damaged or absurd, which is then left blank. */
static FT_GlyphSlot render(keel_glyph_key key) {
    FT_Face face = key.face->outlines;
    if (!face || FT_Set_Pixel_Sizes(face, 0, key.pixels) ||
        FT_Load_Glyph(face, key.index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
        return NULL;
    FT_GlyphSlot slot = face->glyph;
    if (slot->format != FT_GLYPH_FORMAT_OUTLINE || slot->bitmap.width > LARGEST_GLYPH ||
        slot->bitmap.rows > LARGEST_GLYPH)
        return NULL;
    FT_Pos spread = key.manner == KEEL_GLYPH_HALO ? 24 + key.pixels * 3 / 2 : 0; /* 64ths. */
    if (spread) FT_Outline_Embolden(&slot->outline, 2 * spread);
    FT_Outline_Translate(&slot->outline, key.phase * 64 / KEEL_GLYPH_PHASES - spread, -spread);
    return FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) ? NULL : slot;
}

const keel_stamp *keel_atlas_stamp(keel_atlas *atlas, keel_glyph_key key) {
    keel_map_entry *entry = keel_map_put(&atlas->stamps, &key, sizeof key);
    if (entry->value) return entry->value;
    keel_stamp *stamp = entry->value = keel_alloc(1, sizeof *stamp);
    FT_GlyphSlot slot = render(key);
    if (!slot || !slot->bitmap.width || !slot->bitmap.rows) return stamp;
    stamp->texels = find_room(atlas, slot->bitmap.width, slot->bitmap.rows);
    stamp->page = atlas->pages.count - 1;
    stamp->bearing = (keel_vec2){(float)slot->bitmap_left, (float)-slot->bitmap_top};
    copy_in(&KEEL_LAST(atlas->pages), stamp->texels, &slot->bitmap, key.manner != KEEL_GLYPH_PALE);
    return stamp;
}

const keel_image *keel_atlas_image(keel_atlas *atlas, size_t page) {
    keel_page *at = &atlas->pages.items[page];
    if (!at->image) at->image = keel_image_create(at->side, at->side, at->pixels);
    return at->image;
}

void keel_atlas_free(keel_atlas *atlas) {
    for (size_t i = 0; i < atlas->pages.count; i++) {
        free(atlas->pages.items[i].pixels);
        keel_release(atlas->pages.items[i].image);
    }
    for (size_t i = 0; i < atlas->stamps.count; i++) free(atlas->stamps.entries[i].value);
    KEEL_ARRAY_FREE(atlas->pages);
    keel_map_free(&atlas->stamps);
    *atlas = (keel_atlas){0};
}
