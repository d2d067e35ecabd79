// Opens the game that this tab had, else the latest of any tab, else a new one.

import { NEWCOMER } from "./desk.js";
import { entryOfGame } from "./record/backup.js";
import { Entry } from "./record/entry.js";
import { KEY_PREFIX, migrate } from "./record/first-release.js";
import { begin } from "./record/game.js";
import { Session } from "./session.js";
import { messageOf, RETRY_MS, sleep } from "./task.js";
import { Views } from "./views.js";

/** @import { SavedGame } from "./record/first-release.js" */
/** @import { Game } from "./record/game.js" */
/** @import { Library } from "./record/library.js" */
/** @import { Outlook } from "./session.js" */
/** @import { Api } from "./views.js" */

/** @typedef {Pick<typeof import("./record/storage.js"), "slot" | "keysOf">} WebStorage */

/**
 * `blank` is a game that has not been worth storing yet. With `isAtPuzzles`, the user has left the game for them.
 * @typedef {Outlook & {id: string, blank?: Game, isOwner?: boolean, isAtPuzzles?: boolean}} Place
 */

/** @typedef {{session: Session, isReload: boolean, isAtPuzzles: boolean}} Resumed */

/**
 * Waits for as long as the engine is out of reach, and writes nothing until then.
 * @param {Api} api
 * @param {Library} library
 * @param {WebStorage} storage
 * @param {(trouble: string) => void} report
 */
export async function resume(api, library, storage, report) {
  await library.recover();
  for (;;) {
    try {
      return await openSession(new Views(api), library, storage);
    } catch (error) {
      report(messageOf(error));
      if (!(error instanceof api.Unreachable)) throw error;
      await sleep(RETRY_MS);
    }
  }
}

/** @type {(views: Views, library: Library, storage: WebStorage) => Promise<Resumed>} */
async function openSession(views, library, storage) {
  // Places are filed under the server's own rules, so that `--variant` always gets its game.
  const { text: rules } = await views.api.ruleSet();
  /** @type {import("./record/library.js").Slot<Place>[]} */
  const [own, latest] = AREAS.map((area) => storage.slot(area, `ettu-place:${rules}`));
  const old = await adoptFirstRelease(library, storage, rules);
  const isReload = Boolean(own.read());
  const place = own.read() ?? old.places.sessionStorage ?? latest.read() ?? old.places.localStorage;
  let complaint = old.complaint;
  let session;
  try {
    const entry = place?.blank ? new Entry(place.blank) : place && (await library.open(place.id));
    if (place && entry) session = new Session(views, library, entry, await views.sight(entry.game, place.at), place);
  } catch (error) {
    if (error instanceof views.api.Unreachable) throw error;
    complaint = `Your last game cannot be opened, and is left as it was. ${messageOf(error)}`;
  }
  if (!session) {
    const entry = new Entry(begin(rules, (await views.api.position({ rules, moves: [] })).fen, NEWCOMER));
    session = new Session(views, library, entry, await views.sight(entry.game), {});
  }
  // Another tab may have been waiting for the game while this one reloaded.
  await library.tabs.claim(session.entry.id, own.read()?.isOwner);
  session.complaint = complaint;
  remember(session, own, latest);
  library.flush();
  return { session, isReload, isAtPuzzles: Boolean(place?.isAtPuzzles) };
}

const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** @type {(session: Session, ...slots: import("./record/library.js").Slot<Place>[]) => void} */
function remember(session, own, latest) {
  let written = "";
  /** @type {Place} */
  let place;
  session.watch(() => {
    const { entry, node, mode, bottom, isOwner } = session;
    const blank = entry.stamps.length > 0 ? undefined : entry.game;
    if (mode === "puzzles") place = { ...place, isOwner: false, isAtPuzzles: true };
    else place = { id: entry.id, at: node.id, mode, bottom, blank, isOwner };
    if (JSON.stringify(place) === written) return;
    written = JSON.stringify(place);
    latest.write(place);
    if (own.write(place)) return;
    own.write(undefined);
    session.notice ||= "The browser’s storage is full or forbidden, so a reload may open another game.";
  });
}

/**
 * Moves the first release's games into the library. Each key goes only once its game is stored.
 * @param {Library} library
 * @param {WebStorage} storage
 * @param {string} rules
 */
async function adoptFirstRelease(library, storage, rules) {
  /** @type {Partial<Record<(typeof AREAS)[number], Place>>} */
  const places = {};
  let complaint = "";
  for (const area of AREAS) {
    for (const key of storage.keysOf(area).filter((each) => each.startsWith(KEY_PREFIX))) {
      /** @type {import("./record/library.js").Slot<SavedGame>} */
      const slot = storage.slot(area, key);
      try {
        const { game, ...outlook } = migrate(/** @type {SavedGame} */ (slot.read()));
        const { entry } = await library.place(entryOfGame(game));
        await library.save(entry);
        const place = { id: entry.id, ...outlook };
        if (key === KEY_PREFIX + rules) places[area] = place;
        // A start that fails further on must find the game again.
        const successor = storage.slot(area, `ettu-place:${key.slice(KEY_PREFIX.length)}`);
        if (library.isSaved && (successor.read() || successor.write(place))) slot.write(undefined);
      } catch {
        complaint = "A game that another release of Ettu saved cannot be read. It is left as it was.";
      }
    }
  }
  return { places, complaint };
}
