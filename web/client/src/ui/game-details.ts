/** A game's rules and options, as the setup page, the table and the editor show them. */

import type { GameDetails, OptionCategory, Selection } from "../protocol";
import { field, menu } from "./controls";
import { element } from "./dom";

const chosenItem = (category: OptionCategory) => category.items.find((item) => item.selected);

export function rulesText(game: GameDetails): HTMLElement {
  const paragraphs = (game.rules || "This game's file has no rules text.").split(/\n\s*\n/);
  return element("div", { class: "prose" }, ...paragraphs.map((text) => element("p", {}, text.trim())));
}

/** The options in force, in words. */
export function optionsText(game: GameDetails): HTMLElement {
  const entries = game.options.flatMap((category) => {
    const item = chosenItem(category);
    return item ? [element("dt", {}, `${category.name}: ${item.name}`), element("dd", {}, item.description)] : [];
  });
  return element("dl", {}, ...entries);
}

/** The menus for a game's rulesets and options. A new ruleset brings its own options. */
export function optionFields(game: GameDetails, selection: Selection, change: (to: Selection) => unknown) {
  const fields = game.options.map((category) => {
    const choose = (id: string) => {
      const others = game.options.filter((other) => other !== category);
      return change({ options: [...others.flatMap((other) => chosenItem(other)?.id ?? []), id] });
    };
    const choices = category.items.map(({ id, name }) => ({ id, label: name }));
    const item = chosenItem(category);
    return field(category.name, menu(choices, item?.id ?? "", choose), item?.description);
  });
  if (game.rulesets.length === 0) return fields;
  const choices = [{ id: "", label: "Own choice" }, ...game.rulesets.map(({ name }) => ({ id: name, label: name }))];
  const ruleset = selection.ruleset ?? game.rulesets.find(({ selected }) => selected)?.name ?? "";
  const rulesets = menu(choices, ruleset, (name) => change(name ? { ruleset: name } : {}));
  return [field("Ruleset", rulesets), ...fields];
}
