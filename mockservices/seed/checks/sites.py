"""Mistakes in `env`, `sites` and `faults`."""

import os
import re
from collections.abc import Iterator, Sequence

from mockservices.catalogue import check_name
from mockservices.errors import UsageError
from mockservices.seed.checks.common import folder_mistakes, keyed, missing, nesting_mistakes, repeats
from mockservices.seed.mistakes import Mistake
from mockservices.seed.models import FaultSpec, ReplySpec, RouteSpec, SeedSpec, SiteSpec
from mockservices.seed.readers.text import KeyPath

# A seed's variables end up in the user's shell. These would run code there, or lead a client out of the world.
_RESERVED = re.compile(
    r"(?!GH_REPO$)(?:GH|GIT|LD|DYLD|BASH|ZSH|FISH|SSH|SSL|OPENSSL|CURL|XDG|NODE|NPM|PIP|UV|MOCKSERVICES)_.*"
    r"|(?:PYTHON|PERL|RUBY|LESS|PROMPT|RPROMPT).*|R?PS\d|.*(?:_PROXY|PAGER|EDITOR|ASKPASS|_CA_BUNDLE|JAVA_OPTIONS)"
    r"|(?:|CD|F|MAN|MAIL|CLASS|GCONV_|MODULE_)PATH|GITHUB_(?:TOKEN|API_URL|GRAPHQL_URL|ENTERPRISE_TOKEN)"
    r"|.*_FUNCTIONS|JAVA_TOOL_OPTIONS|HOME|SHELL|SHELLOPTS|BASHOPTS|ENV|IFS|ZDOTDIR|VISUAL|BROWSER|HISTFILE"
    r"|(?:READ)?NULLCMD|RANDOM|SRANDOM|SECONDS|OPTIND|HISTCMD|HISTSIZE|LINENO|MAILCHECK|COLUMNS|LINES",
    re.IGNORECASE,
)
_GITHUB_HOST = re.compile(r"(.*\.)?(github|githubusercontent)\.com")
_SITE_ACTIONS = ("page.fetch", "site.request")
_FRAMING_HEADERS = ("content-length", "transfer-encoding")


def env_mistakes(seed: SeedSpec) -> Iterator[Mistake]:
    variables: list[tuple[KeyPath, object]] = [(("env", name), name) for name in seed.env]
    variables += keyed(seed.sites, ("sites",), "env")
    first: dict[object, KeyPath] = {}
    for path, name in variables:
        if _RESERVED.fullmatch(str(name)):
            yield Mistake(path, f"a seed cannot set {name}: it could run code, or lead clients out of the world.")
        if (earlier := first.setdefault(name, path)) != path:
            yield Mistake(path, f"the variable {name} is set twice.", earlier)


def sites_mistakes(sites: Sequence[SiteSpec]) -> Iterator[Mistake]:
    yield from repeats("site name", keyed(sites, ("sites",), "name"))
    yield from repeats("host", keyed(sites, ("sites",), "host"))
    for index, site in enumerate(sites):
        at = ("sites", index)
        yield from folder_mistakes((*at, "root"), site.root)
        yield from nesting_mistakes((*at, "files"), site.files)
        if site.host and _GITHUB_HOST.fullmatch(site.host):
            yield Mistake((*at, "host"), f"{site.host} belongs to the mock GitHub.")
        for position, name in enumerate(site.templates):
            if name not in site.files and not (site.root and os.path.isfile(site.root / name)):
                yield Mistake((*at, "templates", position), f"there is no file {name!r} under root.", (*at, "root"))
        first: dict[str, KeyPath] = {}
        for position, route in enumerate(site.routes):
            here = (*at, "routes", position)
            if (earlier := first.setdefault(route.method + re.sub(r"\{\w+\}", "{}", route.path), here)) != here:
                message = f"{route.method} {route.path} has two routes. For a sequence of answers, use `replies`."
                yield Mistake(here, message, earlier)
            yield from _route_mistakes(route, here)


def _route_mistakes(route: RouteSpec, at: KeyPath) -> Iterator[Mistake]:
    if route.replies and (route.status != 200 or route.headers or (route.body, route.json_body) != (None, None)):
        yield Mistake((*at, "replies"), "with `replies`, put status, headers, body and json in each reply.")
    yield from _reply_mistakes(route, at)
    for index, reply in enumerate(route.replies):
        yield from _reply_mistakes(reply, (*at, "replies", index))


def _reply_mistakes(reply: ReplySpec, at: KeyPath) -> Iterator[Mistake]:
    if reply.body is not None and reply.json_body is not None:
        yield Mistake((*at, "json"), "give `body` or `json`, not both.")
    if reply.status in (204, 304) and (reply.body or reply.json_body is not None):
        yield Mistake((*at, "status"), f"an answer with status {reply.status} has no body.")
    for name in reply.headers:
        if name.lower() in _FRAMING_HEADERS:
            yield Mistake((*at, "headers", name), "the server sets this header itself.")


def faults_mistakes(seed: SeedSpec) -> Iterator[Mistake]:
    names = [site.name for site in seed.sites]
    for index, fault in enumerate(seed.faults):
        yield from fault_mistakes(fault, ("faults", index))
        if fault.site is not None and fault.site not in names:
            yield missing(("faults", index, "site"), "site", fault.site, names)


def fault_mistakes(fault: FaultSpec, at: KeyPath) -> Iterator[Mistake]:
    try:
        if fault.action is not None:
            check_name(fault.action)
    except UsageError as error:
        yield Mistake((*at, "action"), str(error))
    effects = [key for key in ("status", "drop", "refuse", "rate_limit") if getattr(fault, key)]
    if not effects and fault.delay is None:
        yield Mistake(at, "a fault needs an effect: status, delay, drop, refuse or rate_limit.")
    if len(effects) > 1:
        yield Mistake((*at, effects[1]), f"cannot go with `{effects[0]}`: only `delay` joins another effect.")
    if fault.retry_after is not None and not (fault.status or fault.rate_limit):
        yield Mistake((*at, "retry_after"), "needs `status` or `rate_limit`.")
    if fault.stored and (fault.refuse or fault.rate_limit):
        yield Mistake((*at, "stored"), "goes with `status`, `drop` or `delay`: a refused request stores nothing.")
    yield from _reasons_never_to_fire(fault, at)


def _reasons_never_to_fire(fault: FaultSpec, at: KeyPath) -> Iterator[Mistake]:
    """A harness would believe that its agent had coped with such a fault."""
    action = fault.action or ""
    if fault.rate_limit and (fault.site or action in _SITE_ACTIONS or action.startswith("git.")):
        message = "is GitHub's, for its API. For a site or git, use `status: 429` with `retry_after`."
        yield Mistake((*at, "rate_limit"), message)
    if action == "proxy.forward":
        yield Mistake((*at, "action"), "what the proxy passes on is never faulted. To refuse it, start with --offline.")
    elif fault.site and action and action not in _SITE_ACTIONS:
        yield Mistake(
            (*at, "action"), f"never happens on a site. Leave out `site`, or use {' or '.join(_SITE_ACTIONS)}."
        )
    if "?" in (fault.path or ""):
        yield Mistake((*at, "path"), "is matched without the query. Leave out the `?` and what follows it.")
