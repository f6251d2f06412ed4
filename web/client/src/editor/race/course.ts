/** A race board as its author draws it: fields on a grid, the links between them, and each player's ends. */

export const GRID = 13;
export const MOST_PLAYERS = 4;

/** A place on the grid, numbered row by row from the top left. */
export type Field = number;

export interface Course {
  fields: Field[];
  /** The way from one field to the next. A field may have several. */
  links: [from: Field, to: Field][];
  /** Where each player's pawns enter, and where they finish. */
  players: { start: Field | null; goal: Field | null }[];
  pawns: number;
}

export const columnOf = (field: Field): number => field % GRID;
export const rowOf = (field: Field): number => Math.floor(field / GRID);

export function emptyCourse(): Course {
  return { fields: [], links: [], players: [0, 1].map(() => ({ start: null, goal: null })), pawns: 2 };
}

export function addField(course: Course, field: Field): void {
  if (!course.fields.includes(field)) course.fields.push(field);
}

export function link(course: Course, from: Field, to: Field): void {
  if (from !== to && !course.links.some(([a, b]) => a === from && b === to)) course.links.push([from, to]);
}

export function removeField(course: Course, field: Field): void {
  course.fields = course.fields.filter((other) => other !== field);
  course.links = course.links.filter((ends) => !ends.includes(field));
  for (const player of course.players) {
    if (player.start === field) player.start = null;
    if (player.goal === field) player.goal = null;
  }
}

/** The shortest way along the links, both ends included. */
function shortestWay({ links }: Course, start: Field, goal: Field): Field[] | undefined {
  const ways = new Map([[start, [start]]]);
  for (const [field, way] of ways) {
    for (const [from, to] of links) if (from === field && !ways.has(to)) ways.set(to, [...way, to]);
  }
  return ways.get(goal);
}

/**
 * Each player's route, or a sentence that says what is missing. A player whose ends are not set begins on the first
 * field that was placed, and finishes on the last.
 */
export function routesOf(course: Course): Field[][] | string {
  const routes = [];
  for (const [index, player] of course.players.entries()) {
    const start = player.start ?? course.fields[0];
    const goal = player.goal ?? course.fields.at(-1);
    if (start === undefined || goal === undefined || course.fields.length < 2) return "Place at least two fields.";
    if (start === goal) return `Player ${index + 1} starts on the goal: move one of them.`;
    const route = shortestWay(course, start, goal);
    if (!route) return `No arrows lead from the start of player ${index + 1} to their goal.`;
    routes.push(route);
  }
  return routes;
}
