#include "world.h"

TEST(arithmetic_follows_the_documented_precedence) {
    assert_gives("7 / 2", "3.5");
    assert_gives("(-7) % 3", "2");
    assert_gives("7 % -3", "-2");
    assert_gives("1e18 % 7", "1");
    assert_gives("0 + -2 ^ 2", "-4");
    assert_gives("2 ^ 3 ^ 2", "512");
    assert_gives("2 ^ -1", "0.5");
    assert_gives("1e3 + 2 - -3", "1005");
    assert_gives("8 - 4 - 2", "2");
    assert_gives("if(1 < 2 && !false, 4, 5)", "4");
    assert_gives("true || false && false", "true");
    assert_gives("1 >= 2 == 3 <= 2", "true");
    assert_gives("größe * row:index", "8");
}

TEST(a_name_before_an_operator_is_not_lost) {
    assert_gives("f*2", "18");
    assert_gives("2*f+1", "19");
    assert_gives("f>8", "true");
    assert_gives("2- -3", "5");
}

TEST(functions_give_their_values) {
    assert_gives("mix(2, 4, 0.25)", "2.5");
    assert_gives("vec4(round(-2.5), floor(-0.5), ceil(0.2), fract(-0.25))", "[-3, -1, 1, 0.75]");
    assert_gives("vec4(min(3, f, 1), max(3, f), clamp(f, 0, 5), sign(-f))", "[1, 9, 5, -1]");
    assert_gives("vec4(sin(pi / 2), cos(0), cos(pi), sin(0))", "[1, 1, -1, 0]");
    assert_gives("vec4(tan(0), asin(1) / pi, acos(-1) / pi, atan2(1, 0) / pi)", "[0, 0.5, 1, 0.5]");
    assert_gives("vec4(sqrt(f), pow(f, 2), exp(0), log(1))", "[3, 81, 1, 0]");
    assert_gives("vec3(degrees(pi), radians(360) / tau, abs(-f))", "[180, 1, 9]");
    assert_gives("vec3(smoothstep(0, 4, 1), smoothstep(0, 4, f), smoothstep(1, 1, 1))",
                 "[0.15625, 1, 1]");
    assert_gives("vec3(length(vec3(2, 3, 6)), distance(vec2(1, 1), vec2(4, 5)), dot(v, v))",
                 "[7, 5, 14]");
    assert_gives("cross(vec3(1, 0, 0), v)", "[0, -3, 2]");
    assert_gives("vec4(normalize(vec2(3, 4)), normalize(vec2(0)))", "[0.6, 0.8, 0, 0]");
    assert_gives("vec3(1, 2, 3) * f + 1", "[10, 19, 28]");
    assert_gives("vec4(triangle(0), triangle(pi / 2), triangle(-pi / 2), saw(pi / 2))",
                 "[0, 1, -1, -0.5]");
    assert_gives("vec3(square(0), square(pi), square(-1))", "[1, -1, -1]");
    assert_gives("round(vec2(ramp(3.2), ramp(-4)) * 1e6)", "[-981408, 726760]");
    assert_gives("vec2(noise(f), noise(-3, f))", "[0, 0]");
}

TEST(numbers_leave_a_colours_alpha_alone) {
    assert_gives("tint * 0.5", "[0.5, 0.25, 0, 0.5]");
    assert_gives("1 - tint", "[0, 0.5, 1, 0.5]");
    assert_gives("tint * tint", "[1, 0.25, 0, 0.25]");
    assert_gives("mix(tint, '#ffffff', 0.5)", "[1, 0.75, 0.5, 0.75]");
    assert_gives("rgba(tint, 0.25).a", "0.25");
    assert_gives("hsv(2 / 3, 1, 1)", "#0000ff");
    assert_gives("rgb(1, 0, 0) == '#FF0000'", "true");
}

TEST(strings_join_compare_and_show_values) {
    assert_gives("'hp ' + str(12)", "hp 12");
    assert_gives("str(1e15) + str(on) + str(v / 2)", "1000000000000000true[0.5, 1, 1.5]");
    assert_gives("if(who != \"Ann\", 'no', 'it\\'s ' + who)", "it's Ann");
    assert_gives("'is ' + if(on, '#FF0000', '#00ff00')", "is #FF0000");
}

