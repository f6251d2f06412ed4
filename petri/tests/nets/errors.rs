//! Files that are damaged, ill-typed or beyond what is supported.

use std::ops::ControlFlow;

use ludii_agents::{Chance, Random, Rules};
use ludii_petri::space::Limits;
use ludii_petri::{Net, decode};

use crate::support::{assert_contains, cpn, net};

const SPACE: &str = include_str!("../../../games/space.cpn");

fn refusal(text: &str) -> String {
    Net::load("net", text, None).unwrap_err().to_string()
}

#[test]
fn refusals_name_the_page_the_node_and_the_construct() {
    let nested = format!("place A : INT = {}1{}", "(".repeat(5000), ")".repeat(5000));
    for (description, expected) in [
        (
            "trans T & <time><text>5</text></time>",
            "page `Top`, transition `T`, time inscription: in `5`: expected `@+`",
        ),
        ("trans T & <time><text>@+ 0.5</text></time>", "expected the type int, but this has the type real"),
        ("trans T & <channel><text>c !? x</text></channel>", "transition `T`, channel: "),
        ("trans T & <code><text>action f();</text></code>", "transition `T`, code segment: `f` is not declared"),
        (
            "var n : INT \n trans T & <code><text>output n; action true;</text></code>",
            "in `true`: expected the type int",
        ),
        ("trans T & <code><text>output P_LOW; action 1;</text></code>", "`output` must list variables"),
        (
            "var n : INT \n trans T [n > 0] & <code><text>output n; action 1;</text></code>",
            "`n` is read before it has a value",
        ),
        (
            "place A : INT \n trans T \n T > A : 1 @+ 5",
            "arc from `T` to `A`: in `1 @+ 5`: it has a delay, but the colour set `INT` is not timed",
        ),
        ("colset T = <timed/><int/> \n place A : T \n trans U \n A > U : 1@5", "this has the type int timed"),
        (
            "colset T = <timed/><int/> \n place A : T \n place B : INT \n fuse Top.A Top.B",
            "its colour set is `INT`, but",
        ),
        (
            "ml val coin = BOOL.ran () \n trans T coin",
            "guard: `coin` cannot be used: only a transition or an initial marking",
        ),
        (
            "place A : INT = \"one\"",
            "place `A`, initial marking: in `\"one\"`: expected tokens of the colour set `INT`, but this has the type string",
        ),
        (
            "var b : BOOL \n place A : INT \n trans T \n A > T : 1`b",
            "arc from `A` to `T`: in `b`: expected a token of the colour set `INT`",
        ),
        ("trans T [1 + 1]", "transition `T`, guard: in `1 + 1`: expected a condition, but this has the type int"),
        ("ml val unused = 1 + true", "declaration `val unused`: in `true`: expected the type int"),
        ("place A : IMT", "the colour set `IMT` is not declared; did you mean `INT`?"),
        ("place A : INT \n trans T \n A > T : y", "`y` is not declared"),
        ("place A : INT \n trans T \n A > T", "arc from `A` to `T`: it has no inscription"),
        (
            "var x : INT \n place A : INT \n trans T \n T > A : x",
            "transition `T`: no input arc or guard binds the variable `x`",
        ),
        ("var x : INT \n place A : INT = x", "the variable `x` has a value only in a transition"),
        (
            "colset D = <index><ml>1</ml><ml>2</ml><id>d</id></index> \n place A : D = d 3",
            "the token d(3) is not in the colour set `D`",
        ),
        (
            "place A : INT \n portal P = Sub B:A \n page Sub \n place B",
            "place `B`: its colour set is `UNIT`, but it is one with page `Top`, place `A`",
        ),
        ("place A = 1 \n place B = 2 \n fuse Top.A Top.B", "their initial markings differ"),
        ("portal P = Sub \n page Sub \n portal Q = Sub", "page `Sub`, transition `Q`: its page is a subpage of itself"),
        ("place A \n place B \n portal P = Sub X:A X:B \n page Sub \n place X", "assigned to two sockets"),
        ("trans T \n A <> T", "no place has the id `Top.A`"),
        (&nested, "nested too deeply"),
    ] {
        assert_contains(&refusal(&cpn(description)), expected);
    }
}

