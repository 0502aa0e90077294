/* Changing the C of a running `keel run`. */
#include "game/game.h"

#include <sys/stat.h>

#define SWAPPED "keel: the new code is running"
#define REFUSED "keel: the old code runs on"

/* Each load of the code greets once, with its word and the component's and singleton's state. */
static const char counter[] =
    "#include \"word.h\"\n"
    "typedef struct { int total; } Score;\n"
    "KEEL_TYPE(Score, KEEL_FIELD(total));\n"
    "typedef struct { int loads; float speed; Score *score; } Counter;\n"
    "KEEL_TYPE(Counter, KEEL_FIELD(loads), KEEL_FIELD(speed), KEEL_INJECT(score, Score));\n"
    "static void greet(keel_world *world, keel_node node, void *component) {\n"
    "    static bool greeted;\n"
    "    Counter *c = component;\n"
    "    if (!greeted)\n"
    "        fprintf(stderr, WORD \" %d %d %g\\n\", ++c->loads, c->score->total += 10,\n"
    "                (double)c->speed);\n"
    "    greeted = true;\n"
    "}\n"
    "void keel_game(keel_context *c) {\n"
    "    keel_bind_singleton(c, KEEL_TYPE_OF(Score));\n"
    "    keel_bind_component(c, &(keel_component_desc){KEEL_TYPE_OF(Counter), .tick = greet});\n"
    "}\n";

static void set_word(const char *project, const char *word) {
    test_write(project, "src/word.h", test_format("#define WORD \"%s\"\n", word));
}

static const char *counting_game(void) {
    const char *project = game_with("it: {components: {Counter: {speed: 2}}}", counter);
    set_word(project, "one");
    return project;
}

static test_process start_with(const char *project, const char *const *settings) {
    test_process run =
        game_start(TEST_WORDS(KEEL_COMMAND, "run", project, "--renderer", "null"), settings);
    test_await(&run, "keel: running");
    return run;
}

static test_process start(const char *project) {
    test_process run = start_with(project, NULL);
    test_await(&run, "one 1 10 2\n");
    return run;
}

static const char *stop(test_process run) { return assert_status(test_stop(run, SIGTERM), 0).err; }

static void edit(const char *project, const char *old, const char *new) {
    game_edit(project, "src/game.c", old, new);
}

TEST(state_outlasts_new_code_and_new_fields) {
    const char *project = counting_game();
    test_process run = start(project);
    set_word(project, "two");
    test_await(&run, "two 2 20 2\n");
    edit(project, "int loads; float speed; Score *score; } Counter;\nKEEL_TYPE(Counter,",
         "Score *score; double more, speed; int loads; } Counter;\nKEEL_TYPE(Counter, "
         "KEEL_FIELD(more),");
    test_await(&run, "two 3 30 2\n");
    edit(project, "{ int total; }", "{ char pad[9]; short total; }");
    assert_contains(test_await(&run, "two 4 40 2\n"), "total");
    stop(run);
}

TEST(the_old_code_outlasts_each_kind_of_mistake) {
    static const char *const mistakes[][3] = {
        {"static bool greeted;", "static bool greeted", "error: expected"},
        {"greeted = true;", "void gone(void); gone();", "\"gone\" is used but never defined"},
        {"keel_bind_singleton(c, KEEL_TYPE_OF(Score));", "/* */", "Score is not bound"},
        {"KEEL_FIELD(speed),", "/* */", "no field \"speed\""},
        {"keel_bind_singleton(c, KEEL_TYPE_OF(Score));",
         "keel_bind(c, &(keel_bind_desc){KEEL_TYPE_OF(Score), .construct = refuse});",
         ".construct returned false"}};
    const char *project = counting_game();
    edit(project, "void keel_game",
         "bool refuse(keel_context *c, void *self, void *const *with) { return false; }\n"
         "void keel_game");
    const char *good = test_read(project, "src/game.c");
    test_process run = start(project);
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const char *at = strstr(good, mistakes[i][0]);
        test_write(project, "src/game.c",
                   test_format("%.*s%s%s", (int)(at - good), good, mistakes[i][1],
                               at + strlen(mistakes[i][0])));
        assert_contains(test_await(&run, REFUSED), mistakes[i][2]);
    }
    test_write(project, "src/game.c", good);
    test_await(&run, "keel: the running code is up to date");
    set_word(project, "two");
    test_await(&run, "two 2 20 2\n");
    stop(run);
}

TEST(c_and_yaml_change_together_whichever_is_saved_first) {
    const char *project = counting_game();
    test_process run = start(project);
    edit(project, "#include \"word.h\"", "#include \"word.h\"\n#define speed pace");
    test_await(&run, REFUSED);
    game_edit(project, "config/main.yaml", "speed: 2", "pace: 3");
    test_await(&run, "one 2 20 3\n");

    game_edit(project, "config/main.yaml", "pace: 3", "rate: 4");
    test_await(&run, "keel: the last good state runs on");
    edit(project, "speed pace", "speed rate");
    test_await(&run, "one 3 30 4\n");
    stop(run);
}

/* Starts a game whose compiler does not end while `tools` has a file named "hold". */
static test_process start_with_holds(const char *project, const char *tools) {
    test_write(tools, "cc",
               test_format("#!/bin/sh\n" GAME_COMPILER " \"$@\" || exit\n"
                           "[ -e '%s/hold' ] && echo held >&2\n"
                           "while [ -e '%s/hold' ]; do sleep 0.01; done\n",
                           tools, tools));
    require(!chmod(test_format("%s/cc", tools), 0700));
    return start_with(project, TEST_WORDS(test_format("CC=%s/cc", tools)));
}

