//! The game drawn as a clock face.

use std::f64::consts::TAU;

use cli::{Canvas, Colour, Scene};
use clock_solitaire::{Card, Game, Move};

use crate::narration::with_symbol;

type Point = (i32, i32);

/// The half heights at which no two piles overlap.
const HALF_HEIGHTS: [f64; 5] = [13.4, 9.4, 8.4, 6.9, 6.4];
/// The columns beside the circle of the piles' middles.
const MARGIN: i32 = 9;
/// A pile's box has room for so many cards.
const SLOTS: i32 = 4;

pub(crate) struct Clock<'a> {
    pub(crate) game: &'a Game,
    pub(crate) title: &'a str,
}

impl Scene for Clock<'_> {
    fn moves(&self) -> usize {
        self.game.turned().len()
    }

    fn still(&self, made: usize, room: Point) -> Canvas {
        let face = self.face(room);
        let active = self
            .game
            .moves()
            .take(made)
            .last()
            .map_or(self.game.centre(), |step| step.to);
        if made == self.moves() {
            face.ending()
        } else {
            face.draw(made, made, active)
        }
    }

    /// The card is turned where it lies, and flies to its pile. With a second chance it is the king
    /// that flies, to the bottom of a pile, and the card from there takes its turn.
    fn moving(&self, made: usize, share: f64, room: Point) -> Canvas {
        let game = self.game;
        let face = self.face(room);
        let Move { card, from, to, .. } = game.moves().nth(made).expect("a move is due");
        let start = face.slot(from, game.face_down_at(from, made + 1) as i32);
        let end = face.face_up_slot(to, game.face_up_at(to, made).count());
        let Some(swap) = game.swap().filter(|swap| swap.after == made) else {
            return face.with_flying_card(made, card, to, Canvas::between(start, end, share));
        };
        let bottom = face.slot(swap.pile, 0);
        if share < 0.5 {
            face.with_flying_card(
                made,
                swap.king,
                swap.pile,
                Canvas::between(start, bottom, 2.0 * share),
            )
        } else {
            face.with_flying_card(
                made,
                card,
                to,
                Canvas::between(bottom, end, 2.0 * share - 1.0),
            )
        }
    }
}

impl Clock<'_> {
    fn face(&self, room: Point) -> Face<'_> {
        let fitting = HALF_HEIGHTS
            .into_iter()
            .find(|half| 2 * half.round() as i32 + 4 <= room.1);
        let half_height = fitting.unwrap_or(HALF_HEIGHTS[HALF_HEIGHTS.len() - 1]);
        // A character is about twice as tall as it is wide, and the piles are wide too.
        let half_width = ((3.2 * half_height) as i32)
            .min(room.0 / 2 - MARGIN)
            .max(30);
        let centre = (half_width + MARGIN, half_height.round() as i32 + 2);
        let radii = (half_width.into(), half_height);
        Face {
            game: self.game,
            title: self.title,
            room,
            centre,
            radii,
        }
    }
}

/// The clock at one size.
struct Face<'a> {
    game: &'a Game,
    title: &'a str,
    room: Point,
    centre: Point,
    radii: (f64, f64),
}

