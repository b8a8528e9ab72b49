"""Which files belong together, and how the server keeps up with them."""
import unittest

from client import ROOT, Case

LIBRARY = "int lives;\n"
USER = 'import "lib.migoi";\nvoid main() { print(lives); }\n'


class Programs(Case):
    def assert_clean(self, *names):
        for name in names:
            self.editor.type(name)
            self.assertEqual(self.editor.diagnostics(name), [], name)

    def test_unrelated_programs_do_not_clash_and_a_shared_file_is_renamed_in_all(self):
        files = {"lib.migoi": LIBRARY, "a.migoi": USER, "b.migoi": USER,
                 "other/lib.migoi": LIBRARY, "other/c.migoi": USER}
        self.write(files)
        self.editor.start()
        self.assert_clean("a.migoi", "other/c.migoi")
        self.assertEqual(self.editor.rename(self.editor.at("a.migoi", "¦lives"), "tries"),
                         {name: files[name].replace("lives", "tries") for name in ["lib.migoi", "a.migoi", "b.migoi"]})
        self.editor.type("b.migoi", USER + "int tries;")
        refusal = self.refusal("textDocument/rename", {**self.editor.at("a.migoi", "¦lives"), "newName": "tries"})
        self.assertIn("already declared", str(refusal))

    def test_our_own_examples_and_modules_are_clean(self):
        self.editor.start(rootUri=None, workspaceFolders=[{"uri": (ROOT / name).as_uri(), "name": name}
                                                          for name in ["examples", "tests/modules/scripts"]],
                          initializationOptions={"importRoots": [str(ROOT / "tests/modules/scripts/common")]})
        paths = [path for folder in ["examples", "tests/modules/scripts"] for path in sorted((ROOT / folder).rglob("*"))
                 if path.suffix in (".migoi", ".shot", ".xml")]
        self.assertGreater(len(paths), 25)
        for path in paths:
            self.editor.type(path.as_uri(), path.read_text(encoding="utf-8"))
        for path in paths:
            self.assertEqual(self.editor.diagnostics(path.as_uri()), [], path)

    def test_a_pattern_sees_scripts_that_nothing_imports(self):
        self.write({"game/main.migoi": "void main() {}", "game/bolt.migoi": "model Bolt {}",
                    "game/patterns/one.shot": "fire Bolt, 0, 1"})
        self.editor.start()
        self.assert_clean("game/patterns/one.shot")

    def test_imports_may_be_cyclic_or_start_at_a_root(self):
        self.write({"game/foes/a.migoi": 'import "util/b.migoi"; import "far.migoi"; int a() { return b() + far; }',
                    "game/util/b.migoi": 'import "foes/a.migoi"; int b() { return a(); }',
                    "shared/far.migoi": "int far;"})
        self.editor.start(initializationOptions={"importRoots": ["shared"]})
        self.assert_clean("game/foes/a.migoi", "game/util/b.migoi")
        self.editor.notify("workspace/didChangeConfiguration", {"settings": {"migoi": {"importRoots": []}}})
        self.editor.await_codes("game/foes/a.migoi", ["bad_import"])

    def test_a_root_may_end_in_dots(self):
        self.write({"game/a.migoi": USER, "lib.migoi": LIBRARY})
        self.editor.start(rootUri=self.editor.uri("game"), initializationOptions={"importRoots": [".."]})
        self.assert_clean("game/a.migoi")
        unopened = {**self.editor.document("lib.migoi"), "position": {"line": 0, "character": 4}}
        found = self.editor.request("textDocument/references", unopened)
        self.assertEqual(self.editor.places(found), ["game/a.migoi:2"])

    def test_a_module_is_one_program_and_its_add_ons_follow_a_rename(self):
        self.write({"game/migoi.module": "name game\nopen\n", "game/lib.migoi": LIBRARY,
                    "mod/migoi.module": "name mod\nbase ../game\n", "mod/deep/use.migoi": USER})
        editor = self.editor
        editor.start()
        self.assertEqual(sorted(editor.rename(editor.at("game/lib.migoi", "¦lives"), "tries")),
                         ["game/lib.migoi", "mod/deep/use.migoi"])
        self.assert_clean("mod/deep/use.migoi")
        editor.type("game/unsaved.migoi", LIBRARY)
        self.assertEqual(editor.codes("game/unsaved.migoi"), ["duplicate"])
        editor.type("mod/migoi.module", "name mod\nbsae ../game\n")
        self.assertEqual(editor.codes("mod/migoi.module"), ["bad_import"])

    def test_a_file_outside_every_folder_knows_its_neighbours(self):
        self.write({"lib.migoi": LIBRARY, "a.migoi": USER, "inner/b.migoi": USER.replace("lib", "../lib")})
        editor = self.editor
        editor.start(rootUri=None)
        place = editor.at("lib.migoi", "¦lives")
        self.assertEqual(sorted(editor.rename(place, "n")), ["a.migoi", "lib.migoi"])
        editor.notify("workspace/didChangeWorkspaceFolders",
                      {"event": {"added": [{"uri": self.folder.as_uri(), "name": "game"}], "removed": []}})
        self.assertEqual(sorted(editor.rename(place, "n")), ["a.migoi", "inner/b.migoi", "lib.migoi"])
        editor.notify("workspace/didChangeWorkspaceFolders",
                      {"event": {"added": [], "removed": [{"uri": self.folder.as_uri(), "name": "game"}]}})
        self.assertEqual(sorted(editor.rename(place, "n")), ["a.migoi", "lib.migoi"])

    def test_a_linked_folder_keeps_the_editors_spelling(self):
        self.write({"real/lib.migoi": LIBRARY, "real/a.migoi": USER})
        (self.folder / "link").symlink_to("real")
        self.editor.start(rootUri=self.editor.uri("link"))
        self.assertEqual(sorted(self.editor.rename(self.editor.at("link/a.migoi", "¦lives"), "n")),
                         ["link/a.migoi", "link/lib.migoi"])

    def test_an_import_may_leave_its_folder_but_not_the_workspace(self):
        self.write({"game/ai/a.migoi": 'import "../lib.migoi";', "game/lib.migoi": "", "out.migoi": "",
                    "game/b.migoi": 'import "../out.migoi";'})
        self.editor.start(rootUri=self.editor.uri("game"))
        self.assert_clean("game/ai/a.migoi")
        self.editor.type("game/b.migoi")
        self.assertIn("outside the roots", self.editor.diagnostics("game/b.migoi")[0]["message"])

    def test_a_place_is_right_however_its_file_is_saved(self):
        self.write({"main.migoi": 'import "LIB.MIGOI"; int b = lives;'})
        self.editor.start()
        for encoding, line_end in ("utf-16", "\r\n"), ("utf-8-sig", "\r"):
            (self.folder / "LIB.MIGOI").write_bytes(f"// 性能{line_end}/* 弾 */ int lives;".encode(encoding))
            self.editor.notify("workspace/didChangeWatchedFiles",
                               {"changes": [{"uri": self.editor.uri("LIB.MIGOI"), "type": 2}]})
            place, = self.editor.request("textDocument/definition", self.editor.at("main.migoi", "¦lives"))
            self.assertEqual(place["range"]["start"], {"line": 1, "character": 12}, encoding)

    def test_a_rename_does_not_guess_the_columns_of_another_encoding(self):
        self.write({"main.migoi": 'import "lib.migoi"; int b = lives;'})
        (self.folder / "lib.migoi").write_bytes("/* 弾 */ int lives;".encode("cp932"))
        self.editor.start()
        place = self.editor.at("main.migoi", "¦lives")
        self.assertIn("open that file first", str(self.refusal("textDocument/rename", {**place, "newName": "tries"})))
        self.editor.type("lib.migoi", "/* 弾 */ int lives;")
        self.assertEqual(self.editor.rename(place, "tries")["lib.migoi"], "/* 弾 */ int tries;")

    def test_other_files_are_left_alone(self):
        editor = self.editor
        editor.start()
        for name in ["layout.xml", "notes.txt"]:
            place = editor.type(name, "<ui><¦")
            self.assertEqual(editor.request("textDocument/completion", place), [])
            self.assertIsNone(editor.request("textDocument/formatting", {**place, "options": {}}))
        editor.type("z.xml", "<bulletml><")
        self.assertEqual(editor.codes("z.xml"), ["bad_pattern"])
        self.assertEqual(list(editor.published), [editor.uri("z.xml")])


