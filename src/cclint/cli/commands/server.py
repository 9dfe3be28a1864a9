"""`cclint server`."""

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some clients always pass it
def server() -> None:
    """Run the language server on stdin and stdout."""
    from cclint.lsp.server import server

    server.start_io()
