#include "support/test.h"

#include "base/map.h"

enum { KEYS = 300 };

TEST(a_map_agrees_with_a_plain_array_through_puts_and_removals) {
    keel_map map = {0};
    void *model[KEYS] = {0};
    size_t count = 0;
    uint64_t seed = 1;
    for (int step = 0; step < 50000; step++) {
        size_t key = test_below(&seed, KEYS), other = test_below(&seed, KEYS);
        count -= model[key] != NULL;
        if (test_below(&seed, 2)) {
            keel_map_entry *entry = keel_map_put(&map, &key, sizeof key);
            assert_ptr_equal(entry->value, model[key]);
            model[key] = entry->value = &model[other];
            count++;
        } else {
            assert_ptr_equal(keel_map_remove(&map, &key, sizeof key), model[key]);
            model[key] = NULL;
        }
        assert_int_equal(map.count, count);
        assert_ptr_equal(keel_map_get(&map, &other, sizeof other), model[other]);
    }
    keel_map_free(&map);
}

TEST(entries_keep_their_order_and_keys_their_address_as_the_map_grows) {
    keel_map map = {0};
    const char *first = keel_map_put_text(&map, "0")->key;
    for (int i = 1; i < KEYS; i++) keel_map_put_text(&map, test_format("%d", i));
    for (int i = 0; i < KEYS; i++) assert_string_equal(map.entries[i].key, test_format("%d", i));
    assert_ptr_equal(map.entries[0].key, first);
    keel_map_free(&map);
}

TEST(keys_that_differ_only_in_length_are_different) {
    static const char zeros[KEYS];
    keel_map map = {0};
    assert_null(keel_map_get(&map, zeros, 0));
    for (size_t size = 0; size < KEYS; size++) keel_map_put(&map, zeros, size);
    assert_int_equal(map.count, KEYS);
    keel_map_free(&map);
}
