"""Follows links through pages and style sheets, to find the files that they use."""

from collections.abc import Mapping

from hanoi_pages.links.extract import LinkIndex


def find_reachable_paths(indexes: Mapping[str, LinkIndex], root_paths: set[str]) -> set[str]:
    """The roots that are in `indexes`, and every path that they lead to, built or not."""
    reached = root_paths & indexes.keys()
    pending = list(reached)
    while pending:
        targets = {target for link in indexes[pending.pop()].links if (target := link.target)}
        pending += [path for path in targets - reached if path in indexes]
        reached |= targets
    return reached
