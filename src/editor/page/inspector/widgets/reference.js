// Fields that name a file or another config.

import { pickConfig, pickFile } from '../../browse/picker.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { openMenu } from '../../ui/menu.js';

/** @typedef {import('./contract.js').Maker} Maker */
/** @typedef {import('../types.js').Field} Field */

/**
 * @param {string} label
 * @param {(anchor: HTMLElement, field: Field) => unknown} pick
 * @param {(field: Field) => {mark: string, name?: string, otherwise: string}} describe
 * @returns {import('./contract.js').Widget}
 */
function pickerButton(label, pick, describe) {
    /** @type {Field} */
    let field;
    let shown = '';
    const element = h('button', { type: 'button', class: 'field-box field-reference', 'aria-haspopup': true, onclick: () => pick(element, field) });
    return {
        element,
        update(next) {
            field = next;
            const { mark, name, otherwise } = describe(field);
            if (shown === mark + (name || otherwise)) return;
            shown = mark + (name || otherwise);
            element.ariaLabel = `${label}: ${name || otherwise}`;
            element.dataset.tip = name ?? '';
            const text = h('bdi', null, name || otherwise);
            fill(element, icon(mark), h('span', { class: ['grow clip', !name && 'faint'] }, text), icon('chevron-down'));
        },
    };
}

/** @type {Maker} */
export function fileWidget(port) {
    return pickerButton(
        port.label,
        async (anchor, { extensions }) => {
            const value = await pickFile(anchor, { extensions });
            if (value) await port.set({ value });
        },
        ({ value }) => ({ mark: 'file', name: String(value ?? ''), otherwise: 'None' }),
    );
}

/** @type {Maker} */
export function configWidget(port) {
    /** @param {Promise<string | undefined>} picked */
    async function use(picked) {
        const name = await picked;
        if (name) await port.set({ use: name });
    }

    return pickerButton(
        port.label,
        (anchor, { kind = '', extensions, unset, use: base }) =>
            openMenu(anchor, [
                { label: `Choose ${kind}…`, icon: kind, run: () => use(pickConfig(anchor, { kind, from: port.subject() })) },
                Boolean(extensions?.length) && { label: 'Choose file…', icon: 'file', run: () => use(pickFile(anchor, { extensions })) },
                '-',
                unset && { label: `New ${kind} here`, icon: 'plus', run: port.create },
                Boolean(base) && { label: 'Use no base', icon: 'close', run: () => port.set({ use: '' }) },
            ]),
        ({ kind = '', use: name, unset, path }) => ({ mark: kind, name, otherwise: unset || !path ? 'None' : `Inline ${kind}` }),
    );
}
