#include "wire/rig.h"

#include "reflect/object.h"

typedef struct {
    int power;
} Engine;
KEEL_TYPE(Engine, KEEL_FIELD(power, .initial = 90));

typedef struct {
    int turns;
} Wheel;
KEEL_TYPE(Wheel);

typedef struct {
    int seats;
    const Engine *engine;
    Wheel *front, *back;
    keel_context *context;
} Car;
KEEL_TYPE(Car, KEEL_FIELD(seats), KEEL_INJECT(engine, Engine), KEEL_INJECT(front, Wheel),
          KEEL_INJECT(back, Wheel), KEEL_INJECT(context, keel_context));

typedef struct {
    Engine *spare;
} Garage;
KEEL_TYPE(Garage, KEEL_INJECT(spare, Engine, .named = "spare"));

static void bind_parts(keel_context *context) {
    require(keel_bind_singleton(context, T(Engine)) && keel_bind_factory(context, T(Wheel)));
}

TEST(a_singleton_is_shared_and_a_factory_makes_one_for_each_field) {
    keel_context *root = rig_begin();
    bind_parts(root);
    keel_bind_factory(root, T(Car));
    Car *one = keel_get(root, T(Car)), *two = keel_get(root, T(Car));
    require(one && two && one != two && one->context == root);
    require(one->engine == two->engine && one->engine->power == 90);
    require(one->front && one->back && one->front != one->back && one->front != two->front);
    rig_end();
}

TEST(named_and_unnamed_keys_never_stand_in_for_each_other) {
    keel_context *root = rig_begin();
    keel_bind_singleton(root, T(Garage));
    keel_bind_singleton(root, T(Engine));
    assert_refused(keel_get(root, T(Garage)), "Engine named \"spare\" is not bound");
    char name[] = "spare";
    keel_bind(root, &(keel_bind_desc){.type = T(Engine), .named = name});
    name[0] = '?';
    Garage *garage = keel_get(root, T(Garage));
    require(garage && garage->spare == keel_get_named(root, T(Engine), "spare"));
    require(garage->spare != keel_get(root, T(Engine)));
    assert_refused(keel_get_named(root, T(Engine), "spere"), "did you mean \"spare\"?");
    require(keel_unbind(root, T(Engine), NULL));
    assert_refused(keel_get(root, T(Engine)), "there is only Engine named \"spare\"");
    rig_end();
}

static void post_early(HOOK) { note("early:%d", ((Car *)self)->engine != NULL); }
static void post_first(HOOK) { note("first"); }
static void post_second(HOOK) { note("second"); }
static void post_late(HOOK) { note("late"); }
static void engine_ready(HOOK) { note("engine"); }
static void wheel_ready(HOOK) { note("wheel"); }

static bool build_car(HOOK, void *const *arguments) {
    Car *car = self;
    car->seats = ((Engine *)arguments[0])->power;
    note("construct:%d", car->engine != NULL);
    return true;
}

TEST(arguments_come_first_then_fields_then_post_constructs_by_priority) {
    keel_context *root = rig_begin();
    keel_bind(root, &(keel_bind_desc){.type = T(Engine), .post_construct = {{engine_ready, 0}}});
    keel_bind(root, &(keel_bind_desc){
                        .type = T(Wheel), .factory = true, .post_construct = {{wheel_ready, 0}}});
    keel_bind(root, &(keel_bind_desc){
                        .type = T(Car),
                        .construct = build_car,
                        .arguments = {{.type = T(Engine)}},
                        .post_construct = {
                            {post_late, 5}, {post_first, 0}, {post_early, -1}, {post_second, 0}}});
    require(keel_context_start(root));
    assert_log("");
    Car *car = keel_get(root, T(Car));
    require(car && car->seats == 90 && keel_get(root, T(Car)) == car);
    assert_log("engine construct:0 wheel wheel early:1 first second late");
    rig_end();
}

TEST(a_value_is_itself_injected_once_unless_it_says_not) {
    keel_context *root = rig_begin();
    bind_parts(root);
    Car mine = {.seats = 2}, plain = {0};
    keel_bind(root, &(keel_bind_desc){
                        .type = T(Car), .value = &mine, .post_construct = {{post_first, 0}}});
    keel_bind(root, &(keel_bind_desc){.type = T(Car),
                                      .named = "plain",
                                      .value = &plain,
                                      .not_injected = true,
                                      .post_construct = {{post_second, 0}}});
    require(keel_get(root, T(Car)) == &mine && keel_get(root, T(Car)) == &mine);
    require(keel_get_named(root, T(Car), "plain") == &plain);
    require(mine.engine && mine.seats == 2 && !plain.engine);
    assert_log("first");
    rig_end();
}

