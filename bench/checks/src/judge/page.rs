//! Compares a page with the native game that it mirrors: its state hashes, its frames and its sound.

use pitwall_compare::picture::{self, Limits, Picture, Rules};
use pitwall_compare::sound::{self, Sound};
use pitwall_compare::{Refusal, Verdict};
use pitwall_session::browser::Tab;
use pitwall_session::mirror::PageMirror;
use pitwall_session::player::Player;
use pitwall_session::render::Frame;
use soccar::Game;
use soccar_io::{Error, Result, text};

use crate::results::{Evidence, Finding};

/// Chromium places a vertex to a sixteenth of a pixel, and Mesa to a 256th, so they disagree about many
/// single pixels of thin things. Both pictures are softened first, which leaves what an eye would see.
fn compare_with_page(
    native: &Picture,
    page: &Picture,
) -> std::result::Result<picture::Comparison, Refusal> {
    let rules = Rules { limits: Limits::OF_A_PAGE, ..Rules::default() };
    picture::compare(&picture::softened(native), &picture::softened(page), &rules)
}

pub(super) struct PageComparison {
    pub mirror: PageMirror,
    /// The native game's state hash after each tick.
    hashes: Vec<String>,
}

impl PageComparison {
    pub fn new(mirror: PageMirror) -> Self {
        Self { mirror, hashes: Vec::new() }
    }

    pub fn see(&mut self, game: &Game) {
        self.hashes.push(game.play().state_hash().to_string());
    }

    /// Compares the page's picture with the native one, and then puts it in `frame`. The native id buffer stays.
    pub fn swap_frame(&mut self, player: &Player, frame: &mut Frame) -> Result<Finding> {
        self.mirror.follow(player)?;
        let shown = self.mirror.frame()?;
        let graphics = text::name_of(self.mirror.graphics);
        let found =
            compare_with_page(&frame.picture, &shown).map_err(|refusal| Error::Input(refusal.0))?;
        let steps = frame
            .picture
            .iter()
            .zip(shown.iter())
            .map(|(ours, theirs)| f64::from(ours.abs_diff(*theirs)));
        // Alpha never differs.
        let mean = steps.sum::<f64>() / (shown.len() as f64 * 0.75);
        let summary = format!("before softening, a channel differs by {mean:.2} of 255 on average");
        let mut finding = Finding::new(
            format!("the frame on {graphics} against the native one"),
            Evidence::Baseline,
            found.verdict != Verdict::Different,
            summary,
        );
        finding.details.extend(found.explain());
        frame.native = Some(frame.clone().into());
        frame.picture = shown;
        frame.adapter = format!("Chromium; {graphics}");
        frame.reproducible = false;
        Ok(finding.with_measurement(mean).at(player.tick()))
    }

    /// Compares the page's sound since tick `first` with the native one, and then puts it in `native`.
    pub fn swap_sound(
        &mut self,
        player: &Player,
        first: u64,
        native: &mut Sound,
    ) -> Result<Finding> {
        self.mirror.follow(player)?;
        let heard = Sound::from_stereo(&self.mirror.sound(first)?);
        let found = sound::compare(native, &heard, &sound::Limits::default());
        let summary = if found.verdict == Verdict::Same {
            "every sample is the same".into()
        } else {
            format!("at worst {:+.1} dB in a band", found.band_db)
        };
        let mut finding = Finding::new(
            "the worklet's sound against the native one",
            Evidence::Baseline,
            found.exceeded.is_empty(),
            summary,
        );
        finding.details.extend(found.exceeded);
        *native = heard;
        Ok(finding.at(player.tick()))
    }

    pub fn finish(&mut self, player: &Player) -> Result<[Finding; 2]> {
        self.mirror.follow(player)?;
        let finding = |holds, summary| {
            Finding::new(
                "the page's hashes against the native ones",
                Evidence::Baseline,
                holds,
                summary,
            )
        };
        let page = |index: usize| self.mirror.hashes.get(index).map_or("missing", String::as_str);
        let hashes = match (0..self.hashes.len()).find(|index| self.hashes[*index] != page(*index))
        {
            Some(index) => finding(
                false,
                format!("the page's is {}, and the native one {}", page(index), self.hashes[index]),
            )
            .at(index as u64 + 1),
            None => finding(
                true,
                format!("the same at each of {}", text::counted(self.hashes.len(), "tick")),
            ),
        };
        Ok([hashes, console(&self.mirror.tab)])
    }
}

pub(crate) fn console(tab: &Tab) -> Finding {
    let errors = tab.errors();
    let mut finding = Finding::new(
        "the page's console",
        Evidence::Baseline,
        errors.is_empty(),
        format!("it has {}", text::counted(errors.len(), "error")),
    );
    finding.details.extend(errors.into_iter().take(5));
    finding
}
