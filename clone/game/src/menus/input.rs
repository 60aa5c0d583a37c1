//! A tick of the menus: from what the player holds to nudges, and from a page's replies to what its controls do.

use glam::Vec2;
use soccar_art::ids;
use soccar_ui::widgets::{Focus, Nudge, Reply, Value, Widget};

use super::{Act, Context, Menus, Outcome, Question, Screen, Turn, garage};

use super::garage::reveal::Novelty;
use crate::{Action, Setup, Slot};

/// A held direction repeats after this many ticks, and then every this many.
const REPEAT_TICKS: [u32; 2] = [45, 8];
/// It speeds up likewise.
const HURRY_TICKS: [u32; 2] = [180, 2];
const DIRECTIONS: [(Action, Vec2); 4] = [
    (Action::MenuUp, Vec2::NEG_Y),
    (Action::MenuDown, Vec2::Y),
    (Action::MenuLeft, Vec2::NEG_X),
    (Action::MenuRight, Vec2::X),
];
const TOAST_TICKS: u32 = 480;
const RESTAGE_TICKS: u32 = 8;

impl Menus {
    fn nudges(
        &mut self,
        pressed: &[Action],
        Context { hands, viewer, .. }: Context,
        ticks: u32,
    ) -> Vec<Nudge> {
        let (mut nudges, [pointer, earlier]) = (std::mem::take(&mut self.waiting), self.pointer);
        let is_dragging = hands.asked().pressed(Action::Click) && !pressed.contains(&Action::Click);
        nudges.extend(pointer.filter(|_| pointer != earlier).map(if is_dragging {
            Nudge::Drag
        } else {
            Nudge::Point
        }));
        let held = DIRECTIONS.into_iter().find(|(action, _)| hands.asked().pressed(*action));
        let began = DIRECTIONS.into_iter().find(|(action, _)| pressed.contains(action));
        self.held_ticks =
            if held.is_some() && began.is_none() { self.held_ticks.saturating_add(1) } else { 0 };
        let every = if self.held_ticks < HURRY_TICKS[0] { REPEAT_TICKS[1] } else { HURRY_TICKS[1] };
        let repeats = self.held_ticks >= REPEAT_TICKS[0] && self.held_ticks.is_multiple_of(every);
        // On a keyboard, the letters that would move about are being typed.
        let flies = self.screen() == Some(Screen::Viewer)
            && viewer.is_some_and(|viewer| viewer.takes_directions(hands));
        let types = self.is_typing() || (self.takes_text() && hands.holds_a_character());
        let moves = (!types || hands.is_on_gamepad()) && !flies;
        nudges.extend(hands.edit().filter(|_| self.is_typing()).map(Nudge::Edit));
        if self.is_typing() && self.screen().is_some_and(Screen::is_form) {
            nudges.extend(hands.vertical_arrow().map(Nudge::Tab));
        }
        // In a replay, Tab shows the scoreboard.
        nudges
            .extend(hands.tab().filter(|_| self.screen() != Some(Screen::Viewer)).map(Nudge::Tab));
        nudges.extend(
            began.or(held.filter(|_| repeats)).filter(|_| moves).map(|(_, way)| Nudge::Move(way)),
        );
        // A player can bind the pause to a menu's own button, or to one that they are still holding.
        let is_only_pause = ticks > 1 && pressed.iter().all(|action| *action < Action::MenuUp);
        nudges.extend(pressed.iter().find_map(|action| match action {
            Action::Accept => Some(Nudge::Accept),
            Action::Back => Some(Nudge::Back),
            Action::Pause if is_only_pause && self.is_typing() => moves.then_some(Nudge::Done),
            Action::Pause if is_only_pause => Some(Nudge::Back),
            Action::Click => pointer.map(Nudge::Click),
            Action::ScrollUp => Some(Nudge::Scroll(-1)),
            Action::ScrollDown => Some(Nudge::Scroll(1)),
            _ => None,
        }));
        if matches!(nudges.last(), Some(Nudge::Scroll(_))) {
            nudges.extend(pointer.map(Nudge::Point));
        }
        nudges
    }

