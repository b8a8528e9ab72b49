"""Files as people save them give the result of the clean file, and an ambiguous one is refused at its place."""
import codecs
import json
import re
import unittest

from desk import MIGOI, Desk

# One file of each kind that the tool reads. `NOTE` stands in comments, and a line that counts follows each.
GAME = {
    "base/migoi.module": "// NOTE\nname base\nopen\n",
    "base/lib/rules.migoi": "// NOTE\nint twice(int n) {\n    /* NOTE */ return n * 2;  // NOTE\n}\n",
    "game/migoi.module": "name game  // NOTE\nbase ../base\n",
    "game/main.migoi": """import "migoi/player";  // NOTE
import "migoi/tiled";
import "lib/rules.migoi";
import "shots/fan.shot" as fan;
import "shots/dart.xml" as dart;

model Guard {
    export int hp;
    init { print(hp); }
}

task main() {
    print(twice(21));  // NOTE
    print([tile_at("floor", vec3(12, 4, 0)), tile_at("roof", vec3(4, 4, 0))]);
    wait fan();
    wait dart();
    print(frame);
    wait until key_pressed(Keys.space);
    print((frame, aim_point));
}
""",
    "game/shots/fan.shot": 'include "parts/rest.shot"  // NOTE\nrepeat 2\n    print 10, 2.5\n    call rest\nend\n',
    "game/shots/parts/rest.shot": "// NOTE\nwait 3\n",
    "game/shots/dart.xml": """<bulletml type="vertical">
    <!-- NOTE -->
    <action label="top">
        <wait>
            2 + 3
        </wait>
        <wait>1</wait>
    </action>
</bulletml>
""",
    "game/level.tmx": """<map width="2" height="1" tilewidth="8" tileheight="8">
    <!-- NOTE -->
    <tileset firstgid="1" source="parts/tiles.tsj"/>
    <layer name="floor" width="2" height="1"><data encoding="csv">
        1, 2
    </data></layer>
    <layer name="roof" width="2" height="1"><data encoding="base64">
        AwAAAAAAAAA=
    </data></layer>
    <objectgroup><object id="1" template="parts/guard.tx"/></objectgroup>
</map>
""",
    "game/parts/tiles.tsj": '{\n    "type": "tileset", "tilewidth": 8, "tileheight": 8,\n    "tilecount": 4\n}\n',
    "game/parts/guard.tx": """<template>
    <!-- NOTE -->
    <object class="Guard"><properties><property name="hp" type="int" value="7"/></properties></object>
</template>
""",
    "game/keys.txt": "// NOTE\n20 space aim 1.5,2\n",
}
PRINTED = "7\n42\n[1, 2]\n10 2.5\n10 2.5\n12\n(20, (1.5, 2, 0))\n"


def encoded(encoding, mark=b""):
    return lambda text: mark + text.encode(encoding)


def replaced(old, new):
    return lambda text: text.replace(old, new).encode()


def notepad(text):
    return codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le")


WAYS = {
    "a byte-order mark": encoded("utf-8-sig"),
    "UTF-16 from Notepad": notepad,
    "big-endian UTF-16": encoded("utf-16-be", codecs.BOM_UTF16_BE),
    "UTF-16 without a mark": encoded("utf-16-le"),
    "CRLF": replaced("\n", "\r\n"),
    "CR": replaced("\n", "\r"),
    "no final newline": lambda text: text.rstrip().encode(),
    "tabs": replaced(" ", "\t"),
    "trailing spaces": replaced("\n", " \t \n"),
    "non-breaking spaces": replaced(" ", "\xa0"),
    "trailing non-breaking spaces": replaced("\n", "\xa0\n"),
    "full-width spaces": replaced(" ", "\u3000"),
    # The last of these characters ends in the byte of a backslash.
    "Shift-JIS comments": lambda text: text.replace("NOTE", "ボス　の性能").encode("cp932"),
    "Windows-1252 comments": lambda text: text.replace("NOTE", "“café”\xa0– €").encode("cp1252"),
}


