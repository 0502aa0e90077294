// What passes between a row and the widget that edits its value. A widget marks a box that holds
// text not yet applied with `data-typed`.

/** @typedef {import('../types.js').Field} Field */

/**
 * @typedef {{value: import('../types.js').Value} | {expression: string} | {use: string}
 *   | {variant: string}} Change
 */

/**
 * A widget's way to its field.
 * @typedef {object} Port
 * @property {string} label For screen readers.
 * @property {(change: Change, gesture?: Gesture) => Promise<boolean>} set False if it is refused.
 * @property {() => Gesture} gesture
 * @property {(expression?: string) => Promise<import('../types.js').Evaluation>} evaluate
 * @property {(message: string) => void} complain Shows a message under the row; "" clears it.
 * @property {(key: string) => Port} part The port of one component of a vector.
 * @property {() => import('../types.js').Subject} subject
 */

/**
 * The changes of one drag, which are one step of undo.
 * @typedef {object} Gesture
 * @property {string} merge
 * @property {() => Promise<void>} cancel Takes them back.
 */

/**
 * @typedef {object} Widget
 * @property {HTMLElement} element
 * @property {(field: Field) => void} update Never disturbs what is being typed or dragged.
 * @property {() => void} [poll] Called a few times a second while it is in view.
 */

/**
 * `express` swaps the widget for an editor of expressions that starts with that text.
 * @typedef {(port: Port, express: (text: string) => void) => Widget} Maker
 */

export {};
