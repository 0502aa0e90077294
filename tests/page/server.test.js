// The page as the command serves it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor } from './harness.js';

const files = { 'config/main.yaml': 'scene: {Main: {children: {box: {model: {shape: box}}}}}\n' };

test('the page loads whole, from its own server alone', async (t) => {
  const { page: first, address, origin, token } = await openEditor(t, { files });
  const page = await first.context().newPage(); // So that it is watched from its first request.
  /** @type {string[]} */
  const asked = [];
  /** @type {string[]} */
  const missing = [];
  page.on('request', (request) => asked.push(request.url()));
  page.on('response', (response) => response.status() === 404 && missing.push(response.url()));

  const [state] = await Promise.all([page.waitForResponse('**/api/1/state'), page.goto(address)]);
  assert.equal(state.status(), 200);
  assert(asked.includes(`${origin}/main.js`));
  assert.deepEqual(missing, []);
  assert.deepEqual(asked.filter((url) => new URL(url).origin !== origin), []);
  assert.deepEqual(asked.filter((url) => url.split('#')[0].includes(token)), []);
});
