//! What `--keep` leaves for the teacher and for each student, and `--only game`.

use crate::shell::{Shell, has_tools, run_flags};

const PILES: &str = "$ROOT/tests/hand_ins/piles/in_python/triangle_piles.py";

/// A Canvas download in `all/`: one right program, one with wrong moves and one that prints stars.
fn class() -> Option<(Shell, String)> {
    let shell = has_tools("python3").then(Shell::new)?;
    shell.out(&format!(
        "mkdir all; cd all
         (echo '# <script>x</script>'; cat \"{PILES}\") > ann_101_9001_a.py
         sed 's/.len(piles)./[len(piles) - (rounds == 4)]/; s/^while piles !=/while rounds < 9 and piles !=/' \"{PILES}\" > bo_102_9002_a.py
         sed 's/print(.piles)/print(*(chr(64 + pile) * 9 for pile in piles))/' \"{PILES}\" > cy_103_9003_a.py"
    ));
    let verify = format!(
        "triangle_piles verify {} --runs 8 \"$PWD/all\" --csv --keep kept",
        run_flags()
    );
    Some((shell, verify))
}

#[test]
fn the_student_gets_a_report_and_the_teacher_a_page() {
    let Some((shell, verify)) = class() else {
        return;
    };
    assert_eq!(shell.run(&verify).code, 3);
    let report = shell.read("kept/bo_102_9002_feedback.report.txt");
    for words in [
        "What works",
        "does not follow from",
        "Move  Printed",
        "triangle_piles --start ",
    ] {
        assert!(report.contains(words), "{report}");
    }
    for words in [
        "rejected",
        "by eye",
        "default_cards",
        "--keep",
        "--input",
        "/all",
    ] {
        assert!(!report.contains(words), "{report}");
    }
    assert!(
        report
            .lines()
            .last()
            .unwrap()
            .starts_with("  python3 a.py    # Python 3."),
        "{report}"
    );

    let page = shell.read("kept/review.html");
    assert!(page.contains("# &lt;script&gt;x"), "{page}");
    assert!(
        !page.contains("<script") && !page.contains("src="),
        "{page}"
    );
    // The third student's moves are open, and the grid leads to the lines that decide them.
    assert!(
        page.contains("href=\"#moves-2\"") && page.contains("id=\"moves-2\""),
        "{page}"
    );
}

#[test]
fn an_edited_report_is_kept_and_a_folder_that_takes_no_file_is_refused_at_once() {
    let Some((shell, verify)) = class() else {
        return;
    };
    shell.run(&verify);
    shell.out("echo 'Style: good' >> kept/ann_101_9001_feedback.report.txt");
    let again = shell.run(&verify);
    assert_eq!((again.code, again.stdout.lines().count()), (3, 4));
    assert!(
        shell
            .read("kept/ann_101_9001_feedback.report.txt")
            .ends_with("Style: good\n")
    );
    assert!(
        shell
            .read("kept/ann_101_9001_feedback.new1.report.txt")
            .contains("No fault")
    );
    assert!(
        again.stderr.contains("feedback.new1.report.txt"),
        "{}",
        again.stderr
    );
    assert_eq!(shell.list("kept").matches(".new").count(), 1);
    if cfg!(target_os = "linux") {
        shell.refuses(&[(&verify.replace("kept", "/proc/self"), 1, "--keep")]);
    }
}

#[test]
fn a_checkpoint_passes_only_when_the_game_alone_is_due() {
    if !has_tools("python3") {
        return;
    }
    let shell = Shell::new();
    let folder = "\"$ROOT/tests/hand_ins/clock/in_python\"";
    let verify = format!("clock_solitaire verify {} --runs 12 {folder}", run_flags());
    let whole = shell.run(&verify);
    assert_eq!(
        (whole.code, whole.stdout.contains("--only game")),
        (3, true)
    );
    shell.out(&format!("{verify} --only game"));
}
