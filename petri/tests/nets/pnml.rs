//! Place/transition nets and symmetric nets.

use ludii_petri::Net;

use crate::support::{after, assert_contains, enabled, measure, start, tokens};

fn load(objects: &str) -> Result<Net, String> {
    let text = format!(
        r#"<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml"><net id="n"><page id="p">{objects}</page></net></pnml>"#
    );
    Net::load("net", &text, None).map_err(|error| error.to_string())
}

fn place(id: &str, tokens: &str) -> String {
    format!(r#"<place id="{id}"><initialMarking><text>{tokens}</text></initialMarking></place>"#)
}

fn arc(source: &str, target: &str, weight: u32, kind: &str) -> String {
    format!(
        r#"<arc id="{source}{target}" source="{source}" target="{target}"><inscription><text>{weight}</text></inscription><type value="{kind}"/></arc>"#
    )
}

/// The XML of a term that is written as `(operator operand…)`, with `$variable`, `'constant`, `*Sort` and numbers.
fn term(words: &mut dyn Iterator<Item = &str>) -> Option<String> {
    let word = words.next().filter(|&word| word != ")")?;
    Some(match word.split_at(1) {
        ("(", operator) => {
            let operands: String =
                std::iter::from_fn(|| term(words)).map(|operand| format!("<subterm>{operand}</subterm>")).collect();
            let (name, attribute) = operator.split_once(':').unwrap_or((operator, ""));
            format!(r#"<{name} declaration="{attribute}" refpartition="{attribute}">{operands}</{name}>"#)
        }
        ("$", id) => format!(r#"<variable refvariable="{id}"/>"#),
        ("'", id) => format!(r#"<useroperator declaration="{id}"/>"#),
        ("*", id) => format!(r#"<all><usersort declaration="{id}"/></all>"#),
        _ => format!(r#"<numberconstant value="{word}"><positive/></numberconstant>"#),
    })
}

fn label(name: &str, text: &str) -> String {
    format!(
        "<{name}><structure>{}</structure></{name}>",
        term(&mut text.replace(')', " )").split_whitespace()).unwrap()
    )
}

const DECLARATIONS: &str = r#"<declaration><structure><declarations>
    <variabledecl id="x" name="x"><usersort declaration="C"/></variabledecl>
    <variabledecl id="n" name="n"><usersort declaration="N"/></variabledecl>
    <namedsort id="CN"><productsort><usersort declaration="C"/><usersort declaration="N"/></productsort></namedsort>
    <namedsort id="C"><cyclicenumeration><feconstant id="a"/><feconstant id="b"/><feconstant id="c"/></cyclicenumeration></namedsort>
    <namedsort id="N"><finiteintrange start="1" end="2"/></namedsort>
    <partition id="P"><usersort declaration="C"/>
        <partitionelement id="low"><useroperator declaration="a"/><useroperator declaration="b"/></partitionelement>
        <partitionelement id="high"><useroperator declaration="c"/></partitionelement></partition>
    <namedoperator id="next"><parameter><variabledecl id="y"><usersort declaration="C"/></variabledecl></parameter>
        <def><successor><subterm><variable refvariable="y"/></subterm></successor></def></namedoperator>
</declarations></structure></declaration>"#;

fn coloured(sort: &str, marking: &str) -> String {
    let sort = format!(r#"<type><structure><usersort declaration="{sort}"/></structure></type>"#);
    format!(r#"<place id="A">{sort}{}</place>{DECLARATIONS}"#, label("hlinitialMarking", marking))
}

#[test]
fn weights_inhibitors_resets_and_references() {
    let pair = place("a", "7") + &place("b", "") + r#"<transition id="t"/>"# + &arc("a", "t", 2, "normal");
    let with = |more: String| measure(&load(&(pair.clone() + &more)).unwrap());
    assert_eq!(with(arc("t", "b", 3, "normal")), [4, 3, 1]);
    assert_eq!(with(arc("t", "b", 3, "normal") + &arc("b", "t", 4, "inhibitor")), [3, 2, 1]);
    assert_eq!(with(arc("a", "t", 1, "reset")), [2, 1, 1]);
    assert_eq!(
        with(format!(r#"<page id="q"><referencePlace id="r" ref="a"/>{}</page>"#, arc("t", "r", 1, "normal"))),
        [7, 6, 1]
    );
    let rich =
        load(&(place("a", "4000000000") + r#"<transition id="t"/>"# + &arc("a", "t", 1_500_000_000, ""))).unwrap();
    assert_eq!(tokens(&rich, &after(&rich, &["t", "t"])), "a: 1000000000`()");
}

#[test]
fn terms_of_multisets() {
    for (sort, marking, expected) in [
        ("C", "(add (numberof 2 'a 'c) (numberof 'b))", "2`a 1`b 2`c"),
        ("C", "(subtract (numberof 2 *C) 'a (numberof 5 'b))", "1`a 2`c"),
        ("C", "(add (successor 'c) (predecessor (predecessor 'a)) (useroperator:next 'b) (empty))", "1`a 1`b 1`c"),
        ("C", "(scalarproduct (mod 5 3) 'low)", "2`a 2`b"),
        ("P", "(add 'low (partitionelementof:P 'c))", "1`low 1`high"),
        ("CN", "(tuple 'low *N)", "1`(a,1) 1`(a,2) 1`(b,1) 1`(b,2)"),
        ("CN", "(numberof (cardinality *C) (tuple 'c (cardinalityof (add 'a 'a) 'a)))", "3`(c,2)"),
    ] {
        let net = load(&coloured(sort, marking)).unwrap();
        assert_eq!(tokens(&net, &start(&net)).replace("A: ", "").replace(", ", " "), expected, "{marking}");
    }
}

#[test]
fn conditions() {
    for (condition, expected) in [
        ("(lessthan $x 'c)", "x=a x=b"),
        ("(not (or (equality $x 'a) (greaterthan $x 'b)))", "x=b"),
        ("(imply (inequality $x 'a) (equality (successor $x) 'a))", "x=a x=c"),
        ("(and (gtp (partitionelementof:P $x) 'low) (geq (addition $n 1) 3))", "n=2, x=c"),
        ("(contains (add 'a 'c) $x)", "x=a x=c"),
    ] {
        let net = load(&format!(r#"<transition id="t">{}</transition>{DECLARATIONS}"#, label("condition", condition)))
            .unwrap();
        assert_eq!(
            enabled(&net, &start(&net)).join(" ").replace("p't 1 {", "").replace('}', ""),
            expected,
            "{condition}"
        );
    }
}

#[test]
fn constants_may_have_any_names() {
    let condition = label("condition", "(or (equality (subterm $x) 'a) (equality $x 'b))")
        .replace(r#"<subterm declaration="" refpartition=""><subterm>"#, "<subterm><subterm>");
    let declarations =
        DECLARATIONS.replace(r#"id="a""#, r#"id="a" name="true""#).replace(r#"id="b""#, r#"id="b" name="=""#);
    let net = load(&format!(r#"<transition id="t">{condition}</transition>{declarations}"#)).unwrap();
    assert_eq!(enabled(&net, &start(&net)), ["p't 1 {x=true}", "p't 1 {x==}"]);
}

#[test]
fn mistakes_name_their_node() {
    for (objects, expected) in [
        (place("a", "-1"), "page `p`, place `a`, initial marking: `-1` is not a number of tokens"),
        (place("a", "") + &place("a", ""), "the id `a` is used twice"),
        (place("a", "") + &arc("a", "t", 1, ""), "arc `at`: no node has the id `t`"),
        (place("a", "") + &arc("a", "a", 1, ""), "must join a place and a transition"),
        (
            r#"<transition id="t"><delay>3</delay></transition>"#.into(),
            "transition `t`: the label `delay` is not supported",
        ),
        (
            coloured("N", "'a"),
            "place `A`, initial marking: expected a token of the colour set `N`, but this has the type C",
        ),
        (coloured("N", "3"), "the token 3 is not in the colour set `N`"),
        (coloured("C", "'z"), "`z` is not declared"),
        (coloured("C", "(stringconcatenation 'a)"), "the term `stringconcatenation` is not supported"),
        (
            coloured("C", "'a").replace(r#"<finiteintrange start="1" end="2"/>"#, r#"<usersort declaration="CN"/>"#),
            "defined by itself",
        ),
    ] {
        assert_contains(&load(&objects).unwrap_err(), expected);
    }
}

#[test]
fn nodes_without_coordinates_are_laid_out_along_the_arcs() {
    let net = load(
        &(place("b", "")
            + &place("a", "1")
            + r#"<transition id="t"/>"#
            + &arc("a", "t", 1, "")
            + &arc("t", "b", 1, "")),
    )
    .unwrap();
    let level = &net.levels()[0];
    assert!(level.locations[1].x < level.paths[0].x && level.paths[0].x < level.locations[0].x);
}
