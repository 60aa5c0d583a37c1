//! The name, password and host of a private match.

use soccar_setup::{Joining, LONGEST_NAME};
use soccar_ui::widgets::Value;

use crate::parts::matches::draft_form;
use crate::parts::private_match::connects;
use crate::prelude::*;
use crate::state::draft::Draft;

pub const DEFINITION: Definition =
    Definition { is_form: true, ..Definition::new("private-match", page) };
const LONGEST_HOST: usize = 100;

fn page(context: Context) -> Page {
    let mut form = draft_form("PRIVATE MATCH", 3, context);
    joining_field(
        &mut form,
        ["NAME", "What the match is called", &Joining::default().name],
        LONGEST_NAME,
        |joining| &mut joining.name,
    );
    joining_field(
        &mut form,
        ["PASSWORD", "Only those who know it can join", "None"],
        LONGEST_NAME,
        |joining| &mut joining.password,
    );
    form.mask();
    joining_field(
        &mut form,
        ["HOST", "The machine that runs pitwall host, as NAME or NAME:PORT", "The usual one"],
        LONGEST_HOST,
        |joining| &mut joining.host,
    );
    let mut page = form.page;
    let buttons = [
        button("JOIN MATCH", connects(false, context)),
        button("CREATE MATCH", opens(Screen::CreateMatch)),
    ];
    sheet_buttons(&mut page, 230.0, buttons);
    let help = "Whoever creates a match is its admin. It starts once a friend has joined with the same name and password, \
                or from MATCH ADMIN. Others can come at any time.";
    page.scenery.push(paragraph(help, 17.0, 610.0, context).moved(38.0, 366.0));
    footer(&mut page, []);
    page
}

fn joining_field(
    form: &mut Form<Draft>,
    [label, about, placeholder]: [&str; 3],
    longest: usize,
    part: fn(&mut Joining) -> &mut String,
) {
    let widget = Widget::Field {
        text: part(&mut form.subject.joining).clone(),
        placeholder: placeholder.into(),
        longest,
    };
    let typed = handler(move |cx| {
        if let Value::Typed(text) = &cx.value {
            part(&mut cx.menus.draft.joining).clone_from(text);
        }
    });
    form.row(label, about, widget, typed);
}
