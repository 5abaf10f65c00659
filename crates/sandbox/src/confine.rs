//! Restricting this process for good, and then becoming another program. Landlock confines files,
//! and seccomp what Landlock cannot on the oldest kernels that have it. Neither needs root.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::{env, fs};

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};
use nix::libc;
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::Signal;
use nix::sys::stat::{Mode, umask};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use seccompiler::SeccompCmpOp::{self, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

use crate::runner::{CONFINE_FLAG, OUR_ERROR};

const MAX_FILE_MIB: u64 = 64;
/// The first that keeps signals inside the sandbox.
const NEWEST: ABI = ABI::V6;
/// A linker makes its output executable with chmod, which Landlock cannot confine. Under this mask
/// it asks for a mode that nobody would type, and that one mode is let through.
const UMASK: u32 = 0o076;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// After the flag come the seconds of CPU time, the readable paths, `--` and the command.
pub(crate) fn enter_if_asked() {
    let mut words = env::args_os().skip(1);
    if words.next().is_none_or(|word| word != CONFINE_FLAG) {
        return;
    }
    let seconds = words
        .next()
        .and_then(|word| word.to_str()?.parse().ok())
        .unwrap_or(0);
    let readable: Vec<OsString> = words.by_ref().take_while(|word| word != "--").collect();
    let error = match (confine(seconds, &readable), words.next()) {
        (Err(error), _) => error.to_string(),
        (Ok(()), None) => process::exit(0),
        (Ok(()), Some(program)) => Command::new(program).args(words).exec().to_string(),
    };
    eprint!("{OUR_ERROR}{error}");
    process::exit(1)
}

fn confine(cpu_seconds: u64, readable: &[OsString]) -> Fallible<()> {
    // A session of its own has no terminal, and can be ended as one.
    nix::unistd::setsid()?;
    nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
    umask(Mode::from_bits_truncate(UMASK));
    // The meter ends a run long before this limit on CPU time, unless we were killed outright.
    let limits = [
        (Resource::RLIMIT_CPU, 2 * cpu_seconds + 2),
        (Resource::RLIMIT_FSIZE, MAX_FILE_MIB << 20),
        (Resource::RLIMIT_CORE, 0),
    ];
    for (resource, most) in limits {
        let most = most.min(nix::sys::resource::getrlimit(resource)?.1);
        setrlimit(resource, most, most)?;
    }
    let descriptors = fs::read_dir("/proc/self/fd")?.flatten();
    let descriptors: Vec<i32> = descriptors
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in descriptors.into_iter().filter(|&descriptor| descriptor > 2) {
        // The one that listed them is closed already.
        let _ = nix::unistd::close(descriptor);
    }
    // Root keeps only the right to open other users' files, where Landlock allows them.
    let mut sets = capabilities(None)?;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.effective &= sets.permitted;
    sets.inheritable = CapabilitySet::empty();
    set_capabilities(None, sets)?;

    let scopes_signals = confine_files(readable)?;
    filter(refused_calls(scopes_signals)?, libc::EPERM)?;
    // Tools such as touch and cp fail if these do, so they succeed and change nothing.
    filter(ignored_calls()?, 0)
}

/// Says whether Landlock also confines signals here.
fn confine_files(readable: &[OsString]) -> Fallible<bool> {
    let devices = ["/dev/null", "/dev/zero", "/dev/stdout"];
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(devices, AccessFs::from_file(NEWEST)))?
        .add_rules(path_beneath_rules(
            env::var_os("HOME"),
            AccessFs::from_all(NEWEST),
        ))?
        .restrict_self()?;
    match status.landlock {
        LandlockStatus::Available { effective_abi, .. }
            if status.ruleset != RulesetStatus::NotEnforced =>
        {
            Ok(effective_abi >= NEWEST)
        }
        _ => Err("its kernel has no Landlock, or has it turned off".into()),
    }
}

/// For each system call, the rules under which it is stopped. With none, it always is.
type Calls = BTreeMap<i64, Vec<SeccompRule>>;

