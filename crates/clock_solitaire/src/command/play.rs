//! Plain `clock_solitaire`: one shuffled game, or the decks of a file.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cards::{Card, Deck, GameId};
use clap::{ArgGroup, Args};
use cli::{Input, OneGame, OutputFile, Pace, Style};
use serde_json::{Value, json};

use super::{Common, face, narration};
use crate::game::Game;

const DEFAULT_OUTPUT: &str = "clock_result.txt";
const MAX_DEAL_MIB: u64 = 64;
/// The flags that each replace the narration.
const FORMS: [&str; 4] = ["quiet", "uva", "print_deal", "json"];

#[derive(Args)]
#[group(skip)]
#[command(group = ArgGroup::new("form").args(FORMS).conflicts_with("watching"))]
pub(super) struct Options {
    #[command(flatten)]
    random: OneGame,
    /// Where to write the face-down total; - is stdout [default: clock_result.txt]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the narration
    #[arg(long)]
    quiet: bool,
    /// Play the decks in FILE, each listed from the bottom card to the top (UVa 170)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "game"])]
    deal: Option<PathBuf>,
    /// Print only the number of cards turned and the last one, as in 44,KD
    #[arg(long)]
    uva: bool,
    /// Print the deck in the form that --deal reads
    #[arg(long)]
    print_deal: bool,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    common: Common,
}

/// The decks to play, and where they came from.
struct Deals<'a> {
    decks: Vec<Deck>,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Shuffle(GameId),
    File(&'a Path),
}

pub(super) fn run(options: &Options) -> Result<()> {
    let is_for_a_program = options.uva || options.print_deal || options.common.json;
    let output =
        options.output.as_deref().or((!is_for_a_program).then_some(Path::new(DEFAULT_OUTPUT)));
    options.common.refuse_json_with(output)?;
    let deals = Deals::fetch(options, output)?;
    if let Source::Shuffle(id) = deals.source
        && options.random.is_fresh()
        && (options.quiet || options.uva || options.print_deal)
    {
        cli::tell(format_args!("Seed: {}", id.seed));
    }
    let save = |path: &Path| {
        let totals: String = deals.games().map(|game| format!("{}\n", game.face_down())).collect();
        let mut file = OutputFile::create(path)?;
        file.write(totals.as_bytes())?;
        file.finish()
    };
    match output {
        None => show(&deals, options),
        Some(path) if cli::is_stdout(path) => show(&deals, options).and_then(|()| save(path)),
        // First, so that the result outlives a closed pipe or an animation cut short.
        Some(path) => save(path).and_then(|()| show(&deals, options)),
    }
}

fn show(deals: &Deals, options: &Options) -> Result<()> {
    if options.quiet {
        Ok(())
    } else if options.print_deal {
        cli::print(deals.decks.iter().map(Deck::to_string).collect::<String>() + "#\n")
    } else if options.uva {
        cli::print(deals.games().map(|game| uva_answer(&game)).collect::<String>())
    } else if options.common.json {
        deals.games().try_for_each(|game| options.common.print_json(json(&game, deals.source)))
    } else if options.pace.can_animate() {
        deals.games().enumerate().try_for_each(|(index, game)| {
            face::animate(&game, &deals.title(index), &options.pace)?;
            cli::print(narration::ending(&game, &deals.replay(index, &options.common)))
        })
    } else {
        let style = Style::of_stdout();
        cli::print_with(|out| {
            deals.games().enumerate().try_for_each(|(index, game)| {
                writeln!(
                    out,
                    "{}Clock Solitaire: {}",
                    if index > 0 { "\n" } else { "" },
                    deals.title(index)
                )?;
                narration::write_play(out, &game, style)?;
                write!(out, "{}", narration::ending(&game, &deals.replay(index, &options.common)))
            })
        })
    }
}

impl<'a> Deals<'a> {
    fn fetch(options: &'a Options, output: Option<&Path>) -> Result<Self> {
        let size = options.common.size();
        let Some(path) = &options.deal else {
            let id = options.random.choose()?;
            return Ok(Self { decks: vec![Deck::shuffled(size, id)], source: Source::Shuffle(id) });
        };
        let input = Input::open(path)?;
        if output.is_some_and(|output| input.is_at(output)) {
            bail!(
                "the result would overwrite the deal in {}; choose another file with -o",
                input.name
            );
        }
        let decks = input.read(|text| {
            let mut bytes = Vec::new();
            let length = text.take((MAX_DEAL_MIB << 20) + 1).read_to_end(&mut bytes)?;
            ensure!(
                length as u64 <= MAX_DEAL_MIB << 20,
                "a file of deals is limited to {MAX_DEAL_MIB} MiB"
            );
            Ok(cards::parse_decks(&String::from_utf8_lossy(&bytes), size)?)
        })?;
        if options.common.json && decks.len() > 1 {
            bail!(
                "--json describes one game, but {} holds {} decks; try --uva",
                input.name,
                decks.len()
            );
        }
        Ok(Self { decks, source: Source::File(path) })
    }

    fn games(&self) -> impl Iterator<Item = Game> {
        self.decks.iter().cloned().map(Game::play)
    }

    fn title(&self, index: usize) -> String {
        match self.source {
            Source::Shuffle(GameId { seed, number }) => format!("seed {seed}, game {number}"),
            Source::File(_) => format!("deck {} of {}", index + 1, self.decks.len()),
        }
    }

    fn replay(&self, index: usize, common: &Common) -> String {
        match self.source {
            Source::Shuffle(id) => common.replay_game(id),
            Source::File(path)
                if self.decks.len() == 1 && path.is_file() && !path.starts_with("/dev") =>
            {
                common.replay(&format!("--deal {}", cli::shell_word(path)))
            }
            // No file holds just this deck, so the command carries it.
            Source::File(_) => {
                let cards = self.decks[index].to_string().replace('\n', " ");
                format!("echo {cards}| {}", common.replay("--deal -"))
            }
        }
    }
}

fn uva_answer(game: &Game) -> String {
    let turned = game.turned();
    format!("{:02},{}\n", turned.len(), turned[turned.len() - 1])
}

fn json(game: &Game, source: Source) -> Value {
    let names = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<Vec<_>>();
    let id = if let Source::Shuffle(id) = source { Some(id) } else { None };
    json!({
        "seed": id.map(|id| id.seed),
        "game": id.map(|id| id.number),
        "piles": (1..=game.centre()).map(|pile| names(game.pile(pile))).collect::<Vec<_>>(),
        "turned": names(game.turned()),
        "face_down": game.face_down(),
        "won": game.face_down() == 0,
    })
}
