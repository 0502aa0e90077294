// How the inspector reads and writes values and paths. These need no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { joinKey, lineage, steps, within } from '../../src/editor/page/inspector/paths.js';
import * as values from '../../src/editor/page/inspector/values.js';
import { fromHsv, toHsv } from '../../src/editor/page/inspector/widgets/hsv.js';

test('a colour survives the palette', () => {
  for (let rgb = 0; rgb < 1 << 24; rgb += 4099) {
    const hex = `#${rgb.toString(16).padStart(6, '0')}80`;
    assert.equal(values.formatColor(fromHsv(toHsv(values.parseColor(hex) ?? []))), hex);
  }
});

test('steps add up to round numbers, and stop at the range', () => {
  let number = Math.fround(0.1);
  for (let count = 0; count < 20; count++)
    number = values.advance(number, 1, values.stepOf(number, { min: 0, max: 1 }), {});
  assert.equal(number, 0.3);
  assert.equal(values.advance(0.3, -50, 0.01, { min: 0 }), 0);
});

test("a declaration's values read back as they were", () => {
  for (const value of [2, '2', true, 'true', null, '#ff8800', '= a * 2', [0, '= a', 1], { use: 'Wood' }, '', '007']) {
    assert.deepEqual(values.parseLoose(values.formatLoose(value)), value);
  }
});

test('an awkward key is one step of a path', () => {
  for (const key of ['plain', 'a.b', 'x[0]', 'say "hi"', 'children']) {
    const child = joinKey('children', key);
    assert.deepEqual(
      steps(`${child}.tags[2]`).map((step) => step.key),
      ['children', key, 'tags', '[2]'],
    );
    assert.deepEqual(lineage(`${child}.tags[2]`), [{ key, path: child }]);
  }
  assert(within('model.material', 'model') && !within('model.materials', 'model.material'));
});