TEST(an_exit_does_not_wait_for_the_compiler) {
    const char *project = counting_game(), *tools = test_folder();
    test_process run = start_with_holds(project, tools);
    test_write(tools, "hold", "");
    set_word(project, "two");
    test_await(&run, "held");
    assert_null(strstr(stop(run), "error"));
}

TEST(a_save_during_a_build_is_not_lost) {
    const char *project = counting_game(), *tools = test_folder();
    test_process run = start_with_holds(project, tools);
    test_write(tools, "hold", "");
    set_word(project, "two");
    test_await(&run, "held");
    set_word(project, "three");
    require(!remove(test_format("%s/hold", tools)));
    test_await(&run, "three ");
    stop(run);
}

TEST(a_paused_game_takes_new_code_and_stays_paused) {
    const char *project = game_with(
        "", "static void idle(void *loop, const keel_loop_message *message) {\n"
            "    static int frames;\n"
            "    if (++frames == 3) fprintf(stderr, \"old at %d\\n\",\n"
            "                               (int)keel_loop_get_state(loop)->tick);\n"
            "}\n"
            "static void halt(void *loop, keel_timer timer) { keel_loop_set_paused(loop, true); }\n"
            "static void begin(keel_context *c, void *self, const void *event) {\n"
            "    keel_loop *loop = keel_get(c, KEEL_TYPE_OF(keel_loop));\n"
            "    keel_loop_after(loop, 0.05, halt, loop);\n"
            "    keel_loop_listen(loop, KEEL_STAGE_PAUSE, idle, loop);\n"
            "}\n"
            "void keel_game(keel_context *c) {\n"
            "    keel_listen(c, KEEL_TYPE_OF(keel_started), begin, NULL);\n"
            "}\n");
    test_process run = start_with(project, NULL);
    test_await(&run, "old at 3\n");
    edit(project, "old at", "new at");
    test_await(&run, "new at 3\n");
    stop(run);
}

TEST(a_new_mediator_is_registered_and_an_old_one_only_restored) {
    const char *project = counting_game();
    test_process run = start(project);
    edit(project, "void keel_game(keel_context *c) {\n",
         "typedef struct { int age; } Eye;\nKEEL_TYPE(Eye, KEEL_FIELD(age));\n"
         "#define SAY(f) static void f(keel_context *c, void *self) "
         "{ fprintf(stderr, #f \" %d\\n\", ++((Eye *)self)->age); }\n"
         "SAY(opened) SAY(closed) SAY(released) SAY(restored)\n"
         "void keel_game(keel_context *c) {\n"
         "    keel_bind_mediator(c, &(keel_mediator_desc){KEEL_TYPE_OF(Counter), "
         "KEEL_TYPE_OF(Eye),\n"
         "        .on_register = opened, .on_remove = closed, .on_release = released,\n"
         "        .on_restore = restored});\n");
    assert_contains(test_await(&run, SWAPPED), "opened 1\n");
    set_word(project, "two");
    assert_contains(test_await(&run, SWAPPED), "src/\nrestored 2\nreleased 2\nkeel");
    assert_contains(stop(run), "closed 3\n");
}

TEST(a_listener_to_configs_moves_to_the_new_code) {
    const char *project = counting_game();
    edit(project, "void keel_game(keel_context *c) {\n",
         "static void hear(void *score, const keel_config_update *update) {\n"
         "    fprintf(stderr, WORD \" hears %d\\n\", ((Score *)score)->total);\n"
         "}\n"
         "static void begin(keel_context *c, void *self, const void *event) {\n"
         "    keel_configs_listen(keel_get(c, KEEL_TYPE_OF(keel_configs)), hear,\n"
         "                        keel_get(c, KEEL_TYPE_OF(Score)));\n"
         "}\n"
         "void keel_game(keel_context *c) {\n"
         "    keel_listen(c, KEEL_TYPE_OF(keel_started), begin, NULL);\n");
    test_process run = start(project);
    set_word(project, "two");
    test_await(&run, "two 2 20 2\n");
    game_edit(project, "config/main.yaml", "speed: 2", "speed: 3");
    test_await(&run, "two hears 20\n");
    stop(run);
}

TEST(a_project_can_gain_its_first_c) {
    const char *project = test_folder();
    test_write(project, "config/main.yaml", "scene: {Main: {children: {it: {}}}}");
    test_process run = start_with(project, NULL);
    set_word(project, "one");
    test_write(project, "src/game.c", test_format("#include <keel/keel.h>\n%s", counter));
    game_edit(project, "config/main.yaml", "it: {}", "it: {components: {Counter: {speed: 2}}}");
    test_await(&run, "one 1 10 2\n");
    stop(run);
}

/* The number of different modules that a process has mapped. */
static size_t count_modules(const test_process *run) {
    FILE *maps = fopen(test_format("/proc/%d/maps", (int)run->id), "r");
    require(maps);
    size_t count = 0;
    for (char line[1024]; fgets(line, sizeof line, maps);)
        count += strstr(line, "/.keel/code/") && strstr(line, " r-xp ");
    fclose(maps);
    return count;
}

/* That nothing leaks is for the sanitizers to say, when the run ends. */
TEST(reload_after_reload_keeps_one_module_and_a_cache_of_bounded_size) {
    const char *project = counting_game(), *cache = test_format("%s/.keel/code", project);
    test_process run = start(project);
    for (int i = 0; i < 100; i++) test_write(cache, test_format("%d.o", i), "");
    for (int i = 2; i < 10; i++) {
        set_word(project, i % 2 ? "one" : "two");
        test_await(&run, test_format(" %d %d0 2\n", i, i));
    }
    assert_int_equal(count_modules(&run), 1);
    assert_in_range(test_count_entries(cache), 1, 48);
    stop(run);
}
