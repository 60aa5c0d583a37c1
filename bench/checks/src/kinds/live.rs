//! `[live]`: runs the page in real time with keys held until a goal, and then plays the page's recording natively.

use pitwall_session::language::Script;
use serde::Deserialize;
use soccar::{Action, Button};
use soccar_io::document::Document;
use soccar_io::{Result, text};

use super::{Check, Context};
use crate::judge::{SessionJudge, page};
use crate::results::{Evidence, Finding, Status};

/// The peak from which the page counts as making sound. An idling engine is louder.
const HEARD_FROM_DB: f64 = -30.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LiveCheck {
    keys: Vec<Button>,
}

impl Check for LiveCheck {
    fn evidence(&self) -> Evidence {
        Evidence::Baseline
    }

    fn needs_browser(&self) -> bool {
        true
    }

    fn run(&self, context: &Context) -> Result<Vec<Finding>> {
        let session = &context.script.session;
        let finding = |what: &str, holds, summary: String| {
            Finding::new(what, Evidence::Baseline, holds, summary)
        };
        let chromium = context.environment.chromium()?;
        let start = session.start.get_ref();
        let tab = chromium.blank(session.size())?;
        let settings = soccar_host::Settings {
            quality: session.quality,
            start: start.clone(),
            ..Default::default()
        };
        tab.before_each_page(&format!(
            "localStorage.setItem('soccar-settings', {})",
            serde_json::json!(settings.spelt_out())
        ))?;
        let graphics =
            session.browser.or(context.environment.browser).map(text::name_of).unwrap_or_default();
        tab.visit(&format!("{}?settings&graphics={graphics}", chromium.server.url()))?;

        for key in &self.keys {
            tab.press(*key, true)?;
        }
        let scored = tab.wait_for("/\\d/.test(document.title)")?;
        let summary = tab
            .failure()?
            .unwrap_or(format!("the tab's title is {}", tab.evaluate("document.title")?));
        let mut findings = vec![finding("a goal on the page's own clock", scored, summary)];
        if scored {
            let heard = tab.wait_for(&format!("20 * Math.log10(hooks.peak) > {HEARD_FROM_DB}"))?;
            let peak_db = 20.0 * tab.evaluate("hooks.peak")?.as_f64().unwrap_or_default().log10();
            findings.push(finding(
                "sound at the worklet's output",
                heard,
                format!("its peak is {peak_db:.1} dB (expected over {HEARD_FROM_DB})"),
            ));

            let bindings = start.setup().settings.bindings;
            if let Some(key) = bindings.buttons(Action::SaveRecording).first() {
                tab.tap(*key)?;
            }
            let (holds, summary) = match tab.download()? {
                Some(recording) => replay(context, recording)?,
                None => (false, "no file was saved".into()),
            };
            findings.push(finding("its recording, played natively", holds, summary));
        }
        findings.push(page::console(&tab));
        Ok(findings)
    }
}

fn replay(context: &Context, text: String) -> Result<(bool, String)> {
    let script =
        Script::parse(Document { path: "the page's recording".into(), text })?.swap_remove(0);
    let played = SessionJudge::native(context.environment, None, &script)?
        .play(&mut |_| Ok(Vec::new()), &mut |_| {})?;
    let [blue, orange] = played.player.game.play().score();
    let holds = blue + orange > 0
        && !played.findings.is_empty()
        && played.findings.iter().all(|finding| finding.status == Status::Pass);
    let hash: String = played.findings.iter().flat_map(|finding| finding.details.clone()).collect();
    Ok((
        holds,
        format!(
            "after {} ticks the score is {blue} - {orange}, and of the hash, {hash}",
            played.player.tick()
        ),
    ))
}
