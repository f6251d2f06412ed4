//! Cards, packs and dealing, the building blocks of card games, and who sees what.

pub(crate) mod attributes;
pub(crate) mod betting;
pub(crate) mod choices;
pub(crate) mod dealing;
pub(crate) mod fixed_hands;
pub(crate) mod hiding;
pub(crate) mod melds;
pub(crate) mod packs;
mod poker;
pub(crate) mod seats;
pub(crate) mod selection;
pub(crate) mod sequence;
mod spots;
pub(crate) mod tricks;
pub(crate) mod visibility;
pub(crate) mod zones;

family!(
    packs,
    zones,
    selection,
    attributes,
    dealing,
    choices,
    sequence,
    seats,
    tricks,
    melds,
    betting,
    visibility,
    hiding,
    fixed_hands,
);
