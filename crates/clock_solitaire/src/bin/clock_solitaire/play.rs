//! Plain `clock_solitaire`: one shuffled game, or the decks of a file.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use cli::{ChartFormat, Content, OneGame, OutputFile, Pace, Pictured, Report, Style};
use clock_solitaire::{Card, Swap};
use serde::Serialize;

use crate::deals::{Deals, PlayedDeck};
use crate::face::Clock;
use crate::variant::Variant;
use crate::{narration, picture};

const DEFAULT_OUTPUT: &str = "clock_result.txt";
/// The flags that each replace the narration.
const FORMS: [&str; 4] = ["quiet", "uva", "print_deal", "json"];

#[derive(Args)]
#[group(skip)]
#[command(group = ArgGroup::new("form").args(FORMS).conflicts_with("watching"))]
#[command(mut_arg("svg", |svg| svg.conflicts_with("watching")))]
pub(crate) struct Options {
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
    variant: Variant,
    #[command(flatten)]
    format: ChartFormat,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let is_for_a_program = options.uva || options.print_deal || options.format.report.json;
    let output =
        options.output.as_deref().or((!is_for_a_program).then_some(Path::new(DEFAULT_OUTPUT)));
    options.format.allow(output)?;
    let deals = fetch(options)?;
    // A file comes first, so that the result outlives a closed pipe or an animation cut short.
    let (before, after) =
        if output.is_some_and(cli::is_stdout) { (None, output) } else { (output, None) };
    if options.pace.can_animate() {
        save(&deals, before)?;
        animate(&deals, &options.pace)?;
    } else {
        options.format.write(|| save(&deals, before).map(|()| Narrated::new(options, &deals)))?;
    }
    save(&deals, after).and(Ok(ExitCode::SUCCESS))
}

fn fetch(options: &Options) -> Result<Deals<'_>> {
    let Some(path) = &options.deal else {
        let id = options.random.choose()?;
        if options.random.is_fresh() && (options.quiet || options.uva || options.print_deal) {
            cli::tell(format_args!("Seed: {}", id.seed));
        }
        return Ok(Deals::shuffle(options.variant, id));
    };
    let deals = Deals::read(options.variant, path)?;
    let decks = deals.count();
    ensure!(
        decks == 1 || !options.format.report.json && options.format.svg.is_none(),
        "--json and --svg describe one game, but --deal has {decks} decks; try --uva"
    );
    Ok(deals)
}

fn save(deals: &Deals, path: Option<&Path>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let mut file = OutputFile::create(path, Content::Results)?;
    let totals: String =
        deals.play().map(|played| format!("{}\n", played.game.face_down())).collect();
    file.write(totals.as_bytes())?;
    if deals.count() == 1 { file.finish_without_sync() } else { file.finish() }
}

fn animate(deals: &Deals, pace: &Pace) -> Result<()> {
    for played in deals.play() {
        let clock = Clock { game: &played.game, title: &deals.title(&played) };
        if !pace.play(&clock, &narration::ending(clock.game, &deals.replay(&played)))? {
            break;
        }
    }
    Ok(())
}

/// The text tells every game. The JSON is of the first, which is then the only one.
#[derive(Serialize)]
struct Narrated<'a> {
    seed: Option<u64>,
    game: Option<NonZeroU64>,
    piles: Vec<Vec<String>>,
    turned: Vec<String>,
    swap: Option<Swapped>,
    face_down: usize,
    won: bool,
    #[serde(flatten)]
    variant: Variant,
    #[serde(skip)]
    options: &'a Options,
    #[serde(skip)]
    deals: &'a Deals<'a>,
}

#[derive(Serialize)]
struct Swapped {
    after: usize,
    king: String,
    pile: usize,
}

impl<'a> Narrated<'a> {
    fn new(options: &'a Options, deals: &'a Deals<'a>) -> Self {
        let names = |cards: &[Card]| cards.iter().map(Card::to_string).collect();
        let game = deals.play().next().expect("there is a deck").game;
        let swapped =
            |Swap { after, king, pile, .. }| Swapped { after, king: king.to_string(), pile };
        Self {
            seed: deals.id().map(|id| id.seed),
            game: deals.id().map(|id| id.number),
            piles: (1..=game.centre()).map(|pile| names(game.pile(pile))).collect(),
            turned: names(game.turned()),
            swap: game.swap().map(swapped),
            face_down: game.face_down(),
            won: game.face_down() == 0,
            variant: deals.variant,
            options,
            deals,
        }
    }
}

impl Pictured for Narrated<'_> {
    fn picture(&self) -> String {
        let played = self.deals.play().next().expect("there is a deck");
        picture::draw(&played.game, &self.deals.replay(&played))
    }
}

impl Report for Narrated<'_> {
    fn text(&self, out: &mut dyn Write, style: Style) -> io::Result<()> {
        let Self { options, deals, .. } = self;
        if options.quiet {
            return Ok(());
        }
        for played in deals.play() {
            let PlayedDeck { index, deck, game } = &played;
            if options.print_deal {
                write!(out, "{deck}")?;
            } else if options.uva {
                let turned = game.turned();
                writeln!(out, "{:02},{}", turned.len(), turned[turned.len() - 1])?;
            } else {
                let gap = if *index > 0 { "\n" } else { "" };
                writeln!(out, "{gap}Clock Solitaire: {}", deals.title(&played))?;
                narration::write_play(out, game, style)?;
                write!(out, "{}", narration::ending(game, &deals.replay(&played)))?;
            }
        }
        if options.print_deal { writeln!(out, "#") } else { Ok(()) }
    }
}