impl Face<'_> {
    /// The table once `lifted` cards have left their piles and `landed` have arrived.
    fn draw(&self, lifted: usize, landed: usize, active: usize) -> Canvas {
        let mut canvas = Canvas::new(self.room);
        self.draw_hand(&mut canvas, active);
        for pile in 1..=self.game.centre() {
            let face_down = self.game.face_down_at(pile, lifted);
            let colour = if pile == active {
                Colour::ACTIVE
            } else if face_down == 0 {
                Colour::GOOD
            } else {
                Colour::FAINT
            };
            self.draw_box(&mut canvas, pile, colour);
            self.draw_cards(&mut canvas, pile, face_down, landed);
        }
        self.write_status(&mut canvas, lifted);
        canvas
    }

    /// The table after so many moves are `made`, with `card` in the air on its way to `pile`.
    fn with_flying_card(&self, made: usize, card: Card, pile: usize, at: Point) -> Canvas {
        let mut canvas = self.draw(made + 1, made, pile);
        put_card(&mut canvas, at, card);
        canvas
    }

    /// The cards of `pile`: so many `face_down`, and those that have `landed` there.
    fn draw_cards(&self, canvas: &mut Canvas, pile: usize, face_down: usize, landed: usize) {
        let free_slots = SLOTS - self.game.face_up_at(pile, landed).count() as i32;
        for slot in 0..face_down as i32 {
            // The pile in play holds a fifth card, which peeks out below.
            let (x, y) = self.slot(pile, slot);
            canvas.put(
                (x, y + i32::from(slot >= free_slots)),
                "▒▒",
                Colour::CARD_BACK,
            );
        }
        for (index, card) in self.game.face_up_at(pile, landed).enumerate() {
            put_card(canvas, self.face_up_slot(pile, index), card);
        }
    }

    /// The words in the corners, once `lifted` cards have left their piles.
    fn write_status(&self, canvas: &mut Canvas, lifted: usize) {
        canvas.put((0, 0), "Clock Solitaire", Colour::STRONG);
        self.put_right(canvas, 0, self.title, Colour::FAINT);
        canvas.put((0, 1), &format!("Move {lifted}"), Colour::PLAIN);
        let face_down = self.game.size().cards() - lifted;
        canvas.put((0, 2), &format!("Face down {face_down}"), Colour::PLAIN);
        let bottom = 2 * self.centre.1 - 1;
        if let Some(Move { card, from, to, .. }) = self.game.moves().take(lifted).last() {
            let text = format!("{} from {from} to {to}", with_symbol(card));
            self.put_right(canvas, bottom, &text, Colour::PLAIN);
        }
        if let Some(swap) = self.game.swap().filter(|swap| swap.after < lifted) {
            let text = format!(
                "Second chance: {} under {}",
                with_symbol(swap.king),
                swap.pile
            );
            canvas.put((0, bottom), &text, Colour::ACTIVE);
        }
    }

    fn put_right(&self, canvas: &mut Canvas, row: i32, text: &str, colour: Colour) {
        canvas.put(
            (2 * self.centre.0 + 1 - text.chars().count() as i32, row),
            text,
            colour,
        );
    }

    /// The last position, with the bottom cards that lost the game turned over.
    fn ending(&self) -> Canvas {
        let game = self.game;
        let moves = game.turned().len();
        let mut canvas = self.draw(moves, moves, game.centre());
        if game.face_down() == 0 {
            self.draw_box(&mut canvas, game.centre(), Colour::GOOD);
            canvas.put((0, 3), "Won!", Colour::GOOD);
        } else {
            canvas.put((0, 3), "Lost", Colour::BAD);
        }
        for pile in game.loops().concat() {
            self.draw_box(&mut canvas, pile, Colour::BAD);
            put_card(
                &mut canvas,
                self.slot(pile, 0),
                game.pile(pile)[game.size().suits() - 1],
            );
            let (x, y) = self.slot(pile, 0);
            canvas.put((x, y + 1), "▲ bottom ", Colour::BAD);
        }
        canvas
    }

    fn draw_box(&self, canvas: &mut Canvas, pile: usize, colour: Colour) {
        let [
            top_left,
            top_right,
            bottom_left,
            bottom_right,
            level,
            upright,
        ] = match colour {
            Colour::ACTIVE | Colour::BAD => ["┏", "┓", "┗", "┛", "━", "┃"],
            _ => ["╭", "╮", "╰", "╯", "─", "│"],
        };
        let (x, y) = self.slot(pile, 0);
        let (middle, _) = self.place(pile);
        let inside = 2 * (middle - x) + 1;
        let line = level.repeat(inside as usize);
        canvas.put(
            (x - 1, y - 1),
            &format!("{top_left}{line}{top_right}"),
            colour,
        );
        canvas.put(
            (x - 1, y + 1),
            &format!("{bottom_left}{line}{bottom_right}"),
            colour,
        );
        canvas.put((x - 1, y), upright, colour);
        canvas.put((x + inside, y), upright, colour);
        let label = format!(" {pile} ");
        let colour = if colour == Colour::FAINT {
            Colour::STRONG
        } else {
            colour
        };
        canvas.put((middle - label.len() as i32 / 2, y - 1), &label, colour);
    }

    /// A dot for each hour, and a hand that points to the pile in play.
    fn draw_hand(&self, canvas: &mut Canvas, active: usize) {
        const REACH: f64 = 0.66;
        for pile in 1..self.game.centre() {
            canvas.put(
                Canvas::between(self.centre, self.place(pile), REACH),
                "·",
                Colour::FAINT,
            );
        }
        for step in 1..=8 {
            let (x, y) = Canvas::between(
                self.centre,
                self.place(active),
                REACH * f64::from(step) / 8.0,
            );
            let is_clear_of_centre = (x - self.centre.0).abs() > 7 || (y - self.centre.1).abs() > 1;
            if is_clear_of_centre {
                canvas.put((x, y), "•", Colour::ACTIVE);
            }
        }
    }

    /// The middle of `pile`'s box.
    fn place(&self, pile: usize) -> Point {
        if pile == self.game.centre() {
            return self.centre;
        }
        // The standard library's sine would make every launch load the system's maths library.
        let (across, up) = libm::sincos(TAU * pile as f64 / (self.game.centre() - 1) as f64);
        let (x, y) = self.centre;
        (
            x + (across * self.radii.0).round() as i32,
            y - (up * self.radii.1).round() as i32,
        )
    }

    /// Face-down cards fill a pile's slots from the left.
    fn slot(&self, pile: usize, index: i32) -> Point {
        let (x, y) = self.place(pile);
        // The columns that a card takes with the gap after it. A ten is wider than the others.
        let width = if pile == 10 { 4 } else { 3 };
        (x + 1 + width * (index - SLOTS / 2), y)
    }

    /// Face-up cards fill them from the right.
    fn face_up_slot(&self, pile: usize, index: usize) -> Point {
        self.slot(pile, SLOTS - 1 - index as i32)
    }
}

