// Colours as hue, saturation, value and alpha, each from 0 to 1.

/** @param {number[]} color */
export function toHsv([r, g, b, alpha = 1]) {
  const value = Math.max(r, g, b);
  const chroma = value - Math.min(r, g, b);
  if (!chroma) return [0, 0, value, alpha];
  let sixths = (r - g) / chroma + 4;
  if (value === r) sixths = (g - b) / chroma + 6;
  else if (value === g) sixths = (b - r) / chroma + 2;
  return [(sixths % 6) / 6, chroma / value, value, alpha];
}

/** @param {number[]} color */
export function fromHsv([hue, saturation, value, alpha]) {
  const channels = [5, 3, 1].map((offset) => {
    const k = (offset + hue * 6) % 6;
    return value * (1 - saturation * Math.max(0, Math.min(k, 4 - k, 1)));
  });
  return [...channels, alpha];
}
