"""Writes a large game's scripts: areas of files that extend, call and signal one another.

The mixture is the same at every size, so that ten times the lines are ten times the work for a linear compiler.
"""
import random
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

FILES_PER_AREA = 20
DEEPEST_MODEL = 5
DEEPEST_CALL = 6

CORE = """\
// What every area builds on.
event Damage { int amount; entity source; }
event Alarm { vec3 at; }
struct Waypoint { vec3 at; float pause = 0.5; }
int alarms;

int limit(int value, int most) {
    return value < most ? value : most;
}

model Actor {
    export int hp = 100;
    export Waypoint[] route;
    entity target;

    on Damage(d) { hp -= absorb(d.amount); }

    int absorb(int amount) { return amount; }
    float pace() { return 1; }

    task walk_to(vec3 goal) {
        defer { me.vel = vec3(0, 0, 0); }
        while (distance(me.pos, goal) > 2) {
            me.vel = normalize(goal - me.pos) * pace();
            wait;
        }
    }

    initial state Idle { wait 1 seconds; }
    final state Dead { wait 2 seconds; destroy(me); }
}
"""

PATTERN = Template("""\
<bulletml>
  <action label="top"><repeat><times>$a</times><action>
    <fire><direction type="sequence">$b</direction><bulletRef label="dart"/></fire><wait>$c</wait>
  </action></repeat></action>
  <bullet label="dart"><speed>1 + $$rank</speed><action>
    <wait>$b</wait><changeSpeed><speed>3</speed><term>$a</term></changeSpeed>
  </action></bullet>
</bulletml>
""")

# In the templates, $n numbers the file and $k the piece, $o is an imported file, and $a to $c are small numbers.
HEAD = Template("""\
enum Mood$n { calm, wary, angry, afraid }
struct Loot$n {
    string name = "trinket";
    int worth = $a;
    float weight;
}
event Signal$n { int strength; vec3 at; }
const int reach$n = $b * 4;
int visits$n;
private int calls;

private int blend(int left, int right) {
    return (left * $a + right) % 1009;
}

// What other files ask this one for.
int rate$n(int level) {
    int total = blend(level, reach$n);
    total += $lower;
    return limit(total, 100000);
}
""")

FUNCTIONS = [Template(text) for text in ("""\
int score${n}_$k(int[] marks, int bonus = $a) {
    int best = 0;
    int total = bonus;
    for (var i in 0..marks.length) {
        total += marks[i] * $b;
        if (marks[i] > best) best = marks[i];
    }
    return blend(total, best) + rate$o(best);
}
""", """\
// Keeps what is worth carrying.
Loot$n[] sift${n}_$k(Loot$n[] found, float room) {
    Loot$n[] kept;
    float left = room;
    for (var item in found) {
        if (item.weight > left || item.worth < $a) continue;
        left -= item.weight;
        kept.push(item);
    }
    calls += 1;
    return kept;
}
""", """\
string greet${n}_$k(Mood$n mood, string name) {
    switch (mood) {
        case Mood$n.calm: { return "Well met, {name}, at gate $n."; }
        case Mood$n.wary, Mood$n.afraid: {
            return "Keep {reach$n + $a} paces off, {name}.";
        }
        default: { return "Begone from post $n.$k!"; }
    }
}
""", """\
(vec3, float) steer${n}_$k(vec3 from, vec3 to, float phase) {
    var way = to - from;
    float span = length(way);
    if (span < $a) return (vec3(0, 0, 0), 0);
    var sway = vec3(cos(phase * $b), sin(phase * $c), 0);
    return (way / span + sway * 0.25, span);
}
""", """\
void tally${n}_$k(inout map<string, int> counts, string[] words) {
    for (var word in words) {
        if (word.length < $c) continue;
        counts[word] = counts.get(word, 0) + 1;
    }
    assert(counts.length < 10000, "too many words");
    visits$n += limit(words.length, $a);
}
""", """\
task int watch${n}_$k(int rounds) {
    int seen = 0;
    for (var round in 0..rounds) {
        race {
            wait $a frames;
            {
                var signal = wait Signal$o if (signal.strength > $c);
                seen += signal.strength;
            }
        }
    }
    return seen + rate$o(rounds);
}
""")]

