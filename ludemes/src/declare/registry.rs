//! The index of every declared ludeme.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Ludeme;
use crate::ludemes::FAMILIES;

/// One spelling of a ludeme.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) ludeme: &'static Ludeme,
    pub(crate) name: &'static str,
    /// The word after the head, if the name has one.
    pub(crate) keyword: Option<&'static str>,
}

static BY_HEAD: LazyLock<FxHashMap<&'static str, Vec<Entry>>> = LazyLock::new(|| {
    let mut by_head = FxHashMap::<_, Vec<_>>::default();
    for ludeme in all() {
        for &name in ludeme.names {
            let mut words = name.split(' ');
            let (head, keyword) = (words.next().unwrap_or(name), words.next());
            by_head.entry(head).or_default().push(Entry { ludeme, name, keyword });
        }
    }
    by_head.values_mut().for_each(|entries| entries.sort_by_key(|entry| entry.keyword.is_none()));
    by_head
});

/// Every ludeme, in the order of declaration.
pub(crate) fn all() -> impl Iterator<Item = &'static Ludeme> {
    FAMILIES.iter().flat_map(|(_, files)| files.iter()).flat_map(|(_, ludemes)| ludemes.iter())
}

/// The signatures that begin with `head`, in the order in which they are tried.
pub(crate) fn with_head(head: &str) -> &'static [Entry] {
    BY_HEAD.get(head).map_or(&[], Vec::as_slice)
}

/// The heads of the ludemes that `wanted` picks, with repeats.
pub(crate) fn heads(wanted: impl Fn(&Ludeme) -> bool) -> impl Iterator<Item = &'static str> {
    all().filter(move |ludeme| wanted(ludeme)).flat_map(|ludeme| ludeme.names).filter_map(|name| name.split(' ').next())
}
