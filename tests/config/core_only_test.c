/* examples/core-only, as a running process. */
#include "support/command.h"

TEST(the_example_follows_its_file_and_outlives_a_broken_edit) {
    const char *folder = test_folder(), *path = "config/weapons.yaml";
    test_write(folder, path, test_read(KEEL_CHECKOUT "/examples/core-only", path));
    test_process armoury = test_start(TEST_WORDS(ARMOURY, folder), NULL);
    test_await(&armoury, "FireSword: 18 fire damage within 1.2 m");
    test_await(&armoury, "Staff: 4 ice damage within 9 m");
    test_await(&armoury, "Sword at level 20: 48 plain damage");

    test_write(folder, "config/more.yaml", "weapon:\n  Dagger: {use: Sword, raech: 0.5}\n");
    test_await(&armoury, "config/more.yaml:2:24: error: a weapon has no field \"raech\"");
    test_write(folder, "config/more.yaml", "weapon:\n  Dagger: {use: Sword, reach: 0.5}\n");
    test_await(&armoury, "Dagger: 10 plain damage within 0.5 m");
    test_write(folder, path, "weapon: {Sword: {damage: 3}}\n");
    test_await(&armoury, "Dagger: 3 plain damage within 0.5 m");
    assert_contains(assert_status(test_stop(armoury, SIGINT), 0).err, "Staff is gone");
}
