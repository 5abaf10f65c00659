//! One game as a picture: the deal face up on the clock, the order of play, and the loops or the
//! tree of bottom cards.

mod arrow;
mod table;

use charts::{Point, Slide};
use clock_solitaire::{Card, Game};

use crate::narration::with_symbol;
use arrow::Arrow;
use table::Table;

const TURNED: &str = r##"rx="5" fill="white" stroke="#111""##;
const FACE_DOWN: &str = r##"rx="5" fill="#c4cfda" stroke="#111""##;
const LOOP_COLOUR: &str = "#8c2d04";
const TREE_COLOUR: &str = "#1b7837";
const SWAPPED: &str =
    r##"rx="5" fill="none" stroke="#08519c" stroke-width="5" stroke-dasharray="8 5""##;
const RED_NAME: &str = r##"text-anchor="middle" fill="#b3121b""##;
/// A white edge shows which of two arrows passes over the other.
const HALO: &str = r#"fill="none" stroke="white" stroke-width="9""#;
/// Cards are drawn at the largest of these sizes that leaves room for all the piles and arrows.
const SCALES: [f64; 9] = [3.0, 2.6, 2.3, 2.0, 1.8, 1.6, 1.4, 1.2, 1.0];

pub(crate) fn draw(game: &Game, command: &str) -> String {
    let mut slide = Slide::new(&title(game), command);
    let links = links_of(game);
    let (table, arrows) = largest_table(game, &links);
    for pile in 1..=game.centre() {
        draw_pile(&mut slide, &table, game, pile);
    }
    let colour = if game.face_down() == 0 {
        TREE_COLOUR
    } else {
        LOOP_COLOUR
    };
    for &(pile, _) in &links {
        let style = format!(r#"rx="5" fill="none" stroke="{colour}" stroke-width="5""#);
        slide.rect(table.bottom_card(pile).corner, table.card_size(), &style);
    }
    let style =
        format!(r#"fill="none" stroke="{colour}" stroke-width="3" stroke-linejoin="round""#);
    for arrow in arrows {
        slide.line(arrow.middle_part(), HALO);
        slide.line(&arrow.shaft, &style);
        slide.line(&arrow.head(), &style);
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

/// The links from bottom cards to piles that explain the result: the loops, or the whole tree.
fn links_of(game: &Game) -> Vec<(usize, usize)> {
    let in_loops = game.loops().concat();
    let links = game.bottom_links();
    links
        .filter(|(pile, _)| game.face_down() == 0 || in_loops.contains(pile))
        .collect()
}

fn largest_table(game: &Game, links: &[(usize, usize)]) -> (Table, Vec<Arrow>) {
    let tables = SCALES
        .into_iter()
        .map(|scale| Table::new(game.size(), scale));
    // The smallest size has room for any deck.
    let mut roomy = tables.filter(|table| table.has_room() || table.scale() == 1.0);
    let with_arrows = roomy.find_map(|table| {
        let arrows = Arrow::all(&table, links)?;
        Some((table, arrows))
    });
    with_arrows.expect("a test routes every link at the smallest size")
}

/// The king and the card that a second chance has swapped.
fn swapped_cards(game: &Game) -> Option<[Card; 2]> {
    game.swap()
        .map(|swap| [swap.king, game.turned()[swap.after]])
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
        let card = game.card_in_place_of(dealt);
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
    let [above, below] = if game.face_down() == 0 {
        [
            "Each bottom card names a pile.",
            "All paths lead to the centre: no loop.",
        ]
    } else {
        [
            "Grey cards stay face down.",
            "An arrow leads to the pile that waits for it.",
        ]
    };
    slide.text((1256.0, 657.0), 20.0, Slide::FLUSH_RIGHT, above);
    slide.text((1256.0, 681.0), 20.0, Slide::FLUSH_RIGHT, below);
}

#[cfg(test)]
mod tests {
    use clock_solitaire::{DeckSize, GameRange, Rules};

    use itertools::Itertools;

    use super::*;

    #[test]
    fn no_arrow_passes_through_a_pile() {
        for (ranks, suits) in (2..=13).cartesian_product(1..=4) {
            let table = Table::new(DeckSize::new(ranks, suits).unwrap(), 1.0);

            for (from, to) in (1..ranks).cartesian_product(1..=ranks) {
                let is_clear = Arrow::all(&table, &[(from, to)]).is_some();
                assert!(is_clear, "{ranks} by {suits}: {from} to {to}");
            }
        }
    }

    #[test]
    fn no_two_arrows_run_together() {
        let games = GameRange::new(1, 1, 150).unwrap();
        for number in 0..games.count() {
            let game = Rules::STANDARD.deal(games.at(number));
            let (_, arrows) = largest_table(&game, &links_of(&game));
            for [one, other] in arrows.iter().array_combinations() {
                let is_near = |a: &&Point| {
                    other
                        .shaft
                        .iter()
                        .any(|b| (a.0 - b.0).hypot(a.1 - b.1) < 4.0)
                };
                let shared = one.shaft.iter().filter(is_near).count();
                assert!(shared <= 8, "game {}: {shared}", number + 1);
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
                    game.card_in_place_of(game.pile(step.from)[taken[step.from]]),
                    step.card
                );
                taken[step.from] += 1;
            }
        }
    }
}
