/** The part of the protocol that describes a Petri net. Places and transitions are numbered throughout the net. */

/** All that never changes. */
export interface World {
  /** One for each instance of a page, parents first. */
  levels: Level[];
  /** What the skin calls each player, or else `Player 1` and so on. */
  players: string[];
  /** The URL of each `picture`, `background` and `sound` that could be read. */
  media: Record<string, string>;
  /** What is amiss in the skin. */
  warnings: string[];
}

export interface Level {
  name: string;
  parent: number | null;
  background: string | null;
  /** A port and its socket, or fused places, are one `place` on several levels. */
  locations: (Figure & { place: number; isPort: boolean })[];
  paths: (Figure & { transition: number; guard: string; sound: string | null })[];
  portals: (Figure & { level: number; sound: string | null })[];
  links: Link[];
}

/** Its centre is in the net's own units, with `y` growing downwards. */
export interface Figure {
  name: string;
  x: number;
  y: number;
  picture: string | null;
}

/** The index of a path or of a portal in its level. */
export interface NetNode {
  path?: number;
  portal?: number;
}

export interface Link {
  /** An index into `Level.locations`. */
  location: number;
  node: NetNode;
  kind: "input" | "output" | "both" | "inhibitor" | "reset";
  /** In order from the place to the node. */
  bends: [number, number][];
  text: string;
}

/** The tokens of one value on a place. */
export interface Sprite {
  place: number;
  /** The outermost level that shows the place. */
  level: number;
  value: string;
  count: number;
  /** On a timed place, each time stamp with its number of tokens, the earliest first. */
  stamps?: [string, number][];
  owner: number | null;
  picture: string | null;
}

export interface Firing {
  transition: number;
  level: number;
  /** The sprite that is steered comes first. */
  travels: Travel[];
}

/** A token that is made has no `from`, one that is used up no `to`, and one that is only read stays where it is. */
export interface Travel {
  value: string;
  becomes: string;
  count: number;
  from: number | null;
  to: number | null;
  owner: number | null;
}
