//! System calls that no game needs, and that would lead past the other layers.

use std::collections::BTreeMap;
use std::io;
use std::sync::OnceLock;

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

const FORBIDDEN: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_mount,
    libc::SYS_umount2,
    libc::SYS_pivot_root,
    libc::SYS_chroot,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
];

/// Calls that seem not to exist, so that libraries fall back on older calls: `clone3` hides its
/// flags from a filter, and the others use memory or disk faster than the watchdog can see.
const ABSENT: &[c_long] = &[
    libc::SYS_clone3,
    libc::SYS_io_uring_setup,
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_fallocate,
];

/// `fchmodat2`, `setxattrat`, `removexattrat` and `file_setattr`, the same on every architecture.
const NEWEST_ATTRIBUTE_CALLS: [c_long; 4] = [452, 463, 466, 469];

/// Landlock does not guard a file's attributes from its owner. These calls seem to succeed and do
/// nothing, since compilers make them in their own folder and would stop at an error.
const ATTRIBUTES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

pub(super) struct Filter(Vec<BpfProgram>);

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

fn always<'a>(calls: impl IntoIterator<Item = &'a c_long>) -> Rules {
    calls.into_iter().map(|&call| (call, Vec::new())).collect()
}

fn when(argument: u8, test: SeccompCmpOp, value: i32) -> Result<Vec<SeccompRule>, BackendError> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
    Ok(vec![SeccompRule::new(vec![condition])?])
}

fn answering(errno: i32, rules: Rules) -> Result<BpfProgram, BackendError> {
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        SeccompAction::Errno(errno as u32),
        architecture,
    )?
    .try_into()
}

/// x32 calls have other numbers under the same architecture, and would pass every rule.
fn refuse_x32() -> [sock_filter; 3] {
    let step = |code: u32, jt, jf, k| sock_filter { code: code as u16, jt, jf, k };
    [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, 0, 1, 1 << 30),
        step(libc::BPF_RET | libc::BPF_K, 0, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ]
}

fn compile(shares_ownership: bool, may_trace: bool) -> Result<Filter, BackendError> {
    let new_user = libc::CLONE_NEWUSER;
    let mut forbidden = always(FORBIDDEN);
    if may_trace {
        forbidden.remove(&libc::SYS_ptrace);
    }
    forbidden.insert(libc::SYS_clone, when(0, SeccompCmpOp::MaskedEq(new_user as u64), new_user)?);
    // One end of a datagram pair can still send to any named socket. The mask takes in raw ones.
    forbidden.insert(libc::SYS_socketpair, when(1, SeccompCmpOp::MaskedEq(0xe), libc::SOCK_DGRAM)?);
    let mut programs =
        vec![[refuse_x32().into(), answering(libc::ENOSYS, always(ABSENT))?].concat()];
    if shares_ownership {
        forbidden.insert(libc::SYS_prlimit64, when(0, SeccompCmpOp::Ne, 0)?);
        forbidden.insert(libc::SYS_truncate, Vec::new());
        programs.push(answering(0, always(ATTRIBUTES.iter().chain(&NEWEST_ATTRIBUTE_CALLS)))?);
    }
    programs.push(answering(libc::EPERM, forbidden)?);
    Ok(Filter(programs))
}

pub(super) fn filter(shares_ownership: bool, may_trace: bool) -> io::Result<&'static Filter> {
    static FILTERS: [OnceLock<Result<Filter, String>>; 4] = [const { OnceLock::new() }; 4];
    let compiled = FILTERS[usize::from(shares_ownership) * 2 + usize::from(may_trace)]
        .get_or_init(|| compile(shares_ownership, may_trace).map_err(|error| error.to_string()));
    compiled.as_ref().map_err(|error| io::Error::other(error.clone()))
}

pub(super) fn enforce(filter: &Filter) -> io::Result<()> {
    filter.0.iter().try_for_each(|program| {
        seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())
    })
}
