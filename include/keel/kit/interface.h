/* Menus and displays. A widget is a node that has an `interface`. See docs/interface.md.
 *
 * These calls are for the app's thread, and report to the world's messages. The world owns the
 * widgets. */
#ifndef KEEL_KIT_INTERFACE_H
#define KEEL_KIT_INTERFACE_H

#include <keel/scene.h>

/* The component, as a mediator's view type. Its fields are reached by path, as in
 * keel_node_set(world, node, "interface.text", keel_string("Ready")). */
typedef struct keel_widget keel_widget;
KEEL_API const keel_type *keel_type_of_keel_widget(void);

/* Events, which go through keel_node_send, paused or not. Text lasts for the call. */

/* `click`: a button was pressed and let go, or accepted. */
typedef struct keel_click {
    keel_node node;
} keel_click;

/* `change`: the player moved a slider, flipped a toggle or edited a field. */
typedef struct keel_change {
    keel_node node;
    double value;
    bool checked;
    const char *text;
} keel_change;

/* `submit`: the player accepted what is in a field. */
typedef struct keel_submit {
    keel_node node;
    const char *text;
} keel_submit;

KEEL_API const keel_type *keel_type_of_keel_click(void);
KEEL_API const keel_type *keel_type_of_keel_change(void);
KEEL_API const keel_type *keel_type_of_keel_submit(void);

/* The control that keys and pads act on, or {0}. One that cannot have it loses it in the next tick
 * or paused frame. */
KEEL_API keel_node keel_focus(const keel_world *world);
KEEL_API bool keel_set_focus(keel_world *world, keel_node widget);

/* The control or background that is at a pixel, or {0}: a click there is not for the world. */
KEEL_API keel_node keel_widget_at(keel_world *world, keel_vec2 pixel);

/* Where it is, in pixels; zeros if it is not a widget that is shown. */
KEEL_API keel_rect keel_widget_rect(keel_world *world, keel_node widget);

/* What must go with any copy of the default font, which is in every program that has Keel.
 * The text is a constant. */
KEEL_API const char *keel_default_font_licence(void);

#endif
