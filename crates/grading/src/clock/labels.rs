//! Reading a deal by the labels that it gives its piles.

use cards::DeckSize;

use super::arrangement::Arrangement;
use super::split::has_rows_of;
use crate::{Kind, Line, Token};

/// How a deal numbers its piles.
#[derive(Clone, Copy)]
pub(super) enum Labels {
    FromOne,
    FromZero,
    /// The centre is pile 0, and the others have their ranks' numbers.
    CentreZero,
}

impl Labels {
    const ALL: [Self; 3] = [Self::FromOne, Self::FromZero, Self::CentreZero];

    /// The number that the deal gives `pile`, where the last is the `centre`.
    pub(super) fn of(self, pile: usize, centre: usize) -> usize {
        match self {
            Self::FromOne => pile,
            Self::FromZero => pile - 1,
            Self::CentreZero => pile % centre,
        }
    }

    /// Whether `token` is the number or the name of `pile`.
    pub(super) fn names(self, token: &Token, pile: usize, centre: usize) -> bool {
        match token.kind {
            Kind::Number => token.signed() == self.of(pile, centre) as i64,
            Kind::Name => token.value as usize == pile,
            Kind::Card => false,
        }
    }
}

/// The arrangements that agree with the labels of `deal`. One without labels is taken in the order
/// of the ranks.
pub(super) fn arrangements(deal: &[Line], size: DeckSize) -> Vec<(Arrangement, Option<Labels>)> {
    let rows = deal
        .iter()
        .filter(|line| line.all(Kind::Card).next().is_some());
    let labels: Vec<Option<&Token>> = rows.map(label_of).collect();
    let centre = size.ranks();
    let has_a_row_a_pile = has_rows_of(deal, size.suits());
    let is_labelled = has_a_row_a_pile && labels.iter().flatten().count() + 1 >= centre;
    let mut all = Arrangement::all(deal, size);
    if has_a_row_a_pile || has_rows_of(deal, centre) {
        all.retain(|one| one.has_piles_together() == has_a_row_a_pile);
    }
    let all = all.into_iter();
    if !is_labelled {
        return all
            .filter(|one| one.order.is_sorted())
            .map(|one| (one, None))
            .collect();
    }
    let fits = |arrangement: &Arrangement, numbering: Labels| {
        (1..=centre).all(|pile| match labels[arrangement.order[pile - 1]] {
            Some(label) => numbering.names(label, pile, centre),
            None => pile == centre,
        })
    };
    all.filter_map(|one| {
        let numbering = Labels::ALL
            .into_iter()
            .find(|&numbering| fits(&one, numbering))?;
        Some((one, Some(numbering)))
    })
    .collect()
}

/// The number or the name that a row of the deal starts with.
fn label_of<'a>(row: &'a Line) -> Option<&'a Token> {
    row.tokens.first().filter(|token| token.kind != Kind::Card)
}
