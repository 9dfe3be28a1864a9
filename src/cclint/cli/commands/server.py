"""`cclint server`."""

import gc
import sys

import click


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some clients always pass it
def server() -> None:
    """Run the language server on stdin and stdout."""
    from cclint.engine.registry import all_rules
    from cclint.lsp.server import server

    all_rules()  # or the first keystroke would wait for them
    gc.freeze()
    sys.setswitchinterval(0.001)  # a keystroke takes over from the thread that analyses the project
    server.start_io()
