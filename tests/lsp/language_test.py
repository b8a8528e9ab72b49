"""What the server knows of scripts, patterns and BulletML."""
import os
import subprocess
import unittest

from client import Case, edited, part_of

BASE = """\
// The top of the file.

// Hurts whoever gets it.
event Damage { int amount; }
enum Mood { calm, angry }
struct Waypoint { vec3 at; float pause = 0.5; }
extern bool can_see(entity viewer, entity other);
extern component Sprite { int picture; }
int wave;
private int secret;

model Actor {
    export int hp = 100;  // At 0 it dies.
    private int hidden;
    static int count;
    /* Takes some
       health away. */
    void hurt(int amount, bool loudly = false) { hp -= amount; }
    task walk(vec3 goal) { wait; }
    state Idle { wait; }
    track Gun { state Armed { pause(Gun); } }
}

model Door { state Idle { goto Shut; } state Shut { goto Idle; } }
model Bolt { float size; void flash(int times) {} }
void heal(Actor actor, int amount) {}
void heal(Door door) {}
"""
GUARD = """\
import "base.migoi";
import "boss.shot" as boss;
import "lotus.xml";

model Guard : Actor {
    var mood = Mood.calm;
    Waypoint[] route;
    override void hurt(int amount, bool loudly = false) { super.hurt(amount); }
    override state Idle { goto hp > 0 ? Chase : Idle; }
    state Chase {
        var door = spawn Door{};
        if (door.in_state(Shut) || current_state == Idle) hurt(1);
        wait boss.fan(3, 4);
        wait lotus();
        outer: for (var point in route) { if (point.pause > 1) break outer; }
        Damage hit;
        hit = wait Damage if (hit.amount > 1);
        //
    }
    on Damage(Damage d) { send(me, Damage{amount: d.amount}); }
    track Gun { state Reloading { resume(Gun); } }
}
"""
BOSS = """\
include "base.migoi"
// Spreads shots out.
pattern fan(count, gap)
  var turn = gap
  repeat COUNT
    fire bolt, aim + turn, 2
  end
end
pattern spark : Bolt
  size = gl.wave
  call flash, 2
  call Fan, 1, 2
  //
end
"""
LOTUS = """\
<bulletml>
  <action label="top"><actionRef label="bloom"/></action>
  <action label="bloom">
    <fire><bulletRef label="bloom"/></fire>
    <!---->
  </action>
  <bullet label="bloom"/>
</bulletml>
"""
FILES = {"base.migoi": BASE, "guard.migoi": GUARD, "boss.shot": BOSS, "lotus.xml": LOTUS}
GAPS = {"guard.migoi": "//\n", "boss.shot": "//\n", "lotus.xml": "<!---->\n"}


class Game(Case):
    def setUp(self):
        super().setUp()
        self.write(FILES)
        self.editor.start()

    def typing(self, name, code):
        """Puts code into the gap that the file has for it."""
        return self.editor.type(name, FILES[name].replace(GAPS[name], code + "\n"))


class Diagnostics(Game):
    def test_each_notation_has_errors_with_fixes(self):
        editor = self.editor
        for name, wrong, right, code in [
            ("guard.migoi", "h¦rut(1);", "hurt(1);", "unknown_name"),
            ("guard.migoi", "wait ¦3;", "wait 3 frames;", "bad_wait"),
            ("guard.migoi", "¦hp = 1", "hp = 1;", "missing_semicolon"),
            ("boss.shot", "¦vanihs", "vanish", "bad_pattern"),
            ("lotus.xml", '<actionRef label="¦blom"/>', '<actionRef label="bloom"/>', "pattern_warning"),
        ]:
            with self.subTest(wrong):
                cursor = self.typing(name, wrong)["position"]
                self.assertEqual(editor.codes(name), [code])
                asked = {**editor.document(name), "range": {"start": cursor, "end": cursor}}
                self.assertEqual(editor.request("textDocument/codeAction",
                                                {**asked, "context": {"diagnostics": [], "only": ["source"]}}), [])
                [action] = editor.request("textDocument/codeAction", {**asked, "context": {"diagnostics": []}})
                self.assertEqual(action["diagnostics"], editor.diagnostics(name))
                fixed = editor.texts_after(action["edit"])[name]
                self.assertEqual(fixed, FILES[name].replace(GAPS[name], right + "\n"))
                editor.type(name, fixed)
                self.assertEqual(editor.codes(name), [])


