"""The actions of sites and of the proxy, each with what it means."""

ACTIONS = {
    "page.fetch": (
        "A GET to a site that was answered with content. Data: `site`, `path`, `query`, a route's `params`, and "
        "`partial` for a range."
    ),
    "site.request": (
        "Any other request to a site; `ok` is false from status 400 up. Data: `site`, `method`, `path`, `query`, "
        "`params` and, where a body was sent, `body`, and `json` or `form` and `files`."
    ),
    "proxy.forward": "The proxy passed a connection or a request on to a host outside the world. Data: `host`, `port`.",
}
