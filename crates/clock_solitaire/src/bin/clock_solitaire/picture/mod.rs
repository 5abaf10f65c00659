//! One game as a picture: the deal face up on the clock, the order of play, and the losing loops.

mod arrow;
mod table;

use charts::{Point, Slide};
use clock_solitaire::{Card, Game};
use itertools::Itertools;

use crate::narration::with_symbol;
use arrow::Arrow;
use table::Table;

const TURNED: &str = r##"rx="5" fill="white" stroke="#111""##;
const FACE_DOWN: &str = r##"rx="5" fill="#c4cfda" stroke="#111""##;
const IN_LOOP: &str = r##"rx="5" fill="none" stroke="#8c2d04" stroke-width="5""##;
const SWAPPED: &str =
    r##"rx="5" fill="none" stroke="#08519c" stroke-width="5" stroke-dasharray="8 5""##;
const RED_NAME: &str = r##"text-anchor="middle" fill="#b3121b""##;
const ARROW: &str = r##"fill="none" stroke="#8c2d04" stroke-width="3.5" stroke-linejoin="round""##;
/// Cards are drawn at the largest of these sizes that leaves room for all the piles and arrows.
const SCALES: [f64; 9] = [3.0, 2.6, 2.3, 2.0, 1.8, 1.6, 1.4, 1.2, 1.0];

pub(crate) fn draw(game: &Game, command: &str) -> String {
    let mut slide = Slide::new(&title(game), command);
    let table = largest_table(game);
    for pile in 1..=game.centre() {
        draw_pile(&mut slide, &table, game, pile);
    }
    for pile in game.loops().concat() {
        slide.rect(table.bottom_card(pile).corner, table.card_size(), IN_LOOP);
    }
    for arrow in arrows(game, &table) {
        slide.line(&arrow.shaft, ARROW);
        slide.line(&arrow.head(), ARROW);
    }
    write_legend(&mut slide, game);
    slide.finish()
}

fn title(game: &Game) -> String {
    match game.face_down() {
        0 => "Clock Solitaire: won".to_owned(),
        left => format!(
            "Clock Solitaire: lost, with {} face down",
            cli::counted(left as u64, "card")
        ),
    }
}

fn largest_table(game: &Game) -> Table {
    let mut tables = SCALES
        .into_iter()
        .map(|scale| Table::new(game.size(), scale));
    let roomy = tables.find(|table| {
        table.has_room()
            && arrows(game, table)
                .iter()
                .all(|arrow| arrow.is_clear(table))
    });
    roomy.unwrap_or(Table::new(game.size(), 1.0))
}

/// One from each bottom card in a loop to that of the pile which it names.
fn arrows(game: &Game, table: &Table) -> Vec<Arrow> {
    let mut arrows = Vec::new();
    for piles in game.loops() {
        let links = piles.iter().circular_tuple_windows();
        arrows.extend(links.map(|(&from, &to)| Arrow::between(table, from, to)));
    }
    arrows
}

/// The king and the card that a second chance has swapped.
fn swapped_cards(game: &Game) -> Option<[Card; 2]> {
    game.swap()
        .map(|swap| [swap.king, game.turned()[swap.after]])
}

/// Two swapped cards are drawn in their new places, since they are turned from those.
fn card_in_place_of(game: &Game, dealt: Card) -> Card {
    match swapped_cards(game) {
        Some([king, other]) if dealt == king => other,
        Some([king, other]) if dealt == other => king,
        _ => dealt,
    }
}

fn draw_pile(slide: &mut Slide, table: &Table, game: &Game, pile: usize) {
    let name = if pile == game.centre() {
        "Centre".to_owned()
    } else {
        pile.to_string()
    };
    slide.text(
        table.name_place(pile),
        table.name_size(),
        Slide::CENTRED,
        &name,
    );
    let mut swapped = Vec::new();
    for (height, &dealt) in game.pile(pile).iter().rev().enumerate() {
        let card = card_in_place_of(game, dealt);
        let corner = table.card(pile, height).corner;
        draw_card(slide, table, game, card, corner);
        swapped.extend((card != dealt).then_some(corner));
    }
    for corner in swapped {
        slide.rect(corner, table.card_size(), SWAPPED);
    }
}

fn draw_card(slide: &mut Slide, table: &Table, game: &Game, card: Card, (left, top): Point) {
    let (width, height) = table.card_size();
    let middle = left + width / 2.0;
    let turn = game.turned().iter().position(|&other| other == card);
    slide.rect(
        (left, top),
        (width, height),
        if turn.is_some() { TURNED } else { FACE_DOWN },
    );
    let style = if card.suit.is_red() {
        RED_NAME
    } else {
        Slide::CENTRED
    };
    slide.text(
        (middle, top + 0.45 * height),
        0.34 * height,
        style,
        &with_symbol(card),
    );
    if let Some(turn) = turn {
        slide.text(
            (middle, top + 0.84 * height),
            0.28 * height,
            Slide::CENTRED,
            &(turn + 1).to_string(),
        );
    }
}

fn write_legend(slide: &mut Slide, game: &Game) {
    let rule = match swapped_cards(game).zip(game.swap()) {
        Some((cards, swap)) => {
            let [king, other] = cards.map(with_symbol);
            format!(
                "Second chance at move {}: {king} and {other} were swapped into the dashed places.",
                swap.after + 1
            )
        }
        None => "Start at the centre. Each card that is turned names the pile to turn from next."
            .to_owned(),
    };
    slide.text((640.0, 90.0), 22.0, Slide::CENTRED, &rule);
    slide.text((24.0, 657.0), 20.0, "", "Top cards are on the right.");
    slide.text(
        (24.0, 681.0),
        20.0,
        "",
        "Small numbers give the order of play.",
    );
    if game.face_down() > 0 {
        slide.text(
            (1256.0, 657.0),
            20.0,
            Slide::FLUSH_RIGHT,
            "Grey cards stay face down.",
        );
        slide.text(
            (1256.0, 681.0),
            20.0,
            Slide::FLUSH_RIGHT,
            "An arrow leads to the pile that waits for it.",
        );
    }
}

#[cfg(test)]
mod tests {
    use clock_solitaire::{DeckSize, GameRange, Rules};

    use super::*;

    #[test]
    fn no_arrow_passes_through_a_pile() {
        for (ranks, suits) in (2..=13).cartesian_product(1..=4) {
            let table = Table::new(DeckSize::new(ranks, suits).unwrap(), 1.0);

            for (from, to) in (1..ranks).cartesian_product(1..ranks) {
                let is_clear = Arrow::between(&table, from, to).is_clear(&table);
                assert!(is_clear, "{ranks} by {suits}: {from} to {to}");
            }
        }
    }

    #[test]
    fn the_piles_as_drawn_give_the_moves_of_a_second_chance() {
        let games = GameRange::new(1, 1, 200).unwrap();
        for game in (0..200).map(|at| Rules::STANDARD.with_second_chance().deal(games.at(at))) {
            let mut taken = [0; 14];
            for step in game.moves() {
                assert_eq!(
                    card_in_place_of(&game, game.pile(step.from)[taken[step.from]]),
                    step.card
                );
                taken[step.from] += 1;
            }
        }
    }
}
