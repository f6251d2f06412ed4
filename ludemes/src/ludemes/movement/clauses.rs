//! The clauses that moves are written with: `from`, `to`, `between`, `apply` and `piece`.

use crate::ludemes::control::choice::conditional;
use crate::prelude::*;

#[derive(Clone)]
pub(crate) struct FromClause {
    pub(crate) site_type: Option<SiteType>,
    pub(crate) sites: Sites,
    pub(crate) level: Option<Int>,
    pub(crate) condition: Option<Bool>,
}

class!(FromClause = "from");

#[derive(Clone)]
pub(crate) struct ToClause {
    pub(crate) site_type: Option<SiteType>,
    pub(crate) sites: Sites,
    pub(crate) level: Option<Int>,
    pub(crate) rotations: Option<Ints>,
    pub(crate) condition: Option<Bool>,
    pub(crate) apply: Apply,
}

class!(ToClause = "to");

#[derive(Clone, Default)]
pub(crate) struct BetweenClause {
    pub(crate) before: Option<Int>,
    pub(crate) range: Option<Range>,
    pub(crate) after: Option<Int>,
    pub(crate) condition: Option<Bool>,
    pub(crate) trail: Option<Int>,
    pub(crate) apply: Apply,
}

class!(BetweenClause = "between");

/// An `apply` clause. The default stands for none.
#[derive(Clone, Default)]
pub(crate) struct Apply {
    pub(crate) condition: Option<Bool>,
    pub(crate) effect: Option<Moves>,
    /// Whether `(between)` is written in either.
    pub(crate) mentions_between: bool,
}

class!(Apply = "apply");

#[derive(Clone)]
pub(crate) struct PieceClause {
    pub(crate) pieces: Vec<Either<Text, Int>>,
    pub(crate) state: Option<Int>,
}

class!(PieceClause = "piece");

ludemes!(
    /// Where a move starts: a site or a region, by default `(from)`. The condition is tested with `(from)` on each site.
    #[ludeme("from", example = "(from (sites Empty) if:True)")]
    fn from_clause(
        b: &mut Builder,
        site_type: Option<SiteType>,
        sites: Option<Sites>,
        #[named] level: Option<Int>,
        #[named] r#if: Option<Bool>,
    ) -> Built<FromClause> {
        Ok(FromClause { site_type, sites: checked(b, site_type, sites, Binding::From)?, level, condition: r#if })
    }

    /// Where a move ends: a site or a region, by default `(to)`. The condition and `apply` see each site as `(to)`.
    ///
    /// With a list of rotations, there is a move for each that leaves the piece so rotated.
    #[ludeme("to", example = "(to (sites Empty) if:True)")]
    fn to_clause(
        b: &mut Builder,
        site_type: Option<SiteType>,
        sites: Option<Sites>,
        #[named] level: Option<Int>,
        rotations: Option<Ints>,
        #[named] r#if: Option<Bool>,
        apply: Option<Apply>,
    ) -> Built<ToClause> {
        let sites = checked(b, site_type, sites, Binding::To)?;
        Ok(ToClause { site_type, sites, level, rotations, condition: r#if, apply: apply.unwrap_or_default() })
    }

    /// The sites that a move passes: how many, and on what condition. The condition and `apply` see each as `(between)`.
    ///
    /// `before:` and `after:` are how far a hop may travel on either side of them. A slide leaves a `trail:` of a piece.
    #[ludeme("between", example = "(between before:2 if:True)")]
    fn between_clause(
        _: &mut Builder,
        #[named] before: Option<Int>,
        range: Option<Range>,
        #[named] after: Option<Int>,
        #[named] r#if: Option<Bool>,
        #[named] trail: Option<Int>,
        apply: Option<Apply>,
    ) -> Built<BetweenClause> {
        Ok(BetweenClause { before, range, after, condition: r#if, trail, apply: apply.unwrap_or_default() })
    }

    /// An effect that is a part of a move, such as a capture. It takes place before the piece moves.
    #[ludeme("apply", example = "(apply if:True (add (to 0)))")]
    fn apply_clause(b: &mut Builder, #[named] r#if: Option<Bool>, effect: Option<Moves>) -> Built<Apply> {
        if r#if.is_none() && effect.is_none() {
            return b.fail("`apply` needs a condition, an effect or both");
        }
        Ok(Apply { condition: r#if, effect, mentions_between: b.mentions(Binding::Between) })
    }

    /// The moves of an effect if a condition holds, and otherwise none.
    #[ludeme("apply", example = "(apply if:True (add (to 0)))")]
    fn apply(b: &mut Builder, #[named] r#if: Option<Bool>, effect: Moves) -> Built<Moves> {
        match r#if {
            Some(condition) => conditional(b, condition, effect, None, None),
            None => Ok(effect),
        }
    }

    /// The piece that a move puts down, or several to choose from, by name or by number.
    #[ludeme("piece", example = r#"(piece "Pawn1" state:2)"#)]
    fn piece_clause(
        _: &mut Builder,
        pieces: OneOrMany<Either<Text, Int>>,
        #[named] state: Option<Int>,
    ) -> Built<PieceClause> {
        Ok(PieceClause { pieces: pieces.0, state })
    }
);

fn checked(b: &mut Builder, site_type: Option<SiteType>, sites: Option<Sites>, default: Binding) -> Built<Sites> {
    if let Some(Sites::One(site)) = &sites {
        b.check_site(b.equipment().space(b.site_type(site_type)), site)?;
    }
    Ok(sites.unwrap_or_else(|| Sites::One(b.bound(default))))
}

impl FromClause {
    /// The given clause, or else one for the site `default`.
    pub(crate) fn or(given: Option<Self>, default: Int) -> Self {
        given.unwrap_or(Self { site_type: None, sites: Sites::One(default), level: None, condition: None })
    }

    /// The one site of a ludeme that cannot start from a region.
    pub(crate) fn site(&self, b: &Builder) -> Built<Int> {
        match &self.sites {
            Sites::One(site) => Ok(site.clone()),
            Sites::Many(region) => {
                let error =
                    Diagnostic::error(region.span, format!("`{}` starts from one site, not from a region", b.name()));
                Err(Box::new(error.help("put it inside `(forEach Site …)`, and start from `(site)`")))
            }
        }
    }
}

impl PieceClause {
    /// The components, by their full names or numbers.
    pub(crate) fn components(&self, b: &mut Builder) -> Vec<Int> {
        let component = |piece: &Either<Text, Int>| match piece {
            Either::First(name) => b.piece_of_move(name, None),
            Either::Second(number) => number.clone(),
        };
        self.pieces.iter().map(component).collect()
    }
}

impl Apply {
    /// Adds the effect to the move being made, if the condition holds.
    pub(crate) fn splice(&self, c: &Code) {
        self.effect.iter().for_each(|effect| c.when(c.allows(&self.condition), || c.splice(effect)));
    }

    /// Adds the effect to the move being made, for a ludeme that gives the condition another meaning.
    pub(crate) fn splice_regardless(&self, c: &Code) {
        self.effect.iter().for_each(|effect| c.splice(effect));
    }

    /// Puts out the moves of the effect, if the condition holds.
    pub(crate) fn lower(&self, c: &Code) {
        self.effect.iter().for_each(|effect| c.when(c.allows(&self.condition), || effect.lower(c)));
    }
}
