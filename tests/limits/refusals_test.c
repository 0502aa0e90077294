/* What is too large is refused in one message, and in little memory. */
#include "capped.h"

#include <sys/stat.h>

#define MAIN "scene: {Main: {}}\n"
#define RUN "run --renderer null --ticks 1"
#define HERE "config/a.yaml:"

static const off_t MIB = 1 << 20;

static test_outcome check(const char *config) { return capped(project_of(config), "check"); }

TEST(a_huge_config_or_settings_file_is_refused_unread) {
    static const char *const paths[] = {"config/a.yaml", "keel.yaml"};
    for (size_t i = 0; i < 2; i++) {
        const char *folder = project_of(MAIN);
        write_sparse(folder, paths[i], "", 1020 * MIB);
        assert_refused(capped(folder, "check"), paths[i], "the limit is 64 MiB");
    }
}

TEST(a_huge_file_that_is_no_save_or_recording_is_refused_by_its_start) {
    const char *folder = project_of(MAIN);
    write_sparse(folder, "huge", "", 2048 * MIB);
    assert_refused(capped(folder, RUN " --load huge"), "huge: ", "not a");
    assert_refused(capped(folder, RUN " --replay huge"), "huge: ", "not a");
}

TEST(a_pipe_is_not_waited_for) {
    const char *folder = project_of(MAIN);
    require(mkfifo(test_format("%s/a.glb", folder), 0600) == 0);
    assert_refused(capped(folder, "info a.glb"), "a.glb: ", "is a pipe");
}

TEST(deep_yaml_and_deep_expressions_are_refused) {
    assert_refused(check(repeated("[", 100000)), HERE, "more than 256 deep");
    assert_refused(check(test_format("actor: {A: {scale: = %s1}}", repeated("(", 5000))), HERE,
                   "64 deep");
}

TEST(aliases_that_double_are_refused) {
    assert_refused(
        check(test_format("a: &a0 {x: 1}\n%s", repeated("a@: &a@ {<<: [*a#, *a#]}\n", 40))), HERE,
        "more than 1000000 values");
}

TEST(an_alias_of_long_text_counts_for_its_length) {
    assert_refused(check(test_format("actor:\n A:\n  symbols:\n   a: &a %s\n%s",
                                     repeated("x", 200000), repeated("   b#: *a\n", 10000))),
                   HERE, "more than 1000000 values");
}

TEST(aliases_are_counted_over_all_of_a_projects_files) {
    const char *folder = project_of(MAIN);
    const char *doubling = repeated("   a@: &a@ {children: {a: *a#, b: *a#}}\n", 15);
    for (int i = 0; i < 40; i++) {
        test_write(folder, test_format("config/b%d.yaml", i),
                   test_format("actor:\n B%d:\n  children:\n   a0: &a0 {}\n%s", i, doubling));
    }
    assert_refused(capped(folder, "check"), "config/b", "more than 4000000 values");
}

TEST(configs_that_double_with_different_arguments_are_refused) {
    const char *level = " A@: {params: {p: 0}, children: {a: {use: A#, with: {p: = p * 2}}, "
                        "b: {use: A#, with: {p: = p * 2 + 1}}}}\n";
    assert_refused(check(test_format("actor:\n A0: {params: {p: 0}}\n%s", repeated(level, 40))),
                   HERE, "expand to too many values");
}

TEST(long_text_that_many_fields_repeat_is_refused) {
    assert_refused(check(test_format("actor:\n A:\n  symbols: {s: %s}\n%s", repeated("x", 1000000),
                                     repeated(" B#: {use: A, scale: 2}\n", 2000))),
                   HERE, "expand to too many values");
}

TEST(too_many_nodes_are_refused_before_they_are_made) {
    const char *const levels[] = {" A@: {children: {a: A#, b: A#}}\n",
                                  " A@: {children: {a: {repeat: 2, use: A#}}}\n"};
    for (size_t i = 0; i < 2; i++) {
        const char *folder = project_of(test_format(
            "scene: {Main: {children: {a: A40}}}\nactor:\n A0: {}\n%s", repeated(levels[i], 40)));
        assert_refused(capped(folder, "check"), HERE, "more than 4000000 nodes");
        assert_refused(capped(folder, RUN), HERE, "more than 4000000 nodes");
    }
}

