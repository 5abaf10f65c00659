//! seccomp: the system calls that could reach past Landlock.

use std::collections::BTreeMap;
use std::{env, process};

use nix::libc;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};

use super::Fallible;

// These have the same number on every processor, and libc does not name them all.
const SYS_FCHMODAT2: i64 = 452;
const F_SETOWN_EX: u32 = 15;
const FIOSETOWN: u32 = 0x8901;
const SIOCSPGRP: u32 = 0x8902;
const FS_IOC_SETFLAGS: u32 = 0x4008_6602;
const FS_IOC_FSSETXATTR: u32 = 0x401c_5820;
const IOPRIO_WHO_PROCESS: u32 = 1;
const NEITHER_READ_NOR_WRITE: i32 = 3;

/// `mseal`, of Linux 6.10, is the last call that these filters were checked against. Later ones
/// include `setxattrat`, `removexattrat` and `file_setattr`, and all those of x32 lie far above.
const LAST_KNOWN_CALL: u32 = 462;
/// The bits of a socket's type that are no flags.
const SOCKET_KIND_MASK: u64 = 0xf;
/// To the kernel, process 0 is the caller.
const CALLER: u32 = 0;

const NETWORK: [i64; 2] = [libc::SYS_socket, libc::SYS_io_uring_setup];
const LEAVING_THE_GROUP: [i64; 3] = [libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_unshare];
const SHARED_WITH_OTHERS: [i64; 14] = [
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
];
/// Each of these names a process in its first argument.
const TUNING_A_PROCESS: [i64; 5] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];
const SENDING_A_SIGNAL: [i64; 5] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];
/// Landlock cannot confine changes of a file's mode, owner, times or attributes.
const CHANGING_METADATA: &[&[i64]] = &[
    &[libc::SYS_fchmod, libc::SYS_fchmodat, SYS_FCHMODAT2],
    &[libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat],
    &[libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr],
    &[
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
    ],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown],
    #[cfg(target_arch = "x86_64")]
    &[libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat],
];

/// For each system call, the rules under which it is stopped. With no rules, it always is.
#[derive(Default)]
struct Filter(BTreeMap<i64, Vec<SeccompRule>>);

impl Filter {
    fn stop(&mut self, calls: &[i64]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    /// Stops `call` if its argument at `place` passes `test` against each of `values`.
    fn stop_if(
        &mut self,
        call: i64,
        place: u8,
        test: SeccompCmpOp,
        values: &[u32],
    ) -> Fallible<()> {
        let mut conditions = Vec::new();
        for &value in values {
            let length = SeccompCmpArgLen::Dword;
            conditions.push(SeccompCondition::new(
                place,
                length,
                test.clone(),
                value.into(),
            )?);
        }
        self.0
            .entry(call)
            .or_default()
            .push(SeccompRule::new(conditions)?);
        Ok(())
    }

    /// From now on, the calls that are stopped do nothing and give `errno`.
    fn apply(self, errno: i32) -> Fallible<()> {
        let processor = env::consts::ARCH.try_into()?;
        let stopped = SeccompAction::Errno(errno as u32);
        let filter = SeccompFilter::new(self.0, SeccompAction::Allow, stopped, processor)?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}

pub(super) fn restrict() -> Fallible<()> {
    refused_calls()?.apply(libc::EPERM)?;
    // Tools such as touch and cp fail if these calls do, so they succeed and change nothing.
    let mut ignored = Filter::default();
    ignored.stop(&CHANGING_METADATA.concat());
    ignored.apply(0)?;
    hide_unknown_calls()
}

fn refused_calls() -> Fallible<Filter> {
    let mut filter = Filter::default();
    filter.stop(&NETWORK);
    filter.stop(&LEAVING_THE_GROUP);
    filter.stop(&SHARED_WITH_OTHERS);

    // A pair of datagram sockets could send to any other socket. Some runtimes need a stream pair.
    for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
        filter.stop_if(
            libc::SYS_socketpair,
            1,
            MaskedEq(SOCKET_KIND_MASK),
            &[kind as u32],
        )?;
    }

    // Before its third version, Landlock lets a file be truncated. Opening it does that too, even
    // only to read, or in the mode that neither reads nor writes.
    filter.stop(&[libc::SYS_truncate, libc::SYS_openat2]);
    let mode_and_truncation = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
    for mode in [libc::O_RDONLY, NEITHER_READ_NOR_WRITE] {
        let truncating = [(mode | libc::O_TRUNC) as u32];
        #[cfg(target_arch = "x86_64")]
        filter.stop_if(libc::SYS_open, 1, mode_and_truncation.clone(), &truncating)?;
        filter.stop_if(
            libc::SYS_openat,
            2,
            mode_and_truncation.clone(),
            &truncating,
        )?;
    }

    // These requests change the attributes of a file that is open only to read.
    for request in [FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR] {
        filter.stop_if(libc::SYS_ioctl, 1, Eq, &[request])?;
    }

    for call in TUNING_A_PROCESS {
        filter.stop_if(call, 0, Ne, &[CALLER])?;
    }
    // These two can also name a user or a group, and then 0 means all of ours.
    let by_process = [
        (libc::SYS_setpriority, 0),
        (libc::SYS_ioprio_set, IOPRIO_WHO_PROCESS),
    ];
    for (call, one_process) in by_process {
        filter.stop_if(call, 0, Ne, &[one_process])?;
        filter.stop_if(call, 1, Ne, &[CALLER])?;
    }
    Ok(filter)
}

/// For kernels whose Landlock does not confine signals.
pub(super) fn refuse_signals_to_others() -> Fallible<()> {
    let mut filter = Filter::default();
    let own_process = process::id();
    let own_group = own_process.wrapping_neg();
    for call in SENDING_A_SIGNAL {
        filter.stop_if(call, 0, Ne, &[CALLER, own_process, own_group])?;
    }
    filter.stop(&[libc::SYS_pidfd_send_signal]);
    // The owner of a file gets a signal whenever that file is ready.
    for request in [libc::F_SETOWN as u32, F_SETOWN_EX] {
        filter.stop_if(libc::SYS_fcntl, 1, Eq, &[request])?;
    }
    for request in [FIOSETOWN, SIOCSPGRP] {
        filter.stop_if(libc::SYS_ioctl, 1, Eq, &[request])?;
    }
    filter.apply(libc::EPERM)
}

/// Makes every call past [`LAST_KNOWN_CALL`] fail as it would on an older kernel, which programs
/// are ready for. seccompiler has no rule for a range of calls, so this filter is written out.
fn hide_unknown_calls() -> Fallible<()> {
    let load_call_number = statement(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0);
    let skip_one_unless_unknown = sock_filter {
        jf: 1,
        ..statement(libc::BPF_JMP | libc::BPF_JGT | libc::BPF_K, LAST_KNOWN_CALL)
    };
    let fail = statement(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32);
    let allow = statement(libc::BPF_RET, libc::SECCOMP_RET_ALLOW);
    let program = [load_call_number, skip_one_unless_unknown, fail, allow];
    Ok(seccompiler::apply_filter(&program)?)
}

fn statement(code: u32, operand: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k: operand,
    }
}
