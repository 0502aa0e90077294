#include "clyde/fixture.h"
#include "support/saving.h"

static const char *imported(test_saving saving) {
    const char *source = test_folder(), *project = test_folder();
    test_save(source, "config/manager.properties",
              "# é\nglobal.classes = a.QueueConfig, \\\n  a.TextureConfig\n", saving);
    write_export(source, "config/queue.xml", "[]", XML_FORM);
    write_export(source, "config/texture.xml", "[]", XML_FORM);
    write_export(source, "héros 港/model.XML", static_model, XML_FORM);
    write_png(source, "héros 港/art/skin.png");
    test_save_again(source, "héros 港/model.XML", saving);
    test_outcome outcome = assert_status(test_keel("import", source, "-o", project), 0);
    json_t *json = converted(test_format("%s/héros 港/model.XML", source));
    char *text = json_dumps(json, 0);
    const char *all =
        test_format("%s%s%s", outcome.err, text, assert_status(test_keel("check", project), 0).err);
    free(text);
    json_decref(json);
    return all;
}

TEST(exports_and_properties_read_the_same_however_they_were_saved) {
    const char *want = imported(TEST_PLAIN);
    assert_contains(want, "art/skin.png");
    for (test_saving saving = TEST_MARKED; saving < TEST_SAVINGS; saving++)
        assert_string_equal(imported(saving), want);
}
