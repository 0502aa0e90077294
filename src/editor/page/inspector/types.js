// The shapes that the form routes take and give. See "Forms" in docs/editor-api.md.

/**
 * @typedef {object} Subject
 * @property {string} kind
 * @property {string} name
 * @property {{kind: string, name: string}} [owner] The config whose `local` holds it.
 */

/**
 * A vector is two to four numbers, and a colour four, from 0 to 1. `form/set` also takes a colour
 * as "#rrggbb" or "#rrggbbaa".
 * @typedef {boolean | number | string | number[]} Value
 */

/**
 * `any` is a symbol or argument whose type only an expression decides. `config` holds a config of
 * some kind, and `variant` one of a family of structs.
 * @typedef {'bool' | 'int' | 'number' | 'string' | 'file' | 'node' | 'enum' | 'vec2' | 'vec3'
 *   | 'vec4' | 'color' | 'any' | 'struct' | 'list' | 'map' | 'variant' | 'config'} FieldType
 */

/**
 * @typedef {object} Origin
 * @property {'own' | 'inherited' | 'argument' | 'default'} from `argument`: a parameter put it here.
 * @property {Subject} [subject] The config in which it is written. A default has none of these.
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [parameter] For an argument, the name of its parameter.
 */

/**
 * What `form/add` makes in a list or map.
 * @typedef {object} Item
 * @property {FieldType} type
 * @property {string} [kind] Of a config.
 * @property {string[]} [options] An enum's words, or the types of a variant. In a map of variants,
 *   such as `components`, these are the only keys.
 */

/**
 * One row of a form.
 * @typedef {object} Field
 * @property {string} key Its label: a field's name, a map's key, or "[2]".
 * @property {string} path From the subject, for every form route. "" is the subject itself.
 * @property {FieldType} type
 * @property {string} [doc]
 * @property {Origin} origin
 * @property {boolean} resettable The subject writes something at or below it.
 * @property {boolean} [unset] It holds nothing: no camera, no texture, a `shape` beside a `file`.
 * @property {boolean} [removable] It is an item, or an optional field that is set.
 * @property {Value} [value] Of a leaf. With an expression, only if that is constant.
 * @property {string} [expression] Without its "=". On a config, it is what picks the `use`.
 * @property {(string | null)[]} [parts] For a vector or colour whose components are written one by
 *   one, each one's expression. `value` then has the others, and 0 for those that vary.
 * @property {Value} [initial] The type's default.
 * @property {number} [min] Of a number, or of each component.
 * @property {number} [max]
 * @property {boolean} [fills] One number may stand for the vector.
 * @property {boolean} [untyped] A symbol: its type is that of whichever value it is given.
 * @property {string[]} [options] An enum's words, or the types of a variant.
 * @property {string[]} [extensions] For a file, or a config that an asset can stand for: ".png".
 * @property {string} [variant] The chosen type. Its fields are in `fields`.
 * @property {string} [kind] Of a config.
 * @property {string} [use] The config or asset that a config is based on.
 * @property {Subject} [target] What `use` names, to open it; `{kind: "file"}` for an asset.
 * @property {Origin} [useOrigin] Where `use` is written. Its path is that of the config + ".use".
 * @property {Item} [item] Of a list or map.
 * @property {number} [count] How many fields or items it has. Leaves have none.
 * @property {Field[]} [fields] Those asked for; absent past `depth`.
 * @property {Parameter[]} [parameters] Of a config; present when `fields` is.
 * @property {string[]} [removed] Keys of a map that the subject removes; `form/reset` restores one.
 */

/**
 * A parameter as YAML declares it. Values are as in a file, so an expression starts with "=".
 * @typedef {object} Declaration
 * @property {unknown} [default]
 * @property {string} [type] number, int, bool, string, vec2, vec3, vec4, color or node.
 * @property {number} [min]
 * @property {number} [max]
 * @property {string} [doc]
 * @property {string[]} [paths]
 * @property {string} [translate]
 * @property {Record<string, Record<string, unknown>>} [choices] Each option's values, by path.
 */

/**
 * A parameter is a row too, at the path `with.NAME` below its config. A choice is an `enum`, and a
 * direct parameter has the type and value of its first path. Setting one gives it an argument, or
 * where the subject declares it, a default.
 * @typedef {Field & {form: 'value' | 'direct' | 'choice', declared: Origin,
 *   declaration: Declaration}} Parameter
 */

/**
 * The answer of `form/get`.
 * @typedef {Field & {file: string, readOnly?: string}} Form
 */

/**
 * The answer of `form/evaluate`. A column counts from 1, in the expression without its "=".
 * @typedef {object} Evaluation
 * @property {{text: string, column?: number}[]} errors
 * @property {Value} [value] Absent if it reads symbols and no node was given.
 * @property {FieldType} [type] Of the value.
 */

export {};
