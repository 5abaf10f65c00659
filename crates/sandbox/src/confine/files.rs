//! Landlock: which files this process may read and write.

use std::env;
use std::ffi::OsString;

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};

use super::Fallible;

/// The first version of Landlock that also keeps signals inside the sandbox.
const NEWEST: ABI = ABI::V6;
/// Stdin and stderr are pipes, which Landlock leaves alone.
const DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/stdout"];

/// What this kernel's Landlock holds.
pub(super) enum Confined {
    FilesAndSignals,
    FilesOnly,
}

/// From now on, only the `readable` paths can be read, and only HOME can be changed.
pub(super) fn confine(readable: &[OsString]) -> Fallible<Confined> {
    let for_files = || Ruleset::default().handle_access(AccessFs::from_all(NEWEST));
    // RHEL 9.7 reports the version that has scopes, but refuses them.
    let scoped = for_files()?.scope(Scope::from_all(NEWEST))?.create();
    let has_scopes = scoped.is_ok();
    let ruleset = match scoped {
        Ok(ruleset) => ruleset,
        Err(_) => for_files()?.create()?,
    };
    let home = env::var_os("HOME");
    let status = ruleset
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(DEVICES, AccessFs::from_file(NEWEST)))?
        .add_rules(path_beneath_rules(home, AccessFs::from_all(NEWEST)))?
        .restrict_self()?;

    // Where there is no Landlock, the crate succeeds in silence.
    let is_enforced = status.ruleset != RulesetStatus::NotEnforced;
    match status.landlock {
        LandlockStatus::Available { effective_abi, .. } if is_enforced => {
            if has_scopes && effective_abi >= NEWEST {
                Ok(Confined::FilesAndSignals)
            } else {
                Ok(Confined::FilesOnly)
            }
        }
        _ => Err("its kernel has no Landlock, or has it turned off".into()),
    }
}
