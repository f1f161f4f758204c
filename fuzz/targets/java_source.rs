//! The fuzz target for Java sources, descriptors and one-line declarations.

use std::collections::BTreeSet;

use super::signature::{Header, Rule};
use super::source::pieces;
use super::{JavaFile, descriptor};

/// Reads the input as a source file, and each of its lines as a descriptor and as a declaration.
pub(crate) fn java_source(input: &[u8]) {
    let file = JavaFile::new("src/A.java".into(), input);
    lose_only_white_space(&file.text);
    ask_about(&file);
    repair(&file);
    let owners = ["class a.A", "enum A"].map(|line| line.parse::<Header>().unwrap());
    for line in file.text.lines() {
        let (parameters, result) = descriptor::parse(line);
        for of in parameters.into_iter().flatten().chain([result]) {
            assert!(of.accepts(&of) && of.erased().accepts(&of), "{of}");
        }
        let _ = line.parse::<Header>();
        for owner in &owners {
            if let Ok(Rule::Has { member, .. }) = Rule::parse(line, owner) {
                assert!(!member.to_string().is_empty());
            }
        }
    }
}

fn lose_only_white_space(text: &str) {
    let mut end = 0;
    for (_, piece) in pieces(text) {
        assert!(!piece.is_empty() && text[end..piece.start].trim().is_empty());
        end = piece.end;
    }
    assert!(text[end..].trim().is_empty());
}

/// Every line that an answer names is in the file.
fn ask_about(file: &JavaFile) {
    let mut lines: Vec<usize> = file.comment_lines().map(|(line, _)| line).collect();
    lines.extend(file.first_lines().into_values());
    // Each question reads the whole file again, so only a few names are asked about.
    for name in file.names().into_iter().rev().take(3) {
        assert!(!file.lines_naming(name).is_empty());
        lines.extend(file.line_declaring(name));
        lines.extend(file.bodies(file.main_type(), name).iter().map(|body| body.line));
    }
    let all = 1..=file.text.lines().count();
    assert!(lines.iter().all(|line| all.contains(line)));
    file.remark(lines.pop(), file.compiled_name());
    file.is_junit_test();
}

/// A repair keeps every line in its place, since the compiler's errors are shown in the original.
fn repair(file: &JavaFile) {
    let breaks = |text: &str| text.matches('\n').count();
    for package in ["", "x.y"] {
        let mut file = file.clone();
        file.rename_packages(&[(file.package.clone(), package.into()), ("a.b".into(), "b".into())]);
        if !package.is_empty() {
            assert_eq!(JavaFile::new(String::new(), file.repaired().as_bytes()).package, package);
        }
        let lines = (1..).zip(file.text.lines());
        let imports = lines.filter(|(_, line)| line.contains("import")).map(|(number, _)| number);
        for number in Vec::from_iter(imports.take(3)) {
            file.drop_imports(&BTreeSet::from([number]));
        }
        assert_eq!(breaks(file.repaired()), breaks(&file.text));
    }
}
