/* Reflected objects through a snapshot's bytes and back, with the same types or changed ones. */
#include "support/test.h"

#include "snapshot/encoding.h"
#include "snapshot/object.h"

typedef enum { CALM, ANGRY } Mood;
KEEL_ENUM(Mood, "calm", "angry");

typedef struct {
    int damage;
} Weapon;
KEEL_TYPE(Weapon, KEEL_FIELD(damage));

typedef struct {
    const Weapon *weapon;
} Guard;
KEEL_TYPE(Guard, KEEL_REF(weapon, Weapon));

typedef struct {
    float radius;
} Ball;
KEEL_TYPE(Ball, KEEL_FIELD(radius));

typedef struct Link Link;
struct Link {
    int id;
    const Link *next;
};
KEEL_TYPE(Link, KEEL_FIELD(id), KEEL_REF(next, Link));

typedef struct {
    Ball base;
    int64_t least;
    uint64_t most;
    double odd;
    Mood mood;
    const char *text, *none;
    keel_scope node;
    keel_value any;
    keel_variant shape;
    KEEL_LIST_OF(Ball) balls;
    KEEL_MAP_OF(const char *) names;
    const Link *ring;
    KEEL_LIST_OF(const Weapon *) weapons;
} All;
KEEL_TYPE(All, KEEL_BASE(base, Ball), KEEL_FIELD(least), KEEL_FIELD(most), KEEL_FIELD(odd),
          KEEL_FIELD_AS(mood, Mood), KEEL_FIELD(text), KEEL_FIELD(none), KEEL_FIELD(node),
          KEEL_FIELD(any), KEEL_FIELD(shape, .family = "shape"), KEEL_LIST_AS(balls, Ball),
          KEEL_MAP(names), KEEL_REF(ring, Link), KEEL_REF_LIST(weapons, Weapon));

static keel_configs *open_configs(const char *text) {
    const char *folder = test_folder();
    test_write(folder, "config/all.yaml", text);
    keel_archive *archive = keel_folder_archive_create(folder);
    keel_vfs *vfs = keel_vfs_create(archive);
    keel_configs *configs = keel_configs_create(&(keel_configs_desc){.vfs = vfs});
    keel_release(archive);
    keel_release(vfs);
    keel_configs_add_kind(configs,
                          &(keel_kind_desc){.name = "weapon", .type = KEEL_TYPE_OF(Weapon)}, NULL);
    keel_configs_add_kind(configs, &(keel_kind_desc){.name = "guard", .type = KEEL_TYPE_OF(Guard)},
                          NULL);
    keel_configs_add_variant(configs, "shape", KEEL_TYPE_OF(Ball), NULL);
    require(keel_configs_load(configs, NULL));
    return configs;
}

static keel_text encode(keel_configs *configs, const keel_type *type, const void *object) {
    keel_snapshot *snapshot = keel_snapshot_create();
    keel_saver saver = {.configs = configs};
    keel_put_object(&saver, &snapshot->root, "it", type, object, NULL);
    keel_text bytes = {0};
    keel_snapshot_encode(snapshot, &bytes);
    keel_saver_free(&saver);
    keel_snapshot_destroy(snapshot);
    return bytes;
}

/* Frees the bytes. */
static void decode(const keel_loader *loader, keel_text bytes, const keel_type *type,
                   void *object) {
    keel_snapshot *snapshot = keel_snapshot_decode(bytes.bytes, bytes.size, "it", NULL);
    require(snapshot);
    keel_type_init(type, object);
    keel_get_object(loader, keel_get_member(&snapshot->root, "it"), type, object);
    keel_snapshot_destroy(snapshot);
    keel_text_free(&bytes);
}

TEST(every_form_comes_back_with_its_bits) {
    keel_configs *configs = open_configs("");
    Link second = {.id = 2}, first = {1, &second};
    second.next = &first;
    All all = {{0.1F},
               INT64_MIN,
               UINT64_MAX,
               NAN,
               ANGRY,
               "hi",
               NULL,
               {7, 9},
               keel_string("any"),
               {KEEL_TYPE_OF(Ball), &(Ball){2}},
               {(Ball[]){{-0.0F}, {4}}, 2},
               {(const char *[]){"b"}, 1, (const char *[]){"a"}},
               .ring = &first};
    keel_keep keep = {0};
    keel_diag diag = {0};
    All back;
    decode(&(keel_loader){configs, &diag, .keep = &keep}, encode(configs, KEEL_TYPE_OF(All), &all),
           KEEL_TYPE_OF(All), &back);
    assert_silent(&diag);
    assert_true(back.base.radius == 0.1F && back.least == INT64_MIN && back.most == UINT64_MAX);
    assert_true(isnan(back.odd) && back.mood == ANGRY && !back.none && back.node.generation == 9);
    assert_string_equal(test_format("%s %s %s %s", back.text, back.any.text, back.names.keys[0],
                                    back.names.items[0]),
                        "hi any a b");
    assert_true(((const Ball *)back.shape.data)->radius == 2);
    assert_true(back.balls.count == 2 && signbit(back.balls.items[0].radius));
    assert_true(back.ring != &first && back.ring->next->id == 2 &&
                back.ring->next->next == back.ring);
    keel_keep_free(&keep);
    keel_configs_destroy(configs);
}

