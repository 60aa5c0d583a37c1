//! The Network view's list of the backend's calls and pushes near the cursor, under a strip that marks them all.

use std::sync::Arc;

use pitwall_session::network::Exchange;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use soccar_io::text;

/// More than any terminal has room for.
const LONGEST_BODY: usize = 4000;

fn mark(exchange: &Exchange) -> (&'static str, Color) {
    match (&exchange.request, &exchange.refusal) {
        (None, _) => ("←", Color::Magenta),
        (_, None) => ("→", Color::Green),
        _ => ("×", Color::Red),
    }
}

fn row(exchange: &Exchange, is_past: bool) -> Line<'static> {
    let (sign, colour) = mark(exchange);
    let who = exchange.client.map_or("host".into(), |client| client.to_string());
    let body = match &exchange.request {
        Some(request) => format!("{request}  {}", exchange.answer),
        None => exchange.answer.to_string(),
    };
    let line = Line::from(vec![
        format!("{:>6} {who:>4} ", exchange.tick).into(),
        format!("{sign} {} ", exchange.name).fg(colour),
        exchange
            .refusal
            .as_ref()
            .map_or(String::new(), |refusal| format!("{refusal} "))
            .red()
            .bold(),
        text::printable(&body.chars().take(LONGEST_BODY).collect::<String>()).dim(),
    ]);
    if is_past { line } else { line.dim() }
}

/// `lane` has the same columns as the plots.
pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    lane: Rect,
    exchanges: &[Arc<Exchange>],
    [tick, last_tick]: [u64; 2],
    is_whole: bool,
) {
    let exchanges: Vec<_> =
        exchanges.iter().filter(|exchange| is_whole || !exchange.is_routine()).collect();
    let [head, list] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let past = exchanges.partition_point(|exchange| exchange.tick <= tick);
    frame.render_widget(
        Line::from(vec!["backend    ".bold(), format!("{past} of {}", exchanges.len()).into()]),
        head,
    );
    let column = |tick: u64| (tick * u64::from(lane.width.max(1) - 1) / last_tick.max(1)) as usize;
    let mut cells = vec![Span::raw(" "); column(last_tick) + 1];
    // Where several share a column, a refusal shows over a call, and that over a push.
    for sign in ["←", "→", "×"] {
        for exchange in exchanges.iter().filter(|exchange| mark(exchange).0 == sign) {
            cells[column(exchange.tick.min(last_tick))] = sign.fg(mark(exchange).1);
        }
    }
    let cursor = &mut cells[column(tick.min(last_tick))];
    *cursor = cursor.clone().reversed();
    frame.render_widget(Line::from(cells), Rect { y: head.y, height: head.height, ..lane });
    let latest = exchanges[..past].last().map_or(0, |exchange| exchange.tick);
    let first = if is_whole {
        exchanges.partition_point(|exchange| exchange.tick < latest)
    } else {
        past.saturating_sub(usize::from(list.height - list.height / 4))
    };
    let rows = exchanges
        .iter()
        .enumerate()
        .skip(first)
        .take(list.height.into())
        .map(|(index, exchange)| row(exchange, index < past));
    let rows = Paragraph::new(rows.collect::<Vec<_>>());
    frame.render_widget(
        if is_whole { rows.wrap(ratatui::widgets::Wrap { trim: false }) } else { rows },
        list,
    );
}
