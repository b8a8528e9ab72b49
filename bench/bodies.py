"""Motion and queries beside plain loops, and how contacts and `near` grow with the number of entities."""
import argparse
from dataclasses import dataclass

from contest import SCENES, Target, built_helper, figures_of, native_module, print_table, print_targets


@dataclass(frozen=True)
class Scene:
    name: str
    title: str
    share: int  # It has this many times fewer entities than --bodies.
    most: float | None = None


BESIDE_LOOPS = [
    Scene("motion", "Motion", 1, most=1.2),
    Scene("query", "Query, components added together", 1, most=1.2),
    Scene("partial_query", "Query, every other entity has both", 1),
    Scene("shuffled_query", "Query, one added in random order", 1),
]
GROWING = [
    Scene("contacts", "Contacts", 10, most=13),
    Scene("near", "near", 10, most=13),
    Scene("near_with_writes", "near, writing pos between queries", 10, most=13),
    Scene("each_near", "each_near", 10, most=13),
]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bodies", type=int, default=1_000_000,
                        help="how many move or are queried; contacts and near have a tenth")


def run(options: argparse.Namespace) -> None:
    helper, module = built_helper("bodies", options), native_module(SCENES / "bodies.migoi", options)
    print("Processor time for a step or a query, the least of several runs.\n", flush=True)
    targets = []
    for scenes, peer in ((BESIDE_LOOPS, "Plain loop"), (GROWING, "A tenth of them")):
        rows = [["Milliseconds", "Entities", "Migoi", peer, "Ratio"]]
        for scene in scenes:
            count = options.bodies // scene.share
            seconds = figures_of([helper, module, scene.name, str(count), str(options.runs)])
            ratio = seconds["migoi"] / seconds["peer"]
            rows.append([scene.title, f"{count:,}", *(f"{seconds[name] * 1000:.3f}" for name in ("migoi", "peer")),
                         f"{ratio:.2f}"])
            if scene.most is not None:
                targets.append(Target(f"{scene.title} / {peer.lower()}", ratio, most=scene.most))
        print_table(rows)
    print_targets(targets)
