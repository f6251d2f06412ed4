//! Values that nobody can guess, from the system's generator.

use serde::{Deserialize, Serialize};

/// Without the letters and digits that look alike, since a table's link may be typed.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const TOKEN_LENGTH: usize = 26;
const TABLE_ID_LENGTH: usize = 10;

/// A device's secret at one table: 130 random bits.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Token(String);

impl Token {
    pub(crate) fn new() -> Self {
        Self(word::<TOKEN_LENGTH>())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Token {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

/// Takes the same time wherever two tokens differ.
impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        let difference = self.0.bytes().zip(other.0.bytes()).fold(0, |bits, (own, given)| bits | (own ^ given));
        self.0.len() == other.0.len() && difference == 0
    }
}

pub(crate) fn table_id() -> String {
    word::<TABLE_ID_LENGTH>()
}

pub(crate) fn seed() -> u64 {
    u64::from_le_bytes(bytes())
}

fn word<const LENGTH: usize>() -> String {
    bytes::<LENGTH>().iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect()
}

fn bytes<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
