//! Sorting a block's values, which is most of the work of finding quantiles.

const DIGIT_BITS: u32 = 9;
/// Past this, comparing is quicker.
const MAX_PASSES: u32 = 5;

/// By radix where the values are close enough together.
pub(crate) fn sort(list: &mut Vec<i64>) {
    let (min, max) = list.iter().fold((i64::MAX, i64::MIN), |(min, max), &v| {
        (min.min(v), max.max(v))
    });
    let passes = (u64::BITS - max.abs_diff(min).leading_zeros()).div_ceil(DIGIT_BITS);
    if passes > MAX_PASSES || list.len() < 1 << DIGIT_BITS {
        return list.sort_unstable();
    }
    let mut sorted = vec![0; list.len()];
    for pass in 0..passes {
        let digit =
            |value: i64| ((value - min) >> (pass * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
        let mut places = [0u32; 1 << DIGIT_BITS];
        list.iter().for_each(|&value| places[digit(value)] += 1);
        places
            .iter_mut()
            .fold(0, |start, count| start + std::mem::replace(count, start));
        for &value in list.iter() {
            let place = &mut places[digit(value)];
            sorted[*place as usize] = value;
            *place += 1;
        }
        std::mem::swap(list, &mut sorted);
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro128PlusPlus;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(9);
        for bits in 0..64 {
            let mut list: Vec<i64> = (0..2000).map(|_| random.random::<i64>() >> bits).collect();
            let mut expected = list.clone();
            expected.sort();
            super::sort(&mut list);
            assert_eq!(list, expected, "{bits}");
        }
    }
}
