/* What is large, and within the limits, works. */
#include "capped.h"

#define DUMP "run --renderer null --dump - --ticks "

static const char *dump(const char *config, int ticks) {
    return assert_status(capped(project_of(config), test_format(DUMP "%d", ticks)), 0).out;
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0, size = strlen(part);
    for (; *text; text++) count += *text == *part && strncmp(text, part, size) == 0;
    return count;
}

TEST(configs_may_derive_and_nest_nearly_to_the_limit) {
    const char *derived = repeated(" A@: {use: A#}\n", 250),
               *nested = repeated(" B@: {children: {c: B#}}\n", 250);
    const char *said = dump(test_format("scene: {Main: {children: {b: B250}}}\nactor:\n"
                                        " A0: {symbols: {deep: true}}\n B0: A250\n%s%s",
                                        derived, nested),
                            1);
    assert_contains(said, test_format("\"b%s\"", repeated("/c", 250)));
    assert_int_equal(count_of(said, "\"deep\""), 1);
}

TEST(an_expression_may_nest_and_run_on_nearly_to_the_limit) {
    const char *text =
        test_format("%s1%s%s", repeated("(", 60), repeated(")", 60), repeated(" + tick", 450));
    assert_contains(
        dump(test_format("scene: {Main: {children: {a: {symbols: {n: = %s}}}}}", text), 2),
        "\"n\": 901");
}

TEST(thousands_of_symbols_in_one_scope_find_each_other) {
    assert_contains(
        dump(test_format("scene:\n Main:\n  children:\n   a:\n    symbols:\n     s0: = tick\n%s",
                         repeated("     s@: = s# + 1\n", 3000)),
             2),
        "\"s3000\": 3002");
}

TEST(thousands_of_inherited_children_can_be_overridden_and_removed) {
    const char *said =
        dump(test_format("scene: {Main: {children: {b: B}}}\nactor:\n A:\n  children:\n%s"
                         " B:\n  use: A\n  children:\n%s",
                         repeated("   kept#: {symbols: {old: 1}}\n   gone#: {}\n", 1000),
                         repeated("   gone#: null\n   kept#: {symbols: {new: 1}}\n", 1000)),
             1);
    assert_int_equal(count_of(said, "\"old\""), 1000);
    assert_int_equal(count_of(said, "\"new\""), 1000);
    assert_int_equal(count_of(said, "gone"), 0);
}

TEST(each_of_many_uses_of_a_large_config_is_found) {
    const char *config = test_format("actor:\n A:\n  children:\n   c:\n    symbols:\n%s%s",
                                     repeated("     s#: 1\n", 1000), repeated(" B#: A\n", 1500));
    assert_int_equal(
        count_of(assert_status(capped(project_of(config), "refs . actor A"), 0).out, "\n"), 1500);
}

TEST(an_actor_may_pick_itself_until_it_is_deep_enough) {
    const char *said =
        dump("scene: {Main: {symbols: {depth: 0}, children: {a: A}}}\nactor:\n B: {}\n A:\n"
             "  children:\n   a:\n    repeat: 2\n    symbols: {depth: = depth + 1}\n"
             "    use: = if(depth < 10, 'A', 'B')\n",
             1);
    assert_int_equal(count_of(said, "\"depth\": 10"), 1024);
}

TEST(each_of_a_crowd_restarts_its_own_handler) {
    const char *said = dump("scene:\n Main:\n  children:\n   c:\n    repeat: 500\n"
                            "    symbols: {begun: 0, ended: 0}\n    on:\n     every 0.01:\n"
                            "      again: restart\n      do: [set: {begun: = begun + 1}, wait: "
                            "0.04, set: {ended: 1}]\n",
                            8);
    assert_int_equal(count_of(said, "\"begun\": 8"), 500);
    assert_int_equal(count_of(said, "\"ended\": 0"), 500);
}

TEST(text_that_doubles_each_tick_stops_growing) {
    const char *said = dump(
        "scene: {Main: {children: {a: {symbols: {s: Q}, on: {every 0.01: {set: {s: = s + s}}}}}}}",
        60);
    assert_int_equal(count_of(said, "Q"), 16384);
}

TEST(all_of_many_mistakes_are_quoted_and_the_first_get_a_likely_fix) {
    const char *config = repeated(" A#: {symbols: {symbol#: 1}, scale: = symbel#}\r\n", 500);
    const char *said =
        assert_status(capped(project_of(test_format("actor:\n%s", config)), "check"), 1).err;
    assert_int_equal(count_of(said, "error: "), 500);
    assert_int_equal(count_of(said, "did you mean"), 100);
    assert_contains(said, "\"symbel499\"\n   A499: {");
}
