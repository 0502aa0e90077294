#include "support/test.h"

#include <keel/keel.h>

#include "reflect/value.h"
#include "scene/state.h"

static void write_value(void *text, const keel_slot *slot, keel_value value, bool written) {
    keel_text_format(text, "%s%s=", written ? "!" : "", slot->name);
    keel_value_write(text, value);
    keel_text_add(text, ";");
}

static void write_component(void *text, const keel_type *type, void *component) {
    keel_field field;
    for (size_t i = 0; keel_type_field(type, i, &field); i++) {
        keel_value value;
        require(keel_object_get(type, component, field.name, &value, NULL));
        write_value(text, &(keel_slot){.name = field.name}, value, false);
    }
}

TEST(a_nodes_whole_state_can_be_walked_by_name) {
    const char *folder = test_folder();
    test_write(folder, "config/main.yaml",
               "scene:\n  Main:\n    children:\n      lamp:\n        params: {power: 3}\n"
               "        symbols: {lit: = tick > 0}\n        light: {intensity: = power * 2}\n");
    keel_app *app = keel_app_create(&(keel_app_desc){.project = folder, .renderer = "null"});
    require(app);
    keel_world *world = keel_app_world(app);
    keel_node lamp = keel_find(world, (keel_node){0}, "lamp");
    keel_node_set(world, lamp, "position.y", keel_number(4));
    keel_loop_advance(keel_app_loop(app));

    keel_text text = {0};
    keel_state_visit(world, lamp, &(keel_state_visitor){&text, write_value, write_component});
    assert_contains(text.bytes,
                    "!position=[0, 4, 0];rotation=[0, 0, 0];scale=[1, 1, 1];visible=true;");
    assert_contains(text.bytes, "power=3;lit=true;");
    assert_contains(text.bytes, "type=directional;color=#ffffff;intensity=6;");
    keel_text_free(&text);
    keel_app_destroy(app);
}
