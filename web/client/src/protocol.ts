/**
 * All that passes between the browser and `ludii-rs serve`: JSON over HTTP, and one WebSocket for each open table.
 *
 * The client holds no rules. The server draws what a seat may see, lists its moves, and checks every request.
 * Every string but an `svg` is somebody's text: show it as text, never as HTML.
 *
 * Pages: `/`, `/game/…`, `/table/{id}` and `/editor` all serve `index.html`. Any other file of `web/dist/` is served
 * under its own name, such as `/app.js`. Scripts must come from those files; inline styles are allowed.
 */

export type * from "./net/protocol";

import type { Firing, Sprite, World } from "./net/protocol";

/** The version of this protocol, as `ServerInfo` gives it. */
export const PROTOCOL_VERSION = 1;

/** A place at a table, counted from 1. It keeps its number when the rules let players swap sides. */
export type Seat = number;
/** A site, as the `data-site` attributes of the SVG name it. */
export type Site = string;
/** A point in the coordinates of the SVG's `viewBox`. */
export type Point = [x: number, y: number];
/** A device's secret at one table. It holds all the seats that the device has taken. Keep it in `localStorage`. */
export type Token = string;

// HTTP

/**
 * The routes. A request body is JSON, sent as `application/json`. A failure has a 4xx or 5xx status and a `Failure`.
 * A game's id may hold slashes, so it travels in the query.
 */
export interface Routes {
  "GET /api/server": { reply: ServerInfo };
  /** The gallery. Every word of `search` must occur in a game's name, id or summary. */
  "GET /api/games": { query: { search?: string }; reply: GameSummary[] };
  /** Compiles a game with some options. */
  "POST /api/game": { body: GameChoice; reply: GameDetails };
  /** The opening position, for an `<img>`. It fails if the game does not compile. */
  "GET /api/thumbnail": { query: { game: string }; reply: "image/svg+xml" };
  /** The description as written, for the editor. */
  "GET /api/source": { query: { game: string }; reply: { text: string } };
  /** Compiles a draft. Mistakes in it are a reply, not a failure. */
  "POST /api/check": { body: Draft; reply: Checked };
  /** What fits at a place of a draft. The items are not narrowed down by what has been typed of the word. */
  "POST /api/complete": { body: Cursor; reply: Stretch & { items: Proposed[] } };
  /** What the word at a place of a draft means. */
  "POST /api/hover": { body: Cursor; reply: (Stretch & { articles: Article[] }) | null };
  /** The draft in the layout of `ludii-rs fmt`. It fails if the draft does not parse. */
  "POST /api/format": { body: { text: string }; reply: { text: string } };
  /** Writes a `.lud` file into the served folder, if `ServerInfo.canSave`. It replaces one only with `overwrite`. */
  "POST /api/save": { body: { name: string; text: string; overwrite?: boolean }; reply: { game: string } };
  /** The listed tables, the most recently used first. */
  "GET /api/tables": { reply: TableSummary[] };
  "POST /api/tables": { body: NewTable; reply: Opened };
  /** The table's `link` as a QR code, for an `<img>`. */
  "GET /api/tables/{id}/qr": { reply: "image/svg+xml" };
  /** The record as a download. It is refused while `View.canDownload` is false. */
  "GET /api/tables/{id}/record": { reply: "application/jsonl" };
  /** The WebSocket. The first message must be a `hello`. */
  "GET /api/tables/{id}/socket": { send: ClientMessage; receive: ServerMessage };
}

export interface Failure {
  code: ErrorCode;
  /** A sentence to show. */
  message: string;
  /** The mistakes, if a description did not compile. */
  diagnostics?: Diagnostic[];
}

export type ErrorCode =
  | "malformed"
  | "too-large"
  | "not-found"
  | "forbidden"
  /** The `epoch` or `ply` is not the current one. */
  | "stale"
  | "out-of-turn"
  | "illegal"
  /** The seat is taken, or the file exists. */
  | "conflict"
  /** The description does not compile, or one of its rules failed. */
  | "description"
  /** A limit on time, on the rate of messages, or on the number of tables or connections was reached. */
  | "busy"
  | "storage";

