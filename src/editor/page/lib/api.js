// Talks to the editor's server; docs/editor-api.md lists the routes.

import { toast } from '../ui/toast.js';
import { connection, pendingEdits, state } from './store.js';

const POLL_MS = 250;
const IDLE_POLL_MS = 1000;

/**
 * @typedef {object} Message
 * @property {string} severity
 * @property {string} text
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [column]
 */

/** A request that the server turned down, or, with status 0, never answered. */
export class Refusal extends Error {
  /**
   * @param {string} text
   * @param {number} status
   * @param {Message[]} [messages]
   */
  constructor(text, status, messages = []) {
    super(text);
    this.name = 'Refusal';
    this.status = status;
    this.messages = messages;
  }
}

/**
 * Posts to a route, for those that answer with bytes.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 * @throws {Refusal}
 */
export async function request(route, body = {}, signal) {
  const token = new URLSearchParams(location.hash.slice(1)).get('token') ?? '';
  const response = await fetch(`/api/1/${route}`, {
    method: 'POST',
    headers: { 'Authorization': `Bearer ${encodeURIComponent(token)}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
    signal,
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Refusal('Keel does not answer.', 0);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? `Keel refused the request (${response.status}).`, response.status, answer.messages);
}

/**
 * Asks a route for JSON.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 * @throws {Refusal}
 */
export async function call(route, body, signal) {
  return (await request(route, body, signal)).json();
}

/**
 * The same for a route that changes something. The picture keeps out of its way, and follows it at once.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 * @throws {Refusal}
 */
export function callEdit(route, body) {
  pendingEdits.set(pendingEdits.value + 1);
  return call(route, body).finally(() => pendingEdits.set(pendingEdits.value - 1));
}

/**
 * Calls a route that changes something, then refreshes the state. A refusal is shown, not thrown.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>} The answer, or undefined if it was refused.
 */
export async function act(route, body) {
  const answer = await callEdit(route, body).catch(showError);
  await refresh();
  return answer;
}

/**
 * Shows what a `catch` caught.
 * @param {unknown} error
 */
export function showError(error) {
  const messages = error instanceof Refusal ? error.messages : [];
  const text = error instanceof Error ? error.message : String(error);
  const details = messages.map((each) => [place(each), each.text !== text && each.text].filter(Boolean).join(': '));
  toast(text, { severity: 'error', details: details.filter(Boolean) });
}

/**
 * Where a message points, as `file:line:column`; empty if nowhere.
 * @param {{file?: string, line?: number, column?: number}} message
 */
export function place({ file, line, column }) {
  return file ? [file, line, line && column].filter(Boolean).join(':') : '';
}

let asked = 0;
let answered = 0;

/** Fetches the state now. Never throws: `connection` says how it went. */
export async function refresh() {
  const turn = ++asked;
  try {
    const now = await call('state');
    if (turn < answered) return; // A later request has overtaken this one.
    answered = turn;
    state.set(now);
    connection.set('open');
  } catch (error) {
    if (turn < answered) return;
    const denied = error instanceof Refusal && (error.status === 401 || error.status === 403);
    connection.set(denied ? 'denied' : 'lost');
  }
}

/** Keeps the state fresh for as long as the page is open. */
export async function poll() {
  await refresh();
  setTimeout(poll, document.hidden || connection.value !== 'open' ? IDLE_POLL_MS : POLL_MS);
}

/**
 * Wraps a task so that one run is in flight at a time. Calls made meanwhile become one more run.
 * @param {() => Promise<unknown>} task
 * @returns {() => Promise<void>} Settles when a run that began after the call has ended.
 */
export function coalesce(task) {
  let last = Promise.resolve();
  let waiting = false;
  const run = async () => {
    waiting = false;
    await task();
  };
  return () => {
    if (!waiting) last = last.then(run, run);
    waiting = true;
    return last;
  };
}
