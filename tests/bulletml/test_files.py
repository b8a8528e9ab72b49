#!/usr/bin/env python3
"""Tests files that are better made than stored: other encodings, and both sides of each limit.

Usage: test_files.py MIGOI [unittest's options]
"""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from oracle import run

BAD_INPUT = 1
FAULTED = 3
SHOT = '<fire><direction type="absolute">90</direction><speed>2</speed><bullet/></fire>'
SHOT_TRACE = ["frame,id,x,y", "0,1,0.0000,0.0000", "1,1,2.0000,0.0000"]


def pattern(top: str, rest: str = "") -> str:
    return f'<bulletml>\n<action label="top">{top}</action>\n{rest}</bulletml>\n'


def labelled_shot(label: str) -> str:
    return pattern(f'<actionRef label="{label}"/>', f'<!-- {label} --><action label="{label}">{SHOT}</action>')


def repeated(depth: int, body: str) -> str:
    return "<repeat><times>1</times><action>" * depth + body + "</action></repeat>" * depth


def chain(length: int, each: str, last: str) -> str:
    """Actions of which each ends by referring to the next."""
    links = "".join(f'<action label="a{n}">{each}<actionRef label="a{n + 1}"/></action>\n' for n in range(length))
    return pattern('<actionRef label="a0"/>', f'{links}<action label="a{length}">{last}</action>')


class PatternTest(unittest.TestCase):
    migoi = ""

    def run_pattern(self, content: str | bytes, *options: str) -> subprocess.CompletedProcess[str]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "pattern.xml"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            return run(self.migoi, "run", path, "--frames", "2", "--trace", "-", *options)

    def assert_shoots(self, content: str | bytes, *options: str) -> None:
        result = self.run_pattern(content, *options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout.replace("-0.0000", "0.0000").splitlines(), SHOT_TRACE)

    def assert_fails(self, content: str | bytes, message: str, status: int = BAD_INPUT) -> None:
        result = self.run_pattern(content)
        self.assertIn(message, result.stderr)
        self.assertEqual(result.returncode, status)


class Encodings(PatternTest):
    def test_unicode_with_and_without_a_mark(self) -> None:
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
            with self.subTest(encoding):
                self.assert_shoots(labelled_shot("\u5f3e\u5e55").encode(encoding))

    def test_shift_jis_whose_bytes_end_in_a_backslash(self) -> None:
        declaration = '<?xml version="1.0" encoding="Shift_JIS"?>'
        self.assert_shoots((declaration + labelled_shot("\u6027\u80fd")).encode("shift_jis"))

    def test_latin1_label_equals_its_character_reference(self) -> None:
        text = labelled_shot("\xe9clair").replace("\xe9", "&#233;", 1)
        self.assert_shoots(('<?xml version="1.0" encoding="ISO-8859-1"?>' + text).encode("latin-1"))

    def test_formula_in_an_undeclared_encoding_names_the_cause(self) -> None:
        for formula in ("1 +\u30002", "1\u3000+ 2", "\uff11"):
            with self.subTest(formula):
                self.assert_fails(pattern(f"<wait>{formula}</wait>").encode("shift_jis"), "text is not UTF-8")

    def test_place_of_an_error_counts_characters_under_any_line_ending(self) -> None:
        for ending in ("\n", "\r\n", "\r"):
            with self.subTest(ending):
                text = pattern("\n<!--\u5f3e--><wait>1+\n2 x</wait>").replace("\n", ending)
                self.assert_fails(text.encode("utf-16"), "pattern.xml:4:3: error")
        self.assert_fails(pattern("\n<!--\u5f3e--><wait>x</wait>"), "pattern.xml:3:15: error")

    def test_labels_and_comments_cannot_break_the_script_or_the_cpp(self) -> None:
        labels = ["while", "a b", "a_b", "a__b", "aB", "a_b_2", "*/ {x} ??/", "\\", "9", "x" * 1000]
        uses = "".join(f'<actionRef label="{label}"/>' for label in labels)
        actions = "".join(f'<!-- {label} --><action label="{label}"><wait>0</wait></action>' for label in labels)
        self.assert_shoots(pattern(uses + SHOT, actions), "--native")

    def test_fault_quotes_any_missing_label(self) -> None:
        message = 'pattern.xml:2: fault in frame 0: no `<fire>` has the label `"{x}\\`'
        self.assert_fails(pattern('<fireRef label="&quot;{x}\\"/>'), message, FAULTED)

    def test_files_that_are_not_xml(self) -> None:
        for content in (b"", b"\0" * 100, bytes(range(256)), b"<", b"\xff\xfe<", b"<bulletml"):
            with self.subTest(content):
                self.assert_fails(content, "error: ")