TEST(a_fallback_stands_in_for_a_missing_name) {
    assert_gives("gust ?? 3", "3");
    assert_gives("f ?? 3", "9");
    assert_gives("gust.x ?? -1 * 2", "-2");
    assert_gives("gust ?? lull ?? f", "9");
    assert_gives("f ?? lull ?? 1", "9");
    assert_gives("(gust + f) ?? 1", "1");
}

TEST(text_that_does_not_parse_is_an_error_at_its_column) {
    assert_refused("1 2", "1:3: error: expected an operator");
    assert_refused("größe +", "1:8: error: the expression ends");
    assert_refused("on ? 1 : 2", "if(condition, a, b)");
    assert_refused("f = 1", "compare with ==");
    assert_refused("on and on", "write &&");
    assert_refused("true|false", "write ||");
    assert_refused("2 ** 3", "written with ^");
    assert_refused("2f", "a product needs *");
    assert_refused("sin(f", "1:4: error: this \"(\" has no closing");
    assert_refused("'abc", "no closing '");
    assert_refused("“a”", "straight quotes");
    assert_refused("tint.red", "did you mean \"r\"?");
}

TEST(wrong_names_and_types_are_explained) {
    assert_refused("größe * tnit", "1:9: error: unknown name \"tnit\"; did you mean \"tint\"?");
    assert_refused("f ?? gust", "unknown name \"gust\"");
    assert_refused("one + other", "unknown name \"other\"");
    assert_refused("smothstep(0, 1, f)", "did you mean \"smoothstep\"?");
    assert_refused("sin(1, 2)", "takes 1 argument, not 2");
    assert_refused("v.w", "a vec3 has no component \"w\"");
    assert_refused("v + vec2(1)", "cannot combine a vec3 with a vec2");
    assert_refused("'hp ' + 1", "str(...)");
    assert_refused("1 < f < 3", "a < b && b < c");
    assert_refused("if(f, 1, 2)", "needs a bool");
    assert_refused("vec3(1, 2)", "needs 3 components, not 2");
}

TEST(an_unknown_name_takes_whichever_type_fits) {
    assert_contains(checked("any * 2"), "nothing");
    assert_contains(checked("any.x + 1"), "a number");
    assert_contains(checked("any + 'x'"), "a string");
    assert_contains(checked("vec3(any, 1)"), "a vec3");
    assert_contains(checked("if(any, any, v)"), "a vec3");
    assert_contains(checked("any * who"), "not a string");
}

static const char *repeated(const char *piece, int times) {
    keel_text text = {0};
    for (int i = 0; i < times; i++) keel_text_format(&text, "%s", piece);
    const char *kept = test_format("%s", keel_text_get(&text));
    keel_text_free(&text);
    return kept;
}

TEST(sizes_are_limited) {
    assert_refused(repeated("(", 5000), "nest 64 deep");
    assert_refused(repeated("-", 5000), "nest 64 deep");
    assert_refused(repeated("1+", 5000), "1000 terms");
    assert_refused(repeated(" ", 20000), "16384 bytes");
    assert_gives(test_format("%s1", repeated("1+", 499)), "500");
    const char *names = "1";
    for (int i = 0; i <= KEEL_MOST_READS; i++) names = test_format("%s + n%d", names, i);
    assert_refused(names, "64 names");
    const char *cut =
        outcome(test_format("'%s'%s", repeated("€", 4900), repeated("+str(1/3)", 93)));
    assert_int_equal(strlen(cut), 16374);
    cut = outcome(test_format("'%s'%s+'€€€€'", repeated("€", 4900), repeated("+str(1/3)", 93)));
    assert_int_equal(strlen(cut), 16383);
}

TEST(a_result_is_converted_to_what_is_wanted) {
    keel_compile_desc scale = {.want = KEEL_VEC3, .fills = true, .what = "scale"};
    assert_string_equal(outcome_as("f", scale), "[9, 9, 9]");
    assert_contains(outcome_as("who", scale), "\"scale\" needs a vec3");
    assert_string_equal(outcome_as("v", (keel_compile_desc){.want = KEEL_COLOR}), "[1, 2, 3, 1]");
    assert_string_equal(outcome_as("'#FF0000'", (keel_compile_desc){.want = KEEL_STRING}),
                        "#FF0000");
}

