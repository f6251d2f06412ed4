//! Directions: absolute, relative to a facing, and the turns of a walk.

use smallvec::SmallVec;

use crate::names::named_enum;

named_enum! {
    /// A way in which two sites can be neighbours.
    Relation {
        /// The sites touch.
        Adjacent,
        /// Any of the other relations.
        All,
        /// The sites lie opposite each other across a corner or a cell.
        Diagonal,
        /// The cells share a corner without lying opposite.
        OffDiagonal,
        /// The cells share an edge, or an edge joins the vertices.
        Orthogonal,
    }
}

named_enum! {
    /// One instruction of a walk.
    Turtle {
        /// Step forward.
        F,
        /// Turn left.
        L,
        /// Turn right.
        R,
    }
}

named_enum! {
    /// A single direction on the board, or a class of them.
    ///
    /// The order of the values breaks ties between them, as it does in Ludii.
    Direction {
        /// Every step, whatever its relation.
        All,
        /// Accepted for compatibility; no step belongs to it.
        Angled,
        /// To a site that touches this one.
        Adjacent,
        /// Accepted for compatibility; no step belongs to it.
        Axial,
        /// Across an edge of a cell, or along an edge from a vertex.
        Orthogonal,
        /// Across a corner of a cell, or across a cell from a vertex.
        Diagonal,
        /// To a cell that shares a corner without lying opposite.
        OffDiagonal,
        /// Every step that neither rises nor falls.
        SameLayer,
        /// Every step that rises.
        Upward,
        /// Every step that falls.
        Downward,
        /// Every step around, towards or away from a pivot.
        Rotational,
        /// Accepted for compatibility; no step belongs to it.
        Base,
        /// Accepted for compatibility; no step belongs to it.
        Support,
        /// North.
        N,
        /// East.
        E,
        /// South.
        S,
        /// West.
        W,
        /// North-east.
        NE,
        /// South-east.
        SE,
        /// North-west.
        NW,
        /// South-west.
        SW,
        /// North-north-west.
        NNW,
        /// West-north-west.
        WNW,
        /// West-south-west.
        WSW,
        /// South-south-west.
        SSW,
        /// South-south-east.
        SSE,
        /// East-south-east.
        ESE,
        /// East-north-east.
        ENE,
        /// North-north-east.
        NNE,
        /// Clockwise around a pivot.
        CW,
        /// Anticlockwise around a pivot.
        CCW,
        /// Towards a pivot.
        In,
        /// Away from a pivot.
        Out,
        /// Straight up.
        U,
        /// Up and north.
        UN,
        /// Up and north-east.
        UNE,
        /// Up and east.
        UE,
        /// Up and south-east.
        USE,
        /// Up and south.
        US,
        /// Up and south-west.
        USW,
        /// Up and west.
        UW,
        /// Up and north-west.
        UNW,
        /// Straight down.
        D,
        /// Down and north.
        DN,
        /// Down and north-east.
        DNE,
        /// Down and east.
        DE,
        /// Down and south-east.
        DSE,
        /// Down and south.
        DS,
        /// Down and south-west.
        DSW,
        /// Down and west.
        DW,
        /// Down and north-west.
        DNW,
    }
}

named_enum! {
    /// One or more directions as seen by a piece that faces some way.
    RelativeDirection {
        /// The facing itself.
        Forward,
        /// Opposite the facing.
        Backward,
        /// A quarter turn to the right.
        Rightward,
        /// A quarter turn to the left.
        Leftward,
        /// Everything less than a quarter turn from the facing.
        Forwards,
        /// Everything more than a quarter turn from the facing.
        Backwards,
        /// Everything on the right-hand side.
        Rightwards,
        /// Everything on the left-hand side.
        Leftwards,
        /// The first direction anticlockwise of the facing.
        FL,
        /// The same as `FL`, as in Ludii.
        FLL,
        /// The same as `FL`, as in Ludii.
        FLLL,
        /// The first direction anticlockwise of backward.
        BL,
        /// The same as `BL`, as in Ludii.
        BLL,
        /// The same as `BL`, as in Ludii.
        BLLL,
        /// The first direction clockwise of the facing.
        FR,
        /// The same as `FR`, as in Ludii.
        FRR,
        /// The same as `FR`, as in Ludii.
        FRRR,
        /// The first direction clockwise of backward.
        BR,
        /// The same as `BR`, as in Ludii.
        BRR,
        /// The same as `BR`, as in Ludii.
        BRRR,
        /// The direction of the last move, which only the rules know.
        SameDirection,
        /// Against the direction of the last move, which only the rules know.
        OppositeDirection,
    }
}

use Direction::*;

/// The compass, clockwise from north.
pub(crate) const COMPASS: [Direction; 16] = [N, NNE, NE, ENE, E, ESE, SE, SSE, S, SSW, SW, WSW, W, WNW, NW, NNW];
/// The rising directions, clockwise from north.
pub(crate) const RISING: [Direction; 8] = [UN, UNE, UE, USE, US, USW, UW, UNW];
/// The falling directions, clockwise from north.
pub(crate) const FALLING: [Direction; 8] = [DN, DNE, DE, DSE, DS, DSW, DW, DNW];
/// The directions about a pivot, clockwise from outward.
const ROTATIONS: [Direction; 4] = [Out, CW, In, CCW];