MODEL = Template("""\
// A $k-star dweller of room $n.
model Dweller${n}_$k : $base {
    export int nerve${n}_$k = $a;
    Mood$n mood${n}_$k;
    Loot$n[] bag${n}_$k;
    static int count${n}_$k;

    init { count${n}_$k += 1; }

    on Signal$n(signal) {
        nerve${n}_$k -= limit(signal.strength, $b);
        if (nerve${n}_$k < 0) mood${n}_$k = Mood$n.afraid;
    }

    override int absorb(int amount) {
        return super.absorb(amount) - limit(rate$n(nerve${n}_$k), amount) / $c;
    }

    override state Idle {
        enter { visits$n += 1; }
        on Alarm(alarm) { target = sender; goto Busy${n}_$k; }
        wait $b frames;
        if (hp <= 0) goto Dead;
        if (random($a) == 0) goto Busy${n}_$k;
    }

    state Busy${n}_$k {
$activity        goto next Idle;
    }
$extra}
""")

ACTIVITIES = [Template(text) for text in ("""\
        for (var point in route) {
            wait walk_to(point.at);
            wait point.pause seconds;
        }
""", """\
        defer { mood${n}_$k = Mood$n.calm; }
        sync {
            wait walk_to(me.pos + vec3($a, $b, 0));
            wait until nerve${n}_$k > 0 || frame % $a == 0;
        }
        bag${n}_$k.push(Loot$n{name: "find $n", worth: rate$o(hp)});
""", """\
        for (var other in near(Actor, me.pos, reach$n)) {
            if (other != this) send(other, Damage{amount: absorb($c), source: me});
        }
        wait $a frames;
        send(target, Signal$o{strength: $b, at: me.pos});
""")]

EXTRAS = [Template(text) for text in ("", """
    override float pace() { return 1.0 + 0.1 * $c; }
""", """
    track Voice${n}_$k {
        state Quiet${n}_$k {
            every ($b frames) { if (hp < $a) goto Shout${n}_$k; }
        }
        state Shout${n}_$k {
            cry${n}_$k = asset("sfx/cry_$n");
            alarms += 1;
            wait $c seconds;
            goto Quiet${n}_$k;
        }
    }
    asset cry${n}_$k;
""")]


@dataclass
class Room:
    """One script file."""
    number: int
    call_depth: int = 0
    models: dict[str, int] = field(default_factory=dict)  # With how many bases each has.

    @property
    def path(self) -> str:
        return f"area{self.number // FILES_PER_AREA}/room{self.number}.migoi"


@dataclass(frozen=True)
class Edit:
    """Each makes the variable `observed` take another value."""
    path: str
    before: str
    after: str

    def applied(self, folder: Path) -> str:
        text = (folder / self.path).read_text()
        if self.before not in text:
            raise SystemExit(f"{self.path} does not hold {self.before!r}")
        return text.replace(self.before, self.after, 1)


@dataclass(frozen=True)
class Project:
    folder: Path
    lines: int
    files: int
    edits: dict[str, Edit]


class Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.random = random.Random(1)
        self.rooms: list[Room] = []
        self.lines = 0
        self.files = 0

    def write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)
        self.lines += text.count("\n") if path.endswith(".migoi") else 0
        self.files += 1

    def fill(self, template: Template, **names: object) -> str:
        draw = self.random.randint
        return template.substitute(names, a=draw(10, 40), b=draw(5, 20), c=draw(2, 6))

    def model(self, room: Room, imported: list[Room], **names: object) -> str:
        bases = [(name, depth) for other in imported for name, depth in other.models.items() if depth < DEEPEST_MODEL]
        base, depth = self.random.choice([("Actor", 0), *bases])
        room.models[f"Dweller{room.number}_{names['k']}"] = depth + 1
        return self.fill(MODEL, base=base, activity=self.fill(self.random.choice(ACTIVITIES), **names),
                         extra=self.fill(self.random.choice(EXTRAS), **names), **names)

    def add_room(self) -> None:
        """It imports some of the rooms just before it, and one from anywhere."""
        room = Room(len(self.rooms))
        near = self.rooms[-FILES_PER_AREA:]
        imported = self.random.sample(near, min(3, len(near))) + self.random.sample(self.rooms, min(1, len(near)))
        lower = next((other for other in imported if other.call_depth < DEEPEST_CALL), None)
        room.call_depth = lower.call_depth + 1 if lower else 0
        paths = sorted({"core.migoi", *(other.path for other in imported)})
        parts = ["".join(f'import "{path}";\n' for path in paths),
                 self.fill(HEAD, n=room.number, lower=f"rate{lower.number}(level + 1)" if lower else "level")]
        for piece in range(self.random.randint(4, 16)):
            other = self.random.choice([room, *imported])
            parts.append(self.fill(self.random.choice(FUNCTIONS), n=room.number, k=piece, o=other.number))
        for piece in range(self.random.randint(2, 5)):
            other = self.random.choice([room, *imported])
            parts.append(self.model(room, imported, n=room.number, k=piece, o=other.number))
        if room.number % FILES_PER_AREA == 0:
            parts.append(self.area_entrance(room))
        self.rooms.append(room)
        self.write(room.path, "\n".join(parts))

    def area_entrance(self, room: Room) -> str:
        """An area's first room and its cellar import one another."""
        area = room.number // FILES_PER_AREA
        self.write(f"area{area}/volley.xml", self.fill(PATTERN))
        spawns = "".join(f"    spawn {name}{{pos: vec3({area * 1000 + place * 10}, 0, 0)}};\n"
                         for place, name in enumerate(room.models))
        self.write(f"area{area}/cellar.migoi",
                   f'import "{room.path}";\nimport "volley.xml" as volley{area};\n'
                   f"\nvoid populate{area}() {{\n{spawns}}}\n"
                   f"\ntask trap{area}() {{\n    wait Alarm;\n    wait volley{area}();\n}}\n")
        return f'import "cellar.migoi";\n\nvoid enter{area}() {{\n    populate{area}();\n    start trap{area}();\n}}\n'

    def add_main(self, watched: Room) -> None:
        entrances = self.rooms[::FILES_PER_AREA]
        imports = "".join(f'import "{path}";\n' for path in sorted({room.path for room in [*entrances, watched]}))
        calls = "".join(f"    enter{area}();\n" for area in range(len(entrances)))
        self.write("main.migoi", f"{imports}\nint observed;\n\ntask main() {{\n{calls}    while (true) {{\n"
                                 f"        observed = rate{watched.number}(3) + reach{watched.number} + limit(7, 5);\n"
                                 "        wait;\n    }\n}\n")


def write_project(folder: Path, lines: int) -> Project:
    """Has at least so many lines of script, and BulletML besides."""
    writer = Writer(folder)
    writer.write("core.migoi", CORE)
    while writer.lines < lines or not writer.rooms:
        writer.add_room()
    room = writer.rooms[len(writer.rooms) // 2]
    writer.add_main(room)
    result = "    return limit(total"
    return Project(folder, writer.lines, writer.files, {
        "one function": Edit(room.path, result, f"    if (level > 0) total += 17;\n{result}"),
        "a function that gains effects": Edit(room.path, result, f"    calls += 1;\n    total += 17;\n{result}"),
        "a function inlined everywhere": Edit("core.migoi", "value : most;", "value : most - 1;"),
        "a declaration": Edit(room.path, f"const int reach{room.number} = ", f"const int reach{room.number} = 1 + "),
    })