class Saving(Desk):
    def play(self, files, *options, below, level="game/level.tmx"):
        self.write(files, below)
        return self.output("run", f"{below}/game", "--map", f"{below}/{level}", "--input", f"{below}/game/keys.txt",
                           "--hash", *options)

    def setUp(self):
        super().setUp()
        self.clean = self.play(GAME, below="clean")
        self.assertEqual(self.clean.partition("hash")[0], PRINTED)

    def test_each_way_to_save_every_kind_of_file(self):
        for way, save in WAYS.items():
            with self.subTest(way):
                self.assertEqual(self.play({name: save(text) for name, text in GAME.items()}, below=way), self.clean)

    def test_backslashes_in_references(self):
        files = {name: re.sub(r"\b(lib|shots|parts)/|(\.\.)/", r"\1\2\\", text) for name, text in GAME.items()}
        self.assertEqual(sum(text.count("\\") for text in files.values()), 7)
        self.assertEqual(self.play(files, below="windows"), self.clean)

    def test_upper_case_extensions(self):
        def play_with(extensions, below):
            def upper(text):
                return re.sub(rf"\.({extensions})\b", lambda found: found[0].upper(), text)
            files = {upper(name): upper(text) for name, text in GAME.items()}
            return self.play(files, below=below, level="game/level.TMX")
        self.assertEqual(play_with("migoi|tmx|tsj|tx", "dos"), self.clean)
        # The state, and so its hash, names a pattern by its file.
        self.assertEqual(play_with("migoi|tmx|tsj|tx|shot|xml", "all").partition("hash")[0], PRINTED)
        self.write({"lone/a.migoi": "model Guard { export int hp; }\nmodel Unused {}"})
        self.finish(self.start(MIGOI, "generate", "lone", "-o", "out", "--only", "dos/game/level.TMX"))
        self.assertEqual([path.name for path in (self.folder / "out").glob("a.*.hpp")], ["a.Guard.hpp"])

    def test_bulletml_with_a_prefix(self):
        dart = re.sub(r"<(/?)(?=\w)", r"<\1b:", GAME["game/shots/dart.xml"]).replace(" type=", ' xmlns:b="urn:b" type=')
        self.assertEqual(self.play({**GAME, "game/shots/dart.xml": dart}, below="prefix"), self.clean)
        self.write({"a.xml": dart.replace("2 + 3", "$oops"), "other.xml": "<b:other>"}, "folder")
        self.assertEqual(re.findall(r"^(\S+): error", self.refusal("check", "folder"), re.MULTILINE),
                         ["folder/a.xml:5:13"])

    def test_a_pattern_typed_with_a_japanese_keyboard(self):
        wide = {ord(plain): ord(plain) + 0xfee0 for plain in "0123456789.,"} | {ord(" "): "\u3000"}
        include, rest = GAME["game/shots/fan.shot"].split("\n", 1)
        for comma in "，、":
            pattern = include + "\n" + rest.translate(wide).replace("，", comma)
            self.assertEqual(self.play({**GAME, "game/shots/fan.shot": pattern}, below=comma), self.clean)

    def test_paths_with_spaces_quotes_and_japanese_names(self):
        def odd(text):
            return re.sub(r"\b(lib|shots|parts)/", r"\1 弾's $x; #1/", text)
        files = {odd(name): odd(text) for name, text in GAME.items()}
        below = "ゲーム \"it's\" $HOME; #2"
        self.environment["MIGOI_CACHE"] = str(self.folder / below / "cache")
        for options in [], ["--native", "--config", "debug"]:
            self.assertEqual(self.play(files, *options, below=below).partition("hash")[0], PRINTED)


class DeclaredEncodings(Desk):
    SCRIPT = """import "migoi/pattern"; import "migoi/tiled"; import "a.xml" as a;
        model Gun { on Fired(fired) { print((fired.shot as Extras).text["name"]); } state Firing { wait a(); stop; } }
        task main() { print(map_property("name", "")); spawn Gun{}; wait 3 frames; }"""
    PATTERN = '<bulletml><action label="top"><fire><bullet><name>{}</name></bullet></fire></action></bulletml>'
    MAP = ('<map width="1" height="1" tilewidth="8" tileheight="8">'
           '<properties><property name="name" value="{}"/></properties></map>')

    def test_patterns_and_maps_give_their_text_in_utf8(self):
        for declared, saved, text in [
                ("Shift_JIS", "cp932", "性能\\~①"), ("Windows-31J", "cp932", "弾"), ("EUC-JP", "euc-jp", "弾幕"),
                ("windows-1252", "cp1252", "“café” €"), ("ISO-8859-1", "latin-1", "café"), ("GBK", "gbk", "子弹"),
                ("iso-8859-15", "iso-8859-15", "€"), ("windows-1251", "cp1251", "пуля"), ("EUC-KR", "euc-kr", "탄막"),
                ("UTF-16", "utf-16", "弾🎮"), ("Shift_JIS", "utf-8", "弾"), ("ISO-8859-1", "utf-16", "café")]:
            with self.subTest(declared=declared, saved=saved):
                head = f'<?xml version="1.0" encoding="{declared}"?>\n'
                self.write({"main.migoi": self.SCRIPT, "a.xml": (head + self.PATTERN.format(text)).encode(saved),
                            "a.tmx": (head + self.MAP.format(text)).encode(saved)})
                printed, _ = self.finish(self.start(MIGOI, "run", "main.migoi", "--map", "a.tmx"))
                self.assertEqual(printed, f"{text}\n{text}\n")

    def test_a_declaration_may_follow_blank_lines(self):
        head = '\r\n  <?xml version="1.0" encoding="windows-1252"?>'
        self.write({"main.migoi": self.SCRIPT, "a.xml": (head + self.PATTERN.format("é")).encode("cp1252"),
                    "a.tmx": (head + self.MAP.format("€")).encode("cp1252")})
        self.assertEqual(self.finish(self.start(MIGOI, "run", "main.migoi", "--map", "a.tmx"))[0], "€\né\n")

    def test_labels_in_an_unknown_encoding_compare_by_their_bytes(self):
        self.write({"main.migoi": 'import "a.xml" as a; task main() { wait a(); print(frame); }',
                    "a.xml": """<bulletml><action label="top"><actionRef label="弾"/></action>
                        <action label="幕"><wait>9</wait></action><action label="弾"><wait>4</wait></action>
                        </bulletml>""".encode("cp932")})
        self.assertEqual(self.output("run", "main.migoi"), "4\n")

    def test_wide_spaces_in_text_are_kept(self):
        text = "\u3000a\xa0b\u3000"
        document = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
                    "properties": [{"name": "name", "value": '"' + text}]}
        self.write({"main.migoi": 'import "migoi/tiled"; void main() { print(map_property("name", "")); }',
                    "a.tmx": "<!-- it's -->" + self.MAP.format("'>" + text),
                    "a.tmj": json.dumps(document, ensure_ascii=False)})
        self.assertEqual(self.output("run", "main.migoi", "--map", "a.tmx"), f"'>{text}\n")
        self.assertEqual(self.output("run", "main.migoi", "--map", "a.tmj"), f'"{text}\n')


