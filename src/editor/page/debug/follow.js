// Keeps a panel in step with the running game.

import { coalesce } from '../lib/api.js';
import { connection, state } from '../lib/store.js';
import { panelShown } from '../shell/layout.js';
import { emptyState } from '../ui/controls.js';

/**
 * Runs `load` again and again, but only while the panel is in sight.
 * @param {import('../shell/layout.js').PanelName} panel
 * @param {number} restMs Between the end of one run and the next.
 * @param {() => Promise<unknown>} load
 * @returns {() => Promise<void>} Runs it now.
 */
export function follow(panel, restMs, load) {
  const shown = panelShown(panel);
  let timer = 0;
  const run = coalesce(async () => {
    clearTimeout(timer);
    if (!shown.value) return;
    try {
      if (state.value['clock'] && connection.value === 'open') await load();
    } finally {
      timer = window.setTimeout(run, restMs);
    }
  });
  shown.subscribe(run);
  return run;
}

/**
 * Fills a panel with `parts`, or while there is no game with a word on why.
 * @param {HTMLElement} element
 * @param {...HTMLElement} parts
 */
export function showWhileRunning(element, ...parts) {
  const stopped = emptyState('pause', 'The game is not running', 'It starts once its problems are mended.');
  /** @type {boolean | undefined} */
  let running;
  state.subscribe(({ clock }) => {
    if (running === Boolean(clock)) return;
    running = Boolean(clock);
    element.replaceChildren(...(running ? parts : [stopped]));
  });
}

/**
 * Leaves equal text alone, so that what the user has selected in it stays selected.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString('en');
}
