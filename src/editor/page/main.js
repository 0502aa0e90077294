import { poll, Refusal, showError } from './lib/api.js';
import { fill } from './lib/dom.js';
import { connection, theme } from './lib/store.js';
import { createConnectionNotice } from './shell/connection.js';
import { createLayout, slot } from './shell/layout.js';
import { emptyState } from './ui/controls.js';
import './ui/tooltip.js';

/**
 * Fills a slot. A panel that fails says so, and leaves the others working.
 * @param {import('./shell/layout.js').SlotName} name
 * @param {Promise<{mount: (element: HTMLElement) => unknown}>} module
 */
async function mount(name, module) {
  try {
    await (await module).mount(slot(name));
  } catch (error) {
    fill(slot(name), emptyState('error', 'This panel failed to start', String(error)));
    reportError(error);
  }
}

function mountPanels() {
  return Promise.all([
    mount('project', import('./browse/panel.js')),
    mount('nodes', import('./debug/nodes.js')),
    mount('live', import('./debug/live.js')),
    mount('time', import('./debug/time.js')),
    mount('play-tools', import('./debug/play.js')),
    mount('view', import('./view/panel.js')),
    mount('inspector', import('./inspector/panel.js')),
    mount('file-tools', import('./drafts/tools.js')),
    mount('problems', import('./drafts/problems.js')),
    mount('changes', import('./drafts/panel.js')),
    mount('page-tools', import('./shell/panel.js')),
  ]);
}

addEventListener('unhandledrejection', (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  // Having no connection has a notice of its own.
  if (event.reason.status !== 0 && connection.value === 'open') showError(event.reason);
});

theme.subscribe((name) => document.documentElement.setAttribute('data-theme', name));
document.body.append(createConnectionNotice(), createLayout());
void poll();
await new Promise((resolve) => connection.subscribe((now) => now === 'open' && resolve(now)));
await mountPanels();
document.body.dataset['ready'] = 'true';
