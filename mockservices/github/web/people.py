"""The front page, and those of people and organisations."""

from mockservices.github.core import lookup
from mockservices.github.core.activity import activity
from mockservices.github.core.people import people
from mockservices.github.web.rendering import render
from mockservices.github.web.visit import PageVisit, page
from mockservices.net.replies import Reply


@page("/", "repo.list")
def front(visit: PageVisit) -> Reply:
    visit.call.note("repo.list", None, owner=None)
    repos, neighbours = visit.page(activity.visible_repos(visit.call))
    return render(visit, "account", account=None, members=[], repos=repos, neighbours=neighbours)


@page("/{login}", "user.read")
@page("/apps/{app}", "user.read")
def profile(visit: PageVisit) -> Reply:
    call = visit.call
    account = people.read(call, lookup.account(call, visit.params.get("login") or f"{visit.params['app']}[bot]"))
    call.note("repo.list", None, owner=account.login)
    repos, neighbours = visit.page([repo for repo in activity.visible_repos(call) if repo.owner_id == account.id])
    members = people.members(call, account)
    if members:
        call.note("member.list", None, org=account.login)
    return render(visit, "account", account=account, members=members, repos=repos, neighbours=neighbours)
