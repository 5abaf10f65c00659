//! The kinds of finding. docs/grading.md lists them for users.

/// What a finding is about. Remarks are listed in this order, so those that call for action first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FindingKind {
    /// A card is dealt twice.
    RepeatedCard,
    /// A move breaks the rules.
    WrongMove,
    /// A game stops too soon.
    EarlyEnd,
    /// A game goes on too long.
    LateEnd,
    /// A card is sent to another's pile.
    WrongDestination,
    /// A list of face-up cards is wrong.
    WrongFaceUpList,
    /// A pile's count is wrong.
    WrongPileCount,
    /// The total is wrong.
    WrongTotal,
    /// A lost game is said to be won.
    WrongWin,
    /// A won game is said to be lost.
    WrongLoss,
    /// A won game does not say so.
    NoWinMessage,
    /// Every game has the same deal.
    SameDeal,
    /// Some cards favour some places.
    BiasedShuffle,
    /// The start does not have the cards announced.
    WrongStart,
    /// The count of rounds is wrong.
    WrongCount,
    /// Every game has the same start.
    SameStart,
    /// Every start has as many piles.
    SamePileCount,
    /// No line is left that could hold what is required.
    NotPrinted,
    /// A source does not build.
    DoesNotCompile,
    /// A run crashes or hangs.
    DoesNotFinish,
    /// A file is missing, or has another name.
    MissingFile,
    /// No file holds just the total.
    NoResultFile,
    /// The mean is wrong.
    WrongMean,
    /// The deviation is wrong.
    WrongDeviation,
    /// The script's batches have other sizes.
    WrongBatches,
    /// The script prints too much or too little.
    WrongScriptOutput,
    /// The script's games repeat.
    SameResults,
    /// With no argument, the usual game is not played.
    WrongDefault,
    /// The number of cards that is asked for is not played.
    IgnoresCards,
    /// A number that is not triangular is not refused.
    TakesNonTriangular,
    /// Two numbers are not refused.
    TakesTwoNumbers,
    /// No name says whose work it is.
    NoStudent,
    /// This machine cannot build or run a part.
    CannotRun,
    /// No file does a part's job.
    NoProgram,
    /// A run went wrong, perhaps through no fault of its own.
    Doubtful,
    /// What a person should check by eye.
    NotSeen,
    /// Where a transcript cannot be followed.
    Unclear,
    /// Which of several files was marked.
    SeveralPrograms,
    /// A script has Windows line ends.
    Crlf,
    /// An include differs from its file in letter case.
    LetterCase,
    /// Many deals repeat.
    RepeatedDeals,
    /// Which deviation was used.
    DeviationKind,
}

impl FindingKind {
    /// As in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RepeatedCard => "repeated_card",
            Self::WrongMove => "wrong_move",
            Self::EarlyEnd => "early_end",
            Self::LateEnd => "late_end",
            Self::WrongDestination => "wrong_destination",
            Self::WrongFaceUpList => "wrong_face_up_list",
            Self::WrongPileCount => "wrong_pile_count",
            Self::WrongTotal => "wrong_total",
            Self::WrongWin => "wrong_win",
            Self::WrongLoss => "wrong_loss",
            Self::NoWinMessage => "no_win_message",
            Self::SameDeal => "same_deal",
            Self::BiasedShuffle => "biased_shuffle",
            Self::WrongStart => "wrong_start",
            Self::WrongCount => "wrong_count",
            Self::SameStart => "same_start",
            Self::SamePileCount => "same_pile_count",
            Self::NotPrinted => "not_printed",
            Self::DoesNotCompile => "does_not_compile",
            Self::DoesNotFinish => "does_not_finish",
            Self::MissingFile => "missing_file",
            Self::NoResultFile => "no_result_file",
            Self::WrongMean => "wrong_mean",
            Self::WrongDeviation => "wrong_deviation",
            Self::WrongBatches => "wrong_batches",
            Self::WrongScriptOutput => "wrong_script_output",
            Self::SameResults => "same_results",
            Self::WrongDefault => "wrong_default",
            Self::IgnoresCards => "ignores_cards",
            Self::TakesNonTriangular => "takes_non_triangular",
            Self::TakesTwoNumbers => "takes_two_numbers",
            Self::NoStudent => "no_student",
            Self::CannotRun => "cannot_run",
            Self::NoProgram => "no_program",
            Self::Doubtful => "doubtful",
            Self::NotSeen => "not_seen",
            Self::Unclear => "unclear",
            Self::SeveralPrograms => "several_programs",
            Self::Crlf => "crlf",
            Self::LetterCase => "letter_case",
            Self::RepeatedDeals => "repeated_deals",
            Self::DeviationKind => "deviation_kind",
        }
    }

    /// Whether each part of an exercise may have a finding of this kind, with its own message.
    pub(crate) fn is_about_a_part(self) -> bool {
        matches!(
            self,
            Self::DoesNotCompile
                | Self::CannotRun
                | Self::NoProgram
                | Self::Doubtful
                | Self::SeveralPrograms
        )
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_kind() {
        let manual = include_str!("../../../docs/grading.md");
        let arms = include_str!("kind.rs")
            .lines()
            .filter_map(|line| line.split_once(" => \""));
        let names: Vec<&str> = arms
            .map(|(_, name)| name.trim_end_matches(['"', ',']))
            .collect();
        assert!(names.contains(&"wrong_move"));
        for name in names {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
