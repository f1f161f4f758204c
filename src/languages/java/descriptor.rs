//! Turns a class file's types (JVM specification, 4.3 and 4.7.9.1) into those of Java source.

use super::signature::JavaType;

/// `a/Outer$Inner` as `a.Outer.Inner`.
pub(super) fn dotted(binary_name: &str) -> String {
    binary_name.replace(['/', '$'], ".")
}

/// A method's parameters and result, or nothing and a field's type.
pub(super) fn parse(descriptor: &str) -> (Option<Vec<JavaType>>, JavaType) {
    let method = descriptor.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
    let first = |text| types(text).into_iter().next().unwrap_or_default();
    match method {
        Some((parameters, result)) => (Some(types(parameters)), first(result)),
        None => (None, first(descriptor)),
    }
}

/// The types that follow each other. It keeps its own stack, since they can nest deeply.
fn types(mut rest: &str) -> Vec<JavaType> {
    let (mut all, mut parts) = (Vec::new(), Vec::<String>::new());
    // The dimensions of the type being read, and of those whose arguments are being read.
    let (mut dimensions, mut around) = (0, Vec::new());
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        let (words, ends): (&[&str], bool) = match first {
            'L' | 'T' | '.' => {
                let name;
                (name, rest) = rest.split_at(rest.find(['<', ';']).unwrap_or(rest.len()));
                parts.push(dotted(name));
                continue;
            }
            '[' => {
                dimensions += 1;
                continue;
            }
            '<' => {
                around.push(std::mem::take(&mut dimensions));
                (&["<"], false)
            }
            '>' => {
                dimensions = around.pop().unwrap_or(0);
                parts.pop_if(|last| last == ",");
                (&[">"], false)
            }
            '+' => (&["?", "extends"], false),
            '-' => (&["?", "super"], false),
            '*' => (&["?"], true),
            'B' => (&["byte"], true),
            'C' => (&["char"], true),
            'D' => (&["double"], true),
            'F' => (&["float"], true),
            'I' => (&["int"], true),
            'J' => (&["long"], true),
            'S' => (&["short"], true),
            'Z' => (&["boolean"], true),
            'V' => (&["void"], true),
            _ => (&[], true),
        };
        parts.extend(words.iter().map(ToString::to_string));
        if ends {
            let brackets = ["[", "]"].repeat(std::mem::take(&mut dimensions));
            parts.extend(brackets.into_iter().map(String::from));
            if around.is_empty() {
                all.push(JavaType(std::mem::take(&mut parts)));
            } else {
                parts.push(",".into());
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    #[test]
    fn generic_signatures_read_as_they_were_written() {
        let (parameters, result) = super::parse(
            "<T:Ljava/lang/Object;>([[I[Ljava/util/Map<+La/B;[La/L<*>;>;TT;)La/O$In;^La/E;",
        );
        let parameters: Vec<_> = parameters.unwrap().iter().map(ToString::to_string).collect();
        assert_eq!(parameters, ["int[][]", "Map<? extends B, L<?>[]>[]", "T"]);
        assert_eq!(result.0, ["a.O.In"]);
    }
}
