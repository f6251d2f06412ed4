//! Sites picked by what they hold.

use crate::prelude::*;

ludemes!(
    /// The sites of the board that hold nothing.
    #[ludeme("sites Empty", example = "(sites Empty)")]
    fn sites_empty(b: &mut Builder, site_type: Option<SiteType>) -> Built<Region> {
        let space = b.space(site_type);
        Ok(b.region_op(RegionOp::Empty(space, Arc::new(space.board_sites()))))
    }
);

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    #[test]
    fn a_site_stops_being_empty_when_a_piece_is_added() {
        let table = Table::new("(board (square 2))", "", "(move Add (to (sites Empty)))").after("1 2");
        assert_eq!(table.sites("(sites Empty)"), [0, 3]);
        assert_eq!(table.moves(), "0 3");
    }
}