typedef struct {
    int (*damage)(void);
} Weapon;
KEEL_TYPE(Weapon);

typedef struct {
    double weight;
    Weapon weapon;
} Sword;
KEEL_TYPE(Sword, KEEL_FIELD(weight), KEEL_BASE(weapon, Weapon));

static int seven(void) { return 7; }

static bool forge(HOOK, void *const *arguments UNUSED) {
    ((Sword *)self)->weapon.damage = seven;
    return true;
}

static void ended(HOOK) { note("ended"); }

TEST(an_interface_is_bound_to_an_implementation_that_embeds_it) {
    keel_context *root = rig_begin();
    keel_bind(root, &(keel_bind_desc){.type = T(Weapon),
                                      .to = T(Sword),
                                      .factory = true,
                                      .construct = forge,
                                      .on_destroy = ended});
    Weapon *weapon = keel_get(root, T(Weapon));
    require(weapon && weapon->damage() == 7 && keel_discard(root, weapon));
    assert_log("ended");
    assert_refused(keel_discard(root, weapon), "keel_discard: the object is not");
    assert_refused(keel_bind(root, &(keel_bind_desc){.type = T(Engine), .to = T(Sword)}),
                   "keel_bind: Sword is not a Engine");
    rig_end();
}

TEST(several_keys_can_share_one_object) {
    keel_context *root = rig_begin();
    keel_bind_singleton(root, T(Sword));
    keel_bind(root, &(keel_bind_desc){.type = T(Weapon), .same_as.type = T(Sword)});
    Sword *sword = keel_get(root, T(Sword));
    require(sword && keel_get(root, T(Weapon)) == &sword->weapon);
    assert_refused(keel_discard(root, sword), "keel_discard");
    rig_end();
}

TEST(a_missing_binding_is_reported_at_start_with_its_chain_and_place) {
    keel_context *root = rig_begin();
    keel_bind(root, &(keel_bind_desc){
                        .type = T(Sword), .construct = forge, .arguments = {{.type = T(Car)}}});
    keel_bind_singleton(root, T(Car));
    int line = __LINE__ - 1;
    keel_bind_factory(root, T(Wheel));
    assert_refused(keel_context_start(root),
                   test_format("inject_test.c:%d:1: error: keel_context_start: Engine is not bound "
                               "(Sword.construct -> Car.engine -> Engine); bind it",
                               line));
    keel_bind_singleton(root, T(Engine));
    require(keel_context_start(root));
    rig_end();
}

typedef struct Egg Egg;
KEEL_DECLARE_TYPE(Egg);

typedef struct {
    Wheel *wheel;
    Egg *egg;
} Hen;
KEEL_TYPE(Hen, KEEL_INJECT(wheel, Wheel), KEEL_INJECT(egg, Egg));

struct Egg {
    Hen *hen;
};
KEEL_TYPE(Egg, KEEL_INJECT(hen, Hen));

TEST(a_cycle_is_reported_even_with_an_ordinary_dependency_on_the_way) {
    for (int factory = 0; factory < 2; factory++) {
        keel_context *root = rig_begin();
        keel_bind_factory(root, T(Wheel));
        keel_bind(root, &(keel_bind_desc){.type = T(Hen), .factory = factory});
        keel_bind(root, &(keel_bind_desc){.type = T(Egg), .factory = factory});
        assert_refused(keel_context_start(root), "Hen needs itself (Hen.egg -> Egg.hen -> Hen)");
        assert_refused(keel_get(root, T(Egg)), "keel_get: Egg needs itself (Egg.hen -> Hen.egg");
        rig_end();
    }
}

static bool refuse(HOOK, void *const *arguments UNUSED) { return false; }

TEST(a_failed_constructor_is_reported_and_no_one_gets_half_a_singleton) {
    keel_context *root = rig_begin();
    keel_bind_singleton(root, T(Engine));
    keel_bind(root, &(keel_bind_desc){.type = T(Wheel), .construct = refuse, .on_destroy = ended});
    keel_bind_singleton(root, T(Car));
    for (int i = 0; i < 2; i++) {
        assert_refused(keel_get(root, T(Car)),
                       "Wheel was not made, since its .construct returned false (Car.front");
    }
    assert_log("");
    keel_unbind(root, T(Wheel), NULL);
    keel_bind_singleton(root, T(Wheel));
    Car *car = keel_get(root, T(Car));
    require(car && car->front && car->back);
    rig_end();
}

