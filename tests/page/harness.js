// Runs `keel edit` on a scratch project, and opens its page in Chromium.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { TestContext } from 'node:test' */
/** @import { Browser } from 'playwright-core' */

/**
 * @typedef {object} Options
 * @property {string} [example] A folder of examples/ to copy.
 * @property {Record<string, string | Uint8Array>} [files] Written over that, by project path.
 * @property {string[]} [words] In place of `edit`; the project follows them.
 * @property {'light' | 'dark'} [colorScheme]
 * @property {{width: number, height: number}} [viewport]
 */

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
const keel = process.env.KEEL ?? path.join(checkout, 'build/bin/keel');

/** Long, so that only a fault runs it out, however busy the machine is. */
const PATIENCE_MS = 60_000;

/** @type {Promise<Browser> | undefined} */
let browser;
after(async () => (await browser)?.close());

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const found = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  assert(found, 'chromium is not on PATH; install it, or set CHROMIUM to its path');
  return found;
}

/**
 * Asks until the answer is truthy, and returns it.
 * @template T
 * @param {() => T | Promise<T>} ask
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(ask) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`never true: ${ask}`);
}

/** @param {Options} options */
function makeProject({ example, files = {} }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'keel-page-'));
  if (example) fs.cpSync(path.join(checkout, 'examples', example), folder, { recursive: true });
  const project = {
    folder,
    /** @param {string} file */
    read: (file) => fs.readFileSync(path.join(folder, file), 'utf8'),
    /** @param {string} file @param {string | Uint8Array} content */
    write(file, content) {
      fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
      fs.writeFileSync(path.join(folder, file), content);
    },
  };
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project;
}

/**
 * The command alone, with no browser. It is ended, and its project removed, when the test ends.
 * @param {TestContext} t
 * @param {Options} options
 */
export async function startKeel(t, options) {
  const project = makeProject(options);
  const child = spawn(keel, [...(options.words ?? ['edit']), project.folder], {
    env: { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined },
  });
  let said = '';
  child.stderr.on('data', (bytes) => (said += bytes));
  const ended = once(child, 'close');

  /** Ends it as Ctrl-C does, and gives its exit status. */
  async function stop() {
    child.kill('SIGINT');
    const timer = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MS);
    const [status, signal] = await ended;
    clearTimeout(timer);
    return status ?? signal;
  }
  t.after(async () => {
    const status = await stop();
    fs.rmSync(project.folder, { recursive: true, force: true });
    assert.equal(status, 0, `keel ended with ${status}:\n${said}`);
  });

  const [address] = await Promise.race([
    once(readline.createInterface(child.stdout), 'line'),
    ended.then(() => ['']),
  ]);
  assert(address, `keel printed no address:\n${said}`);
  const { origin, hash } = new URL(address);
  const token = hash.replace('#token=', '');

  /**
   * Calls a route, and fails the test if it is refused.
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async function call(route, body = {}) {
    const response = await fetch(`${origin}/api/1/${route}`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    assert(response.ok, `${route}: ${text}`);
    return JSON.parse(response.headers.get('Keel-Answer') ?? text);
  }
  return { ...project, address: String(address), origin, token, call, stop, said: () => said };
}

/**
 * The command and its page. The test fails if the page throws or breaks its security policy.
 * @param {TestContext} t
 * @param {Options} options
 */
export async function openEditor(t, options) {
  browser ??= chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
  const context = await (await browser).newContext({
    colorScheme: options.colorScheme ?? 'dark',
    viewport: options.viewport ?? { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  // Hooks run in this order, so the page is gone before its server is.
  t.after(() => context.close());
  const editor = await startKeel(t, options);
  t.after(() => assert.deepEqual(faults, []));
  await page.goto(editor.address);
  return { ...editor, page };
}