class Completion(Game):
    def labels(self, place):
        items = self.editor.request("textDocument/completion", place)
        return [item["label"] for item in sorted(items, key=lambda item: item["sortText"])]

    def check(self, place, wanted, unwanted=None):
        """Without `unwanted`, nothing else may be offered."""
        labels = self.labels(place)
        self.assertEqual(len(labels), len(set(labels)))
        if unwanted is None:
            self.assertEqual(sorted(labels), sorted(wanted.split()))
        self.assertEqual([name for name in wanted.split() if name not in labels], [])
        self.assertEqual([name for name in (unwanted or "").split() if name in labels], [])

    def test_in_statements(self):
        for code, *expected in [
            ("¦", "door hit hp mood walk Chase can_see wave Damage print clamp me int while boss",
             "point secret hidden"),
            ("this.¦", "hp mood hurt walk pos heal can_see in_state destroy", "hidden wave door Chase while sqrt"),
            ("if (this.h¦", "hp hurt", "door"),
            ("if (hp > 0 && this.¦ {\n}", "hp", "door"),
            ("print(max(1, [route[0].¦", "at pause"),
            ("hurt(1,\n route[0].¦\n", "at pause"),
            ("for (int i = 0; i < route.¦", "length push pop sort contains first", "keys at"),
            ("for (var p in route) { p.at.¦ }", "x y z xy length normalize dot", "push sqrt"),
            ("var n = hp > 1 ? route[0].¦", "at pause"),
            ('print("hp {route[0].¦', "at pause"),
            ('print("hp {route[0].¦");', "at pause"),
            ('"text".¦', "length split trim", "push"),
            ("map<int, bool> m; m.¦", "keys get length", "push"),
            ("(me as Sprite).¦", "picture pos", "hp"),
            ("me.¦", "pos vel can_see", "hp heal"),
            ("mood = Mood.¦", "calm angry"),
            ("Actor.¦", "count Idle Armed"),
            ("super.¦", "hurt walk"),
            ("wait boss.¦", "fan spark"),
            ("start this.¦", "walk", "door"),
            ("goto ¦", "Idle Chase Armed Reloading next previous_state"),
            ("door.in_state(¦", "Shut", "point"),
            ("spawn ¦", "Actor Door Bolt Guard"),
            ("attach(me, ¦", "Actor Door Bolt Guard Sprite"),
            ("if (me is ¦)", "Actor Door Bolt Guard Sprite"),
            ("send(me, Damage{¦", "amount"),
            ("var w = Waypoint{pause: 1, ¦};", "at pause"),
            ("spawn Guard{¦", "hp mood pos", "hurt door"),
            ("on ¦", "Damage Destroyed Touch"),
            ("wait 3 ¦", "frames seconds", "hp"),
            ("int ¦", ""), ("// this.¦", ""), ('print("this.¦");', ""), ("var x = 1.¦", ""), ("nothing.¦", ""),
        ]:
            with self.subTest(code):
                self.check(self.typing("guard.migoi", code), *expected)
        self.assertEqual(self.labels(self.typing("guard.migoi", "¦"))[:2], ["door", "hit"])
        self.assertEqual(self.labels(self.typing("guard.migoi", "wait ¦"))[0], "Damage")

    def test_in_declarations(self):
        for code, *expected in [
            ("¦", "model import Actor int", "track wave"),
            ("model A : ¦", "A Actor Door Bolt"),
            ("model A {\n¦\n}", "state on Waypoint", "import wave"),
            ("model A {\non ¦\n}", "Damage Destroyed Touch"),
            ("void f(int a, ¦", "Waypoint float", "wave"),
            ("void f(Actor a) {\nif (a.¦", "hp", "hidden"),
            ("int n = ¦", "wave", "secret"),
            ('import "¦', "base.migoi boss.shot guard.migoi lotus.xml migoi/player", "new.migoi"),
            ('import "migoi/¦";', "player tiled pattern"),
            ('import ".\\b¦";', "base.migoi boss.shot guard.migoi lotus.xml"),
        ]:
            with self.subTest(code):
                self.check(self.editor.type("new.migoi", 'import "base.migoi";\n' + code), *expected)

    def test_an_import_offers_folders(self):
        self.write({"foes/bat.migoi": "", ".hidden/a.migoi": ""})
        self.check(self.editor.type("new.migoi", 'import "¦'), "foes", ".hidden")
        self.check(self.editor.type("new.migoi", 'import "foes/¦'), "bat.migoi")

    def test_an_item_replaces_the_word_and_says_what_it_is(self):
        items = self.editor.request("textDocument/completion", self.typing("guard.migoi", "/*😀*/ this.h¦"))
        [item] = [each for each in items if each["label"] == "hp"]
        self.assertEqual((item["detail"], item["documentation"]["value"]),
                         ("export int Actor.hp = 100", "At 0 it dies."))
        self.assertIn("this.hp\n", edited(self.editor.text("guard.migoi"), [item["textEdit"]]))
        self.check({**self.typing("guard.migoi", "if (hp <¦"), "context": {"triggerKind": 2}}, "")

    def test_in_patterns(self):
        for name, code, *expected in [
            ("boss.shot", "¦", "fire repeat size vx", "sin hp"),
            ("boss.shot", "fire ¦", "bullet fan spark Actor Door Bolt Guard Registers Extras", "wave"),
            ("boss.shot", "CALL f¦", "fan flash", "Bolt"),
            ("boss.shot", "var mine = 1\nvel 1, sin(2 * ¦", "mine size aim a cos", "turn hp fire"),
            ("boss.shot", "gl.¦", "wave time score rank", "secret aim_point"),
            ("boss.shot", "end\npattern other : ¦", "Bolt", "fan"),
            ("boss.shot", "// fire ¦", ""),
            ("lotus.xml", "<¦", "fire wait repeat actionRef", "speed bullet"),
            ("lotus.xml", "<changeSpeed><¦", "speed term"),
            ("lotus.xml", "<repeat><times>1</times></¦", "repeat"),
            ("lotus.xml", '<actionRef label="¦', "top bloom"),
            ("lotus.xml", "<fire><bulletRef label='¦'/></fire>", "bloom"),
            ("lotus.xml", '<fire><direction type="¦">', "aim absolute relative sequence"),
            ("lotus.xml", "<fireRef ¦", "label"),
            ("lotus.xml", '<actionRef note="it\'s" label="¦', "top bloom"),
            ("lotus.xml", "<wait>2 * $r¦", "$rank $rand"),
            ("lotus.xml", "<!-- <¦", ""),
        ]:
            with self.subTest(code):
                self.check(self.typing(name, code), *expected)

    def test_signatures(self):
        for name, code, label, parameter in [
            ("guard.migoi", "hurt(¦", "override void Guard.hurt(int amount, bool loudly = false)", "int amount"),
            ("guard.migoi", "super.hurt(max(1, 2), ¦);", "void Actor.hurt(int amount, bool loudly = false)",
             "bool loudly = false"),
            ("guard.migoi", "if (can_see(me,\n ¦", "extern bool can_see(entity viewer, entity other)", "entity other"),
            ("guard.migoi", "this.heal(¦", "void heal(Actor actor, int amount)", "int amount"),
            ("guard.migoi", "heal(d¦oor);", "void heal(Door door)", "Door door"),
            ("guard.migoi", "var x = clamp(dt, 0.5¦, 1);", "float clamp(float x, float low, float high)", "float low"),
            ("guard.migoi", "route.insert(0, Waypoint{pause: 1, at: ¦", "void insert(int i, Waypoint x)", "Waypoint x"),
            ("guard.migoi", 'assert(true, "a, ¦b");', "assert(condition, why)", "why"),
            ("guard.migoi", "wait boss.fan(1, ¦", "pattern fan(count, gap)", "gap"),
            ("boss.shot", "vel 1, ¦", "vel x, y, z", "y"),
            ("boss.shot", "fire fan, aim, 2, ¦", "fire fan, direction, speed, count, gap", "count"),
            ("boss.shot", "call flash, ¦", "call flash, int times", "int times"),
            ("boss.shot", "wait lerp(1, (2 + ¦", "float lerp(float a, float b, float t)", "float b"),
        ]:
            with self.subTest(code):
                shown = self.editor.request("textDocument/signatureHelp", self.typing(name, code))
                signature = shown["signatures"][shown["activeSignature"]]
                self.assertEqual(signature["label"], label)
                self.assertEqual(label[slice(*signature["parameters"][shown["activeParameter"]]["label"])], parameter)
        for code in ["hurt(1); ¦", "if (¦", "unknown(¦"]:
            self.assertIsNone(self.editor.request("textDocument/signatureHelp", self.typing("guard.migoi", code)))


