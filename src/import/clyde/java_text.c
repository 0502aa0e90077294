#include "import/clyde/java_text.h"

/* The UTF-16 surrogate that three bytes stand for, or 0. */
static uint32_t surrogate_at(const uint8_t *at, size_t left) {
    if (left < 3 || at[0] != 0xED || (at[1] & 0xE0) != 0xA0) return 0;
    return 0xD000U | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
}

keel_text keel_java_text_decode(const uint8_t *bytes, size_t size) {
    keel_text text = {0};
    for (size_t i = 0; i < size;) {
        uint32_t high = surrogate_at(bytes + i, size - i);
        if (high) {
            uint32_t low = surrogate_at(bytes + i + 3, size - i - 3);
            bool paired = high < 0xDC00 && low >= 0xDC00;
            keel_text_add_character(&text, paired ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF))
                                                  : 0xFFFD);
            i += paired ? 6 : 3;
        } else if (bytes[i] == 0xC0 && i + 1 < size && bytes[i + 1] == 0x80) {
            keel_text_add_character(&text, 0);
            i += 2;
        } else {
            keel_text_add_bytes(&text, &bytes[i++], 1);
        }
    }
    return text;
}
