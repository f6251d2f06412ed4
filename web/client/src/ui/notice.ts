/** Short messages that go away by themselves. */

import { element } from "./dom";

const SHOWN_FOR = 5000;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const dismissNotice = (): void => document.querySelector(".notice")?.remove();

export function notify(message: string): void {
  dismissNotice();
  const notice = element("div", { class: "notice", role: "alert" }, message);
  // A modal dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
  setTimeout(() => notice.remove(), SHOWN_FOR);
}

/** Runs an action, and shows why if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(messageOf(error));
  }
}
