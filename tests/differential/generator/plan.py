"""What a program declares. It is settled before any code is written, so that the code can use all of it."""
from dataclasses import dataclass, field

from .kinds import Type


@dataclass(eq=False)
class Variable:
    name: str  # Or a longer text that names a place.
    kind: Type
    can_change: bool = True
    is_index: bool = False  # It lies in 0..4.
    weight: float = 1  # How often it is chosen.


@dataclass(eq=False)
class Model:
    kind: Type
    base: "Model | None" = None
    variables: list[Variable] = field(default_factory=list)  # Its own.
    states: list[str] = field(default_factory=list)  # With those that it inherits.
    has_track: bool = False

    def extends(self, other: "Model") -> bool:
        return other in (self, self.base)


@dataclass(eq=False)
class Routine:
    name: str
    parameters: list[Variable]  # Those that can change are `inout`.
    result: Type | None
    is_task: bool = False
    is_sealed: bool = False  # It knows nothing of the world, so the optimiser can do most with it.
    model: Model | None = None
    is_static: bool = False
    has_default: bool = False  # For its last parameter, an `int`.
    is_called: bool = False

    @property
    def is_pure(self) -> bool:
        return self.is_sealed and not any(parameter.can_change for parameter in self.parameters)


@dataclass
class Plan:
    kinds: list[Type]
    topics: dict[str, float]  # Factors for the weights in the grammar.
    variables: list[Variable] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)  # Each calls only those before it, and on purpose itself.


@dataclass(frozen=True)
class Scope:
    """Where a piece of code stands."""
    abilities: frozenset[str]
    variables: list[Variable]
    callable: list[Routine]
    routine: Routine | None = None
    model: Model | None = None
    loops: tuple[str, ...] = ()
    blocks: tuple[str, ...] = ()  # Labelled ones, and "" for a `switch`.
    nesting: int = 0
    shadowable: list[str] = field(default_factory=list)  # The locals of the blocks around this one.