impl From<Relation> for Direction {
    #[inline]
    fn from(relation: Relation) -> Self {
        match relation {
            Relation::Adjacent => Adjacent,
            Relation::All => All,
            Relation::Diagonal => Diagonal,
            Relation::OffDiagonal => OffDiagonal,
            Relation::Orthogonal => Orthogonal,
        }
    }
}

impl Direction {
    /// The sixteen points of the compass, clockwise from north.
    pub const COMPASS: [Self; 16] = COMPASS;

    /// Whether this is one of the sixteen points of the compass.
    #[inline]
    pub fn is_compass(self) -> bool {
        (N..=NNE).contains(&self)
    }

    /// Whether this is a single direction, which a piece can face, rather than a class of them.
    #[inline]
    pub fn is_facing(self) -> bool {
        self >= N
    }

    /// The relation of the same name, if there is one.
    pub fn relation(self) -> Option<Relation> {
        let mut relations = Relation::NAMES.iter().map(|entry| entry.1);
        relations.find(|&relation| Self::from(relation) == self)
    }

    /// The facing that points the other way. A class of directions has none.
    pub(crate) fn opposite(self) -> Option<Self> {
        match self {
            U => Some(D),
            D => Some(U),
            _ => {
                let (dial, position) = self.dial()?;
                let across: &[Self] = match dial[0] {
                    UN => &FALLING,
                    DN => &RISING,
                    _ => dial,
                };
                Some(across[(position + dial.len() / 2) % dial.len()])
            }
        }
    }

    /// The next facing anticlockwise: a sixteenth of a turn on the compass. What cannot turn stays.
    pub fn left(self) -> Self {
        match self {
            // Ludii turns these two the same way whether asked for left or for right.
            CW | CCW => self.right(),
            _ => self.turned(-1),
        }
    }

    /// The next facing clockwise: a sixteenth of a turn on the compass. What cannot turn stays.
    pub fn right(self) -> Self {
        self.turned(1)
    }

    /// A quarter turn anticlockwise on the compass; elsewhere the same as [`Self::left`].
    pub(crate) fn leftward(self) -> Self {
        if self.is_compass() { self.turned(-4) } else { self.left() }
    }

    /// A quarter turn clockwise on the compass; elsewhere the same as [`Self::right`].
    pub(crate) fn rightward(self) -> Self {
        if self.is_compass() { self.turned(4) } else { self.right() }
    }

    /// The first of `supported` that repeated turns by `turn` reach, ending with `self`.
    pub fn next_among(self, turn: fn(Self) -> Self, supported: &[Self]) -> Option<Self> {
        sweep(turn(self), turn).find(|direction| supported.contains(direction))
    }

    /// The key by which lists of supported directions are sorted.
    pub(crate) fn rank(self) -> usize {
        match self {
            D => 0,
            U => FALLING.len() + 1,
            _ => match self.dial() {
                Some(([DN, ..], position)) => D.rank() + 1 + position,
                Some(([UN, ..], position)) => U.rank() + 1 + position,
                other => other.map_or(0, |(_, position)| position),
            },
        }
    }

    /// The ring of facings in which this one turns, and its place there.
    fn dial(self) -> Option<(&'static [Self], usize)> {
        let dials: [&'static [Self]; 4] = [&COMPASS, &ROTATIONS, &RISING, &FALLING];
        dials.into_iter().find_map(|dial| Some((dial, dial.iter().position(|&d| d == self)?)))
    }

    fn turned(self, notches: isize) -> Self {
        self.dial().map_or(self, |(dial, position)| {
            dial[(position as isize + notches).rem_euclid(dial.len() as isize) as usize]
        })
    }
}

/// One full turn of the compass, beginning with `first`.
fn sweep(first: Direction, turn: fn(Direction) -> Direction) -> impl Iterator<Item = Direction> {
    std::iter::successors(Some(first), move |&direction| Some(turn(direction))).take(COMPASS.len())
}

impl RelativeDirection {
    /// Those of `supported` that this names for a piece facing `facing`.
    ///
    /// `SameDirection` and `OppositeDirection` depend on the last move, and give nothing here.
    pub fn resolve(self, facing: Direction, supported: &[Direction]) -> SmallVec<[Direction; 8]> {
        use RelativeDirection::*;
        let Some(back) = facing.opposite() else { return SmallVec::new() };
        let (left, right) = (Direction::left, Direction::right);
        let only = |direction| supported.contains(&direction).then_some(direction);
        let between = |from, to, turn: fn(Direction) -> Direction| {
            sweep(turn(from), turn).take_while(|&d| d != to).filter_map(only).collect()
        };
        let single = match self {
            Forwards => return between(facing.leftward(), facing.rightward(), right),
            Backwards => return between(back.leftward(), back.rightward(), right),
            Rightwards => return between(facing, back, right),
            Leftwards => return between(facing, back, left),
            Forward => only(facing),
            Backward => only(back),
            Rightward => only(facing.rightward()),
            Leftward => only(facing.leftward()),
            FL | FLL | FLLL => facing.next_among(left, supported),
            FR | FRR | FRRR => facing.next_among(right, supported),
            BL | BLL | BLLL => back.next_among(left, supported),
            BR | BRR | BRRR => back.next_among(right, supported),
            SameDirection | OppositeDirection => None,
        };
        single.into_iter().collect()
    }
}
