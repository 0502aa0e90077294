// Passes the keys and the pointer on to a game that has no window.

import { call, coalesce } from '../lib/api.js';

const MOST_EVENTS = 256;
const MOUSE_BUTTONS = ['mouse_left', 'mouse_middle', 'mouse_right', 'mouse_back', 'mouse_forward'];

/** @type {Record<string, string>} */
const RENAMED = {
  Backquote: 'grave', Equal: 'equals', Quote: 'apostrophe', BracketLeft: 'left_bracket', BracketRight: 'right_bracket',
  ShiftLeft: 'left_shift', ShiftRight: 'right_shift', ControlLeft: 'left_ctrl', ControlRight: 'right_ctrl',
  AltLeft: 'left_alt', AltRight: 'right_alt', PageUp: 'page_up', PageDown: 'page_down', IntlBackslash: 'iso_backslash',
  NumpadAdd: 'keypad_plus', NumpadSubtract: 'keypad_minus', NumpadDecimal: 'keypad_period',
};
const ALIKE = /^(?:Key|Digit|Arrow)(\w+)$|^(Space|Enter|Escape|Tab|Backspace|Insert|Delete|Home|End|Minus|Backslash|Semicolon|Comma|Period|Slash)$/;

/** @type {Record<string, string>} */
const GESTURES = {
  ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right', Tab: 'next', Enter: 'accept',
  Home: 'home', End: 'end', Backspace: 'backspace', Delete: 'delete',
};

/**
 * The name that keel.yaml has for a key. The function keys stay the editor's.
 * @param {string} code
 * @returns {string | undefined}
 */
function buttonOf(code) {
  const keypad = /^Numpad(\d|Multiply|Divide|Enter)$/.exec(code);
  const alike = ALIKE.exec(code);
  return RENAMED[code] ?? (keypad ? `keypad_${keypad[1]}` : (alike?.[1] ?? alike?.[2]))?.toLowerCase();
}

export class Player {
  /** @type {Set<string>} */
  #held = new Set();
  /** @type {object[]} */
  #events = [];
  /** @type {number[] | undefined} */
  #at;
  #send = coalesce(() => call('view/play', { events: this.#events.splice(0).slice(-MOST_EVENTS), at: this.#at }));

  /** @param {object} event */
  #add(event) {
    this.#events.push(event);
    void this.#send();
  }

  /**
   * @param {string | undefined} button
   * @param {boolean} down
   */
  #hold(button, down) {
    if (!button || this.#held.has(button) === down) return;
    this.#held[down ? 'add' : 'delete'](button);
    this.#add({ [down ? 'down' : 'up']: button });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const button = buttonOf(event.code);
    const down = event.type === 'keydown';
    if (!button || (down && (event.ctrlKey || event.metaKey) && !button.endsWith('ctrl'))) return;
    event.preventDefault();
    this.#hold(button, down);
    if (!down || (event.repeat && (button === 'space' || button === 'enter'))) return;
    const gesture = button === 'tab' && event.shiftKey ? 'previous' : GESTURES[event.key];
    if (gesture) this.#add({ gesture });
    if ([...event.key].length === 1) this.#add({ text: event.key });
  }

  /**
   * @param {PointerEvent} event
   * @param {number[]} at In parts of the picture.
   */
  point(event, at) {
    this.#at = at;
    const bits = [1, 4, 2, 8, 16];
    MOUSE_BUTTONS.forEach((button, i) => this.#hold(button, (event.buttons & bits[i]) !== 0));
    void this.#send();
  }

  /** @param {WheelEvent} event */
  roll(event) {
    for (const down of event.deltaY ? [true, false] : []) this.#hold(event.deltaY < 0 ? 'wheel_up' : 'wheel_down', down);
  }

  /** A key that comes up elsewhere is never heard of. */
  letGo() {
    for (const button of [...this.#held]) this.#hold(button, false);
  }
}
