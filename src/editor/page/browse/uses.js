// Who uses a config or a file: a list in which each row leads to its field.

import { call, coalesce, place, Refusal } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { kindIcon } from '../lib/icons.js';
import { select } from '../lib/store.js';
import { iconButton } from '../ui/controls.js';
import { VirtualList } from '../ui/list.js';

/** @import { Subject } from '../lib/store.js' */
/** @typedef {{subject: Subject, path: string, file: string, line: number, column: number}} Use */

const PAGE = 200;

/**
 * Reads the first page of uses. `at` fetches another when it is wanted, and then calls `onMore`.
 * @param {{subject: Subject, outside?: boolean}} asked
 * @param {() => void} onMore
 */
export async function findUses(asked, onMore) {
  /** @type {(page: number) => Promise<{uses: Use[], total: number, hides: boolean}>} */
  const read = (page) => call('project/uses', { ...asked, offset: page * PAGE, count: PAGE });
  const { uses, total, hides } = await read(0);
  const pages = new Map([[0, uses]]);
  /** @param {number} index */
  function at(index) {
    const page = Math.floor(index / PAGE);
    if (!pages.has(page) && index >= 0 && index < total) {
      pages.set(page, []);
      read(page).then((more) => pages.set(page, more.uses) && onMore(), () => pages.delete(page));
    }
    return pages.get(page)?.at(index % PAGE);
  }
  return { total, hides, at };
}

/** @param {number} count */
export function places(count) {
  return count === 1 ? '1 place' : `${count.toLocaleString()} places`;
}

/** @param {Use | undefined} use */
export function goTo(use) {
  if (use) select({ subject: use.subject, path: use.path || undefined });
}

/**
 * @param {Use | undefined} use
 * @returns {import('../ui/list.js').Row | undefined}
 */
export function useRow(use) {
  return use && {
    content: [
      kindIcon(use.subject.kind),
      h('span', { class: 'browse-user clip' }, use.subject.name),
      h('span', { class: 'browse-path grow clip faint' }, h('bdi', null, use.path || 'use')),
    ],
    props: { 'data-tip': `${use.path || 'use'}\n${place(use)}` },
  };
}

/** The lower part of the Project panel. It stays while its rows are visited. */
export class UsesPane {
  /** @type {Subject | undefined} */
  #subject;
  /** @type {Awaited<ReturnType<typeof findUses>> | undefined} */
  #uses;
  #title = h('h3', { class: 'grow clip' });
  #count = h('span', { class: 'badge' });
  #none = h('p', { class: 'muted' }, 'No config uses it. The C may still name it.');
  #list = new VirtualList({
    label: 'Uses',
    row: (index) => useRow(this.#uses?.at(index)),
    onSelect: (index) => goTo(this.#uses?.at(index)),
  });

  /** @param {HTMLElement} home Where the focus goes when it closes. */
  constructor(home) {
    const close = () => {
      this.#hide();
      home.focus();
    };
    this.element = h('section', {
      'class': 'browse-uses',
      'aria-label': 'Uses',
      'hidden': true,
      'onkeydown': (event) => event.key === 'Escape' && close(),
    },
    h('header', { class: 'bar' }, this.#title, this.#count, iconButton('close', 'Close the uses', close)),
    this.#list.element, this.#none);
  }

  /** @param {Subject} subject */
  async show(subject) {
    this.#subject = subject;
    this.#list.index = -1;
    await this.refresh();
    if (this.#uses?.total) this.#list.element.focus();
  }

  refresh = coalesce(async () => {
    const subject = this.#subject;
    if (!subject) return;
    const answer = await findUses({ subject }, () => this.#list.update(this.#uses?.total ?? 0)).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (subject !== this.#subject) return;
    if (!answer) return this.#hide(); // It has been renamed or deleted.
    this.#uses = answer;
    fill(this.#title, h('span', { class: 'muted' }, 'Uses of '), subject.name);
    fill(this.#count, answer.total.toLocaleString());
    this.element.hidden = false;
    this.element.style.setProperty('--rows', String(answer.total));
    this.#none.hidden = answer.total > 0;
    this.#list.update(answer.total);
  });

  #hide() {
    this.#subject = undefined;
    this.element.hidden = true;
  }
}
