//! Parses numbers as spreadsheets write them, with any country's decimal mark and thousands separator.

/// The thousands separators other than a point or a comma.
const SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}'];

/// A file's decimal mark. It decides whether `2,000` is two or two thousand.
#[derive(Clone, Copy)]
pub(super) struct DecimalMark(char);

/// Whether it is a whole number whose thousands are set apart, such as `12,000`.
fn is_grouped(text: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let groups: Vec<_> = text.trim_start_matches(['-', '\u{2212}', '+']).split(is_mark).collect();
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
}

impl DecimalMark {
    pub const POINT: Self = Self('.');

    /// The decimal mark that `cell` proves the file to use. `None` if the cell is ambiguous, or is not a number.
    pub fn shown_by(cell: &str) -> Option<Self> {
        let mark = Self(cell.chars().rfind(|letter| matches!(letter, '.' | ','))?);
        (!is_grouped(cell, |letter| letter == mark.0) && mark.read(cell).is_some()).then_some(mark)
    }

    pub fn read(self, cell: &str) -> Option<f64> {
        let other = if self.0 == '.' { ',' } else { '.' };
        let is_mark = |letter: char| letter == other || SPACES.contains(&letter);
        let whole = cell.split(self.0).next()?;
        let mut plain = cell.to_owned();
        if is_grouped(whole, is_mark) {
            plain.replace_range(..whole.len(), &whole.replace(is_mark, ""));
        }
        let number: f64 = plain.replace(',', ".").replace('\u{2212}', "-").parse().ok()?;
        number.is_finite().then_some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::DecimalMark;

    #[test]
    fn thousands_are_told_from_decimals_by_the_files_other_numbers() {
        for (cells, expected) in [
            (["2,000", "0.5"], 2000.0),
            (["2,000", "0,5"], 2.0),
            (["2.000", "17,01"], 2000.0),
            (["2.000", "1234.567"], 2.0),
            (["-1,234.5", "1"], -1234.5),
            (["1.234.567,5", "1"], 1_234_567.5),
            (["\u{2212}1\u{a0}234,5", "1"], -1234.5),
            (["1,5e-3", "1"], 0.0015),
        ] {
            let mark = cells.into_iter().find_map(DecimalMark::shown_by).unwrap();
            assert_eq!(mark.read(cells[0]), Some(expected), "{cells:?}");
        }
        for cell in ["1,23,4", "1,2.5", "inf", "1 2", ""] {
            assert_eq!(DecimalMark::POINT.read(cell), None, "{cell}");
        }
    }
}
