"""`auditflow taxonomy`."""

from pathlib import Path
from typing import Annotated

import typer

from auditflow.cli.failures import complain
from auditflow.cli.options import Offline
from auditflow.errors import UsageError
from auditflow.settings import Settings
from auditflow.taxonomy import install as installer
from auditflow.taxonomy.addresses import FIRST_YEAR
from auditflow.taxonomy.library import open_library

group = typer.Typer(help="List and install standard taxonomies.")


@group.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_years()


@group.command("list")
def list_years() -> None:
    """Show what this machine has of each US-GAAP year."""
    library = open_library(Settings(), offline=True)
    cache = library.sources.downloads
    print("Year  Concepts  Relationships  The DQC's lists  Found in")
    holdings = installer.holdings(library)
    for year, place, (concepts, relationships, lists), _ in holdings:
        folder = cache if place and place.is_relative_to(cache) else library.sources.folder
        row = f"{year}  {concepts:8}  {relationships:13}  {lists:15}  {folder if place else ''}"
        print(row.rstrip())
    print("\nAn audit downloads what it lacks. To do so now: auditflow taxonomy install YEAR")
    for cause in dict.fromkeys(cause for holding in holdings for cause in holding.damage):
        complain(cause)


@group.command()
def install(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="YEAR|PACKAGE.zip|LIST.csv|LIST.json...",
            help="A year to download, a publisher's taxonomy package, or one of the DQC's lists.",
        ),
    ],
    offline: Offline = False,
) -> None:
    """Put taxonomies into the cache, so that audits need no network."""
    library = open_library(Settings(), offline)
    missing: list[str] = []
    for name in names:
        if Path(name).is_file():
            print(f"{name}: installed {installer.install_file(library, Path(name))} file(s)")
        elif name.isdecimal() and int(name) >= FIRST_YEAR:
            lacking = installer.install_year(library, int(name))
            print(f"us-gaap {name}: installed{' in part' if lacking else ''}")
            missing += lacking
        else:
            raise UsageError(f"{name} is neither a file nor a year from {FIRST_YEAR} on")
    for reason in missing:
        complain(reason)
    raise typer.Exit(2 if missing else 0)
