// Says when the server is gone, or does not accept the page's token.

import { fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { connection } from '../lib/store.js';

const NOTICES = {
  lost: ['Keel does not answer.', 'If it has ended, start it again and open the address that it prints.'],
  denied: ['This address has the wrong token.', 'Each run has its own. Open the whole address that Keel printed, with its #token= part.'],
};

/** A banner that is empty while all is well. It covers nothing, so typed text can still be copied. */
export function createConnectionNotice() {
  const element = h('div', { class: 'connection', role: 'alert' });
  connection.subscribe((now) => {
    const [title, advice] = now === 'lost' || now === 'denied' ? NOTICES[now] : [];
    document.body.dataset['connection'] = now;
    fill(element, title && [icon('error'), h('strong', null, title), h('span', null, advice)]);
  });
  // A new token is a new run, of which nothing on the page is true.
  addEventListener('hashchange', () => location.reload());
  return element;
}
