// The picture: selecting and moving in it, its cameras, a config alone, and playing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor, until } from './harness.js';

/** @import { Page } from 'playwright-core' */

const MAIN = 'config/main.yaml';
const RED = '255,0,0';
const GREEN = '0,255,0';
const BLACK = '0,0,0';

// The camera sees from -10 to 10 each way.
const files = {
  'keel.yaml': 'window: {width: 400, height: 400}\ninput: {actions: {hide: [h]}}\n',
  [MAIN]: `material:
  Red: {shading: unlit, color: "#ff0000"}
  Green: {shading: unlit, color: "#00ff00"}
scene:
  Main:
    background: "#000000"
    children:
      eye: {position: [0, 0, 10], camera: {fov: 90}}
      box:
        position: [-5, 0, 0]
        scale: [3, 3, 0.1]
        visible: = !hide
        model: {shape: box, material: Red}
      bob:
        position: = vec3(0, 6, 0 * time)
        scale: [2, 2, 0.1]
        model: {shape: box, material: Red}
`,
};

/**
 * Waits for a colour at a point that the game's camera sees.
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @param {string} color
 */
function sees(page, x, y, color) {
  return until(async () => color === await page.locator('.view-frame canvas').evaluate((canvas, [u, v]) => {
    if (!(canvas instanceof HTMLCanvasElement) || !canvas.checkVisibility()) return '';
    return canvas.getContext('2d')?.getImageData(u * canvas.width, v * canvas.height, 1, 1).data.slice(0, 3).join();
  }, [0.5 + x / 20, 0.5 - y / 20]));
}

/**
 * @param {Page} page
 * @param {number} x
 * @param {number} y
 * @returns {Promise<[number, number]>}
 */
async function onPage(page, x, y) {
  const box = await page.locator('.view-frame').boundingBox();
  assert(box);
  return [box.x + box.width * (0.5 + x / 20), box.y + box.height * (0.5 - y / 20)];
}

/**
 * @param {Page} page
 * @param {number[]} from
 * @param {number[]} to
 */
async function drag(page, from, to) {
  await page.mouse.move(from[0], from[1]);
  await page.mouse.down();
  await page.mouse.move(to[0], to[1], { steps: 6 });
  await page.mouse.up();
}

test('a node is clicked, dragged by a handle in one undo step, and saved as one line', async (t) => {
  const { page, read } = await openEditor(t, { files });
  await sees(page, -5, 0, RED);
  await page.mouse.click(...(await onPage(page, -5, 0)));
  await page.locator('[data-axes=x]').waitFor();
  const [[x, y], [toX]] = [await onPage(page, -5, 0), await onPage(page, 4, 0)];
  await page.keyboard.down('Control');
  await drag(page, [x + 50, y], [toX + 50, y + 30]);
  await page.keyboard.up('Control');
  await sees(page, 5.2, 0, RED);

  await page.keyboard.press('Control+s');
  await until(() => read(MAIN) === files[MAIN].replace('[-5, 0, 0]', '[4, 0, 0]'));
  await page.keyboard.press('Control+z');
  await sees(page, -6.2, 0, RED);

  await page.mouse.move(x, y - 50);
  await page.mouse.down();
  await page.mouse.move(x, y + 100, { steps: 3 });
  await sees(page, -5, 0, BLACK);
  await page.keyboard.press('Escape');
  await sees(page, -5, 0, RED);
});

test('a position that is an expression says why it cannot be dragged', async (t) => {
  const { page } = await openEditor(t, { files });
  await sees(page, 0, 6, RED);
  const [x, y] = await onPage(page, 0, 6);
  await page.mouse.click(x, y);
  await page.locator('.locked[data-axes=x]').waitFor();
  await drag(page, [x + 50, y], [x + 120, y]);
  await page.getByText('An expression gives this position').waitFor();
});

test('the camera frames the selection, goes back, and shows a config alone', async (t) => {
  const { page } = await openEditor(t, { files });
  await sees(page, -5, 0, RED);
  await page.mouse.click(...(await onPage(page, -5, 0)));
  await page.locator('[data-axes=x]').waitFor();
  await page.keyboard.press('f');
  await sees(page, 0, 0, RED);
  await page.keyboard.press('c');
  await sees(page, 0, 0, BLACK);

  await page.keyboard.press('Control+p');
  await page.keyboard.type('Green');
  await page.getByRole('option', { name: /Green/ }).click();
  await sees(page, 0, 0, GREEN);
  await page.getByRole('button', { name: 'Alone' }).click();
  await sees(page, -5, 0, RED);
});

test('the game takes the keys, and lets go of them', async (t) => {
  const { page } = await openEditor(t, { files });
  await sees(page, -5, 0, RED);
  await page.keyboard.press('F9');
  await page.keyboard.down('h');
  await sees(page, -5, 0, BLACK);
  await page.keyboard.press('F9');
  await sees(page, -5, 0, RED);
});
