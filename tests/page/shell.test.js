import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor, startKeel, until } from './harness.js';

/** @import { Locator, Page } from 'playwright-core' */

const MAIN = `scene:
  Main:
    children:
      crate: {model: {shape: box, material: Paint/Red}}
material:
  Paint/Bright Red: {color: "#ff4040"}
  Paint/Red: {color: "#aa0000", roughness: 0.5}
`;
const files = {
  'keel.yaml': 'name: Yard\nwindow: {width: 160, height: 90}\n',
  'config/main.yaml': MAIN,
};

/** @param {Page} page */
const ready = (page) => page.locator('body[data-ready]').waitFor();

/** @param {Locator} locator */
const focused = (locator) => locator.and(locator.page().locator(':focus')).waitFor();

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Presses Tab until `target` has the focus.
 * @param {Locator} target
 */
async function tabTo(target) {
  await target.waitFor();
  for (let presses = 0; presses < 200; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await target.page().keyboard.press('Tab');
  }
  assert.fail(`Tab never reaches ${target}`);
}

test('the layout, theme and selection survive a reload, and the first two a new port', async (t) => {
  const { page } = await openEditor(t, { files });
  await ready(page);
  const width = () => page.getByRole('region', { name: 'Browse' }).evaluate((dock) => dock.clientWidth);
  const before = await width();
  const bar = await page.getByRole('separator', { name: 'Resize: Browse' }).boundingBox();
  assert(bar);
  await page.mouse.move(bar.x + 2, 300);
  await page.mouse.down();
  await page.mouse.move(bar.x + 52, 300);
  await page.mouse.up();
  await page.getByRole('tab', { name: 'Nodes' }).click();
  await page.keyboard.press('Control+j');
  await page.keyboard.press('F1');
  await page.keyboard.type('theme light');
  await page.keyboard.press('Enter');
  await page.locator('html[data-theme=light]').waitFor();
  await page.keyboard.press('Control+p');
  await page.keyboard.type('red');
  await page.keyboard.press('Enter');
  await page.locator('#inspector').getByText('Paint/Red').first().waitFor();

  await page.reload();
  await ready(page);
  assert.equal(await width(), before + 50);
  assert(await page.getByRole('tabpanel', { name: 'Nodes' }).isVisible());
  assert(await page.locator('#problems').isHidden());
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'light');
  await page.locator('#inspector').getByText('Paint/Red').first().waitFor();

  await page.goto((await startKeel(t, { files })).address);
  await ready(page);
  assert.equal(await width(), before + 50);
  assert.equal(await page.locator('html').getAttribute('data-theme'), 'light');
});

test('a wrong token and an ended command are explained', async (t) => {
  const { page, origin, address, stop } = await openEditor(t, { files });
  await ready(page);
  await page.goto(`${origin}/#token=wrong`);
  await page.getByRole('alert').getByText('wrong token').waitFor();
  await page.goto(address);
  await page.locator('body[data-ready][data-connection=open]').waitFor();
  assert.equal(await page.title(), 'Yard – Keel');
  await stop();
  await page.getByRole('alert').getByText('does not answer').waitFor();
});

test('a config is found, changed, renamed and saved with the keyboard alone', async (t) => {
  const { page, read } = await openEditor(t, { files });
  await ready(page);
  const tree = page.getByRole('tree', { name: 'Project' });
  await press(page, 'Alt+1');
  await tabTo(tree);
  await press(page, 'Home', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowLeft');
  await tree.getByRole('treeitem', { name: 'Paint', selected: true, expanded: false }).waitFor();
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowDown', 'Enter');
  await page.locator('#inspector').getByRole('heading', { name: 'Paint/Red' }).waitFor();

  await tabTo(page.getByRole('spinbutton', { name: 'roughness' }));
  await page.keyboard.type('0.25');
  await press(page, 'Enter');
  await page.getByRole('button', { name: '1 unsaved' }).waitFor();

  await press(page, 'Alt+1');
  await tabTo(tree);
  await press(page, 'Shift+F10');
  await page.getByRole('menu').waitFor();
  await press(page, 'Escape');
  await focused(tree);
  await press(page, 'Shift+F10', 'r', 'Enter');
  await focused(page.getByRole('dialog').getByRole('textbox'));
  await press(page, 'Control+A');
  await page.keyboard.type('Paint/Rust');
  await press(page, 'Enter');
  await tree.getByRole('treeitem', { name: 'Rust', selected: true }).waitFor();
  await focused(tree);

  await press(page, 'Control+S');
  const expected = MAIN.replaceAll('Paint/Red', 'Paint/Rust').replace('0.5', '0.25');
  await until(() => read('config/main.yaml') === expected);
});

test('every control of every panel has a name', async (t) => {
  const { page } = await openEditor(t, { files });
  await ready(page);
  await press(page, 'Alt+2');
  await page.getByRole('treeitem', { name: 'crate' }).click();
  await page.locator('#inspector').getByRole('spinbutton').first().waitFor();
  for (let panel = 1; panel <= 8; panel++) {
    await press(page, `Alt+${panel}`);
    const outline = await page.locator('body').ariaSnapshot();
    assert.match(outline, /- button "Theme"/);
    assert.doesNotMatch(outline, /- (button|checkbox|combobox|listbox|searchbox|slider|spinbutton|tab|textbox|tree)( \[|:|$)/m);
  }
});

test("markup in a project's names and texts is shown as text", async (t) => {
  const mark = '<u id=planted>';
  const main = `scene:
  Main:
    children:
      crate: {tags: ["${mark}tag"], symbols: {note: "${mark}symbol"}, model: {shape: box, material: "${mark}name"}}
material:
  "${mark}name": {doc: "${mark}doc", roughness: 0.5}
`;
  const file = `config/${mark}file.yaml`;
  const { page, write } = await openEditor(t, {
    files: { 'keel.yaml': `name: "${mark}game"\nwindow: {width: 160, height: 90}\n`, [file]: main },
  });
  /** @param {string} where @param {string} what */
  async function shows(where, what) {
    await page.locator(where).getByText(mark + what).first().waitFor();
    assert.equal(await page.locator('#planted').count(), 0);
  }
  await ready(page);
  await shows('#page-tools', 'game');
  await shows('#project', 'name');
  await page.locator('#project').getByText(`${mark}name`).hover();
  await shows('[role=tooltip]', 'doc');

  await press(page, 'Control+P');
  await shows('dialog', 'name');
  await page.getByRole('dialog').getByText(`${mark}name`).click();
  await shows('#inspector', 'name');
  await shows('#view', 'name');
  await page.getByRole('spinbutton', { name: 'roughness' }).fill('0.25');
  await press(page, 'Enter', 'Alt+7');
  await shows('#changes', 'file');
  await shows('#changes', 'doc');
  await page.getByRole('button', { name: 'Save all' }).first().click();
  await page.getByText('Saved 1 file').waitFor();

  await press(page, 'Alt+5', 'Alt+2');
  await page.getByRole('treeitem', { name: 'crate' }).click();
  await shows('#live', 'symbol');

  write(file, main.replace('shape', `"${mark}key"`));
  await press(page, 'Alt+6');
  await shows('#problems', 'key');
});
