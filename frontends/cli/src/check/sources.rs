//! Following an expression to the places where its value may be written out.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, ptr};

use hcl::edit::expr::{Expression, Traversal, TraversalOperator};

use super::files::{File, members};

/// References are followed this far.
const MAX_DEPTH: usize = 64;

/// These give what is in their arguments. The last two are a variable's type, which names members too.
const PASSING: [&str; 8] = [
    "merge",
    "coalesce",
    "try",
    "tomap",
    "sensitive",
    "nonsensitive",
    "object",
    "optional",
];

/// An expression, and its file.
pub type Source<'a> = (&'a File, &'a Expression);

#[derive(Default)]
pub struct Sources<'a> {
    /// What `local.NAME` and `var.NAME` may be given, by module.
    names: HashMap<(PathBuf, &'a str, String), Vec<Source<'a>>>,
    /// The `for_each` of the block that an attribute stands in.
    each: HashMap<*const Expression, &'a Expression>,
    found: HashMap<*const Expression, Vec<Source<'a>>>,
}

impl<'a> Sources<'a> {
    pub fn of(files: &'a [File]) -> Self {
        let mut sources = Self::default();
        let modules = files.iter().filter(|it| !it.is_values);
        let modules = HashSet::<&Path>::from_iter(modules.map(|it| &*it.module));
        for file in files {
            let mut give = |module: &Path, root, (name, value): (&str, _)| {
                let given = sources
                    .names
                    .entry((module.to_owned(), root, name.to_owned()));
                given.or_default().push((file, value));
            };
            if file.is_values {
                // Such as `env/prod.tfvars`, which is for the module above it.
                if let Some(module) = file.module.ancestors().find(|it| modules.contains(it)) {
                    file.attributes()
                        .into_iter()
                        .for_each(|it| give(module, "var", it));
                }
                continue;
            }
            for local in file.blocks("locals", 0).into_iter().flat_map(|it| it.1) {
                give(&file.module, "local", local);
            }
            for (labels, attributes) in file.blocks("variable", 1) {
                for (_, value) in attributes
                    .iter()
                    .filter(|it| ["default", "type"].contains(&it.0))
                {
                    give(&file.module, "var", (labels[0], value));
                }
            }
            let calls = file.blocks("module", 1);
            for (_, arguments) in &calls {
                let source = named(arguments, "source").and_then(Expression::as_str);
                if let Some(module) =
                    source.and_then(|it| fs::canonicalize(file.module.join(it)).ok())
                {
                    arguments.iter().for_each(|it| give(&module, "var", *it));
                }
            }
            for (_, attributes) in calls.into_iter().chain(file.blocks("resource", 2)) {
                let each = named(&attributes, "for_each");
                let all = attributes
                    .iter()
                    .filter_map(|it| Some((ptr::from_ref(it.1), each?)));
                sources.each.extend(all);
            }
        }
        sources
    }

    /// The values, as they are written out, that an attribute may stand for.
    pub fn of_attribute(&mut self, source: Source<'a>) -> Vec<Source<'a>> {
        self.follow(source, None, 0)
    }

    fn follow(
        &mut self,
        (file, value): Source<'a>,
        each: Option<&'a Expression>,
        depth: usize,
    ) -> Vec<Source<'a>> {
        let place = ptr::from_ref(value);
        if depth > MAX_DEPTH || self.found.contains_key(&place) {
            return self.found.get(&place).cloned().unwrap_or_default();
        }
        // This ends a circle of references.
        self.found.insert(place, Vec::new());
        let each = self.each.get(&place).copied().or(each);
        let here = |all: &[&'a Expression]| Vec::from_iter(all.iter().map(|it| (file, *it)));
        let next = match value {
            Expression::Parenthesis(inner) => here(&[inner.inner()]),
            Expression::Conditional(it) => here(&[&it.true_expr, &it.false_expr]),
            Expression::FuncCall(it) if PASSING.contains(&it.name.name.as_str()) => {
                here(&Vec::from_iter(&it.args))
            }
            Expression::Traversal(path) => self.traverse(file, path, each, depth + 1),
            _ => {
                self.found.insert(place, here(&[value]));
                return here(&[value]);
            }
        };
        let found = self.follow_all(next, each, depth + 1);
        self.found.insert(place, found.clone());
        found
    }

    fn follow_all(
        &mut self,
        all: Vec<Source<'a>>,
        each: Option<&'a Expression>,
        depth: usize,
    ) -> Vec<Source<'a>> {
        let found = all.into_iter().flat_map(|it| self.follow(it, each, depth));
        let mut seen = HashSet::new();
        found
            .filter(|it| seen.insert(ptr::from_ref(it.1)))
            .collect()
    }

    fn traverse(
        &mut self,
        file: &'a File,
        path: &'a Traversal,
        each: Option<&'a Expression>,
        depth: usize,
    ) -> Vec<Source<'a>> {
        // A key that is computed may be any.
        let mut keys = Vec::from_iter(path.operators.iter().map(|step| match step.value() {
            TraversalOperator::GetAttr(name) => Some(name.as_str().to_owned()),
            TraversalOperator::Index(Expression::String(key)) => Some(key.value().clone()),
            TraversalOperator::Index(Expression::Number(key)) => Some(key.value().to_string()),
            TraversalOperator::LegacyIndex(key) => Some(key.value().to_string()),
            _ => None,
        }));
        let first = keys.first().cloned().flatten();
        let mut found = match (path.expr.as_variable().map(|it| it.as_str()), first) {
            (Some("each"), Some(name)) if name == "value" => {
                keys[0] = None;
                Vec::from_iter(each.map(|it| (file, it)))
            }
            (Some(root), Some(name)) => {
                keys.remove(0);
                let given = self.names.get(&(file.module.clone(), root, name));
                given.cloned().unwrap_or_default()
            }
            _ => vec![(file, &path.expr)],
        };
        for key in keys {
            let wholes = self.follow_all(found, each, depth);
            let parts = wholes.into_iter().flat_map(|(file, whole)| {
                parts(whole, key.as_deref())
                    .into_iter()
                    .map(move |it| (file, it))
            });
            found = parts.collect();
        }
        found
    }
}

/// What stands under `key` in an object or a list, or in the type of one.
fn parts<'a>(whole: &'a Expression, key: Option<&str>) -> Vec<&'a Expression> {
    let is_meant = |name: &str| key.is_none_or(|key| key == name);
    match whole {
        Expression::Array(items) => {
            let items = items.iter().enumerate();
            items
                .filter_map(|(at, it)| is_meant(&at.to_string()).then_some(it))
                .collect()
        }
        Expression::FuncCall(it) if ["map", "list"].contains(&it.name.name.as_str()) => {
            Vec::from_iter(&it.args)
        }
        _ => members(whole)
            .filter_map(|(_, name, it)| is_meant(name).then_some(it))
            .collect(),
    }
}

fn named<'a>(attributes: &[(&str, &'a Expression)], name: &str) -> Option<&'a Expression> {
    attributes.iter().find(|it| it.0 == name).map(|it| it.1)
}
