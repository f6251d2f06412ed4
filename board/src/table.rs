//! A list of short lists in one allocation.

/// Rows of varying length, stored end to end.
#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Table<T> {
    /// The row at `index`, which is empty past the end.
    #[inline]
    pub(crate) fn row(&self, index: u32) -> &[T] {
        &self.items[self.range(index)]
    }

    /// Where the row at `index` lies in [`Self::items`].
    #[inline]
    pub(crate) fn range(&self, index: u32) -> std::ops::Range<usize> {
        match self.starts.get(index as usize..) {
            Some(&[start, end, ..]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    /// All rows, end to end.
    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T, Row: IntoIterator<Item = T>> FromIterator<Row> for Table<T> {
    fn from_iter<Rows: IntoIterator<Item = Row>>(rows: Rows) -> Self {
        let mut table = Self { starts: vec![0], items: Vec::new() };
        for row in rows {
            table.items.extend(row);
            table.starts.push(table.items.len() as u32);
        }
        table
    }
}
