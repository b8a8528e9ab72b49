"""The cache of native modules is private to its user, and any number of runs may share it."""
import os
import stat
import unittest

from desk import MIGOI, Desk

RUN = ["run", "a.migoi", "--native", "--config", "debug"]
RIVALS = 3

# No compiler starts until each rival has found the cache empty and written its sources.
GATE = f"""#!/bin/sh
if [ "$2" != --version ]; then
    touch arrived/$PPID
    until [ "$(ls arrived | wc -l)" -ge {RIVALS} ]; do kill -0 $PPID || exit 1; sleep 0.02; done
fi
exec "$@"
"""


class Cache(Desk):
    def setUp(self):
        super().setUp()
        self.write({"a.migoi": "void main() { print(6 * 7); }"})
        self.cache = self.folder / "cache"
        self.compiler = self.environment.get("CXX", "c++")

    def use_compiler(self, script):
        self.write({"compiler": script})
        (self.folder / "compiler").chmod(0o700)
        self.environment["CXX"] = f"./compiler {self.compiler}"

    def entry_of_a_failed_build(self):
        self.use_compiler('#!/bin/sh\n[ "$2" = --version ] && exec "$@"\necho compiled >&2; exit 1')
        self.assertIn("compiled", self.refusal(*RUN))
        entry, = self.folder.rglob("module-*")
        return entry

    def assert_refused(self, folder, reason):
        self.assertIn(f"cannot keep native modules in `{folder}`: {reason}; $MIGOI_CACHE", self.refusal(*RUN))

    def race(self):
        (self.folder / "arrived").mkdir()
        self.use_compiler(GATE)
        for rival in [self.start(MIGOI, *RUN) for _ in range(RIVALS)]:
            self.assertEqual(self.finish(rival), ("42\n", ""))
        self.assertEqual(self.output(*RUN), "42\n")
        self.assertEqual(len(list((self.folder / "arrived").iterdir())), RIVALS, "the last run compiles nothing")
        self.assertEqual(len(list(self.cache.glob("*/library.*"))), 1)
        self.assertEqual(list(self.cache.rglob(".*")), [])

    def test_several_processes_build_one_module_at_once(self):
        self.race()

    @unittest.skipUnless(os.environ.get("MIGOI_SLOW_TESTS") == "ON", "slow")
    def test_and_also_file_by_file(self):
        self.environment["CMAKE_CXX_COMPILER_LAUNCHER"] = "env"
        self.race()

    def test_its_folders_are_private_whatever_the_umask(self):
        self.addCleanup(os.umask, os.umask(0))
        del self.environment["MIGOI_CACHE"]
        self.environment |= {"HOME": str(self.folder), "XDG_CACHE_HOME": "relative"}
        entry = self.entry_of_a_failed_build()
        self.assertEqual(entry.parent, self.folder / ".cache/migoi")
        for folder in entry, entry.parent, entry.parent.parent:
            self.assertEqual(stat.S_IMODE(folder.stat().st_mode), 0o700)

    def test_there_is_no_shared_folder_to_fall_back_on(self):
        for name in "MIGOI_CACHE", "HOME", "XDG_CACHE_HOME":
            self.environment.pop(name, None)
        self.assertIn("there is no folder to keep native modules in", self.refusal(*RUN))

    def test_a_folder_that_others_can_write_to_is_refused(self):
        entry = self.entry_of_a_failed_build()
        for folder in self.cache, entry:
            for mode in 0o777, 0o1777:
                folder.chmod(mode)
                self.assert_refused(folder, "other users can write to it")
                self.assertEqual(stat.S_IMODE(folder.stat().st_mode), mode)
            folder.chmod(0o755)
        self.assertIn("compiled", self.refusal(*RUN))

    def test_a_link_is_judged_by_where_it_leads(self):
        (self.folder / "real").mkdir(0o700)
        self.cache.symlink_to("real")
        self.entry_of_a_failed_build()
        (self.folder / "real").chmod(0o777)
        self.assert_refused(self.cache, "other users can write to it")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a folder away")
    def test_what_belongs_to_another_user_is_refused(self):
        other = 54321
        entry = self.entry_of_a_failed_build()
        for folder in self.cache, entry:
            os.chown(folder, other, -1)
            self.assert_refused(folder, "it belongs to another user")
            os.chown(folder, 0, other)
            folder.chmod(0o770)
            self.assert_refused(folder, "other users can write to it")
            folder.chmod(0o700)
        self.cache.rename(self.folder / "real")
        self.cache.symlink_to("real")
        os.lchown(self.cache, other, -1)
        self.assert_refused(self.cache, "it belongs to another user")


if __name__ == "__main__":
    unittest.main()
