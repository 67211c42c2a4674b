//! A process, with all that it starts. None of them outlasts its [`Family`].

use std::io;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

pub struct Family {
    pub parent: Child,
}

/// A family is out of the terminal's reach, so carom has to outlive a Ctrl+C for long enough to end it.
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::default();
    #[cfg(unix)]
    for signal in [
        signal_hook::consts::SIGINT,
        signal_hook::consts::SIGTERM,
        signal_hook::consts::SIGHUP,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&flag)).ok();
    }
    flag
});

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        LazyLock::force(&IS_INTERRUPTED);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.spawn().map(|parent| Self { parent })
    }
}

impl Drop for Family {
    /// These fail only if there is nothing left to end.
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.parent), Signal::KILL).ok();
        }
        #[cfg(windows)]
        Command::new("taskkill")
            .args(["/F", "/T", "/PID", &self.parent.id().to_string()])
            .output()
            .ok();
        self.parent.kill().ok();
        self.parent.wait().ok();
    }
}
