// The Nodes, Live and Time panels, and the controls of the game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEditor, until } from './harness.js';

const files = {
  'config/main.yaml': `scene:
  Main:
    children:
      cart:
        position: = vec3(tick, 0, 0)
        children: {wheel: {symbols: {spokes: 12}}}
      crowd: {repeat: 100000}
      last: {model: {shape: box}}
  Cave:
    children: {bat: {}}
`,
};

test('a node is found among 100,000, by keys or by name', async (t) => {
  const { page } = await openEditor(t, { files });
  /** @param {string} key */
  const selected = (key) => page.locator(`#nodes [data-key="${key}"][aria-selected="true"]`).waitFor();
  await page.getByRole('tab', { name: 'Nodes' }).click();
  await page.getByRole('treeitem', { name: /crowd/ }).click();
  await page.keyboard.press('ArrowRight');
  await page.locator('[data-key="crowd[0]"]').waitFor();
  await page.keyboard.press('End');
  await selected('last');
  await page.keyboard.press('ArrowUp');
  await selected('crowd[99999]');
  assert(await page.locator('#nodes .row').count() < 100);
  await page.keyboard.press('ArrowLeft');
  await selected('crowd[]');

  await page.getByLabel('Find nodes').fill('whe');
  await page.getByRole('treeitem', { name: /wheel/ }).click();
  await page.getByLabel('Find nodes').fill('');
  await page.locator('[data-key="cart"][aria-expanded="true"]').waitFor();
  await selected('cart/wheel');
  await page.getByRole('tab', { name: 'Live' }).click();
  await page.locator('[data-name="spokes"]', { hasText: '12' }).waitFor();
});

test('the game is paused, restarted, stepped and timed, and its scene changed', async (t) => {
  const { page, call } = await openEditor(t, { files });
  await page.getByRole('tab', { name: 'Nodes' }).click();
  await page.getByRole('treeitem', { name: /cart/ }).click();
  await page.getByRole('tab', { name: 'Live' }).click();
  await page.getByRole('tab', { name: 'Time' }).click();
  await page.locator('.time-legend tr', { hasText: /Tick\d/ }).waitFor();
  await page.locator('.time-figures').getByText(/^\d+ triangles$/).waitFor();

  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();
  await page.getByRole('button', { name: 'Restart' }).click();
  await page.getByText('tick 0', { exact: true }).waitFor();
  await page.keyboard.press('F8');
  await page.locator('[data-name="position"] [data-axis="x"]', { hasText: /^1$/ }).waitFor();

  await page.getByRole('button', { name: /^Time scale/ }).click();
  await page.getByRole('menuitemradio', { name: '0.5×' }).click();
  await until(async () => (await call('state')).clock.time_scale === 0.5);
  await page.getByRole('button', { name: /^Scene:/ }).click();
  await page.getByRole('menuitemradio', { name: 'Cave' }).click();
  await page.getByRole('treeitem', { name: /bat/ }).waitFor();
  await page.getByText('This node is gone').waitFor();
});