class Navigation(Game):
    def test_hover(self):
        for name, piece, declaration, comment in [
            ("guard.migoi", "goto ¦hp", "export int Actor.hp = 100", "At 0 it dies."),
            ("guard.migoi", "super.¦hurt", "void Actor.hurt(int amount, bool loudly = false)",
             "Takes some\nhealth away."),
            ("guard.migoi", "on ¦Damage", "event Damage {\n    int amount;\n}", "Hurts whoever gets it."),
            ("guard.migoi", "var ¦mood", "Mood Guard.mood = Mood.calm", ""),
            ("guard.migoi", "Mood.calm¦", "Mood.calm = 0", ""),
            ("guard.migoi", "(¦point.", "Waypoint point", ""),
            ("guard.migoi", "point.¦pause", "float Waypoint.pause = 0.5", ""),
            ("guard.migoi", "boss.¦fan", "pattern fan(count, gap)", "Spreads shots out."),
            ("guard.migoi", "¦send", "send(e, event)", "`send(e, event)`, `broadcast(event)`: Delivers an event"),
            ("guard.migoi", "== ¦Idle", "override state Guard.Idle", ""),
            ("guard.migoi", "wait ¦lotus", "task lotus()", ""),
            ("guard.migoi", '"¦base', '"base.migoi"', "The top of the file."),
            ("base.migoi", "¦wave", "int wave", ""),
            ("boss.shot", "+ ¦turn", "var turn", ""),
            ("boss.shot", "¦size", "float Bolt.size", ""),
            ("boss.shot", "¦aim", "aim", "The direction to the player, from 0 to 360."),
            ("lotus.xml", "<¦fire", "<fire>", "Fires a bullet."),
        ]:
            with self.subTest(piece):
                shown = self.editor.request("textDocument/hover", self.editor.at(name, piece))["contents"]["value"]
                self.assertEqual(shown.partition("\n")[2], f"{declaration}\n```\n\n{comment}".strip())

    def definition(self, name, piece):
        return self.editor.places(self.editor.request("textDocument/definition", self.editor.at(name, piece)))

    def test_definition(self):
        for name, piece, place in [
            ("guard.migoi", ": ¦Actor", "base.migoi:12"), ("guard.migoi", ") ¦hurt(1)", "guard.migoi:8"),
            ("guard.migoi", "void ¦hurt", "base.migoi:18"), ("guard.migoi", "(¦Shut)", "base.migoi:24"),
            ("guard.migoi", "{¦amount:", "base.migoi:4"), ("guard.migoi", "break ¦outer", "guard.migoi:15"),
            ("guard.migoi", '"¦base', "base.migoi:1"), ("guard.migoi", "boss.¦fan", "boss.shot:3"),
            ("guard.migoi", "wait ¦lotus", "lotus.xml:1"), ("boss.shot", "fire ¦bolt", "base.migoi:25"),
            ("boss.shot", "gl.¦wave", "base.migoi:9"), ("boss.shot", "¦COUNT", "boss.shot:3"),
            ("boss.shot", '"¦base', "base.migoi:1"), ("lotus.xml", 'bulletRef label="¦', "lotus.xml:7"),
        ]:
            with self.subTest(piece):
                self.assertEqual(self.definition(name, piece), [place])

    def test_a_built_in_library_can_be_opened(self):
        place = self.editor.type("a.migoi", 'import "migoi/player"; bool b = ¦key_down(Keys.a);')
        [found] = self.editor.request("textDocument/definition", place)
        library = self.editor.name_of(found["uri"])
        self.assertEqual(part_of(self.editor.text(library), found["range"]), "key_down")
        self.editor.type(library)
        self.assertEqual(self.editor.codes(library), [])

    def test_places_follow_edits_inside_routines(self):
        editor = self.editor
        editor.type("guard.migoi")
        self.assertEqual(editor.codes("guard.migoi"), [])
        for body in ["{\n\n hp -= amount; }", "{\n oops\n\n}", "{\n\n\n var wave = hp; }"]:
            editor.type("base.migoi", BASE.replace("{ hp -= amount; }", body))
            self.assertEqual(self.definition("boss.shot", "call ¦flash"), [f"base.migoi:{25 + body.count(chr(10))}"])
            renamed = editor.rename(editor.at("guard.migoi", "(¦Shut)"), "Closed")
            self.assertEqual(renamed, {name: editor.text(name).replace("Shut", "Closed") for name in renamed})
            self.assertEqual(len(renamed), 2)

    def test_references_and_highlights(self):
        editor = self.editor
        place = editor.at("guard.migoi", ") ¦hurt(1)")
        for with_declarations, wanted in [(True, ["base.migoi:18", "guard.migoi:12", "guard.migoi:8", "guard.migoi:8"]),
                                          (False, ["guard.migoi:12", "guard.migoi:8"])]:
            asked = {**place, "context": {"includeDeclaration": with_declarations}}
            self.assertEqual(editor.places(editor.request("textDocument/references", asked)), wanted)
        found = editor.request("textDocument/documentHighlight", place)
        self.assertEqual([part_of(GUARD, each["range"]) for each in found], ["hurt"] * 3)

    def test_outline(self):
        def tree(symbols, text):
            for each in symbols:
                self.assertIn(part_of(text, each["selectionRange"]), part_of(text, each["range"]))
            return " ".join(each["name"] + (f"({tree(each['children'], text)})" if each["children"] else "")
                            for each in symbols)
        for name, wanted, last in [
            ("guard.migoi", "Guard(mood route hurt Idle Chase on Damage Gun(Reloading))",
             GUARD[GUARD.find("model"):-1]),
            ("boss.shot", "fan spark", BOSS[BOSS.find("pattern spark"):-1]),
            ("lotus.xml", "top bloom bloom", '<bullet label="bloom"/>'),
        ]:
            symbols = self.editor.request("textDocument/documentSymbol", self.editor.document(name))
            self.assertEqual(tree(symbols, FILES[name]), wanted)
            self.assertEqual(part_of(FILES[name], symbols[-1]["range"]), last)
        found = self.editor.request("workspace/symbol", {"query": "wayp"})
        self.assertEqual(self.editor.places(each["location"] for each in found), ["base.migoi:6"])

    def test_generated_cpp(self):
        for name, piece, head in [("guard.migoi", "¦wait lotus", "Guard.Chase"), ("guard.migoi", "¦send", "on Damage"),
                                  ("boss.shot", "¦size", "pattern_spark"), ("lotus.xml", "<¦fire", "action_bloom")]:
            code = self.editor.request("migoi/generatedCpp", self.editor.at(name, piece))
            self.assertEqual(code["name"], name.split(".")[0] + ".cpp")
            self.assertIn(head, code["text"].split("\n")[code["line"]])
        self.assertEqual(self.refusal("migoi/generatedCpp", self.typing("guard.migoi", "oops")).code, -32803)

    def test_formatting_gives_what_fmt_gives(self):
        def format_edits(name, text):
            self.editor.type(name, text)
            return self.editor.request("textDocument/formatting", {
                **self.editor.document(name), "options": {"tabSize": 4, "insertSpaces": True}})
        for name, text in [("a.migoi", '\n\nvoid f( ){\nprint("😀" );  \n\n\n\n  // é\n}'),
                           ("b.migoi", "void g() {\r\n\r\n\r\nreturn;\r\n\r\n\r\nreturn;\r\n}\r\n\r\n"),
                           ("c.shot", "loop\nwait 1\n   end\n"), ("d.migoi", "\n \n")]:
            self.write({name: text})
            subprocess.run([os.environ["MIGOI"], "fmt", self.folder / name], check=True)
            formatted = (self.folder / name).read_bytes().decode()
            self.assertEqual(edited(text, format_edits(name, text)), formatted)
            self.assertEqual(format_edits(name, formatted), [])
        self.assertIsNone(format_edits("a.migoi", "int  a = ;"))


