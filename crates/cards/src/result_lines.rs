//! The results of games as text, one a line, as fast as the games are played.

/// No result's line is longer than a machine word.
const WORD: usize = 8;

/// The result of one game: a small whole number.
pub trait GameResult: Copy + Into<usize> {
    /// A line for each of `results`.
    fn lines(results: &[Self]) -> Vec<u8>;
}

// Each type has a function of its own, so that it is optimised here and not with each caller.
impl GameResult for u8 {
    fn lines(results: &[Self]) -> Vec<u8> {
        lines_of(results)
    }
}

impl GameResult for u16 {
    fn lines(results: &[Self]) -> Vec<u8> {
        lines_of(results)
    }
}

/// The line of one result, padded to a word.
#[derive(Clone, Copy)]
struct ResultLine {
    word: [u8; WORD],
    length: usize,
}

impl ResultLine {
    fn of(result: usize) -> Self {
        let text = format!("{result}\n");
        let mut word = [0; WORD];
        word[..text.len()].copy_from_slice(text.as_bytes());
        Self {
            word,
            length: text.len(),
        }
    }
}

/// Each line is copied from a table in one word, since no branch could predict its length.
fn lines_of<R: GameResult>(results: &[R]) -> Vec<u8> {
    let largest = results
        .iter()
        .fold(0, |largest, &result| result.into().max(largest));
    let lines: Vec<ResultLine> = (0..=largest).map(ResultLine::of).collect();
    let mut text = vec![0; lines[largest].length * results.len() + WORD];
    let mut end = 0;
    for &result in results {
        let line = lines[result.into()];
        text[end..end + WORD].copy_from_slice(&line.word);
        end += line.length;
    }
    text.truncate(end);
    text
}
