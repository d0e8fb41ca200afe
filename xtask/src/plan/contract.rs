//! What a skill's contract change needs.

use agent_skills_compat::{Bump, Finding};
use agent_skills_core::Contract;
use anyhow::{Context, Result};

use super::Member;
use super::survey::Survey;
use crate::commits::Waiver;
use crate::workspace::SKILLS_DIR;

impl Survey<'_> {
    /// How the contract differs between a commit, at which it was in `dir`, and `to` (the working
    /// tree, if none).
    pub(super) fn findings(
        &self,
        member: &Member,
        (from, dir): (&str, &str),
        to: Option<&str>,
        waivers: &[Waiver],
    ) -> Result<Vec<Finding>> {
        if member.dir.split('/').next() != Some(SKILLS_DIR) {
            return Ok(Vec::new());
        }
        let file = |dir: &str| format!("{dir}/contract.json");
        // A skill that had no contract promised nothing.
        let Some(old) = self.objects.read(from, &file(dir))? else { return Ok(Vec::new()) };
        let new = match to {
            Some(to) => self.objects.read(to, &file(self.released_from(member, to)?))?,
            None => self.workspace.read(file(&member.dir)).ok(),
        };
        let new = new
            .with_context(|| format!("{} is missing; run `cargo xtask sync`", file(&member.dir)))?;
        if old == new {
            return Ok(Vec::new());
        }
        let new = Contract::from_json(&new)
            .with_context(|| format!("cannot use {}", file(&member.dir)))?;
        let old = match Contract::from_json(&old) {
            Err(agent_skills_core::ContractError::NotGenerated) => return Ok(Vec::new()),
            old => old.with_context(|| format!("cannot use {} at {from}", file(dir)))?,
        };
        let mut findings = agent_skills_compat::diff(&old, &new).findings;
        if waivers.iter().any(|waiver| waiver.case.is_none()) {
            findings.iter_mut().filter(|f| f.undecided).for_each(|f| f.bump = Bump::Patch);
        }
        Ok(findings)
    }
}
