"""Whose request it is."""

from typing import NamedTuple

from fastapi import Request

from auditflow.results.review import Identity

OWN_SIGN_OUT = "/sign-out"


class Person(NamedTuple):
    name: str
    identity: Identity | None  # None for a name that was only typed


def signed_in(request: Request) -> Person | None:
    person: Person | None = getattr(request.state, "person", None)
    return person


def signed_in_name(request: Request) -> str | None:
    return person.name if (person := signed_in(request)) else None


def sign_out_address(request: Request) -> str | None:
    """The app's own, the sign-on proxy's, or none where there is no session to end."""
    address: str | None = getattr(request.state, "sign_out", None)
    return address


def acting(request: Request, typed: str) -> Person:
    """Under whose name a change is recorded. Someone who is signed in cannot type another."""
    return signed_in(request) or Person(typed.strip(), None)
