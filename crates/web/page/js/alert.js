// A line for the failures of one part of the page, right beside their cause.

import { part, setText } from "./dom.js";
import { messageOf, Task } from "./task.js";

/** @import { Session } from "./session.js" */

export class Alert {
  /** Its host is this line, which so clears when the engine is back. */
  #reconnection;

  /**
   * @param {Session} session
   * @param {string} id
   */
  constructor(session, id) {
    this.session = session;
    this.id = id;
    const troubles = new Map();
    const changed = () => this.#show([...troubles.values()].join(""));
    this.#reconnection = new Task({ api: session.api, troubles, changed });
  }

  /** @param {string} text */
  say(text) {
    this.#reconnection.host.troubles.clear();
    this.#reconnection.cancel();
    this.#show(text);
  }

  /** @param {string} text */
  #show(text) {
    const isNews = text && text !== part(this.id).textContent;
    setText(this.id, text);
    if (isNews) part(this.id).scrollIntoView({ block: "nearest" });
  }

  /**
   * Returns whether the action worked.
   * @param {() => Promise<unknown>} action
   */
  async attempt(action) {
    const { api } = this.session;
    this.say("");
    try {
      await action();
      return true;
    } catch (error) {
      if (error instanceof api.Unreachable) this.#reconnection.recover(error, () => api.ruleSet());
      else this.say(messageOf(error));
      return false;
    }
  }
}
