//! The list of replays.

use soccar_setup::Viewing;
use soccar_ui::widgets::Viewport;
use soccar_ui::widgets::skin::{BRIGHT, flat};

use crate::command::HostRequest;
use crate::parts::replays::watches;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition::new("replays", page);

fn page(context: Context) -> Page {
    let mut page = sheet("REPLAYS");
    let names = context.assets.replay_names();
    let hint = "Or drop a .replay file here. It is read on this machine, and sent nowhere.";
    page.scenery.push(words(hint, 15.0, PALE, 620.0).moved(36.0, 518.0));
    page.viewport = Some(Viewport { rect: sheet_row(92.0, 410.0), pitch: 46.0 });
    let sample = ("A match between bots", "", watches(Viewing::default()));
    let files = names.map(|name| {
        let (folder, file) = name.rsplit_once(['/', '\\']).unwrap_or(("", name));
        let is_open = context.assets.has_replay(name);
        (
            file,
            folder,
            if is_open {
                watches(Viewing::of(name))
            } else {
                asks_host(HostRequest::OpenReplay(Some(name.into())))
            },
        )
    });
    let rows: Vec<_> = files.chain([sample]).collect();
    let list = sheet_rows(92.0, 42.0, 46.0);
    let whole = list.face();
    for (index, (file, folder, handler)) in rows.iter().cloned().enumerate() {
        let face = [
            flat(whole, 4.0, rgba(BRIGHT, 0.1)),
            words(file, 18.0, 0xffffff, 596.0)
                .moved(12.0, if folder.is_empty() { 21.0 } else { 14.0 }),
            words(folder, 12.0, PALE, 596.0).moved(12.0, 32.0),
        ];
        let tile = Widget::Tile { face: Node::group("", face), is_chosen: false };
        let id = if index + 1 == rows.len() {
            Viewing::SAMPLE.into()
        } else {
            format!("replay-{}", index + 1)
        };
        page.add(Control::new(file, list.cell(index), tile, handler).with_id(id).scrolling());
    }
    footer(&mut page, [button("OPEN A FILE", asks_host(HostRequest::OpenReplay(None)))]);
    page
}
