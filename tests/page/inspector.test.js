// The inspector, as a designer uses it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { checkout, openEditor, until } from './harness.js';

/** @import { Page } from 'playwright-core' */

const FILE = 'config/main.yaml';
const SETTINGS = 'window: {width: 160, height: 90}\nsymbols: {wind: 3}\n';

const PROPS = `material:
  Wood: {color: "#804000", roughness: 0.9}
actor:
  Crate:
    position: [1, 2, 3]
    tags: [one, two]
    model: {shape: box, material: Wood}
  Heavy:
    use: Crate
scene:
  Main:
    children:
      crate:
        use: Heavy
`;

/**
 * @param {Page} page
 * @param {string} at
 */
const row = (page, at) => page.locator(`#inspector [data-path=${JSON.stringify(at)}]`);

/**
 * Selects a config by its name, as Ctrl-P does.
 * @param {Page} page
 * @param {string} name
 */
async function inspect(page, name) {
  await page.locator('body[data-ready]').waitFor();
  await page.keyboard.press('Control+P');
  await page.keyboard.type(name);
  await page.getByRole('dialog').getByRole('option', { name }).first().click();
  await page.locator('#inspector').getByRole('heading', { name, exact: true }).waitFor();
}

/**
 * Opens each row in turn.
 * @param {Page} page
 * @param {string[]} paths
 */
async function open(page, ...paths) {
  for (const at of paths) await row(page, at).getByRole('button', { expanded: false }).first().click();
}

/**
 * @param {Page} page
 * @param {string} at
 * @param {string} item
 */
async function choose(page, at, item) {
  await row(page, at).getByRole('button').first().click({ button: 'right' });
  await page.getByRole('menuitem', { name: item }).click();
}

/**
 * The editor on a small project, with one config selected.
 * @param {import('node:test').TestContext} t
 * @param {string} name
 */
async function openProps(t, name) {
  const editor = await openEditor(t, { files: { 'keel.yaml': SETTINGS, [FILE]: PROPS } });
  await inspect(editor.page, name);
  /** @returns {Promise<string>} */
  const draft = async () => (await editor.call('source/read', { file: FILE })).text;
  /** @param {RegExp} pattern */
  const holds = (pattern) => until(async () => pattern.test(await draft()));
  return { ...editor, draft, holds };
}

/**
 * The colour of the picture, halfway down and at a share of its width.
 * @param {Page} page
 * @param {number} across
 */
function shade(page, across) {
  return page.locator('#view canvas').evaluate((/** @type {HTMLCanvasElement} */ canvas, share) => {
    const pixel = canvas.getContext('2d')?.getImageData(canvas.width * share, canvas.height / 2, 1, 1).data ?? [];
    return [...pixel].slice(0, 3).join();
  }, across);
}

test("a model's texture becomes a parameter, and is set on one instance", async (t) => {
  const model = 'kind: model\nshape: box\nmaterial:\n  texture: plain.png  # until it is dyed\n  shading: unlit\n';
  const scene = `scene:
  Main:
    children:
      camera: {position: [0, 0, 4], camera: {}}
      left:
        position: [-2.1, 0, 0]
        scale: [4, 4, 0.1]
        model: {use: flag.yaml}
      right:
        position: [2.1, 0, 0]
        scale: [4, 4, 0.1]
        model: {use: flag.yaml}
`;
  const image = (/** @type {string} */ name) => fs.readFileSync(path.join(checkout, 'examples/harbour/textures', name));
  const files = {
    'keel.yaml': SETTINGS,
    [FILE]: scene,
    'flag.yaml': model,
    'plain.png': image('plain.png'),
    'dyed.png': image('halves.png'),
  };
  const { page, read } = await openEditor(t, { files });

  await inspect(page, 'flag.yaml');
  await open(page, 'material');
  await choose(page, 'material.texture', 'Make parameter');
  await page.keyboard.press('Enter');
  await row(page, 'with.Texture').waitFor();

  await inspect(page, 'Main');
  await open(page, 'children', 'children.left', 'children.left.model');
  const plain = await until(async () => {
    const [left, right] = [await shade(page, 0.3), await shade(page, 0.7)];
    return left === right && left !== (await shade(page, 0.5)) && left;
  });
  const argument = row(page, 'children.left.model.with.Texture');
  await argument.getByRole('button', { name: 'Texture: plain.png' }).click();
  await page.getByRole('option', { name: 'dyed.png' }).click();
  await until(async () => (await shade(page, 0.3)) !== plain);
  assert.equal(await shade(page, 0.7), plain);
  await argument.getByRole('button', { name: 'Texture: dyed.png' }).waitFor();

  await page.keyboard.press('Control+Z');
  await until(async () => (await shade(page, 0.3)) === plain);
  await argument.getByRole('button', { name: 'Texture: plain.png' }).waitFor();
  await page.keyboard.press('Control+Shift+Z');
  await until(async () => (await shade(page, 0.3)) !== plain);

  assert.equal(read(FILE), scene);
  await page.keyboard.press('Control+S');
  await page.getByText('Saved 2 files').waitFor();
  assert.equal(read(FILE), scene.replace('{use: flag.yaml}', '{use: flag.yaml, with: {Texture: dyed.png}}'));
  assert.equal(read('flag.yaml'), `${model}params:\n  Texture: {paths: [material.texture]}\n`);
});

