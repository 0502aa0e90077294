/** A press that moves no further than this, in pixels, is a click. */
const SLOP = 3;

/**
 * Follows the pointer from a press until it is released, or Escape is pressed.
 * @param {HTMLElement} element
 * @param {PointerEvent} press
 * @param {object} handlers
 * @param {(event: PointerEvent) => void} handlers.move
 * @param {(how: 'click' | 'drop' | 'cancel') => void} handlers.end
 */
export function drag(element, press, { move, end }) {
  const listening = new AbortController();
  const { signal } = listening;
  let moved = false;

  /** @param {'click' | 'drop' | 'cancel'} how */
  function finish(how) {
    listening.abort();
    end(how);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP;
    if (moved) move(event);
  }

  /** @param {KeyboardEvent} event */
  function escape(event) {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    finish('cancel');
  }

  element.setPointerCapture(press.pointerId);
  window.addEventListener('pointermove', follow, { signal });
  window.addEventListener('pointerup', () => finish(moved ? 'drop' : 'click'), { signal });
  window.addEventListener('pointercancel', () => finish('cancel'), { signal });
  window.addEventListener('keydown', escape, { signal, capture: true });
}
