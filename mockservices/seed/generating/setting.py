"""Where a backlog takes place: the product, its people, and the details that its reports mention."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random
from typing import TypeVar

from faker import Faker
from faker.config import AVAILABLE_LOCALES

from mockservices.common.suggest import did_you_mean
from mockservices.errors import UsageError
from mockservices.seed.generating.stories import project
from mockservices.seed.generating.wording import Facts
from mockservices.seed.models import DEFAULT_VIEWER

T = TypeVar("T")

_LATEST_END = datetime(2026, 4, 10, 17, tzinfo=UTC)  # fixed, so that the same arguments give the same bytes
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MAINTAINERS = 4
_MOST_DAYS = 7  # every outage in a backlog is still going on at its end


@dataclass(frozen=True)
class Person:
    login: str
    name: str
    first_name: str
    company: str


class Setting:
    """The source of everything that is made up. All of it follows from `random`."""

    def __init__(self, random: Random, locale: str, size: int) -> None:
        locale = locale.replace("-", "_")
        if locale not in AVAILABLE_LOCALES:
            hint = did_you_mean(locale, AVAILABLE_LOCALES) or " Use one such as en_US, de_DE or ja_JP."
            raise UsageError(f"there is no locale {locale!r}.{hint}")
        self.random = random
        self._packs: dict[int, list[int]] = {}
        # The people have a source of their own, so that the locale changes nothing else.
        self._names = Faker(locale)
        self._names.seed_instance(random.getrandbits(64))
        self._details = Faker("en_US")
        self._details.seed_instance(random.getrandbits(64))
        product = random.choice(project().products)
        self.package = product.lower()
        self.end = _LATEST_END - timedelta(weeks=random.randrange(20))
        self.start = self.end - timedelta(days=min(2 + size / 50, _MOST_DAYS))
        release = random.randrange(60, 120)
        self._logins = {DEFAULT_VIEWER, self.package}
        self._companies = [self._details.company() for _ in range(min(20 + 2 * size, 500))]
        self.maintainers = [self._person(product) for _ in range(_MAINTAINERS)]
        self.customers = [self._person(self.deal(self._companies)) for _ in range(min(8 + 2 * size, 2000))]
        domain = f"{self.package}.example"
        self.facts = {"product": product, "pkg": self.package, "domain": domain}
        self.facts |= {"host": f"app.{domain}", "api": f"api.{domain}"}
        for name, count in (("version", release), ("previous", release - 1)):
            self.facts[name] = "{}.{}.0".format(*divmod(count, 20))

    def things(self, count: int) -> list[dict[str, str]]:
        """Return the facts of up to `count` kinds of document, the plainly named ones first."""
        groups = (project().things, project().rarer_things)
        nouns = [noun for group in groups for noun in self.random.sample(group, len(group))]
        qualified = [f"{qualifier} {noun}" for qualifier in project().qualifiers for noun in nouns]
        self.random.shuffle(qualified)
        return [self.facts | _forms(noun) for noun in (nouns + qualified)[:count]]

    def moments(self, count: int) -> list[datetime]:
        """Return times in order, leaving the last hours free for replies."""
        latest = self.end - timedelta(hours=8)
        return sorted(
            self._details.date_time_between(self.start, latest, UTC).replace(microsecond=0) for _ in range(count)
        )

    def soon_after(self, moment: datetime) -> datetime:
        room = min((self.end - moment) / 2, timedelta(hours=9))
        return moment + timedelta(seconds=int(room.total_seconds() * self.random.uniform(0.05, 1)))

    def problem_facts(self, thing: Mapping[str, str], reported: datetime) -> Facts:
        """Return the details that every report of one problem shares."""
        random = self.random
        makers = {
            "weekday": lambda: _WEEKDAYS[(reported - timedelta(days=1)).weekday()],
            "time": lambda: f"{(reported - timedelta(minutes=random.randrange(40, 200))):%H:%M}"[:-1] + "0 UTC",
            "region": lambda: random.choice(("eu-west", "eu-north", "us-east", "ap-south")),
            "browser": lambda: f"{random.choice(('Firefox', 'Chrome', 'Edge'))} {random.randrange(136, 142)}",
        }
        return Facts(makers, thing)

    def report_facts(self, problem: Mapping[str, str], reporter: Person) -> Facts:
        """Return the details that are one reporter's own."""
        random = self.random
        makers = {
            "reporter": lambda: reporter.first_name,
            "company": lambda: reporter.company,
            "workspace": lambda: _slug(reporter.company),
            "company2": lambda: next(name for name in random.sample(self._companies, 9) if name != reporter.company),
            "colleague": self._names.first_name,
            "email": self._details.safe_email,
            "ref": lambda: f"{problem['prefix']}-{random.randrange(1000, 30000)}",
            "id": lambda: random.randrange(10_000, 99_000),
            "ticket": lambda: random.randrange(2_000, 9_000),
            "request": lambda: f"{random.getrandbits(48):012x}",
            "count": lambda: random.randrange(14, 70),
            "big": lambda: f"{random.randrange(31, 98) * 100:,}",
            "seconds": lambda: random.randrange(8, 19),
            "amount": lambda: f"{random.choice('€£$')}{random.randrange(4, 40) * 50:,}",
            "sso": lambda: random.choice(("Google sign-in", "single sign-on", "SAML")),
            "system": lambda: random.choice(("Windows 11", "macOS 15", "Ubuntu 24.04", "Windows 10")),
        }
        return Facts(makers, problem)

    def deal(self, choices: Sequence[T]) -> T:
        """Pick as from a pack of cards, so that nothing comes twice before everything has come once."""
        pack = self._packs.setdefault(id(choices), [])
        if not pack:
            pack += self.random.sample(range(len(choices)), len(choices))
        return choices[pack.pop()]

    def someone(self, among: list[Person], but: Person) -> Person:
        while (person := self.deal(among)) is but:
            pass
        return person

    def _person(self, company: str) -> Person:
        first, last = self._names.first_name(), self._names.last_name()
        given, family = _slug(first), _slug(last)
        forms = (f"{given}-{family}", given[:1] + family, given + family[:1], given + family)
        stem = self._names.random.choice(forms) if given and family else _slug(self._names.user_name()) or "user"
        login = stem = stem[:30].strip("-")
        while login in self._logins:
            login = f"{stem}{self._names.random.randrange(2, 10_000)}"
        self._logins.add(login)
        is_family_first = self._names.locales[0][:2] in ("ja", "zh", "ko", "hu", "vi")
        return Person(login, f"{last} {first}" if is_family_first else f"{first} {last}", first, company)


def _slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))


def _forms(noun: str) -> dict[str, str]:
    plural, words = noun + "s", re.split("[ -]", noun)
    return {
        "thing": noun,
        "things": plural,
        "Thing": noun.capitalize(),
        "Things": plural.capitalize(),
        "a_thing": f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}",
        "module": "_".join(words) + "s",
        "path": "-".join(words) + "s",
        "prefix": ("".join(word[0] for word in words) if len(words) > 1 else noun[:3]).upper(),
    }