#[test]
fn what_is_unsupported_but_unused_is_a_warning() {
    let net = net(
        "ml val log = TextIO.stdOut \n var gone : GONE \n trans T & <code><text>input (); output (); action ();</text></code>",
    );
    assert_eq!(net.warnings().len(), 2);
    assert_contains(net.warnings()[0].message(), "declaration `val log`: it is left out");
}

#[test]
fn a_long_sum_is_no_deep_one() {
    let sum = Vec::from_iter((0..9000).map(|value| format!("1`{value}"))).join("++");
    let net = net(&format!("ml val all = {sum} \n place A : INT = all"));
    assert_eq!(net.sprites(&crate::support::start(&net)).len(), 9000);
}

#[test]
fn a_failure_in_play_tells_the_binding_and_in_the_search_the_way_there() {
    let net = net(
        "colset D = <int><with><ml>0</ml><ml>1</ml></with></int> \n var d : D \n place A : D = 0 \n trans Up \n A > Up : d \n Up > A : d + 1",
    );
    let problem = "page `Top`, arc from `Up` to `A`: the token 2 is not in the colour set `D`, with d=1";
    let error = net.explore(Limits::default(), |_| ControlFlow::Continue(())).err().unwrap();
    assert_eq!(error.message(), format!("{problem}; this happens after Top'Up 1 {{d=0}}"));
    assert_eq!(net.playout(&mut crate::support::start(&net), &mut Random::new(1)).unwrap_err().to_string(), problem);
}

#[test]
fn a_file_is_refused_wherever_it_is_cut_short() {
    for length in (1..SPACE.len() - 1).step_by(211) {
        assert_contains(&refusal(&SPACE[..length]), "the file is cut short");
    }
    assert_eq!(refusal(" "), "the file is empty");
    assert_contains(&refusal("<html/>"), "neither a file of CPN Tools nor PNML");
    assert_contains(&refusal("<pnml><net></pnml>"), "not well-formed XML");
    assert_contains(
        &refusal(r#"<!DOCTYPE pnml [<!ENTITY e SYSTEM "other.xml">]><pnml>&e;</pnml>"#),
        "may not declare XML entities",
    );
}

#[test]
fn every_encoding_gives_the_same_net() {
    let text = |encoding: &str| format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n<a>Café</a>");
    let latin = |text: &str| Vec::from_iter(text.chars().map(|letter| letter as u8));
    let wide = |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
    let declared = text("iso-8859-1");
    let (marked, windows) = (format!("\u{feff}{declared}"), declared.replace('\n', "\r\n"));
    for bytes in [
        latin(&windows),
        declared.clone().into(),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        marked.clone().into(),
    ] {
        assert_eq!(decode(&bytes).unwrap(), declared);
    }
    let refused = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
    assert_contains(&refused(&wide(&marked, u16::to_le_bytes)[..21]), "not valid UTF-16LE");
    assert_contains(&refused(b"PK\x03\x04\0\0\x08"), "not text");
}

#[test]
fn a_damaged_net_is_refused_or_plays() {
    let (mut random, mut limits, mut refused) = (Random::new(9), Limits::default(), 0);
    let starts = Vec::from_iter(
        ["<text>", "<ml", "<id>", "idref=\"ID1"]
            .iter()
            .flat_map(|mark| SPACE.match_indices(mark))
            .map(|(at, mark)| at + mark.len()),
    );
    limits.states = 200;
    for _ in 0..300 {
        let (mut text, pieces) = (SPACE.to_owned(), ["", "(", "1", "`", "s", "++", "[", "~", "é", "empty", ",", "fn"]);
        let at = starts[random.below(starts.len() as u32) as usize] + random.below(3) as usize;
        text.replace_range(at..at + random.below(2) as usize, pieces[random.below(pieces.len() as u32) as usize]);
        let explored = Net::load("net", &text, None)
            .and_then(|net| Ok(net.explore(limits, |_| ControlFlow::Continue(()))?.report()));
        refused += explored.err().inspect(|error| assert!(text.get(error.range()).is_some(), "{error}")).iter().count();
    }
    assert!((100..300).contains(&refused), "{refused}");
}