export interface ServerInfo {
  protocol: number;
  version: string;
  /** The address to share, such as `http://192.168.1.7:8080`. */
  address: string;
  /** Whether other devices can connect. */
  lan: boolean;
  /** Whether this browser is on the host, and a folder is served. */
  canSave: boolean;
  /** The game to open first, if the server was started with a single one. */
  featured: string | null;
  /** The computer players on offer: `easy`, `normal` and `hard` come first. */
  agents: { id: string; label: string }[];
}

export interface GameSummary {
  id: string;
  name: string;
  /** The start of its description, or "". */
  summary: string;
  /** The subfolder that it is in, or "". */
  folder: string;
  /** Whether it comes with the program rather than from the served folder. */
  embedded: boolean;
}

export interface Selection {
  /** Options as `Category/Item`. */
  options?: string[];
  ruleset?: string | null;
}

export interface GameChoice extends Selection {
  game: string;
}

export interface Draft extends Selection {
  text: string;
}

export interface GameDetails {
  name: string;
  players: number;
  /** Prose from the metadata, or "". */
  description: string;
  rules: string;
  /** Whether seats see different things. */
  hidesInformation: boolean;
  /** Whether it is a Petri net. It then has a `World`, and its players need not take turns. */
  isNet: boolean;
  options: OptionCategory[];
  rulesets: { name: string; selected: boolean }[];
}

export interface OptionCategory {
  name: string;
  /** `id` is what `Selection.options` takes. */
  items: { id: string; name: string; description: string; selected: boolean }[];
}

export interface Checked {
  /** `null` if the draft has errors. */
  game: GameDetails | null;
  diagnostics: Diagnostic[];
}

/** Offsets into a text in UTF-16 units, as CodeMirror counts. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Cursor {
  text: string;
  /** In UTF-16 units. */
  at: number;
}

export interface Proposed {
  label: string;
  insert: string;
  /** Where in `insert` the cursor goes, in UTF-16 units. */
  caret: number;
  kind: "ludeme" | "word" | "label" | "define" | "option" | "name";
  detail: string;
  doc: string;
}

/** Any part may be "". */
export interface Article {
  signature: string;
  meaning: string;
  example: string;
}

/** A mistake in a library define points at its call. */
export interface Diagnostic extends Stretch {
  severity: "error" | "warning";
  message: string;
  hints: string[];
  /** Counted from 1. */
  line: number;
}

export interface NewTable extends Selection {
  /** A game of the gallery, the text of a draft, or the text of a record, which is played up to its last move. */
  from: { game: string } | { draft: string } | { record: string };
  /** Who sits where, the first seat first. Seats left out are open, and entries past the last seat are ignored. */
  seats?: NewSeat[];
  /** Whether the front page shows it. The default is true. */
  listed?: boolean;
  /** For the editor's preview: never listed or saved, and closed soon after its last connection. */
  temporary?: boolean;
  /** Whether a person's dice stay hidden until a `roll`. The default is true. */
  tapToRoll?: boolean;
  /** The least time before a computer's move, in milliseconds, up to 5000. The default is 700. */
  pace?: number;
}

/** A `human` sits at the device that opens the table. */
export type NewSeat = { kind: "open" } | { kind: "human"; name: string } | { kind: "agent"; agent: string };

export interface Opened {
  id: string;
  /** The token of the table's owner. */
  token: Token;
  link: string;
}

export interface TableSummary {
  id: string;
  /** The game's id, or `null` for a draft. */
  game: string | null;
  name: string;
  /** The name on each seat, or `null` where it is open. */
  seats: (string | null)[];
  ply: number;
  over: boolean;
}

// WebSocket

/** Names a position. `ply` counts the moves made, and `epoch` changes with every undo and rematch. */
export interface At {
  epoch: number;
  ply: number;
}

