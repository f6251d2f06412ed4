//! A Petri net in the terminal: the tokens on each level.

use ludii_petri::{Ending, Level, Net, Sprite, State, show_time};
use ludii_rs::agents::Rules;

use crate::cli::output::{BOLD, DIM, counted, fill};

const INDENT: usize = 3;

/// A line for each place with tokens, under the name of the outermost level that shows it.
pub(crate) fn marking(net: &Net, state: &State) -> String {
    let (sprites, mut text) = (net.sprites(state), String::new());
    if net.is_timed() {
        text += &format!(" {BOLD}Time{BOLD:#} {}\n", show_time(state.time()));
    }
    for on_level in sprites.chunk_by(|one, other| one.level == other.level) {
        let level = &net.levels()[on_level[0].level];
        let places = Vec::from_iter(on_level.chunk_by(|one, other| one.place == other.place));
        let width = places.iter().map(|place| console::measure_text_width(name(level, &place[0]))).max().unwrap_or(0);
        text += &format!(" {BOLD}{}{BOLD:#}\n", level.name);
        for place in places {
            let name = console::pad_str(name(level, &place[0]), width, console::Alignment::Left, None);
            let tokens = fill(place.iter().flat_map(|sprite| tokens(net, sprite)), ", ", INDENT + width + 2);
            text += &format!("{:INDENT$}{name}  {tokens}\n", "");
        }
    }
    if sprites.is_empty() { text + " There are no tokens.\n" } else { text }
}

fn name<'a>(level: &'a Level, sprite: &Sprite) -> &'a str {
    level.locations.iter().find(|location| location.place == sprite.place).map_or("", |location| &location.name)
}

/// The tokens of a value, by their time stamps if they have any.
fn tokens(net: &Net, sprite: &Sprite) -> Vec<String> {
    let owner = sprite.owner.map(|owner| format!(" {DIM}({}){DIM:#}", player(net, owner))).unwrap_or_default();
    let written = |count: u32, stamp: &str| {
        let count = if count > 1 { format!("{count}`") } else { String::new() };
        format!("{count}{}{stamp}{owner}", sprite.value)
    };
    match &sprite.stamps[..] {
        [] => vec![written(sprite.count, "")],
        stamps => stamps.iter().map(|(time, count)| written(*count, &format!("@{time}"))).collect(),
    }
}

pub(crate) fn player(net: &Net, player: usize) -> &str {
    &net.skin().players[player - 1]
}

/// How a game has ended, or that it has not.
pub(crate) fn result(net: &Net, state: &State) -> String {
    let firings = counted(state.firings() as u64, "firing");
    let (Some(ending), Some(outcome)) = (net.ending(state), net.outcome(state)) else {
        return format!("The game is unfinished after {firings}.\n");
    };
    let winners = Vec::from_iter((1..=net.players()).filter(|&at| outcome.is_winner(at)).map(|at| player(net, at)));
    let verdict = match (ending, &winners[..]) {
        (Ending::CutOff, _) => "it is cut off by the limit on its length".into(),
        (_, []) => "the marking is dead, so nothing can move".into(),
        (_, [winner]) => format!("{winner} wins"),
        (_, [others @ .., last]) => format!("{} and {last} win", others.join(", ")),
    };
    format!("{BOLD}Game over{BOLD:#} after {firings}: {verdict}.\n")
}
