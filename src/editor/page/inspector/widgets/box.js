import { h } from '../../lib/dom.js';

/**
 * A line of text that Enter or leaving applies, and Escape restores.
 * @param {object} options
 * @param {string} options.label
 * @param {(text: string) => Promise<boolean>} options.commit False leaves the text there to be mended.
 * @param {() => void} options.onRestore
 * @param {(text: string) => void} [options.express] Takes over when the text starts with "=".
 */
export function textBox({ label, commit, onRestore, express }) {
  const input = h('input', { 'type': 'text', 'aria-label': label, 'autocomplete': 'off' });
  input.spellcheck = false;
  let shown = '';
  /** @type {'clean' | 'typed' | 'sent' | 'refused'} */
  let stage = 'clean';

  function restore() {
    stage = 'clean';
    input.toggleAttribute('data-typed', false);
    input.removeAttribute('aria-invalid');
    if (input.value === shown) return;
    input.value = shown;
    if (document.activeElement === input) input.select();
  }

  async function apply() {
    if (stage !== 'typed') return;
    stage = 'sent';
    input.toggleAttribute('data-typed', false);
    const text = input.value;
    const accepted = await commit(text);
    if (input.value !== text) return;
    if (accepted) return restore();
    stage = 'refused';
    input.setAttribute('aria-invalid', 'true');
  }

  input.addEventListener('input', () => {
    stage = 'typed';
    input.toggleAttribute('data-typed', true);
    if (!express || !input.value.startsWith('=') || shown.startsWith('=')) return;
    const text = input.value.slice(1).trimStart();
    restore();
    express(text);
  });
  input.addEventListener('blur', () => void apply());
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'Enter') void apply();
    if (event.key !== 'Escape' || stage === 'clean') return;
    event.stopPropagation();
    restore();
    onRestore();
  });

  return {
    input,
    restore,
    /** @param {string} text */
    show(text) {
      shown = text;
      if (stage === 'clean') restore();
    },
  };
}
