//! One block's values in order. Sorting them is most of the work of finding quantiles.

const DIGIT_BITS: u32 = 9;
const DIGITS: usize = 1 << DIGIT_BITS;

/// At least one value, smallest first.
#[derive(Clone, Debug)]
pub(crate) enum SortedList {
    /// Values that lie close together take half the room, and are sorted several times as fast.
    Near {
        min: i64,
        distances: Vec<u32>,
    },
    Far(Vec<i64>),
}

impl SortedList {
    /// `None` without `values`.
    pub(crate) fn of(mut values: Vec<i64>) -> Option<Self> {
        let mut min = *values.first()?;
        let mut max = min;
        for &value in &values {
            min = min.min(value);
            max = max.max(value);
        }
        let Ok(range) = u32::try_from(max.abs_diff(min)) else {
            values.sort_unstable();
            values.shrink_to_fit();
            return Some(Self::Far(values));
        };
        let distances = values.iter().map(|value| (value - min) as u32).collect();
        Some(Self::Near {
            min,
            distances: sorted_by_radix(distances, range),
        })
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Near { distances, .. } => distances.len(),
            Self::Far(values) => values.len(),
        }
    }

    pub(crate) fn get(&self, index: usize) -> i64 {
        match self {
            Self::Near { min, distances } => min + i64::from(distances[index]),
            Self::Far(values) => values[index],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// How many values are no larger than `limit`.
    pub(crate) fn count_up_to(&self, limit: i128) -> usize {
        match self {
            Self::Near { min, distances } => {
                let limit = limit.saturating_sub((*min).into());
                distances.partition_point(|&distance| i128::from(distance) <= limit)
            }
            Self::Far(values) => values.partition_point(|&value| i128::from(value) <= limit),
        }
    }

    /// How many values differ from the one before.
    pub(crate) fn count_changes(&self) -> usize {
        match self {
            Self::Near { distances, .. } => count_changes(distances),
            Self::Far(values) => count_changes(values),
        }
    }
}

fn count_changes<T: PartialEq>(values: &[T]) -> usize {
    let neighbours = values.iter().zip(&values[1..]);
    neighbours
        .map(|(one, next)| u32::from(one != next))
        .sum::<u32>() as usize
}

/// None of `values` is over `max`.
fn sorted_by_radix(mut values: Vec<u32>, max: u32) -> Vec<u32> {
    let mut sorted = vec![0; values.len()];
    let bits = u32::BITS - max.leading_zeros();
    for shift in (0..bits).step_by(DIGIT_BITS as usize) {
        sort_by_digit(&values, shift, &mut sorted);
        std::mem::swap(&mut values, &mut sorted);
    }
    values
}

/// Puts `values` in order of their digit at `shift`. Those with equal digits keep their order.
fn sort_by_digit(values: &[u32], shift: u32, sorted: &mut [u32]) {
    let mut counts = [0u32; DIGITS];
    for &value in values {
        counts[digit_of(value, shift)] += 1;
    }
    let mut next_places = [0u32; DIGITS];
    for digit in 1..DIGITS {
        next_places[digit] = next_places[digit - 1] + counts[digit - 1];
    }
    for &value in values {
        let place = &mut next_places[digit_of(value, shift)];
        sorted[*place as usize] = value;
        *place += 1;
    }
}

fn digit_of(value: u32, shift: u32) -> usize {
    (value >> shift) as usize % DIGITS
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro128PlusPlus;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(9);
        for bits in 0..64 {
            let mut values: Vec<i64> = (0..2000).map(|_| random.random::<i64>() >> bits).collect();
            let list = super::SortedList::of(values.clone()).unwrap();
            values.sort();
            assert_eq!(Vec::from_iter(list.iter()), values, "{bits}");
            for limit in [i128::MIN, values[700].into(), i128::MAX] {
                let smaller = values.iter().filter(|&&value| i128::from(value) <= limit);
                assert_eq!(list.count_up_to(limit), smaller.count());
            }
            values.dedup();
            assert_eq!(list.count_changes(), values.len() - 1);
        }
    }
}