class Limits(PatternTest):
    def test_deepest_repeats_around_the_deepest_formula(self) -> None:
        formula = "-(1*" * 16 + "$rank" + ")" * 16
        accel = f'<accel><vertical type="sequence">{formula}</vertical><term>1</term></accel>'
        self.assert_shoots(pattern(repeated(24, SHOT + f"<wait>5</wait>{accel}<wait>{formula}</wait>")), "--native")
        self.assert_fails(pattern(repeated(25, SHOT)), "`<repeat>` nests over 24 deep")
        self.assert_fails(pattern(f"<wait>({formula})</wait>"), "brackets nest over 16 deep")

    def test_longest_formula(self) -> None:
        self.assert_shoots(pattern(SHOT.replace("90", "-0" + "+0" * 248 + "+90")), "--native")
        self.assert_fails(pattern(SHOT.replace("90", "0" + "+0" * 250)), "over 500 parts")
        self.assert_fails(pattern(SHOT.replace("90", "(" * 1_000_000)), "over 500 parts")

    def test_deepest_elements(self) -> None:
        self.assert_shoots(pattern("<action>" * 196 + SHOT + "</action>" * 196))
        for depth in (197, 500_000):
            self.assert_fails(pattern("<action>" * depth + SHOT + "</action>" * depth), "elements nest over 200 deep")

    def test_most_elements(self) -> None:
        room = 20_000 - 6
        self.assert_shoots(pattern(SHOT + "<wait>1</wait>" * room))
        self.assert_shoots(pattern(SHOT + "<repeat><times>$rank</times><wait>1</wait></repeat>" * (room // 3)))
        self.assert_shoots(pattern(SHOT + "<accel><term>1</term></accel><wait>1</wait>" * (room // 3)))
        self.assert_fails(pattern(SHOT + "<wait>1</wait>" * (room + 1)), "over 20000 elements")

    def test_most_top_actions(self) -> None:
        top = '<action label="top"><accel><term>1</term></accel></action>'
        self.assert_shoots(pattern(SHOT, top * 99))
        self.assert_fails(pattern(SHOT, top * 100), "over 100 top actions")

    def test_largest_file(self) -> None:
        self.assert_shoots(pattern(SHOT).ljust(16 << 20))
        self.assert_fails(pattern(SHOT).ljust((16 << 20) + 1), "larger than 16 MiB")

    def test_huge_numbers(self) -> None:
        huge = "9" * 300
        self.assert_shoots(pattern(f"<repeat><times>{huge}</times><action>{SHOT}<wait>{huge}</wait></action></repeat>"))
        self.assert_fails(pattern(f"<wait>{huge * 2}</wait>"), "out of range")

    def test_errors_stop_at_a_hundred(self) -> None:
        self.assertEqual(self.run_pattern(pattern("<wait/>" * 5000)).stderr.count("error: "), 100)


class Runaways(PatternTest):
    def test_action_that_only_calls_itself_faults(self) -> None:
        self.assert_fails(pattern('<actionRef label="top"/>'), "action_top", FAULTED)

    def test_long_chain_of_references_faults(self) -> None:
        self.assert_fails(chain(9000, "", SHOT), "calls are nested more than", FAULTED)

    def test_long_cycle_that_waits_runs(self) -> None:
        cycle = chain(6000, "<wait>5</wait>", '<actionRef label="a0"/>')
        self.assert_shoots(cycle.replace("<actionRef", SHOT + "<actionRef", 1))

    def test_endless_fire_faults(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "pattern.xml"
            path.write_text(pattern(f"<repeat><times>1/0</times><action>{SHOT}</action></repeat>"))
            result = run(self.migoi, "run", path, "--frames", "1")
        self.assertRegex(result.stderr, r"fault in frame 0: more than \d+ entities")
        self.assertEqual(result.returncode, FAULTED)

    def test_infinite_direction_does_not_hang(self) -> None:
        turn = '<changeDirection><direction type="absolute">1/0</direction><term>0/0</term></changeDirection>'
        self.assert_shoots(pattern(SHOT + turn), "--native")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    PatternTest.migoi = sys.argv.pop(1)
    unittest.main()
