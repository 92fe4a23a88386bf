"""Creating and changing variables."""

from mockservices.github.core.call import Call
from mockservices.github.core.errors import Conflict, Unprocessable
from mockservices.github.core.secrets import settings
from mockservices.github.core.secrets.settings import Place, Sharing
from mockservices.github.model.secrets import Variable


def create(call: Call, place: Place, name: str, value: str, sharing: Sharing) -> None:
    with settings.writing(call, Variable, place, "set", name, value=value, created=True) as attempt:
        attempt.data |= settings.sharing_data(call, store(call, place, name, value, sharing))


def store(call: Call, place: Place, name: str, value: str, sharing: Sharing = settings.WITH_ALL) -> Variable:
    """A new one, inside the caller's write."""
    _check_is_free(call, place, name)
    return call.put(Variable(**settings.new_fields(call, Variable, place, name, sharing), value=_checked(value)))


def edit(call: Call, place: Place, name: str, new_name: str | None, value: str | None, sharing: Sharing) -> None:
    with settings.writing(call, Variable, place, "set", name, value=value, created=False) as attempt:
        old = settings.need(call, Variable, place, name)
        fields = settings.changed_fields(call, place, old, sharing)
        if new_name is not None and new_name.upper() != old.name:
            _check_is_free(call, place, new_name)
            fields["name"] = attempt.data["new_name"] = settings.checked_name(Variable, new_name)
        changed = call.update(old, value=old.value if value is None else _checked(value), **fields)
        attempt.data |= settings.sharing_data(call, changed)


def _check_is_free(call: Call, place: Place, name: str) -> None:
    if settings.find(call, Variable, place, name):
        raise Conflict("Already exists - Variable already exists")


def _checked(value: str) -> str:
    if not value:
        raise Unprocessable("Variable value cannot be empty.")
    settings.check_size(value.encode())
    return value
