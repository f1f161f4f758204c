//! How a program ended, in words that point at the cause.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

/// How a program exited. `None` when it ended the process that was watching it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exit(pub(super) Option<ExitStatus>);

impl Exit {
    /// The exit status, or `None` after a signal.
    pub fn code(self) -> Option<i32> {
        self.0?.code()
    }

    /// Whether it was ended by a signal that no error in a program raises.
    pub(super) fn was_killed(self) -> bool {
        let from_outside = [libc::SIGKILL, libc::SIGTERM, libc::SIGINT, libc::SIGHUP];
        self.0.is_none_or(|status| status.signal().is_some_and(|it| from_outside.contains(&it)))
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(code) = self.0.and_then(|status| status.code()) {
            return write!(f, "exited with status {code}");
        }
        let Some(signal) = self.0.and_then(|status| status.signal()) else {
            return f.write_str("ended");
        };
        let meaning = match signal {
            libc::SIGSEGV | libc::SIGBUS => " (a bad memory access, or a stack overflow)",
            libc::SIGABRT => " (an abort, or a failed assertion)",
            libc::SIGFPE => " (a division by zero)",
            libc::SIGXFSZ => " (a file grew past the limit)",
            _ => "",
        };
        match signal_hook::low_level::signal_name(signal) {
            Some(name) => write!(f, "was ended by {name}{meaning}"),
            None => write!(f, "was ended by signal {signal}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Exit {
        pub fn with_status(code: i32) -> Self {
            Self(Some(ExitStatus::from_raw(code << 8)))
        }
    }

    #[test]
    fn a_signal_is_named_with_its_likely_cause() {
        let exit = Exit(Some(ExitStatus::from_raw(libc::SIGFPE)));
        assert_eq!(exit.to_string(), "was ended by SIGFPE (a division by zero)");
        assert_eq!(Exit::with_status(3).to_string(), "exited with status 3");
    }
}
