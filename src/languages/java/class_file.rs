//! What compiled classes declare and use, read from their files so that none of their code runs.

use std::fs;
use std::path::Path;

use cafebabe::attributes::{AttributeData, AttributeInfo, BootstrapMethodEntry, CodeData};
use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{BootstrapArgument, LiteralConstant, Loadable, ObjectArrayType};
use cafebabe::{AccessFlags, ClassFile};
use walkdir::WalkDir;

use super::descriptor::{self, dotted};
use super::signature::{Access, Header, Member, Modifiers, TypeKind, simple_name};
use crate::model::Stop;

/// A compiled class. Nothing that the compiler added is in it, but for what [`Use`] says.
#[derive(Debug)]
pub(crate) struct Class {
    /// Its declaration. A nested class is named `Outer.Inner`.
    pub header: Header,
    /// What [`super::JavaFile::compiled_name`] gives for its source.
    pub source: String,
    pub members: Vec<Member>,
    /// An enum's constants. They are not among the members.
    pub constants: Vec<String>,
    pub uses: Vec<Use>,
}

/// A reference to a class. Those behind `+` on texts, `for (:)` and the like are among them.
#[derive(Debug)]
pub(crate) struct Use {
    pub class: String,
    /// The member that is used, which is `new` for a constructor.
    pub member: Option<String>,
    pub line: Option<usize>,
}

/// The classes in a folder, by name. One that cannot be parsed gives [`Stop::Unchecked`].
pub(super) fn read_all(folder: &Path) -> Result<Vec<Class>, Stop> {
    let unreadable = |error| Stop::Internal(format!("cannot read the compiled classes: {error}"));
    let mut classes = Vec::new();
    if !folder.try_exists().map_err(unreadable)? {
        return Ok(classes);
    }
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.map_err(|error| unreadable(error.into()))?;
        if entry.file_type().is_file() {
            let mut bytes = fs::read(entry.path()).map_err(unreadable)?;
            blank_dynamic_constants(&mut bytes);
            match cafebabe::parse_class(&bytes) {
                Ok(file) if is_written(file.access_flags.bits()) => classes.push(Class::of(&file)),
                Ok(_) => {}
                Err(error) => {
                    let name = entry.file_name().display();
                    let why = format!("referee cannot read the compiled {name}: {error}");
                    return Err(Stop::Unchecked(why));
                }
            }
        }
    }
    Ok(classes)
}

/// Turns each dynamic constant into an integer.
///
/// cafebabe refuses a dynamic constant as a bootstrap argument, which javac 21 writes for an enum
/// constant in a pattern `switch`. No check looks at one, so each becomes an integer, which has the
/// same size (JVM specification, 4.4). It stops at whatever it does not know.
fn blank_dynamic_constants(class: &mut [u8]) -> Option<()> {
    const INTEGER: u8 = 3;
    const DYNAMIC: u8 = 17;
    let number = |class: &[u8], at: usize| {
        Some(usize::from(u16::from_be_bytes(*class.get(at..)?.first_chunk()?)))
    };
    let (count, mut index, mut at) = (number(class, 8)?, 1, 10);
    while index < count {
        let tag = *class.get(at)?;
        let (size, slots) = match tag {
            1 => (2 + number(class, at + 1)?, 1),
            7 | 8 | 16 | 19 | 20 => (2, 1),
            15 => (3, 1),
            3 | 4 | 9..=12 | 17 | 18 => (4, 1),
            5 | 6 => (8, 2),
            _ => return None,
        };
        class[at] = if tag == DYNAMIC { INTEGER } else { tag };
        (index, at) = (index + slots, at + 1 + size);
    }
    Some(())
}

fn has(flags: u16, flag: AccessFlags) -> bool {
    flags & flag.bits() != 0
}

fn is_written(flags: u16) -> bool {
    !has(flags, AccessFlags::SYNTHETIC)
}

fn modifiers(flags: u16) -> Modifiers {
    let access = match () {
        () if has(flags, AccessFlags::PUBLIC) => Access::Public,
        () if has(flags, AccessFlags::PROTECTED) => Access::Protected,
        () if has(flags, AccessFlags::PRIVATE) => Access::Private,
        () => Access::Package,
    };
    Modifiers {
        access: Some(access),
        is_static: has(flags, AccessFlags::STATIC),
        is_abstract: has(flags, AccessFlags::ABSTRACT),
        is_final: Some(has(flags, AccessFlags::FINAL)),
    }
}

