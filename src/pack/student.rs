//! The student kit: the part of an assignment that students may run for themselves.

use std::path::{Path, PathBuf};

use super::Supply;
use super::copy::{Copier, Package, Packed, place};
use crate::assignment::{Scheme, Worth};
use crate::build::Needs;
use crate::languages;
use crate::model::{Points, Visibility};
use crate::spec::{Scenario, excerpt};
use crate::submission::KIT_LIST;
use crate::yaml::excerpt::uncommented;
use crate::yaml::{NamedFile, Problem, Role, real};

/// The kit. `folder` is the name that it will have, which its README uses.
pub(crate) fn student_kit(
    scheme: &Scheme,
    supply: &Supply,
    folder: &str,
) -> Result<Package, Problem> {
    let assignment = &scheme.assignment;
    let checks = public_checks(scheme);
    if !checks.contains(&true) {
        return Err(Problem::error("no check of this assignment is for students to see")
            .help("give it a visible check with a visible scenario"));
    }
    let game = assignment.files.iter().find(|file| file.role == Role::Game);
    let game = game.map(|file| place(assignment, &file.path));
    let mut package = scenario_files(scheme, &public_scenarios(scheme, &checks), game.as_deref())?;

    let kept =
        assignment.checks.iter().zip(&checks).filter(|(_, stays)| **stays).map(|(check, _)| check);
    let stays = |name: &str| kept.clone().any(|check| check.name == name);
    let mut named: Vec<NamedFile> = Vec::new();
    let text = assignment.excerpt(&stays, &mut |file| {
        let place = place(assignment, &file.path);
        if file.role != Role::Scenarios {
            named.push(file.clone());
        } else if !package.keys().any(|file| file.starts_with(&place)) {
            return None;
        }
        Some(place.to_str().filter(|place| !place.is_empty()).unwrap_or(".").into())
    });
    let text = text.ok_or_else(|| changed(&assignment.source.name))?;

    let mut withheld: Vec<PathBuf> =
        scheme.suite.files().chain([&*assignment.source.name]).map(real).collect();
    let own = assignment.files.iter().filter(|file| file.role != Role::Machine);
    let is_public = |path: &PathBuf| named.iter().any(|public| real(&public.path) == *path);
    withheld.extend(own.map(|file| real(&file.path)).filter(|path| !is_public(path)));
    let mut shared = Vec::new();
    let game_file = assignment.game_file.as_deref().zip(game);
    if let Some((file, place)) = game_file.clone().filter(|_| assignment.is_console()) {
        if !file.shares_reference {
            let title = "a console game cannot be read without the reference of its game file";
            return Err(Problem::error(title)
                .help("to give it to students, add `share_reference: true` to its `console`"));
        }
        let (named, origin) = (Path::new(&file.source.name), file.engine.origin.iter());
        let text = uncommented(named).ok_or_else(|| changed(&file.source.name))?;
        package.insert(place, Packed::Text(text));
        // The reference's files are known by their real paths, and are placed as they are named.
        let (folder, real_folder) = (named.with_file_name(""), real(named).with_file_name(""));
        let as_named = |path: &PathBuf| {
            path.strip_prefix(&real_folder).map_or(path.clone(), |it| folder.join(it))
        };
        shared.extend(origin.flat_map(|origin| &origin.reference_files).map(as_named));
    } else if let Some((file, place)) = game_file {
        let text = file.without_reference().ok_or_else(|| changed(&file.source.name))?;
        package.insert(place, Packed::Text(text));
        let solution = file.reference.as_ref().map(|reference| real(&reference.dir));
        if let Some(file) = named.iter().find(|it| Some(real(&it.path)) == solution) {
            let title = format!("`{}` names the folder of the reference", file.key);
            return Err(Problem::error(title).help("name only the files that students may have"));
        }
        withheld.extend(solution.into_iter().chain([real(&file.source.name)]));
    }
    let mut copier = Copier { assignment, withheld, package: Package::new() };
    for file in &named {
        copier.add(&file.key, &file.path)?;
        if file.role == Role::Spec
            && let Some(text) = uncommented(&file.path)
        {
            copier.package.insert(place(assignment, &file.path), Packed::Text(text));
        }
    }
    shared.iter().try_for_each(|path| copier.add("reference", path))?;
    let needs = assignment.needs(kept);
    copier.add_companions(&needs.companions)?;

    copier.package.append(&mut package);
    let mut package = copier.package;
    package.insert("assignment.yaml".into(), Packed::Text(text));
    let readme = supply.add_to(&mut package, &assignment.name, folder);
    package.entry("README.md".into()).or_insert(Packed::Text(readme));
    package.insert(".github/workflows/referee.yml".into(), Packed::Text(workflow(&needs)));
    let list = package.keys().map(|path| format!("{}\n", path.display())).collect();
    package.insert(KIT_LIST.into(), Packed::Text(list));
    Ok(package)
}

fn changed(file: &str) -> Problem {
    Problem::error(format!("{file} changed while it was being packed")).help("pack it again")
}

/// Whether a scenario may go into a kit. A kit has no reference of a game file's, so nothing there
/// could judge a scenario.
fn is_for_students(scenario: &Scenario) -> bool {
    scenario.visibility == Visibility::Visible
        && !(scenario.judged && scenario.game.origin.is_some())
}

/// For each check, whether it stays. Its points must still have a scenario to be earned by.
fn public_checks(scheme: &Scheme) -> Vec<bool> {
    let checks = scheme.assignment.checks.iter().enumerate();
    let stays = checks.map(|(at, check)| {
        let is_public = |scenario: &Scenario| {
            is_for_students(scenario)
                && (scenario.points > Points::ZERO || check.max() == Points::ZERO)
                && scheme.checks_for(scenario).contains(&at)
        };
        let nature = check.kind.nature();
        let needs_the_reference = nature.generates_games && scheme.assignment.game_file.is_some();
        check.visibility == Visibility::Visible
            && !matches!(check.worth, Worth::Note)
            && !needs_the_reference
            && !nature.is_for_staff
            && (check.kind.scenarios().is_empty() || scheme.suite.scenarios.iter().any(is_public))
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

fn workflow(needs: &Needs) -> String {
    let mut tools: String =
        languages::ALL.iter().map(|language| (language.ci_steps)(needs)).collect();
    for packages in needs.ci_packages.iter().rev() {
        tools +=
            &format!("      - run: sudo apt-get update && sudo apt-get install -y {packages}\n");
    }
    include_str!("student/referee.yml").replace("      # tools\n", &tools)
}
