"""Where named instances keep their files. `mockservices env` passes through here, so it imports nothing but os."""

import os


def state_home() -> str:
    if chosen := os.environ.get("MOCKSERVICES_HOME"):
        return os.path.abspath(os.path.expanduser(chosen))
    xdg = os.environ.get("XDG_STATE_HOME", "")
    return os.path.join(xdg if os.path.isabs(xdg) else os.path.expanduser("~/.local/state"), "mockservices")
