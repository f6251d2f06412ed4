//! Gives the keys of a skin their meanings in a net.

use rustc_hash::FxHashMap;

use super::properties::{self, Property};
use super::{Goal, Selector};
use crate::error::{Site, one_line, suggestion};
use crate::limits::MAX_PLAYERS;
use crate::ml::{Colour, Value, parse_expression};
use crate::net::marking::Bag;
use crate::net::{Instance, terms};
use crate::read::{Document, Inscription};
use crate::{Net, Result};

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
    pub(crate) fn dress(&mut self, skin: &str, document: &Document, instances: &[Instance]) -> Result<()> {
        (self.skin.pictures, self.skin.owners) =
            (vec![Vec::new(); self.places.len()], vec![Vec::new(); self.places.len()]);
        let pages = instances.iter().map(|instance| document.pages[instance.page].name.as_str()).collect();
        let mut dresser = Dresser { net: self, document, pages };
        dresser.seat(1);
        let mut properties = properties::parse(skin)?;
        // The more a key says, the later it is applied.
        properties.sort_by_key(|property| property.key.matches('.').count());
        properties.iter().try_for_each(|property| dresser.apply(property))?;
        self.skin.pictures.iter_mut().for_each(|choices| choices.sort_by(|one, other| one.0.cmp(&other.0)));
        self.skin.owners.iter_mut().for_each(|choices| choices.sort_by(|one, other| one.0.cmp(&other.0)));
        self.name = self.skin.title.clone().unwrap_or_else(|| one_line(&self.name));
        Ok(())
    }
}

struct Dresser<'a> {
    net: &'a mut Net,
    document: &'a Document,
    /// The name of each level's page.
    pages: Vec<&'a str>,
}

fn is_named(name: &str, wanted: &str) -> bool {
    name.replace(' ', "_") == wanted.replace(' ', "_")
}

/// Whether a key's subject means a node: it is empty, the node's name, or that after the name of its page or level.
fn means(subject: &str, levels: [&str; 2], name: &str) -> bool {
    subject.is_empty()
        || is_named(name, subject)
        || levels.iter().any(|level| is_named(&format!("{level}.{name}"), subject))
}

impl Dresser<'_> {
    fn apply(&mut self, property: &Property) -> Result<()> {
        let (kind, subject) = property.key.split_once('.').unwrap_or((&property.key, ""));
        let (text, subject) = (Some(one_line(&property.value)).filter(|text| !text.is_empty()), subject.trim());
        let mut is_used = true;
        match (kind, subject) {
            ("title", "") => self.net.skin.title = text,
            ("description", "") => self.net.skin.description = text,
            ("rules", "") => self.net.skin.rules = text,
            ("player", _) => {
                let player = self.player(subject, property)?;
                text.into_iter().for_each(|name| self.net.skin.players[player - 1] = name);
            }
            ("owner", _) => {
                let player = self.player(&property.value, property)?;
                let tokens = self.tokens(subject);
                is_used = !tokens.is_empty();
                tokens
                    .into_iter()
                    .for_each(|(place, selector)| self.net.skin.owners[place].insert(0, (selector, player)));
            }
            ("sprite", _) => {
                let (file, tokens) = (self.file(property, PICTURES)?, self.tokens(subject));
                is_used = !tokens.is_empty();
                tokens
                    .into_iter()
                    .for_each(|(place, selector)| self.net.skin.pictures[place].insert(0, (selector, file.clone())));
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
        let path = property.value.replace('\\', "/");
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
        for (level, &page) in self.net.levels.iter_mut().zip(&self.pages) {
            let (paths, portals) = (level.paths.iter_mut(), level.portals.iter_mut());
            let slots: Vec<(&str, &mut Option<String>)> = match kind {
                "background" => vec![(if is_named(page, subject) { page } else { &level.name }, &mut level.background)],
                "place" => level.locations.iter_mut().map(|place| (&*place.name, &mut place.picture)).collect(),
                "path" => paths.map(|path| (&*path.name, &mut path.picture)).collect(),
                "portal" => portals.map(|portal| (&*portal.name, &mut portal.picture)).collect(),
                _ => (paths.map(|path| (&*path.name, &mut path.sound)))
                    .chain(portals.map(|portal| (&*portal.name, &mut portal.sound)))
                    .collect(),
            };
            for (_, slot) in slots.into_iter().filter(|(name, _)| means(subject, [page, &level.name], name)) {
                (*slot, is_used) = (Some(file.clone()), true);
            }
        }
        Ok(is_used)
    }

    /// The places that can hold the tokens which a key's subject means, and which of their tokens those are.
    fn tokens(&self, subject: &str) -> Vec<(usize, Selector)> {
        let mut known = FxHashMap::default();
        let selected = self.net.places.iter().enumerate().filter_map(|(index, place)| {
            let selector = known
                .entry(std::sync::Arc::as_ptr(&place.colour))
                .or_insert_with(|| self.selector(subject, &place.colour));
            Some((index, selector.clone()?))
        });
        selected.collect()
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
        let evaluated = parse_expression(text)
            .ok()
            .flatten()
            .and_then(|expr| self.document.environment.evaluate(&expr, &colour.of).ok());
        let legal = evaluated.filter(|value| colour.contains(value) == Ok(true));
        legal.or_else(|| colour.members().ok()?.iter().find(|member| colour.show(member) == text).cloned())
    }

    fn goals(&mut self, subject: &str, property: &Property) -> Result<()> {
        let winners = if subject.is_empty() { u32::MAX } else { 1 << (self.player(subject, property)? - 1) };
        for alternative in property.value.split(" or ") {
            let demands =
                alternative.split(" and ").map(|demand| self.demand(demand, property)).collect::<Result<_>>()?;
            self.net.skin.goals.push(Goal { winners, demands });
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
        let expr = parse_expression(text).map_err(|problem| property.error(problem.quoting(text)))?;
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
        let levels = self.net.levels.iter().zip(&self.pages);
        let locations = || {
            levels.clone().flat_map(|(level, page)| level.locations.iter().map(move |at| ([*page, &level.name], at)))
        };
        let mut meant = locations().filter(|(levels, location)| means(name, *levels, &location.name));
        let (levels, first) = meant.next().ok_or_else(|| {
            property
                .error(format!("there is no place `{name}`{}", suggestion(name, locations().map(|(_, at)| &*at.name))))
        })?;
        if meant.any(|(_, other)| other.place != first.place) {
            return Err(
                property.error(format!("several places are called `{name}`: write `{}.{}`", levels[1], first.name))
            );
        }
        Ok(first.place)
    }
}
