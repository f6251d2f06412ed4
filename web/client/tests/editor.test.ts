import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { GRID } from "../src/editor/race/course";
import { Device } from "./support/device";
import { Server } from "./support/server";

const game = (move: string): string => `// 🎲
(game "Row" (players 2) (equipment {(board (rectangle 1 5)) (piece "Disc" Each)})
(rules (play (move ${move} (to (sites Empty)))) (end (if (is Full) (result Mover Win)))))`;

test("the editor marks a mistake, plays the mended draft, saves it and opens a table", async (t) => {
  const server = await Server.start(t);
  const author = await Device.open(t, server);
  const { page } = author;
  await author.visit(server.keyLink);
  await author.visit("/editor");
  await page.fill(".cm-content", game("Addd"));
  await author.sees(".problem.error >> text=Line 3");
  assert.match((await page.locator(".cm-lintRange-error").allTextContents()).join(""), /Addd/);

  await page.fill(".cm-content", game("Add"));
  await page.waitForFunction(() => document.querySelectorAll(".preview .target").length === 5);
  await author.play();
  assert.equal(await page.textContent(".status"), "Player 1 wins!");

  await author.pressButton("Save…");
  await author.pressButton("Save");
  await author.sees("text=Saved as row.lud");
  assert.equal(readFileSync(join(server.folder, "row.lud"), "utf8"), game("Add"));
  await author.pressButton("Open a table");
  await author.sees('.at-table .seat.open[data-seat="2"]');
});

test("the editor completes and explains a ludeme, and the debugger leads to the rule that forbids a move", async (t) => {
  const author = await Device.open(t, await Server.start(t));
  const { page } = author;
  await author.visit("/editor");
  const cut = game("Add").indexOf("Full)");
  await page.fill(".cm-content", game("Add").replace("Full)", ")"));
  await page.keyboard.press("Control+End");
  for (const _ of game("Add").slice(cut + "Full".length)) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("Ful");
  await author.press('.cm-tooltip-autocomplete [role="option"]:has-text("Full")');
  await page.waitForFunction(() => document.querySelectorAll(".preview .target").length === 5);
  assert.deepEqual(await page.locator(".cm-line").allTextContents(), game("Add").split("\n"));
  await page.hover('.cm-line >> text="rectangle"');
  await author.sees(".articles pre >> text=(rectangle");

  await author.pressAt(await author.centreOf("2"));
  await author.sees('.table[data-ply="1"]');
  await author.pressButton("Why?");
  await page.fill("dialog input", "(count Sites in:(sites Empty))");
  await author.pressButton("Ask");
  await author.sees('.remark >> text="4"');
  await author.pressButton("Point at a move…");
  await author.pressAt(await author.centreOf("2"));
  await author.sees("text=Tap where it would end");
  await author.pressAt(await author.centreOf("2"));
  await author.sees(".remark >> text=c1 is not legal");
  await author.press(".passage >> text=/: \\(sites Empty\\)/");
  await page.waitForFunction(() => getSelection()?.toString() === "(sites Empty)");
});

test("a drawn race board becomes a game that can be won", async (t) => {
  const author = await Device.open(t, await Server.start(t));
  const { page } = author;
  await author.visit("/editor");
  await author.pressButton("Draw a race board…");
  assert(await page.isDisabled("text=Write the game"));
  const box = await page.locator(".course").boundingBox();
  assert(box);
  const cell = Math.min(box.width, box.height) / GRID;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  for (const column of [-2, -1, 0, 1]) await author.pressAt([x + column * cell, y]);
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await author.sees("text=Routes of 6, 6 fields.");
  await page.selectOption('[aria-label="Pawns each"]', "1");
  await author.pressButton("Write the game");

  await author.sees(".preview .roll");
  await author.sees("text=No mistakes");
  await author.play();
  assert.deepEqual(author.view.scores?.sort(), [0, 1]);
  assert.equal(author.view.result?.winners.length, 1);
});
