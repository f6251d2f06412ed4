//! Generators of boards, and operators on them.

pub(crate) mod combine;
pub(crate) mod edit;
pub(crate) mod figures;
pub(crate) mod fractions;
pub(crate) mod places;
pub(crate) mod reshape;
pub(crate) mod surakarta;
#[cfg(test)]
mod tests;
pub(crate) mod tilings;

use ludii_board::Graph;

use crate::declare::args::Class;
use crate::limits::MAX_SITES_DRAWN;
use crate::prelude::*;

family!(tilings, figures, reshape, combine, edit, places, fractions, surakarta);

/// The sites of all the graphs compiled so far, parts and wholes alike.
#[derive(Default)]
struct SitesDrawn(usize);

impl Class for Graph {
    const NAME: &'static str = "graph";

    fn finish(self, builder: &mut Builder) -> Built<Self> {
        let sites = SiteType::NAMES.iter().map(|&(_, ty)| self.count(ty)).sum::<usize>();
        builder.spend(200 * sites);
        let drawn = builder.shared::<SitesDrawn>();
        drawn.0 += sites;
        if drawn.0 > MAX_SITES_DRAWN {
            return builder
                .fail(format!("the steps that make this board draw more than {MAX_SITES_DRAWN} sites in all"));
        }
        Ok(self)
    }
}
