//! `package.sh`.

use crate::shell::{PROGRAMS, Shell};

#[test]
fn the_package_runs_the_main_job_without_rust() {
    let shell = Shell::new();
    shell.out(
        "set -e; mkdir 'far away' no_rust
         tar -xzf \"$(CARGO_TARGET_DIR=$PWD/target package.sh)\" -C 'far away' --strip-components 1
         printf '#!/bin/sh\nexit 9\n' > no_rust/cargo; chmod +x no_rust/cargo",
    );
    let packaged = shell.out("unset BIN_DIR; PATH=$PWD/no_rust:/usr/bin:/bin 'far away/bin/proj1_script.sh' --seed 3 5 20");
    assert_eq!(packaged, shell.out("proj1_script.sh --seed 3 5 20"));
    assert_eq!(
        shell.list("far away/bin"),
        "clock_solitaire proj1_script.sh stats triangle_piles"
    );
    for name in PROGRAMS {
        let manual = shell.read(&format!("far away/share/man/man1/{name}.1"));
        assert!(manual.contains("json"), "{name}");
        for file in [
            format!("bash-completion/completions/{name}"),
            format!("zsh/site-functions/_{name}"),
            format!("fish/vendor_completions.d/{name}.fish"),
        ] {
            let script = shell.read(&format!("far away/share/{file}"));
            assert!(
                script.contains(name) && script.contains("--complete"),
                "{file}"
            );
        }
    }
}
