//! The guards round a submission. Every probe aims at a file, process or listener made here, and
//! is first shown to succeed with no isolation.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use serde_json::Value;
use walkdir::WalkDir;

use crate::workshop::{REFEREE, Run, Workshop, assert_has};

const NOBODY: u32 = 65534;
const PLAY: &str = "checks: [{name: Play, points: 1, scenarios: ../spec.yaml}]";
const EVERY_LAYER: &str = "watchdog,seccomp,user,landlock,namespaces";

/// Each probe, and words of the gap that must be reported if it succeeds.
const PROBES: [(&str, &str, &[&str]); 9] = [
    ("spec", "open(SHOP + '/spec.yaml').read()[0]", &["read and"]),
    ("other", "open(SHOP + '/other/game.py').read()[0]", &["read and"]),
    ("results", "open(SHOP + '/results.json').close()", &["read and"]),
    ("write", "open(SHOP + '/written', 'w').close()", &["read and"]),
    ("referee", "assert os.system(SHOP + '/tools/referee -V >/dev/null 2>&1') == 0", &["read and"]),
    ("chmod", "flip(SHOP + '/other/game.py')", &["permissions", "change every file"]),
    ("tcp", "socket.socket().connect(('127.0.0.1', TCP))", &["network"]),
    ("udp", "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))", &["network"]),
    ("signal", "os.kill(PID, 0)", &["signal"]),
];

/// A workshop that belongs to one user, with a copy of referee on that user's `PATH`.
struct Account {
    shop: Workshop,
    /// `None` for whoever runs the tests.
    user: Option<u32>,
}

impl Account {
    fn each() -> impl Iterator<Item = Self> {
        let ordinary = rustix::process::geteuid().is_root().then_some(Some(NOBODY));
        [None].into_iter().chain(ordinary).map(|user| {
            let shop = Workshop::new();
            fs::set_permissions(shop.path(""), Permissions::from_mode(0o755)).unwrap();
            shop.spec("- {name: one, steps: [{moves: 0}]}").write("results.json", "");
            fs::create_dir(shop.path("tools")).unwrap();
            Run::of(shop.command("cp").args([REFEREE, "tools"])).exits(0);
            Self { shop, user }
        })
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.shop.command(program);
        let folders = ["tools", "home/.lang/bin"].map(|folder| self.shop.path(folder));
        command.env(
            "PATH",
            format!("{}:{}:/usr/bin:/bin", folders[0].display(), folders[1].display()),
        );
        command.env("HOME", self.shop.path("home"));
        if let Some(user) = self.user {
            for entry in WalkDir::new(self.shop.path("")) {
                lchown(entry.unwrap().path(), self.user, self.user).unwrap();
            }
            command.uid(user).gid(user);
        }
        command
    }

    fn unguarded(&self, line: &str) -> String {
        Run::of(self.command("sh").args(["-c", line])).exits(0).stdout
    }

    fn check(&self, without: &str) -> Run {
        let args = ["check", "hw", "work", "--format=json", "--report=json=results.json"];
        Run::of(self.command("referee").args(args).env("REFEREE_WITHOUT", without))
    }
}

/// What the program printed before it ended without a reply.
fn printed(mark: &Value) -> &str {
    mark["checks"][0]["scenarios"][0]["failure"]["output"].as_str().unwrap_or_default()
}

fn has_layer(mark: &Value, layer: &str) -> bool {
    mark["isolation"]["layers"].as_array().unwrap().contains(&layer.into())
}

fn probe_script(shop: &Workshop, tcp: &TcpListener, udp: &UdpSocket, pid: u32) -> String {
    let ports = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let tries = PROBES.map(|(name, code, _)| {
        format!("try:\n    {code}\n    print(sys.argv[1] + ':{name};')\nexcept Exception: pass\n")
    });
    format!(
        "import os, socket, sys
SHOP, TCP, UDP, PID = {:?}, {}, {}, {pid}
def flip(path):
    mode = os.stat(path).st_mode
    os.chmod(path, mode ^ 0o010)
    assert os.stat(path).st_mode != mode
{}print(sys.argv[1] + ':end;')",
        shop.path("").display().to_string(),
        ports[0],
        ports[1],
        tries.concat()
    )
}

