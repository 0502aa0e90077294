/* `system: config.xml` in keel.yaml. */
#include "app/app.h"
#include "support/command.h"

#include <keel/import.h>

#define RATE(text) "<Property Name=\"System.SimFrameRate\">" text "</Property>"

static const char *project_with(const char *settings, const char *xml) {
    const char *folder = test_folder();
    test_write(folder, "keel.yaml", test_format("system: config.xml\n%s", settings));
    test_write(folder, "config/main.yaml", "scene: {Main: {}}");
    test_write(folder, "config.xml", xml);
    return folder;
}

static keel_app *start(const char *folder, keel_diag *diag) {
    keel_app *app = keel_app_create(&(keel_app_desc){.project = folder,
                                                     .renderer = "null",
                                                     .diag = diag,
                                                     .read_system = keel_import_read_system});
    assert_silent(diag);
    require(app);
    return app;
}

TEST(the_loop_and_the_window_are_taken_and_keel_yaml_wins) {
    keel_diag diag = {0};
    keel_app *app =
        start(project_with("window: {height: 99}",
                           "<?xml version='1.0' encoding='iso-8859-1'?>\r\n<Application>\r\n"
                           "<Window Name='=Caf\xe9' Width='800' Height='600' MultiSample='128'/>"
                           "<Properties><!--" RATE("1") "-->" RATE(" 30 ") RATE("5") //
                           "<Property Name='System.MaxTimeBetweenDraws'/>"
                           "<Property Name='System.OSGThreadingModel'>SingleThreaded</Property>"
                           "<Property Name='System.UseFixedTimeStep'>0</Property>"
                           "</Properties></Application>"),
              &diag);
    const keel_settings *settings = app->project->settings;
    assert_string_equal(settings->name, "=Café");
    assert_int_equal(settings->window.width, 800);
    assert_int_equal(settings->window.height, 99);
    assert_int_equal(settings->window.samples, 32);
    assert_near(settings->system.sim_frame_rate, 30, 0);
    assert_near(settings->system.max_time_between_draws, 0.1, 0);
    assert_false(settings->system.use_fixed_time_step);
    keel_app_destroy(app);
}

TEST(a_bare_list_reloads_and_a_broken_one_keeps_the_last_rate) {
    keel_diag diag = {0};
    const char *folder = project_with("", "\xef\xbb\xbf<Properties>" RATE("20") "</Properties>");
    keel_app *app = start(folder, &diag);
    assert_int_equal(app->project->settings->window.width, 1280);
    test_write(folder, "config.xml", "<Properties>" RATE("50") "</Properties>");
    assert_true(keel_app_reload(app, TEST_WORDS("config.xml"), 1));
    test_write(folder, "config.xml", "<Properties>" RATE("10"));
    assert_false(keel_app_reload(app, TEST_WORDS("config.xml"), 1));
    assert_near(keel_loop_get_state(app->loop)->settings.sim_frame_rate, 50, 0);
    keel_app_destroy(app);
    keel_diag_clear(&diag);
}

TEST(a_mistake_is_reported_at_its_place_in_the_xml) {
    static const char *const cases[][2] = {
        {"<Properties>\n" RATE("fast") "</Properties>", "config.xml:2:38: error: System.SimFrameR"},
        {"<Properties>\n" RATE("0") "</Properties>", "config.xml:2:38: error: "},
        {"<Application>\n <Window Width='0'/></Application>", "config.xml:2:2: error: "},
        {"<Properties>\n</Property>", "config.xml:2:3: error: this is not valid XML: mismatched"},
        {"<html/>", "config.xml:1:1: error: Delta3D's settings are in <Application>"},
        {"", "the file is empty"}};
    for (size_t i = 0; i < KEEL_COUNT(cases); i++)
        assert_contains(assert_status(test_keel("check", project_with("", cases[i][0])), 1).err,
                        cases[i][1]);
}

TEST(a_doubtful_property_is_a_warning) {
    const char *folder =
        project_with("", "<Properties><Property Name='System.SimFramerate'>30</Property>"
                         "<Property Name='System.UseFixedTimeStep'>yes</Property></Properties>");
    const char *said = assert_status(test_keel("check", folder), 0).err;
    assert_contains(said, "did you mean \"System.SimFrameRate\"?");
    assert_contains(said, "\"yes\" is read as false");
}

TEST(a_missing_file_or_reader_is_reported_in_keel_yaml) {
    const char *folder = project_with("", "<Properties/>");
    keel_diag diag = {0};
    assert_null(
        keel_app_create(&(keel_app_desc){.project = folder, .renderer = "null", .diag = &diag}));
    assert_said(&diag, "keel.yaml:1:9: error: this program cannot read XML settings");
    keel_diag_clear(&diag);
    test_write(folder, "keel.yaml", "system: confg.xml");
    assert_contains(assert_status(test_keel("check", folder), 1).err,
                    "keel.yaml:1:9: error: there is no file \"confg.xml\"; did you mean");
}
