//! What an evaluation can reach besides its variables: the clock, the references and chance.

use std::ops::{BitOr, BitOrAssign};
use std::sync::Arc;

use ludii_agents::{Chance, Random};

use super::{Fault, Value};

/// The tag of a reference, whose argument is its number. No union has so many constructors.
const REFERENCE: u32 = u32::MAX - 1;

/// The parts of the world that some code may reach, itself or through the names that it mentions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Uses(u8);

impl Uses {
    pub(crate) const NOTHING: Self = Self(0);
    /// Also the number of firings.
    pub(crate) const CLOCK: Self = Self(1);
    pub(crate) const REFERENCES: Self = Self(2);
    pub(crate) const CHANCE: Self = Self(4);
    pub(crate) const INSTANCE: Self = Self(8);

    pub(crate) fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }
}

impl BitOr for Uses {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Uses {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// What may be done to the references of the declarations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Permission {
    #[default]
    Read,
    Assign,
    /// A new reference becomes one of them.
    Declare,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    pub(crate) clock: Value,
    /// The number of firings so far, which a marking alone does not tell.
    pub(crate) step: Option<usize>,
    /// The number of the transition's instance, or 0 outside a transition.
    pub(crate) instance: usize,
    /// What the references of the declarations hold.
    pub(crate) references: Arc<Vec<Value>>,
    pub(crate) permission: Permission,
    pub(crate) random: Option<Random>,
    /// The references that the evaluation in progress has made, which end with it.
    pub(super) own: Vec<Value>,
}

impl World {
    /// Makes one draw, from which all that follow in this world are derived.
    pub(crate) fn seed(&mut self, chance: &mut impl Chance) {
        self.random.get_or_insert_with(|| Random::new(chance.below(u32::MAX).into()));
    }

    /// 64 random bits.
    fn bits(&mut self) -> Result<u64, Fault> {
        let random = self.random.as_mut().ok_or("only a transition or an initial marking can draw by chance")?;
        Ok((0..4).fold(0, |bits, _| bits << 16 | u64::from(random.below(1 << 16))))
    }

    /// A uniform draw from `low..=high`.
    pub(super) fn between(&mut self, low: i64, high: i64) -> Result<i64, Fault> {
        if low > high {
            return Err(format!("there is no number from {low} to {high} to draw"));
        }
        let offset = (u128::from(self.bits()?) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
        Ok(low.wrapping_add(offset as i64))
    }

    /// A uniform draw between 0 and 1, which is neither.
    pub(super) fn fraction(&mut self) -> Result<f64, Fault> {
        Ok(((self.bits()? >> 12) as f64 + 0.5) / (1u64 << 52) as f64)
    }

    pub(super) fn reference(&mut self, content: &Value) -> Value {
        let number = self.references.len() + self.own.len();
        let is_declared = self.permission == Permission::Declare;
        if is_declared { Arc::make_mut(&mut self.references) } else { &mut self.own }.push(content.clone());
        Value::Tagged(REFERENCE, Arc::new(Value::Int(number as i64)))
    }

    pub(super) fn content(&self, reference: &Value) -> Result<Value, Fault> {
        let number = number_of(reference);
        let content = self.references.get(number).or_else(|| self.own.get(number - self.references.len()));
        content.cloned().ok_or_else(|| "a colour set cannot depend on a reference".into())
    }

    pub(super) fn assign(&mut self, reference: &Value, content: &Value) -> Result<(), Fault> {
        self.content(reference)?;
        let (number, declared) = (number_of(reference), self.references.len());
        crate::fuel::keep(content.parts())?;
        let place = match self.permission {
            _ if number >= declared => &mut self.own[number - declared],
            Permission::Read => {
                return Err("a reference is assigned to, which only a firing in play may do. \
                    A net that does so has no well-defined state space"
                    .into());
            }
            Permission::Assign if !is_data(content) => {
                return Err("storing a function or a reference in a reference is not supported".into());
            }
            _ => &mut Arc::make_mut(&mut self.references)[number],
        };
        *place = content.clone();
        Ok(())
    }
}

fn number_of(reference: &Value) -> usize {
    if let Value::Tagged(_, number) = reference { number.int() as usize } else { usize::MAX }
}

/// Whether a value can outlast the evaluation that made it.
fn is_data(value: &Value) -> bool {
    match value {
        Value::Function(_) | Value::Tagged(REFERENCE, _) => false,
        Value::Tagged(_, argument) => is_data(argument),
        _ => value.fields().iter().chain(value.list().iter()).all(is_data),
    }
}
