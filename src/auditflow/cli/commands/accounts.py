"""`auditflow accounts`."""

import sys
from typing import Annotated

import typer

from auditflow.cli.failures import require_extra

Name = Annotated[str, typer.Argument(help="As decisions and sign-offs will show it.")]

group = typer.Typer(help="Manage who may sign in to the review app.")


@group.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_names()


@group.command("list")
def list_names() -> None:
    """List the accounts."""
    from auditflow.store import Store, accounts

    with Store() as store:
        names = accounts.names(store)
    for name in names:
        print(name)
    if not names:
        print("There are no accounts. To add one: auditflow accounts add NAME", file=sys.stderr)


@group.command()
def add(name: Name) -> None:
    """Add an account. Asks for its password, or reads a line of standard input."""
    from auditflow.store import Store, accounts

    with Store() as store:
        print(f"Added {accounts.add(store, name, _new_password())}.")
        if len(accounts.names(store)) == 1:
            print("From now on the review app asks everyone to sign in.")


@group.command()
def password(name: Name) -> None:
    """Give an account a new password, and end its sessions."""
    from auditflow.store import Store, accounts

    with Store() as store:
        name = accounts.set_password(store, name, _new_password())
    print(f"{name} has a new password, and is signed out everywhere.")


@group.command()
def remove(name: Name) -> None:
    """Remove an account, and end its sessions. Its decisions and sign-offs stay."""
    from auditflow.store import Store, accounts

    with Store() as store:
        print(f"Removed {accounts.remove(store, name)}.")
        if not accounts.names(store):
            print("No account is left: started again on loopback, the review app needs none.")


def _new_password() -> str:
    """Never an argument, which the shell's history and the list of processes would show."""
    require_extra("web", "an account", "argon2")
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")
