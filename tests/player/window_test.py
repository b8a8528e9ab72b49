"""Drives real windows on an X server of its own: `window_test.py MIGOI STAND_ALONE [unittest's arguments]`.

With MIGOI_SCREENSHOTS set to a folder, each test leaves its last screen there, for `xwud -in`.
"""
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import unittest
import zlib
from collections.abc import Callable
from pathlib import Path

MIGOI, STAND_ALONE = (str(Path(path).resolve()) for path in sys.argv[1:3])
WIDTH, HEIGHT = 640, 424  # The smallest window of `migoi play`, which then fills the screen.
GREEN, BLUE, ERROR_RED, ACCENT, SELECTED = 0x00FF00, 0x0000FF, 0xFF7B7B, 0x4CC9F0, 0x2A7096
BACKGROUND, CHOSEN = 0x202020, 0x313A52
START = 110  # The hero's left edge.


def green_of_png(path: Path) -> bytearray:
    """The green channel of an RGB picture with a single IDAT chunk."""
    data = zlib.decompress(path.read_bytes().partition(b"IDAT")[2])
    stride, above, greens = 1 + 3 * WIDTH, [0] * (WIDTH + 1), bytearray()
    for start in range(0, len(data), stride):
        row = [0]
        for byte, corner, up in zip(data[start + 2:start + stride:3], above, above[1:]):
            left = row[-1]
            paeth = min((left, up, corner), key=lambda value: abs(left + up - corner - value))
            row.append((byte + (0, left, up, (left + up) // 2, paeth)[data[start]]) % 256)
        greens += bytes(row[1:])
        above = row
    return greens


class Window(unittest.TestCase):
    frame_buffer: Path
    display: str

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.frame_buffer = Path(folder.name) / "Xvfb_screen0"
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", folder.name,
             "-screen", "0", f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        assert server.stdout is not None
        cls.display = ":" + str(int(server.stdout.readline()))

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.script = Path(shutil.copy(Path(__file__).parent / "walk/main.migoi", self.folder))
        self.environment = dict(
            os.environ, DISPLAY=self.display, SDL_VIDEODRIVER="x11", SDL_RENDER_DRIVER="software",
            SDL_FRAMEBUFFER_ACCELERATION="0", XDG_DATA_HOME=folder.name, MIGOI_CACHE=str(self.folder / ".cache"))

    def start(self, *command: str | Path) -> None:
        with open(self.folder / "log", "w") as log:
            self.game = subprocess.Popen(command, cwd=self.folder, env=self.environment, stdout=log, stderr=log)
        self.addCleanup(self.until, lambda: not any(self.pixels()[1::4]))
        self.addCleanup(self.game.wait)
        self.addCleanup(self.game.kill)
        self.addCleanup(self.close_window)
        if "MIGOI_SCREENSHOTS" in os.environ:
            self.addCleanup(shutil.copy, self.frame_buffer, f"{os.environ['MIGOI_SCREENSHOTS']}/{self.id()}.xwd")
        self.until(lambda: self.left_edge(GREEN) == START)
        self.do("mousemove 300 300")  # Without a window manager, keys go to the window under the mouse.

    def close_window(self) -> None:
        """Wherever a test leaves off, the game must end cleanly. SDL takes the signal as a request to quit."""
        if self.game.poll() is None:
            self.game.terminate()
            self.assertEqual(self.game.wait(60), 0, self.log())

    def play(self, *options: str | Path) -> None:
        self.start(MIGOI, "play", "main.migoi", *options)

    def quit(self, status: int = 0) -> None:
        self.do("key Escape")
        self.assertEqual(self.game.wait(60), status, self.log())
        self.until(lambda: self.left_edge(GREEN) is None)

    def do(self, *words: object) -> None:
        subprocess.run(["xdotool", *" ".join(map(str, words)).split()], env=self.environment, check=True, timeout=60)

    def click(self, x: int, y: int) -> None:
        self.do("mousemove", x, y, "click 1")

    def log(self) -> str:
        return (self.folder / "log").read_text()

    def until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 180
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.log())
            time.sleep(0.05)

    def pixels(self) -> bytes:
        """Blue, green and red bytes, and a fourth that is of no account."""
        data = self.frame_buffer.read_bytes()
        header_size, colors = struct.unpack_from(">I", data)[0], struct.unpack_from(">I", data, 76)[0]
        return data[header_size + 12 * colors:]

    def places(self, color: int) -> list[tuple[int, int]]:
        found = (match.start() for match in re.finditer(re.escape(color.to_bytes(3, "little")), self.pixels()))
        return [(offset // 4 % WIDTH, offset // 4 // WIDTH) for offset in found if offset % 4 == 0]

    def color_at(self, x: int, y: int) -> int:
        return int.from_bytes(self.pixels()[4 * (y * WIDTH + x):][:3], "little")

    def left_edge(self, color: int) -> int | None:
        return min((x for x, _ in self.places(color)), default=None)

    def ask(self, keys: str, pattern: str) -> str:
        """Sends the keys, and gives the pattern's group in the line that the game then prints."""
        before = len(re.findall(pattern, self.log()))
        self.do(keys)
        self.until(lambda: len(re.findall(pattern, self.log())) > before)
        return str(re.findall(pattern, self.log())[-1])

    def report(self, keys: str = "key p") -> tuple[int, int, float]:
        steps, _, x, _, rank = self.ask(keys, r"step (.*)\n").split()
        return int(steps), int(x), float(rank)

    def walk(self, color: int = GREEN) -> int:
        """Goes right, and gives the hero's left edge on the screen."""
        before = self.left_edge(color) or START
        self.do("keydown Right")
        self.until(lambda: (self.left_edge(color) or 0) > before + 10)
        edge = int(self.ask("keyup Right", r"walked to (\S+)\n")) + 310
        self.until(lambda: self.left_edge(color) == edge)
        return edge

    def edit(self, old: str, new: str) -> None:
        self.assertIn(old, self.script.read_text())
        self.script.write_text(self.script.read_text().replace(old, new))

    def test_keys_move_the_hero_and_edits_take_effect(self) -> None:
        self.play()
        edge = self.walk()
        self.assertEqual(self.ask("mousemove 400 100 click 3", r"aimed at (.*)\n"), "(80, -80)")
        self.edit("0x00ff00", "0x0000ff")
        self.until(lambda: self.left_edge(BLUE) == edge and not self.places(GREEN))

        self.edit("steps += 1", "stepz += 1")
        self.until(lambda: self.places(ERROR_RED))
        self.assertIn("stepz", self.log())
        self.walk(BLUE)
        self.edit("stepz += 1", "steps += 1")
        self.until(lambda: not self.places(ERROR_RED))

        self.edit("draw_text(", 'draw_sprite(asset("typo.png"), me.pos); draw_text(')
        self.until(lambda: self.places(ERROR_RED))
        self.edit('draw_sprite(asset("typo.png"), me.pos); ', "")
        self.until(lambda: not self.places(ERROR_RED))

        self.edit("set_background(0x202020);", "set_background(0x202020 / (size - 20));")
        self.until(lambda: self.places(ERROR_RED) and "by zero" in self.log())
        self.quit(status=3)

    def test_edits_to_a_map_and_its_image_take_effect(self) -> None:
        image, level = self.folder / "tile.ppm", self.folder / "level.tmx"
        image.write_bytes(b"P6 8 8 255\n" + b"\0\0\xff" * 64)
        text = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="1" columns="1">
            <image source="tile.ppm" width="8" height="8"/></tileset>
            <layer width="2" height="1"><data encoding="csv">1,0</data></layer></map>"""
        level.write_text(text)
        self.edit("set_background(", "set_camera(vec3(0)); set_background(")
        self.play("--map", level)
        self.assertEqual(self.left_edge(BLUE), 320)
        level.write_text(text[:100])
        self.until(lambda: self.places(ERROR_RED) and self.left_edge(BLUE) == 320)
        level.write_text(text.replace("1,0", "0,1"))
        self.until(lambda: self.left_edge(BLUE) == 328 and not self.places(ERROR_RED))
        image.write_bytes(b"P6 8 8 255\n" + b"\xff\0\0" * 64)
        self.until(lambda: self.left_edge(0xFF0000) == 328)

    def test_it_shows_what_render_writes(self) -> None:
        self.edit("draw_text(", "draw_circle(vec2(0), 70, Paint{alpha: 0.5, line: 9}); draw_text(")
        subprocess.run([MIGOI, "render", "main.migoi", "--frames", "1", "-o", "out.png"], cwd=self.folder, check=True)
        expected = green_of_png(self.folder / "out.png")
        self.play()
        self.until(lambda: self.pixels()[1::4].startswith(expected))

    def test_pause_step_timeline_and_restart(self) -> None:
        self.play()
        edge = self.walk()
        steps, _, _ = self.report("key F2 p F3")
        self.assertEqual(self.report("key F3 p F3")[0], steps + 2)
        self.assertEqual(self.report("key shift+F3 shift+F3 p F3")[0], steps + 1)

        self.do("mousemove 376 378 mousedown 1")
        self.until(lambda: self.left_edge(GREEN) is None)  # Before `main` has spawned him.
        self.do("mousemove 634 378")
        self.until(lambda: self.left_edge(GREEN) == edge)
        self.do("mouseup 1 key F2")
        self.walk()

        self.click(425, 405)  # The top of the rank slider.
        self.until(lambda: self.report()[2] == 1.0)
        self.do("key F6")
        self.until(lambda: self.left_edge(GREEN) == START)
        self.assertEqual(self.report()[1:], (-200, 1.0))
        self.quit()

    def test_clicking_an_entity_edits_it(self) -> None:
        self.play()
        self.click(START + 10, 180)
        self.until(lambda: any(y < 300 for _, y in self.places(ACCENT)))  # The name of the exported variable.
        self.click(550, min(y for _, y in self.places(ACCENT)) + 4)
        self.until(lambda: any(y < 300 for _, y in self.places(SELECTED)))
        self.do("type 40")
        self.do("keydown Return sleep 0.2 keyup Return")
        self.until(lambda: self.left_edge(GREEN) == START - 10)

    def test_the_variables_panel_edits_inside_containers(self) -> None:
        self.edit("int steps;", """enum Mood { calm, angry } struct Kit { bool armed; Mood mood; }
            Kit[] kits = [Kit{}]; vec2 wind = vec2(1, 2); id boss = #"Ogre"; string motto = "On"; fiber chore;
            int steps;""")
        self.edit("steps += 1;", 'steps += 1; if (key_pressed(Keys.k)) print("has {kits} {wind}");')
        self.play()
        # The button, `kits` and its element each make the panel longer.
        for x, y, new_row in [(250, 405, 260), (60, 129, 285), (80, 154, 335)]:
            self.click(x, y)
            self.until(lambda: self.color_at(17, new_row) != BACKGROUND)
        self.click(158, 179)
        self.until(lambda: any(y < 300 for _, y in self.places(ACCENT)))  # The tick of `armed`.
        self.click(250, 204)
        self.until(lambda: self.color_at(300, 229) == CHOSEN)  # In the list of moods.
        self.click(250, 248)
        self.until(lambda: self.ask("key k", r"has (.*)\n") == "[Kit{armed: true, mood: angry}] (1, 2)")
        self.do("key F1")
        self.until(lambda: self.color_at(17, 260) == BACKGROUND)

    def test_the_profile_panel_opens_and_closes_while_the_game_goes_on(self) -> None:
        self.play()
        self.do("key F7")
        self.until(lambda: self.left_edge(GREEN) != START)  # The panel hides the hero.
        first = self.report()[0]
        self.until(lambda: self.report()[0] > first + 70)  # It has the figures of a window.
        self.do("key F7")
        self.until(lambda: self.left_edge(GREEN) == START)
        self.quit()

    def test_swaps_back_ends_and_records_through_it_all(self) -> None:
        self.play("--record", "tape")
        self.do("key F4")
        edge = self.walk()
        self.until(lambda: "swapped native code in" in self.log())
        self.report("key F5 p")
        self.walk()
        self.do("key F4 F9")
        self.until(lambda: self.left_edge(GREEN) == edge)
        self.quit()
        replay = subprocess.run([MIGOI, "run", "main.migoi", "--replay", "tape"], cwd=self.folder, capture_output=True,
                                text=True, check=True)
        self.assertEqual(replay.stdout.splitlines(), re.findall("^(?:walked|step) .*", self.log(), re.MULTILINE))

    def test_a_stand_alone_game_keeps_its_save(self) -> None:
        self.start(STAND_ALONE)
        edge = self.walk()
        self.do("key F5 r")
        self.until(lambda: self.left_edge(GREEN) == START)
        self.quit()
        self.start(STAND_ALONE)
        self.do("key F9")
        self.until(lambda: self.left_edge(GREEN) == edge)
        self.quit()
        program = Path(STAND_ALONE).read_bytes()
        self.assertIn(b"5migoi7runtime", program)
        self.assertNotIn(b"5migoi8compiler", program)
        self.assertNotIn(b"5migoi2vm", program)

    def test_a_bare_pattern_starts_again(self) -> None:
        (self.folder / "one.xml").write_text(
            '<bulletml><action label="top"><fire><speed>40</speed><bullet/></fire></action></bulletml>')
        subprocess.run([MIGOI, "play", "one.xml", "--frames", "35", "--record", "tape"], cwd=self.folder,
                       env=self.environment, check=True, timeout=180)
        trace = subprocess.check_output([MIGOI, "run", "one.xml", "--replay", "tape", "--trace", "-"], cwd=self.folder)
        self.assertEqual(trace.count(b"\n3,"), 2)

    def test_without_a_display_it_points_to_render(self) -> None:
        environment = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": str(self.folder)}
        result = subprocess.run([MIGOI, "play", self.script, "--frames", "1"], env=environment, capture_output=True,
                                text=True, timeout=60)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "no display.*`migoi render`")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
