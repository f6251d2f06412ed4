//! Shares equal tables, and makes a new one for a function of a table's entry.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Builder;
use super::facts::{Bounds, Fact};
use crate::ir::constant::{Constant, clipped};
use crate::ir::{Op, Table, Type, Value};
use crate::site_set::SiteSet;

/// The size in words beyond which a table is not looked into.
const LARGEST_STUDIED: usize = 1 << 13;

/// The size in words of the largest table that is derived from another.
const LARGEST_DERIVED: usize = 1 << 11;

/// How many words one builder may spend on derived tables.
const DERIVED_IN_ALL: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Tables {
    /// By address: the table, which keeps the address taken, the first equal one, and what is known of its entries.
    seen: FxHashMap<usize, (Arc<Table>, Arc<Table>, Fact)>,
    distinct: FxHashSet<Arc<Table>>,
    derived: usize,
}

impl Table {
    fn len(&self) -> usize {
        match self {
            Self::Ints(numbers, _) => numbers.len(),
            Self::Sets(sets) => sets.len(),
        }
    }

    fn words(&self, width: usize) -> usize {
        self.len() * if self.result_type() == Type::Set { width } else { 1 }
    }
}

impl Tables {
    /// The first table that was equal to this one.
    pub(super) fn intern(&mut self, table: &Arc<Table>, width: usize) -> Arc<Table> {
        if table.words(width) > LARGEST_STUDIED {
            return table.clone();
        }
        let entry = self.seen.entry(Arc::as_ptr(table).addr()).or_insert_with(|| {
            let first = self.distinct.get(table).unwrap_or(table).clone();
            self.distinct.insert(first.clone());
            let mut fact = Fact::of_type(table.result_type());
            match &**table {
                Table::Ints(numbers, _) => {
                    fact.bounds =
                        numbers.iter().fold((i32::MAX, i32::MIN), |(low, high), &n| (low.min(n), high.max(n)));
                }
                Table::Sets(sets) => {
                    let mut all = SiteSet::new();
                    sets.iter().for_each(|set| all.unite(set.words()));
                    fact.universe = Some(Arc::new(clipped(&all, width)));
                }
            }
            (table.clone(), first, fact)
        });
        entry.1.clone()
    }

    pub(super) fn fact(&self, table: &Arc<Table>) -> Option<&Fact> {
        self.seen.get(&Arc::as_ptr(table).addr()).map(|entry| &entry.2)
    }
}

impl Builder {
    pub(super) fn entry_bounds(&self, table: &Arc<Table>, key: Value) -> Option<Bounds> {
        let (Table::Ints(numbers, default), (low, high)) = (&**table, self.bounds(key)) else { return None };
        let entries = self.state.borrow().tables.fact(table)?.bounds;
        let is_inside = low >= 0 && (high as usize) < numbers.len();
        Some(if is_inside { entries } else { (entries.0.min(*default), entries.1.max(*default)) })
    }

    pub(super) fn simplify_lookup(&self, table: &Arc<Table>, key: Value) -> Option<Value> {
        match key {
            Value::Int(key) => Some(self.literal(Constant::entry(table, key, self.width))),
            _ => self
                .as_sum(table, key)
                .or_else(|| self.compose(key, |key| Some(Constant::entry(table, key.as_int()?, self.width)))),
        }
    }

    /// The key plus a number, if a short table counts up as the faces of a die do, and the key is known to be in it.
    fn as_sum(&self, table: &Table, key: Value) -> Option<Value> {
        let (Table::Ints(numbers, _), (0.., high)) = (table, self.bounds(key)) else { return None };
        let counts_up = || numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        (numbers.len() <= 64 && (high as usize) < numbers.len() && counts_up()).then(|| self.add(key, numbers[0]))
    }

    /// A function of a value that comes from a table, as one lookup.
    pub(super) fn compose(&self, entry: Value, function: impl Fn(Constant) -> Option<Constant>) -> Option<Value> {
        let Some(Op::Lookup(table, key)) = self.op(entry) else { return None };
        let beyond = function(Constant::entry(&table, -1, self.width))?;
        let has_sets = table.result_type() == Type::Set || beyond.as_set().is_some();
        let words = table.len() * if has_sets { self.width } else { 1 };
        if words > LARGEST_DERIVED || self.state.borrow().tables.derived + words > DERIVED_IN_ALL {
            return None;
        }
        let entries = (0..table.len() as i32).map(|key| function(Constant::entry(&table, key, self.width)));
        let derived = match beyond {
            Constant::Scalar(default) => {
                let default = default.as_int()?;
                Table::Ints(entries.map(|entry| entry?.as_int()).collect::<Option<_>>()?, default)
            }
            Constant::Set(set) if set.is_empty() => {
                Table::Sets(entries.map(|entry| entry?.as_set().cloned()).collect::<Option<_>>()?)
            }
            Constant::Set(_) => return None,
        };
        self.state.borrow_mut().tables.derived += words;
        Some(self.lookup(&Arc::new(derived), key))
    }
}
