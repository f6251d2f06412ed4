/** The front page: the tables in play and the gallery. */

import { gameUrl, get, openTable, tableUrl, thumbnailUrl } from "../api";
import type { GameSummary, TableSummary } from "../protocol";
import { tokenOf } from "../storage";
import { button } from "../ui/controls";
import { element, fill } from "../ui/dom";
import { showPage } from "../ui/page";
import { pickFile, textOf } from "../ui/transfer";

const GAMES_AT_ONCE = 48;
const TABLES_AT_ONCE = 3;
const TABLES_REFRESHED_EVERY = 4000;

export async function homePage(): Promise<void> {
  const [server, games] = await Promise.all([get("/api/server"), get("/api/games")]);
  // A server of one game opens on that game, but a link from one of its own pages leads to the gallery.
  const arrived = !document.referrer.startsWith(location.origin);
  if (server.featured && arrived && (await get("/api/tables")).length === 0) {
    return location.replace(gameUrl(server.featured));
  }
  showPage("Games", element("main", { class: "page" }, tablesInPlay(), gallery(games)));
}

function tablesInPlay(): HTMLElement {
  const section = element("section", { hidden: true });
  let shown = "";
  const show = (tables: TableSummary[], limit: number) => {
    const more = tables.length > limit && button(`Show all ${tables.length}`, () => show(tables, tables.length));
    const cards = element("div", { class: "tables" }, ...tables.slice(0, limit).map(tableCard));
    fill(section, element("h2", {}, "Tables"), cards, more);
    section.hidden = tables.length === 0;
  };
  const refresh = async () => {
    const tables = await get("/api/tables").catch(() => null);
    const outline = JSON.stringify(tables?.map(({ id, seats, over }) => [id, seats, over]).sort());
    if (!tables || outline === shown) return;
    shown = outline;
    show(tables, TABLES_AT_ONCE);
  };
  void refresh();
  setInterval(() => document.hidden || refresh(), TABLES_REFRESHED_EVERY);
  return section;
}

function tableCard(table: TableSummary): HTMLElement {
  const names = table.seats.filter((name) => name !== null);
  const open = table.seats.length - names.length;
  const visit = open > 0 ? "Join" : "Watch";
  const action = table.over ? "Replay" : tokenOf(table.id) ? "Return" : visit;
  const people = [...names, ...(open > 0 ? [`${open} open ${open === 1 ? "seat" : "seats"}`] : [])];
  return element(
    "a",
    { class: "panel table-card", href: tableUrl(table.id) },
    thumbnail(table.game),
    element("div", {}, element("h3", {}, table.name), element("small", {}, people.join(", "))),
    element("span", { class: `button ${table.over ? "" : "primary"}` }, action),
  );
}

export function thumbnail(game: string | null): HTMLElement {
  const image = element("img", { loading: "lazy", alt: "", src: game ? thumbnailUrl(game) : "/icon.svg" });
  image.addEventListener("error", () => image.setAttribute("src", "/icon.svg"), { once: true });
  return element("div", { class: "thumbnail" }, image);
}

function gallery(games: GameSummary[]): HTMLElement {
  const search = element("input", { type: "search", placeholder: "Search", "aria-label": "Search" });
  const results = element("div", { class: "stack" });
  const show = () => fill(results, ...galleryPage(games.filter((game) => matches(game, search.value))));
  search.addEventListener("input", show);
  show();
  const heading = element("h1", {}, "What shall we play?");
  const upload = button("Open a record…", uploadRecord);
  return element("section", {}, element("div", { class: "heading" }, heading, search, upload), results);
}

function galleryPage(games: GameSummary[]): HTMLElement[] {
  if (games.length === 0) return [element("p", { role: "status" }, "No game matches.")];
  const grid = element("div", { class: "gallery" });
  const extend = () => {
    grid.append(...games.slice(grid.children.length, grid.children.length + GAMES_AT_ONCE).map(gameCard));
    more.hidden = grid.children.length === games.length;
  };
  const more = button("Show more", extend);
  extend();
  return [grid, more];
}

/** Lower case without accents, so that "ma" finds "Mā". */
const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function matches(game: GameSummary, search: string): boolean {
  const text = plain(`${game.name} ${game.id} ${game.summary}`);
  return plain(search)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function gameCard(game: GameSummary): HTMLElement {
  const words = element("div", {}, element("h3", {}, game.name), element("small", {}, game.summary || game.folder));
  return element("a", { class: "panel game-card", href: gameUrl(game.id) }, thumbnail(game.id), words);
}

async function uploadRecord(): Promise<void> {
  const file = await pickFile();
  await openTable({ from: { record: await textOf(file) }, listed: false });
}
