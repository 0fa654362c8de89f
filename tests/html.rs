//! The pages of `check --html`, `replay --html` and `show --html`.

#[path = "html/browser.rs"]
mod browser;
mod common;

use browser::{Browser, END, HOME, LEFT, RIGHT};
use common::{Folder, case_file, quote};
use serde_json::json;

const HOSTILE_NAME: &str = "<img src=x onerror=\"window.ran=1\">{{ 6*7 }}&amp;.sh";
const HOSTILE_TEXT: &str = "</pre></script><script>window.ran=1</script><!--{% x %}";

/// Writes `page.html` for a solution whose name, output and errors are all markup.
fn hostile_page() -> Folder {
    let folder = Folder::new();
    folder.write(
        HOSTILE_NAME,
        format!("#!/bin/sh\necho '{HOSTILE_TEXT}'\necho '{HOSTILE_TEXT}' >&2\n"),
    );
    let solution = quote(HOSTILE_NAME);
    folder.run(&format!("check snake {solution} --seed 1 --no-shrink --html page.html")).exits(1);
    folder
}

#[test]
fn a_page_holds_the_summary_and_each_failure() {
    let folder = Folder::with(&[("broken.cpp", "int main() { return nothing; }\n")]);
    let (right, wrong) = (case_file("cube/accepted.cpp"), case_file("cube/wrong.cpp"));
    let options = "--seed 1 --cases 20 --keep-going --html page.html --json -";
    let ran = folder.run(&format!("check cube {right} {wrong} broken.cpp {options}")).exits(1);
    let page = folder.read("page.html");
    assert_eq!(page.matches("<article").count(), 2);
    assert_eq!(page.matches("class=\"player\"").count(), 1);
    for words in [">AC<", ">WA<", ">CE<", "Seed 1,", "nothing", "The counts part at step 1"] {
        assert!(page.contains(words), "{words}");
    }
    let caption =
        "crosses from face 2, bottom, to face 5, left, and enters face 5, row 2, column 1.";
    assert!(page.contains(&format!("Goes ahead, {caption}")));
    let solutions = ran.solutions();
    let failures = solutions[1]["failures"].as_array().unwrap();
    assert!(failures.len() > 1);
    assert!(failures.iter().all(|failure| page.contains(failure["case"].as_str().unwrap())));
    assert!(!page.contains("src=") && !page.contains("href=") && !page.contains("url("));

    let case = failures[0]["case"].as_str().unwrap();
    folder.run(&format!("replay cube {case} {wrong} --html page.html")).exits(1);
    assert_eq!(folder.read("page.html").matches("<article").count(), 1);
}

#[test]
fn markup_from_a_solution_is_escaped() {
    let page = hostile_page().read("page.html");
    assert!(page.contains("&lt;img") && page.contains("&lt;script&gt;window.ran"));
    assert!(!page.contains("<img") && !page.contains("<script>window.ran"));
}

#[test]
fn a_page_stays_small_however_much_is_printed() {
    let folder = Folder::with(&[
        ("lines.sh", "#!/bin/sh\nyes '<<<<<<<<<<' | head -c 20000000\n"),
        ("line.sh", "#!/bin/sh\nhead -c 20000000 /dev/zero\n"),
    ]);
    let input = case_file("snake/samples/statement-1.in");
    folder.run(&format!("replay snake {input} lines.sh line.sh --html page.html")).exits(1);
    let page = folder.read("page.html");
    assert!(page.len() < 150_000 && page.contains("lines left out"), "{}", page.len());
}

#[test]
fn a_page_has_room_for_only_one_of_the_longest_walks() {
    let folder = Folder::with(&[("a.sh", "#!/bin/sh\n"), ("b.sh", "#!/bin/sh\n")]);
    let options = "--profile long-walk --size 100 --seed 1 --no-shrink --html page.html";
    folder.run(&format!("check cube a.sh b.sh {options}")).exits(1);
    let page = folder.read("page.html");
    assert!(page.len() < 10_000_000 && page.contains("too large for another player"));
}

#[test]
fn a_problem_without_rules_gets_a_page_without_a_player() {
    let folder =
        Folder::with(&[("t/1.in", "2 3\n"), ("t/1.ans", "5\n"), ("sum.sh", "#!/bin/sh\necho 6\n")]);
    folder.run("check . sum.sh --tests t --html page.html").exits(1);
    let page = folder.read("page.html");
    assert!(page.contains("expected `5`, found `6`") && !page.contains("class=\"player\""));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn buttons_slider_and_keys_move_the_player() {
    let folder = Folder::new();
    let wrong = case_file("snake/wrong.cpp");
    folder.run(&format!("check snake {wrong} --seed 1 --html snake.html")).exits(1);
    let browser = Browser::start();
    let step = || browser.read(".player", "dataset.step").parse::<usize>().unwrap();
    let picture = || browser.read(".overview", "toDataURL()");
    let caption = || browser.read(".caption", "textContent");

    browser.open(&folder.path("snake.html"));
    assert!(caption().contains("enters the cell that the tail just left"), "{}", caption());
    let (opening, opening_picture) = (step(), picture());
    browser.press(LEFT);
    assert!(step() == opening - 1 && picture() != opening_picture);
    browser.press(RIGHT);
    assert!(step() == opening && picture() == opening_picture);

    let input = case_file("cube/samples/all-edges-left.in");
    folder.run(&format!("show cube {input} --html cube.html")).exits(0);
    let answer = folder.run(&format!("solve cube {input}")).exits(0).out;
    let last = answer.chars().filter_map(|count| count.to_digit(10)).sum::<u32>() as usize;
    browser.open(&folder.path("cube.html"));
    for (action, reached) in [
        ("first", 0),
        ("back", 0),
        ("forward", 1),
        ("forward", 2),
        ("last", last),
        ("back", last - 1),
    ] {
        browser.click(&format!("[data-action={action}]"));
        assert_eq!(step(), reached, "{action}");
        assert_eq!(browser.read(".counter", "textContent"), format!("Step {reached} of {last}"));
    }
    browser.click("input[type=range]");
    let middle = step();
    assert!(middle.abs_diff(last / 2) <= 2, "{middle} of {last}");
    for (key, reached) in
        [(RIGHT, middle + 1), (LEFT, middle), (HOME, 0), (END, last), (RIGHT, last)]
    {
        browser.press(key);
        assert_eq!(step(), reached);
        assert_eq!(browser.read("input", "value"), reached.to_string());
    }

    browser.click("[data-action=first]");
    browser.click("[data-action=play]");
    browser.evaluate("new Promise(go => setInterval(() => document.querySelector('input').value > 1 && go(), 20))");
    browser.click("[data-action=play]");
    assert!(step() > 1 && browser.read(".player", "dataset.playing") == "false");
    assert_eq!(browser.errors(), json!([]));
}

#[test]
#[ignore = "needs Chromium; .ci/run runs it"]
fn a_solutions_name_and_output_stay_text_in_a_browser() {
    let (folder, browser) = (hostile_page(), Browser::start());
    browser.open(&folder.path("page.html"));
    assert_eq!(browser.read("tbody td", "textContent"), HOSTILE_NAME);
    assert_eq!(browser.read(".actual pre", "textContent"), HOSTILE_TEXT);
    assert_eq!(browser.read(".stderr pre", "textContent"), HOSTILE_TEXT);
    let state = browser.evaluate("[window.ran, document.images.length, document.scripts.length]");
    assert_eq!(state, json!([null, 0, 2]));
    assert_eq!(browser.read(".player", "dataset.scene"), "0");
    assert_eq!(browser.errors(), json!([]));
}
