"""symbols_test.py NM SHIPPED DEVELOPMENT LIBRARY...: the shipped game holds nothing that the libraries define."""
import re
import subprocess
import sys

NM, SHIPPED, DEVELOPMENT, *LIBRARIES = sys.argv[1:]
FOREIGN = re.compile(r"\b(migoi::(compiler|vm|driver)|fmt|pugi)::")


def symbols(path: str, kinds: str) -> set[str]:
    listing = subprocess.run([NM, "--demangle", path], capture_output=True, encoding="utf-8", check=True).stdout
    return set(re.findall(rf"^[0-9a-f ]+ [{kinds}] (.+)$", listing, re.MULTILINE))


shipped = symbols(SHIPPED, "A-Za-z")
development = symbols(DEVELOPMENT, "A-Za-z")
assert "migoi_module_scripts" in shipped, "the shipped game has no module, or no symbols"
for library in LIBRARIES:
    own = symbols(library, "TDBR")
    assert own & development, f"the game that compiles scripts shows nothing of {library}, so this test is blind"
    assert not own & shipped, f"the shipped game holds, of {library}: {sorted(own & shipped)}"
assert any(map(FOREIGN.search, development))
assert not list(filter(FOREIGN.search, shipped)), sorted(filter(FOREIGN.search, shipped))
