//! Headless Chromium, driven through chromedriver's WebDriver protocol.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// WebDriver's codes for keys.
pub const END: &str = "\u{e010}";
pub const HOME: &str = "\u{e011}";
pub const LEFT: &str = "\u{e012}";
pub const RIGHT: &str = "\u{e014}";

pub struct Browser {
    driver: Child,
    agent: ureq::Agent,
    session: String,
    profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let binary = ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find_map(|name| which::which(name).ok())
            .expect("Chromium is on PATH");
        let mut driver = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver is on PATH");
        let port = BufReader::new(driver.stdout.as_mut().unwrap()).lines().find_map(|line| {
            line.ok()?
                .split_once("successfully on port ")?
                .1
                .trim_end_matches('.')
                .parse::<u16>()
                .ok()
        });
        let settings = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let mut browser = Self {
            driver,
            agent: settings.build().into(),
            session: format!(
                "http://127.0.0.1:{}/session",
                port.expect("chromedriver names its port")
            ),
            profile: TempDir::new().unwrap(),
        };
        let profile = format!("--user-data-dir={}", browser.profile.path().display());
        let mut arguments = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--window-size=1100,1200",
            &profile,
        ];
        // Chromium refuses to start as root with its sandbox on.
        arguments.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let wanted = json!({
            "goog:chromeOptions": { "binary": binary, "args": arguments },
            "goog:loggingPrefs": { "browser": "SEVERE" },
        });
        let opened = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let mut response =
            self.agent.post(format!("{}{path}", self.session)).send_json(body).unwrap();
        let mut reply: Value = response.body_mut().read_json().unwrap();
        assert!(response.status().is_success(), "{path}: {reply}");
        reply["value"].take()
    }

    pub fn open(&self, page: &Path) {
        self.post("/url", json!({ "url": format!("file://{}", page.display()) }));
    }

    /// The value of a JavaScript expression, or of the promise that it gives.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// A property, such as `dataset.step`, of the first element that matches.
    #[track_caller]
    pub fn read(&self, selector: &str, property: &str) -> String {
        let value =
            self.evaluate(&format!("String(document.querySelector({selector:?}).{property})"));
        value.as_str().unwrap().into()
    }

    /// With the mouse, in the middle of the element.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        let pointer = json!([
            { "type": "pointerMove", "origin": found, "x": 0, "y": 0 },
            { "type": "pointerDown", "button": 0 },
            { "type": "pointerUp", "button": 0 },
        ]);
        self.act("pointer", pointer);
    }

    pub fn press(&self, key: &str) {
        self.act(
            "key",
            json!([{ "type": "keyDown", "value": key }, { "type": "keyUp", "value": key }]),
        );
    }

    fn act(&self, device: &str, actions: Value) {
        self.post(
            "/actions",
            json!({ "actions": [{ "type": device, "id": device, "actions": actions }] }),
        );
    }

    /// What the console has reported since the last call.
    pub fn errors(&self) -> Value {
        self.post("/se/log", json!({ "type": "browser" }))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
