// What the tabs of one browser agree on: which of them owns a game, and when a stored game has changed.

/** @typedef {{id: string, isTaken?: boolean}} News */

export class Tabs {
  /** @type {string | undefined} The id of the game that this tab owns. */
  owned;
  /** @type {(id: string) => void} Told when another tab has changed a game, and when this one gains or loses it. */
  listener = () => {};
  #claim = new AbortController();

  /**
   * @param {() => LockManager} locks
   * @param {Pick<BroadcastChannel, "postMessage" | "onmessage">} channel
   */
  constructor(locks, channel) {
    this.locks = locks;
    this.channel = channel;
    channel.onmessage = (/** @type {{data: News}} */ { data: { id, isTaken } }) => {
      if (isTaken && id === this.owned) this.owned = undefined;
      this.listener(id);
    };
  }

  /** @param {string} id Of a game that has changed. */
  announce(id) {
    this.channel.postMessage({ id });
  }

  /**
   * Gives up the game that this tab had, and owns this one now or whenever it is free. Resolves when it is clear which.
   * @param {string} id
   * @param {boolean} steal Takes it from its owner, who then waits in turn.
   * @returns {Promise<void>}
   */
  async claim(id, steal = false) {
    if (id === this.owned) return;
    this.#claim.abort();
    this.#claim = new AbortController();
    this.owned = undefined;
    const { signal } = this.#claim;
    await new Promise((isClear) => {
      /** @param {boolean} owns */
      const settle = (owns) => {
        isClear(undefined);
        if (signal.aborted) return;
        this.owned = owns ? id : undefined;
        this.listener(id);
      };
      this.#contend(id, steal ? { steal } : { ifAvailable: true }, signal, settle);
    });
  }

  /** @type {(id: string, first: LockOptions, signal: AbortSignal, settle: (owns: boolean) => void) => Promise<void>} */
  #contend = async (id, first, signal, settle) => {
    /** @param {Lock | null} lock */
    const hold = (lock) => {
      if (!lock || signal.aborted) return;
      settle(true);
      return new Promise((release) => signal.addEventListener("abort", release));
    };
    for (let options = first; !signal.aborted; options = { signal }) {
      try {
        await this.locks().request(`ettu-game:${id}`, options, hold);
      } catch (error) {
        if (!(error instanceof DOMException && error.name === "AbortError")) {
          // A site on plain HTTP has no locks. There a game belongs to the last tab that asked for it.
          this.channel.postMessage({ id, isTaken: true });
          return settle(true);
        }
      }
      settle(false);
    }
  };
}
