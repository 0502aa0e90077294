/* Finds the widgets, and sees whether they have changed. */
#include "kit/interface/screen.h"

#include "base/text.h"

#include <math.h>

/* The picture is at least this many units each way. */
#define UNITS_ACROSS 960.0F
#define UNITS_DOWN 720.0F

static void drop_pictures(keel_box *box) {
    keel_release(box->picture.image);
    keel_release(box->skin.image);
    box->picture = box->skin = (keel_sampler){0};
}

static void drop_boxes(keel_screen *screen) {
    KEEL_EACH_BOX (box, screen) drop_pictures(box);
    screen->boxes.count = 0;
    screen->inputs = 0;
    screen->is_listed = screen->is_painted = false;
}

void keel_screen_forget(keel_screen *screen) {
    drop_boxes(screen);
    KEEL_ARRAY_FREE(screen->boxes);
    keel_sketch_free(&screen->sketch);
    keel_sweep_texts(&screen->texts, true);
    keel_fonts_free(&screen->fonts);
}

static void link_box(keel_box *box, keel_box *above, const keel_world *world) {
    const keel_tree *tree = keel_world_tree(world);
    box->parent_node = keel_scope_parent(tree, box->node);
    box->sibling_node = keel_scope_next_sibling(tree, box->node);
    box->above = above;
    if (box->widget && above && above->widget && keel_node_equal(above->node, box->parent_node))
        box->parent = above;
    box->root = box->parent ? box->parent->root : box;
    keel_box_note_written(box, world);
}

/* Walks the tree in order, with `above` as the stack of the boxes that it is within. */
static void list_boxes(keel_screen *screen, const keel_world *world) {
    const keel_tree *tree = keel_world_tree(world);
    keel_node top = keel_tree_root(tree);
    keel_box *above = NULL;
    drop_boxes(screen);
    keel_type_init(KEEL_TYPE_OF(keel_style), &screen->blank);
    KEEL_RESERVE(screen->boxes, keel_screen_member_count(screen));
    for (keel_node at = keel_scope_first_child(tree, top); at.slot;) {
        keel_box box = {at, .widget = keel_map_get(&screen->widgets, &at, sizeof at),
                        .style = keel_map_get(&screen->styles, &at, sizeof at)};
        if (box.widget || box.style) {
            KEEL_PUSH(screen->boxes, box);
            link_box(&KEEL_LAST(screen->boxes), above, world);
            above = &KEEL_LAST(screen->boxes);
        }
        keel_node next = keel_scope_first_child(tree, at);
        for (; !next.slot && at.slot != top.slot; at = keel_scope_parent(tree, at)) {
            if (above && keel_node_equal(above->node, at)) above = above->above;
            next = keel_scope_next_sibling(tree, at);
        }
        at = next;
    }
    screen->is_listed = true;
}

static bool has_moved(const keel_box *box, const keel_tree *tree) {
    return !keel_scope_exists(tree, box->node) ||
           !keel_node_equal(box->parent_node, keel_scope_parent(tree, box->node)) ||
           (box->parent &&
            !keel_node_equal(box->sibling_node, keel_scope_next_sibling(tree, box->node)));
}

static uint64_t hash_style(uint64_t hash, const keel_style *style) {
    const keel_style *all[] = {style, style->hover, style->focus, style->pressed, style->disabled};
    for (size_t i = 0; i < KEEL_COUNT(all); i++) {
        if (all[i]) hash = keel_hash_bytes(hash, all[i], sizeof *style);
    }
    return hash;
}

static uint64_t hash_inputs(keel_screen *screen, const keel_world *world, keel_vec2 picture) {
    const keel_attention *attention = &screen->attention;
    uint64_t hash = keel_hash_bytes(0, &picture, sizeof picture);
    hash = keel_hash_bytes(hash, attention, offsetof(keel_attention, pointer));
    hash = keel_hash_mix(keel_hash_mix(hash, attention->caret), attention->by_pointer);
    KEEL_EACH_BOX (box, screen) {
        box->shown = (!box->above || box->above->shown) && keel_node_is_shown(world, box->node);
        hash = keel_hash_mix(hash, box->shown);
        if (box->shown && box->style) hash = hash_style(hash, box->style);
        if (!keel_is_shown_widget(box)) continue;
        hash = keel_hash_bytes(hash, box->widget, sizeof *box->widget);
        hash = keel_hash_text(keel_hash_text(hash, box->widget->text), box->widget->hint);
    }
    return hash | 1;
}