fn refused_calls(scopes_signals: bool) -> Fallible<Calls> {
    use libc::*;
    let network = [SYS_socket, SYS_io_uring_setup];
    let leaving_the_group = [SYS_setsid, SYS_setpgid, SYS_unshare];
    let shared = [
        SYS_shmget, SYS_shmat, SYS_shmctl, SYS_semget, SYS_semctl, SYS_msgget, SYS_msgctl,
    ];
    let keys = [SYS_keyctl, SYS_add_key, SYS_request_key];
    let always = [
        &network[..],
        &leaving_the_group,
        &shared,
        &keys,
        &[SYS_truncate],
    ]
    .concat();
    let mut calls: Calls = always.into_iter().map(|call| (call, Vec::new())).collect();

    // A pair of datagram sockets could send to any other. Java needs a pair of the other kind.
    let (datagram, raw) = (SOCK_DGRAM as u32, SOCK_RAW as u32);
    let kinds = vec![
        rule(1, MaskedEq(15), &[datagram])?,
        rule(1, MaskedEq(15), &[raw])?,
    ];
    calls.insert(SYS_socketpair, kinds);
    // Opening to read and truncate gets past the first Landlock.
    let truncating = |place| {
        rule(
            place,
            MaskedEq((O_ACCMODE | O_TRUNC) as u64),
            &[O_TRUNC as u32],
        )
    };
    calls.insert(SYS_openat, vec![truncating(2)?]);
    calls.insert(SYS_openat2, Vec::new());
    #[cfg(target_arch = "x86_64")]
    calls.insert(SYS_open, vec![truncating(1)?]);
    // These may act on the caller alone, which is process 0.
    for (call, place) in [
        (SYS_prlimit64, 0),
        (SYS_sched_setaffinity, 0),
        (SYS_setpriority, 1),
    ] {
        calls.insert(call, vec![rule(place, Ne, &[0])?]);
    }
    if !scopes_signals {
        let own = process::id();
        for call in [
            SYS_kill,
            SYS_tkill,
            SYS_tgkill,
            SYS_rt_sigqueueinfo,
            SYS_rt_tgsigqueueinfo,
        ] {
            calls.insert(call, vec![rule(0, Ne, &[0, own, own.wrapping_neg()])?]);
        }
        calls.insert(SYS_pidfd_send_signal, Vec::new());
    }
    Ok(calls)
}

fn ignored_calls() -> Fallible<Calls> {
    use libc::*;
    /// Linux 6.6 gave it this number on every processor.
    const SYS_FCHMODAT2: i64 = 452;
    let always = [
        &[SYS_fchown, SYS_fchownat, SYS_utimensat][..],
        &[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr],
        &[SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr],
        #[cfg(target_arch = "x86_64")]
        &[SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat],
    ];
    let mut calls: Calls = always
        .concat()
        .into_iter()
        .map(|call| (call, Vec::new()))
        .collect();
    let changes_of_mode = [
        (SYS_fchmod, 1),
        (SYS_fchmodat, 2),
        (SYS_FCHMODAT2, 2),
        #[cfg(target_arch = "x86_64")]
        (SYS_chmod, 1),
    ];
    for (call, place) in changes_of_mode {
        calls.insert(call, vec![rule(place, Ne, &[0o777 & !UMASK])?]);
    }
    Ok(calls)
}

/// Holds if the argument at `place` passes `test` against each of `values`.
fn rule(place: u8, test: SeccompCmpOp, values: &[u32]) -> Fallible<SeccompRule> {
    let condition = |&value: &u32| {
        SeccompCondition::new(place, SeccompCmpArgLen::Dword, test.clone(), value.into())
    };
    Ok(SeccompRule::new(
        values.iter().map(condition).collect::<Result<_, _>>()?,
    )?)
}

/// From now on, `calls` do nothing and give `errno`.
fn filter(calls: Calls, errno: i32) -> Fallible<()> {
    let (others, these) = (SeccompAction::Allow, SeccompAction::Errno(errno as u32));
    let filter = SeccompFilter::new(calls, others, these, env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