TEST(a_composition_reads_as_an_expression_with_its_value) {
    keel_expr *part = keel_expr_parse("f + 1", NULL);
    keel_expr *wholes[] = {keel_expr_constant(keel_vector(0, 1, 2), (keel_location){0}),
                           keel_expr_parse("v * f", NULL)};
    const char *texts[] = {"vec3(0, f + 1, 2)", "vec3((v * f).x, f + 1, (v * f).z)"};
    for (size_t i = 0; i < KEEL_COUNT(wholes); i++) {
        keel_expr *both = keel_expr_compose(KEEL_VEC3, wholes[i], false,
                                            (const keel_expr *[4]){NULL, part}, (keel_location){0});
        keel_release(wholes[i]);
        assert_string_equal(keel_expr_text(both), texts[i]);
        assert_string_equal(outcome_of(both, (keel_compile_desc){0}), outcome(texts[i]));
        keel_release(both);
    }
    keel_release(part);
}

static uint64_t hash_of(const char *text) {
    keel_expr *expr = keel_expr_parse(text, NULL);
    uint64_t hash = keel_expr_hash(expr);
    keel_release(expr);
    return hash;
}

TEST(a_hash_follows_meaning_and_not_spelling) {
    require(hash_of("a+b*2") == hash_of(" a + (b * 2.0)"));
    require(hash_of("a+b*2") != hash_of("(a+b)*2"));
    require(hash_of("a-b") != hash_of("b-a"));
}

static keel_value stretch(void *user, const keel_value *arguments) {
    ++*(int *)user;
    return keel_vector(arguments[0].v[0], arguments[0].v[2], (double)strlen(arguments[1].text));
}

TEST(c_adds_functions_under_free_names) {
    int calls = 0;
    keel_diag diag = {0};
    keel_functions *functions = keel_functions_create();
    keel_function_desc desc = {.name = "stretch",
                               .result = KEEL_VEC3,
                               .arguments = {KEEL_VEC3, KEEL_STRING},
                               .call = stretch,
                               .user = &calls};
    require(keel_functions_add(functions, &desc, &diag));
    keel_compile_desc with = {.functions = functions};
    assert_string_equal(outcome_as("stretch(v * 2, who) + stretch(v * 2, who)", with),
                        "[4, 12, 6]");
    assert_int_equal(calls, 1);
    assert_contains(outcome_as("stretch(f, who)", with), "needs a vec3, not a number");
    assert_contains(outcome_as("strech(v, who)", with), "did you mean \"stretch\"?");
    require(!keel_functions_add(functions, &desc, &diag));
    assert_said(&diag, "added already");
    desc.name = "sin";
    require(!keel_functions_add(functions, &desc, &diag));
    assert_said(&diag, "built in");
    keel_diag_clear(&diag);
    keel_release(functions);
}

TEST(a_node_is_a_type_of_its_own) {
    assert_contains(checked("any.target.position.x"), "a number");
    assert_refused("node(who)", "1:1: error: \"node\" takes a path in quotes");
    assert_refused("node(../door)", "takes a path in quotes");
    assert_refused("node('/a' + who)", "a path is one string");
    assert_refused("node('')", "this path is empty");
    assert_refused("node('/a'", "1:5: error: this \"(\" has no closing");
    assert_refused("self.position", "self can be read only by the expressions of a project's");
    assert_refused("who.position", "\"who\" is a string, not a node");
    assert_refused("row.index", "a scope's symbol is written scope:name");
    assert_refused("(v * 2).position", "only a name that holds a node has members");
    assert_gives("gust.position ?? 3", "3");
}

TEST(a_node_can_be_compared_and_chosen_but_not_computed_with) {
    assert_contains(checked("if(on, self, node('/a'))"), "a node");
    assert_contains(checked("self == node('/a')"), "a bool");
    assert_contains(checked("self ?? node('/a')"), "a node");
    assert_contains(checked("self ?? 0"), "the fallback for a node is a node, not a number");
    assert_contains(checked("self + 1"), "such as .world_position");
    assert_contains(checked("distance(self, v)"), "not a node");
    assert_contains(checked("str(self)"), "not a node");
}
