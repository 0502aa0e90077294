/* Every button and analog control that keel.yaml can name. */
#ifndef KEEL_PLATFORM_CONTROLS_H
#define KEEL_PLATFORM_CONTROLS_H

#include <keel/reflect.h>

/* clang-format off */

/* X(word, SDL's scancode). A key is named for what a US keyboard has in its place. */
#define KEEL_KEYS(X)                                                                               \
    X(a, A) X(b, B) X(c, C) X(d, D) X(e, E) X(f, F) X(g, G) X(h, H) X(i, I) X(j, J) X(k, K)        \
    X(l, L) X(m, M) X(n, N) X(o, O) X(p, P) X(q, Q) X(r, R) X(s, S) X(t, T) X(u, U) X(v, V)        \
    X(w, W) X(x, X) X(y, Y) X(z, Z)                                                                \
    X(0, 0) X(1, 1) X(2, 2) X(3, 3) X(4, 4) X(5, 5) X(6, 6) X(7, 7) X(8, 8) X(9, 9)                \
    X(left, LEFT) X(right, RIGHT) X(up, UP) X(down, DOWN)                                          \
    X(space, SPACE) X(enter, RETURN) X(escape, ESCAPE) X(tab, TAB) X(backspace, BACKSPACE)         \
    X(left_shift, LSHIFT) X(right_shift, RSHIFT) X(left_ctrl, LCTRL) X(right_ctrl, RCTRL)          \
    X(left_alt, LALT) X(right_alt, RALT) X(left_super, LGUI) X(right_super, RGUI)                  \
    X(insert, INSERT) X(delete, DELETE) X(home, HOME) X(end, END) X(page_up, PAGEUP)               \
    X(page_down, PAGEDOWN) X(caps_lock, CAPSLOCK) X(num_lock, NUMLOCKCLEAR)                        \
    X(scroll_lock, SCROLLLOCK) X(print_screen, PRINTSCREEN) X(pause, PAUSE) X(menu, APPLICATION)   \
    X(grave, GRAVE) X(minus, MINUS) X(equals, EQUALS) X(left_bracket, LEFTBRACKET)                 \
    X(right_bracket, RIGHTBRACKET) X(backslash, BACKSLASH) X(semicolon, SEMICOLON)                 \
    X(apostrophe, APOSTROPHE) X(comma, COMMA) X(period, PERIOD) X(slash, SLASH)                    \
    X(iso_backslash, NONUSBACKSLASH)                                                               \
    X(f1, F1) X(f2, F2) X(f3, F3) X(f4, F4) X(f5, F5) X(f6, F6) X(f7, F7) X(f8, F8) X(f9, F9)      \
    X(f10, F10) X(f11, F11) X(f12, F12)                                                            \
    X(keypad_0, KP_0) X(keypad_1, KP_1) X(keypad_2, KP_2) X(keypad_3, KP_3) X(keypad_4, KP_4)      \
    X(keypad_5, KP_5) X(keypad_6, KP_6) X(keypad_7, KP_7) X(keypad_8, KP_8) X(keypad_9, KP_9)      \
    X(keypad_plus, KP_PLUS) X(keypad_minus, KP_MINUS) X(keypad_multiply, KP_MULTIPLY)              \
    X(keypad_divide, KP_DIVIDE) X(keypad_period, KP_PERIOD) X(keypad_enter, KP_ENTER)

/* X(word, SDL's mouse button) */
#define KEEL_MOUSE_BUTTONS(X)                                                                      \
    X(mouse_left, LEFT) X(mouse_middle, MIDDLE) X(mouse_right, RIGHT) X(mouse_back, X1)            \
    X(mouse_forward, X2)

/* X(word, SDL's controller button). A button is named for what an Xbox pad has in its place. */
#define KEEL_PAD_BUTTONS(X)                                                                        \
    X(pad_a, A) X(pad_b, B) X(pad_x, X) X(pad_y, Y) X(pad_back, BACK) X(pad_guide, GUIDE)          \
    X(pad_start, START) X(pad_left_stick, LEFTSTICK) X(pad_right_stick, RIGHTSTICK)                \
    X(pad_left_shoulder, LEFTSHOULDER) X(pad_right_shoulder, RIGHTSHOULDER) X(pad_up, DPAD_UP)     \
    X(pad_down, DPAD_DOWN) X(pad_left, DPAD_LEFT) X(pad_right, DPAD_RIGHT)

/* The pad's come last. */
#define KEEL_BUTTONS(X)                                                                            \
    KEEL_KEYS(X) KEEL_MOUSE_BUTTONS(X) X(wheel_up, ) X(wheel_down, )                               \
    KEEL_PAD_BUTTONS(X) X(pad_left_trigger, ) X(pad_right_trigger, )

/* The pad's come first, in SDL's order; then the pointer's place; then amounts of movement. */
#define KEEL_ANALOGS(X)                                                                            \
    X(pad_left_x, ) X(pad_left_y, ) X(pad_right_x, ) X(pad_right_y, ) X(pad_left_trigger, )        \
    X(pad_right_trigger, ) X(pointer_x, ) X(pointer_y, )                                           \
    X(mouse_x, ) X(mouse_y, ) X(wheel_x, ) X(wheel_y, )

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