TEST(a_duplicate_is_refused_with_both_places_and_harms_nothing) {
    keel_context *root = rig_begin();
    int line = __LINE__ + 1;
    keel_bind_singleton(root, T(Engine));
    require(!keel_bind_factory(root, T(Engine)));
    assert_said(&rig.diag,
                test_format("%d:1: error: keel_bind_factory: Engine is bound", line + 1));
    assert_error(test_format("inject_test.c:%d:1: note: it was first bound here", line));
    void *engine = keel_get(root, T(Engine));
    require(engine && keel_get(root, T(Engine)) == engine);
    rig_end();
}

TEST(unbinding_leaves_what_was_made_and_frees_the_key) {
    keel_context *root = rig_begin();
    keel_bind(root, &(keel_bind_desc){.type = T(Engine), .on_destroy = ended});
    Engine *old = keel_get(root, T(Engine));
    require(keel_unbind(root, T(Engine), NULL) && !keel_unbind(root, T(Engine), NULL));
    require(!keel_unbind(root, T(Engine), "unheard of"));
    keel_bind_singleton(root, T(Engine));
    require(keel_get(root, T(Engine)) != old && old->power == 90);
    assert_log("");
    rig_end();
    assert_log("ended");
}

static void engine_ended(HOOK) { note("engine"); }
static void wheel_ended(HOOK) { note("wheel"); }
static void car_ended(HOOK) { note("car:%d", ((Car *)self)->engine->power); }

TEST(teardown_is_in_reverse_so_each_object_still_has_what_it_needs) {
    keel_context *root = rig_begin();
    keel_bind(root, &(keel_bind_desc){.type = T(Car), .on_destroy = car_ended});
    keel_bind(root, &(keel_bind_desc){.type = T(Sword), .on_destroy = ended});
    keel_bind(root, &(keel_bind_desc){.type = T(Engine), .on_destroy = engine_ended});
    keel_bind(root,
              &(keel_bind_desc){.type = T(Wheel), .factory = true, .on_destroy = wheel_ended});
    require(keel_get(root, T(Car)) && keel_get(root, T(Sword)));
    rig_end();
    assert_log("ended car:90 wheel wheel engine");
}

static void ask_for_sword(HOOK) { assert_refused(keel_get(context, T(Sword)), "Sword has ended"); }

TEST(a_singleton_that_has_ended_is_not_made_again_during_teardown) {
    keel_context *root = rig_begin();
    keel_bind(root, &(keel_bind_desc){.type = T(Engine), .on_destroy = ask_for_sword});
    keel_bind(root, &(keel_bind_desc){.type = T(Sword), .on_destroy = ended});
    require(keel_get(root, T(Engine)) && keel_get(root, T(Sword)));
    rig_end();
    assert_log("ended");
}

TEST(only_the_wiring_sees_an_injected_field) {
    keel_field field;
    require(keel_type_field(T(Car), 0, &field) && !keel_type_field(T(Car), 1, &field));
    Engine engine = {0};
    Car car = {.engine = &engine}, old = {0}, next = {.seats = 4};
    keel_value value;
    require(!keel_object_get(T(Car), &car, "engine.power", &value, NULL));
    keel_object_rebase(T(Car), &car, &old, &next);
    require(car.seats == 4 && car.engine == &engine);
}

TEST(a_binding_that_makes_no_sense_is_refused_by_name) {
    keel_context *root = rig_begin();
    Engine engine;
    assert_refused(keel_bind_singleton(root, NULL), "keel_bind_singleton: the type is NULL");
    assert_refused(keel_bind(root, NULL), "keel_bind: the type is NULL");
    assert_refused(keel_bind_value(root, T(Engine), NULL), "keel_bind_value: the value is NULL");
    assert_refused(keel_bind_singleton(root, T(Pong)), "Pong is opaque");
    assert_refused(keel_bind_value(root, T(keel_context), root), "gives itself");
    assert_refused(
        keel_bind(root, &(keel_bind_desc){.type = T(Engine), .value = &engine, .factory = true}),
        "only one of");
    assert_refused(
        keel_bind(root, &(keel_bind_desc){.type = T(Engine), .value = &engine, .construct = forge}),
        "has no .construct");
    assert_refused(
        keel_bind(root, &(keel_bind_desc){.type = T(Car), .arguments = {{.type = T(Engine)}}}),
        ".arguments need a .construct");
    assert_refused(keel_get(root, NULL), "keel_get: the type is NULL");
    assert_refused(keel_get(root, T(Engine)), "keel_get: Engine is not bound");
    rig_end();
}