/**
 * A message of at most 4 KiB. With an `id`, it is answered by exactly one `ack` or `error` with that `id`, after any
 * `table` and `view` that it causes. An acknowledged change is on disk.
 */
export type ClientMessage = { id?: number } & (
  | /** Joins as a spectator, or rejoins the token's seats. Answered by `welcome`, `table` and `view`. */
  { type: "hello"; token?: Token | null; upright?: boolean }
  /** Says whether the screen is now taller than wide, as `hello` did. Pictures are laid out to suit it. */
  | { type: "screen"; upright: boolean }
  /** Takes an open seat, or renames one's own and takes it back from a stand-in. A device may hold several. */
  | { type: "sit"; seat: Seat; name: string }
  /**
   * Opens a seat: one's own, or a computer's (for players and the owner), or an absent person's (for the owner,
   * unless it has secrets in a game under way).
   */
  | { type: "vacate"; seat: Seat }
  /**
   * Lets a computer play a seat. Players and the owner may ask it for any seat but that of another person who is
   * connected. On a person's seat it is a stand-in, which leaves on `sit`, or by itself when an absent holder returns.
   */
  | { type: "agent"; seat: Seat; agent: string }
  /** Shows the dice, when `View.mustRoll`. */
  | ({ type: "roll" } & At)
  /**
   * Makes the move with this `Move.index` and `Move.seat`. In a net it is not stale if only other seats have moved
   * since, a few times at most, and it is still open.
   */
  | ({ type: "move"; move: number; seat?: Seat } & At)
  /** Asks what a computer would play. Answered by `hint`, perhaps after the `ack`. */
  | ({ type: "hint" } & At)
  /** Takes back this device's last move and all since. Other people at the table must `consent`. */
  | ({ type: "undo" } & At)
  /** Answers `Table.proposal`. Its proposer withdraws it by disagreeing. A move cancels it. */
  | { type: "consent"; agree: boolean }
  /** Starts again with the same seats: at once if the game is over, and otherwise by consent. */
  | { type: "rematch" }
  /** Deletes the table and its file, for its owner: at once if the game is over, and otherwise by consent. */
  | { type: "delete" }
  /** Asks for the position after `ply` moves, for the replay slider. Answered by `position`. */
  | { type: "position"; ply: number }
  /**
   * Asks the rule debugger about the position after `ply` moves, when `View.canExplain`: `why` for the last move,
   * `why end`, a move with or without `why`, or a ludeme. Answered by `explanation`, perhaps after the `ack`.
   */
  | { type: "explain"; ply: number; question: string }
  /** Changes `Table.pace` or `Table.tapToRoll`, for players and the owner. */
  | { type: "settings"; pace?: number; tapToRoll?: boolean }
  /** Does nothing. With an `id`, it tells whether the connection is alive. */
  | { type: "ping" }
);

export type ServerMessage =
  | ({ type: "welcome" } & Welcome)
  | ({ type: "table" } & Table)
  | ({ type: "view" } & View)
  | ({ type: "hint"; move: number } & At)
  | ({ type: "position"; ply: number; lastMove: LastMove | null } & Picture)
  | ({ type: "explanation" } & Explanation)
  | { type: "ack"; id: number }
  | ({ type: "error"; id: number | null } & Failure);

/** It comes again, followed by `table` and `view`, whenever a net is reloaded. */
export interface Welcome {
  /** The token to keep. It is the one of `hello` if the table knows that one. */
  token: Token;
  game: GameDetails;
  gameId: string | null;
  link: string;
  sounds: Sounds;
  world: World | null;
}

/** The URLs of a skin's sounds, by event, such as `move`, `capture`, `roll`, `turn` and `win`. */
export type Sounds = Record<string, string>;

/** Who is at the table. It is sent whenever that changes. */
export interface Table {
  seats: SeatInfo[];
  spectators: number;
  /** Whether this device opened the table. */
  isOwner: boolean;
  proposal: Proposal | null;
  tapToRoll: boolean;
  pace: number;
}

