//! Plain `clock_solitaire`: one shuffled game, or the decks of a file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{ArgGroup, Args};
use cli::{ChartFormat, Content, Json, OneGame, OutputFile, Pace, Report, Style, Watched};
use clock_solitaire::{Card, Game, Swap};
use itertools::Itertools;

use crate::deals::{Deals, PlayedDeck};
use crate::face::Clock;
use crate::variant::Variant;
use crate::{narration, picture};

const DEFAULT_OUTPUT: &str = "clock_result.txt";
const DEALS: &str = "Your own deals";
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
    #[command(flatten)]
    format: ChartFormat,
    #[command(flatten, next_help_heading = "Watching")]
    pace: Pace,
    /// Play the decks in FILE, each listed from the bottom card to the top (UVa 170)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "game"], help_heading = DEALS)]
    deal: Option<PathBuf>,
    /// Print only the number of cards turned and the last one, as in 44,KD
    #[arg(long, help_heading = DEALS)]
    uva: bool,
    /// Print the deck in the form that --deal reads
    #[arg(long, help_heading = DEALS)]
    print_deal: bool,
    #[command(flatten)]
    variant: Variant,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let output = result_file(options);
    options.format.allow(output)?;
    let deals = fetch(options)?;
    let mut report = options.format.open(None)?;
    // A file comes first, so that the result outlives a closed pipe or an animation cut short.
    if let Some(path) = output.filter(|path| !cli::is_stdout(path)) {
        save(&deals, path)?;
        if is_narrated(options) && path.is_file() {
            report = report.followed_by(format!("The result is in {}.", cli::shown(path)));
        }
    }
    if options.pace.can_animate() {
        animate(&deals, &options.pace)?;
    } else {
        write_report(options, &deals, report)?;
    }
    if let Some(stdout) = output.filter(|path| cli::is_stdout(path)) {
        save(&deals, stdout)?;
    }
    Ok(())
}

fn is_for_a_program(options: &Options) -> bool {
    options.uva || options.print_deal || options.format.report.json
}

fn is_narrated(options: &Options) -> bool {
    !options.quiet && !is_for_a_program(options)
}

/// Where the totals go. Output that is meant for a program leaves no file unless one is named.
fn result_file(options: &Options) -> Option<&Path> {
    let default = (!is_for_a_program(options)).then_some(Path::new(DEFAULT_OUTPUT));
    options.output.as_deref().or(default)
}

/// The JSON and the picture are of the first game, which is then the only one.
fn write_report(options: &Options, deals: &Deals, report: Report) -> Result<()> {
    let first = deals.play().next().expect("there is a deck");
    let shown = if options.quiet { 0 } else { deals.count() };
    let text = |style| {
        let games = deals.play().take(shown);
        games
            .map(move |played| text_of(options, deals, &played, style))
            .format("")
    };
    let picture = || picture::draw(&first.game, &deals.replay(&first));
    report.write(|| json(deals, &first.game), text, picture)
}

fn fetch(options: &Options) -> Result<Deals<'_>> {
    let Some(path) = &options.deal else {
        let id = options.random.choose()?;
        let hides_the_seed = options.quiet || options.uva || options.print_deal;
        if options.random.is_fresh() && hides_the_seed {
            cli::tell(format_args!("Seed: {}", id.seed));
        }
        return Ok(Deals::shuffle(options.variant, id));
    };
    let deals = Deals::read(options.variant, path)?;
    let decks = deals.count();
    let needs_one_game = options.format.report.json || options.format.svg.is_some();
    ensure!(
        decks == 1 || !needs_one_game,
        "--json and --svg describe one game, but --deal has {decks} decks; try --uva"
    );
    Ok(deals)
}

fn save(deals: &Deals, path: &Path) -> Result<()> {
    let mut file = OutputFile::create(path, Content::Results)?;
    let totals: String = deals
        .play()
        .map(|played| format!("{}\n", played.game.face_down()))
        .collect();
    file.write(totals.as_bytes())?;
    if deals.count() == 1 {
        file.finish_without_sync()
    } else {
        file.finish()
    }
}

fn animate(deals: &Deals, pace: &Pace) -> Result<()> {
    for played in deals.play() {
        let clock = Clock {
            game: &played.game,
            title: &deals.title(&played),
        };
        let ending = narration::ending(clock.game, &deals.replay(&played));
        if pace.play(&clock, &ending)? == Watched::InPart {
            break;
        }
    }
    Ok(())
}

fn json(deals: &Deals, game: &Game) -> Json {
    Json::default()
        .with("seed", deals.id().map(|id| id.seed))
        .with("game", deals.id().map(|id| id.number))
        .with(
            "piles",
            (1..=game.centre())
                .map(|pile| names(game.pile(pile)))
                .collect_vec(),
        )
        .with("turned", names(game.turned()))
        .with("swap", game.swap().map(swap_json))
        .with("face_down", game.face_down())
        .with("won", game.face_down() == 0)
        .and(deals.variant.json())
}

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

fn swap_json(swap: Swap) -> Json {
    Json::default()
        .with("after", swap.after)
        .with("king", swap.king.to_string())
        .with("pile", swap.pile)
}

fn text_of(options: &Options, deals: &Deals, played: &PlayedDeck, style: Style) -> String {
    let PlayedDeck { index, deck, game } = played;
    if options.print_deal {
        let end_mark = if index + 1 == deals.count() {
            "#\n"
        } else {
            ""
        };
        format!("{deck}{end_mark}")
    } else if options.uva {
        let turned = game.turned();
        format!("{:02},{}\n", turned.len(), turned[turned.len() - 1])
    } else {
        let gap = if *index > 0 { "\n" } else { "" };
        let play = narration::play(game, style);
        let ending = narration::ending(game, &deals.replay(played));
        format!(
            "{gap}Clock Solitaire: {}\n{play}\n{ending}",
            deals.title(played)
        )
    }
}
