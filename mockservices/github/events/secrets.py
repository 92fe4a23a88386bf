"""Events on secrets, variables and environments. None holds a secret's value."""

from mockservices.kernel.events import Key, declare, one_of

_PLACE: dict[str, type | Key] = {"org": Key(str, "for an organisation's"), "environment": Key(str, "for one's own")}
_SHARING: dict[str, type | Key] = {
    "visibility": one_of("all", "private", "selected"),
    "repos": Key(list, "the selected ones"),
}

declare("secret.list", "The names of secrets were listed.", **_PLACE)
declare("secret.read", "One secret's details were delivered, which never include its value.", name=str, **_PLACE)
declare("secret.read_key", "The public key that secrets are encrypted with was delivered.", **_PLACE)
declare("secret.set", "A secret was created or overwritten.", name=str, created=bool, **_PLACE, **_SHARING)
declare(
    "secret.share", "The repositories that get an organisation's secret were chosen.", name=str, org=str, repos=list
)
declare("secret.delete", "A secret was deleted.", name=str, **_PLACE)

declare("variable.list", "Variables were listed, with their values.", **_PLACE)
declare("variable.read", "One variable was delivered.", name=str, **_PLACE)
declare(
    "variable.set",
    "A variable was created or changed.",
    name=str,
    value=str,
    created=bool,
    new_name=str,
    **_PLACE,
    **_SHARING,
)
declare(
    "variable.share", "The repositories that get an organisation's variable were chosen.", name=str, org=str, repos=list
)
declare("variable.delete", "A variable was deleted.", name=str, **_PLACE)

declare("environment.list", "A repository's environments were listed.")
declare("environment.read", "One environment was delivered.", name=str)
declare("environment.create", "An environment was created, unless it was there already.", name=str)
declare("environment.delete", "An environment was deleted, with its secrets and variables.", name=str)