class Messages(Desk):
    def test_a_mistake_has_the_same_place_however_its_file_is_saved(self):
        mistakes = {"a.migoi": ("// NOTE\nvoid main() {\n    print(oops);\n}\n", "3:11"),
                    "a.shot": ("// NOTE\nwait 1\nwait oops(1)\n", "3:6"),
                    "a.xml": ('<bulletml><!-- NOTE -->\n<action label="top">\n<wait> $oops</wait></action>'
                              '</bulletml>\n', "3:8")}
        for way, save in WAYS.items():
            with self.subTest(way):
                self.write({name: save(text) for name, (text, _) in mistakes.items()})
                places = re.findall(r"^(\S+): error", self.refusal("check", *mistakes), re.MULTILINE)
                self.assertEqual(places, [f"{name}:{place}" for name, (_, place) in mistakes.items()])

    def test_columns_count_the_characters_of_a_declared_encoding(self):
        text = '<?xml version="1.0" encoding="Shift_JIS"?>\n<bulletml><!-- 弾幕 --><action label="top"><wait>$oops'
        self.write({"a.xml": (text + "</wait></action></bulletml>").encode("cp932")})
        self.assertRegex(self.refusal("check", "a.xml"), r"a.xml:2:48: error: .*\n.*<!-- 弾幕 -->")

    def test_an_ambiguous_source_gets_one_message_with_its_cause(self):
        def script(statement):
            return f"void main() {{\n    {statement}\n}}"
        extra = '<bulletml>\n<action label="top"><fire><bullet><name>弾</name></bullet></fire></action></bulletml>'
        for name, content, place, cause in [
                ("a.migoi", script("print(“hi”);"), "2:11", "curly quote"),
                ("a.migoi", script("print(‘h’);"), "2:11", "curly quote"),
                ("a.migoi", script('print("hi”);'), "2:11", "curly quote"),
                ("a.migoi", script("print(1)；"), "2:13", "only looks like `;`"),
                ("a.migoi", script('print("café");').encode("cp1252"), "2:15", "string is not UTF-8"),
                ("a.migoi", script('print("表示 本 能");').encode("cp932"), "2:12", "string is not UTF-8"),
                ("a.migoi", script("print('é');").encode("cp1252"), "2:12", "character is not UTF-8"),
                ("a.migoi", script("\u3000print(1);").encode("cp932"), "2:5", "text is not UTF-8"),
                ("a.shot", "wait 1\ninclude “b.shot”", "2:9", "curly quote"),
                ("a.shot", 'wait 1\ninclude "b.shot”', "2:9", "curly quote"),
                ("a.shot", 'wait 1\ninclude "弾.shot"'.encode("cp932"), "2:9", "save the file as UTF-8"),
                ("a.shot", "wait 1\nwait １".encode("cp932"), "2:6", "save the file as UTF-8"),
                ("a.xml", "<bulletml>\n<action label=“top”/></bulletml>", "2:15", "curly quote"),
                ("a.xml", '<bulletml><action label="top">\n<wait>１０</wait></action></bulletml>', "2:7", "like `10`"),
                ("a.xml", '<bulletml><action label="top">\n<wait>1 ＋ 2</wait></action></bulletml>', "2:9", "like `+`"),
                ("a.xml", '<bulletml><action label="top">\n<wait>1．5</wait></action></bulletml>', "2:7", "like `1.5`"),
                ("a.xml", extra.encode("cp932"), "2:36", "not UTF-8"),
                ("m/migoi.module", "name m\nbase “../b”", "2:6", "curly quote"),
                ("m/migoi.module", "name m\nbase ../弾".encode("cp932"), "2:6", "not UTF-8")]:
            with self.subTest(content):
                self.write({name: content, "m/a.migoi": ""})
                errors = self.refusal("check", name.partition("/")[0])
                self.assertEqual(re.findall(r"^(\S+): error", errors, re.MULTILINE), [f"{name}:{place}"], errors)
                self.assertIn(cause, errors)

    def test_an_ambiguous_map_is_refused_with_its_cause(self):
        start = '<map width="1" height="1" tilewidth="8" tileheight="8">\n'
        for content, message in [
                (start + "<imagelayer name=“sky”/></map>", "line 2: .* curly quote"),
                ((start + '<imagelayer name="café"/></map>').encode("cp1252"), "layer `caf.`: .* not UTF-8"),
                ('{"width": 1,\n"layers": [{},\n]}', "line 3: .* remove the comma after the last item"),
                ('{"width": 1,\n}', "line 2: .* remove the comma after the last item"),
                ('{"width": 1,\n// wide\n"height": 1}', "line 2: .* cannot hold comments"),
                ('/* a map */ {"width": 1}', "line 1: .* cannot hold comments"),
                ('{"width": 1,\n"class": “sky”}', "line 2: .* curly quote"),
                ('{"width": 1,\n"class": "café"}'.encode("cp1252"), "line 2: .* not UTF-8")]:
            with self.subTest(content):
                self.write({"a.migoi": "", "a.tmx": content})
                self.assertRegex(self.refusal("check", "a.migoi", "--map", "a.tmx"), "a.tmx: " + message)


