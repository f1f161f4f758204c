//! Headless Chromium, driven over its debugging pipe, so that no port is opened.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe";

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    _profile: TempDir,
}

impl Browser {
    /// Starts `chromium`, or the program that `CHROMIUM` names, with scripts in pages turned off.
    pub fn new() -> Self {
        let profile = TempDir::new().unwrap();
        let mut process = Command::new("sh")
            .args([
                "-c",
                r#"exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 <&- >/dev/null 2>&1"#,
                "sh",
            ])
            .args(FLAGS.split_whitespace())
            .args(rustix::process::geteuid().is_root().then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: None, _profile: profile };
        let tab = browser.ask("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.ask("Target.attachToTarget", tab)["sessionId"].take());
        browser.ask("Page.enable", json!({}));
        browser.ask("Emulation.setScriptExecutionDisabled", json!({"value": true}));
        browser
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        let mut request = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes())
    }

    fn wait_for(&mut self, key: &str, value: Value) -> Value {
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "chromium is missing, or has ended");
            let message: Value = serde_json::from_slice(&bytes).unwrap();
            assert!(message.get("error").is_none(), "{message}");
            if message[key] == value {
                return message;
            }
        }
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).expect("chromium is missing, or has ended");
        self.wait_for("id", json!(1))["result"].take()
    }

    pub fn allow_scripts(&mut self) {
        self.ask("Emulation.setScriptExecutionDisabled", json!({"value": false}));
    }

    /// Gives the pages a window of this many pixels across.
    pub fn set_width(&mut self, width: u32) {
        let size = json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        self.ask("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn open(&mut self, file: &Path) {
        self.ask("Page.navigate", json!({"url": format!("file://{}", file.display())}));
        self.wait_for("method", json!("Page.loadEventFired"));
    }

    /// The value of an expression. It only looks: every change comes from a click or a key.
    pub fn look(&mut self, expression: &str) -> Value {
        let request = json!({"expression": expression, "returnByValue": true});
        let mut reply = self.ask("Runtime.evaluate", request);
        assert!(reply.get("exceptionDetails").is_none(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    /// What can be seen of the first element that matches, with single spaces between the words.
    pub fn text(&mut self, selector: &str) -> String {
        let text = self.look(&format!("document.querySelector({selector:?}).innerText"));
        text.as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Clicks the first element in sight that matches and holds this text.
    pub fn click(&mut self, selector: &str, text: &str) {
        self.press(selector, text, Self::ask);
    }

    /// Clicks a link to another page, and waits for that.
    pub fn follow(&mut self, selector: &str, text: &str) {
        self.press(selector, text, |browser, method, event| {
            browser.send(method, event).unwrap();
            browser.wait_for("method", json!("Page.loadEventFired"))
        });
    }

    fn press(&mut self, selector: &str, text: &str, release: fn(&mut Self, &str, Value) -> Value) {
        let place = self.look(&format!(
            "{{ const it = [...document.querySelectorAll({selector:?})]
                   .find(it => it.checkVisibility() && it.innerText.includes({text:?}));
               it.scrollIntoView({{block: 'center'}});
               const box = it.getClientRects()[0];
               [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        let event = |kind| json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1});
        self.ask("Input.dispatchMouseEvent", event("mousePressed"));
        release(self, "Input.dispatchMouseEvent", event("mouseReleased"));
    }

    pub fn type_text(&mut self, text: &str) {
        self.ask("Input.insertText", json!({"text": text}));
    }

    pub fn press_right_arrow(&mut self) {
        for kind in ["rawKeyDown", "keyUp"] {
            let event = json!({"type": kind, "key": "ArrowRight", "windowsVirtualKeyCode": 39});
            self.ask("Input.dispatchKeyEvent", event);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = None;
        if self.send("Browser.close", json!({})).is_err() {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}
