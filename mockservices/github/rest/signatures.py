"""The author, committer or tagger that a request names."""

from datetime import UTC, datetime, timedelta

from mockservices.github.gitstore.objects import Signature
from mockservices.github.rest.fields import bad_field
from mockservices.github.rest.request import Request


def signature_in(request: Request, name: str, otherwise: Signature) -> Signature:
    fields = request.body.nested(name)
    if fields is None or not fields.values:
        return otherwise
    who, date = (fields.required("name", str), fields.required("email", str)), fields.optional("date", str)
    if date is None:
        return Signature(*who, request.call.seconds)
    try:
        moment = datetime.fromisoformat(date)
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        return Signature(
            *who, int(moment.astimezone(UTC).timestamp()), (moment.utcoffset() or timedelta()) // timedelta(minutes=1)
        )
    except (ValueError, OverflowError):
        raise bad_field("date", date, "a valid date-time") from None
