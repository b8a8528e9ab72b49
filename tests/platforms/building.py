"""The platforms, and how Migoi, the probe and generated modules are built for each."""
import os
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / "platforms"
MINGW = f"--toolchain={ROOT}/cmake/toolchains/mingw-w64.cmake"
ARM64 = f"--toolchain={ROOT}/cmake/toolchains/aarch64-linux-gnu.cmake"
GCC, CLANG = "-DCMAKE_CXX_COMPILER=g++", "-DCMAKE_CXX_COMPILER=clang++"
ENVIRONMENT = {**os.environ, "LC_ALL": "C.UTF-8", "WINEPREFIX": str(WORK / "wine"), "WINEDEBUG": "-all",
               "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="}

WITHOUT_PLAYER = ("-DMIGOI_BUILD_TESTS=OFF", "-DMIGOI_BUILD_PLAYER=OFF")
RUNTIME_ONLY = (*WITHOUT_PLAYER, "-DMIGOI_BUILD_COMPILER=OFF", "-DMIGOI_BUILD_TOOLS=OFF")

# Debian has these only for Linux, so they are built from its source packages: the project's folder, then options.
WINDOWS_LIBRARIES = {
    "cli11": (".", "-DCLI11_BUILD_TESTS=OFF", "-DCLI11_BUILD_EXAMPLES=OFF", "-DCLI11_BUILD_DOCS=OFF"),
    "fmtlib": (".", "-DFMT_TEST=OFF", "-DFMT_DOC=OFF"),
    "libzstd": ("build/cmake", "-DZSTD_BUILD_PROGRAMS=OFF", "-DZSTD_BUILD_SHARED=OFF",
                "-DCMAKE_C_FLAGS_RELEASE=-O0 -DZSTD_NO_INLINE"),
    "nlohmann-json3": (".", "-DJSON_BuildTests=OFF"),
    "pugixml": (".",),
}


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Platform:
    name: str
    compiler: str  # As an option of CMake.
    optimisation: str
    config: str  # Of its modules, which bring their own optimisation.
    flags: str = ""
    parts: tuple[str, ...] = RUNTIME_ONLY
    targets: tuple[str, ...] = ("migoi_vm",)
    emulator: tuple[str, ...] = ()

    @property
    def is_windows(self) -> bool:
        return self.compiler == MINGW

    @property
    def folder(self) -> Path:
        return WORK / self.name

    def built(self, name: str) -> Path:
        return next(path for path in (self.folder / "game").rglob(name) if path.is_file())

    def program(self, name: str) -> Path:
        return self.built(name + (".exe" if self.is_windows else ""))

    def module(self, name: str) -> Path:
        return self.built(name + (".dll" if self.is_windows else ".so"))


PLATFORMS = (
    Platform("gcc-standard", GCC, "-O0", "debug", "-DMIGOI_STANDARD_CXX -pedantic-errors"),
    Platform("gcc-native", GCC, "-O2", "final", "-march=native"),
    Platform("clang", CLANG, "-O0", "debug", parts=(), targets=("all",)),
    Platform("clang-native", CLANG, "-O2", "final", "-march=native"),
    Platform("arm64", ARM64, "-O2", "final", emulator=("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")),
    Platform("windows", MINGW, "-O2", "release", targets=("migoi_cli",), emulator=("wine",),
             parts=(*WITHOUT_PLAYER, f"-DCMAKE_FIND_ROOT_PATH={WORK}/windows/libraries")),
)


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    result = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace")
    if result.returncode != 0:
        raise Failure(f"{' '.join(map(str, command))}\n{result.stdout}")
    return result.stdout


def configure(platform: Platform, source: Path, folder: Path, *options: str) -> None:
    launcher = os.environ.get("CMAKE_CXX_COMPILER_LAUNCHER", "ccache" if shutil.which("ccache") else "")
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", platform.compiler, f"-DCMAKE_CXX_FLAGS={platform.flags}",
        "-DCMAKE_BUILD_TYPE=Release", f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}", *options)


def build(folder: Path, *targets: str) -> None:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count()))
    run("cmake", "--build", folder, "--parallel", jobs, "--target", *targets)


def fetch_sources(folder: Path) -> None:
    """From the archive that the system uses, with package lists of our own so that the system's stay as they are."""
    (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    archives = run("apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main", "Label: Debian")
    (folder / "sources.list").write_text("\n".join(sorted(set(archives.splitlines()))) + "\n", encoding="utf-8")
    apt = ("apt-get", f"-oDir::Etc::SourceList={folder}/sources.list", "-oDir::Etc::SourceParts=-",
           f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}")
    run(*apt, "update")
    run(*apt, "source", "--download-only", *WINDOWS_LIBRARIES, cwd=folder)


def build_windows_libraries(platform: Platform) -> None:
    prefix, sources = platform.folder / "libraries", platform.folder / "sources"
    if (prefix / "complete").exists():
        return
    fetch_sources(sources)
    for name, (folder, *options) in WINDOWS_LIBRARIES.items():
        with tarfile.open(next(sources.glob(f"{name}_*.orig.tar.?z"))) as archive:
            archive.extractall(sources / name)
        project = next((sources / name).iterdir()) / folder
        configure(platform, project, project / "built", f"-DCMAKE_INSTALL_PREFIX={prefix}",
                  "-DCMAKE_CXX_FLAGS_RELEASE=-O0", *options)
        build(project / "built", "install")
    shutil.rmtree(sources)
    (prefix / "complete").touch()


def build_migoi(platform: Platform) -> Path:
    if platform.is_windows:
        build_windows_libraries(platform)
    folder = platform.folder / "migoi"
    configure(platform, ROOT, folder, f"-DCMAKE_CXX_FLAGS_RELEASE={platform.optimisation}",
              f"-DCMAKE_PROJECT_migoi_INCLUDE={HERE}/economy.cmake", f"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={folder}/bin",
              f"-DMIGOI_WARNINGS_AS_ERRORS={os.environ.get('MIGOI_WARNINGS_AS_ERRORS', 'OFF')}", *platform.parts)
    build(folder, *platform.targets)
    return folder


def build_game(platform: Platform, migoi: Path, modules: list[Path]) -> None:
    configure(platform, HERE / "game", platform.folder / "game", f"-DLIBRARIES={migoi}/src",
              f"-DMODULES={';'.join(map(str, modules))}", f"-DMIGOI_CONFIG={platform.config}",
              f"-DMIGOI_INCLUDE_DIR={ROOT}/include", "-DMIGOI_UNITY=999", "-DCMAKE_CXX_FLAGS_RELEASE=")
    build(platform.folder / "game", "all")
