//! The `html` format, and the boards that it steps through.

use crate::browser::Browser;
use crate::workshop::{Workshop, assert_has};

const SHOWN: &str = ".stepper :checked + div table";

/// The bottom two rows of the board in sight.
fn bottom(browser: &mut Browser) -> String {
    let text = browser.text(SHOWN);
    text.split_at(text.rfind(" 4 ").unwrap()).1.replace(' ', "")
}

#[test]
fn a_browser_with_no_scripts_steps_through_a_failure_by_mouse_and_by_key() {
    let shop = Workshop::new();
    shop.spec("- {name: '<img src=x> row', steps: [{moves: 0 0 1 1 2 2 3, returns: false}]}");
    shop.write("spec.yaml", shop.read("spec.yaml").replace("returns: false", "returns: true"));
    let program = shop.on_request(
        "print('</pre><img src=x><script>document.write(1)</script>')\n\
         if op == 'is_last_drop_connect_four':\n    \
             print(json.dumps({'id': request['id'], 'ok': False}), flush=True)\n    \
             continue",
    );
    shop.referee(&format!("run spec.yaml --report html=page.html -- {program}")).exits(1);

    let mut browser = Browser::new();
    browser.open(&shop.path("page.html"));
    assert_eq!(bottom(&mut browser), "4BBB....5RRRR...");
    assert_eq!(browser.look(&format!("document.querySelectorAll('{SHOWN} mark').length")), 4);
    browser.click("label", "Back");
    assert_eq!(bottom(&mut browser), "4BBB....5RRR....");
    browser.click("label", "First");
    assert_eq!(bottom(&mut browser), "4.......5R......");
    browser.click("label", "Next");
    assert_eq!(bottom(&mut browser), "4B......5R......");
    browser.press_right_arrow();
    assert_eq!(bottom(&mut browser), "4B......5RR.....");
    assert_has(&browser.text(SHOWN), "drop_token 0 1");
    let in_sight = "[...document.querySelectorAll('.board')].filter(it => it.checkVisibility())";
    assert_eq!(browser.look(&format!("{in_sight}.length")), 1);

    let text = browser.text("main");
    assert_has(&text, "is_last_drop_connect_four: expected true, got false");
    assert_has(&text, "<img src=x> row");
    assert_has(&text, "</pre><img src=x><script>");
    assert_eq!(browser.look("document.querySelectorAll('script, link, [src]').length"), 0);
}

#[test]
fn a_crash_in_a_new_process_has_the_boards_that_led_to_it() {
    let shop = Workshop::new();
    shop.spec("- {name: crash, steps: [{moves: 0 1 5 2, returns: false}]}");
    let program = shop.on_request("if op == 'drop_token' and args[1] == 5: os._exit(1)");
    let scenario = shop.replay(&format!("-- {program}")).exits(1).scenarios().remove(0);
    let frames = scenario["failure"]["frames"].as_array().unwrap();
    let calls: Vec<_> = frames.iter().map(|frame| frame["call"].as_str().unwrap()).collect();
    assert_eq!(calls, ["drop_token 0 0", "drop_token 1 1"]);
}

/// Each game's own engine plays, and dies after eight requests.
#[test]
fn every_other_game_has_boards_to_step_through() {
    let games = [
        ("quarto", "quarto/extras.yaml"),
        ("connect4-classic", "connect4-classic/drops.yaml"),
        ("jackaroo", "jackaroo/milestone2/goes.yaml"),
        ("nimmt", "nimmt/rounds.yaml"),
    ];
    for (game, specs) in games {
        let shop = Workshop::new();
        shop.write("dies.sh", format!("sed -u 8q | referee serve {game}"));
        let specs =
            crate::workshop::quoted(&crate::workshop::repository(&format!("specs/{specs}")));
        let page =
            shop.referee(&format!("run {specs} --format html -- sh dies.sh")).exits(1).stdout;
        assert!(page.contains("class=\"stepper\""), "{game}");
    }
}
