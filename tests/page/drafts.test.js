// Saving, undo, conflicts and problems, as a user meets them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor, until } from './harness.js';

const FILE = 'config/main.yaml';

/** @type {(a: number, b: number) => string} */
const row = (a, b) => `scene:\n  Main:\n    children:\n      a: {scale: ${a}}\n      b: {scale: ${b}}\n`;

test('a change survives a reload, is undone and redone, and is saved', async (t) => {
  const { page, call, read } = await openEditor(t, { files: { [FILE]: row(1, 2) } });
  await call('source/write', { file: FILE, text: row(1, 5) });
  await page.reload();
  await page.getByRole('button', { name: '1 unsaved' }).click();
  const diff = page.getByRole('region', { name: 'Diff' });
  assert.equal(await diff.locator('del mark').textContent(), '2');
  assert.equal(await diff.locator('ins mark').textContent(), '5');

  await page.keyboard.press('Control+Z');
  await page.getByText('Everything is saved').waitFor();
  await page.keyboard.press('Control+Shift+Z');
  await diff.waitFor();
  assert.equal(read(FILE), row(1, 2));
  await page.keyboard.press('Control+S');
  await page.getByText('Saved 1 file').waitFor();
  assert.equal(read(FILE), row(1, 5));
});

test('a conflict with the disk is asked about, and again before a save', async (t) => {
  const { page, call, read, write } = await openEditor(t, { files: { [FILE]: row(1, 2) } });
  await call('source/write', { file: FILE, text: row(1, 5) });
  write(FILE, row(1, 7));
  const dialog = page.getByRole('dialog', { name: `${FILE} has changed on disk` });
  assert.equal(await dialog.getByRole('region', { name: 'Changes on disk' }).locator('ins mark').textContent(), '7');
  await dialog.getByRole('button', { name: 'Decide later' }).click();
  await dialog.waitFor({ state: 'detached' });

  await page.keyboard.press('Control+S');
  await dialog.waitFor();
  assert.equal(read(FILE), row(1, 7));
  await dialog.getByRole('button', { name: 'Keep mine' }).click();
  await until(() => read(FILE) === row(1, 5));
});

test('an error at the start leads to its line, and mending it there starts the game', async (t) => {
  const mended = row(1, 2).replaceAll('\n', '\r\n');
  const { page, call, read } = await openEditor(t, { files: { [FILE]: mended.replace('b: {scale', 'b: {cale') } });
  await page.getByRole('option', { name: /no field "cale"/ }).click();
  const dialog = page.getByRole('dialog', { name: FILE });
  await dialog.waitFor();
  await page.keyboard.type('x');
  await page.keyboard.press('Control+Enter');
  await dialog.getByText('has 1 error').waitFor();
  await page.keyboard.press('Delete');
  await page.keyboard.type('s');
  await page.keyboard.press('Control+Enter');
  await dialog.waitFor({ state: 'detached' });
  await page.getByText('No problems').waitFor();
  assert((await call('state')).running);
  await page.keyboard.press('Control+S');
  await until(() => read(FILE) === mended);
});

test('a message of the run leads to its field, and goes when that is mended', async (t) => {
  const { page } = await openEditor(t, { files: { [FILE]: row(1, 2).replace('scale: 2', 'scale: = 1 / (3 - tick)') } });
  await page.getByRole('option', { name: /NaN or infinity/ }).click();
  const expression = page.getByLabel('Expression for scale');
  assert.equal(await expression.inputValue(), '1 / (3 - tick)');
  await expression.fill('1 + time');
  await expression.blur();
  await page.getByText('No problems').waitFor();
});
