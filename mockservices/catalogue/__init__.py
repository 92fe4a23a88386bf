"""Every kind of event, for code that reads events or names them. Importing a module of events declares them."""

import mockservices.github.events
import mockservices.net.events
import mockservices.sites.events  # noqa: F401
from mockservices.kernel.events import EVENT_TYPES, check_name

__all__ = ["EVENT_TYPES", "check_name"]
