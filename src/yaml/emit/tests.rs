use proptest::prelude::*;

use super::*;
use crate::model::samples::seeded;
use crate::spec::bundled;
use crate::yaml::{Entry, Problems, Source, Span, tree};

fn parsed(text: &[u8]) -> Node {
    let source = Source::decode("test".into(), text).unwrap();
    tree::parse(&source, &mut Problems::default()).unwrap()
}

fn meaning(node: &Node) -> String {
    match &node.kind {
        Kind::Empty | Kind::Blank => "empty".into(),
        Kind::Scalar(scalar) => format!("{:?} {}", scalar.text, scalar.quoted),
        Kind::List(items) => format!("{:?}", items.iter().map(meaning).collect::<Vec<_>>()),
        Kind::Map(entries) => {
            entries.iter().map(|one| format!("({}: {})", one.key, meaning(&one.value))).collect()
        }
    }
}

#[test]
fn a_tree_reads_back_as_it_was() {
    let awkward = r#"
a: [NO, on, 010, 1e1, null, "null", '', "a, b", -1, "\e[31m \\ \"", [[], {}]]
"b c": &shared {d: "one\n\ntwo\n", e: " x\ny", f: "x \ny", g: , h: a#b}
i:
  - *shared
  - 1,2
  - "x\n# y\n"
"#;
    let games = crate::games::all().iter().map(|game| &game.vocabulary.name);
    let files = games.flat_map(|game| bundled::files(game));
    let specs = files.filter(|(path, _)| path.extension().is_some_and(|end| end == "yaml"));
    for text in specs.map(|(_, text)| text).chain([awkward.as_bytes()]) {
        let tree = parsed(text);
        assert_eq!(meaning(&parsed(to_text(&tree).as_bytes())), meaning(&tree));
    }
}

/// Texts that are made of what means something in YAML.
pub(crate) fn awkward_text() -> impl Strategy<Value = String> {
    let words =
        ["null", "~", "No", "true", "010", "0x1F", "1e3", "...", "---", "a b", ": ", " #", " -"];
    let scrap = prop_oneof![
        2 => prop::sample::select(words.to_vec()).prop_map(String::from),
        3 => "[a7é]",
        4 => r#"[-?:,\[\]{}#&*!|>'"%@`\\/._+= \n]"#,
        1 => "[\t\r\u{0}\u{1b}\u{7f}\u{85}\u{a0}\u{2028}\u{202e}\u{feff}\u{ffff}🔴]",
    ];
    prop::collection::vec(scrap, 0..4).prop_map(|scraps| scraps.concat())
}

/// The texts of a tree, in its shape.
fn texts(node: &Node) -> Value {
    match &node.kind {
        Kind::Empty | Kind::Blank => "".into(),
        Kind::Scalar(scalar) => (*scalar.text).into(),
        Kind::List(items) => items.iter().map(texts).collect(),
        Kind::Map(entries) => entries.iter().map(|it| (&*it.key, texts(&it.value))).collect(),
    }
}

/// Has serde_yaml read a value of this shape, with every scalar as text.
struct Shaped<'a>(&'a Value);

impl<'de> serde::de::DeserializeSeed<'de> for Shaped<'_> {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        match self.0 {
            Value::Array(_) => input.deserialize_seq(self),
            Value::Object(_) => input.deserialize_map(self),
            _ => <String as serde::Deserialize>::deserialize(input).map(Value::from),
        }
    }
}

impl<'de> serde::de::Visitor<'de> for Shaped<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "the shape of {}", self.0)
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = input.next_element_seed(Shaped(&self.0[items.len()]))? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let mut entries = serde_json::Map::new();
        while let Some(key) = input.next_key::<String>()? {
            let value = input.next_value_seed(Shaped(&self.0[&key]))?;
            entries.insert(key, value);
        }
        Ok(entries.into())
    }
}

/// The texts in a file, on which our parser and serde_yaml must agree.
pub(crate) fn read_by_both(file: &str) -> Value {
    let source = Source::decode("test".into(), file.as_bytes()).unwrap();
    let ours = texts(&tree::parse(&source, &mut Problems::default()).expect(file));
    let input = serde_yaml::Deserializer::from_str(file);
    let theirs = serde::de::DeserializeSeed::deserialize(Shaped(&ours), input).expect(file);
    assert_eq!(ours, theirs, "{file}");
    ours
}

fn node(kind: Kind) -> Node {
    Node { span: Span::default(), kind }
}

fn any_tree() -> impl Strategy<Value = Node> {
    let template = parsed(b"word").scalar().unwrap().clone();
    let scalar = (awkward_text(), any::<bool>()).prop_map(move |(text, quoted)| {
        node(Kind::Scalar(Scalar { text: text.into(), quoted, ..template.clone() }))
    });
    let entry =
        |(key, value): (String, Node)| Entry { key: key.into(), key_span: value.span, value };
    let tree = scalar.prop_recursive(3, 12, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(|it| node(Kind::List(it.into()))),
            prop::collection::btree_map(awkward_text(), inner, 0..4)
                .prop_map(move |it| node(Kind::Map(it.into_iter().map(entry).collect()))),
        ]
    });
    tree.prop_map(move |tree| node(Kind::Map([entry(("root".into(), tree))].into())))
}

const ALL_QUOTES: [Quotes; 7] = [
    Quotes::IfNeeded,
    Quotes::IfNeededInBrackets,
    Quotes::UnlessWord,
    Quotes::UnlessPhrase,
    Quotes::Standard,
    Quotes::Single,
    Quotes::Double,
];

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn any_tree_gives_the_same_texts_to_both_readers(tree in any_tree()) {
        prop_assert_eq!(read_by_both(&to_text(&tree)), texts(&tree));
    }

    #[test]
    fn any_text_reads_back_whatever_quotes_were_asked_for(text in awkward_text()) {
        for quotes in ALL_QUOTES {
            let word = quote::scalar(&text, quotes);
            let file = match quotes {
                Quotes::IfNeeded | Quotes::Standard => format!("a:\n- {word}\nb: {word}\n"),
                _ => format!("{{a: [{word}], b: {word}}}\n"),
            };
            prop_assert_eq!(read_by_both(&file), serde_json::json!({"a": [text], "b": text}));
        }
    }
}

#[test]
fn each_layout_has_its_own_taste_in_quotes() {
    for (text, spelled) in [
        ("7", ["7", "7", "7", "\"7\"", "'7'", "'7'", "\"7\""]),
        ("no", ["no", "no", "no", "\"no\"", "no", "'no'", "\"no\""]),
        ("a b", ["a b", "a b", "\"a b\"", "a b", "a b", "'a b'", "\"a b\""]),
        ("a,b", ["a,b", "\"a,b\"", "\"a,b\"", "\"a,b\"", "a,b", "'a,b'", "\"a,b\""]),
        ("0x1F", ["0x1F", "0x1F", "0x1F", "\"0x1F\"", "'0x1F'", "'0x1F'", "\"0x1F\""]),
        ("\u{1b}", ["\"\\u001b\""; 7]),
    ] {
        assert_eq!(ALL_QUOTES.map(|quotes| quote::scalar(text, quotes)), spelled);
    }
}
