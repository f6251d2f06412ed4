/** What a device remembers: its preferences, its tokens and the editor's draft. */

import type { Token } from "./protocol";

/** Keys carry the version of what is stored under them. */
const PREFIX = "ludii-rs.1.";

/** How long animations last, relative to the normal speed. */
export const SPEEDS = { slow: 1.8, normal: 1, fast: 0.45, instant: 0 } as const;
export type Speed = keyof typeof SPEEDS;

export interface Preferences {
  name: string;
  speed: Speed;
  /** Whether a move plays itself when there is no other. */
  playForced: boolean;
  sound: boolean;
}

/** The stored text, or `null` if there is none or the browser refuses storage. */
export function recall(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Stores a text, and tells whether the browser allowed it. */
export function remember(key: string, text: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}

function loadPreferences(): Preferences {
  const speed = recall("speed") ?? "";
  const usualSpeed = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "normal";
  return {
    name: recall("name") ?? "",
    speed: Object.hasOwn(SPEEDS, speed) ? (speed as Speed) : usualSpeed,
    playForced: recall("playForced") !== "false",
    sound: recall("sound") !== "false",
  };
}

const current = loadPreferences();
export const preferences: Readonly<Preferences> = current;

export function prefer<Key extends keyof Preferences>(key: Key, value: Preferences[Key]): void {
  current[key] = value;
  remember(key, String(value));
}

export const tokenOf = (table: string): Token | null => recall(`token.${table}`);
export const keepToken = (table: string, token: Token): boolean => remember(`token.${table}`, token);