/// Reads a member. `descriptor` has no type arguments, but a `Signature` attribute does.
fn member(flags: u16, name: &str, descriptor: &str, attributes: &[AttributeInfo<'_>]) -> Member {
    let mut member = Member { modifiers: modifiers(flags), name: name.into(), ..Member::default() };
    let mut descriptor = descriptor;
    for attribute in attributes {
        match &attribute.data {
            AttributeData::Signature(generic) => descriptor = generic,
            AttributeData::Exceptions(thrown) => {
                member.throws = thrown.iter().map(|name| dotted(name)).collect();
            }
            AttributeData::ConstantValue(value) => {
                member.value = match value {
                    LiteralConstant::Integer(number) => Some(number.to_string()),
                    LiteralConstant::Long(number) => Some(number.to_string()),
                    LiteralConstant::String(text) => Some(format!("\"{text}\"")),
                    _ => None,
                };
            }
            _ => {}
        }
    }
    let (parameters, of) = descriptor::parse(descriptor);
    Member { parameters, of: Some(of), ..member }
}

impl Class {
    fn of(file: &ClassFile<'_>) -> Self {
        let (mut flags, mut source, mut bootstraps) = (file.access_flags.bits(), "", &[][..]);
        for attribute in &file.attributes {
            match &attribute.data {
                AttributeData::SourceFile(name) => source = name,
                AttributeData::BootstrapMethods(entries) => bootstraps = entries,
                // Only here does a nested class have the modifiers that were written.
                AttributeData::InnerClasses(nested) => {
                    let own = nested.iter().find(|one| *one.inner_class_info == *file.this_class);
                    flags = own.map_or(flags, |own| own.access_flags.bits());
                }
                _ => {}
            }
        }
        let parent = file.super_class.as_ref().map(|name| dotted(name));
        let kind = match parent.as_deref() {
            _ if has(flags, AccessFlags::INTERFACE) => TypeKind::Interface,
            Some("java.lang.Enum") => TypeKind::Enum,
            Some("java.lang.Record") => TypeKind::Record,
            _ => TypeKind::Class,
        };
        let interfaces = file.interfaces.iter().map(|name| dotted(name)).collect();
        let (name, modifiers) = (dotted(&file.this_class), modifiers(flags));
        let folder = &file.this_class[..file.this_class.rfind('/').map_or(0, |at| at + 1)];
        let header = Header { modifiers, kind, name, parent, interfaces };
        let (members, constants, uses) = Default::default();
        let mut class =
            Self { header, source: format!("{folder}{source}"), members, constants, uses };
        class.read_members(file);
        for attribute in file.methods.iter().flat_map(|method| &method.attributes) {
            if let AttributeData::Code(code) = &attribute.data {
                class.read_code(code, bootstraps);
            }
        }
        let types = class.members.iter().flat_map(|member| {
            member.of.iter().chain(member.parameters.iter().flatten()).flat_map(|of| &of.0)
        });
        let named = types.chain(&class.header.parent).chain(&class.header.interfaces);
        let named = named.map(|name| Use { class: name.clone(), member: None, line: None });
        class.uses.extend(named);
        class.uses.retain(|used| used.class.contains('.'));
        class
    }

    fn read_members(&mut self, file: &ClassFile<'_>) {
        for field in file.fields.iter().filter(|field| is_written(field.access_flags.bits())) {
            let (flags, descriptor) = (field.access_flags.bits(), field.descriptor.to_string());
            if has(flags, AccessFlags::ENUM) {
                self.constants.push(field.name.to_string());
            } else {
                self.members.push(member(flags, &field.name, &descriptor, &field.attributes));
            }
        }
        for method in file.methods.iter().filter(|method| is_written(method.access_flags.bits())) {
            let (flags, descriptor) = (method.access_flags.bits(), method.descriptor.to_string());
            let read = member(flags, &method.name, &descriptor, &method.attributes);
            match &*method.name {
                "<clinit>" => {}
                "values" | "valueOf" if self.header.kind == TypeKind::Enum => {}
                "<init>" => {
                    let name = simple_name(&self.header.name).into();
                    self.members.push(Member { name, of: None, ..read });
                }
                _ => self.members.push(read),
            }
        }
    }

    fn read_code(&mut self, code: &CodeData<'_>, bootstraps: &[BootstrapMethodEntry<'_>]) {
        let (mut lines, mut locals) = (Vec::new(), Vec::new());
        for attribute in &code.attributes {
            match &attribute.data {
                AttributeData::LineNumberTable(table) => {
                    lines.extend(table.iter().map(|row| (row.start_pc.into(), row.line_number)));
                }
                AttributeData::LocalVariableTable(table) => {
                    locals.extend(table.iter().map(|local| local.descriptor.to_string()));
                }
                _ => {}
            }
        }
        lines.sort_unstable();
        let mut note = |class: &str, member: Option<&str>, line: Option<usize>| {
            let member = member.map(|name| name.replace("<init>", "new"));
            self.uses.push(Use { class: dotted(class), member, line });
        };
        for (at, opcode) in code.bytecode.iter().flat_map(|bytecode| &bytecode.opcodes) {
            let row = lines.partition_point(|(start, _): &(usize, u16)| start <= at).checked_sub(1);
            let line = row.map(|row| lines[row].1.into());
            match opcode {
                Opcode::Getfield(to)
                | Opcode::Getstatic(to)
                | Opcode::Putfield(to)
                | Opcode::Putstatic(to)
                | Opcode::Invokeinterface(to, _)
                | Opcode::Invokespecial(to)
                | Opcode::Invokestatic(to)
                | Opcode::Invokevirtual(to) => {
                    note(&to.class_name, Some(&to.name_and_type.name), line);
                }
                Opcode::Anewarray(ObjectArrayType::BinaryName(name))
                | Opcode::Checkcast(ObjectArrayType::BinaryName(name))
                | Opcode::Instanceof(ObjectArrayType::BinaryName(name))
                | Opcode::Ldc(Loadable::ClassInfo(name))
                | Opcode::LdcW(Loadable::ClassInfo(name)) => note(name, None, line),
                // The bootstrap method is the compiler's. A method reference is its argument.
                Opcode::Invokedynamic(site) => {
                    let entry = bootstraps.get(usize::from(site.attr_index));
                    for argument in entry.iter().flat_map(|entry| &entry.arguments) {
                        if let BootstrapArgument::MethodHandle(to) = argument {
                            note(&to.class_name, Some(&to.member_ref.name), line);
                        }
                    }
                }
                _ => {}
            }
        }
        for local in locals {
            for name in descriptor::parse(&local).1.0 {
                note(&name, None, None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The class `A`, with one bootstrap method whose argument is a dynamic constant.
    fn with_dynamic_argument() -> Vec<u8> {
        let text = |text: &str| [&[1, 0, text.len() as u8], text.as_bytes()].concat();
        let pool: [&[u8]; 13] = [
            &text("A"),
            &[7, 0, 1],
            &text("java/lang/Object"),
            &[7, 0, 3],
            &text("make"),
            &text("()V"),
            &[12, 0, 5, 0, 6],
            &[10, 0, 2, 0, 7],
            &[15, 6, 0, 8],
            &text("Ljava/lang/Object;"),
            &[12, 0, 5, 0, 10],
            &[17, 0, 0, 0, 11],
            &text("BootstrapMethods"),
        ];
        let start = [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 65, 0, 14];
        let header = [0, 0x21, 0, 2, 0, 4, 0, 0, 0, 0, 0, 0];
        let attributes = [0, 1, 0, 13, 0, 0, 0, 8, 0, 1, 0, 9, 0, 1, 0, 12];
        [&start, &pool.concat()[..], &header, &attributes].concat()
    }

    #[test]
    fn a_dynamic_constant_is_read_and_a_class_that_cannot_be_is_no_fault_of_the_run() {
        let (folder, class) = (tempfile::tempdir().unwrap(), with_dynamic_argument());
        assert!(cafebabe::parse_class(&class).is_err(), "the blanking is no longer needed");
        fs::write(folder.path().join("A.class"), &class).unwrap();
        assert_eq!(read_all(folder.path()).unwrap()[0].header.name, "A");
        fs::write(folder.path().join("B.class"), &class[..40]).unwrap();
        assert!(read_all(folder.path()).unwrap_err().to_string().contains("B.class"));
    }
}