TEST(a_config_is_found_again_by_name_arguments_or_place) {
    keel_configs *configs = open_configs(
        "weapon: {Axe: {damage: 1, params: {Power: {paths: [damage]}}}, Gone: {damage: 9}}\n"
        "guard: {Bob: {weapon: {use: Axe, damage: 3}}}");
    const keel_config *held[] = {keel_configs_get(configs, "weapon", "Axe", NULL, 0, NULL),
                                 keel_configs_get(configs, "weapon", "Axe",
                                                  &(keel_argument){"Power", keel_number(2)}, 1,
                                                  NULL),
                                 keel_configs_get(configs, "weapon", "Gone", NULL, 0, NULL),
                                 keel_configs_get(configs, "guard", "Bob", NULL, 0, NULL)};
    const Weapon *weapons[4] = {
        [3] = ((const Guard *)keel_config_data(held[3], KEEL_TYPE_OF(Guard)))->weapon};
    for (int i = 0; i < 3; i++) weapons[i] = keel_config_data(held[i], KEEL_TYPE_OF(Weapon));
    keel_text bytes = encode(configs, KEEL_TYPE_OF(All), &(All){.weapons = {weapons, 4}});
    for (int i = 0; i < 4; i++) keel_release(held[i]);
    keel_configs_destroy(configs);

    configs = open_configs("weapon: {Axe: {damage: 10, params: {Power: {paths: [damage]}}}}\n"
                           "guard: {Bob: {weapon: {use: Axe, damage: 30}}}");
    keel_keep keep = {0};
    keel_diag diag = {0};
    All back;
    decode(&(keel_loader){configs, &diag, .keep = &keep}, bytes, KEEL_TYPE_OF(All), &back);
    const Weapon **found = back.weapons.items;
    assert_true(found[0]->damage == 10 && found[1]->damage == 2 && !found[2] &&
                found[3]->damage == 30);
    assert_said(&diag, "the weapon \"Gone\" is gone");
    keel_diag_clear(&diag);
    keel_keep_free(&keep);
    keel_configs_destroy(configs);
}

typedef enum { SLEEPY, CALM_NOW } NewMood;
KEEL_ENUM(NewMood, "sleepy", "calm");

typedef struct {
    int8_t least;
    uint16_t most;
    NewMood mood;
    keel_vec3 radius;
    int balls;
} Changed;
KEEL_TYPE(Changed, KEEL_FIELD(least), KEEL_FIELD(most), KEEL_FIELD_AS(mood, NewMood),
          KEEL_FIELD(radius), KEEL_FIELD(balls, .initial = 4));

TEST(a_changed_type_is_converted_or_reset_with_a_warning) {
    keel_keep keep = {0};
    keel_diag diag = {0};
    Changed back;
    decode(&(keel_loader){.diag = &diag, .keep = &keep},
           encode(NULL, KEEL_TYPE_OF(All), &(All){{2}, -300, .most = 70000}), KEEL_TYPE_OF(Changed),
           &back);
    assert_true(back.least == -128 && back.most == 65535 && back.mood == CALM_NOW);
    assert_true(back.radius.z == 2 && back.balls == 4);
    assert_said(&diag, "Changed.least has changed its type, so its value is converted");
    assert_said(&diag, "Changed.balls has changed its type, so it is reset");
    keel_diag_clear(&diag);
    keel_keep_free(&keep);
}

TEST(the_first_difference_is_named) {
    keel_snapshot *sides[2];
    for (int i = 0; i < 2; i++) {
        sides[i] = keel_snapshot_create();
        keel_put_object(&(keel_saver){0}, &sides[i]->root, "it", KEEL_TYPE_OF(All),
                        &(All){.balls = {(Ball[]){{1}, {(float)i}}, 2}}, NULL);
    }
    keel_difference at;
    assert_false(keel_datum_same(&sides[0]->root, &sides[1]->root, &at));
    assert_string_equal(test_format("%s %s %s", at.path.bytes, at.left.bytes, at.right.bytes),
                        "it.balls[1].radius 0 1");
    keel_difference_free(&at);
    keel_snapshot_destroy(sides[0]);
    keel_snapshot_destroy(sides[1]);
}
