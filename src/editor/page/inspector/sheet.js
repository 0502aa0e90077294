// What the inspector shows, as data: one subject's form, read as far down as it is open, and the
// edits on their way to it.

import { call, callEdit, refresh } from '../lib/api.js';
import { steps } from './paths.js';

/** @typedef {import('./types.js').Field} Field */
/** @typedef {import('./types.js').Form} Form */
/** @typedef {{path?: string, refusal?: string}} Outcome */

export const PAGE = 200;
/** How many items of a list or map a filter looks at, past those that are shown. */
const MOST_SEARCHED = 10000;
/** How many levels a filter looks into what is closed. */
const SEARCH_DEPTH = 3;

/**
 * The rows directly below a field.
 * @param {Field} field
 * @returns {Field[]}
 */
export function rowsOf(field) {
  return [...(field.parameters ?? []), ...(field.fields ?? [])];
}

/** @param {Field} field */
export function canOpen({ type, count, unset }) {
  if (type === 'list' || type === 'map') return true;
  return !unset && (type === 'config' || Boolean(count));
}

/** @param {unknown} error */
function explain(error) {
  return error instanceof Error ? error.message : String(error);
}

export class Sheet {
  /** The path of the field at the top. */
  root = '';
  /** The selected node, on which expressions are evaluated. @type {string | undefined} */
  node;
  filter = '';
  /** @type {Form | undefined} */
  form;
  /** Why there is no form. */
  failure = '';
  /** The open paths, each with how many pages of its items are shown. @type {Map<string, number>} */
  open = new Map();

  /** @type {{route: string, body: Record<string, unknown>, done: ((outcome: Outcome) => void)[]}[]} */
  #waiting = [];
  #editing = false;
  #sending = Promise.resolve();
  /** Of the last edit that was applied. @type {unknown} */
  #lastMerge;
  #loads = 0;
  /** @type {Promise<void>} */
  #loading = Promise.resolve();
  #onLoad;

  /**
   * @param {import('./types.js').Subject} subject
   * @param {(sheet: Sheet) => void} onLoad
   */
  constructor(subject, onLoad) {
    this.subject = subject;
    this.#onLoad = onLoad;
  }

  /**
   * Opens all that lies above a path.
   * @param {string} path
   */
  openTo(path) {
    for (const step of steps(path).slice(0, -1)) {
      if (!this.open.has(step.path)) this.open.set(step.path, 1);
    }
  }

  /** @param {string} path Of a list or map. */
  showMore(path) {
    this.open.set(path, (this.open.get(path) ?? 1) + 1);
    this.reload();
  }

  /**
   * @param {string} path Of a config.
   * @param {string} name
   */
  async hasParameter(path, name) {
    /** @type {Form} */
    const { parameters = [] } = await call('form/get', { subject: this.subject, path });
    return parameters.some(({ key }) => key === name);
  }

  /** Reads the form again. Of loads that overlap, only the last is shown, and all wait for it. */
  load() {
    const ticket = ++this.#loads;
    /** @type {Promise<void>} */
    const loading = this.#read(this.root, this.filter ? SEARCH_DEPTH : 1)
      .then(
        (form) => ({ form, failure: '' }),
        (error) => ({ form: undefined, failure: explain(error) }),
      )
      .then((result) => {
        if (ticket !== this.#loads) return this.#loading;
        // An edit that is waiting would be seen to jump back.
        if (this.#waiting.length) return;
        Object.assign(this, result);
        this.#onLoad(this);
      });
    return (this.#loading = loading);
  }

  /** For a change made elsewhere; edits made here load when they are done. */
  reload() {
    if (!this.#waiting.length) void this.load();
  }

  /**
   * @param {string} path
   * @param {number} depth
   * @returns {Promise<Form>}
   */
  async #read(path, depth) {
    const asked = { subject: this.subject, path, depth, count: PAGE };
    /** @type {Form} */
    const form = await call('form/get', asked);
    const wanted = Math.min((this.open.get(path) ?? 1) * PAGE, form.count ?? 0);
    for (let offset = PAGE; offset < wanted; offset += PAGE) {
      form.fields?.push(...((await call('form/get', { ...asked, offset })).fields ?? []));
    }
    await this.#readBelow(form);
    return form;
  }

  /** @param {Field} field */
  async #readBelow(field) {
    const { path, fields, item, count = 0 } = field;
    if (this.filter && item && fields && fields.length < count) {
      const rest = await call('form/get', { subject: this.subject, path, offset: fields.length, count: MOST_SEARCHED });
      fields.push(...rest.fields);
    }
    const reads = rowsOf(field).map(async (row) => {
      if (row.fields) return this.#readBelow(row);
      if (!this.open.has(row.path) || !canOpen(row)) return;
      // A field that has just gone takes nothing else with it.
      const below = await this.#read(row.path, 1).catch(() => undefined);
      Object.assign(row, { fields: below?.fields, parameters: below?.parameters, removed: below?.removed });
    });
    await Promise.all(reads);
  }

  /**
   * Sends an edit after those before it, and settles when the form shows the result. While one
   * change of a drag is on its way, only the latest of the rest is kept.
   * @param {string} route
   * @param {Record<string, unknown>} body
   * @returns {Promise<Outcome>}
   */
  edit(route, body) {
    return new Promise((resolve) => {
      const last = this.#waiting.length > 1 ? this.#waiting.at(-1) : undefined;
      if (last && body.merge && last.body.merge === body.merge) {
        last.body = body;
        last.done.push(resolve);
      } else this.#waiting.push({ route, body, done: [resolve] });
      if (!this.#editing) this.#sending = this.#send();
    });
  }

  /**
   * An edit whose refusal is thrown, for a dialog to show. Gives the field's path afterwards.
   * @param {string} route
   * @param {Record<string, unknown>} body
   */
  async demand(route, body) {
    const { path = '', refusal } = await this.edit(route, body);
    if (refusal !== undefined) throw new Error(refusal);
    return path;
  }

  /** Settles when the edits made so far have been applied. */
  settled() {
    return this.#sending;
  }

  /**
   * Undoes the edits of one gesture, if any was applied.
   * @param {string} merge
   */
  async takeBack(merge) {
    await this.#sending;
    if (this.#lastMerge === merge) await this.edit('drafts/undo', { merge });
    else await this.load();
  }

  async #send() {
    this.#editing = true;
    const answers = [];
    while (this.#waiting.length) {
      const { route, body, done } = this.#waiting[0];
      /** @type {Outcome} */
      const outcome = await callEdit(route, { subject: this.subject, ...body }).catch((error) => ({
        refusal: explain(error),
      }));
      this.#waiting.shift();
      if (outcome.refusal === undefined) this.#lastMerge = body.merge;
      answers.push(() => done.forEach((resolve) => resolve(outcome)));
      void refresh();
    }
    this.#editing = false;
    await this.load();
    for (const answer of answers) answer();
  }

  /**
   * @param {string} path
   * @param {string} [expression] In place of the field's own.
   * @returns {Promise<import('./types.js').Evaluation>}
   */
  evaluate(path, expression) {
    const asked = { subject: this.subject, path, expression, node: this.node };
    return call('form/evaluate', asked).catch((error) => ({ errors: [{ text: explain(error) }] }));
  }
}
