"""`grace-dash serve`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from grace_dash.cli.working import add_work_arguments, configuration, end_on_terminate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
    parser.add_argument("--port", type=int, default=8050, help="0 is any free port (%(default)s)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="where runs are kept (GRACE_DASH_DATA)")
    parser.add_argument(
        "--lessons", type=Path, metavar="FOLDER", help="a folder of your own lessons for Learn"
    )
    shared = parser.add_argument_group("a shared server")
    shared.add_argument("--prefix", metavar="PATH", help="the path under which a proxy shows the app")
    shared.add_argument(
        "--proxy-host", action="append", metavar="NAME", help="a name by which users reach the proxy"
    )
    shared.add_argument(
        "--no-token", action="store_true", help="let in anyone who can reach the server, with no access token"
    )
    add_work_arguments(parser)


def run(arguments: Namespace) -> None:
    from grace_dash.ui.server import serve

    config = configuration(
        arguments,
        folder=arguments.data,
        lessons=arguments.lessons,
        prefix=arguments.prefix,
        hosts=arguments.proxy_host and tuple(arguments.proxy_host),
        public=arguments.no_token,
        token="" if arguments.no_token else None,
    )
    end_on_terminate()
    serve(config, arguments.host, arguments.port, open_browser=not arguments.no_browser)
