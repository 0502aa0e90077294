// The Project panel.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor, until } from './harness.js';

/** @import { Page } from 'playwright-core' */

const MAIN = `scene:
  Main:
    children:
      crate: Props/Crate
actor:
  Props/Crate:
    model: {shape: box, material: Wood}  # Rough.
material:
  Wood: {color: "#aa7744"}
`;

/** @param {Page} page @param {string} name */
function row(page, name) {
  return page.getByRole('tree', { name: 'Project' }).getByRole('treeitem', { name, exact: true });
}

/** @param {Page} page @param {string} name */
function selected(page, name) {
  return row(page, name).and(page.locator('[aria-selected=true]')).waitFor();
}

/**
 * Types a name in the dialog that is opening, and waits for it to be taken.
 * @param {Page} page @param {string} name
 */
async function answer(page, name) {
  await page.getByRole('dialog').waitFor();
  await page.keyboard.type(name);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

test('a config is renamed, derived from, copied and deleted', async (t) => {
  const { page, call, read } = await openEditor(t, { files: { 'config/main.yaml': MAIN } });
  await row(page, 'Wood').click();
  await page.keyboard.press('F2');
  await answer(page, 'Trees/Oak');
  await selected(page, 'Oak');

  await row(page, 'Oak').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Derive' }).click();
  await answer(page, 'Pine');
  await selected(page, 'Pine');

  await row(page, 'Pine').click();
  await page.keyboard.press('Control+D');
  await answer(page, 'Fir');
  await selected(page, 'Fir');

  await row(page, 'Pine').click();
  await page.keyboard.press('Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await row(page, 'Pine').waitFor({ state: 'detached' });

  assert.equal(read('config/main.yaml'), MAIN);
  await call('drafts/save');
  assert.equal(read('config/main.yaml'), `${MAIN.replaceAll('Wood', 'Trees/Oak')}  Trees/Fir:\n    use: Trees/Oak\n`);
});

test('a new config takes its base from a picker, and a refused name can be mended', async (t) => {
  const { page, call, read } = await openEditor(t, { files: { 'config/main.yaml': MAIN } });
  await row(page, 'Wood').click();
  await page.getByRole('button', { name: 'New config' }).click();
  const dialog = page.getByRole('dialog', { name: 'New config' });
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Wood');
  await dialog.getByRole('button', { name: 'Create' }).click();
  await dialog.getByText('the material "Wood" is defined already').waitFor();

  await dialog.getByRole('button', { name: 'Choose a base' }).click();
  await page.getByRole('combobox', { name: 'Choose material' }).fill('woo');
  await page.keyboard.press('Enter');
  await dialog.getByRole('textbox', { name: 'Name' }).fill('looks/teak');
  await dialog.getByRole('combobox', { name: 'Where' }).selectOption('A file of its own');
  await dialog.getByRole('button', { name: 'Create' }).click();
  await selected(page, 'looks/teak.yaml');
  await call('drafts/save');
  assert.equal(read('looks/teak.yaml'), 'kind: material\nuse: Wood\n');
});

test('what is in use is not deleted, and each use leads to its config', async (t) => {
  const { page } = await openEditor(t, { files: { 'config/main.yaml': MAIN } });
  await row(page, 'Wood').click();
  await page.keyboard.press('Delete');
  const dialog = page.getByRole('dialog', { name: 'Wood is in use' });
  await dialog.getByRole('option', { name: 'Props/Crate model.material' }).click();
  await selected(page, 'Crate');

  await row(page, 'Crate').click();
  await page.keyboard.press('Control+U');
  await page.getByRole('region', { name: 'Uses' }).getByRole('option', { name: 'Main children.crate' }).click();
  await selected(page, 'Main');
});

test('among 10,000 configs, only the rows in sight are made, and the filter finds one', async (t) => {
  const many = Array.from({ length: 10_000 }, (_, i) => `  Rock${i}: {}\n`).join('');
  const { page } = await openEditor(t, { files: { 'config/main.yaml': MAIN + many } });
  const rows = page.getByRole('tree', { name: 'Project' }).getByRole('treeitem');
  await row(page, 'material').dblclick();
  await row(page, 'Rock2').waitFor();
  assert((await rows.count()) < 60);

  await page.getByRole('searchbox', { name: 'Filter', exact: true }).fill('material 9876');
  await until(async () => (await rows.count()) === 2);
  await row(page, 'Rock9876').click();
  await page.getByRole('searchbox', { name: 'Filter', exact: true }).fill('');
  await row(page, 'Rock9875').waitFor();
  await selected(page, 'Rock9876');
});

test('the last of many uses is fetched when it comes into sight', async (t) => {
  const many = Array.from({ length: 450 }, (_, i) => `  Copy${i}: Rock\n`).join('');
  const { page } = await openEditor(t, { files: { 'config/main.yaml': `${MAIN}  Rock: {}\n${many}` } });
  await page.getByRole('searchbox', { name: 'Filter', exact: true }).fill('material rock');
  await row(page, 'Rock').click();
  await page.keyboard.press('Control+U');
  const uses = page.getByRole('region', { name: 'Uses' });
  await uses.getByRole('option', { name: 'Copy0' }).click();
  await page.keyboard.press('End');
  await uses.getByRole('option', { name: 'Copy449' }).click();
  await page.locator('#inspector').getByRole('heading', { name: 'Copy449' }).waitFor();
});
