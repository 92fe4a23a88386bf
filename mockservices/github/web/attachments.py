"""Uploaded images and videos."""

from mockservices.github.core.issues import attachments
from mockservices.github.web.rendering import plain
from mockservices.github.web.visit import PageVisit, page
from mockservices.net.replies import Reply


@page(attachments.PATH + "/{key}", "attachment.read")
def download(visit: PageVisit) -> Reply:
    content_type, content = attachments.read(visit.call, visit.params["key"])
    reply = plain(content)  # for its headers, which keep a script in an SVG from running
    reply.headers["Content-Type"] = content_type
    return reply
