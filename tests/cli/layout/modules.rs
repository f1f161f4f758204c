//! Parses a crate into its modules, and follows a path to the one that defines its item.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, ItemMod, Meta, UseTree};

/// A path such as `crate::model::Grid`, as one line of a module writes it.
pub struct Mention {
    pub path: Vec<String>,
    pub line: usize,
    /// For a `use`, the name that it binds, or `*`.
    pub binds: Option<String>,
    pub is_reexport: bool,
}

#[derive(Default)]
pub struct Module {
    pub name: String,
    /// Its place in [`Crate::modules`], in which the root is first.
    parent: usize,
    /// From `src/`.
    pub file: PathBuf,
    items: BTreeSet<String>,
    pub mentions: Vec<Mention>,
    /// The lines with a mutable static or a leak.
    pub globals: Vec<usize>,
}

/// Where a path leads: to a module, or to an item that the module defines.
#[derive(Clone, Copy)]
pub struct Target {
    pub module: usize,
    pub is_item: bool,
}

pub struct Crate {
    src: PathBuf,
    pub modules: Vec<Module>,
}

/// Reads one module into its crate.
struct Reader<'a> {
    all: &'a mut Crate,
    at: usize,
    /// Where the files of its child modules are.
    folder: PathBuf,
}

fn line(ident: &Ident) -> usize {
    ident.span().start().line
}

/// Whether an item is compiled only for tests or for the fuzzer.
fn is_for_tests(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|it| it.meta.require_list().ok());
    let mut conditions = lists.filter(|it| it.path.is_ident("cfg")).map(|it| it.tokens.to_string());
    conditions.any(|condition| {
        let condition = condition.replace(' ', "");
        matches!(&*condition, "test" | r#"feature="fuzz""# | r#"any(test,feature="fuzz")"#)
            || condition.starts_with("all(test,")
    })
}

/// The file that `#[path]` names, also inside `cfg_attr`.
fn named_file(attribute: &Attribute) -> Option<PathBuf> {
    let setting = match &attribute.meta {
        Meta::List(list) => syn::parse_str(list.tokens.to_string().rsplit(',').next()?).ok()?,
        meta => meta.require_name_value().ok()?.clone(),
    };
    match setting.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(file), .. }) => {
            setting.path.is_ident("path").then(|| file.value().into())
        }
        _ => None,
    }
}

