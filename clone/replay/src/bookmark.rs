//! Playing asks for one time after another, so the last answer to a search is nearly always the next one too.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// It changes how soon an answer comes, and never the answer.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Bookmark(AtomicUsize);

impl Clone for Bookmark {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Bookmark {
    /// As the slice's own.
    #[inline]
    pub fn partition_point<T>(&self, items: &[T], is_before: impl Fn(&T) -> bool) -> usize {
        let last = self.0.load(Relaxed).min(items.len());
        let near = &items[last.saturating_sub(2)..items.len().min(last + 2)];
        let before = near.iter().take_while(|item| is_before(item)).count();
        let found = last.saturating_sub(2) + before;
        let is_settled =
            (before > 0 || found == 0) && (before < near.len() || found == items.len());
        let found = if is_settled { found } else { items.partition_point(is_before) };
        self.0.store(found, Relaxed);
        found
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_answers_as_a_binary_search_does_from_anywhere() {
        let (all, bookmark) = ([1, 3, 3, 3, 5, 7, 9, 9, 11], super::Bookmark::default());
        for (length, first, second) in
            (0..10 * 13 * 13).map(|case| (case % 10, case / 10 % 13, case / 130))
        {
            for wanted in [first, second] {
                let is_before = |item: &usize| *item <= wanted;
                assert_eq!(
                    bookmark.partition_point(&all[..length], is_before),
                    all[..length].partition_point(is_before)
                );
            }
        }
    }
}
