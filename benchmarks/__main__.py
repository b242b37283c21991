"""`python -m benchmarks [NAME...]` prints a table, and fails if a target is missed."""

import argparse
import importlib
import pkgutil
import platform
import sys

import benchmarks
from benchmarks.services import clean_up_when_terminated


def main() -> int:
    names = [each.name for each in pkgutil.iter_modules(benchmarks.__path__) if each.name != "__main__"]
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in names}
    runs = {name: module.run for name, module in modules.items() if hasattr(module, "run")}
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"any of {', '.join(runs)}")
    chosen = parser.parse_args().names or list(runs)
    if unknown := set(chosen) - set(runs):
        parser.error(f"there is no benchmark called {min(unknown)}; choose from {', '.join(runs)}")
    print(f"Python {platform.python_version()} on {platform.machine()}")
    missed = False
    clean_up_when_terminated()
    for name in chosen:
        print(f"\n{name}")
        for result in runs[name]():
            verdict = result.target and f"{result.target}: {'met' if result.met else 'MISSED'}"
            print(f"  {result.name:<52}{result.figure:>12}  {verdict}".rstrip(), flush=True)
            missed |= not result.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
