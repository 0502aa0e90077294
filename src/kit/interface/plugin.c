#include "kit/interface/plugin.h"

#include <keel/app.h>
#include <keel/kit/handlers.h>

#include "kit/interface/screen.h"

KEEL_TYPE(keel_attention, KEEL_FIELD(focus), KEEL_FIELD(hover), KEEL_FIELD(held),
          KEEL_FIELD(pointer), KEEL_FIELD(caret), KEEL_FIELD(by_pointer), KEEL_FIELD(has_pointer));
KEEL_TYPE(keel_screen, KEEL_FIELD_AS(attention, keel_attention));

/* NULL in a world that is only being checked. */
static keel_screen *screen_of(const keel_world *world) {
    return keel_world_plugin(world, KEEL_TYPE_OF(keel_screen));
}

/* A NULL component leaves. */
static void enlist(keel_world *world, keel_map *members, keel_node node, void *component) {
    keel_screen *screen = screen_of(world);
    screen->is_listed = false;
    if (component) {
        keel_map_put(members, &node, sizeof node)->value = component;
        return;
    }
    keel_map_remove(members, &node, sizeof node);
    if (keel_screen_member_count(screen)) return;
    screen->attention = (keel_attention){0};
    keel_set_cursor(world, NULL);
}

static void add_widget(keel_world *world, keel_node node, void *widget) {
    enlist(world, &screen_of(world)->widgets, node, widget);
}

static void remove_widget(keel_world *world, keel_node node, void *widget) {
    (void)widget;
    add_widget(world, node, NULL);
}

static void add_style(keel_world *world, keel_node node, void *style) {
    enlist(world, &screen_of(world)->styles, node, style);
}

static void remove_style(keel_world *world, keel_node node, void *style) {
    (void)style;
    add_style(world, node, NULL);
}

static void take_input(keel_world *world, void *state) {
    keel_screen *screen = state;
    if (keel_screen_member_count(screen)) keel_screen_take_input(screen, world);
}

static void draw(const keel_world *world, void *state, const keel_frame *frame) {
    keel_screen *screen = state;
    if (!keel_screen_member_count(screen)) return;
    keel_screen_update(screen, world,
                       (keel_vec2){(float)frame->view->width, (float)frame->view->height});
    if (!screen->is_painted) keel_screen_paint(screen);
    keel_sketch_show(&screen->sketch, world, frame);
}

static void forget(keel_world *world, void *state) {
    (void)world;
    keel_screen_forget(state);
}

static void close_world(keel_world *world, void *state) {
    keel_screen *screen = state;
    forget(world, screen);
    keel_map_free(&screen->widgets);
    keel_map_free(&screen->styles);
}

typedef struct keel_focus_action {
    keel_node node;
} keel_focus_action;
KEEL_TYPE(keel_focus_action,
          KEEL_FIELD(node, .shorthand = true, .doc = "The control for keys and pads to act on."));

static void move_focus(keel_context *context, void *self, const void *event) {
    (void)self;
    const keel_focus_action *action = event;
    keel_set_focus(keel_get(context, KEEL_TYPE_OF(keel_world)), action->node);
}

static void bind_kinds(keel_context *context) {
    const keel_kind_desc kinds[] = {
        {"interface", KEEL_TYPE_OF(keel_widget), "A widget: one part of a menu or a display.",
         .has_locals = true},
        {"style", KEEL_TYPE_OF(keel_style),
         .doc = "How widgets look. What is not set suits the type."},
        {"font", KEEL_TYPE_OF(keel_font), "The shapes of letters.", .asset_field = "file"},
        {"cursor", KEEL_TYPE_OF(keel_cursor), .doc = "A picture for the mouse pointer."},
    };
    for (size_t i = 0; i < KEEL_COUNT(kinds); i++) keel_bind_kind(context, &kinds[i]);
}

void keel_interface_plugin(keel_context *context) {
    bind_kinds(context);
    const keel_component_desc components[] = {
        {KEEL_TYPE_OF(keel_widget), "interface",
         "Makes it a widget, within its parent if that is one.", .added = add_widget,
         .removed = remove_widget, .restored = add_widget},
        {KEEL_TYPE_OF(keel_style), "style", "How its widget looks, and those below it.",
         .added = add_style, .removed = remove_style, .restored = add_style},
    };
    for (size_t i = 0; i < KEEL_COUNT(components); i++)
        keel_bind_component(context, &components[i]);
    keel_bind_plugin(context, &(keel_plugin_desc){.type = KEEL_TYPE_OF(keel_screen),
                                                  .input = take_input,
                                                  .draw = draw,
                                                  .reloaded = forget,
                                                  .close = close_world,
                                                  .check_files = keel_interface_check});
    keel_bind_event(context, "click", KEEL_TYPE_OF(keel_click));
    keel_bind_event(context, "change", KEEL_TYPE_OF(keel_change));
    keel_bind_event(context, "submit", KEEL_TYPE_OF(keel_submit));
    keel_bind_action(
        context, &(keel_action_desc){"focus", KEEL_TYPE_OF(keel_focus_action), .run = move_focus});
}

keel_node keel_focus(const keel_world *world) {
    const keel_screen *screen = screen_of(world);
    return screen ? screen->attention.focus : (keel_node){0};
}

bool keel_interface_is_typing(const keel_world *world) {
    const keel_screen *screen = screen_of(world);
    if (!screen || !screen->attention.focus.slot) return false;
    const keel_widget *widget =
        keel_map_get(&screen->widgets, &screen->attention.focus, sizeof(keel_node));
    return widget && widget->type == KEEL_TEXT_FIELD;
}

/* A call that is given a node that is gone reports that. */
static bool is_there(const keel_world *world, keel_node node, const char *call) {
    if (keel_scope_exists(keel_world_tree(world), node)) return true;
    keel_report(keel_world_diag(world), KEEL_ERROR, (keel_location){0},
                "%s was given a node that does not exist", call);
    return false;
}

bool keel_set_focus(keel_world *world, keel_node widget) {
    keel_screen *screen = screen_of(world);
    if (!screen || (widget.slot && !is_there(world, widget, __func__))) return false;
    screen->attention.focus = widget;
    screen->attention.caret = UINT32_MAX;
    return true;
}

static keel_screen *laid_out(keel_world *world) {
    keel_screen *screen = screen_of(world);
    if (screen) keel_screen_update(screen, world, keel_picture_size(world));
    return screen;
}

keel_node keel_widget_at(keel_world *world, keel_vec2 pixel) {
    const keel_screen *screen = laid_out(world);
    const keel_box *box = screen ? keel_screen_hit(screen, pixel) : NULL;
    return box ? box->node : (keel_node){0};
}

keel_rect keel_widget_rect(keel_world *world, keel_node widget) {
    if (widget.slot && !is_there(world, widget, __func__)) return (keel_rect){0};
    const keel_screen *screen = laid_out(world);
    const keel_box *box = screen ? keel_screen_find(screen, widget) : NULL;
    return box ? keel_rect_of(box) : (keel_rect){0};
}
