mod busy_match;
mod camera_solve;
mod frame_cost;
mod items;
mod matches;
mod outside_bots;
mod page;
mod parsers;
mod playing;
mod timeline;

use pitwall_harness::document::Document;

fn document(text: &str) -> Document {
    Document { path: "session.toml".into(), text: text.into() }
}