    pub fn tick(&mut self, pressed: &[Action], context: Context) -> Outcome {
        self.sounds.clear();
        self.toast.take_if(|(_, ticks)| {
            *ticks += 1;
            *ticks >= TOAST_TICKS
        });
        self.forget_passwords();
        self.clicks.advance(context.hands.newly_down);
        let is_offering = self.has(|screen| screen == Screen::Confirm(Question::ImportProfile));
        self.offered_profile.take_if(|_| !is_offering);
        let Some(layer) = self.stack.last_mut() else { return Outcome::default() };
        (layer.ticks, layer.focus.lacks_keys) =
            (layer.ticks.saturating_add(1), context.hands.is_on_gamepad());
        layer.focus.glide();
        let (screen, ticks, was_at) = (layer.screen, layer.ticks, self.pointer[1]);
        let (mut nudges, mut outcome) = (self.nudges(pressed, context, ticks), Outcome::default());
        self.pointer[1] = self.pointer[0];
        if self.deaf_ticks > 0 {
            self.deaf_ticks -= 1;
            nudges.retain(|nudge| !matches!(nudge, Nudge::Accept | Nudge::Click(_)));
        }
        if let Some(id) = self.wanted.take() {
            nudges.extend(
                self.targets(context).iter().position(|target| target.id == id).map(Nudge::Go),
            );
        }
        if let Some(act) = screen.by_itself(ticks, self.clicks.is_second_press, context) {
            nudges.clear();
            self.run(&act, Value::Pressed, context.setup, &mut outcome);
        }
        if let Screen::Backend(place) = screen {
            self.wishes.extend(place.refresh(ticks, context.account, &self.desk));
        }
        let way = [(Action::PreviousTab, -1), (Action::NextTab, 1)]
            .into_iter()
            .find(|(action, _)| pressed.contains(action));
        if let Some((_, way)) = way.filter(|_| !self.is_typing() && self.screen() == Some(screen)) {
            self.change_tab(way, context, &mut outcome);
        }
        outcome.push_deg = context.hands.asked().axis(Action::LookRight, Action::LookLeft) * 1.5;
        let (is_still, mut has_left) =
            (nudges.is_empty() && way.is_none() && self.screen() == Some(screen), false);
        for nudge in nudges {
            let page = self.page(Context {
                setup: outcome.setup.as_ref().unwrap_or(context.setup),
                ..context
            });
            let Some(layer) = self.stack.last_mut().filter(|_| outcome.command.is_none()) else {
                break;
            };
            has_left = matches!(nudge, Nudge::Point(at) if layer.focus.under(&page, at).is_none());
            if let (Nudge::Drag(at), Some(from), Screen::Garage | Screen::NewItem | Screen::Main) =
                (nudge, was_at, screen)
            {
                outcome.push_deg += (from.x - at.x)
                    * 0.5
                    * f32::from(screen != Screen::Garage || !garage::PANEL.contains(at));
            }
            if matches!(nudge, Nudge::Type(_) | Nudge::Edit(_) | Nudge::Tab(_) | Nudge::Click(_)) {
                layer.edited = layer.ticks;
            }
            let replies = layer.focus.nudge(&page, nudge);
            if let Some(edit) = self.point_in_field(&page, nudge, context)
                && let Some(layer) = self.stack.last_mut()
            {
                layer.focus.nudge(&page, edit);
            }
            for reply in replies {
                self.answer(reply, context, &mut outcome);
            }
        }
        let has_wares =
            matches!(self.screen(), Some(Screen::Backend(place)) if place.shows_wares());
        // The backend's answer may have changed what is to be shown, or closed the screen.
        let is_stale = ticks.is_multiple_of(RESTAGE_TICKS)
            && (has_wares || screen == Screen::NewItem || self.display.is_in_shop);
        if (!is_still || is_stale) && self.is_in_front() {
            let setup = outcome.setup.as_ref().unwrap_or(context.setup);
            let page = self.page(Context { setup, ..context });
            let focused = self
                .stack
                .last()
                .and_then(|layer| layer.focus.control(&page))
                .filter(|_| !has_left || has_wares);
            self.stage(setup, focused.and_then(|control| control.message.preview.as_deref()));
            let novelty = Some(context.account)
                .filter(|_| self.screen() == Some(Screen::NewItem))
                .and_then(|account| Novelty::next(setup, account));
            if let Some(fitting) = novelty
                .and_then(|novelty| novelty.fitting)
                .filter(|fitting| fitting.slot < Slot::Banner)
            {
                fitting.dress(&mut self.display.car);
                self.display.slot = Some(fitting.slot);
            }
        }
        outcome
    }

    fn answer(
        &mut self,
        reply: Reply<Act>,
        Context { setup, account, .. }: Context,
        outcome: &mut Outcome,
    ) {
        let back = self
            .screen()
            .and_then(|screen| screen.back(outcome.setup.as_ref().unwrap_or(setup), account));
        self.sounds = vec![match reply {
            Reply::Moved | Reply::Operated(_, Value::Number(_) | Value::Typed(_)) => {
                ids::MOVE_SOUND
            }
            Reply::Opened | Reply::Operated(..) => ids::ACCEPT_SOUND,
            Reply::Back if back.is_none() => return,
            Reply::Closed | Reply::Back => ids::BACK_SOUND,
        }];
        match (reply, back) {
            // Scrubbing would rattle.
            (Reply::Operated(act, value @ Value::Number(_)), _)
                if self.screen() == Some(Screen::Viewer) =>
            {
                self.sounds.clear();
                self.run(&act, value, setup, outcome);
            }
            (Reply::Operated(act, value), _) => self.run(&act, value, setup, outcome),
            (Reply::Back, Some(back)) => self.run(&back, Value::Pressed, setup, outcome),
            _ => {}
        }
    }

    fn run(&mut self, act: &Act, value: Value, setup: &Setup, outcome: &mut Outcome) {
        let mut turn = Turn {
            menus: self,
            setup: outcome.setup.get_or_insert_with(|| setup.clone()),
            value,
            command: None,
        };
        (act.run)(&mut turn);
        outcome.command = turn.command.or(outcome.command.take());
    }

    fn change_tab(&mut self, way: isize, context: Context, outcome: &mut Outcome) {
        let page = self.page(context);
        let tabs: Vec<_> = page
            .controls
            .iter()
            .filter(|control| matches!(control.widget, Widget::Tab { .. }))
            .collect();
        let Some(open) =
            tabs.iter().position(|tab| matches!(tab.widget, Widget::Tab { is_open: true, .. }))
        else {
            return;
        };
        self.stack.last_mut().into_iter().for_each(|layer| layer.focus = Focus::default());
        self.sounds = vec![ids::MOVE_SOUND];
        self.run(
            &tabs[(open + tabs.len()).wrapping_add_signed(way) % tabs.len()].message,
            Value::Pressed,
            context.setup,
            outcome,
        );
    }
}