class Changes(Case):
    def test_an_unsaved_buffer_counts_until_it_is_closed(self):
        self.write({"lib.migoi": LIBRARY, "a.migoi": USER})
        editor = self.editor
        editor.start()
        editor.type("lib.migoi", "int other;")
        editor.await_codes("a.migoi", ["unknown_name"])
        editor.close("lib.migoi")
        editor.await_codes("a.migoi", [])

    def follow_the_disk(self, announce):
        editor = self.editor
        editor.type("a.migoi", USER)
        self.assertEqual(editor.codes("a.migoi"), ["bad_import"])
        for kind, text, codes in [(1, LIBRARY, []), (2, "int other;", ["unknown_name"]), (3, None, ["bad_import"])]:
            if text:
                self.write({"lib.migoi": text})
            else:
                (self.folder / "lib.migoi").unlink()
            announce({"changes": [{"uri": editor.uri("lib.migoi"), "type": kind}]})
            editor.await_codes("a.migoi", codes)

    def test_the_editor_may_watch_the_disk(self):
        self.editor.start()
        self.follow_the_disk(lambda events: self.editor.notify("workspace/didChangeWatchedFiles", events))

    def test_or_else_the_server_does(self):
        self.editor.start({})
        self.follow_the_disk(lambda events: None)

    def test_a_rename_reads_the_disk_afresh(self):
        self.write({"lib.migoi": LIBRARY, "a.migoi": USER})
        self.editor.start()
        place = self.editor.at("lib.migoi", "¦lives")
        self.assertEqual(self.editor.codes("lib.migoi"), [])
        moved = "// 😀\r\n" + USER.replace("\n", "\r\n")
        self.write({"a.migoi": moved, "b.migoi": USER})
        self.assertEqual(self.editor.rename(place, "n"), {
            "lib.migoi": "int n;\n", "a.migoi": moved.replace("lives", "n"), "b.migoi": USER.replace("lives", "n")})


if __name__ == "__main__":
    unittest.main()