fn put_card(canvas: &mut Canvas, at: Point, card: Card) {
    let colour = if card.suit.is_red() {
        Colour::RED_CARD
    } else {
        Colour::BLACK_CARD
    };
    canvas.put(at, &with_symbol(card), colour);
}

#[cfg(test)]
mod tests {
    use clock_solitaire::{DeckSize, GameId, Rules};

    use super::*;

    #[test]
    fn frames_look_as_they_did() {
        let mut shown = String::new();
        let (usual, small) = (Rules::STANDARD, Rules::new(DeckSize::new(3, 2).unwrap()));
        for (rules, number, made, room) in [
            (usual, 7, 25, (79, 23)),
            (usual, 7, 36, (79, 19)),
            (usual, 2, 51, (79, 16)),
            (usual.with_second_chance(), 7, 36, (159, 32)),
            (small, 1, 0, (79, 23)),
        ] {
            let game = rules.deal(GameId {
                seed: 1,
                number: number.try_into().unwrap(),
            });
            let clock = Clock {
                game: &game,
                title: "a title",
            };
            let share = if game.swap().is_some() { 0.25 } else { 0.5 };
            for canvas in [clock.moving(made, share, room), clock.still(made + 1, room)] {
                shown += &testing::without_colour(canvas.lines(cli::Style {
                    fancy: true,
                    ..cli::Style::PLAIN
                }));
            }
        }
        testing::assert_snapshot("clock_face.txt", &shown);
    }
}
