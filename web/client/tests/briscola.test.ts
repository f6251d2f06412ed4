import assert from "node:assert/strict";
import { test } from "node:test";
import type { ServerMessage } from "../src/protocol";
import { Device } from "./support/device";
import { Server } from "./support/server";

const CARDS = 40;

const cardOf = (label: string): string => label.replace(/^play /, "");

/** The frames that a device received before the game reached a ply. */
function framesBefore(device: Device, ply: number): string[] {
  const reaches = (message: ServerMessage) => message.type === "view" && message.ply >= ply;
  const end = device.frames.findIndex((frame) => reaches(JSON.parse(frame)));
  assert(end > 0);
  return device.frames.slice(0, end);
}

test("two browsers play Briscola, one reloads midway, and neither is sent the other's cards", async (t) => {
  const server = await Server.start(t);
  const players = [await Device.open(t, server), await Device.open(t, server, { phone: true })] as const;
  const [first, second] = players;
  const table = await first.openTable("briscola", { seats: ["human", "open"] });
  await second.visit("/");
  await second.press(`a[href="${table}"]`);
  await second.sit(2, "Second");

  await Promise.all(players.map((player) => player.play(CARDS / 2)));
  const before = second.view;
  await second.page.reload();
  await second.sees(`.table[data-ply="${CARDS / 2}"]`);
  assert.deepEqual([second.view.viewer, second.view.svg], [2, before.svg]);
  assert.equal((await fetch(`${server.address}/api/tables/${table.split("/").at(-1)}/record`)).status, 403);
  await Promise.all(players.map((player) => player.play()));
  assert.equal(
    first.view.scores?.reduce((sum, score) => sum + score),
    120,
  );

  const plays = first.received("view").flatMap(({ ply, lastMove }) => (lastMove ? [{ ply, ...lastMove }] : []));
  assert.equal(new Set(plays.map(({ label }) => label)).size, CARDS);
  const leaks = plays.filter(({ ply, seat, label }) => {
    const [holder, rival] = seat === 1 ? [first, second] : [second, first];
    const knows = (device: Device) => framesBefore(device, ply).some((frame) => frame.includes(cardOf(label)));
    assert(knows(holder), `the frames name ${label} to its holder`);
    return knows(rival);
  });
  assert.deepEqual(leaks, []);
  for (const player of players) assert(!framesBefore(player, CARDS).some((frame) => /seed/i.test(frame)));
});

test("a shared phone covers the cards until the next player has it", async (t) => {
  const phone = await Device.open(t, await Server.start(t), { phone: true });
  await phone.openTable("briscola", { seats: ["human", "human"] });
  for (const player of [1, 2]) {
    await phone.sees(`text=Pass the device to Player ${player}`);
    assert.equal(await phone.page.isVisible(".drawing svg"), false);
    await phone.pressButton(`I am Player ${player}`);
    assert.equal(await phone.page.isVisible(".drawing svg"), true);
    await phone.play(player);
  }
});
