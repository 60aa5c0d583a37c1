mod accidental_input;
mod arena_picture;
mod arenas;
mod busy_match;
mod cloud;
mod forms;
mod frame_cost;
mod items;
mod judging;
mod matches;
mod options;
mod outside_bots;
mod page;
mod page_arenas;
mod page_online;
mod page_profile;
mod page_replays;
mod parsers;
mod player;
mod playing;
mod profiles;
mod real_sounds;
mod reskinning;
mod timeline;
mod training;
mod watching;

use soccar_io::document::Document;

fn document(text: &str) -> Document {
    Document { path: "session.toml".into(), text: text.into() }
}