test('a drag stays in range and is one undo step, and Escape takes one back', async (t) => {
  const { page, draft, holds } = await openProps(t, 'Wood');
  const roughness = page.getByRole('spinbutton', { name: 'roughness' });
  const box = await roughness.boundingBox();
  assert(box);
  const [x, y] = [box.x + 100, box.y + 10];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 40, y, { steps: 4 });
  await holds(/roughness: 0.7\}/);
  await page.mouse.move(x + 90, y, { steps: 4 });
  await page.mouse.up();
  await holds(/roughness: 1\}/);

  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 2 });
  await holds(/roughness: 0.5\}/);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await until(async () => (await roughness.inputValue()) === '1');

  await roughness.fill('3 / 4');
  await page.keyboard.press('Enter');
  await until(async () => (await roughness.inputValue()) === '0.75');
  await page.keyboard.press('Control+Z');
  await holds(/roughness: 1\}/);
  await page.keyboard.press('Control+Z');
  await until(async () => (await draft()) === PROPS);
});

test('an inherited value says where it is from, is overridden in place, and is reset', async (t) => {
  const { page, draft, holds } = await openProps(t, 'Heavy');
  await open(page, 'model', 'model.material');
  const color = row(page, 'model.material.color');
  await color.getByRole('button').first().hover();
  await page
    .getByRole('tooltip')
    .filter({ hasText: /Inherited from Wood.*config\/main.yaml:2/ })
    .waitFor();
  await page.keyboard.press('Control+Shift+C');
  await page.getByText('Copied model.material.color').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'model.material.color');

  await color.getByRole('textbox').fill('blue');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').filter({ hasText: 'Type a colour' }).waitFor();
  await color.getByRole('textbox').fill('08f');
  await page.keyboard.press('Enter');
  await holds(/use: Crate\n.*#0088ff/s);
  await color.getByRole('button', { name: 'Pick color' }).click();
  await page.getByRole('slider', { name: 'Hue' }).press('Home');
  await holds(/#ff0000/);
  await page.keyboard.press('Escape');

  await color.getByRole('button', { name: 'Reset color' }).click();
  await until(async () => (await draft()) === PROPS);
});

test('an expression is checked as it is typed, and shows its value', async (t) => {
  const { page, draft, holds } = await openProps(t, 'Main');
  await open(page, 'children', 'children.crate');
  const position = row(page, 'children.crate.position');
  await position.getByRole('spinbutton', { name: 'position y' }).click();
  await page.keyboard.type('=2 * wnd');
  await page.getByRole('alert').filter({ hasText: /wnd/ }).waitFor();
  assert.equal(await draft(), PROPS);

  await page.keyboard.press('Control+A');
  await page.keyboard.type('2 * wind');
  await position.getByRole('status').filter({ hasText: /^6$/ }).waitFor();
  await page.keyboard.press('Enter');
  await holds(/= 2 \* wind/);

  await choose(page, 'children.crate.position', 'Replace with its value');
  await holds(/\[1, 6, 3\]/);
});

test('a change on disk keeps the focus, what is typed and what is open', async (t) => {
  const { page, write, read } = await openProps(t, 'Crate');
  await open(page, 'model', 'model.material');
  await page.getByRole('spinbutton', { name: 'position x' }).fill('4');
  write(FILE, PROPS.replace('0.9', '0.25'));
  await until(async () => (await page.getByRole('spinbutton', { name: 'roughness' }).inputValue()) === '0.25');
  await page.keyboard.type('2');
  await page.keyboard.press('Control+S');
  await page.getByText('Saved 1 file').waitFor();
  assert.equal(read(FILE), PROPS.replace('0.9', '0.25').replace('[1, 2', '[42, 2'));
});

test('items and parts are added, moved and removed, and the filter finds a deep field', async (t) => {
  const { page, holds } = await openProps(t, 'Crate');
  await page.getByRole('button', { name: 'Add to tags' }).click();
  await until(() => row(page, 'tags[2]').locator(':focus').count());
  await page.keyboard.type('three');
  await page.keyboard.press('Enter');
  await holds(/\[one, two, "?three"?\]/);
  await choose(page, 'tags[2]', 'Move up');
  await holds(/\[one, "?three"?, two\]/);
  await choose(page, 'tags[0]', 'Remove');
  await holds(/\["?three"?, two\]/);

  await page.getByRole('button', { name: 'Add part' }).click();
  await page.getByRole('menuitem', { name: 'light' }).click();
  await row(page, 'light.type').getByRole('combobox').selectOption('spot');
  await row(page, 'light.shadows').getByRole('checkbox').click();
  await holds(/type: spot.*shadows: true/s);

  await page.getByRole('searchbox', { name: 'Filter fields' }).fill('double sided');
  await row(page, 'model.material.double_sided').waitFor();
  assert.equal(await row(page, 'position').count(), 0);
});

test('a field becomes a choice, which is edited and then picked by a derived config', async (t) => {
  const { page, holds } = await openProps(t, 'Crate');
  await choose(page, 'scale', 'Make choice');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Size');
  await dialog.getByRole('textbox', { name: 'Option' }).last().fill('First');
  await dialog.getByRole('button', { name: 'Add', exact: true }).click();
  await dialog.getByText('The option "First" is there twice.').waitFor();
  await dialog.getByRole('textbox', { name: 'Option' }).last().fill('Big');
  await page.keyboard.press('Enter');

  await choose(page, 'with.Size', 'Edit parameter');
  await dialog.getByRole('textbox', { name: 'Value' }).last().fill('5');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });

  await inspect(page, 'Heavy');
  await page.getByRole('combobox', { name: 'Size' }).selectOption('Big');
  await holds(/with: \{Size: Big\}/);
  await until(async () => (await page.getByRole('spinbutton', { name: 'scale z' }).inputValue()) === '5');
  assert.equal(await row(page, 'scale').getAttribute('data-from'), 'argument');
});

