//! `cargo xtask test NAME --record`: running cases against the real world, and keeping what it said.

mod splice;

use std::io;
use std::sync::{Arc, Mutex};

use agent_skills_core::effect::{Request, Response, Scope};
use agent_skills_core::{BoxFuture, Effect as Reach, Result};
use agent_skills_runtime::{Config, LiveWorld, World};
use anyhow::{Context, bail, ensure};
use serde_json::json;

use crate::Subject;
use crate::cases::{self, Case, Effect, platform_code};
use crate::replay::lock;

/// Credentials that the host cannot know to be secret, and what differs in every answer.
const UNRECORDED_HEADERS: [&str; 3] = ["set-cookie", "authorization", "date"];

/// How to record.
pub struct Recording<'a> {
    /// The case to record anew. Without one, only the cases that lack an effect are recorded, so
    /// that effects written by hand are kept.
    pub case: Option<&'a str>,
    /// The operator's settings, which go on top of each case's: real secrets, allowed hosts.
    pub config: Config,
    /// Where effects go.
    pub world: Arc<dyn World>,
    /// Asked before each case of a skill that writes or sends.
    pub confirm: &'a mut dyn FnMut(&str) -> bool,
}

pub(crate) fn command(subject: &Subject, case: Option<&str>, yes: bool) -> anyhow::Result<()> {
    let config = Config::load(None)?;
    let world = Arc::new(LiveWorld::new(&config)?);
    let mut confirm = |question: &str| {
        eprint!("{question} [y/N] ");
        let answer = if yes { Some(Ok("y".to_owned())) } else { io::stdin().lines().next() };
        answer
            .and_then(io::Result::ok)
            .is_some_and(|answer| ["y", "yes"].contains(&&*answer.trim().to_lowercase()))
    };
    let recorded = subject.record(Recording { case, config, world, confirm: &mut confirm })?;
    if recorded.is_empty() {
        println!("nothing was recorded; `--case NAME` records a case anew");
    }
    for name in recorded {
        println!("recorded the effects of `{name}`");
    }
    Ok(())
}

impl Subject {
    /// Runs cases for real and writes their effects into `cases.yaml`, leaving the rest of the file
    /// as it is. Returns their names.
    pub fn record(&self, recording: Recording) -> anyhow::Result<Vec<String>> {
        let text = self.read(cases::FILE)?;
        let mut chosen = cases::parse(&text)?;
        chosen.retain(|case| match recording.case {
            Some(name) => case.name == name,
            None => self.run(case).is_err_and(|failure| failure.lacks_effect),
        });
        if let (Some(name), []) = (recording.case, &chosen[..]) {
            bail!("{} has no case `{name}`", self.name());
        }
        // Before anything is done for real, make sure that there is somewhere to write it.
        let emptied: Vec<_> =
            chosen.iter().cloned().map(|case| case.with_effects(Vec::new())).collect();
        splice::effects(&text, &emptied)?;

        let mut recorded = Vec::new();
        for case in chosen {
            let (name, reach) = (self.name(), self.declared.effect);
            let question =
                format!("{name} will really {reach}, with the input {}. Go on?", case.input);
            if reach == Reach::Read || (recording.confirm)(&question) {
                let effects = self.run_live(&case, &recording.config, &recording.world)?;
                recorded.push(case.with_effects(effects));
            }
        }
        if !recorded.is_empty() {
            let path = self.folder.join(cases::FILE);
            ensure!(
                self.read(cases::FILE)? == text,
                "{} changed while recording; run it again",
                path.display()
            );
            std::fs::write(&path, splice::effects(&text, &recorded)?)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(recorded.into_iter().map(|case| case.name).collect())
    }

    fn run_live(
        &self,
        case: &Case,
        operator: &Config,
        world: &Arc<dyn World>,
    ) -> anyhow::Result<Vec<Effect>> {
        let mut config = case.config(self.name())?;
        config.overlay(operator.clone());
        let recorder = Arc::new(Recorder { world: world.clone(), effects: Mutex::default() });
        // What the call returns is judged when the recording is replayed.
        let _ = self
            .registry(config, recorder.clone())?
            .call_json_blocking(self.name(), case.input.clone());
        Ok(std::mem::take(&mut lock(&recorder.effects)))
    }
}

struct Recorder {
    world: Arc<dyn World>,
    effects: Mutex<Vec<Effect>>,
}

impl World for Recorder {
    fn perform(&self, request: Request, scope: Scope) -> BoxFuture<'_, Result<Response>> {
        Box::pin(async move {
            let answer = self.world.perform(request.clone(), scope).await;
            lock(&self.effects).extend(effect(request, &answer));
            answer
        })
    }
}

fn effect(request: Request, answer: &Result<Response>) -> Option<Effect> {
    let mut request = match (request, answer) {
        (Request::Http(request), _) => request,
        (_, Ok(Response::Now(time))) => return (*time).try_into().ok().map(Effect::Now),
        _ => return None,
    };
    request.timeout_ms = None;
    request.headers.retain(|name, _| !UNRECORDED_HEADERS.contains(&name.as_str()));
    let answer = match answer {
        Ok(Response::Http(response)) => {
            let mut response = response.clone();
            response.headers.retain(|name, _| !UNRECORDED_HEADERS.contains(&name.as_str()));
            Ok(response)
        }
        Ok(_) => return None,
        Err(error) => Err(platform_code(&error.code)?),
    };
    Some(Effect::Http { request: json!(request), answer })
}
