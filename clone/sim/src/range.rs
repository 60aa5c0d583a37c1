//! A number that a user may set, with the range that it must lie in.

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("`{name}` is {value}; its range is {} to {}", range[0], range[1])]
pub struct Ranged {
    /// Its key in a session's `[start]` table.
    pub name: &'static str,
    pub value: f32,
    pub range: [f32; 2],
}

impl Ranged {
    pub fn new(name: &'static str, value: f32, range: [f32; 2]) -> Self {
        Self { name, value, range }
    }

    /// The error is the first number that lies outside its range. NaN lies outside every range.
    pub fn check(numbers: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let is_outside =
            |Self { value, range: [min, max], .. }: &Self| !(min..=max).contains(&value);
        numbers.into_iter().find(is_outside).map_or(Ok(()), Err)
    }
}
