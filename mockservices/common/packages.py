"""Importing every module of a package whose modules register routes or resolvers."""

import importlib
import pkgutil


def import_all(package: str) -> None:
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")
