//! The markings and weights of a place/transition net: a number or, from PIPE, pairs such as `Default,1,Red,2`.

use std::sync::Arc;

use roxmltree::Node;
use rustc_hash::FxHashSet;

use super::sorts::{Declarations, key};
use super::terms::sum;
use crate::Result;
use crate::error::{Site, excerpt, one_line};
use crate::ml::{Colour, Expr, Form, Kind};
use crate::read::Inscription;
use crate::read::xml::{children, label_text, tag};

/// The colour of a token that has none.
const DEFAULT: &str = "Default";

/// The tokens on places that have no sort.
pub(super) struct Tokens<'a> {
    pub(super) colour: Arc<Colour>,
    /// The ids of PIPE's colours. If the net uses only the default one there are none, and tokens are dots.
    ids: FxHashSet<&'a str>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(net: Node<'a, '_>, declarations: &mut Declarations) -> Self {
        let mut labels = net.descendants().filter(|&node| matches!(tag(node), "initialMarking" | "inscription"));
        let is_coloured = labels.any(|label| pairs(&label_text(label)).iter().any(|&(id, _)| id != DEFAULT));
        let (mut ids, declared) =
            (FxHashSet::default(), children(net, "token").filter_map(|token| token.attribute("id")));
        let listed = Vec::from_iter([DEFAULT].into_iter().chain(declared).filter(|id| is_coloured && ids.insert(*id)));
        if !is_coloured {
            return Self { colour: declarations.dot(), ids };
        }
        let (environment, names) = (&mut declarations.environment, listed.iter().map(|id| one_line(id)).collect());
        let colour = environment.add_colour("#token", "Token", Kind::Enumeration(names)).expect("it has no parts");
        environment.add_constants(&Vec::from_iter(listed.into_iter().map(key)), &colour);
        Self { colour, ids }
    }

    /// The tokens in a label with their number, unless it is blank.
    pub(super) fn read(&self, label: Node, site: &Site) -> Result<Option<(Inscription, u64)>> {
        let written = label_text(label);
        let refuse = || site.error(format!("`{}` is not a number of tokens from 0 to {}", excerpt(&written), u32::MAX));
        let mut counts = Vec::new();
        for (id, digits) in pairs(&written).into_iter().filter(|&pair| pair != (DEFAULT, "")) {
            let count = digits.parse().ok().filter(|_| id == DEFAULT || self.ids.contains(id));
            counts.push((id, count.ok_or_else(refuse)?));
        }
        Ok((!counts.is_empty()).then(|| self.inscription(&counts, site)))
    }

    /// The one token of an arc without a weight.
    pub(super) fn one(&self, site: &Site) -> (Inscription, u64) {
        let (inscription, count) = self.inscription(&[(DEFAULT, 1)], site);
        (Inscription { text: String::new(), ..inscription }, count)
    }

    fn inscription(&self, counts: &[(&str, u32)], site: &Site) -> (Inscription, u64) {
        let (span, total) = (&(0..0), counts.iter().map(|&(_, count)| u64::from(count)).sum::<u64>());
        let token = |id| if self.ids.is_empty() { Expr::tuple(Vec::new(), span) } else { Expr::name(key(id), span) };
        let piles =
            counts.iter().map(|&(id, count)| Expr::call("`", vec![Form::Int(count.into()).at(span), token(id)], span));
        let shown = counts.iter().filter(|&&(_, count)| count > 0).map(|(id, count)| format!("{count}`{id}"));
        let text = if self.ids.is_empty() || total == 0 { total.to_string() } else { Vec::from_iter(shown).join("++") };
        (Inscription { expr: sum(piles).into_multiset(), text, site: site.clone() }, total)
    }
}

/// The colours in a label, each with its count as written.
fn pairs(written: &str) -> Vec<(&str, &str)> {
    let words = Vec::from_iter(written.split(',').map(str::trim));
    words.chunks(2).map(|pair| if let [id, count] = pair { (*id, *count) } else { (DEFAULT, pair[0]) }).collect()
}
