"""`auditflow mcp`."""

from pathlib import Path
from typing import Annotated

import typer

from auditflow.cli.failures import require_extra
from auditflow.cli.options import Offline
from auditflow.cli.storing import NoStore
from auditflow.errors import UsageError


def mcp(
    folders: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FOLDER]...", help="The server opens filings only in these folders."
        ),
    ] = None,
    offline: Offline = False,
    no_store: NoStore = False,
) -> None:
    """Serve the auditors' tools to an assistant: an MCP server on standard input and output."""
    require_extra("mcp", "the MCP server", "mcp")
    import asyncio

    from auditflow.mcp.filings import ServedFilings
    from auditflow.mcp.server import serve
    from auditflow.mcp.toolbox import Toolbox

    toolbox = Toolbox(ServedFilings(folders or [], offline), use_store=not no_store)
    try:
        asyncio.run(serve(toolbox.tools()))
    except* OSError:  # the SDK writes to the file descriptor, so `watched_streams` sees nothing
        raise UsageError("the connection to the assistant is broken; start it again") from None
