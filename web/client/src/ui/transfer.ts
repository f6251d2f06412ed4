/** Moves text in and out of the browser by means that need no secure context. */

import { element } from "./dom";
import { notify } from "./notice";

/** Copies a field's text. `navigator.clipboard` does not exist on a LAN address. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement): void {
  field.select();
  notify(document.execCommand("copy") ? "Copied." : "The text is selected: copy it from there.");
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Lets the user pick a file. The promise stays pending if they pick none. */
export function pickFile(accept: string): Promise<File> {
  return new Promise((picked) => {
    const input = element("input", { type: "file", accept });
    input.addEventListener("change", () => input.files?.[0] && picked(input.files[0]));
    input.click();
  });
}