TEST(an_actor_that_keeps_picking_itself_twice_is_refused) {
    assert_refused(check("scene: {Main: {symbols: {next: A}, children: {a: A}}}\n"
                         "actor: {A: {children: {a: = next, b: = next}}}\n"),
                   HERE, "more than 100000 times");
}

TEST(handlers_that_double_an_event_are_stopped_with_one_message) {
    const char *folder =
        project_of("event: {e: {}}\n"
                   "scene: {Main: {on: {start: {send: e}, e: [send: e, send: e]}}}\n");
    assert_refused(capped(folder, RUN), HERE, "with no time passing");
}

#define BYTES(name, text) \
    { name, text, sizeof(text) - 1 }

TEST(an_image_of_too_many_pixels_is_refused_by_its_header) {
    static const struct {
        const char *name, *bytes;
        size_t size;
    } images[] = {
        BYTES("a.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x3e\x80\0\0\x3a\x98"),
        BYTES("a.gif", "GIF89a\1\0\1\0\0\0\0!\xfe\1,\0,\0\0\0\0\x80\x3e\x98\x3a"),
        BYTES("a.webp", "RIFF\0\0\0\0WEBPVP8X\0\0\0\0\0\0\0\0\x7f\x3e\0\x97\x3a\0"),
        BYTES("b.webp", "RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2f\x7f\xfe\xa5\x0e"),
        BYTES("c.webp", "RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9d\1\x2a\x80\x3e\x98\x3a"),
        BYTES("a.tif",
              "II*\0\x08\0\0\0\2\0\0\1\3\0\1\0\0\0\x80\x3e\0\0\1\1\4\0\1\0\0\0\x98\x3a\0\0"),
    };
    for (size_t i = 0; i < sizeof images / sizeof *images; i++) {
        const char *folder = project_of(test_format("texture: {T: %s}\n", images[i].name));
        test_write_bytes(folder, images[i].name, images[i].bytes, images[i].size);
        assert_refused(capped(folder, "check"), HERE, "is 16000 by 15000 pixels; the limit is");
    }
}

static void put_number(FILE *file, uint32_t number, int size) {
    for (int i = 0; i < size; i++) fputc((int)(number >> 8 * i & 0xff), file);
}

/* All of its entries lead to the same bytes. */
TEST(a_zip_that_unpacks_to_far_more_than_its_size_is_refused) {
    enum { PACKED = 1 << 20, ENTRIES = 5, ENTRY_SIZE = 47, DEFLATED = 8 };
    const char *folder = test_folder();
    write_sparse(folder, "a.zip", "PK\3\4", PACKED);
    FILE *zip = fopen(test_format("%s/a.zip", folder), "ab");
    require(zip);
    for (int i = 0; i < ENTRIES; i++) {
        const uint32_t words[] = {0x02014b50, 0, DEFLATED << 16, 0, 0, PACKED, 1000 * PACKED, 1,
                                  0,          0};
        for (size_t k = 0; k < sizeof words / sizeof *words; k++) put_number(zip, words[k], 4);
        put_number(zip, 0, 2);
        put_number(zip, 0, 4);
        fputc('a' + i, zip);
    }
    const uint32_t end[] = {0x06054b50, 0, ENTRIES << 16 | ENTRIES, ENTRIES * ENTRY_SIZE, PACKED};
    for (size_t k = 0; k < sizeof end / sizeof *end; k++) put_number(zip, end[k], 4);
    put_number(zip, 0, 2);
    require(fclose(zip) == 0);
    assert_refused(capped(folder, "check a.zip"), "a.zip", "2 GiB more than 100 times its size");
}

TEST(a_message_does_not_repeat_the_whole_of_a_huge_value) {
    assert_refused(check(test_format("actor: {A: {model: %s}}", repeated("é", 100000))), HERE,
                   "é ... é");
}
