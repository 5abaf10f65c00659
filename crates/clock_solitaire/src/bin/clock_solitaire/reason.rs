//! Why one game in 13 is won, in words and as a picture. It holds only without a second chance.

use charts::{Point, Slide};
use clock_solitaire::{Card, DeckSize, Game, GameRange, Rules};

/// The centre's rank, from two up, for one card and for several.
const NAMES: [[&str; 2]; 12] = [
    ["two", "twos"],
    ["three", "threes"],
    ["four", "fours"],
    ["five", "fives"],
    ["six", "sixes"],
    ["seven", "sevens"],
    ["eight", "eights"],
    ["nine", "nines"],
    ["ten", "tens"],
    ["jack", "jacks"],
    ["queen", "queens"],
    ["king", "kings"],
];
/// The room that the picture needs under a slide's title.
pub(crate) const HEIGHT: f64 = 236.0;
/// Where the rows of cards start, and how far they may reach.
const LEFT: f64 = 104.0;
const ROW_WIDTH: f64 = 1144.0;
const MAX_CARD_WIDTH: f64 = 44.0;
const CARD_HEIGHT: f64 = 34.0;
const TURNED: &str = r##"rx="3" fill="white" stroke="#111""##;
const FACE_DOWN: &str = r##"rx="3" fill="#c4cfda" stroke="#111""##;
const KING: &str = r##"rx="3" fill="#111" stroke="#111""##;
const ON_A_KING: &str = r#"text-anchor="middle" fill="white" font-weight="bold""#;
const BRACKET: &str = r##"fill="none" stroke="#8c2d04" stroke-width="2""##;

/// The reason for the chance of winning, and that for the mean.
pub(crate) fn lines(size: DeckSize) -> [String; 2] {
    let (cards, suits, ranks) = (size.cards(), size.suits(), size.ranks());
    let [king, kings] = NAMES[ranks - 2];
    let (a_king, kings_cut) = match suits {
        1 => (format!("the {king}"), format!("The {king} cuts")),
        _ => (
            format!("one of the {suits} {kings}"),
            format!("The {suits} {kings} cut"),
        ),
    };
    let chance = match suits {
        1 => format!("1/{ranks}"),
        _ => format!("{suits}/{cards} = 1/{ranks}"),
    };
    let others = cards - suits;
    let gaps = suits + 1;
    [
        format!("You win exactly when the last card to turn is {a_king}: {chance}."),
        format!(
            "{kings_cut} the other {others} into {gaps} gaps, and the last stays down: mean {others}/{gaps}."
        ),
    ]
}

/// Draws a won game and a lost one, each as its cards in the order of turning, with both reasons.
pub(crate) fn draw(slide: &mut Slide, rules: Rules) {
    let [of_a_win, of_the_mean] = lines(rules.size());
    let usual_total = rules.law().mean().to_f64().ceil() as usize;
    slide.text((LEFT, 98.0), 23.0, "", &of_a_win);
    draw_row(slide, 110.0, "Won", &first_game_with(0, rules));
    slide.text((LEFT, 192.0), 23.0, "", &of_the_mean);
    let lost = first_game_with(usual_total, rules);
    draw_row(slide, 204.0, "Lost", &lost);
    draw_gaps(slide, 204.0 + CARD_HEIGHT + 8.0, &lost);
}

fn first_game_with(face_down: usize, rules: Rules) -> Game {
    let games = GameRange::new(1, 1, u64::MAX).expect("game numbers reach that far");
    let mut played = (0..games.count()).map(|offset| rules.deal(games.at(offset)));
    played
        .find(|game| game.face_down() == face_down)
        .expect("every total comes up")
}

fn card_width(game: &Game) -> f64 {
    MAX_CARD_WIDTH.min(ROW_WIDTH / game.size().cards() as f64)
}

fn is_king(card: &Card, game: &Game) -> bool {
    card.rank.number() == game.centre()
}

fn draw_row(slide: &mut Slide, top: f64, name: &str, game: &Game) {
    let baseline = top + 0.7 * CARD_HEIGHT;
    slide.text((LEFT - 14.0, baseline), 23.0, Slide::FLUSH_RIGHT, name);
    let width = card_width(game);
    for place in 0..game.size().cards() {
        let left = LEFT + place as f64 * width;
        let card = game.turned().get(place);
        let (style, text_style) = match card {
            Some(card) if is_king(card, game) => (KING, ON_A_KING),
            Some(_) => (TURNED, Slide::CENTRED),
            None => (FACE_DOWN, Slide::CENTRED),
        };
        slide.rect((left + 1.0, top), (width - 2.0, CARD_HEIGHT), style);
        if let Some(card) = card {
            let rank = card.rank.letter().to_string().replace('T', "10");
            slide.text((left + width / 2.0, baseline), 15.0, text_style, &rank);
        }
    }
}

/// Marks the gaps between the kings of `game`, each with its number of cards.
fn draw_gaps(slide: &mut Slide, top: f64, game: &Game) {
    let between_kings = game.turned().split(|card| is_king(card, game));
    let mut gaps: Vec<usize> = between_kings.map(<[Card]>::len).collect();
    gaps.pop();
    gaps.push(game.face_down());
    let width = card_width(game);
    let mut left = LEFT;
    for (index, &cards) in gaps.iter().enumerate() {
        let right = left + cards as f64 * width;
        let bracket: [Point; 4] = [
            (left, top - 4.0),
            (left, top + 3.0),
            (right, top + 3.0),
            (right, top - 4.0),
        ];
        slide.line(&bracket, BRACKET);
        let middle = (left + right) / 2.0;
        slide.text(
            (middle, top + 26.0),
            20.0,
            Slide::CENTRED,
            &cards.to_string(),
        );
        if index + 1 == gaps.len() {
            slide.text((middle, top + 48.0), 20.0, Slide::CENTRED, "face down");
        }
        left = right + width;
    }
}
