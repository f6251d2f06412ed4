/**
 * The texts that an author has not saved. Each visit to the editor stores its own and changes no other, so neither a
 * second tab nor a later day can lose one.
 */

import { forget, keysUnder, recall, remember, rememberInTab } from "../storage";

/** A game's text as the server had it. */
export interface Source {
  /** Its id, or "" for a new game. */
  game: string;
  text: string;
  revision: string;
}

/** A changed text. Its `revision` is that of the source beside which it was written, where that is known. */
export interface Draft extends Omit<Source, "revision"> {
  revision?: string;
  /** Whether it may lack what is in that source, because it began from another. */
  isForeign: boolean;
  /** When it was stored, in milliseconds since 1970, where that is known. */
  time?: number;
}

/** A `Draft` as JSON, under a key of its own. */
const STORED = "drafts.1.";
/** The bare text of a draft, under its game's id, as version 0.1.0 stored it. */
const BARE = "draft.";
/** Under a game's id, the key of the draft with which a new tab begins, or "". */
const LATEST = "latestDraft.";
/** Under a game's id, the `Draft` that this tab has, or "". */
const IN_TAB = "tabDraft.1.";

const newKey = (): string => STORED + crypto.getRandomValues(new Uint32Array(2)).join("-");

function read(key: string): Draft | undefined {
  const text = recall(key);
  if (!text) return undefined;
  if (key.startsWith(BARE)) return { game: key.slice(BARE.length), text, isForeign: true };
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const allKeys = (): string[] => [...keysUnder(STORED), ...keysUnder(BARE)];

/** The draft of a game that this tab had, or else the latest of any tab. From now on it is this tab's. */
export function resumeDraft(game: string): Draft | undefined {
  const draft = read(recall(IN_TAB + game) !== null ? IN_TAB + game : (recall(LATEST + game) ?? BARE + game));
  rememberInTab(IN_TAB + game, draft ? JSON.stringify(draft) : "");
  return draft;
}

/** Every stored text once, the newest first. */
export function allDrafts(): Draft[] {
  const drafts = allKeys().flatMap((key) => read(key) ?? []);
  drafts.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
  return drafts.filter(({ text }, index) => drafts.findIndex((other) => other.text === text) === index);
}

export function deleteDraft({ text }: Draft): void {
  for (const key of allKeys()) if (read(key)?.text === text) forget(key);
}

/** Stores what is written during one visit. */
export class DraftWriter {
  private readonly key = newKey();
  /** The drafts that the browser will not keep once the tab is closed. */
  private readonly atRisk = new Set<string>();

  get isSafe(): boolean {
    return this.atRisk.size === 0;
  }

  /** Stores the editor's text in the place of its last one. */
  write(draft: Draft): void {
    this.store(this.key, draft);
    rememberInTab(IN_TAB + draft.game, JSON.stringify(draft));
    remember(LATEST + draft.game, this.key);
  }

  /** Notes that the editor's text is that of its source. */
  clear(game: string): void {
    forget(this.key);
    this.atRisk.delete(this.key);
    rememberInTab(IN_TAB + game, "");
    remember(LATEST + game, "");
  }

  /** Stores a text that is about to be replaced, where no later one will be written. */
  setAside(draft: Draft): void {
    this.store(newKey(), draft);
  }

  private store(key: string, draft: Draft): void {
    if (remember(key, JSON.stringify({ ...draft, time: Date.now() }))) this.atRisk.delete(key);
    else this.atRisk.add(key);
  }
}