class Tools(Desk):
    def test_fmt_changes_nothing_but_the_layout(self):
        texts = {"a.migoi": ("// NOTE\nint  a=1;  // NOTE\n", "// NOTE\nint a = 1;  // NOTE\n"),
                 "a.shot": ("loop // NOTE\nwait 1\nend\n", "loop // NOTE\n  wait 1\nend\n")}
        ways = {way: save for way, save in WAYS.items() if not re.search("spaces|tabs|final", way)}
        ways["UTF-16 beyond 16 bits"] = lambda text: notepad(text.replace("NOTE", "弾🎮"))
        for way, save in ways.items():
            with self.subTest(way):
                self.write({name: save(before) for name, (before, _) in texts.items()})
                self.assertEqual(self.output("fmt", *texts), "")
                self.assertEqual([self.read(name) for name in texts], [save(after) for _, after in texts.values()])

    def test_fmt_leaves_damaged_utf16_alone(self):
        for end in b"\x00\xd8", b"!":
            self.write({"a.migoi": notepad("int  a; // ") + end})
            self.assertIn("`a.migoi`: its UTF-16 is damaged", self.refusal("fmt", "a.migoi"))
            self.assertEqual(self.read("a.migoi"), notepad("int  a; // ") + end)

    def test_to_cpp_keeps_how_a_script_is_saved(self):
        script = "// 弾\nmodel Gun {\n    int shots() { return 1; }\n}\n"
        self.write({"plain/a.migoi": script, "notepad/a.migoi": notepad(script)})
        for folder in "plain", "notepad":
            self.output("to-cpp", folder, "--model", "Gun")
        self.assertIn(b"extern model Gun", self.read("plain/a.migoi"))
        self.assertEqual(self.read("notepad/a.migoi"), notepad(self.read("plain/a.migoi").decode()))

    def test_the_watcher_follows_a_file_from_one_way_of_saving_to_the_next(self):
        script = "int version() {{ return {}; }}  // NOTE\n"
        self.write({"弾 a/LIB.MIGOI": script.format(0), "弾 a/main.migoi": """import ".\\LIB.MIGOI";
            task main() { for (var i in 0..4) { wait until version() == i; print(i); } }"""})
        tool = self.start(MIGOI, "run", "弾 a", "--watch", "--frames", "36000")
        for version, way in enumerate(["UTF-16 from Notepad", "Shift-JIS comments", "CR"]):
            self.assertEqual(tool.stdout.readline(), b"%d\n" % version)
            self.write({"弾 a/.new": WAYS[way](script.format(version + 1))})
            (self.folder / "弾 a/.new").replace(self.folder / "弾 a/LIB.MIGOI")
        self.assertEqual(tool.stdout.readline(), b"3\n")
        tool.terminate()
        self.assertNotIn(b"error", tool.communicate()[1])


if __name__ == "__main__":
    unittest.main()