static void note_state(keel_box *box, const keel_attention *attention) {
    const keel_widget *widget = box->widget;
    box->disabled = widget->disabled || (box->parent && box->parent->disabled);
    box->focusable = widget->focusable && (!box->parent || box->parent->focusable);
    box->follows = box->parent ? box->parent->follows : widget->anchor == KEEL_ANCHOR_NODE;
    box->hovered = attention->by_pointer && keel_node_equal(box->node, attention->hover);
    box->focused = keel_node_equal(box->node, attention->focus) &&
                   (!attention->by_pointer || widget->type == KEEL_TEXT_FIELD);
    box->pressed = keel_node_equal(box->node, attention->held) &&
                   (box->hovered || widget->type == KEEL_SLIDER);
}

static void shape_text(keel_screen *screen, const keel_world *world, keel_box *box) {
    const keel_widget *widget = box->widget;
    bool is_field = widget->type == KEEL_TEXT_FIELD;
    const char *text = keel_widget_text(widget);
    if (is_field && !*text && widget->hint) text = widget->hint;
    if (!*text && !is_field) return;
    keel_type_case type = keel_fonts_choose(&screen->fonts, world, &box->look, screen->scale);
    box->text = keel_shape_text(&screen->texts, &type, text, is_field);
    if (!box->text->missing || is_field) return;
    keel_report(keel_world_diag(world), KEEL_WARNING,
                keel_node_origin(world, box->node, &widget->text).where,
                "the font has no character U+%04X; give the style one that has, as in "
                "font: {fallback: fonts/chinese.ttf}",
                box->text->missing);
}

static void prepare(keel_screen *screen, const keel_world *world, keel_box *box) {
    drop_pictures(box);
    box->text = NULL;
    if (!box->shown) return;
    if (box->widget) note_state(box, &screen->attention);
    keel_box_resolve_look(box, &screen->blank);
    if (!box->widget) return;
    box->picture = keel_node_texture(world, box->node, &box->widget->image);
    box->skin = keel_node_texture(world, box->node, &box->look.image);
    shape_text(screen, world, box);
}

void keel_screen_update(keel_screen *screen, const keel_world *world, keel_vec2 picture) {
    const keel_tree *tree = keel_world_tree(world);
    KEEL_EACH_BOX (box, screen) screen->is_listed = screen->is_listed && !has_moved(box, tree);
    if (!keel_screen_member_count(screen)) {
        drop_boxes(screen);
        return;
    }
    if (!screen->is_listed) list_boxes(screen, world);
    uint64_t inputs = hash_inputs(screen, world, picture);
    if (inputs == screen->inputs) return;
    screen->inputs = inputs;
    screen->is_painted = false;
    screen->layouts++;
    screen->picture[0] = picture.x;
    screen->picture[1] = picture.y;
    screen->scale = fminf(picture.x / UNITS_ACROSS, picture.y / UNITS_DOWN);
    KEEL_EACH_BOX (box, screen) prepare(screen, world, box);
    keel_sweep_texts(&screen->texts, false);
    keel_screen_lay_out(screen);
}

keel_box *keel_screen_find(const keel_screen *screen, keel_node node) {
    KEEL_EACH_BOX (box, screen) {
        if (keel_is_shown_widget(box) && keel_node_equal(box->node, node)) return box;
    }
    return NULL;
}

keel_box *keel_screen_hit(const keel_screen *screen, keel_vec2 pixel) {
    for (size_t i = screen->boxes.count; i-- > 0;) {
        keel_box *box = &screen->boxes.items[i];
        if (!keel_is_shown_widget(box) || box->follows) continue;
        bool is_solid =
            keel_is_control(box->widget) || box->look.background.a > 0 || box->skin.image;
        float x = pixel.x - box->place[0], y = pixel.y - box->place[1];
        if (is_solid && x >= 0 && y >= 0 && x < box->size[0] && y < box->size[1]) return box;
    }
    return NULL;
}
