//! The numbers in a line, and which of them belong together.

/// Marks that may stand between the numbers of a list, apart from spaces and quotes.
const SEPARATORS: [&str; 15] =
    ["", ",", ";", "|", "││", "│", "||", "+", "/", "][", "],[", ")(", "),(", "and", ",and"];

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    /// The text since the number before.
    gap: &'a str,
    /// A negative number is an empty pile.
    value: u32,
    /// Whether only a separator parts it from the number before.
    is_joined: bool,
}

pub(super) fn numbers_in(line: &str) -> Vec<Number<'_>> {
    let (mut numbers, mut rest) = (Vec::<Number>::new(), line);
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let (gap, digits) = rest.split_at(start);
        let (digits, after) = digits
            .split_at(digits.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(digits.len()));
        let is_negative =
            gap.ends_with('-') && !gap.ends_with("--") && (gap.len() > 1 || numbers.is_empty());
        let value = if is_negative { 0 } else { digits.parse().unwrap_or(u32::MAX) };
        let gap = &gap[..gap.len() - usize::from(is_negative)];
        let marks =
            gap.replace(|letter: char| letter.is_whitespace() || "\"'_".contains(letter), "");
        let may_go_on = numbers.last().is_some_and(|before| !before.gap.ends_with('#'));
        let is_joined = may_go_on && (gap == "-" || SEPARATORS.contains(&&*marks));
        numbers.push(Number { gap, value, is_joined });
        rest = after
            .strip_prefix(".0")
            .filter(|rest| !rest.starts_with(char::is_numeric))
            .unwrap_or(after);
    }
    numbers
}

/// The runs of numbers with only separators between.
pub(super) fn lists_in(line: &str, numbers: &[Number]) -> Vec<Vec<u32>> {
    let is_date = |list: &Vec<u32>| {
        matches!(list[..], [1900..=2200, 1..=12, 1..=31] | [1..=31, 1..=31, 1900..=2200])
            && line.contains(['-', '/'])
    };
    let runs = numbers.chunk_by(|_, next| next.is_joined);
    runs.map(|run| run.iter().map(|number| number.value).collect())
        .filter(|list| !is_date(list))
        .collect()
}

/// The sizes in `1:20 2:15 3:6`, which may follow a label.
pub(super) fn sizes_in_row(numbers: &[Number]) -> Option<Vec<u32>> {
    let readings = (0..numbers.len().min(4)).map(|skip| paired_sizes(&numbers[skip..]));
    readings.max_by_key(Vec::len).filter(|sizes| sizes.len() > 1)
}

fn paired_sizes(numbers: &[Number]) -> Vec<u32> {
    let pairs = numbers.as_chunks::<2>().0.iter().zip(numbers[0].value.min(1)..);
    let sizes = pairs.map_while(|([pile, size], due)| {
        let is_tied = |number: &Number| number.gap.trim() == numbers[1].gap.trim();
        let stands_apart = due == numbers[0].value || !is_tied(pile);
        (pile.value == due && !size.is_joined && is_tied(size) && stands_apart)
            .then_some(size.value)
    });
    sizes.collect()
}

/// The sizes in a `first` line and those `below` that go like `Pile 1: 20 cards`, `Pile 2: 15 cards`.
pub(super) fn sizes_in_column<'a>(first: &[Number<'a>], below: &[&'a str]) -> Vec<u32> {
    let mut previous = None;
    let mut size_in = |numbers: &[Number<'a>]| {
        let [pile, size, ..] = *numbers else { return None };
        let form = [pile.gap.trim(), size.gap.trim()];
        let before = previous.replace((pile.value, form));
        let goes_on = before.is_none_or(|before| before.0 < pile.value && before.1 == form);
        let is_list =
            numbers.iter().any(|number| number.is_joined) || sizes_in_row(numbers).is_some();
        (goes_on && !is_list).then_some(size.value)
    };
    let Some(top) = size_in(first) else { return Vec::new() };
    [top].into_iter().chain(below.iter().map_while(|text| size_in(&numbers_in(text)))).collect()
}
