//! Writes sites and moves as text.

use super::move_list::Move;
use crate::equipment::Equipment;
use crate::eval::prelude::*;
use crate::game::Game;

impl Equipment {
    /// A site's number, after the initial of its type if it is on the board and not of the default type.
    pub(crate) fn site_key(&self, site_type: SiteType, site: i32) -> String {
        let is_plain = site_type == self.default_type || site as usize >= self.board.count(site_type);
        if is_plain { site.to_string() } else { format!("{}{site}", &format!("{site_type:?}")[..1]) }
    }
}

impl Game {
    /// A move's sites by number: `12-14` or `12`, or else `pass`, `swap` or `other`. Moves may share a key.
    pub fn move_key(&self, chosen: Move) -> String {
        let head = chosen.listed.head;
        let key =
            |site_type, site| (head.decision && site >= 0).then(|| self.shown().equipment.site_key(site_type, site));
        match (head.kind, key(head.from_type, head.from), key(head.to_type, head.to)) {
            (MoveKind::Pass, ..) => "pass".into(),
            (MoveKind::Swap, ..) => "swap".into(),
            (_, Some(from), Some(to)) if from != to => format!("{from}-{to}"),
            (_, from, to) => from.or(to).unwrap_or_else(|| "other".into()),
        }
    }
}
