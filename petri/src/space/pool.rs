//! Numbers sequences of integers, and keeps each once in few bytes.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A sequence that is being written, with seven bits to a byte.
#[derive(Default)]
pub(super) struct Key(Vec<u8>);

impl Key {
    pub(super) fn set(&mut self, numbers: impl IntoIterator<Item = u32>) -> &Self {
        self.0.clear();
        for mut number in numbers {
            while number >= 0x80 {
                self.0.push(number as u8 | 0x80);
                number >>= 7;
            }
            self.0.push(number as u8);
        }
        self
    }
}

#[derive(Default)]
pub(super) struct Pool {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    table: HashTable<u32>,
}

fn entry<'a>(bytes: &'a [u8], ends: &[usize], id: u32) -> &'a [u8] {
    &bytes[id.checked_sub(1).map_or(0, |before| ends[before as usize])..ends[id as usize]]
}

impl Pool {
    pub(super) fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.len() + size_of_val(&self.ends[..]) + self.table.allocation_size()
    }

    pub(super) fn find(&self, key: &Key) -> Option<u32> {
        self.table.find(FxBuildHasher.hash_one(&key.0[..]), |&id| entry(&self.bytes, &self.ends, id) == key.0).copied()
    }

    /// Adds a sequence that the pool does not have.
    pub(super) fn add(&mut self, key: &Key) -> u32 {
        let id = self.len();
        self.bytes.extend_from_slice(&key.0);
        self.ends.push(self.bytes.len());
        let hash = |&id: &u32| FxBuildHasher.hash_one(entry(&self.bytes, &self.ends, id));
        self.table.insert_unique(hash(&id), id, hash);
        id
    }

    pub(super) fn get(&self, id: u32) -> impl Iterator<Item = u32> {
        let numbers = entry(&self.bytes, &self.ends, id).split_inclusive(|byte| byte & 0x80 == 0);
        numbers.map(|bytes| bytes.iter().rfold(0, |number, byte| number << 7 | u32::from(byte & 0x7f)))
    }
}
