//! A quick look at the window by hand:
//!
//! ```text
//! cargo test --test window -- --look [NAME=VALUE]... [ARGUMENT]... -- [STEP]...
//! cargo test --test window -- --look GTK_THEME=Adwaita:dark mines -- 'click Row 5, column 5: *' 'key h' tree 'shot /tmp/a.png'
//! ```
//!
//! Steps: `click NAME`, `right NAME`, `find NAME`, `menu TITLE>ITEM`, `key KEYS`, `type TEXT`,
//! `size WxH`, `sleep MILLISECONDS`, `advance SECONDS`, `date 2030-05-17 23:58`, `tree`, `heard`,
//! `shot FILE` (the windows), `screen FILE`, `hold NAME` (the left button stays down), and `orca`,
//! which starts Orca and from then on prints what it says.

use std::time::Duration;

use crate::harness::{App, Button, Desktop, Orca};

pub fn run(words: &[&str]) {
    let mut parts = words.splitn(2, |word| *word == "--");
    let command = parts.next().unwrap_or(&[]);
    let steps = parts.next().unwrap_or(&[]);
    let variables: Vec<_> = command.iter().map_while(|w| w.split_once('=')).collect();
    let desktop = Desktop::with_screen(1960, 1160);
    for (name, value) in &variables {
        desktop.set_variable(name, value);
    }
    let app = desktop.launch(&command[variables.len()..]);
    let mut orca = None;
    for &step in steps {
        if step == "orca" {
            orca = Some(Orca::start(&desktop));
        } else {
            take(&app, step);
        }
        if let Some(orca) = &orca {
            println!("{step}");
            let listen = || {
                app.let_pass(Duration::from_millis(1500));
                Some(orca.take_unread()).filter(|said| !said.is_empty())
            };
            for words in std::iter::from_fn(listen).flatten() {
                println!("    {words}");
            }
        }
    }
    print!("{}", app.stderr());
}

fn take(app: &App, step: &str) {
    let (verb, object) = step.split_once(' ').unwrap_or((step, ""));
    let number = |text: &str| text.parse::<u16>().expect("a number");
    match verb {
        "click" => app.click(object),
        "right" => app.click_with(Button::Right, object),
        "hold" => {
            app.point_at(app.locate(object).centre());
            app.press(Button::Left);
        }
        "find" => println!("{} {:?}", app.find(object).name, app.locate(object)),
        "menu" => app.menu(&object.split('>').collect::<Vec<_>>()),
        "key" => app.key(object),
        "type" => app.type_text(object),
        "size" => {
            let (width, height) = object.split_once('x').expect("a size such as 800x600");
            app.resize(number(width).into(), number(height).into());
        }
        "sleep" => app.let_pass(Duration::from_millis(number(object).into())),
        "advance" => app.advance(Duration::from_secs(number(object).into())),
        "date" => app.desktop.clock.set_date(object),
        "tree" => print!("{}", app.describe()),
        "heard" => println!("{:#?}", app.heard()),
        "shot" => app.screenshot().save(object),
        "screen" => app.desktop.display.capture_all().save(object),
        _ => panic!("unknown step: {step}"),
    }
}
