//! What the judge finds.

use std::collections::BTreeMap;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
pub enum Invariant {
    Shown,
    Kept,
    True,
    Steady,
    Early,
    Recoverable,
}

#[derive(Debug, Clone)]
pub struct Violation {
    pub invariant: Invariant,
    /// The same for all violations of one kind, so it holds no name.
    pub cause: String,
    /// What it was this time.
    pub detail: String,
    /// The index of the script's line.
    pub line: usize,
}

/// A limit of a host or of the platform, under which a check does not apply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exemption {
    NoLock,
    Unlisted,
    ErasedButListed,
    CreatesFirst,
    NoDestroyPlan,
    NoSavedPlan,
    DeletesFirst,
    WokenUnshown,
    TwoProviders,
    StaleFate,
    EmptyState,
    OpaqueOperation,
    OutsidePlan,
}

impl Exemption {
    pub const ALL: [Self; 13] = [
        Self::NoLock,
        Self::Unlisted,
        Self::ErasedButListed,
        Self::CreatesFirst,
        Self::NoDestroyPlan,
        Self::NoSavedPlan,
        Self::DeletesFirst,
        Self::WokenUnshown,
        Self::TwoProviders,
        Self::StaleFate,
        Self::EmptyState,
        Self::OpaqueOperation,
        Self::OutsidePlan,
    ];

    pub fn reason(self) -> &'static str {
        match self {
            Self::NoLock => "a colleague's job came between our last look and our job",
            Self::Unlisted => "the platform does not list that sub-resource",
            Self::ErasedButListed => "an instance that went with its container is still listed",
            Self::CreatesFirst => "a provider is not told that the host will create first",
            Self::NoDestroyPlan => "a replacement and Pulumi have no destroy plan",
            Self::NoSavedPlan => "Pulumi passes nothing from a preview to its run",
            Self::DeletesFirst => "a provider is not told of Pulumi's delete_before_replace",
            Self::WokenUnshown => "the instance was suspended only after its user was planned",
            Self::TwoProviders => "two provider blocks do not see each other",
            Self::StaleFate => "Terraform 1.11 keeps a removed block's old destroy_action",
            Self::OpaqueOperation => "only its job can tell whether what an operation names exists",
            Self::OutsidePlan => {
                "cores and unique values are counted only among a plan's resources"
            }
            Self::EmptyState => "kill -9 left the host's state file empty",
        }
    }
}

/// All that one sequence has shown.
#[derive(Debug, Default)]
pub struct Verdict {
    /// The first of each kind.
    pub violations: Vec<Violation>,
    pub exemptions: BTreeMap<Exemption, usize>,
    /// Plans that applied with no fault, and those of them that had warned of a failure.
    pub applied: usize,
    pub warned_in_vain: usize,
    /// The index of the line that is being played.
    pub line: usize,
}

impl Verdict {
    pub fn violate(
        &mut self,
        invariant: Invariant,
        cause: impl Into<String>,
        detail: impl ToString,
    ) {
        let cause = cause.into();
        let mut earlier = self.violations.iter();
        if !earlier.any(|it| it.invariant == invariant && it.cause == cause) {
            self.violations.push(Violation {
                invariant,
                cause,
                detail: detail.to_string(),
                line: self.line,
            });
        }
    }

    pub fn exempt(&mut self, exemption: Exemption) {
        *self.exemptions.entry(exemption).or_default() += 1;
    }
}
