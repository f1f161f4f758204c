//! The student kit: the part of an assignment that students may run for themselves.

use std::path::{Path, PathBuf};

use super::copy::{Copier, place, real};
use super::{Package, Packed, jdk_for};
use crate::assignment::{CheckKind, Scheme, Worth};
use crate::model::{Points, Visibility};
use crate::spec::{Scenario, excerpt};
use crate::yaml::Problem;

/// A quiz holds its answers, and a person's mark would leave every result provisional.
const STAFF_KINDS: [&str; 2] = ["quiz", "manual"];

pub(crate) fn student_kit(scheme: &Scheme) -> Result<Package, Problem> {
    let assignment = &*scheme.assignment;
    let checks = public_checks(scheme);
    if !checks.contains(&true) {
        return Err(Problem::error("no check of this assignment is for students to see")
            .help("give it a visible check with a visible scenario"));
    }
    let mut game = None;
    assignment.excerpt(&|_| true, &mut |key, path| {
        game = game.take().or((key == "game").then(|| place(assignment, path)));
        None
    });
    let mut package = scenario_files(scheme, &public_scenarios(scheme, &checks), game.as_deref())?;

    let stays = |name: &str| {
        assignment.checks.iter().zip(&checks).any(|(check, stays)| *stays && check.name == name)
    };
    let mut named: Vec<(String, PathBuf)> = Vec::new();
    let text = assignment.excerpt(&stays, &mut |key, path| {
        let place = place(assignment, path);
        if key != "scenarios" {
            named.push((key.into(), path.into()));
        } else if !package.keys().any(|file| file.starts_with(&place)) {
            return None;
        }
        Some(place.to_str().filter(|place| !place.is_empty()).unwrap_or(".").into())
    });
    let text = text.ok_or_else(|| changed(&assignment.source.name))?;

    let mut withheld: Vec<PathBuf> =
        scheme.suite.files().chain([&*assignment.source.name]).map(real).collect();
    assignment.excerpt(&|_| true, &mut |_, path| {
        let is_public = named.iter().any(|(_, public)| real(public) == real(path));
        withheld.extend((!is_public).then(|| real(path)));
        None
    });
    if let Some((file, place)) = assignment.game_file.as_deref().zip(game) {
        let text = file.without_reference().ok_or_else(|| changed(&file.source.name))?;
        package.insert(place, Packed::Text(text));
        let solution = file.reference.as_ref().map(|reference| real(&reference.dir));
        if let Some((key, _)) = named.iter().find(|(_, path)| Some(real(path)) == solution) {
            return Err(Problem::error(format!("`{key}` names the folder of the reference"))
                .help("name only the files that students may have"));
        }
        withheld.extend(solution.into_iter().chain([file.path.clone()]));
    }
    let mut copier = Copier { assignment, withheld, package: Package::new() };
    named.iter().try_for_each(|(key, path)| copier.add(key, path))?;

    copier.package.append(&mut package);
    let mut package = copier.package;
    package.insert("assignment.yaml".into(), Packed::Text(text));
    let readme = include_str!("student/README.md").replace("{name}", &assignment.name);
    package.entry("README.md".into()).or_insert(Packed::Text(readme));
    package.insert(".github/workflows/referee.yml".into(), Packed::Text(workflow(scheme, &checks)));
    Ok(package)
}

fn changed(file: &str) -> Problem {
    Problem::error(format!("{file} changed while it was being packed")).help("pack it again")
}

/// A kit has no reference of a game file's, so nothing there could judge a scenario.
fn is_for_students(scenario: &Scenario) -> bool {
    scenario.visibility == Visibility::Visible
        && !(scenario.judged && scenario.game.origin.is_some())
}

/// For each check, whether it stays. Its points must still have a scenario to be earned by.
fn public_checks(scheme: &Scheme) -> Vec<bool> {
    let for_staff = STAFF_KINDS.map(|kind| scheme.assignment.checks_of_kind(kind)).concat();
    let checks = scheme.assignment.checks.iter().enumerate();
    let stays = checks.map(|(at, check)| {
        let is_public = |scenario: &Scenario| {
            is_for_students(scenario)
                && (scenario.points > Points::ZERO || check.max() == Points::ZERO)
                && scheme.checks_for(scenario).contains(&at)
        };
        let needs_the_reference =
            matches!(check.kind, CheckKind::Fuzz(_)) && scheme.assignment.game.origin.is_some();
        check.visibility == Visibility::Visible
            && !matches!(check.worth, Worth::Note)
            && !needs_the_reference
            && !for_staff.contains(&check.name)
            // What tests are compiled against may be the solution.
            && !matches!(&check.kind, CheckKind::Junit(junit) if !junit.against.is_empty())
            && (!matches!(check.kind, CheckKind::Scenarios(_))
                || scheme.suite.scenarios.iter().any(is_public))
    });
    stays.collect()
}

/// For each scenario, whether it stays. One that is in no check stays while another needs it.
fn public_scenarios(scheme: &Scheme, checks: &[bool]) -> Vec<bool> {
    let all = &scheme.suite.scenarios;
    let counts = |&at: &usize| scheme.checks_for(&all[at]).iter().any(|&check| checks[check]);
    let mut pending: Vec<usize> = (0..all.len()).filter(counts).collect();
    let mut stays = vec![false; all.len()];
    while let Some(at) = pending.pop() {
        if is_for_students(&all[at]) && !std::mem::replace(&mut stays[at], true) {
            let needs = all[at].needs.iter().copied();
            pending.extend(needs.filter(|&need| scheme.checks_for(&all[need]).is_empty()));
        }
    }
    stays
}

fn scenario_files(
    scheme: &Scheme,
    stays: &[bool],
    game: Option<&Path>,
) -> Result<Package, Problem> {
    let all = &scheme.suite.scenarios;
    let mut package = Package::new();
    for file in scheme.suite.files() {
        let own = all.iter().zip(stays).filter(|(one, stays)| **stays && one.source.name == file);
        let own: Vec<&Scenario> = own.map(|(scenario, _)| scenario).collect();
        if own.is_empty() {
            continue;
        }
        let need_stays = |name: &str| {
            let mut needs = own.iter().flat_map(|scenario| &scenario.needs);
            needs.any(|&need| stays[need] && all[need].name == name)
        };
        let place = place(&scheme.assignment, Path::new(file));
        let up = "../".repeat(place.components().count().saturating_sub(1));
        let game = game.map(|game| format!("./{up}{}", game.display()));
        let text = excerpt::scenario_file(&own, game.as_deref(), need_stays);
        package.insert(place, Packed::Text(text.ok_or_else(|| changed(file))?));
    }
    Ok(package)
}

fn workflow(scheme: &Scheme, checks: &[bool]) -> String {
    let mut kept = scheme.assignment.checks.iter().zip(checks).filter(|(_, stays)| **stays);
    let mut tools = String::new();
    if let Some(version) = jdk_for(&scheme.assignment) {
        tools += &format!(
            "      - uses: actions/setup-java@v5\n        with: {{distribution: temurin, java-version: \"{version}\"}}\n"
        );
    }
    if kept.clone().any(|(check, _)| matches!(check.kind, CheckKind::Junit(_))) {
        tools += "      - run: sudo apt-get update && sudo apt-get install -y junit4 junit5\n";
    }
    if kept.any(|(check, _)| matches!(check.kind, CheckKind::Checkstyle(_))) {
        tools += "      - run: sudo apt-get update && sudo apt-get install -y checkstyle\n";
    }
    include_str!("student/referee.yml").replace("      # tools\n", &tools)
}
