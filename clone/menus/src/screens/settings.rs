//! The nine tabs of settings. Each setting takes effect as it is changed.

use soccar_ui::widgets::slug;

use crate::parts::settings::{TABS, blank_form, settings_window};
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    backdrop: Backdrop::Light,
    card: Card::Never,
    tab_names: || TABS.map(|(name, _)| name).into(),
    ..Definition::new("settings", page)
};

fn page(context: Context) -> Page {
    let Some(Screen::Settings(open)) = context.menus.screen() else { return Page::default() };
    let mut form = blank_form(context.player.settings.clone());
    for (index, (name, _)) in TABS.into_iter().enumerate() {
        let choose = handler(move |cx| {
            cx.menus.switch_tab(Screen::Settings(index));
            cx.menus.rewind();
        });
        let rect = Grid::row([226.0, 152.0, 88.0, 28.0], 92.5).cell(index);
        let tab = Widget::Tab { is_open: index == open, icon: None };
        form.page.add(Control::new(name, rect, tab, choose).with_id(format!("tab-{}", slug(name))));
    }
    TABS[open].1(&mut form);
    settings_window(&mut form.page, "SETTINGS", confirms(Question::ResetSettings(open)));
    if TABS[open].0 == "CAMERA" && !context.activity.is_front() {
        // So that the view shows through as it changes.
        form.page.scenery[0].colour.multiply.w = 0.55;
    }
    form.page
}
