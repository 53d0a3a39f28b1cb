//! An export in Terraform's language.

use hcl::expr::{FuncCall, TemplateExpr, Traversal, TraversalBuilder};
use hcl::format::{Format, Formatter};
use hcl::{Block, Body, Expression, ObjectKey};
use nubes_sdk::unstable::tools::export::{Address, Export, Exported, Expr, Variable};
use nubes_sdk::unstable::value::Value;

const PROVIDER: &str = "nubes";
const SOURCE: &str = "terraform.local/nubes/nubes";

pub fn header() -> Block {
    let source = Expression::from_iter([("source", SOURCE)]);
    let providers = Block::builder("required_providers").add_attribute((PROVIDER, source));
    Block::builder("terraform")
        .add_block(providers.build())
        .build()
}

pub fn blocks(export: &Export) -> impl Iterator<Item = Block> {
    let resources = export.resources.iter();
    let variables = export.variables.iter().map(variable);
    variables.chain(resources.flat_map(|it| [import(it), resource(it)]))
}

pub fn to_text(blocks: impl Iterator<Item = Block>) -> hcl::Result<String> {
    let mut formatter = Formatter::builder()
        .prefer_ident_keys(true)
        .compact_arrays(true)
        .build_vec();
    Body::from_iter(blocks).format_string(&mut formatter)
}

/// What the user has to add.
pub fn notes(export: &Export) -> Vec<String> {
    let notes = export.variables.iter().filter_map(|variable| {
        let cause = variable.required_because.as_ref()?;
        Some(format!("set the variable {}: {cause}", variable.name))
    });
    notes.collect()
}

fn variable(variable: &Variable) -> Block {
    let is_optional = variable.required_because.is_none();
    Block::builder("variable")
        .add_label(&variable.name)
        .add_attribute(("description", variable.description.as_str()))
        .add_attributes(variable.sensitive.then_some(("sensitive", true)))
        .add_attributes(is_optional.then_some(("default", Expression::Null)))
        .build()
}

fn import(exported: &Exported) -> Block {
    Block::builder("import")
        .add_attribute(("to", address(&exported.address).build()))
        .add_attribute(("id", string(&exported.import_id)))
        .build()
}

fn resource(exported: &Exported) -> Block {
    let attributes = exported.attributes.iter();
    Block::builder("resource")
        .add_label(type_name(&exported.address))
        .add_label(&exported.address.label)
        .add_attributes(attributes.map(|(name, value)| (name.as_str(), expression(value))))
        .add_blocks(lifecycle(&exported.order_only))
        .build()
}

/// Without this, the first plan would show each of these attributes as added.
fn lifecycle(ignored: &[String]) -> Option<Block> {
    let names = Expression::from_iter(ignored.iter().map(hcl::Variable::sanitized));
    let block = Block::builder("lifecycle").add_attribute(("ignore_changes", names));
    (!ignored.is_empty()).then(|| block.build())
}

/// The library writes `%%{` as it is, which Terraform reads as `%{`. An escaped brace is no marker.
fn string(text: &str) -> Expression {
    if !text.contains("%%{") && !text.contains("$${") {
        return Expression::String(text.to_owned());
    }
    let escaped = text.split('{').map(|piece| {
        let quoted = Expression::String(piece.to_owned()).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    });
    TemplateExpr::QuotedString(Vec::from_iter(escaped).join("\\u007b")).into()
}

fn type_name(address: &Address) -> String {
    format!("{PROVIDER}_{}", address.type_name)
}

fn address(address: &Address) -> TraversalBuilder {
    Traversal::builder(hcl::Variable::sanitized(type_name(address))).attr(address.label.as_str())
}

fn expression(expr: &Expr) -> Expression {
    match expr {
        Expr::Scalar(Value::String(text)) => string(text),
        Expr::Scalar(Value::Bool(flag)) => Expression::Bool(*flag),
        // The library's numbers are floats. A variable's name is written as it is, so it can carry digits.
        Expr::Scalar(Value::Number(number)) => hcl::Variable::unchecked(number.as_str()).into(),
        Expr::Scalar(_) => Expression::Null,
        Expr::List(items) => Expression::Array(items.iter().map(expression).collect()),
        Expr::Object(members) => {
            let key = |name: &String| ObjectKey::Expression(string(name));
            let members = members.iter();
            let members = members.map(|(name, value)| (key(name), expression(value)));
            Expression::Object(members.collect())
        }
        Expr::Json(value) => {
            let call = FuncCall::builder("jsonencode").arg(expression(value));
            call.build().into()
        }
        Expr::Reference {
            to,
            attribute,
            index,
        } => {
            let whole = address(to).attr(attribute.as_str());
            match index {
                Some(index) => whole.index(*index).build().into(),
                None => whole.build().into(),
            }
        }
        Expr::Variable(name) => {
            let variable = Traversal::builder(hcl::Variable::sanitized("var"));
            variable.attr(name.as_str()).build().into()
        }
    }
}
