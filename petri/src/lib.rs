//! Coloured Petri nets as games.
//!
//! [`Net::load`] reads a file of CPN Tools or PNML. The net is then a game that agents can play, its pages are
//! [levels](Level) with [sprites](Sprite) on them, and [`Net::explore`] finds its state space. The crate does no I/O.
//!
//! ```
//! use ludii_agents::{Random, Rules};
//! use ludii_petri::{Ending, Net};
//!
//! let text = r#"<pnml><net id="n"><page id="p">
//!     <place id="fuel"><initialMarking><text>3</text></initialMarking></place>
//!     <transition id="burn"/>
//!     <arc id="a" source="fuel" target="burn"/>
//! </page></net></pnml>"#;
//! let net = Net::load("Rocket", text, None)?;
//! let mut state = net.start(&mut Random::new(1))?;
//! net.playout(&mut state, &mut Random::new(1))?;
//! assert_eq!((state.firings(), net.ending(&state)), (3, Some(Ending::Dead)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod fuel;
mod game;
mod layout;
mod level;
mod limits;
mod load;
mod marking;
mod ml;
mod net;
mod properties;
mod read;
mod skin;
pub mod space;
mod sprites;
mod timings;

pub use error::{Error, Result};
pub use game::{Ending, Moves, State};
pub use level::{Level, Link, LinkKind, Location, Node, Path, Portal};
pub use limits::{MAX_FILE_BYTES, MAX_FIRINGS};
pub use net::Net;
pub use read::{decode, is_net};
pub use skin::Skin;
pub use sprites::{Firing, Holding, Sprite, Travel, show_time};
pub use timings::{PlaceTiming, Stopwatch, TimingTally, Timings, TransitionTiming};
