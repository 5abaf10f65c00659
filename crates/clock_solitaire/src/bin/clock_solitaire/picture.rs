//! One game as a picture: the deal face up on the clock, the order of play, and the losing loop.

use std::f64::consts::{PI, TAU};

use charts::{Point, Slide};
use clock_solitaire::Game;
use itertools::Itertools;

use crate::narration::with_symbol;

const MIDDLE: Point = (640.0, 400.0);
const RADII: Point = (515.0, 236.0);
const CARD: Point = (48.0, 58.0);

const TURNED: &str = r##"rx="5" fill="white" stroke="#111""##;
const FACE_DOWN: &str = r##"rx="5" fill="#c4cfda" stroke="#111""##;
const IN_LOOP: &str = r##"rx="5" fill="#c4cfda" stroke="#8c2d04" stroke-width="6""##;
const RED_NAME: &str = r##"text-anchor="middle" fill="#b3121b""##;
const ARROW: &str = r##"fill="none" stroke="#8c2d04" stroke-width="4" stroke-linejoin="round""##;

pub(crate) fn draw(game: &Game, command: &str) -> String {
    let title = match game.face_down() {
        0 => "Clock Solitaire: won".to_owned(),
        left => {
            format!(
                "Clock Solitaire: lost, with {} face down",
                cli::counted(left as u64, "card")
            )
        }
    };
    let mut slide = Slide::new(&title, command);
    let loops = game.loops();
    for piles in loops.iter().filter(|piles| piles.len() > 1) {
        for (&pile, &next) in piles.iter().circular_tuple_windows() {
            draw_arrow(&mut slide, angle(game, pile), angle(game, next));
        }
    }
    let in_loops = loops.concat();
    for pile in 1..=game.centre() {
        draw_pile(&mut slide, game, pile, in_loops.contains(&pile));
    }
    let rule = "Start at the centre. Each card that is turned names the pile to turn from next.";
    slide.text((MIDDLE.0, 88.0), 22.0, Slide::CENTRED, rule);
    slide.text((24.0, 652.0), 20.0, "", "Top cards are on the left.");
    slide.text(
        (24.0, 677.0),
        20.0,
        "",
        "Small numbers give the order of play.",
    );
    if !in_loops.is_empty() {
        slide.text(
            (1256.0, 652.0),
            20.0,
            Slide::FLUSH_RIGHT,
            "Grey cards stay face down.",
        );
        slide.text(
            (1256.0, 677.0),
            20.0,
            Slide::FLUSH_RIGHT,
            "Those with a thick edge form a loop.",
        );
    }
    slide.finish()
}

/// Of an outer pile, clockwise from twelve o'clock.
fn angle(game: &Game, pile: usize) -> f64 {
    TAU * pile as f64 / (game.centre() - 1) as f64
}

/// The point at `angle` that lies `reach` of the way from the middle to the outer piles.
fn point(angle: f64, reach: f64) -> Point {
    let (across, up) = libm::sincos(angle);
    (
        MIDDLE.0 + across * reach * RADII.0,
        MIDDLE.1 - up * reach * RADII.1,
    )
}

fn draw_pile(slide: &mut Slide, game: &Game, pile: usize, is_in_loop: bool) {
    let (x, y) = if pile == game.centre() {
        MIDDLE
    } else {
        point(angle(game, pile), 1.0)
    };
    let cards = game.pile(pile);
    let (left, top) = (x - cards.len() as f64 * CARD.0 / 2.0, y - CARD.1 / 2.0);
    let name = if pile == game.centre() {
        "Centre".to_owned()
    } else {
        pile.to_string()
    };
    slide.text((x, top - 7.0), 22.0, Slide::CENTRED, &name);
    for (depth, &card) in cards.iter().enumerate() {
        let turn = game.turned().iter().position(|&other| other == card);
        let style = match turn {
            Some(_) => TURNED,
            None if is_in_loop && depth + 1 == cards.len() => IN_LOOP,
            None => FACE_DOWN,
        };
        let left = left + depth as f64 * CARD.0;
        let middle = left + CARD.0 / 2.0 - 1.0;
        slide.rect((left, top), (CARD.0 - 2.0, CARD.1), style);
        let style = if card.suit.is_red() {
            RED_NAME
        } else {
            Slide::CENTRED
        };
        slide.text((middle, top + 26.0), 20.0, style, &with_symbol(card));
        if let Some(turn) = turn {
            slide.text(
                (middle, top + 49.0),
                16.0,
                Slide::CENTRED,
                &(turn + 1).to_string(),
            );
        }
    }
}

/// From just inside the pile at one angle to that at another, the shorter way round the centre.
/// Clockwise ones bend in further, so that two that go opposite ways stay apart.
fn draw_arrow(slide: &mut Slide, from: f64, to: f64) {
    let turn = (to - from + PI).rem_euclid(TAU) - PI;
    let bend = 0.22 * turn.abs() / PI + if turn > 0.0 { 0.12 } else { 0.0 };
    let along = |step: u8| {
        let share = f64::from(step) / 20.0;
        point(
            from + share * turn,
            0.72 - 4.0 * share * (1.0 - share) * bend,
        )
    };
    slide.line(&(1..=19).map(along).collect::<Vec<Point>>(), ARROW);
    let (tip, before) = (along(19), along(18));
    let heading = libm::atan2(tip.1 - before.1, tip.0 - before.0);
    let barb = |turn: f64| {
        let (down, across) = libm::sincos(heading + turn);
        (tip.0 - 20.0 * across, tip.1 - 20.0 * down)
    };
    slide.line(&[barb(0.45), tip, barb(-0.45)], ARROW);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_arrow_passes_behind_the_centre_pile_or_its_name() {
        let hours = || (1..=12).map(|hour| TAU * f64::from(hour) / 12.0);
        for (from, to) in hours()
            .cartesian_product(hours())
            .filter(|(from, to)| from != to)
        {
            let mut slide = Slide::new("", "");
            draw_arrow(&mut slide, from, to);
            let svg = slide.finish();
            let points = svg
                .split("points=\"")
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap();
            for (x, y) in points
                .split(' ')
                .map(|point| point.split_once(',').unwrap())
            {
                let across = (x.parse::<f64>().unwrap() - MIDDLE.0).abs();
                let down = (y.parse::<f64>().unwrap() - MIDDLE.1).abs();
                assert!(
                    across > 2.0 * CARD.0 || down > CARD.1,
                    "{from} to {to}: {x},{y}"
                );
            }
        }
    }
}
