"""FASB's meta model: what its concepts mean, such as their traits and what flows into a balance."""

from typing import Literal, TypeAlias

from auditflow.environment.environment import Environment
from auditflow.environment.paths import Paths, below
from auditflow.taxonomy.taxonomy import meta_model
from auditflow.xbrl.filing import Dts
from auditflow.xbrl.values import concepts

Meaning: TypeAlias = Literal[
    "trait-concept",
    "class-subclass",
    "instant-inflow",
    "instant-outflow",
    "instant-contra",
    "instant-accrual",
    "aggregate-other",
    "concept-dimensional-equivalent",
]


def meta_below(env: Environment, meaning: Meaning, tops: str) -> Paths:
    """What lies at any depth under some concepts, by one kind of relationship."""
    return env.taxonomy.derived(_below, meta_model, (meaning, tops))


def with_trait(env: Environment, traits: str) -> Paths:
    """The concepts with any of some traits, such as `us-gaap-metaModel:RevenueMember`, and their
    subclasses, which inherit them. `meta_below` gives those that have one in their own right."""
    return env.taxonomy.derived(_with_trait, meta_model, (traits,))


def _below(meta: Dts, meaning: Meaning, tops: str) -> Paths:
    return below(meta.graph, meaning, concepts(tops))


def _with_trait(meta: Dts, traits: str) -> Paths:
    own = _below(meta, "trait-concept", traits)
    subclasses = below(meta.graph, "class-subclass", own)
    return {name: (*own[path[0].source], *path) for name, path in subclasses.items()} | own
