/**
 * A JSON value that tells its subscribers when it changes.
 * @template T
 */
export class Observable {
  /** @type {T} */
  #value;
  /** @type {Set<(value: T) => unknown>} */
  #subscribers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  /**
   * Does nothing if `value` equals the present one.
   * @param {T} value
   */
  set(value) {
    if (JSON.stringify(value) === JSON.stringify(this.#value)) return;
    this.#value = value;
    for (const subscriber of [...this.#subscribers]) {
      try {
        subscriber(this.#value);
      } catch (error) {
        reportError(error); // One panel's fault must not leave the others stale.
      }
    }
  }

  /**
   * Calls `subscriber` now, and after each change.
   * @param {(value: T) => unknown} subscriber
   * @returns {() => void} Ends the subscription.
   */
  subscribe(subscriber) {
    this.#subscribers.add(subscriber);
    subscriber(this.#value);
    return () => void this.#subscribers.delete(subscriber);
  }
}

const COOKIE_SECONDS = 365 * 24 * 60 * 60;

/**
 * Local storage belongs to one port, and each run may have another. Cookies are shared among ports.
 * @type {Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>}
 */
const cookies = {
  getItem(key) {
    const start = `${encodeURIComponent(key)}=`;
    const found = document.cookie.split('; ').find((cookie) => cookie.startsWith(start));
    return found === undefined ? null : decodeURIComponent(found.slice(start.length));
  },
  setItem(key, value) {
    document.cookie = `${encodeURIComponent(key)}=${encodeURIComponent(value)}; SameSite=Strict; Max-Age=${COOKIE_SECONDS}`;
  },
  removeItem(key) {
    document.cookie = `${encodeURIComponent(key)}=; SameSite=Strict; Max-Age=0`;
  },
};

/**
 * An observable that the browser keeps: for this tab alone, or for good.
 * @template T
 * @param {string} name
 * @param {T} fallback Used where nothing of its type was kept.
 * @param {'tab' | 'browser'} [reach]
 * @returns {Observable<T>}
 */
export function remembered(name, fallback, reach = 'browser') {
  const key = `keel/1/${name}`;
  const storage = () => (reach === 'tab' ? sessionStorage : cookies);
  const observable = new Observable(fallback);
  try {
    const kept = JSON.parse(storage().getItem(key) ?? 'null');
    if (kept !== null && typeof kept === typeof fallback) observable.set(kept);
  } catch {
    // Storage is turned off, or holds something else: the fallback stands.
  }
  observable.subscribe((value) => {
    try {
      // A fallback may differ next time, so only a choice is kept.
      if (value === fallback) storage().removeItem(key);
      else storage().setItem(key, JSON.stringify(value));
    } catch {
      // Storage is turned off or full: the value lasts until the page is reloaded.
    }
  });
  return observable;
}
