"""Whose request it is."""

from typing import NamedTuple

from fastapi import Request

from auditflow.results.review import Identity


class Person(NamedTuple):
    name: str
    identity: Identity | None  # None for a name that was only typed


def signed_in(request: Request) -> Person | None:
    person: Person | None = getattr(request.state, "person", None)
    return person


def acting(request: Request, typed: str) -> Person:
    """Under whose name a change is recorded. Someone who is signed in cannot type another."""
    return signed_in(request) or Person(typed.strip(), None)