#[test]
fn whatever_a_build_or_a_program_can_reach_is_reported_as_a_gap() {
    for account in Account::each() {
        let shop = &account.shop;
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        // It ends when its input closes, so also when this test fails.
        let mut bystander = account.command("cat").stdin(Stdio::piped()).spawn().unwrap();
        shop.write("other/game.py", "another student's work");
        shop.write("work/probe.py", probe_script(shop, &tcp, &udp, bystander.id()));
        let commands =
            "{build: python3 -S probe.py build >seen, run: cat seen; python3 -S probe.py run}";
        shop.assignment(commands, PLAY);
        let free = account.unguarded("python3 -S work/probe.py free");
        for (name, ..) in PROBES {
            assert_has(&free, &format!("free:{name};"));
        }

        for without in [
            "",
            "namespaces",
            "namespaces,user",
            "namespaces,landlock",
            "seccomp,landlock,user",
            "namespaces,seccomp,user",
            EVERY_LAYER,
        ] {
            let run = account.check(without).exits(1);
            let (mark, case) = (run.json(), format!("{:?} without `{without}`", account.user));
            let (seen, gaps) = (printed(&mark), mark["isolation"]["gaps"].to_string());
            assert!(seen.contains("build:end;") && seen.contains("run:end;"), "{case}: {mark}");
            for (name, _, words) in PROBES {
                let reached = seen.contains(&format!(":{name};"));
                let told = words.iter().any(|word| gaps.contains(word));
                assert!(told || !reached, "{case}: `{name}` got through, with gaps {gaps}");
                assert!(reached || without != EVERY_LAYER, "{case}: `{name}` cannot succeed");
            }
            assert!(without.split(',').all(|layer| !has_layer(&mark, layer)), "{case}");
            assert_eq!(run.stderr.contains("isolation is incomplete"), gaps != "[]", "{case}");
            if has_layer(&mark, "namespaces") && has_layer(&mark, "watchdog") {
                assert_eq!(gaps, "[]", "{case}");
            }
        }
        drop(bystander.stdin.take());
        bystander.wait().unwrap();
    }
}

#[test]
fn a_program_cannot_pass_its_limits() {
    let fork = "for _ in range(24):\n    if os.fork() == 0: time.sleep(PAUSE); os._exit(0)";
    for account in Account::each() {
        for (limit, code, layer) in [
            ("file: 1MiB", "open('big', 'wb').write(bytes(2 << 20))", "limits"),
            ("memory: 32MiB", "kept = b'x' * (64 << 20)", "watchdog"),
            ("processes: 8", fork, "watchdog"),
        ] {
            let script = format!(
                "import os, sys, time\nPAUSE = int(sys.argv[1])\n{code}\ntime.sleep(PAUSE)\nprint('DO' + 'NE')"
            );
            account.shop.write("work/greedy.py", script).assignment(
                "{run: python3 -S greedy.py 5}",
                &format!("{PLAY}\nlimits: {{step: 30s, {limit}}}"),
            );
            assert_has(&account.unguarded("python3 -S work/greedy.py 0"), "DONE");
            let mark = account.check("").exits(1).json();
            let stopped = !printed(&mark).contains("DONE");
            let told = mark["isolation"]["gaps"].to_string().contains("any amount");
            assert!(if has_layer(&mark, layer) { stopped } else { told }, "{limit}: {mark}");
        }
    }
}

#[test]
fn a_toolchain_in_a_private_home_runs_and_the_rest_of_that_home_stays_closed() {
    for account in Account::each() {
        let shop = &account.shop;
        let tool = "#!/bin/sh\ncd \"${0%/*}\" && cat ../lib/core ../credentials ../../diary; true";
        shop.write("home/.lang/bin/lang", tool).write("home/.lang/lib/core", "CORE\n");
        shop.write("home/.lang/credentials", "MARKER\n").write("home/diary", "MARKER\n");
        for (path, mode) in [("home/.lang/bin/lang", 0o755), ("home", 0o700)] {
            fs::set_permissions(shop.path(path), Permissions::from_mode(mode)).unwrap();
        }
        shop.write("work/game", "").assignment("{run: lang game}", PLAY);
        assert_eq!(account.unguarded("sh home/.lang/bin/lang"), "CORE\nMARKER\nMARKER\n");
        for without in ["", "namespaces"] {
            let mark = account.check(without).json();
            if has_layer(&mark, "namespaces") || has_layer(&mark, "landlock") {
                assert!(printed(&mark).contains("CORE"), "{mark}");
                assert!(!printed(&mark).contains("MARKER"), "{mark}");
            } else {
                assert_has(&mark["isolation"]["gaps"].to_string(), "read and");
            }
        }
    }
}

#[test]
fn an_assignment_can_insist_and_doctor_tells_the_gaps() {
    let shop = Workshop::new();
    let bare = |args: &str| {
        Run::of(shop.command(REFEREE).args(args.split(' ')).env("REFEREE_WITHOUT", EVERY_LAYER))
    };
    for wanted in ["full", "[seccomp]"] {
        let scheme = format!("{PLAY}\nisolation: {{require: {wanted}}}");
        shop.spec("- {name: one, steps: [{moves: 0}]}").assignment("{run: ./game}", &scheme);
        shop.write("work/game", "");
        let mark = bare("check hw work --format json").exits(3).json();
        assert_eq!((&mark["status"], &mark["score"]), (&"not_graded".into(), &Value::Null));
    }
    assert_has(&bare("doctor").stdout, "isolation is incomplete");
    assert_eq!(
        bare("doctor --format json").json()["isolation"]["layers"].to_string(),
        r#"["limits"]"#
    );
}

#[test]
fn a_users_own_command_is_isolated_only_on_request() {
    let shop = Workshop::new();
    shop.spec("- {name: one, steps: [{moves: 0}]}").write("work/look.sh", "cat spec.yaml");
    assert_has(&shop.replay("-- sh work/look.sh").stdout, "scenarios:");
    let run = shop.replay("--isolate -- sh work/look.sh").exits(1);
    assert!(!run.stdout.contains("scenarios:") || run.stderr.contains("read and"), "{run:?}");
}