impl Reader<'_> {
    fn module(&mut self) -> &mut Module {
        &mut self.all.modules[self.at]
    }

    fn mention(&mut self, idents: &[&Ident]) {
        let Some(last) = idents.last() else { return };
        if idents.len() > 1 && *last == "leak" {
            self.module().globals.push(line(last));
        }
        let path = idents.iter().map(ToString::to_string).collect();
        let mention = Mention { path, line: line(last), binds: None, is_reexport: false };
        self.module().mentions.push(mention);
    }

    fn import(&mut self, tree: &UseTree, mut path: Vec<String>, is_reexport: bool) {
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.import(it, path.clone(), is_reexport));
            }
            UseTree::Glob(glob) => (&Ident::new("self", glob.star_token.span), Some("*".into())),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let binds = rename.or(path.last().cloned());
        self.module().mentions.push(Mention { path, line: line(last), binds, is_reexport });
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(it) => (&it.attrs, Some(&it.ident)),
            Item::Enum(it) => (&it.attrs, Some(&it.ident)),
            Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
            Item::Static(it) => (&it.attrs, Some(&it.ident)),
            Item::Struct(it) => (&it.attrs, Some(&it.ident)),
            Item::Trait(it) => (&it.attrs, Some(&it.ident)),
            Item::Type(it) => (&it.attrs, Some(&it.ident)),
            Item::Impl(it) => (&it.attrs, None),
            Item::Macro(it) => (&it.attrs, None),
            Item::Mod(it) => (&it.attrs, None),
            Item::Use(it) => (&it.attrs, None),
            _ => (&Vec::new(), None),
        };
        if !is_for_tests(attributes) {
            self.module().items.extend(name.map(Ident::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(it) if is_for_tests(&it.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let (name, file) = (item.ident.to_string(), self.module().file.clone());
        let folder = self.folder.join(&name);
        let named: Vec<PathBuf> = item.attrs.iter().filter_map(named_file).collect();
        if let Some((_, items)) = &item.content {
            self.all.add(&name, self.at, file, folder, items);
        } else if named.is_empty() {
            let files = [folder.with_extension("rs"), folder.join("mod.rs")];
            let file = files.into_iter().find(|it| self.all.src.join(it).exists()).unwrap();
            self.all.add_file(&name, self.at, file, folder);
        } else {
            for file in named.iter().map(|it| file.with_file_name(it)) {
                self.all.add_file(&name, self.at, file.clone(), file.with_file_name(""));
            }
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Vec::new(), !matches!(item.vis, syn::Visibility::Inherited));
    }

    fn visit_item_static(&mut self, item: &syn::ItemStatic) {
        let before = self.module().mentions.len();
        self.visit_type(&item.ty);
        let can_change = |name: &String| {
            ["Mutex", "RwLock", "OnceLock", "Cell", "RefCell", "OnceCell"].contains(&&**name)
                || name.starts_with("Atomic")
        };
        if self.module().mentions[before..].iter().flat_map(|it| &it.path).any(can_change) {
            self.module().globals.push(line(&item.ident));
        }
        self.visit_expr(&item.expr);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if let Some(name) = call.path.segments.last().filter(|it| it.ident == "thread_local") {
            self.module().globals.push(line(&name.ident));
        }
        visit::visit_macro(self, call);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if call.method == "leak" {
            self.module().globals.push(line(&call.method));
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(&Vec::from_iter(path.segments.iter().map(|it| &it.ident)));
        visit::visit_path(self, path);
    }

    /// Finds the paths among the arguments of a macro or an attribute.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let tokens = Vec::from_iter(tokens.clone());
        let (mut path, mut marks) = (Vec::new(), String::new());
        for token in &tokens {
            match token {
                TokenTree::Punct(mark) => {
                    marks.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(name) if marks == "." && name == "leak" => {
                    self.module().globals.push(line(name));
                }
                TokenTree::Ident(_) if marks == "." => {}
                TokenTree::Ident(name) if marks == "::" => path.push(name),
                TokenTree::Ident(name) => self.mention(&std::mem::replace(&mut path, vec![name])),
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                TokenTree::Literal(_) => {}
            }
            marks.clear();
        }
        self.mention(&path);
    }
}

impl Crate {
    pub fn read(src: impl Into<PathBuf>) -> Self {
        let mut all = Self { src: src.into(), modules: Vec::new() };
        all.add_file("crate", 0, "lib.rs".into(), PathBuf::new());
        all
    }

    fn add_file(&mut self, name: &str, parent: usize, file: PathBuf, folder: PathBuf) {
        let parsed = syn::parse_file(&fs::read_to_string(self.src.join(&file)).unwrap()).unwrap();
        self.add(name, parent, file, folder, &parsed.items);
    }

    fn add(&mut self, name: &str, parent: usize, file: PathBuf, folder: PathBuf, items: &[Item]) {
        let at = self.modules.len();
        self.modules.push(Module { name: name.into(), parent, file, ..Module::default() });
        let mut reader = Reader { all: self, at, folder };
        for item in items {
            reader.visit_item(item);
        }
    }

    pub fn children(&self, of: usize) -> impl Iterator<Item = usize> {
        (1..self.modules.len()).filter(move |&at| self.modules[at].parent == of)
    }

    /// Follows `path` from the module `at`, through every `use`. A module can have a file for each
    /// platform, so there can be several targets. `followed` is the names that led here.
    pub fn resolve(&self, at: usize, path: &[String], followed: &[(usize, &str)]) -> Vec<Target> {
        let [name, rest @ ..] = path else { return vec![Target { module: at, is_item: false }] };
        let (module, here) = (&self.modules[at], vec![Target { module: at, is_item: true }]);
        let modules: Vec<usize> = match &**name {
            "crate" => vec![0],
            "super" => vec![module.parent],
            "self" => vec![at],
            _ => self.children(at).filter(|&it| self.modules[it].name == *name).collect(),
        };
        let mut found = Vec::new();
        found.extend(modules.into_iter().flat_map(|it| self.resolve(it, rest, followed)));
        // A function can have the name of a module, so a last name is looked up as both.
        if !found.is_empty() && !rest.is_empty() || followed.contains(&(at, name)) {
            return found;
        }
        if module.items.contains(name) {
            return here;
        }
        let followed = [followed, &[(at, name)]].concat();
        for import in &module.mentions {
            let through = |rest| self.resolve(at, &[&import.path[..], rest].concat(), &followed);
            let defines = |it: &Target| self.modules[it.module].items.contains(name);
            match import.binds.as_deref() {
                Some("*") => found.extend(through(path).into_iter().filter(defines)),
                Some(bound) if bound == name => found.extend(through(rest)),
                _ => {}
            }
        }
        // What is left belongs to another crate, is a local name, or is defined by a macro.
        if found.is_empty() { here } else { found }
    }

    /// The module of `lib.rs` that `at` belongs to, or the root.
    pub fn top(&self, at: usize) -> usize {
        if self.modules[at].parent == 0 { at } else { self.top(self.modules[at].parent) }
    }

    pub fn place(&self, at: usize, line: usize) -> String {
        format!("src/{}:{line}", self.modules[at].file.display())
    }
}
