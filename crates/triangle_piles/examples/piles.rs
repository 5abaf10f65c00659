//! Makes a move, plays two games and takes a census.

use std::error::Error;

use triangle_piles::{Census, Game, GameId, Partition};

fn main() -> Result<(), Box<dyn Error>> {
    let start = Partition::new([2, 8])?;
    println!("{:?} moves to {:?}", start.piles(), start.next().piles());
    println!("{} positions move to it", start.predecessors().count());
    for position in Game::play(start).positions() {
        println!("{:?}", position.piles());
    }

    let game = Game::play(Partition::random(
        17,
        GameId {
            seed: 1,
            number: 1.try_into()?,
        },
    )?);
    println!(
        "17 cards: {} moves to a cycle of {}",
        game.moves(),
        game.cycle().len()
    );

    let census = Census::take(45)?;
    println!(
        "{} starts, {} Gardens of Eden",
        census.partitions(),
        census.gardens_of_eden()
    );
    println!(
        "{:?} takes {} moves",
        census.worst_start().piles(),
        census.levels().len() - 1
    );
    for cycle in Census::take(17)?.cycles() {
        println!(
            "17 cards: {} starts end in a cycle of {}",
            cycle.basin(),
            cycle.positions().len()
        );
    }
    Ok(())
}
