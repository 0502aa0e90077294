/* Every button and analog control that keel.yaml can name. */
#ifndef KEEL_PLATFORM_CONTROLS_H
#define KEEL_PLATFORM_CONTROLS_H

#include <keel/reflect.h>

/* clang-format off */

/* Each list calls _(word, code). Here the code is an SDL scancode. A key is named for what a
 * US keyboard has in its place. */
#define KEEL_KEYS(_)                                                                               \
    _(a, A) _(b, B) _(c, C) _(d, D) _(e, E) _(f, F) _(g, G) _(h, H) _(i, I) _(j, J) _(k, K)        \
    _(l, L) _(m, M) _(n, N) _(o, O) _(p, P) _(q, Q) _(r, R) _(s, S) _(t, T) _(u, U) _(v, V)        \
    _(w, W) _(x, X) _(y, Y) _(z, Z)                                                                \
    _(0, 0) _(1, 1) _(2, 2) _(3, 3) _(4, 4) _(5, 5) _(6, 6) _(7, 7) _(8, 8) _(9, 9)                \
    _(left, LEFT) _(right, RIGHT) _(up, UP) _(down, DOWN)                                          \
    _(space, SPACE) _(enter, RETURN) _(escape, ESCAPE) _(tab, TAB) _(backspace, BACKSPACE)         \
    _(left_shift, LSHIFT) _(right_shift, RSHIFT) _(left_ctrl, LCTRL) _(right_ctrl, RCTRL)          \
    _(left_alt, LALT) _(right_alt, RALT) _(left_super, LGUI) _(right_super, RGUI)                  \
    _(insert, INSERT) _(delete, DELETE) _(home, HOME) _(end, END) _(page_up, PAGEUP)               \
    _(page_down, PAGEDOWN) _(caps_lock, CAPSLOCK) _(num_lock, NUMLOCKCLEAR)                        \
    _(scroll_lock, SCROLLLOCK) _(print_screen, PRINTSCREEN) _(pause, PAUSE) _(menu, APPLICATION)   \
    _(grave, GRAVE) _(minus, MINUS) _(equals, EQUALS) _(left_bracket, LEFTBRACKET)                 \
    _(right_bracket, RIGHTBRACKET) _(backslash, BACKSLASH) _(semicolon, SEMICOLON)                 \
    _(apostrophe, APOSTROPHE) _(comma, COMMA) _(period, PERIOD) _(slash, SLASH)                    \
    _(iso_backslash, NONUSBACKSLASH)                                                               \
    _(f1, F1) _(f2, F2) _(f3, F3) _(f4, F4) _(f5, F5) _(f6, F6) _(f7, F7) _(f8, F8) _(f9, F9)      \
    _(f10, F10) _(f11, F11) _(f12, F12)                                                            \
    _(keypad_0, KP_0) _(keypad_1, KP_1) _(keypad_2, KP_2) _(keypad_3, KP_3) _(keypad_4, KP_4)      \
    _(keypad_5, KP_5) _(keypad_6, KP_6) _(keypad_7, KP_7) _(keypad_8, KP_8) _(keypad_9, KP_9)      \
    _(keypad_plus, KP_PLUS) _(keypad_minus, KP_MINUS) _(keypad_multiply, KP_MULTIPLY)              \
    _(keypad_divide, KP_DIVIDE) _(keypad_period, KP_PERIOD) _(keypad_enter, KP_ENTER)

/* The code is an SDL mouse button. */
#define KEEL_MOUSE_BUTTONS(_)                                                                      \
    _(mouse_left, LEFT) _(mouse_middle, MIDDLE) _(mouse_right, RIGHT) _(mouse_back, X1)            \
    _(mouse_forward, X2)

/* The code is an SDL controller button. Each is named for what an Xbox pad has in its place. */
#define KEEL_PAD_BUTTONS(_)                                                                        \
    _(pad_a, A) _(pad_b, B) _(pad_x, X) _(pad_y, Y) _(pad_back, BACK) _(pad_guide, GUIDE)          \
    _(pad_start, START) _(pad_left_stick, LEFTSTICK) _(pad_right_stick, RIGHTSTICK)                \
    _(pad_left_shoulder, LEFTSHOULDER) _(pad_right_shoulder, RIGHTSHOULDER) _(pad_up, DPAD_UP)     \
    _(pad_down, DPAD_DOWN) _(pad_left, DPAD_LEFT) _(pad_right, DPAD_RIGHT)

/* The pad's come last. */
#define KEEL_BUTTONS(_)                                                                            \
    KEEL_KEYS(_) KEEL_MOUSE_BUTTONS(_) _(wheel_up, ) _(wheel_down, )                               \
    KEEL_PAD_BUTTONS(_) _(pad_left_trigger, ) _(pad_right_trigger, )

/* The pad's come first, in SDL's order; then the pointer's place; then amounts of movement. */
#define KEEL_ANALOGS(_)                                                                            \
    _(pad_left_x, ) _(pad_left_y, ) _(pad_right_x, ) _(pad_right_y, ) _(pad_left_trigger, )        \
    _(pad_right_trigger, ) _(pointer_x, ) _(pointer_y, )                                           \
    _(mouse_x, ) _(mouse_y, ) _(wheel_x, ) _(wheel_y, )

#define KEEL_BUTTON_(word, code) KEEL_BUTTON_##word,
#define KEEL_ANALOG_(word, code) KEEL_ANALOG_##word,

typedef enum keel_button { KEEL_BUTTONS(KEEL_BUTTON_) KEEL_BUTTON_COUNT } keel_button;
typedef enum keel_analog { KEEL_ANALOGS(KEEL_ANALOG_) KEEL_ANALOG_COUNT } keel_analog;

/* clang-format on */

KEEL_DECLARE_TYPE(keel_button);
KEEL_DECLARE_TYPE(keel_analog);

static inline bool keel_button_is_on_pad(keel_button button) { return button >= KEEL_BUTTON_pad_a; }

static inline bool keel_analog_is_on_pad(keel_analog analog) {
    return analog <= KEEL_ANALOG_pad_right_trigger;
}

/* Whether it is a distance moved, and not a position from -1 to 1. */
static inline bool keel_analog_is_movement(keel_analog analog) {
    return analog >= KEEL_ANALOG_mouse_x;
}

#endif
