#include "editor/yard.h"

const char yard_main_text[] = "scene:\n"
                              "  Main:\n"
                              "    local:\n"
                              "      material:\n"
                              "        Glow: {use: Wood, shading: unlit}\n"
                              "    children:\n"
                              "      crate: Props/Crate\n"
                              "      lamp: {model: {shape: sphere, material: Glow}}\n"
                              "      flag: {model: models/flag.yaml}\n"
                              "actor:\n"
                              "  Props/Crate:\n"
                              "    doc: Holds things.\n"
                              "    model: {shape: box, material: 'Wood'}  # Rough.\n";

const char yard_looks_text[] = "material:\n"
                               "  Wood:\n"
                               "    # Oak.\n"
                               "    color: \"#aa7744\"   # Warm.\n"
                               "\n"
                               "  Stone: {roughness: 1}\n";

const char *yard_project(void) {
    const char *folder = play_project("name: Yard\n", yard_main_text);
    test_write(folder, LOOKS, yard_looks_text);
    test_write(folder, "models/flag.yaml", "kind: model\nshape: plane\n");
    test_write(folder, "models/spare.yaml",
               "kind: model\nshape: cone\nmaterial: Tip\nlocal: {material: {Tip: Stone}}\n");
    return folder;
}

const char *yard_with_image(const char *folder) {
    keel_image image = {.width = 1, .height = 1, .pixels = (uint8_t[4]){0}};
    require(keel_image_save(&image, test_format("%s/hand.png", folder), NULL));
    return folder;
}

const char *yard_listed(desk *at, const char *key) {
    json_t *items = desk_at(desk_call(at, "project/list", "{}"), key), *item;
    const char *text = "\n";
    size_t i;
    json_array_foreach(items, i, item) {
        const char *kind = desk_text(item, "kind"), *owner = desk_text(item, "owner.name");
        text = test_format("%s%s%s%s%s%s\n", text, kind, *kind ? " " : "", desk_text(item, "name"),
                           *owner ? " in " : "", owner);
    }
    return text;
}

const char *yard_uses_of(desk *at, const char *subject) {
    json_t *uses = desk_at(desk_call(at, "project/uses", "{'subject': %s}", subject), "uses"), *use;
    const char *text = "";
    size_t i;
    json_array_foreach(uses, i, use) {
        text =
            test_format("%s%s:%s ", text, desk_text(use, "subject.name"), desk_text(use, "path"));
    }
    return text;
}
