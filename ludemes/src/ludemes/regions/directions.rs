//! Ludemes that yield directions.

use ludii_board::RelativeDirection;

use super::sets::draw_distinct;
use crate::eval::directions::{DirectionList, Outlook};
use crate::prelude::*;

ludemes!(
    /// Directions on the board, or classes of them such as `Orthogonal`.
    #[ludeme("directions", example = "(directions {N E})")]
    fn absolute(_: &mut Builder, directions: OneOrMany<Direction>) -> Built<Directions> {
        Ok(Directions::Absolute(directions.0.into()))
    }

    /// Directions measured from where a piece faces, by default `Forward`.
    ///
    /// They are chosen among the `Adjacent` directions, or those `of:` another relation, that the board has anywhere or
    /// with `bySite:True` at the piece's site.
    #[ludeme("directions", example = "(directions {FL FR} of:All)")]
    fn relative(
        b: &mut Builder,
        directions: Option<OneOrMany<RelativeDirection>>,
        #[named] of: Option<Relation>,
        #[named] by_site: Option<bool>,
    ) -> Built<Directions> {
        let directions = directions.map_or_else(|| vec![RelativeDirection::Forward], |given| given.0);
        let relation = of.unwrap_or(Relation::Adjacent);
        if by_site != Some(true) {
            return Ok(Directions::relative(b, directions, relation));
        }
        b.reads(Reads::STATE);
        Ok(custom(move |ctx, outlook| outlook.relative(ctx, &directions, at_site(ctx, outlook, relation))))
    }

    /// The directions in which a straight line leads from one site to another.
    #[ludeme("directions", example = "(directions Cell from:0 to:7)")]
    fn towards(_: &mut Builder, site_type: SiteType, #[named] from: Int, #[named] to: Int) -> Built<Directions> {
        Ok(custom(move |ctx, _| {
            let (from, to, board) = (from.eval(ctx) as u32, to.eval(ctx) as u32, ctx.board());
            let leading = board.supported_directions(site_type, Relation::All).iter().flat_map(|&direction| {
                let radials = ctx.radials(site_type, from, direction);
                radials.filter(|radial| radial.sites[1..].contains(&to)).map(move |_| direction)
            });
            leading.collect()
        }))
    }

    /// `num:` different directions, drawn at random from some.
    #[ludeme("directions Random", example = "(directions Random Orthogonal num:2)")]
    fn random(b: &mut Builder, directions: Directions, #[named] num: Int) -> Built<Directions> {
        b.reads(Reads::CHANCE);
        Ok(custom(move |ctx, outlook| {
            let (wanted, mut given) = (num.eval(ctx), directions.resolve(ctx, outlook));
            // Ludii's draws index the directions from the last.
            given.reverse();
            let choices = singly(ctx, outlook, given);
            draw_distinct(ctx, choices.len(), wanted, num.span)
                .into_iter()
                .map(|index| choices[index as usize])
                .collect()
        }))
    }

    /// The directions that are among the first or the second.
    #[ludeme("union", example = "(union Forward Diagonal)")]
    fn union(_: &mut Builder, first: Directions, second: Directions) -> Built<Directions> {
        Ok(custom(move |ctx, outlook| {
            let (first, second) = (first.resolve(ctx, outlook), second.resolve(ctx, outlook));
            singly(ctx, outlook, first.into_iter().chain(second))
        }))
    }

    /// The directions that are among the first and not among the second.
    #[ludeme("difference", example = "(difference Orthogonal Backward)")]
    fn difference(_: &mut Builder, directions: Directions, removed: Directions) -> Built<Directions> {
        Ok(custom(move |ctx, outlook| {
            let (directions, removed) = (directions.resolve(ctx, outlook), removed.resolve(ctx, outlook));
            let (mut kept, removed) = (singly(ctx, outlook, directions), singly(ctx, outlook, removed));
            kept.retain(|direction| !removed.contains(direction));
            kept
        }))
    }

    /// Some directions if a condition holds, and otherwise others.
    #[ludeme("if", example = "(if True Orthogonal Diagonal)")]
    fn directions_if(_: &mut Builder, condition: Bool, then: Directions, otherwise: Directions) -> Built<Directions> {
        Ok(match condition.constant() {
            Some(true) => then,
            Some(false) => otherwise,
            None => {
                custom(move |ctx, outlook| if condition.eval(ctx) { &then } else { &otherwise }.resolve(ctx, outlook))
            }
        })
    }
);

fn custom(rule: impl Fn(&mut Ctx, Outlook) -> DirectionList + Send + Sync + 'static) -> Directions {
    Directions::Custom(Arc::new(rule))
}

fn at_site<'a>(ctx: &Ctx<'a>, outlook: Outlook, relation: Relation) -> &'a [Direction] {
    ctx.board().site_directions(outlook.space.site_type, outlook.site as u32, relation)
}

/// Each of some directions once, with a relation such as `Orthogonal` replaced by the directions that it has at the site.
fn singly(ctx: &Ctx, outlook: Outlook, directions: impl IntoIterator<Item = Direction>) -> DirectionList {
    let mut single = DirectionList::new();
    for direction in directions.into_iter().take_while(|_| ctx.spend(16)) {
        let relation = if direction.is_facing() { None } else { direction.relation() };
        for member in relation.map_or(std::slice::from_ref(&direction), |relation| at_site(ctx, outlook, relation)) {
            if !single.contains(member) {
                single.push(*member);
            }
        }
    }
    single
}

#[cfg(test)]
mod tests {
    use super::super::square;

    fn steps_from_centre(directions: &str) -> Vec<i32> {
        square(3, "").sites(&format!("(sites Direction from:4 {directions})"))
    }

    #[test]
    fn relations_are_taken_apart_to_be_combined() {
        assert_eq!(steps_from_centre("(difference Orthogonal Backward)"), [3, 5, 7]);
        assert_eq!(steps_from_centre("(union Diagonal (directions {Forward}))"), [0, 2, 6, 7, 8]);
        assert_eq!(steps_from_centre("(directions Random Diagonal num:3)").len(), 3);
    }

    #[test]
    fn relative_directions_are_chosen_within_a_relation() {
        assert_eq!(steps_from_centre("(directions {FL FR})"), [6, 8]);
        assert_eq!(steps_from_centre("(directions {FL FR} of:Orthogonal)"), [3, 5]);
    }

    #[test]
    fn two_sites_in_line_give_a_direction() {
        assert_eq!(steps_from_centre("(directions Cell from:0 to:2)"), [5]);
        assert_eq!(steps_from_centre("(directions Cell from:0 to:7)"), []);
    }
}