class Rename(Game):
    def test_all_that_stands_for_one_thing_changes(self):
        for name, piece, olds in [
            ("base.migoi", "event ¦Damage", ["Damage"]), ("base.migoi", "¦hurt(", ["hurt"]),
            ("boss.shot", "fire ¦bolt", ["Bolt", "bolt"]), ("base.migoi", "¦flash", ["flash"]),
            ("base.migoi", "¦wave", ["wave"]), ("boss.shot", "¦size", ["size"]),
            ("guard.migoi", "¦fan", ["fan", "Fan"]),
            ("guard.migoi", "resume(¦Gun", ["Gun"]), ("base.migoi", "¦calm", ["calm"]),
            ("guard.migoi", "Damage ¦hit", ["hit"]), ("guard.migoi", "¦outer", ["outer"]),
            ("boss.shot", "¦turn", ["turn"]), ("base.migoi", "¦Shut", ["Shut"]),
        ]:
            with self.subTest(piece):
                wanted = dict(FILES)
                for old in olds:
                    wanted = {file: text.replace(old, "fresh_name") for file, text in wanted.items()}
                self.assertEqual({**FILES, **self.editor.rename(self.editor.at(name, piece), "fresh_name")}, wanted)

    def test_namesakes_stay(self):
        editor = self.editor
        self.assertEqual(editor.rename(editor.at("guard.migoi", "== ¦Idle"), "Rest"),
                         {"guard.migoi": GUARD.replace("Idle", "Rest"), "base.migoi": BASE.replace("Idle", "Rest", 1)})
        self.assertEqual(editor.rename(editor.at("base.migoi", "¦heal(Door"), "mend"),
                         {"base.migoi": BASE.replace("heal(Door", "mend(Door")})
        self.assertEqual(editor.rename(editor.at("lotus.xml", 'actionRef label="¦'), "open up"),
                         {"lotus.xml": LOTUS.replace("bloom", "open up", 2)})
        self.assertEqual(editor.rename(editor.at("guard.migoi", "wait ¦boss"), "b"),
                         {"guard.migoi": GUARD.replace("as boss", "as b").replace("boss.fan", "b.fan")})

    def test_a_state_that_is_passed_around_takes_its_namesakes_along(self):
        self.typing("guard.migoi", "var wanted = Idle; print(door.current_state == wanted);")
        renamed = self.editor.rename(self.editor.at("guard.migoi", "state ¦Idle"), "Rest")
        self.assertEqual(renamed["base.migoi"], BASE.replace("Idle", "Rest"))

    def test_refusals(self):
        for name, piece, new, reason in [
            ("base.migoi", "¦Door", "Bolt", "base.migoi:25: `Bolt` is already declared"),
            ("guard.migoi", "Waypoint[] ¦route", "hp", "`hp` is already declared"),
            ("base.migoi", "hurt(int ¦amount", "hp", "read-only"),
            ("guard.migoi", "var ¦door", "while", "would be an error at guard.migoi:11"),
            ("guard.migoi", "Damage(Damage ¦d)", "1st", "begins with no digit"),
            ("base.migoi", "float ¦size", "x", "`x` at boss.shot:10 would stand for something else"),
            ("boss.shot", "var ¦turn", "aim", "`aim` at boss.shot:6 would stand for something else"),
            ("lotus.xml", 'action label="¦bloom', "top2", "begins with `top`"),
            ("lotus.xml", 'action label="¦bloom', "a<b", "without `<`"),
            ("base.migoi", "¦can_see", "sees", "`extern`"), ("base.migoi", "¦picture", "image", "`extern`"),
            ("guard.migoi", "¦send", "post", "built in"), ("guard.migoi", "wait ¦lotus", "l", "named after its file"),
            ("guard.migoi", '"¦base', "other", "names a file"), ("guard.migoi", "¦model", "m", "nothing to rename"),
        ]:
            with self.subTest(piece):
                refusal = self.refusal("textDocument/rename", {**self.editor.at(name, piece), "newName": new})
                self.assertEqual(refusal.code, -32803)
                self.assertIn(reason, str(refusal))
        for text, new, reason in [
            ("int total; void f() { int ¦n = 1; print(total + n); }", "total", "would stand for something else"),
            ("int ¦ticks; void f() { print(frame); }", "frame", "would stand for something else"),
            ("void ¦main() {}", "run", "where the program starts"),
            ("void f(¦Touch t) {}", "Bump", "built in"),
            ("int ¦n;\nvoid f() { print(n + ); }", "m", "an error hides what `n` means at a.migoi:2"),
            ("int ¦ammo; extern model Gun { state Idle; }", "shells", "Gun.model.cpp` may name `ammo`"),
        ]:
            self.write({"other/Gun.model.cpp": "void reload() { ammo(cx) = 6; }"})
            place = self.editor.type("other/a.migoi", text)
            self.assertIn(reason, str(self.refusal("textDocument/rename", {**place, "newName": new})))

    def test_preparing(self):
        prepared = self.editor.request("textDocument/prepareRename", self.editor.at("boss.shot", "fire b¦olt"))
        self.assertEqual((part_of(BOSS, prepared["range"]), prepared["placeholder"]), ("bolt", "Bolt"))
        refusal = self.refusal("textDocument/prepareRename", self.editor.at("base.migoi", "¦can_see"))
        self.assertEqual(refusal.code, -32803)

    def test_saves_and_maps_are_thought_of(self):
        editor = self.editor
        self.write({"level.tmx": '<map><object class="Guard"><property name="hp"/></object></map>'})
        for name, text in editor.rename(editor.at("base.migoi", "¦hp"), "health").items():
            editor.type(name, text)
        shown = [each["params"]["message"] for each in editor.heard if each.get("method") == "window/showMessage"]
        self.assertEqual(shown, ["`level.tmx` still says `hp`; change that in Tiled"])
        cursor = editor.at("base.migoi", "int ¦health")["position"]
        [action] = editor.request("textDocument/codeAction", {
            **editor.document("base.migoi"), "range": {"start": cursor, "end": cursor}, "context": {"diagnostics": []}})
        editor.type("base.migoi", editor.texts_after(action["edit"])["base.migoi"])
        self.assertIn('@was("hp") export int health = 100;', editor.text("base.migoi"))
        self.assertEqual(editor.codes("base.migoi"), [])


if __name__ == "__main__":
    unittest.main()
