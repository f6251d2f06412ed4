//! Reads the `.properties` file of a net into its skin and its levels.

mod nodes;
mod syntax;

use std::collections::BTreeMap;
use std::sync::Arc;

use nodes::{Nodes, Part, is_named};
use rustc_hash::FxHashMap;
use syntax::Property;

use crate::error::{Site, one_line, suggestion};
use crate::limits::MAX_PLAYERS;
use crate::marking::Bag;
use crate::ml::{Colour, Dialect, Value, parse_expression};
use crate::net::{Instance, terms};
use crate::read::{Document, Inscription};
use crate::skin::{Goal, Selector};
use crate::{Net, Result, fuel};

const KEYS: [&str; 12] = [
    "title",
    "description",
    "rules",
    "player",
    "owner",
    "win",
    "background",
    "place",
    "path",
    "portal",
    "sound",
    "sprite",
];
const PICTURES: &[&str] = &["svg", "png", "jpg", "jpeg", "gif", "webp"];
const SOUNDS: &[&str] = &["wav", "ogg", "mp3"];

impl Net {
    /// Applies a skin. A picture of something that the net lacks is only a warning, so that nodes can be deleted freely.
    pub(crate) fn apply_skin(&mut self, skin: &str, document: &Document, instances: &[Instance]) -> Result<()> {
        let (mut colours, mut numbers) = (Vec::new(), FxHashMap::default());
        for place in &self.places {
            self.skin.colours.push(*numbers.entry(Arc::as_ptr(&place.colour)).or_insert_with(|| {
                colours.push(Arc::clone(&place.colour));
                colours.len() - 1
            }));
        }
        self.skin.pictures.resize(colours.len(), BTreeMap::new());
        self.skin.owners.resize(colours.len(), BTreeMap::new());
        let mut properties = syntax::parse(skin, names_part, &mut self.warnings)?;
        // The more a key says, the later it is applied.
        properties.sort_by_key(|property| property.key.matches('.').count());
        let pages = instances.iter().map(|instance| document.pages[instance.page].name.as_str());
        let nodes = if properties.is_empty() { Nodes::default() } else { Nodes::new(&self.levels, pages) };
        let mut reader = Reader { net: self, document, colours, nodes };
        reader.seat(1);
        for property in &properties {
            reader.apply(property)?;
            fuel::burn(0).map_err(|fault| property.error(fault))?;
        }
        if self.skin.goals.is_empty() {
            self.add_final_markings(document, &instances[0])?;
        }
        self.name = self.skin.title.clone().unwrap_or_else(|| one_line(&self.name));
        Ok(())
    }

    /// Everybody wins in a final marking. Tools write an empty one for a net that has none.
    fn add_final_markings(&mut self, document: &Document, top: &Instance) -> Result<()> {
        for marking in &document.final_markings {
            let mut demands = BTreeMap::new();
            for (position, tokens) in marking {
                let place = top.places[*position];
                let bag = terms::constant(&document.environment, tokens, &self.places[place].colour)?;
                if !bag.is_empty() && demands.insert(place, bag).is_some() {
                    return Err(tokens.site.error(format!("it names `{}` twice", self.places[place].name)));
                }
            }
            if !demands.is_empty() {
                self.skin.goals.push(Goal { winners: u32::MAX, demands: Vec::from_iter(demands), is_exact: true });
            }
        }
        Ok(())
    }
}

/// Whether a key that begins so goes on with the name of a page, a node or some tokens.
fn names_part(key: &str) -> bool {
    key.split_once('.').is_some_and(|(kind, _)| !matches!(kind, "player" | "win"))
}

/// A text with its line breaks and tabs, but with nothing else that steers a terminal.
fn paragraphs(text: &str) -> Option<String> {
    let line = |line: &str| Vec::from_iter(line.split('\t').map(ludii_lang::printable)).join("\t");
    Some(Vec::from_iter(text.trim().lines().map(line)).join("\n")).filter(|text| !text.is_empty())
}

struct Reader<'a> {
    net: &'a mut Net,
    document: &'a Document,
    /// The colour sets of the places, each once.
    colours: Vec<Arc<Colour>>,
    nodes: Nodes,
}

