/* The picture does not depend on how many threads filled its buffers. */
#include "base/text.h"
#include "threads/crowd.h"

TEST(the_command_gives_the_same_picture_and_dump_on_any_number_of_threads) {
    const char *folder = crowd_project("sqrt"), *out = test_folder();
    test_outcome one = {0};
    for (const char *const *threads = TEST_WORDS("1", "2", "5"); *threads; threads++) {
        const char *picture = test_format("%s/%s.png", out, *threads);
        test_outcome run = test_keel("run", folder, "--headless", "--frames", "3", "--threads",
                                     *threads, "--screenshot", picture, "--dump", "-", "--trace",
                                     test_format("%s/trace.json", out));
        assert_status(run, 0);
        if (!one.out) {
            one = run;
            assert_null(strstr(test_read(out, "trace.json"), "\"job\""));
            continue;
        }
        crowd_assert_shared(out, "trace.json");
        assert_true(keel_same(run.out, one.out));
        assert_string_equal(run.err, one.err);
        assert_status(
            test_finish(test_start(TEST_WORDS("cmp", picture, test_format("%s/1.png", out)), NULL)),
            0);
    }
}
