//! The confinement that a server enters once, and all its programs inherit.

use std::os::fd::OwnedFd;

use anyhow::Result;
use rustix::thread::{self, CapabilitySet};
use seccompiler::BpfProgram;

use super::landlock::{self, Paths};
use super::seccomp;

pub struct Sandbox {
    ruleset: Option<OwnedFd>,
    /// The rules that each program enters, to be apart from its server.
    pub inner_ruleset: Option<OwnedFd>,
    filter: Option<BpfProgram>,
}

impl Sandbox {
    pub fn new(paths: &Paths, is_compiler: bool) -> Result<Self> {
        Ok(Self {
            ruleset: landlock::ruleset(paths)?,
            inner_ruleset: landlock::inner_ruleset()?,
            filter: seccomp::is_available().then(|| seccomp::filter(is_compiler)).transpose()?,
        })
    }

    pub fn enter(&self) -> Result<()> {
        thread::set_no_new_privs(true)?;
        // Root keeps only its way past file modes, so that it can run any user's program.
        let mut capabilities = thread::capabilities(None)?;
        capabilities.permitted &= CapabilitySet::DAC_OVERRIDE;
        capabilities.effective &= CapabilitySet::DAC_OVERRIDE;
        capabilities.inheritable = CapabilitySet::empty();
        thread::set_capabilities(None, capabilities)?;
        self.ruleset.as_ref().map(landlock::enter).transpose()?;
        self.filter.as_deref().map(seccompiler::apply_filter).transpose()?;
        Ok(())
    }
}

/// What this kernel cannot prevent, and which piece it lacks.
pub fn gaps() -> Vec<&'static str> {
    let mut gaps = landlock::gaps(landlock::version());
    if !seccomp::is_available() {
        gaps.push("seccomp, so programs can use the network and change files' modes and times");
    }
    gaps
}
