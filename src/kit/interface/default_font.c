/* The default font's files, which the build finds. The assembler takes them in far more quickly
 * than the compiler would an array, and no page of them is read until text is shown. */
#include "kit/interface/fonts.h"

#define EMBED(name, path)                                                                   \
    __asm__(".pushsection .rodata\n.balign 16\n" #name ":\n.incbin \"" path "\"\n" #name    \
            "_end:\n.byte 0\n.popsection\n");                                               \
    extern const char name[] __attribute__((visibility("hidden"))), /* NOLINT(*-macro-*) */ \
        name##_end[] __attribute__((visibility("hidden")))

EMBED(keel_plain_font, KEEL_FONT);
EMBED(keel_bold_font, KEEL_BOLD_FONT);
EMBED(keel_font_licence, KEEL_FONT_LICENCE);

keel_bytes keel_default_font(bool bold) {
    const char *start = bold ? keel_bold_font : keel_plain_font;
    return (keel_bytes){start, (uintptr_t)(bold ? keel_bold_font_end : keel_plain_font_end) -
                                   (uintptr_t)start};
}

const char *keel_default_font_licence(void) { return keel_font_licence; }
