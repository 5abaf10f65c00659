//! Plays two deals, then sets an experiment beside the exact law.

use std::error::Error;

use clock_solitaire::{Deck, DeckSize, Experiment, GameId, GameRange, Move, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::STANDARD;
    let game = rules.deal(GameId {
        seed: 1,
        number: 7.try_into()?,
    });
    println!("The centre's top card is {}", game.pile(13)[0]);
    for Move { card, from, to, .. } in game.moves().take(3) {
        println!("{card} goes from pile {from} to pile {to}");
    }
    println!("{} cards stay face down", game.face_down());

    let small = Rules::new(DeckSize::new(4, 2).ok_or("no such deck")?);
    let unshuffled = small
        .play(&Deck::ordered(small.size()))
        .ok_or("not a whole deck")?;
    println!("Eight cards in order leave {}", unshuffled.face_down());

    let watch = rules.with_second_chance();
    if let Some(swap) = watch
        .deal(GameId {
            seed: 1,
            number: 7.try_into()?,
        })
        .swap()
    {
        println!(
            "With a second chance, {} goes under pile {} after {} moves",
            swap.king, swap.pile, swap.after
        );
    }

    let law = rules.law();
    println!("Exact: wins {} ({:.4})", law.fraction(0), law.chances()[0]);
    println!(
        "Exact: mean {}, deviation {}",
        law.mean().round(4),
        law.sd().round(4)
    );

    let experiment = Experiment::run(rules, GameRange::new(1, 1, 100_000).ok_or("no such games")?);
    let mean = experiment.summary().mean().ok_or("no games")?;
    println!(
        "Played: {} wins, a rate within {:.4?}",
        experiment.counts()[0],
        experiment.win_interval()
    );
    println!(
        "Played: mean {mean}, within {:.3?}",
        experiment.mean_interval()
    );
    println!(
        "Chi-square: p = {:.3}",
        experiment.p_value().ok_or("too few games")?
    );
    Ok(())
}