export interface SeatInfo {
  seat: Seat;
  /** Who holds it. */
  kind: "open" | "human" | "agent";
  /** A person's name, a computer's label, or "". */
  name: string;
  /** The computer that plays it. On a `human` seat it is a stand-in. */
  agent: string | null;
  /** Whether this device holds it. */
  mine: boolean;
  /** Whether its holder is connected. A computer always is. */
  present: boolean;
}

export interface Proposal {
  kind: "undo" | "rematch" | "delete";
  by: Seat;
  /** The seats that have yet to agree. */
  waitingFor: Seat[];
}

/** A position as one viewer sees it. */
export interface Picture {
  /** A whole `<svg>` element. Its sites and pieces carry `data-site`. It is "" for a net. */
  svg: string;
  /** The marking of a net. */
  sprites?: Sprite[];
  dice: Die[];
  /** Each seat's score, if the game has scores. */
  scores: number[] | null;
}

export interface Die {
  /** 0 until it is rolled, when `View.mustRoll`. */
  pips: number;
  /** Whether the mover has just rolled it. */
  fresh: boolean;
  used: boolean;
}

/** The current position. It is sent after every move, roll, undo and rematch, and when a device's seats change. */
export interface View extends At, Picture {
  /**
   * The seat whose secrets the picture shows, or `null` for a spectator. With several seats on one device it is the
   * one to move, or else the one that moved last: cover the picture when it changes in a game that hides information.
   */
  viewer: Seat | null;
  /** The seat to move, or `null` when the game is over. Where several can, it is one of this device if possible. */
  mover: Seat | null;
  /** The colour of each seat's pieces, as `#rrggbb`. */
  colours: string[];
  /** Whether the mover has yet to `roll`. Until then nobody is sent the dice or the moves. */
  mustRoll: boolean;
  /** The legal moves, if this device is to move. A single one is forced, and the client may send it by itself. */
  moves: Move[];
  /** The move that led here. Animate it if `ply` is one more than in the last view of the same `epoch`. */
  lastMove: LastMove | null;
  /** The move list: keep the first `keep` entries that you have, and append `entries`. */
  log: { keep: number; entries: LogEntry[] };
  result: Result | null;
  /** Why play has stopped, if a rule failed or ran too long. An undo or a rematch clears it. */
  fault: string | null;
  canUndo: boolean;
  /** Whether the record may be had: when the game is over, or if nothing in it is secret. */
  canDownload: boolean;
  /** Whether the rule debugger, which sees everything, could tell this device no secret. */
  canExplain: boolean;
}

export interface Explanation {
  question: string;
  remarks: Remark[];
}

export interface Remark {
  text: string;
  /** How far it is indented under the remarks that it gives the reasons for. */
  depth: number;
  passage: Passage | null;
}

/** A part of the description. */
export interface Passage extends Stretch {
  line: number;
  /** Its beginning, on one line. */
  excerpt: string;
}

export interface Move {
  index: number;
  /** Such as `e2-e4`, `play Ace of Cups` or `pass`. No two moves of a position have the same. */
  label: string;
  /** Where it begins and ends. They are equal for a placement, and `null` for a move such as a pass. */
  from: Site | null;
  to: Site | null;
  /** The place in its stack of the piece or card that it takes from `from`, counted from 0, if it names one. */
  level: number | null;
  /** In a net, the seat that it is offered to. A move that is open to several is listed for each. */
  seat?: Seat;
  firing?: Firing;
}

export interface LastMove extends LogEntry {
  from: Site | null;
  to: Site | null;
  /** The centres that the piece passes, both ends included: field by field along a track. It may be empty. */
  path: Point[];
  firing?: Firing;
}

export interface LogEntry {
  seat: Seat;
  /** The move in words that this device may read, and after any `;` what it was shown or told as a result. */
  label: string;
  /** The pips that were rolled for it. */
  dice: number[];
}

export interface Result {
  /** Each seat's rank, where 1 is best and ties share the mean. */
  ranks: number[];
  /** Empty for a draw. */
  winners: Seat[];
  /** Whether a limit on the game's length ended it. */
  cutOff: boolean;
}
