// Line icons on a grid of 16, in the colour of the text around them.

const SVG = 'http://www.w3.org/2000/svg';

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const RING = circle(8, 8, 6);
const PAGE = 'M3.5 1.5h6l3 3v10h-9zM9.5 1.5v3h3';
const BOX = 'M2.5 2.5h11v11h-11z';

/** @type {Record<string, string>} */
const PATHS = {
  'actor': `${circle(8, 4.5, 2.5)}M3 14c0-6.5 10-6.5 10 0z`,
  'animation': `${BOX}M5 2.5v11M11 2.5v11M2.5 6H5M2.5 10H5M11 6h2.5M11 10h2.5`,
  'arrow-down': 'M8 3v10M4 9l4 4 4-4',
  'arrow-left': 'M13 8H3M7 4 3 8l4 4',
  'arrow-up': 'M8 13V3M4 7l4-4 4 4',
  'camera': 'M1.5 4.5h9v7h-9zM10.5 7l4-2.5v7l-4-2.5',
  'changes': 'M8 2.5v7M4.5 6h7M4.5 13h7',
  'check': 'M3 8.5l3.5 3.5L13 4.5',
  'chevron-down': 'M4.5 6.5 8 10l3.5-3.5',
  'chevron-right': 'M6.5 4.5 10 8l-3.5 3.5',
  'chevron-up': 'M4.5 10 8 6.5l3.5 3.5',
  'clock': `${RING}M8 4.5V8l2.5 1.5`,
  'close': 'M4 4l8 8M12 4l-8 8',
  'code': 'M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5',
  'collapse': 'M4.5 2.5 8 6l3.5-3.5M4.5 13.5 8 10l3.5 3.5',
  'config': 'M2.5 4.5h6m3 0h2M2.5 11.5h2m3 0h6' + circle(10, 4.5, 1.5) + circle(6, 11.5, 1.5),
  'copy': 'M5.5 5.5h8v8h-8zM3.5 10.5h-1v-8h8v1',
  'derive': `${circle(4, 3.5, 1.5)}M4 5v3.5a3 3 0 0 0 3 3h6M10.5 9l2.5 2.5-2.5 2.5`,
  'dot': circle(8, 8, 1.5) + circle(8, 8, 0.5),
  'edit': 'M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4 12 6.5',
  'effect': 'M7 3l1.3 3.7L12 8 8.3 9.3 7 13 5.7 9.3 2 8l3.7-1.3zM13 1.5v3M11.5 3h3',
  'error': `${RING}M6 6l4 4M10 6l-4 4`,
  'expression': 'M9 2.5c-4-1-1.5 12-6 11M3.5 6.5h5M9.5 8.5l4 5M13.5 8.5l-4 5',
  'eye': `M1.5 8c3-6 10-6 13 0-3 6-10 6-13 0z${circle(8, 8, 1.8)}`,
  'file': PAGE,
  'folder': 'M1.5 3.5H6l1.5 1.5h7v7.5h-13z',
  'fog': 'M2 4.5h9M5 7h9M2 9.5h10M4.5 12h7',
  'font': 'M3 13.5l5-11 5 11M4.8 9.5h6.4',
  'frame': `M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3${circle(8, 8, 1.5)}`,
  'gamepad': 'M4 4.5h8c3 0 3.5 8 1 8l-2.5-2h-5l-2.5 2c-2.5 0-2-8 1-8zM4 7.5h2.5M5.25 6.25v2.5M11 7.5h.01',
  'ground': 'M4.5 4.5h7l3 8h-13zM8 4.5v8M3.2 8h9.6',
  'info': `${RING}M8 7.5V11M8 5.2h.01`,
  'interface': 'M1.5 2.5h13v11h-13zM1.5 5.5h13M4.5 8.5h4v2h-4z',
  'keel': 'M8 1.5v8H3zM8 3.5l4 6H8M2 11.5h12l-2 3H4z',
  'keyboard': 'M1.5 3.5h13v9h-13zM5.5 10h5M4.5 6.5h.01M6.83 6.5h.01M9.17 6.5h.01M11.5 6.5h.01',
  'light': 'M6 11.5C6 9.5 4 8.5 4 6a4 4 0 0 1 8 0c0 2.5-2 3.5-2 5.5zM6.5 14h3',
  'link': 'M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 0 1 3.5 8l1-1',
  'list': 'M5.5 4h8M5.5 8h8M5.5 12h8M2.5 4h.01M2.5 8h.01M2.5 12h.01',
  'lock': 'M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5',
  'material': `${RING}M4.7 7.5a3.3 3.3 0 0 1 2.8-2.8`,
  'model': 'M8 1.5l5.5 3v7l-5.5 3-5.5-3v-7zM2.5 4.5 8 7.5l5.5-3M8 7.5v7',
  'more': circle(3.5, 8, 0.5) + circle(8, 8, 0.5) + circle(12.5, 8, 0.5),
  'node': circle(8, 8, 4),
  'open': 'M6.5 3.5h-4v10h10v-4M9.5 2.5h4v4M13.5 2.5l-6 6',
  'orbit': `${circle(8, 8, 3.5)}M4.6 7C-2 11 3 14 9 10s7-8 1.5-4.5`,
  'parameter': 'M8 2.5 13.5 8 8 13.5 2.5 8zM8 8h.01',
  'pause': 'M4.5 3.5h2v9h-2zM9.5 3.5h2v9h-2z',
  'play': 'M4.5 3v10l8.5-5z',
  'plus': 'M8 3v10M3 8h10',
  'redo': 'M10.5 3 13.5 6l-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9',
  'reset': 'M3 2.5V6h3.5M3.2 6A5.2 5.2 0 1 1 3 9.5',
  'restart': 'M13 2.5V6H9.5M12.8 6a5.2 5.2 0 1 0 .2 3.5',
  'save': 'M2.5 2.5h9l2 2v9h-11zM5.5 2.5v3h4v-3M5 13.5v-4h6v4',
  'scene': 'M8 2l6.5 3.5L8 9 1.5 5.5zM1.5 8.2 8 11.7l6.5-3.5M1.5 11 8 14.5l6.5-3.5',
  'search': `${circle(7, 7, 4.5)}M10.5 10.5 14 14`,
  'settings': `${circle(8, 8, 4.3)}${circle(8, 8, 1.3)}M8 1.5v2M8 12.5v2M1.5 8h2M12.5 8h2M3.4 3.4l1.4 1.4M11.2 11.2l1.4 1.4M3.4 12.6l1.4-1.4M11.2 4.8l1.4-1.4`,
  'shader': `${BOX}M2.5 10c4-7 7 3 11-4`,
  'sky': 'M4.5 12.5a3 3 0 0 1-.3-6 4 4 0 0 1 7.7.5 2.8 2.8 0 0 1-.4 5.5z',
  'sound': 'M2 6h2.5L8 3v10l-3.5-3H2zM10.5 6a3 3 0 0 1 0 4M12.5 4a6 6 0 0 1 0 8',
  'step': 'M3.5 3.5v9l6.5-4.5zM12.5 3.5v9',
  'texture': `${BOX}M2.5 11.5 6 8l4.5 5.5${circle(10.2, 6, 1)}`,
  'theme': `${RING}M8 2v12M8 5h4.5M8 8h6M8 11h4.5`,
  'trash': 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.5 9h7l.5-9M6.7 7v4M9.3 7v4',
  'undo': 'M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7',
  'warning': 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5h.01',
};

/**
 * An icon, hidden from screen readers. A name with no drawing gets that of `config`, so any kind
 * of config, a game's own too, can be given as the name.
 * @param {string} name
 */
export function icon(name) {
  const known = Object.hasOwn(PATHS, name) ? name : 'config';
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('class', `icon icon-${known}`);
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[known] ?? '');
  return svg;
}

/**
 * The icon of a kind of config or component, in the colour that the kind has in every panel.
 * @param {string} kind
 */
export function kindIcon(kind) {
  const svg = icon(kind);
  svg.dataset['kind'] = kind;
  return svg;
}
