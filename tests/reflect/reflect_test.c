#include "support/test.h"

#include "base/text.h"

#include <keel/reflect.h>

typedef enum { CALM, ROUGH } Sea;
KEEL_ENUM(Sea, "calm", "rough");

typedef struct {
    double mass;
} Body;
KEEL_TYPE(Body, KEEL_FIELD(mass, .initial = 2.5, .min = 0));

typedef struct Boat {
    Body body;
    unsigned char crew;
    const char *name;
    keel_vec3 size;
    keel_color paint;
    Sea sea;
    Body cargo;
    const struct Boat *tug;
    KEEL_LIST_OF(float) sails;
    KEEL_MAP_OF(Body) crates;
} Boat;
KEEL_TYPE(Boat, KEEL_BASE(body, Body), KEEL_FIELD(crew), KEEL_FIELD(name, .initial_text = "Dawn"),
          KEEL_FIELD(size, .initial = 1, .fills = true),
          KEEL_FIELD(paint, .initial_text = "#ff0000"), KEEL_FIELD_AS(sea, Sea, .initial = ROUGH),
          KEEL_FIELD_AS(cargo, Body), KEEL_REF(tug, Boat), KEEL_LIST(sails),
          KEEL_MAP_AS(crates, Body));

static Boat new_boat(void) {
    Boat boat;
    keel_type_init(KEEL_TYPE_OF(Boat), &boat);
    return boat;
}

static double number_at(const Boat *boat, const char *path) {
    keel_value value = {0};
    require(keel_object_get(KEEL_TYPE_OF(Boat), boat, path, &value, NULL));
    return value.number;
}

TEST(defaults_reach_bases_and_nested_structs) {
    Boat boat = new_boat();
    require(boat.body.mass == 2.5 && boat.cargo.mass == 2.5 && boat.size.z == 1);
    require(boat.paint.r == 1 && boat.paint.g == 0 && boat.paint.a == 1 && boat.sea == ROUGH);
    assert_string_equal(boat.name, "Dawn");
}

TEST(a_base_lends_its_fields_to_its_owner) {
    keel_field field;
    require(keel_type_field(KEEL_TYPE_OF(Boat), 0, &field));
    assert_string_equal(field.name, "mass");
    require(keel_type_field(KEEL_TYPE_OF(Boat), 9, &field));
    require(field.offset == offsetof(Boat, crates) && field.container == KEEL_CONTAINER_MAP);
    require(!keel_type_field(KEEL_TYPE_OF(Boat), 10, &field));
}

TEST(paths_go_through_items_keys_references_and_components) {
    Boat tug = new_boat(), boat = new_boat();
    tug.size.y = 7;
    boat.tug = &tug;
    boat.sails.items = (float[]){3, 4};
    boat.sails.count = 2;
    boat.crates.items = (Body[]){{9}};
    boat.crates.keys = (const char *[]){"a.b"};
    boat.crates.count = 1;
    require(number_at(&boat, "tug.size.y") == 7 && number_at(&boat, "sails[1]") == 4);
    require(number_at(&boat, "crates[\"a.b\"].mass") == 9 && number_at(&boat, "paint[0]") == 1);
}

TEST(writes_are_converted_to_the_fields_type) {
    Boat boat = new_boat();
    require(keel_object_set(KEEL_TYPE_OF(Boat), &boat, "size", keel_number(3), NULL));
    require(keel_object_set(KEEL_TYPE_OF(Boat), &boat, "paint.g", keel_number(0.5), NULL));
    require(keel_object_set(KEEL_TYPE_OF(Boat), &boat, "sea", keel_string("CALM"), NULL));
    require(boat.size.y == 3 && boat.paint.g == 0.5F && boat.paint.r == 1 && boat.sea == CALM);
}

TEST(a_refused_write_says_why_and_changes_nothing) {
    const struct {
        const char *path, *said;
        keel_value value;
    } cases[] = {
        {"mas", "Boat has no field \"mas\"; did you mean \"mass\"?", keel_number(1)},
        {"mass", "must be at least 0, not -1", keel_number(-1)},
        {"mass", "cannot be NaN or infinite", keel_number(NAN)},
        {"crew", "must be at most 255, not 256", keel_number(256)},
        {"crew", "must be a whole number, not 1.5", keel_number(1.5)},
        {"name", "takes a string, not a number", keel_number(1)},
        {"sea", "is calm or rough, not \"rogh\"; did you mean \"rough\"?", keel_string("rogh")},
        {"size.w", "names no component of a vec3", keel_number(1)},
        {"sails[0]", "names no item of \"sails\"", keel_number(1)},
        {"tug.mass", "goes through \"tug\", which is not set", keel_number(1)},
        {"cargo", "is not a single value", keel_number(1)},
        {"size..x", "is not a path", keel_number(1)},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Boat boat = new_boat();
        keel_diag diag = {0};
        require(!keel_object_set(KEEL_TYPE_OF(Boat), &boat, cases[i].path, cases[i].value, &diag));
        assert_said(&diag, cases[i].said);
        require(boat.body.mass == 2.5 && boat.crew == 0 && boat.sea == ROUGH);
        keel_diag_clear(&diag);
    }
}

/* With a copy of the rest for each key, this would need over 200 GB. */
TEST(a_path_of_many_quoted_keys_takes_memory_in_step_with_its_length) {
    keel_text path = {0};
    for (int i = 0; i < 300000; i++) keel_text_add(&path, "[\"a\"]");
    Boat boat = new_boat();
    keel_diag diag = {0};
    require(!keel_object_set(KEEL_TYPE_OF(Boat), &boat, path.bytes, keel_number(1), &diag));
    assert_said(&diag, "Boat has no field \"a\"");
    keel_diag_clear(&diag);
    keel_text_free(&path);
}