test('a long map is paged, and searched whole', async (t) => {
  const symbols = Array.from({ length: 250 }, (_, index) => `s${index}: ${index}`).join(', ');
  const files = { 'keel.yaml': SETTINGS, [FILE]: `scene: {Main: {symbols: {${symbols}}}}\n` };
  const { page } = await openEditor(t, { files });
  await inspect(page, 'Main');
  const filter = page.getByRole('searchbox', { name: 'Filter fields' });
  await filter.fill('s249');
  await row(page, 'symbols.s249').waitFor();
  await filter.fill('');
  await open(page, 'symbols');
  await row(page, 'symbols.s199').waitFor();
  assert.equal(await row(page, 'symbols.s200').count(), 0);
  await page.getByText('Show more of 250').click();
  await row(page, 'symbols.s249').waitFor();
});

test('a parameter is renamed with its argument, and an inherited one is not offered as a field', async (t) => {
  const before = PROPS.replace('  Crate:\n', '  Crate:\n    params: {size: 1}\n    scale: = size\n').replace('use: Crate\n', 'use: Crate\n    with: {size: 2}\n');
  const { page, read } = await openEditor(t, { files: { 'keel.yaml': SETTINGS, [FILE]: before } });
  await inspect(page, 'Crate');
  assert.equal(await row(page, '').getAttribute('data-from'), 'default');
  await choose(page, 'with.size', 'Rename parameter');
  await page.getByRole('dialog').getByRole('textbox').fill('bulk');
  await page.keyboard.press('Enter');
  await row(page, 'with.bulk').waitFor();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.keyboard.press('Control+S');
  await until(() => read(FILE) === before.replaceAll('size', 'bulk'));

  await inspect(page, 'Heavy');
  await row(page, 'with.bulk').getByRole('button').first().click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Copy path' }).waitFor();
  assert.equal(await page.getByRole('menuitem', { name: 'Make parameter' }).count(), 0);
});