impl Reader<'_> {
    fn apply(&mut self, property: &Property) -> Result<()> {
        let (kind, subject) = property.key.split_once('.').unwrap_or((&property.key, ""));
        let subject = subject.trim();
        let line = || property.value().map(|value| Some(one_line(&value)).filter(|text| !text.is_empty()));
        let mut is_used = true;
        match (kind, subject) {
            ("title", "") => self.net.skin.title = line()?,
            ("description", "") => self.net.skin.description = paragraphs(&property.value()?),
            ("rules", "") => self.net.skin.rules = paragraphs(&property.value()?),
            ("player", _) => {
                let player = self.player(subject, property)?;
                line()?.into_iter().for_each(|name| self.net.skin.players[player - 1] = name);
            }
            ("owner", _) => {
                let player = self.player(property.value()?.trim(), property)?;
                let tokens = self.tokens(subject);
                is_used = !tokens.is_empty();
                for (colour, selector) in tokens {
                    self.net.skin.owners[colour].insert(selector, player);
                }
            }
            ("sprite", _) => {
                let (file, tokens) = (self.file(property, PICTURES)?, self.tokens(subject));
                is_used = !tokens.is_empty();
                for (colour, selector) in tokens {
                    fuel::burn(file.len()).map_err(|fault| property.error(fault))?;
                    self.net.skin.pictures[colour].insert(selector, file.clone());
                }
            }
            ("win", _) => self.goals(subject, property)?,
            ("background" | "place" | "path" | "portal" | "sound", _) => {
                is_used = self.decorate(kind, subject, property)?
            }
            _ => self.net.warnings.push(property.error(format!("there is no such key{}", suggestion(kind, KEYS)))),
        }
        if !is_used && !subject.is_empty() {
            self.net
                .warnings
                .push(property.error(format!("the net has nothing of this kind that is called `{subject}`")));
        }
        Ok(())
    }

    fn seat(&mut self, players: usize) {
        let names = &mut self.net.skin.players;
        names.extend((names.len() + 1..=players).map(|player| format!("Player {player}")));
    }

    fn player(&mut self, number: &str, property: &Property) -> Result<usize> {
        let player = number.parse().ok().filter(|player| (1..=MAX_PLAYERS).contains(player));
        let player = player.ok_or_else(|| property.error(format!("a player is a number from 1 to {MAX_PLAYERS}")))?;
        self.seat(player);
        Ok(player)
    }

    fn file(&mut self, property: &Property, extensions: &[&str]) -> Result<String> {
        let path = property.path();
        let parts: Vec<&str> = path.split('/').filter(|part| *part != ".").collect();
        if parts
            .iter()
            .any(|part| ["", ".."].contains(part) || part.contains(|letter: char| letter == ':' || letter.is_control()))
        {
            return Err(property.error("a file must lie in the net's folder or below it, and be named relative to it"));
        }
        if !path.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension.to_lowercase().as_str()))
        {
            return Err(property.error(format!("the file's name must end in one of .{}", extensions.join(", ."))));
        }
        self.net.skin.files.insert(parts.join("/"), property.range.clone());
        Ok(parts.join("/"))
    }

    /// Gives a file to the parts of levels that a key means, and tells whether there were any.
    fn decorate(&mut self, kind: &str, subject: &str, property: &Property) -> Result<bool> {
        let (file, mut is_used) = (self.file(property, if kind == "sound" { SOUNDS } else { PICTURES })?, false);
        for &(level, part) in self.nodes.named(subject) {
            let level = &mut self.net.levels[level];
            let slot = match (kind, part) {
                ("background", Part::Background) => &mut level.background,
                ("place", Part::Location(at)) => &mut level.locations[at].picture,
                ("path", Part::Path(at)) => &mut level.paths[at].picture,
                ("sound", Part::Path(at)) => &mut level.paths[at].sound,
                ("portal", Part::Portal(at)) => &mut level.portals[at].picture,
                ("sound", Part::Portal(at)) => &mut level.portals[at].sound,
                _ => continue,
            };
            fuel::burn(file.len()).map_err(|fault| property.error(fault))?;
            (*slot, is_used) = (Some(file.clone()), true);
        }
        Ok(is_used)
    }

    /// The colour sets that have the tokens which a key's subject means, and which of their tokens those are.
    fn tokens(&self, subject: &str) -> Vec<(usize, Selector)> {
        const STEPS_PER_BYTE: usize = 50;
        let colours = self.colours.iter().take_while(|_| fuel::burn(STEPS_PER_BYTE * subject.len()).is_ok());
        colours.enumerate().filter_map(|(index, colour)| Some((index, self.selector(subject, colour)?))).collect()
    }

    fn selector(&self, subject: &str, colour: &Colour) -> Option<Selector> {
        if subject.is_empty() || is_named(&colour.name, subject) {
            return Some(if subject.is_empty() { Selector::Any } else { Selector::Colour });
        }
        let text = subject.strip_prefix(&format!("{}.", colour.name)).unwrap_or(subject);
        self.value(text, colour).map(Selector::Whole).or_else(|| {
            let &(position, first) = colour.fields().first()?;
            let text = text.strip_prefix(&format!("{}.", first.name)).unwrap_or(text);
            self.value(text, first).map(|value| Selector::Field(position, value))
        })
    }

    /// The value that a text is in CPN ML, or else the one that is written so.
    fn value(&self, text: &str, colour: &Colour) -> Option<Value> {
        let evaluated = parse_expression(text, Dialect::Untimed)
            .ok()
            .flatten()
            .and_then(|expr| self.document.environment.evaluate(&expr, &colour.of).ok());
        let legal = evaluated.filter(|value| colour.contains(value) == Ok(true));
        legal.or_else(|| {
            let members = colour.members().ok()?;
            fuel::burn(members.iter().map(Value::parts).sum()).ok()?;
            members.iter().find(|member| colour.show(member) == text).cloned()
        })
    }

    fn goals(&mut self, subject: &str, property: &Property) -> Result<()> {
        let winners = if subject.is_empty() { u32::MAX } else { 1 << (self.player(subject, property)? - 1) };
        for alternative in property.value()?.split(" or ") {
            let demands =
                alternative.split(" and ").map(|demand| self.demand(demand, property)).collect::<Result<_>>()?;
            self.net.skin.goals.push(Goal { winners, demands, is_exact: false });
        }
        Ok(())
    }

    fn demand(&self, demand: &str, property: &Property) -> Result<(usize, Bag)> {
        let parts = demand
            .split_once(':')
            .map(|(name, tokens)| (name.trim(), tokens.trim()))
            .filter(|(name, _)| !name.is_empty());
        let (name, text) = parts.ok_or_else(|| property.error("a goal is written `PLACE: TOKENS`"))?;
        let place = self.place(name, property)?;
        let colour = &self.net.places[place].colour;
        let expr = parse_expression(text, Dialect::Untimed).map_err(|problem| property.error(problem.quoting(text)))?;
        let expr = expr.ok_or_else(|| property.error(format!("the tokens on `{name}` are missing")))?;
        let inscription =
            Inscription { expr, text: text.into(), site: Site { words: format!("place `{name}`"), range: 0..0 } };
        let tokens = terms::constant(&self.document.environment, &inscription, colour).or_else(|error| {
            self.value(text, colour)
                .and_then(|value| Bag::new(vec![(value, 1)]).ok())
                .ok_or_else(|| property.error(error))
        });
        Ok((place, tokens?))
    }

    fn place(&self, name: &str, property: &Property) -> Result<usize> {
        let (levels, named) = (&self.net.levels, self.nodes.named(name));
        fuel::burn(named.len()).map_err(|fault| property.error(fault))?;
        let mut meant = named.iter().filter_map(|&(level, part)| {
            if let Part::Location(at) = part { Some((&levels[level], &levels[level].locations[at])) } else { None }
        });
        let (level, first) = meant.next().ok_or_else(|| {
            let names = levels.iter().flat_map(|level| &level.locations).map(|location| &*location.name);
            property.error(format!("there is no place `{name}`{}", suggestion(name, names)))
        })?;
        if meant.any(|(_, other)| other.place != first.place) {
            return Err(
                property.error(format!("several places are called `{name}`: write `{}.{}`", level.name, first.name))
            );
        }
        Ok(first.place)
    }
}
