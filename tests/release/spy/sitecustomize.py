"""Python runs this at its start. It notes each variable that mockservices looks for and that is not set."""

import os
import sys

LOG = os.path.join(os.environ["HOME"], "looked-for")


class Environ(type(os.environ)):
    def __getitem__(self, name):
        try:
            return super().__getitem__(name)
        except KeyError:
            caller = sys._getframe(1)
            while caller.f_code.co_name in ("get", "getenv", "__contains__"):
                caller = caller.f_back
            if caller.f_globals.get("__name__", "").startswith("mockservices"):
                with open(LOG, "a") as log:
                    log.write(f"{name}\n")
            raise


os.environ.__class__ = Environ
