//! Writes small nets, and explores them in two ways.

use std::collections::HashSet;
use std::ops::ControlFlow;

use ludii_agents::{Rules, Script};
use ludii_petri::space::{Limits, Report};
use ludii_petri::{Moves, Net, State};

/// The `.cpn` text of a net with one statement on each line:
///
/// ```text
/// colset N = <int/>          var a b : N          ml fun f x = x
/// page Top                   fuse Top.A Sub.B
/// place A : N = 1`1          trans T [a > 0]      portal T = Sub Port:Socket
/// A > T : a                  T > A : a + 1        A <> T : a       A -o T       A >> T
/// ```
///
/// Anything after `&` is put into the element as XML.
pub(crate) fn cpn(description: &str) -> String {
    let (mut globals, mut pages, mut fusions) =
        (String::new(), String::from(r#"<page id="Top"><pageattr name="Top"/>"#), String::new());
    let (mut page, mut places) = ("Top", HashSet::new());
    let label = |tag: &str, text: &str| format!("<{tag}><text>{}</text></{tag}>", escaped(text));
    for line in description.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (line, extra) = split(line, " & ");
        let (keyword, rest) = split(line, " ");
        let (name, more) = split(rest, " ");
        let node = |tag: &str, inside: String| {
            format!(r#"<{tag} id="{page}.{name}"><text>{name}</text>{inside}{extra}</{tag}>"#)
        };
        match keyword {
            "colset" => globals += &format!("<color><id>{name}</id>{}</color>", &more[1..]),
            "var" => {
                globals +=
                    &format!("<var><type><id>{}</id></type>{}</var>", split(rest, ":").1, ids(split(rest, ":").0))
            }
            "globref" => globals += &format!("<globref><id>{name}</id><ml>{}</ml></globref>", &more[1..]),
            "ml" => globals += &format!("<ml>{}</ml>", escaped(rest)),
            "page" => {
                pages += &format!(r#"</page><page id="{name}"><pageattr name="{name}"/>"#);
                page = name;
            }
            "fuse" => {
                let members: String =
                    rest.split(' ').map(|member| format!(r#"<fusion_elm idref="{member}"/>"#)).collect();
                fusions += &format!("<fusion>{members}</fusion>");
            }
            "place" => {
                let (colour, marking) = split(more.trim_start_matches(':'), "=");
                pages += &node("place", label("type", colour) + &label("initmark", marking));
                places.insert((page, name));
            }
            "trans" => pages += &node("trans", label("cond", more)),
            "portal" => {
                let (subpage, pairs) = split(more[1..].trim(), " ");
                let pairs = pairs.split_whitespace().map(|pair| split(pair, ":"));
                let pairs: String = pairs.map(|(port, socket)| format!("({subpage}.{port},{page}.{socket})")).collect();
                pages += &node("trans", format!(r#"<subst subpage="{subpage}" portsock="{pairs}"/>"#));
            }
            from => {
                let (to, inscription) = split(more, ":");
                let (place, transition, orientation) = match name {
                    ">" if !places.contains(&(page, from)) => (to, from, "TtoP"),
                    ">" => (from, to, "PtoT"),
                    "<>" => (from, to, "BOTHDIR"),
                    "-o" => (from, to, "Inhibitor"),
                    _ => (from, to, "Reset"),
                };
                let ends = format!(r#"<placeend idref="{page}.{place}"/><transend idref="{page}.{transition}"/>"#);
                pages += &format!(r#"<arc orientation="{orientation}">{ends}{}</arc>"#, label("annot", inscription));
            }
        }
    }
    let standard =
        "<color><id>INT</id><int/></color><color><id>BOOL</id><bool/></color><color><id>STRING</id><string/></color>";
    format!(
        "<workspaceElements><cpnet><globbox>{standard}{globals}</globbox>{pages}</page>{fusions}</cpnet></workspaceElements>"
    )
}

fn split<'a>(text: &'a str, separator: &str) -> (&'a str, &'a str) {
    text.split_once(separator).map_or((text.trim(), ""), |(before, after)| (before.trim(), after.trim()))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn ids(names: &str) -> String {
    names.split_whitespace().map(|name| format!("<id>{name}</id>")).collect()
}

pub(crate) fn net(description: &str) -> Net {
    Net::load("net", &cpn(description), None).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn explore(net: &Net) -> Report {
    let report = net.explore(Limits::default(), |_| ControlFlow::Continue(())).unwrap().report();
    assert!(report.complete);
    report
}

pub(crate) fn sizes(report: &Report) -> [usize; 3] {
    [report.states as usize, report.arcs, report.dead]
}

/// The markings, arcs and dead markings that play finds. It shares neither storage nor memory with the search.
pub(crate) fn explore_by_playing(net: &Net) -> [usize; 3] {
    let key = |state: &State| {
        let sprites =
            net.sprites(state).into_iter().map(|sprite| (sprite.place, sprite.value, sprite.count, sprite.stamps));
        (Vec::from_iter(sprites), state.time().to_bits())
    };
    let (mut open, mut moves, mut arcs, mut dead) = (vec![start(net)], Moves::default(), 0, 0);
    let mut seen = HashSet::from([key(&open[0])]);
    while let Some(state) = open.pop() {
        let count = net.enabled(&state, &mut moves);
        (arcs, dead) = (arcs + count, dead + usize::from(count == 0));
        for index in 0..count {
            let mut next = state.clone();
            net.apply(&mut next, &moves, index, &mut Script::default()).unwrap();
            open.extend(seen.insert(key(&next)).then_some(next));
        }
    }
    [seen.len(), arcs, dead]
}

/// The markings, arcs and dead markings, on which the search and play agree.
#[track_caller]
pub(crate) fn measure(net: &Net) -> [usize; 3] {
    let searched = sizes(&explore(net));
    assert_eq!(explore_by_playing(net), searched);
    searched
}

pub(crate) fn start(net: &Net) -> State {
    net.start(&mut Script::default()).unwrap()
}

/// The binding elements that are enabled, as records store them.
pub(crate) fn enabled(net: &Net, state: &State) -> Vec<String> {
    let mut moves = Moves::default();
    net.enabled(state, &mut moves);
    net.move_texts(state, &moves)
}

/// The state after some binding elements, of which a part of the text is enough.
pub(crate) fn after(net: &Net, path: &[impl AsRef<str>]) -> State {
    path.iter().map(AsRef::as_ref).fold(start(net), |mut state, wanted| {
        let (texts, mut moves) = (enabled(net, &state), Moves::default());
        let index =
            texts.iter().position(|text| text.contains(wanted)).unwrap_or_else(|| panic!("no {wanted} in {texts:?}"));
        net.enabled(&state, &mut moves);
        net.apply(&mut state, &moves, index, &mut Script::default()).unwrap();
        state
    })
}

/// The tokens of a state, as in ``A: 1`2, A: 3`4``, with each place under its first name.
pub(crate) fn tokens(net: &Net, state: &State) -> String {
    let shown = |sprite: ludii_petri::Sprite| {
        let place =
            net.levels()[sprite.level].locations.iter().find(|location| location.place == sprite.place).unwrap();
        let stamps: String =
            sprite.stamps.iter().map(|(time, count)| format!("@{time}").repeat(*count as usize)).collect();
        format!("{}: {}`{}{stamps}", place.name, sprite.count, sprite.value)
    };
    Vec::from_iter(net.sprites(state).into_iter().map(shown)).join(", ")
}

#[track_caller]
pub(crate) fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
